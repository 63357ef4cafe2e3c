// Places each particle from the time and its number. Lengths are in pixels of the art, with y down the picture, and a pair of
// numbers is a range from which each particle draws its own value.
shader_type particles;
render_mode disable_force, disable_velocity;

#include "color.gdshaderinc"

uniform float pixels_per_metre = 16.0;
uniform float count = 1.0;
// The size of the box in which particles start, in metres.
uniform vec3 box;
// The step in the scene for one pixel down the picture.
uniform vec3 down = vec3(0.0, -1.0, 0.0);
// Whether particles that leave the box come back in on its other side, so that the box can follow the camera.
uniform bool wraps;
uniform vec2 life;
uniform float period = 1.0;
uniform vec2 velocity_x;
uniform vec2 velocity_y;
uniform bool either_way;
uniform vec2 thrown;
uniform float cone;
uniform float gravity;
uniform float drag;
uniform vec4 drift_x;
uniform vec4 drift_y;
uniform vec2 orbit;
uniform vec2 orbit_rate;
uniform vec2 wind_speed;
uniform vec2 wind_heading;
uniform vec2 size;
uniform vec2 stretch = vec2(1.0);
uniform float growth;
uniform vec2 tilt;
uniform vec2 spin;
uniform float frame_rate;
uniform float frames = 1.0;
// Each colour has the chance of it or an earlier one in alpha.
uniform vec4 palette[8];
uniform vec3 night_tint = vec3(1.0);
uniform bool shines;
uniform vec2 opacity;
uniform vec2 day_night = vec2(1.0);
uniform vec2 fade;
uniform vec2 fade_share;
uniform float decay;
uniform vec2 pulse;
uniform vec2 pulse_rate;

// emitters.gd sets these in every frame.
uniform float share = 1.0;
uniform vec3 origin;
uniform vec3 daylight = vec3(1.0);
uniform float night;
uniform float wind;

// The next number of a PCG sequence, from 0 up to 1.
float random(inout uint state) {
	state = state * 747796405u + 2891336453u;
	uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
	return float(((word >> 22u) ^ word) >> 8u) / 16777216.0;
}

float within(vec2 range, inout uint state) {
	return mix(range.x, range.y, random(state));
}

// The distance that two waves of velocity have covered, each with a speed and a frequency.
float drifted(vec4 waves, float phase, float age) {
	vec2 rates = max(waves.yw, 1e-3);
	return dot(waves.xz / rates, cos(phase * vec2(1.0, 2.0)) - cos(rates * age + phase * vec2(1.0, 2.0)));
}

vec2 travelled(float age, float phase, inout uint state) {
	vec2 speed = vec2(within(velocity_x, state), within(velocity_y, state));
	speed.x *= either_way && random(state) < 0.5 ? -1.0 : 1.0;
	float angle = (random(state) * 2.0 - 1.0) * cone;
	speed += within(thrown, state) * vec2(sin(angle), -cos(angle));
	float coasted = drag > 1e-3 ? (1.0 - exp(-drag * age)) / drag : age;
	float sunk = drag > 1e-3 ? (age - coasted) / drag : age * age / 2.0;
	float turn = within(orbit_rate, state) * age + phase;
	return speed * coasted + vec2(drifted(drift_x, phase, age), gravity * sunk + drifted(drift_y, 1.3 * phase, age))
		+ within(orbit, state) * vec2(cos(turn), sin(turn));
}

void process() {
	float cycles = TIME / period + fract(float(INDEX) * 0.618034);
	float age = fract(cycles) * period;
	uint state = (INDEX * 7919u + uint(cycles) * 104729u) ^ uint(dot(box + (wraps ? vec3(0.0) : origin), vec3(131.0, 17.0, 977.0)));
	float phase = random(state) * TAU;
	float span = within(life, state);
	vec3 start = (vec3(random(state), random(state), random(state)) - 0.5) * box;
	vec2 moved = travelled(age, phase, state);
	vec2 blown = wind_heading * wind * within(wind_speed, state) * age;
	vec3 place = start + (vec3(moved.x + blown.x, 0.0, blown.y) + down * moved.y) / pixels_per_metre;
	if (wraps) {
		place = mod(place - origin + box * vec3(0.5, 0.0, 0.5), box) - box * vec3(0.5, 0.0, 0.5);
	}

	float left = max(span - age, 0.0);
	vec2 fades = clamp(vec2(age, left) / max(fade + fade_share * span, 1e-4), 0.0, 1.0);
	vec2 pulses = max(1.0 - pulse + pulse * sin(pulse_rate * TIME + phase * vec2(1.0, 2.0)), 0.0);
	float alpha = within(opacity, state) * mix(day_night.x, day_night.y, night) * fades.x * fades.y * pulses.x * pulses.y;
	alpha *= pow(max(left / span, 1e-6), decay) * float(float(INDEX) < share * count);
	float pick = random(state);
	int swatch = 0;
	while (swatch < 7 && pick > palette[swatch].a) {
		swatch++;
	}
	vec3 color = palette[swatch].rgb * mix(vec3(1.0), night_tint, night);
	COLOR = vec4(color * (shines ? vec3(1.0) : min(1.3 * to_gamma(daylight), 1.0)), min(alpha, 1.0));

	vec2 extent = max(within(size, state) + growth * age, 0.0) * stretch / pixels_per_metre * float(alpha > 0.0);
	float angle = sign(phase - PI) * (within(tilt, state) + within(spin, state) * age);
	float frame = frame_rate > 0.0 ? frame_rate * age + phase * frames : age / span * frames;
	TRANSFORM = mat4(vec4(extent.x, 0.0, 0.0, 0.0), vec4(0.0, extent.y, 0.0, 0.0), vec4(0.0, 0.0, 1.0, 0.0), vec4(place, 1.0));
	CUSTOM = vec4(angle, mod(floor(frame), frames), phase, 0.0);
}
