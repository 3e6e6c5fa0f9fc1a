#version 330 core

in vec4 position;
in vec3 normal;
in vec2 texcoord;

out vec2 uv;
out float rim;

uniform mat4 model_view_projection;
uniform mat4 world;
uniform vec3 eye_world;
uniform float rim_power = 2.0;

void main() {
    gl_Position = model_view_projection * position;
    uv = texcoord;
    vec3 normal_world = normalize(mat3(world) * normal);
    vec3 to_eye_world = normalize(eye_world - (world * position).xyz);
    rim = pow(1.0 - clamp(dot(normal_world, to_eye_world), 0.0, 1.0), 1.0 + rim_power);
}
