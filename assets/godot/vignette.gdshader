// Darkens the corners of the picture.
shader_type canvas_item;
render_mode blend_mul;

uniform float strength;

void fragment() {
	COLOR = vec4(vec3(1.0 - strength * smoothstep(0.7, 1.0, sqrt(2.0) * length((UV - 0.5) * vec2(1.0, 1.15)))), 1.0);
}
