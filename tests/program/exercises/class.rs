//! Many folders at once, as students really hand them in.

use super::*;

#[test]
fn a_file_counts_however_it_was_saved() {
    let text = format!("// é\n{}", answer("look-at", &[])[0].1);
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(order))
    };
    let plain = || text.clone().into_bytes();
    let files = [
        ("05-look-at.glsl", text.replace('\n', "\r\n").into_bytes()),
        ("05-look-at.glsl", text.replace('\n', "\r").into_bytes()),
        ("05-look-at.glsl", format!("\u{feff}{text}").into_bytes()),
        ("05-look-at.glsl", utf16(u16::to_le_bytes)),
        ("05-look-at.glsl", utf16(u16::to_be_bytes)),
        ("05-look-at.glsl", [b"// \xe9", &plain()[5..]].concat()),
        ("05-Look-At.GLSL", plain()),
        ("look_at.glsl", plain()),
        ("LookAt.glsl", plain()),
        ("05-look-at.glsl.txt", plain()),
        ("05-look-at (1).glsl", plain()),
        ("hand-in/course/05-look-at.glsl", plain()),
    ];
    let sandbox = Sandbox::new();
    for (index, (name, bytes)) in files.iter().enumerate() {
        let path = sandbox.path(format!("lab/{index}/{name}"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        fs::write(path.with_file_name("._05-look-at.glsl"), "\0").unwrap();
    }
    let report = sandbox.json(1, "check 'lab/*' --time-limit 90");
    let results = report["results"].as_array().unwrap();
    assert_eq!(results.len(), 14 * files.len());
    for result in results {
        let expected = if result["exercise"] == "look-at" {
            "pass"
        } else {
            "missing"
        };
        assert_eq!(outcome(result), expected, "{result}");
    }
}

#[test]
fn a_file_that_is_unclear_is_named() {
    let sandbox = Sandbox::new();
    sandbox.run("exercises a");
    // The built-in shaders, which a lesson has the reader write out, are no answer.
    sandbox.run("shaders a/lesson2");
    sandbox.write("a/my-translate.glsl", &answer("translate", &[])[0].1);
    sandbox.write("a/one-rotate.glsl", "one");
    sandbox.write("a/two-rotate.glsl", "two");
    sandbox.write("a/03-scale.glsl", "");
    sandbox.write("a/border.glsl", "no exercise");
    sandbox.write("a/05-look-at.glsl", b"PK\x03\x04\0\0");
    sandbox.write("a/06-perspective.glsl", " ".repeat(300_000));
    sandbox.write("a/09-reflect.glsl", &answer("refract", &[])[0].1);
    fs::remove_file(sandbox.path("a/12-fresnel.glsl")).unwrap();

    let report = sandbox.json(1, "check a --time-limit 90");
    for (name, expected, words) in [
        ("translate", "pass", "01-translate.glsl was not checked"),
        ("rotate", "ambiguous", "one-rotate.glsl and two-rotate.glsl"),
        ("scale", "unreadable", "03-scale.glsl: the file is empty"),
        ("order", "not-started", ""),
        ("look-at", "unreadable", "not plain text"),
        ("perspective", "unreadable", "256 KiB"),
        ("reflect", "signature", "reflect_ray"),
        ("reflection", "not-started", ""),
        ("fresnel", "missing", "12-fresnel.glsl"),
    ] {
        let result = result(&report, "a", name);
        assert_eq!(outcome(result), expected, "{result}");
        assert!(
            result["message"].as_str().unwrap().contains(words),
            "{result}"
        );
    }
}

#[test]
fn the_table_has_a_row_for_each_folder() {
    let sandbox = Sandbox::new();
    solve(&sandbox, "=1+1");
    sandbox.run("exercises 'Zoë, Z'");
    hand_in(&sandbox, "Zoë, Z", &answer("rotate", &[]));
    hand_in(&sandbox, "Zoë, Z", &answer("reflect", &[("- 2", "+ 2")]));
    sandbox.write("late.zip", "PK");

    let output = sandbox.exits(
        1,
        "check =1+1 'Zoë, Z' late.zip --csv marks.csv --time-limit 90",
    );
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(
        printed.contains(" 1 of 14  .+......x.....  Zoë, Z"),
        "{printed}"
    );
    assert!(String::from_utf8_lossy(&output.stderr).contains("late.zip is a file"));

    let table = String::from_utf8(sandbox.read("marks.csv")).unwrap();
    let rows = Vec::from_iter(table.lines());
    assert_eq!(rows.len(), 4);
    assert_eq!(
        rows[0],
        format!("\u{feff}folder,passed,{},mistakes", NAMES.join(","))
    );
    assert_eq!(rows[1], format!("\"'=1+1\",14{},\"\"", ",1".repeat(14)));
    assert_eq!(
        rows[2],
        "\"Zoë, Z\",1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,\"reflect: sign\""
    );
    assert!(rows[3].starts_with("\"late.zip\",0,"));
}

/// A loop in a macro is not counted, and softpipe never breaks one off.
fn hanging_answer() -> Vec<(String, String)> {
    let endless = "\n#define SPIN while (offset.x > -99.0) matrix[0][0] += 1.0;\nSPIN return";
    answer("translate", &[("return", endless)])
}

#[test]
fn an_answer_that_hangs_the_driver_costs_only_itself() {
    let sandbox = Sandbox::new().with(SOFTPIPE);
    hand_in(&sandbox, "a", &hanging_answer());
    hand_in(&sandbox, "a", &answer("rotate", &[]));
    let report = sandbox.json(1, "check a");
    assert_eq!(outcome(result(&report, "a", "translate")), "timeout");
    assert_eq!(outcome(result(&report, "a", "rotate")), "pass");
}

#[test]
fn an_answer_that_crashes_the_driver_costs_only_itself_on_linux() {
    // Mesa's compiler overflows its stack on an expression as deep as this. Wine then hangs.
    let deep = format!("vec4(offset{}", "+offset".repeat(35_000));
    let sandbox = Sandbox::new();
    hand_in(
        &sandbox,
        "a",
        &answer("translate", &[("vec4(offset", &deep)]),
    );
    hand_in(&sandbox, "a", &answer("rotate", &[]));
    let report = sandbox.json(1, "check a --time-limit 90");
    assert_eq!(outcome(result(&report, "a", "translate")), "crash");
    assert_eq!(outcome(result(&report, "a", "rotate")), "pass");
}
