//! LDtk's layers: their tiles, their IntGrid values and their entities.

use std::collections::HashMap;

use glam::Vec2;

use super::art::Art;
use super::document::{self, Definitions, LayerDefinition, Level};
use super::entities;
use crate::format::diagnostic::Diagnostic;
use crate::format::import::Import;
use crate::model::id::Id;
use crate::model::map::Map;
use crate::model::map::cell::{Cell, Orientation, StackedTile, TileRef};
use crate::model::map::grid::Draft;
use crate::model::map::layer::{Layer, LayerKind};
use crate::model::space::{CellPos, CellRect, WorldRect};

/// Puts a layer on top of a map's.
pub fn add(
    import: &mut Import,
    art: &mut Art,
    defs: &Definitions,
    (level, source): (&Level, &document::Layer),
    map: &mut Map,
) -> Result<(), String> {
    let blank = LayerDefinition::default();
    let definition = defs.layers.iter().find(|own| own.uid == source.layer_def_uid).unwrap_or(&blank);
    let is_objects = source.kind == "Entities";
    let layer = Layer {
        id: crate::format::import::source_id(
            source.layer_def_uid.try_into().unwrap_or(0),
            map.settings.layers.len(),
            |id| map.settings.layer(id).is_some(),
        ),
        name: source.name.clone(),
        kind: if is_objects { LayerKind::Objects } else { LayerKind::Tiles },
        visible: source.visible.unwrap_or(true),
        opacity: source.opacity.unwrap_or(1.0),
        offset: [source.offset_x, source.offset_y],
        parallax: [1.0 - definition.parallax_factor_x, 1.0 - definition.parallax_factor_y],
        grid: (!is_objects && source.grid != map.settings.tile_width).then_some([source.grid; 2]),
        ..Layer::default()
    };
    let id: Id = map.settings.layers.push_mut(layer).id;
    map.settings.check_limits()?;
    let mut report = |what: &str| {
        import.report(Diagnostic::warning(&art.file, format!("layer \"{}\": {what}", source.name)))
    };
    if !definition.auto_rule_groups.is_empty() {
        report("its rules are not imported; the tiles that they placed are");
    }
    if definition.parallax_scaling && [definition.parallax_factor_x, definition.parallax_factor_y] != [0.0; 2]
    {
        report("it scrolls by its parallax, and is not scaled by it");
    }
    let tileset = source.tileset.and_then(|uid| art.tilesets.get(&uid)).copied();
    let tiles: Vec<&document::Tile> = source.auto_layer_tiles.iter().chain(&source.grid_tiles).collect();
    if tileset.is_none() && !tiles.is_empty() {
        report("its tiles are left out, since their tileset has no image");
    }
    if is_objects {
        source
            .entity_instances
            .iter()
            .for_each(|entity| entities::add(import, art, defs, (level, entity), id, map));
        return Ok(());
    }
    let bounds = map.settings.layers.last().map(|layer| map.settings.cells_of(layer)).unwrap_or_default();
    map.tiles.entry(id).or_default().write(|draft| {
        if let Some(id) = tileset {
            let own = &import.project.tilesets[&id];
            let mut pile = Pile {
                draft,
                bounds,
                grid: source.grid as f32,
                side: own.tile_width as f32,
                hosts: HashMap::new(),
            };
            let pivot = Vec2::new(definition.tile_pivot_x, definition.tile_pivot_y) * (pile.grid - pile.side);
            for tile in tiles {
                let [column, row] = tile.src.map(|px| {
                    (px.saturating_sub(own.margin) / own.tile_width.saturating_add(own.spacing)) as u16
                });
                pile.add(
                    Vec2::from(tile.px) + pivot,
                    StackedTile {
                        tile: TileRef::new(id, column, row),
                        flip_x: tile.flips & 1 != 0,
                        flip_y: tile.flips & 2 != 0,
                        opacity: tile.alpha.unwrap_or(1.0),
                        ..StackedTile::default()
                    },
                );
            }
        }
        for (index, value) in (0_u32..).zip(&source.int_grid_csv).filter(|(_, value)| **value != 0) {
            let at =
                CellPos::new((index % source.columns.max(1)) as i32, (index / source.columns.max(1)) as i32);
            draft.update_rare(at, |rare| rare.value = Some(*value));
            if let Some(tile) = source
                .tileset
                .is_none()
                .then(|| art.swatch(import, (&source.name, source.grid), definition, *value))
                .flatten()
            {
                draft.set(at, Cell::new(tile));
            }
        }
    });
    Ok(())
}

/// Tiles that are drawn in any order and at any px, being fitted to cells that are drawn row by row.
struct Pile<'a, 'grid> {
    draft: &'a mut Draft<'grid, Cell>,
    bounds: CellRect,
    grid: f32,
    side: f32,
    /// For each cell, the last one that holds a tile which covers any of it.
    hosts: HashMap<CellPos, CellPos>,
}

impl Pile<'_, '_> {
    /// It goes in the first cell that is drawn after all that it covers.
    fn add(&mut self, corner: Vec2, mut tile: StackedTile) {
        let (size, last) = (Vec2::splat(self.grid), self.bounds.last());
        let covered = WorldRect::new(corner.into(), Vec2::splat(self.side)).grown(-0.25).cells(size);
        let own = CellPos::new(covered.x.clamp(0, last.x), covered.last().y.clamp(0, last.y));
        let covered = covered.intersection(self.bounds).intersection(CellRect::single(own).grown(8));
        let is_fitted = corner + Vec2::Y * self.side == own.offset(0, 1).corner(size).to_vec2();
        let first = if is_fitted { own } else { covered.cells().last().unwrap_or(own) };
        let host =
            covered.cells().filter_map(|cell| self.hosts.get(&cell).copied()).fold(first, CellPos::max);
        self.hosts.extend(covered.cells().map(|cell| (cell, host)));
        tile.offset = (corner + Vec2::Y * self.side - host.offset(0, 1).corner(size).to_vec2()).into();
        if tile.offset == [0.0; 2]
            && tile.opacity == 1.0
            && self.draft.get(host).tile().is_none()
            && self.draft.rare(host).stack.is_empty()
        {
            self.draft.set(
                host,
                Cell::new(tile.tile).with_orientation(Orientation {
                    flip_x: tile.flip_x,
                    flip_y: tile.flip_y,
                    turns: 0,
                }),
            );
        } else {
            self.draft.update_rare(host, |rare| rare.stack.push(tile));
        }
    }
}
