use crate::edit::checks::check;
use crate::fixture::*;
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::items::object::{Object, PLAYER_START};
use crate::model::map::cell::{Cell, TileRef};
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, CellRect};

#[track_caller]
fn assert_problems(fixture: &Fixture, expected: &[([i32; 2], &str)]) {
    let found = check(&fixture.loaded(), [MAP]);
    let matches = found.iter().zip(expected).all(|(problem, (cell, words))| {
        problem.cell == Some(*cell) && problem.diagnostic.message.contains(words)
    });
    assert!(matches && found.len() == expected.len(), "{found:#?}");
}

#[test]
fn a_step_too_high_and_the_deck_that_it_strands() {
    let mut fixture = Fixture::new(10, 6);
    let deck = |elevation, ramp| Ground { elevation, deck: true, ramp, ..Ground::default() };
    fixture
        .ground(CellRect::new(2, 1, 1, 3), deck(8, true))
        .ground(CellRect::new(3, 1, 4, 3), deck(16, false));
    assert_problems(&fixture, &[]);
    fixture.ground(CellRect::new(3, 1, 4, 3), deck(17, false));
    assert_problems(&fixture, &[([2, 1], "a step of 9 px"), ([3, 1], "nobody can reach 12 cells")]);
    assert_problems(&Fixture::from_project(crate::world::tests::bridge().project), &[]);
}

#[test]
fn a_spawn_in_a_wall() {
    let mut fixture = Fixture::new(4, 4);
    fixture.put(THINGS, 1, 2, tile(1, 1)).map_mut().items.objects.insert(
        Id(1),
        Object { kind: PLAYER_START.into(), layer: PEOPLE, x: 24.0, y: 48.0, ..Object::default() },
    );
    assert_problems(&fixture, &[]);
    fixture.tileset().tiles.update(1, 1, |tile| tile.collision = true);
    assert_problems(&fixture, &[([1, 2], "the player starts in a wall")]);
}

#[test]
fn dangling_references_and_values_out_of_range() {
    let mut fixture = Fixture::new(4, 4);
    fixture.put(GROUND, 0, 0, Cell::new(TileRef::new(4, 0, 0))).put(GROUND, 1, 0, tile(30, 0)).put(
        GROUND,
        2,
        0,
        tile(31, 0),
    );
    let map = fixture.map_mut();
    map.tiles
        .get_mut(&GROUND)
        .unwrap()
        .write(|draft| draft.update_rare(CellPos::new(3, 0), |rare| rare.structure = Some(Id(8))));
    map.items.lights.insert(
        Id(1),
        Light { x: 20.0, y: 20.0, radius: -3.0, schedule: "Never".into(), ..Light::default() },
    );
    assert_problems(
        &fixture,
        &[
            ([0, 0], "tileset 4"),
            ([1, 1], "radius is -3, outside 1 to 4096"),
            ([1, 0], "has no picture"),
            ([3, 0], "structure 8"),
            ([1, 1], "\"Never\""),
        ],
    );
}
