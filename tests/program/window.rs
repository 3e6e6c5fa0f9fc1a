//! The real window, under Xvfb.

use image::{RgbImage, imageops};

use crate::desktop::{Desktop, Window, eventually};
use crate::support::*;

const SMALL: &str = "--size 320x240";

fn crop(picture: &RgbImage, [x, y, width, height]: [u32; 4]) -> RgbImage {
    imageops::crop_imm(picture, x, y, width, height).to_image()
}

/// Waits until a part of the window is, or is not, as in `picture`.
#[track_caller]
fn until_part(window: &Window, part: [u32; 4], is_same: bool, picture: &RgbImage) {
    let matches = || crop(&window.screenshot(picture.dimensions()), part) == crop(picture, part);
    eventually("a part of the window", || {
        (matches() == is_same).then_some(())
    });
}

#[test]
fn keys_and_drags_take_the_originals_steps() {
    let (desktop, sandbox) = (Desktop::new(), Sandbox::new());
    let window = desktop.start(
        &mut sandbox.command(&format!("refraction {SMALL} --no-panel")),
        "envbump",
    );
    let start = sandbox.render(&format!("refraction {SMALL}"));
    window.shows(&start);

    window.send("key plus equal equal minus bracketright braceright bracketleft");
    window.drag([100, 100], [120, 80]);
    let moved = format!(
        "refraction {SMALL} --set transmittance=0.325 --set eta=0.77 --set eye-angle=-0.3 --set eye-height=0.2"
    );
    window.shows(&sandbox.render(&moved));
    window.send("key z s");
    let zoomed = sandbox.render(&format!("{moved} --set eye-distance={}", 5.7 / 1.08));
    window.shows(&zoomed);
    eventually("the screenshot", || {
        sandbox
            .path("envbump-refraction-1.png")
            .exists()
            .then_some(())
    });
    assert!(within(1, &sandbox.open("envbump-refraction-1.png"), &zoomed) >= 0.999);

    window.send("key r w");
    window.shows(&sandbox.render(&format!("refraction {SMALL} --wireframe")));
    window.send("key w v v");
    window.shows(&sandbox.render(&format!("refraction {SMALL} --variant corrected")));
    window.send("key n n i");
    eventually("the title", || {
        window
            .send("getwindowname %")
            .contains("bump (corrected)")
            .then_some(())
    });
    window.send("key 7");
    eventually("the title", || {
        window
            .send("getwindowname %")
            .contains("bump-room")
            .then_some(())
    });
    window.quit();
}

#[test]
fn it_survives_resizing_hiding_hidpi_and_a_machine_without_egl() {
    let (desktop, sandbox) = (
        Desktop::new(),
        Sandbox::new().with(("WINIT_X11_SCALE_FACTOR", "2")),
    );
    let window = desktop.start(
        sandbox
            .command(&format!("bump {SMALL} --no-panel"))
            .env("__EGL_VENDOR_LIBRARY_FILENAMES", "none"),
        "envbump",
    );
    window.shows(&sandbox.render(&format!("bump {SMALL}")));
    window.send("windowsize --sync % 1 1 sleep 0.2 windowsize --sync % 401 203");
    let resized = sandbox.render("bump --size 401x203");
    window.shows(&resized);
    window.send("windowunmap --sync % sleep 0.2 windowmap --sync % windowfocus --sync %");
    window.shows(&resized);
    // A drag counts in points, of two pixels each.
    window.drag([50, 50], [200, 0]);
    window.shows(&sandbox.render("bump --size 401x203 --set eye-angle=-0.2"));
    window.quit();
}

#[test]
fn it_animates_on_space_and_otherwise_sleeps() {
    let (desktop, sandbox) = (Desktop::new(), Sandbox::new());
    let window = desktop.start(&mut sandbox.command("bump-wall --size 1024x768"), "envbump");
    let (start, middle) = (sandbox.render("bump-wall"), [400, 280, 220, 220]);
    until_part(&window, middle, true, &start);
    window.send("key space");
    until_part(&window, middle, false, &start);
    window.send("key space");

    // Its count of clock ticks must come to a standstill.
    let ticks = || {
        let status =
            std::fs::read_to_string(format!("/proc/{}/stat", window.program.0.id())).unwrap();
        status
            .split(' ')
            .skip(13)
            .take(2)
            .map(|field| field.parse::<u64>().unwrap())
            .sum::<u64>()
    };
    eventually("the window to fall idle", || {
        let before = ticks();
        std::thread::sleep(std::time::Duration::from_secs(1));
        (ticks() == before).then_some(())
    });
    window.quit();
}

