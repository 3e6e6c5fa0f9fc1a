//! Each named slip, made in GLSL as a student would make it.

use std::collections::BTreeSet;

use super::*;
use crate::sources::files_under;

const RETURN_TRANSPOSED: (&str, &str) = ("return transpose(", "return (");
const NO_RADIANS: (&str, &str) = ("radians(degrees)", "degrees");
const TURNED_BACK: (&str, &str) = ("- sin(", "+ sin(");
const LONG_AXIS: (&str, &str) = ("normalize(axis)", "axis");
const PRODUCT: &str = "translation * rotation * scaling";
const ONE_OVER_ETA: (&str, &str) = ("float squared", "eta = 1.0 / eta; float squared");
const TRUE_POSITION: (&str, &str) = ("normalize(vec4(position_world, 1.0)).xyz", "position_world");
const NORMAL: &str = "mat3(model_to_world) * normal";
const OBJECT_POSITION: (&str, &str) = ("(model_to_world * position).xyz", "vec3(position)");

#[rustfmt::skip]
const SLIPS: &[Attempt] = &[
    ("translate", "transposed", &[("return matrix", "return transpose(matrix)")]),
    ("translate", "negated", &[("vec4(offset", "vec4(-offset")]),
    ("translate", "corner", &[("offset, 1.0", "offset, 0.0")]),
    ("rotate", "transposed", &[TURNED_BACK]),
    ("rotate", "degrees-as-radians", &[NO_RADIANS]),
    ("rotate", "not-normalised", &[LONG_AXIS]),
    ("rotate", "not-normalised", &[LONG_AXIS, ("cos(angle) * mat3(1.0)", "mat3(1.0)"), ("* along", "* across * across")]),
    ("rotate", "degrees-as-radians", &[NO_RADIANS, TURNED_BACK, LONG_AXIS]),
    ("rotate", "corner", &[("* across);", "* across) - outerProduct(vec4(0, 0, 0, 1), vec4(0, 0, 0, 1));")]),
    ("rotate", "imprecise", &[("radians(degrees)", "degrees * 3.14 / 180.0")]),
    ("scale", "uniform-scale", &[("factors.y", "factors.x"), ("factors.z", "factors.x")]),
    ("scale", "corner", &[("mat4(1.0)", "mat4(0.0)")]),
    ("order", "order-swapped", &[(PRODUCT, "scaling * rotation * translation")]),
    ("order", "order-swapped", &[(PRODUCT, "rotation * translation * scaling")]),
    ("order", "order-swapped", &[(PRODUCT, "translation * scaling * rotation")]),
    ("order", "order-swapped", &[(PRODUCT, "scaling * translation * rotation")]),
    ("order", "order-swapped", &[(PRODUCT, "rotation * scaling * translation")]),
    ("look-at", "backwards", &[("eye - target", "target - eye")]),
    ("look-at", "backwards", &[("up, back))", "up, -back))")]),
    ("look-at", "cross-swapped", &[("up_hint, back", "back, up_hint")]),
    ("look-at", "cross-swapped", &[("back, right", "right, back")]),
    ("look-at", "inverted", &[("return view", "return inverse(view)")]),
    ("look-at", "order-swapped", &[("axes * eye", "eye")]),
    ("look-at", "negated", &[("-(axes", "(axes")]),
    ("look-at", "transposed", &[("mat4(axes)", "mat4(transpose(axes))")]),
    ("look-at", "transposed", &[("= transpose(", "= (")]),
    ("look-at", "transposed", &[("return view", "return transpose(view)")]),
    ("look-at", "not-normalised", &[("normalize(cross", "(cross")]),
    ("look-at", "not-normalised", &[("cross(back, right)", "normalize(up_hint)")]),
    ("perspective", "degrees-as-radians", &[("radians(", "(")]),
    ("perspective", "whole-angle", &[(" / 2.0", "")]),
    ("perspective", "tangent", &[("1.0 / tan", "tan")]),
    ("perspective", "aspect-inverted", &[("k / aspect", "k * aspect")]),
    ("perspective", "depth-range", &[("(far + near)", "far"), ("2.0 * near", "near")]),
    ("perspective", "depth-reversed", &[("a, b", "-a, -b")]),
    ("perspective", "negated", &[("-1.0, 0.0", "1.0, 0.0")]),
    ("perspective", "corner", &[("-1.0, 0.0", "-1.0, 1.0")]),
    ("perspective", "transposed", &[RETURN_TRANSPOSED]),
    ("normal-matrix", "model-matrix", &[("transpose(inverse(", "((")]),
    ("normal-matrix", "not-inverted", &[("inverse(", "(")]),
    ("normal-matrix", "no-determinant", &[("return", "return determinant(model) *")]),
    ("normal-matrix", "transposed", &[RETURN_TRANSPOSED]),
    ("cube-face", "sign-ignored", &[("abs(direction)", "direction")]),
    ("cube-face", "sign-ignored", &[("abs(largest)", "largest")]),
    ("cube-face", "t-flipped", &[("red, green)", "red, -green)")]),
    ("cube-face", "range", &[("(1.0 + ", "("), (" / 2.0", "")]),
    ("reflect", "sign", &[("- 2.0", "+ 2.0")]),
    ("reflect", "no-factor-two", &[("2.0 * ", "")]),
    ("reflect", "negated", &[("incident - 2.0", "-incident + 2.0")]),
    ("reflect", "normalised", &[("return", "incident = normalize(incident); return")]),
    ("refract", "eta-inverted", &[ONE_OVER_ETA]),
    ("refract", "sign", &[("-dot", "dot")]),
    ("refract", "wrong-side", &[("- sqrt", "+ sqrt")]),
    ("refract", "critical-angle", &[("if (squared < 0.0) return vec3(0.0);", "")]),
    ("refract", "critical-angle", &[("vec3(0.0)", "reflect(incident, normal)")]),
    ("fresnel", "eta-inverted", &[ONE_OVER_ETA]),
    ("fresnel", "not-squared", &[("across * across + within * within", "across + within")]),
    ("fresnel", "not-halved", &[(" / 2.0", "")]),
    ("fresnel", "one-polarisation", &[("within * within", "across * across")]),
    ("fresnel", "schlick", &[("float squared", "float r = (1.0 - eta) / (1.0 + eta);
        return mix(pow(1.0 - cos_incident, 5.0), 1.0, r * r); float squared")]),
    ("fresnel", "critical-angle", &[("return 1.0", "return 0.0")]),
    ("tangent-frame", "green-flipped", &[("cross(tangent, normal)", "cross(normal, tangent)")]),
    ("tangent-frame", "transposed", &[RETURN_TRANSPOSED]),
    ("tangent-frame", "direction-as-point", &[("mat3(model) * normal", "vec3(model * vec4(normal, 1))")]),
    ("tangent-frame", "wrong-space", &[("mat3(model) * cross", "cross")]),
    ("reflection", "wrong-space", &[("incident, normal_world", "incident, normal")]),
    ("reflection", "wrong-space", &[OBJECT_POSITION]),
    ("reflection", "wrong-space", &[OBJECT_POSITION, (NORMAL, "normal")]),
    ("reflection", "direction-as-point", &[(NORMAL, "vec3(model_to_world * vec4(normal, 1))")]),
    ("reflection", "transposed", &[(NORMAL, "transpose(mat3(model_to_world)) * normal")]),
    ("reflection", "negated", &[("reflect(incident", "reflect(-normalize(incident)")]),
    ("reflection", "blend-reversed", &[(", reflectivity)", ", 1.0 - reflectivity)")]),
    ("reflection", "no-blend", &[("mix(decal_colour, reflected_colour, reflectivity)", "reflected_colour")]),
    ("reflection", "no-uv", &[("uv = texcoord", "uv = vec2(0)")]),
    ("bump", "green-flipped", &[("float diffuse", "bump_tangent.g *= -1.0; float diffuse")]),
    ("bump", "green-flipped", &[TRUE_POSITION, ("cross(tangent, normal)", "cross(normal, tangent)")]),
    ("bump", "transposed", &[TRUE_POSITION, ("= transpose(", "= (")]),
    ("bump", "wrong-space", &[("uv = texcoord;", "uv = texcoord; world_to_tangent *= mat3(model_to_world);")]),
    ("bump", "wrong-space", &[("world_to_tangent * ", ""), ("world_to_tangent * ", "")]),
    ("bump", "wrong-space", &[TRUE_POSITION, OBJECT_POSITION]),
    ("bump", "negated", &[("normalize(light_tangent)", "-normalize(light_tangent)")]),
    ("bump", "negated", &[("2.0 * diffuse * bump_tangent - to_light_tangent", "reflect(to_light_tangent, bump_tangent)")]),
    ("bump", "not-expanded", &[("2.0 * (texture", "(texture"), (" - 0.5", "")]),
    ("bump", "not-normalised", &[("normalize(light", "(light"), ("normalize(view", "(view")]),
    ("bump", "not-normalised", &[("normalize(2.0 * diffuse * bump_tangent - to_light_tangent)", "reflect(-to_light_tangent, bump_tangent)")]),
    ("bump", "point-as-direction", &[TRUE_POSITION, ("light_world - position_shrunk", "light_world")]),
    ("bump", "tinted-highlight", &[("shadow * (base_colour * ", "shadow * base_colour * (")]),
    ("bump", "no-shadow", &[("shadow * (", "(")]),
    ("bump", "gloss", &[(", base_colour.a)", ", 2.0)")]),
    ("bump", "gloss", &[("= min(", "= base_colour.a * min("), (", base_colour.a)", ", 2.0)")]),
];

#[test]
fn every_slip_is_named() {
    let messages = assert_outcomes(&Sandbox::new(), SLIPS);
    for message in &messages {
        assert!(
            message.contains("expected") && message.contains("yours"),
            "{message}"
        );
    }

    // No advice in the source is without an attempt that brings it up.
    let messages = messages.concat();
    let mut advice = BTreeSet::new();
    for path in files_under(format!("{ROOT}/src/tools/exercises/course").as_ref()) {
        let source = fs::read_to_string(path).unwrap();
        for rest in source.split("advice: \"").skip(1) {
            advice.insert(rest.split(['"', '\\']).next().unwrap().to_owned());
        }
    }
    assert!(advice.len() > 60, "{}", advice.len());
    advice.retain(|advice| !messages.contains(advice));
    assert!(advice.is_empty(), "{advice:#?}");
}

#[test]
#[rustfmt::skip]
fn a_wrong_answer_that_is_no_known_slip_gets_no_name() {
    assert_outcomes(&Sandbox::new(), &[
        ("translate", "wrong", &[("vec4(offset", "vec4(offset.zyx")]),
        ("translate", "wrong", &[("vec4(offset", "vec4(abs(offset)")]),
        ("rotate", "wrong", &[("normalize(axis)", "vec3(0, 1, 0)")]),
        ("rotate", "wrong", &[("radians(degrees)", "radians(abs(degrees))")]),
        ("scale", "wrong", &[("factors.z", "factors.z * 1.05")]),
        ("order", "wrong", &[(PRODUCT, "translation * rotation")]),
        ("look-at", "wrong", &[("eye - target", "eye")]),
        ("perspective", "wrong", &[("2.0 * near", "2.0")]),
        ("normal-matrix", "wrong", &[("transpose(inverse(mat3(model)))", "mat3(0.0)")]),
        ("cube-face", "wrong", &[("x, z, y, 2", "x, -z, y, 2")]),
        ("reflect", "wrong", &[("2.0 *", "0.0 / 0.0 *")]),
        ("refract", "wrong", &[("eta * eta", "eta")]),
        ("fresnel", "wrong", &[("sqrt(squared)", "squared")]),
        ("tangent-frame", "wrong", &[("binormal_world, normal_world", "normal_world, binormal_world")]),
        ("reflection", "wrong", &[(", reflectivity)", ", 0.85)")]),
        ("reflection", "wrong", &[("- eye_world", "- vec3(0.0, 0.0, 5.0)")]),
        ("reflection", "wrong", &[("colour = mix", "discard; colour = mix")]),
        ("reflection", "wrong", &[("model_view_projection * position", "vec4(0.0)")]),
        ("bump", "wrong", &[("0.2 * base", "0.25 * base")]),
        ("bump", "wrong", &[("15.0", "12.0")]),
        ("bump", "wrong", &[(" + specular", "")]),
        ("bump", "wrong", &[("4.0 * diffuse", "3.0 * diffuse")]),
    ]);
}
