//! `envbump compare` and `envbump diff`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use image::RgbImage;

use super::scene::{Flags, Studio};
use super::{Format, Report, table};
use crate::scene::{Scene, Setup, Size, toolkit};
use crate::tools::cg::{Listings, Source};
use crate::tools::compare::metrics;
use crate::tools::compare::{Measure, OtherSide, Reference, Verdict, recorded, sheet};
use crate::tools::messages::warn;
use crate::tools::pictures::picture;
use crate::viewer;

#[derive(clap::Args)]
pub struct Arguments {
    demo: String,
    /// What to compare with [default: cg if the toolkit is installed, or else recorded]
    #[arg(long, value_name = "cg|recorded|VARIANT|IMAGE")]
    against: Option<PathBuf>,
    /// Your own Cg vertex program; implies --against cg
    #[arg(long, value_name = "FILE[:ENTRY]")]
    cg_vertex: Option<Source>,
    /// Your own Cg fragment program; implies --against cg
    #[arg(long, value_name = "FILE[:ENTRY]")]
    cg_fragment: Option<Source>,
    /// Show both sides live
    #[arg(long, conflicts_with_all = ["output", "json"])]
    window: bool,
    /// With --window, show the bare picture
    #[arg(long, requires = "window")]
    no_panel: bool,
    #[command(flatten)]
    judgement: Judgement,
    #[command(flatten)]
    scene: Flags,
}

#[derive(clap::Args)]
pub struct DiffArguments {
    a: PathBuf,
    b: PathBuf,
    #[command(flatten)]
    judgement: Judgement,
}

#[derive(clap::Args)]
struct Judgement {
    /// Write a labelled sheet: both pictures and a heat map
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to judge [default: strict if both sides are drawn here, or else perceptual]
    #[arg(long, value_enum)]
    verdict: Option<Measure>,
    /// The most that the verdict's measure may be, from 0 to 1
    #[arg(long, value_parser = share)]
    limit: Option<f64>,
    #[command(flatten)]
    format: Format,
}

fn share(text: &str) -> Result<f64> {
    let share = text.parse()?;
    ensure!((0.0..=1.0).contains(&share), "it must be from 0 to 1");
    Ok(share)
}

impl Judgement {
    fn verdict(&self, usual: Measure) -> Verdict {
        Verdict::new(self.verdict.unwrap_or(usual), self.limit)
    }

    fn report(&self, sides: [(&str, &RgbImage); 2], usual: Measure) -> Result<Report> {
        let [(name, picture), (other_name, other_picture)] = sides;
        let (difference, verdict) = (
            metrics::difference(picture, other_picture)?,
            self.verdict(usual),
        );
        if let Some(path) = &self.output {
            picture::save(&sheet::compose(sides, &difference, verdict), path)?;
        }
        let text = format!(
            "{name} against {other_name}, {}\n{}",
            Size::of(picture),
            table(verdict.lines(&difference.figures))
        );
        let mut json = verdict.json(&difference.figures);
        json["against"] = other_name.into();
        Ok(Report {
            passed: verdict.passes(&difference.figures),
            ..self.format.report(text, json)
        })
    }
}

pub fn diff(arguments: DiffArguments) -> Result<Report> {
    let is_input = |output: &&PathBuf| [&arguments.a, &arguments.b].contains(output);
    if let Some(output) = arguments.judgement.output.as_ref().filter(is_input) {
        bail!(
            "-o {} would replace one of the two pictures",
            output.display()
        );
    }
    let [a, b] = [&arguments.a, &arguments.b]
        .map(|path| anyhow::Ok((path.display().to_string(), load(path)?)));
    let ((name_a, a), (name_b, b)) = (a?, b?);
    same_size(
        [(&name_a, Size::of(&a)), (&name_b, Size::of(&b))],
        "make both at one size",
    )?;
    arguments
        .judgement
        .report([(&name_a, &a), (&name_b, &b)], Measure::Perceptual)
}

