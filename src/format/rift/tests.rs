use image::RgbaImage;
use serde_json::{Value, json};

use crate::fixture::{self, Fixture};
use crate::format::diagnostic::FileResult;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::bundle::Bundle;
use crate::model::atmosphere::Look;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::map::cell::{Stance, TileRef};
use crate::model::space::CellPos;

/// Opens a map two folders below a project that has sheets of these sizes. With no sheets, there is no
/// project file.
fn open_with(map: &str, sheets: &[(u32, u32)]) -> FileResult<LoadedProject> {
    let folder = tempfile::tempdir().unwrap();
    let names: Vec<String> = (0..sheets.len()).map(|index| format!("{index}.png")).collect();
    for (index, (width, height)) in sheets.iter().enumerate() {
        let pixels = RgbaImage::from_fn(*width, *height, |x, y| [x as u8, y as u8, index as u8, 255].into());
        std::fs::write(folder.path().join(&names[index]), &fixture::image(pixels).file).unwrap();
        std::fs::write(folder.path().join(super::PROJECT_FILE), json!({"tilesets": names}).to_string())
            .unwrap();
    }
    let path = folder.path().join("a/b/map.json");
    crate::format::storage::file::write(&path, |out| out.write_all(map.as_bytes()))?;
    Ok(LoadedProject::open_map(Some(&path))?.0)
}

/// Imports a Rift map with placeholder tiles. Each layer's id is its index plus one.
pub fn rift(map: Value) -> Fixture {
    Fixture::from_project(open_with(&map.to_string(), &[]).unwrap().project)
}

/// The cells of a layer that are Structure, Wall and Prop, by index.
fn stances(fixture: &Fixture, place: u64) -> [Vec<i32>; 3] {
    let width = fixture.map().settings.cells().width as i32;
    [Stance::Structure, Stance::Wall, Stance::Prop].map(|stance| {
        fixture
            .map()
            .cells(Id(place + 1))
            .cells()
            .filter(|(_, cell)| cell.stance() == Some(stance))
            .map(|(at, _)| at.y * width + at.x)
            .collect()
    })
}

#[test]
fn legacy_keys_migrate_to_stances() {
    let legacy = |key: &str| {
        rift(json!({"width": 6, "height": 5, "dynamicLayers": [
            {"noProjection": [0]},
            {key: [7]},
            {"noProjection": [9, 15], "ySortMinus": [29], key: [5, 15, 16, 18, 19, 26]},
            {"ySortPlus": [4], "ySorted": [6]},
        ]}))
    };
    for fixture in [legacy("ySorted"), legacy("ySortPlus")] {
        assert_eq!(stances(&fixture, 0), [vec![0], vec![], vec![]]);
        assert_eq!(stances(&fixture, 1), [[0; 0]; 3]);
        assert_eq!(stances(&fixture, 2), [vec![9, 15], vec![16, 18, 19], vec![5, 26, 29]]);
        assert_eq!(stances(&fixture, 3), [vec![], vec![], vec![4]]);
        assert_eq!(fixture.map().cells(Id(4)).get(CellPos::new(0, 1)).y_sort_plus(), None);
    }
    let fixture = rift(json!({"width": 10, "height": 8, "dynamicLayers": [
        {}, {},
        {"noProjection": [11, 12, 13, 21, 22, 23, 31, 32, 33], "ySortPlus": [25, 35]},
        {"ySortPlus": [50, 52, 53], "ySortMinus": [52, 53]},
        {"stance": {}, "noProjection": [1], "ySortPlus": [2]},
        {"isBackground": false, "noProjection": [39, 49]},
    ]}));
    assert_eq!(stances(&fixture, 2), [vec![11, 12, 13, 21, 22, 23, 31, 32, 33], vec![25, 35], vec![]]);
    assert_eq!(stances(&fixture, 3), [vec![], vec![52, 53], vec![50]]);
    assert_eq!(stances(&fixture, 4), [[0; 0]; 3]);
    assert_eq!(stances(&fixture, 5), [vec![39, 49], vec![], vec![]]);
}

