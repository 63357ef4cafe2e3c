//! The sky as one plain list of quads, which both views draw. The numbers are those of the Rift engine.
//!
//! Everything but cloud shadows lies on a sheet that faces the camera, and is [`HEIGHT`] units tall at any zoom.
//! Each other file adds some elements to the `SkyBuilder`.

mod aurora;
mod builder;
mod day;
mod night;
pub mod quad;
mod storm;

use self::builder::SkyBuilder;
use self::quad::SkyQuad;
use super::environment::Environment;
use super::moment::Moment;
use crate::model::atmosphere::Atmosphere;
use crate::model::space::WorldRect;
#[cfg(all(test, feature = "editor"))]
pub use crate::world::atmosphere::sky::aurora::palette as aurora_palette;
use crate::world::view::projection::Projection;

/// The sheet's height in sheet units. It equals the height of Rift's usual view in pixels.
const HEIGHT: f32 = 216.0;

/// The sky's quads in drawing order. `ground` is the area that gets cloud shadows, if any does.
pub fn quads(
    atmosphere: &Atmosphere,
    environment: &Environment,
    moment: &Moment,
    projection: &Projection,
    ground: Option<WorldRect>,
) -> Vec<SkyQuad> {
    let view = projection.whole_flat_area();
    let unit = view.size().y / HEIGHT;
    let size = view.size() / unit;
    let camera = view.centre().to_vec2();
    let corner = view.min - projection.origin;
    let mut sky =
        SkyBuilder { atmosphere, environment, moment, size, camera, corner, unit, quads: Vec::new() };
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
