// Draws the rings of the landscape's clipmap into the albedo and the G-buffer.

#import common/gbuffer
#import weather/plants
#import generated/Ring
#import generated/TerrainSample

// A ring's heights blend into the next coarser ring's between these many cells from the focus, so that none ever pops.
const MORPH_CELLS = vec2f(20.0, 29.0);
// Where it meets the map, the landscape has a skirt this many pixels deep.
const SKIRT = 64.0;
// The landscape goes this many pixels under the map, so that no crack opens between them.
const UNDERLAP = 0.4;
const FIELD_SIZE = vec2f(150.0, 104.0);
// The width of one tree of the canopy, in pixels.
const CROWN_WIDTH = 30.0;
const ROCK = vec3f(0.45, 0.4, 0.38);
const SAND = vec3f(0.8, 0.72, 0.52);

@bind var rings: Records;
@bind var terrain: Records;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
    // The shares of water, woods, fields and canopy.
    @location(3) cover: vec4f,
    // The corners of the finer ring, which is drawn instead.
    @location(4) @interpolate(flat) hole: vec4f,
}

struct Outputs {
    @location(0) albedo: vec4f,
    @location(1) position: vec4f,
    @location(2) detail: vec4u,
}

fn sample_at(ring: u32, vertex: vec2i) -> TerrainSample {
    let side = RING_CELLS + 1u;
    let place = vec2u(clamp(vertex, vec2i(0), vec2i(i32(RING_CELLS))));
    return read_TerrainSample(terrain, (ring * side + place.y) * side + place.x);
}

// How far inside the map a point is from each of its west, north, east and south sides.
fn insets(point: vec2f) -> vec4f {
    return vec4f(point - frame.map_area.xy, frame.map_area.zw - point);
}

fn least(four: vec4f) -> f32 {
    return min(min(four.x, four.y), min(four.z, four.w));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) row: u32) -> Fragment {
    let level = row / RING_CELLS;
    let ring = read_Ring(rings, level);
    let vertex = vec2i(vec2u(index >> 1u, row % RING_CELLS + (index & 1u)));
    var place = ring.corner + vec2f(vertex) * ring.spacing;
    let own = sample_at(level, vertex);
    // In the coarser ring, an odd vertex is halfway along an edge or a diagonal.
    let step = (vertex & vec2i(1)) * vec2i(1, -1);
    let coarse = (sample_at(level, vertex + step).height + sample_at(level, vertex - step).height) / 2.0;
    let morph = smoothstep(MORPH_CELLS.x, MORPH_CELLS.y, max(abs(place.x), abs(place.y)) / ring.spacing);
    var height = mix(own.height, coarse, morph) - 0.05;

    // The vertices inside the map move to just under its border, and all but the outermost drop to make the skirt.
    let inset = insets(place);
    let inside = max(least(inset), 0.0);
    let is_nearest = inset == vec4f(inside);
    place += select(0.0, inside - UNDERLAP, least(inset) >= 0.0) * (vec2f(is_nearest.zw) - vec2f(is_nearest.xy));
    height -= SKIRT * f32(inside >= ring.spacing);

    let west_east = vec2f(sample_at(level, vertex - vec2i(1, 0)).height, sample_at(level, vertex + vec2i(1, 0)).height);
    let north_south = vec2f(sample_at(level, vertex - vec2i(0, 1)).height, sample_at(level, vertex + vec2i(0, 1)).height);
    let finer = read_Ring(rings, max(level, 1u) - 1u);
    var out: Fragment;
    out.point = vec3f(place.x, height, place.y);
    out.clip = scene_to_clip(out.point);
    out.normal = vec3f(west_east.x - west_east.y, 2.0 * ring.spacing, north_south.x - north_south.y) / ring.spacing;
    out.color = unpack4x8unorm(own.color).rgb;
    out.cover = unpack4x8unorm(own.cover);
    out.hole = vec4f(finer.corner + 0.5, finer.corner + f32(RING_CELLS) * finer.spacing - 0.5) * f32(level > 0u);
    return out;
}

