//! Collects the sky's quads, and converts them from sheet units to world pixels.

use glam::{Vec2, Vec3};

use super::quad::{SkyQuad, SkyShape};
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::sky::{Element, Wash};
use crate::world::atmosphere::environment::Environment;
use crate::world::atmosphere::moment::Moment;

/// The sky's quads while they are being collected, with the inputs that every element needs.
pub struct SkyBuilder<'a> {
    pub atmosphere: &'a Atmosphere,
    pub environment: &'a Environment,
    pub moment: &'a Moment,
    /// The sheet's size in sheet units. `camera` is the camera's position, for elements that are fixed to the world.
    pub size: Vec2,
    pub camera: Vec2,
    /// The whole picture's top left, relative to the projection's origin. `unit` is world pixels for each sheet
    /// unit.
    pub corner: Vec2,
    pub unit: f32,
    pub quads: Vec<SkyQuad>,
}

impl SkyBuilder<'_> {
    /// Adds a quad that is given in the sheet's units, if any of it can show.
    pub fn add(
        &mut self,
        wash: &Wash,
        shape: SkyShape,
        (centre, size, angle): (Vec2, Vec2, f32),
        color: impl Into<Vec3>,
        alpha: f32,
    ) {
        let alpha = alpha * wash.strength;
        if alpha > 0.0 && self.may_show(centre, size.length() / 2.0) {
            let color = color.into() * wash.tint.to_vec3();
            self.quads.push(SkyQuad {
                centre: self.corner + centre * self.unit,
                size: size * self.unit,
                color,
                alpha,
                angle,
                shape,
            });
        }
    }

    /// Whether any of the sheet may be within `reach` units of a point.
    pub fn may_show(&self, centre: Vec2, reach: f32) -> bool {
        (centre + reach).min_element() > 0.0 && (centre - reach).cmplt(self.size).all()
    }

    /// An element's own time in seconds. The time wraps, so that it keeps its precision.
    pub fn time(&self, element: &Element) -> f32 {
        (self.moment.seconds * f64::from(element.speed)).rem_euclid(8192.0) as f32
    }

    /// The position on the sheet of a point in a pattern that repeats every `field` units: its copy nearest the
    /// middle.
    pub fn wrapped(&self, point: Vec2, field: Vec2) -> Vec2 {
        (point - self.camera + field / 2.0).rem_euclid(field) - field / 2.0 + self.size / 2.0
    }
}

/// The number of items that an element has, if its default number is `usual`.
pub fn count(element: &Element, usual: u16) -> i64 {
    (f32::from(usual) * element.amount.clamp(0.0, 4.0)).round() as i64
}

/// A sine wave that runs from 0 to 1.
pub fn unit_sine(angle: f32) -> f32 {
    0.5 + 0.5 * angle.sin()
}

pub fn square(centre: Vec2, side: f32) -> (Vec2, Vec2, f32) {
    (centre, Vec2::splat(side), 0.0)
}
