//! Triangle meshes as plain data.
//!
//! Every mesh keeps glTF's conventions. Triangles run counter-clockwise from outside. v grows
//! down the picture. A tangent points where u grows, and `w · (normal × tangent)` points up the
//! picture.

pub mod shapes;

use std::path::PathBuf;
use std::sync::Arc;

/// Triangles that share their maps. Each vertex list is empty or as long as `positions`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    pub uvs: Vec<[f32; 2]>,
    pub tangents: Vec<[f32; 4]>,
    pub triangles: Vec<[u32; 3]>,
    pub maps: Maps,
}

/// The pictures that a model names as its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Maps {
    pub colour: Option<Map>,
    pub normal: Option<Map>,
    /// Scales the relief, if `normal` turns out to be a height map.
    pub height_strength: Option<f32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Map {
    pub path: PathBuf,
    /// The picture file's bytes, if they came inside the model. `path` is then only a name.
    pub embedded: Option<Arc<[u8]>>,
}
