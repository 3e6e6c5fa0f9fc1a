//! Marks a function: runs it on the GPU with many arguments, and compares the results with `math`'s.

use anyhow::Result;
use envbump::math::Vec3;
use fastrand::Rng;

use super::exercise::{Change, Function, Slip};
use super::mark::Mark;
use super::source::{self, StudentFile};
use super::value::Value;
use crate::gl::{DrawState, Framebuffer, Gl, Precision, Program, Shader, Stage, VertexArray};
use crate::mesh::Mesh;

const CASES: usize = 200;
/// This leaves room for a GPU's rough sines, and for a π of 3.1416.
const TOLERANCE: f32 = 0.001;
/// A slip can make a formula far more sensitive to rounding than the right one is.
const ROUGH_TOLERANCE: f32 = 0.01;
const MOST_SLIPS_AT_ONCE: u32 = 3;

/// Each case is one row of pixels: four for the rows of its result, and then one that is negative
/// if a loop had to be cut short.
const WIDTH: usize = 5;

const PLACE_ROW: &str = "\
in vec2 position;
uniform float envbump_case;
uniform float envbump_cases;
void main() {
    vec2 place = vec2(position.x, (envbump_case + position.y) / envbump_cases);
    gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);
}";

struct Case {
    arguments: Vec<Value>,
    expected: Value,
    found: Value,
}

pub fn mark(gl: &Gl, function: &Function, answer: &StudentFile) -> Result<Mark> {
    let program = match link(gl, function, answer) {
        Ok(program) => program,
        Err(mark) => return Ok(mark),
    };
    let mut random = Rng::with_seed(1);
    let all = Vec::from_iter((0..CASES).map(|case| (function.arguments)(case, &mut random)));
    let pixels = run(gl, &program, &all)?;

    let mut cases = Vec::new();
    for (arguments, pixels) in all.into_iter().zip(pixels.chunks(WIDTH)) {
        if pixels[WIDTH - 1][0] < 0.0 {
            return Ok(source::endless_loop());
        }
        let expected = (function.expected)(&arguments);
        let mut found = Vec::new();
        for row in &pixels[..expected.0.len() / expected.width()] {
            found.extend(&row[..expected.width()]);
        }
        cases.push(Case {
            arguments,
            expected,
            found: Value(found),
        });
    }
    Ok(judge(function, &cases))
}

fn link(gl: &Gl, function: &Function, answer: &StudentFile) -> Result<Program, Mark> {
    let caller = caller(function);
    let link_with = |fragment: Shader| {
        let vertex = answer.shader(Stage::Vertex, ["", PLACE_ROW, ""]);
        Program::link(gl, &[vertex, fragment])
    };
    let plain = answer.guarded(Stage::Fragment, "", &caller);
    let mut strict = plain.clone();
    if let Some(built_in) = function.forbidden {
        // Under another name, the student's own variable or helper still works, while a call of the
        // built-in finds nothing, whatever macro it hides in.
        let mut answer = answer.clone();
        answer.text = without_undef(&answer.code(), built_in);
        let renaming = format!("#define {built_in} envbump_own_{built_in}");
        strict = answer.guarded(Stage::Fragment, &renaming, &caller);
    }
    if let Ok(program) = link_with(strict) {
        return Ok(program);
    }

    if let Err(error) = answer.compile_alone(gl) {
        return Err(source::does_not_compile(&error));
    }
    if let Some(built_in) = function.forbidden
        && link_with(plain).is_ok()
    {
        let message = format!("This calls GLSL's own `{built_in}`, but writing that is the task.");
        return Err(Mark::failed("built-in", message));
    }
    let message = format!(
        "{} compiles, but it must have this function, with just this name and these types:\n    {}",
        answer.name, function.signature
    );
    Err(Mark::failed("signature", message))
}

/// Blanks each `#undef` of a name, which would bring the built-in back.
fn without_undef(code: &str, name: &str) -> String {
    let mut kept = String::new();
    for line in code.lines() {
        if line.replace([' ', '\t'], "") != format!("#undef{name}") {
            kept += line;
        }
        kept += "\n";
    }
    kept
}

/// The GLSL that calls the function with uniforms, and shows a row of its result in each pixel.
fn caller(function: &Function) -> String {
    let mut uniforms = String::new();
    let mut arguments = Vec::new();
    for (index, (kind, _)) in function.parameters().iter().enumerate() {
        uniforms += &format!("uniform {kind} envbump_{index};\n");
        arguments.push(format!("envbump_{index}"));
    }
    let arguments = arguments.join(", ");
    let (kind, name) = function.head();
    let rows = match kind {
        "float" => "mat4(envbump_result)",
        "vec3" => "mat4(mat3(envbump_result, vec3(0.0), vec3(0.0)))",
        _ => "transpose(mat4(envbump_result))",
    };
    format!(
        "{uniforms}
        out vec4 envbump_pixel;
        void main() {{
            {kind} envbump_result = {name}({arguments});
            mat4 envbump_rows = {rows};
            envbump_pixel = vec4(envbump_is_stuck ? -1.0 : 0.0);
            if (gl_FragCoord.x < 4.0) envbump_pixel = envbump_rows[3];
            if (gl_FragCoord.x < 3.0) envbump_pixel = envbump_rows[2];
            if (gl_FragCoord.x < 2.0) envbump_pixel = envbump_rows[1];
            if (gl_FragCoord.x < 1.0) envbump_pixel = envbump_rows[0];
        }}"
    )
}

