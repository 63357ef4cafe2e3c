//! The only shape that casts shadows: a box. It may slope, have a ridge or hips, be round, be cut out by a picture, hold
//! one sheet or a model, or be a billboard that turns to face each light.

use std::sync::Arc;

use glam::{Mat2, Vec2, Vec3, Vec3Swizzles};

use crate::model::art::tileset::Material;
use crate::model::space::WorldRect;
use crate::world::art::picture::PictureId;
use crate::world::art::silhouette::Silhouette;
use crate::world::geometry::pose::CHARACTER_TURN;
use crate::world::geometry::quad::Quad;

// An occluder's flags.
/// Only the solid pixels of the occluder's picture stop light.
pub const MASKED: u32 = 1;
/// The occluder is a billboard that turns, so that no light sees it edge-on.
pub const TURNS: u32 = 2;
/// The top slopes down on both sides of its middle.
pub const RIDGED: u32 = 4;
/// The top is the ground.
pub const GROUND: u32 = 8;
/// The top is a deck, with other ground beneath it.
pub const DECK: u32 = 16;
/// The occluder joins two tiles of a wall that runs north and south, and does not shade them.
pub const LINK: u32 = 32;
/// The top is a roof.
pub const BUILDING: u32 = 64;
/// The occluder lets light through, tinted by its own colours.
pub const GLASS: u32 = 128;
/// The occluder belongs to a part of a shape, and does not shade the art of that part.
pub const PART: u32 = 256;
/// The top slopes down from a ridge. `to_picture` holds the steepness and half the ridge's length from west to east, and
/// then from north to south. `picture_corner` is the ridge's offset from the middle.
pub const HIPPED: u32 = 512;
/// The occluder is the upright cone or cylinder that fits the box, and `base_depth` is the width of its top as a fraction
/// of its bottom's. A billboard that is round leans to face each light, and so casts the shadow of a ball.
pub const ROUND: u32 = 1024;
/// The occluder is the parallelogram that fits the box. `to_picture` and `picture_corner` hold its two edges.
pub const SHEET: u32 = 2048;
/// The box holds a model, whose shadow trees start at `picture` in the mesh table. The model's origin is at `pivot`,
/// `picture_corner` holds that point's height and the model's scale, and `to_picture` its rotation. Its joints start at
/// `base_depth`.
pub const MESH: u32 = 4096;
/// The model is still, and has [shadow maps](crate::world::mesh::shadow_maps). In each bin of the sun's, such models come last,
/// from the largest down.
pub const HAS_SHADOW_MAPS: u32 = 8192;
/// The occluder's picture is animated, or its model is posed, so its shadow can change while it stands still.
pub const ANIMATED: u32 = 16384;
/// A model's longest side, in whole pixels, is in the bits of the flags from this one up.
pub const MESH_SIZE_SHIFT: u32 = 16;

/// A wall that runs north and south is a fence if it is narrower than this many pixels.
pub const FENCE_WIDTH: f32 = 8.0;
/// How thick a wall is, in pixels.
const WALL_THICKNESS: f32 = 3.0;

/// How a thing's art meets the ground.
#[derive(Clone, Copy, Debug, Default)]
pub struct GroundContact {
    /// The transparent rows under the art. The thing really stands that many pixels further north, and no higher.
    pub gap: f32,
    /// The distance from the front of the base to its middle, in pixels.
    pub depth: f32,
    /// The height of the art from its foot line to its top, in pixels.
    pub height: f32,
}

impl GroundContact {
    /// Measures the contact from the silhouette of one of the lowest pictures, which is `size` pixels large.
    pub fn new(silhouette: &Silhouette, size: Vec2, height: f32) -> Self {
        const DEEPEST: f32 = 6.0;
        Self {
            gap: (1.0 - silhouette.bounds[1].y) * size.y,
            depth: (silhouette.base * size.x / 4.0).min(DEEPEST),
            height,
        }
    }
}

