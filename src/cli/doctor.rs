//! `envbump doctor`

use anyhow::Result;
use serde_json::json;

use super::scene::Studio;
use super::{Format, Report, table};
use crate::gl::{Gl, Profile};
use crate::scene::{DEMOS, Demo, Variant, toolkit};
use crate::tools::compare::metrics::{self, Figures};
use crate::tools::compare::{OtherSide, Verdict, recorded};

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
                        100.0 * figures.within_1,
                        figures.score
                    ),
                )
            }
            Err(error) => (
                json!({ "pass": false, "error": format!("{error:#}") }),
                format!("FAILED: {error:#}"),
            ),
        };
        *text += &format!("{:<18}{:<11}{line}\n", demo.name, variant.name());
        (result["demo"], result["variant"]) = (demo.name.into(), variant.name().into());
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
    let (setup, reference) = (
        recorded::setup(demo, variant)?,
        recorded::reference(demo, variant)?,
    );
    let mut studio = Studio::in_context(gl, &setup)?;
    let expected = OtherSide::new(gl, &reference, &setup.scene, &studio.assets)?
        .picture(&setup.scene, setup.size())?;
    let difference = metrics::difference(&studio.picture(&setup)?, &expected)?;
    Ok((difference.figures, Verdict::new(reference.measure(), None)))
}
