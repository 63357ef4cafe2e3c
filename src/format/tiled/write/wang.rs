//! Writes terrain sets as Tiled's Wang sets.

use serde_json::{Value, json};

use super::json::{hex, merge, preserved_keys};
use super::properties::PropertyWriter;
use crate::format::tiled::wang_id::MARK_INDICES;
use crate::model::art::terrain::{Terrain, TerrainSet};
use crate::model::art::tileset::{Tile, Tileset};

/// A tileset's `wangsets`. `id_of` gives Tiled's id of a tile within the tileset.
pub fn write(tileset: &Tileset, properties: &PropertyWriter, id_of: impl Fn(&Tile) -> u32) -> Vec<Value> {
    let wang_set = |set: &TerrainSet| {
        let colors: Vec<Value> = set.terrains.iter().map(|terrain| wang_color(terrain, properties)).collect();
        let wang_tile = |tile: &Tile| Some(json!({"wangid": wang_id(tile, set)?, "tileid": id_of(tile)}));
        let tiles: Vec<Value> = tileset.tiles.iter().filter_map(wang_tile).collect();
        let keys =
            json!({"name": set.name, "type": set.kind, "tile": -1, "wangtiles": tiles, "colors": colors});
        merge(
            merge(keys, preserved_keys(&set.unknown)),
            json!({"properties": properties.write(&set.properties)}),
        )
    };
    tileset.terrain_sets.iter().map(wang_set).collect()
}

fn wang_color(terrain: &Terrain, properties: &PropertyWriter) -> Value {
    let keys = json!({"name": terrain.name, "color": hex(terrain.color), "tile": -1, "probability": 1});
    merge(
        merge(keys, preserved_keys(&terrain.unknown)),
        json!({"properties": properties.write(&terrain.properties)}),
    )
}

/// A tile's Wang id in a set, unless the id is empty or names a terrain that the set does not have.
fn wang_id(tile: &Tile, set: &TerrainSet) -> Option<[u8; 8]> {
    let marks = tile.terrains.iter().find(|marks| marks.set == set.id)?.marks;
    let id = MARK_INDICES.map(|place| marks[place]);
    (id != [0; 8] && id.iter().all(|mark| usize::from(*mark) <= set.terrains.len())).then_some(id)
}
