//! Stanford PLY, text and binary.

use anyhow::{Context, Result, anyhow, ensure};
use ply_rs_bw::parser::{ParseError, Parser, Reader};
use ply_rs_bw::ply::{Encoding, Header, Property, PropertyAccess, PropertyAccessResult};

use super::Mesh;
use crate::tools::{files, limits};

pub fn read(bytes: &[u8]) -> Result<Mesh> {
    let (header, body) = split(bytes)?;
    let count = |name: &str| header.elements.get(name).map_or(0, |element| element.count);
    limits::check_vertices(count("vertex"))?;
    limits::check_triangles(count("face"))?;
    ensure!(
        count("face") > 0,
        "it holds no faces; a point cloud has no surface to shade"
    );

    let text: String;
    let mut body = Reader::new(if header.encoding == Encoding::Ascii {
        text = files::lines(&files::text(body))
            .flat_map(|line| [line, "\n"])
            .collect();
        text.as_bytes()
    } else {
        body
    });
    let (mut vertices, mut faces) = (Vec::<Vertex>::new(), Vec::<Polygon>::new());
    for (name, element) in header
        .elements
        .iter()
        .filter(|(_, element)| !element.properties.is_empty())
    {
        let read = match name.as_str() {
            "vertex" => Parser::new()
                .read_payload_for_element(&mut body, element, &header)
                .map(|all| vertices = all),
            "face" => Parser::new()
                .read_payload_for_element(&mut body, element, &header)
                .map(|all| faces = all),
            _ => Parser::<Skipped>::new()
                .read_payload_for_element(&mut body, element, &header)
                .map(drop),
        };
        read.map_err(one_line)
            .with_context(|| format!("in its `{name}` list"))?;
    }

    let mut mesh = Mesh {
        positions: vertices.iter().map(|vertex| vertex.position).collect(),
        normals: vertices.iter().map(|vertex| vertex.normal).collect(),
        uvs: vertices.iter().map(|vertex| vertex.uv).collect(),
        ..Mesh::default()
    };
    for Polygon(corners) in faces {
        mesh.add_polygon(
            &corners.context("a face has no list of vertex numbers, or a negative one")?,
        )?;
    }
    Ok(mesh)
}

/// Parses the header, and finds the body one line ending after it.
fn split(bytes: &[u8]) -> Result<(Header, &[u8])> {
    const END: &[u8] = b"end_header";
    let is_line_end = |byte: &u8| b"\r\n".contains(byte);
    let is_end = |word: &[u8]| is_line_end(&word[0]) && word[1..].eq_ignore_ascii_case(END);
    let end = bytes
        .windows(1 + END.len())
        .position(is_end)
        .context("not PLY: there is no `end_header`")?;
    let (head, rest) = bytes.split_at(end + 1 + END.len());
    let line_end = rest.iter().position(is_line_end).unwrap_or(rest.len());
    // After a lone CR, a byte that looks like LF is already data.
    let is_crlf = rest[line_end..].starts_with(b"\r\n") && head[end] == b'\n';
    let body = rest
        .get(line_end + if is_crlf { 2 } else { 1 }..)
        .unwrap_or_default();

    // Exporters leave remarks in the header, with or without `comment` in front.
    let keywords = ["ply", "format", "element", "property", "end_header"];
    let declares = |line: &&str| {
        line.split_whitespace()
            .next()
            .is_some_and(|word| keywords.contains(&word))
    };
    let head = files::text(head).to_lowercase();
    let head: String = files::lines(&head)
        .filter(declares)
        .flat_map(|line| [line, "\n"])
        .collect();
    let header = Parser::<Skipped>::new().read_header(&mut Reader::new(head.as_bytes()));
    Ok((header.map_err(one_line).context("in its header")?, body))
}

fn one_line(error: ParseError) -> anyhow::Error {
    let message = error.to_string();
    // The line number counts the tidied text, and the last part is the grammar's inner state.
    let message = message
        .split_once(": ")
        .filter(|_| error.line().is_some())
        .map_or(&*message, |(_, rest)| rest);
    let words: Vec<_> = message
        .split("Error:")
        .next()
        .unwrap_or_default()
        .split_whitespace()
        .take(30)
        .collect();
    anyhow!(words.join(" "))
}

/// What the file does not give stays NaN, and is made later.
struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    uv: [f32; 2],
}

impl PropertyAccess for Vertex {
    fn new() -> Self {
        Self {
            position: [f32::NAN; 3],
            normal: [f32::NAN; 3],
            uv: [f32::NAN; 2],
        }
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        let value = property.to_f32_lossy().unwrap_or(f32::NAN);
        match name {
            "x" => self.position[0] = value,
            "y" => self.position[1] = value,
            "z" => self.position[2] = value,
            "nx" => self.normal[0] = value,
            "ny" => self.normal[1] = value,
            "nz" => self.normal[2] = value,
            "s" | "u" | "texture_s" | "texture_u" => self.uv[0] = value,
            "t" | "v" | "texture_t" | "texture_v" => self.uv[1] = 1.0 - value,
            _ => return PropertyAccessResult::Ignored,
        }
        PropertyAccessResult::Set
    }
}

struct Polygon(Option<Vec<u32>>);

impl PropertyAccess for Polygon {
    fn new() -> Self {
        Self(None)
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        if !matches!(name, "vertex_indices" | "vertex_index") {
            return PropertyAccessResult::Ignored;
        }
        self.0 = property.to_u32_list();
        PropertyAccessResult::Set
    }
}

struct Skipped;

impl PropertyAccess for Skipped {
    fn new() -> Self {
        Self
    }
}
