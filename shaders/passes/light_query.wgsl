// Measures the light at the points that a game asks about, as a character who stood there would take it.

#import lighting/direct
#import generated/LightSample

@bind var<storage, read_write> samples: array<LightSample>;

@compute @workgroup_size(WORKGROUP_SIDE, WORKGROUP_SIDE)
fn measure(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = group.x * WORKGROUP_SIDE * WORKGROUP_SIDE + thread;
    if index >= arrayLength(&samples) || samples[index].is_valid == 0u {
        return;
    }
    let point = samples[index].value;
    let surface = Surface(point, UP, UP, IS_BILLBOARD, point.xz);
    let direct = direct_light(surface, Finish(CHANNEL_CHARACTERS, vec3f(0.0), 0.0), frame.rays, true, ShadowMasks());
    let mood = mood_at(point, false);
    let light = frame.skylight * mood.sky + direct.sun * mood.sun + compressed(direct.lamps);
    samples[index].value = light * exp(-DARKNESS * direct.darkness) * frame.exposure;
}
