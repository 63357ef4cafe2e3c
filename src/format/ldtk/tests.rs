use image::RgbaImage;
use serde_json::{Value, json};

use crate::fixture::{self, Fixture, color};
use crate::format::loaded_project::LoadedProject;
use crate::model::property::PropertyKind;
use crate::model::space::CellPos;

/// Opens an LDtk project with one world, whose only level has these layers and is saved in a separate file.
fn open(layers: Value) -> LoadedProject {
    let folder = tempfile::tempdir().unwrap();
    let project = json!({"jsonVersion": "1.5.3", "defaultGridSize": 16, "levels": [], "worlds": [{"identifier": "W", "levels": [{"identifier": "../Up", "layerInstances": null, "externalRelPath": "a.ldtkl"}]}],
"defs": {"tilesets": [{"uid": 1, "identifier": "T", "relPath": "test.png", "tileGridSize": 16}], "enums": [{"identifier": "Loot", "values": [{"id": "Key"}, {"id": "Gem"}]}],
"layers": [{"uid": 7, "intGridValues": [{"value": 2, "identifier": "lava", "color": "#ff0000"}]}], "entities": [{"identifier": "Chest", "fieldDefs": [{"identifier": "loot", "__type": "LocalEnum.Loot"}]}]}});
    std::fs::write(folder.path().join("a.ldtk"), project.to_string()).unwrap();
    std::fs::write(
        folder.path().join("a.ldtkl"),
        json!({"identifier": "../Up", "iid": "L", "pxWid": 64, "pxHei": 32, "layerInstances": layers})
            .to_string(),
    )
    .unwrap();
    std::fs::write(
        folder.path().join("test.png"),
        &Fixture::new(1, 1).project.images["images/test.png"].file,
    )
    .unwrap();
    LoadedProject::open(Some(&folder.path().join("a.ldtk"))).unwrap().0
}

#[test]
fn tiles_at_any_px_and_alpha_draw_in_the_order_of_their_list() {
    let mut random = fastrand::Rng::with_seed(3);
    let tiles: Vec<_> = (0..14)
        .map(|index| {
            (
                [random.i64(0..13) * 4, random.i64(0..5) * 4],
                [index % 8, index / 8],
                if index == 13 { 0.5 } else { 1.0 },
            )
        })
        .collect();
    let mut wanted = RgbaImage::new(64, 32);
    for ([x, y], [column, row], alpha) in &tiles {
        let [red, green, blue, _] = color(*column, *row);
        image::imageops::overlay(
            &mut wanted,
            &RgbaImage::from_pixel(16, 16, [red, green, blue, (alpha * 255.0) as u8].into()),
            *x,
            *y,
        );
    }
    let tiles: Vec<_> = tiles
        .iter()
        .map(|(px, place, alpha)| json!({"px": px, "src": place.map(|index| 16 * index), "a": alpha}))
        .collect();
    let found = fixture::Fixture::from_project(open(json!([{"__identifier": "A", "__type": "AutoLayer", "__gridSize": 16, "__tilesetDefUid": 1, "autoLayerTiles": tiles}])).project).picture();
    assert!(found.iter().zip(wanted.iter()).all(|(a, b)| a.abs_diff(*b) <= 2));
}

#[test]
fn values_entities_and_references_come_in() {
    let field = |name: &str, kind: &str, value: Value| json!({"__identifier": name, "__type": kind, "__value": value});
    let fields = [
        field("loot", "LocalEnum.Loot", "Gem".into()),
        field("keys", "Array<EntityRef>", json!([{"entityIid": "e", "levelIid": "L"}])),
    ];
    let loaded = open(json!([
    {"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [{"__identifier": "Chest", "iid": "e", "px": [24, 32], "__pivot": [0.5, 1], "width": 16, "height": 8, "fieldInstances": fields}]},
    {"__identifier": "Floor", "__type": "IntGrid", "layerDefUid": 7, "__gridSize": 8, "__cWid": 8, "intGridCsv": [0, 2]},
    ]));
    assert_eq!(
        (loaded.map_names(), &loaded.project.settings.object_types[0].fields[0].options[1]),
        (vec!["maps/Up.map.json".into()], &"Gem".into())
    );
    let fixture = Fixture::from_project(loaded.project);
    let chest = fixture.map().items.objects.values().next().unwrap();
    assert_eq!(
        ([chest.x, chest.y], chest.properties[1].item, &chest.properties[1].value),
        ([16.0, 24.0], PropertyKind::Reference, &json!([chest.id]))
    );
    assert_eq!(
        (
            fixture.map().tiles.values().next().unwrap().rare(CellPos::new(1, 0)).unwrap().value,
            fixture.picture().get_pixel(12, 4).0
        ),
        (Some(2), [255, 0, 0, 255])
    );
}
