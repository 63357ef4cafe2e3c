//! How art is asked for, and the handle that the sprite registry answers with.

use glam::{UVec2, Vec2};

use super::picture::{MAX_PICTURE_SIDE, PictureId};
use crate::model::art::outline::Outline;
use crate::model::id::Id;
use crate::model::lighting::pattern::PatternKind;
use crate::model::map::cell::TileRef;

/// The tiles of a cliff's face from the top down, for as many as there are.
pub type SideTiles = [Option<TileRef>; 4];

/// Names a piece of art.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ArtKey {
    Tile(TileRef),
    /// One of the map's own animations.
    Animation(Id),
    Image {
        path: String,
        color_key: Option<[u8; 3]>,
    },
    /// The texture for the side of raised ground: made from these tiles, or bare earth without any.
    Side(SideTiles),
    ContactShadow,
    Pattern(PatternKind),
    /// A frame of a character sheet. Without a sheet, it is a frame of the built-in walker.
    Character {
        sheet: Option<String>,
        /// The sheet's columns and rows.
        grid: [u32; 2],
        frame: u32,
    },
}

impl ArtKey {
    /// The side that is made from one tile.
    pub fn side(tile: Option<TileRef>) -> Self {
        Self::Side([tile, None, None, None])
    }
}

/// The size and the pictures of one piece of art. Art that is larger than [`MAX_PICTURE_SIDE`] has several pictures.
#[derive(Clone, Copy, Debug)]
pub struct Art {
    pub size: Vec2,
    pub(super) first: PictureId,
    /// The columns and rows of pictures that the art is cut into.
    pub(super) pieces: UVec2,
}

impl Art {
    /// The art's first picture, which for small art is its only one.
    pub fn first_picture(self) -> PictureId {
        self.first
    }
    pub fn picture_ids(self) -> std::ops::Range<PictureId> {
        self.first..self.first + self.pieces.element_product()
    }

    /// Each picture, with its part of `whole`, the outline of all the art.
    pub fn pieces(self, whole: Outline) -> impl Iterator<Item = (PictureId, Outline)> {
        (0..self.pieces.element_product()).map(move |index| {
            if self.pieces == UVec2::ONE {
                return (self.first, whole);
            }
            let (start, size) = piece(self.size.as_uvec2(), self.pieces, index);
            (self.first + index, whole.part(start.as_vec2() / self.size, size.as_vec2() / self.size))
        })
    }
}

/// The corner and the size of one piece of art that is `whole` pixels large.
pub(super) fn piece(whole: UVec2, pieces: UVec2, index: u32) -> (UVec2, UVec2) {
    let start = UVec2::new(index % pieces.x, index / pieces.x) * MAX_PICTURE_SIDE;
    (start, (whole - start).min(UVec2::splat(MAX_PICTURE_SIDE)))
}
