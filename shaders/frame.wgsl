// The frame's settings. This or hoisted.wgsl is put before every shader.

@group(0) @binding(0) var<uniform> frame: Frame;

fn hoist() {}
fn flame_at(index: u32) -> vec3f { return frame.climate.flames[index].xyz; }
