use serde_json::{Value, json};

use super::*;
use crate::tools::damage;

const OBJ: &str = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nf 1 2 3 4\n";
const SQUARE: [[f32; 3]; 4] = [
    [0.0, 0.0, 0.0],
    [2.0, 0.0, 0.0],
    [2.0, 1.0, 0.0],
    [0.0, 1.0, 0.0],
];
const CORNERS: [usize; 6] = [0, 1, 2, 0, 2, 3];

fn open(name: &str, bytes: impl AsRef<[u8]>) -> Result<Mesh> {
    let pieces = read(Path::new(name), bytes.as_ref(), &mut Vec::new())?;
    Ok(prepare(
        pieces,
        Preparation {
            fit: false,
            tangents: true,
        },
    )?
    .remove(0))
}

/// What is drawn: each corner's position and normal.
fn surface(mesh: &Mesh) -> Vec<[[f32; 3]; 2]> {
    mesh.triangles
        .as_flattened()
        .iter()
        .map(|&i| [mesh.positions[i as usize], mesh.normals[i as usize]])
        .collect()
}

#[track_caller]
fn refuses(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let message = format!("{:#}", open(name, bytes).unwrap_err());
    assert!(message.contains(cause), "{message}");
}

fn ply(format: &str, line_end: &str, body: &[u8]) -> Vec<u8> {
    let header = format!(
        "ply\nformat {format} 1.0\nMade by hand\ncomment end_header é\nelement vertex 4\nproperty float x\nproperty float y\n\
         property float z\nelement face 1\nproperty list uchar int vertex_index\nend_header\n"
    );
    [header.replace('\n', line_end).as_bytes(), body].concat()
}

fn binary_ply(format: &str, bytes: fn(u32) -> [u8; 4]) -> Vec<u8> {
    let vertices = SQUARE
        .as_flattened()
        .iter()
        .flat_map(|value| bytes(value.to_bits()));
    ply(
        format,
        "\r\n",
        &vertices
            .chain([4])
            .chain((0..4).flat_map(bytes))
            .collect::<Vec<_>>(),
    )
}

fn binary_stl(claimed: u32) -> Vec<u8> {
    let facet = |corners: &[usize]| {
        [
            &[0; 12],
            bytemuck::cast_slice(&[0, 1, 2].map(|i| SQUARE[corners[i]])),
            &[0u8; 2][..],
        ]
        .concat()
    };
    [
        format!("{:79}\n", "solid as SolidWorks writes").into_bytes(),
        claimed.to_le_bytes().into(),
        facet(&CORNERS[..3]),
        facet(&CORNERS[3..]),
    ]
    .concat()
}

fn text_stl() -> String {
    let solid = |corners: &[usize]| {
        let vertices: String = corners
            .iter()
            .map(|&i| format!("\tVERTEX {} {} 0\r\n", SQUARE[i][0], SQUARE[i][1]))
            .collect();
        format!(
            "SOLID\r\nFACET NORMAL nan nan nan\r\nOUTER LOOP\r\n{vertices}ENDLOOP\r\nENDFACET\r\nENDSOLID\r\n"
        )
    };
    CORNERS.chunks(3).map(solid).collect()
}

/// The square as a fan, after `edit` has had its way with the JSON.
fn glb(edit: impl Fn(&mut Value)) -> Vec<u8> {
    let mut root = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "children": [1] }, { "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "mode": 6 }] }],
        "accessors": [{ "bufferView": 0, "count": 4, "type": "VEC3", "componentType": 5126 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 48 }],
        "buffers": [{ "byteLength": 48 }],
    });
    edit(&mut root);
    let chunk =
        |kind: &[u8], data: &[u8]| [&(data.len() as u32).to_le_bytes(), kind, data].concat();
    let body = [
        chunk(b"JSON", root.to_string().as_bytes()),
        chunk(b"BIN\0", bytemuck::cast_slice(&SQUARE)),
    ]
    .concat();
    [
        &b"glTF\x02\0\0\0"[..],
        &(12 + body.len() as u32).to_le_bytes(),
        &body,
    ]
    .concat()
}

