//! One still or animated picture: what a quad shows.

use glam::Vec2;
use std::ops::Range;

use super::silhouette::Silhouette;
use crate::model::art::image::Cutout;
use crate::model::art::tileset::Material;

/// A picture's index in the sprite registry.
pub type PictureId = u32;

/// The longest side of one picture, in pixels. Larger art is cut up, so that every picture fits an atlas page.
pub const MAX_PICTURE_SIDE: u32 = 1024;

/// A pixel of a water tile is shore if its red, or its green times this weight, exceeds its blue.
pub const SHORE_GREEN_WEIGHT: f32 = 0.8;

/// What a quad's art depicts, as far as shading cares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ArtFlags {
    pub material: Material,
    pub is_character: bool,
    /// The art is a sprite or a character that casts no shadow.
    pub casts_no_shadow: bool,
    /// The art is water with part of its shore. See [`SHORE_GREEN_WEIGHT`].
    pub has_shore: bool,
    /// The art touches no neighbouring tile, so it can bend in the wind even where it lies flat.
    pub is_loose: bool,
    /// The quad stands, but its art is the top of a wall that runs north and south.
    pub is_seen_from_above: bool,
    /// The quad is a crown, which takes light as a ball does.
    pub is_round: bool,
    /// The quad's surface map is mirrored.
    pub is_mirrored: bool,
    /// The quad's outline cuts through its art. Otherwise it only trims transparent margins.
    pub is_clipped: bool,
    /// The art does not show the quad, whose place in the flat view only says what a click on it picks.
    pub is_cladding: bool,
    /// Whether the quad is part of a room's wall that runs north and south, and of one that runs east and west.
    pub room_wall: [bool; 2],
    pub has_relief: bool,
    /// Whether the quad is part of a shape's face, and whether its outline's first and last edges are inside that face.
    pub face: [bool; 3],
    /// Whether the quad's front, and whether its back, is inside a solid that hides it. From the front, `across` runs right.
    pub hidden_sides: [bool; 2],
}

/// When an emissive picture glows, and how brightly.
#[derive(Clone, Copy, Debug)]
pub struct Glow {
    /// An index into the sprite registry's `schedules`.
    pub schedule: usize,
    pub strength: f32,
}

/// Frames that show in turn, each for its number of seconds. A frame with no cutout shows nothing.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub frames: Vec<(Option<Cutout>, f32)>,
    /// The id of this picture's normal picture. Its emissive picture and its relief picture have the next two ids.
    pub surfaces: Option<PictureId>,
    /// Set if this is an emissive picture.
    pub glow: Option<Glow>,
    /// The flags that quads of this picture get.
    pub flags: ArtFlags,
    /// The margins that are transparent in every frame: left, top, right and bottom, in 255ths of the picture.
    pub margins: [u8; 4],
}

impl Picture {
    /// Measures `margins`. Each margin stops one step short of the art, so that rounding cuts nothing off.
    pub fn measure_margins(&mut self) {
        let shape = Silhouette::from_frames(self.frames.iter().filter_map(|(cutout, _)| cutout.as_ref()), 1);
        let [first, last] = shape.map_or([Vec2::ONE, Vec2::ONE], |shape| shape.bounds);
        self.margins =
            [first.x, first.y, 1.0 - last.x, 1.0 - last.y].map(|share| (255.0 * share - 1.0) as u8);
    }

    pub fn shows_anything(&self) -> bool {
        self.frames.iter().any(|(cutout, _)| cutout.is_some())
    }

    pub fn changes_with_time(&self) -> bool {
        (self.frames.len() > 1 || self.glow.is_some()) && self.shows_anything()
    }

    /// The frame that shows at a time. All pictures share one clock.
    pub fn frame_at(&self, seconds: f64) -> Option<&Cutout> {
        self.frame_and_span(seconds).0
    }

    /// The frame that shows at a time, and the [`ticks`] between which it does.
    pub fn frame_and_span(&self, seconds: f64) -> (Option<&Cutout>, Range<i128>) {
        if let [(only, _)] = self.frames.as_slice() {
            return (only.as_ref(), i128::MIN..i128::MAX);
        }
        let (now, lengths) = (
            ticks(seconds),
            self.frames.iter().map(|(_, seconds)| ticks(f64::from(seconds.clamp(0.0, 1e9)))),
        );
        let mut left = now.checked_rem_euclid(lengths.clone().sum()).unwrap_or(-1);
        let shown = self.frames.iter().zip(lengths).find(|(_, length)| {
            left -= length;
            left < 0
        });
        let end = now.saturating_sub(left);
        shown.map_or((None, now..now), |((cutout, _), length)| (cutout.as_ref(), end - length..end))
    }
}

/// Time is counted in whole microseconds, so that a frame that lasts 0.1 s ends at exactly 0.1 s.
pub fn ticks(seconds: f64) -> i128 {
    (seconds * 1e6).round() as i128
}
