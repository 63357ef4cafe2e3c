//! Rooms that are stood up, or shaped with the presets as a designer would shape them.

use std::path::Path;

use glam::IVec2;
use image::RgbaImage;

use crate::edit::inference::rooms::wall_height;
use crate::edit::inference::shape_presets::Preset;
use crate::edit::inference::stand_up::{Scope, stand_up};
use crate::edit::operations::structures;
use crate::edit::test_editor::TestEditor;
use crate::fixture::*;
use crate::format::loaded_project::LoadedProject;
use crate::model::art::part::Part;
use crate::model::art::tileset::Body;
use crate::model::map::cell::Stance;
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, CellRect, WorldPoint};
use crate::render::tests::shadows::meadow;
use crate::world::scene::DebugView;
use crate::world::shape::art::ShapeSource;
use crate::world::shape::placement::place;
use crate::world::shape::solid::Solid;
use crate::world::view::camera::{Camera, Orbit};

fn fitted(fixture: &Fixture, source: &ShapeSource, preset: Preset) -> Vec<Part> {
    let frames = source.frames(&fixture.project);
    let color = |x, y| frames[0].color(IVec2::new(x as i32, y as i32)).into();
    preset.fit(&RgbaImage::from_fn(source.size.x, source.size.y, color), wall_height(&fixture.query()))
}

/// The width, the height and the depth of some parts.
fn extent(parts: &[Part], source: &ShapeSource) -> glam::Vec3 {
    let bounds = Vec::from_iter(place(parts, source.size.y).iter().flat_map(Solid::bounds));
    let [low, high] =
        [glam::Vec3::min, glam::Vec3::max].map(|pick| bounds.iter().copied().reduce(pick).unwrap());
    high - low
}

fn body(
    fixture: &mut Fixture,
    tileset: &str,
    [column, row, width, height]: [u16; 4],
    preset: Preset,
) -> glam::Vec3 {
    let id = *fixture.project.tilesets.iter().find(|(_, own)| own.name == tileset).unwrap().0;
    let body = Body { column, row, width, height, stance: Stance::Structure, ..Body::default() };
    let source = ShapeSource::from_body(&fixture.project, id, &body, &[]);
    let parts = fitted(fixture, &source, preset);
    let size = extent(&parts, &source);
    let tileset = fixture.project.tilesets.get_mut(&id).unwrap();
    tileset.bodies.push(Body { parts: parts.into(), ..body });
    tileset.assign_body_ids();
    size
}

fn structure(fixture: &mut Fixture, layer: &str, [from, to]: [(i32, i32); 2], preset: Preset) -> glam::Vec3 {
    let layer = fixture.map().settings.layers.iter().find(|own| own.name == layer).unwrap().id;
    let mut editor = TestEditor::new(fixture);
    let cells = CellRect::spanning(CellPos::new(from.0, from.1), CellPos::new(to.0, to.1));
    editor
        .session
        .edit("Make structure", |transaction| structures::create(transaction, layer, cells))
        .unwrap();
    fixture.project = editor.session.project().clone();
    let (query, at) = (fixture.query(), CellPos::new(to.0, to.1));
    let standing = query.standing(fixture.layer(layer), at, fixture.map().cells(layer).get(at)).unwrap();
    let source = ShapeSource::from_structure(&query, fixture.layer(layer), &standing);
    let (id, parts) = (standing.structure.unwrap().id, fitted(fixture, &source, preset));
    let size = extent(&parts, &source);
    fixture.map_mut().items.structures.get_mut(&id).unwrap().parts = parts.into();
    size
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn house9_gets_walls_of_one_height_and_beds_that_lie_from_the_presets() {
    let corpus = std::env::var_os("LAMPLIGHT_CORPUS").expect("set LAMPLIGHT_CORPUS to the corpus's folder");
    let path = Path::new(&corpus).join("tiled/source-of-tales/maps/goldenfields/house9.tmx");
    let mut room = Fixture::from_project(LoadedProject::open_map(Some(&path)).unwrap().0.project);
    room.map_mut().settings.indoors = true;

    let back = body(&mut room, "shrine", [1, 5, 1, 3], Preset::RoomWall);
    for [column, row] in [[3, 15], [4, 6], [3, 14], [4, 5], [4, 14], [4, 15], [5, 14], [5, 15]] {
        let side = body(&mut room, "shrine", [column, row, 1, 1], Preset::WallTop);
        assert!((side.y - back.y).abs() <= 1.0, "{side} {back}");
    }
    for column in [0, 2] {
        let bed = body(&mut room, "victoria", [column, 0, 2, 3], Preset::Bed);
        assert!(bed.z > 1.2 * bed.y, "{bed}");
    }
    let wardrobe = body(&mut room, "cabinets", [4, 3, 1, 3], Preset::Crate);
    assert!(wardrobe.y > 2.0 * wardrobe.z && wardrobe.z >= 16.0, "{wardrobe}");
    body(&mut room, "barrel", [0, 0, 1, 2], Preset::Barrel);
    for cells in [[(1, 2), (1, 3)], [(4, 2), (4, 3)], [(15, 2), (15, 3)], [(10, 1), (12, 3)]] {
        assert!(structure(&mut room, "Decor", cells, Preset::Crate).z >= 16.0);
    }
}

/// A room whose back wall has two rows of plaster under a dark top, which also runs round its other sides.
fn flat_room() -> Fixture {
    let mut room = meadow(12.0, DebugView::Height);
    room.map_mut().tiles.clear();
    room.map_mut().settings.indoors = true;
    for (row, color) in [
        (1, [70, 50, 60, 255]),
        (2, [220, 210, 180, 255]),
        (3, [215, 205, 175, 255]),
        (5, [150, 100, 50, 255]),
    ] {
        room.repaint(1, row, |_, _| color);
    }
    let (walls, floor) = (CellRect::new(4, 4, 12, 14), CellRect::new(5, 7, 10, 10));
    room.fill(GROUND, walls, tile(1, 1)).fill(GROUND, floor, tile(1, 5));
    room.fill(GROUND, CellRect::new(5, 5, 10, 1), tile(1, 2)).fill(
        GROUND,
        CellRect::new(5, 6, 10, 1),
        tile(1, 3),
    );
    room.ground(walls, Ground { collision: Some(true), ..Ground::default() })
        .ground(floor, Ground::default());
    room
}

#[test]
fn a_room_stands_up_with_walls_of_one_height_and_one_face_that_meet_at_its_corners() {
    let mut room = flat_room();
    room.project = stand_up(&room.project, &Scope::Maps(vec![MAP.into()])).unwrap().project;
    let orbit = Orbit { perspective: false, ..Orbit::DS }.at(0.0, 90.0);
    let above = Camera { orbit: Some(orbit), ..Camera::at(WorldPoint::new(160.0, 160.0), 1.0) };
    let height_at = |[x, z]: [f32; 2]| room.color_at(above, [x, 0.0, z])[0];
    let [back, side, corner, behind, floor] =
        [[160.0, 104.0], [72.0, 150.0], [72.0, 104.0], [72.0, 80.0], [160.0, 150.0]].map(height_at);
    assert_eq!([back, side, corner, behind, floor], [32, 32, 32, 0, 0]);

    let (_, top) = room.tileset().body_at(1, 1).unwrap();
    assert!(top.parts.list[0].faces.values().eq(&[[0, 16, 16, 32]; 4]), "{:?}", top.parts);
}
