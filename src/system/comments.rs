//! Takes the comments out of C, GLSL, Cg or HLSL.

/// The source with each byte of a comment made a space, except its line ends. Everything else
/// therefore keeps its offset and its line. A `/*` that is never closed takes the rest.
pub fn without_comments(source: &str) -> String {
    let mut code = String::with_capacity(source.len());
    let mut rest = source;
    while let Some(start) = rest.find(['/', '"']) {
        code += &rest[..start];
        rest = &rest[start..];
        let length = if rest.starts_with("//") {
            rest.find(['\n', '\r']).unwrap_or(rest.len())
        } else if let Some(inside) = rest.strip_prefix("/*") {
            inside.find("*/").map_or(rest.len(), |end| end + 4)
        } else {
            let (kept, after) = rest.split_at(string_length(rest).unwrap_or(1));
            code += kept;
            rest = after;
            continue;
        };
        for byte in rest[..length].bytes() {
            let is_line_end = matches!(byte, b'\n' | b'\r');
            code.push(if is_line_end { byte.into() } else { ' ' });
        }
        rest = &rest[length..];
    }
    code + rest
}

/// A string, such as an effect's `"http://…"`, holds no comment. It ends on its own line.
fn string_length(code: &str) -> Option<usize> {
    let inside = code.strip_prefix('"')?;
    let end = inside.find(['"', '\n', '\r'])?;
    inside[end..].starts_with('"').then_some(end + 2)
}

#[test]
fn code_keeps_its_offsets_and_lines() {
    let source = "a/*/ é\n */b / c // x /* \r\n/* // */ d /* open";
    let code = "a      \n   b / c         \r\n         d        ";
    assert_eq!(without_comments(source), code);
    assert_eq!(without_comments("\"a//b\" \" //\n"), "\"a//b\" \"   \n");
}
