//! Adds what lies beyond the map to the lit 3D view.

use std::sync::Arc;

use super::composer::{ASSUMED_HEIGHT, Composer};
use crate::model::map::edge::EdgeKind;
use crate::model::space::WorldRect;
use crate::world::edge::cache::EdgeCache;
use crate::world::edge::woods::Patch;
use crate::world::geometry::batch::Draw;

impl Composer<'_> {
    pub(super) fn add_edge(&mut self) {
        let (query, style) = (self.query, self.plain_style());
        let cache = &mut *self.cache;
        let batches = match self.scene.edge {
            EdgeKind::Diorama => {
                vec![EdgeCache::sync(&mut cache.edge, query, &mut cache.registry, None).diorama(
                    query,
                    &mut cache.registry,
                    style,
                )]
            }
            EdgeKind::Landscape => {
                let edge = EdgeCache::sync(&mut cache.edge, query, &mut cache.registry, self.items.heights);
                // High ground shows from further to the front and to the sides than level ground does.
                let area = self.area.grown(4.0 * query.map.settings.edge.hills.clamp(0.0, 2048.0));
                self.scene.landscape =
                    edge.landscape(query, &mut cache.registry, &self.params.projection, area);
                self.woods_in(self.area.grown(ASSUMED_HEIGHT))
                    .iter()
                    .map(|patch| patch.trees.clone())
                    .collect()
            }
            _ => Vec::new(),
        };
        self.scene.draws.extend(
            batches
                .into_iter()
                .filter(|batch| !batch.quads.is_empty())
                .map(|batch| Draw::Batch(batch.clone(), batch.all())),
        );
    }

    /// The patches of the landscape's woods in an area.
    pub(super) fn woods_in(&mut self, area: WorldRect) -> Vec<Arc<Patch>> {
        let (style, has_woods) =
            (self.plain_style(), self.scene.edge == EdgeKind::Landscape && !self.is_far());
        let edge = self.cache.edge.as_mut().filter(|_| has_woods);
        edge.map(|edge| edge.woods(self.query, &mut self.cache.registry, area, style)).unwrap_or_default()
    }
}
