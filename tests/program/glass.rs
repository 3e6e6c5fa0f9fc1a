//! The traced and two-surface variants.

use envbump::math::{Face, Vec3};
use image::{Rgb, RgbImage};

use crate::desktop::Desktop;
use crate::support::*;
use crate::window::{SMALL, until_title};

/// A folder `directions` with a sky whose colour is its direction. A clear object under it shows
/// where each of its rays went.
fn under_directions() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("directions")).unwrap();
    let names = ["posx", "negx", "posy", "negy", "posz", "negz"];
    for (face, name) in Face::ALL.into_iter().zip(names) {
        let picture = RgbImage::from_fn(64, 64, |x, y| {
            let place = [x, y].map(|index| (index as f32 + 0.5) / 64.0);
            let direction: [f32; 3] = face.direction_to(place).unit().into();
            Rgb(direction.map(|component| (128.0 + 127.5 * component) as u8))
        });
        let path = sandbox.path(format!("directions/{name}.png"));
        picture.save(path).unwrap();
    }
    sandbox
}

/// The median angle between the rays of two variants of a glass, in degrees.
fn median_error(sandbox: &Sandbox, scene: &str, variants: [&str; 2]) -> f32 {
    let [first, second] = variants.map(|variant| {
        sandbox.run(&format!(
            "render refraction --variant {variant} {scene} --env directions --size 128x96 \
             --set transmittance=1 --no-multisampling --transparent -o rays.png"
        ));
        image::open(sandbox.path("rays.png")).unwrap().into_rgba8()
    });
    let mut angles = Vec::new();
    for (a, b) in first.pixels().zip(second.pixels()) {
        if a[3] == 255 && b[3] == 255 {
            let [a, b] = [a, b].map(|pixel| Vec3::xyz(pixel.0.map(|level| level as f32 - 127.5)));
            angles.push(a.cross(b).length().atan2(a.dot(b)).to_degrees());
        }
    }
    assert!(angles.len() > 500);
    angles.sort_by(f32::total_cmp);
    angles[angles.len() / 2]
}

#[test]
fn a_second_surface_brings_a_ball_within_two_degrees_of_the_truth() {
    let sandbox = under_directions();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3 {
        let scene = format!("--mesh sphere {}", pose(&mut random));
        assert!(
            median_error(&sandbox, &scene, ["two-surface", "traced"]) < 2.0,
            "{scene}"
        );
    }
    assert!(median_error(&sandbox, "--mesh sphere", ["corrected", "traced"]) > 10.0);
}

#[test]
fn a_sheet_bends_the_ray_once_in_every_variant_and_from_either_side() {
    let sandbox = under_directions();
    let quad = std::fs::read(format!("{ROOT}/tests/data/meshes/quad.gltf")).unwrap();
    let mut quad: serde_json::Value = serde_json::from_slice(&quad).unwrap();
    quad["materials"] = serde_json::json!([{ "doubleSided": true }]);
    sandbox.write("double.gltf", quad.to_string());
    for (mesh, spin) in [
        ("plane", 30),
        ("plane", 150),
        ("double.gltf", 30),
        ("double.gltf", 150),
    ] {
        let scene = format!("--mesh {mesh} --set spin={spin}");
        for variant in ["two-surface", "traced"] {
            assert!(
                median_error(&sandbox, &scene, [variant, "corrected"]) < 0.6,
                "{variant} {scene}"
            );
        }
    }
}

#[test]
fn a_model_that_is_inside_out_is_the_same_glass() {
    let sandbox = under_directions();
    let monkey = std::fs::read_to_string(format!("{ROOT}/assets/meshes/monkey.obj")).unwrap();
    sandbox.write("right.obj", &monkey);
    let mut reversed = String::new();
    for line in monkey.lines() {
        let mut words = Vec::from_iter(line.split(' '));
        if words[0] == "f" {
            // The first corner stays, so that each quad is cut as before.
            words[2..].reverse();
        }
        reversed += &(words.join(" ") + "\n");
    }
    sandbox.write("reversed.obj", reversed);
    for variant in ["two-surface", "traced"] {
        let [right, reversed] = ["right", "reversed"].map(|mesh| {
            sandbox.render(&format!(
                "refraction --variant {variant} --mesh {mesh}.obj --env directions \
                 --size 128x96 --set transmittance=1"
            ))
        });
        let share = within(3, &right, &reversed);
        assert!(share > 0.98, "{variant}: {share}");
    }
}

