//! Settles where each uniform gets its value. In order, that is `--bind`, `--set`, the demo, a
//! supplied value of its name, and a parameter of its own.

use std::rc::Rc;

use anyhow::{Result, bail};

use super::bind::Bind;
use super::binding::{Bindings, Source, can_hold, supplied_for};
use super::declared::{Declared, Interface, Language};
use super::flags::spread_arrays;
use super::resolver::Resolver;
use super::supplied::{SceneMap, Supplied, Supply, canonical};
use crate::gl::{Gl, Texture, TextureKind, UniformType};
use crate::host::state::{Scene, TIME};
use crate::scene::parameter::same_name;
use crate::scene::turntable::LIGHT;
use crate::texture::CubeMap;

/// Binds the uniforms of one side or of both, and gives `scene` the parameters that they add. One
/// error lists all that is wrong, and then `scene` stays as it was.
pub fn resolve(
    gl: &Gl,
    scene: &mut Scene,
    binds: &[Bind],
    sides: &[&Interface],
) -> Result<Rc<Bindings>> {
    let uniforms = Vec::from_iter(sides.iter().flat_map(|side| &side.uniforms));
    let mut resolver = Resolver {
        gl,
        scene: scene.clone(),
        binds,
        uniforms: &uniforms,
        bindings: Bindings::default(),
        problems: Vec::new(),
    };
    resolver.scene.own_parameters.clear();
    spread_arrays(&mut resolver.scene, &uniforms);
    for uniform in &uniforms {
        if let Some(source) = resolver.source_for(uniform) {
            resolver.bindings.sources.push(((*uniform).clone(), source));
        }
    }
    resolver.check_flags(&scene.own_parameters, sides);

    match &resolver.problems[..] {
        [] => {}
        [only] => bail!("{only}"),
        all => bail!(
            "{} things must be mended:\n  {}",
            all.len(),
            all.join("\n  ")
        ),
    }
    *scene = resolver.scene;
    Ok(Rc::new(resolver.bindings))
}

impl Resolver<'_> {
    /// Nothing, if the uniform is left to the demo or a problem has been noted.
    fn source_for(&mut self, uniform: &Declared) -> Option<Source> {
        let (file, spelled, kind) = (&uniform.file, &uniform.name, uniform.kind);
        if kind == UniformType::OtherSampler {
            return self.problem(format!(
                "{file}: `{spelled}` is a {kind}, which cannot be fed"
            ));
        }
        if let Some(bind) = self.binds.iter().rfind(|bind| bind.is_for(spelled)) {
            return self.bound(uniform, bind);
        }
        let name = canonical(spelled);
        let of_demo = self.scene.demo.parameter(name);
        let is_sampler = kind.count() == 0;
        if of_demo.is_none() && !is_sampler && self.scene.given(name).is_some() {
            return self.own(uniform);
        }
        if uniform.is_set_by_demo {
            return None;
        }

        // A GLSL uniform with a value of its own does not mean to ask for one of ours.
        let namesakes = self.namesakes(uniform);
        let in_glsl = namesakes
            .iter()
            .filter(|each| each.language == Language::Glsl);
        let own_value = in_glsl.filter_map(|each| each.default.clone()).next();
        if let Some(supplied) = Supplied::named(name) {
            let fits = can_hold(kind, supplied.kind());
            let is_reserved = supplied.is_reserved && spelled == supplied.name;
            if is_reserved || fits && own_value.is_none() {
                return self.supplied(uniform, supplied);
            }
        }
        if is_sampler {
            let map = match kind {
                UniformType::Sampler(TextureKind::Cube) => ", or environment_map",
                UniformType::Sampler(TextureKind::Flat) => ", or colour_map or normal_map",
                _ => "",
            };
            // Both sides give the same words, so the problem is listed once.
            let Declared { file, name, .. } = namesakes[0];
            return self.problem(format!(
                "{file}: there is no texture for the {kind} `{name}`; \
                 add --bind {name}=PICTURE with a file{map}"
            ));
        }
        let Some(&parameter) = of_demo else {
            return self.own(uniform);
        };
        if let Some(value) = own_value {
            return Some(Source::Constant(value));
        }
        let wanted = UniformType::floats(1, parameter.default.len());
        if !can_hold(kind, wanted) {
            return self.problem(format!(
                "{file}: the uniform `{spelled}` must be a {wanted}, as {}'s parameter of that \
                 name is; change its type or its name",
                self.scene.demo.name
            ));
        }
        Some(Source::Parameter(parameter))
    }

    fn bound(&mut self, uniform: &Declared, bind: &Bind) -> Option<Source> {
        if let Some(supplied) = Supplied::named(&bind.source) {
            return self.supplied(uniform, supplied);
        }
        let (file, name, kind) = (&uniform.file, &uniform.name, uniform.kind);
        if let UniformType::Sampler(texture_kind) = kind
            && bind.names_a_picture()
        {
            // Both sides share one copy.
            for (other, source) in &self.bindings.sources {
                if other.kind == kind && same_name(&other.name, name) {
                    return Some(source.clone());
                }
            }
            return match bind.load(self.gl, texture_kind, &mut self.bindings.warnings) {
                Ok(texture) => Some(Source::Picture(Rc::new(texture))),
                Err(cause) => self.problem(format!("--bind {bind}: {cause:#}")),
            };
        }
        let mut choices = supplied_for(kind);
        choices.push(if kind.count() == 0 {
            "a picture file that exists"
        } else {
            "numbers by --set"
        });
        let choices = choices.join(", ");
        self.problem(format!(
            "--bind {bind}: the {kind} `{name}` of {file} takes {choices}"
        ))
    }

    fn supplied(&mut self, uniform: &Declared, supplied: &Supplied) -> Option<Source> {
        if !can_hold(uniform.kind, supplied.kind()) {
            return self.problem(format!(
                "{}: the uniform `{}` must be a {} to take {}, but it is a {}",
                uniform.file,
                uniform.name,
                supplied.kind(),
                supplied.name,
                uniform.kind
            ));
        }
        Some(match supplied.supply {
            Supply::Matrix(read) => Source::Matrix(read),
            Supply::Eye(read) => Source::Point(read),
            Supply::Light(read) => {
                if self.scene.demo.takes_mesh() {
                    self.adopt(LIGHT);
                }
                Source::Point(read)
            }
            Supply::Time => Source::Parameter(self.adopt(TIME)),
            Supply::Map(SceneMap::Normaliser) => {
                match Texture::cube(self.gl, &CubeMap::normaliser()) {
                    Ok(texture) => Source::Picture(Rc::new(texture)),
                    Err(cause) => return self.problem(format!("{cause:#}")),
                }
            }
            Supply::Map(map) => Source::Map(map),
        })
    }
}
