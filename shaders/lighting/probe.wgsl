// One light probe, and how the probes target stores it.

struct Probe {
    // The light that nearby walls pass on.
    bounce: vec3f,
    // The fraction of the sky that is hidden.
    hidden: f32,
    // The lamplight on the ground under the probe.
    underfoot: vec3f,
    height: f32,
}

fn pack_probe(probe: Probe) -> vec4u {
    return vec4u(
        pack2x16float(probe.bounce.rg),
        pack2x16float(vec2f(probe.bounce.b, probe.hidden)),
        pack2x16float(probe.underfoot.rg),
        pack2x16float(vec2f(probe.underfoot.b, probe.height)),
    );
}

fn unpack_probe(words: vec4u) -> Probe {
    let second = unpack2x16float(words.y);
    let last = unpack2x16float(words.w);
    return Probe(vec3f(unpack2x16float(words.x), second.x), second.y, vec3f(unpack2x16float(words.z), last.x), last.y);
}
