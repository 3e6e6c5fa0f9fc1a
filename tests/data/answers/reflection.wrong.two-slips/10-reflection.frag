#version 330 core

in vec2 uv;
in vec3 reflected;

out vec4 colour;

uniform float reflectivity;
uniform sampler2D decal_map;
uniform samplerCube environment_map;

void main() {
colour=mix(texture(environment_map,reflected),texture(decal_map,uv),reflectivity);
}
