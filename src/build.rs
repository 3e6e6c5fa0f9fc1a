//! What cargo and the linker cannot tell from the source.

use std::path::Path;
use std::{env, fs};

/// See `discrete_gpu` in `host/context/desktop.rs`.
const WINDOWS_EXPORTS: [&str; 2] = [
    "NvOptimusEnablement",
    "AmdPowerXpressRequestHighPerformance",
];

fn main() -> std::io::Result<()> {
    // `include_dir!` embeds these.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=glsl");

    let setting = |name| env::var(name).unwrap_or_default();
    if setting("CARGO_CFG_TARGET_OS") != "windows" {
        return Ok(());
    }
    if setting("CARGO_CFG_TARGET_ENV") == "msvc" {
        for name in WINDOWS_EXPORTS {
            println!("cargo::rustc-link-arg-bins=/EXPORT:{name},DATA");
        }
    } else {
        let list = Path::new(&setting("OUT_DIR")).join("exports.def");
        fs::write(
            &list,
            format!("EXPORTS\n{} DATA\n", WINDOWS_EXPORTS.join(" DATA\n")),
        )?;
        println!("cargo::rustc-link-arg-bins={}", list.display());
    }
    Ok(())
}
