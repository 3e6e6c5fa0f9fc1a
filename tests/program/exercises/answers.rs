//! What counts as a right answer, and what is said about one that cannot run.

use super::*;

const MIRROR: &str = "incident - 2.0 * dot(normal, incident) * normal";

#[test]
fn the_right_answers_pass_on_both_drivers() {
    for driver in [LLVMPIPE, SOFTPIPE] {
        let sandbox = Sandbox::new().with(driver);
        solve(&sandbox, "done");
        let output = sandbox.exits(0, "check done --time-limit 90");
        assert!(String::from_utf8_lossy(&output.stdout).contains("All 14 pass"));
    }
}

#[test]
#[rustfmt::skip]
fn any_right_way_to_write_it_passes() {
    assert_outcomes(&Sandbox::new(), &[
        ("translate", "pass", &[("mat4 translate(vec3 offset", "#version 460\nmat4 translate(const in vec3 by"), ("offset", "by")]),
        ("translate", "pass", &[("mat4 translate", "// Größe 平移\n # version 300 es\nprecision highp float;\nmat4\u{a0}translate")]),
        ("translate", "pass", &[("mat4 translate", "#extension GL_ARB_shading_language_420pack : enable\nmat4 translate")]),
        ("translate", "pass", &[("\n}", "\n}\nvoid main() { translate(vec3(1)); } // no line end")]),
        ("translate", "pass", &[("matrix[3] = vec4(offset, 1.0);", "for (int i = 0, j = 3; i < j; i++) matrix[j][i] = offset[i];")]),
        ("translate", "pass", &[("matrix[3] = vec4(offset, 1.0);", "int i = 0; do { matrix[3][i] = offset[i]; } while (++i < 3 || false);")]),
        ("translate", "pass", &[("matrix[3] = vec4(offset, 1.0);",
            "if (true) for (int i = 0; ; i++) { if (i == 3) break; matrix[3][i] = offset[i]; } else matrix *= 2.0;")]),
        ("rotate", "pass", &[("mat4 rotate", "#define PI 3.1416\nmat4 rotate"), ("radians(degrees)", "degrees * PI / 180.0")]),
        ("rotate", "pass", &[("mat3 along", "vec4 q = vec4(-sin(angle / 2.0) * u, cos(angle / 2.0));
            mat3 m = mat3(1.0);
            for (int i = 0; i < 3; i++) m[i] += 2.0 * cross(q.xyz, cross(q.xyz, m[i]) + q.w * m[i]);
            return mat4(m); mat3 along")]),
        ("reflect", "pass", &[("return", "// Unlike reflect(I, N),\n/* or reflect(\n */ return")]),
        ("reflect", "pass", &[("return", "vec3 reflect ="), ("* normal;", "* normal; return reflect;")]),
        ("reflect", "pass", &[("reflect_ray", "reflect"), ("\n}", "\n}\nvec3 reflect_ray(vec3 i, vec3 n) { return reflect(i, n); }")]),
        ("reflect", "pass", &[("return", "\n#if 0\nreturn reflect(incident, normal);\n#endif\nreturn")]),
        ("fresnel", "pass", &[("sqrt(squared)", "-refract(vec3(sqrt(1.0 - cos_incident * cos_incident), -cos_incident, 0), vec3(0, 1, 0), eta).y")]),
        ("tangent-frame", "pass", &[("transpose", "inverse")]),
        ("reflection", "pass", &[("= position_world - eye_world", "= normalize(position_world - eye_world)")]),
        ("reflection", "pass", &[("colour = mix(", "colour = vec4(mix("), ("reflectivity);", "reflectivity).rgb, 0.5);")]),
        ("reflection", "pass", &[("in vec4 position", "layout(location = 2) in vec4 position"), ("#version 330 core", "")]),
        ("reflection", "pass", &[
            ("out vec3 reflected", "out vec3 i, n"), ("reflected = reflect(incident, normal_world)", "i = normalize(incident); n = normal_world"),
            ("in vec3 reflected", "in vec3 i, n"), ("map, reflected", "map, reflect(normalize(i), normalize(n))")]),
        ("bump", "pass", &[("normalize(vec4(position_world, 1.0)).xyz", "position_world")]),
        ("bump", "pass", &[("normalize(vec4(position_world, 1.0)).xyz", "position_world"),
            ("* to_light_world", "* normalize(to_light_world)"), ("* to_eye_world", "* normalize(to_eye_world)")]),
        ("bump", "pass", &[("2.0 * (texture(normal_map, uv).rgb - 0.5)", "normalize(2.0 * texture(normal_map, uv).xyz - 1.0)")]),
        ("bump", "pass", &[("normalize(2.0 * diffuse * bump_tangent - to_light_tangent)", "normalize(reflect(-to_light_tangent, bump_tangent))")]),
        ("bump", "pass", &[("normalize(vec4(position_world, 1.0)).xyz", "position_world"),
            ("out vec2 uv;", "out vec2 uv; out mat3 frame;"), ("uv = texcoord;", "uv = texcoord; frame = transpose(world_to_tangent);"),
            ("world_to_tangent * ", ""), ("world_to_tangent * ", ""), ("in vec2 uv;", "in vec2 uv; in mat3 frame;"),
            ("vec3 to_light_tangent", "bump_tangent = normalize(frame * bump_tangent); vec3 to_light_tangent")]),
    ]);
}

#[test]
#[rustfmt::skip]
fn glsls_own_function_does_not_count_however_it_is_hidden() {
    assert_outcomes(&Sandbox::new(), &[
        ("reflect", "built-in", &[(MIRROR, "reflect(incident, normal)")]),
        ("reflect", "built-in", &[(MIRROR, "reflect /* */\n (incident, normal)")]),
        ("reflect", "built-in", &[("vec3", "#define R reflect\nvec3"), (MIRROR, "R(incident, normal)")]),
        ("reflect", "built-in", &[("vec3", "#define J(a, b) a##b\nvec3"), (MIRROR, "J(ref, lect)(incident, normal)")]),
        ("reflect", "built-in", &[("vec3", "# undef reflect // !\nvec3"), (MIRROR, "reflect(incident, normal)")]),
        ("refract", "built-in", &[("float cos", "return refract(incident, normal, eta); float cos")]),
    ]);
}

#[test]
#[rustfmt::skip]
fn what_cannot_run_is_explained_at_the_students_own_line() {
    let attempts: [(Attempt, &str); 10] = [
        (("translate", "compile-error", &[("vec4(offset", "vec4(ofset")]), "01-translate.glsl, line 3: matrix[3] = vec4(ofset"),
        (("translate", "compile-error", &[("mat4 t", "/*\n*/\n#version 330\nmat4 t"), ("n matrix", "n m")]), "line 7: return m;"),
        (("translate", "compile-error", &[("return", "for (;;) oops; return")]), "line 4: for (;;) oops;"),
        (("translate", "compile-error", &[("\n}", "")]), "01-translate.glsl"),
        (("bump", "compile-error", &[("float shadow", "flaot shadow")]), "14-bump.frag, line 29: flaot"),
        (("bump", "compile-error", &[("in vec2 uv", "in vec3 uv"), ("map, uv", "map, uv.xy"), ("map, uv)", "map, uv.xy)")]), "do not link"),
        (("translate", "signature", &[("translate", "Translate")]), "mat4 translate(vec3 offset)"),
        (("fresnel", "signature", &[(", float eta) {", ") { float eta = 0.5;")]), "float eta"),
        (("reflection", "wrong", &[("vec3 eye_world", "vec3 eye"), ("- eye_world", "- eye")]), "sets no vec3 `eye`"),
        (("bump", "compile-error", &[("void main", "void mian")]), "main"),
    ];
    let messages = assert_outcomes(&Sandbox::new(), &attempts.map(|(attempt, _)| attempt));
    for (message, (_, expected)) in messages.iter().zip(attempts) {
        assert!(message.contains(expected) && !message.contains("envbump_"), "{message}");
    }
}

#[test]
#[rustfmt::skip]
fn a_loop_without_an_end_is_cut_short_and_fails() {
    assert_outcomes(&Sandbox::new(), &[
        ("translate", "endless-loop", &[("return", "while (true) {} return")]),
        ("translate", "endless-loop", &[("return", "for (int i = 0; i < 3; ) for (;;); return")]),
        ("translate", "endless-loop", &[("return", "do {} while (offset.x > 9.0); return")]),
        ("reflection", "endless-loop", &[("uv = texcoord;", "while (position.w > 0.0) uv = texcoord;")]),
        ("bump", "endless-loop", &[("float shadow", "for (;;) {} float shadow")]),
    ]);
}

#[test]
fn a_failure_shows_one_input_with_both_results() {
    let attempts: [Attempt; 2] = [
        ("reflect", "sign", &[("- 2.0", "+ 2.0")]),
        ("reflection", "no-blend", &[(", reflectivity)", ", 1.0)")]),
    ];
    let sandbox = Sandbox::new();
    let messages = assert_outcomes(&sandbox, &attempts);
    let words = Vec::from_iter(messages[0].split_whitespace()).join(" ");
    let case = "incident 3.0000 -4.0000 0.0000 normal 0.0000 1.0000 0.0000 \
                expected 3.0000 4.0000 0.0000 yours 3.0000 -12.0000 0.0000";
    assert!(words.ends_with(case), "{words}");

    // The command that is offered draws the colour that is said to be expected.
    let after = |marker| {
        messages[1]
            .split(marker)
            .nth(1)
            .unwrap()
            .lines()
            .next()
            .unwrap()
    };
    let (scene, pixel) = after("envbump explain ").split_once(" --pixel ").unwrap();
    sandbox.run(&format!("explain {scene} --pixel {pixel}"));
    // Windows quotes a list with commas.
    let (x, y) = pixel.trim_matches('"').split_once(',').unwrap();
    let [red, green, blue] = sandbox.render(scene)[(x.parse().unwrap(), y.parse().unwrap())].0;
    assert_eq!(after("expected   "), format!("{red:3} {green:3} {blue:3}"));
}
