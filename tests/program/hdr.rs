//! An HDR sky keeps its radiance until the last step, in the variants that are not faithful.

use image::{Rgb, Rgb32FImage, RgbImage};

use crate::support::*;

const BLACK_BALL: &str = "--mesh sphere --texture black.png --size 160x120 \
    --set eye-angle=0 --set eye-height=0 --set eye-distance=4";

/// A dim sky with a lamp behind the eye, as radiance in `lamp.hdr` and tone-mapped in `faces`.
fn with_lamp(sandbox: Sandbox) -> Sandbox {
    let sky = Rgb32FImage::from_fn(256, 128, |x, y| {
        let is_lamp = !(16..240).contains(&x) && (48..80).contains(&y);
        Rgb(if is_lamp {
            [64.0; 3]
        } else {
            [0.125, 0.25, 0.5]
        })
    });
    sky.save(sandbox.path("lamp.hdr")).unwrap();
    RgbImage::new(1, 1).save(sandbox.path("black.png")).unwrap();
    sandbox.run("cubemap lamp.hdr -o faces");
    sandbox
}

#[test]
fn a_lamp_stays_bright_in_a_dim_mirror() {
    for driver in [LLVMPIPE, SOFTPIPE] {
        let sandbox = with_lamp(Sandbox::new().with(driver));
        for demo in [
            "reflection --variant corrected",
            "capture --set satellites=0",
        ] {
            let middle = |sky| {
                let flags = format!("{demo} {BLACK_BALL} --set reflectivity=0.04 --env {sky}");
                sandbox.render(&flags)[(80, 60)][0]
            };
            // 4% of 64 is 2.56, and 1 − exp(−1.2 · 2.56) is 250 in sRGB. 4% of white is 56.
            assert!(middle("lamp.hdr").abs_diff(250) <= 1, "{demo}");
            assert!(middle("faces").abs_diff(56) <= 1, "{demo}");
        }
    }
}

#[test]
fn clear_glass_and_a_bumpy_mirror_match_the_sky_behind_them() {
    let sandbox = Sandbox::new();
    let sky = Rgb32FImage::from_pixel(8, 4, Rgb([8.0, 0.25, 0.0]));
    sky.save(sandbox.path("even.hdr")).unwrap();
    for demo in [
        "refraction --variant corrected --set transmittance=1",
        "dispersion --variant corrected",
        "bump-reflection --set reflectivity=1",
        "capture --set satellites=0",
    ] {
        let picture = sandbox.render(&format!("{demo} --env even.hdr --size 64x48"));
        let even = RgbImage::from_pixel(64, 48, Rgb([255, 209, 190]));
        assert_eq!(within(1, &picture, &even), 1.0, "{demo}");
    }
}

#[test]
fn a_satellite_has_one_colour_in_the_mirror_and_outside_it() {
    let sandbox = with_lamp(Sandbox::new());
    let picture = sandbox.render(
        "capture --env lamp.hdr --size 400x300 --set satellites=1 --set orbit-angle=0.7 \
         --set eye-angle=0 --set eye-height=0 --set eye-distance=6 --set light=0,50,0",
    );
    // The one ball is red, and nothing else is. The mirror covers the middle of the picture.
    let reddest = |is_mirror: bool| {
        let pixels = picture.enumerate_pixels();
        let pixels = pixels.filter(|(x, ..)| (x.abs_diff(200) < 60) == is_mirror);
        pixels
            .map(|(.., it)| it[0].saturating_sub(it[2]))
            .max()
            .unwrap()
    };
    assert!(reddest(true) > 100 && reddest(true).abs_diff(reddest(false)) < 12);
}

#[test]
fn faithful_shaders_and_those_that_know_no_hdr_get_eight_bits() {
    let sandbox = with_lamp(Sandbox::new());
    sandbox.run("shaders old");
    let library = String::from_utf8(sandbox.read("old/corrected/library.frag")).unwrap();
    let without_hdr = library.replace(
        "uniform bool environment_is_light;",
        "const bool environment_is_light = false;",
    );
    sandbox.write("old/corrected/library.frag", without_hdr);
    for demo in [
        "reflection",
        "refraction --variant nvidia",
        "reflection --variant corrected --shaders old",
        "capture --shaders old",
        "capture --view cube",
    ] {
        let render = |sky| sandbox.render(&format!("{demo} {BLACK_BALL} --env {sky}"));
        assert_eq!(render("lamp.hdr"), render("faces"), "{demo}");
    }
}

#[test]
fn explain_follows_the_gpu_through_an_hdr_sky() {
    let sandbox = with_lamp(Sandbox::new());
    for demo in [
        "reflection --variant corrected --set reflectivity=0.04",
        "refraction --variant corrected",
        "dispersion --variant corrected",
        "reflection",
    ] {
        for pixel in ["80,60", "100,45", "3,3"] {
            let flags = format!("explain {demo} {BLACK_BALL} --env lamp.hdr --pixel {pixel}");
            let explanation = sandbox.json(0, &flags);
            let colour = explanation["steps"].as_array().unwrap().last().unwrap();
            let (cpu, gpu) = (numbers(&colour["value"]), numbers(&colour["gpu"]));
            assert_eq!(gpu.len(), 3);
            let is_near = cpu.iter().zip(&gpu).all(|(a, b)| (a - b).abs() <= 2.0);
            assert!(is_near, "{demo} at {pixel}: {cpu:?} and {gpu:?}");
        }
    }
}

#[test]
fn the_sun_of_the_built_in_sunset_is_white() {
    let face = format!("{ROOT}/assets/environments/sunset/negz.jpg");
    let face = image::open(face).unwrap().into_rgb8();
    let is_yellow = |&Rgb([red, green, blue]): &Rgb<u8>| red.min(green) > 240 && blue < 100;
    assert!(!face.pixels().any(is_yellow));
    assert!(face.pixels().any(|pixel| pixel.0 == [255; 3]));
}
