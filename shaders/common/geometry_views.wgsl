// The colours of the debug views that show how things are built.

#import common/frame

override SHOWS_GEOMETRY: bool = false;

const WIRE = vec3f(0.55, 1.0, 0.75);

// The colour of a surface in one of those views. `quad` tells its quad from others, and `level` is its colour among levels.
fn geometry_color(own: vec3f, quad: vec3i, level: vec3f) -> vec3f {
    switch frame.debug_view {
        case DEBUG_QUADS: {
            return 0.25 + 0.75 * hashed(quad);
        }
        case DEBUG_MESH_LEVELS: {
            return level * (0.5 + 0.5 * luma(own));
        }
        default: {
            return vec3f(0.05 + 0.25 * luma(own));
        }
    }
}
