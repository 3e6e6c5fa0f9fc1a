//! What Cargo and the linker cannot tell from the source: which files `include_dir!` embeds, and
//! which symbols the Windows program exports.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The book must stay small, and of the recorded frames it shows only one for each demo.
const NOT_IN_THE_BOOK: [&str; 9] = [
    "above.png",
    "moved.png",
    "bump-corrected.png",
    "dispersion-corrected.png",
    "reflection-corrected.png",
    "reflection-traced.png",
    "refraction-corrected.png",
    "refraction-traced.png",
    "refraction-two-surface.png",
];

/// See `discrete_gpu` in `host/context/desktop.rs`.
const WINDOWS_EXPORTS: [&str; 2] = [
    "NvOptimusEnablement",
    "AmdPowerXpressRequestHighPerformance",
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=glsl");

    let variable = |name| env::var_os(name).unwrap_or_default();
    let mut assets = PathBuf::from(variable("CARGO_MANIFEST_DIR")).join("assets");
    if variable("CARGO_CFG_TARGET_FAMILY") == "wasm" {
        let copy = PathBuf::from(variable("OUT_DIR")).join("assets");
        if copy.exists() {
            fs::remove_dir_all(&copy)?;
        }
        copy_for_the_book(&assets, &copy)?;
        assets = copy;
    }
    println!("cargo::rustc-env=ENVBUMP_ASSETS={}", assets.display());

    if variable("CARGO_CFG_TARGET_ENV") == "msvc" {
        for name in WINDOWS_EXPORTS {
            println!("cargo::rustc-link-arg-bins=/EXPORT:{name},DATA");
        }
    } else if variable("CARGO_CFG_TARGET_OS") == "windows" {
        let list = PathBuf::from(variable("OUT_DIR")).join("exports.def");
        let names = WINDOWS_EXPORTS.join(" DATA\n");
        fs::write(&list, format!("EXPORTS\n{names} DATA\n"))?;
        println!("cargo::rustc-link-arg-bins={}", list.display());
    }
    Ok(())
}

fn copy_for_the_book(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in from.read_dir()? {
        let name = entry?.file_name();
        if from.join(&name).is_dir() {
            copy_for_the_book(&from.join(&name), &to.join(&name))?;
        } else if !NOT_IN_THE_BOOK.iter().any(|each| name == *each) {
            fs::copy(from.join(&name), to.join(&name))?;
        }
    }
    Ok(())
}
