//! The user's own Cg must run as NVIDIA's runtime would run it, or be refused by name.

use crate::support::*;

const COMMAND: &str = "compare reflection --size 160x120 --cg-vertex own.cg --cg-fragment own.cg \
    --glsl-vertex own.vert --glsl-fragment own.frag";

/// Both sides colour each vertex by an expression of its normal `n`.
fn effect([cg_head, cg_colour]: [&str; 2], [glsl_head, glsl_colour]: [&str; 2]) -> Sandbox {
    let sandbox = Sandbox::with_toolkit();
    sandbox.write(
        "own.cg",
        format!(
            "{cg_head}
            float4 main_v(float4 p : ATTR0, float3 n : ATTR2, out float3 shown : TEXCOORD0,
                          uniform float4x4 modelViewProj) : POSITION {{
                shown = {cg_colour}; return mul(modelViewProj, p);
            }}
            float4 main_f(float3 shown : TEXCOORD0) : COLOR {{ return float4(shown, 1); }}"
        ),
    );
    sandbox.write(
        "own.vert",
        format!(
            "#version 330 core
            in vec4 position; in vec3 normal; out vec3 shown; uniform mat4 model_view_projection; {glsl_head}
            void main() {{ vec3 n = normal; shown = {glsl_colour}; gl_Position = model_view_projection * position; }}"
        ),
    );
    let fragment = "in vec3 shown; out vec4 colour; void main() { colour = vec4(shown, 1); }";
    sandbox.write("own.frag", format!("#version 330 core\n{fragment}"));
    sandbox
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn packing_defaults_and_registers_mean_what_they_mean_to_the_runtime() {
    // Each GLSL side has the right values written in, so that it shares no mistake with the Cg.
    let by_rows = "vec3(mat2(.1, .5, .2, .9) * n.xy, 0)";
    let by_columns = "vec3(mat2(.1, .2, .5, .9) * n.xy, 0)";
    let times_m = "float3(mul(m, n.xy), 0)";
    let cases = [
        (
            "uniform float2x2 m = {.1, .2, .5, .9};",
            times_m,
            "",
            by_rows,
        ),
        (
            "uniform column_major float2x2 m;",
            times_m,
            "--set m=.1,.2,.5,.9",
            by_rows,
        ),
        (
            "#pragma pack_matrix(column_major)\nuniform float2x2 m;",
            times_m,
            "--set m=.1,.2,.5,.9",
            by_rows,
        ),
        // The runtime fills the registers with a default in the order in which it is written.
        (
            "uniform column_major float2x2 m = {.1, .2, .5, .9};",
            times_m,
            "",
            by_columns,
        ),
        (
            "uniform float2x2 m : ENV4;",
            times_m,
            "--set m=.1,.2,.5,.9",
            by_rows,
        ),
        (
            "uniform float w[3] = {.2, .5, .9};",
            "n * w[0] + w[2]",
            "",
            "n * .2 + .9",
        ),
        (
            "uniform float3 k : ENV3 = {.2, .5, .9};",
            "n * k",
            "",
            "n * vec3(.2, .5, .9)",
        ),
    ];
    for (head, colour, flags, expected) in cases {
        let command = format!("{COMMAND} {flags} --states 1 --set spin=30");
        effect([head, colour], ["", expected]).exits(0, &command);
        let wrong = if expected == by_rows {
            by_columns
        } else {
            by_rows
        };
        effect([head, colour], ["", wrong]).exits(1, &command);
    }
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn one_value_feeds_both_languages() {
    let cg = [
        "uniform float3 tintColor = {1, .8, .6}; uniform int steps = 3;",
        "tintColor * n * steps",
    ];
    let head = "uniform vec3 tint_color; uniform int steps;";
    effect(cg, [head, "tint_color * n * steps"]).exits(0, COMMAND);
    let ignoring = effect(cg, [head, "vec3(1, .8, .6) * n * steps"]);
    ignoring.exits(0, &format!("{COMMAND} --states 1"));
    ignoring.exits(1, COMMAND);
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn what_cannot_be_fed_is_named() {
    let cg = ["uniform float2 c = 1;", "c.xyx * n"];
    let types = ["is a vec3 in own.vert", "is a vec2 in own.cg"];
    effect(cg, ["uniform vec3 c;", "c * n"]).refuses(COMMAND, &types);
    let lit = ["", "glstate.light[0].position.xyz"];
    effect(lit, ["", "n"]).refuses(COMMAND, &["own.cg", "state.light[0].position"]);
}

/// Rewrites one of the sandbox's files.
fn replace(sandbox: &Sandbox, name: &str, edits: &[(&str, &str)]) {
    let mut text = String::from_utf8(sandbox.read(name)).unwrap();
    for (from, to) in edits {
        assert!(text.contains(from), "{name} has no {from}");
        text = text.replace(from, to);
    }
    sandbox.write(name, text);
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn what_assembly_lacks_runs_in_a_later_profile() {
    let sandbox = effect(["", "n"], ["", "n"]);
    let cg =
        "TEXCOORD0, float face : FACE, uniform samplerCUBE sky, uniform int turns = 3) : COLOR {
        float3 sum = 0.2 * face + max(0, ddx(shown));
        for (int i = 0; i < turns; i++) sum += 0.1 * texCUBElod(sky, float4(shown, i)).rgb;
        return float4(0.3 + sum, 1); }";
    replace(
        &sandbox,
        "own.cg",
        &[("TEXCOORD0) : COLOR { return float4(shown, 1); }", cg)],
    );
    let glsl = "uniform samplerCube sky; uniform int turns; void main() {
        vec3 sum = (gl_FrontFacing ? 0.2 : -0.2) + max(dFdx(shown), 0.0);
        for (int i = 0; i < turns; i++) sum += 0.1 * textureLod(sky, shown, i).rgb;
        colour = vec4(0.3 + sum, 1); }";
    replace(
        &sandbox,
        "own.frag",
        &[("void main() { colour = vec4(shown, 1); }", glsl)],
    );
    sandbox.exits(0, COMMAND);
    // The inside of a sphere tells -1 from 0.
    let from_behind = format!("{COMMAND} --mesh sphere --set eye-distance=0.5 --states 1");
    sandbox.exits(0, &from_behind);
    replace(&sandbox, "own.frag", &[("-0.2", "0.0")]);
    sandbox.exits(1, &from_behind);
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn only_a_coarse_mesh_shows_that_a_unit_vector_is_not_normalised_again() {
    let sandbox = effect(
        ["float3 eye_object;", "normalize(eye_object - p.xyz)"],
        [
            "uniform vec3 eye_object;",
            "normalize(eye_object - position.xyz)",
        ],
    );
    replace(
        &sandbox,
        "own.cg",
        &[("float4(shown,", "float4(normalize(shown),")],
    );
    sandbox.exits(0, &format!("{COMMAND} --assume fine-mesh"));
    assert_eq!(sandbox.json(1, COMMAND)["variation"][0], "coarse-mesh");
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn bitangents_and_colours_reach_both_profiles() {
    let sandbox = effect(
        ["", "b * c.rgb"],
        [
            "in vec3 bitangent; in vec4 colour;",
            "bitangent * colour.rgb",
        ],
    );
    replace(
        &sandbox,
        "own.cg",
        &[("float3 n : ATTR2", "float3 b : BINORMAL, float4 c : COLOR")],
    );
    replace(&sandbox, "own.frag", &[("colour", "result")]);
    // Only GLSL can take an input from elsewhere, so naming one asks for that profile.
    let commands = [COMMAND.to_owned(), format!("{COMMAND} --bind b=bitangent")];
    for command in &commands {
        sandbox.exits(0, command);
    }
    replace(&sandbox, "own.vert", &[("= bitangent", "= -bitangent")]);
    for command in &commands {
        sandbox.exits(1, command);
    }
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn uniforms_of_one_name_in_two_programs_or_two_cases_stay_apart() {
    let sandbox = effect(
        ["uniform float r = .2, R = .7;", "gain * n + R - r"],
        ["", ".4 * n + .4"],
    );
    let edits = [
        ("modelViewProj)", "modelViewProj, uniform float gain = .5)"),
        (
            "TEXCOORD0) : COLOR { return float4(",
            "TEXCOORD0, uniform float gain = .8) : COLOR { return float4(gain * ",
        ),
    ];
    replace(&sandbox, "own.cg", &edits);
    for flags in ["", "--bind n=normal"] {
        sandbox.exits(0, &format!("{COMMAND} --states 1 {flags}"));
        sandbox.exits(
            1,
            &format!("{COMMAND} --states 1 {flags} --set fragment.gain=.5"),
        );
    }
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn a_mistake_gets_one_short_message_with_any_line_ends() {
    for line_end in ["\n", "\r\n", "\r"] {
        let sandbox = effect(["// A comment ends with its line.", "n"], ["", "n"]);
        replace(&sandbox, "own.cg", &[("\n", line_end)]);
        sandbox.exits(0, &format!("{COMMAND} --states 1"));

        replace(&sandbox, "own.cg", &[("shown = n", "shown = lost")]);
        let message = String::from_utf8(sandbox.exits(2, COMMAND).stderr).unwrap();
        let is_short = message.lines().count() == 2;
        assert!(
            is_short && message.contains("own.cg, line 4: undefined variable"),
            "{message}"
        );
    }
    let sandbox = effect(["float4 helper() { return 1; }", "n"], ["", "n"]);
    replace(&sandbox, "own.cg", &[("main_f", "paint")]);
    sandbox.refuses(
        COMMAND,
        &["own.cg: it has no `main`; name one of paint as FILE:ENTRY"],
    );
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn loops_that_cgc_cannot_unroll_in_its_time_are_refused() {
    let sandbox = Sandbox::with_toolkit();
    sandbox.write(
        "slow.cg",
        "float4 main_v(float4 p : POSITION) : POSITION {
            for (int i = 0; i < 999; i++) for (int j = 0; j < 999; j++) p = cos(p);
            return p;
        }",
    );
    sandbox.refuses(
        "compare reflection --cg-vertex slow.cg",
        &["slow.cg", "stopped after 20 seconds"],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_compiler_that_never_ends_is_ended_with_us_and_leaves_no_file_on_linux() {
    use std::os::unix::fs::PermissionsExt;

    use crate::desktop::{Running, eventually};

    let sandbox = effect(["", "n"], ["", "n"]).with(("CG_TOOLKIT", "."));
    let sandbox = sandbox.with(("TMPDIR", "temporary"));
    for folder in ["bin", "temporary"] {
        std::fs::create_dir(sandbox.path(folder)).unwrap();
    }
    sandbox.write(
        "bin/cgc",
        "#!/bin/sh\n[ $1 = -v ] && exit\necho $$ > pid\nexec sleep 1000",
    );
    std::fs::set_permissions(sandbox.path("bin/cgc"), PermissionsExt::from_mode(0o755)).unwrap();

    let program = Running(sandbox.command(COMMAND).spawn().unwrap());
    let read = |path: &std::path::Path| std::fs::read_to_string(path).unwrap_or_default();
    let pid = eventually("cgc", || {
        read(&sandbox.path("pid")).trim().parse::<u32>().ok()
    });
    drop(program);
    // A process that is dead but not yet waited for has no command line either.
    let command_line = format!("/proc/{pid}/cmdline");
    eventually("its end", || {
        read(command_line.as_ref()).is_empty().then_some(())
    });
    assert_eq!(sandbox.path("temporary").read_dir().unwrap().count(), 0);
}
