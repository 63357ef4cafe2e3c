//! Lights that tiles and bodies carry.

use std::collections::HashSet;

use glam::Vec2;

use crate::model::art::outline::Outline;
use crate::model::id::Id;
use crate::model::items::item::Placed;
use crate::model::items::light::Light;
use crate::model::map::cell::{Cell, ElevationRole, TileRef, TilesetId};
use crate::model::map::layer::Layer;
use crate::model::project::Project;
use crate::model::space::{CellPos, WorldPoint, WorldRect};
use crate::world::query::map_query::{MapQuery, Standing};

/// The tile or the body whose light every painted copy has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LightOwner {
    Tile(TileRef),
    /// A body, by its index in its tileset.
    Body(TilesetId, usize),
}

impl LightOwner {
    pub fn light(self, project: &Project) -> Option<&Light> {
        match self {
            Self::Tile(tile) => {
                project.tilesets.get(&tile.tileset)?.tiles.get(tile.column, tile.row)?.light.as_ref()
            }
            Self::Body(tileset, index) => project.tilesets.get(&tileset)?.bodies.get(index)?.light.as_ref(),
        }
    }
}

/// Identifies one painted copy of a light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileLightId {
    pub layer: Id,
    pub cell: CellPos,
    pub owner: LightOwner,
}

/// The points of the tile lights that placed lights stand in for.
#[derive(Default)]
pub struct Replaced(HashSet<[i32; 2]>);

impl Replaced {
    pub fn by<'a>(lights: impl IntoIterator<Item = &'a Light>) -> Self {
        Self(
            lights
                .into_iter()
                .filter_map(|light| light.replaces)
                .map(|point| Self::key(Vec2::from(point).into()))
                .collect(),
        )
    }

    fn key(point: WorldPoint) -> [i32; 2] {
        (point.to_vec2() * 4.0).round().as_ivec2().into()
    }

    pub fn has(&self, light: &Light) -> bool {
        !self.0.is_empty() && self.0.contains(&Self::key(light.position()))
    }
}

impl<'a> MapQuery<'a> {
    /// The lights that a cell's tile carries, each with how far above the tile its position is measured from. A body's
    /// light goes with the body's bottom left tile.
    fn carried_by(&self, cell: Cell) -> impl Iterator<Item = (LightOwner, &'a Light, f32)> + use<'a> {
        let (inherited, tile) = (self.inherited(cell), cell.tile().unwrap_or_default());
        let own = inherited
            .tile
            .and_then(|own| own.light.as_ref())
            .map(|light| (LightOwner::Tile(tile), light, 0.0));
        let of_body = inherited.body.and_then(|((tileset, index), body)| {
            let light = body
                .light
                .as_ref()
                .filter(|_| tile.place() == CellPos::new(body.column.into(), body.tiles().last().y))?;
            Some((LightOwner::Body(tileset, index), light, self.project.body_size(tileset, body)[1] as f32))
        });
        own.into_iter().chain(of_body)
    }

    /// The lights that a painted tile carries, in world pixels.
    pub fn lights_of(
        &self,
        layer: &Layer,
        at: CellPos,
        cell: Cell,
        standing: Option<&Standing>,
    ) -> impl Iterator<Item = (LightOwner, Light)> {
        self.carried_by(cell).map(move |(owner, light, body_height)| {
            let grid = self.map.settings.grid_of(layer);
            let outline = Outline::oriented(at.corner(grid) + grid / 2.0, grid, cell.orientation(), None);
            let above = if body_height > 0.0 { body_height - grid.y } else { 0.0 };
            let point = outline.part(Vec2::new(light.x, light.y - above) / grid, Vec2::ZERO).corner;
            // A tile that stands on the ground beneath a deck keeps its light down there.
            let under_deck = light.under_deck
                || standing.map_or(self.role_of(layer, cell, at) == ElevationRole::Ground, |standing| {
                    standing.base == 0.0
                });
            // A mirrored or turned tile turns its light with it.
            let turned =
                |vector: Vec2| outline.across * (vector.x / grid.x) + outline.down * (vector.y / grid.y);
            let direction = turned(Vec2::from_angle(light.direction.to_radians())).to_angle().to_degrees();
            let mut placed =
                Light { x: point.x, y: point.y, under_deck, direction, carrier: None, ..light.clone() };
            placed.transform_offsets(turned);
            (owner, placed)
        })
    }

    pub fn has_tile_light(&self, id: TileLightId) -> bool {
        self.carried_by(self.map.cells(id.layer).get(id.cell)).any(|(owner, ..)| owner == id.owner)
    }

    /// One painted copy of a light, if it is still there.
    pub fn tile_light(&self, id: TileLightId) -> Option<Light> {
        let layer = self.map.settings.layer(id.layer)?.layer;
        let cell = self.map.cells(id.layer).get(id.cell);
        let standing = cell.tile().and_then(|_| self.standing(layer, id.cell, cell));
        self.lights_of(layer, id.cell, cell, standing.as_ref())
            .find(|(owner, _)| *owner == id.owner)
            .map(|(_, light)| light)
    }

    /// The lights of the tiles that visible layers have in an area, without those that placed lights stand in for.
    pub fn tile_lights_in(&self, area: WorldRect) -> Vec<(TileLightId, Light)> {
        let mut found = Vec::new();
        if self.project.tilesets.values().all(|tileset| tileset.lights().next().is_none()) {
            return found;
        }
        let replaced = Replaced::by(self.map.items.lights.values());
        for layer in self.layers().iter().filter(|nested| nested.visible).map(|nested| nested.layer) {
            let cells =
                area.cells(self.map.settings.grid_of(layer)).intersection(self.map.settings.cells_of(layer));
            for (at, cell, _) in self.map.cells(layer.id).rows_in(cells) {
                if self.carried_by(cell).next().is_some() {
                    let standing = self.standing(layer, at, cell);
                    let lights = self
                        .lights_of(layer, at, cell, standing.as_ref())
                        .filter(|(_, light)| !replaced.has(light));
                    found.extend(
                        lights
                            .map(|(owner, light)| (TileLightId { layer: layer.id, cell: at, owner }, light)),
                    );
                }
            }
        }
        found
    }
}
