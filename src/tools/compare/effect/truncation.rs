//! HLSL cuts an argument down until it fits: `mul(float3, float4x4)` uses three rows, and
//! `step(float4, float3)` three components. Cg calls these ambiguous, and names their types.
//!
//! An overload of our own would hide all of Cg's. So such a function gets another name, under which
//! it has an overload for every size of argument.

use std::collections::BTreeMap;

use super::entry::OURS;
use super::semantics::shape;
use super::tokens::{Token, cut};

/// The types of the arguments for which each function has been called ambiguous.
#[derive(Default)]
pub struct Overloads(BTreeMap<String, Vec<Vec<String>>>);

impl Overloads {
    /// Learns from `cgc`'s errors, and returns whether it is worth trying again. `is_users` tells
    /// the user's own functions from the language's.
    pub fn learn(&mut self, log: &str, is_users: impl Fn(&str) -> bool) -> bool {
        let mut has_learnt = false;
        for line in log.lines().filter(|line| line.contains("error C1101")) {
            let call = line.split('"').nth(1).unwrap_or_default();
            let (name, types) = call
                .trim_end_matches(')')
                .split_once('(')
                .unwrap_or_default();
            let name = name.trim_start_matches(OURS);
            let types = Vec::from_iter(types.split(", ").map(String::from));
            if is_users(name) || overload(name, &types).is_none() {
                continue;
            }
            let known = self.0.entry(name.into());
            let known = known.or_insert_with(|| all_sizes(name, types.len()));
            has_learnt |= !call.starts_with(OURS) || !known.contains(&types);
            if !known.contains(&types) {
                known.push(types);
            }
        }
        has_learnt
    }

    pub fn apply(&self, program: &[Token]) -> Vec<Token> {
        let mut tokens = Vec::new();
        for (name, signatures) in &self.0 {
            for function in signatures.iter().filter_map(|types| overload(name, types)) {
                tokens.extend(cut(&function, program[0].place));
            }
        }
        for (index, token) in program.iter().enumerate() {
            let mut token = token.clone();
            let is_called = program.get(index + 1).is_some_and(|next| next.is("("));
            if is_called && self.0.contains_key(&token.text) {
                token.text.insert_str(0, OURS);
            }
            tokens.push(token);
        }
        tokens
    }
}

fn all_sizes(name: &str, count: usize) -> Vec<Vec<String>> {
    let mut kinds = Vec::from_iter((1..=4).map(vector));
    if name == "mul" {
        for rows in 2..=4 {
            kinds.extend((2..=4).map(|columns| format!("float{rows}x{columns}")));
        }
    }
    let mut signatures = vec![Vec::new()];
    for _ in 0..count {
        let shorter = std::mem::take(&mut signatures);
        for kind in &kinds {
            let longer = |types: &Vec<String>| [&types[..], std::slice::from_ref(kind)].concat();
            signatures.extend(shorter.iter().map(longer));
        }
    }
    signatures
}

fn vector(width: usize) -> String {
    match width {
        1 => "float".into(),
        _ => format!("float{width}"),
    }
}

/// A function that cuts these arguments down and calls Cg's own.
fn overload(name: &str, types: &[String]) -> Option<String> {
    let shapes: Vec<_> = types
        .iter()
        .map(|kind| shape(kind))
        .collect::<Option<_>>()?;
    let (result, value) = match (name, &shapes[..]) {
        ("mul", &[left, right]) => product(left, right),
        ("sincos" | "modf" | "frexp" | "clip", _) => return None,
        _ if shapes.len() > 3 || shapes.iter().any(|(rows, _)| rows.is_some()) => return None,
        _ => {
            // A single number is spread over a vector; of two vectors the shorter counts.
            let widths = shapes.iter().map(|&(_, width)| width);
            let width = match name {
                "cross" => 3,
                "lit" => 1,
                _ => widths.filter(|&width| width > 1).min().unwrap_or(1),
            };
            let mut arguments = Vec::new();
            for (number, &(_, given)) in shapes.iter().enumerate() {
                if given > 1 && given < width {
                    return None;
                }
                let is_ratio = name == "refract" && number == 2;
                let kind = vector(if is_ratio { 1 } else { width });
                arguments.push(format!("({kind})a{number}"));
            }
            let result = match name {
                "dot" | "distance" | "length" | "any" | "all" => 1,
                "lit" => 4,
                _ => width,
            };
            (vector(result), format!("{name}({})", arguments.join(", ")))
        }
    };
    let parameters = (0..)
        .zip(types)
        .map(|(number, kind)| format!("{kind} a{number}"));
    let parameters = Vec::from_iter(parameters).join(", ");
    Some(format!(
        "{result} {OURS}{name}({parameters}) {{ return {value}; }}"
    ))
}

type Shape = (Option<usize>, usize);

/// The type and the value of `mul(a0, a1)`, whose inner size is the smaller of the two.
fn product(left: Shape, right: Shape) -> (String, String) {
    let kind = |(rows, columns): Shape| match rows {
        Some(rows) => format!("float{rows}x{columns}"),
        None => vector(columns),
    };
    if left == (None, 1) || right == (None, 1) {
        return (kind(left.max(right)), "a0 * a1".into());
    }
    let inner = left.1.min(right.0.unwrap_or(right.1));
    let (function, result, right) = match (left.0, right) {
        (None, (None, _)) => ("dot", (None, 1), (None, inner)),
        (Some(rows), (None, _)) => ("mul", (None, rows), (None, inner)),
        (rows, (Some(_), columns)) => ("mul", (rows, columns), (Some(inner), columns)),
    };
    let (left, right) = (kind((left.0, inner)), kind(right));
    (kind(result), format!("{function}(({left})a0, ({right})a1)"))
}
