use std::io::Cursor;

use envbump::math::{Face, Vec3};
use image::{DynamicImage, ImageFormat, Rgb, Rgba, imageops};
use tempfile::TempDir;

use super::environment::Options;
use super::layout::Layout;
use super::*;
use crate::texture::normal_map::Green;
use crate::texture::{CubeMap, Level, decode_dxt1};
use crate::tools::damage;
use image::RgbaImage;

/// Each direction as its own colour, so that the edges meet and nothing is symmetric.
fn rainbow(side: u32) -> CubeMap {
    CubeMap::from_directions(side, |direction| {
        Rgba(
            direction
                .extend(1.0)
                .map(|each| (128.0 + 127.0 * each) as u8),
        )
    })
}

fn load(path: &Path) -> Result<(CubeMap, String)> {
    let mut warnings = Vec::new();
    let cube = environment::load(path, Options::default(), &mut warnings)?;
    Ok((cube, warnings.concat()))
}

fn save_faces(folder: &Path, name: impl Fn(Face) -> String) {
    for face in Face::ALL {
        rainbow(8)
            .face(face)
            .picture()
            .save_with_format(folder.join(name(face)), ImageFormat::Png)
            .unwrap();
    }
}

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// An uncompressed cube with a DX10 header.
fn plain_dds(cube: &CubeMap) -> Vec<u8> {
    let mut bytes = Vec::new();
    let header = ::dds::header::Dx10Header::new_cube_map(
        cube.side(),
        cube.side(),
        ::dds::header::DxgiFormat::R8G8B8A8_UNORM,
    );
    ::dds::header::Header::from(header)
        .write(&mut bytes)
        .unwrap();
    bytes.extend(cube.faces.iter().flat_map(|face| &face.levels[0].bytes));
    bytes
}

#[test]
fn faces_are_found_under_every_naming() {
    for names in face_files::SCHEMES {
        for (prefix, suffix) in [("", ".png"), ("Skybox_px", ".PNG"), ("左 up-", "_2k.png")] {
            let folder = TempDir::new().unwrap();
            let name =
                |face: Face| format!("{prefix}{}{suffix}", names[face as usize].to_uppercase());
            save_faces(folder.path(), name);
            for path in [
                folder.path().into(),
                folder.path().join(name(Face::NegativeY)),
            ] {
                assert_eq!(
                    load(&path).unwrap(),
                    (rainbow(8), String::new()),
                    "{path:?}"
                );
            }
        }
    }
}

#[test]
fn a_missing_or_ambiguous_face_is_named() {
    let folder = TempDir::new().unwrap();
    let message = |name: &str| format!("{:#}", load(&folder.path().join(name)).unwrap_err());
    for set in ["day", "night"] {
        save_faces(folder.path(), |face| {
            format!("{set}_{}.png", environment::FACE_NAMES[face as usize])
        });
    }
    assert!(message("").contains("day_posx.png and night_posx.png"));
    assert!(load(&folder.path().join("day_posx.png")).is_ok());

    std::fs::remove_file(folder.path().join("night_negy.png")).unwrap();
    assert!(message("night_posx.png").contains("-Y face (`negy`) is missing"));
    std::fs::copy(
        folder.path().join("day_posz.png"),
        folder.path().join("day_posz.jpg"),
    )
    .unwrap();
    assert!(message("").contains("+Z face could be day_posz.jpg or day_posz.png"));
}

#[test]
fn odd_faces_are_resampled_and_misfits_are_named() {
    let folder = TempDir::new().unwrap();
    save_faces(folder.path(), |face| {
        format!("{}.png", environment::FACE_NAMES[face as usize])
    });
    imageops::rotate180(&rainbow(4).face(Face::PositiveY).picture())
        .save(folder.path().join("posy.png"))
        .unwrap();
    let (cube, warnings) = load(folder.path()).unwrap();
    assert_eq!(cube.face(Face::PositiveY).width(), 8);
    assert!(
        warnings.contains("resampled to 8x8") && warnings.contains("worst around +Y;"),
        "{warnings}"
    );
}

