//! `explain` and `matrix`.

use serde_json::Value;

use crate::support::*;

const SHADERS: [&str; 9] = [
    "reflection",
    "refraction",
    "refraction --variant nvidia",
    "dispersion",
    "bump",
    "reflection --variant corrected",
    "refraction --variant corrected --set eta=1.3",
    "dispersion --variant corrected",
    "bump --variant corrected",
];

fn step<'a>(explanation: &'a Value, name: &str) -> &'a Value {
    explanation["steps"]
        .as_array()
        .unwrap()
        .iter()
        .find(|step| step["name"] == name)
        .unwrap()
}

#[track_caller]
fn assert_near(found: &Value, expected: &[f64], tolerance: f64) {
    let numbers = numbers(found);
    let is_near = numbers
        .iter()
        .zip(expected)
        .all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(
        is_near && numbers.len() == expected.len(),
        "{found} is not {expected:?}"
    );
}

#[test]
fn cpu_and_gpu_agree_on_vertices() {
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..4 {
        let pose = pose(&mut random);
        let vertex = random.u32(0..500);
        for shader in SHADERS {
            let explanation = Sandbox::new().json(
                0,
                &format!("explain {shader} --mesh monkey {pose} --vertex {vertex}"),
            );
            let checked: Vec<_> = explanation["steps"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|step| step["gpu"].is_array())
                .collect();
            assert!(checked.len() >= 7, "{shader}");
            checked
                .iter()
                .for_each(|step| assert_near(&step["gpu"], &numbers(&step["value"]), 1e-4));
        }
    }
}

#[test]
fn the_explained_colour_is_the_rendered_one() {
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..8 {
        let pose = pose(&mut random);
        let mesh = random
            .choice(["monkey", "monkey-smooth", "sphere", "torus"])
            .unwrap();
        let (x, y) = (random.u32(60..100), random.u32(40..80));
        let sandbox = Sandbox::new();
        for shader in SHADERS {
            let scene = format!("{shader} --mesh {mesh} --size 160x120 {pose}");
            let rendered = sandbox.render(&scene)[(x, y)].0.map(f64::from);
            let explanation = sandbox.json(0, &format!("explain {scene} --pixel {x},{y}"));
            assert_near(&step(&explanation, "colour")["gpu"], &rendered, 0.0);
            assert_near(&step(&explanation, "colour")["value"], &rendered, 2.0);
        }
    }
}

#[test]
fn a_vertex_has_the_values_of_the_textbook() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "one.obj",
        "v 1 0 0\nv 0 1 0\nv 0 0 0\nvn 1 0 0\nf 1//1 2//1 3//1\n",
    );
    let scene = "--mesh one.obj --no-fit --set eye-angle=0 --set eye-height=3 --set eye-distance=5 --set spin=90 --vertex 0";
    let mirror = sandbox.json(0, &format!("explain reflection {scene}"));
    for (name, expected) in [
        ("position_world", [0.0, 0.0, 1.0]),
        ("normal_world", [0.0, 0.0, 1.0]),
        ("incident", [0.0, -3.0, -4.0]),
        ("reflected", [0.0, -3.0, 4.0]),
    ] {
        assert_near(&step(&mirror, name)["value"], &expected, 1e-5);
    }
    // The sine goes from 0.6 to 0.8.
    let glass = sandbox.json(
        0,
        &format!("explain refraction --set eta=1.3333333 {scene}"),
    );
    assert_near(
        &step(&glass, "refracted")["value"],
        &[0.0, -0.8, -0.6],
        1e-5,
    );
}

#[test]
fn the_background_says_so_and_what_is_not_there_is_refused() {
    let sandbox = Sandbox::new();
    for demo in ["reflection", "bump"] {
        let explanation = sandbox.json(0, &format!("explain {demo} --size 64x48 --pixel 1,1"));
        assert_eq!(explanation["background"], true);
        assert!(
            explanation["title"]
                .as_str()
                .unwrap()
                .contains("background")
        );
        assert_near(
            &step(&explanation, "colour")["value"],
            &numbers(&step(&explanation, "colour")["gpu"]),
            2.0,
        );
    }
    sandbox.refuses("explain bump --size 64x48 --pixel 64,0", &["64,0", "64x48"]);
    sandbox.refuses("explain bump --mesh plane --vertex 289", &["0 to 288"]);
    sandbox.refuses(
        "explain bump-wall --vertex 0",
        &["bump-wall", "reflection, refraction, dispersion, bump"],
    );
}

#[test]
fn matrix_multiplies_from_the_right() {
    let sandbox = Sandbox::new();
    let result = sandbox.json(
        0,
        "matrix 'translate(1,2,3) * rotate(30,0,1,0)' --point 1,0,0",
    );
    assert_near(&result["matrix"][0], &[0.866025, 0.0, -0.5, 1.0], 1e-5);
    assert_near(&result["point"], &[1.866025, 2.0, 3.5, 1.0], 1e-5);
    let point = |expression| {
        sandbox.json(0, &format!("matrix '{expression}' --point -1,0,0"))["point"].clone()
    };
    assert_near(
        &point(" glRotate( 90, 0,1,0 )*scale(2)"),
        &[0.0, 0.0, 2.0, 1.0],
        1e-5,
    );
    assert_near(
        &point("perspective(90,1,1,3) * look-at(0,0,3, 0,0,0, 0,1,0)"),
        &[-1.0, 0.0, 3.0, 3.0],
        1e-5,
    );
}

#[test]
fn a_syntax_error_points_at_its_place() {
    let sandbox = Sandbox::new();
    sandbox.refuses(
        "matrix 'scale(1,,3)'",
        &["column 9", "  scale(1,,3)\n          ^"],
    );
    sandbox.refuses(
        "matrix 'scale(2) * turn(1)'",
        &["column 12", "turn", "rotate("],
    );
    sandbox.refuses("matrix 'scale(2) × é'", &["column 10"]);
    sandbox.refuses("matrix 'perspective(40,1,2,2)'", &["divide by zero"]);
}

/// Windows allows no command line of this length.
#[test]
fn a_syntax_error_is_found_however_far_along_on_linux() {
    Sandbox::new().refuses(
        &format!("matrix '{}?'", " ".repeat(70_000)),
        &["column 70001"],
    );
}
