//! A game's own images, which it can change and free.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::model::art::image::{Cutout, Image, generated};

/// An image remembers where this many of its last changes were.
const KEPT_CHANGES: usize = 64;

/// The left, the top, the width and the height of a rectangle of pixels.
pub type Region = [u32; 4];

/// Pixels that can change, with what a copy of them needs to catch up.
#[derive(Clone, Debug)]
pub struct GameImage {
    /// No other image of this process has this number.
    pub serial: u64,
    /// The number of changes so far.
    pub revision: u64,
    pub image: Arc<Image>,
    changes: VecDeque<Region>,
}

impl GameImage {
    pub fn new(pixels: image::RgbaImage) -> Self {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(1);
        Self {
            serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed),
            revision: 0,
            image: generated(pixels).image,
            changes: VecDeque::new(),
        }
    }

    pub fn cutout(&self) -> Cutout {
        Cutout::whole(&self.image, None)
    }

    /// Replaces a region, which must be inside the image, with as many pixels.
    pub fn write(&mut self, region @ [x, y, width, _]: Region, rgba: &[u8]) {
        let pixels = &mut Arc::make_mut(&mut self.image).pixels;
        let stride = 4 * pixels.width() as usize;
        let rows = pixels.chunks_exact_mut(stride).skip(y as usize);
        for (row, new) in rows.zip(rgba.chunks_exact(4 * width as usize)) {
            row[4 * x as usize..][..new.len()].copy_from_slice(new);
        }
        self.revision += 1;
        self.changes.push_front(region);
        self.changes.truncate(KEPT_CHANGES);
    }

    /// Regions that hold all that has changed since a revision.
    pub fn changes_since(&self, revision: u64) -> Vec<Region> {
        let [width, height] = self.image.size();
        match usize::try_from(self.revision - revision) {
            Ok(count) if count <= self.changes.len() => self.changes.iter().take(count).copied().collect(),
            _ => vec![[0, 0, width, height]],
        }
    }
}

/// Names an image by its place in a list, and by its serial number, so that the name goes stale when the image is freed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageKey {
    pub index: u16,
    pub serial: u64,
}

impl ImageKey {
    pub fn find(self, images: &[Option<GameImage>]) -> Option<&GameImage> {
        images.get(usize::from(self.index))?.as_ref().filter(|image| image.serial == self.serial)
    }
}
