// Draws instances of a model into the albedo and the G-buffer, or in the flat view into a layer that is like them.

#import geometry/mesh_surface

@vertex
fn vertex(in: Vertex, @builtin(vertex_index) index: u32) -> Fragment {
    return place_vertex(in, index);
}

fn draw_fragment(in: Fragment, is_front: bool) -> Outputs {
    let out = draw_surface(in, mat2x3f(dpdx(in.point), dpdy(in.point)), mat2x2f(dpdx(in.uv), dpdy(in.uv)), is_front);
    if (HAS_ALPHA || HAS_WINDOW) && out.albedo.a == 0.0 {
        discard;
    }
    return out;
}

@fragment
fn fragment(in: Fragment, @builtin(front_facing) is_front: bool) -> Outputs {
    return draw_fragment(in, is_front);
}

@fragment
fn fragment_without_gbuffer(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return draw_fragment(in, is_front).albedo;
}
