//! Neighbouring maps: their light and shadows across a border, walking over it, and edits on either side.

use glam::{IVec2, Vec2};

use crate::edit::operations::maps::places;
use crate::edit::operations::{ground, items, tiles};
use crate::edit::test_editor::TestEditor;
use crate::fixture::*;
use crate::model::atmosphere::Look;
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::map::Map;
use crate::model::map::ground::Ground;
use crate::model::map::place::MapPlace;
use crate::model::space::{CellPos, CellRect, WorldPoint};
use crate::runtime::input::Input;
use crate::runtime::level::Level;
use crate::world::cache::map_cache::MapCache;
use crate::world::neighbours::joined::JoinedMap;
use crate::world::view::camera::Camera;

const EAST: &str = "maps/east.map.json";

/// Two maps of 8x8 cells. The second is east of the first, and `south` pixels further south.
fn pair(south: i32, change_east: impl FnOnce(&mut Fixture)) -> Fixture {
    let mut fixture = Fixture::new(8, 8);
    fixture.fill(GROUND, CellRect::new(0, 0, 8, 8), tile(7, 7));
    let own = fixture.map().clone();
    change_east(&mut fixture);
    let east = std::mem::replace(fixture.map_mut(), own);
    let place = |name, origin| MapPlace::new(name, "World", &east.settings, origin);
    fixture.project.settings.places =
        vec![place(MAP, IVec2::new(160, 32)), place(EAST, IVec2::new(288, 32 + south))];
    fixture.project.maps.insert(EAST.into(), east);
    fixture
}

/// The brightness of a point near the first map's east edge, alone and then with its neighbour.
fn brightness(mut fixture: Fixture, hour: f32) -> [u32; 2] {
    (fixture.options.look, fixture.moment.hour) = (Some(Look::Lit), hour);
    let joined = JoinedMap::new(&fixture.project, MAP);
    [fixture.map(), joined.map(fixture.map())].map(|map: &Map| {
        let params = fixture.params(Camera::at(WorldPoint::new(118.0, 64.0), 1.0), [16, 16]);
        draw(&fixture.project, map, &mut MapCache::default(), &params)[(8, 8)].0[..3]
            .iter()
            .copied()
            .map(u32::from)
            .sum()
    })
}

#[test]
fn a_neighbours_light_and_shadow_cross_the_border() {
    let lamp = Light { id: Id(1), x: 8.0, y: 64.0, ..Light::default() };
    let [alone, lit] =
        brightness(pair(0, |east| drop(east.map_mut().items.lights.insert(lamp.id, lamp))), 0.0);
    assert!(lit > alone + 40, "{alone} {lit}");
    let cliff = Ground { elevation: 48, ..Ground::default() };
    let [alone, shaded] = brightness(pair(0, |east| _ = east.ground(CellRect::new(0, 0, 8, 8), cliff)), 8.0);
    assert!(shaded + 40 < alone, "{alone} {shaded}");
}

/// The map that the player is in after walking east along a row, and their feet in the world.
fn walk_east(fixture: &Fixture, row: i32) -> (String, Vec2) {
    let mut level = Level::new(fixture.loaded(), MAP.into());
    let camera = level.fit([64, 64]);
    level.place_actor(0, [104.0, 16.0 * (row + 1) as f32]);
    let mut last = Vec2::new(264.0, 48.0 + 16.0 * row as f32);
    for _ in 0..60 {
        let feet = level.walk(Input { direction: [1.0, 0.0], ..Input::default() }, &camera, 0.02);
        let feet = (glam::DVec2::from(feet) + glam::DVec2::from(level.origin())).as_vec2();
        assert!(feet.distance(last) < 1.01, "the player jumped from {last} to {feet}");
        last = feet;
    }
    (level.file().into(), last.round())
}

#[test]
fn the_player_walks_over_an_edge_where_the_neighbour_is_open() {
    let wall = Ground { collision: Some(true), ..Ground::default() };
    let fixture = pair(48, |east| _ = east.ground(CellRect::new(0, 3, 1, 3), wall));
    assert_eq!(walk_east(&fixture, 4), (EAST.into(), Vec2::new(324.0, 112.0)));
    assert_eq!(
        walk_east(&fixture, 7),
        (MAP.into(), Vec2::new(280.0, 160.0)),
        "a wall is just across the edge"
    );
    assert_eq!(
        walk_east(&fixture, 1),
        (MAP.into(), Vec2::new(280.0, 64.0)),
        "no map is across this part of the edge"
    );
    assert_eq!(walk_east(&pair(5, |_| {}), 4).0, MAP, "the cells do not line up");
}

#[test]
fn the_joined_map_follows_edits_of_either_map() {
    let mut editor = TestEditor::new(&pair(16, |east| {
        _ = east.ground(CellRect::new(0, 0, 2, 2), Ground { elevation: 8, ..Ground::default() })
    }));
    editor.session.open_map(MAP).unwrap();
    let mut joined = JoinedMap::new(editor.session.project(), MAP);
    let cells = [CellPos::new(7, 2)];
    let stone = tile(1, 1).tile().unwrap();
    for step in 0..6 {
        let edit = editor.session.edit("Edit", |transaction| match step {
            0 => tiles::fill(transaction, THINGS, stone, &cells),
            1 => ground::update(transaction, &cells, |ground| ground.elevation = 4),
            2 => items::add(transaction, Light::default()).map(drop),
            3 => transaction.on_map(EAST, |transaction| tiles::fill(transaction, THINGS, stone, &cells)),
            4 => places::move_by(transaction, EAST, IVec2::new(0, 32)),
            _ => places::remove(transaction, EAST),
        });
        edit.unwrap();
        let changes = editor.session.workspace.take_changes();
        let (project, own) = (editor.session.project(), editor.session.map());
        joined.update(project, MAP, &changes, true);
        assert!(joined.map(own) == JoinedMap::new(project, MAP).map(own), "step {step}");
        assert_eq!(joined.map(own) == own, step == 5);
    }
}
