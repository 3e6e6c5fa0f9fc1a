//! `envbump matrix`

use anyhow::{Result, ensure};
use envbump::math::{Mat4, Vec3};
use serde_json::json;

use super::expression::{FACTORS, is_finite, parse};
use super::report::{Format, Report};
use crate::scene::parameter::parse_numbers;

#[derive(clap::Args)]
#[command(after_help = format!("Factors: {FACTORS}\n\n`rotate` is the tutorial's, and turns the opposite way to `gl-rotate`."))]
pub struct MatrixArguments {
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

pub fn run(arguments: MatrixArguments) -> Result<Report> {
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
