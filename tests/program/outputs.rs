//! Writing files harms nothing and leaves nothing behind.

use std::fs::{self, File};

use image::{Rgb, RgbImage};

use crate::support::*;

fn names_in(sandbox: &Sandbox) -> Vec<String> {
    let entries = sandbox.path("").read_dir().unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn no_command_writes_over_its_own_input() {
    let sandbox = Sandbox::new();
    for name in ["shot.png", "spin-0001.png"] {
        let picture = RgbImage::from_pixel(16, 8, Rgb([10, 20, 200]));
        picture.save(sandbox.path(name)).unwrap();
    }
    sandbox.write("own.mtl", "newmtl own\nmap_Kd shot.png\n");
    sandbox.write(
        "own.obj",
        "mtllib own.mtl\nusemtl own\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n",
    );
    sandbox.run("cubemap forest --size 4 -o faces");
    let inputs = ["shot.png", "spin-0001.png", "faces/posx.png"];
    let before = (names_in(&sandbox), inputs.map(|name| sandbox.read(name)));
    for command in [
        "compare bump --against shot.png -o shot.png",
        "diff spin-0001.png shot.png -o faces/../shot.png",
        "render bump --size 8x8 --texture ./shot.png -o shot.png",
        "render bump --size 8x8 --mesh own.obj -o shot.png",
        "render bump --size 8x8 --mesh own.obj --texture none -o shot.png",
        "render bump --size 8x8 --texture spin-0001.png --frames 3 -o spin.png",
        "render reflection --size 8x8 --env faces -o faces/posx.png",
        "render bump-wall --size 8x8 --env shot.png -o shot.png",
        "cubemap shot.png -o shot.png",
        "cubemap faces --mirror-env -o faces",
    ] {
        sandbox.refuses(command, &[".png", "would replace"]);
    }
    let after = (names_in(&sandbox), inputs.map(|name| sandbox.read(name)));
    assert_eq!(before, after);
}

#[test]
fn a_missing_folder_is_reported_before_the_load() {
    let sandbox = Sandbox::new();
    sandbox.write("broken.png", "this would be refused if it were read");
    for command in [
        "render bump --texture broken.png -o nowhere/out.png",
        "render bump --texture broken.png --frames 2 -o nowhere/out.png",
        "render bump --texture broken.png --frames 2 -o nowhere/out.gif",
        "compare bump --against broken.png -o nowhere/out.png",
        "diff broken.png broken.png -o nowhere/out.png",
        "cubemap broken.png -o nowhere/out.dds",
    ] {
        sandbox.refuses(command, &["no folder nowhere"]);
        // Windows joins a path with backslashes.
        let message = String::from_utf8(sandbox.exits(2, command).stderr).unwrap();
        assert!(
            message.replace('\\', "/").contains("nowhere/out"),
            "{message}"
        );
    }
}

#[test]
fn the_delays_of_a_gif_add_up_to_the_frame_rate() {
    let sandbox = Sandbox::new();
    for fps in [7, 24, 30] {
        sandbox.run(&format!(
            "render bump-wall --size 4x4 --frames {fps} --fps {fps} -o second.gif"
        ));
        let mut gif = gif::Decoder::new(File::open(sandbox.path("second.gif")).unwrap()).unwrap();
        let mut hundredths = 0;
        while let Some(frame) = gif.read_next_frame().unwrap() {
            assert!(frame.delay.abs_diff(100 / fps) <= 1);
            hundredths += frame.delay;
        }
        assert_eq!(hundredths, 100, "at {fps} frames a second");
    }
}

#[cfg(unix)]
#[test]
fn output_goes_through_a_link_and_keeps_the_mode_on_linux() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("real")).unwrap();
    sandbox.write("real/old.png", "old");
    let old = sandbox.path("real/old.png");
    fs::set_permissions(&old, fs::Permissions::from_mode(0o640)).unwrap();
    for name in ["old.png", "new.png"] {
        symlink(format!("real/{name}"), sandbox.path(name)).unwrap();
        sandbox.run(&format!("cubemap labelled --size 2 -o {name}"));
        assert!(sandbox.path(name).is_symlink());
        assert_eq!(sandbox.open(&format!("real/{name}")).dimensions(), (8, 6));
    }
    assert_eq!(old.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    sandbox.refuses("cubemap real/old.png -o old.png", &["would replace"]);
    symlink("circle.png", sandbox.path("circle.png")).unwrap();
    sandbox.refuses("cubemap labelled -o circle.png", &["circle.png", "links"]);
}

#[cfg(unix)]
#[test]
fn a_signal_during_an_export_leaves_no_file_on_linux() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;
    use std::time::Duration;

    for (hang_up, signals, fatal, output, drafts) in [
        ("default", "2", 2, "spin.png", 5),
        ("default", "15", 15, "spin.gif", 1),
        ("default", "1", 1, "spin.gif", 1),
        // As under nohup.
        ("ignore", "1 15", 15, "spin.png", 5),
    ] {
        let sandbox = Sandbox::new();
        let command = format!("render bump-wall --size 256x256 --frames 100000 -o {output}");
        let wrapper = format!("env --{hang_up}-signal=HUP");
        let mut export = sandbox.command_under(&wrapper, &command).spawn().unwrap();
        for (number, signal) in signals.split(' ').enumerate() {
            // The export must go on after an ignored signal.
            while names_in(&sandbox).len() < drafts + 50 * number {
                assert!(export.try_wait().unwrap().is_none());
                std::thread::sleep(Duration::from_millis(10));
            }
            let kill = format!("kill -{signal} {}", export.id());
            let sent = Command::new("sh").args(["-c", &kill]).status().unwrap();
            assert!(sent.success());
        }
        assert_eq!(export.wait().unwrap().signal(), Some(fatal));
        assert_eq!(names_in(&sandbox), [""; 0]);
    }
}

#[test]
fn a_flag_that_can_do_nothing_is_named() {
    let sandbox = Sandbox::new();
    let flat = RgbImage::from_pixel(2, 2, Rgb([128, 128, 255]));
    flat.save(sandbox.path("normals.png")).unwrap();
    for (scene, flag) in [
        ("bump", "--green down"),
        ("bump", "--height-strength 5"),
        ("bump --normal-map normals.png", "--height-strength 2"),
        ("bump-wall", "--swap-order"),
        ("bump-wall", "--no-sky"),
        ("bump-wall --frames 2", "--fps 10"),
    ] {
        let command = format!("render {scene} --size 8x8 -o out.png");
        assert_eq!(sandbox.run(&command), "");
        let warning = sandbox.run(&format!("{command} {flag}"));
        assert!(warning.contains(flag.split(' ').next().unwrap()), "{flag}");
    }
}
