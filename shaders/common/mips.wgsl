// The mip levels of a picture in the atlas.

#import common/atlas

// Whether any art can be smaller than it was painted.
override MINIFIES: bool = true;

// The mip level at which the largest picture is one texel.
const MAX_LEVEL = 10.0;

// The rectangle of the next mip level. `src/render/resources/mip_chain.rs` puts the levels in a column right of the
// picture.
fn level_after(level: vec4i, whole: vec4i) -> vec4i {
    let next = vec4i(
        select(level.xy + vec2i(0, level.w), level.xy + vec2i(level.z, 0), level.x == whole.x),
        (level.zw + 1) >> vec2u(1u),
    );
    return select(next, level, max(level.z, level.w) == 1);
}

fn level_of(whole: vec4i, number: f32) -> vec4i {
    var level = whole;
    for (var step = 1.0; MINIFIES && step <= min(number, MAX_LEVEL); step += 1.0) {
        level = level_after(level, whole);
    }
    return level;
}

// The texel of a mip level at `place`, which runs from 0 to 1.
fn texel_at(level: vec4i, page: u32, place: vec2f) -> vec4f {
    return art_in(pages, level.xy + clamp(vec2i(place * vec2f(level.zw)), vec2i(0), level.zw - 1), page);
}
