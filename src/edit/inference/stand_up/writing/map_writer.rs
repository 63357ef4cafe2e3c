//! The state that the steps of writing one map share.

use foldhash::HashSet;

use super::outcome::{Outcome, Report};
use crate::edit::cells::region::Region;
use crate::edit::inference::rooms;
use crate::edit::inference::stand_up::art::color::share;
use crate::edit::inference::stand_up::art::sprite::Sprite;
use crate::edit::inference::stand_up::shapes::fitting::Surroundings;
use crate::edit::inference::stand_up::survey::painted_map::TileId;
use crate::edit::inference::stand_up::things::patch::MapArt;
use crate::model::id::Id;
use crate::model::map::Map;
use crate::model::map::cell::{Cell, RareCell, TileRef};
use crate::model::map::ground::Ground;
use crate::model::project::Project;
use crate::model::space::CellPos;
use crate::world::query::map_query::MapQuery;
use crate::world::simulation::walk_surface;

pub struct MapWriter<'a> {
    pub outcome: &'a mut Outcome,
    pub(super) name: &'a str,
    pub map: Map,
    pub art: MapArt<'a>,
    pub(super) selection: Option<&'a Region>,
    pub surroundings: Surroundings,
    /// The commonest column of tiles in the faces of a room's walls, from the top down.
    pub(super) wall_face: Vec<TileRef>,
    /// Whether the map came with any collision. That collision must not change.
    pub(super) has_own_collision: bool,
    /// The tiles that an earlier run or the designer has judged.
    pub(super) judged: HashSet<TileRef>,
    /// Cells that are waiting to be written, each with the structure that it joins.
    pending: Vec<(TileId, Cell, Option<Id>)>,
    pub(super) report: Report,
}

/// Whether a map has collision that Stand Up did not give it. Where there was none, an earlier run made its bodies solid.
fn has_own_collision(project: &Project, map: &Map, art: MapArt) -> bool {
    let guesses = art.sprites.all.iter().filter_map(|Sprite { tile, .. }| {
        let (_, body) = project.tilesets.get(&tile.tileset)?.body_at(tile.column, tile.row)?;
        body.certainty.map(|_| body.solid)
    });
    let is_painted = |(_, ground): (_, Ground)| {
        ground.edges != 0 || (ground.collision == Some(true) && ground.elevation == 0)
    };
    if share(guesses, |is_solid| is_solid) > 0.5 {
        !map.settings.stood_up && map.ground.cells().any(is_painted)
    } else {
        art.map.cells.cells().any(|at| art.map.is_solid(at)) || map.ground.cells().any(is_painted)
    }
}

impl<'a> MapWriter<'a> {
    /// `map` is the map to start from, which `art` was read from.
    pub fn new(
        outcome: &'a mut Outcome,
        name: &'a str,
        map: Map,
        art: MapArt<'a>,
        selection: Option<&'a Region>,
        is_indoors: bool,
    ) -> Self {
        let tiles = art.sprites.all.iter().map(|sprite| sprite.tile);
        let judged =
            tiles.filter(|tile| outcome.tile(*tile).is_some_and(|own| own.certainty.is_some())).collect();
        let wall_height = rooms::wall_height(&MapQuery::new(&outcome.project, &map));
        Self {
            name,
            art,
            selection,
            surroundings: Surroundings { is_indoors, wall_height },
            has_own_collision: has_own_collision(&outcome.project, &map, art),
            wall_face: Vec::new(),
            judged,
            pending: Vec::new(),
            report: Report { missing_tiles: art.map.missing, ..Report::default() },
            map,
            outcome,
        }
    }

    pub fn query(&self) -> MapQuery<'_> {
        MapQuery::new(&self.outcome.project, &self.map)
    }

    pub(super) fn is_selected(&self, at: CellPos) -> bool {
        self.selection.is_none_or(|region| region.contains(at))
    }

    /// Whether the run is a repeat, which leaves alone all that an earlier run has seen.
    pub(super) fn is_repeat(&self) -> bool {
        self.map.settings.stood_up && self.selection.is_none()
    }

    pub fn cell(&self, tile: TileId) -> Cell {
        self.map.cells(self.art.map.layer_of(tile).id).get(self.art.at(tile))
    }

    /// Changes a tile's cell at the next [`Self::flush`].
    pub fn set_cell(&mut self, tile: TileId, cell: Cell, structure: Option<Id>) {
        self.pending.push((tile, cell, structure));
    }

    pub fn flush(&mut self) {
        let art = self.art;
        self.pending.sort_by_key(|(tile, ..)| art.map.tiles[*tile].layer);
        for changes in self.pending.chunk_by(|a, b| art.map.tiles[a.0].layer == art.map.tiles[b.0].layer) {
            self.map.tiles.entry(art.map.layer_of(changes[0].0).id).or_default().write(|draft| {
                for (tile, cell, structure) in changes {
                    let at = art.at(*tile);
                    draft.put(at, *cell, RareCell { structure: *structure, ..draft.rare(at) });
                }
            });
        }
        self.pending.clear();
    }

    /// The structure that a tile's cell names.
    pub fn structure_of(&self, tile: TileId) -> Option<Id> {
        self.map.cells(self.art.map.layer_of(tile).id).rare(self.art.at(tile))?.structure
    }

    /// Frees or blocks each cell whose collision is no longer the map's own.
    fn keep_collision(&mut self) {
        if self.has_own_collision {
            let (query, before) = (self.query(), self.art.map);
            let changed = Vec::from_iter(
                before.cells.cells().filter(|at| walk_surface::is_solid(&query, *at) != before.is_solid(*at)),
            );
            self.map.ground.write(|draft| {
                changed
                    .into_iter()
                    .for_each(|at| draft.update(at, |ground| ground.collision = Some(before.is_solid(at))))
            });
        }
    }

    /// Puts the map back into the project.
    pub fn finish(mut self) {
        self.flush();
        self.keep_collision();
        self.outcome.project.maps.insert(self.name.into(), self.map);
        self.outcome.reports.insert(self.name.into(), self.report);
    }
}
