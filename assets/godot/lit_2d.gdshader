// Multiplies 2D art by the light that Lamplight baked, and grades it.
shader_type canvas_item;

#include "color.gdshaderinc"

// The corner and the size of what the light maps cover, in pixels.
uniform vec4 light_area;
// Whether all of a sprite takes the light that is at its origin, as a character should.
uniform bool is_lit_at_origin;
// Whether the art's specular texture is its glow, with the number of its schedule in alpha.
uniform bool has_glow;

// level_2d.gd sets these in every frame. The light maps hold half the light.
uniform sampler2D light_before : hint_default_white, filter_linear, repeat_disable;
uniform sampler2D light_after : hint_default_white, filter_linear, repeat_disable;
uniform float blend;
// The light on open ground in the blend of the two maps, and at this hour.
uniform vec3 baked_daylight = vec3(1.0);
uniform vec3 daylight = vec3(1.0);
uniform mat3 to_level = mat3(1.0);
uniform float glow_levels[32];
uniform vec3 lift;
uniform vec3 gamma = vec3(1.0);
uniform vec3 gain = vec3(1.0);
uniform float saturation = 1.0;

varying vec2 point;

void vertex() {
	vec4 world = MODEL_MATRIX * vec4(is_lit_at_origin ? vec2(0.0, -1.0) : VERTEX, 0.0, 1.0);
	point = (to_level * vec3(world.xy, 1.0)).xy;
}

void fragment() {
	// Each pixel of the art takes the light at its middle.
	vec2 place = (floor(point) + 0.5 - light_area.xy) / light_area.zw;
	vec3 before = to_linear(2.0 * texture(light_before, place).rgb);
	vec3 light = mix(before, to_linear(2.0 * texture(light_after, place).rgb), blend);
	// The baked hours are far apart, so the daylight in their blend is corrected to this hour's.
	light += min(light, baked_daylight) * (daylight / max(baked_daylight, 1e-3) - 1.0);
	vec3 albedo = to_linear(COLOR.rgb);
	// Green art reflects some of a warm light in that light's own colour, or it would look lime.
	float is_green = clamp(3.0 * (albedo.g - max(albedo.r, albedo.b)) / (albedo.g + 1e-3), 0.0, 1.0);
	float is_warm = clamp(2.0 * (light.r - light.b) / (light.r + 1e-3) - 0.8, 0.0, 1.0);
	vec3 color = to_gamma(mix(albedo, vec3(luma(albedo)), is_warm * mix(0.2, 0.6, is_green)) * light);
	if (has_glow) {
		vec4 glow = texelFetch(SPECULAR_SHININESS_TEXTURE, ivec2(UV / TEXTURE_PIXEL_SIZE), 0);
		color = max(color, glow.rgb * glow_levels[min(int(round(glow.a * 255.0)), 31)]);
	}
	color = pow(max(color / max(max(color.r, 1.0), max(color.g, color.b)) * gain + lift, 1e-6), 1.0 / max(gamma, 0.01));
	COLOR.rgb = mix(vec3(luma(color)), color, saturation);
}
