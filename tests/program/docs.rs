//! The commands that the docs quote must run, and their links must lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::desktop::Desktop;
use crate::sources::files_under;
use crate::support::*;

fn pages() -> Vec<(PathBuf, String)> {
    let all = files_under(&Path::new(ROOT).join("docs"))
        .into_iter()
        .chain([Path::new(ROOT).join("README.md")]);
    let pages = all.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// Runs each page's commands in order, in one folder. A comment says if a command `needs the
/// toolkit` or `exits with` another status than 0.
fn run_commands(with_toolkit: bool) -> usize {
    let (desktop, mut count) = (Desktop::new(), 0);
    let help = String::from_utf8(Sandbox::new().exits(0, "--help").stdout).unwrap();
    let commands = help
        .split("Commands:")
        .nth(1)
        .unwrap()
        .split("Arguments:")
        .next()
        .unwrap();
    for (_, page) in pages() {
        let sandbox = if with_toolkit {
            Sandbox::with_toolkit()
        } else {
            Sandbox::new()
        };
        sandbox.write(
            "model.obj",
            fs::read(format!("{ROOT}/assets/meshes/monkey.obj")).unwrap(),
        );
        for path in files_under(&Path::new(ROOT).join("docs/porting")) {
            fs::copy(&path, sandbox.path(path.file_name().unwrap())).unwrap();
        }
        let blocks = page
            .split("```sh\n")
            .skip(1)
            .map(|block| block.split("```").next().unwrap().replace("\\\n", ""));
        for line in blocks
            .collect::<String>()
            .lines()
            .filter(|line| line.contains("needs the toolkit") == with_toolkit)
        {
            let Some(arguments) = line.strip_prefix("envbump") else {
                continue;
            };
            let first = arguments.split_whitespace().next().unwrap_or("#");
            if commands.contains(&format!("\n  {first} ")) && !arguments.contains("--window") {
                let status = (1..=2).find(|status| line.contains(&format!("exits with {status}")));
                sandbox.exits(status.unwrap_or(0), arguments);
            } else {
                desktop
                    .start(&mut sandbox.command(arguments), "envbump")
                    .quit();
            }
            count += 1;
        }
    }
    count
}

#[test]
fn the_quoted_commands_run() {
    assert!(run_commands(false) > 30);
}

#[test]
#[ignore = "needs the Cg Toolkit"]
fn the_quoted_commands_for_the_toolkit_run() {
    assert!(run_commands(true) > 3);
}

/// The name by which a link finds a heading.
fn anchor(heading: &str) -> String {
    let mut anchor = heading.trim_start_matches('#').trim().to_lowercase();
    anchor.retain(|each| each.is_alphanumeric() || " -_".contains(each));
    anchor.replace(' ', "-")
}

#[test]
fn every_link_leads_to_a_file_or_a_heading() {
    for (path, page) in pages() {
        for rest in page.split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            if link.starts_with("http") {
                continue;
            }
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => path.clone(),
                _ => path.with_file_name(file),
            };
            assert!(target.exists(), "{path:?} links to {link}");
            if !heading.is_empty() {
                let text = fs::read_to_string(target).unwrap();
                let is_it = |line: &str| line.starts_with('#') && anchor(line) == heading;
                assert!(text.lines().any(is_it), "{path:?} links to {link}");
            }
        }
    }
}

fn listings(arguments: &[&str]) -> Output {
    let mut script = Command::new(Path::new(ROOT).join("scripts/listings"));
    script.args(arguments).output().unwrap()
}

#[test]
fn the_listings_are_excerpts_of_the_real_files() {
    let output = listings(&["--check"]);
    let said = [output.stdout, output.stderr].concat();
    let said = String::from_utf8_lossy(&said);
    assert!(output.status.success(), "run scripts/listings\n{said}");
}

#[test]
fn a_listing_that_has_drifted_is_caught_and_refreshed() {
    let sandbox = Sandbox::new();
    let path = sandbox.path("page.md").display().to_string();
    let page = |from: &str, body: &str| {
        format!("<!-- listing: src/math/vector.rs | {from} -->\n```rust\n{body}\n```\nText\n")
    };
    sandbox.write("page.md", page("pub fn dot(", "stale"));
    assert!(!listings(&["--check", &path]).status.success());
    assert!(listings(&[&path]).status.success());
    assert!(listings(&["--check", &path]).status.success());
    let refreshed = fs::read_to_string(&path).unwrap();
    assert!(refreshed.contains("```rust\npub fn dot(") && refreshed.ends_with("z\n}\n```\nText\n"));

    for lost in ["pub fn gone(", "pub fn", "pub fn dot( | no such end"] {
        sandbox.write("page.md", page(lost, "kept"));
        assert!(!listings(&[&path]).status.success());
        assert_eq!(sandbox.read("page.md"), page(lost, "kept").as_bytes());
    }
}

/// Whether `quoted` has only lines of `printed`, in order. A line of `...` stands for any others.
fn is_excerpt(quoted: &str, printed: &str) -> bool {
    let mut printed = printed.lines();
    let mut quoted = quoted.lines().filter(|&line| line != "...");
    quoted.all(|line| printed.any(|each| each.trim_end() == line))
}

#[test]
fn the_quoted_output_is_what_the_program_prints() {
    assert!(is_excerpt("a\n...\nc", "a\nb\nc") && !is_excerpt("c\na", "a\nb\nc"));
    for (path, page) in pages() {
        let sandbox = Sandbox::new();
        for block in page.split("```console").skip(1) {
            let block = block.split("```").next().unwrap();
            for session in block.split("\n$ envbump ").skip(1) {
                let (arguments, quoted) = session.split_once('\n').unwrap_or((session, ""));
                let output = sandbox.exits(arguments.contains("exits with 1").into(), arguments);
                let printed = String::from_utf8(output.stdout).unwrap();
                assert!(
                    is_excerpt(quoted, &printed),
                    "{path:?}: envbump {arguments} prints\n{printed}"
                );
            }
        }
    }
}

#[test]
fn every_picture_has_alt_text() {
    for (path, page) in pages() {
        assert!(!page.contains("![]("), "{path:?}");
    }
}
