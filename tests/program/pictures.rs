//! What the demos draw, against Direct3D and against the mathematics.

use image::{Rgb, RgbImage};
use serde_json::Value;

use crate::support::*;

const FACING: &str = "--set eye-angle=0 --set eye-height=0";

#[test]
fn bump_matches_direct3d() {
    matches_direct3d(&Sandbox::new(), "");
}

/// `bump` with these flags must draw the frames that Direct3D 9 drew.
pub fn matches_direct3d(sandbox: &Sandbox, flags: &str) {
    let folder = format!("{ROOT}/assets/recorded/direct3d");
    let cases: Vec<Value> =
        serde_json::from_slice(&sandbox.read(&format!("{folder}/cases.json"))).unwrap();
    assert_eq!(cases.len(), 3);
    for case in cases {
        let settings = case["set"].as_object().unwrap().iter();
        let settings: String = settings
            .map(|(name, value)| {
                format!(
                    " --set {name}={}",
                    value.to_string().trim_matches(['[', ']'])
                )
            })
            .collect();
        let ours = sandbox.render(&format!(
            "bump --mesh '{folder}/mesh.glb' --no-fit --texture '{folder}/colour.png' \
             --normal-map '{folder}/normal-green-down.png' --green down --size {}{settings} {flags}",
            case["size"]
        ));
        let theirs = sandbox.open(&format!("{folder}/{}", case["frame"].as_str().unwrap()));
        let is_covered = ours
            .pixels()
            .zip(theirs.pixels())
            .map(|(a, b)| a.0 != [0; 3] || b.0 != [0; 3]);
        let covered: Vec<_> = errors(&ours, &theirs)
            .zip(is_covered)
            .filter(|(_, is)| *is)
            .collect();
        let close = covered.iter().filter(|(error, _)| *error <= 2).count();
        assert!(
            covered.len() > 10_000 && close as f64 >= 0.9999 * covered.len() as f64,
            "{}: {close} of {}",
            case["frame"],
            covered.len()
        );
    }
}

#[test]
fn a_mirror_sphere_shows_each_face_of_the_labelled_cube() {
    // From +Z, the middle mirrors +Z. At 45 degrees round the sphere the ray leaves at a right
    // angle, and at the rim it carries on to -Z. The sphere's radius is 193 pixels.
    let expected = [
        ("+Z", [280, 280], [60, 100, 230]),
        ("+X", [400, 272], [220, 60, 60]),
        ("-X", [112, 272], [60, 200, 200]),
        ("+Y", [272, 112], [70, 190, 80]),
        ("-Y", [272, 400], [200, 70, 200]),
        ("-Z", [384, 392], [230, 200, 60]),
    ];
    for variant in ["tutorial", "corrected"] {
        let picture = Sandbox::new().render(&format!(
            "reflection --variant {variant} --mesh sphere --env labelled --size 512x512 {FACING} --set eye-distance=4.92 --set reflectivity=1"
        ));
        for (face, [x, y], colour) in expected {
            // The cube's grid lines are up to 40 levels darker.
            let seen = picture[(x, y)].0;
            assert!(
                (0..3).all(|i| seen[i].abs_diff(colour[i]) <= 40),
                "{variant}: {face} is {seen:?}"
            );
        }
    }
}

#[test]
fn the_tutorials_transmittance_is_one_minus_nvidias() {
    let sandbox = Sandbox::new();
    let render = |variant, share| {
        sandbox.render(&format!(
            "refraction --size 200x150 --variant {variant} --set transmittance={share}"
        ))
    };
    assert_eq!(
        within(1, &render("tutorial", 0.3), &render("nvidia", 0.7)),
        1.0
    );
    assert!(within(1, &render("tutorial", 0.3), &render("nvidia", 0.3)) < 0.95);
}

#[test]
fn corrected_glass_that_bends_nothing_vanishes() {
    let sandbox = Sandbox::new();
    let render = |flags| {
        sandbox.render(&format!(
            "refraction --size 400x300 --set eta=1 --set transmittance=1 {flags}"
        ))
    };
    let [glass, sky] = [
        "--variant corrected",
        "--variant corrected --set translate=0,90,0",
    ]
    .map(render);
    assert!(within(4, &glass, &sky) >= 0.99);
    // The original's sky is only 8 units away, so its glass stays visible.
    let [glass, sky] = [
        "--variant nvidia",
        "--variant nvidia --set translate=0,90,0",
    ]
    .map(render);
    assert!(within(4, &glass, &sky) < 0.95);
}

