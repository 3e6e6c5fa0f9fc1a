//! Settles what is drawn, and what it is compared with.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::recorded;
use super::reference::Reference;
use super::verdict::{Measure, Verdict};
use crate::gl::Driver;
use crate::host::context::Profile;
use crate::host::setup::Setup;
use crate::host::{glsl, toolkit};
use crate::import::image_files::picture;
use crate::scene::{Demo, Size, Variant};
use crate::tools::compare::cg::{CgFile, Listings};

#[derive(Clone)]
pub struct Plan {
    pub setup: Setup,
    pub reference: Reference,
    /// The user's choice of verdict, if any.
    pub measure: Option<Measure>,
    pub limit: Option<f64>,
    /// What the user should know about these choices.
    pub warnings: Vec<String>,
    /// Whether the reference was our choice, so that another may take its place.
    is_by_default: bool,
    asked: Asked,
}

/// What [`Plan::new`] was given, from which the window plans for another demo or variant.
#[derive(Clone)]
struct Asked {
    setup: Setup,
    against: Option<PathBuf>,
    own_cg: [Option<CgFile>; 2],
    /// The name of the variant, if the user chose one.
    variant: Option<&'static str>,
}

impl Plan {
    /// `against` and `own_cg` are the flags. `has_variant` says whether the user named the variant.
    pub fn new(
        mut setup: Setup,
        against: Option<&Path>,
        own_cg: [Option<CgFile>; 2],
        has_variant: bool,
    ) -> Result<Self> {
        let asked = Asked {
            setup: setup.clone(),
            against: against.map(PathBuf::from),
            own_cg: own_cg.clone(),
            variant: has_variant.then_some(setup.scene.variant.name),
        };
        let demo = setup.scene.demo;
        let keeps_variant = has_variant || own_cg[1].is_some();
        let listings = Listings::find(&setup.scene, setup.sources.samples.as_deref(), own_cg);
        let embedded = Listings::embedded(&setup.scene);
        let is_by_default = against.is_none() && !setup.has_own_cg && !setup.scene.original;

        let mut warnings = Vec::new();
        let against = match (against, &listings) {
            (Some(against), _) => against,
            (None, Err(cause)) if is_by_default => {
                let (keyword, stand_in) = match embedded {
                    Some(_) => ("embedded", "envbump's own Cg, as NVIDIA's cgc compiled it"),
                    None => ("recorded", "a recorded frame"),
                };
                if demo.sample.is_some() {
                    let why = match toolkit::samples(None) {
                        Ok(_) => format!("{cause:#}"),
                        Err(_) => toolkit::HOW_TO_INSTALL.into(),
                    };
                    warnings.push(format!(
                        "no Cg Toolkit can be used, so this compares with {stand_in}. {why}"
                    ));
                }
                Path::new(keyword)
            }
            (None, _) => Path::new("cg"),
        };
        let keyword = against.to_str().unwrap_or_default();
        ensure!(
            keyword == "cg" || !setup.has_own_cg,
            "--cg-vertex and --cg-fragment only go with --against cg"
        );

        let reference = match (keyword, demo.variant(keyword)) {
            ("cg", _) => {
                let listings = listings?;
                if !keeps_variant {
                    switch_to_nvidia(&mut setup)?;
                }
                Reference::Cg(listings)
            }
            ("embedded", _) => Reference::Cg(embedded.context(
                "--against embedded: only the tutorial and nvidia variants of reflection and \
                 refraction have embedded Cg",
            )?),
            ("recorded", _) => {
                setup = recorded::in_place_of(setup)?;
                recorded::reference(demo, setup.scene.variant)?
            }
            (_, Ok(variant)) => Reference::Variant(variant),
            (_, Err(no_variant)) if !against.exists() => bail!(
                "--against {}: there is no such file or folder, it is not `cg`, `embedded` or \
                 `recorded`, and {no_variant}",
                against.display()
            ),
            _ if against.is_dir() => Reference::Folder(against.into()),
            _ => Reference::File(picture::load(against)?.into_rgb8(), against.into()),
        };
        let mut plan = Self {
            setup,
            reference,
            measure: None,
            limit: None,
            warnings,
            is_by_default,
            asked,
        };
        plan.take_size_from_still()?;
        Ok(plan)
    }

