//! Chooses a painted tile's pose: lying, on a building's wall or roof, or as a billboard.

use super::pose::{Pose, turn};
use crate::model::atmosphere::Look;
use crate::model::map::cell::{Cell, ElevationRole, Stance};
use crate::model::map::layer::Layer;
use crate::model::space::CellPos;
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::query::map_query::{MapQuery, Standing};

impl Pose {
    /// The pose of any tile of a layer, in `look`.
    pub fn of_tile(
        query: &MapQuery,
        registry: &mut SpriteRegistry,
        layer: &Layer,
        (at, cell): (CellPos, Cell),
        standing: Option<&Standing>,
        look: Look,
    ) -> Self {
        let Some(standing) = standing else {
            let floor = (look == Look::Lit).then(|| query.floor_under_rim(layer, at)).flatten();
            let on_floor = |floor: i32| Self::level(at.corner(query.map.settings.tile_size()), floor as f32);
            return floor.map_or_else(|| Self::lying(query, layer, at, cell), on_floor);
        };
        let facade = Self::facade(standing, query.map.settings.grid_of(layer));
        match registry.building_mesh(query, layer, standing).filter(|_| look == Look::Lit) {
            Some(building_mesh) if standing.rows_above_foot(at) >= building_mesh.facade_rows.into() => {
                building_mesh.roof(&facade)
            }
            Some(building_mesh) => building_mesh.front(&facade),
            // A railing climbs with its ramp.
            None if look == Look::Lit
                && standing.stance == Stance::Wall
                && standing.cells.area() == 1
                && query.role_of(layer, cell, at) == ElevationRole::Ramp =>
            {
                let slope = Self::lying(query, layer, at, cell);
                Self { scene_anchor: slope.scene_point(facade.anchor), right: slope.right, ..facade }
            }
            None => Self { turn: turn(standing.stance, standing.cells.width, look), ..facade },
        }
    }
}
