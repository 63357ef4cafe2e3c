//! Imports LDtk's layers: their tiles, their IntGrid values and their entities.

use glam::{BVec2, Vec2};
use serde_json::json;

use super::art::TilesetImport;
use super::document::{self, Definitions, LayerDefinition, Level};
use super::tile_stacker::TileStacker;
use super::{entities, rules};
use crate::format::diagnostic::Diagnostic;
use crate::format::import::{Import, imported_id};
use crate::model::art::tileset::Tileset;
use crate::model::limits;
use crate::model::map::Map;
use crate::model::map::cell::{Cell, StackedTile, TileRef, TilesetId};
use crate::model::map::grid::Draft;
use crate::model::map::layer::{Layer, LayerKind};
use crate::model::space::{CellPos, CellRect};
use crate::model::unknown::Unknown;

/// Imports one layer, on top of the layers that the map already has.
pub fn add(
    import: &mut Import,
    art: &mut TilesetImport,
    defs: &Definitions,
    (level, source): (&Level, &document::Layer),
    map: &mut Map,
) -> Result<(), String> {
    let blank = LayerDefinition::default();
    let definition = defs.layers.iter().find(|layer| layer.uid == source.layer_def_uid).unwrap_or(&blank);
    let tileset = source.tileset.and_then(|uid| art.tilesets.get(&uid)).copied();
    let auto = tileset.and_then(|id| rules::auto_layer(import, defs, (level, source), definition, id));
    let layer = Layer { auto, ..convert_settings(source, definition, map) };
    let id = layer.id;
    let kind = layer.kind;
    map.settings.layers.push(layer);
    map.settings.check_limits()?;

    for loss in losses((level, source), definition, tileset.is_some()) {
        import.report(Diagnostic::warning(&art.file, format!("layer \"{}\": {loss}", source.name)));
    }
    if kind == LayerKind::Objects {
        for entity in &source.entity_instances {
            entities::add(import, art, defs, (level, entity), id, map);
        }
        return Ok(());
    }
    let bounds = map.settings.layers.last().map(|layer| map.settings.cells_of(layer)).unwrap_or_default();
    map.tiles.entry(id).or_default().write(|draft| {
        if let Some(id) = tileset {
            add_tiles(source, definition, (id, &import.project.tilesets[&id]), bounds, draft);
        }
        add_int_grid(import, art, source, definition, draft);
    });
    Ok(())
}

/// The layer without its content, with an id that is new to `map`.
fn convert_settings(source: &document::Layer, definition: &LayerDefinition, map: &Map) -> Layer {
    let is_objects = source.kind == "Entities";
    Layer {
        id: imported_id(source.layer_def_uid.try_into().unwrap_or(0), map.settings.layers.len(), |id| {
            map.settings.layer(id).is_some()
        }),
        name: source.name.clone(),
        kind: if is_objects { LayerKind::Objects } else { LayerKind::Tiles },
        visible: source.visible.unwrap_or(true),
        opacity: source.opacity.unwrap_or(1.0),
        offset: [source.offset_x, source.offset_y],
        parallax: [1.0 - definition.parallax_factor_x, 1.0 - definition.parallax_factor_y],
        grid: (!is_objects && source.grid != map.settings.tile_width).then_some([source.grid; 2]),
        unknown: value_names(definition),
        ..Layer::default()
    }
}

/// The names and colours of an IntGrid layer's values, under the key `ldtk`.
fn value_names(definition: &LayerDefinition) -> Unknown {
    let values: Vec<_> = definition
        .values()
        .map(|(value, listed)| json!({"color": listed.color, "name": listed.identifier, "value": value}))
        .collect();
    Unknown((!values.is_empty()).then(|| ("ldtk".into(), json!({"values": values}))).into_iter().collect())
}

