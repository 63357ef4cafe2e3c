// Combines the albedo and the light into the scene target. The result is gamma-encoded, and may be brighter than white.

#import common/window
#import lighting/bins
#import weather/sky_dome

override IS_CLASSIC: bool;
override IS_DEBUG: bool;
// Whether several pixels share one sample of light.
override SHARES_SAMPLES: bool;
override HAS_SURFACE_EFFECTS: bool;
override HAS_DOME: bool;
override HAS_FIRE: bool;
// Whether the map fades into fog or darkness at its edge.
override FADES_OUT: bool;

// The fraction of lamplight that is reflected in its own colour: by most art, and by green art in a warm light, which
// would otherwise look lime.
const LAMP_SHEEN = vec2f(0.3, 0.8);

// The results of the surface effects pass. If that pass did not run, both are the light.
@bind var multiplied: Halves;
@bind var added: Halves;
@bind var scene_out: texture_storage_2d<rgba16float, write>;

// The sample that is on a pixel's own texel. Art that is off the grid, such as a walker's, may have it in a
// neighbour.
fn sample_for(pixel: vec2i, position: vec4f) -> vec2i {
    let place = (vec2f(pixel) + 0.5 - frame.samples_corner) / frame.sample_side;
    var best = vec2i(place);
    if SHARES_SAMPLES {
        let toward = select(vec2i(-1), vec2i(1), fract(place) >= vec2f(0.5));
        var least = 1e30;
        for (var corner = 0; corner < 4; corner++) {
            let other = clamp(
                vec2i(place) + toward * vec2i(corner & 1, corner >> 1u),
                vec2i(0),
                vec2i(frame.samples) - 1,
            );
            let apart = floats_in(positions, pixel_of_sample(other)) - position;
            let distance = dot(apart.xyz, apart.xyz) + select(16.0, 0.0, apart.w == 0.0);
            best = select(best, other, distance < least);
            least = min(least, distance);
            if least == 0.0 {
                break;
            }
        }
    }
    return best;
}

// The pixel that shows at `pixel` through the hot air over flames. Rows slide by whole pixels of the art.
fn past_flames(pixel: vec2i) -> vec2i {
    // The half-width and the height of a plume, in pixels of the art.
    const PLUME = vec2f(9.0, 30.0);
    var strength = 0.0;
    var row = 0.0;
    for (var index = 0u; index < frame.weather.flame_count; index++) {
        let flame = flame_at(index);
        let away = floor((flame.xy - vec2f(pixel) - 0.5) / frame.scale) + 0.5;
        let plume = flame.z * saturate(1.6 - 1.6 * length(vec2f(away.x, 2.0 * away.y - PLUME.y - 4.0) / PLUME));
        row = select(row, away.y, plume > strength);
        strength = max(strength, plume);
    }
    let slide = round(0.9 * strength * sin(0.8 * row - 9.0 * frame.seconds)) * frame.scale;
    return vec2i(clamp(pixel.x + i32(slide), 0, i32(textureDimensions(scene_out).x) - 1), pixel.y);
}

// A heat map: black for none, then through blue, green and red to white at 16 and more.
fn heat(count: f32) -> vec3f {
    let level = log2(1.0 + count);
    return saturate(vec3f(level - 2.0, 1.0 - abs(level - 2.0), 1.0 - abs(level - 1.0))) + saturate(level - 3.0);
}

// A colour as it shows through the fog or the darkness at the map's edge. `solid` is how much of the pixel it fills.
fn faded_out(color: vec3f, solid: f32, position: vec4f, beside: f32) -> vec3f {
    let fog = to_gamma((frame.skylight + 0.4 * frame.sunlight) * frame.exposure * 0.75);
    let beyond = mix(fog, frame.sky, 0.35) * f32(frame.edge == EDGE_FOG);
    let place = position.xz - vec2f(beside * f32(stance_of(position) == IS_BILLBOARD), 0.0);
    let inset = max(min(place - frame.map_area.xy, frame.map_area.zw - place), vec2f(0.0)) / frame.edge_fade;
    // The corners are rounded, and the fog comes in banks.
    let banks = noise_at((place + frame.origin) / 1400.0 + frame.seconds / 512.0).r;
    let clear = smoothstep(0.0, 1.0, (1.0 - length(1.0 - min(inset, vec2f(1.0)))) * (1.0 + 0.5 * banks));
    return mix(beyond, color, solid * clear * f32(has_surface(position)));
}

