// The outlines of fills and mood zones, and the light and the fog that mood zones give a point.

#import common/frame
#import lighting/bins
#import generated/Mood

// Whether any mood zone of the map changes the light or the fog.
override HAS_MOODS: bool = false;

@bind var moods: Records;

fn corner_at(outline: u32, index: u32) -> vec2f {
    let word = frame.extra_start + outline + 2u * index;
    return bitcast<vec2f>(vec2u(list_word(word), list_word(word + 1u)));
}

// How much of a region applies at a point: 0 on its outline and outside, and 1 from `feather` pixels inside.
// `depth_inside` in `src/model/lighting/polygon.rs` measures the same distance.
fn region_weight(outline: u32, corners: u32, feather: f32, point: vec2f) -> f32 {
    var start = corner_at(outline, corners - 1u);
    var nearest = 1e9;
    var is_inside = false;
    for (var index = 0u; index < corners; index++) {
        let end = corner_at(outline, index);
        let side = end - start;
        let away = point - start;
        nearest = min(nearest, distance(away, side * saturate(dot(away, side) / max(dot(side, side), 1e-6))));
        is_inside = is_inside != ((start.y > point.y) != (end.y > point.y) && away.x < side.x * away.y / side.y);
        start = end;
    }
    return smoothstep(0.0, feather, nearest) * f32(is_inside);
}

struct LocalMood {
    // What the sky's light is multiplied by, and in `sun` the light of the sun and the moon.
    sky: vec3f,
    sun: vec3f,
    // How far the point is under a room's roof, from 0 to 1.
    shelter: f32,
    // The share of the atmosphere's fog that is left, and the optical depth of the zones' own fog above the point.
    outer_fog: f32,
    fog: f32,
    fog_color: vec3f,
}

// A room's roof is outdoors, although it is over the room.
fn mood_at(point: vec3f, is_roof: bool) -> LocalMood {
    var local = LocalMood(vec3f(1.0), vec3f(1.0), 0.0, 1.0, 0.0, frame.weather.fog_color);
    for (var index = 0u; HAS_MOODS && index < frame.mood_count; index++) {
        let mood = read_Mood(moods, index);
        if all(point.xz > mood.low) && all(point.xz < mood.high) && !(is_roof && mood.is_indoors != 0u) {
            let weight = region_weight(mood.outline, mood.corners, mood.feather, point.xz);
            local.sky = mix(local.sky, mood.sky, weight * mood.has_light);
            local.sun = mix(local.sun, mood.sun, weight * mood.has_light);
            local.shelter = max(local.shelter, weight * f32(mood.is_indoors));
            let depth = mood.fog * exp(min((mood.fog_level - point.y) / mood.fog_height, 0.8));
            local.outer_fog *= 1.0 - weight * mood.has_fog;
            local.fog = mix(local.fog, depth, weight * mood.has_fog);
            local.fog_color = mix(local.fog_color, mood.fog_color, weight * f32(mood.fog > 0.0));
        }
    }
    return local;
}
