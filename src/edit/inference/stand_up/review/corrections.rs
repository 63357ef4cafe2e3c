//! Corrects one thing that Stand Up guessed, from one click on it.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::neighbourhood::Neighbourhood;
use crate::edit::error::{EditError, EditResult};
use crate::edit::inference::shape_presets::Preset;
use crate::edit::inference::stand_up::shapes::fitting::Fit;
use crate::edit::inference::stand_up::survey::painted_map::TileId;
use crate::edit::inference::stand_up::things::patch::{MapArt, Patch};
use crate::edit::inference::stand_up::things::patches::Patches;
use crate::edit::inference::stand_up::things::walls::LONGEST_SIDE;
use crate::edit::inference::stand_up::writing::bodies::is_as_in_sheet;
use crate::edit::inference::stand_up::writing::map_writer::MapWriter;
use crate::edit::inference::stand_up::writing::outcome::Outcome;
use crate::model::art::tileset::SETTLED;
use crate::model::items::item::next_order;
use crate::model::map::cell::{Stance, TileRef};
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect, WorldPoint};
use crate::world::query::map_query::BodyKey;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Correction {
    Stand,
    LayFlat,
    /// Cuts the thing in two, along the cells' border that is nearest the click.
    Split,
    /// Joins the thing to the one that is nearest the click.
    Join,
    /// Makes the thing meet the ground at the row of the click.
    MoveFoot,
    Reshape(Preset),
}

/// Corrects the thing at a point of a map, and with `all_copies`, every copy of it. Returns the changed project, and one
/// of the thing's tiles.
pub fn correct(
    project: &Project,
    name: &str,
    point: WorldPoint,
    correction: Correction,
    all_copies: bool,
) -> EditResult<(Outcome, TileRef)> {
    let map = &project.maps[name];
    let near = Neighbourhood::new(project, map, point.cell(map.settings.tile_size()))?;
    let (art, mut outcome) = (near.art(), Outcome::new(project.clone()));
    let mut corrector = Corrector {
        art,
        patches: Patches::new(art)?,
        stands: art.standing_tiles(project, map),
        writer: MapWriter::new(&mut outcome, name, map.clone(), art, None, map.settings.indoors),
        pixel: CellPos::new(point.x.floor() as i32, point.y.floor() as i32),
        all_copies,
    };
    let tile = corrector.run(correction)?;
    corrector.writer.finish();
    Ok((outcome, art.sprite(tile).tile))
}

struct Corrector<'a> {
    art: MapArt<'a>,
    patches: Patches,
    stands: Vec<bool>,
    writer: MapWriter<'a>,
    /// The world pixel that was clicked.
    pixel: CellPos,
    all_copies: bool,
}