// A patchwork of crops and hedges. `fine` is how much detail the distance allows.
fn fields(world: vec2f, grass: vec3f, fine: f32) -> vec3f {
    let bent = world + 60.0 * (noise_at(world / 9000.0).rg - 0.5);
    let turned = vec2f(dot(bent, vec2f(0.96, 0.28)), dot(bent, vec2f(-0.28, 0.96))) / FIELD_SIZE;
    let place = turned + vec2f(white_noise(vec2f(7.0, turned.y)), 0.0);
    let crop = white_noise(place);
    let wheat = mix(grass, vec3f(0.84, 0.72, 0.34), 0.8);
    let soil = mix(grass, vec3f(0.5, 0.36, 0.26), 0.75);
    let color = select(select(grass * (0.75 + 0.7 * crop), wheat, crop > 0.62), soil, crop > 0.87);
    let furrows = 1.0 - 0.12 * fine * f32(crop > 0.45 && fract(place.y * FIELD_SIZE.y / 6.0) < 0.34);
    let from_hedge = (0.5 - abs(fract(place) - 0.5)) * FIELD_SIZE;
    return select(color * furrows, frame.canopy_color * 0.9, min(from_hedge.x, from_hedge.y) < 3.0);
}

// The offset from the middle of the nearest crown of the canopy, in crowns, and in `z` a number for that crown.
fn nearest_crown(world: vec2f) -> vec3f {
    let place = world / CROWN_WIDTH;
    var nearest = vec3f(9.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let cell = floor(place - 0.5) + strip_corner(corner);
        let roll = vec2f(white_noise(cell), white_noise(cell + 97.0));
        let away = place - cell - 0.15 - 0.7 * roll;
        nearest = select(nearest, vec3f(away, roll.x), dot(away, away) < dot(nearest.xy, nearest.xy));
    }
    return nearest;
}

@fragment
fn fragment(in: Fragment) -> Outputs {
    let footprint = length(fwidth(in.point.xz));
    if least(insets(in.point.xz)) > 0.5 || (all(in.point.xz > in.hole.xy) && all(in.point.xz < in.hole.zw)) {
        discard;
    }
    // The landscape has the same pixels as the art, for as far as they can be told apart.
    let world = floor(in.point.xz + frame.origin) + 0.5;
    let fine = 1.0 - smoothstep(2.0, 7.0, footprint);
    let lumps = noise_at(world / 700.0);
    let speck = white_noise(world / vec2f(2.0, 1.0));
    let outside = saturate(-least(insets(in.point.xz)) / 48.0);
    let cover = in.cover + 0.16 * (lumps.rgbr - 0.5) * outside;
    var normal = normalize(in.normal);
    var relief = normal;
    var material = MATERIAL_GRASS;

    var color = in.color * (1.0 + 0.07 * outside * (step(0.5, noise_at(world / 2600.0).g) - 0.5));
    color = select(color, fields(world, color, fine), cover.z > 0.5 && cover.y < 0.3 && normal.y > 0.93);
    color *= 1.0 + fine * (0.12 * f32(speck > 0.965) - 0.1 * f32(speck < 0.03));
    color = select(color, ROCK * (0.8 + 0.4 * step(0.5, lumps.b)), normal.y < 0.72 + 0.1 * lumps.r && cover.w * cover.y < 0.1);
    // Single trees stand on a shaded floor.
    color = mix(color, frame.canopy_color * 0.75, 0.6 * smoothstep(0.3, 0.7, cover.y) * outside);
    if cover.y > 0.5 && cover.w > 0.35 {
        let crown = nearest_crown(world);
        let near = 1.0 - smoothstep(8.0, 24.0, footprint);
        color = frame.canopy_color * mix(0.95, 1.3 + 0.3 * crown.z - 1.1 * length(crown.xy), near);
        relief = normalize(normal + vec3f(crown.x, 0.0, crown.y) * near);
        material = MATERIAL_FOLIAGE;
    }
    color = select(color, mix(color, SAND, 0.75), cover.x > 0.38);
    if cover.x > 0.5 {
        color = frame.water_color * mix(1.12, 1.0, smoothstep(0.5, 0.8, cover.x));
        normal = UP;
        relief = UP;
        material = MATERIAL_WATER;
    } else {
        color = in_season(vec4f(color, 1.0)).rgb;
    }
    let detail = pack_detail(relief, 0.0, vec3u(0u), material, false);
    return Outputs(vec4f(color, 1.0), pack_position(in.point, normal, LIES), split_detail(detail));
}
