//! The exercise folder and the table of version 1. `course-1` is as that release wrote it.

use super::*;

pub const COLUMNS: &str = "folder,passed,translate,rotate,scale,order,look-at,perspective,\
    normal-matrix,cube-face,reflect,reflection,refract,fresnel,tangent-frame,bump,mistakes";

#[test]
fn a_folder_of_version_1_gets_full_marks_and_the_same_table() {
    let sandbox = Sandbox::new();
    let mut files = Vec::new();
    for entry in fs::read_dir(format!("{ROOT}/tests/program/exercises/course-1")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap().to_owned();
        files.push((name, fs::read_to_string(path).unwrap()));
    }
    hand_in(&sandbox, "old", &files);
    let report = sandbox.json(1, "check old");
    let results = report["results"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(results.iter().map(outcome)),
        ["not-started"; 14]
    );

    for (file, _) in &files {
        hand_in(&sandbox, "old", &answer(exercise_of(file), &[]));
    }
    // A helper may have the name of an exercise that came later.
    let helper = "mat4 multiply(mat4 a, mat4 b) { return a * b; }\nmat4 model_matrix";
    hand_in(
        &sandbox,
        "old",
        &answer("order", &[("mat4 model_matrix", helper)]),
    );
    let output = sandbox.exits(0, "check old --csv marks.csv --time-limit 1");
    assert!(String::from_utf8_lossy(&output.stdout).contains("All 14 pass"));
    let table = format!("{COLUMNS}\r\n\"old\",14{},\"\"\r\n", ",1".repeat(14));
    assert_eq!(sandbox.read("marks.csv"), table.as_bytes());

    assert!(
        sandbox
            .exits(0, "exercises old")
            .stdout
            .starts_with(b"wrote 7 files and kept 16")
    );
    let output = sandbox.exits(1, "check old");
    assert!(String::from_utf8_lossy(&output.stdout).contains("Next: rotate-z"));
}
