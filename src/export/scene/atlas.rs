//! Packs sprites into pages. Each frame's edges are repeated outward, so that filtering never shows a neighbour.

use etagere::{AllocatorOptions, AtlasAllocator, size2};
use foldhash::HashMap;
use glam::UVec2;
use image::RgbaImage;

use super::sprite::{Sprite, SpriteFrame, Stack};
use crate::world::art::sprite_registry::SpriteRegistry;

const PAGE_SIDE: u32 = 4096;
const PADDING: u32 = 2;
/// Frames start and end on multiples of this, which keeps them apart in two mip levels too.
const ALIGNMENT: u32 = 4;

/// Where a sprite is in the atlas. Its frames run to the right.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub page: usize,
    pub corner: UVec2,
    pub size: UVec2,
    pub frames: u32,
    pub seconds: f32,
    pub is_translucent: bool,
    pub glows: bool,
}

impl Region {
    /// The pixels from one frame to the next.
    pub fn stride(&self) -> u32 {
        padded(self.size).x
    }
}

fn padded(size: UVec2) -> UVec2 {
    (size + 2 * PADDING).map(|side| side.next_multiple_of(ALIGNMENT))
}

struct Page {
    allocator: AtlasAllocator,
    used: UVec2,
    sprites: Vec<(Region, Sprite)>,
}

pub struct Atlas {
    most_frames: u32,
    pages: Vec<Page>,
    known: HashMap<Stack, Region>,
}

impl Atlas {
    /// An atlas whose sprites have at most so many frames.
    pub fn new(most_frames: u32) -> Self {
        Self { most_frames, pages: Vec::new(), known: HashMap::default() }
    }

    /// The region of a stack's sprite, which is added on first use.
    pub fn region(&mut self, registry: &SpriteRegistry, stack: &Stack) -> Region {
        if let Some(known) = self.known.get(stack) {
            return *known;
        }
        let cell = padded(stack[0].size(registry));
        let sprite = Sprite::new(registry, stack, self.most_frames.min(PAGE_SIDE / cell.x));
        let frames = sprite.frames.len() as u32;
        let strip = cell * UVec2::new(frames, 1);
        let (page, corner) = self.allocate(strip);
        let region = Region {
            page,
            corner: corner + PADDING,
            size: sprite.size,
            frames,
            seconds: sprite.seconds,
            is_translucent: sprite.is_translucent(),
            glows: sprite.glows(),
        };
        let page = &mut self.pages[page];
        page.used = page.used.max(corner + strip);
        page.sprites.push((region, sprite));
        self.known.insert(stack.clone(), region);
        region
    }

    /// Finds room on a page. No picture is larger than an empty page.
    fn allocate(&mut self, size: UVec2) -> (usize, UVec2) {
        let extent = |size: UVec2| size2(size.x as i32, size.y as i32);
        loop {
            let found = self.pages.iter_mut().enumerate().find_map(|(index, page)| {
                Some((index, page.allocator.allocate(extent(size))?.rectangle.min))
            });
            if let Some((page, corner)) = found {
                return (page, UVec2::new(corner.x as u32, corner.y as u32));
            }
            let options = AllocatorOptions {
                alignment: extent(UVec2::splat(ALIGNMENT)),
                ..AllocatorOptions::default()
            };
            let allocator = AtlasAllocator::with_options(extent(UVec2::splat(PAGE_SIDE)), &options);
            self.pages.push(Page { allocator, used: UVec2::ZERO, sprites: Vec::new() });
        }
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// The size of a page, which is final once no more sprites are added.
    pub fn page_size(&self, page: usize) -> UVec2 {
        self.pages[page].used
    }

    /// Draws one of a page's three pictures.
    pub fn picture(&self, page: usize, pick: fn(&SpriteFrame) -> &RgbaImage) -> RgbaImage {
        let Page { used, sprites, .. } = &self.pages[page];
        let mut picture = RgbaImage::new(used.x, used.y);
        for (region, sprite) in sprites {
            let cell = padded(region.size);
            for (number, frame) in (0..).zip(&sprite.frames) {
                let (corner, frame) = (region.corner - PADDING + UVec2::X * number * cell.x, pick(frame));
                for at in (0..cell.y).flat_map(|y| (0..cell.x).map(move |x| UVec2::new(x, y))) {
                    picture[(corner + at).into()] =
                        frame[at.saturating_sub(UVec2::splat(PADDING)).min(region.size - 1).into()];
                }
            }
        }
        picture
    }
}
