#version 330 core

in vec2 uv;
in vec3 normal_world;
in vec3 to_eye_world;

out vec4 colour;

uniform vec3 Tint;
uniform float Falloff;
uniform sampler2D PatternSampler;

void main() {
    float facing = abs(dot(normalize(normal_world), normalize(to_eye_world)));
    float thickness = pow(clamp(1.0 - facing, 0.0, 1.0), Falloff);
    vec3 pattern = texture(PatternSampler, uv).rgb;
    colour = vec4(mix(pattern * Tint, vec3(1.0), thickness), mix(0.7, 1.0, thickness));
}
