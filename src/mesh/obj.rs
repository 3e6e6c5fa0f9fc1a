//! Wavefront OBJ. `tobj` parses it, after each statement has been checked and tidied.

use std::io::{self, BufRead, Read};
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::{Mesh, mtl};
use crate::limits;

/// `tobj` holds a group's faces at 100 bytes each until the group ends, so groups are kept short.
const FACES_PER_GROUP: usize = 1 << 14;

pub fn read(text: &str, folder: &Path, warnings: &mut Vec<String>) -> Result<Vec<Mesh>> {
    // Refuse early if the file has room for too many of the shortest face.
    if text.len() > "f 1 2 3\n".len() * limits::TRIANGLES {
        limits::check_triangles(text.as_bytes().windows(2).filter(|pair| pair == b"f ").count())?;
    }
    let mut statements = Statements { rest: text, ..Statements::default() };
    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let loaded = tobj::load_obj_buf(&mut statements, &options, |_| Ok(Default::default()));
    let (groups, _) = loaded.map_err(|error| {
        let cause = statements.fault.take().unwrap_or_else(|| error.into());
        cause.context(format!("line {}", statements.line))
    })?;

    let materials = mtl::read(&statements.libraries, folder, warnings);
    let piece = |group: tobj::Model| {
        let maps = materials.get(&group.name).cloned().unwrap_or_default();
        Ok(Mesh { maps, ..mesh_from(group.mesh)? })
    };
    groups.into_iter().map(piece).collect()
}

fn mesh_from(group: tobj::Mesh) -> Result<Mesh> {
    let mut mesh = Mesh { positions: group.positions.as_chunks().0.to_vec(), ..Mesh::default() };
    // A list is shorter if only some faces gave the attribute, and then it is of no use.
    if group.normals.len() == 3 * mesh.positions.len() {
        mesh.normals = group.normals.as_chunks().0.to_vec();
    }
    if group.texcoords.len() == 2 * mesh.positions.len() {
        mesh.uvs = group.texcoords.as_chunks().0.iter().map(|&[u, v]| [u, 1.0 - v]).collect();
    }
    let mut rest = &group.indices[..];
    for &arity in &group.face_arities {
        mesh.add_polygon(rest.split_off(..arity as usize).unwrap_or_default())?;
    }
    mesh.triangles.extend(rest.as_chunks().0);
    Ok(mesh)
}

/// The file as `tobj` needs it: one statement to a line, in lower case, without comments, and in
/// groups that are named after their material.
#[derive(Default)]
struct Statements<'a> {
    rest: &'a str,
    line: usize,
    tidied: String,
    served: usize,
    /// How many `v`, `vt` and `vn` there have been.
    counts: [i64; 3],
    faces: usize,
    triangles: usize,
    material: String,
    libraries: Vec<String>,
    fault: Option<anyhow::Error>,
}

impl<'a> Statements<'a> {
    fn next_line(&mut self) -> &'a str {
        let end = self.rest.bytes().position(|byte| byte == b'\n' || byte == b'\r');
        let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        self.line += 1;
        line.split('#').next().unwrap_or_default().trim_ascii()
    }

    fn tidy_next(&mut self) -> Result<()> {
        let mut statement = std::borrow::Cow::from(self.next_line());
        while statement.ends_with('\\') {
            statement.to_mut().pop();
            statement.to_mut().extend([" ", self.next_line()]);
        }
        let (keyword, values) = statement.split_once([' ', '\t']).unwrap_or((&statement, ""));
        let is = |name: &str| keyword.eq_ignore_ascii_case(name);
        if is("v") {
            self.counts[0] += 1;
            // A weight or a colour may follow the position.
            let position = values.split_ascii_whitespace().take(3);
            self.tidied.extend(["v"].into_iter().chain(position).flat_map(|word| [word, " "]));
        } else if is("vt") {
            self.counts[1] += 1;
            // v is optional.
            self.tidied.extend(["vt ", values, " 0"]);
        } else if is("vn") {
            self.counts[2] += 1;
            self.tidied.extend(["vn ", values]);
        } else if is("f") {
            self.tidy_face(values)?;
        } else if is("usemtl") {
            self.material = values.trim().to_owned();
            self.tidied.extend(["g ", &self.material]);
        } else if is("mtllib") {
            self.libraries.push(values.trim().to_owned());
        }
        self.tidied.push('\n');
        Ok(())
    }

    fn tidy_face(&mut self, corners: &str) -> Result<()> {
        let mut arity = 0;
        for corner in corners.split_ascii_whitespace() {
            self.check_corner(corner)?;
            arity += 1;
        }
        if arity >= 3 {
            self.faces += 1;
            self.triangles += arity - 2;
            limits::check_triangles(self.triangles)?;
            self.tidied.extend(["f ", corners]);
            if self.faces.is_multiple_of(FACES_PER_GROUP) {
                self.tidied.extend(["\ng ", &self.material]);
            }
        }
        Ok(())
    }

    fn check_corner(&self, corner: &str) -> Result<()> {
        let kinds = ["vertex", "texture coordinate", "normal"].into_iter().zip(self.counts);
        for (index, (kind, count)) in corner.split('/').zip(kinds) {
            // Exporters write `1/0/1` or `1/1/1` where a whole attribute is absent.
            if kind != "vertex" && (index.is_empty() || count == 0) {
                continue;
            }
            let Ok(index) = index.parse::<i64>() else {
                bail!("`{corner}` is not a face's corner")
            };
            let exists = index != 0 && (-count..=count).contains(&index);
            ensure!(exists, "a face uses {kind} {index}, but there are {count} so far");
        }
        Ok(())
    }
}

impl BufRead for Statements<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.served == self.tidied.len() && !self.rest.is_empty() {
            self.tidied.clear();
            self.served = 0;
            if let Err(fault) = self.tidy_next() {
                self.fault = Some(fault);
                return Err(io::ErrorKind::InvalidData.into());
            }
        }
        Ok(&self.tidied.as_bytes()[self.served..])
    }

    fn consume(&mut self, amount: usize) {
        self.served += amount;
    }
}

impl Read for Statements<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}