#[test]
fn a_convex_mirror_is_traced_as_corrected_draws_it_and_a_hollow_one_is_not() {
    let sandbox = Sandbox::new();
    let lamp = |x, y| {
        Rgb(if x < 20 && y < 16 {
            [30.0_f32; 3]
        } else {
            [0.2, 0.3, 0.4]
        })
    };
    let sky = image::Rgb32FImage::from_fn(64, 32, lamp);
    sky.save(sandbox.path("lamp.hdr")).unwrap();
    let agreement = |scene: &str| {
        let [traced, corrected] = ["traced", "corrected"].map(|variant| {
            sandbox.render(&format!(
                "reflection --variant {variant} --size 400x300 {scene}"
            ))
        });
        within(6, &traced, &corrected)
    };
    let pose = pose(&mut fastrand::Rng::with_seed(2));
    // A decal and an HDR sky, of which only the radiance can show in so dim a mirror.
    for shading in [
        "",
        "--env lamp.hdr --set reflectivity=0.04 --texture grey.png",
    ] {
        RgbImage::from_pixel(1, 1, Rgb([60; 3]))
            .save(sandbox.path("grey.png"))
            .unwrap();
        let share = agreement(&format!("--mesh sphere {pose} {shading}"));
        assert!(share > 0.98, "{share} {shading}");
    }
    assert!(agreement("--mesh monkey-smooth --set eye-distance=4") < 0.97);
}

#[test]
fn compare_measures_a_variant_against_traced() {
    let sandbox = Sandbox::new();
    // The CPU filters textures otherwise than a GPU does, so only what a person would see counts.
    let mirror = "compare reflection --variant corrected --against traced --size 200x150";
    let convex = sandbox.json(0, &format!("{mirror} --mesh sphere"));
    assert_eq!(convex["verdict"], "perceptual");
    sandbox.exits(
        1,
        "compare refraction --variant corrected --against traced --size 200x150",
    );

    let compare = |status, variant: &str| {
        let scene =
            format!("refraction --mesh sphere --size 160x120 --variant {variant} --verdict strict");
        sandbox.json(status, &format!("compare {scene} --against traced"))["object_within_1"]
            .as_f64()
            .unwrap()
    };
    assert_eq!(compare(0, "traced"), 1.0);
    assert!(compare(1, "two-surface") > 2.0 * compare(1, "corrected"));
}

#[test]
fn the_window_answers_while_it_traces_and_ends_on_the_rendered_picture() {
    let (desktop, sandbox) = (Desktop::new(), Sandbox::new());
    let scene = format!("refraction --variant traced {SMALL}");
    let command = &mut sandbox.command(&format!("{scene} --no-panel"));
    let window = desktop.start(command, "envbump");
    window.send("key minus minus");
    window.shows(&sandbox.render(&format!("{scene} --set transmittance=0.675")));
    window.quit();

    let command = format!("compare {scene} --against traced --window --no-panel");
    let window = desktop.start(&mut sandbox.command(&command), "envbump");
    until_title(&window, "PASS");
    window.quit();
}

#[test]
fn what_the_tracer_cannot_do_is_named() {
    let sandbox = Sandbox::new();
    let scene = "refraction --variant traced --size 16x16";
    sandbox.run("shaders mine");
    for (flag, word) in [
        ("--wireframe", "--wireframe"),
        ("--view normals", "no view `normals`"),
        ("--glsl-vertex mine/corrected/surface.vert", "--glsl-vertex"),
        (
            "--glsl-fragment mine/corrected/refraction.frag",
            "--glsl-fragment",
        ),
        ("--set tint=1,1,1", "tint"),
        ("--bind tint=eye_world", "tint"),
    ] {
        sandbox.refuses(&format!("render {scene} {flag} -o out.png"), &[word]);
    }
    let warning = sandbox.run(&format!("render {scene} --shaders mine -o out.png"));
    assert!(warning.contains("on the CPU"), "{warning}");
    for variant in ["traced", "two-surface"] {
        let explain = format!("explain refraction --variant {variant} --size 16x16 --pixel 8,8");
        sandbox.refuses(&explain, &[variant, "cannot be explained"]);
    }
}

#[test]
fn odd_values_are_traced_without_a_panic() {
    let sandbox = Sandbox::new();
    for value in [
        "eta=0",
        "eta=-1e38",
        "translate=3e38,3e38,0",
        "axis=0,0,0",
        "eye-distance=0.1",
    ] {
        sandbox.render(&format!(
            "refraction --variant traced --mesh monkey --size 17x9 --set {value}"
        ));
    }
}
