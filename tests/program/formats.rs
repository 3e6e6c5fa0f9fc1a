//! Files in and out, through the whole program. The loaders' own tests are beside them.

use std::fs::File;
use std::io::BufReader;

use image::{Rgb, RgbImage};

use crate::support::*;

#[test]
fn every_lossless_layout_gives_one_picture() {
    let sandbox = Sandbox::new();
    sandbox.run("cubemap forest --size 33 -o '天空 sky'");
    let render = |env: &str| sandbox.render(&format!("reflection --size 96x64 --env '{env}'"));
    let expected = render("天空 sky");
    assert_eq!(render("天空 sky/negy.png"), expected);
    for (layout, name) in [
        ("cross", "a.png"),
        ("vertical-cross", "b.BMP"),
        ("strip", "c.tga"),
        ("column", "d.png"),
    ] {
        sandbox.run(&format!("cubemap '天空 sky' --layout {layout} -o {name}"));
        assert_eq!(render(name), expected, "{layout}");
    }
    sandbox.run("cubemap a.png --mirror-env -o mirrored.png");
    assert_ne!(render("mirrored.png"), expected);
    assert_eq!(
        sandbox.render("reflection --size 96x64 --env mirrored.png --mirror-env"),
        expected
    );
}

#[test]
fn a_dds_has_the_bytes_that_nvidias_loader_expects() {
    let sandbox = Sandbox::new();
    sandbox.run("cubemap sunset --size 128 -o sky.dds");
    let bytes = sandbox.read("sky.dds");
    let number = |offset: usize| u32::from_le_bytes(bytes[offset..][..4].try_into().unwrap());
    assert_eq!((bytes.len(), &bytes[84..88]), (65_744, &b"DXT1"[..]));
    assert_eq!([12, 16, 28, 112].map(number), [128, 128, 8, 0xFE00]);
    sandbox.run("cubemap sky.dds -o decoded.png");
    sandbox.run("cubemap sunset --size 128 -o plain.png");
    assert!(within(12, &sandbox.open("decoded.png"), &sandbox.open("plain.png")) > 0.97);
}

#[test]
fn a_models_own_maps_are_used_unless_a_flag_overrides_them() {
    let sandbox = Sandbox::new();
    let save = |name, colour| {
        RgbImage::from_pixel(3, 5, Rgb(colour))
            .save(sandbox.path(name))
            .unwrap()
    };
    save("red wall.png", [200, 30, 30]);
    save("leaning.png", [180, 128, 240]);
    let triangle =
        "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl wall\nf 1/1 2/2 3/3\n";
    sandbox.write("bare.obj", triangle);
    sandbox.write("own.obj", format!("mtllib own.mtl\n{triangle}"));
    sandbox.write("own.mtl", "newmtl wall\r\nKd spectral x.rfl\r\nMAP_KD -s 1 1 1 .\\Red Wall.PNG\r\nbump -bm 1 leaning.png\r\n");
    let render = |flags| sandbox.render(&format!("bump --size 64x64 --mesh {flags}"));
    assert_eq!(
        render("own.obj"),
        render("bare.obj --texture 'red wall.png' --normal-map leaning.png")
    );
    assert_eq!(
        render("own.obj --texture brick --normal-map brick"),
        render("bare.obj")
    );

    std::fs::remove_file(sandbox.path("leaning.png")).unwrap();
    assert!(
        sandbox
            .run("render bump --size 8x8 --mesh own.obj -o out.png")
            .contains("leaning.png")
    );
    std::fs::remove_file(sandbox.path("own.mtl")).unwrap();
    assert!(
        sandbox
            .run("render bump --size 8x8 --mesh own.obj -o out.png")
            .contains("own.mtl")
    );
}

#[test]
fn frames_make_one_loop_in_each_container() {
    let sandbox = Sandbox::new();
    for name in ["spin.png", "spin.gif", "spin.apng"] {
        sandbox.run(&format!("render bump --size 48x32 --frames 4 -o {name}"));
    }
    let expected = [0, -90, -180, -270]
        .map(|spin| sandbox.render(&format!("bump --size 48x32 --set spin={spin}")));

    let mut animated = png::Decoder::new(BufReader::new(
        File::open(sandbox.path("spin.apng")).unwrap(),
    ))
    .read_info()
    .unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut gif = options
        .read_info(File::open(sandbox.path("spin.gif")).unwrap())
        .unwrap();
    for (index, expected) in expected.iter().enumerate() {
        assert_eq!(&sandbox.open(&format!("spin-000{index}.png")), expected);
        let mut frame = RgbImage::new(48, 32);
        animated.next_frame(&mut frame).unwrap();
        assert_eq!(&frame, expected);
        let frame = image::RgbaImage::from_raw(
            48,
            32,
            gif.read_next_frame().unwrap().unwrap().buffer.to_vec(),
        )
        .unwrap();
        assert!(within(24, &image::DynamicImage::from(frame).into_rgb8(), expected) > 0.9);
    }
    assert!(gif.read_next_frame().unwrap().is_none());
}

#[test]
fn bench_and_completions_answer() {
    let sandbox = Sandbox::new();
    let report = sandbox.json(0, "bench bump-wall --size 32x32 --frames 2");
    assert!(report["ms_per_frame"].is_f64() && report["frames"] == 2);
    assert!(
        String::from_utf8_lossy(&sandbox.exits(0, "completions bash").stdout)
            .contains("--normal-map")
    );
}

#[test]
fn exposure_brightens_light_and_warns_of_anything_else() {
    let sandbox = Sandbox::new();
    let radiance = image::Rgb32FImage::from_pixel(8, 4, image::Rgb([0.125; 3]));
    radiance.save(sandbox.path("sky.HDR")).unwrap();
    assert_eq!(
        sandbox.run("cubemap sky.HDR --exposure 1 --layout strip -o strip.png"),
        ""
    );
    assert_eq!(sandbox.open("strip.png")[(0, 0)].0, [139; 3]);
    let warning =
        sandbox.run("cubemap strip.png --exposure 1 --layout strip --face-format jpg -o same.png");
    assert!(warning.contains("--face-format has no effect"), "{warning}");
    assert!(
        warning.contains("strip.png: --exposure has no effect"),
        "{warning}"
    );
    assert_eq!(sandbox.open("same.png"), sandbox.open("strip.png"));
}
