// Tiles, bodies and sprites. CUSTOM0 is a face's pivot and its flags. CUSTOM1 is its number of frames, the seconds of each,
// the step from one to the next in the atlas, and the face's height. UV2 is the place on the face.
// The shader takes its time from a uniform and not from TIME, so that Godot keeps the shadows of lamps from frame to frame.

#include "lighting.gdshaderinc"

group_uniforms Map;
uniform sampler2D colors : source_color, filter_linear_mipmap, repeat_disable;
// The art's normal, with its material's number in alpha.
uniform sampler2D surfaces : filter_nearest, repeat_disable;
// The art's glow, with its schedule's number in alpha.
uniform sampler2D glows : filter_nearest, repeat_disable;
uniform float sway;
uniform vec3 season = vec3(1.0);
// The light that a metre of water absorbs, the depths of shallow and of deep water, and how much it reflects and ripples.
uniform vec3 water_absorption;
uniform vec4 water;
group_uniforms Moment;
uniform float glow_levels[32];
uniform float wind;
// Walls between the camera and this point are cut away.
uniform vec3 listener;
uniform vec4 roof_area;
uniform float roof_lift;
group_uniforms;

// The fractions of the camera's pitch that a card and a character lean back by.
const vec2 LEANS = vec2(0.65, 0.9);
// A lamp is not shaded by a slender face whose foot is within this many pixels of it.
const float POST_REACH = 9.0;

varying flat int flags;
varying flat vec3 foot;
varying vec3 point;

bool has(int own, int flag) {
	return (own & flag) != 0;
}

// How many pixels the wind moves a point of a plant that is some pixels above its foot.
float bend_of(vec3 base, vec2 right, float above, bool is_grass) {
	float gust = smoothstep(0.3, 0.95, drifting(vec2(pixels_per_metre / 880.0, 45.0 / pixels_per_metre), base.xz).b);
	float nod = sin(seconds * 2.4 + dot(base.xz * pixels_per_metre, vec2(0.05, 0.083)));
	float give = is_grass ? min(above / 11.0, 1.2) : 0.7 * clamp((above - 12.0) / 30.0, 0.0, 1.0);
	return clamp(sway * wind * (dot(wind_heading, right) * (0.2 + 1.6 * gust) + (0.35 + 0.5 * gust) * nod) * give, -4.0, 4.0);
}

void vertex() {
	int own = int(CUSTOM0.w);
	mat4 to_own = to_level * MODEL_MATRIX;
	mat4 eye = inverse(MODEL_MATRIX) * INV_VIEW_MATRIX;
	vec3 pivot = CUSTOM0.xyz;
	vec3 offset = VERTEX - pivot;
	vec3 place = (to_own * vec4(VERTEX, 1.0)).xyz;
	vec3 base = (to_own * vec4(pivot, 1.0)).xyz;
	bool is_lamp = IN_SHADOW_PASS && PROJECTION_MATRIX[3][3] == 0.0;
	vec3 back = normalize(is_lamp ? eye[3].xyz - pivot : eye[2].xyz);
	vec3 front = length(back.xz) > 1e-3 ? normalize(vec3(back.x, 0.0, back.z)) : -normalize(eye[1].xyz);
	vec3 right = has(own, TURNS) ? vec3(front.z, 0.0, -front.x) : vec3(1.0, 0.0, 0.0);
	if (CUSTOM1.x > 1.0) {
		UV.x += mod(floor(seconds / CUSTOM1.y), CUSTOM1.x) * CUSTOM1.z;
	}
	if (has(own, BENDS_AS_GRASS | BENDS_AS_TREE) && !is_lamp) {
		float above = NORMAL.y > 0.5 ? (1.0 - UV2.y) * CUSTOM1.w : offset.y;
		offset.x += bend_of(base, right.xz, above * pixels_per_metre, has(own, BENDS_AS_GRASS)) / pixels_per_metre;
	}
	vec3 shown = pivot + offset;
	VERTEX = shown;
	if (has(own, TURNS) && IN_SHADOW_PASS) {
		// A card faces the light, a little behind the line that it is lit on. A crown is as tall as its ball looks from there.
		float from_middle = (0.5 - UV2.y) * CUSTOM1.w * float(has(own, IS_ROUND));
		offset.y += from_middle * (1.0 / max(length(back.xz), 0.5) - 1.0);
		VERTEX = pivot + right * offset.x + vec3(0.0, offset.y, 0.0) - front * 2.0 / pixels_per_metre;
		shown = VERTEX;
	} else if (has(own, TURNS)) {
		// A card only seems to lean. Its depth is upright, so it never sinks into a wall behind it.
		float lean = asin(clamp(back.y, -1.0, 1.0)) * (has(own, IS_CHARACTER) ? LEANS.y : LEANS.x);
		vec3 beside = pivot + right * offset.x + front * offset.z;
		VERTEX = beside + vec3(0.0, offset.y, 0.0);
		shown = beside + (vec3(0.0, cos(lean), 0.0) - front * sin(lean)) * offset.y;
	}
	vec4 deep = PROJECTION_MATRIX * (MODELVIEW_MATRIX * vec4(VERTEX, 1.0));
	vec4 clip = PROJECTION_MATRIX * (MODELVIEW_MATRIX * vec4(shown, 1.0));
	clip.z = shown == VERTEX ? clip.z : deep.z / deep.w * clip.w;
	bool carries_lamp = is_lamp && has(own, MAY_CARRY_LAMP) && distance(eye[3].xz, pivot.xz) * pixels_per_metre < POST_REACH;
	POSITION = IN_SHADOW_PASS && (has(own, CASTS_NO_SHADOW) || carries_lamp) ? vec4(0.0) : clip;
	flags = own;
	foot = base;
	point = place;
}

