//! Keeps assets that have been loaded, so that a change of demo loads only what is new to it.
//!
//! Assets come in two halves that know nothing of each other: the sky, and the object with its maps.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;

use super::gpu::GpuAssets;
use super::load::{Assets, check_named};
use super::sources::Sources;
use crate::gl::Gl;
use crate::scene::{Demo, MeshSource, Needs};

/// The objects that have been unused for longest are dropped once their maps take more than this.
const MOST_MAP_BYTES: usize = 512 << 20;

/// All that decides which assets are loaded.
#[derive(Clone)]
pub struct Request {
    pub demo: &'static Demo,
    pub needs: Needs,
    pub sources: Sources,
}

impl Request {
    /// Whether what was loaded for this request has the sky of `other`.
    fn has_sky_of(&self, other: &Self) -> bool {
        let is_named = self.sources.env.is_some();
        let has_same_default =
            self.needs.environment == other.needs.environment && self.sample() == other.sample();
        of_sky(&self.sources) == of_sky(&other.sources) && (is_named || has_same_default)
    }

    /// Whether it has the object of `other`. A colour map that goes unused does no harm.
    fn has_object_of(&self, other: &Self) -> bool {
        let has_mesh = match (self.needs.mesh, other.needs.mesh) {
            (MeshSource::Any(ours), MeshSource::Any(theirs)) => {
                ours == theirs || self.sources.mesh.is_some()
            }
            (MeshSource::Fixed(ours), MeshSource::Fixed(theirs)) => {
                std::ptr::fn_addr_eq(ours, theirs)
            }
            _ => false,
        };
        let has_colour_map = match (self.needs.colour_map, other.needs.colour_map) {
            (_, None) => true,
            (None, Some(_)) => false,
            (ours, theirs) => ours == theirs || self.sources.texture.is_some(),
        };
        has_mesh
            && has_colour_map
            && self.needs.normal_map == other.needs.normal_map
            && self.sample() == other.sample()
            && of_object(&self.sources) == of_object(&other.sources)
    }

    /// The sample of NVIDIA's whose assets are the defaults, if any.
    fn sample(&self) -> Option<&'static str> {
        self.sources.samples.as_ref()?;
        Some(self.demo.sample.as_ref()?.folder)
    }
}

/// The sources without those that the panel can change for the object alone.
fn of_sky(sources: &Sources) -> Sources {
    Sources {
        mesh: None,
        texture: None,
        normal_map: None,
        height_map: None,
        green: Default::default(),
        ..sources.clone()
    }
}

/// The sources without those that the panel can change for the sky alone.
fn of_object(sources: &Sources) -> Sources {
    Sources {
        env: None,
        mirror_env: false,
        ..sources.clone()
    }
}

/// The halves of a request that are still to be loaded. This can go to another thread.
pub struct Missing {
    request: Request,
    object: bool,
    sky: bool,
}

/// Those halves as plain data.
pub struct Loaded {
    request: Request,
    object: Option<Assets>,
    sky: Option<Assets>,
}

impl Missing {
    pub fn all(request: Request) -> Self {
        Self {
            object: true,
            sky: request.needs.environment.is_some(),
            request,
        }
    }

    pub fn load(self) -> Result<Loaded> {
        let Request {
            demo,
            needs,
            sources,
        } = &self.request;
        check_named(demo, needs, sources)?;
        let (object, sky) = rayon::join(
            || self.object.then(|| Assets::object(demo, needs, sources)),
            || self.sky.then(|| Assets::sky(demo, needs, sources)),
        );
        Ok(Loaded {
            object: object.transpose()?,
            sky: sky.transpose()?,
            request: self.request,
        })
    }
}

/// A half in the GPU's memory, and the request for which it was loaded.
type CacheEntry = (Request, Rc<GpuAssets>);

pub struct AssetCache {
    gl: Gl,
    /// The one that was used last comes last.
    objects: Vec<CacheEntry>,
    skies: Vec<CacheEntry>,
}

impl AssetCache {
    pub fn new(gl: &Gl) -> Self {
        Self {
            gl: gl.clone(),
            objects: Vec::new(),
            skies: Vec::new(),
        }
    }

