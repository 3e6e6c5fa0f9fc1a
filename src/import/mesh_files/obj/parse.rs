//! The first step: from a stretch of an OBJ's text to numbers. Stretches are parsed side by side.

use anyhow::Result;

use crate::import::mesh_files::raw::NO_COLOUR;
use crate::import::mesh_files::words::{self, Words};

#[derive(Default)]
pub struct Stretch<'a> {
    pub positions: Vec<[f64; 3]>,
    /// Of the positions, as far as the last that has one.
    pub colours: Vec<[f32; 4]>,
    pub uvs: Vec<[f32; 2]>,
    pub normals: Vec<[f32; 3]>,
    /// Of all its faces: the numbers of a position, UV and normal as written, or 0 for none.
    pub corners: Vec<[i32; 3]>,
    pub statements: Vec<Statement<'a>>,
}

/// What cannot be understood without the stretches before this one.
pub enum Statement<'a> {
    Face {
        corners: usize,
        /// How many positions, UVs and normals of the stretch come before it.
        counts: [u32; 3],
        /// Where its line starts in the file.
        at: usize,
    },
    Material(&'a [u8]),
    Library(&'a [u8]),
    Smoothing(&'a [u8]),
    Unsupported(&'static str),
}

pub fn parse(mut words: Words<'_>) -> Result<Stretch<'_>> {
    let mut stretch = Stretch::default();
    while words.find_line() {
        let line = words;
        if let Err(cause) = stretch.add_line(&mut words) {
            return Err(line.error(cause));
        }
        words.rest_of_line();
    }
    Ok(stretch)
}

impl<'a> Stretch<'a> {
    fn add_line(&mut self, words: &mut Words<'a>) -> Result<(), &'static str> {
        const THREE: &str = "needs 3 numbers like -1.5";
        const TWO: &str = "needs 2 numbers like -1.5";
        let at = words.at;
        let statement = match words::keyword(words.next().unwrap_or_default(), &mut [0; 16]) {
            b"v" => {
                self.positions.push(words.numbers().ok_or(THREE)?);
                // One more number is a weight, and three or four are a colour.
                if let Some([red, green, blue]) = words.numbers() {
                    let [alpha] = words.numbers().unwrap_or([f64::NAN]);
                    self.colours.resize(self.positions.len() - 1, NO_COLOUR);
                    self.colours
                        .push([red, green, blue, alpha].map(|value| value as f32));
                }
                return Ok(());
            }
            b"vt" => {
                let [u] = words.numbers().ok_or(TWO)?;
                let has_v = { *words }.find_word();
                let [v] = if has_v {
                    words.numbers().ok_or(TWO)?
                } else {
                    [0.0]
                };
                self.uvs.push([u as f32, 1.0 - v as f32]);
                return Ok(());
            }
            b"vn" => {
                let normal: [f64; 3] = words.numbers().ok_or(THREE)?;
                self.normals.push(normal.map(|value| value as f32));
                return Ok(());
            }
            b"f" => {
                let first = self.corners.len();
                while words.find_word() {
                    let corner = corner(words).ok_or("needs corners like 1, 1/2, 1//3 or 1/2/3")?;
                    self.corners.push(corner);
                }
                let counts = [self.positions.len(), self.uvs.len(), self.normals.len()];
                Statement::Face {
                    corners: self.corners.len() - first,
                    counts: counts.map(|count| count as u32),
                    at,
                }
            }
            b"usemtl" => Statement::Material(words.rest_of_line()),
            b"mtllib" => Statement::Library(words.rest_of_line()),
            b"s" => Statement::Smoothing(words.next().unwrap_or_default()),
            b"l" | b"p" => Statement::Unsupported("points and lines"),
            b"curv" | b"surf" => Statement::Unsupported("curves and curved surfaces"),
            _ => return Ok(()),
        };
        self.statements.push(statement);
        Ok(())
    }
}

/// Takes a word like `1`, `1/2`, `1//3` or `-1/-2/-3`.
fn corner(words: &mut Words) -> Option<[i32; 3]> {
    let mut numbers = [0; 3];
    for number in &mut numbers {
        let is_negative = !words.skip_byte(b'+') && words.skip_byte(b'-');
        let size = i32::try_from(words.digits().0).ok()?;
        *number = if is_negative { -size } else { size };
        if !words.skip_byte(b'/') {
            return (numbers[0] != 0 && words.is_at_end_of_word()).then_some(numbers);
        }
    }
    None
}