// Whether a point is on a roof that has lifted, or on a wall between the camera and the player.
bool is_cut_away(int own, vec3 place, vec3 base, vec3 back, vec2 pixel, bool casts) {
	if (has(own, IS_ROOF) && all(greaterThan(place.xz, roof_area.xy)) && all(lessThan(place.xz, roof_area.xy + roof_area.zw))) {
		return roof_lift > (casts ? 0.5 : fract(dot(floor(pixel), vec2(0.7549, 0.5698))));
	}
	vec2 sides = normalize(back.xz + 1e-6);
	vec2 nearer = (base - listener).xz * sign(sides) * step(0.3, abs(sides));
	bool is_before = (has(own, WALL_ALONG_Z) && nearer.x > 0.0) || (has(own, WALL_ALONG_X) && nearer.y > 0.0);
	return is_before && !casts && (place.y - base.y) * pixels_per_metre > STUB_HEIGHT;
}

// Water's colour, and in `reflected` the sky that it mirrors.
vec3 under_water(vec3 color, vec3 place, vec3 eye, out vec3 reflected) {
	float byte = cell_at(place.xz).r;
	float depth = mix(water.x * min(byte / SHALLOW_WATER, 1.0), water.y, max(byte - SHALLOW_WATER, 0.0) / (255.0 - SHALLOW_WATER));
	vec2 pixel = floor(place.xz * pixels_per_metre);
	float wave = textureLod(noise, pixel / vec2(170.0, 34.0) - vec2(wind_heading.x * seconds / 32.0, 0.0), 0.0).b
		+ textureLod(noise, pixel / vec2(130.0, 27.0) + vec2(0.0, seconds / 16.0), 0.0).b - 1.0;
	float crest = 0.24 * float(wave > 1.0 - 0.3 * min(water.w * (0.35 + 0.8 * wind), 1.3));
	float share = water.z * (0.3 + (1.0 - eye.y) * (1.0 - eye.y));
	float overhead = cloud_over(place.xz - eye.xz / max(eye.y, 0.2) * cloud_altitude);
	vec3 mirrored = mix(to_linear(sky_color), (skylight + 0.5 * sunlight) * exposure, 0.15 + 0.45 * overhead);
	reflected = mirrored * share;
	return color * exp(-water_absorption * depth) * (1.0 - share) + crest * water.z;
}

