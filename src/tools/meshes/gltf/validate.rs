//! Checks what the `gltf` crate takes on trust, and would panic on.

use anyhow::{Context, Result, bail, ensure};
use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::View;
use gltf::{Accessor, Document, Glb, Primitive, Semantic};
use serde_json::{Value, json};

use crate::tools::files;

/// Required extensions that only change materials, of which we use just two pictures.
const HARMLESS: [&str; 3] = ["KHR_materials_", "KHR_technique", "KHR_texture_transform"];

/// The document, and a GLB's binary chunk.
pub fn parse(bytes: &[u8]) -> Result<(Document, Option<Vec<u8>>)> {
    const OLD: &str = "this is glTF 1, which is another format; export it as glTF 2.0";
    let (text, blob) = match bytes.as_chunks().0 {
        [[b'g', b'l', b'T', b'F'], version, length, ..] => {
            ensure!(u32::from_le_bytes(*version) != 1, OLD);
            ensure!(
                u32::from_le_bytes(*length) >= 12,
                "its header gives an impossible length"
            );
            let glb = Glb::from_slice(bytes).map_err(|error| anyhow::anyhow!("{error}"))?;
            (glb.json, glb.bin.map(Vec::from))
        }
        _ => (bytes.into(), None),
    };
    let json: Value = serde_json::from_str(&files::text(&text)).context("not glTF")?;
    ensure!(!json["meshes"].is_object(), OLD);
    let mut root: gltf::json::Root = serde_json::from_value(json).context("not valid glTF 2.0")?;

    root.extensions_required
        .retain(|name| !HARMLESS.iter().any(|kind| name.starts_with(kind)));
    if let Some(name) = root.extensions_required.first() {
        bail!("it needs the extension {name}; export it without");
    }
    for image in &root.images {
        let has_source = if image.buffer_view.is_some() {
            image.mime_type.is_some()
        } else {
            image.uri.is_some()
        };
        ensure!(has_source, "an image has no source, or no MIME type");
    }
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    for index in primitives.flat_map(|primitive| primitive.attributes.values()) {
        let accessor = root.accessors.get_mut(index.value());
        let accessor = accessor.with_context(|| format!("there is no accessor {index}"))?;
        // The crate insists on bounds, which we never read and simple exporters leave out.
        (accessor.min, accessor.max) = (Some(json!([0, 0, 0])), Some(json!([0, 0, 0])));
    }
    let document = Document::from_json(root).map_err(|error| anyhow::anyhow!("{error}"))?;
    Ok((document, blob))
}

/// Every accessor that we read has a type that the reader knows, and lies inside its buffer.
pub fn primitive(primitive: &Primitive, uv_set: u32, buffers: &[Vec<u8>]) -> Result<()> {
    use DataType::{F32, U8, U16, U32};
    let vertices = primitive
        .get(&Semantic::Positions)
        .map(|positions| positions.count());
    let expected: [(_, _, &[DataType]); 5] = [
        (
            primitive.get(&Semantic::Positions),
            Dimensions::Vec3,
            &[F32],
        ),
        (primitive.get(&Semantic::Normals), Dimensions::Vec3, &[F32]),
        (primitive.get(&Semantic::Tangents), Dimensions::Vec4, &[F32]),
        (
            primitive.get(&Semantic::TexCoords(uv_set)),
            Dimensions::Vec2,
            &[F32, U8, U16],
        ),
        (primitive.indices(), Dimensions::Scalar, &[U8, U16, U32]),
    ];
    for (accessor, dimensions, types) in expected {
        let Some(accessor) = accessor else { continue };
        let check = || {
            let known =
                accessor.dimensions() == dimensions && types.contains(&accessor.data_type());
            ensure!(known, "its type does not fit its use");
            let matches = dimensions == Dimensions::Scalar || Some(accessor.count()) == vertices;
            ensure!(matches, "it is not as long as the list of positions");
            inside_buffers(&accessor, buffers)
        };
        check().with_context(|| format!("accessor {}", accessor.index()))?;
    }
    Ok(())
}

fn inside_buffers(accessor: &Accessor, buffers: &[Vec<u8>]) -> Result<()> {
    let check = |of: View, offset: usize, count: usize, size: usize| {
        let stride = of.stride().unwrap_or(size);
        ensure!(
            count > 0 && stride >= size,
            "it is empty, or its elements overlap"
        );
        let end = offset as u128 + (count as u128 - 1) * stride as u128 + size as u128;
        ensure!(
            end <= view(&of, buffers)?.len() as u128,
            "it reaches past the end of its data"
        );
        Ok(())
    };
    if let Some(dense) = accessor.view() {
        check(dense, accessor.offset(), accessor.count(), accessor.size())?;
    }
    if let Some(sparse) = accessor.sparse() {
        let (indices, values) = (sparse.indices(), sparse.values());
        check(
            indices.view(),
            indices.offset(),
            sparse.count(),
            indices.index_type().size(),
        )?;
        check(
            values.view(),
            values.offset(),
            sparse.count(),
            accessor.size(),
        )?;
    }
    Ok(())
}

pub fn view<'a>(view: &View, buffers: &'a [Vec<u8>]) -> Result<&'a [u8]> {
    let from_offset = buffers[view.buffer().index()].get(view.offset()..);
    let bytes = from_offset.and_then(|bytes| bytes.get(..view.length()));
    bytes.with_context(|| {
        format!(
            "buffer view {} reaches past the end of its buffer",
            view.index()
        )
    })
}
