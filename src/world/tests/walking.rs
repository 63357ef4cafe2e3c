use glam::Vec2;

use super::bridge;
use crate::fixture::*;
use crate::model::art::character::CharacterSheet;
use crate::model::id::Id;
use crate::model::items::object::{NPC, Object};
use crate::model::map::ground::{Edge, Ground};
use crate::model::space::{CellPos, CellRect, WorldPoint};
use crate::world::simulation::actor::{ActorInstance, feet_in};
use crate::world::simulation::walk::Walk;
use crate::world::simulation::walk_surface::WalkSurface::{self, Elevated};
use crate::world::simulation::walker::Walker;

const BLOCKED: Ground = Ground {
    elevation: 0,
    deck: false,
    ramp: false,
    collision: Some(true),
    navigation: false,
    corners: 0,
    edges: 0,
    snow: 0,
};

fn walker(fixture: &Fixture, x: i32, y: i32, surface: WalkSurface) -> Walker {
    Walker::new(
        &fixture.project,
        ActorInstance::standing(fixture.map(), feet_in(CellPos::new(x, y), Vec2::splat(16.0))),
        surface,
    )
}

/// Walks one cell's length repeatedly, and returns the height after each step.
fn heights(fixture: &Fixture, walker: &mut Walker, way: Vec2, cells: usize) -> Vec<i32> {
    let mut step = || {
        walker.advance(&fixture.query(), way * 16.0, 0.32);
        walker.surface.height()
    };
    (0..cells).map(|_| step()).collect()
}

fn cell(fixture: &Fixture, walker: &Walker) -> (i32, i32) {
    let cell = walker.cell(&fixture.query());
    (cell.x, cell.y)
}

#[test]
fn over_the_bridge() {
    let fixture = bridge();
    let mut walker = walker(&fixture, 1, 3, WalkSurface::Ground);
    assert_eq!(heights(&fixture, &mut walker, Vec2::X, 9), [4, 8, 12, 12, 12, 12, 8, 4, 0]);
    assert_eq!((cell(&fixture, &walker), walker.surface), ((10, 3), WalkSurface::Ground));
}

#[test]
fn under_the_bridge_where_it_is_too_high_or_from_the_side_or_past_its_collision() {
    let fixture = bridge();
    for x in [5, 2, 6] {
        let mut walker = walker(&fixture, x, 2, WalkSurface::Ground);
        assert_eq!(heights(&fixture, &mut walker, Vec2::Y, 3), [0; 3]);
        assert_eq!(cell(&fixture, &walker), (x, 5));
    }
}

#[test]
fn on_the_deck_nobody_falls_and_collision_stops_them() {
    let fixture = bridge();
    for (start, way) in [((5, 3), Vec2::NEG_Y), ((5, 4), Vec2::X)] {
        let mut walker = walker(&fixture, start.0, start.1, Elevated(12));
        assert_eq!(heights(&fixture, &mut walker, way, 3), [12; 3]);
        assert_eq!(cell(&fixture, &walker), start);
    }
}

#[test]
fn a_solid_terrace_stops_the_walker_but_for_its_steps() {
    let mut fixture = Fixture::new(8, 8);
    fixture
        .ground(CellRect::new(0, 0, 8, 4), Ground { elevation: 16, ..Ground::default() })
        .ground(CellRect::new(5, 3, 1, 1), Ground { elevation: 8, ramp: true, ..Ground::default() });
    let mut stopped = walker(&fixture, 2, 5, WalkSurface::Ground);
    assert_eq!(heights(&fixture, &mut stopped, Vec2::NEG_Y, 3), [0; 3]);
    assert!((stopped.instance.feet - WorldPoint::new(40.0, 80.0)).length() < 0.01);
    let mut climber = walker(&fixture, 5, 4, WalkSurface::Ground);
    assert_eq!(heights(&fixture, &mut climber, Vec2::NEG_Y, 2), [8, 16]);
    heights(&fixture, &mut climber, Vec2::NEG_X, 3);
    assert_eq!(heights(&fixture, &mut climber, Vec2::Y, 3), [16; 3]);
}

#[test]
fn a_walker_slides_along_a_wall_and_never_tunnels() {
    let mut fixture = Fixture::new(40, 8);
    fixture.ground(CellRect::new(0, 2, 40, 1), BLOCKED);
    let mut walker = walker(&fixture, 1, 4, WalkSurface::Ground);
    walker.advance(&fixture.query(), Vec2::new(300.0, -300.0), 1.0);
    assert!(
        walker.instance.feet.to_vec2().abs_diff_eq(Vec2::new(324.0, 64.0), 0.06),
        "{:?}",
        walker.instance.feet
    );
}