void fragment() {
	// Texels keep their square shape, and are blended only over the one pixel at their borders.
	vec2 size = vec2(textureSize(colors, 0));
	vec2 texel = UV * size;
	vec2 pace = max(fwidth(texel), 1e-4);
	vec2 sharp = round(texel) + clamp((texel - round(texel)) / min(pace, 1.0), -0.5, 0.5);
	vec4 art = textureLod(colors, sharp / size, clamp(log2(min(pace.x, pace.y)), 0.0, 2.0));
	mat3 view_to_level = mat3(to_level * INV_VIEW_MATRIX);
	mat3 level_to_view = inverse(view_to_level);
	if (is_cut_away(flags, point, foot, view_to_level[2], FRAGCOORD.xy, IN_SHADOW_PASS)) {
		discard;
	}
	ALPHA = art.a;
#ifndef IS_BLENDED
	ALPHA_SCISSOR_THRESHOLD = 0.5;
#endif

	vec4 surface = texelFetch(surfaces, ivec2(texel), 0);
	int material = int(round(surface.a * 255.0));
	vec3 bump = surface.xyz * 2.0 - 1.0;
	vec3 eye = normalize(view_to_level * VIEW);
	vec3 plain = has(flags, SEEN_FROM_ABOVE) ? vec3(0.0, 1.0, 0.0) : normalize(view_to_level * NORMAL);
	vec3 normal = normalize(plain * max(bump.z, 0.05) + view_to_level * (TANGENT * bump.x + BINORMAL * bump.y));
	if (has(flags, TURNS)) {
		// A card is lit as it was painted, whichever way it has turned, and a crown as a ball.
		float beside = point.x - foot.x;
		vec2 across = (UV2 * 2.0 - 1.0) * vec2(0.85, -0.85);
		vec3 ball = vec3(across, sqrt(max(1.0 - dot(across, across), 0.1)));
		vec2 yaw = normalize(view_to_level[2].xz + vec2(0.0, 1e-4));
		plain = has(flags, IS_ROUND) ? normalize(vec3(ball.x * yaw.y + ball.z * yaw.x, ball.y, ball.z * yaw.y - ball.x * yaw.x)) : vec3(0.0, 0.0, 1.0);
		float roundness = 0.9 * beside / (abs(beside) + 8.0 / pixels_per_metre) * float(!has(flags, IS_ROUND));
		normal = normalize(plain + vec3(bump.x + roundness, bump.y, 0.0));
		// Its own shadow is just behind this line. By day the line spreads into a plane that faces the sun.
		vec2 sunward = normalize(toward_sun.xz + 1e-6);
		vec2 on_plane = foot.xz + vec2(sunward.y, -sunward.x) * beside * smoothstep(0.6, 0.4, lamp_share);
		LIGHT_VERTEX = (VIEW_MATRIX * inverse(to_level) * vec4(on_plane.x, point.y, on_plane.y, 1.0)).xyz;
	}

	Air air = air_at(point, has(flags, IS_ROOF));
	vec3 color = art.rgb;
	vec3 reflected = vec3(0.0);
	if (material == MATERIAL_GRASS || material == MATERIAL_FOLIAGE) {
		vec3 painted = to_gamma(color);
		float green = clamp(12.0 * (painted.g - max(painted.r, 0.85 * painted.b)), 0.0, 1.0);
		color = to_linear(min(painted * mix(vec3(1.0), season, green), 1.0));
	}
	if (material == MATERIAL_WATER || material == MATERIAL_DEEP_WATER) {
		color = under_water(color, point, eye, reflected);
	} else if (material != MATERIAL_FIRE && !has(flags, IS_CHARACTER)) {
		float hold = abs(plain.y) < 0.3 || has(flags, TURNS) ? 2.2 * normal.y - 0.35 : smoothstep(0.1, 0.5, plain.y);
		color = weathered(color, point, clamp(hold, 0.0, 1.0) * (material == MATERIAL_GRASS ? 1.25 : 1.0), air);
	}
	vec4 emissive = texelFetch(glows, ivec2(texel), 0);
	vec3 glow = to_linear(emissive.rgb * glow_levels[min(int(round(emissive.a * 255.0)), 31)]);
	// A glow shows in place of the lit art, and is not added to it.
	vec3 daylight = (skylight + sunlight) * exposure;
	ALBEDO = color * (1.0 - clamp(luma(glow) / (luma(color * daylight) + 1e-3) - 1.0, 0.0, 0.9));
	EMISSION = max(glow - ALBEDO * daylight, 0.0) + reflected;
	NORMAL = normalize(level_to_view * normal);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	IRRADIANCE = vec4(skylight * air.sky * exposure * (1.0 + 0.4 * (normal.y - plain.y)), 1.0);
	FOG = fog_before(point, eye, air);
	smooth_normal = normalize(level_to_view * plain);
	card_and_level = vec2(float(has(flags, TURNS | SEEN_FROM_ABOVE)), float(plain.y > 0.9));
	sun_tint = air.sun;
}
