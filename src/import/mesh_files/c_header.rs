//! The tutorial's mesh format: C arrays whose names end in `vertices`, `normals` and `triangles`.

use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};

use crate::mesh::Mesh;
use crate::system::comments::without_comments;

pub fn read(source: &str) -> Result<Mesh> {
    let code = without_comments(source).to_lowercase();
    let required = |name| format!("it has no array `…{name}[] = {{…}}`");
    let positions: Vec<[f32; 3]> =
        triples(&code, "vertices")?.with_context(|| required("vertices"))?;
    Ok(Mesh {
        normals: triples(&code, "normals")?.unwrap_or_default(),
        triangles: triples(&code, "triangles")?.with_context(|| required("triangles"))?,
        // The format has no UVs. The original projects its decal straight from the front.
        uvs: positions
            .iter()
            .map(|&[x, y, _]| [1.5 * x, 1.5 * y])
            .collect(),
        positions,
        ..Mesh::default()
    })
}

/// The comma-separated numbers of a C initialiser.
pub fn numbers<T: FromStr>(source: &str) -> Result<Vec<T>> {
    let code = without_comments(source);
    let words = code
        .split([',', '{', '}'])
        .map(str::trim)
        .filter(|word| !word.is_empty());
    let parse = |word: &str| {
        let number = word.trim_end_matches(['f', 'u', 'l']).parse();
        number.map_err(|_| {
            anyhow!(
                "`{}` is not a number that fits here",
                word.chars().take(20).collect::<String>().escape_debug()
            )
        })
    };
    words.map(parse).collect()
}

fn triples<T: FromStr + Copy>(code: &str, name: &str) -> Result<Option<Vec<[T; 3]>>> {
    let declares_it = |(head, _): &(&str, &str)| {
        head.split_once('[')
            .is_some_and(|(declared, _)| declared.trim_end().ends_with(name))
    };
    let mut definitions = code
        .split(';')
        .filter_map(|statement| statement.split_once('='));
    let Some((_, values)) = definitions.find(declares_it) else {
        return Ok(None);
    };
    ensure!(
        values.trim_end().ends_with('}'),
        "the array of {name} is cut short"
    );
    let values = numbers(values).with_context(|| format!("in the array of {name}"))?;
    let (triples, rest) = values.as_chunks();
    ensure!(
        rest.is_empty(),
        "the array of {name} has {} numbers, not a multiple of 3",
        values.len()
    );
    Ok(Some(triples.to_vec()))
}
