// Draws tiles and sprites into the albedo target. In the lit look, each solid texel also fills the visibility buffer.

#import quads/fragment

// The three targets. Where the last two are written as transparent, blending keeps their old values.
struct Outputs {
    @location(0) albedo: vec4f,
    @location(1) visibility: vec4f,
    @location(2) art_coords: vec4f,
}

// One of the `DEPTH_` constants.
override DEPTH_USE: u32;

@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) first: u32) -> Fragment {
    var number = first + (vertex_index >> 2u);
    if !HAS_RELIEF {
        number = word_at(draw_order, number);
    }
    return place_corner(number, vertex_index & 3u, DEPTH_USE);
}

fn outputs_of(in: Fragment) -> Outputs {
    let to_wires = vec3f(min(in.point.xy, 1.0 - in.point.xy), in.point.x + in.point.y - 1.0);
    let wire = abs(to_wires) / (fwidth(vec3f(in.point.xy, to_wires.z)) + 1e-6);
    let texel = draw_texel(in, dpdx(in.unit.xy), dpdy(in.unit.xy), wire, DEPTH_USE);
    if !texel.is_drawn {
        discard;
    }
    let solid = f32(texel.is_solid);
    return Outputs(texel.color, word_to_texel(texel.words.x) * solid, word_to_texel(texel.words.y) * solid);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return outputs_of(in).albedo;
}

@fragment
fn fragment_with_visibility(in: Fragment) -> Outputs {
    return outputs_of(in);
}
