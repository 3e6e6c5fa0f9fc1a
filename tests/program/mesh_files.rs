//! Models are drawn as their authors meant. Each is held to the picture of a plainer twin.

use std::fs;
use std::path::Path;

use image::{Rgb, RgbImage};
use serde_json::{Value, json};

use crate::support::*;

/// Nothing but the colour map shows.
const DECAL: &str = "reflection --set reflectivity=0";
const NORMALS: &str = "reflection --view normals";
const LIT: &str = "bump --variant corrected";

/// With the files of `tests/data/meshes`.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for entry in Path::new(ROOT)
        .join("tests/data/meshes")
        .read_dir()
        .unwrap()
    {
        let entry = entry.unwrap();
        fs::copy(entry.path(), sandbox.path(entry.file_name())).unwrap();
    }
    sandbox
}

/// The share of pixels on which two models, each with any flags of its own, agree.
fn agreement(sandbox: &Sandbox, demo: &str, models: [&str; 2], levels: u8) -> f64 {
    let [given, plain] =
        models.map(|model| sandbox.render(&format!("{demo} --size 128x96 --mesh {model}")));
    within(levels, &given, &plain)
}

#[track_caller]
fn alike(sandbox: &Sandbox, demo: &str, models: [&str; 2]) {
    let share = agreement(sandbox, demo, models, 3);
    assert!(share >= 0.99, "{demo}: {models:?} agree on {share}");
}

#[track_caller]
fn unlike(sandbox: &Sandbox, demo: &str, models: [&str; 2]) {
    let share = agreement(sandbox, demo, models, 3);
    assert!(share < 0.95, "{demo}: {models:?} agree on {share}");
}

/// Saves `quad.gltf` under another name, after `edit` has changed it.
fn edit_quad(sandbox: &Sandbox, name: &str, edit: impl Fn(&mut Value)) {
    let mut root = serde_json::from_slice(&sandbox.read("quad.gltf")).unwrap();
    edit(&mut root);
    sandbox.write(name, root.to_string());
}

/// Saves `quad.obj` under another name, with these statements as its material.
fn quad_with_mtl(sandbox: &Sandbox, name: &str, statements: &str) {
    let obj = String::from_utf8(sandbox.read("quad.obj")).unwrap();
    sandbox.write(name, obj.replace("quad.mtl", &format!("{name}.mtl")));
    sandbox.write(&format!("{name}.mtl"), format!("newmtl a\n{statements}"));
}

fn save_plain(sandbox: &Sandbox, name: &str, colour: [u8; 3]) {
    let picture = RgbImage::from_pixel(2, 2, Rgb(colour));
    picture.save(sandbox.path(name)).unwrap();
}

#[test]
fn each_file_draws_as_its_plain_twin() {
    let sandbox = sandbox();
    let textured = format!("{DECAL} --texture colour.png");
    for (demo, given, plain) in [
        (DECAL, "one-face-bare.obj", "every-face-mapped.obj"),
        (DECAL, "scaled.obj", "scaled-plain.obj"),
        (DECAL, "absolute.obj", "quad.obj"),
        (DECAL, "coloured.obj", "coloured-plain.obj"),
        (DECAL, "numbered.obj", "numbered-plain.obj"),
        (DECAL, "windows-nan.obj", "nan.obj"),
        (NORMALS, "groups.obj", "groups-plain.obj"),
        (NORMALS, "far.obj", "near.obj"),
        (DECAL, "coloured.gltf", "coloured-plain.gltf"),
        (DECAL, "second-uvs.gltf", "quad.gltf"),
        (DECAL, "transform.gltf", "transform-plain.gltf"),
        (DECAL, "mirrored.gltf", "mirrored-plain.gltf"),
        (LIT, "no-relief.gltf", "no-relief-plain.gltf"),
        (DECAL, "empty-scene.gltf", "quad.gltf"),
        (DECAL, "own-attribute.gltf", "quad.gltf"),
        (DECAL, "lights.gltf", "quad.gltf"),
        (DECAL, "short-numbers.ply", "quad.ply"),
        (&textured, "face-uvs.ply", "vertex-uvs.ply"),
        (DECAL, "end-solid.stl", "triangle.stl"),
    ] {
        let share = agreement(&sandbox, demo, [given, plain], 2);
        assert!(share >= 0.99, "{given} agrees with {plain} on {share}");
    }
    unlike(&sandbox, DECAL, ["scaled.obj", "quad.obj"]);
    unlike(&sandbox, NORMALS, ["groups.obj", "near.obj"]);
    unlike(&sandbox, LIT, ["no-relief.gltf", "quad.gltf"]);
}

