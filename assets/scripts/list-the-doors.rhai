// Lists the doors of every map, and marks each one that has no door leading back.

fn destination(door) {
    let fields = (door.properties ?? []).filter(|field| field.name == "map" && field.value != "");
    if fields.is_empty() { current_map() } else { fields[0].value }
}

let doors = [];
let ways = #{};
for file in maps() {
    open_map(file);
    for door in objects().filter(|object| object["type"] == "door") {
        let to = destination(door);
        doors.push(#{ name: door.name, from: file, to: to });
        ways[`${file} to ${to}`] = true;
    }
}
for door in doors {
    let note = if `${door.to} to ${door.from}` in ways { "" } else { " (no way back)" };
    print(`${door.from}: "${door.name}" leads to ${door.to}${note}`);
}
print(`${doors.len()} doors in ${maps().len()} maps`);
