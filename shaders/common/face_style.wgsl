// The seams round faces, the mosaic of their brightness, and the leading of glass.

#import common/frame

// Whether the frame has any of them.
override HAS_FACE_STYLE: bool = false;

// A pixel of a face.
struct FacePixel {
    // The distance to the face's edge, in pixels.
    inset: f32,
    // The face's own number, from 0 to 1.
    roll: f32,
    is_glass: bool,
}

const NO_FACE = FacePixel(1e9, 0.5, false);

// The diamond pane that a pixel of leaded glass is in.
fn pane_at(pixel: vec2f) -> FacePixel {
    let size = max(round(frame.leading), 3.0);
    let diagonals = vec2f(floor(pixel.x) + floor(pixel.y), floor(pixel.x) - floor(pixel.y)) + 0.5;
    let pane = floor(diagonals / size);
    let inside = diagonals - pane * size;
    return FacePixel(min(inside.x, inside.y), hashed(vec3i(vec2i(pane), 0)).x, true);
}

fn is_lead(face: FacePixel) -> bool {
    return face.is_glass && face.inset < 0.75;
}

// What multiplies a pixel's colour, and its own glow.
fn face_tint(face: FacePixel) -> f32 {
    return select(1.0 + frame.mosaic * (2.0 * face.roll - 1.0), 0.16, is_lead(face));
}

fn seam_glow(face: FacePixel) -> vec3f {
    return frame.seam_glow * f32(face.inset < frame.seam_width * 0.5 + 0.01 && !face.is_glass);
}
