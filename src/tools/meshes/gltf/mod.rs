//! glTF 2.0 and GLB: every triangle of the scene, placed by its nodes.

mod validate;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gltf::mesh::Mode;
use gltf::{Document, Node, Primitive, Semantic};
use nalgebra::{Matrix3, Matrix4, Point3, Vector3};

use super::{Map, Maps, Mesh};
use crate::tools::{files, limits};

pub fn read(bytes: &[u8], path: &Path) -> Result<Vec<Mesh>> {
    let (document, blob) = validate::parse(bytes)?;
    let placed = placed_primitives(&document)?;

    let buffer = |buffer: gltf::Buffer| match buffer.source() {
        gltf::buffer::Source::Bin => blob.clone().context("its binary chunk is missing"),
        gltf::buffer::Source::Uri(uri) => match resolve(uri, path)? {
            Map {
                embedded: Some(bytes),
                ..
            } => Ok(bytes.to_vec()),
            Map { path, .. } => files::about(&path, || files::read(&path)),
        },
    };
    let buffers: Vec<_> = document.buffers().map(buffer).collect::<Result<_>>()?;
    let images = document
        .images()
        .map(|image| picture(&image, &buffers, path));
    let images: Vec<_> = images.collect::<Result<_>>()?;

    let piece = |(primitive, to_world): &(Primitive, _)| {
        let mut mesh = read_primitive(primitive, &buffers, &images)?;
        transform(&mut mesh, to_world);
        Ok(mesh)
    };
    placed.iter().map(piece).collect()
}

/// Walks the node tree, and refuses a scene that is too large before any data is read.
fn placed_primitives(document: &Document) -> Result<Vec<(Primitive<'_>, Matrix4<f32>)>> {
    let scene = document
        .default_scene()
        .or_else(|| document.scenes().next());
    let roots = scene.context("it holds no scene")?.nodes();
    let mut waiting: Vec<(Node, Matrix4<f32>)> =
        roots.map(|root| (root, Matrix4::identity())).collect();
    waiting.reverse();
    let mut visited = vec![false; document.nodes().len()];
    let (mut placed, mut vertices, mut triangles) = (Vec::new(), 0usize, 0usize);
    while let Some((node, parent_to_world)) = waiting.pop() {
        let again = std::mem::replace(&mut visited[node.index()], true);
        ensure!(
            !again,
            "node {} is its own ancestor, or has two parents",
            node.index()
        );
        let to_world = parent_to_world * Matrix4::from(node.transform().matrix());
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            let positions = primitive
                .get(&Semantic::Positions)
                .map_or(0, |all| all.count());
            let corners = primitive.indices().map_or(positions, |all| all.count());
            triangles = triangles.saturating_add(match primitive.mode() {
                Mode::Triangles => corners / 3,
                Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
                _ => continue,
            });
            vertices = vertices.saturating_add(positions);
            limits::check_triangles(triangles)?;
            limits::check_vertices(vertices)?;
            placed.push((primitive, to_world));
        }
        waiting.extend(node.children().map(|child| (child, to_world)));
    }
    Ok(placed)
}

fn read_primitive(primitive: &Primitive, buffers: &[Vec<u8>], images: &[Map]) -> Result<Mesh> {
    let material = primitive.material();
    let colour = material.pbr_metallic_roughness().base_color_texture();
    let normal = material.normal_texture();
    let uv_set = normal
        .as_ref()
        .map(|map| map.tex_coord())
        .or(colour.as_ref().map(|map| map.tex_coord()));
    let uv_set = uv_set.unwrap_or(0);
    let image = |texture: gltf::Texture| images[texture.source().index()].clone();
    validate::primitive(primitive, uv_set, buffers)?;

    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    let positions: Vec<_> = reader.read_positions().into_iter().flatten().collect();
    let corners: Vec<u32> = match reader.read_indices() {
        Some(indices) => indices.into_u32().collect(),
        None => (0..positions.len() as u32).collect(),
    };
    Ok(Mesh {
        positions,
        normals: reader.read_normals().into_iter().flatten().collect(),
        uvs: reader
            .read_tex_coords(uv_set)
            .into_iter()
            .flat_map(|uvs| uvs.into_f32())
            .collect(),
        tangents: reader.read_tangents().into_iter().flatten().collect(),
        triangles: triangles(primitive.mode(), &corners)?,
        maps: Maps {
            colour: colour.map(|map| image(map.texture())),
            normal: normal.map(|map| image(map.texture())),
            height_strength: None,
        },
    })
}

fn triangles(mode: Mode, corners: &[u32]) -> Result<Vec<[u32; 3]>> {
    let runs = corners.windows(3);
    Ok(match (mode, corners.as_chunks()) {
        // Every other triangle of a strip runs the other way round.
        (Mode::TriangleStrip, _) => runs
            .enumerate()
            .map(|(i, run)| [run[0], run[1 + i % 2], run[2 - i % 2]])
            .collect(),
        (Mode::TriangleFan, _) => runs.map(|run| [corners[0], run[1], run[2]]).collect(),
        (_, (triangles, [])) => triangles.to_vec(),
        _ => bail!(
            "a list of triangles has {} corners, not a multiple of 3",
            corners.len()
        ),
    })
}

fn transform(mesh: &mut Mesh, to_world: &Matrix4<f32>) {
    if *to_world == Matrix4::identity() {
        return;
    }
    let linear: Matrix3<f64> = to_world.fixed_view::<3, 3>(0, 0).into_owned().cast();
    let for_normals = linear.try_inverse().unwrap_or_default().transpose();
    let carry = |by: Matrix3<f64>, direction: &[f32]| -> [f32; 3] {
        (by * Vector3::from_row_slice(direction).cast())
            .normalize()
            .cast()
            .into()
    };
    // A mirror turns triangles inside out, and swaps the handedness of the tangent frame.
    let handedness = linear.determinant().signum() as f32;
    for position in &mut mesh.positions {
        *position = to_world.transform_point(&Point3::from(*position)).into();
    }
    for normal in &mut mesh.normals {
        *normal = carry(for_normals, normal);
    }
    for tangent in &mut mesh.tangents {
        let [x, y, z] = carry(linear, &tangent[..3]);
        *tangent = [x, y, z, handedness * tangent[3]];
    }
    if handedness < 0.0 {
        mesh.triangles
            .iter_mut()
            .for_each(|triangle| triangle.swap(1, 2));
    }
}

fn picture(image: &gltf::Image, buffers: &[Vec<u8>], model: &Path) -> Result<Map> {
    match image.source() {
        gltf::image::Source::Uri { uri, .. } => resolve(uri, model),
        gltf::image::Source::View { view, .. } => Ok(Map {
            path: model.into(),
            embedded: Some(validate::view(&view, buffers)?.into()),
        }),
    }
}

/// The bytes of a `data:` URI, or the file beside the model that any other URI names.
fn resolve(uri: &str, model: &Path) -> Result<Map> {
    if let Ok(data) = data_url::DataUrl::process(uri) {
        let (bytes, _) = data.decode_to_vec().context("a `data:` URI is damaged")?;
        return Ok(Map {
            path: model.into(),
            embedded: Some(bytes.into()),
        });
    }
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    Ok(Map {
        path: files::folder(model).join(&*name),
        embedded: None,
    })
}