#[test]
fn capturing_an_empty_scene_gives_back_the_environment() {
    let sandbox = Sandbox::new();
    sandbox.run("cubemap forest --size 64 -o cross.png");
    let shoot = |satellites| {
        sandbox.render(&format!("capture --env cross.png --view cube --size 256x192 --set background=0,0,0 --set translate=1,2,0 --set satellites={satellites}"))
    };
    assert_eq!(within(1, &shoot(0), &sandbox.open("cross.png")), 1.0);
    assert!(within(1, &shoot(5), &sandbox.open("cross.png")) < 0.995);
}

#[test]
fn the_satellites_show_in_the_mirror() {
    let sandbox = Sandbox::new();
    // A satellite starts between the eye and the mirror. Seen from the side, it is mirrored on the left.
    let render = |count| {
        sandbox.render(&format!("capture --size 128x128 --set eye-angle=1.5 --set eye-distance=4 --set satellites={count}"))
    };
    let crop = |picture| image::imageops::crop_imm(&picture, 14, 30, 40, 68).to_image();
    assert!(within(20, &crop(render(1)), &crop(render(0))) < 0.99);
}

/// Two squares side by side, with u running the given way in each.
fn two_squares(right: [u8; 2]) -> String {
    let [near, far] = right;
    format!(
        "v -2 -1 0\nv 0 -1 0\nv 0 1 0\nv -2 1 0\nv 2 -1 0\nv 2 1 0\nvn 0 0 1\n\
         vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvt {near} 0\nvt {far} 0\nvt {far} 1\nvt {near} 1\n\
         f 1/1/1 2/2/1 3/3/1 4/4/1\nf 2/5/1 5/6/1 6/7/1 3/8/1\n"
    )
}

#[test]
fn corrected_bumps_survive_mirrored_uvs() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.obj", two_squares([0, 1]));
    sandbox.write("mirrored.obj", two_squares([1, 0]));
    RgbImage::from_pixel(1, 1, Rgb([200; 3]))
        .save(sandbox.path("grey.png"))
        .unwrap();
    // The domes are their own mirror image, so mirroring the UVs should change nothing.
    let agreement = |variant| {
        let render = |mesh| {
            sandbox.render(&format!("bump --variant {variant} --mesh {mesh} --texture grey.png --normal-map direct3d --size 300x200 --set eye-distance=3 {FACING}"))
        };
        within(6, &render("plain.obj"), &render("mirrored.obj"))
    };
    assert!(agreement("corrected") > 0.995);
    assert!(agreement("tutorial") < 0.95);
}

#[test]
fn a_ridge_is_bright_towards_the_light_whichever_way_green_points() {
    let sandbox = Sandbox::new();
    // Heights that rise to a ridge across the middle, and the normals of its two slopes.
    let save = |name, pixel: &dyn Fn(u8) -> [u8; 3]| {
        RgbImage::from_fn(64, 64, |_, y| Rgb(pixel(y as u8)))
            .save(sandbox.path(name))
            .unwrap()
    };
    save("heights.png", &|y| [250 - 7 * y.abs_diff(32); 3]);
    save("up.png", &|y| [128, if y < 32 { 200 } else { 55 }, 232]);
    save("down.png", &|y| [128, if y < 32 { 55 } else { 200 }, 232]);
    save("grey.png", &|_| [200; 3]);
    let maps = [
        "--normal-map up.png",
        "--normal-map down.png --green down",
        "--height-map heights.png --height-strength 20",
    ];
    let plane = format!("--mesh plane --texture grey.png {FACING} --set light=0,50,20");
    // The wall shows its picture upside down, but a ridge is still a ridge. Its light is above.
    for demo in [
        format!("bump {plane}"),
        format!("bump --variant corrected {plane}"),
        "bump-wall --set light-angle=0".into(),
    ] {
        let pictures = maps.map(|map| sandbox.render(&format!("{demo} {map} --size 128x128")));
        assert_eq!(pictures[0], pictures[1]);
        for picture in pictures {
            assert!(
                picture[(64, 52)][0] > picture[(64, 76)][0].saturating_add(40),
                "{demo}"
            );
        }
    }
}

