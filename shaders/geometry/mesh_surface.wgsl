// Where a model's vertices go, and how its surface looks. The hardware's rasteriser and the compute one share this.

#import common/face_style
#import common/gbuffer
#import common/geometry_views
#import common/mesh_tables
#import quads/cutaway

// Whether a window shows the player through what stands in front.
override HAS_WINDOW: bool = false;
// Whether any of the model's materials has holes, and whether any has an image.
override HAS_ALPHA: bool = false;
override HAS_IMAGES: bool = false;
// Whether the triangles' edges are drawn, as lines.
override DRAWS_EDGES: bool = false;

// Tiles are painted with light from above and from the left, and the lighting relies on that. A model gets the same shading.
const PAINTED_LIGHT = vec3f(-0.4, 0.8, 0.45);
const PAINTED_CONTRAST = 0.2;
// The distance between the bands of a sheen, in pixels.
const SHEEN_SPACING = 30.0;

// `src/render/gpu/layouts/meshes.rs` lays out both buffers.
struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec4f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    @location(4) joints: vec4u,
    @location(5) weights: vec4f,
    // The width, the height and the number of a merged face, and then the material.
    @location(6) face: vec4u,
    @location(7) rotation: vec4f,
    // The instance's position and its scale.
    @location(8) place: vec4f,
    // The height of the instance's ground, its first joint, and the level of its glow.
    @location(9) state: vec4f,
    // The instance's first material, its flags, its sheen and its rim light.
    @location(10) words: vec4u,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    // The vertex's own material, and the instance's flags, sheen and rim light.
    @location(4) @interpolate(flat) words: vec4u,
    // A merged face's size, its number or else the vertex's, and the level of the glow.
    @location(5) @interpolate(flat) face: vec4f,
}

struct Outputs {
    @location(0) albedo: vec4f,
    @location(1) position: vec4f,
    @location(2) detail: vec4u,
}

// The flat view shows a height as a step north, as the art does.
fn layer_clip(point: vec3f, ground: f32) -> vec4f {
    let clip = flat_to_clip(point.xz - vec2f(0.0, point.y - ground));
    let pixel = (clip.xy * vec2f(1.0, -1.0) + 1.0) / frame.pixel_size;
    let share = (pixel - frame.art_corner) / frame.art_side / frame.art_count;
    return vec4f((2.0 * share - 1.0) * vec2f(1.0, -1.0), flat_depth(point.y), 1.0);
}

fn clip_of(point: vec3f, ground: f32) -> vec4f {
    let shown = point + toward_eye(point) * (f32(IN_3D) * MESH_RANK * frame.rank_depth + f32(DRAWS_EDGES) * 1.5 / frame.scale);
    return select(layer_clip(shown, ground), scene_to_clip(shown), IN_3D);
}

fn place_vertex(in: Vertex, index: u32) -> Fragment {
    var position = in.position;
    var normal = in.normal.xyz;
    if in.state.y >= 0.0 {
        let own = in.joints + u32(in.state.y);
        var skin = joints[own.x] * in.weights.x;
        if in.weights.y > 0.0 {
            skin += joints[own.y] * in.weights.y + joints[own.z] * in.weights.z + joints[own.w] * in.weights.w;
        }
        let inverse = adjugate(skin);
        position = vec4f(position, 1.0) * skin;
        normal = normalize(normal * inverse * sign(dot(skin[0].xyz, inverse[0])));
    }
    var out: Fragment;
    out.point = in.place.xyz - vec3f(frame.origin.x, 0.0, frame.origin.y) + rotated(in.rotation, position * in.place.w);
    out.clip = clip_of(out.point, in.state.x);
    out.normal = rotated(in.rotation, normal);
    out.uv = in.uv;
    out.color = in.color;
    out.words = vec4u(in.words.x + 2u * in.face.w, in.words.yzw);
    out.face = vec4f(vec2f(in.face.xy), f32(select(index, in.face.z, in.face.x > 0u)), in.state.z);
    return out;
}

