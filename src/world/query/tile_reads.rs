//! Records which tiles' definitions a computation reads, so that a tileset edit invalidates only what depends on it.

use std::cell::RefCell;
use std::sync::Arc;

use crate::model::map::cell::TileRef;

/// Collects the tiles that are read through a map query during [`Self::record`].
#[derive(Default)]
pub struct TileReads(RefCell<Option<Recording>>);

#[derive(Default)]
struct Recording {
    /// The tiles so far, sorted. A chunk reads few distinct tiles, so a search is faster than a hash.
    tiles: Vec<TileRef>,
    /// The tile added last. Most reads repeat it, and skip the search.
    last: Option<TileRef>,
    /// The shared lists added so far. Every tile of a building adds the same one.
    lists: Vec<Arc<[TileRef]>>,
}

impl Recording {
    fn insert(&mut self, tile: TileRef) {
        if let Err(index) = self.tiles.binary_search(&tile) {
            self.tiles.insert(index, tile);
        }
    }
}

impl TileReads {
    /// Runs `compute`, and returns its result with the tiles that it read and those in `earlier`, which is
    /// the result of an earlier call. Calls do not nest.
    pub fn record<T>(&self, earlier: &[TileRef], compute: impl FnOnce() -> T) -> (T, Vec<TileRef>) {
        self.0.replace(Some(Recording { tiles: earlier.to_vec(), ..Recording::default() }));
        let result = compute();
        (result, self.0.take().unwrap_or_default().tiles)
    }

    #[inline]
    pub fn add(&self, tile: TileRef) {
        if let Some(recording) = self.0.borrow_mut().as_mut()
            && recording.last.replace(tile) != Some(tile)
        {
            recording.insert(tile);
        }
    }

    pub fn add_all(&self, tiles: &Arc<[TileRef]>) {
        if let Some(recording) = self.0.borrow_mut().as_mut()
            && !recording.lists.iter().any(|list| Arc::ptr_eq(list, tiles))
        {
            tiles.iter().for_each(|tile| recording.insert(*tile));
            recording.lists.push(tiles.clone());
        }
    }
}
