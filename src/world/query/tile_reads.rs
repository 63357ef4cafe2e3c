//! Records which tiles' definitions a computation reads, so that a tileset edit invalidates only what depends on it.

use std::cell::RefCell;
use std::sync::Arc;

use foldhash::HashSet;

use crate::model::map::cell::TileRef;

/// Collects the tiles that are read through a map query during [`Self::record`].
#[derive(Default)]
pub struct TileReads(RefCell<Option<Box<Recording>>>);

/// The number of tiles that a recording can recognise without hashing them.
const RECENT_TILES: usize = 256;

struct Recording {
    tiles: HashSet<TileRef>,
    /// Tiles that are already in `tiles`, each in a slot that its place in its sheet decides. Most reads find theirs.
    recent: [u64; RECENT_TILES],
    /// The shared lists added so far. Every tile of a building adds the same one.
    lists: Vec<Arc<[TileRef]>>,
}

impl Recording {
    /// This is kept out of line, so that the common case in [`TileReads::add`] stays small.
    #[cold]
    fn insert(&mut self, tile: TileRef) {
        self.tiles.insert(tile);
    }
}

impl TileReads {
    /// Runs `compute`, and returns its result with the tiles that it read and those in `earlier`. Calls do not nest.
    pub(super) fn record<T>(&self, earlier: &[TileRef], compute: impl FnOnce() -> T) -> (T, Vec<TileRef>) {
        let tiles = earlier.iter().copied().collect();
        self.0.replace(Some(Box::new(Recording {
            tiles,
            recent: [u64::MAX; RECENT_TILES],
            lists: Vec::new(),
        })));
        let result = compute();
        (result, self.0.take().map(|recording| recording.tiles.into_iter().collect()).unwrap_or_default())
    }

    #[inline]
    pub fn add(&self, tile: TileRef) {
        let [tileset, column, row] = [tile.tileset, tile.column, tile.row].map(u64::from);
        let key = tileset << 32 | row << 16 | column;
        let slot = (tileset * 83 + row * 19 + column) as usize % RECENT_TILES;
        if let Some(recording) = self.0.borrow_mut().as_mut()
            && recording.recent[slot] != key
        {
            recording.recent[slot] = key;
            recording.insert(tile);
        }
    }

    pub fn add_all(&self, tiles: &Arc<[TileRef]>) {
        if let Some(recording) = self.0.borrow_mut().as_mut()
            && !recording.lists.iter().any(|list| Arc::ptr_eq(list, tiles))
        {
            recording.tiles.extend(tiles.iter());
            recording.lists.push(tiles.clone());
        }
    }
}
