//! `envbump explain`

use anyhow::{Context, Result};
use serde_json::json;

use super::report::{Format, Report};
use super::scene::SceneFlags;
use crate::cli::headless::Headless;
use crate::tools::explain::{Explainer, Step, Textures, parse_pixel};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("subject").required(true))]
pub struct ExplainArguments {
    demo: String,
    /// A vertex of the mesh, counted from 0
    #[arg(long, value_name = "N", group = "subject")]
    vertex: Option<usize>,
    /// A pixel, counted from 0,0 at the top left
    #[arg(long, value_name = "X,Y", group = "subject", value_parser = parse_pixel, allow_hyphen_values = true)]
    pixel: Option<[u32; 2]>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    scene: SceneFlags,
}

pub fn run(arguments: ExplainArguments) -> Result<Report> {
    let setup = arguments.scene.setup(&arguments.demo)?;
    let Headless { setup, renderer } = Headless::open(setup)?;
    let textures = Textures::new(&setup.scene, &renderer);
    let explainer = Explainer::new(&setup.scene, setup.size(), &renderer, &textures)?;
    let explanation = match arguments.pixel {
        Some([x, y]) => explainer
            .pixel([x, y])
            .context(format!("--pixel {x},{y}"))?,
        None => explainer.vertex(arguments.vertex.unwrap_or_default())?,
    };

    let heading = format!(
        "{} ({}, {}, {})\n",
        explanation.title,
        setup.scene.demo.name,
        setup.scene.variant.name,
        setup.size()
    );
    let text = explanation
        .steps
        .iter()
        .map(paragraph)
        .fold(heading, |text, step| text + &step);
    let json = json!({
        "title": explanation.title,
        "background": arguments.pixel.is_some() && explanation.point.is_none(),
        "steps": explanation.steps.iter().map(to_json).collect::<Vec<_>>(),
    });
    Ok(arguments.format.report(text, json))
}

fn paragraph(step: &Step) -> String {
    let row = |numbers: &[f32]| {
        numbers
            .iter()
            .map(|number| format!("{:>11.5}", number + 0.0))
            .collect::<String>()
    };
    let gpu = step
        .gpu
        .as_ref()
        .map_or(String::new(), |gpu| format!("    GPU{}\n", row(gpu)));
    format!(
        "\n{}:  {}\n    CPU{}\n{gpu}",
        step.name,
        step.formula,
        row(&step.value)
    )
}

fn to_json(step: &Step) -> serde_json::Value {
    let mut json = json!({ "name": step.name, "formula": step.formula, "value": step.value });
    if let Some(gpu) = &step.gpu {
        json["gpu"] = json!(gpu);
    }
    json
}