#[test]
fn the_panel_leaves_the_picture_alone_and_probes_on_a_click() {
    let (desktop, sandbox) = (Desktop::new(), Sandbox::new());
    let window = desktop.start(
        &mut sandbox.command("reflection --size 1024x768"),
        "envbump",
    );
    let (picture, between) = (sandbox.render("reflection"), [264, 0, 496, 768]);
    until_part(&window, [10, 10, 200, 200], false, &picture);
    until_part(&window, between, true, &picture);

    window.send("mousemove 560 300 sleep 0.3 click 1");
    until_part(&window, [550, 290, 20, 20], false, &picture);
    window.send("key h");
    until_part(&window, [0, 0, 1024, 768], true, &picture);
    window.quit();
}

#[test]
fn a_bad_file_is_reported_and_a_good_one_loads() {
    let (desktop, sandbox) = (Desktop::new(), Sandbox::new());
    sandbox.write("bad.obj", "f 1 2 3\n");
    sandbox.write("good.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    let window = desktop.start(
        &mut sandbox.command("reflection --size 1024x768"),
        "envbump",
    );
    let (picture, object) = (sandbox.render("reflection"), [264, 0, 496, 650]);
    let type_path = |name| {
        window.send("mousemove 100 521 sleep 0.5 click 1 sleep 0.5");
        window.send(&format!("type {name}"));
        window.send("key Return");
    };
    until_part(&window, [10, 10, 200, 200], false, &picture);
    type_path("bad.obj");
    until_part(&window, [300, 735, 100, 20], false, &picture);
    until_part(&window, object, true, &picture);
    type_path("good.obj");
    until_part(
        &window,
        object,
        true,
        &sandbox.render("reflection --mesh good.obj"),
    );
    window.quit();
}

#[test]
fn shaders_reload_on_save_and_the_last_good_one_stays() {
    let (desktop, sandbox) = (Desktop::new(), Sandbox::new());
    sandbox.run("shaders mine");
    let scene = "bump --size 640x480 --shaders mine";
    let window = desktop.start(
        &mut sandbox.command(&format!("{scene} --no-panel")),
        "envbump",
    );
    window.shows(&sandbox.render(scene));
    let save = |colour| {
        sandbox.write(
            "mine/tutorial/bump.frag",
            format!("#version 330 core\nout vec4 colour;\nvoid main() {{ colour = {colour}; }}"),
        )
    };

    save("vec4(0, 1, 0, 1)");
    let green = sandbox.render(scene);
    window.shows(&green);
    save("oops");
    until_part(&window, [0, 440, 640, 40], false, &green);
    until_part(&window, [0, 0, 640, 300], true, &green);
    save("vec4(1)");
    window.shows(&sandbox.render(scene));
    window.quit();
}

#[test]
fn a_comparison_wipes_splits_flickers_and_glows() {
    let (desktop, sandbox) = (Desktop::new(), Sandbox::new());
    let window = desktop.start(
        &mut sandbox.command(&format!(
            "compare bump --against corrected {SMALL} --window --no-panel"
        )),
        "envbump",
    );
    let [port, other] = ["tutorial", "corrected"]
        .map(|variant| sandbox.render(&format!("bump {SMALL} --variant {variant}")));
    until_part(&window, [0, 0, 160, 240], true, &port);
    until_part(&window, [161, 0, 159, 240], true, &other);
    window.drag([160, 100], [-40, 0]);
    until_part(&window, [121, 0, 199, 240], true, &other);

    window.send("key m");
    let mut split = RgbImage::new(320, 240);
    for (variant, left) in [("tutorial", 0), ("corrected", 160)] {
        let side = sandbox.render(&format!("bump --size 160x120 --variant {variant}"));
        imageops::replace(&mut split, &side, left, 60);
    }
    window.shows(&split);
    window.send("key m");
    window.shows(&port);
    window.shows(&other);
    window.send("key m");
    sandbox.exits(
        1,
        &format!("compare bump --against corrected {SMALL} -o sheet.png"),
    );
    window.shows(&crop(&sandbox.open("sheet.png"), [676, 38, 320, 240]));
    window.quit();
}
