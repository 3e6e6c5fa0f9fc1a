#version 330 core
// Lays the tracer's picture over the frame. Both start with their bottom row.

in vec2 position_clip;

out vec2 place;

void main() {
    gl_Position = vec4(position_clip, 0.0, 1.0);
    place = (position_clip + 1.0) / 2.0;
}
