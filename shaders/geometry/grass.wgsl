// Plants and draws grass blades. An instance is one cell, and each blade is one triangle.

#import common/gbuffer
#import common/mips
#import weather/plants
#import generated/GrassPatch

// The width of a blade's root, as a fraction of a cell.
const BLADE_WIDTH = 0.11;
// The last blades of a patch grow from nothing over this many of its count.
const GROWING_BLADES = 6.0;
// What multiplies the tile's colour at a blade's root, and at its tip.
const SHADING = vec2f(0.9, 1.17);

@bind var patches: Records;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    @location(1) color: vec3f,
}

struct Outputs {
    @location(0) albedo: vec4f,
    @location(1) position: vec4f,
    @location(2) detail: vec4u,
}

// How far the wind and the walkers move the tip of a blade of usual height.
fn lean_at(root: vec3f, roll: f32) -> vec2f {
    let gust = gust_at(root.xz);
    let nod = sin(frame.seconds * 2.4 + dot(root.xz + frame.origin, vec2f(0.05, 0.083)) % TAU + 2.0 * roll);
    var lean = frame.wind_heading * frame.weather.sway * frame.weather.wind * (0.2 + 1.6 * gust + (0.35 + 0.5 * gust) * nod);
    for (var index = 0u; index < frame.weather.walker_count; index++) {
        let away = root - walker_at(index);
        let push = 1.0 - smoothstep(0.4, 1.1, length(away) / PARTING_REACH);
        lean += 1.5 * frame.weather.parting * push * away.xz / max(length(away.xz), 1.0);
    }
    return lean;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Fragment {
    const USUAL_HEIGHT = 6.0;
    let own = read_GrassPatch(patches, number);
    let blade = index / 3u;
    let cell = vec2i(round(own.corner.xz / frame.tile_size));
    let roll = hashed(vec3i(cell, i32(blade)));
    let place = roll.xy;
    let square = dot(vec2u(place * f32(GRASS_MASK_SIDE)), vec2u(1u, GRASS_MASK_SIDE));
    let grows = ((select(own.mask.x, own.mask.y, square >= 32u) >> (square % 32u)) & 1u) != 0u;
    let ground = own.corner.xz - frame.origin + place * frame.tile_size;
    let root = vec3f(ground.x, own.corner.y + dot(own.rise, place), ground.y);

    let size = saturate((own.blades - f32(blade)) / GROWING_BLADES) * f32(grows);
    let tufts = noise_at((root.xz + frame.origin) / 380.0).g;
    let buried = frame.weather.snow_depth * saturate(frame.weather.snow + cell_at(root.xz).snow);
    let height = max(size * own.height * (0.45 + 0.45 * roll.z + 0.35 * tufts) - buried, 0.0);
    let lean = (lean_at(root, roll.z) + 1.2 * heading(97.0 * roll.x)) / USUAL_HEIGHT;
    let tip = normalize(vec3f(lean.x, 1.0, lean.y)) * height;
    // A blade turns its width to the camera, give or take a little.
    let across = heading(roll.z - 0.5 - frame.angles.x) * BLADE_WIDTH * frame.tile_size.x / 2.0 * min(height, 1.0);
    let corner = index % 3u;
    let point = root + select(vec3f(across.x, 0.0, across.y) * (2.0 * f32(corner) - 1.0), tip, corner == 2u);

    let slot = slot_at(own.picture);
    let texel = texel_at(slot_rect(slot), slot.page, mat2x2f(own.to_picture.xy, own.to_picture.zw) * (place - 0.5) + 0.5);
    let color = in_season(vec4f(texel.rgb / max(texel.a, 1e-3), 1.0)).rgb * select(SHADING.x, SHADING.y, corner == 2u);
    return Fragment(scene_to_clip(point), point, color);
}

@fragment
fn fragment(in: Fragment) -> Outputs {
    // A blade is lit as the ground under it is. Its normal leans enough to hold no puddle.
    let normal = normalize(vec3f(0.0, 1.0, 0.2));
    let detail = pack_detail(normal, 0.0, vec3u(0u), MATERIAL_GRASS, false);
    return Outputs(vec4f(in.color, 1.0), pack_position(in.point, normal, LIES), split_detail(detail));
}