// A place in a material's images, after it has wrapped, and how it changes to the right and below.
struct ImagePlace {
    share: vec2f,
    right: vec2f,
    below: vec2f,
    is_sharp: bool,
}

fn wrapped(uv: vec2f, flags: u32) -> vec2f {
    let modes = (vec2u(flags >> MESH_WRAP_SHIFT) >> vec2u(0u, 2u)) & vec2u(3u);
    let mirrored = 1.0 - abs(2.0 * fract(uv / 2.0) - 1.0);
    return select(select(fract(uv), saturate(uv), modes == vec2u(WRAP_CLAMP)), mirrored, modes == vec2u(WRAP_MIRROR));
}

// A texel with straight alpha, or `otherwise` if there is no picture.
fn image_texel(picture: f32, place: ImagePlace, otherwise: vec4f) -> vec4f {
    if !HAS_IMAGES || picture < 0.0 {
        return otherwise;
    }
    let slot = slot_at(u32(picture));
    let area = slot_rect(slot);
    let level = log2(max(length(place.right * vec2f(area.zw)), length(place.below * vec2f(area.zw))) + 1e-6);
    let fine = level_of(area, level);
    var texel = texel_at(fine, slot.page, place.share);
    if level > 0.0 || !place.is_sharp {
        texel = mix(filtered(fine, slot.page, place.share), filtered(level_after(fine, area), slot.page, place.share), fract(max(level, 0.0)));
    }
    return select(vec4f(texel.rgb / max(texel.a, 1e-3), texel.a), otherwise, is_blank(slot));
}

// The normal that a normal image gives. The tangents come from how the point and the image's place change over the screen.
fn bumped(normal: vec3f, texel: vec3f, steps: mat2x3f, place: ImagePlace) -> vec3f {
    let across = cross(steps[1], normal);
    let down = cross(normal, steps[0]);
    let side = sign(dot(across, steps[0]));
    let right = side * (across * place.right.x + down * place.below.x);
    let up = -side * (across * place.right.y + down * place.below.y);
    let own = 2.0 * texel - 1.0;
    return normalize((right * own.x + up * own.y) / max(max(length(right), length(up)), 1e-20) + normal * max(own.z, 0.05));
}

fn face_of(in: Fragment, kind: u32, pixels_per_voxel: f32) -> FacePixel {
    if in.face.x == 0.0 {
        return NO_FACE;
    }
    let insets = min(in.uv, in.face.xy - in.uv) * pixels_per_voxel;
    // A face that is hardly wider than its seams has none.
    let is_large = min(in.face.x, in.face.y) * pixels_per_voxel > 2.5 * frame.seam_width;
    let roll = hashed(vec3i(i32(in.face.z), 0, 0)).x;
    return FacePixel(select(1e9, min(insets.x, insets.y) - 0.2, is_large), roll, kind == MATERIAL_GLASS && frame.leading > 0.0);
}

// The glow of a sheen and of a rim light.
fn shine_of(in: Fragment, normal: vec3f) -> vec3f {
    let sheen = unpack4x8unorm(in.words.z);
    let grazing = 1.0 - saturate(dot(normal, toward_eye(in.point)));
    let band = fract((in.point.y + 4.0 * normal.x) / SHEEN_SPACING - sheen.a);
    let swept = smoothstep(0.55, 0.9, band) * (1.0 - smoothstep(0.9, 1.0, band));
    let rim = unpack4x8unorm(in.words.w).rgb * smoothstep(0.3, 0.75, grazing);
    return MESH_BRIGHTEST_SHINE * max(sheen.rgb * (0.9 * swept + 0.25 * grazing), rim);
}

fn has_holes(in: Fragment) -> bool {
    return HAS_ALPHA && (u32(mesh_table[in.words.x + 1u].w) & MESH_HAS_HOLES) != 0u;
}