#[test]
fn the_other_legacy_keys_are_read() {
    let fixture =
        rift(json!({"width": 4, "height": 1, "navigation": [0], "navmesh": [2], "animationMap": {"3": 0}}));
    assert_eq!(
        fixture
            .map()
            .ground
            .cells()
            .filter(|(_, ground)| ground.navigation)
            .map(|(at, _)| at.x)
            .collect::<Vec<_>>(),
        [0, 2]
    );
    assert_eq!(fixture.map().cells(Id(1)).rare(CellPos::new(3, 0)).unwrap().animation, Some(Id(1)));
    assert_eq!(fixture.map().settings.layers.len(), 10);
}

#[test]
fn ids_run_through_the_stacked_tilesets() {
    let map =
        json!({"width": 4, "height": 1, "dynamicLayers": [{"tiles": {"0": 19, "1": 12, "2": 70, "3": 200}}]})
            .to_string();
    let loaded = open_with(&map, &[(128, 64), (256, 32)]).unwrap();
    assert_eq!(loaded.diagnostics, []);
    let fixture = Fixture::from_project(loaded.project);
    let tiles: Vec<_> = fixture.map().cells(Id(1)).cells().filter_map(|(_, cell)| cell.tile()).collect();
    assert_eq!(tiles, [[1, 3, 1], [1, 12, 0], [2, 6, 0], [2, 8, 8]].map(TileRef::from));
    assert_eq!(fixture.project.atmosphere_of(fixture.map()).look, Look::Classic);

    // The first image ends half way through row 4, so that row's lower half is the second image's top.
    let picture = Fixture::from_project(open_with(&map, &[(128, 72), (256, 32)]).unwrap().project).picture();
    assert_eq!([picture.get_pixel(32, 7).0, picture.get_pixel(32, 8).0], [[96, 71, 0, 255], [96, 0, 1, 255]]);
}

#[test]
fn without_a_project_there_are_placeholders_and_a_warning() {
    let loaded =
        open_with(r#"{"width": 1, "height": 1, "dynamicLayers": [{"tiles": {"0": 300}}]}"#, &[]).unwrap();
    assert!(matches!(loaded.diagnostics.as_slice(), [only] if only.message.contains("no rift.project.json")));
    assert!(loaded.project.cutout(TileRef::new(1, 4, 37)).is_some());
}

#[test]
fn it_tolerates_what_rift_does_and_says_what_it_skipped() {
    let map = r#"{"width": 1, "width": 5.9, "height": 1, "collision": [1, 1, 99, "x"], "npcs": 4, "mine": 1,
        "dynamicLayers": [{"tiles": {"03": 2.7, "4x": true}, "rotation": {"3": 450, "4": 90}, "stance": {"3": 9}}]} trailing"#;
    let loaded = open_with(map, &[(128, 16)]).unwrap();
    let messages: Vec<&str> =
        loaded.diagnostics.iter().map(|diagnostic| diagnostic.message.as_str()).collect();
    assert!(
        messages.len() == 3
            && messages[0].contains("2 of 4")
            && messages[1].contains("\"stance\"")
            && messages[2].contains("\"mine\""),
        "{messages:?}"
    );
    let fixture = Fixture::from_project(loaded.project.clone());
    let cells = fixture.map().cells(Id(1));
    assert_eq!(
        cells
            .cells()
            .map(|(at, cell)| (at.x, cell.tile().unwrap().column, cell.orientation().turns))
            .collect::<Vec<_>>(),
        [(3, 2, 0), (4, 1, 1)]
    );
    assert_eq!(cells.rare(CellPos::new(3, 0)).unwrap().angle, Some(450.0));
}

#[test]
fn what_rift_would_not_load_is_refused_with_the_key() {
    for (map, cause) in [
        (json!({"width": 4}), "\"height\""),
        (json!({"width": 9000, "height": 1}), "from 1 to 8192"),
        (
            json!({"width": 1, "height": 1, "worldLights": [{}, {"radius": "far"}]}),
            "\"radius\" of worldLights[1] must be a number",
        ),
        (json!({"width": 1, "height": 1, "player": 3}), "player is not an object"),
    ] {
        let message = open_with(&map.to_string(), &[]).map(drop).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn items_of_a_kind_that_rift_lacks_are_reported() {
    let fixture = rift(json!({"width": 1, "height": 1, "worldLights": [{}], "particleZones": [{}]}));
    let mut bundle = Bundle::default();
    super::write_items::note_unsupported_items(fixture.map(), &[ItemKind::Light], &mut bundle);
    assert_eq!(bundle.notes, ["Rift has no zones, so they are left out"]);
}
