//! The `envbump` program. Imports point inwards through its layers; see `docs/architecture.md`.

#![deny(unsafe_code)]
// The book uses only a part of the program.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

// The port
mod demos;
mod gl;
mod mesh;
mod scene;
mod texture;

// What stands round it
mod host;
mod import;
mod system;
#[cfg(not(target_family = "wasm"))]
mod tools;
/// Of the tools, the book has only what marks and shows an answer.
#[cfg(target_family = "wasm")]
mod tools {
    pub mod exercises {
        pub mod interpreter;
        pub mod marking;
        pub mod preview {
            pub mod pictures;
        }
    }
}

// The faces
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod viewer;
#[cfg(target_family = "wasm")]
mod web;

use std::process::ExitCode;

#[cfg(target_family = "wasm")]
fn main() {
    web::start();
}

#[cfg(not(target_family = "wasm"))]
fn main() -> ExitCode {
    let status = cli::run();
    // The window may have been closed while another thread waits for `cgc`.
    let _children = system::interrupt::end_children();
    #[cfg(windows)]
    if status != ExitCode::SUCCESS {
        keep_console_open();
    }
    status
}

/// After a double click, the console would close before anyone could read the error in it.
#[cfg(windows)]
fn keep_console_open() {
    use std::io::{IsTerminal, Write, stderr, stdin};

    let has_reader = stdin().is_terminal() && stderr().is_terminal();
    if has_reader && host::context::has_own_console() {
        let _ = writeln!(stderr(), "\nPress Enter to close this window.");
        let _ = stdin().read_line(&mut String::new());
    }
}
