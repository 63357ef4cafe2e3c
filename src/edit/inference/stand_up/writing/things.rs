//! Writes things as bodies where their tiles allow it, and otherwise as structures or as stances.

use foldhash::{HashMap, HashSet};

use super::bodies;
use super::map_writer::MapWriter;
use crate::edit::inference::shape_presets::Preset;
use crate::edit::inference::stand_up::art::mask::bounds_of;
use crate::edit::inference::stand_up::art::sprite::{Sprite, SpriteId};
use crate::edit::inference::stand_up::shapes::fitting::{self, Fit, Shape};
use crate::edit::inference::stand_up::shapes::thing_art::ThingArt;
use crate::edit::inference::stand_up::survey::painted_map::TileId;
use crate::edit::inference::stand_up::things::patch::Patch;
use crate::edit::inference::stand_up::things::thing::{Kind, Thing};
use crate::format::progress::{self, Cancelled};
use crate::model::art::tileset::{Body, Material, SETTLED};
use crate::model::id::Id;
use crate::model::items::item::next_order;
use crate::model::items::structure::Structure;
use crate::model::limits;
use crate::model::map::cell::{Cell, Orientation, Stance, TileRef};
use crate::model::space::CellPos;

/// The shapes that have been fitted, by each tile's place in its thing.
type Fitted = HashMap<Vec<(CellPos, SpriteId)>, Shape>;

/// A thing's tiles without those that are painted onto it.
fn own_tiles(thing: &Thing) -> Vec<TileId> {
    thing.patch.tiles.iter().copied().filter(|tile| !thing.riders.contains(tile)).collect()
}

impl<'a> MapWriter<'a> {
    /// Whether a thing is the designer's business: they have set one of its tiles, or have left it out of the selection.
    pub(super) fn is_settled(&self, thing: &Thing) -> bool {
        let query = self.query();
        let is_set = |tile: &TileId| {
            let (cell, certainty) = (
                self.cell(*tile),
                self.outcome.tile(self.art.sprite(*tile).tile).and_then(|own| own.certainty),
            );
            cell.stance().is_some()
                || cell.y_sort_plus().is_some()
                || certainty.map_or(query.stance(cell) != Stance::Flat, |own| own == SETTLED)
        };
        let tiles = own_tiles(thing);
        let is_seen = |tile: &TileId| self.judged.contains(&self.art.sprite(*tile).tile);
        (thing.kind == Kind::Whole && tiles.iter().any(is_set))
            || tiles.iter().all(is_set)
            || !tiles.iter().any(|tile| self.is_selected(self.art.at(*tile)))
            || (self.is_repeat() && tiles.iter().all(is_seen))
    }

    /// `is_ground` says for each sprite whether it mostly lies.
    pub(super) fn write_things(&mut self, things: &[Thing], is_ground: &[bool]) -> Result<(), Cancelled> {
        self.measure_room(things);
        let wholes = Vec::from_iter(things.iter().filter(|thing| thing.kind == Kind::Whole));
        self.write_bodies(&wholes, is_ground)?;
        for thing in things {
            match thing.kind {
                Kind::Tiles(stance) => self.write_stances(thing, stance, is_ground),
                Kind::WallTop => self.write_one_by_one(thing, Preset::WallTop),
                Kind::Canopy => self.write_one_by_one(thing, Preset::Canopy),
                Kind::Whole | Kind::RoomWall { .. } => self.report.things += 1,
            }
        }
        let left = Vec::from_iter(things.iter().filter(|thing| {
            matches!(thing.kind, Kind::RoomWall { .. })
                || (thing.kind == Kind::Whole && !self.stands_as_body(thing))
        }));
        let (mut fitted, order) = (Fitted::default(), next_order(&self.map.items.structures));
        progress::begin("Shaping structures", || left.len());
        for (order, thing) in (order..).zip(&left) {
            progress::advance(1)?;
            let fit = match thing.kind {
                Kind::RoomWall { cap } => Fit { preset: Some(Preset::RoomWall), cap, foot: None },
                _ => Fit::default(),
            };
            let corner = thing.patch.cells.first();
            let layout = thing.patch.tiles.iter().map(|tile| {
                (self.art.at(*tile).offset(-corner.x, -corner.y), self.art.map.tiles[*tile].sprite())
            });
            let shape = fitted.entry(layout.collect()).or_insert_with(|| self.shape_of(&thing.patch, fit));
            self.add_structure(&thing.patch, shape, thing.certainty, order);
        }
        self.flush();
        Ok(())
    }

