#version 330 core

in vec4 position;
in vec3 normal;
in vec2 texcoord;

out vec2 uv;
out vec3 normal_world;
out vec3 to_eye_world;

uniform mat4 WorldViewProj, World, WorldIT, ViewInv;

void main() {
    gl_Position = WorldViewProj * position;
    uv = 2.0 * texcoord;
    normal_world = mat3(WorldIT) * normal;
    to_eye_world = (ViewInv[3] - World * position).xyz;
}
