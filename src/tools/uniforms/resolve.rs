//! Settles where each uniform gets its value. In order, that is `--bind`, `--set`, the demo, a
//! supplied value of its name, and a parameter of its own.

use std::rc::Rc;

use anyhow::{Result, bail};

use super::bind::Bind;
use super::binding::{Bindings, Source, can_hold};
use super::declared::{Declared, Interface, Language, root};
use super::own;
use super::supplied::{SUPPLIED, SceneMap, Supplied, Supply, canonical};
use crate::gl::{Gl, Texture, TextureKind, UniformType};
use crate::scene::parameter::{format_numbers, how_many, same_name};
use crate::scene::turntable::LIGHT;
use crate::scene::{Parameter, Scene, TIME};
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
    own::spread_arrays(&mut resolver.scene, &uniforms);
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

struct Resolver<'a> {
    gl: &'a Gl,
    scene: Scene,
    binds: &'a [Bind],
    uniforms: &'a [&'a Declared],
    bindings: Bindings,
    problems: Vec<String>,
}

impl<'a> Resolver<'a> {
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
            return self.problem(format!(
                "{file}: there is no texture for the {kind} `{spelled}`; \
                 add --bind {spelled}=PICTURE with a file{map}"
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
        let fitting = SUPPLIED
            .iter()
            .filter(|supplied| can_hold(kind, supplied.kind()));
        let mut choices = Vec::from_iter(fitting.map(|supplied| supplied.name));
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

    /// One parameter for every uniform of this name.
    fn own(&mut self, uniform: &Declared) -> Option<Source> {
        let namesakes = self.namesakes(uniform);
        let first = namesakes[0];
        let (name, kind) = (canonical(&first.name), first.kind);
        let shape = |kind| match kind {
            UniformType::Numbers { rows, columns, .. } => (rows, columns),
            _ => (0, 0),
        };
        if let Some(other) = namesakes
            .iter()
            .find(|each| shape(each.kind) != shape(kind))
        {
            return self.problem(format!(
                "`{}` is a {kind} in {}, but `{}` is a {} in {}; give them one type, or two names",
                first.name, first.file, other.name, other.kind, other.file
            ));
        }
        if let Some(parameter) = self.scene.parameter(name) {
            return Some(Source::Parameter(parameter));
        }

        let zeros = vec![0.0; kind.count()];
        let flag = |value: &[f32]| {
            let assignment = format!("{}={}", first.name, format_numbers(value));
            let quote = if name.contains('[') { "'" } else { "" };
            format!("--set {quote}{assignment}{quote}")
        };
        // The reference comes last, and it has the last word.
        let mut defaults = namesakes
            .iter()
            .rev()
            .filter_map(|each| Some((each, each.default.as_ref()?)));
        let start = if let Some(given) = self.scene.given(name) {
            if given.len() != kind.count() {
                let takes = how_many(kind.count());
                return self.problem(format!(
                    "{}: it is a {kind}, which takes {takes}",
                    flag(given)
                ));
            }
            given.to_vec()
        } else if let Some((holder, default)) = defaults.next() {
            if let Some((other, value)) = defaults.find(|(_, value)| *value != default) {
                self.warn(format!(
                    "`{name}` starts at {} in {}, but at {} in {}; both get the former",
                    format_numbers(default),
                    holder.file,
                    format_numbers(value),
                    other.file
                ));
            }
            default.clone()
        } else if let Some(usual) = own::usual_start(name, kind) {
            usual
        } else {
            let fitting = SUPPLIED
                .iter()
                .filter(|supplied| can_hold(kind, supplied.kind()));
            let fitting = Vec::from_iter(fitting.map(|supplied| supplied.name));
            let mut mend = flag(&zeros);
            if kind.count() > 1 && !fitting.is_empty() {
                mend += &format!(", or --bind {}={}", first.name, fitting.join("|"));
            }
            if let Some(cg) = namesakes.iter().find(|each| each.language == Language::Cg) {
                let (file, name) = (&cg.file, &cg.name);
                return self.problem(format!("{file}: `{name}` has no value; add {mend}"));
            }
            let file = &first.file;
            self.warn(format!(
                "{file}: nobody sets `{}`, so it is zero; add {mend}",
                first.name
            ));
            zeros
        };
        Some(Source::Parameter(
            self.adopt(own::parameter(name, kind, start)),
        ))
    }

    /// Every uniform on either side that goes by this one's name, and that `--bind` has not taken.
    fn namesakes(&self, uniform: &Declared) -> Vec<&'a Declared> {
        let is_namesake = |each: &&Declared| {
            let is_bound = self.binds.iter().any(|bind| bind.is_for(&each.name));
            !is_bound && same_name(canonical(&each.name), canonical(&uniform.name))
        };
        self.uniforms.iter().copied().filter(is_namesake).collect()
    }

    fn adopt(&mut self, parameter: Parameter) -> Parameter {
        if self.scene.parameter(parameter.name).is_none() {
            self.scene.own_parameters.push(parameter);
        }
        parameter
    }

    /// Notes each `--set` and `--bind` that has found no uniform. `earlier` are the parameters
    /// that the shaders had before they were last saved.
    fn check_flags(&mut self, earlier: &[Parameter], sides: &[&Interface]) {
        let names = Vec::from_iter(sides.iter().flat_map(|side| &side.names));
        let is_in_source = |name: &str| {
            names
                .iter()
                .any(|each| same_name(canonical(each), root(name)))
        };
        let has_no_effect = |flag: String| format!("{flag} has no effect: no shader reads it");

        for (name, value) in self.scene.given.clone() {
            let flag = format!("--set {name}={}", format_numbers(&value));
            let mut uniforms = self.uniforms.iter();
            let uniform = uniforms.find(|each| same_name(canonical(&each.name), &name));
            if let Some(parameter) = self.scene.parameter(&name) {
                if value.len() != parameter.default.len() {
                    self.problem(format!(
                        "{flag}: it takes {}",
                        how_many(parameter.default.len())
                    ));
                }
            } else if let Some(uniform) = uniform {
                if uniform.kind.count() == 0
                    || self.binds.iter().any(|bind| bind.is_for(&uniform.name))
                {
                    self.problem(format!(
                        "{flag}: `{}` gets its value from --bind",
                        uniform.name
                    ));
                }
            } else if is_in_source(&name) {
                self.warn(has_no_effect(flag));
            } else if earlier
                .iter()
                .any(|parameter| same_name(parameter.name, &name))
            {
                self.scene.given.retain(|(each, _)| *each != name);
            } else {
                self.problem(format!(
                    "{flag}: {}",
                    own::no_such_parameter(&self.scene, &name)
                ));
            }
        }
        for bind in self.binds {
            if self
                .uniforms
                .iter()
                .any(|uniform| bind.is_for(&uniform.name))
            {
                continue;
            }
            if is_in_source(canonical(&bind.name)) {
                self.warn(has_no_effect(format!("--bind {bind}")));
                continue;
            }
            let mut known = Vec::from_iter(self.uniforms.iter().map(|each| each.name.as_str()));
            known.sort();
            known.dedup();
            let known = known.join(", ");
            self.problem(format!(
                "--bind {bind}: there is no such uniform; there are {known}"
            ));
        }
    }

    fn problem(&mut self, message: String) -> Option<Source> {
        if !self.problems.contains(&message) {
            self.problems.push(message);
        }
        None
    }

    fn warn(&mut self, message: String) {
        self.bindings.warnings.push(message);
    }
}