fn run(gl: &Gl, program: &Program, cases: &[Vec<Value>]) -> Result<Vec<[f32; 4]>> {
    let square = Mesh {
        positions: vec![[0.0; 3], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]],
        triangles: vec![[0, 1, 2], [0, 2, 3]],
        ..Mesh::default()
    };
    let square = VertexArray::new(gl, &square)?;
    let framebuffer = Framebuffer::new(gl, [WIDTH as u32, CASES as u32], Precision::Floats)?;
    framebuffer.clear(Vec3::ZERO);
    gl.set(DrawState::default());
    program.bind();
    program.set("envbump_cases", CASES as f32);
    for (case, arguments) in cases.iter().enumerate() {
        program.set("envbump_case", case as f32);
        for (index, argument) in arguments.iter().enumerate() {
            let name = format!("envbump_{index}");
            match argument.width() {
                4 => program.set(&name, argument.matrix()),
                _ => program.set(&name, argument.0.as_slice()),
            }
        }
        square.draw();
    }
    Ok(framebuffer
        .read_floats()?
        .rchunks(framebuffer.size()[0] as usize)
        .flatten()
        .copied()
        .collect())
}

fn judge(function: &Function, cases: &[Case]) -> Mark {
    let is_wrong = |case: &&Case, tolerance| !case.found.is_near(&case.expected, tolerance);
    let wrong = Vec::from_iter(cases.iter().filter(|case| is_wrong(case, TOLERANCE)));
    let Some(first) = wrong.first() else {
        return Mark::right(format!("Right in all {CASES} cases."));
    };
    let plainly_wrong = wrong.iter().find(|case| is_wrong(case, ROUGH_TOLERANCE));
    let evidence = evidence(function, plainly_wrong.unwrap_or(first), wrong.len());
    if plainly_wrong.is_none() {
        let advice = "This is nearly right. Has a constant too few digits? radians() knows π.";
        return Mark::failed("imprecise", format!("{advice}\n{evidence}"));
    }
    Mark::wrong(&slips_in(function, cases), &evidence)
}

/// The fewest slips that together give the student's result in every case, if any do.
fn slips_in(function: &Function, cases: &[Case]) -> Vec<&'static Slip<Change>> {
    let all = function.slips;
    // Each bit of a number says whether one slip is in the set.
    let mut sets = Vec::from_iter(1..1u32 << all.len());
    sets.retain(|set| set.count_ones() <= MOST_SLIPS_AT_ONCE);
    sets.sort_by_key(|set| set.count_ones());
    for set in sets {
        let chosen = (0..all.len()).filter(|index| set & (1 << index) != 0);
        let slips = Vec::from_iter(chosen.map(|index| &all[index]));
        let mut compared = 0;
        let fits = cases.iter().all(|case| {
            let Some(result) = result_with(&slips, function, &case.arguments) else {
                return true;
            };
            compared += 1;
            case.found.is_near(&result, ROUGH_TOLERANCE)
        });
        // A few cases might agree by chance.
        if fits && compared >= CASES / 10 {
            return slips;
        }
    }
    Vec::new()
}

/// What the function gives if it has these slips, unless that could be anything.
fn result_with(slips: &[&Slip<Change>], function: &Function, given: &[Value]) -> Option<Value> {
    let mut arguments = given.to_vec();
    for slip in slips {
        if let Change::Arguments(change) = slip.how {
            change(&mut arguments);
        }
    }
    let mut result = (function.expected)(&arguments);
    for slip in slips {
        match slip.how {
            Change::Result(change) => result = change(&arguments, result),
            Change::RightOnlyIf(is_right) if !is_right(&arguments) => return None,
            _ => {}
        }
    }
    // GLSL leaves undefined what Rust calls not a number.
    let is_defined = result.0.iter().all(|number| number.is_finite());
    is_defined.then_some(result)
}

fn evidence(function: &Function, case: &Case, wrong: usize) -> String {
    let mut text = format!("Wrong in {wrong} of {CASES} cases, such as this one");
    if case.expected.0.len() > 3 {
        text += " (matrices are shown as on paper)";
    }
    text += ":";
    let names = function.parameters().into_iter().map(|(_, name)| name);
    let results = [("expected", &case.expected), ("yours", &case.found)];
    for (mut label, value) in names.zip(&case.arguments).chain(results) {
        for line in value.to_string().lines() {
            text += &format!("\n    {label:<12}{line}");
            label = "";
        }
    }
    if case.found.0.iter().any(|number| !number.is_finite()) {
        text +=
            "\nNaN and inf come from dividing by zero, or from sqrt or pow of a negative number.";
    }
    text
}
