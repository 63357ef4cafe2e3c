// How the level's surfaces take light, fog and weather. Points are in metres, in the level's own space.

#include "constants.gdshaderinc"
#include "color.gdshaderinc"

group_uniforms Map;
uniform sampler2D noise : filter_linear, repeat_enable;
// For each cell: the depth of its water, its painted snow, its mist and the level of that mist.
uniform sampler2D cells : filter_linear, repeat_disable;
// The corner and the size of the map.
uniform vec4 map_area;
uniform float pixels_per_metre = 16.0;
uniform vec2 wind_heading;
// The share of the noise texture that a metre takes, and its speed in metres a second.
uniform vec2 cloud_drift;
uniform vec2 fog_drift;
uniform float cloud_altitude;
uniform vec3 cloud_shade;
uniform vec3 fog_color;
// The fog's level, its height, how patchy it is, and the density of mist zones.
uniform vec4 fog_shape;
uniform vec3 snow_color;
uniform float wet_darkening;
// How much a low view hazes the distance.
uniform float haze;
// The metres over which the map's edge fades out, and whether it fades into fog rather than darkness.
uniform vec2 edge_fade;

// level.gd sets these in every frame.
group_uniforms Moment;
uniform mat4 to_level = mat4(1.0);
uniform float seconds;
uniform vec3 toward_sun = vec3(0.0, 1.0, 0.0);
uniform vec3 sunlight;
uniform vec3 skylight = vec3(1.0);
uniform vec3 sky_color;
uniform float exposure = 1.0;
// How much lamps show against the daylight.
uniform float lamp_share = 1.0;
// The way from the focus to the horizon, and how strongly the horizon shows.
uniform vec3 horizon = vec3(1.0, 0.0, 0.0);
uniform vec3 focus;
uniform float fog;
uniform float clouds;
uniform float wet;
uniform float snow;
// Each mood zone has six rows, which moods.gd describes.
uniform int zone_row_count;
uniform vec4 zone_rows[96];
uniform vec2 zone_corners[256];
group_uniforms;

// What fragment() hands to light(): the normal without its bumps, whether the surface is a card, whether it is level, and
// what multiplies the sun's light.
varying vec3 smooth_normal;
varying vec2 card_and_level;
varying vec3 sun_tint;

struct Air {
	vec3 sky;
	vec3 sun;
	float shelter;
	float fog;
	vec3 fog_color;
};

vec4 drifting(vec2 drift, vec2 point) {
	return textureLod(noise, (point - wind_heading * drift.y * seconds) * drift.x, 0.0);
}

vec4 cell_at(vec2 point) {
	return 255.0 * textureLod(cells, (point - map_area.xy) / map_area.zw, 0.0);
}

float cloud_over(vec2 point) {
	return smoothstep(0.0, 0.2, 1.2 * clouds - drifting(cloud_drift, point).g);
}

float zone_weight(vec4 outline, vec2 point) {
	vec2 start = zone_corners[int(outline.x + outline.y) - 1];
	float nearest = 1e9;
	bool is_inside = false;
	for (int index = int(outline.x); index < int(outline.x + outline.y); index++) {
		vec2 side = zone_corners[index] - start;
		vec2 away = point - start;
		nearest = min(nearest, distance(away, side * clamp(dot(away, side) / max(dot(side, side), 1e-6), 0.0, 1.0)));
		is_inside = is_inside != ((away.y < 0.0) != (away.y < side.y) && away.x < side.x * away.y / side.y);
		start += side;
	}
	return smoothstep(0.0, outline.z, nearest) * float(is_inside);
}

// The light and the fog at a point, after clouds and mood zones. A room's roof is outdoors.
Air air_at(vec3 point, bool is_roof) {
	vec4 cell = cell_at(point.xz);
	vec2 levels = vec2(fog_shape.x, (cell.a - FOG_LEVEL_ZERO) * FOG_LEVEL_STEP / pixels_per_metre);
	float depth = dot(vec2(fog, fog_shape.w * cell.b / 255.0), exp(min((levels - point.y) / fog_shape.y, 0.8)));
	vec2 under_cloud = point.xz + toward_sun.xz / toward_sun.y * (cloud_altitude - point.y);
	Air air = Air(vec3(1.0), vec3(1.0), 0.0, depth, fog_color);
	for (int row = 0; row < zone_row_count; row += 6) {
		bool is_near = all(greaterThan(point.xz, zone_rows[row].xy)) && all(lessThan(point.xz, zone_rows[row].zw));
		vec4 sun = zone_rows[row + 3];
		if (is_near && !(is_roof && sun.w > 0.0)) {
			float weight = zone_weight(zone_rows[row + 1], point.xz) * zone_rows[row + 1].w;
			vec4 sky = zone_rows[row + 2];
			vec4 own = zone_rows[row + 4];
			air.sky = mix(air.sky, sky.rgb, weight * sky.w);
			air.sun = mix(air.sun, sun.rgb, weight * sky.w);
			air.shelter = max(air.shelter, weight * sun.w);
			air.fog = mix(air.fog, own.x * exp(min((own.z - point.y) / own.y, 0.8)), weight * own.w);
			air.fog_color = mix(air.fog_color, zone_rows[row + 5].rgb, weight * float(own.x > 0.0));
		}
	}
	air.sun *= mix(vec3(1.0), cloud_shade, cloud_over(under_cloud));
	return air;
}

