//! Pictures as people save them draw as their plain twins in `tests/data/pictures` do.

use crate::support::*;

const NORMAL_MAP: &str = "bump --variant corrected --mesh plane --normal-map";
const SKY: &str = "reflection --mesh sphere --set reflectivity=1 --env";
const TEXTURE: &str = "reflection --set reflectivity=0 --mesh plane --texture";

fn with_files() -> Sandbox {
    let sandbox = Sandbox::new();
    let folder = std::path::Path::new(ROOT).join("tests/data/pictures");
    for entry in folder.read_dir().unwrap().flatten() {
        std::fs::copy(entry.path(), sandbox.path(entry.file_name())).unwrap();
    }
    sandbox
}

#[test]
fn each_file_draws_as_its_twin() {
    let sandbox = with_files();
    for (command, given, plain, levels) in [
        (NORMAL_MAP, "normal-two-channels.png", "normal.png", 4),
        (NORMAL_MAP, "normal-bc5.dds", "normal.png", 12),
        (SKY, "sky-rgbe.hdr", "sky.hdr", 2),
        (SKY, "sky-float.dds", "sky.hdr", 4),
        (TEXTURE, "photo-turned.jpg", "photo.png", 5),
    ] {
        let render = |file| sandbox.render(&format!("{command} {file} --size 256x192"));
        let share = within(levels, &render(given), &render(plain));
        assert!(share >= 0.99, "{given}: {share}");
    }
}

#[test]
fn a_models_own_photograph_is_not_turned() {
    let sandbox = with_files();
    sandbox.write("own.mtl", "newmtl own\nmap_Kd photo-turned.jpg\n");
    sandbox.write(
        "own.obj",
        "mtllib own.mtl\nusemtl own\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n",
    );
    let as_stored = sandbox.open("photo-turned.jpg");
    as_stored.save(sandbox.path("stored.png")).unwrap();
    let render = |flags| sandbox.render(&format!("bump --size 64x64 --mesh own.obj {flags}"));
    assert_eq!(render(""), render("--texture stored.png"));
    assert_ne!(render(""), render("--texture photo-turned.jpg"));
}

#[test]
fn flags_override_the_guesses_about_a_sky() {
    let sandbox = Sandbox::new();
    sandbox.run("cubemap forest --size 32 -o plain");
    sandbox.run("cubemap plain --layout vertical-cross -o cross.png");
    let unity = ["left", "right", "up", "down", "front", "back"];
    for (axis, name) in ["posx", "negx", "posy", "negy", "posz", "negz"]
        .iter()
        .zip(unity)
    {
        sandbox.write(
            &format!("{name}.png"),
            sandbox.read(&format!("plain/{axis}.png")),
        );
    }
    let render = |sky| sandbox.render(&format!("reflection --size 64x48 --view cube --env {sky}"));
    let expected = render("plain");
    assert_eq!(render("up.png"), expected);
    assert_ne!(render("up.png --face-order opengl"), expected);
    assert_ne!(render("cross.png --cross-foot unturned"), expected);
    assert!(sandbox.run("cubemap up.png -o out.png").contains("Unity"));
    assert_eq!(
        sandbox.run("cubemap up.png --face-order unity -o out.png"),
        ""
    );
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_memory_is_a_message() {
    let sandbox = Sandbox::new();
    sandbox.write("sky.hdr", "#?RADIANCE\n\n-Y 8192 +X 16384\n");
    let output = std::process::Command::new("sh")
        .args(["-c", "ulimit -v 1000000; \"$0\" cubemap sky.hdr -o faces"])
        .arg(env!("CARGO_BIN_EXE_envbump"))
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{message}");
    assert!(message.contains("sky.hdr") && message.contains("memory"));
}

/// `script` gives the program a terminal.
#[cfg(target_os = "linux")]
#[test]
fn a_long_job_shows_progress_on_a_terminal() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let sandbox = Sandbox::new();
    let export = "exec \"$ENVBUMP\" render bump-wall --size 64x64 --frames 100000 -o spin.gif";
    let mut terminal = Command::new("script")
        .args(["--quiet", "--command", export, "/dev/null"])
        .env("ENVBUMP", env!("CARGO_BIN_EXE_envbump"))
        .current_dir(sandbox.path(""))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("script, of util-linux");
    let mut lines = BufReader::new(terminal.stdout.take().unwrap()).split(b'\r');
    let is_progress = |line: Vec<u8>| String::from_utf8_lossy(&line).contains(" of 100000 (");
    let was_shown = lines.any(|line| is_progress(line.unwrap()));
    // This is Ctrl-C.
    std::io::Write::write_all(terminal.stdin.as_mut().unwrap(), b"\x03").unwrap();
    lines.for_each(drop);
    terminal.wait().unwrap();
    assert!(was_shown);
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 0);
}
