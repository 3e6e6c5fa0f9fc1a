//! The shape of the source: imports point inwards, never in a circle, and `unsafe` keeps its place.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::sources::files_under;
use crate::support::ROOT;

/// A module may import only those before it.
const ORDER: [&str; 13] = [
    "math", "texture", "mesh", "gl", "scene", "demos", "system", "import", "host", "tools", "web",
    "viewer", "cli",
];
const PORT: &[&str] = &["mesh", "texture", "gl", "scene", "demos"];

/// What some modules must do without: words of their code, and other modules above them.
const WITHOUT: [(&[&str], &[&str]); 4] = [
    (
        PORT,
        &[
            "clap", "egui", "winit", "glutin", "rayon", "thread", "fs", "process",
        ],
    ),
    (
        &["system"],
        &["glow", "gl", "mesh", "texture", "scene", "demos"],
    ),
    (&["import"], &["gl", "demos"]),
    (&["host", "tools"], &["egui"]),
];

/// Each module's path below `src`, like `tools::cg::program`, and its code without comments or tests.
type Modules = BTreeMap<String, String>;

fn modules() -> Modules {
    let source = Path::new(ROOT).join("src");
    let mut modules = Modules::new();
    for path in files_under(&source) {
        let text = fs::read_to_string(&path).unwrap();
        let name = path.strip_prefix(&source).unwrap().with_extension("");
        let name = name.to_str().unwrap().replace(['/', '\\'], "::");
        let name = name.strip_suffix("::mod").unwrap_or(&name).to_owned();
        // A test at the left margin ends with a brace there, and code may follow it.
        let mut is_in_test = false;
        let code = text.lines().filter(|&line| {
            is_in_test |= line == "#[test]" || line == "mod tests {";
            let is_code = !is_in_test && !line.trim_start().starts_with("//");
            is_in_test &= line != "}";
            is_code
        });
        if !name.contains("tests") {
            modules.insert(name, Vec::from_iter(code).join("\n"));
        }
    }
    modules
}

/// The paths of `a::{b, c::d}`.
fn expand(tree: &str) -> Vec<String> {
    let Some((head, rest)) = tree.split_once('{') else {
        return vec![tree.trim_end_matches("::self").into()];
    };
    let mut depth = 0;
    let is_comma = |each: char| {
        depth += i32::from(each == '{') - i32::from(each == '}');
        each == ',' && depth == 0
    };
    let items = rest
        .strip_suffix('}')
        .unwrap()
        .split(is_comma)
        .filter(|item| !item.is_empty());
    items
        .flat_map(|item| expand(&format!("{head}{item}")))
        .collect()
}

/// The paths in some code, without spaces: those of `use` statements, and those written out in full.
fn paths(code: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for statement in code.split(';') {
        let tree = statement.rsplit_once("use ").map_or("", |(_, tree)| tree);
        let renamed = Vec::from_iter(tree.split_whitespace())
            .join(" ")
            .replace(" as ", "::");
        let tree = renamed.replace(' ', "");
        if !tree.is_empty()
            && tree
                .chars()
                .all(|each| each.is_alphanumeric() || "_:{},*".contains(each))
        {
            paths.extend(expand(&tree));
        } else {
            let words =
                statement.split(|each: char| !each.is_alphanumeric() && !"_:".contains(each));
            let full =
                words.filter(|word| word.starts_with("crate::") || word.starts_with("super::"));
            paths.extend(full.map(String::from));
        }
    }
    paths
}

/// The modules that one module imports from, its own children included.
fn imports(modules: &Modules, name: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for path in paths(&modules[name]) {
        let mut full = Vec::from_iter(name.split("::"));
        for part in path.split("::") {
            match part {
                "crate" => full.clear(),
                "super" => drop(full.pop()),
                _ => full.push(part),
            }
        }
        while !full.is_empty() && !modules.contains_key(&full.join("::")) {
            full.pop();
        }
        found.insert(full.join("::"));
    }
    found.retain(|other| other != name && !other.is_empty());
    found
}

fn faults(modules: &Modules) -> Vec<String> {
    let top = |name: &str| name.split("::").next().unwrap().to_owned();
    let rank = |name: &str| ORDER.iter().position(|each| *each == top(name));
    let graph = BTreeMap::from_iter(modules.keys().map(|name| (name, imports(modules, name))));
    let mut faults = Vec::new();
    for (name, code) in modules.iter().filter(|(name, _)| rank(name).is_some()) {
        for other in graph[name].iter().filter(|other| rank(other) > rank(name)) {
            faults.push(format!("{name} imports {other}"));
        }
        let words =
            BTreeSet::from_iter(code.split(|each: char| !each.is_alphanumeric() && each != '_'));
        for (_, banned) in WITHOUT
            .iter()
            .filter(|(owners, _)| owners.contains(&top(name).as_str()))
        {
            for word in *banned {
                let is_used = match ORDER.contains(word) {
                    true => graph[name].iter().any(|other| top(other) == *word),
                    false => words.contains(word),
                };
                if is_used {
                    faults.push(format!("{name} uses {word}"));
                }
            }
        }
        let may_be_unsafe = top(name) == "gl" || name.starts_with("host::context");
        let blocks = code.matches("unsafe {").count();
        if blocks > 0 && !may_be_unsafe {
            faults.push(format!("{name} is unsafe"));
        }

        let mut reached = graph[name].clone();
        let mut waiting = Vec::from_iter(reached.clone());
        while let Some(next) = waiting.pop() {
            waiting.extend(
                graph[&next]
                    .iter()
                    .filter(|&each| reached.insert(each.clone()))
                    .cloned(),
            );
        }
        if reached.contains(name) {
            faults.push(format!("{name} is in a circle"));
        }
    }
    faults
}

#[test]
fn the_source_keeps_its_shape() {
    let modules = modules();
    for name in modules.keys().filter(|name| !name.contains("::")) {
        assert!(
            ORDER.contains(&name.as_str()) || ["main", "lib", "build"].contains(&name.as_str()),
            "{name}"
        );
    }
    assert_eq!(faults(&modules), [""; 0]);
}

#[test]
fn each_kind_of_fault_is_found() {
    let cases = [
        ("viewer", "use crate::{cli::run, gl};", "viewer imports cli"),
        (
            "demos::bump",
            "use crate::system::files;",
            "demos::bump imports system::files",
        ),
        (
            "scene::sky",
            "use rayon::prelude::*;",
            "scene::sky uses rayon",
        ),
        (
            "gl::state",
            "fn f() { crate::host::toolkit::samples(None); }",
            "gl::state imports host::toolkit",
        ),
        (
            "host::setup",
            "use crate::tools::tracer as rays;",
            "host::setup imports tools::tracer",
        ),
        (
            "import::image_files::dds",
            "use crate::gl::Gl;",
            "import::image_files::dds uses gl",
        ),
        ("cli::list", "fn f() { unsafe { } }", "cli::list is unsafe"),
        (
            "gl::texture",
            "use super::Program;",
            "gl::texture is in a circle",
        ),
    ];
    for (name, addition, fault) in cases {
        let mut modules = modules();
        modules.get_mut(name).unwrap().insert_str(0, addition);
        assert!(faults(&modules).contains(&fault.to_owned()), "{fault}");
    }
}
