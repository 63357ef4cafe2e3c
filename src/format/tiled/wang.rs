//! Tiled's Wang sets, and the terrains that came before them, as terrain sets.

use serde::Deserialize;
use serde_json::{Value, json};

use super::document::TiledTileset;
use crate::model::art::terrain::{Marks, Terrain, TerrainKind, TerrainMarks, TerrainSet};
use crate::model::art::tileset::{Tile, Tileset};
use crate::model::color::Rgb;
use crate::model::property::Property;

/// Where each part of a Wang id is among a tile's marks. They run clockwise from the top.
const PLACES: [usize; 8] = [1, 2, 5, 8, 7, 6, 3, 0];

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct WangSet {
    name: String,
    #[serde(rename = "type")]
    kind: Option<TerrainKind>,
    colors: Vec<WangColor>,
    /// Before Tiled 1.5, corners and edges had colours of their own.
    cornercolors: Vec<WangColor>,
    edgecolors: Vec<WangColor>,
    wangtiles: Vec<WangTile>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct WangColor {
    name: String,
    color: String,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct WangTile {
    tileid: u32,
    wangid: [u8; 8],
}

/// Wang ids have no middle, so it is taken to be the highest terrain round it.
pub fn with_middle(mut marks: Marks, kind: TerrainKind) -> Marks {
    marks[4] = 0;
    marks[4] = marks.into_iter().max().filter(|_| kind.uses(4)).unwrap_or(0);
    marks
}

/// Each set, with the marks of its tiles by Tiled's id.
pub fn read(source: &TiledTileset) -> Vec<(TerrainSet, Vec<(u32, TerrainMarks)>)> {
    let corners = source.tiles.iter().filter_map(|tile| {
        let [north_west, north_east, south_west, south_east] =
            tile.terrain?.map(|terrain| u8::try_from(terrain.saturating_add(1)).unwrap_or(0));
        Some(WangTile {
            tileid: tile.id,
            wangid: [0, north_east, 0, south_east, 0, south_west, 0, north_west],
        })
    });
    let old = WangSet {
        name: "Terrains".into(),
        cornercolors: source.terrains.clone(),
        wangtiles: corners.collect(),
        ..WangSet::default()
    };
    let convert = |(id, from): (u32, &WangSet)| {
        let kind = from.kind.unwrap_or(match (from.cornercolors.is_empty(), from.edgecolors.is_empty()) {
            (false, true) => TerrainKind::Corner,
            (true, false) => TerrainKind::Edge,
            _ => TerrainKind::Mixed,
        });
        let terrains = from.colors.iter().chain(&from.edgecolors).chain(&from.cornercolors).map(|own| {
            let color = Property::color_of(&own.color)
                .map_or(Terrain::default().color, |[red, green, blue, _]| {
                    Rgb::from_bytes([red, green, blue])
                });
            Terrain { name: own.name.clone(), color, ..Terrain::default() }
        });
        let tiles = from.wangtiles.iter().map(|tile| {
            let mut marks = Marks::default();
            for (place, mark) in PLACES.into_iter().zip(tile.wangid).filter(|(_, mark)| *mark != 0) {
                marks[place] =
                    mark.saturating_add(if place % 2 == 0 { from.edgecolors.len() as u8 } else { 0 });
            }
            (
                tile.tileid,
                TerrainMarks { set: id, marks: with_middle(marks, kind), ..TerrainMarks::default() },
            )
        });
        (
            TerrainSet {
                id,
                name: from.name.clone(),
                kind,
                terrains: terrains.collect(),
                ..TerrainSet::default()
            },
            tiles.collect(),
        )
    };
    (1..)
        .zip(source.wangsets.iter().chain((!source.terrains.is_empty()).then_some(&old)))
        .map(convert)
        .collect()
}

pub fn write(tileset: &Tileset, id_of: impl Fn(&Tile) -> u32) -> Vec<Value> {
    let convert = |set: &TerrainSet| {
        let colors: Vec<_> = set.terrains.iter().map(|own| json!({"name": own.name, "color": super::write::hex(own.color), "tile": -1, "probability": 1})).collect();
        let tiles = tileset
            .tiles
            .iter()
            .filter_map(|tile| Some((tile, tile.terrains.iter().find(|own| own.set == set.id)?.marks)));
        let tiles = tiles
            .map(|(tile, marks)| (id_of(tile), PLACES.map(|place| marks[place])))
            .filter(|(_, id)| *id != [0; 8] && id.iter().all(|mark| usize::from(*mark) <= colors.len()));
        json!({"name": set.name, "type": set.kind, "tile": -1, "wangtiles": tiles.map(|(tile, id)| json!({"tileid": tile, "wangid": id})).collect::<Vec<_>>(), "colors": colors})
    };
    tileset.terrain_sets.iter().map(convert).collect()
}
