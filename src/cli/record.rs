//! `envbump record`

use std::path::PathBuf;

use anyhow::Result;

use super::Report;
use super::scene::Studio;
use crate::gl::{Gl, Profile};
use crate::scene::{DEMOS, Style};
use crate::tools::cg::{CgRenderer, Listings};
use crate::tools::compare::recorded;
use crate::tools::files::{self, Draft};
use crate::tools::pictures::picture;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write them; the source tree keeps them in assets/recorded
    folder: PathBuf,
}

pub fn run(Arguments { folder }: Arguments) -> Result<Report> {
    let gl = Gl::headless(Profile::Compatibility)?;
    files::make_folder(&folder)?;
    let mut drafts = Vec::new();
    for demo in &DEMOS {
        // The tutorials' variants go by NVIDIA's frame, or by Direct3D's.
        for variant in demo
            .variants
            .iter()
            .filter(|variant| variant.style != Style::Tutorial)
        {
            let setup = recorded::setup(demo, variant)?;
            let mut studio = Studio::in_context(&gl, &setup)?;
            let frame = if variant.is_corrected() {
                studio.picture(&setup)?
            } else {
                let listings = Listings::find(&setup.scene, None, [None, None])?;
                CgRenderer::new(&gl, &listings, &setup.scene, &studio.assets)?
                    .draw(&setup.scene, setup.size())?
                    .read()?
            };
            drafts.push(picture::draft(
                &frame,
                &folder.join(recorded::file_name(demo, variant)),
            )?);
        }
    }
    let report = format!(
        "wrote {} frames to {}, on {}\n",
        drafts.len(),
        folder.display(),
        gl.driver().renderer
    );
    drafts.into_iter().try_for_each(Draft::publish)?;
    Ok(report.into())
}
