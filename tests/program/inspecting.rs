//! Views and `explain` read variables out of shaders as people really write them.

use crate::support::*;

const SCENE: &str = "bump --size 160x120 --mesh sphere";

/// The GPU's values for some steps of both stages.
fn gpu_values(sandbox: &Sandbox, flags: &str) -> Vec<serde_json::Value> {
    let explanation = sandbox.json(0, &format!("explain {SCENE} {flags} --pixel 70,50"));
    let steps = explanation["steps"].as_array().unwrap();
    let of = |name| steps.iter().find(|step| step["name"] == name).unwrap()["gpu"].clone();
    ["normal_world", "diffuse", "specular"].map(of).into()
}

fn edit_both(sandbox: &Sandbox, edit: impl Fn(String) -> String) {
    sandbox.run("shaders mine");
    for name in ["bump.vert", "bump.frag"] {
        let source =
            String::from_utf8(sandbox.read(&format!("{ROOT}/glsl/tutorial/{name}"))).unwrap();
        sandbox.write(&format!("mine/tutorial/{name}"), edit(source));
    }
}

#[test]
fn any_way_of_writing_main_gives_the_same_values() {
    let sandbox = Sandbox::new();
    let values = gpu_values(&sandbox, "");
    assert!(values.iter().all(|value| value.is_array()));
    let view = sandbox.render(&format!("{SCENE} --view diffuse"));
    let edits = [
        (
            "void main() {",
            "/* void main() { float diffuse = 1.0; } */ void main() {",
        ),
        (
            "void main() {",
            "#if 0\nvoid main() { }\n#endif\nvoid main() {",
        ),
        (
            "void main() {",
            "void main(); void  main ( void )\n{ /* see http://example.org */",
        ),
        (
            "void main() {",
            "float other() { float diffuse = 1.0; return diffuse; } void main() {",
        ),
        (
            "void main() {",
            "void main() { if (uv.x > 99.0) return; else { }",
        ),
        (";\n}\n$", "; return;\n}\n"),
        (";\n}\n$", ";\n}\nfloat last() { return 1.0; } // }"),
        ("\n", "\r\n"),
    ];
    for (from, to) in edits {
        edit_both(&sandbox, |source| {
            (source + "$").replace(from, to).replace('$', "")
        });
        assert_eq!(gpu_values(&sandbox, "--shaders mine"), values, "{to}");
        assert_eq!(
            sandbox.render(&format!("{SCENE} --view diffuse --shaders mine")),
            view,
            "{to}"
        );
    }
}

#[test]
fn a_variable_that_was_never_reached_has_no_value() {
    let sandbox = Sandbox::new();
    edit_both(&sandbox, |source| {
        source.replace(
            "    float shadow",
            "colour = vec4(diffuse); return; float shadow",
        )
    });
    let values = gpu_values(&sandbox, "--shaders mine");
    assert!(values[1].is_array() && values[2].is_null(), "{values:?}");
}