#[test]
fn corrected_variants_leave_no_black_speck() {
    let sandbox = Sandbox::new();
    RgbImage::from_pixel(64, 32, Rgb([200; 3]))
        .save(sandbox.path("sky.png"))
        .unwrap();
    // A sound triangle, one with no area, one with collapsed UVs, and one whose normals cancel.
    sandbox.write(
        "degenerate.obj",
        "v -1 -1 0\nv 0 -1 0\nv 0 1 0\nv 1 -1 0\nv 1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvn 0 0 1\nvn 0 0 -1\nvn 0 0 0\n\
         f 1/1/1 2/2/1 3/3/1\nf 1/1/3 2/1/3 4/1/3\nf 2/1/1 4/1/1 3/1/1\nf 4/1/1 5/2/2 3/3/3\n",
    );
    let glass = [0.0, 0.67, 1.0, 1.5].into_iter().flat_map(|eta| {
        [
            format!("refraction --set eta={eta}"),
            format!("dispersion --set eta={eta},{eta},2"),
        ]
    });
    for demo in glass.chain(["reflection", "bump", "bump-reflection"].map(String::from)) {
        for mesh in ["monkey", "degenerate.obj"] {
            let picture = sandbox.render(&format!("{demo} --variant corrected --mesh {mesh} --env sky.png --texture sky.png --set background=1,1,1 --size 160x120"));
            assert!(
                picture.iter().all(|&channel| channel >= 30),
                "{demo} on {mesh}"
            );
        }
    }
}

#[test]
fn views_show_the_shaders_own_values() {
    let sandbox = Sandbox::new();
    let middle =
        |flags: &str| sandbox.render(&format!("{flags} --size 65x65 {FACING}"))[(32, 32)].0;
    let is_near =
        |seen: [u8; 3], expected: [u8; 3]| (0..3).all(|i| seen[i].abs_diff(expected[i]) <= 1);
    for variant in ["tutorial", "corrected"] {
        let expected = [
            ("reflection --view normals", [128, 128, 255]),
            ("reflection --view uvs", [128, 128, 0]),
            ("refraction --view lookup", [128, 128, 0]),
            ("refraction --view face", [230, 200, 60]),
            ("refraction --view tir", [64, 64, 64]),
            (
                "refraction --view tir --set eta=1.5 --set spin=60",
                [255, 26, 26],
            ),
            ("bump --view tangents", [255, 128, 128]),
            (
                "bump --view shadow --set light=0,0,9 --normal-map direct3d",
                [255, 255, 255],
            ),
            (
                "bump --view diffuse --set light=0,0,-9 --normal-map direct3d",
                [0, 0, 0],
            ),
        ];
        for (flags, colour) in expected {
            let seen = middle(&format!("{flags} --mesh plane --variant {variant}"));
            assert!(is_near(seen, colour), "{flags} in {variant} is {seen:?}");
        }
    }
}

#[test]
fn swapping_the_order_swings_the_object_round_the_origin() {
    let sandbox = Sandbox::new();
    let render =
        |flags| sandbox.render(&format!("reflection --size 160x120 --set spin=90 {flags}"));
    // The tutorial's quarter turn about y takes +x to +z.
    assert!(
        within(
            1,
            &render("--set translate=1,0,0 --swap-order"),
            &render("--set translate=0,0,1")
        ) > 0.999
    );
}

#[test]
fn on_llvmpipe_the_recorded_cg_frames_pass_the_strict_verdict() {
    let sandbox = Sandbox::new().with(LLVMPIPE);
    let mut checked = 0;
    for demo in sandbox.json(0, "list")["demos"].as_array().unwrap() {
        if demo["sample"].is_string() {
            let name = demo["name"].as_str().unwrap();
            let flags = "--against recorded --verdict strict";
            sandbox.exits(0, &format!("compare {name} {flags}"));
            sandbox.exits(0, &format!("compare {name} {flags} --variant nvidia"));
            checked += 1;
        }
    }
    assert_eq!(checked, 7);
}

#[test]
fn dxt1_is_decoded_on_the_cpu_without_s3tc() {
    let sandbox = Sandbox::new();
    sandbox.run("cubemap sunset --size 32 -o sky.dds");
    let compressed = sandbox.render("reflection --env sky.dds --size 160x120");
    let sandbox = sandbox.with((
        "MESA_EXTENSION_OVERRIDE",
        "-GL_EXT_texture_compression_s3tc",
    ));
    assert_eq!(sandbox.json(0, "doctor")["driver"]["s3tc"], false);
    assert!(
        within(
            2,
            &compressed,
            &sandbox.render("reflection --env sky.dds --size 160x120")
        ) > 0.999
    );
}

#[test]
fn every_demo_draws_as_recorded_on_both_software_drivers() {
    for driver in [LLVMPIPE, SOFTPIPE] {
        let sandbox = Sandbox::new().with(driver);
        let (report, list) = (sandbox.json(0, "doctor"), sandbox.json(0, "list"));
        assert!(
            report["driver"]["renderer"]
                .as_str()
                .unwrap()
                .contains(driver.1)
        );
        let variants: usize = list["demos"]
            .as_array()
            .unwrap()
            .iter()
            .map(|demo| demo["variants"].as_array().unwrap().len())
            .sum();
        let checks = report["checks"].as_array().unwrap();
        assert_eq!(
            checks.iter().filter(|check| check["pass"] == true).count(),
            variants
        );
    }
}
