//! Tells tiles that only mark cells from tiles that are art. In doubt a tile is art, so that art is never hidden.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::names::words;
use crate::model::art::image::Cutout;
use crate::model::id::Id;
use crate::model::map::Map;
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::project::Project;

/// A marker may be a box with a cross or a label, in this many colours.
const MOST_COLORS: usize = 4;
const TILESET_WORDS: &[&str] = &["collision", "collider", "marker", "meta", "debug", "editor"];

/// The visible colours of some art. The search stops at one more than a marker has.
fn colors(art: &Cutout) -> BTreeSet<[u8; 4]> {
    let mut colors = BTreeSet::new();
    let texels = (0..art.size[1]).flat_map(|y| (0..art.size[0]).map(move |x| art.texel(x, y)));
    _ = texels.filter(|texel| texel[3] > 0).any(|texel| colors.insert(texel) && colors.len() > MOST_COLORS);
    colors
}

pub fn is_invisible(project: &Project, tile: TileRef) -> bool {
    project.cutout(tile).is_some_and(|art| colors(&art).is_empty())
}

/// Whether a colour is pure red, magenta or the like, which art seldom is.
fn is_signal_color(color: &[u8; 4]) -> bool {
    let full = color[..3].iter().filter(|level| **level >= 235).count();
    (1..3).contains(&full) && color[..3].iter().all(|level| !(21..235).contains(level))
}

/// Whether all of a layer's tiles are markers.
pub fn is_marker_layer(project: &Project, map: &Map, layer: Id) -> bool {
    let tiles: HashSet<TileRef> = map.cells(layer).cells().filter_map(|(_, cell)| cell.tile()).collect();
    let is_used_elsewhere = |tileset: TilesetId| {
        let mut others =
            map.tiles.iter().filter(|(id, _)| **id != layer).flat_map(|(_, cells)| cells.cells());
        others.any(|(_, cell)| {
            cell.tile().is_some_and(|tile| tile.tileset == tileset && !tiles.contains(&tile))
        })
    };
    // Plain water on a layer named "Obstacles" is art.
    let is_named_collision = map.settings.layer(layer).is_some_and(|nested| {
        words(&nested.layer.name).first().is_some_and(|word| word.starts_with("colli"))
    });
    let is_marker = |tile: &TileRef| {
        let name =
            project.tilesets.get(&tile.tileset).map(|tileset| words(&tileset.name)).unwrap_or_default();
        let is_named = name.iter().any(|word| TILESET_WORDS.contains(&word.trim_end_matches('s')));
        let Some(colors) = project.cutout(*tile).as_ref().map(colors) else { return is_named };
        let is_translucent = colors.iter().all(|color| color[3] < u8::MAX);
        match colors.len() {
            1 | 2 if colors.iter().all(is_signal_color) => true,
            1 if !is_named && !is_translucent => {
                is_named_collision && tiles.len() <= 2 && !is_used_elsewhere(tile.tileset)
            }
            ..=MOST_COLORS => is_named || is_translucent,
            _ => is_named && is_translucent,
        }
    };
    let has_values = map.cells(layer).rare_cells().next().is_some();
    !tiles.is_empty() && !has_values && tiles.iter().all(is_marker)
}
