// What frame.wgsl has, for a heavy pass on lavapipe. Inside any branch or loop that driver gathers a uniform lane
// by lane, so they are all read before the first. It is slower to compile.

@group(0) @binding(0) var<uniform> uniforms: Frame;
var<private> frame: Frame;

fn hoist() { frame = uniforms; }
fn flame_at(index: u32) -> vec3f { return uniforms.climate.flames[index].xyz; }
