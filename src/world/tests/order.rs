use super::{LAMP, PLANKS, RAILING, bridge};
use crate::fixture::*;
use crate::model::art::tileset::Body;
use crate::model::atmosphere::Look;
use crate::model::id::Id;
use crate::model::map::cell::Stance;
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, CellRect, ChunkPos};
use crate::world::cache::map_cache::MapCache;
use crate::world::geometry::chunk_mesh::MeshVariant;
use crate::world::query::regions::Regions;
use crate::world::view::depth_sort::{self, Entry, Phase, QueuedCharacter, QueuedTile};

fn queue(fixture: &Fixture) -> Vec<QueuedTile> {
    let mut cache = MapCache::default();
    let query = fixture.query();
    let variant = MeshVariant { look: Look::Classic, in_3d: false };
    let mut tiles = Vec::new();
    for (index, nested) in (0..).zip(query.layers()) {
        for (position, chunk) in fixture.map().cells(nested.layer.id).chunks() {
            tiles.extend(
                &cache.chunk_mesh(&query, variant, (index, nested.layer), position, chunk).unwrap().queued,
            );
        }
    }
    tiles
}

fn entry(fixture: &Fixture, layer: Id, x: i32, y: i32) -> QueuedTile {
    queue(fixture).into_iter().find(|tile| (tile.layer, tile.cell) == (layer, CellPos::new(x, y))).unwrap()
}

fn player(feet: f32) -> QueuedCharacter {
    QueuedCharacter { feet, is_player: true, elevated: false, region: None }
}

/// The order of the whole queue, as the letters of some named tiles and P or N for the characters.
fn order(fixture: &Fixture, named: &[(char, Id, i32, i32)], characters: &[QueuedCharacter]) -> String {
    let tiles = queue(fixture);
    let mut cache = MapCache::default();
    let order = depth_sort::order(&tiles, characters, |index| {
        let tile = &tiles[index];
        cache.membership.region_of(fixture.map(), tile)
    });
    assert_eq!(order.len(), tiles.len() + characters.len());
    let letter = |entry| match entry {
        Entry::Character(index) => Some(if characters[index].is_player { 'P' } else { 'N' }),
        Entry::Tile(index) => named
            .iter()
            .find(|(_, layer, x, y)| {
                (*layer, CellPos::new(*x, *y)) == (tiles[index].layer, tiles[index].cell)
            })
            .map(|named| named.0),
    };
    order.into_iter().filter_map(letter).collect()
}

#[test]
fn y_sort_ties() {
    let sorted = tile(1, 1).with_y_sort_plus(Some(true));
    let tree = [('t', THINGS, 2, 4), ('T', THINGS, 2, 5)];
    let mut fixture = Fixture::new(8, 8);
    fixture.put(THINGS, 2, 4, sorted.with_y_sort_minus(true)).put(THINGS, 2, 5, sorted);
    assert_eq!([4, 5].map(|y| entry(&fixture, THINGS, 2, y).key), [96.0; 2]);
    assert_eq!([94.9, 95.0].map(|feet| order(&fixture, &tree, &[player(feet)])), ["PtT", "tTP"]);
    fixture.put(THINGS, 2, 4, sorted).put(THINGS, 2, 5, sorted.with_y_sort_minus(true));
    assert_eq!([104.0, 104.2].map(|feet| order(&fixture, &tree, &[player(feet)])), ["PtT", "tTP"]);
    let npc = QueuedCharacter { is_player: false, ..player(100.0) };
    assert_eq!([99.5, 98.9].map(|feet| order(&fixture, &[], &[player(feet), npc])), ["NP", "PN"]);
}

#[test]
fn under_and_over() {
    let fixture = bridge();
    let deck = entry(&fixture, PLANKS, 5, 3);
    let railing = entry(&fixture, RAILING, 5, 4);
    assert_eq!(
        [(deck.phase, deck.key, deck.covers), (railing.phase, railing.key, railing.covers)],
        [(Phase::Under, 64.0, false), (Phase::Sorted, 80.0, true)]
    );
    let named = [('D', PLANKS, 5, 3), ('F', RAILING, 5, 4)];
    let under = QueuedCharacter { region: Some(CellPos::new(2, 3)), ..player(72.0) };
    assert_eq!(order(&fixture, &named, &[under]), "PDF");
    assert_eq!(order(&fixture, &named, &[QueuedCharacter { elevated: true, ..under }]), "DPF");
    assert_eq!(order(&fixture, &named, &[player(92.0)]), "DFP");
    // Two characters at once, of whom the one beneath is further south.
    assert_eq!(
        order(
            &fixture,
            &named,
            &[
                QueuedCharacter { elevated: true, ..under },
                QueuedCharacter { is_player: false, feet: 80.0, ..under }
            ]
        ),
        "NDPF"
    );
}

