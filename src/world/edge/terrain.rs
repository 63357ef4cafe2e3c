//! The landscape as a function of place. At the map's border it is the map's own ground, and further out it becomes
//! hills, water, woods and fields.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3};

use super::profile::Profile;
use crate::model::art::image::Image;
use crate::model::atmosphere::curve::smooth;
use crate::model::map::edge::WorldEdge;

/// A game's own heights for the landscape: the height in pixels at a world position. Below 0 is water.
pub type HeightSource = Arc<dyn Fn([f32; 2]) -> f32 + Send + Sync>;

/// Single trees stand up to this many pixels from the map. Beyond that, woods are a canopy.
pub const TREE_REACH: f32 = 900.0;
const CANOPY_HEIGHT: f32 = 34.0;
/// The landscape has taken its own shape this many pixels from the map.
const BLEND_DISTANCE: f32 = 1100.0;

/// The landscape at one place. The shares run from 0 to 1, and something is there where its share is over a half.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TerrainSample {
    pub height: f32,
    /// The colour of the land, gamma-encoded from 0 to 255.
    pub color: Vec3,
    pub water: f32,
    pub woods: f32,
    pub fields: f32,
    /// How far the woods have changed from single trees to a canopy.
    pub canopy: f32,
}

pub struct Terrain {
    pub profile: Profile,
    pub settings: WorldEdge,
    pub image: Option<Arc<Image>>,
    pub source: Option<HeightSource>,
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
fn ramp(from: f32, to: f32, value: f32) -> f32 {
    smooth(((value - from) / (to - from)).clamp(0.0, 1.0))
}

impl Terrain {
    pub fn sample(&self, point: Vec2) -> TerrainSample {
        let profile = &self.profile;
        let (along, distance) = profile.nearest(point);
        let wild = ramp(60.0, BLEND_DISTANCE, distance);
        // Rivers, paths and cliffs leave the map straight, and then wander.
        let along = along
            + profile.cells_in(self.noise(point / 420.0, 1) - 0.5)
                * distance.min(900.0)
                * ramp(0.0, 250.0, distance)
                * 0.55;
        let near = profile.stretch(along, 4.0 + (0.03 * distance).min(20.0));
        let wide = profile.stretch(along, 0.4 * distance);
        let coast = profile.stretch(along, 420.0).water;

        let (relief, lakes) = self.relief(point, distance);
        let ragged = self.fractal(point / 500.0, 2, 3) - 0.5;
        let sea = ramp(0.18, 0.5, coast + 0.25 * ragged) * ramp(0.0, 700.0, distance);
        let is_given = self.source.is_some() || self.image.is_some();
        let water =
            (near.water.max(sea) * (1.0 - wild * f32::from(is_given))).max(lakes * ramp(0.1, 0.7, wild));
        let valley =
            ramp(0.0, 0.3, profile.stretch(along, 110.0).water.max(sea)) * (1.0 - wild * f32::from(is_given));
        let dry = 1.0 - ramp(0.05, 0.4, water);

        let scattered =
            ramp(-0.08, 0.08, self.settings.woods - ramp(0.25, 0.75, self.fractal(point / 620.0, 3, 3)));
        let by_border = ramp(0.15, 0.6, profile.stretch(along, 24.0 + 0.2 * distance).trees + 0.5 * ragged);
        let woods = (by_border + (scattered - by_border) * ramp(80.0, 520.0, distance)) * dry;
        let farmed = ramp(-0.05, 0.05, self.settings.fields - ramp(0.2, 0.8, self.noise(point / 900.0, 4)));
        let canopy =
            if profile.trees.is_empty() { 1.0 } else { ramp(TREE_REACH - 250.0, TREE_REACH, distance) };
        let own = profile.stretch(along, 4.0 + 0.12 * distance).land + profile.land_color.extend(1.0) * 1e-3;
        TerrainSample {
            height: wide.height * (1.0 - wild * f32::from(is_given))
                + relief * wild * (1.0 - valley)
                + CANOPY_HEIGHT * canopy * ramp(0.4, 0.7, woods) * ramp(0.0, 60.0, distance),
            color: (own.truncate() / own.w).lerp(profile.land_color, ramp(150.0, 600.0, distance)),
            water,
            woods,
            fields: farmed * dry * ramp(120.0, 260.0, distance),
            canopy,
        }
    }

    /// The height of the land away from the map, and the share of water that lies in its hollows.
    fn relief(&self, point: Vec2, distance: f32) -> (f32, f32) {
        let WorldEdge { hills, sea, .. } = self.settings;
        let height = match (&self.source, &self.image) {
            (Some(source), _) => Some(source(point.into()))
                .filter(|height| height.is_finite())
                .unwrap_or(0.0)
                .clamp(-65536.0, 65536.0),
            (None, Some(image)) => (self.grey(image, point) - sea) * hills,
            (None, None) => {
                let level = ramp(0.2, 0.85, self.fractal(point / 2400.0, 0, 5)) - ramp(0.0, 1.0, sea);
                return (
                    level.max(0.0).powf(1.5) * hills * (1.5 + distance.min(9000.0) / 2000.0),
                    ramp(0.04, -0.04, level),
                );
            }
        };
        (height.max(0.0), ramp(2.0, -2.0, height))
    }

    /// The level of the height image at a point, from 0 to 1.
    fn grey(&self, image: &Image, point: Vec2) -> f32 {
        let size = glam::UVec2::from(image.size()).as_ivec2();
        let place = (point - self.profile.area.centre().to_vec2()) / self.settings.image_scale.max(1.0)
            + size.as_vec2() / 2.0
            - 0.5;
        blended(place, |at| {
            let at = at.clamp(IVec2::ZERO, size - 1).as_uvec2();
            f32::from(image.pixels.get_pixel(at.x, at.y)[1]) / 255.0
        })
    }

    /// A number from 0 to 1 for a place on a lattice. Each `kind` has its own numbers.
    pub fn roll(&self, at: IVec2, kind: u32) -> f32 {
        let mixed = (at.x as u32).wrapping_mul(0x9E37_79B1)
            ^ (at.y as u32).wrapping_mul(0x85EB_CA77)
            ^ (self.settings.seed.wrapping_mul(64) + kind).wrapping_mul(0xC2B2_AE3D);
        let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x2C1B_3C6D);
        ((mixed ^ (mixed >> 13)).wrapping_mul(0x297A_2D39) >> 8) as f32 / (1 << 24) as f32
    }

    fn noise(&self, place: Vec2, kind: u32) -> f32 {
        blended(place, |at| self.roll(at, kind))
    }

    fn fractal(&self, place: Vec2, kind: u32, octaves: u32) -> f32 {
        let octave = |octave: u32| {
            self.noise(place * 2.03_f32.powi(octave as i32), kind + 8 * octave) / (1 << octave) as f32
        };
        (0..octaves).map(octave).sum::<f32>() / (2.0 - 2.0 / (1 << octaves) as f32)
    }
}

/// A smooth blend of the values at the four lattice points round a place.
fn blended(place: Vec2, value: impl Fn(IVec2) -> f32) -> f32 {
    let (corner, share) = (place.floor().as_ivec2(), place.fract_gl().map(smooth));
    let row = |y: i32| {
        let [west, east] = [0, 1].map(|x| value(corner.saturating_add(IVec2::new(x, y))));
        west + (east - west) * share.x
    };
    row(0) + (row(1) - row(0)) * share.y
}
