//! The examples, as someone meets them who copies them into a crate of their own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use image::RgbImage;

use crate::desktop::{Desktop, Window, eventually};
use crate::support::*;

const EXAMPLES: [&str; 2] = ["environment", "bump"];

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

fn cargo(folder: &Path, arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments.split(' ')).current_dir(folder);
    let output = command.output().unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "cargo {arguments}\n{complaints}");
    String::from_utf8(output.stdout).unwrap()
}

/// A new crate with a built copy of each example, in which only `ROOT` is changed. It takes the
/// project's lock file and keeps its target folder, so only the first run compiles its dependencies.
static NEW_CRATE: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("examples");
    fs::create_dir_all(folder.join("src/bin/common")).unwrap();
    let write = |path: &str, text: String| fs::write(folder.join(path), text).unwrap();

    let manifest = read("Cargo.toml");
    let (_, dependencies) = manifest.split_once("[dev-dependencies]").unwrap();
    let (dependencies, _) = dependencies.split_once("\n[").unwrap();
    let manifest = format!(
        "[workspace]
        [package]
        name = 'mine'
        edition = '2024'
        [profile.dev]
        debug = false
        [dependencies]
        envbump = {{ path = {ROOT:?}, default-features = false }}
        {dependencies}"
    );
    write("Cargo.toml", manifest);
    write("Cargo.lock", read("Cargo.lock"));
    write("src/bin/common/mod.rs", read("examples/common/mod.rs"));
    for name in EXAMPLES {
        let source = read(&format!("examples/{name}.rs"));
        let source = source.replace("env!(\"CARGO_MANIFEST_DIR\")", &format!("{ROOT:?}"));
        write(&format!("src/bin/{name}.rs"), source);
    }
    cargo(&folder, "build --offline --target-dir .");
    folder
});

fn command(name: &str) -> Command {
    let mut command = Command::new(NEW_CRATE.join("debug").join(name));
    // The example must draw with the same driver as the picture that it is held to.
    for (variable, value) in Sandbox::new().command("").get_envs() {
        match value {
            Some(value) => command.env(variable, value),
            None => command.env_remove(variable),
        };
    }
    command
}

/// The arguments of the `envbump render` command in an example's header.
fn header(name: &str) -> String {
    let source = read(&format!("examples/{name}.rs"));
    let (_, arguments) = source.split_once("`envbump render ").unwrap();
    let (arguments, _) = arguments.split_once(" -o first.png`").unwrap();
    arguments.into()
}

fn assert_space_animates(window: &Window, still: &RgbImage) {
    window.send("key space");
    eventually("the animation", || {
        let frame = window.screenshot(still.dimensions());
        (within(8, &frame, still) < 0.95).then_some(())
    });
}

#[test]
fn the_environment_example_draws_what_its_header_says() {
    let (sandbox, desktop) = (Sandbox::new(), Desktop::new());
    let arguments = header("environment");
    let window = desktop.start(&mut command("environment"), "Environment");
    window.shows(&sandbox.render(&arguments));

    window.send("key r d");
    let glass = arguments.replace("reflection", "refraction --env sunset --set eye-angle=0.4");
    let glass = sandbox.render(&glass);
    window.shows(&glass);
    assert_space_animates(&window, &glass);
    window.quit();
}

#[test]
fn the_bump_example_draws_what_its_header_says() {
    let desktop = Desktop::new();
    let first = Sandbox::new().render(&header("bump"));
    let window = desktop.start(&mut command("bump"), "Bump");
    window.shows(&first);
    assert_space_animates(&window, &first);
    window.quit();
}

#[test]
fn a_copy_of_an_example_builds_without_the_program_s_dependencies() {
    let tree = cargo(&NEW_CRATE, "tree --offline --prefix none");
    assert!(tree.contains("\nglow "), "{tree}");
    for heavy in ["clap", "egui", "nalgebra", "rayon"] {
        assert!(!tree.contains(&format!("\n{heavy} ")), "{tree}");
    }
}

#[test]
fn the_library_alone_has_no_dependency() {
    let arguments = "tree --offline --no-default-features --edges normal,build --prefix none";
    let tree = cargo(Path::new(ROOT), arguments);
    assert_eq!(tree.lines().count(), 1, "{tree}");
}

#[test]
fn each_example_stays_short() {
    for name in EXAMPLES {
        let lines = read(&format!("examples/{name}.rs")).lines().count();
        assert!(lines <= 260, "{name} has {lines} lines");
    }
}
