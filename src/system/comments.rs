//! Takes the comments out of C, GLSL, Cg or HLSL.

/// The source with each byte of a comment made a space, except its line ends. Everything else
/// therefore keeps its offset and its line. A `/*` that is never closed takes the rest.
pub fn without_comments(source: &str) -> String {
    let mut code = String::with_capacity(source.len());
    let mut rest = source;
    while let Some(slash) = rest.find('/') {
        code += &rest[..slash];
        rest = &rest[slash..];
        let length = if rest.starts_with("//") {
            rest.find(['\n', '\r']).unwrap_or(rest.len())
        } else if let Some(inside) = rest.strip_prefix("/*") {
            inside.find("*/").map_or(rest.len(), |end| end + 4)
        } else {
            code.push('/');
            rest = &rest[1..];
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

#[test]
fn code_keeps_its_offsets_and_lines() {
    let source = "a/*/ é\n */b / c // x /* \r\n/* // */ d /* open";
    let code = "a      \n   b / c         \r\n         d        ";
    assert_eq!(without_comments(source), code);
}
