//! The exercises themselves: for each, its cases, its right results and its known slips.

mod camera;
mod model;
mod random;
mod rays;
mod shaders;
mod slips;
mod spaces;

use super::exercise::Exercise;

/// In the order of the lessons.
pub static EXERCISES: [&Exercise; 14] = [
    &model::TRANSLATE,
    &model::ROTATE,
    &model::SCALE,
    &model::ORDER,
    &camera::LOOK_AT,
    &camera::PERSPECTIVE,
    &spaces::NORMAL_MATRIX,
    &spaces::CUBE_FACE,
    &rays::REFLECT,
    &shaders::REFLECTION,
    &rays::REFRACT,
    &rays::FRESNEL,
    &spaces::TANGENT_FRAME,
    &shaders::BUMP,
];
