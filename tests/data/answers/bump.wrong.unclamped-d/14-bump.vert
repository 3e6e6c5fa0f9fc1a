#version 330 core

in vec4 position; // In object space, with w = 1.
in vec2 texcoord;
in vec3 normal;   // In object space.
in vec3 tangent;  // In object space.

out vec2 uv;
out vec3 light_tangent;
out vec3 view_tangent;

uniform mat4 model_view_projection;
uniform mat4 model_to_world; // It only turns and moves.
uniform vec3 light_world;    // The light's position.
uniform vec3 eye_world;

void main() {
gl_Position=model_view_projection*position; uv=texcoord; mat3 m=mat3(model_to_world); vec3 T=m*tangent,B=m*cross(tangent,normal),N=m*normal,P=(model_to_world*position).xyz; mat3 M=transpose(mat3(T,B,N)); light_tangent=M*(light_world-P); view_tangent=M*(eye_world-P);
}
