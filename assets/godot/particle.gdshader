// Draws a particle that faces the camera. Its custom data is its angle, its frame and its phase.
shader_type spatial;
render_mode unshaded, blend_premul_alpha, fog_disabled, skip_vertex_transform, cull_disabled;

#include "constants.gdshaderinc"
#include "color.gdshaderinc"

uniform sampler2D colors : source_color, filter_nearest, repeat_disable;
// The corner and the size of the first frame in the atlas, and the step to the next. Without a size, a soft shape is drawn.
uniform vec4 region;
uniform float stride;
uniform int shape;
uniform bool additive;

varying flat float frame;

void vertex() {
	vec2 corner = VERTEX.xy * vec2(length(MODEL_MATRIX[0].xyz), length(MODEL_MATRIX[1].xyz));
	vec2 turn = vec2(cos(INSTANCE_CUSTOM.x), sin(INSTANCE_CUSTOM.x));
	VERTEX = MODELVIEW_MATRIX[3].xyz + vec3(corner.x * turn + corner.y * vec2(-turn.y, turn.x), 0.0);
	frame = INSTANCE_CUSTOM.y;
}

float soft_shape(vec2 place) {
	float inside = max(1.0 - length(place), 0.0);
	if (shape == SHAPE_STREAK) {
		return 0.55 + 0.45 * place.y;
	}
	if (shape == SHAPE_BEAM) {
		return 0.55 * smoothstep(0.0, 0.9, 1.0 - abs(place.x)) * smoothstep(0.0, 0.6, 1.0 - abs(place.y));
	}
	if (shape == SHAPE_DISC || shape == SHAPE_ORB) {
		return min((shape == SHAPE_ORB ? 1.6 : 1.0) * pow(inside, 1.5), 1.0);
	}
	return (shape == SHAPE_PUFF ? 0.8 : 0.42) * smoothstep(0.0, 0.7, inside);
}

void fragment() {
	vec4 art = vec4(vec3(1.0), soft_shape(UV * 2.0 - 1.0));
	if (region.z > 0.0) {
		art = textureLod(colors, region.xy + UV * region.zw + vec2(frame * stride, 0.0), 0.0);
	}
	float alpha = art.a * COLOR.a;
	// Lamplight blends the finished colours. In linear light, a faint particle needs less weight to look the same.
	float weight = alpha * mix(0.45, 1.0, alpha);
	ALBEDO = art.rgb * to_linear(COLOR.rgb) * weight;
	ALPHA = additive ? 0.0 : weight;
}
