#version 330 core
// Lays a finished frame over the viewport.

in vec2 position;

out vec2 uv;

uniform bool is_top_row_first; // as in a picture file; GL's own frames start with the bottom row

void main() {
    gl_Position = vec4(position, 0.0, 1.0);
    uv = (position + 1.0) / 2.0;
    if (is_top_row_first) {
        uv.y = 1.0 - uv.y;
    }
}
