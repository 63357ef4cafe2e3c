// Reads and sets up one triangle of a crowd of models.

#import geometry/mesh_surface
#import generated/MeshCrowd

// Corners are rounded to this fraction of a pixel, as hardware rounds them, so that neighbours leave no gap.
const SUBPIXELS = 256;
// The words of a vertex, which `src/render/gpu/layouts/meshes.rs` lays out.
const VERTEX_WORDS = 13u;

@bind var<uniform> crowd: MeshCrowd;
@bind var<storage> vertices: array<array<u32, VERTEX_WORDS>>;
@bind var<storage> indices: array<u32>;
@bind var<storage> instances: array<array<vec4u, 4>>;

struct Triangle {
    corners: array<Fragment, 3>,
    // The corners on the screen, in subpixels.
    a: vec2i,
    b: vec2i,
    c: vec2i,
    // Twice the area. It is positive if the front shows.
    area: i32,
}

fn four_shorts(low: u32, high: u32) -> vec4u {
    return vec4u(low & 0xffffu, low >> 16u, high & 0xffffu, high >> 16u);
}

fn corner_at(instance: u32, place: u32) -> Fragment {
    let index = indices[crowd.first_index + place];
    let words = vertices[index];
    let own = instances[crowd.first_instance + instance];
    let vertex = Vertex(
        bitcast<vec3f>(vec3u(words[0], words[1], words[2])),
        unpack4x8snorm(words[3]),
        bitcast<vec2f>(vec2u(words[4], words[5])),
        unpack4x8unorm(words[6]),
        four_shorts(words[7], words[8]),
        vec4f(unpack2x16unorm(words[9]), unpack2x16unorm(words[10])),
        four_shorts(words[11], words[12]),
        bitcast<vec4f>(own[0]),
        bitcast<vec4f>(own[1]),
        bitcast<vec4f>(own[2]),
        own[3],
    );
    return place_vertex(vertex, index);
}

fn on_screen(clip: vec4f) -> vec2i {
    return vec2i(round((clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * vec2f(crowd.size * u32(SUBPIXELS))));
}

fn turn(a: vec2i, b: vec2i) -> i32 {
    return a.y * b.x - a.x * b.y;
}

fn triangle_at(instance: u32, number: u32) -> Triangle {
    let corners = array(corner_at(instance, 3u * number), corner_at(instance, 3u * number + 1u), corner_at(instance, 3u * number + 2u));
    let a = on_screen(corners[0].clip);
    let b = on_screen(corners[1].clip);
    let c = on_screen(corners[2].clip);
    return Triangle(corners, a, b, c, turn(b - a, c - a));
}

// The weight of each corner at the middle of a pixel, multiplied by the triangle's `area`.
fn weights_at(own: Triangle, pixel: vec2i) -> vec3i {
    let point = pixel * SUBPIXELS + SUBPIXELS / 2;
    return vec3i(turn(own.b - point, own.c - point), turn(own.c - point, own.a - point), turn(own.a - point, own.b - point));
}
