//! A map's props, placed once and sorted into squares, so that a frame looks only at those near it.

use super::shadow_maps;
use std::collections::BTreeMap;

use glam::Vec2;

use super::instance::PlacedMesh;
use super::registry::ModelRegistry;
use crate::model::id::Id;
use crate::model::mesh::placement::Placement;
use crate::model::space::{CellPos, WorldRect};
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::query::map_query::MapQuery;

const SQUARE_SIDE: f32 = 512.0;

/// The props whose middles are in one square.
pub struct Square {
    /// Bounds on the ground that the props cover, grown by their heights.
    reach: WorldRect,
    /// The props that look the same in every frame.
    pub still: Vec<PlacedMesh>,
    /// The others, each with the ground that it can cover.
    pub animated: Vec<(Id, WorldRect)>,
}

#[derive(Default)]
pub struct PropCache {
    squares: Vec<Square>,
    /// The furthest that any prop reaches above its ground.
    pub tallest: f32,
}

impl PropCache {
    pub fn new(query: &MapQuery, models: &mut ModelRegistry, sprites: &mut SpriteRegistry) -> Self {
        let mut squares = BTreeMap::<CellPos, Square>::new();
        let mut tallest = 0.0_f32;
        for prop in query.map.items.props.values() {
            let (placement, look) = (Placement::of_prop(query.project, query.map, prop), &prop.model);
            let pose = look.pose(&placement.model.mesh.rig, 0.0);
            let Some(placed) = PlacedMesh::new((models, sprites), &placement, look, &pose, 0.0) else {
                continue;
            };
            let footprint = placed.bounds.footprint();
            let reach = footprint.grown(placed.height().max(placement.ground - placed.bounds.min.y));
            let square = squares.entry(footprint.centre().cell(Vec2::splat(SQUARE_SIDE)));
            let square = square.or_insert(Square { reach, still: Vec::new(), animated: Vec::new() });
            square.reach = square.reach.union(reach);
            tallest = tallest.max(placed.height());
            if pose.is_rest() && look.sheen.is_none() && look.rim.is_none() && look.schedule.is_empty() {
                square.still.push(PlacedMesh { casts_shadow: !prop.casts_no_shadow, ..placed });
            } else {
                square.animated.push((prop.id, reach));
            }
        }
        let mut copies = vec![0; models.entries.len()];
        squares.values().flat_map(|square| &square.still).for_each(|placed| copies[placed.model] += 1);
        for placed in squares.values_mut().flat_map(|square| &mut square.still) {
            placed.is_common = copies[placed.model] >= shadow_maps::FEWEST_COPIES;
        }
        Self { squares: squares.into_values().collect(), tallest }
    }

    /// The squares whose props may show in an area, or stand in it.
    pub fn near(&self, area: WorldRect) -> impl Iterator<Item = &Square> {
        self.squares.iter().filter(move |square| square.reach.overlaps(area))
    }
}
