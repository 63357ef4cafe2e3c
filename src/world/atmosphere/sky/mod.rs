//! The sky as one plain list of quads, which both views draw. The figures are Rift's.
//!
//! All but cloud shadows lie on a sheet that is square to the view and [`HEIGHT`] units tall at any zoom.

mod aurora;
mod day;
mod night;
mod storm;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::environment::Environment;
use super::moment::Moment;
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::sky::{Element, Wash};
use crate::model::space::WorldRect;
#[cfg(all(test, feature = "editor"))]
pub use crate::world::atmosphere::sky::aurora::palette as aurora_palette;
use crate::world::view::projection::Projection;

/// The sheet's height: Rift's usual view, in px.
const HEIGHT: f32 = 216.0;

/// A quad's shape. `shaders/sky.wgsl` knows their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Solid,
    Glow,
    Star,
    Halo,
    Streak,
    Ray,
    Curtain,
    Beam,
    /// It lies on the ground, in world px from the projection's origin, and darkens.
    Cloud,
}

/// One quad, as the GPU reads it. All but clouds add their colour.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SkyQuad {
    /// In world px from the projection's origin, as the flat view has them.
    pub centre: Vec2,
    pub size: Vec2,
    pub color: Vec3,
    pub alpha: f32,
    /// Clockwise, in radians.
    pub angle: f32,
    pub shape: u32,
    padding: [f32; 2],
}

/// The list, while it is being made.
struct Sky<'a> {
    atmosphere: &'a Atmosphere,
    environment: &'a Environment,
    moment: &'a Moment,
    /// The sheet's size, and the camera's place for what is fixed to the world.
    size: Vec2,
    camera: Vec2,
    /// The whole picture's top left from the projection's origin, and world px for each unit of the sheet.
    corner: Vec2,
    unit: f32,
    quads: Vec<SkyQuad>,
}

/// The sky of a moment, in drawing order. `ground` is where cloud shadows are wanted, if they are.
pub fn quads(
    atmosphere: &Atmosphere,
    environment: &Environment,
    moment: &Moment,
    projection: &Projection,
    ground: Option<WorldRect>,
) -> Vec<SkyQuad> {
    let view = projection.whole_flat_area();
    let unit = view.size().y / HEIGHT;
    let (size, camera, corner) = (view.size() / unit, view.centre().to_vec2(), view.min - projection.origin);
    let mut sky = Sky { atmosphere, environment, moment, size, camera, corner, unit, quads: Vec::new() };
    if let Some(ground) = ground {
        day::cloud_shadows(&mut sky, ground, projection.origin);
    }
    day::dawn_washes(&mut sky);
    night::bands(&mut sky);
    aurora::aurora(&mut sky);
    night::stars(&mut sky);
    night::shooting_stars(&mut sky);
    day::dew(&mut sky);
    day::rays(&mut sky);
    storm::lightning(&mut sky);
    sky.quads
}

impl Sky<'_> {
    /// Adds a quad that is given in the sheet's units, if any of it can show.
    fn add(
        &mut self,
        wash: &Wash,
        shape: Shape,
        (centre, size, angle): (Vec2, Vec2, f32),
        color: impl Into<Vec3>,
        alpha: f32,
    ) {
        let (alpha, reach) = (alpha * wash.strength, size.length() / 2.0);
        if alpha > 0.0 && (centre + reach).min_element() > 0.0 && (centre - reach).cmplt(self.size).all() {
            let color = color.into() * wash.tint.to_vec3();
            self.quads.push(SkyQuad {
                centre: self.corner + centre * self.unit,
                size: size * self.unit,
                color,
                alpha,
                angle,
                shape: shape as u32,
                padding: [0.0; 2],
            });
        }
    }

    /// An element's own time. It wraps, so that it keeps its precision.
    fn time(&self, element: &Element) -> f32 {
        (self.moment.seconds * f64::from(element.speed)).rem_euclid(8192.0) as f32
    }

    /// Where a point of a field that repeats over the world is on the sheet: its copy nearest the middle.
    fn wrapped(&self, point: Vec2, field: Vec2) -> Vec2 {
        (point - self.camera + field / 2.0).rem_euclid(field) - field / 2.0 + self.size / 2.0
    }
}

/// How many of something there are, when there are usually `usual`.
fn count(element: &Element, usual: u16) -> i64 {
    (f32::from(usual) * element.amount.clamp(0.0, 4.0)).round() as i64
}

/// A sine that runs from 0 to 1.
fn swell(angle: f32) -> f32 {
    0.5 + 0.5 * angle.sin()
}

fn square(centre: Vec2, side: f32) -> (Vec2, Vec2, f32) {
    (centre, Vec2::splat(side), 0.0)
}