#[test]
fn a_colour_multiplies_its_map() {
    let sandbox = sandbox();
    save_plain(&sandbox, "map.png", [255, 188, 255]);
    save_plain(&sandbox, "product.png", [188, 137, 0]);
    edit_quad(&sandbox, "tinted.gltf", |root| {
        root["images"][0]["uri"] = json!("map.png");
        root["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([0.5, 0.5, 0, 1]);
    });
    quad_with_mtl(&sandbox, "tinted.obj", "Kd 0.737 0.737 0\nmap_Kd map.png");
    for model in ["tinted.gltf", "tinted.obj"] {
        alike(&sandbox, DECAL, [model, "quad.obj --texture product.png"]);
    }
    alike(
        &sandbox,
        DECAL,
        ["tinted.obj --texture colour.png", "quad.obj"],
    );
}

#[test]
fn a_clamped_map_carries_its_edge_outwards() {
    let sandbox = sandbox();
    let mut corner = RgbImage::from_pixel(8, 8, Rgb([0, 0, 255]));
    corner.put_pixel(7, 0, Rgb([255, 0, 0]));
    corner.save(sandbox.path("corner.png")).unwrap();
    quad_with_mtl(
        &sandbox,
        "clamped.obj",
        "map_Kd -clamp on -o 2 2 corner.png",
    );
    quad_with_mtl(&sandbox, "repeated.obj", "map_Kd -o 2 2 corner.png");
    alike(&sandbox, DECAL, ["clamped.obj", "coloured.obj"]);
    unlike(&sandbox, DECAL, ["repeated.obj", "coloured.obj"]);
}

#[test]
fn each_map_lies_by_its_own_uvs() {
    let sandbox = sandbox();
    quad_with_mtl(
        &sandbox,
        "apart.obj",
        "map_Kd -s 3 3 red.png\nnorm -s -2 2 normal.png",
    );
    quad_with_mtl(
        &sandbox,
        "together.obj",
        "Kd 1 0 0\nnorm -s -2 2 normal.png",
    );
    for demo in [LIT, "bump-reflection", "bump"] {
        let share = agreement(&sandbox, demo, ["apart.obj", "together.obj"], 3);
        assert_eq!(share >= 0.99, demo != "bump", "{demo}: {share}");
    }
    let warnings = |demo| {
        sandbox.run(&format!(
            "render {demo} --size 8x8 --mesh apart.obj -o out.png"
        ))
    };
    assert!(warnings("bump").contains("one set of UVs"));
    assert_eq!(warnings(LIT), "");
}

#[test]
fn strength_scales_the_slope_of_a_normal_map() {
    let sandbox = sandbox();
    // The slopes are 1 and 0.5.
    save_plain(&sandbox, "steep.png", [218, 128, 218]);
    save_plain(&sandbox, "gentle.png", [185, 128, 242]);
    quad_with_mtl(
        &sandbox,
        "halved.obj",
        "map_Kd colour.png\nnorm -bm 0.5 steep.png",
    );
    alike(
        &sandbox,
        LIT,
        ["halved.obj", "quad.obj --normal-map gentle.png"],
    );
    unlike(
        &sandbox,
        LIT,
        ["halved.obj", "quad.obj --normal-map steep.png"],
    );
}

#[test]
fn the_back_of_a_face_is_hidden_or_lit() {
    let sandbox = sandbox();
    edit_quad(&sandbox, "double.gltf", |root| {
        root["materials"][0] = json!({ "doubleSided": true });
    });
    for demo in [DECAL, "bump", LIT] {
        let demo = format!("{demo} --normal-map none");
        alike(
            &sandbox,
            &demo,
            ["double.gltf --set spin=180", "double.gltf --set spin=0"],
        );
        let out_of_sight = "quad.gltf --set translate=0,99,0";
        alike(&sandbox, &demo, ["quad.gltf --set spin=180", out_of_sight]);
        unlike(&sandbox, &demo, ["quad.gltf", out_of_sight]);
        unlike(&sandbox, &demo, ["quad.obj --set spin=180", out_of_sight]);
    }
}

#[test]
fn none_gives_a_plain_surface() {
    let sandbox = sandbox();
    save_plain(&sandbox, "white.png", [255; 3]);
    let plain = "quad.gltf --texture white.png --normal-map normal-flat.png";
    alike(
        &sandbox,
        LIT,
        ["quad.gltf --texture none --normal-map none", plain],
    );
    unlike(&sandbox, LIT, ["quad.gltf --texture none", plain]);
    unlike(&sandbox, LIT, ["quad.gltf --normal-map none", plain]);
}

#[test]
fn a_built_in_map_over_a_models_own_is_announced() {
    let sandbox = sandbox();
    let warnings =
        |flags| sandbox.run(&format!("render bump --size 8x8 -o out.png --mesh {flags}"));
    assert!(warnings("quad.obj").contains("--normal-map none"));
    quad_with_mtl(&sandbox, "relief.obj", "norm normal.png");
    assert!(warnings("relief.obj").contains("--texture none"));
    for flags in [
        "quad.gltf",
        "quad.obj --normal-map none",
        "quad.obj --normal-map brick",
        "near.obj",
    ] {
        assert_eq!(warnings(flags), "", "{flags}");
    }
}

#[test]
fn up_z_stands_a_model_upright() {
    let sandbox = sandbox();
    sandbox.write("y.obj", "v 0 0 0\nv 2 0 1\nv 2 3 1\nv 0 3 0\nf 1 2 3 4");
    sandbox.write("z.obj", "v 0 0 0\nv 2 -1 0\nv 2 -1 3\nv 0 0 3\nf 1 2 3 4");
    let turning = "bump --set spin=20";
    alike(&sandbox, turning, ["z.obj --up z", "y.obj --up y"]);
    unlike(&sandbox, turning, ["z.obj", "y.obj"]);
    let warning = sandbox.run("render bump-wall --up z --no-fit --size 8x8 -o out.png");
    assert!(warning.contains("no use for --up"), "{warning}");
    assert!(warning.contains("no use for --no-fit"), "{warning}");
}

#[test]
fn explain_sees_the_material_that_is_drawn() {
    let sandbox = sandbox();
    let mut root: Value = serde_json::from_slice(&sandbox.read("mirrored.gltf")).unwrap();
    let material = &mut root["materials"][0];
    material["pbrMetallicRoughness"]["baseColorFactor"] = json!([1, 0.5, 0.2, 1]);
    material["normalTexture"]["scale"] = json!(2);
    material["normalTexture"]["extensions"] = json!({ "KHR_texture_transform": { "rotation": 1 } });
    sandbox.write("single.gltf", root.to_string());
    root["materials"][0]["doubleSided"] = json!(true);
    sandbox.write("double.gltf", root.to_string());
    for (model, spin, shows) in [
        ("single", 10, "triangle"),
        ("single", 170, "background"),
        ("double", 170, "triangle"),
    ] {
        for pixel in ["52,36", "75,55"] {
            let scene = format!("{LIT} --size 128x96 --mesh {model}.gltf --set spin={spin}");
            let report = sandbox.json(0, &format!("explain {scene} --pixel {pixel}"));
            assert!(report["title"].to_string().contains(shows), "{report}");
            let colour = report["steps"].as_array().unwrap().last().unwrap();
            for (cpu, gpu) in numbers(&colour["value"])
                .into_iter()
                .zip(numbers(&colour["gpu"]))
            {
                assert!((cpu - gpu).abs() <= 2.0, "{scene}: {colour}");
            }
        }
    }
}

#[test]
fn the_cg_side_sees_the_material_that_is_drawn() {
    let sandbox = sandbox();
    edit_quad(&sandbox, "double.gltf", |root| {
        root["materials"][0]["doubleSided"] = json!(true);
    });
    for model in ["mirrored.gltf", "coloured.gltf", "double.gltf"] {
        let scene = format!("reflection --size 128x96 --mesh {model} --states 6");
        sandbox.exits(0, &format!("compare {scene} --against embedded"));
    }
}

#[test]
fn a_vertex_shader_with_one_set_of_uvs_still_links() {
    let sandbox = sandbox();
    let source = fs::read_to_string(Path::new(ROOT).join("glsl/corrected/surface.vert")).unwrap();
    let lines: Vec<&str> = source
        .lines()
        .filter(|line| !line.contains("normal_map"))
        .collect();
    sandbox.write("old.vert", lines.join("\n"));
    alike(
        &sandbox,
        LIT,
        ["quad.gltf --glsl-vertex old.vert", "quad.gltf"],
    );
}

#[test]
fn a_map_that_is_named_in_another_encoding_gets_that_as_its_cause() {
    let sandbox = sandbox();
    save_plain(&sandbox, "grün.png", [0, 255, 0]);
    quad_with_mtl(&sandbox, "latin.obj", "");
    sandbox.write("latin.obj.mtl", b"newmtl a\nmap_Kd gr\xfcn.png");
    let warning = sandbox.run("render reflection --size 8x8 --mesh latin.obj -o out.png");
    assert!(warning.contains("UTF-8"), "{warning}");
}