    /// Falls back on the recorded frame if live Cg was only our choice and the driver cannot run
    /// it. Such a comparison has the default assets either way.
    pub fn fit_to(&mut self, driver: &Driver) -> Result<()> {
        let is_live_cg = matches!(self.reference, Reference::Cg(_));
        if !is_live_cg || driver.assembly_programs || !self.is_by_default {
            return Ok(());
        }
        let why = format!(
            "{} has no compatibility context for live Cg",
            driver.renderer
        );
        self.setup = recorded::in_place_of(self.setup.clone()).context(why.clone())?;
        self.reference = recorded::reference(self.setup.scene.demo, self.setup.scene.variant)?;
        self.warnings = vec![format!("{why}, so this compares with a recorded frame")];
        self.take_size_from_still()
    }

    /// The context that this plan needs, and those that may follow it in a window.
    pub fn profile(&self) -> Profile {
        match self.is_by_default {
            true => Profile::Compatibility,
            false => self.reference.profile(),
        }
    }

    /// The same comparison for another demo. `shown` is what has become of this plan's setup.
    pub fn with_demo(&self, demo: &'static Demo, shown: &Setup, driver: &Driver) -> Result<Self> {
        ensure!(
            !matches!(self.reference, Reference::File(..)),
            "{} is a picture of one demo",
            self.reference.label()
        );
        let mut setup = self.free_setup(shown);
        setup.scene = setup.scene.as_demo(demo, setup.sources.samples.is_some());
        let chosen = self.asked.variant.and_then(|name| demo.variant(name).ok());
        setup.scene.variant = chosen.unwrap_or(&demo.variants[0]);
        let mut plan = self.again(setup, chosen.is_some(), driver)?;
        plan.asked.variant = self.asked.variant;
        Ok(plan)
    }

    /// The same comparison for another variant.
    pub fn with_variant(
        &self,
        variant: &'static Variant,
        shown: &Setup,
        driver: &Driver,
    ) -> Result<Self> {
        let mut setup = self.free_setup(shown);
        setup.scene.variant = variant;
        self.again(setup, true, driver)
    }

    /// A recorded frame brings a scene of its own, which must not go along to another plan.
    fn free_setup(&self, shown: &Setup) -> Setup {
        match self.reference {
            Reference::Recorded(..) => self.asked.setup.clone(),
            _ => shown.clone(),
        }
    }

    fn again(&self, mut setup: Setup, has_variant: bool, driver: &Driver) -> Result<Self> {
        // The window has its size already.
        setup.chosen_size = None;
        let against = self.asked.against.as_deref();
        let mut plan = Self::new(setup, against, self.asked.own_cg.clone(), has_variant)?;
        plan.measure = self.measure;
        plan.limit = self.limit;
        plan.fit_to(driver)?;
        Ok(plan)
    }

    pub fn verdict(&self) -> Verdict {
        let usual = self.reference.measure(self.setup.scene.variant);
        Verdict::new(self.measure.unwrap_or(usual), self.limit)
    }

    /// The arguments that make this comparison again.
    pub fn arguments(&self, setup: &Setup) -> Vec<String> {
        let mut arguments = self.reference.arguments(setup);
        if let Some(measure) = self.measure {
            arguments.extend(["--verdict".into(), measure.name().into()]);
        }
        if let Some(limit) = self.limit {
            arguments.extend(["--limit".into(), limit.to_string()]);
        }
        arguments
    }

    fn take_size_from_still(&mut self) -> Result<()> {
        if let Some(still) = self.reference.still() {
            let its_size = Size::of(still);
            let size = *self.setup.chosen_size.get_or_insert(its_size);
            ensure!(
                size == its_size,
                "the sizes differ: --size is {size}, but {} is {its_size}; leave --size out",
                self.reference.label()
            );
        }
        Ok(())
    }
}

/// The toolkit's programs are NVIDIA's, so that variant is their match. But it must not pass over
/// a file that the user has edited.
fn switch_to_nvidia(setup: &mut Setup) -> Result<()> {
    let usual = setup.scene.variant;
    let nvidia = setup.scene.demo.variant("nvidia")?;
    if let Some(folder) = &setup.shaders.folder {
        for name in usual.shaders {
            ensure!(
                nvidia.shaders.contains(name) || !glsl::is_edited(name, folder)?,
                "{} is edited, but would not be used: NVIDIA's Cg is compared with the nvidia \
                 variant, which reads {}. Add `--against embedded` to check your file against the \
                 tutorial's Cg, or name a --variant",
                folder.join(name).display(),
                nvidia.shaders.join(" and ")
            );
        }
    }
    setup.scene.variant = nvidia;
    Ok(())
}
