// Marks each sprite of a crowd in the masks of the columns and the rows of tiles that it touches.

#import overlay/sprite
#import generated/OverlayCrowd
#import generated/OverlayInverse

@bind var<uniform> crowd: OverlayCrowd;
@bind var<storage, read_write> masks: array<atomic<u32>>;
@bind var<storage, read_write> inverses: array<OverlayInverse>;

@compute @workgroup_size(OVERLAY_TILE_THREADS)
fn bin(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= crowd.count {
        return;
    }
    let sprite = sprites[crowd.first + id.x];
    let across = sprite.across;
    let down = sprite.down;
    let area = across.x * down.y - across.y * down.x;
    let corner = sprite.corner - view.corner;
    let low = corner + min(across, vec2f(0.0)) + min(down, vec2f(0.0));
    let high = low + abs(across) + abs(down);
    if area == 0.0 || any(high <= vec2f(0.0)) || any(low >= view.size) {
        return;
    }
    inverses[id.x] = OverlayInverse(corner, vec2f(down.y, -down.x) / area, vec2f(-across.y, across.x) / area);
    let first = vec2u(max(low, vec2f(0.0))) / OVERLAY_TILE_SIDE;
    let last = vec2u(min(high, view.size - 1.0)) / OVERLAY_TILE_SIDE;
    let words = (crowd.count + 31u) / 32u;
    let bit = 1u << (id.x % 32u);
    for (var column = first.x; column <= last.x; column++) {
        atomicOr(&masks[column * words + id.x / 32u], bit);
    }
    for (var row = first.y; row <= last.y; row++) {
        atomicOr(&masks[(crowd.tiles.x + row) * words + id.x / 32u], bit);
    }
}
