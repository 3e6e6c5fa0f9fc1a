#version 330 core

in vec2 uv;
in vec3 light_tangent;
in vec3 view_tangent;

out vec4 colour;

uniform sampler2D colour_map; // The colour c, with the gloss in its alpha.
uniform sampler2D normal_map;

void main() {
vec4 c=texture(colour_map,uv); vec3 n=2.*(texture(normal_map,uv).rgb-.5),L=normalize(light_tangent),V=normalize(view_tangent); float d=clamp(dot(n,L),0.,1.); vec3 R=normalize(2.*d*n-L); float s=min(pow(clamp(dot(R,V),0.,1.),16.),c.a),sh=clamp(4.*d,0.,1.); colour=.2*c+sh*(c*d+s);
}
