#version 330 core

in vec2 uv;
in float rim;

out vec4 colour;

uniform sampler2D skin;
uniform vec3 rim_color;

void main() {
    colour = vec4(mix(0.5 * texture(skin, uv).rgb, rim_color, rim), 1.0);
}
