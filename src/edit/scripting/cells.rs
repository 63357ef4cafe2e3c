//! A script's functions for tiles and the ground.

use rhai::{Array, Dynamic, Engine, INT, Map as Keys};

use super::host::{Fallible, Host, Shared, cell_at, dynamic, register};
use crate::edit::cells::region::Region;
use crate::edit::operations::maps::rules;
use crate::edit::operations::{ground, tiles, tilesets};
use crate::model::art::tileset::Tile;
use crate::model::map::cell::TileRef;
use crate::model::space::{CellPos, CellRect};
use crate::world::query::map_query::MapQuery;
use crate::world::simulation::walk_surface::{self, WalkSurface};

/// A tile as a script has it: its tileset's id, its column and its row.
fn array_of(tile: TileRef) -> Dynamic {
    Array::from([tile.tileset, tile.column, tile.row].map(|number| INT::from(number).into())).into()
}

impl Host {
    fn tile(&self, value: &Dynamic) -> Fallible<TileRef> {
        let numbers = rhai::serde::from_dynamic::<[u16; 3]>(value);
        let [tileset, column, row] = numbers
            .map_err(|_| format!("{value:?} is not a tile. Make one with tile(tileset, column, row)"))?;
        let tile = TileRef::new(tileset, column, row);
        Ok(self
            .workspace
            .project()
            .cutout(tile)
            .map(|_| tile)
            .ok_or_else(|| format!("the project has no tile {value}"))?)
    }

    fn tile_settings(&self, tile: TileRef) -> Tile {
        let own = self.workspace.project().tilesets[&tile.tileset].tiles.get(tile.column, tile.row);
        own.cloned().unwrap_or_else(|| Tile { column: tile.column, row: tile.row, ..Tile::default() })
    }

    /// Paints a tile, or erases if it is `()`.
    fn fill(&mut self, layer: &Dynamic, cells: CellRect, tile: &Dynamic) -> Fallible {
        let layer = self.layer(layer)?;
        let (id, bounds) = (layer.id, self.map().settings.cells_of(layer));
        check_inside(cells, bounds)?;
        let tile = (!tile.is_unit()).then(|| self.tile(tile)).transpose()?;
        let cells = Vec::from_iter(cells.cells());
        self.edit(|transaction| match tile {
            Some(tile) => tiles::fill(transaction, id, tile, &cells),
            None => tiles::erase(transaction, id, &cells),
        })
    }
}

fn check_inside(cells: CellRect, bounds: CellRect) -> Fallible {
    let [first, last] = [bounds.first(), bounds.last()];
    match [cells.first(), cells.last()].into_iter().find(|at| !cells.is_empty() && !bounds.contains(*at)) {
        Some(CellPos { x, y }) => Err(format!(
            "cell {x}, {y} is outside the map, which runs from {}, {} to {}, {}",
            first.x, first.y, last.x, last.y
        )
        .into()),
        None => Ok(()),
    }
}

pub fn register_all(engine: &mut Engine, shared: &Shared) {
    register_tiles(engine, shared);
    register!(engine, shared, "is_selected", |host, x: INT, y: INT| {
        Ok(host
            .chosen()
            .is_none_or(|chosen| chosen.region.is_empty() || chosen.region.contains(cell_at(x, y))))
    });
    register!(engine, shared, "is_blocked", |host, x: INT, y: INT| {
        let (query, cell) = (MapQuery::new(host.workspace.project(), host.map()), cell_at(x, y));
        Ok(walk_surface::blocks(&query, cell, WalkSurface::on_top_of(&query, cell), cell))
    });
    register!(engine, shared, "ground", |host, x: INT, y: INT| {
        let own = host.map().ground.get(cell_at(x, y));
        let mut keys: Keys = dynamic(&own)?.cast();
        let usual = [
            ("elevation", INT::from(own.elevation).into()),
            ("deck", own.deck.into()),
            ("ramp", own.ramp.into()),
        ];
        keys.extend(usual.map(|(key, value): (&str, Dynamic)| (key.into(), value)));
        Ok(keys)
    });
    register!(engine, shared, "set_ground", |host, x: INT, y: INT, patch: Keys| {
        let at = cell_at(x, y);
        check_inside(CellRect::single(at), host.map().settings.cells())?;
        let new = host.patched(&host.map().ground.get(at), patch)?;
        host.edit(|transaction| ground::update(transaction, &[at], |own| *own = new))
    });
}

fn register_tiles(engine: &mut Engine, shared: &Shared) {
    register!(engine, shared, "tilesets", |host| {
        dynamic(&Vec::from_iter(host.workspace.project().listed_tilesets().map(|(_, tileset)| &tileset.name)))
    });
    register!(engine, shared, "tile", |host, tileset: &str, column: INT, row: INT| {
        let found = host.workspace.project().listed_tilesets().find(|(_, own)| own.name == tileset);
        let (id, _) = found.ok_or_else(|| format!("the project has no tileset \"{tileset}\""))?;
        Ok(array_of(host.tile(&Array::from([id.into(), column, row].map(Dynamic::from_int)).into())?))
    });
    register!(engine, shared, "get_tile", |host, layer: Dynamic, x: INT, y: INT| {
        Ok(host.map().cells(host.layer(&layer)?.id).get(cell_at(x, y)).tile().map_or(Dynamic::UNIT, array_of))
    });
    register!(engine, shared, "set_tile", |host, layer: Dynamic, x: INT, y: INT, tile: Dynamic| {
        host.fill(&layer, CellRect::single(cell_at(x, y)), &tile)
    });
    register!(engine, shared, "fill", |host,
                                       layer: Dynamic,
                                       x: INT,
                                       y: INT,
                                       width: INT,
                                       height: INT,
                                       tile: Dynamic| {
        let (first, size) = (cell_at(x, y), cell_at(width.max(0), height.max(0)));
        host.fill(&layer, CellRect::new(first.x, first.y, size.x as u32, size.y as u32), &tile)
    });
    register!(engine, shared, "get_value", |host, layer: Dynamic, x: INT, y: INT| {
        let rare = host.map().cells(host.layer(&layer)?.id).rare(cell_at(x, y));
        Ok(INT::from(rare.and_then(|rare| rare.value).unwrap_or(0)))
    });
    register!(engine, shared, "set_value", |host, layer: Dynamic, x: INT, y: INT, value: INT| {
        let (layer, at) = (host.layer(&layer)?.clone(), cell_at(x, y));
        check_inside(CellRect::single(at), host.map().settings.cells_of(&layer))?;
        let value = i32::try_from(value).map_err(|_| format!("{value} is too large for a cell's value"))?;
        host.edit(|transaction| {
            rules::paint_value(transaction, layer.id, &[at], (value != 0).then_some(value))
        })
    });
    register!(engine, shared, "replace_tile", |host, old: Dynamic, new: Dynamic| {
        let (old, new) = (host.tile(&old)?, host.tile(&new)?);
        Ok(host.edit(|transaction| tiles::replace(transaction, old, new, &Region::default()))? as INT)
    });
    register!(engine, shared, "tile_settings", |host, tile: Dynamic| {
        // A map may show a tile whose image is missing.
        dynamic(&host.tile(&tile).map(|tile| host.tile_settings(tile)).unwrap_or_default())
    });
    register!(engine, shared, "update_tile", |host, tile: Dynamic, patch: Keys| {
        let tile = host.tile(&tile)?;
        let new = host.patched(&host.tile_settings(tile), patch)?;
        host.edit(|transaction| {
            tilesets::update(transaction, tile.tileset, |own| {
                own.tiles.update(tile.column, tile.row, |own| *own = new)
            })
        })
    });
}