#[test]
fn a_blocked_edge_stops_a_walker_from_either_side_and_leaves_both_cells_free() {
    let mut fixture = Fixture::new(8, 8);
    fixture.ground(CellRect::new(0, 4, 6, 1), Ground { edges: Edge::North as u8, ..Ground::default() });
    for (start, way, end) in [
        ((2, 1), Vec2::Y, (2, 3)),
        ((2, 6), Vec2::NEG_Y, (2, 4)),
        ((0, 3), Vec2::X, (4, 3)),
        ((0, 4), Vec2::X, (4, 4)),
        ((0, 2), Vec2::ONE, (4, 3)),
        ((7, 1), Vec2::Y, (7, 5)),
    ] {
        let mut walker = walker(&fixture, start.0, start.1, WalkSurface::Ground);
        heights(&fixture, &mut walker, way, 4);
        assert_eq!(cell(&fixture, &walker), end, "from {start:?}");
    }
}

#[test]
fn a_deck_s_blocked_edges_do_not_stop_a_walker_under_it() {
    let mut fixture = bridge();
    let deck = fixture.map().ground.get(CellPos::new(5, 3));
    fixture.ground(CellRect::new(5, 3, 1, 1), Ground { edges: Edge::North as u8 | Edge::West as u8, ..deck });
    for (start, surface, way, end) in
        [((5, 2), WalkSurface::Ground, Vec2::Y, (5, 5)), ((4, 3), Elevated(12), Vec2::X, (4, 3))]
    {
        let mut walker = walker(&fixture, start.0, start.1, surface);
        heights(&fixture, &mut walker, way, 3);
        assert_eq!(cell(&fixture, &walker), end);
    }
}

#[test]
fn a_walker_slips_round_a_corner_unless_it_is_masked() {
    // The walker heads east with 4 px of its hitbox against the north-west corner of a block.
    for (corners, passes) in [(0, true), (0b1110, true), (0b0001, false)] {
        let mut fixture = Fixture::new(8, 8);
        fixture.ground(CellRect::new(3, 3, 1, 1), Ground { corners, ..BLOCKED });
        let mut walker = walker(&fixture, 1, 2, WalkSurface::Ground);
        walker.instance.feet.y += 4.0;
        (0..80).for_each(|_| walker.advance(&fixture.query(), Vec2::X * 0.8, 0.016));
        assert_eq!(walker.instance.feet.x > 64.0, passes, "mask {corners:04b}");
    }
}

#[test]
fn the_walk_cycle_and_the_height_keep_their_pace() {
    let fixture = bridge();
    let mut walker = walker(&fixture, 0, 0, WalkSurface::Ground);
    let mut strides: Vec<u32> = (0..59)
        .map(|_| {
            walker.advance(&fixture.query(), Vec2::X * 0.5, 0.01);
            walker.instance.frame(CharacterSheet::standard(), 0.0, 0.0).number % 3
        })
        .collect();
    strides.dedup();
    assert_eq!(strides, [1, 0, 2, 0]);
    let mut climber = self::walker(&fixture, 1, 3, WalkSurface::Ground);
    climber.advance(&fixture.query(), Vec2::X * 16.0, 0.075);
    assert_eq!(climber.instance.height, 2.0);
}

#[test]
fn npcs_wander_over_navigation_cells_only() {
    let mut fixture = Fixture::new(10, 10);
    let lane = CellRect::new(2, 4, 5, 1);
    fixture.ground(lane, Ground { navigation: true, ..Ground::default() });
    fixture
        .map_mut()
        .items
        .objects
        .insert(Id(1), Object { kind: NPC.into(), x: 40.0, y: 80.0, ..Object::default() });
    let query = fixture.query();
    let mut walk = Walk::begin(&query, None);
    let visited: std::collections::BTreeSet<CellPos> = (0..1200)
        .map(|_| {
            walk.advance(&query, Vec2::ZERO, false, 0.1);
            crate::world::simulation::actor::cell_of(walk.actors()[0].feet, Vec2::splat(16.0))
        })
        .collect();
    assert_eq!(visited, lane.cells().collect());
}

#[test]
fn in_the_sample_one_walks_neither_into_the_river_nor_into_a_house() {
    let fixture = Fixture::sample();
    let mut under = walker(&fixture, 42, 27, WalkSurface::Ground);
    assert_eq!(heights(&fixture, &mut under, Vec2::Y, 3), [0; 3]);
    heights(&fixture, &mut under, Vec2::X, 6);
    assert!(cell(&fixture, &under).0 < 46);
    let mut visitor = walker(&fixture, 34, 30, WalkSurface::Ground);
    heights(&fixture, &mut visitor, Vec2::NEG_Y, 6);
    assert_eq!(cell(&fixture, &visitor), (34, 28));
}

#[test]
fn glass_stops_a_walker() {
    let mut fixture = Fixture::new(8, 8);
    fixture.tileset().tiles.update(2, 0, |tile| tile.material = crate::model::art::tileset::Material::Glass);
    fixture.put(THINGS, 4, 3, tile(2, 0));
    let mut walker = walker(&fixture, 1, 3, WalkSurface::Ground);
    heights(&fixture, &mut walker, Vec2::X, 5);
    assert_eq!(cell(&fixture, &walker), (3, 3));
}
