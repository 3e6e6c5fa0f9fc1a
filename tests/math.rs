//! The hand-written matrices against nalgebra, and the optics against their laws.

use envbump::math::*;
use nalgebra::{Matrix4, Perspective3, Point3, Unit, Vector3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn vector() -> impl Strategy<Value = Vec3> {
    let long_enough = |vector: &Vec3| vector.length() > 0.1;
    prop::array::uniform3(-5.0f32..5.0)
        .prop_map(Vec3::from)
        .prop_filter("short", long_enough)
}

fn matrix() -> impl Strategy<Value = Mat4> {
    prop::array::uniform4(prop::array::uniform4(-2.0f32..2.0)).prop_map(Mat4::from_rows)
}

fn theirs(vector: Vec3) -> Vector3<f32> {
    Vector3::new(vector.x, vector.y, vector.z)
}

fn as_theirs(matrix: Mat4) -> Matrix4<f32> {
    Matrix4::from_row_slice(matrix.rows.as_flattened())
}

#[track_caller]
fn assert_close(ours: Mat4, expected: Matrix4<f32>) {
    let error = (as_theirs(ours) - expected).abs().max();
    assert!(
        error < 2e-5 * expected.abs().max().max(1.0),
        "{ours:?} is not {expected}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn rotate_turns_by_minus_the_angle(degrees in -720.0f32..720.0, axis in vector()) {
        let unit = Unit::new_normalize(theirs(axis));
        assert_close(rotate(degrees, axis), Matrix4::from_axis_angle(&unit, -degrees.to_radians()));
    }

    #[test]
    fn a_zero_axis_scales_by_the_cosine(degrees in -360.0f32..360.0) {
        assert_close(rotate(degrees, Vec3::ZERO), Matrix4::new_scaling(degrees.to_radians().cos()));
    }

    #[test]
    fn the_length_of_the_axis_does_not_matter(axis in vector(), exponent in -30..30) {
        assert_close(rotate(37.0, 10f32.powi(exponent) * axis), as_theirs(rotate(37.0, axis)));
    }

    #[test]
    fn translate_and_scale_agree(by in vector()) {
        assert_close(translate(by), Matrix4::new_translation(&theirs(by)));
        assert_close(scale(by), Matrix4::new_nonuniform_scaling(&theirs(by)));
    }

    #[test]
    fn multiply_agrees(a in matrix(), b in matrix()) {
        assert_close(multiply(a, b), as_theirs(a) * as_theirs(b));
    }

    #[test]
    fn look_at_agrees(target in vector(), offset in vector(), up in vector()) {
        prop_assume!(offset.unit().cross(up.unit()).length() > 0.1);
        let eye = target + offset;
        let [from, to] = [eye, target].map(|point| Point3::from(theirs(point)));
        assert_close(look_at(eye, target, up), Matrix4::look_at_rh(&from, &to, &theirs(up)));
    }

    #[test]
    fn perspective_agrees(
        fov in 10.0f32..150.0, aspect in 0.3f32..3.0, near in 0.1f32..2.0, far in 5.0f32..99.0
    ) {
        let expected = Perspective3::new(aspect, fov.to_radians(), near, far);
        assert_close(perspective(fov, aspect, near, far), expected.to_homogeneous());
    }

    #[test]
    fn normal_matrix_is_the_inverse_transpose(axis in vector(), stretch in vector()) {
        prop_assume!((stretch.x * stretch.y * stretch.z).abs() > 0.5);
        let model = rotate(37.0, axis) * scale(stretch);
        let expected = as_theirs(model).try_inverse().unwrap().transpose();
        assert_close(normal_matrix(translate(axis) * model), expected);
    }

    #[test]
    fn reflection_keeps_the_slide_and_reverses_the_rest(incident in vector(), normal in vector()) {
        let normal = normal.unit();
        let reflected = reflect(incident, normal);
        assert!((reflected.dot(normal) + incident.dot(normal)).abs() < 1e-4);
        assert!((reflected.cross(normal) - incident.cross(normal)).length() < 1e-4);
    }

    #[test]
    fn refraction_obeys_snell(incident in vector(), normal in vector(), eta in 0.4f32..2.0) {
        let (incident, normal) = (incident.unit(), normal.unit());
        let normal = -incident.dot(normal).signum() * normal;
        let sine = eta * incident.cross(normal);
        let reflected_share = fresnel(-incident.dot(normal), eta);
        match refract(incident, normal, eta) {
            None => assert!(sine.length() > 0.9999 && reflected_share == 1.0),
            Some(refracted) => {
                assert!((refracted.cross(normal) - sine).length() < 1e-5);
                assert!((refracted.length() - 1.0).abs() < 1e-5 && refracted.dot(normal) < 0.0);
                // Light is reflected alike in both directions.
                assert!((fresnel(-refracted.dot(normal), 1.0 / eta) - reflected_share).abs() < 2e-3);
            }
        }
    }

    #[test]
    fn a_cube_lookup_can_be_undone(direction in vector()) {
        let face = Face::hit_by(direction);
        let place = face.place_of(direction);
        assert!(place.iter().all(|coordinate| (0.0..=1.0).contains(coordinate)));
        assert!((face.direction_to(place).unit() - direction.unit()).length() < 1e-5);
    }
}
