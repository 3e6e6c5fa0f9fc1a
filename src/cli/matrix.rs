//! `envbump matrix`

use anyhow::{Result, anyhow, bail, ensure};
use envbump::math::{Mat4, Vec3, look_at, perspective, rotate, scale, translate};
use serde_json::json;

use super::{Format, Report};
use crate::scene::parameter::parse_numbers;

const FACTORS: &str = "translate(x,y,z), rotate(degrees,x,y,z), gl-rotate(degrees,x,y,z), scale(s) or scale(x,y,z), \
    look-at(eye x,y,z [, target x,y,z [, up x,y,z]]), perspective(degrees,aspect,near,far)";

#[derive(clap::Args)]
#[command(after_help = format!("Factors: {FACTORS}\n\n`rotate` is the tutorial's, and turns the opposite way to `gl-rotate`."))]
pub struct Arguments {
    /// Factors with * between them; the one on the right acts first
    expression: String,
    /// A point to send through the factors
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    point: Option<Vec3>,
    #[command(flatten)]
    format: Format,
}

fn point(text: &str) -> Result<Vec3> {
    parse_numbers(text, 3).map(|numbers| Vec3::new(numbers[0], numbers[1], numbers[2]))
}

struct Call<'a> {
    start: usize,
    text: &'a str,
    name: &'a str,
    numbers: Vec<f32>,
}

peg::parser! {
    grammar syntax() for str {
        pub rule product() -> Vec<Call<'input>> = _ calls:call() ++ (_ "*" _) _ { calls }

        rule call() -> Call<'input> = start:position!() text:&($([^')']* ")"?)) name:name() _ "(" _ numbers:number() ** (_ "," _) _ ")" {
            Call { start, text, name, numbers }
        }

        rule name() -> &'input str = quiet! { $(['a'..='z' | 'A'..='Z'] ['a'..='z' | 'A'..='Z' | '-' | '_']*) } / expected!("a name like rotate")

        rule number() -> f32 = quiet! {
            digits:$(['+' | '-']? ['0'..='9' | '.']+ (['e' | 'E'] ['+' | '-']? ['0'..='9']+)?) {?
                digits.parse().ok().filter(|number: &f32| number.is_finite()).ok_or("")
            }
        } / expected!("a finite number")

        rule _ = quiet! { [' ' | '\t' | '\r' | '\n']* }
    }
}

fn build(Call { name, numbers, .. }: &Call) -> Result<Mat4> {
    let looking = |eye: Vec3, target: Vec3, up: Vec3| {
        ensure!(
            (eye - target).cross(up) != Vec3::ZERO,
            "the eye must be away from the target, and not look along up"
        );
        Ok(look_at(eye, target, up))
    };
    let vector = |first: usize| Vec3::new(numbers[first], numbers[first + 1], numbers[first + 2]);
    let matrix = match (
        name.to_lowercase().replace(['-', '_'], "").as_str(),
        &numbers[..],
    ) {
        ("translate", [_, _, _]) => translate(vector(0)),
        ("rotate", &[degrees, _, _, _]) => rotate(degrees, vector(1)),
        ("glrotate" | "glrotatef" | "rotategl", &[degrees, _, _, _]) => rotate(-degrees, vector(1)),
        ("scale", &[factor]) => scale([factor; 3].into()),
        ("scale", [_, _, _]) => scale(vector(0)),
        ("lookat", [_, _, _]) => looking(vector(0), Vec3::ZERO, Vec3::Y)?,
        ("lookat", [_, _, _, _, _, _]) => looking(vector(0), vector(3), Vec3::Y)?,
        ("lookat", [_, _, _, _, _, _, _, _, _]) => looking(vector(0), vector(3), vector(6))?,
        ("perspective", &[degrees, aspect, near, far]) => perspective(degrees, aspect, near, far),
        _ => bail!(
            "there is no `{name}` of {} numbers; there are {FACTORS}",
            numbers.len()
        ),
    };
    ensure!(
        is_finite(matrix.rows.as_flattened()),
        "these numbers make it divide by zero, or overflow"
    );
    Ok(matrix)
}

fn is_finite(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.is_finite())
}

/// Each factor's text and matrix, from left to right.
fn parse(expression: &str) -> Result<Vec<(&str, Mat4)>> {
    let point_at = |offset: usize, problem: String| {
        let shown = expression.replace(['\t', '\r', '\n'], " ");
        let before = expression[..offset].chars().count();
        let (column, indent) = (before + 1, " ".repeat(before));
        anyhow!("at column {column} of the expression, {problem}\n  {shown}\n  {indent}^")
    };
    let calls = syntax::product(expression).map_err(|error| {
        point_at(
            error.location.offset,
            format!("expected {}", error.expected),
        )
    })?;
    calls
        .iter()
        .map(|call| {
            Ok((
                call.text,
                build(call).map_err(|error| point_at(call.start, error.to_string()))?,
            ))
        })
        .collect()
}

pub fn run(arguments: Arguments) -> Result<Report> {
    let factors = parse(&arguments.expression)?;
    let product = factors
        .iter()
        .fold(Mat4::IDENTITY, |product, &(_, factor)| product * factor);
    ensure!(
        is_finite(product.rows.as_flattened()),
        "the product overflows"
    );

    let grid = |(name, matrix): &(&str, Mat4)| {
        format!(
            "{name}\n{}\n\n",
            matrix.rows.map(|numbers| row(&numbers)).join("\n")
        )
    };
    let shown_product = (factors.len() > 1).then_some(("product", product));
    let mut text: String = factors.iter().chain(&shown_product).map(grid).collect();
    let each = factors
        .iter()
        .map(|(name, matrix)| json!({ "name": name, "matrix": matrix.rows }));
    let mut json = json!({ "matrix": product.rows, "factors": each.collect::<Vec<_>>() });

    if let Some(start) = arguments.point {
        let mut point = start.extend(1.0);
        text += &format!(
            "the point, from right to left\n{}   at the start\n",
            row(&point)
        );
        for (name, factor) in factors.iter().rev() {
            point = *factor * point;
            text += &format!("{}   after {name}\n", row(&point));
        }
        ensure!(is_finite(&point), "the point overflows");
        if point[3] != 1.0 && point[3] != 0.0 {
            text += &format!(
                "{}   divided by w\n",
                row(&point.map(|number| number / point[3]))
            );
        }
        json["point"] = json!(point);
    }
    Ok(arguments
        .format
        .report(text.trim_end().to_owned() + "\n", json))
}

fn row(numbers: &[f32; 4]) -> String {
    // What rounds to zero is shown without a sign.
    numbers
        .iter()
        .map(|&number| format!(" {:>9.4}", if number.abs() < 5e-5 { 0.0 } else { number }))
        .collect()
}
