//! The flat view's queued tiles, sorted once for as long as the same chunks are in view.
//!
//! Tiles that no character can come between form a group, so a frame orders a few groups with its characters.

use std::sync::Arc;

use crate::world::geometry::chunk_mesh::ChunkMesh;
use crate::world::query::regions::RegionId;
use crate::world::view::depth_queue::TileGroups;
use crate::world::view::depth_sort::QueuedTile;

#[derive(Default)]
pub struct SortedTiles {
    meshes: Vec<Arc<ChunkMesh>>,
    /// Whether the groups are divided by region, which matters only once a character is in one.
    has_regions: bool,
    pub tiles: Arc<TileGroups>,
}

impl SortedTiles {
    /// Sorts the tiles of `meshes`, unless they are the last ones again.
    pub fn sync<'a>(
        &mut self,
        meshes: impl Iterator<Item = &'a Arc<ChunkMesh>> + Clone,
        needs_regions: bool,
        mut region_of: impl FnMut(&QueuedTile) -> Option<RegionId>,
    ) {
        let meshes = meshes.filter(|mesh| !mesh.queued.is_empty());
        if meshes.clone().map(Arc::as_ptr).eq(self.meshes.iter().map(Arc::as_ptr))
            && (self.has_regions || !needs_regions)
        {
            return;
        }
        (self.meshes, self.has_regions) = (meshes.cloned().collect(), needs_regions);
        let batches = self.meshes.iter().map(|mesh| mesh.sorted.clone()).collect();
        let mut sorted = TileGroups { batches, ..TileGroups::default() };
        // Tiles that follow each other in a row with one foot line stay together, so only the first of them is compared.
        let stay_together = |a: &QueuedTile, b: &QueuedTile| {
            (a.phase, a.key, a.cell.y) == (b.phase, b.key, b.cell.y) && a.cell.x <= b.cell.x
        };
        let mut spans = Vec::new();
        for (mesh, own) in self.meshes.iter().enumerate() {
            let mut first = 0;
            for tiles in own.queued.chunk_by(stay_together) {
                spans.push((tiles, mesh, first));
                first += tiles.len() as u32;
            }
        }
        spans.sort_by(|a, b| a.0[0].compare(&b.0[0]));
        let tiles = spans.into_iter().flat_map(|(tiles, mesh, first)| {
            (first..).zip(tiles).map(move |(place, tile)| (tile, mesh, place))
        });
        let mut last = None;
        for (tile, mesh, place) in tiles {
            let region = needs_regions.then(|| region_of(tile)).flatten();
            let key = Some((tile.phase, tile.key, tile.covers, region));
            let is_first = std::mem::replace(&mut last, key) != key;
            if is_first {
                sorted.groups.push(*tile);
                sorted.regions.push(region);
                sorted.starts.push(sorted.runs.len());
            }
            match sorted.runs.last_mut() {
                Some((own, run)) if !is_first && (*own, run.end) == (mesh, place) => run.end += 1,
                _ => sorted.runs.push((mesh, place..place + 1)),
            }
        }
        sorted.starts.push(sorted.runs.len());
        self.tiles = sorted.into();
    }

    pub fn invalidate_regions(&mut self) {
        self.has_regions = false;
    }
}