    pub fn missing(&self, request: &Request) -> Missing {
        Missing {
            request: request.clone(),
            object: self.place_of_object(request).is_none(),
            sky: request.needs.environment.is_some() && self.sky(request).is_none(),
        }
    }

    /// Uploads what has been loaded.
    pub fn keep(&mut self, loaded: Loaded) -> Result<()> {
        if let Some(object) = loaded.object {
            let object = GpuAssets::new(&self.gl, object)?;
            self.objects.push((loaded.request.clone(), object));
        }
        if let Some(sky) = loaded.sky {
            let sky = GpuAssets::new(&self.gl, sky)?;
            self.skies.push((loaded.request, sky));
        }
        while self.objects.len() > 1 && self.map_bytes() > MOST_MAP_BYTES {
            self.objects.remove(0);
        }
        Ok(())
    }

    /// The assets for a request, unless something is missing.
    pub fn get(&mut self, request: &Request) -> Option<Rc<GpuAssets>> {
        let sky = match request.needs.environment {
            Some(_) => Some(self.sky(request)?),
            None => None,
        };
        let entry = self.objects.remove(self.place_of_object(request)?);
        // A file that has gone since it was loaded does no harm.
        let warnings = check_named(request.demo, &request.needs, &request.sources);
        let assets = GpuAssets::join(&entry.1, sky.as_deref(), warnings.unwrap_or_default());
        self.objects.push(entry);
        Some(assets)
    }

    /// Drops what was loaded from other sources than these.
    pub fn keep_only(&mut self, sources: &Sources) {
        self.objects
            .retain(|(old, _)| of_object(&old.sources) == of_object(sources));
        self.skies
            .retain(|(old, _)| of_sky(&old.sources) == of_sky(sources));
    }

    /// Drops what was loaded from this file.
    pub fn forget(&mut self, path: &Path) {
        let names_it = |sources: Sources, needs: &Needs| {
            let mut named = sources.named(needs);
            named.any(|named| named.path == path)
        };
        self.objects
            .retain(|(old, _)| !names_it(of_object(&old.sources), &old.needs));
        self.skies
            .retain(|(old, _)| !names_it(of_sky(&old.sources), &old.needs));
    }

    fn place_of_object(&self, request: &Request) -> Option<usize> {
        let mut objects = self.objects.iter();
        objects.position(|(old, _)| old.has_object_of(request))
    }

    fn sky(&self, request: &Request) -> Option<Rc<GpuAssets>> {
        let (_, sky) = self.skies.iter().find(|(old, _)| old.has_sky_of(request))?;
        Some(sky.clone())
    }

    fn map_bytes(&self) -> usize {
        let mut bytes = 0;
        for (_, object) in &self.objects {
            let surface = &object.data.surface;
            for map in surface.colour_maps.iter().chain(&surface.normal_maps) {
                bytes += 4 * map.picture.width() as usize * map.picture.height() as usize;
            }
        }
        bytes
    }
}

#[test]
fn demos_share_what_the_user_named_and_keep_their_own_defaults() {
    let request = |name, sources: &Sources| {
        let demo = crate::demos::named(name).unwrap();
        Request {
            demo,
            needs: demo.needs,
            sources: sources.clone(),
        }
    };
    let shared = |first, second, sources: &Sources| {
        let [first, second] = [first, second].map(|name| request(name, sources));
        [first.has_object_of(&second), first.has_sky_of(&second)]
    };
    let plain = &Sources::default();
    assert_eq!(shared("reflection", "refraction", plain), [true, false]);
    assert_eq!(shared("reflection", "capture", plain), [false, true]);
    assert_eq!(shared("dispersion", "refraction", plain), [false, true]);

    let named = &Sources {
        mesh: Some("a.obj".into()),
        env: Some("a.hdr".into()),
        ..Sources::default()
    };
    assert_eq!(shared("capture", "dispersion", named), [true, true]);
    // Bump mapping needs tangents.
    assert_eq!(shared("capture", "bump-reflection", named), [false, true]);
    let [before, mut after] = [named; 2].map(|sources| request("reflection", sources));
    after.sources.mirror_env = true;
    assert!(before.has_object_of(&after) && !before.has_sky_of(&after));
}
