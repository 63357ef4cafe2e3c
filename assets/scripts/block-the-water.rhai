// Stops walkers in every cell whose topmost tile is water, except under a deck. If cells are selected, only those change.

let area = bounds();
let tile_layers = layers().filter(|layer| layer.kind == "tiles" && layer.visible && !("grid" in layer));
tile_layers.reverse();

let count = 0;
for y in area.y..area.y + area.height {
    for x in area.x..area.x + area.width {
        if !is_selected(x, y) || is_blocked(x, y) || ground(x, y).deck {
            continue;
        }
        for layer in tile_layers {
            let top = get_tile(layer.id, x, y);
            if top != () {
                if tile_settings(top).material in ["water", "deepWater"] {
                    set_ground(x, y, #{ collision: true });
                    count += 1;
                }
                break;
            }
        }
    }
}
print(`Blocked ${count} cells`);