#[test]
fn an_overhang_belongs_to_the_deck() {
    let fixture = bridge();
    let lamp = entry(&fixture, LAMP, 4, 2);
    assert_eq!(
        (lamp.key, MapCache::default().membership.region_of(fixture.map(), &lamp)),
        (64.0, Some(CellPos::new(2, 3)))
    );
    assert_eq!(MapCache::default().membership.region_of(fixture.map(), &entry(&fixture, PLANKS, 0, 6)), None);
}

#[test]
fn a_chain_of_near_ties_still_has_an_order() {
    let mut fixture = Fixture::new(8, 8);
    fixture.put(THINGS, 0, 5, tile(1, 1).with_y_sort_plus(Some(true)));
    let crowd: Vec<_> = (0..200)
        .map(|index| QueuedCharacter {
            is_player: index % 7 == 0,
            ..player(90.0 + (index * 37 % 100) as f32 / 9.0)
        })
        .collect();
    let letters = order(&fixture, &[('T', THINGS, 0, 5)], &crowd);
    let north_of = |y: f32| crowd.iter().filter(|one| one.feet < y).count();
    assert!((north_of(94.0)..=north_of(96.0)).contains(&letters.find('T').unwrap()));
}

#[test]
fn a_body_sorts_by_its_own_foot_across_layers_and_beside_its_twin() {
    let mut fixture = Fixture::new(8, 8);
    fixture.tileset().bodies.push(Body { height: 2, ..Body::default() });
    for y in [2, 4] {
        fixture.put(OVERHEAD, 1, y, tile(0, 0)).put(THINGS, 1, y + 1, tile(0, 1));
    }
    let named = [('a', OVERHEAD, 1, 2), ('A', THINGS, 1, 3), ('b', OVERHEAD, 1, 4), ('B', THINGS, 1, 5)];
    assert_eq!(order(&fixture, &named, &[player(80.0)]), "AaPBb");
    fixture.put(THINGS, 1, 3, tile(0, 1).with_stance(Some(Stance::Flat)));
    assert_eq!(order(&fixture, &named, &[]), "aBb");
}

#[test]
fn regions_join_across_chunks_and_follow_edits() {
    let mut fixture = Fixture::new(96, 64);
    let raised = |elevation| Ground { elevation, ..Ground::default() };
    // A U whose arms meet only in the chunk below, and an island that only touches it at a corner.
    fixture
        .ground(CellRect::new(30, 5, 1, 30), raised(4))
        .ground(CellRect::new(70, 2, 1, 33), raised(-4))
        .ground(CellRect::new(30, 35, 41, 1), raised(9))
        .ground(CellRect::new(29, 4, 1, 1), raised(4));
    let mut regions = Regions::default();
    let places = [(70, 2), (29, 4), (30, 5), (31, 5)].map(|(x, y)| CellPos::new(x, y));
    let [first, lone, joined, none] = places.map(|cell| regions.at(&fixture.map().ground, cell));
    assert!(first.is_some() && first == joined && lone == Some(places[1]) && none.is_none());
    fixture.ground(CellRect::new(40, 35, 1, 1), raised(0));
    regions.invalidate(ChunkPos::new(1, 1));
    assert_eq!(
        places.map(|cell| regions.at(&fixture.map().ground, cell)),
        [first, lone, Some(places[2]), None]
    );
}

#[test]
fn a_door_painted_onto_a_house_stands_with_it() {
    let mut fixture = Fixture::new(8, 8);
    fixture.tileset().bodies.push(Body { width: 2, height: 3, stance: Stance::Structure, ..Body::default() });
    fixture.block(DECK, CellPos::new(1, 1), CellRect::new(0, 0, 2, 3)).put(THINGS, 2, 2, tile(7, 7));
    let named = [('H', DECK, 2, 2), ('D', THINGS, 2, 2)];
    assert_eq!([40.0, 70.0].map(|feet| order(&fixture, &named, &[player(feet)])), ["PHD", "HDP"]);
    fixture.put(THINGS, 2, 2, tile(7, 7).with_stance(Some(Stance::Flat)));
    assert_eq!(order(&fixture, &named, &[]), "H");
}

#[test]
fn a_window_swapped_into_a_wall_stands_with_it() {
    let mut fixture = Fixture::new(8, 8);
    fixture.tileset().bodies.push(Body { width: 3, height: 2, stance: Stance::Structure, ..Body::default() });
    fixture.block(DECK, CellPos::new(1, 1), CellRect::new(0, 0, 3, 2)).put(DECK, 2, 1, tile(7, 7)).put(
        DECK,
        4,
        1,
        tile(7, 7),
    );
    assert_eq!((entry(&fixture, DECK, 2, 1).key, queue(&fixture).len()), (48.0, 6));
}
