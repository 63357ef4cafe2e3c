//! Lights that tiles carry.

use glam::Vec2;

use crate::model::art::outline::Outline;
use crate::model::items::light::Light;
use crate::model::map::cell::{Cell, ElevationRole};
use crate::model::map::layer::Layer;
use crate::model::space::CellPos;
use crate::world::query::map_query::{MapQuery, Standing};

impl MapQuery<'_> {
    /// The light that a painted tile carries, in world pixels.
    pub fn light_of(
        &self,
        layer: &Layer,
        at: CellPos,
        cell: Cell,
        standing: Option<&Standing>,
    ) -> Option<Light> {
        let light = self.inherited(cell).tile?.light.as_ref()?;
        let grid = self.map.settings.grid_of(layer);
        let outline = Outline::oriented(at.corner(grid) + grid / 2.0, grid, cell.orientation(), None);
        let point = outline.part(Vec2::new(light.x, light.y) / grid, Vec2::ZERO).corner;
        // A tile that stands on the ground beneath a deck keeps its light down there.
        let under_deck = light.under_deck
            || standing.map_or(self.role_of(layer, cell, at) == ElevationRole::Ground, |standing| {
                standing.base == 0.0
            });
        // A mirrored or turned tile turns its light with it.
        let aim = Vec2::from_angle(light.direction.to_radians()) / grid;
        let direction = (outline.across * aim.x + outline.down * aim.y).to_angle().to_degrees();
        Some(Light { x: point.x, y: point.y, under_deck, direction, ..light.clone() })
    }
}
