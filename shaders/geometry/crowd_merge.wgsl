// Draws the pixels of the crowds among the other models, by their depth.

#import geometry/mesh_surface

@bind var crowd_albedo: Bytes;
@bind var crowd_positions: Floats;
@bind var crowd_details: Shorts;

struct Merged {
    @location(0) albedo: vec4f,
    @location(1) position: vec4f,
    @location(2) detail: vec4u,
    @builtin(frag_depth) depth: f32,
}

struct MergedAlbedo {
    @location(0) albedo: vec4f,
    @builtin(frag_depth) depth: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(strip_corner(index) * 2.0 - 1.0, 0.0, 1.0);
}

fn merged_at(pixel: vec2i) -> Merged {
    let albedo = bytes_in(crowd_albedo, pixel);
    if albedo.a == 0.0 {
        discard;
    }
    let position = floats_in(crowd_positions, pixel);
    let clip = clip_of(position.xyz, 0.0);
    return Merged(albedo, position, shorts_in(crowd_details, pixel), clip.z / clip.w);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> Merged {
    return merged_at(vec2i(pixel.xy));
}

@fragment
fn fragment_without_gbuffer(@builtin(position) pixel: vec4f) -> MergedAlbedo {
    let own = merged_at(vec2i(pixel.xy));
    return MergedAlbedo(own.albedo, own.depth);
}
