//! `shaders-1` and `shaders-2` are what `envbump shaders` wrote in versions 1 and 2 of the folder's
//! format. Never edit them.

use crate::support::*;

#[test]
fn a_folder_of_version_1_draws_every_demo_and_view() {
    draws_like_the_built_in_shaders("shaders-1", &[]);
}

#[test]
fn a_folder_of_version_2_draws_every_demo_and_view() {
    let added = [
        "refraction --variant two-surface",
        "reflection --variant traced",
    ];
    draws_like_the_built_in_shaders("shaders-2", &added);
}

fn draws_like_the_built_in_shaders(folder: &str, more_scenes: &[&str]) {
    let sandbox = Sandbox::new();
    let scenes = [
        "reflection",
        "reflection --variant corrected",
        "reflection --view face",
        "reflection --view cube",
        "refraction --view tir",
        "refraction",
        "refraction --variant nvidia",
        "refraction --variant corrected",
        "dispersion",
        "dispersion --variant corrected",
        "bump",
        "bump --variant corrected",
        "bump --view uvs",
        "bump --view tangents",
        "bump --view specular",
        "bump-wall",
        "bump-specular",
        "bump-room",
        "bump-torus",
        "bump-reflection",
        "capture",
    ];
    for scene in scenes.iter().chain(more_scenes) {
        let scene = format!("{scene} --size 160x120");
        let folder = format!("--shaders '{ROOT}/tests/program/{folder}'");
        let said = sandbox.run(&format!("render {scene} {folder} -o theirs.png"));
        assert!(said.is_empty() || scene.contains("traced"), "{said}");
        assert_eq!(
            within(1, &sandbox.open("theirs.png"), &sandbox.render(&scene)),
            1.0,
            "{scene}"
        );
    }
}

/// In version 1 any program could ask for any of these, whatever its demo.
#[test]
fn an_edited_shader_still_gets_every_uniform_of_version_1() {
    let sandbox = Sandbox::new();
    sandbox.run("shaders mine");
    let cases = [
        (
            "uniform float reflectivity, transmittance, eta;",
            "reflectivity, transmittance, eta",
            [217, 223, 171],
        ),
        (
            "uniform vec3 light_world = vec3(9);",
            "0.5 + light_world / 10",
            [77, 204, 230],
        ),
        ("uniform vec3 eye_world;", "eye_world / 10", [0, 0, 145]),
        (
            "uniform mat4 model_to_world, normal_to_world;",
            "model_to_world[3].x, normal_to_world[1].y, 0",
            [51, 255, 0],
        ),
        // Names that are supplied today, but were the user's own then.
        (
            "uniform vec3 view = vec3(0.2, 0.4, 0.6);",
            "view",
            [51, 102, 153],
        ),
        (
            "uniform mat4 projection = mat4(0.2); uniform float spin = 0.4, time = 0.6;",
            "projection[0].x, spin, time",
            [51, 102, 153],
        ),
    ];
    for (declarations, colour, expected) in cases {
        sandbox.write(
            "mine/tutorial/bump.frag",
            format!("#version 330 core\n{declarations} out vec4 colour; void main() {{ colour = vec4({colour}, 1); }}"),
        );
        let pose = "--set eye-angle=0 --set eye-height=0 --set translate=0.2,0,0";
        let seen = sandbox.render(&format!(
            "bump --shaders mine --mesh sphere --size 32x32 {pose}"
        ))[(16, 16)];
        assert!(
            (0..3).all(|i| seen[i].abs_diff(expected[i]) <= 1),
            "{declarations} gives {seen:?}"
        );
    }
}