// One fog behind another. Each is a colour and how much it hides.
vec4 beneath(vec4 far, vec4 near) {
	float both = far.a + near.a * (1.0 - far.a);
	return vec4(mix(far.rgb, near.rgb, near.a / max(both, 1e-4)), both);
}

// The colour of the fog in front of a point, and how much of the point it hides. `eye` points toward the camera.
vec4 fog_before(vec3 point, vec3 eye, Air air) {
	float slant = 1.0 / max(eye.y, 0.45);
	vec2 low = point.xz + eye.xz * slant * max(fog_shape.x + 0.4 * fog_shape.y - point.y, 0.0);
	float banks = 0.65 * drifting(fog_drift, low).r + 0.35 * drifting(fog_drift * vec2(2.5, 1.2), low).g;
	float hidden = 1.0 - exp(-air.fog * slant * mix(1.0, 2.6 * banks * banks + 0.15, fog_shape.z));
	vec3 color = air.fog_color * (skylight * air.sky + 0.7 * sunlight * air.sun) * exposure;
	float behind = dot(point.xz - focus.xz, horizon.xy) / dot(horizon.xy, horizon.xy);
	vec3 haze_color = mix(to_linear(sky_color), (skylight + sunlight) * exposure, 0.38 * horizon.z);
	// The last power makes up for mixing linear colours, where Lamplight mixes gamma-encoded ones.
	float hazed = pow(haze * horizon.z * pow(smoothstep(-0.2, 1.0, behind), 2.5), 1.2);
	vec4 veil = beneath(vec4(color, hidden), vec4(haze_color, hazed));
	if (edge_fade.x > 0.0) {
		vec2 inset = min(point.xz - map_area.xy, map_area.xy + map_area.zw - point.xz) / edge_fade.x;
		float faded = 1.0 - smoothstep(0.0, 0.8, 1.0 - length(1.0 - clamp(inset, 0.0, 1.0)));
		return beneath(veil, vec4(to_linear(sky_color) * edge_fade.y, faded));
	}
	return veil;
}

// A surface's colour after rain has darkened it and snow has settled on it. `hold` is how well it holds snow.
vec3 weathered(vec3 color, vec3 point, float hold, Air air) {
	float open = 1.0 - smoothstep(0.0, 0.5, air.shelter);
	float fallen = clamp(snow * open + (cell_at(point.xz).g - SNOW_ZERO) / 100.0, 0.0, 1.0);
	vec2 pixel = floor((point.xz - vec2(0.0, point.y)) * pixels_per_metre + 0.01);
	vec4 lumps = textureLod(noise, pixel / 300.0, 0.0);
	float grain = texelFetch(noise, ivec2(pixel) & ivec2(255), 0).a;
	if (1.02 * fallen * hold > 0.75 * lumps.r + 0.25 * grain + 0.004) {
		float under = luma(to_gamma(color));
		return snow_color * mix(vec3(0.52, 0.58, 0.7), vec3(0.86), clamp(1.5 * under + 0.3 * lumps.b, 0.0, 1.0));
	}
	return color * (1.0 - wet_darkening * wet * open * mix(0.5, 1.0, min(hold, 1.0)));
}

// The light that one lamp or the sun adds. Art has its own shading, so a surface soon takes all the light that it faces.
vec3 light_from(vec3 light, vec3 direction, bool is_sun, vec3 normal, vec3 albedo, vec3 plain, vec2 kind, vec3 tint) {
	float square = dot(plain, direction);
	float bumps = max(1.0 + 1.5 * (dot(normal, direction) - square), 0.0);
	float taken = smoothstep(-0.05, 0.05, square) * mix(mix(0.55, 1.0, smoothstep(0.0, 0.5, square)), 1.0, kind.y) * bumps;
	taken = mix(taken, mix(0.35, 1.0, smoothstep(-0.6, 0.3, square)) * mix(1.0, bumps, 0.7), kind.x);
	if (is_sun) {
		return light * taken * tint;
	}
	// Bright lamplight is eased toward a limit, and is partly reflected in its own colour.
	float level = max(light.r, max(light.g, light.b));
	float over = max(level - 1.0, 0.0);
	float is_green = clamp(3.0 * (albedo.g - max(albedo.r, albedo.b)) / (albedo.g + 1e-3), 0.0, 1.0);
	float is_warm = clamp(4.0 * (light.r - light.b) / (abs(light.r) + 1e-3), 0.0, 1.0);
	vec3 grey = luma(albedo) * (1.0 - 0.25 * is_green) / max(albedo, 0.004);
	return light * taken * (1.0 - over * over / (over + 0.8) / max(level, 1.0)) * mix(vec3(1.0), grey, mix(0.3, 0.8, is_green * is_warm));
}

void light() {
	DIFFUSE_LIGHT += light_from(
		LIGHT_COLOR / PI * ATTENUATION, LIGHT, LIGHT_IS_DIRECTIONAL, NORMAL, ALBEDO, smooth_normal, card_and_level, sun_tint
	);
}
