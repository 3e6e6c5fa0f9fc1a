use super::parameter::*;
use super::*;

fn original(demo: &str) -> Scene {
    let demo = Demo::named(demo).unwrap();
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
    assert_near(scene.get(&ETA), &[1.155, 1.26, 1.365]);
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
    for demo in &DEMOS {
        let scene = Scene::new(demo, &demo.variants[0]);
        let look = |scene: Scene| {
            let props = scene.props().flat_map(|prop| prop.position.extend(1.0));
            props
                .chain(
                    scene
                        .shot(Size::new(4, 3))
                        .model_view_projection
                        .rows
                        .into_iter()
                        .flatten(),
                )
                .collect::<Vec<_>>()
        };
        assert_near(&look(scene.in_loop(1.0)), &look(scene));
        assert_ne!(look(scene.in_loop(0.5)), look(scene), "{}", demo.name);
    }
}

#[test]
fn the_command_line_names_only_what_has_changed() {
    let mut setup = Setup::new(Scene::new(&DEMOS[0], &DEMOS[0].variants[2]));
    setup.scene.assign("axis = 1, -0.5, 0").unwrap();
    setup.scene.assign("spin=0").unwrap();
    setup.scene.switches.wireframe = true;
    setup.sources.mesh = Some("my 模型.obj".into());
    let expected = "envbump reflection --variant corrected --mesh 'my 模型.obj' --set axis=1,-0.5,0 --wireframe";
    assert_eq!(command_line(&setup.arguments()), expected);
}

#[test]
fn only_what_a_demo_needs_is_loaded() {
    let load = |demo| {
        Assets::load(
            Demo::named(demo).unwrap(),
            &Sources {
                mesh: Some("monkey".into()),
                ..Sources::default()
            },
        )
        .unwrap()
    };
    let (glass, bump) = (load("dispersion"), load("bump"));
    assert!(
        glass.colour_maps.is_empty()
            && glass.normal_maps.is_empty()
            && glass.parts[0].mesh.tangents.is_empty()
    );
    assert!(bump.environment.is_none() && !bump.parts[0].mesh.tangents.is_empty());
    assert_eq!(
        load("bump-wall").warnings,
        ["bump-wall has no use for --mesh"]
    );
}

#[test]
fn a_texture_past_the_drivers_limit_is_scaled_down() {
    let mut assets = Assets::load(&DEMOS[0], &Sources::default()).unwrap();
    assets.fit(1024, 200);
    assert_eq!(
        (
            assets.colour_maps[0].width(),
            assets.environment.unwrap().side()
        ),
        (256, 128)
    );
    assert_eq!(
        assets.warnings,
        ["a 512x512 texture is past this driver's limit of 200; scaled down to 128x128"]
    );
}
