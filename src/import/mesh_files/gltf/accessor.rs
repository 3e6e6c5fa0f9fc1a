//! Accessors, which say how to read a list of numbers or vectors out of a buffer.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::document::{Document, count, count_or};
use crate::import::mesh_files::scalar::{NumberType, whole};

/// The number of elements that the accessor at `index` claims.
pub fn length(document: &Document, index: &Value) -> Result<usize> {
    count(&document.entry("accessors", index)?["count"])
}

/// The elements of the accessor at `index`, each of `N` numbers. The caller has checked its length
/// against the limits.
pub fn read<T: Copy, const N: usize>(
    document: &Document,
    index: &Value,
    convert: impl Fn(f64) -> T,
) -> Result<Vec<[T; N]>> {
    let accessor = document.entry("accessors", index)?;
    read_entry(document, accessor, convert).with_context(|| format!("accessor {index}"))
}

fn read_entry<T: Copy, const N: usize>(
    document: &Document,
    accessor: &Value,
    convert: impl Fn(f64) -> T,
) -> Result<Vec<[T; N]>> {
    let expected = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
    ensure!(
        accessor["type"] == expected,
        "its type does not fit its use"
    );
    let length = count(&accessor["count"])?;
    let (scalar, largest) = component_type(accessor)?;
    let is_normalised = accessor["normalized"] == true;
    // A normalised integer stands for its share of the largest one.
    let convert = |number: f64| match largest {
        Some(largest) if is_normalised => convert((number / largest).max(-1.0)),
        _ => convert(number),
    };
    let mut values = if accessor["bufferView"].is_null() {
        vec![[convert(0.0); N]; length]
    } else {
        elements(document, accessor, scalar, length, convert)?
    };

    // A sparse accessor lists the elements that differ from the above.
    let sparse = &accessor["sparse"];
    if !sparse.is_null() {
        let changes = count(&sparse["count"])?;
        let (index_type, _) = component_type(&sparse["indices"])?;
        let indices = elements(document, &sparse["indices"], index_type, changes, whole)?;
        let new_values = elements(document, &sparse["values"], scalar, changes, convert)?;
        for ([index], new_value) in indices.into_iter().zip(new_values) {
            let value = index.and_then(|index| values.get_mut(index));
            *value.context("it changes an element past its end")? = new_value;
        }
    }
    Ok(values)
}

/// The type that one of OpenGL's codes stands for, and its largest value if it can be normalised.
fn component_type(accessor: &Value) -> Result<(NumberType, Option<f64>)> {
    Ok(match count(&accessor["componentType"])? {
        5120 => (NumberType::I8, Some(127.0)),
        5121 => (NumberType::U8, Some(255.0)),
        5122 => (NumberType::I16, Some(32767.0)),
        5123 => (NumberType::U16, Some(65535.0)),
        5125 => (NumberType::U32, None),
        5126 => (NumberType::F32, None),
        code => bail!("{code} is not a component type"),
    })
}

/// Reads `length` elements from the buffer view and offset that `source` names.
fn elements<T: Copy, const N: usize>(
    document: &Document,
    source: &Value,
    scalar: NumberType,
    length: usize,
    convert: impl Fn(f64) -> T,
) -> Result<Vec<[T; N]>> {
    const PAST_THE_END: &str = "it reaches past the end of its data";
    let view = &source["bufferView"];
    let offset = count_or(&source["byteOffset"], 0)?;
    let bytes = document.view(view)?.get(offset..).context(PAST_THE_END)?;
    let size = N * scalar.size();
    let stride = match count_or(&document.entry("bufferViews", view)?["byteStride"], 0)? {
        0 => size,
        stride => stride,
    };
    ensure!(stride >= size, "its elements overlap");

    let mut elements = Vec::new();
    for element in bytes.chunks(stride).take(length) {
        ensure!(element.len() >= size, PAST_THE_END);
        let component = |place: usize| scalar.read(&element[place * scalar.size()..]);
        elements.push(std::array::from_fn(|place| {
            convert(component(place).unwrap_or_default())
        }));
    }
    ensure!(elements.len() == length, PAST_THE_END);
    Ok(elements)
}
