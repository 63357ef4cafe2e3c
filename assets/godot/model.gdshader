// A 3D model, lit as the level's tiles are. model.gd fills it from the material that Godot imported.
shader_type spatial;
render_mode cull_disabled, specular_disabled;

#include "lighting.gdshaderinc"

uniform sampler2D colors : source_color, hint_default_white, filter_linear_mipmap, repeat_enable;
uniform sampler2D glows : source_color, hint_default_white, filter_linear_mipmap, repeat_enable;
uniform vec3 glow : source_color;
uniform bool is_sharp;
uniform bool has_holes;
// The number of the schedule that the model glows on, or -1 if it always glows.
uniform int glow_schedule = -1;
uniform float glow_levels[32];

void fragment() {
	vec2 size = vec2(textureSize(colors, 0));
	vec2 place = is_sharp ? (floor(UV * size) + 0.5) / size : UV;
	vec4 art = textureGrad(colors, place, dFdx(UV), dFdy(UV)) * COLOR;
	mat4 view_to_level = to_level * INV_VIEW_MATRIX;
	vec3 point = (view_to_level * vec4(VERTEX, 1.0)).xyz;
	float upward = normalize(mat3(view_to_level) * NORMAL).y;
	Air air = air_at(point, false);
	ALBEDO = weathered(art.rgb, point, smoothstep(0.1, 0.5, upward), air);
	ALPHA = has_holes ? art.a : 1.0;
	ALPHA_SCISSOR_THRESHOLD = 0.5;
	EMISSION = glow * textureGrad(glows, place, dFdx(UV), dFdy(UV)).rgb * (glow_schedule < 0 ? 1.0 : glow_levels[glow_schedule]);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	IRRADIANCE = vec4(skylight * air.sky * exposure, 1.0);
	FOG = fog_before(point, normalize(mat3(view_to_level) * VIEW), air);
	smooth_normal = NORMAL;
	card_and_level = vec2(0.0, float(upward > 0.9));
	sun_tint = air.sun;
}
