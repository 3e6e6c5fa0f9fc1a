//! The program as its users meet it. winit needs the main thread, so every test starts the binary.

mod comparing;
mod desktop;
mod docs;
mod doctor;
mod errors;
mod examples;
mod explaining;
mod formats;
mod light;
mod matrix;
mod old_drivers;
mod outputs;
mod picture_files;
mod pictures;
mod sources;
mod support;
mod toolkit;
mod window;
