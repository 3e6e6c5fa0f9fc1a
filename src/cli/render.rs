//! `envbump render`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::scene::{Flags, Studio};
use super::{Report, frames};
use crate::gl::Profile;
use crate::tools::files;
use crate::tools::pictures::picture;

#[derive(clap::Args)]
pub struct Arguments {
    demo: String,
    /// A .png, .jpg, .bmp or .tga; with --frames a .gif, an .apng, or a name to number
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Write one seamless loop of the animation in this many frames
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: Option<u32>,
    /// Frames per second of a .gif or .apng
    #[arg(long, default_value_t = 25, requires = "frames", value_parser = clap::value_parser!(u16).range(1..=50))]
    fps: u16,
    #[command(flatten)]
    scene: Flags,
}

pub fn run(arguments: Arguments) -> Result<Report> {
    let (setup, path) = (arguments.scene.setup(&arguments.demo)?, &arguments.output);
    let Some(count) = arguments.frames else {
        let is_film = matches!(files::extension(path).as_str(), "gif" | "apng");
        ensure!(
            !is_film,
            "{} is for an animation; add --frames N",
            path.display()
        );
        picture::check_output(path)?;
        picture::save(&Studio::open(&setup, Profile::Core)?.picture(&setup)?, path)?;
        return Ok(format!("wrote {}\n", path.display()).into());
    };
    let film = frames::Film::new(path, setup.size(), count, arguments.fps)?;
    let mut studio = Studio::open(&setup, Profile::Core)?;
    film.write(|index| {
        let scene = setup.scene.in_loop(index as f32 / count as f32);
        studio.renderer.draw(&scene, setup.size())?.read()
    })?;
    Ok(format!("wrote {film}\n").into())
}