/// A box that casts shadows, in world pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Occluder {
    /// The least corner, and in `high` the greatest. Heights are those at the box's middle, and a billboard is taken
    /// to face south.
    pub low: Vec3,
    pub flags: u32,
    pub high: Vec3,
    pub picture: PictureId,
    /// The rise for each pixel east, and for each pixel south.
    pub slope: Vec2,
    /// The foot that a billboard's art turns about. A billboard does not shade art that has the same pivot.
    pub pivot: Vec2,
    /// The matrix from pixels east of `low` and above it, to fractions of the picture.
    pub to_picture: [f32; 4],
    pub picture_corner: Vec2,
    /// The mean red, green and blue, and how much of the box is solid.
    pub color: [u8; 4],
    pub base_depth: f32,
    /// How far north of the south side a lamp still counts as mounted on the occluder, and the height of the whole
    /// thing's top. For a model, the first is how far the column that stands in for it reaches from its origin.
    pub mount: Vec2,
}

impl Occluder {
    pub fn solid([low, high]: [Vec3; 2], flags: u32, color: Vec3) -> Self {
        Self {
            low,
            high,
            flags,
            color: color.extend(255.0).as_u8vec4().into(),
            mount: Vec2::new(high.z - low.z, high.y),
            ..Self::default()
        }
    }

    /// The occluder for the solid part of an upright quad. A lamp within `row` pixels north of its foot is mounted
    /// on it.
    pub fn upright(
        quad: &Quad,
        silhouette: &Silhouette,
        ground_contact: GroundContact,
        row: f32,
    ) -> Option<Self> {
        // Where a railing climbs, the art is sheared, so its height does not follow from the flat view alone.
        let flat = Mat2::from_cols(quad.flat_across, quad.flat_down);
        let to_shares =
            (flat.determinant().abs() > 1e-6 && quad.opacity >= u16::MAX / 2).then(|| flat.inverse())?;
        let slope = (quad.across * to_shares.x_axis.x + quad.down * to_shares.x_axis.y).y;
        let [first, last] = silhouette.bounds;
        let corners = [first, last, first.with_x(last.x), last.with_x(first.x)]
            .map(|share| flat * share * Vec2::new(1.0, -1.0));
        let [least, most] = [Vec2::min, Vec2::max].map(|pick| corners.into_iter().fold(corners[0], pick));
        let origin = quad.corner
            + Vec3::new(0.0, slope * (least.x + most.x) / 2.0 - ground_contact.gap, -ground_contact.gap);
        let turns = quad.turn[0] > 0.0;
        let is_square = quad.flat_across.abs().min_element() == 0.0;
        let is_glass = quad.is(Material::Glass);
        let is_masked = silhouette.cover < 1.0 || !is_square || is_glass;
        // A post holds a lamp anywhere along its art, since that is where a designer clicks.
        let mount = if quad.turn == CHARACTER_TURN {
            0.0
        } else if turns && most.x - least.x <= row {
            ground_contact.height.max(row)
        } else {
            row
        };
        Some(Self {
            low: origin + least.extend(if turns { 0.0 } else { -WALL_THICKNESS }),
            flags: (u32::from(is_masked) * MASKED)
                | (u32::from(turns) * TURNS)
                | (u32::from(is_glass) * GLASS),
            high: origin + most.extend(0.0),
            picture: quad.picture,
            slope: Vec2::X * slope,
            pivot: quad.pivot.xz(),
            to_picture: Mat2::from_cols(to_shares.x_axis, -to_shares.y_axis).to_cols_array(),
            picture_corner: to_shares * (least * Vec2::new(1.0, -1.0)),
            color: silhouette.color.extend(255.0 * silhouette.cover).as_u8vec4().into(),
            base_depth: ground_contact.depth,
            mount: Vec2::new(mount - ground_contact.gap, quad.pivot.y + ground_contact.height),
        })
    }