    /// The ground under the middle of a patch's foot.
    pub fn ground_under(&self, patch: &Patch) -> Option<&'a Sprite> {
        let (art, cells) = (self.art, patch.cells);
        let stack = art.map.stack(CellPos::new(cells.x + cells.width as i32 / 2, cells.last().y));
        let under = stack
            .rev()
            .filter(|tile| patch.tiles.binary_search(tile).is_err())
            .map(|tile| art.sprite(tile))
            .find(|sprite| sprite.is_opaque);
        let backdrop = patch
            .tiles
            .iter()
            .find_map(|tile| art.sprite(*tile).backdrop)
            .or(under.and_then(|under| under.backdrop));
        backdrop.and_then(|tile| art.sprites.upright(tile, art.map.cell)).or(under)
    }

    pub fn art_of(&self, patch: &Patch) -> ThingArt<'a> {
        let (art, cells) = (self.art, patch.cells);
        let tiles = Vec::from_iter(
            patch.tiles.iter().map(|tile| (art.at(*tile).offset(-cells.x, -cells.y), art.sprite(*tile))),
        );
        ThingArt::new(&tiles, [cells.width, cells.height], art.map.cell, self.ground_under(patch))
    }

    /// Fits a shape to a patch, and gives the patch's tiles their lights and their material.
    pub fn shape_of(&mut self, patch: &Patch, fit: Fit) -> Shape {
        let art = self.art_of(patch);
        let shape = fitting::fit(&art, fit, self.surroundings);
        self.write_glows(&art, &shape);
        self.write_foliage(patch.tiles.iter().map(|tile| self.art.sprite(*tile)).collect(), &shape);
        shape
    }

    /// Makes a structure of a patch's tiles, if the map has room for one.
    pub fn add_structure(&mut self, patch: &Patch, shape: &Shape, certainty: f32, order: i64) {
        if self.map.items.structures.len() >= limits::ITEMS {
            return;
        }
        let area = patch.cells.in_world(self.map.settings.tile_size());
        let structure = Structure {
            id: Id::random(),
            order,
            name: shape.name.into(),
            left_anchor: [area.min.x, area.max.y],
            right_anchor: [area.max.x, area.max.y],
            parts: shape.parts.clone(),
            certainty: Some(certainty),
            ..Structure::default()
        };
        for tile in &patch.tiles {
            self.set_cell(*tile, self.cell(*tile).with_stance(Some(Stance::Structure)), Some(structure.id));
        }
        self.map.items.structures.insert(structure.id, structure);
    }

    /// Makes a body of each set of tiles that is painted as it is in its sheet. Copies that share a tile share the body.
    fn write_bodies(&mut self, things: &[&Thing], is_ground: &[bool]) -> Result<(), Cancelled> {
        let art = self.art;
        let tiles_of =
            |thing: &Thing| Vec::from_iter(own_tiles(thing).into_iter().map(|tile| art.sprite(tile).tile));
        let is_new = |tile: &TileRef| {
            (!self.judged.contains(tile) || self.selection.is_some())
                && self.query().stance(Cell::new(*tile)) == Stance::Flat
        };
        let is_new: HashSet<TileRef> =
            art.sprites.all.iter().map(|sprite| sprite.tile).filter(is_new).collect();
        let copies = Vec::from_iter(things.iter().filter(|thing| {
            bodies::is_as_in_sheet(art, &own_tiles(thing))
                && tiles_of(thing).iter().all(|tile| is_new.contains(tile))
        }));
        let users: HashSet<TileRef> = copies.iter().flat_map(|thing| tiles_of(thing)).collect();
        let ground: HashSet<TileRef> = art
            .sprites
            .all
            .iter()
            .zip(is_ground)
            .filter(|(_, lies)| **lies)
            .map(|(sprite, _)| sprite.tile)
            .collect();
        let mut groups = bodies::group_copies(&Vec::from_iter(copies.iter().map(|thing| tiles_of(thing))));
        // A smaller body may lie in the empty corner of a larger one, and the later body has the tiles that they share.
        groups.sort_by_key(|group| {
            std::cmp::Reverse(group.iter().map(|index| copies[*index].patch.cells.area()).max())
        });
        for group in progress::each("Shaping bodies", groups) {
            let group = Vec::from_iter(group.into_iter().map(|index| copies[index]));
            let mut tiles: HashSet<TileRef> = group.iter().flat_map(|thing| tiles_of(thing)).collect();
            if group.iter().all(|thing| thing.patch.touches_map_edge(art)) {
                let whole = bodies::completed(&self.outcome.project, &tiles, art.map.cell);
                let is_free =
                    |tile: &TileRef| tiles.contains(tile) || !(users.contains(tile) || ground.contains(tile));
                tiles = if whole.iter().all(is_free) { whole } else { tiles };
            }
            let tileset = art.sprite(own_tiles(group[0])[0]).tile.tileset;
            let is_foreign = |tile: TileRef| {
                ground.contains(&tile) && !tiles.contains(&tile)
                    || self.query().stance(Cell::new(tile)) != Stance::Flat
            };
            if !bounds_of(tiles.iter().copied().map(TileRef::place))
                .cells()
                .filter_map(|at| bodies::tile_at(tileset, at))
                .any(is_foreign)
            {
                let certainty = group.iter().map(|thing| thing.certainty).fold(0.0, f32::max);
                let foot_of = |thing: &Thing| {
                    let top = bounds_of(tiles.iter().copied().map(TileRef::place)).y
                        + art.sheet_corner(thing.patch.tiles[0]).y;
                    (thing.drop > 0).then(|| {
                        thing.patch.measures.bounds.last().y + 1 + thing.drop - top * art.map.cell[1] as i32
                    })
                };
                let mut feet = Vec::from_iter(group.iter().filter_map(|thing| foot_of(thing)));
                feet.sort_unstable();
                let foot = feet.get(feet.len() / 2).copied();
                self.add_body(
                    &tiles,
                    self.ground_under(&group[0].patch),
                    Fit { foot, ..Fit::default() },
                    certainty,
                );
                // A crown is sorted by its own lowest row, so its trunk would be drawn over it.
                for tile in group.iter().filter(|_| foot.is_some()).flat_map(|thing| &thing.patch.tiles) {
                    if usize::from(art.map.tiles[*tile].layer) >= art.map.layers_under_foreground() {
                        self.set_cell(*tile, self.cell(*tile).with_y_sort_plus(Some(false)), None);
                    }
                }
            }
        }
        self.flush();
        progress::advance(0)
    }

    /// Makes a body of the rectangle round some tiles of one tileset.
    pub fn add_body(&mut self, tiles: &HashSet<TileRef>, ground: Option<&Sprite>, fit: Fit, certainty: f32) {
        let (cell, rectangle) = (self.art.map.cell, bounds_of(tiles.iter().copied().map(TileRef::place)));
        let known = |tile: &TileRef| self.art.sprites.upright(*tile, cell);
        let unpainted = tiles.iter().filter(|tile| known(tile).is_none());
        let unpainted = Vec::from_iter(
            unpainted
                .filter_map(|tile| Sprite::new(&self.outcome.project, *tile, Orientation::default(), cell)),
        );
        let sprites = Vec::from_iter(tiles.iter().filter_map(known).chain(&unpainted));
        let placed = Vec::from_iter(
            sprites.iter().map(|sprite| (sprite.tile.place().offset(-rectangle.x, -rectangle.y), *sprite)),
        );
        let Some(tileset) = sprites.first().map(|sprite| sprite.tile.tileset) else { return };
        let art = ThingArt::new(&placed, [rectangle.width, rectangle.height], cell, ground);
        let mut shape = fitting::fit(&art, fit, self.surroundings);
        self.clad_wall_top(&mut shape, tileset, rectangle.first());
        self.write_glows(&art, &shape);
        self.write_foliage(sprites, &shape);
        let body = Body {
            name: shape.name.into(),
            column: rectangle.x as u16,
            row: rectangle.y as u16,
            width: rectangle.width as u16,
            height: rectangle.height as u16,
            stance: if matches!(shape.preset, Preset::House | Preset::WallTop | Preset::RoomWall) {
                Stance::Structure
            } else {
                Stance::Prop
            },
            solid: !self.has_own_collision,
            parts: shape.parts,
            certainty: Some(certainty),
            ..Body::default()
        };
        if let Some(tileset) = self.outcome.project.tilesets.get_mut(&tileset) {
            tileset.bodies.push(body);
            tileset.assign_body_ids();
        }
    }

    /// Whether a thing stands rightly as one copy of a body, with its riders painted onto it.
    fn stands_as_body(&self, thing: &Thing) -> bool {
        let (art, tiles) = (self.art, own_tiles(thing));
        let body_of = |tile: &TileId| {
            let tile = art.sprite(*tile).tile;
            self.outcome.project.tilesets.get(&tile.tileset)?.body_at(tile.column, tile.row)
        };
        let Some((index, body)) = body_of(&tiles[0]) else { return false };
        let foot = art.at(tiles[0]).y + body.tiles().last().y - i32::from(art.sprite(tiles[0]).tile.row);
        let is_cut_off = thing.patch.touches_map_edge(art);
        // The foot of a tree in a forest may be painted over by the next tree.
        let is_whole = is_cut_off
            || (body.stance == Stance::Prop && thing.patch.measures.is_leafy())
            || (tiles.len() as f32 >= 0.4 * body.tiles().area() as f32 && thing.patch.cells.last().y >= foot);
        let is_hosted = |tile: &TileId| {
            let is_over = art.map.stack(art.at(*tile)).any(|under| under < *tile && tiles.contains(&under));
            body.stance == Stance::Structure && is_over && body_of(tile).is_none()
        };
        is_whole
            && bodies::is_as_in_sheet(art, &tiles)
            && tiles.iter().all(|tile| body_of(tile).is_some_and(|(own, _)| own == index))
            && thing.riders.iter().all(is_hosted)
    }

    fn write_stances(&mut self, thing: &Thing, stance: Stance, is_ground: &[bool]) {
        let places = thing.patch.places(self.art);
        for &tile in &thing.patch.tiles {
            let (sprite, cell) = (self.art.sprite(tile), self.cell(tile));
            if cell.stance().is_some() || !self.is_selected(self.art.at(tile)) {
                continue;
            }
            self.report.wall_tiles += 1;
            let inherited = self.query().stance(cell);
            let is_new = !self.judged.contains(&sprite.tile);
            if is_new && inherited == Stance::Flat && !is_ground[self.art.map.tiles[tile].sprite()] {
                let is_at_foot =
                    stance != Stance::Structure || !places.contains(&self.art.at(tile).offset(0, 1));
                let blocks = is_at_foot && !self.has_own_collision;
                self.outcome.update_tile(sprite.tile, |own| {
                    (own.stance, own.collision) = (stance, own.collision || blocks)
                });
            } else if inherited != stance && (is_new || inherited != Stance::Flat || self.selection.is_some())
            {
                self.set_cell(tile, cell.with_stance(Some(stance)), None);
            }
        }
    }

    /// Makes a body of each tile that is not part of one yet.
    fn write_one_by_one(&mut self, thing: &Thing, preset: Preset) {
        for &tile in &thing.patch.tiles {
            let own = self.art.sprite(tile).tile;
            let preset = if preset == Preset::Canopy && self.art.sprite(tile).cover() < 0.5 {
                Preset::Tree
            } else {
                preset
            };
            self.report.wall_tiles += usize::from(preset == Preset::WallTop);
            if !self.judged.contains(&own) && self.query().stance(Cell::new(own)) == Stance::Flat {
                self.add_body(
                    &HashSet::from_iter([own]),
                    None,
                    Fit { preset: Some(preset), ..Fit::default() },
                    thing.certainty,
                );
            }
        }
    }

    /// Makes the leafy tiles of a tree sway.
    fn write_foliage(&mut self, sprites: Vec<&Sprite>, shape: &Shape) {
        let is_leafy = |sprite: &&Sprite| shape.preset == Preset::Tree && sprite.measures.is_leafy();
        for sprite in sprites.into_iter().filter(is_leafy) {
            self.set_material(sprite.tile, Material::Foliage);
        }
    }

    /// Gives a tile a material, unless it has one or has been judged before.
    pub(super) fn set_material(&mut self, tile: TileRef, material: Material) {
        if !self.judged.contains(&tile)
            && self.outcome.tile(tile).is_none_or(|own| own.material == Material::Plain)
        {
            self.outcome.update_tile(tile, |own| own.material = material);
        }
    }
}
