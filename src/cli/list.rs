//! `envbump list`

use serde_json::json;

use super::{Format, Report, table};
use crate::scene::parameter::{Parameter, format_numbers};
use crate::scene::{COLOUR_MAPS, DEMOS, Demo, NORMAL_MAPS, Scene, VIEWS, Variant};
use crate::tools::meshes;
use crate::tools::pictures::environment;

pub fn run(format: Format) -> Report {
    let built_ins: [(_, &[_]); 4] = [
        ("mesh", &meshes::BUILT_IN),
        ("env", &environment::BUILT_IN),
        ("texture", &COLOUR_MAPS),
        ("normal-map", &NORMAL_MAPS),
    ];
    let mut meanings: Vec<&Parameter> = DEMOS.iter().flat_map(Demo::parameters).collect();
    meanings.sort_by_key(|parameter| parameter.slot as usize);
    meanings.dedup_by_key(|parameter| parameter.slot);

    let sections = [
        ("Demos", DEMOS.iter().map(describe).collect()),
        (
            "Parameters, for --set",
            table(
                meanings
                    .iter()
                    .map(|parameter| (parameter.name, parameter.meaning.into())),
            ),
        ),
        (
            "Built-in assets",
            built_ins
                .iter()
                .map(|(flag, names)| format!("--{flag:<16}{}\n", names.join(", ")))
                .collect(),
        ),
        (
            "Views, for --view",
            table(VIEWS.iter().map(|view| (view.name, view.meaning.into()))),
        ),
    ];
    let json = json!({
        "demos": DEMOS.iter().map(to_json).collect::<Vec<_>>(),
        "built_in": serde_json::Map::from_iter(built_ins.map(|(flag, names)| (flag.into(), json!(names)))),
        "views": VIEWS.iter().map(|view| view.name).collect::<Vec<_>>(),
    });
    format.report(
        sections
            .map(|(title, body)| format!("{title}\n\n{body}"))
            .join("\n"),
        json,
    )
}

fn variants(demo: &Demo) -> Vec<&str> {
    demo.variants.iter().map(Variant::name).collect()
}

fn start(demo: &'static Demo, parameter: &Parameter) -> &'static [f32] {
    Scene::new(demo, &demo.variants[0]).start(parameter)
}

fn describe(demo: &'static Demo) -> String {
    let values: Vec<_> = demo
        .parameters()
        .map(|parameter| {
            format!(
                "{}={}",
                parameter.name,
                format_numbers(start(demo, parameter))
            )
        })
        .collect();
    let values = values.chunks(4).map(|line| ("", line.join("  ")));
    table(
        [
            (demo.name, demo.summary.into()),
            ("", format!("variants: {}", variants(demo).join(", "))),
        ]
        .into_iter()
        .chain(values),
    )
}

fn to_json(demo: &'static Demo) -> serde_json::Value {
    let parameter = |parameter: &Parameter| json!({ "name": parameter.name, "meaning": parameter.meaning, "default": start(demo, parameter), "range": parameter.range });
    json!({
        "name": demo.name,
        "summary": demo.summary,
        "variants": variants(demo),
        "sample": demo.sample.as_ref().map(|sample| sample.folder),
        "parameters": demo.parameters().map(parameter).collect::<Vec<_>>(),
    })
}
