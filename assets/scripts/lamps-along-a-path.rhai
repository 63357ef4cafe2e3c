// Puts lamps at even steps along each selected polyline or polygon. With nothing selected, it follows every such
// object whose name or type is "lamps". Running it again adds no second lamp where there is one.

const SPACING = 64.0; // pixels between two lamps
const PREFAB = "Street lamp"; // placed if the project has a prefab of this name, and otherwise a bare light is

let chosen = selected_objects();
let paths = objects().filter(|path| "points" in path && if chosen.is_empty() {
    path.name == "lamps" || path["type"] == "lamps"
} else {
    path.id in chosen
});
if paths.is_empty() {
    throw "Select a polyline, or name one \"lamps\"";
}

let copies = instances();
let count = 0;
for path in paths {
    let name = `Lamp on path ${path.id}`;
    for light in lights().filter(|light| light.name == name) {
        delete_light(light.id);
    }
    let points = outline(path.id);
    if path.shape == "polygon" {
        points.push(points[0]);
    }
    let along = 0.0;
    for index in 1..points.len() {
        let from = points[index - 1];
        let east = points[index][0] - from[0];
        let south = points[index][1] - from[1];
        let length = hypot(east, south);
        while length > 0.0 && along <= length {
            let x = from[0] + east * along / length;
            let y = from[1] + south * along / length;
            if !(PREFAB in prefabs()) {
                add_light(#{ name: name, x: x, y: y, height: 28, radius: 80 });
                count += 1;
            } else if !copies.some(|copy| x >= copy.x && x < copy.x + copy.width && y >= copy.y && y < copy.y + copy.height) {
                place_prefab(PREFAB, (x / tile_width()).floor().to_int(), (y / tile_height()).floor().to_int());
                count += 1;
            }
            along += SPACING;
        }
        along -= length;
    }
}
print(`Placed ${count} lamps`);
