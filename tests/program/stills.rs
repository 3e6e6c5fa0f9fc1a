//! Pictures without a sky: `--no-sky` and `--transparent`.

use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, Rgb, RgbImage, RgbaImage};

use crate::support::*;

const VARIANTS: [&str; 4] = ["tutorial", "corrected", "two-surface", "traced"];

fn transparent(sandbox: &Sandbox, scene: &str) -> RgbaImage {
    sandbox.run(&format!("render {scene} --transparent -o cut.png"));
    image::open(sandbox.path("cut.png")).unwrap().into_rgba8()
}

fn laid_over(picture: &RgbaImage, backdrop: [f32; 3]) -> RgbImage {
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let pixel = picture[(x, y)].0.map(f32::from);
        let alpha = pixel[3] / 255.0;
        Rgb([0, 1, 2]
            .map(|i| (alpha * pixel[i] + (1.0 - alpha) * 255.0 * backdrop[i]).round() as u8))
    })
}

#[test]
fn without_its_sky_the_object_still_shows_it() {
    let sandbox = Sandbox::new();
    for variant in VARIANTS {
        let scene = format!("refraction --variant {variant} --mesh sphere --size 64x48");
        let with_sky = sandbox.render(&scene);
        let without = sandbox.render(&format!("{scene} --no-sky --set background=1,0,1"));
        for (x, y, pixel) in without.enumerate_pixels() {
            // The ball has a radius of 15 pixels.
            let radius = (x as f32 - 31.5).hypot(y as f32 - 23.5);
            assert!(radius > 14.0 || *pixel == with_sky[(x, y)], "{variant}");
            assert!(radius < 17.0 || *pixel == Rgb([255, 0, 255]), "{variant}");
        }
    }
}

#[test]
fn a_transparent_picture_on_any_colour_is_the_render_on_that_colour() {
    let sandbox = Sandbox::new();
    for variant in VARIANTS {
        let scene = format!("refraction --variant {variant} --mesh torus --size 96x72");
        let picture = transparent(&sandbox, &scene);
        let soft = picture
            .pixels()
            .filter(|pixel| !matches!(pixel[3], 0 | 255));
        assert_eq!(soft.count() > 50, variant != "tutorial", "{variant}");
        assert_eq!(picture[(48, 36)][3], 0, "the hole of {variant}");

        let on_orange = sandbox.render(&format!("{scene} --no-sky --set background=1,0.6,0"));
        let laid = laid_over(&picture, [1.0, 0.6, 0.0]);
        assert_eq!(within(2, &laid, &on_orange), 1.0, "{variant}");
    }
}

#[test]
fn an_edge_has_the_objects_own_colour_whatever_alpha_its_shader_writes() {
    let sandbox = Sandbox::new();
    let shader = "#version 330 core\nout vec4 c;\nvoid main() { c = vec4(0.8, 0.4, 0.2, 0.0); }";
    sandbox.write("flat.frag", shader);
    let scene = "reflection --variant corrected --glsl-fragment flat.frag --size 96x72";
    let picture = transparent(&sandbox, scene);
    let covered = Vec::from_iter(picture.pixels().filter(|pixel| pixel[3] > 0));
    assert!(covered.iter().any(|pixel| pixel[3] < 100));
    for pixel in covered {
        assert!(
            (0..3).all(|i| pixel[i].abs_diff([204, 102, 51][i]) <= 4),
            "{pixel:?}"
        );
    }
}

#[test]
fn an_animation_keeps_each_frames_own_alpha() {
    let sandbox = Sandbox::new();
    let scene = "reflection --variant corrected --size 48x36";
    for output in ["turn.apng", "turn.png"] {
        sandbox.run(&format!(
            "render {scene} --transparent --frames 4 -o {output}"
        ));
    }
    let decoder = PngDecoder::new(std::io::Cursor::new(sandbox.read("turn.apng")));
    let frames = decoder.unwrap().apng().unwrap().into_frames();
    let frames = frames.collect_frames().unwrap();
    assert_eq!(frames.len(), 4);
    assert_eq!(*frames[0].buffer(), transparent(&sandbox, scene));
    let numbered = image::open(sandbox.path("turn-0001.png")).unwrap();
    assert_eq!(*frames[1].buffer(), numbered.into_rgba8());
    assert_ne!(frames[0].buffer(), frames[1].buffer());
}

#[test]
fn a_format_that_would_lose_the_alpha_is_refused() {
    let sandbox = Sandbox::new();
    for output in ["a.jpg", "a.bmp", "a.gif --frames 2"] {
        let command = format!("render reflection --transparent -o {output}");
        sandbox.refuses(&command, &["--transparent", &output[..5], ".png"]);
    }
    let command = "render reflection --size 8x8 --transparent --set background=1,1,1 -o a.PNG";
    assert!(sandbox.run(command).contains("background"));
}
