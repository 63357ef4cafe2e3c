//! One tile in one orientation, and the measures of its art.

use image::RgbaImage;

use super::color::{self, Palette, Texel, is_outline, is_solid, share};
use super::mask::{Mask, bounds_of, pixels_of, texel_at};
use super::seam::Border;
use crate::model::map::cell::{Orientation, TileRef};
use crate::model::map::ground::Edge;
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};

/// A sprite's index in the list of all that are painted.
pub type SpriteId = usize;

pub struct Sprite {
    pub tile: TileRef,
    pub orientation: Orientation,
    /// The art as it is painted.
    pub painted: RgbaImage,
    /// The art without any ground that is painted in behind its subject.
    pub art: RgbaImage,
    /// Whether the painted art is the size of a cell, and whether it also hides all that is under it.
    pub fits_cell: bool,
    pub is_opaque: bool,
    /// The art is opaque, and nearly one brightness all over.
    pub is_smooth: bool,
    pub is_blank: bool,
    pub is_animated: bool,
    /// The tile is a plain ground that covers wide areas.
    pub is_floor: bool,
    /// The ground tile that is painted in behind the subject, if there is one.
    pub backdrop: Option<TileRef>,
    /// The fraction of the art that has the colours of a floor.
    pub earthy: f32,
    pub measures: Measures,
    borders: [Border; 4],
}

/// Counts of the solid pixels of some art.
#[derive(Clone, Copy, Default)]
pub struct Measures {
    /// The rectangle round them.
    pub bounds: CellRect,
    pub solid: f32,
    /// Blue pixels, of which some may be see-through.
    pub water: f32,
    pub leaf: f32,
    pub black: f32,
    /// Those that are beside a transparent pixel. `outlined` counts the ones of them that are darker than the inside.
    pub contour: f32,
    pub outlined: f32,
}

impl Measures {
    pub fn new(art: &RgbaImage) -> Self {
        let area = pixels_of(art);
        let solid = || area.cells().map(|at| (at, texel_at(art, at))).filter(|(_, texel)| is_solid(*texel));
        let count = |test: fn(Texel) -> bool| solid().filter(|(_, texel)| test(*texel)).count() as f32;
        let mut measures = Self {
            bounds: bounds_of(solid().map(|(at, _)| at)),
            solid: count(is_solid),
            water: art.pixels().filter(|texel| texel[3] >= 96 && color::is_water(texel.0)).count() as f32,
            leaf: count(color::is_leaf),
            black: count(color::is_black),
            ..Self::default()
        };
        for (at, own) in solid() {
            let is_gap = |beside: &CellPos| area.contains(*beside) && !is_solid(texel_at(art, *beside));
            if let Some(gap) = at.neighbours().into_iter().find(is_gap) {
                let inner =
                    |depth: i32| texel_at(art, at.offset((at.x - gap.x) * depth, (at.y - gap.y) * depth));
                measures.contour += 1.0;
                measures.outlined +=
                    f32::from(color::is_black(own) || (1..=3).any(|depth| is_outline(own, inner(depth))));
            }
        }
        measures
    }

    /// Adds the counts of other art, whose top left is `corner`.
    pub fn add(&mut self, other: &Self, corner: CellPos) {
        let moved = CellRect { x: other.bounds.x + corner.x, y: other.bounds.y + corner.y, ..other.bounds };
        *self = Self {
            bounds: self.bounds.union(moved),
            solid: self.solid + other.solid,
            water: self.water + other.water,
            leaf: self.leaf + other.leaf,
            black: self.black + other.black,
            contour: self.contour + other.contour,
            outlined: self.outlined + other.outlined,
        };
    }

    /// One of the counts as a fraction of the solid pixels.
    pub fn share(&self, count: f32) -> f32 {
        (count / self.solid.max(1.0)).min(1.0)
    }

    /// The fraction of the rectangle round the solid pixels that they cover.
    pub fn fill(&self) -> f32 {
        self.solid / self.bounds.area().max(1) as f32
    }

    pub fn is_leafy(&self) -> bool {
        self.share(self.leaf) >= 0.4
    }
}

