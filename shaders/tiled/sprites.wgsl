// Sorts sprites into tiles, and finds where a pixel is on one. A sprite is a parallelogram on the screen.

#import tiled/masks
#import generated/SpriteInverse

@bind var<storage, read_write> placed_out: array<SpriteInverse>;
@bind var<storage> placed: array<SpriteInverse>;

// Adds a sprite whose corner and edges are in pixels.
fn add_sprite(item: u32, corner: vec2f, across: vec2f, down: vec2f) {
    let area = across.x * down.y - across.y * down.x;
    let low = corner + min(across, vec2f(0.0)) + min(down, vec2f(0.0));
    if area != 0.0 && add_to_tiles(item, low, low + abs(across) + abs(down)) {
        placed_out[item] = SpriteInverse(corner, vec2f(down.y, -down.x) / area, vec2f(-across.y, across.x) / area);
    }
}

// Adds a sprite whose middle and half edges are in clip space.
fn add_clip_sprite(item: u32, middle: vec4f, across: vec2f, down: vec2f) {
    if middle.w > 0.0 && middle.z >= 0.0 && middle.z <= middle.w {
        let to_pixels = vec2f(tiling.size) * vec2f(1.0, -1.0) / middle.w;
        let corner = ((middle.xy - across - down) * to_pixels + vec2f(tiling.size)) / 2.0;
        add_sprite(item, corner, across * to_pixels, down * to_pixels);
    }
}

// Where a point is on a sprite, from 0 to 1 across it and down it.
fn place_on(inverse: SpriteInverse, point: vec2f) -> vec2f {
    return (point - inverse.corner) * mat2x2f(inverse.across, inverse.down);
}

// As in the hardware's rasteriser, a pixel exactly on an edge belongs to what is right of it or below it.
fn covers(inverse: SpriteInverse, pixel: vec2f) -> bool {
    let place = place_on(inverse, pixel + 1.0 / 512.0);
    return all(place >= vec2f(0.0)) && all(place < vec2f(1.0));
}