/// One square in every format.
fn squares() -> Vec<(&'static str, Vec<u8>)> {
    let header = "/* 4 vertices = 1; */ const int m_num_of_vertices = 4; // [x] = 2;\n\
        GLfloat m_Vertices[] = { {0,0,0}, {2.0f,0,0}, {2,1,0}, {0,1e0,0}, };\nGLushort m_triangles[6]={0,1,2,\n0,2,3};";
    vec![
        ("a.obj", OBJ.into()),
        (
            "a.ply",
            ply("ascii", "\n", b"0 0 0\n2 0 0\n\n2 1 0\r\n0 1 0\n4 0 1 2 3"),
        ),
        (
            "a.ply",
            binary_ply("binary_little_endian", u32::to_le_bytes),
        ),
        ("a.PLY", binary_ply("binary_big_endian", u32::to_be_bytes)),
        ("a.stl", binary_stl(2)),
        ("a.STL", text_stl().into()),
        ("a.glb", glb(|_| {})),
        ("a.h", header.into()),
    ]
}

#[test]
fn one_square_is_the_same_in_every_format() {
    for (name, bytes) in squares() {
        assert_eq!(
            surface(&open(name, bytes).unwrap()),
            CORNERS.map(|i| [SQUARE[i], [0.0, 0.0, 1.0]]),
            "{name}"
        );
    }
}

#[test]
fn damaged_files_give_a_mesh_or_an_error() {
    for (name, bytes) in squares() {
        damage::survives(&bytes, |damaged| open(name, damaged).is_ok());
    }
}

#[test]
fn an_obj_is_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{OBJ}")
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    let variants = [
        format!("\u{feff}{OBJ}").into_bytes(),
        utf16,
        [b"# caf\xe9 \xb2\xe2 C:\\\n", OBJ.as_bytes()].concat(),
        OBJ.replace('\n', "\r\n").into(),
        OBJ.replace('\n', "\r").into(),
        OBJ.replace(' ', " \t").to_uppercase().into(),
        OBJ.replace('\n', " # why not\n  ").into(),
        OBJ.replace(
            "f 1 2 3 4\n",
            "g\nusemtl\nl 1 2\nf -4 -3 \\\n -2 -1\nv 9 9 9",
        )
        .into(),
        OBJ.replace("f 1 2 3 4", "f 1/0/0 2/0/0 3// 4/").into(),
        OBJ.replace("v 2 1 0", "v +2. 1e0 0 0.5 0.5 0.5").into(),
    ];
    for bytes in variants {
        assert_eq!(
            open("A.OBJ", &bytes).unwrap(),
            open("a.obj", OBJ).unwrap(),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn what_is_broken_or_too_large_is_named() {
    refuses(
        "a.obj",
        OBJ.replace("2 1 0", "2,5 1,0 0,0"),
        "line 3: `v 2,5",
    );
    refuses(
        "a.obj",
        OBJ.replace("3 4", "3 -5"),
        "line 5: a face uses vertex -5",
    );
    refuses(
        "a.obj",
        format!("vn 0 0 1\n{OBJ}f 1//6148914691236517206 2 3"),
        "line 7",
    );
    refuses(
        "a.obj",
        OBJ.replace("2 1 0", "2 inf 0"),
        "not a finite number",
    );
    refuses("a.obj", "v 0 0 0\nv 1 1 1\nl 1 2", "no triangles");
    refuses("a.obj", "v 1 1 1\nf 1 1 1", "no usable size");
    refuses(
        "a.obj",
        format!("F 1 1 \\\r\n{}", "\t1".repeat(20_000_001)),
        "20000001 triangles",
    );
    for line_end in ["\r\n", "\r"] {
        refuses(
            "a.obj",
            OBJ.replace("3 4", "3 5").replace('\n', line_end),
            "line 5",
        );
    }
    refuses("a.fbx", OBJ, ".obj, .gltf");
    refuses("a.stl", binary_stl(3), "2 of 3 triangles");
    refuses("a.stl", binary_stl(u32::MAX), "past the limit");
    let header = String::from_utf8(ply("ascii", "\n", b"")).unwrap();
    refuses("a.ply", header.replace("face 1", "face 0"), "point cloud");
    refuses(
        "a.ply",
        header.replace("face 1", "face 4000000000"),
        "past the limit",
    );
    refuses(
        "a.glb",
        glb(|root| root["accessors"][0]["count"] = json!(1u64 << 40)),
        "past the limit",
    );
    refuses(
        "a.glb",
        glb(|root| root["accessors"][0]["count"] = json!(5)),
        "past the end",
    );
    refuses(
        "a.glb",
        glb(|root| root["accessors"][0]["type"] = json!("VEC2")),
        "does not fit",
    );
    refuses(
        "a.glb",
        glb(|root| root["nodes"][1]["children"] = json!([0])),
        "its own ancestor",
    );
    refuses(
        "a.glb",
        glb(|root| root["meshes"][0]["primitives"][0]["attributes"]["POSITION"] = json!(7)),
        "no accessor 7",
    );
    refuses(
        "a.glb",
        glb(|root| root["images"] = json!([{}])),
        "no source",
    );
}

#[test]
fn a_mirrored_node_still_faces_outwards() {
    let mirrored = glb(|root| {
        root["nodes"][0]["translation"] = json!([0, 0, 5]);
        root["nodes"][1]["scale"] = json!([-1, 1, 1]);
    });
    let expected =
        [0, 2, 1, 0, 3, 2].map(|i| [[-SQUARE[i][0], SQUARE[i][1], 5.0], [0.0, 0.0, 1.0]]);
    assert_eq!(surface(&open("a.glb", mirrored).unwrap()), expected);
}

#[test]
fn every_other_triangle_of_a_strip_is_turned() {
    let strip = glb(|root| root["meshes"][0]["primitives"][0]["mode"] = json!(5));
    assert_eq!(
        read(Path::new("a.glb"), &strip, &mut Vec::new()).unwrap()[0].triangles,
        [[0, 1, 2], [1, 3, 2]]
    );
}

#[test]
fn a_concave_polygon_keeps_its_notch() {
    // An L of area 3 that faces -x, starting at a corner from which a fan would fill it in.
    let mesh = open(
        "a.obj",
        "v 0 0 2\nv 0 1 2\nv 0 1 1\nv 0 2 1\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6",
    )
    .unwrap();
    let area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|i| Vec3::from(mesh.positions[i as usize]));
        -(b - a).cross(c - a).x / 2.0
    };
    assert!(mesh.triangles.iter().all(|triangle| area(triangle) >= 0.0));
    assert_eq!(mesh.triangles.iter().map(area).sum::<f32>(), 3.0);
}