// Whether a surface is left out at a pixel, for its own alpha or to show the player.
fn is_cut_out(in: Fragment, alpha: f32, point: vec3f, pixel: vec2f) -> bool {
    let dithered = vec2u(vec2i(pixel + select(floor(frame.piece_corner / frame.art_side), frame.piece_corner, IN_3D)));
    let is_character = (in.words.y & MESH_IS_CHARACTER) != 0u;
    return (has_holes(in) && alpha < 0.1 + 0.8 * bayer(dithered)) || (HAS_WINDOW && !is_character && is_in_window(point, pixel));
}

// `steps` is how the point changes to the right and below, and `uv_steps` is the same for the place in the images. A hole has
// no alpha.
fn draw_surface(in: Fragment, steps: mat2x3f, uv_steps: mat2x2f, is_front: bool) -> Outputs {
    let pictures = mesh_table[in.words.x];
    let emissive = mesh_table[in.words.x + 1u];
    let flags = u32(emissive.w);
    let place = ImagePlace(wrapped(in.uv, flags), uv_steps[0], uv_steps[1], (flags & MESH_IS_SHARP) != 0u);
    let is_character = (in.words.y & MESH_IS_CHARACTER) != 0u;
    let kind = flags >> MESH_KIND_SHIFT;
    var color = in.color * image_texel(pictures.x, place, vec4f(1.0));
    var seam = vec3f(0.0);
    if HAS_FACE_STYLE {
        let face = face_of(in, kind, length(steps[0]) / max(length(place.right), 1e-6));
        color = vec4f(color.rgb * face_tint(face), max(color.a, f32(is_lead(face))));
        seam = seam_glow(face);
    }
    if is_cut_out(in, color.a, in.point, in.clip.xy) {
        return Outputs();
    }
    let normal = normalize(in.normal) * select(-1.0, 1.0, is_front);
    var relief = normal;
    if HAS_IMAGES && pictures.y >= 0.0 {
        relief = bumped(normal, image_texel(pictures.y, place, vec4f(0.5, 0.5, 1.0, 1.0)).rgb, steps, place);
    }
    var glow = emissive.rgb * in.face.w * image_texel(pictures.z, place, vec4f(1.0)).rgb;
    glow *= select(vec3f(1.0), color.rgb, (flags & MESH_GLOWS_IN_OWN_COLOR) != 0u);
    let open = sqrt(mix(0.25, 1.0, image_texel(pictures.w, place, vec4f(1.0)).r));
    var shown = color.rgb * open * (1.0 - PAINTED_CONTRAST * (1.0 - dot(relief, PAINTED_LIGHT) / PAINTED_LIGHT.y));
    glow = max(glow, seam);
    if any(in.words.zw != vec2u(0u)) {
        let shine = shine_of(in, relief);
        glow = max(glow, shine);
        shown += 0.4 * shine;
    }
    if frame.look != LOOK_LIT {
        shown = max(shown, glow);
    }
    if SHOWS_GEOMETRY {
        let level = f32(in.words.y >> MESH_LEVEL_SHIFT);
        let ramp = saturate(vec3f(0.2 + 0.8 * level, 1.0 - 0.45 * max(level - 1.0, 0.0), 0.2 + 0.3 * max(level - 3.0, 0.0)));
        shown = select(geometry_color(shown, vec3i(i32(in.face.z), 0, 0), ramp), WIRE, DRAWS_EDGES);
    }
    let material = select(select(kind, 0u, kind == MATERIAL_GLASS), MATERIAL_CHARACTER, is_character);
    let has_outline = IN_3D || ((in.words.y & MESH_HAS_OUTLINE) != 0u && !SHOWS_GEOMETRY);
    return Outputs(
        vec4f(shown, select(0.5, 1.0, has_outline)),
        pack_position(in.point, normal, select(STANDS, LIES, normal.y >= 0.3)),
        split_detail(pack_detail(relief, 0.0, quantize_glow(glow), material, false)),
    );
}
