//! Imports Tiled's Wang sets, and the legacy terrains that came before them, as terrain sets.

use std::path::Path;

use super::classes::Classes;
use super::document::{TiledProperties, TiledTileset, UnknownKeys, WangSet, WangTile};
use super::unknown_keys::{class_of, preserve_unknown_keys};
use crate::format::import::Import;
use crate::format::tiled::wang_id::{MARK_INDICES, with_inferred_centre};
use crate::model::art::terrain::{Marks, Terrain, TerrainKind, TerrainMarks, TerrainSet};
use crate::model::color::Rgb;
use crate::model::property::Property;

/// Each terrain set of a tileset, with the marks of its tiles by Tiled's tile id.
pub fn read(
    import: &mut Import,
    classes: &Classes,
    file: &Path,
    source: &TiledTileset,
) -> Vec<(TerrainSet, Vec<(u32, TerrainMarks)>)> {
    let corners = source.tiles.iter().filter_map(|tile| {
        let [north_west, north_east, south_west, south_east] =
            tile.terrain?.map(|terrain| u8::try_from(terrain.saturating_add(1)).unwrap_or(0));
        Some(WangTile {
            tileid: tile.id,
            wangid: [0, north_east, 0, south_east, 0, south_west, 0, north_west],
        })
    });
    let legacy = WangSet {
        name: "Terrains".into(),
        cornercolors: source.terrains.clone(),
        wangtiles: corners.collect(),
        ..WangSet::default()
    };
    let mut extras = |usage: &str, properties: &TiledProperties, rest: &UnknownKeys| {
        let unknown = preserve_unknown_keys(
            import,
            file,
            &format!("the Wang sets of tileset \"{}\"", source.name),
            rest,
        );
        (classes.inherit(class_of(rest), usage, classes.convert(import, file, properties.clone())), unknown)
    };
    let convert = |(id, from): (u32, &WangSet)| {
        let kind = from.kind.unwrap_or(match (from.cornercolors.is_empty(), from.edgecolors.is_empty()) {
            (false, true) => TerrainKind::Corner,
            (true, false) => TerrainKind::Edge,
            _ => TerrainKind::Mixed,
        });
        let (properties, unknown) = extras("wangset", &from.properties, &from.rest);
        let terrains = from.colors.iter().chain(&from.edgecolors).chain(&from.cornercolors).map(|source| {
            let color = Property::parse_color(&source.color)
                .map_or(Terrain::default().color, |[red, green, blue, _]| {
                    Rgb::from_bytes([red, green, blue])
                });
            let (properties, unknown) = extras("wangcolor", &source.properties, &source.rest);
            Terrain { name: source.name.clone(), color, properties, unknown }
        });
        let tiles = from.wangtiles.iter().map(|tile| {
            let mut marks = Marks::default();
            for (place, mark) in MARK_INDICES.into_iter().zip(tile.wangid).filter(|(_, mark)| *mark != 0) {
                marks[place] =
                    mark.saturating_add(if place % 2 == 0 { from.edgecolors.len() as u8 } else { 0 });
            }
            (
                tile.tileid,
                TerrainMarks { set: id, marks: with_inferred_centre(marks, kind), ..TerrainMarks::default() },
            )
        });
        (
            TerrainSet {
                id,
                name: from.name.clone(),
                kind,
                terrains: terrains.collect(),
                properties,
                unknown,
                ..TerrainSet::default()
            },
            tiles.collect(),
        )
    };
    (1..)
        .zip(source.wangsets.iter().chain((!source.terrains.is_empty()).then_some(&legacy)))
        .map(convert)
        .collect()
}
