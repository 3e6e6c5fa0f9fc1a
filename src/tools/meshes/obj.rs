//! Wavefront OBJ. One thread checks and tidies each statement, and `tobj` parses them on another.

use std::borrow::Cow;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use memchr::{memchr, memchr_iter, memchr2, memmem};

use super::{Mesh, mtl};
use crate::tools::limits;

/// `tobj` holds a group's faces at 100 bytes each until the group ends, so groups are kept short.
const FACES_PER_GROUP: usize = 1 << 14;
const PIPE_BUFFER: usize = 1 << 15;

pub fn read(text: &str, folder: &Path, warnings: &mut Vec<String>) -> Result<Vec<Mesh>> {
    check_size(text)?;
    let (from_tidier, to_parser) = io::pipe()?;
    let (libraries, groups) = std::thread::scope(|scope| {
        let tidier = scope.spawn(|| tidy(text, BufWriter::with_capacity(PIPE_BUFFER, to_parser)));
        let options = tobj::LoadOptions {
            single_index: true,
            ..Default::default()
        };
        let no_materials = |_: &Path| Ok(Default::default());
        let groups = tobj::load_obj_buf(
            &mut BufReader::with_capacity(PIPE_BUFFER, from_tidier),
            &options,
            no_materials,
        );
        (
            tidier
                .join()
                .unwrap_or_else(|_| Err(anyhow!("reading stopped"))),
            groups,
        )
    });
    let (groups, _) = groups.map_err(|error| first_bad_number(text).unwrap_or(error.into()))?;

    let materials = mtl::read(&libraries?, folder, warnings);
    let piece = |group: tobj::Model| {
        let maps = materials.get(&group.name).cloned().unwrap_or_default();
        Ok(Mesh {
            maps,
            ..mesh_from(group.mesh)?
        })
    };
    groups.into_iter().map(piece).collect()
}

/// Counts the triangles before any is stored. Two quick bounds spare most files the full count.
fn check_size(text: &str) -> Result<()> {
    let count = |byte| memchr_iter(byte, text.as_bytes()).count();
    // A triangle needs a corner of its own, and blanks part the corners.
    if count(b' ') + count(b'\t') <= limits::TRIANGLES {
        return Ok(());
    }
    // A face is a triangle or more.
    limits::check_triangles(memmem::find_iter(text.as_bytes(), "\nf ").count())?;
    let triangles = |(_, statement): (_, Cow<str>)| {
        let mut words = statement.split_ascii_whitespace();
        if matches!(words.next(), Some("f" | "F")) {
            words.skip(2).count()
        } else {
            0
        }
    };
    limits::check_triangles(statements(text).map(triangles).sum())
}

fn mesh_from(group: tobj::Mesh) -> Result<Mesh> {
    let mut mesh = Mesh {
        positions: group.positions.as_chunks().0.to_vec(),
        ..Mesh::default()
    };
    // A list is shorter if only some faces gave the attribute, and then it is of no use.
    if group.normals.len() == 3 * mesh.positions.len() {
        mesh.normals = group.normals.as_chunks().0.to_vec();
    }
    if group.texcoords.len() == 2 * mesh.positions.len() {
        mesh.uvs = group
            .texcoords
            .as_chunks()
            .0
            .iter()
            .map(|&[u, v]| [u, 1.0 - v])
            .collect();
    }
    let mut rest = &group.indices[..];
    for &arity in &group.face_arities {
        mesh.add_polygon(rest.split_off(..arity as usize).unwrap_or_default())?;
    }
    mesh.triangles.extend(rest.as_chunks().0);
    Ok(mesh)
}

/// Each line without its comment. Large files spend much of their time here.
fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let (line, rest) = (!text.is_empty()).then(|| text.split_at(end))?;
        text = rest
            .strip_prefix("\r\n")
            .or(rest.get(1..))
            .unwrap_or_default();
        Some(line[..memchr(b'#', line.as_bytes()).unwrap_or(end)].trim_ascii())
    })
}

