//! A student's GLSL, made fit to compile. Every change keeps each line at its number.

use anyhow::Result;

use super::mark::Mark;
use crate::gl::{Gl, Program, Shader, Stage};
use crate::host::glsl::tokens::{Token, tokens};
use crate::system::comments::without_comments;

/// How often an answer's loops may go round, all together, in one run of it.
pub const MOST_TURNS: u32 = 4096;

/// One of a student's files.
#[derive(Clone, PartialEq)]
pub struct StudentFile {
    /// Its path within the student's folder.
    pub name: String,
    pub text: String,
}

impl StudentFile {
    /// Without comments, whose accents some drivers refuse, and without `#version`, so that every
    /// machine marks by GLSL 330.
    pub fn code(&self) -> String {
        let mut code = String::new();
        for line in without_comments(&self.text).replace('\u{a0}', " ").lines() {
            let directive = line.trim_start().strip_prefix('#').unwrap_or_default();
            if !directive.trim_start().starts_with("version") {
                code += line.trim_end();
            }
            code += "\n";
        }
        code
    }

    /// A shader of `code` with our own lines round it. Messages count lines from the start of `code`.
    pub fn shader(&self, stage: Stage, [before, code, after]: [&str; 3]) -> Shader {
        Shader {
            name: self.name.clone(),
            stage,
            source: format!("#version 330 core\n{before}\n#line 1\n{code}{after}"),
            path: None,
        }
    }

    /// A shader whose loops all end, with the student's `main` renamed to `envbump_main`. What
    /// comes `after` can ask `envbump_is_stuck` whether a loop had to be cut short.
    ///
    /// A loop without an end would freeze a real GPU, and the whole screen with it. llvmpipe
    /// quietly breaks it off, so there the answer might even pass.
    pub fn guarded(&self, stage: Stage, before: &str, after: &str) -> Shader {
        let code = with_counted_loops(&self.code());
        let before = format!(
            "#define main envbump_main\n\
             #define envbump_is_stuck (envbump_turns > {MOST_TURNS})\n\
             {before}"
        );
        // An `#extension` must come before any declaration.
        let mut start = 0;
        if let Some(extension) = code.rfind("#extension") {
            start = extension + code[extension..].find('\n').map_or(0, |end| end + 1);
        }
        let (directives, rest) = code.split_at(start);
        let line = directives.lines().count() + 1;
        let code = format!("{directives}int envbump_turns = 0;\n#line {line}\n{rest}");
        self.shader(stage, [&before, &code, &format!("#undef main\n{after}")])
    }

    /// Compiles the file by itself, so that any error is in the student's own lines.
    pub fn compile_alone(&self, gl: &Gl) -> Result<()> {
        let own = ["#define main envbump_main", &self.code(), ""];
        let main = ["", "void main() { gl_Position = vec4(0.0); }", ""];
        let nothing = ["", "void main() {}", ""];
        let shaders = [
            self.shader(Stage::Vertex, main),
            self.shader(Stage::Fragment, own),
            self.shader(Stage::Fragment, nothing),
        ];
        Program::link(gl, &shaders).map(drop)
    }
}

pub fn does_not_compile(error: &anyhow::Error) -> Mark {
    // After the first few errors, a compiler only repeats itself.
    let text = format!("{error:#}");
    let lines = text.lines().take(6).map(|line| format!("{line:.200}"));
    Mark::failed("compile-error", Vec::from_iter(lines).join("\n"))
}

pub fn endless_loop() -> Mark {
    let message = format!(
        "A loop was still going after {MOST_TURNS} turns. Does its condition ever become false?"
    );
    Mark::failed("endless-loop", message)
}

fn with_counted_loops(code: &str) -> String {
    let has_turns_left = format!("++envbump_turns <= {MOST_TURNS}");
    let tokens = tokens(code);
    let mut insertions = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if !matches!(token.text, "for" | "while") {
            continue;
        }
        let Some([open, close]) = brackets(&tokens[index + 1..]) else {
            continue;
        };
        if token.text == "for" {
            insertions.push((
                close.end(),
                format!(" if (!({has_turns_left})) break; else "),
            ));
        } else {
            insertions.push((open.end(), format!("{has_turns_left} && (")));
            insertions.push((close.start, ")".into()));
        }
    }
    insertions.sort_by_key(|&(place, _)| place);
    let mut code = code.to_owned();
    for (place, text) in insertions.iter().rev() {
        code.insert_str(*place, text);
    }
    code
}

/// The bracket with which `tokens` start, and the one that closes it.
fn brackets<'a>(tokens: &[Token<'a>]) -> Option<[Token<'a>; 2]> {
    let open = *tokens.first().filter(|token| token.text == "(")?;
    let mut depth = 0;
    for &token in tokens {
        match token.text {
            "(" => depth += 1,
            ")" if depth == 1 => return Some([open, token]),
            ")" => depth -= 1,
            _ => {}
        }
    }
    None
}
