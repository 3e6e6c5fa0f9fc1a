//! `envbump render`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use image::RgbImage;
use image::buffer::ConvertBuffer;

use super::frames;
use super::report::Report;
use super::scene::SceneFlags;
use crate::scene::Scene;
use crate::tools::explain::{Probe, ProbeFlags};
use crate::tools::files;
use crate::tools::pictures::picture;
use crate::tools::render::Headless;

#[derive(clap::Args)]
pub struct RenderArguments {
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
    probe: ProbeFlags,
    #[command(flatten)]
    scene: SceneFlags,
}

pub fn run(arguments: RenderArguments) -> Result<Report> {
    let (setup, path) = (arguments.scene.setup(&arguments.demo)?, &arguments.output);
    let Some(count) = arguments.frames else {
        let is_film = matches!(files::extension(path).as_str(), "gif" | "apng");
        ensure!(
            !is_film,
            "{} is for an animation; add --frames N",
            path.display()
        );
        picture::check_output(path)?;
        let mut headless = Headless::open(setup)?;
        let mut probe = probe(&arguments.probe, &headless)?;
        let scene = headless.setup.scene.clone();
        picture::save(&draw(&mut headless, &scene, &mut probe)?, path)?;
        return Ok(format!("wrote {}\n", path.display()).into());
    };
    let film = frames::Film::new(path, setup.size(), count, arguments.fps)?;
    let mut headless = Headless::open(setup)?;
    let mut probe = probe(&arguments.probe, &headless)?;
    film.write(|index| {
        let scene = headless.setup.scene.in_loop(index as f32 / count as f32);
        draw(&mut headless, &scene, &mut probe)
    })?;
    Ok(format!("wrote {film}\n").into())
}

fn probe(flags: &ProbeFlags, Headless { setup, renderer }: &Headless) -> Result<Option<Probe>> {
    let probe = flags.probe(&setup.scene, setup.size(), renderer)?;
    if let Some(Probe { explanation, .. }) = &probe {
        let title = &explanation.title;
        ensure!(
            explanation.point.is_some(),
            "--probe: {title}, so it has no arrows"
        );
    }
    Ok(probe)
}

fn draw(headless: &mut Headless, scene: &Scene, probe: &mut Option<Probe>) -> Result<RgbImage> {
    let picture = headless
        .renderer
        .draw(scene, headless.setup.size())?
        .read()?;
    let Some(probe) = probe else {
        return Ok(picture);
    };
    let mut picture = picture.convert();
    probe.follow(scene, &headless.renderer);
    probe.draw_on(&mut picture, scene);
    Ok(picture.convert())
}
