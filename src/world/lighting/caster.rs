//! The one shape that casts shadows: a box, which may slope, have a ridge, be cut out by a picture, or be
//! a card that turns to face each light.

use bytemuck::{Pod, Zeroable};
use glam::{Mat2, Vec2, Vec3, Vec3Swizzles};

use super::silhouette::Silhouette;
use crate::model::art::tileset::Material;
use crate::model::space::WorldRect;
use crate::world::geometry::pose::CHARACTER_TURN;
use crate::world::geometry::quad::Quad;
use crate::world::geometry::sprite_registry::PictureId;

// A caster's traits. `shaders/trace.wgsl` knows them.
/// Only the solid px of its picture stop light.
pub const MASKED: u32 = 1;
/// It is a card that turns, so that it is never seen edge-on.
pub const TURNS: u32 = 2;
/// Its top slopes down on both sides of its middle.
pub const RIDGED: u32 = 4;
/// Its top is the ground there.
pub const GROUND: u32 = 8;
/// The same, with other ground beneath it.
pub const DECK: u32 = 16;
/// It joins two tiles of a wall that runs north and south, and does not shade them.
pub const LINK: u32 = 32;
/// Its top is a roof.
pub const BUILDING: u32 = 64;
/// It lets light through in its own colours.
pub const GLASS: u32 = 128;

/// A wall that runs north and south is a fence if it is narrower than this many px.
pub const FENCE_WIDTH: f32 = 8.0;
/// How thick a wall is, in px.
const WALL_THICKNESS: f32 = 3.0;

/// How a thing's art meets the ground.
#[derive(Clone, Copy, Debug, Default)]
pub struct GroundContact {
    /// The px of clear rows under it. It really stands that much further north, and no higher.
    pub gap: f32,
    /// The px from the front of its base to the middle.
    pub depth: f32,
    /// The px of art from its foot line to its top.
    pub height: f32,
}

impl GroundContact {
    /// From a silhouette among its lowest, of a picture of some size.
    pub fn of(silhouette: &Silhouette, size: Vec2, height: f32) -> Self {
        const DEEPEST: f32 = 6.0;
        Self {
            gap: (1.0 - silhouette.bounds[1].y) * size.y,
            depth: (silhouette.base * size.x / 4.0).min(DEEPEST),
            height,
        }
    }
}

/// `Caster` in `shaders/trace.wgsl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Caster {
    /// Its corners, with the heights that they have at its middle. A card's are those that it has facing south.
    pub low: Vec3,
    pub traits: u32,
    pub high: Vec3,
    pub picture: PictureId,
    /// The rise for each px east, and for each px south.
    pub slope: Vec2,
    /// The foot that a card's art turns about. It does not shade the art that has the same one.
    pub pivot: Vec2,
    /// From east of `low` and above it, to shares of the picture.
    pub to_picture: [f32; 4],
    pub picture_corner: Vec2,
    /// Red, green and blue bytes, and a byte for how much of it is solid.
    pub color: [u8; 4],
    pub footing_depth: f32,
    /// How far north of its south side a lamp is taken to be fixed to it, and how tall the whole thing is.
    pub mount: Vec2,
    pub(super) padding: [f32; 2],
}

impl Caster {
    pub fn solid([low, high]: [Vec3; 2], traits: u32, color: Vec3) -> Self {
        Self {
            low,
            high,
            traits,
            color: color.extend(255.0).as_u8vec4().into(),
            mount: Vec2::new(high.z - low.z, high.y),
            ..Self::default()
        }
    }

    /// The solid part of an upright quad. A lamp within `row` px north of its foot is on it.
    pub fn upright(
        quad: &Quad,
        silhouette: &Silhouette,
        ground_contact: GroundContact,
        row: f32,
    ) -> Option<Self> {
        // Where a railing climbs, the art is sheared: its height is not only the flat view's.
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
        let (turns, is_square) = (quad.turn[0] > 0.0, quad.flat_across.abs().min_element() == 0.0);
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
            traits: (u32::from(is_masked) * MASKED)
                | (u32::from(turns) * TURNS)
                | (u32::from(is_glass) * GLASS),
            high: origin + most.extend(0.0),
            picture: quad.picture,
            slope: Vec2::X * slope,
            pivot: quad.pivot.xz(),
            to_picture: Mat2::from_cols(to_shares.x_axis, -to_shares.y_axis).to_cols_array(),
            picture_corner: to_shares * (least * Vec2::new(1.0, -1.0)),
            color: silhouette.color.extend(255.0 * silhouette.cover).as_u8vec4().into(),
            footing_depth: ground_contact.depth,
            mount: Vec2::new(mount - ground_contact.gap, quad.pivot.y + ground_contact.height),
            padding: [0.0; 2],
        })
    }

    /// The stretch of wall between one of its tiles and the next one north.
    pub fn link(south: &Self, north: &Self) -> Option<Self> {
        /// Seen from above, a fence is a thin line that says nothing of its gaps. It is made lower instead.
        const FENCE_HEIGHT: f32 = 0.65;
        let (mut low, mut high) =
            (south.low.max(north.low).with_z(north.low.z), south.high.min(north.high).with_z(south.high.z));
        low.y = south.low.y.min(north.low.y);
        high.y = low.y + (high.y - low.y) * if high.x - low.x < FENCE_WIDTH { FENCE_HEIGHT } else { 1.0 };
        let color = Vec3::from([0, 1, 2].map(|channel| f32::from(south.color[channel])));
        low.cmplt(high)
            .all()
            .then(|| Self::solid([low, high], LINK | (south.traits & north.traits & GLASS), color))
    }

    pub fn has(&self, traits: u32) -> bool {
        self.traits & traits != 0
    }

    /// Whether it is solid enough to keep the light on its two sides apart.
    pub fn is_wall(&self) -> bool {
        !self.has(TURNS | GLASS) && self.color[3] > 150
    }

    pub fn moved(mut self, step: Vec2) -> Self {
        let along_ground = Vec3::new(step.x, 0.0, step.y);
        (self.low, self.high, self.pivot) =
            (self.low + along_ground, self.high + along_ground, self.pivot + step);
        self
    }

    /// The point that a card turns about.
    pub fn axis(&self) -> Vec2 {
        Vec2::new(self.pivot.x, self.low.z)
    }

    /// The ground that it covers, however it turns.
    pub fn footprint(&self) -> WorldRect {
        if self.has(TURNS) {
            return WorldRect::around(
                self.axis().into(),
                (self.pivot.x - self.low.x).max(self.high.x - self.pivot.x) + self.footing_depth,
            );
        }
        WorldRect { min: self.low.xz().into(), max: self.high.xz().into() }
    }

    /// The corners of the ground that it covers for a light that is some way off.
    pub fn seen_from(&self, toward_light: Vec2) -> [Vec2; 4] {
        if !self.has(TURNS) {
            return self.footprint().corners().map(|corner| corner.to_vec2());
        }
        let right = -toward_light.normalize_or(Vec2::Y).perp();
        [self.low.x, self.high.x, self.high.x, self.low.x]
            .map(|x| self.axis() + right * (x - self.pivot.x - self.footing_depth * right.y))
    }

    /// Its lowest and highest points.
    pub fn heights(&self) -> [f32; 2] {
        let rise = self.slope.abs().dot((self.high - self.low).xz()) / 2.0;
        if self.has(RIDGED) {
            [self.low.y + rise, self.high.y]
        } else {
            [self.low.y - rise, self.high.y + rise]
        }
    }
}
