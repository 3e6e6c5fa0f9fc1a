//! The names of a vertex shader's outputs. GL 3.3 can list a program's inputs and uniforms, but not
//! these.

use super::tokens::words;

/// Each name as transform feedback wants it. One that `#if` leaves out is listed all the same.
pub fn output_names(source: &str) -> Vec<String> {
    let words = words(source);
    let mut names = Vec::new();
    let mut depth = 0;
    for (index, &word) in words.iter().enumerate() {
        match word {
            "(" | "{" => depth += 1,
            ")" | "}" => depth -= 1,
            "out" | "varying" if depth == 0 => names.extend(declared(&words[index + 1..])),
            _ => {}
        }
    }
    let mut distinct = vec![String::from("gl_Position")];
    for name in names {
        if !distinct.contains(&name) && !name.contains("gl_") {
            distinct.push(name);
        }
    }
    distinct
}

/// What the words after `out` declare: some variables, or a block of them.
fn declared(words: &[&str]) -> Vec<String> {
    let [block, "{", rest @ ..] = words else {
        let end = words.iter().position(|&word| word == ";");
        return variables(&words[..end.map_or(0, |end| end + 1)]);
    };
    let end = rest.iter().position(|&word| word == "}").unwrap_or(0);
    let members = variables(&rest[..end]);
    match rest.get(end + 1) {
        Some(&";") => members,
        _ => Vec::from_iter(members.iter().map(|member| format!("{block}.{member}"))),
    }
}

/// A variable's name is the last word before a comma or a semicolon, but for an array's size.
fn variables(words: &[&str]) -> Vec<String> {
    let (mut names, mut last, mut brackets) = (Vec::new(), "", 0);
    for &word in words {
        match word {
            "[" | "(" => brackets += 1,
            "]" | ")" => brackets -= 1,
            "," | ";" if brackets == 0 => names.push(last.into()),
            _ if brackets == 0 => last = word,
            _ => {}
        }
    }
    names
}

#[test]
fn lists_arrays_and_blocks_are_found_but_no_parameter() {
    let source = "flat out highp vec3 a, b[N + 1]; layout(location = 2) out mat3 c;
        out Block { vec2 d; smooth float e, f; } instance; out Bare { vec4 g; };
        out gl_PerVertex { vec4 gl_Position; }; void f(out float no) { float nor; }";
    let expected = "gl_Position a b c Block.d Block.e Block.f g";
    assert_eq!(output_names(source).join(" "), expected);
}
