//! As much of C's preprocessor as decides which lines of a header count.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};

/// The grammar recurses, so a longer condition is not worked out.
const LONGEST_CONDITION: usize = 400;

/// Each macro, and its value if that is a whole number.
type Macros<'a> = HashMap<&'a str, Option<i64>>;

/// What to make of a condition that names a macro which the file does not define.
#[derive(Clone, Copy, PartialEq)]
pub enum Undefined {
    /// The macro counts as 0, as in C.
    IsZero,
    /// The condition holds. The program that includes the file may define the macro.
    Holds,
}

/// One `#if` that is still open.
struct Block {
    is_active: bool,
    /// Whether no later `#elif` or `#else` of it can be active.
    is_decided: bool,
}

/// The code without its directives, and without the lines that they switch off. `code` has no
/// comments.
pub fn active_lines(code: &str, undefined: Undefined) -> Result<String> {
    let code = code.replace("\r\n", "\n").replace('\r', "\n");
    let code = code.replace("\\\n", "");
    let mut macros = Macros::new();
    let mut blocks: Vec<Block> = Vec::new();
    let mut active = String::new();
    for line in code.lines() {
        let is_active = blocks.last().is_none_or(|block| block.is_active);
        let Some(directive) = line.trim_start().strip_prefix('#') else {
            if is_active {
                active.extend([line, "\n"]);
            }
            continue;
        };
        let (keyword, rest) = split_name(directive);
        let unmatched = || format!("it has an `#{keyword}` with no `#if`");
        if keyword.starts_with("if") {
            blocks.push(Block {
                is_active: false,
                is_decided: !is_active,
            });
        }
        match keyword {
            "if" | "ifdef" | "ifndef" | "elif" | "elifdef" | "elifndef" | "else" => {
                let block = blocks.last_mut().with_context(unmatched)?;
                block.is_active = !block.is_decided && holds(keyword, rest, &macros, undefined)?;
                block.is_decided |= block.is_active;
            }
            "endif" => _ = blocks.pop().with_context(unmatched)?,
            "define" if is_active => {
                let (name, text) = split_name(rest);
                macros.insert(name, value(text, &macros));
            }
            "undef" if is_active => _ = macros.remove(split_name(rest).0),
            _ => {}
        }
    }
    ensure!(
        blocks.is_empty(),
        "it is cut short: an `#if` has no `#endif`"
    );
    Ok(active)
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// The name at the start of `text`, and what follows it.
fn split_name(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|each| !is_in_name(each)).unwrap_or(text.len()))
}

fn holds(keyword: &str, condition: &str, macros: &Macros, undefined: Undefined) -> Result<bool> {
    let is_undefined = |word: &str| {
        let is_name = word.starts_with(|first: char| !first.is_ascii_digit());
        is_name && word != "defined" && !macros.contains_key(word)
    };
    let mut words = condition.split(|each| !is_in_name(each));
    if keyword == "else" || undefined == Undefined::Holds && words.any(is_undefined) {
        return Ok(true);
    }
    if keyword.ends_with("def") {
        return Ok(is_undefined(split_name(condition).0) == keyword.ends_with("ndef"));
    }
    let value = value(condition, macros);
    let value = value.with_context(|| format!("cannot work out `#{keyword}{condition:.60}`"))?;
    Ok(value != 0)
}

fn value(expression: &str, macros: &Macros) -> Option<i64> {
    if expression.len() > LONGEST_CONDITION {
        return None;
    }
    grammar::expression(expression.trim(), macros).ok()
}

peg::parser!(grammar grammar(macros: &Macros) for str {
    rule _ = [' ' | '\t']*
    rule name() -> &'input str = $([letter if is_in_name(letter)]+)

    pub rule expression() -> i64 = precedence! {
        a:(@) _ "||" _ b:@ { i64::from(a != 0 || b != 0) }
        --
        a:(@) _ "&&" _ b:@ { i64::from(a != 0 && b != 0) }
        --
        a:(@) _ "==" _ b:@ { i64::from(a == b) }
        a:(@) _ "!=" _ b:@ { i64::from(a != b) }
        --
        a:(@) _ "<=" _ b:@ { i64::from(a <= b) }
        a:(@) _ ">=" _ b:@ { i64::from(a >= b) }
        a:(@) _ "<" _ b:@ { i64::from(a < b) }
        a:(@) _ ">" _ b:@ { i64::from(a > b) }
        --
        a:(@) _ "+" _ b:@ { a.wrapping_add(b) }
        a:(@) _ "-" _ b:@ { a.wrapping_sub(b) }
        --
        "!" _ a:@ { i64::from(a == 0) }
        "-" _ a:@ { a.wrapping_neg() }
        --
        "(" _ a:expression() _ ")" { a }
        "defined" _ "(" _ name:name() _ ")" { i64::from(macros.contains_key(name)) }
        "defined" _ name:name() { i64::from(macros.contains_key(name)) }
        a:operand() { a }
    }

    rule operand() -> i64
        = digits:$(['0'..='9']+) ['u' | 'U' | 'l' | 'L']* {? digits.parse().or(Err("a number")) }
        / "true" !name() { 1 }
        / name:name() {? macros.get(name).copied().unwrap_or(Some(0)).ok_or("a number") }
});
