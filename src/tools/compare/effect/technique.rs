//! Techniques and their passes, and the two programs that a pass names.

use super::syntax::{Effect, Function, Mistake, mistake};
use super::tokens::{self, Token, closing};
use super::variable::{self, Variable};
use crate::gl::Stage;

pub struct Technique {
    /// The keyword itself, if it has no name.
    pub name: Token,
    pub passes: Vec<Pass>,
}

pub struct Pass {
    pub name: Token,
    annotations: Vec<Variable>,
    pub states: Vec<State>,
}

/// `name = value;` in a pass or in a `sampler_state`.
pub struct State {
    pub name: Token,
    /// What follows the name: `[1]` in `Sampler[1]`, or a call's arguments in Direct3D 10.
    pub index: Vec<Token>,
    pub value: Vec<Token>,
}

/// An entry point, as a pass or a flag calls it.
pub struct Call<'a> {
    pub function: &'a Function,
    /// The values of its uniform parameters.
    pub arguments: Vec<&'a [Token]>,
    /// Such as `vs_2_0`, in lower case. A flag names none.
    pub profile: String,
    /// Where it is called.
    pub at: &'a Token,
}

impl Technique {
    pub fn read(item: &[Token]) -> Result<Self, Mistake> {
        let (name, _, mut rest, _) = read_block(item)?;
        let mut passes = Vec::new();
        while let Some(first) = rest.first() {
            if first.is(";") {
                rest = &rest[1..];
                continue;
            }
            if !first.is_keyword("pass") {
                return mistake(first, "a technique holds only passes");
            }
            let (name, annotations, inside, after) = read_block(rest)?;
            passes.push(Pass {
                name,
                annotations,
                states: read_states(inside),
            });
            rest = after;
        }
        Ok(Self { name, passes })
    }
}

/// A block's name, its annotations, what it holds and what follows it.
type Block<'a> = (Token, Vec<Variable>, &'a [Token], &'a [Token]);

/// Reads `keyword name <annotations> { … }`, where the name and the annotations may be missing.
fn read_block(tokens: &[Token]) -> Result<Block<'_>, Mistake> {
    let name = usize::from(tokens.get(1).is_some_and(Token::is_name));
    let mut open = name + 1;
    let mut annotations = Vec::new();
    if tokens.get(open).is_some_and(|token| token.is("<"))
        && let Some(end) = closing(tokens, open)
    {
        annotations = Variable::read_annotations(&tokens[open + 1..end]);
        open = end + 1;
    }
    match closing(tokens, open).filter(|_| tokens[open].is("{")) {
        Some(end) => Ok((
            tokens[name].clone(),
            annotations,
            &tokens[open + 1..end],
            &tokens[end + 1..],
        )),
        None => mistake(&tokens[0], format!("this {} has no `{{`", tokens[0].text)),
    }
}

pub fn read_states(inside: &[Token]) -> Vec<State> {
    let mut states = Vec::new();
    for statement in tokens::split(inside, ";") {
        let equals = statement.iter().skip(1).position(|token| token.is("="));
        let (left, right) = statement.split_at(equals.map_or(statement.len(), |index| index + 1));
        states.push(State {
            name: left[0].clone(),
            index: left[1..].into(),
            value: right.iter().skip(1).cloned().collect(),
        });
    }
    states
}

impl Pass {
    /// The last of the states that go by one of these names.
    pub fn state(&self, names: &[&str]) -> Option<&State> {
        let is_named = |state: &&State| names.iter().any(|name| state.name.is_keyword(name));
        self.states.iter().rfind(is_named)
    }

    /// Its vertex program and its pixel program, unless the pass needs what envbump leaves out.
    pub fn calls<'a>(&'a self, effect: &'a Effect) -> Result<[Call<'a>; 2], Mistake> {
        let geometry = [
            "GeometryProgram",
            "GeometryShader",
            "TessellationControlProgram",
            "TessellationEvaluationProgram",
        ];
        if let Some(state) = self.state(&geometry).filter(|state| !is_null(&state.value)) {
            let message = "geometry and tessellation programs are out of scope";
            return mistake(&state.name, message);
        }
        if let Some(state) = self.state(&["SetVertexShader", "SetPixelShader"]) {
            return mistake(&state.name, LATER_MODELS);
        }
        let script = variable::annotation(&self.annotations, &["Script"]).and_then(tokens::string);
        for command in script.unwrap_or_default().to_lowercase().split(';') {
            if let Some((name, target)) = command.split_once('=')
                && name.trim().starts_with("rendercolortarget")
                && !target.trim().is_empty()
            {
                let message = "this pass draws into a texture; render targets are out of scope";
                return mistake(&self.name, message);
            }
        }
        Ok([
            self.call(effect, Stage::Vertex)?,
            self.call(effect, Stage::Fragment)?,
        ])
    }

    fn call<'a>(&'a self, effect: &'a Effect, stage: Stage) -> Result<Call<'a>, Mistake> {
        let names: &[&str] = match stage {
            Stage::Vertex => &["VertexShader", "VertexProgram"],
            Stage::Fragment => &["PixelShader", "FragmentProgram", "PixelProgram"],
        };
        let Some(state) = self.state(names).filter(|state| !is_null(&state.value)) else {
            let message = format!(
                "this pass has no {}; the fixed-function pipeline is out of scope",
                names[0]
            );
            return mistake(&self.name, message);
        };
        let value = effect.follow(&state.value);
        let is_compiled = value
            .first()
            .is_some_and(|first| first.is_keyword("compile"));
        let open = value.iter().position(|token| token.is("("));
        let Some(open) = open.filter(|&open| is_compiled && open >= 3) else {
            let message = "a program must be given as `compile PROFILE function(…)`; \
                assembly is out of scope";
            return mistake(&state.name, message);
        };
        let (profile, name) = (value[1].text.to_lowercase(), &value[open - 1]);
        if matches!(profile.get(2..4), Some("_4" | "_5" | "_6")) {
            return mistake(name, LATER_MODELS);
        }
        let end = closing(value, open).unwrap_or(open + 1);
        let mut functions = effect.functions();
        let Some(function) = functions.find(|each| each.result.name.is(&name.text)) else {
            return mistake(name, format!("there is no function `{}`", name.text));
        };
        Ok(Call {
            function,
            arguments: tokens::split(&value[open + 1..end], ","),
            profile,
            at: name,
        })
    }
}

pub const LATER_MODELS: &str =
    "Shader Model 4 and later are out of scope; envbump runs Direct3D 9's techniques";

fn is_null(value: &[Token]) -> bool {
    matches!(tokens::unwrapped(value), [only] if only.is_keyword("null") || only.is("0"))
}
