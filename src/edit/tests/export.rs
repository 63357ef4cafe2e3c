use serde_json::{Value, json};

use crate::export::{to_rift, to_tiled};
use crate::fixture::*;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::bundle::Bundle;
use crate::model::art::tileset::{Body, Frame};
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::map::cell::{Cell, Orientation, StackedTile, Stance, TileRef};
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, CellRect};

/// An export as Lamplight reads it back, and its main file.
fn written(bundle: Bundle) -> (Fixture, Value) {
    let folder = tempfile::tempdir().unwrap();
    let path = bundle.write(folder.path(), "Test", false).unwrap().remove(0);
    let loaded = LoadedProject::open(Some(&path)).unwrap().0;
    assert_eq!(loaded.diagnostics, []);
    (Fixture::from_project(loaded.project), serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap())
}

#[test]
fn the_whole_sample_comes_back_from_tiled() {
    let old = Fixture::from_project(LoadedProject::open_map(None).unwrap().0.project);
    let (new, _) = written(to_tiled(&old.project, old.map()).unwrap());
    let (was, is) = (old.map(), new.map());
    assert!(was.tiles == is.tiles && was.ground == is.ground && old.project.models == new.project.models);
    assert_eq!((&was.items.props, &was.items.volumes), (&is.items.props, &is.items.volumes));
    assert_eq!(
        (&was.items.lights, &was.items.zones, &was.settings.layers, &was.settings.start),
        (&is.items.lights, &is.items.zones, &is.settings.layers, &is.settings.start)
    );
    assert_eq!(
        was.items.objects.values().map(|object| &object.actor).collect::<Vec<_>>(),
        is.items.objects.values().map(|object| &object.actor).collect::<Vec<_>>()
    );
    for (was, is) in old.project.tilesets.values().zip(new.project.tilesets.values()) {
        assert_eq!(
            (&was.bodies, &was.cliffs, &was.surfaces, was.terrain_sets.len()),
            (&is.bodies, &is.cliffs, &is.surfaces, is.terrain_sets.len())
        );
        was.tiles.iter().zip(is.tiles.iter()).for_each(|(was, is)| assert_eq!(was, is));
    }
}

#[test]
fn what_a_grid_cannot_hold_is_redrawn_to_the_same_picture() {
    let mut fixture = Fixture::new(10, 6);
    fixture.repaint(1, 1, |x, y| [x as u8 * 16, y as u8 * 16, 0, if x > 2 { 255 } else { 0 }]);
    for index in 0..16 {
        fixture.put(
            GROUND,
            index % 8,
            index / 8,
            tile(1, 1).with_orientation(Orientation {
                flip_x: index & 1 != 0,
                flip_y: index & 2 != 0,
                turns: index as u8 / 4,
            }),
        );
    }
    let mut large = fixture.tileset().clone();
    (large.tile_width, large.tile_height, large.margin, large.spacing, large.offset) =
        (24, 40, 3, 2, [2.0, -1.0]);
    fixture.project.tilesets.insert(2, large);
    let map =
        fixture.put(DECK, 3, 4, Cell::new(TileRef::new(2, 0, 0))).put(THINGS, 15, 9, tile(4, 4)).map_mut();
    (map.settings.layers[2].grid, map.settings.layers[1].tint.0) = (Some([8, 8]), [1.0, 0.0, 1.0]);
    map.tiles.entry(GROUND).or_default().write(|draft| {
        draft.update_rare(CellPos::new(8, 1), |rare| {
            rare.stack.push(StackedTile {
                tile: TileRef::new(1, 5, 5),
                offset: [-5.0, 3.0],
                ..StackedTile::default()
            })
        })
    });
    for export in [to_tiled, to_rift] {
        assert!(written(export(&fixture.project, fixture.map()).unwrap()).0.picture() == fixture.picture());
    }
}

#[test]
fn rift_is_told_what_cells_inherit() {
    let mut fixture = Fixture::new(4, 4);
    fixture.tileset().bodies.push(Body { column: 2, row: 2, height: 2, ..Body::default() });
    fixture.tileset().tiles.update(5, 5, |tile| {
        (tile.stance, tile.light) = (Stance::Wall, Some(Light { x: 8.0, y: 16.0, ..Light::default() }));
        tile.animation = [(5, 0.1), (6, 0.2)]
            .map(|(column, seconds)| Frame { column, row: 5, seconds, ..Frame::default() })
            .into();
    });
    fixture
        .block(THINGS, CellPos::new(1, 0), CellRect::new(2, 2, 1, 2))
        .put(THINGS, 3, 3, tile(5, 5))
        .map_mut()
        .items
        .lights
        .insert(Id(1), Light { height: 40.0, ..Light::default() });
    let bundle = to_rift(&fixture.project, fixture.map()).unwrap();
    assert!(bundle.notes.iter().any(|note| note.contains("a light's height")));
    let map = written(bundle).1;
    let things = &map["dynamicLayers"][3];
    assert_eq!(
        [&things["stance"], &things["noProjection"], &things["ySortPlus"], &map["collision"]],
        [&json!({"1": 3, "5": 3, "15": 2}), &json!([1, 5]), &json!([1, 5, 15]), &json!([5])]
    );
    assert_eq!(
        [&map["worldLights"][1]["x"], &map["animatedTiles"][0]["frames"], &map["dynamicLayers"][0]["stance"]],
        [&json!(56.0), &json!([45, 46, 46]), &json!({})]
    );
}

#[test]
fn rifts_walker_cannot_get_under_a_terrace_but_can_climb_its_steps() {
    let (mut fixture, solid) = (Fixture::new(9, 9), |elevation| Ground { elevation, ..Ground::default() });
    fixture
        .ground(CellRect::new(3, 2, 3, 3), solid(16))
        .ground(CellRect::new(3, 5, 3, 1), Ground { collision: Some(true), ..solid(16) })
        .ground(CellRect::new(4, 5, 1, 1), solid(16))
        .ground(CellRect::new(4, 6, 1, 1), solid(8));
    let (rift, _) = written(to_rift(&fixture.project, fixture.map()).unwrap());
    let query = rift.query();
    let (mut reached, mut pending) = (
        std::collections::HashSet::new(),
        vec![(CellPos::new(0, 0), crate::world::simulation::walk_surface::WalkSurface::Ground)],
    );
    while let Some((at, surface)) = pending.pop() {
        let steps = at.neighbours().into_iter().filter(|to| {
            !crate::world::simulation::walk_surface::blocks(&query, at, surface, *to)
                && CellRect::new(0, 0, 9, 9).contains(*to)
        });
        pending.extend(
            steps
                .filter_map(|to| {
                    Some((to, crate::world::simulation::walk_surface::step(&query, at, to, surface)?))
                })
                .filter(|place| reached.insert(*place)),
        );
    }
    assert!(reached.iter().all(|(at, surface)| surface.height() == query.elevation(*at)));
    assert!(reached.iter().any(|(at, _)| *at == CellPos::new(4, 3)));
}
