//! `envbump doctor`

use anyhow::Result;
use serde_json::json;

use super::report::{Format, Report, table};
use crate::demos::DEMOS;
use crate::gl::Gl;
use crate::scene::{Demo, Variant};
use crate::tools::compare::metrics::Figures;
use crate::tools::compare::{self, Verdict, recorded};
use crate::tools::opengl::Profile;
use crate::tools::render::Headless;
use crate::tools::toolkit;

pub fn run(format: Format) -> Report {
    let program = format!(
        "{} on {} {}",
        env!("CARGO_PKG_VERSION"),
        std::env::consts::OS,
        std::env::consts::ARCH
    );
    let (samples, compiler) = (toolkit::samples(None).ok(), toolkit::compiler(None).ok());
    let place =
        |path: &Option<std::path::PathBuf>| path.as_ref().map(|path| path.display().to_string());
    let found =
        |path| place(path).unwrap_or("not found; only --original and live Cg need it".into());
    let mut text = table([
        ("envbump", program.clone()),
        ("Cg samples", found(&samples)),
        ("Cg compiler", found(&compiler)),
    ]);
    let mut json = json!({ "envbump": program, "toolkit": { "samples": place(&samples), "compiler": place(&compiler) } });

    let fault = match Gl::headless(Profile::Core) {
        Ok(gl) => {
            describe(&gl, &mut text, &mut json);
            check_all(&gl, &mut text, &mut json)
        }
        Err(error) => Some(format!("{error:#}")),
    };
    let verdict = fault
        .as_ref()
        .map_or("PASS: every demo draws as recorded".into(), |fault| {
            format!("FAIL: {fault}")
        });
    text += &format!("\n{verdict}\n");
    (json["pass"], json["verdict"]) = (fault.is_none().into(), verdict.into());
    Report {
        passed: fault.is_none(),
        ..format.report(text, json)
    }
}

fn describe(gl: &Gl, text: &mut String, json: &mut serde_json::Value) {
    let driver = gl.driver();
    let feature = |is_there: bool, otherwise: &str| {
        if is_there {
            "yes".into()
        } else {
            format!("no; {otherwise}")
        }
    };
    *text += &table([
        (
            "driver",
            format!("{}, by {}", driver.renderer, driver.vendor),
        ),
        ("OpenGL", driver.version.clone()),
        (
            "largest sides",
            format!(
                "texture {}, cube map {}, frame {}",
                driver.texture_side, driver.cube_side, driver.frame_side
            ),
        ),
        (
            "multisampling",
            feature(driver.samples > 1, "corrected variants have hard edges"),
        ),
        ("S3TC", feature(driver.s3tc, "DXT1 is decoded on the CPU")),
    ]);
    json["driver"] = json!({
        "vendor": driver.vendor,
        "renderer": driver.renderer,
        "version": driver.version,
        "max_texture_size": driver.texture_side,
        "max_cube_map_size": driver.cube_side,
        "max_frame_size": driver.frame_side,
        "max_samples": driver.samples,
        "s3tc": driver.s3tc,
    });
}

/// Draws every variant of every demo, and says what is wrong, if anything.
fn check_all(gl: &Gl, text: &mut String, json: &mut serde_json::Value) -> Option<String> {
    *text += &format!(
        "\n{:<18}{:<11}{:>9}{:>10}\n",
        "demo", "variant", "within 1", "score"
    );
    let mut checks = Vec::new();
    for (demo, variant) in DEMOS
        .iter()
        .flat_map(|demo| demo.variants.iter().map(move |variant| (demo, variant)))
    {
        let (mut result, line) = match check(gl, demo, variant) {
            Ok((figures, verdict)) => {
                let outcome = if verdict.passes(&figures) {
                    "ok"
                } else {
                    "DIFFERS"
                };
                (
                    verdict.json(&figures),
                    format!(
                        "{:>8.2}%{:>10.3}  {outcome}",
                        100.0 * figures.counts.within_1(),
                        figures.score
                    ),
                )
            }
            Err(error) => (
                json!({ "pass": false, "error": format!("{error:#}") }),
                format!("FAILED: {error:#}"),
            ),
        };
        *text += &format!("{:<18}{:<11}{line}\n", demo.name, variant.name);
        (result["demo"], result["variant"]) = (demo.name.into(), variant.name.into());
        checks.push(result);
    }
    let (failed, all) = (
        checks.iter().filter(|check| check["pass"] == false).count(),
        checks.len(),
    );
    json["checks"] = checks.into();
    (failed > 0).then(|| format!("{failed} of {all} pictures are not as recorded; `envbump compare DEMO --variant V --against recorded -o sheet.png` shows how"))
}

fn check(gl: &Gl, demo: &'static Demo, variant: &'static Variant) -> Result<(Figures, Verdict)> {
    let mut setup = recorded::setup(demo, variant);
    let reference = recorded::reference(demo, variant)?;
    let assets = Headless::upload(gl, setup.load_assets()?)?;
    let (mut port, mut other_side) = compare::connect(&mut setup, &reference, &assets)?;
    let pictures = other_side.pictures(&mut port, &setup.scene, setup.size())?;
    let difference = pictures.difference()?;
    Ok((difference.figures, Verdict::new(reference.measure(), None)))
}
