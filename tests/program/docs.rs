//! The commands that the docs quote must run, and their links must lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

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
/// toolkit` or `exits with 1`.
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
        sandbox.write("mirror.cg", include_str!("cg/mirror.cg"));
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
                sandbox.exits(line.contains("exits with 1").into(), arguments);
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

#[test]
fn every_link_leads_to_a_file() {
    for (path, page) in pages() {
        let targets = page
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(
                path.parent().unwrap().join(target).exists(),
                "{path:?} links to {target}"
            );
        }
    }
}
