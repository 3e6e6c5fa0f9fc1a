//! The `envbump` program. Imports point inwards through its rings; see `docs/architecture.md`.

#![deny(unsafe_code)]

// The port
mod demos;
mod gl;
mod mesh;
mod scene;
mod texture;

// The tools
mod tools;

// The shell
mod cli;
mod viewer;

fn main() -> std::process::ExitCode {
    cli::run()
}