    /// The piece of wall between one wall tile and the next one north.
    pub fn link(south: &Self, north: &Self) -> Option<Self> {
        /// The factor by which a fence's link is lowered. Seen from above, a fence is a thin line whose art does not
        /// show its gaps.
        const FENCE_HEIGHT: f32 = 0.65;
        let mut low = south.low.max(north.low).with_z(north.low.z);
        let mut high = south.high.min(north.high).with_z(south.high.z);
        low.y = south.low.y.min(north.low.y);
        high.y = low.y + (high.y - low.y) * if high.x - low.x < FENCE_WIDTH { FENCE_HEIGHT } else { 1.0 };
        let color = Vec3::from([0, 1, 2].map(|channel| f32::from(south.color[channel])));
        low.cmplt(high)
            .all()
            .then(|| Self::solid([low, high], LINK | (south.flags & north.flags & GLASS), color))
    }

    /// The piece of wall between one wall tile and another that is a row further north and one column aside. There is
    /// none unless both are solid and their art meets at the corner.
    pub fn diagonal_link(south: &Self, north: &Self) -> Option<Self> {
        /// The widest gap between the tiles' art that still counts as a joint, in pixels.
        const WIDEST_GAP: f32 = 1.0;
        let ends = [south.high.x.min(north.high.x), south.low.x.max(north.low.x)];
        let is_solid = |wall: &Self| wall.is_wall() || wall.has(GLASS);
        // The link lies behind the south tile's art, so it covers no ground that can be seen.
        let west = if south.low.x < north.low.x { ends[1] - WALL_THICKNESS } else { ends[0] };
        let low = Vec3::new(west, south.low.y.min(north.low.y), north.low.z);
        let high = Vec3::new(west + WALL_THICKNESS, south.top().min(north.top()), south.low.z);
        let color = Vec3::from([0, 1, 2].map(|channel| f32::from(south.color[channel])));
        (is_solid(south) && is_solid(north) && ends[1] - ends[0] <= WIDEST_GAP && low.cmplt(high).all())
            .then(|| Self::solid([low, high], LINK | (south.flags & north.flags & GLASS), color))
    }

    /// The height of the wall at this tile. If the tile is at most half of a taller wall, that is the whole wall's.
    fn top(&self) -> f32 {
        let is_foot_of_more =
            self.mount.y - self.low.y >= 2.0 * (self.high.y - self.low.y) && !self.has(MASKED);
        if is_foot_of_more { self.mount.y } else { self.high.y }
    }

    pub fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// Whether the occluder is solid enough to separate the light on its two sides.
    pub fn is_wall(&self) -> bool {
        !self.has(TURNS | GLASS | SHEET | MESH) && self.color[3] > 150
    }

    pub fn moved(mut self, step: Vec2) -> Self {
        let along_ground = Vec3::new(step.x, 0.0, step.y);
        self.low += along_ground;
        self.high += along_ground;
        self.pivot += step;
        self
    }

    pub fn raised(mut self, height: f32) -> Self {
        self.low.y += height;
        self.high.y += height;
        self.mount.y += height;
        self
    }

    /// The occluder mirrored about x = 0.
    pub fn mirrored(mut self) -> Self {
        let width = self.high.x - self.low.x;
        (self.low.x, self.high.x) = (-self.high.x, -self.low.x);
        self.pivot.x = -self.pivot.x;
        self.slope.x = -self.slope.x;
        let [first, second, _, last] = &mut self.to_picture;
        if self.flags & SHEET != 0 {
            (*first, *last) = (-*first, -*last);
        } else if self.flags & MASKED != 0 {
            self.picture_corner += Vec2::new(*first, *second) * width;
            (*first, *second) = (-*first, -*second);
        }
        self
    }

    /// Whether the occluder covers only a line of the ground, which faces each light.
    pub fn is_card(&self) -> bool {
        self.has(TURNS) && !self.has(ROUND)
    }

    /// The point on the ground that a billboard turns about.
    pub fn axis(&self) -> Vec2 {
        Vec2::new(self.pivot.x, self.low.z)
    }