impl Sprite {
    /// Returns `None` if the tile has no art.
    pub fn new(project: &Project, tile: TileRef, orientation: Orientation, cell: [u32; 2]) -> Option<Self> {
        let painted = project.cutout(tile)?.oriented(orientation);
        let fits_cell = painted.dimensions() == cell.into();
        let settings = project.tilesets.get(&tile.tileset)?.tiles.get(tile.column, tile.row);
        let lumas = || painted.pixels().map(|texel| color::luma(texel.0));
        let usual = color::mean(lumas());
        let is_opaque = fits_cell && painted.pixels().all(|texel| is_solid(texel.0));
        Some(Self {
            tile,
            orientation,
            fits_cell,
            is_opaque,
            is_smooth: is_opaque && color::mean(lumas().map(|own| (own - usual).abs())) < 0.07 * usual,
            is_blank: painted.pixels().all(|texel| texel[3] == 0),
            is_animated: settings.is_some_and(|tile| tile.animation.len() > 1),
            is_floor: false,
            backdrop: None,
            earthy: 0.0,
            measures: Measures::new(&painted),
            borders: Edge::ALL.map(|side| Border::new(&painted, side)),
            art: painted.clone(),
            painted,
        })
    }

    pub fn border(&self, side: Edge) -> &Border {
        &self.borders[(side as u8).trailing_zeros() as usize]
    }

    pub fn texels(&self) -> impl Iterator<Item = Texel> {
        self.art.pixels().map(|texel| texel.0).filter(|texel| is_solid(*texel))
    }

    /// The fraction of the art that is solid.
    pub fn cover(&self) -> f32 {
        self.measures.solid / (self.art.width() * self.art.height()) as f32
    }

    /// The fraction of the solid pixels that have colours of a palette.
    pub fn share_in(&self, palette: &Palette) -> f32 {
        share(self.texels(), |texel| palette.has(texel))
    }

    /// The fraction of the art that is blue.
    pub fn water_cover(&self) -> f32 {
        self.measures.water / (self.art.width() * self.art.height()) as f32
    }

    pub fn is_open_water(&self) -> bool {
        self.fits_cell && self.water_cover() >= 0.7
    }

    /// Whether the art has no dark band along one side, as a cliff's face or its rim has.
    pub fn is_even(&self) -> bool {
        let area = pixels_of(&self.painted);
        let band = |across: bool, index: u32| {
            let is_in = |at: &CellPos| {
                index == if across { 4 * at.y as u32 / area.height } else { 4 * at.x as u32 / area.width }
            };
            color::mean(area.cells().filter(is_in).map(|at| color::luma(texel_at(&self.painted, at))))
        };
        [true, false].into_iter().all(|across| {
            let bands = [0, 1, 2, 3].map(|index| band(across, index));
            bands.into_iter().fold(f32::MAX, f32::min) >= 0.86 * bands.into_iter().fold(0.0, f32::max) - 3.0
        })
    }

    /// Whether the art is the black round a room.
    pub fn is_void(&self) -> bool {
        self.measures.share(self.measures.black) >= 0.97 && self.cover() >= 0.3
    }

    /// Whether the art is darker than any floor, or than the face of any wall.
    pub fn is_dim(&self) -> bool {
        color::mean(self.texels().map(color::luma)) < 32.0
    }

    /// Takes out the pixels of a floor's colours that reach the tile's sides.
    pub fn key_out(&mut self, floor: TileRef, palette: &Palette) {
        let inside = pixels_of(&self.art);
        let is_at_side = |at: &CellPos| at.neighbours().into_iter().any(|beside| !inside.contains(beside));
        let blobs = Mask::new(&self.art, |_, texel| palette.has(texel)).blobs();
        for at in blobs.into_iter().filter(|blob| blob.iter().any(is_at_side)).flatten() {
            self.art.put_pixel(at.x as u32, at.y as u32, [0; 4].into());
        }
        self.backdrop = Some(floor);
        self.measures = Measures::new(&self.art);
        self.borders = Edge::ALL.map(|side| Border::new(&self.art, side));
    }

    /// Whether `other` is the next tile of the same sheet, when it is painted on that `side` of this one.
    pub fn is_followed_by(&self, other: &Self, side: Edge) -> bool {
        let Orientation { flip_x, flip_y, turns } = self.orientation;
        let sign = |is_flipped: bool| if is_flipped { -1 } else { 1 };
        let step = [side.step().x * sign(flip_x), side.step().y * sign(flip_y)];
        let [own, next] = [self.tile, other.tile].map(|tile| [tile.column, tile.row].map(i32::from));
        self.tile.tileset == other.tile.tileset
            && self.orientation == other.orientation
            && turns == 0
            && [next[0] - own[0], next[1] - own[1]] == step
    }
}