#[test]
fn a_vertical_cross_loads_with_its_foot_either_way_up() {
    let cube = rainbow(16);
    let mut cross = Layout::VerticalCross.unfold(&cube);
    assert_eq!(
        cross[(16, 63)],
        cube.face(Face::NegativeZ).picture()[(15, 0)]
    );
    assert_eq!(Layout::VerticalCross.fold(&cross, None), cube);
    imageops::replace(&mut cross, &cube.face(Face::NegativeZ).picture(), 16, 48);
    assert_eq!(Layout::VerticalCross.fold(&cross, None), cube);
}

#[test]
fn a_panorama_reads_the_right_way_round() {
    // Red grows to the right, and green downwards.
    let panorama = RgbaImage::from_fn(256, 128, |x, y| Rgba([x as u8, 2 * y as u8, 0, 255]));
    let cube = Layout::Panorama.fold(&panorama, None);
    // A camera that looks along -z has +x on its right.
    for (direction, expected) in [
        (-Vec3::Z, [128.0, 128.0]),
        (Vec3::X, [192.0, 128.0]),
        (Vec3::new(-1.0, 1.0, 0.0), [64.0, 64.0]),
    ] {
        let [red, green, ..] = cube.sample(direction, 0.0, true);
        assert!(
            (255.0 * red - expected[0]).abs() < 2.0 && (255.0 * green - expected[1]).abs() < 2.0,
            "{direction:?}"
        );
    }
    let again = Layout::Panorama.unfold(&cube);
    assert!(
        (0..3).all(|channel| again[(90, 40)][channel].abs_diff(panorama[(90, 40)][channel]) <= 1)
    );
}

#[test]
fn light_is_tone_mapped_and_a_stop_doubles_it() {
    let shown = |light: f32, exposure| {
        picture::for_display(
            image::Rgb32FImage::from_pixel(1, 1, Rgb([light; 3])).into(),
            exposure,
        )[(0, 0)][0]
    };
    assert_eq!(shown(0.25, 1.0), shown(0.5, 0.0));
    assert_eq!(
        [f32::NAN, -1.0, 0.18, f32::INFINITY].map(|light| shown(light, 0.0)),
        [0, 0, 122, 255]
    );
}

#[test]
fn dds_headers_may_disagree_about_a_cube() {
    let (cube, sound) = (rainbow(4), plain_dds(&rainbow(4)));
    // The mip count, the old cube flags, the new cube flag, and twice the array size.
    for (offset, value) in [(28, 0u32), (112, 0), (136, 0), (140, 0), (140, 6)] {
        let mut bytes = sound.clone();
        bytes[offset..][..4].copy_from_slice(&value.to_le_bytes());
        assert_eq!(
            dds::read(&bytes, None).unwrap(),
            cube.faces,
            "{value} at {offset}"
        );
    }
}

#[test]
fn the_fourth_colour_of_dxt1_is_opaque_black() {
    let block = Level {
        width: 2,
        height: 1,
        bytes: vec![0, 0, 0xFF, 0xFF, 0b1101, 0, 0, 0],
    };
    assert_eq!(
        decode_dxt1(&block).bytes,
        [255, 255, 255, 255, 0, 0, 0, 255]
    );
}

#[test]
fn the_normaliser_follows_its_formula() {
    // The first texel of +X lies along (1, 31/32, 31/32).
    let cube = CubeMap::normaliser();
    assert_eq!(
        cube.face(Face::PositiveX).picture()[(0, 0)].0,
        [202, 200, 200, 255]
    );
    assert_eq!(
        cube.face(Face::NegativeY).picture()[(16, 16)].0,
        [131, 1, 124, 255]
    );
}