fn shaded(pixel: vec2i) -> vec3f {
    let art = bytes_in(albedo, pixel);
    if IS_CLASSIC && !IS_DEBUG {
        return art.rgb * frame.ambient * pow(frame.exposure, 1.0 / 2.2) + frame.sky * (1.0 - art.a);
    }
    let position = floats_in(positions, pixel);
    let detail = detail_at(pixel);
    let sample_index = sample_for(pixel, position);
    let sample = halves_in(multiplied, sample_index);
    let incident = sample.rgb;
    // A glow is never darker than it was painted, whatever the exposure.
    var glow = glow_of(detail);
    switch select(DEBUG_NONE, frame.debug_view, IS_DEBUG) {
        case DEBUG_HEIGHT: { return vec3f(position.y / 255.0); }
        case DEBUG_NORMAL: { return select(relief_of(detail) * 0.5 + 0.5, vec3f(0.0), !has_surface(position)); }
        case DEBUG_LIGHT, DEBUG_BOUNCE: { return to_gamma(incident * frame.exposure) * f32(has_surface(position)); }
        case DEBUG_SHADOW, DEBUG_OCCLUSION: { return incident * f32(has_surface(position)); }
        case DEBUG_LIGHTS: {
            let grid = frame.lamp_bins;
            let bin = vec2u(vec2i(floor((position.xz - grid.corner) / grid.side)));
            let place = grid.start + bin.y * grid.count.x + bin.x;
            return 0.15 * luma(art.rgb)
                + heat(
                    select(
                        0.0,
                        f32(list_word(place + 1u) - list_word(place)),
                        all(bin < grid.count) && has_surface(position),
                    ),
                );
        }
        case DEBUG_LIGHT_MAP: {
            return to_gamma(incident * frame.exposure) / 2.0;
        }
        case DEBUG_WIREFRAME, DEBUG_QUADS, DEBUG_MESH_LEVELS: {
            return art.rgb;
        }
        case DEBUG_GLOW: {
            return glow;
        }
        default: {}
    }
    let color = to_linear(art.rgb / max(art.a, 1e-4));
    let is_green = saturate(3.0 * (color.g - max(color.r, color.b)) / (color.g + 1e-3));
    let is_warm = saturate(4.0 * (incident.r - incident.b) / (incident.r + 1e-3));
    let sheen = mix(LAMP_SHEEN.x, LAMP_SHEEN.y, is_green * is_warm) * sample.a;
    var lit = mix(color, vec3f(luma(color) * (1.0 - 0.25 * is_green)), sheen) * incident * frame.exposure;
    var solid = art.a;
    if HAS_SURFACE_EFFECTS {
        let offset = halves_in(added, sample_index);
        lit = max(lit, to_linear(glow) * abs(offset.a)) + offset.rgb * frame.exposure;
        glow = vec3f(0.0);
        // Water is opaque even where no bed is painted under it.
        solid = select(art.a, 1.0, is_water(material_of(detail)));
    }
    let shown = max(to_gamma(lit), glow);
    if FADES_OUT {
        return faded_out(shown, solid, position, pivot_offset_of(detail));
    }
    if HAS_DOME {
        return under_dome(pixel, shown, solid, position);
    }
    return mix(frame.sky, shown, solid);
}

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn shade(@builtin(global_invocation_id) thread: vec3u) {
    let id = thread.xy + window_corner;
    if all(id < textureDimensions(scene_out)) {
        textureStore(scene_out, id, vec4f(shaded(select(vec2i(id), past_flames(vec2i(id)), HAS_FIRE)), 1.0));
    }
}