#[test]
fn made_normals_are_smooth_except_at_a_crease() {
    let roof = |drop: f32| {
        open(
            "a.obj",
            format!("v 0 0 0\nv 0 1 0\nv 1 0 {drop}\nv -1 0 {drop}\nf 1 3 2\nf 1 2 4"),
        )
        .unwrap()
    };
    assert_eq!(roof(-0.2).normals[0], [0.0, 0.0, 1.0]);
    let [_, [x, _, z]] = surface(&roof(-1.0))[0];
    assert!((x - z).abs() < 1e-6 && x > 0.7);
}

#[test]
fn made_tangents_match_the_generators_own() {
    let exact = built_in("torus").unwrap().remove(0);
    let mut made = Mesh {
        tangents: Vec::new(),
        ..exact.clone()
    };
    tangents::complete(&mut made);
    for (made, exact) in made.tangents.iter().zip(&exact.tangents) {
        assert!(Vec3::xyz(*made).dot(Vec3::xyz(*exact)) > 0.99 && made[3] == exact[3]);
    }
}

#[test]
fn the_hub_of_a_fine_disc_gets_tangents_too() {
    let rim = (0..2000).map(|step| (step as f32 / 2000.0 * std::f32::consts::TAU).sin_cos());
    let vertices: String = rim.map(|(y, x)| format!("v {x} {y} 0\n")).collect();
    let faces: String = (2..2001)
        .map(|corner| format!("f 1 {corner} {}\n", corner + 1))
        .collect();
    let disc = open("a.obj", format!("v 0 0 0\n{vertices}{faces}")).unwrap();
    assert!(
        disc.tangents
            .iter()
            .all(|&[x, _, _, sign]| x > 0.999 && sign == 1.0)
    );
}

#[test]
fn fitting_gives_the_monkeys_size_and_place() {
    let fit = |pieces| {
        prepare(
            pieces,
            Preparation {
                fit: true,
                tangents: false,
            },
        )
        .unwrap()
    };
    let monkey = built_in("monkey").unwrap();
    let mut huge = monkey.clone();
    huge[0]
        .positions
        .iter_mut()
        .for_each(|position| *position = position.map(|value| 1e25 * (value + 3.0)));
    for (fitted, original) in fit(huge)[0].positions.iter().zip(&monkey[0].positions) {
        assert!((Vec3::from(*fitted) - Vec3::from(*original)).length() < 1e-5);
    }
}
