// The frame's uniforms, as `frame`, and the projections that use them.
//
// On a software driver, the preprocessor starts each entry point with `load_frame()`, which copies the uniforms. There are two
// reasons. Inside a branch or a loop, lavapipe gathers a uniform one lane at a time. And if a branch depends on uniforms alone,
// lavapipe 22.3 may compile the shader again in every frame, and never frees the result.

#import common/math
#import generated/Frame
#import generated/constants

#if SOFTWARE
@bind var<uniform> frame_uniforms: Frame;
var<private> frame: Frame;

fn load_frame() {
    let uniforms = frame_uniforms;
    // This always holds. The driver cannot tell, because the index is not a constant, so it takes no copied value for a uniform.
    if frame_uniforms.weather.flames[frame_uniforms.zero].w != -1.0 {
        frame = uniforms;
    }
}

fn flame_at(index: u32) -> vec3f { return frame_uniforms.weather.flames[index].xyz; }
fn walker_at(index: u32) -> vec3f { return frame_uniforms.weather.walkers[index].xyz; }
#else
@bind var<uniform> frame: Frame;

fn flame_at(index: u32) -> vec3f { return frame.weather.flames[index].xyz; }
fn walker_at(index: u32) -> vec3f { return frame.weather.walkers[index].xyz; }
#endif

// A model that lies on the ground shows over this many layers of tiles.
const MESH_RANK = 24.0;

fn flat_to_clip(point: vec2f) -> vec4f {
    return frame.clip_from_flat * vec4f(point.x, 0.0, point.y, 1.0);
}

fn scene_to_clip(point: vec3f) -> vec4f {
    return frame.clip_from_scene * vec4f(point, 1.0);
}

// The flat view's depth for a point at a height. It is above 0, which is the depth of what has no model.
fn flat_depth(height: f32) -> f32 {
    return clamp(0.5 + height / 16384.0, 1e-4, 1.0);
}

// The pixel of the art that holds a pixel of the picture.
fn art_pixel(pixel: vec2f) -> vec2i {
    return vec2i((pixel - frame.art_corner) / frame.art_side);
}

// The direction from a point to the eye. The flat view shows a pixel of height and a pixel of depth alike.
fn toward_eye(point: vec3f) -> vec3f {
    return normalize(
        select(vec3f(0.0, 1.0, 1.0), frame.toward_eye * frame.eye_distance - point, frame.eye_distance > 0.0),
    );
}

// The sample that a thread works on. Eight threads in a row take a block of four by two samples, whose rays are more
// coherent.
fn sample_of_thread(id: vec3u) -> vec2u {
    return vec2u((id.x & ~4u) | ((id.y & 1u) << 2u), (id.y & ~1u) | ((id.x >> 2u) & 1u));
}

// The pixel that a sample is taken at.
fn pixel_of_sample(place: vec2i) -> vec2i {
    let pixel = vec2i(floor(frame.samples_corner + (vec2f(place) + 0.5) * frame.sample_side));
    return clamp(pixel, vec2i(0), vec2i(round(2.0 / frame.pixel_size)) - 1);
}

fn sample_of_pixel(pixel: vec2i) -> vec2i {
    return vec2i((vec2f(pixel) + 0.5 - frame.samples_corner) / frame.sample_side);
}
