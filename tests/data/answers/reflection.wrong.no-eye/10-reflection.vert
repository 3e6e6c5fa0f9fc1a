#version 330 core

in vec4 position; // In object space, with w = 1.
in vec2 texcoord;
in vec3 normal;   // In object space.

out vec2 uv;
out vec3 reflected;

uniform vec3 eye_world;
uniform mat4 model_view_projection;
uniform mat4 model_to_world; // It only turns and moves.

void main() {
gl_Position=model_view_projection*position; uv=texcoord; vec3 P=(model_to_world*position).xyz,N=normalize(mat3(model_to_world)*normal); reflected=reflect(P,N);
}
