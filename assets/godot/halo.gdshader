// The glow of the air round a lamp. An instance's colour is the lamp's light, and its scale is the halo's radius.
shader_type spatial;
render_mode unshaded, blend_add, fog_disabled, skip_vertex_transform;

#include "color.gdshaderinc"

uniform float strength = 0.6;

void vertex() {
	// The halo moves toward the camera, so that only what is well in front of its lamp hides it.
	vec3 middle = MODELVIEW_MATRIX[3].xyz;
	bool has_perspective = PROJECTION_MATRIX[3][3] == 0.0;
	float nearer = max(1.0 - 1.2 / length(middle), 0.1);
	VERTEX = middle + VERTEX * length(MODEL_MATRIX[0].xyz);
	VERTEX = has_perspective ? VERTEX * nearer : VERTEX + vec3(0.0, 0.0, 1.2);
	float level = max(COLOR.r, max(COLOR.g, COLOR.b));
	COLOR.rgb = strength * to_gamma(COLOR.rgb / (1.0 + level)) * clamp(3.0 * luma(COLOR.rgb), 0.0, 1.0);
}

void fragment() {
	// Lamplight adds a halo to the finished colours. In linear light, that comes to about this much over a dim surface.
	const vec3 DIM = vec3(0.3);
	vec2 away = UV * 2.0 - 1.0;
	float squared = min(dot(away, away), 1.0);
	ALBEDO = to_linear(DIM + COLOR.rgb * 0.55 * (1.0 - squared) * (1.0 - squared) / (1.0 + 9.0 * squared)) - to_linear(DIM);
}
