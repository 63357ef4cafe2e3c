// Adds a game's additive sprites to the shaded picture.

#import common/atlas
#import common/frame
#import common/gbuffer
#import generated/AdditiveSprite

// Whether what stands in front of a sprite hides it.
override IS_LIT: bool;

@bind var<storage> sprites: array<AdditiveSprite>;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
    @location(1) @interpolate(flat) slot: vec4u,
    @location(2) @interpolate(flat) color: vec3f,
    @location(3) @interpolate(flat) foot: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32) -> Fragment {
    let sprite = sprites[index];
    let slot = slot_at(sprite.picture);
    let place = strip_corner(corner);
    let clip = (sprite.corner + sprite.across * place.x + sprite.down * place.y) * f32(!is_blank(slot));
    return Fragment(clip, place, vec4u(slot.corner, slot.size, slot.page, sprite.is_smooth), sprite.color, sprite.foot);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let area = slot_rect(AtlasSlot(in.slot.x, in.slot.y, in.slot.z, 0u));
    let nearest = (floor(in.place * vec2f(area.zw)) + 0.5) / vec2f(area.zw);
    var light = filtered(area, in.slot.z, select(nearest, in.place, in.slot.w != 0u)).rgb * in.color;
    if IS_LIT {
        let position = floats_in(positions, vec2i(in.clip.xy));
        let apart = position.xyz - in.foot;
        let toward = vec2f(sin(frame.angles.x), cos(frame.angles.x));
        light *= f32(!(has_surface(position) && apart.y > 1.0 && dot(apart.xz, toward) > 1.0));
    }
    return vec4f(light, 0.0);
}
