use glam::Affine2;
use serde_json::{Value, json};

use super::coverage::{Blocked, Figure};
use super::names::{blocked_edges, name_blocks, property_blocks};
use super::{apply_tiles, find};
use crate::fixture::{Fixture, PEOPLE, THINGS, tile};
use crate::model::id::Id;
use crate::model::items::object::{Object, Shape};
use crate::model::map::ground::Edge;
use crate::model::property::Property;
use crate::model::space::{CellPos, CellRect};

fn properties(list: Value) -> Vec<Property> {
    serde_json::from_value(list).unwrap()
}

fn line(points: &[[f32; 2]]) -> Object {
    Object { shape: Shape::Polyline, points: points.into(), ..Object::default() }
}

/// What a shape blocks, when its lengths are in cells.
fn blocked(object: &Object) -> Vec<(i32, i32, Option<Edge>)> {
    let mut found = std::collections::BTreeSet::new();
    Figure::new(object, Affine2::IDENTITY)
        .block(CellRect::new(0, 0, 8, 8), &mut |Blocked(at, edge)| _ = found.insert((at.x, at.y, edge)));
    found.into_iter().collect()
}

#[test]
fn a_name_says_collision_or_its_absence_however_it_is_spelt() {
    for name in [
        "Collision",
        "collisions",
        "COLLIDERS",
        "house-collisions-over-player",
        "WallCollision",
        "Obstacles",
        "Solid",
        "unwalkable",
        "not walkable",
        "impassable",
    ] {
        assert_eq!(name_blocks(name), Some(true), "{name}");
    }
    for name in [
        "NoCollision",
        "no-collision",
        "nocollision",
        "Non Blocking",
        "non_solid",
        "NONBLOCKING",
        "decor (no collide)",
        "collisionless",
        "collision_off",
        "w/o collision",
        "Walkable",
        "unblocked",
        "Light blockers",
    ] {
        assert_eq!(name_blocks(name), Some(false), "{name}");
    }
    for name in ["Ground", "Consolidated", "Blocks of flats", "North"] {
        assert_eq!(name_blocks(name), None, "{name}");
    }
}

#[test]
fn a_property_says_collision_by_its_name_and_its_value() {
    for (name, kind, value, expected) in [
        ("collides", "bool", json!(true), Some(true)),
        ("collides", "bool", json!(false), Some(false)),
        ("ge_collide", "text", json!("true"), Some(true)),
        ("isSolid", "int", json!(1), Some(true)),
        ("walkable", "bool", json!(false), Some(true)),
        ("bodyType", "text", json!("static"), Some(true)),
        ("enter_from", "text", json!(""), Some(true)),
        ("enter_from", "text", json!("up"), None),
        ("solidColor", "text", json!("red"), None),
    ] {
        let list = properties(json!([{"name": name, "type": kind, "value": value}]));
        assert_eq!(property_blocks(&list).map(|(_, blocks)| blocks), expected, "{name} = {value}");
    }
}

#[test]
fn a_line_along_borders_blocks_edges_and_no_cell() {
    let (north, west) = (Some(Edge::North), Some(Edge::West));
    assert_eq!(
        blocked(&line(&[[1.0, 2.0], [3.0, 2.0], [3.0, 3.0]])),
        [(1, 2, north), (2, 2, north), (3, 2, west)]
    );
    assert_eq!(blocked(&line(&[[1.0, 2.5], [3.0, 2.5]])), [(1, 2, None), (2, 2, None)]);
}

#[test]
fn a_turned_rectangle_blocks_where_it_is_drawn() {
    let turned = Object {
        shape: Shape::Rectangle,
        x: 3.0,
        y: 1.0,
        size: [2.0, 1.0],
        rotation: 90.0,
        ..Object::default()
    };
    assert_eq!(blocked(&turned), [(2, 1, None), (2, 2, None)]);
}

#[test]
fn an_object_s_own_word_outweighs_its_layer_s() {
    let mut fixture = Fixture::new(8, 8);
    let rectangle = |id: u64, x: f32, kind: &str| Object {
        id: Id(id),
        layer: PEOPLE,
        kind: kind.into(),
        shape: Shape::Rectangle,
        x,
        size: [16.0; 2],
        ..Object::default()
    };
    for object in
        [rectangle(10, 0.0, ""), rectangle(11, 16.0, "collision"), rectangle(12, 32.0, "no-collision")]
    {
        fixture.map_mut().items.objects.insert(object.id, object);
    }
    let columns = |fixture: &Fixture| {
        Vec::from_iter(find(&fixture.project, fixture.map())[0].blocked.cells().map(|(at, _)| at.x))
    };
    assert_eq!(columns(&fixture), [1]);
    fixture.map_mut().settings.layer_mut(PEOPLE).unwrap().name = "Collisions".into();
    assert_eq!(columns(&fixture), [0, 1]);
}

#[test]
fn a_tile_s_blocked_edge_turns_with_the_tile() {
    let mut fixture = Fixture::new(4, 4);
    let ledge = properties(json!([{"name": "ge_collide_left", "type": "bool", "value": true}]));
    fixture.tileset().tiles.update(1, 1, |tile| tile.properties = ledge);
    let mirrored = tile(1, 1).with_orientation(tile(1, 1).orientation().mirrored_x());
    fixture.put(THINGS, 1, 1, tile(1, 1)).put(THINGS, 1, 2, mirrored);
    apply_tiles(&mut fixture.project);
    let ground: Vec<_> =
        fixture.map().ground.cells().map(|(at, ground)| (at, ground.edges, ground.collision)).collect();
    assert_eq!(
        ground,
        [(CellPos::new(1, 1), Edge::West as u8, None), (CellPos::new(2, 2), Edge::West as u8, None)]
    );
}

#[test]
fn a_tile_is_closed_on_the_sides_from_which_it_cannot_be_entered() {
    let corner = properties(json!([{"name": "enter_from", "type": "text", "value": "left,down"}]));
    assert_eq!(Vec::from_iter(blocked_edges(&corner)), [Edge::North, Edge::East]);
}

#[test]
fn a_tile_of_one_plain_colour_is_a_marker_only_on_a_layer_that_is_named_collision() {
    for (name, is_marker) in [("Collision", true), ("Obstacles", false)] {
        let mut fixture = Fixture::new(4, 4);
        fixture.put(THINGS, 1, 1, tile(3, 3)).map_mut().settings.layer_mut(THINGS).unwrap().name =
            name.into();
        assert_eq!(find(&fixture.project, fixture.map())[0].shows_markers, is_marker, "{name}");
    }
}