/// A message for each feature of a layer that is not imported.
fn losses(
    (level, source): (&Level, &document::Layer),
    definition: &LayerDefinition,
    has_tileset: bool,
) -> Vec<&'static str> {
    let has_parallax = [definition.parallax_factor_x, definition.parallax_factor_y] != [0.0; 2];
    let has_tiles = !source.auto_layer_tiles.is_empty() || !source.grid_tiles.is_empty();
    let mut losses = Vec::new();
    if has_tileset
        && definition.auto_rule_groups.iter().flat_map(|group| &group.rules).any(|rule| rule.perlin_active)
    {
        losses.push("its rules that use Perlin noise make other patches than LDtk's, wherever you paint");
    }
    if definition.parallax_scaling && has_parallax {
        losses.push("it scrolls by its parallax, and is not scaled by it");
    }
    if has_tiles && !has_tileset {
        losses.push("its tiles are left out, since their tileset has no image");
    }
    if has_tileset
        && source.auto_layer_tiles.iter().chain(&source.grid_tiles).any(|tile| tile.corner().is_none())
    {
        losses.push("some tiles are left out, since they have no place in their tileset");
    }
    let has_overhang = |(offset, px): (f32, u32)| {
        offset < 0.0 && (px as f32 - offset) / source.grid as f32 > px.div_ceil(source.grid) as f32
    };
    if source.kind == "IntGrid"
        && [(source.offset_x, level.px_wid), (source.offset_y, level.px_hei)].into_iter().any(has_overhang)
    {
        losses.push("its offset gives it a last row or column past the map's edge, whose values are kept and not shown");
    }
    losses
}

/// Writes the tiles that rules placed, and then those that were painted.
fn add_tiles(
    source: &document::Layer,
    definition: &LayerDefinition,
    (id, tileset): (TilesetId, &Tileset),
    bounds: CellRect,
    draft: &mut Draft<Cell>,
) {
    let cell_side = source.grid as f32;
    let tile_side = tileset.tile_width as f32;
    let pivot = Vec2::new(definition.tile_pivot_x, definition.tile_pivot_y) * (cell_side - tile_side);
    let stride = tileset.tile_width.saturating_add(tileset.spacing);
    let mut stacker = TileStacker::new(draft, bounds, cell_side, tile_side);
    for tile in source.auto_layer_tiles.iter().chain(&source.grid_tiles) {
        let Some(corner) = tile.corner() else { continue };
        let [column, row] = corner.map(|px| (px.saturating_sub(tileset.margin) / stride) as u16);
        let stacked = StackedTile {
            tile: TileRef::new(id, column, row),
            flip_x: tile.flips & 1 != 0,
            flip_y: tile.flips & 2 != 0,
            opacity: tile.alpha.unwrap_or(1.0),
            ..StackedTile::default()
        };
        // LDtk mirrors a tile about the middle of its cell, which shows when their sizes differ.
        let is_flipped = BVec2::new(stacked.flip_x, stacked.flip_y);
        stacker.add(
            Vec2::from(tile.px) + Vec2::select(is_flipped, cell_side - tile_side - pivot, pivot),
            stacked,
        );
    }
}

/// Writes the layer's IntGrid values. A layer with no tileset shows each value as a square of its colour.
fn add_int_grid(
    import: &mut Import,
    art: &mut TilesetImport,
    source: &document::Layer,
    definition: &LayerDefinition,
    draft: &mut Draft<Cell>,
) {
    let columns = source.columns.max(1);
    let listed = source.int_grid.iter().flatten().filter(|_| source.int_grid_csv.is_empty());
    let values = (0_u32..)
        .zip(source.int_grid_csv.iter().copied())
        .chain(listed.map(|cell| (cell.coord_id, cell.v.saturating_add(1))));
    for (index, value) in values.filter(|(index, value)| *value != 0 && index / columns <= limits::MAP_SIDE) {
        let at = CellPos::new((index % columns) as i32, (index / columns) as i32);
        draft.update_rare(at, |rare| rare.value = Some(value));
        if source.tileset.is_none()
            && let Some(tile) = art.swatch(import, (&source.name, source.grid), definition, value)
        {
            draft.set(at, Cell::new(tile));
        }
    }
}
