//! `compare --suite`

use serde_json::Value;

use crate::support::*;

const RIGHT: &str = "reflection --size 96x72 --against nvidia";
const WRONG: &str = "refraction --size 96x72 --against nvidia";

fn suite(lines: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("ci")).unwrap();
    sandbox.write("ci/suite.txt", lines.join("\r\n"));
    sandbox
}

#[test]
fn a_line_that_fails_or_is_refused_costs_only_itself() {
    let sandbox = suite(&[
        "\u{feff}# Paths are relative to this file.",
        WRONG,
        "",
        "reflection --glsl-fragment 'broken <1>.frag' --against nvidia",
        "reflection --no-such-flag",
        "reflection --window",
        "reflection --mesh 'open",
        &format!("{RIGHT} --shaders 'my shaders' -o sheet.png"),
    ]);
    sandbox.write("ci/broken <1>.frag", "#version 330 core\nnot GLSL");
    sandbox.run("shaders 'ci/my shaders'");
    let report = sandbox.json(2, "compare --suite ci/suite.txt --junit out.xml --states 2");
    let results = report["results"].as_array().unwrap();
    let column = |key: &str| Value::from_iter(results.iter().map(|result| result[key].clone()));
    assert_eq!(column("line"), Value::from([2, 4, 5, 6, 7, 8]));
    assert_eq!(
        column("pass"),
        Value::from([false, false, false, false, false, true])
    );
    assert!(results[0]["error"].is_null() && results[0]["within_1"].is_number());
    assert_eq!(results[5]["states"], 2);
    for (result, cause) in
        results[1..]
            .iter()
            .zip(["broken <1>.frag", "--no-such-flag", "--window", "quote"])
    {
        assert!(result["error"].as_str().unwrap().contains(cause));
    }
    assert!(sandbox.path("ci/sheet.png").exists());

    let xml = String::from_utf8(sandbox.read("out.xml")).unwrap();
    assert!(xml.contains(r#"tests="6" failures="1" errors="4""#));
    assert!(xml.contains("broken &lt;1&gt;.frag") && !xml.contains("<1>"));
}

#[test]
fn the_exit_status_is_that_of_the_worst_line() {
    let output = suite(&[RIGHT, RIGHT]).exits(0, "compare --suite ci/suite.txt");
    let summary = String::from_utf8_lossy(&output.stdout);
    assert_eq!(summary, "ci/suite.txt: 2 passed, 0 failed, 0 refused\n");
    assert!(String::from_utf8_lossy(&output.stderr).contains("2 of 2: PASS"));
    let output = suite(&[WRONG, RIGHT]).exits(1, "compare --suite ci/suite.txt");
    assert!(String::from_utf8_lossy(&output.stdout).contains("ci/suite.txt:1: FAIL"));
}

#[test]
fn a_suite_that_would_check_nothing_or_ignore_a_flag_is_refused() {
    let sandbox = suite(&["# nothing yet"]);
    sandbox.refuses("compare --suite ci/suite.txt", &["no comparison"]);
    sandbox.refuses("compare --suite missing.txt", &["missing.txt"]);
    let sandbox = suite(&[RIGHT]);
    sandbox.refuses("compare --suite ci/suite.txt --size 9x9", &["--size"]);
    sandbox.refuses("compare reflection --junit out.xml", &["--junit"]);
    sandbox.refuses(
        "compare --suite ci/suite.txt --junit ci/suite.txt",
        &["would replace"],
    );
}