/// Each statement with its line number, joined where a backslash continues it.
fn statements(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let mut lines = (1..).zip(lines(text));
    std::iter::from_fn(move || {
        let (number, line) = lines.next()?;
        let mut statement = Cow::from(line);
        while statement.ends_with('\\') {
            statement.to_mut().pop();
            statement
                .to_mut()
                .extend([" ", lines.next().unwrap_or_default().1]);
        }
        Some((number, statement))
    })
}

/// Writes the file as `tobj` needs it: keywords in lower case, and groups that are named after
/// their material. Returns the names of the material files.
fn tidy(text: &str, mut output: impl Write) -> Result<Vec<String>> {
    let (mut libraries, mut material) = (Vec::new(), String::new());
    let mut seen = Counts::default();
    let mut write = |parts: &[&str]| {
        parts
            .iter()
            .try_for_each(|part| output.write_all(part.as_bytes()))
    };
    for (line, statement) in statements(text) {
        let (keyword, values) = statement
            .split_once([' ', '\t'])
            .unwrap_or((&statement, ""));
        let is = |name: &str| keyword.eq_ignore_ascii_case(name);
        if is("v") {
            seen.attributes[0] += 1;
            // A weight or a colour may follow the position.
            let mut words = values.split_ascii_whitespace();
            let [x, y, z] = [(); 3].map(|()| words.next().unwrap_or_default());
            write(&["v ", x, " ", y, " ", z, "\n"])?;
        } else if is("vt") {
            seen.attributes[1] += 1;
            // v is optional.
            write(&["vt ", values, " 0\n"])?;
        } else if is("vn") {
            seen.attributes[2] += 1;
            write(&["vn ", values, "\n"])?;
        } else if is("f")
            && seen
                .add_face(values)
                .with_context(|| format!("line {line}"))?
        {
            write(&["f ", values, "\n"])?;
            if seen.faces.is_multiple_of(FACES_PER_GROUP) {
                write(&["g ", &material, "\n"])?;
            }
        } else if is("usemtl") {
            material = values.trim().to_owned();
            write(&["g ", &material, "\n"])?;
        } else if is("mtllib") {
            libraries.push(values.trim().to_owned());
        }
    }
    output.flush()?;
    Ok(libraries)
}

#[derive(Default)]
struct Counts {
    /// Of `v`, `vt` and `vn`.
    attributes: [i64; 3],
    faces: usize,
}

impl Counts {
    /// Checks a face's corners, and says whether it has enough to be a surface.
    fn add_face(&mut self, corners: &str) -> Result<bool> {
        let mut arity = 0usize;
        for corner in corners.split_ascii_whitespace() {
            self.check(corner)?;
            arity += 1;
        }
        ensure!(arity > 0, "a face has no corners");
        self.faces += usize::from(arity >= 3);
        Ok(arity >= 3)
    }

    fn check(&self, corner: &str) -> Result<()> {
        const KINDS: [&str; 3] = ["vertex", "texture coordinate", "normal"];
        for (slot, index) in corner.split(['/']).enumerate() {
            let count = *self
                .attributes
                .get(slot)
                .with_context(|| format!("`{corner}` has too many parts"))?;
            if slot > 0 && index.is_empty() {
                continue;
            }
            let Ok(index) = index.parse::<i32>() else {
                bail!("`{corner}` is not a face's corner")
            };
            // Exporters write `1/0/1` or `1/1/1` where a whole attribute is absent.
            let exists = (1..=count).contains(&i64::from(index).abs()) || slot > 0 && count == 0;
            ensure!(
                exists,
                "a face uses {} {index}, but there are {count} so far",
                KINDS[slot]
            );
        }
        Ok(())
    }
}

/// `tobj` does not say where it stopped.
fn first_bad_number(text: &str) -> Option<anyhow::Error> {
    statements(text).find_map(|(line, statement)| {
        let mut words = statement.split_whitespace();
        let count = match words.next()?.to_lowercase().as_str() {
            "v" | "vn" => 3,
            "vt" => 1 + usize::from(words.clone().count() > 1),
            _ => return None,
        };
        let numbers = words.take(count).filter(|word| word.parse::<f32>().is_ok());
        (numbers.count() < count)
            .then(|| anyhow!("line {line}: `{statement:.60}` needs {count} numbers like -1.5"))
    })
}