pub fn run(mut arguments: Arguments) -> Result<Report> {
    let (setup, reference) = arguments.plan()?;
    if arguments.window {
        let verdict = arguments.judgement.verdict(reference.measure());
        viewer::run(setup, !arguments.no_panel, Some((reference, verdict)))?;
        return Ok(String::new().into());
    }
    let mut studio = Studio::open(&setup, reference.profile())?;
    let original = OtherSide::new(&studio.gl, &reference, &setup.scene, &studio.assets)?
        .picture(&setup.scene, setup.size())?;
    let name = format!(
        "envbump {} ({})",
        setup.scene.demo.name,
        setup.scene.variant.name()
    );
    arguments.judgement.report(
        [
            (&name, &studio.picture(&setup)?),
            (&reference.label(), &original),
        ],
        reference.measure(),
    )
}

impl Arguments {
    /// Settles what is drawn, and what it is compared with.
    fn plan(&mut self) -> Result<(Setup, Reference)> {
        let mut setup = self.scene.setup(&self.demo)?;
        let Scene { demo, .. } = setup.scene;
        let own = [self.cg_vertex.take(), self.cg_fragment.take()];
        let (has_own_cg, has_own_fragment) = (own.iter().any(Option::is_some), own[1].is_some());
        let listings = Listings::find(&setup.scene, setup.sources.samples.as_deref(), own);

        let against = match (&self.against, &listings) {
            (Some(against), _) => against.as_path(),
            (None, Err(_)) if !has_own_cg && !setup.scene.original => {
                if demo.sample.is_some() {
                    warn(&[format!(
                        "no Cg Toolkit was found, so this compares with a recorded frame. {}",
                        toolkit::HOW_TO_INSTALL
                    )]);
                }
                Path::new("recorded")
            }
            (None, _) => Path::new("cg"),
        };
        let keyword = against.to_str().unwrap_or_default();
        ensure!(
            keyword == "cg" || !has_own_cg,
            "--cg-vertex and --cg-fragment only go with --against cg"
        );

        let reference = match (keyword, demo.variant(keyword)) {
            ("cg", _) => {
                let listings = listings?;
                if !has_own_fragment && self.scene.variant.is_none() {
                    setup.scene.variant = demo.variant("nvidia")?;
                }
                Reference::Cg(listings)
            }
            ("recorded", _) => {
                setup = as_recorded(setup)?;
                recorded::reference(demo, setup.scene.variant)?
            }
            (_, Ok(variant)) => Reference::Variant(variant),
            (_, Err(no_variant)) if !against.exists() => {
                bail!(
                    "--against {}: there is no such file, it is not `cg` or `recorded`, and {no_variant}",
                    against.display()
                )
            }
            _ => Reference::File(load(against)?, against.into()),
        };
        if let Some(still) = reference.still() {
            let size = *setup.chosen_size.get_or_insert(Size::of(still));
            same_size(
                [("--size", size), (&reference.label(), Size::of(still))],
                "leave --size out",
            )?;
        }
        Ok((setup, reference))
    }
}

/// The scene of the recorded frame, unless the user has asked for another.
fn as_recorded(asked: Setup) -> Result<Setup> {
    let Scene { demo, variant, .. } = asked.scene;
    let mut plain = Scene::new(demo, variant);
    plain.switches.no_seamless = asked.scene.switches.no_seamless;
    ensure!(
        asked.scene == plain && asked.sources == Default::default(),
        "a recorded frame shows one fixed scene, so it takes no flags that change it; \
         leave them out, or use --against cg or --against IMAGE"
    );
    let mut recorded = recorded::setup(demo, variant)?;
    recorded.scene.switches = plain.switches;
    Ok(Setup {
        chosen_size: asked.chosen_size,
        shaders: asked.shaders,
        ..recorded
    })
}

fn load(path: &Path) -> Result<RgbImage> {
    Ok(picture::load(path)?.into_rgb8())
}

fn same_size(
    [(name, size), (other_name, other_size)]: [(&str, Size); 2],
    way_out: &str,
) -> Result<()> {
    ensure!(
        size == other_size,
        "the sizes differ: {name} is {size}, but {other_name} is {other_size}; {way_out}"
    );
    Ok(())
}