#[test]
fn mip_levels_average_what_they_cover() {
    let texture = Mipmap::with_mips(RgbaImage::from_fn(5, 1, |x, _| Rgba([10 * x as u8; 4])));
    let reds: Vec<Vec<u8>> = texture
        .levels
        .iter()
        .map(|level| level.bytes.iter().copied().step_by(4).collect())
        .collect();
    assert_eq!(reds, [vec![0, 10, 20, 30, 40], vec![5, 30], vec![18]]);
}

#[test]
fn normal_maps_come_out_green_down_at_any_depth() {
    let read = |picture: DynamicImage, green| {
        let mut notes = Vec::new();
        let map = normal_map::read(
            Path::new("map.png"),
            &encoded(picture, ImageFormat::Png),
            green,
            1.0,
            &mut notes,
        );
        (map.unwrap().picture()[(2, 2)].0, notes.len())
    };
    let leaning = DynamicImage::from(image::RgbImage::from_pixel(3, 3, Rgb([100, 200, 230])));
    assert_eq!(
        read(leaning.clone(), Green::Down),
        ([100, 200, 230, 255], 0)
    );
    assert_eq!(
        read(leaning.to_rgb16().into(), Green::Up),
        ([100, 55, 230, 255], 0)
    );
    // Over 100 texels the relief is 2, so rising by half of it in each texel is 45 degrees.
    let ramp = image::ImageBuffer::from_fn(100, 5, |x, _| {
        image::Luma([[0u16, 0, 32768, 65535][x.min(3) as usize]])
    });
    assert_eq!(read(ramp.into(), Green::Up), ([37, 128, 218, 255], 1));
}

#[test]
fn a_picture_that_is_cut_short_is_refused() {
    let picture = DynamicImage::from(rainbow(64).face(Face::PositiveX).picture()).to_rgb8();
    for name in ["a.png", "a.jpg", "a.bmp", "a.tga"] {
        let file = encoded(picture.clone(), ImageFormat::from_path(name).unwrap());
        assert!(
            read_colour_map(Path::new(name), &[&file[..], b"and a trailer"].concat()).is_ok(),
            "{name}"
        );
        assert!(
            read_colour_map(Path::new(name), &file[..file.len() * 4 / 5]).is_err(),
            "{name}"
        );
    }
}

#[test]
fn a_header_that_claims_too_much_is_refused() {
    let mut bmp = encoded(RgbaImage::new(2, 2), ImageFormat::Bmp);
    bmp[18..22].copy_from_slice(&20_000u32.to_le_bytes());
    let mut dds = plain_dds(&rainbow(4));
    dds[12..16].copy_from_slice(&u32::MAX.to_le_bytes());
    for bytes in [
        bmp,
        dds,
        b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16000 +X 16000\n".into(),
    ] {
        let message = format!(
            "{:#}",
            read_colour_map(Path::new("picture"), &bytes).unwrap_err()
        );
        assert!(message.contains("past the limit"), "{message}");
    }
}

#[test]
fn damaged_files_give_a_picture_or_an_error() {
    let picture = DynamicImage::from(rainbow(5).face(Face::PositiveX).picture());
    for name in ["a.png", "a.jpg", "a.bmp", "a.tga", "a.hdr", "a.exr"] {
        let format = ImageFormat::from_path(name).unwrap();
        let is_light = matches!(format, ImageFormat::Hdr | ImageFormat::OpenExr);
        let file = if is_light {
            encoded(picture.to_rgb32f(), format)
        } else {
            encoded(picture.to_rgb8(), format)
        };
        damage::survives(&file, |bytes| {
            read_colour_map(Path::new(name), bytes).is_ok()
        });
    }
    let mut compressed = Vec::new();
    rainbow(4).write_dds(&mut compressed).unwrap();
    for file in [compressed, plain_dds(&rainbow(2))] {
        let decode = |faces: Vec<Mipmap>| {
            faces
                .iter()
                .all(|face| face.picture().width() == face.width())
        };
        damage::survives(&file, |bytes| {
            dds::is_dds(bytes) && dds::read(bytes, Some(0.0)).is_ok_and(decode)
        });
    }
}
