//! GLSL programs.

use anyhow::{Error, Result, bail, ensure};
use envbump::math::Mat4;
use glow::HasContext;

use super::Gl;
use super::geometry::ATTRIBUTES;

pub type Location = glow::UniformLocation;

/// One file of GLSL. A name that ends in `.vert` makes it a vertex shader.
#[derive(Clone)]
pub struct Shader {
    pub name: String,
    pub source: String,
}

pub struct Program {
    gl: Gl,
    name: glow::Program,
}

impl Program {
    pub fn link(context: &Gl, shaders: &[Shader]) -> Result<Self> {
        let gl = context.api();
        // SAFETY: takes no arguments.
        let program = Self {
            gl: context.clone(),
            name: unsafe { gl.create_program() }.map_err(Error::msg)?,
        };
        shaders
            .iter()
            .try_for_each(|shader| program.attach(shader))?;
        // SAFETY: glow passes the names as C strings, and sizes the log by asking GL.
        let (is_linked, log) = unsafe {
            for (slot, (attribute, _)) in (0..).zip(ATTRIBUTES) {
                gl.bind_attrib_location(program.name, slot, attribute);
            }
            gl.link_program(program.name);
            (
                gl.get_program_link_status(program.name),
                gl.get_program_info_log(program.name),
            )
        };
        let names = || {
            shaders
                .iter()
                .map(|shader| shader.name.as_str())
                .collect::<Vec<_>>()
                .join(", ")
        };
        ensure!(is_linked, "{} do not link:\n{}", names(), log.trim());
        Ok(program)
    }

    fn attach(&self, Shader { name, source }: &Shader) -> Result<()> {
        let gl = self.gl.api();
        let kind = if name.ends_with(".vert") {
            glow::VERTEX_SHADER
        } else {
            glow::FRAGMENT_SHADER
        };
        // SAFETY: glow passes the source with its length. A deleted shader lives on in its program.
        let (is_compiled, log) = unsafe {
            let shader = gl.create_shader(kind).map_err(Error::msg)?;
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            gl.attach_shader(self.name, shader);
            let outcome = (
                gl.get_shader_compile_status(shader),
                gl.get_shader_info_log(shader),
            );
            gl.delete_shader(shader);
            outcome
        };
        match first_faulty_line(&log, source) {
            _ if is_compiled => Ok(()),
            Some((number, line)) => bail!("{name}, line {number}: {}\n{}", line.trim(), log.trim()),
            None => bail!("{name} does not compile:\n{}", log.trim()),
        }
    }

    /// The name, GLSL type and location of each uniform that the compiler kept.
    pub fn uniforms(&self) -> Vec<(String, &'static str, Location)> {
        let gl = self.gl.api();
        let describe = |index| {
            // SAFETY: the index is below the count, and the name is GL's own.
            let (uniform, location) = unsafe {
                let uniform = gl.get_active_uniform(self.name, index)?;
                let location = gl.get_uniform_location(self.name, &uniform.name)?;
                (uniform, location)
            };
            let kind = match uniform.utype {
                glow::FLOAT => "float",
                glow::FLOAT_VEC2 => "vec2",
                glow::FLOAT_VEC3 => "vec3",
                glow::FLOAT_MAT4 => "mat4",
                glow::SAMPLER_2D => "sampler2D",
                glow::SAMPLER_CUBE => "samplerCube",
                _ => "",
            };
            Some((uniform.name, kind, location))
        };
        // SAFETY: takes no pointers.
        (0..unsafe { gl.get_active_uniforms(self.name) })
            .filter_map(describe)
            .collect()
    }

    /// Makes this the program that draws, and that the setters change.
    pub fn bind(&self) {
        // SAFETY: takes no pointers.
        unsafe { self.gl.api().use_program(Some(self.name)) }
    }

    pub fn set_integer(&self, at: &Location, value: i32) {
        // SAFETY: takes no pointers.
        unsafe { self.gl.api().uniform_1_i32(Some(at), value) }
    }

    pub fn set_numbers(&self, at: &Location, numbers: &[f32]) {
        let gl = self.gl.api();
        // SAFETY: glow derives each count from the slice's length.
        unsafe {
            match numbers.len() {
                1 => gl.uniform_1_f32_slice(Some(at), numbers),
                2 => gl.uniform_2_f32_slice(Some(at), numbers),
                _ => gl.uniform_3_f32_slice(Some(at), numbers),
            }
        }
    }

    pub fn set_matrix(&self, at: &Location, matrix: Mat4) {
        // Our matrices are stored in rows, and GL's in columns.
        let transpose = true;
        // SAFETY: the slice holds sixteen floats.
        unsafe {
            self.gl.api().uniform_matrix_4_f32_slice(
                Some(at),
                transpose,
                matrix.rows.as_flattened(),
            )
        }
    }
}

/// Drivers write a place as `0:12` or `0(12)`.
fn first_faulty_line<'a>(log: &str, source: &'a str) -> Option<(usize, &'a str)> {
    let error = log
        .lines()
        .find(|line| line.to_lowercase().contains("error"))?;
    let mut numbers = error
        .split(|each: char| !each.is_ascii_digit())
        .filter_map(|digits| digits.parse::<usize>().ok());
    let number = numbers.nth(1)?;
    Some((number, source.lines().nth(number.checked_sub(1)?)?))
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: the program is ours, and is not used again.
        unsafe { self.gl.api().delete_program(self.name) }
    }
}