impl Corrector<'_> {
    fn run(&mut self, correction: Correction) -> EditResult<TileId> {
        let tile = self.pick(correction).ok_or(EditError::refused(match correction {
            Correction::Stand | Correction::Reshape(_) => "There is only plain ground there. Click a thing",
            _ => "Nothing stands there. Click a tinted thing",
        }))?;
        let thing = self.thing_of(tile).ok_or(EditError::refused(
            "That is too large to be one thing. Drag round a part of it with the Structure Tool",
        ))?;
        let preset = self.preset_of(tile);
        let thing = self.without_additions(thing, tile);
        match correction {
            Correction::Stand if self.stands[tile] => return Err(EditError::refused("That stands already")),
            Correction::Stand => self.rebuild(&[thing], Fit::default()),
            Correction::LayFlat => self.lay_flat(&thing),
            Correction::Split => self.rebuild(&self.halves(&thing)?, Fit::default()),
            Correction::Join => self.rebuild(&[self.with_nearest(&thing)?], Fit::default()),
            Correction::MoveFoot => {
                let foot = self.pixel.y + 1 - thing.cells.y * self.art.map.cell[1] as i32;
                self.rebuild(&[thing], Fit { preset, foot: Some(foot), cap: 0 })
            }
            Correction::Reshape(preset) => {
                self.rebuild(&[thing], Fit { preset: Some(preset), ..Fit::default() })
            }
        }
        Ok(tile)
    }

    /// The tiles that show at a pixel, from the top down, without the plain ground.
    fn tiles_at(&self, pixel: CellPos) -> impl Iterator<Item = TileId> {
        let stack = self.art.map.stack(self.art.cell_of(pixel)).rev();
        stack.filter(move |tile| {
            self.art.covers(*tile, pixel) && (self.stands[*tile] || !self.art.sprite(*tile).is_floor)
        })
    }

    /// The clicked tile. A foot may be clicked on the ground below its thing.
    fn pick(&self, correction: Correction) -> Option<TileId> {
        let may_lie = matches!(correction, Correction::Stand | Correction::Reshape(_));
        let reach = if correction == Correction::MoveFoot { 6 * self.art.map.cell[1] as i32 } else { 0 };
        let exact = (0..=reach).flat_map(|north| self.tiles_at(self.pixel.offset(0, -north)));
        let in_cell = self
            .art
            .map
            .stack(self.art.cell_of(self.pixel))
            .rev()
            .filter(|tile| !self.art.map.tiles[*tile].is_lowest);
        exact.chain(in_cell).find(|tile| may_lie || self.stands[*tile])
    }

    fn body_of(&self, tile: TileId) -> Option<BodyKey> {
        self.writer.query().inherited(self.writer.cell(tile)).body.map(|(key, _)| key)
    }

    /// The preset that the body or the structure of a tile is named after.
    fn preset_of(&self, tile: TileId) -> Option<Preset> {
        let query = self.writer.query();
        let structure =
            query.deep_structure(self.art.map.layer_of(tile).id, self.art.at(tile)).map(|own| &own.name);
        let name = structure.or(query.inherited(self.writer.cell(tile)).body.map(|(_, body)| &body.name))?;
        Preset::ALL.into_iter().find(|(_, own, _)| own == name).map(|(preset, ..)| preset)
    }

    /// All the tiles of the structure, the copy of a body, or the patch that a tile is part of.
    fn thing_of(&self, tile: TileId) -> Option<Patch> {
        let (art, query) = (self.art, self.writer.query());
        let layer = self.writer.map.settings.layer(art.map.layer_of(tile).id)?.layer;
        let own = query.standing(layer, art.at(tile), self.writer.cell(tile)).filter(|_| self.stands[tile]);
        if let Some(standing) = own.filter(|standing| standing.body.is_some() || standing.structure.is_some())
        {
            let tiles = query
                .tiles_of(layer, &standing)
                .filter_map(|(layer, at)| art.map.stack(at).find(|tile| art.map.layer_of(*tile).id == layer));
            return Some(Patch::new(art, tiles.collect())).filter(|thing| !thing.tiles.is_empty());
        }
        let is_alike = |other: &TileId| {
            self.stands[*other] == self.stands[tile]
                && (!self.stands[tile] || self.writer.structure_of(*other).is_none())
        };
        let patch = Patch::new(
            art,
            self.patches.all[self.patches.owner(tile)].tiles.iter().copied().filter(is_alike).collect(),
        );
        Some(patch)
            .filter(|patch| self.stands[tile] || patch.cells.width.max(patch.cells.height) <= LONGEST_SIDE)
    }

    /// A structure that is a copy of a body with a little added counts among that body's copies. If all copies are
    /// meant, this dissolves such a structure and returns the body's tiles.
    fn without_additions(&mut self, thing: Patch, clicked: TileId) -> Patch {
        let Some(body) = self.body_of(clicked).filter(|_| self.all_copies) else { return thing };
        let own =
            Vec::from_iter(thing.tiles.iter().copied().filter(|tile| self.body_of(*tile) == Some(body)));
        if self.writer.structure_of(clicked).is_none()
            || 5 * own.len() < 4 * thing.tiles.len()
            || !is_as_in_sheet(self.art, &own)
        {
            return thing;
        }
        self.release(thing.tiles, None);
        Patch::new(self.art, own)
    }

    fn halves(&self, thing: &Patch) -> EditResult<[Patch; 2]> {
        let [width, height] = self.art.map.cell.map(|side| side as i32);
        let columns =
            (thing.cells.x + 1..=thing.cells.last().x).map(|x| ((x * width - self.pixel.x).abs(), true, x));
        let rows =
            (thing.cells.y + 1..=thing.cells.last().y).map(|y| ((y * height - self.pixel.y).abs(), false, y));
        let (_, is_column, border) =
            columns.chain(rows).min().ok_or(EditError::refused("A thing of one cell cannot be split"))?;
        let (first, second) = thing
            .tiles
            .iter()
            .partition(|tile| if is_column { self.art.at(**tile).x } else { self.art.at(**tile).y } < border);
        Ok([first, second].map(|tiles| Patch::new(self.art, tiles)))
    }

    fn with_nearest(&self, thing: &Patch) -> EditResult<Patch> {
        let distance = |at: &CellPos| (at.x - self.pixel.x).pow(2) + (at.y - self.pixel.y).pow(2);
        let mut near = Vec::from_iter(
            CellRect::single(self.pixel).grown((3 * self.art.map.cell[1] / 2).min(96)).cells(),
        );
        near.sort_by_key(distance);
        let is_other = |tile: &TileId| {
            thing.tiles.binary_search(tile).is_err()
                && (self.stands[*tile] || !self.art.map.tiles[*tile].is_lowest)
        };
        let other = near
            .into_iter()
            .flat_map(|pixel| self.tiles_at(pixel))
            .filter(is_other)
            .find_map(|tile| self.thing_of(tile));
        let other =
            other.ok_or(EditError::refused("Nothing is beside it there. Click where the two things meet"))?;
        Ok(Patch::new(self.art, [thing.tiles.as_slice(), &other.tiles].concat()))
    }

    /// The places where the tiles of `things` are painted again in the same arrangement. Each has a copy of each thing.
    fn copies(&self, things: &[Patch]) -> Vec<Vec<Patch>> {
        let (art, first) = (self.art, things[0].tiles[0]);
        if !self.all_copies {
            return vec![things.to_vec()];
        }
        let is_same = |a: TileId, b: TileId| art.map.tiles[a].sprite() == art.map.tiles[b].sprite();
        let mut taken = HashSet::default();
        let copy_at = |anchor: TileId| {
            let moved = |tile: &TileId| {
                let at = art
                    .at(*tile)
                    .offset(art.at(anchor).x - art.at(first).x, art.at(anchor).y - art.at(first).y);
                art.map.stack(at).rfind(|other| is_same(*other, *tile))
            };
            let copy = things
                .iter()
                .map(|thing| Some(Patch::new(art, thing.tiles.iter().map(moved).collect::<Option<_>>()?)));
            let copy: Vec<Patch> = copy.collect::<Option<_>>()?;
            let tiles = || copy.iter().flat_map(|patch| patch.tiles.iter().copied());
            let is_free = !tiles().any(|tile| taken.contains(&tile));
            taken.extend(tiles().filter(|_| is_free));
            is_free.then_some(copy)
        };
        std::iter::once(first)
            .chain((0..art.map.tiles.len()).filter(|tile| is_same(*tile, first)))
            .filter_map(copy_at)
            .collect()
    }

    /// Takes some tiles out of their structures, and gives them a stance of their own or none.
    fn release(&mut self, tiles: impl IntoIterator<Item = TileId>, stance: Option<Stance>) {
        let mut structures = HashSet::default();
        for tile in tiles {
            structures.extend(self.writer.structure_of(tile));
            self.writer.set_cell(tile, self.writer.cell(tile).with_stance(stance), None);
        }
        self.writer.flush();
        let cells = self.writer.map.tiles.values().flat_map(|cells| cells.rare_cells());
        cells
            .filter_map(|(_, rare)| rare.structure)
            .for_each(|still_used| _ = structures.remove(&still_used));
        structures.iter().for_each(|id| _ = self.writer.map.items.structures.remove(id));
    }

    /// Makes the tileset forget how the tiles of some things stand. The tiles of a structure keep the bodies that they
    /// have elsewhere.
    fn unmark(&mut self, things: &[Patch]) {
        let tiles = things
            .iter()
            .flat_map(|thing| &thing.tiles)
            .filter(|tile| self.writer.structure_of(**tile).is_none());
        let tiles = Vec::from_iter(tiles.map(|tile| (self.art.sprite(*tile).tile, self.body_of(*tile))));
        let bodies: BTreeSet<BodyKey> = tiles.iter().filter_map(|(_, body)| *body).collect();
        for (tileset, index) in bodies.into_iter().rev() {
            self.writer
                .outcome
                .project
                .tilesets
                .entry(tileset)
                .and_modify(|tileset| _ = tileset.bodies.remove(index));
        }
        for (tile, _) in tiles {
            self.writer
                .outcome
                .update_tile(tile, |own| (own.stance, own.certainty) = (Stance::Flat, Some(SETTLED)));
        }
    }

    fn lay_flat(&mut self, thing: &Patch) {
        let copies = self.copies(std::slice::from_ref(thing)).concat();
        if self.all_copies {
            self.unmark(std::slice::from_ref(thing));
        }
        let is_inherited = |tile: &TileId| self.all_copies && self.writer.cell(*tile).stance().is_none();
        let own = Vec::from_iter(
            copies.iter().flat_map(|copy| copy.tiles.iter().copied()).filter(|tile| !is_inherited(tile)),
        );
        self.release(own, Some(Stance::Flat));
    }

    /// Makes each of `things` one body if all copies are meant and its tiles allow it, and otherwise one structure.
    fn rebuild(&mut self, things: &[Patch], fit: Fit) {
        let (art, copies) = (self.art, self.copies(things));
        let is_body = |thing: &Patch| {
            is_as_in_sheet(art, &thing.tiles)
                && thing
                    .tiles
                    .iter()
                    .all(|tile| self.writer.structure_of(*tile).is_none() || self.body_of(*tile).is_none())
        };
        let as_bodies = self.all_copies && things.iter().all(is_body);
        if as_bodies {
            self.unmark(things);
        }
        self.release(copies.iter().flatten().flat_map(|copy| copy.tiles.iter().copied()), None);
        let mut shapes = HashMap::default();
        let order = next_order(&self.writer.map.items.structures);
        for (order, (index, copy)) in (order..).zip(copies.iter().flat_map(|copy| copy.iter().enumerate())) {
            let shape = shapes.entry(index).or_insert_with(|| {
                let tiles = copy.tiles.iter().map(|tile| art.sprite(*tile).tile).collect();
                if as_bodies {
                    self.writer.add_body(&tiles, self.writer.ground_under(copy), fit, SETTLED);
                    None
                } else {
                    Some(self.writer.shape_of(copy, fit))
                }
            });
            shape.iter().for_each(|shape| self.writer.add_structure(copy, shape, SETTLED, order));
        }
        self.writer.flush();
        let baked = copies
            .iter()
            .flatten()
            .flat_map(|copy| &copy.tiles)
            .filter(|tile| art.map.tiles[**tile].is_lowest);
        let floor = art.sprites.all.iter().find(|sprite| sprite.is_floor).map(|sprite| sprite.tile);
        self.writer.write_underlay(
            baked.filter_map(|tile| Some((art.at(*tile), art.sprite(*tile).backdrop.or(floor)?))).collect(),
        );
    }
}
