use crate::demos::bump_room::LIGHT_Z;
use crate::demos::dispersion::ETAS;
use crate::demos::{DEMOS, named};
use crate::host::state::{Animator, Scene};
use crate::scene::turntable::{self, EYE_ANGLE, EYE_HEIGHT, SPIN};
use crate::scene::wall::LIGHT_ANGLE;

fn original(demo: &str) -> Scene {
    let demo = named(demo).unwrap();
    Scene {
        original: true,
        ..Scene::new(demo, demo.variant("nvidia").unwrap())
    }
}

#[track_caller]
fn assert_near(found: &[f32], expected: &[f32]) {
    assert!(
        found
            .iter()
            .zip(expected)
            .all(|(a, b)| (a - b).abs() < 1e-4),
        "{found:?} is not {expected:?}"
    );
}

#[test]
fn keys_and_drags_take_the_samples_steps() {
    let mut scene = original("dispersion");
    scene.press('+');
    assert_near(scene.get(&ETAS), &[1.155, 1.26, 1.365]);
    assert_eq!(scene.press(']'), None);
    scene.drag(100.0, 900.0);
    assert_near(
        &[scene.number(&EYE_ANGLE), scene.number(&EYE_HEIGHT)],
        &[0.03, 8.0],
    );

    let mut room = original("bump-room");
    room.press('f');
    room.drag(0.0, -100.0);
    assert_near(
        &[room.number(&LIGHT_Z), room.number(&EYE_HEIGHT)],
        &[4.2, -3.0],
    );

    let mut torus = original("bump-torus");
    torus.drag(50.0, 50.0);
    torus.zoom(1.0);
    assert!(torus == original("bump-torus"));
}

#[test]
fn a_second_is_sixty_of_the_samples_steps() {
    for (demo, parameter, expected) in [
        ("reflection", SPIN, -30.0),
        ("bump-wall", LIGHT_ANGLE, 4.48),
        ("bump-torus", EYE_ANGLE, 3.0),
    ] {
        let (mut scene, mut animator) = (original(demo), Animator::default());
        animator.advance(&mut scene, 5.0);
        animator.switch(&scene);
        (0..4).for_each(|_| animator.advance(&mut scene, 0.25));
        assert_near(scene.get(&parameter), &[expected]);
    }
}

#[test]
fn the_rooms_light_goes_through_its_three_motions() {
    let (mut scene, mut animator) = (original("bump-room"), Animator::default());
    // In 1.4 seconds z moves 10.5: from 4 up to 13 and back to 11.5, then down to 1.
    for expected in [[5.05, 11.5], [5.05, 1.0], [6.1, 1.0], [6.1, 1.0]] {
        animator.switch(&scene);
        animator.advance(&mut scene, 1.4);
        assert_near(
            &[scene.number(&LIGHT_ANGLE), scene.number(&LIGHT_Z)],
            &expected,
        );
    }
}

#[test]
fn every_loop_ends_where_it_began() {
    for demo in DEMOS.iter().filter(|demo| !demo.animations.is_empty()) {
        let scene = Scene::new(demo, &demo.variants[0]);
        let look = |scene: Scene| {
            let values = scene.values();
            let mut numbers = (demo.camera)(&values, 1.0).view().rows.concat();
            numbers.extend(turntable::transforms(&values, 1.0).model.rows.concat());
            numbers.extend((demo.light)(&values).extend(1.0));
            numbers
        };
        assert_near(&look(scene.in_loop(1.0)), &look(scene.clone()));
        let halfway = scene.in_loop(0.5).values().parameters;
        assert_ne!(halfway, scene.values().parameters, "{}", demo.name);
    }
}
