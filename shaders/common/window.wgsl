// Where a dispatch starts in its target. It is zero unless the frame is drawn again in part, as `src/render/redraw/` decides.

@bind var<uniform> window_corner: vec2u;
