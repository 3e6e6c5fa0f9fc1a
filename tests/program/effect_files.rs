//! Effect files must mean what they mean to Direct3D 9, or be refused by name.

use image::{Rgb, RgbImage};

use crate::desktop::Desktop;
use crate::support::*;
use crate::window::until_title;

/// Small assets, since these tests start the program often.
const SCENE: &str = "bump --size 96x72 --mesh sphere --env labelled --texture direct3d \
    --normal-map direct3d";
const PORT: &str = "--glsl-vertex port.vert --glsl-fragment port.frag";

const VERTEX_PROGRAM: &str = "
float4x4 Wvp : WorldViewProjection;
struct Corner { float4 clip : POSITION; float2 uv : TEXCOORD; float3 n : NORMAL; };
Corner VS(float4 p : POSITION, float2 uv : TEXCOORD0, float3 n : NORMAL, uniform float repeats) {
    Corner corner = { mul(p, Wvp), repeats * uv, n };
    return corner;
}
";

const VERTEX_SHADER: &str = "#version 330 core
in vec4 position; in vec2 texcoord; in vec3 normal; out vec2 uv; out vec3 n; uniform mat4 Wvp;
void main() { gl_Position = Wvp * position; uv = 3.0 * texcoord; n = normal; }";

/// `own.fx`, whose pixel program has `body` on line 10 and whose pass has `states`.
fn write_effect(sandbox: &Sandbox, globals: &str, body: &str, states: &str) {
    sandbox.write(
        "own.fx",
        format!(
            "{VERTEX_PROGRAM}{globals}
            float4 PS(float2 uv : TEXCOORD0, float3 n : NORMAL) : COLOR {{
                {body};
            }}
            technique Plain {{ pass {{
                VertexShader = compile vs_3_0 VS(3); PixelShader = compile ps_3_0 PS(); {states}
            }} }}"
        ),
    );
}

fn write_port(sandbox: &Sandbox, globals: &str, colour: &str) {
    sandbox.write("port.vert", VERTEX_SHADER);
    let head = "#version 330 core\nin vec2 uv; in vec3 n; out vec4 colour;";
    sandbox.write(
        "port.frag",
        format!("{head}{globals} void main() {{ colour = {colour}; }}"),
    );
}

fn compare(flags: &str) -> String {
    format!("compare {SCENE} --effect own.fx {PORT} --states 4 {flags}")
}

fn alone(sandbox: &Sandbox, flags: &str) -> RgbImage {
    sandbox.render(&format!(
        "{SCENE} --set background=0,0,1 --effect own.fx {flags}"
    ))
}

