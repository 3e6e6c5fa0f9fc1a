//! What `compare` varies and reports for a user's port, and `explain` and `--view` beside its original.

use serde_json::{Value, json};

use crate::support::*;

const BASE: &str = "reflection --size 160x120 --cg-vertex base.cg";

fn with_small_ports() -> Sandbox {
    let sandbox = Sandbox::with_toolkit();
    for entry in std::fs::read_dir(format!("{ROOT}/tests/data/verdicts")).unwrap() {
        let entry = entry.unwrap();
        std::fs::copy(entry.path(), sandbox.path(entry.file_name())).unwrap();
    }
    sandbox
}

/// Two shader folders, `port` and `reference`, which need no toolkit. Each side gives what its vertex
/// shader passes on as `value`, and its colour.
fn two_folders(port: [&str; 2], reference: [&str; 2]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (folder, [value, colour]) in [("port", port), ("reference", reference)] {
        std::fs::create_dir_all(sandbox.path(format!("{folder}/tutorial"))).unwrap();
        let vertex = format!(
            "#version 330 core
            in vec4 position; in vec3 normal; out vec3 value;
            uniform mat4 model_view_projection, model_to_world, normal_to_world;
            void main() {{ gl_Position = model_view_projection * position; value = {value}; }}"
        );
        let fragment = format!(
            "#version 330 core
            in vec3 value; out vec4 colour; uniform float gain, idle;
            void main() {{ colour = vec4({colour}, 1); }}"
        );
        sandbox.write(&format!("{folder}/tutorial/reflection.vert"), vertex);
        sandbox.write(&format!("{folder}/tutorial/reflection.frag"), fragment);
    }
    sandbox
}

const FOLDERS: &str = "compare reflection --size 96x72 --shaders port --against reference";

#[test]
fn a_fail_names_its_variation_and_stage_and_assume_leaves_that_out() {
    let colour = "0.5 + 0.5 * normalize(value)";
    let sandbox = two_folders(
        ["mat3(model_to_world) * normal", colour],
        ["mat3(normal_to_world) * normal", colour],
    );
    let report = sandbox.json(1, FOLDERS);
    assert_eq!(report["variation"], json!(["uneven-scale"]));
    assert_eq!([&report["stage"], &report["differs"]], ["vertex", "value"]);

    let again = report["command"].as_str().unwrap().strip_prefix("envbump ");
    assert_eq!(
        sandbox.json(1, again.unwrap())["within_1"],
        report["within_1"]
    );
    let assumed = sandbox.json(0, &format!("{FOLDERS} --assume rigid,unit-normals"));
    assert!(assumed["stage"].is_null() && assumed["differs"].is_null());
    sandbox.refuses(&format!("{FOLDERS} --assume stiff"), &["rigid"]);
}

#[test]
fn what_a_pass_has_not_checked_is_said() {
    let bright = "4.0 * gain * value + max(-idle * idle, 0.0)";
    let clamped = format!("clamp({bright}, 0.0, 1.0)");
    let sandbox = two_folders(["normal", &clamped], ["normal", bright]);
    let report = sandbox.json(0, &format!("{FOLDERS} --states 4"));
    assert_eq!(report["beyond_range"], true);
    sandbox.refuses(
        &format!("{FOLDERS} --states 4 --set gain=0"),
        &["one flat colour"],
    );

    let idle = "value + step(9.0, idle)";
    let report = two_folders(["normal", "value"], ["normal", idle]).json(0, FOLDERS);
    assert_eq!(report["unexercised"], json!(["idle"]));
    assert_eq!(report["beyond_range"], false);
}

#[test]
fn a_few_pixels_that_are_far_off_fail() {
    let speck = "0.5 * value + float(distance(gl_FragCoord.xy, vec2(160, 120)) < 1.0)";
    let sandbox = two_folders(["normal", speck], ["normal", "0.5 * value"]);
    let command = FOLDERS.replace("96x72", "320x240") + " --states 1";
    let report = sandbox.json(1, &command);
    assert_eq!(
        (&report["far_off"], &report["stage"]),
        (&json!(4), &json!("fragment"))
    );
    assert!(report["object_within_1"].as_f64().unwrap() > 0.999);
    sandbox.exits(0, &format!("{command} --limit 0.002"));
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn each_small_port_gets_its_verdict() {
    let report = with_small_ports().json(2, "compare --suite suite.txt");
    for result in report["results"].as_array().unwrap() {
        let verdict = match (&result["error"], result["pass"] == true) {
            (Value::String(_), _) => "REFUSED",
            (_, false) => "FAIL",
            _ if result["beyond_range"] == true => "NOTED",
            _ => "PASS",
        };
        let line = result["arguments"].as_str().unwrap();
        assert!(line.ends_with(verdict), "{result}");
    }
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn explain_and_views_show_both_sides_of_a_users_original() {
    let sandbox = with_small_ports();
    let scene = |vertex: &str| {
        format!(
            "{BASE} --cg-fragment base.cg:normals --glsl-vertex {vertex} \
             --glsl-fragment normals.frag --vary uneven-scale"
        )
    };
    let (right, wrong) = (scene("base.vert"), scene("wrong-normal-matrix.vert"));
    let gap = |scene: &str, spot: &str, name: &str| {
        let report = sandbox.json(0, &format!("explain {scene} {spot}"));
        let steps = report["steps"].as_array().unwrap();
        assert!(steps.iter().all(|step| step["name"] != "reflected"));
        let step = steps.iter().find(|step| step["name"] == name).unwrap();
        let pairs = numbers(&step["port"])
            .into_iter()
            .zip(numbers(&step["original"]));
        pairs
            .map(|(ours, theirs)| (ours - theirs).abs())
            .sum::<f64>()
    };
    for (spot, name) in [
        ("--vertex 12", "N"),
        ("--pixel 84,50", "N"),
        ("--pixel 84,50", "colour"),
    ] {
        assert!(gap(&right, spot, name) < 1e-3 && gap(&wrong, spot, name) > 0.02);
    }
    assert_eq!(
        sandbox.json(0, &format!("explain {right} --pixel 0,0"))["background"],
        true
    );

    sandbox.exits(0, &format!("compare {right} --view normals --states 2"));
    sandbox.exits(1, &format!("compare {wrong} --view normals --states 2"));
    sandbox.refuses(
        &format!("compare {right} --view specular"),
        &["--view specular", "N"],
    );
}