    /// How far a billboard reaches from its axis.
    #[inline]
    pub fn turning_radius(&self) -> f32 {
        (self.pivot.x - self.low.x).max(self.high.x - self.pivot.x) + self.base_depth
    }

    /// The ground that the occluder covers, however it turns.
    #[inline]
    pub fn footprint(&self) -> WorldRect {
        if self.has(TURNS) {
            return WorldRect::around(self.axis().into(), self.turning_radius());
        }
        WorldRect { min: self.low.xz().into(), max: self.high.xz().into() }
    }

    /// The ground that the occluder takes up where it hides the sky. A model is taken to be a column there.
    pub fn base(&self) -> WorldRect {
        let footprint = self.footprint();
        if self.has(MESH) {
            footprint.intersection(WorldRect::around(self.pivot.into(), self.mount.x))
        } else {
            footprint
        }
    }

    /// The corners of the ground that the occluder covers when it faces a light in the direction `toward_light`.
    pub fn seen_from(&self, toward_light: Vec2) -> [Vec2; 4] {
        if !self.is_card() {
            return self.footprint().corners().map(|corner| corner.to_vec2());
        }
        let right = -toward_light.normalize_or(Vec2::Y).perp();
        [self.low.x, self.high.x, self.high.x, self.low.x]
            .map(|x| self.axis() + right * (x - self.pivot.x - self.base_depth * right.y))
    }

    /// The least and the greatest corner of a box that holds whatever the occluder can stop, however it turns.
    pub fn bounds(&self) -> [Vec3; 2] {
        let size = self.high - self.low;
        if !self.has(TURNS) {
            let rise = Vec3::Y * self.slope.abs().dot(size.xz()) / 2.0;
            return [self.low - rise, self.high + rise];
        }
        // A crown leans, and may reach as far as its longer radius in any direction.
        let lean = f32::from(self.has(ROUND)) * size.x.max(size.y) / 2.0;
        let WorldRect { min, max } = self.footprint().grown(lean);
        let rise = (lean - size.y / 2.0).max(0.0);
        [Vec3::new(min.x, self.low.y - rise, min.y), Vec3::new(max.x, self.high.y + rise, max.y)]
    }

    /// The heights of the occluder's lowest and highest points.
    pub fn heights(&self) -> [f32; 2] {
        let rise = self.slope.abs().dot((self.high - self.low).xz()) / 2.0;
        if self.has(RIDGED) {
            [self.low.y + rise, self.high.y]
        } else {
            [self.low.y - rise, self.high.y + rise]
        }
    }
}

/// A frame's occluders. They share one range of indices, the static ones first.
#[derive(Clone, Debug, Default)]
pub struct Occluders {
    /// The occluders of tiles and of the ground. They change only with the map and the area in view.
    pub fixed: Arc<Vec<Occluder>>,
    /// The occluders of characters, tile objects and a game's sprites, which may change in every frame.
    pub moving: Arc<Vec<Occluder>>,
    /// How many of the moving occluders, at their end, are the billboards of characters and of a game's sprites. No lamp's place
    /// depends on these, so lamps keep their other occluders while they walk.
    pub walkers: usize,
    /// The area that the occluders were gathered from. Each of them overlaps it.
    pub area: WorldRect,
}

impl Occluders {
    pub fn len(&self) -> usize {
        self.fixed.len() + self.moving.len()
    }

    /// The index of the first of the [walkers](Self::walkers).
    pub fn first_walker(&self) -> u32 {
        (self.len() - self.walkers) as u32
    }

    /// The moving occluders before the walkers, and the walkers.
    pub fn split_moving(&self) -> (&[Occluder], &[Occluder]) {
        self.moving.split_at(self.moving.len() - self.walkers)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(&self, index: u32) -> &Occluder {
        let index = index as usize;
        self.fixed.get(index).unwrap_or_else(|| &self.moving[index - self.fixed.len()])
    }
}