#[test]
fn bump_is_live_without_the_toolkit() {
    let sandbox = Sandbox::new();
    let figures = sandbox.json(0, "compare bump --size 160x120 --states 20");
    assert!(figures["against"].to_string().contains("HLSL") && figures["verdict"] == "strict");

    sandbox.run("shaders mine");
    let port = String::from_utf8(sandbox.read("mine/tutorial/bump.vert")).unwrap();
    let slip = port.replace("cross(tangent, normal)", "cross(normal, tangent)");
    sandbox.write("mine/tutorial/bump.vert", slip);
    sandbox.exits(1, "compare bump --size 160x120 --shaders mine");
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn the_tutorials_effect_needs_no_flag_in_the_tutorials_own_manner() {
    // Its names say what they hold, its samplers have no type, and it multiplies three by four.
    let mut effect = std::fs::read_to_string(format!("{ROOT}/assets/cg/bump.fx")).unwrap();
    let state = "= sampler_state { MinFilter = Linear; MagFilter = Linear; MipFilter = Linear; };";
    for (ours, theirs) in [
        (
            "sampler2D colour_map;",
            &*format!("sampler colour_map {state}"),
        ),
        (
            "sampler2D normal_map;",
            &format!("sampler normal_map {state}"),
        ),
        ("(float3x3)model_to_world", "model_to_world"),
        ("float3 light_world", "float4 light_world"),
        ("model_view_projection", "matWorldViewProj"),
        ("model_to_world", "matWorld"),
        ("light_world", "vecLightDir"),
        ("eye_world", "vecEye"),
        ("colour_map", "ColorMapSampler"),
        ("normal_map", "BumpMapSampler"),
    ] {
        assert!(effect.contains(ours), "{ours}");
        effect = effect.replace(ours, theirs);
    }
    let sandbox = Sandbox::with_toolkit();
    sandbox.write("bump.fx", &effect);
    let command = "compare bump --size 160x120 --effect bump.fx";
    assert_eq!(sandbox.json(0, command)["verdict"], "strict");
    crate::pictures::matches_direct3d(&sandbox, "--effect bump.fx");

    sandbox.write("bump.fx", effect.replace("15)", "14)"));
    sandbox.exits(1, command);
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn a_port_gets_opengls_matrices_where_the_effect_gets_rows() {
    let sandbox = Sandbox::with_toolkit();
    let turn = "float3x2 Turn = { .9, .1, -.3, .5, .2, .7 };";
    write_effect(&sandbox, turn, "return float4(mul(n, Turn), 0, 1)", "");
    write_port(&sandbox, "uniform mat3x2 Turn;", "vec4(Turn * n, 0, 1)");
    let by_entries = format!(
        "compare {SCENE} --cg-vertex own.fx:VS --cg-fragment own.fx:PS --set repeats=3 {PORT}"
    );
    for command in [compare(""), by_entries] {
        sandbox.write("port.vert", VERTEX_SHADER);
        sandbox.exits(0, &command);
        sandbox.write(
            "port.vert",
            VERTEX_SHADER.replace("Wvp * position", "position * Wvp"),
        );
        sandbox.exits(1, &command);
    }

    // A source that plainly multiplies columns gets those, unless the flag says otherwise.
    write_effect(&sandbox, "", "return float4(n, 1)", "");
    let rows = alone(&sandbox, "");
    let effect = String::from_utf8(sandbox.read("own.fx")).unwrap();
    sandbox.write("own.fx", effect.replace("mul(p, Wvp)", "mul(Wvp, p)"));
    assert!(within(1, &rows, &alone(&sandbox, "")) > 0.99);
    assert!(within(1, &rows, &alone(&sandbox, "--vectors rows")) < 0.9);
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn hlsl_means_what_it_means_to_microsofts_compiler() {
    // By itself, cgc refuses each of these or computes something else.
    let cases = [
        ("c = max(0, n)", "max(n, 0.0)"),
        ("c = lerp(0.25, n, uv.x)", "mix(vec3(0.25), n, uv.x)"),
        ("c = min(float4(n, 1), 0.5 * n.zyx)", "min(n, 0.5 * n.zyx)"),
        (
            "c = pow(0.5, n) * dot(1, n)",
            "pow(vec3(0.5), n) * (n.x + n.y + n.z)",
        ),
        (
            "c = mul(n, World) + mul(n, n)",
            "mat3(World) * n + dot(n, n)",
        ),
        ("c = 2 * n % 5 + max(1, 7) / 2", "2.0 * n + 3.0"),
        ("c = tex2D(Paint, n)", "texture(Paint, n.xy).rgb"),
        (
            "c = tex2Dproj(Paint, float4(n, 2))",
            "texture(Paint, n.xy / 2.0).rgb",
        ),
        (
            "c = fetch(Paint, uv) * tex3D(Smoke, n)",
            "texture(Paint, uv).rgb * texture(Smoke, n).rgb",
        ),
        (
            "vector<half, 3> v = { n.zy, Twice }; c = v",
            "vec3(n.zy, 2.0 * Gain)",
        ),
        (
            "[unroll] for (int i = 0; i < 2; i++) c += n; for (i = 0; i < 2; i++) c += Table[i]",
            "2.0 * n + 0.75",
        ),
    ];
    let globals = "matrix World; sampler Paint : register(ps, s2); sampler3D Smoke; float Gain = .3;\
        static const float Twice = 2 * Gain; const float Table[2] = { .25, .5 };\
        float4 fetch(sampler map, float2 at) : COLOR { return tex2D(map, at); }";
    let mut body = String::from("float3 c = 0, sum = 0;");
    let mut sum = String::from("vec3(0)");
    for (hlsl, glsl) in cases {
        body += &format!("c = 0; {{ {hlsl}; }} sum += c;");
        sum += &format!(" + ({glsl})");
    }
    let sandbox = Sandbox::with_toolkit();
    write_effect(
        &sandbox,
        globals,
        &format!("{body} return float4(sum / 16, 1)"),
        "",
    );
    let uniforms =
        "uniform mat4 World; uniform sampler2D Paint; uniform sampler3D Smoke; uniform float Gain;";
    write_port(&sandbox, uniforms, &format!("vec4(({sum}) / 16.0, 1)"));
    sandbox.exits(0, &compare(""));
    let slip = sum.replace("max(n, 0.0)", "vec3(0)");
    write_port(&sandbox, uniforms, &format!("vec4(({slip}) / 16.0, 1)"));
    sandbox.exits(1, &compare(""));
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn only_shader_model_3_leaves_colours_unclamped() {
    let sandbox = Sandbox::with_toolkit();
    for (profile, level) in [("vs_2_0", 102), ("vs_3_0", 204)] {
        sandbox.write(
            "own.fx",
            format!(
                "float4x4 Wvp; void VS(inout float4 p : POSITION, out float4 c : COLOR) {{
                    p = mul(p, Wvp); c = 2;
                }}
                float4 PS(float4 c : COLOR0) : COLOR {{ return 0.4 * c; }}
                technique {{ pass {{
                    VertexShader = compile {profile} VS(); PixelShader = compile ps_2_0 PS();
                }} }}"
            ),
        );
        assert_eq!(alone(&sandbox, "")[(48, 36)], Rgb([level; 3]));
    }
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn a_pass_sets_its_states_on_both_sides() {
    let sandbox = Sandbox::with_toolkit();
    let blend = "AlphaBlendEnable = true; SrcBlend = SrcAlpha; DestBlend = InvSrcAlpha;";
    // The front of the ball is red and its back green.
    write_port(&sandbox, "", "vec4(n.z > 0.0, n.z <= 0.0, 0.2 * uv.x, 0.4)");
    let body = "return float4(n.z > 0, n.z <= 0, 0.2 * uv.x, 0.4)";
    for (states, middle, reported) in [
        (
            "CullMode = None;".into(),
            [255, 0],
            "glDisable(GL_CULL_FACE)",
        ),
        ("CullMode = CW;".into(), [0, 255], "glCullFace(GL_FRONT)"),
        (
            format!("CullMode = CCW; ZWriteEnable = false; {blend}"),
            [102, 0],
            "glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA)",
        ),
        (
            "AlphaTestEnable = true; AlphaFunc = Less; AlphaRef = 128;".into(),
            [255, 0],
            "glAlphaFunc(GL_LESS, 0.502)",
        ),
    ] {
        write_effect(&sandbox, "", body, &states);
        assert_eq!(alone(&sandbox, "")[(48, 36)].0[..2], middle, "{states}");
        let report = sandbox
            .exits(0, &compare("").replace("bump", "reflection"))
            .stdout;
        assert!(
            String::from_utf8_lossy(&report).contains(reported),
            "{states}"
        );
    }
    write_effect(
        &sandbox,
        "",
        body,
        "AlphaTestEnable = true; AlphaFunc = Greater; AlphaRef = 128;",
    );
    assert_eq!(alone(&sandbox, "")[(48, 36)], Rgb([0, 0, 255]));

    // A slip must show through a pass that blends.
    write_effect(
        &sandbox,
        "",
        body,
        &format!("{blend} StencilEnable = true;"),
    );
    write_port(&sandbox, "", "vec4(n.z > 0.0, n.z <= 0.0, 0.2 * uv.x, 0.5)");
    let warnings = sandbox.exits(1, &compare("")).stderr;
    assert!(String::from_utf8_lossy(&warnings).contains("not applied: StencilEnable"));
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn a_sampler_has_its_states_and_its_picture_on_both_sides() {
    let sandbox = Sandbox::with_toolkit();
    let globals = r#"texture Paint < string ResourceName = "Maps\\PAINT.png"; string From = "http://x"; >;
        sampler Brush = sampler_state { Texture = <Paint>; AddressU = Clamp; AddressV = Mirror; MagFilter = Point; };"#;
    write_effect(&sandbox, globals, "return tex2D(Brush, uv)", "");
    let warnings = sandbox.run(&format!("render {SCENE} --effect own.fx -o out.png"));
    assert!(
        warnings.contains(r"there is no Maps\PAINT.png for `Brush`"),
        "{warnings}"
    );

    std::fs::create_dir(sandbox.path("maps")).unwrap();
    let picture = RgbImage::from_fn(4, 4, |x, y| Rgb([80 * x as u8, 80 * y as u8, 0]));
    picture.save(sandbox.path("maps/paint.png")).unwrap();
    // This port does the sampler's work itself.
    let texel = "ivec2(min(4.0 * uv.x, 3.5), 4.0 - 4.0 * abs(mod(uv.y, 2.0) - 1.0))";
    write_port(
        &sandbox,
        "uniform sampler2D Brush;",
        &format!("texelFetch(Brush, {texel}, 0)"),
    );
    let by_hand = sandbox.render(&format!(
        "{SCENE} --set background=0,0,1 {PORT} --bind Brush=maps/paint.png"
    ));
    assert!(within(0, &by_hand, &alone(&sandbox, "")) > 0.995);

    write_port(
        &sandbox,
        "uniform sampler2D u_brush;",
        "texture(u_brush, uv)",
    );
    let report = String::from_utf8(sandbox.exits(0, &compare("")).stdout).unwrap();
    assert!(report.contains(
        "Brush: min GL_NEAREST, mag GL_NEAREST, wrap GL_CLAMP_TO_EDGE GL_MIRRORED_REPEAT"
    ));
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn compare_stays_within_an_annotations_range() {
    let sandbox = Sandbox::with_toolkit();
    write_port(
        &sandbox,
        "uniform float Gain;",
        "vec4(clamp(Gain, 0.4, 0.6) * n, 1)",
    );
    for (annotations, status) in [("< float UIMin = 0.4; float UIMax = 0.6; >", 0), ("", 1)] {
        let gain = format!("float Gain {annotations} = 0.5;");
        write_effect(&sandbox, &gain, "return float4(Gain * n, 1)", "");
        sandbox.exits(status, &compare(""));
    }
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn the_first_technique_that_can_run_is_taken_and_named() {
    let sandbox = Sandbox::with_toolkit();
    let pass = |level| {
        format!(
            "pass {{ VertexProgram = compile vp40 VS(1); FragmentProgram = compile fp40 PS({level}); }}"
        )
    };
    let effect = format!(
        "{VERTEX_PROGRAM} float4 PS(uniform float level) : COLOR {{ return level; }}
        technique10 Later {{ pass {{ SetVertexShader(CompileShader(vs_4_0, VS(1))); }} }}
        technique Fixed {{ pass {{ }} }} technique Dark {{ {} {} }} technique Set {{ {} }}",
        pass("0.2"),
        pass("0.4"),
        pass("LEVEL")
    );
    sandbox.write(
        "own.cgfx",
        effect.replace(
            "{ mul(p, Wvp), repeats * uv, n }",
            "(Corner)0; corner.clip = mul(Wvp, p)",
        ),
    );
    let scene = format!("{SCENE} --effect own.cgfx");
    let said = sandbox.run(&format!("render {scene} -o out.png"));
    for words in [
        "Fixed is passed over",
        "Dark, pass 0 alone",
        "also takes Fixed, Set",
    ] {
        assert!(said.contains(words), "{said}");
    }
    for (flags, level) in [
        ("", 51),
        ("--technique dark --pass 1", 102),
        ("--technique Set --define LEVEL=.6", 153),
    ] {
        assert_eq!(
            sandbox.render(&format!("{scene} {flags}"))[(48, 36)],
            Rgb([level; 3])
        );
    }
    for (flags, words) in [
        ("--technique Later", "but Fixed, Dark, Set"),
        ("--technique Dark --pass 2", "from 0 to 1"),
        ("--technique Fixed", "fixed-function"),
        ("--view normals", "no --view"),
    ] {
        sandbox.refuses(&format!("render {scene} {flags} -o out.png"), &[words]);
    }
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn includes_are_found_and_a_mistake_gets_one_short_message_at_its_own_line() {
    let sandbox = Sandbox::with_toolkit();
    std::fs::create_dir_all(sandbox.path("far/lib")).unwrap();
    let header = "#pragma once\r#pragma warning(disable: 1)\r#if 0\r#include <none.h>\r#endif\r\
        /* two\rlines */ #define GAIN \\\r 0.4\rfloat gain() { return GAIN; }\r";
    sandbox.write("far/lib/gain.fxh", header);
    let includes = "#include <LIB\\\\Gain.fxh>\n#include \"lib/gain.fxh\"";
    write_effect(&sandbox, includes, "return gain()", "");
    assert_eq!(alone(&sandbox, "--include far")[(48, 36)], Rgb([102; 3]));

    let refuses = |flags: &str, words: &[&str]| {
        let command = format!("render {SCENE} --effect own.fx {flags} -o out.png");
        let message = String::from_utf8(sandbox.exits(2, &command).stderr).unwrap();
        let says_all = words.iter().all(|word| message.contains(word));
        assert!(
            says_all && message.lines().count() <= 2,
            "{words:?}\n{message}"
        );
    };
    refuses("", &["own.fx, line 8", "Gain.fxh", "--include"]);
    sandbox.write(
        "far/lib/gain.fxh",
        header.replace("return GAIN", "return lost"),
    );
    refuses("--include far", &["gain.fxh, line 9", "\"lost\""]);

    for (globals, body, words) in [
        (
            "",
            "return max(0, lost) + mul(n, gone)",
            &["line 10", "\"lost\""][..],
        ),
        ("", "float4 c = 1 return c", &["line 10", "syntax error"]),
        (
            "Texture2D Map; SamplerState Way;",
            "return Map.Sample(Way, uv)",
            &["line 10", "Shader Model 4"],
        ),
        (
            "texture Glow : RENDERCOLORTARGET; sampler Seen = sampler_state { Texture = <Glow>; };",
            "return tex2D(Seen, uv)",
            &["line 8", "render targets"],
        ),
    ] {
        write_effect(&sandbox, globals, body, "");
        refuses("", words);
    }
    write_effect(&sandbox, "", "return float4(n, 1)", "");
    let effect = String::from_utf8(sandbox.read("own.fx")).unwrap();
    sandbox.write(
        "own.fx",
        effect.replace(
            "float3 n : NORMAL, uniform",
            "float3 n : BLENDWEIGHT, uniform",
        ),
    );
    refuses("", &["line 4", "skinning"]);
    sandbox.write("own.fx", effect.replace("VS(3)", "VS(3, 4)"));
    refuses("", &["line 13", "`VS` has fewer uniform parameters"]);
    sandbox.write("own.fx", effect.replace("technique", "technique11"));
    refuses("", &["line 12", "Shader Model 4"]);
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn the_window_shows_an_effect_and_follows_its_includes() {
    let (desktop, sandbox) = (Desktop::new(), Sandbox::with_toolkit());
    sandbox.write("gain.fxh", "#define GAIN 0.5");
    write_effect(
        &sandbox,
        "#include <gain.fxh>",
        "return float4(GAIN * n, 1)",
        "",
    );
    write_port(&sandbox, "", "vec4(0.5 * n, 1)");
    let scene = format!("{} --effect own.fx", SCENE.replace("96x72", "320x240"));

    let window = desktop.start(
        &mut sandbox.command(&format!("{scene} --no-panel")),
        "envbump",
    );
    window.shows(&sandbox.render(&scene));
    sandbox.write("gain.fxh", "#define GAIN 0.75");
    window.shows(&sandbox.render(&scene));
    window.quit();

    let command = format!("compare {scene} {PORT} --window");
    let window = desktop.start(&mut sandbox.command(&command), "envbump");
    until_title(&window, "FAIL");
    sandbox.write("gain.fxh", "#define GAIN 0.5");
    until_title(&window, "PASS");
    window.quit();
}
