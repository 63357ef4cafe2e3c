// The frame's lamps, and the shapes of their beams.

#import common/textures
#import generated/Lamp
#import generated/constants

#if SOFTWARE
@bind var lamps: Records;

fn lamp_at(index: u32) -> Lamp {
    return read_Lamp(lamps, index);
}
#else
@bind var<storage> lamps: array<LampTexels>;

fn lamp_at(index: u32) -> Lamp {
    return decode_Lamp(lamps[index]);
}
#endif

// The fraction of a lamp's light that its beam sends to a point at the offset `away`.
fn beam(lamp: Lamp, away: vec3f) -> f32 {
    let shape = lamp.shape;
    if shape == LIGHT_SPOT {
        let half_cone = lamp.half_cone;
        return smoothstep(cos(half_cone), cos(0.7 * half_cone), dot(lamp.aim, away) / max(length(away), 1e-3));
    }
    if shape == LIGHT_WINDOW {
        let aim = lamp.aim.xz;
        let ahead = dot(away.xz, aim);
        // The lit area is the pane itself at the wall, and widens by the cone.
        let edge = lamp.pane + ahead * tan(lamp.half_cone);
        let outside = vec2f(abs(dot(away.xz, vec2f(aim.y, -aim.x))), away.y) - edge;
        let inside = 1.0 - smoothstep(vec2f(-1.0), vec2f(1.0), outside / (2.0 + 0.15 * abs(ahead)));
        // A little light spills round the pane, and onto its own wall.
        let spill = 0.6 * smoothstep(0.0, 1.0, 1.0 - length(away) / (2.5 * length(lamp.pane) + 4.0));
        return max(inside.x * inside.y * smoothstep(-2.5, 2.0, ahead), spill);
    }
    return 1.0;
}
