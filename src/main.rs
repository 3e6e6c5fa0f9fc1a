//! The `envbump` program. Each module imports only from the groups above its own;
//! `docs/architecture.md` has the picture.

#![deny(unsafe_code)]

#[cfg(test)]
mod damage;
mod files;
mod limits;
mod messages;

mod mesh;
mod metrics;
mod texture;

mod scene;

mod gl;

mod render;

mod cg;

mod compare;
mod explain;

mod viewer;

mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
