// The weather at a point of the ground: noise, cell data, clouds, gusts and fog.

#import common/frame

@bind var noise: texture_2d<f32>;
@bind var cell_data: texture_2d<f32>;
@bind var repeating: sampler;

fn noise_at(place: vec2f) -> vec4f {
    return textureSampleLevel(noise, repeating, place, 0.0);
}

fn drifting(drift: Drift, point: vec2f) -> vec4f {
    return noise_at(point * drift.scale + drift.shift);
}

// White noise from 0 to 1, with one value for each cell.
fn white_noise(cell: vec2f) -> f32 {
    return textureLoad(noise, vec2i(floor(cell)) & vec2i(i32(NOISE_SIDE) - 1), 0).a;
}

struct CellData {
    // The water's depth, in pixels.
    water: f32,
    // The painted snow, from cleared at -1 to covered at 1.
    snow: f32,
    fog: f32,
    fog_level: f32,
}

// The data of the cells round a point, blended bilinearly.
fn cell_at(point: vec2f) -> CellData {
    let size = frame.weather.cell_data_size;
    let place = clamp(
        (point - frame.weather.cell_data_corner) / frame.weather.cell,
        vec2f(0.5),
        max(size - 0.5, vec2f(0.5)),
    );
    let bytes = 255.0 * textureSampleLevel(cell_data, repeating, place / vec2f(textureDimensions(cell_data)), 0.0);
    let texel = select(vec4f(0.0, CELL_SNOW_ZERO, 0.0, CELL_FOG_LEVEL_ZERO), bytes, size.x > 0.0);
    let depths = frame.weather.depths;
    let deepness = saturate((texel.r - CELL_SHALLOW_WATER) / (CELL_DEEP_WATER - CELL_SHALLOW_WATER));
    let water = mix(depths.x * saturate(texel.r / CELL_SHALLOW_WATER), depths.y, deepness);
    let snow = round(texel.g - CELL_SNOW_ZERO) / 100.0;
    // Beyond the map there is no painted snow or fog, and any water is of a middling depth.
    let outside = max(frame.map_area.xy - point, point - frame.map_area.zw);
    let own = 1.0 - saturate(max(outside.x, outside.y) / 160.0);
    return CellData(mix(dot(depths, vec2f(0.5)), water, own), snow * own, texel.b / 255.0 * own, CELL_FOG_LEVEL_STEP * (texel.a - CELL_FOG_LEVEL_ZERO));
}

// The thickness of the cloud over a point, from 0 to 1, and in `y` how far inside the cloud the point is.
fn cloud_over(point: vec2f) -> vec2f {
    let inside = 1.2 * frame.weather.clouds - drifting(frame.weather.cloud_drift, point).g;
    return vec2f(smoothstep(0.0, 0.2, inside), inside);
}

// The fraction of sunlight that passes the clouds to a point.
fn past_clouds(point: vec3f) -> vec3f {
    let under = point.xz + frame.toward_sun.xz / frame.toward_sun.y * (frame.weather.altitude - point.y);
    return mix(vec3f(1.0), frame.weather.cloud_shade, cloud_over(under).x);
}

// The strength of the gust at a point, from 0 to 1. Gusts travel downwind.
fn gust_at(point: vec2f) -> f32 {
    return smoothstep(0.3, 0.95, drifting(frame.weather.gust_drift, point).b);
}

// The optical depth of the fog straight above a point, before noise gives it banks and gaps.
fn fog_above(point: vec3f) -> f32 {
    let cell = cell_at(point.xz);
    let shares = exp(
        min((vec2f(frame.weather.fog_level, cell.fog_level) - point.y) / frame.weather.fog_height, vec2f(0.8)),
    );
    return dot(vec2f(frame.weather.fog, frame.weather.zone_fog * cell.fog), shares);
}
