// Draws the sky's quads. Their shapes are computed, so they need no textures.

#import common/frame
#import generated/SkyQuad

struct Fragment {
    @builtin(position) clip: vec4f,
    // The position from -1 to 1, across the quad and down it.
    @location(0) place: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) shape: u32,
    // The horizontal position in the world, in heights of the picture.
    @location(3) across: f32,
}

// The colour of ground that only the sky lights.
const CLOUD_SHADE = vec3f(0.02, 0.04, 0.12);

@bind var<storage> sky_quads: array<SkyQuad>;

@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) index: u32) -> Fragment {
    let quad = sky_quads[index];
    let unit = strip_corner(vertex_index) * 2.0 - 1.0;
    let step = unit * quad.size / 2.0;
    let point = quad.centre + step.x * vec2f(cos(quad.angle), sin(quad.angle))
        + step.y * vec2f(-sin(quad.angle), cos(quad.angle));
    if quad.shape == SKY_CLOUD {
        return Fragment(
            scene_to_clip(vec3f(point.x, 0.0, point.y)),
            unit,
            vec4f(quad.color * CLOUD_SHADE, 1.0) * quad.alpha,
            quad.shape,
            0.0,
        );
    }
    return Fragment(
        flat_to_clip(point),
        unit,
        vec4f(quad.color * quad.alpha, 0.0),
        quad.shape,
        (point.x + frame.origin.x) * frame.scale / frame.picture_size.y,
    );
}

fn power(base: f32, exponent: f32) -> f32 {
    return pow(max(base, 1e-6), exponent);
}

fn shape_alpha(shape: u32, place: vec2f) -> f32 {
    let away = length(place);
    let squares = place * place;
    let feather = smoothstep(0.0, 0.3, 1.0 - max(abs(place.x), abs(place.y)));
    switch shape {
        case SKY_GLOW: {
            return 0.8 * power(1.0 - 2.0 * away, 3.0) + 0.5 * power(1.0 - 1.2 * away, 2.0) + 0.3 * exp(-3.0 * away);
        }
        case SKY_STAR: {
            let angle = atan2(place.y, place.x + 1e-6);
            let spikes = 0.5 * power(abs(cos(3.0 * angle)), 12.0) * exp(-0.8 * away)
                + 0.2 * power(abs(cos(2.0 * angle + 0.785)), 16.0) * exp(-1.2 * away);
            return exp(-50.0 * away * away) + 0.7 * exp(-12.0 * away * away) + 0.25 * exp(-3.0 * away) + spikes;
        }
        case SKY_HALO: { return (exp(-2.5 * away * away) + 0.3 * exp(-1.5 * away)) * feather; }
        case SKY_STREAK: { return exp(-1.25 * (place.x + 1.0) - 8.0 * squares.y); }
        case SKY_RAY: {
            let left = (1.0 - place.y) / 2.0;
            return power(left, 0.4) * exp(-3.0 * squares.x) * power(min(left / 0.3, 1.0), 2.0);
        }
        case SKY_CURTAIN: {
            let down = 0.84 * exp(-2.1 * squares.y) + 0.16 * exp(-0.65 * squares.y);
            return 0.68 * down * (0.82 * exp(-3.8 * squares.x) + 0.18 * exp(-0.9 * squares.x)) * feather;
        }
        case SKY_BEAM: { return 0.28 * exp(-1.7 * squares.y - 2.4 * squares.x) * feather; }
        case SKY_CLOUD: {
            return smoothstep(0.0, 0.55, 0.88 - away + 0.1 * sin(6.0 * place.x + 1.0) * sin(5.0 * place.y + 2.0));
        }
        default: { return 1.0; }
    }
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    var alpha = min(shape_alpha(in.shape, in.place), 1.0);
    if in.shape == SKY_CLOUD {
        return in.color * alpha;
    }
    if in.shape == SKY_CURTAIN {
        // The curtain has upright folds, which all its slices share, above a bright lower edge.
        let x = in.across * 90.0;
        let folds = 1.0 + 0.4 * sin(x + 2.5 * sin(0.31 * x + 0.5 * frame.seconds))
            + 0.25 * sin(2.3 * x - frame.seconds);
        alpha *= mix(1.3 * folds, 2.2, smoothstep(-0.3, 0.4, in.place.y)) * (1.0 - smoothstep(0.3, 0.5, in.place.y));
    }
    // The classic look's alpha cut leaves a hard edge. The lit look ends each shape at the same place, but smoothly.
    let smoothed = max(alpha - CLASSIC_ALPHA_CUT, 0.0) / (1.0 - CLASSIC_ALPHA_CUT);
    return in.color * select(smoothed, alpha * f32(alpha >= CLASSIC_ALPHA_CUT), frame.look == LOOK_CLASSIC);
}
