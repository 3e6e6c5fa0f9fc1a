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
fn all_that_is_unbound_or_mismatched_is_listed_at_once() {
    let cg = [
        "uniform float a; uniform float4x4 b; uniform float4 c = 1;",
        "a * mul(b, c).xyz",
    ];
    let mends = [
        "--set a=0",
        "--bind b=",
        "is a vec3 in own.vert",
        "is a vec4 in own.cg",
    ];
    effect(cg, ["uniform vec3 c;", "c"]).refuses(COMMAND, &mends);
    let lit = ["", "glstate.light[0].position.xyz"];
    effect(lit, ["", "n"]).refuses(COMMAND, &["own.cg", "state.light[0].position"]);
}
