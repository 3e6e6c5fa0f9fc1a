//! `matrix` with a student's own numbers: literal matrices, `inverse` and `transpose`.

use crate::support::*;

#[track_caller]
fn assert_equal(left: &str, right: &str) {
    let entries = |expression: &str| -> Vec<f64> {
        let result = Sandbox::new().json(0, &format!("matrix '{expression}'"));
        (0..4).flat_map(|i| numbers(&result["matrix"][i])).collect()
    };
    for (a, b) in entries(left).into_iter().zip(entries(right)) {
        let is_close = (a - b).abs() <= 1e-5 * b.abs().max(1.0);
        assert!(is_close, "{left} has {a} where {right} has {b}");
    }
}

#[test]
fn a_literal_matrix_is_read_in_rows_however_it_is_spaced() {
    for literal in [
        "[0,1,0,4; -1,0,0,5; 0,0,1,6; 0,0,0,1]",
        "[ 0 1 0 4; −1 0 0 5; 0 0 2/2 6; 0 0 0 1; ]",
        "[0 1 0 4\r\n-1 0 0 5\r\n0 0 1 6\r\n0 0 0 1]",
        "[[0, 1, 0, 4], [-1, 0, 0, 5], [0, 0, 1, 6], [0, 0, 0, 1]]",
        "translate(4,5,6) * [0,1,0; -1,0,0; 0,0,1]",
    ] {
        assert_equal(literal, "translate(4,5,6) * rotate(90,0,0,1)");
    }
}

#[test]
fn inverse_and_transpose_take_whole_products() {
    assert_equal(
        "inverse(translate(1,2,3) * rotate(30,1,2,3) * scale(2))",
        "scale(1/2) * rotate(-30,1,2,3) * translate(-1,-2,-3)",
    );
    assert_equal("transpose(rotate(30,1,2,3))", "gl-rotate(30,1,2,3)");
    assert_equal(
        "Transpose( inverse((rotate(30,1,2,3)) * scale(2,4,1)) )",
        "rotate(30,1,2,3) * scale(0.5,0.25,1)",
    );
    assert_equal(
        "inverse(perspective(90,1,1,3))",
        "[1,0,0,0; 0,1,0,0; 0,0,0,-1; 0,0,-1/3,2/3]",
    );
    // Neither a tiny determinant nor a long way is a reason to refuse.
    assert_equal(
        "inverse(translate(1e9,0,0) * scale(1e-6))",
        "scale(1e6) * translate(-1e9,0,0)",
    );
}

#[test]
fn the_textbook_builders_are_there() {
    assert_equal("rotate-z(90)", "[0,-1,0; 1,0,0; 0,0,1]");
    assert_equal("rodrigues(120,1,1,1)", "[0,0,1; 1,0,0; 0,1,0]");
    assert_equal(
        "orthographic(0,8,0,4,1,3)",
        "scale(1/4,1/2,-1) * translate(-4,-2,2)",
    );
}

#[test]
fn a_translation_moves_a_point_and_not_a_direction() {
    let result = Sandbox::new().json(
        0,
        "matrix 'translate(1,2,3) * scale(2)' --point 1,0,0 --direction -1,0,0",
    );
    assert_eq!(numbers(&result["point"]), [3.0, 2.0, 3.0, 1.0]);
    assert_eq!(numbers(&result["direction"]), [-2.0, 0.0, 0.0, 0.0]);
}

#[test]
fn what_has_no_answer_is_refused_at_its_place() {
    let refuses = |expression: &str, words: &[&str]| {
        Sandbox::new().refuses(&format!("matrix '{expression}'"), words);
    };
    refuses(
        "scale(2) * inverse(scale(1,0,1))",
        &["column 12", "no inverse"],
    );
    refuses("inverse([.1,.2,.3; .4,.5,.6; .7,.8,.9])", &["no inverse"]);
    refuses(
        "inverse(rotate(30,1,2,3) * scale(1,0,1) * rotate(50,3,1,2))",
        &["no inverse"],
    );
    refuses("inverse([1,0,0; 0,1; 0,0,1,0])", &["column 9", "[3, 2, 4]"]);
    refuses("invert(scale(2))", &["invert", "inverse("]);
    refuses("scale(1/0)", &["column 7", "finite"]);
    // This is nearly the longest command that Windows takes.
    refuses(&"(".repeat(30_000), &["fewer brackets"]);
}
