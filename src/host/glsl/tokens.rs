//! Cuts GLSL or Cg into names and signs, without its comments and preprocessor lines.

use crate::system::comments::without_comments;

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Its offset in the source, in bytes.
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// Each name or run of digits, and each other character by itself.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let in_name = |each: char| each.is_ascii_alphanumeric() || each == '_';
    let mut tokens = Vec::new();
    let code = without_comments(source);
    let mut rest = code.as_str();
    while let Some(first) = rest.chars().next() {
        let length = if first == '#' {
            rest.find('\n').unwrap_or(rest.len())
        } else if first.is_whitespace() {
            first.len_utf8()
        } else {
            let length = match in_name(first) {
                true => rest.find(|each| !in_name(each)).unwrap_or(rest.len()),
                false => first.len_utf8(),
            };
            let start = source.len() - rest.len();
            let text = &source[start..start + length];
            tokens.push(Token { text, start });
            length
        };
        rest = &rest[length..];
    }
    tokens
}

/// The text of each token.
pub fn words(source: &str) -> Vec<&str> {
    tokens(source).iter().map(|token| token.text).collect()
}

#[test]
fn comments_and_directives_leave_no_word() {
    let source = "#version 330 /* é\n void */ a/*/ b */=c_1; // http://x /* \n/* http://y */ d";
    assert_eq!(words(source), ["a", "=", "c_1", ";", "d"]);
}
