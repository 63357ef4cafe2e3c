// The classic look's lights: discs that are added over the shaded scene.

#import common/frame
#import lighting/lamps

const POOL_ALPHA = 0.6;
// A pool that is weaker than this is left out.
const FAINTEST = 0.01;

struct Fragment {
    @builtin(position) clip: vec4f,
    // The offset from the pool's centre, in radii.
    @location(0) away: vec2f,
    @location(1) @interpolate(flat) color: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) lamp_index: u32) -> Fragment {
    let lamp = lamp_at(lamp_index);
    let strength = lamp.strength * frame.night;
    let away = (strip_corner(index) * 2.0 - 1.0) * f32(strength >= FAINTEST);
    let clip = scene_to_clip(lamp.ground + vec3f(away.x, 0.0, away.y) * lamp.radius);
    return Fragment(clip, away, lamp.color * POOL_ALPHA * strength);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let away = length(in.away);
    let core = max(1.0 - 2.0 * away, 0.0);
    let halo = max(1.0 - 1.4 * away, 0.0);
    let alpha = min(0.9 * core * core * core + 0.6 * halo * halo + 0.25 * exp(-4.0 * away), 1.0);
    return vec4f(in.color * select(alpha, 0.0, alpha < CLASSIC_ALPHA_CUT), 0.0);
}
