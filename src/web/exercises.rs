//! The exercises in the page. None is offered until the marker needs no process.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn course() -> String {
    "[]".into()
}

#[wasm_bindgen]
pub fn mark(exercise: &str, _answers: &str) -> Result<String, String> {
    Err(format!("there is no exercise {exercise}"))
}

#[wasm_bindgen]
pub struct Answer;

#[wasm_bindgen]
impl Answer {
    pub fn compile(_exercise: &str, _answers: &str) -> Option<Answer> {
        None
    }

    pub fn call(&self, _arguments: &str) -> Option<Vec<f32>> {
        None
    }
}
