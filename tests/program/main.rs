//! The program as its users meet it. winit needs the main thread, so every test starts the binary.

mod comparing;
mod desktop;
mod docs;
mod doctor;
mod effects;
mod errors;
mod examples;
mod explaining;
mod formats;
mod inspecting;
mod light;
mod matrix;
mod mesh_files;
mod old_drivers;
mod outputs;
mod own_cg;
mod picture_files;
mod pictures;
mod ported_samples;
mod released_folder;
mod rings;
mod sources;
mod support;
mod toolkit;
mod verdicts;
mod window;
