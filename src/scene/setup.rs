//! Everything that a command line says about a picture, and the way back to that command line.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use super::parameter::format_numbers;
use super::{Scene, Sources, toolkit};
use crate::texture::normal_map::Green;
use crate::tools::limits;

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    pub fn of(picture: &image::RgbImage) -> Self {
        Self::new(picture.width(), picture.height())
    }
}

impl From<Size> for [u32; 2] {
    fn from(size: Size) -> Self {
        [size.width, size.height]
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let sides = text.split_once(['x', 'X', '×']);
        let size = sides
            .and_then(|(width, height)| Some(Self::new(width.parse().ok()?, height.parse().ok()?)));
        let size = size.context("write it as WIDTHxHEIGHT, like 640x480")?;
        limits::check_picture(size.width, size.height, 4)?;
        Ok(size)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

#[derive(Clone)]
pub struct Setup {
    pub scene: Scene,
    pub sources: Sources,
    /// Without one, [`Setup::size`] picks it.
    pub chosen_size: Option<Size>,
    /// A folder whose shaders replace the built-in ones.
    pub shaders: Option<PathBuf>,
}

impl Setup {
    pub fn new(scene: Scene) -> Self {
        Self {
            scene,
            sources: Sources::default(),
            chosen_size: None,
            shaders: None,
        }
    }

    pub fn size(&self) -> Size {
        let stage = &self.scene.demo.stage;
        self.chosen_size
            .unwrap_or(match (self.scene.original, stage.lens.fixed_aspect) {
                (true, _) => Size::new(stage.window, stage.window),
                (false, Some(aspect)) => Size::new((768.0 * aspect) as u32, 768),
                (false, None) => Size::new(1024, 768),
            })
    }

    /// The arguments that give this again: the demo, and then its flags.
    pub fn arguments(&self) -> Vec<String> {
        let Self { scene, sources, .. } = self;
        let mut words = vec![scene.demo.name.to_owned()];
        let mut option = |flag: &str, value: Option<String>| {
            words.extend(value.into_iter().flat_map(|value| [flag.to_owned(), value]))
        };
        let shown = |path: &Path| path.display().to_string();

        option("--variant", Some(scene.variant.name().into()));
        option("--size", self.chosen_size.map(|size| size.to_string()));
        for named in sources.named(scene.demo).filter(|named| named.is_used) {
            option(named.flag, Some(shown(named.path)));
        }
        option(
            "--green",
            (sources.green == Green::Down).then(|| "down".into()),
        );
        option(
            "--exposure",
            sources.exposure.map(|stops| stops.to_string()),
        );
        option(
            "--height-strength",
            sources.height_strength.map(|factor| factor.to_string()),
        );
        option("--shaders", self.shaders.as_deref().map(shown));
        option("--view", scene.switches.view.map(|view| view.name.into()));
        for parameter in scene
            .demo
            .parameters()
            .filter(|&each| scene.get(each) != scene.start(each))
        {
            option(
                "--set",
                Some(format!(
                    "{}={}",
                    parameter.name,
                    format_numbers(scene.get(parameter))
                )),
            );
        }
        let flags = [
            ("--no-fit", sources.no_fit),
            ("--mirror-env", sources.mirror_env),
            ("--wireframe", scene.switches.wireframe),
            ("--swap-order", scene.switches.swap_order),
            ("--no-seamless", scene.switches.no_seamless),
            ("--no-multisampling", scene.switches.no_multisampling),
        ];
        words.extend(
            flags
                .iter()
                .filter(|(_, is_on)| *is_on)
                .map(|(flag, _)| flag.to_string()),
        );
        if let Some(samples) = sources.samples.as_ref().filter(|_| scene.original) {
            let is_usual = toolkit::samples(None).is_ok_and(|usual| usual == *samples);
            words.push(if is_usual {
                "--original".into()
            } else {
                format!("--original={}", samples.display())
            });
        }
        words
    }
}

/// A command to paste into a shell.
pub fn command_line(arguments: &[String]) -> String {
    arguments
        .iter()
        .fold("envbump".into(), |line, word| line + " " + &quoted(word))
}

/// `shlex` would quote every `NAME=1,2,3`, which no shell needs after the first word.
fn quoted(word: &str) -> String {
    let is_plain = word
        .chars()
        .all(|each| each.is_alphanumeric() || "=,.-_/+".contains(each));
    if is_plain {
        word.into()
    } else {
        shlex::try_quote(word).map_or(word.into(), String::from)
    }
}
