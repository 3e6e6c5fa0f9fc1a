//! Walks a glTF's tree of nodes, to find what is drawn and where.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use nalgebra::{Matrix4, Quaternion, UnitQuaternion, Vector3};
use serde_json::Value;

use super::document::{Document, count, count_or, list, numbers_or};
use crate::import::mesh_files::raw::RawMesh;

/// One of the file's meshes, and its matrix.
pub type Placed<'a> = (&'a Value, Matrix4<f64>);

/// The meshes of the default scene or, if it has none, of the first scene that has.
pub fn placed_meshes<'a>(document: &'a Document, mesh: &mut RawMesh) -> Result<Vec<Placed<'a>>> {
    let json = &document.json;
    let scenes = list(&json["scenes"]);
    let default = scenes.get(count_or(&json["scene"], 0)?);
    for scene in default.into_iter().chain(scenes) {
        let placed = walk(document, list(&scene["nodes"]), mesh)?;
        if !placed.is_empty() {
            return Ok(placed);
        }
    }

    // A file need have no scene, nor even nodes. It is then a collection, and all of it is shown.
    let nodes = list(&json["nodes"]);
    let children = nodes.iter().flat_map(|node| list(&node["children"]));
    let children: HashSet<usize> = children.map(count).collect::<Result<_>>()?;
    let roots = (0..nodes.len()).filter(|node| !children.contains(node));
    let mut placed = walk(document, &roots.map(Value::from).collect::<Vec<_>>(), mesh)?;
    if placed.is_empty() {
        placed.extend(
            list(&json["meshes"])
                .iter()
                .map(|each| (each, Matrix4::identity())),
        );
    }
    Ok(placed)
}

fn walk<'a>(
    document: &'a Document,
    roots: &[Value],
    mesh: &mut RawMesh,
) -> Result<Vec<Placed<'a>>> {
    let mut waiting: Vec<_> = roots
        .iter()
        .rev()
        .map(|root| (root, Matrix4::identity()))
        .collect();
    let mut visited = HashSet::new();
    let mut placed = Vec::new();
    while let Some((index, parent_to_world)) = waiting.pop() {
        let node = document.entry("nodes", index)?;
        ensure!(
            visited.insert(count(index)?),
            "node {index} is its own ancestor, or has two parents"
        );
        // Without that extension, a scale of zero is the usual way to hide a node.
        let is_a_point =
            numbers_or(&node["scale"], [1.0; 3])? == [0.0; 3] && node["skin"].is_null();
        if node["extensions"]["KHR_node_visibility"]["visible"] == false || is_a_point {
            continue;
        }
        let to_world = parent_to_world * to_parent(node)?;
        waiting.extend(
            list(&node["children"])
                .iter()
                .map(|child| (child, to_world)),
        );
        if node["mesh"].is_null() {
            continue;
        }
        if !node["extensions"]["EXT_mesh_gpu_instancing"].is_null() {
            mesh.leave_out("instances");
        }
        let entry = document.entry("meshes", &node["mesh"])?;
        if node["skin"].is_null() {
            placed.push((entry, to_world));
        } else {
            // Only its joints place a skinned mesh. It is shown in the pose in which it was bound.
            mesh.leave_out("skins");
            placed.push((entry, Matrix4::identity()));
        }
    }
    Ok(placed)
}

fn to_parent(node: &Value) -> Result<Matrix4<f64>> {
    if !node["matrix"].is_null() {
        return Ok(Matrix4::from_column_slice(&numbers_or(
            &node["matrix"],
            [0.0; 16],
        )?));
    }
    let translation = Vector3::from(numbers_or(&node["translation"], [0.0; 3])?);
    let rotation = Quaternion::from(numbers_or(&node["rotation"], [0.0, 0.0, 0.0, 1.0])?);
    let rotation = UnitQuaternion::try_new(rotation, 0.0).unwrap_or_default();
    let scale = Vector3::from(numbers_or(&node["scale"], [1.0; 3])?);
    Ok(Matrix4::new_translation(&translation)
        * rotation.to_homogeneous()
        * Matrix4::new_nonuniform_scaling(&scale))
}
