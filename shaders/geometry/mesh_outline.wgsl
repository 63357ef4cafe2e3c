// Outlines models in the flat view, as a pixel artist would.

// What multiplies the outermost pixels of a model.
const OUTLINE = vec3f(0.5, 0.45, 0.55);
// A part is outlined against another that is this many pixels lower.
const OUTLINE_STEP = 5.0;

// A pixel's colour, given which of its west, east, north and south neighbours are outside its part.
fn outlined(color: vec3f, is_outside: vec4<bool>) -> vec3f {
    // What is only one pixel thin keeps its colour.
    let is_edge = any(is_outside) && !all(is_outside.xy) && !all(is_outside.zw);
    return color * select(vec3f(1.0), OUTLINE, is_edge);
}
