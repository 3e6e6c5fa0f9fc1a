//! `envbump compare --suite FILE`: many comparisons in one process.

use std::env;
use std::io::Write;
use std::path::{self, Path};
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Value, json};

use super::report::{Format, Report};
use crate::system::files::{self, Draft};
use crate::system::messages::note;

/// What came of one line.
struct Case {
    line: usize,
    arguments: String,
    seconds: f32,
    /// The comparison as text and as JSON, or why it was refused.
    outcome: Result<(String, Value), String>,
}

impl Case {
    fn word(&self) -> &'static str {
        match &self.outcome {
            Ok((_, json)) if json["pass"] == true => "PASS",
            Ok(_) => "FAIL",
            Err(_) => "REFUSED",
        }
    }

    fn text(&self) -> &str {
        match &self.outcome {
            Ok((text, _)) | Err(text) => text.trim_end(),
        }
    }

    fn json(&self) -> Value {
        let mut json = json!({
            "line": self.line,
            "arguments": self.arguments,
            "pass": false,
            "error": self.outcome.as_ref().err(),
        });
        if let Ok((_, Value::Object(keys))) = &self.outcome {
            for (key, value) in keys {
                json[key] = value.clone();
            }
        }
        json
    }
}

/// Calls `compare` with the words of each line, in the suite's folder.
pub fn run(
    suite: &Path,
    junit: Option<&Path>,
    format: Format,
    mut compare: impl FnMut(&[String]) -> Result<(String, Value)>,
) -> Result<Report> {
    let bytes = files::about(suite, || files::read(suite))?;
    let text = files::text(&bytes).replace("\r\n", "\n");
    let lines = comparisons(&text);
    let name = suite.display().to_string();
    ensure!(
        !lines.is_empty(),
        "{name} has no comparison; each line takes the arguments of one `compare`"
    );
    let mut junit_path = None;
    if let Some(path) = junit {
        junit_path = Some(path::absolute(files::check_output(path)?)?);
    }
    env::set_current_dir(files::folder(suite)).context(name.clone())?;

    let mut cases = Vec::new();
    for (index, &(line, arguments)) in lines.iter().enumerate() {
        let start = Instant::now();
        let outcome = words(arguments).and_then(|words| compare(&words));
        let case = Case {
            line,
            arguments: arguments.into(),
            seconds: start.elapsed().as_secs_f32(),
            outcome: outcome.map_err(|error| format!("{error:#}")),
        };
        let (done, word) = (index + 1, case.word());
        note(&format!("{done} of {}: {word} {name}:{line}", lines.len()));
        cases.push(case);
    }

    if let Some(path) = junit_path {
        let xml = to_junit(&name, &cases);
        Draft::new(&path, |file| Ok(file.write_all(xml.as_bytes())?))?.publish()?;
    }
    let [passed, failed, refused] = counts(&cases);
    let json = json!({
        "pass": passed == cases.len(),
        "passed": passed,
        "failed": failed,
        "refused": refused,
        "results": Vec::from_iter(cases.iter().map(Case::json)),
    });
    Ok(Report {
        passed: failed == 0,
        is_incomplete: refused > 0,
        ..format.report(summary(&name, &cases), json)
    })
}

/// Each line that is neither empty nor a comment, with its number.
fn comparisons(text: &str) -> Vec<(usize, &str)> {
    let lines = (1..).zip(text.split(['\n', '\r']).map(str::trim));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    lines.collect()
}

/// A line may also be a whole command, as `compare` prints them.
fn words(line: &str) -> Result<Vec<String>> {
    let mut words = shlex::split(line)
        .ok_or_else(|| anyhow!("a quote is not closed, or the line ends in a backslash"))?;
    for opening in ["envbump", "compare"] {
        if words.first().is_some_and(|first| first == opening) {
            words.remove(0);
        }
    }
    Ok(words)
}

fn counts(cases: &[Case]) -> [usize; 3] {
    ["PASS", "FAIL", "REFUSED"].map(|word| cases.iter().filter(|case| case.word() == word).count())
}

/// All that is known of each line that did not pass, and then the counts.
fn summary(name: &str, cases: &[Case]) -> String {
    let mut text = String::new();
    for case in cases.iter().filter(|case| case.word() != "PASS") {
        text += &format!("{name}:{}: {} {}\n", case.line, case.word(), case.arguments);
        for line in case.text().lines() {
            text += &format!("    {line}\n");
        }
        text.push('\n');
    }
    let [passed, failed, refused] = counts(cases);
    text + &format!("{name}: {passed} passed, {failed} failed, {refused} refused\n")
}

fn to_junit(name: &str, cases: &[Case]) -> String {
    let [_, failed, refused] = counts(cases);
    let name = escaped(name);
    let totals = format!(
        r#"name="{name}" tests="{}" failures="{failed}" errors="{refused}" time="{:.3}""#,
        cases.len(),
        cases.iter().map(|case| case.seconds).sum::<f32>()
    );
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {totals}>\n<testsuite {totals}>\n"
    );
    for case in cases {
        let text = escaped(case.text());
        let body = match case.word() {
            "PASS" => format!("<system-out>{text}</system-out>"),
            "FAIL" => format!(r#"<failure message="the port differs">{text}</failure>"#),
            _ => format!(r#"<error message="refused">{text}</error>"#),
        };
        xml += &format!(
            "<testcase classname=\"{name}\" name=\"{}\" file=\"{name}\" line=\"{}\" \
             time=\"{:.3}\">{body}</testcase>\n",
            escaped(&case.arguments),
            case.line,
            case.seconds
        );
    }
    xml + "</testsuite>\n</testsuites>\n"
}

/// Text for an element or an attribute. XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let mut xml = String::new();
    for each in text.chars() {
        match each {
            '&' => xml += "&amp;",
            '<' => xml += "&lt;",
            '>' => xml += "&gt;",
            '"' => xml += "&quot;",
            '\n' | '\t' => xml.push(each),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => xml.push(char::REPLACEMENT_CHARACTER),
            _ => xml.push(each),
        }
    }
    xml
}

#[test]
fn lines_keep_their_numbers_and_are_split_as_in_a_shell() {
    let text = "# forty shaders\n\n  reflection --mesh 'my mesh.obj' # why\rbump \"open\n";
    let [(3, first), (4, second)] = comparisons(text)[..] else {
        panic!("{:?}", comparisons(text));
    };
    let expected = ["reflection", "--mesh", "my mesh.obj"];
    assert_eq!(words(first).unwrap(), expected);
    assert_eq!(
        words(&format!("envbump compare {first}")).unwrap(),
        expected
    );
    assert!(words(second).is_err());
}

#[test]
fn a_users_text_stays_text_in_junit() {
    let case = Case {
        line: 7,
        arguments: r#"--mesh "<a&b>""#.into(),
        seconds: 0.5,
        outcome: Err("]]></error>\u{1b}[0m".into()),
    };
    let xml = to_junit("a&b.txt", &[case]);
    assert!(xml.contains(r#"name="--mesh &quot;&lt;a&amp;b&gt;&quot;" file="a&amp;b.txt""#));
    assert!(xml.contains("]]&gt;&lt;/error&gt;\u{fffd}[0m</error>"));
    assert!(xml.contains(r#"tests="1" failures="0" errors="1""#));
}
