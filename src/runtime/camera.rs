//! The camera type of the public API.

use glam::UVec2;

use crate::world::view::camera::{self, Orbit, SCALE_RANGE};
use crate::world::view::projection::Projection;

/// Where a picture is taken from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The world position at the picture's centre, in pixels: x east, y south.
    pub center: [f64; 2],
    /// Output pixels for each world pixel.
    pub scale: f64,
    /// The angle of the 3D view. With `None`, the camera shows the flat view.
    pub angle: Option<Angle>,
}

/// How the 3D view looks at the camera's centre.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Angle {
    /// The yaw in degrees. At 0 the camera looks north, and a greater yaw moves the eye east.
    pub yaw: f32,
    /// The pitch in degrees up from the horizon, from 10 to 90.
    pub pitch: f32,
    /// Whether far things are smaller. Otherwise the view is orthographic.
    pub perspective: bool,
    /// The vertical field of view in degrees, from 5 to 75. It is 15 unless it is set.
    pub field_of_view: f32,
    /// How far the eye is moved right and up without turning, each from -1 to 1 heights of the picture.
    pub lens_shift: [f32; 2],
}

impl Angle {
    /// The angle of the Nintendo DS games: looking north, from 51.34 degrees up, in perspective.
    pub const DS: Self = Self::from_orbit(Orbit::DS);

    /// A view in perspective.
    pub fn new(yaw: f32, pitch: f32) -> Self {
        Self { yaw, pitch, ..Self::DS }
    }

    const fn from_orbit(Orbit { yaw, pitch, perspective, field_of_view, lens_shift }: Orbit) -> Self {
        Self { yaw, pitch, perspective, field_of_view, lens_shift: lens_shift.to_array() }
    }
}

impl Camera {
    /// A camera that looks straight at the map.
    pub fn new(center: [f64; 2], scale: f64) -> Self {
        Self { center, scale, angle: None }
    }

    /// The matrix that takes a point to clip space, in a picture of this width and height, as four columns. Points are
    /// east, up and south in world pixels. Depth is reversed, so test with `GreaterEqual` against a [`Target`](crate::Target)'s.
    ///
    /// In the flat view, up moves a point up the picture, and what is further south is nearer. That view draws raised ground
    /// where it was painted, so measure up from the ground there.
    pub fn matrix(&self, size: [u32; 2]) -> [[f32; 4]; 4] {
        let projection = self.projection(UVec2::from(size).max(UVec2::ONE));
        (projection.depth_matrix() * glam::Mat4::from_translation(projection.relative(glam::Vec3::ZERO)))
            .to_cols_array_2d()
    }

    /// The pixel at which [`Self::matrix`] shows a point, for drawing on the overlay. Returns `None` behind the eye.
    pub fn project(&self, size: [u32; 2], point: [f32; 3]) -> Option<[f32; 2]> {
        let projection = self.projection(UVec2::from(size).max(UVec2::ONE));
        Projection::pixel_through(
            &projection.depth_matrix(),
            projection.size,
            projection.relative(point.into()),
        )
        .filter(|pixel| pixel.is_finite())
        .map(Into::into)
    }

    pub(crate) fn from_inner(camera: camera::Camera) -> Self {
        Self { center: camera.centre.into(), scale: camera.scale, angle: camera.orbit.map(Angle::from_orbit) }
    }

    /// Converts to the internal camera of `world`. A number that is not finite is replaced by its default.
    pub(crate) fn inner(&self) -> camera::Camera {
        let or = |number: f64, usual: f64| if number.is_finite() { number } else { usual };
        let orbit = self.angle.map(|Angle { yaw, pitch, perspective, field_of_view, lens_shift }| {
            Orbit { perspective, ..Orbit::DS }
                .with_lens(or(field_of_view.into(), Orbit::DS.field_of_view.into()) as f32, lens_shift)
                .at(or(yaw.into(), 0.0) as f32, or(pitch.into(), Orbit::DS.pitch.into()) as f32)
        });
        camera::Camera {
            centre: self.center.map(|px| or(px, 0.0)).into(),
            scale: or(self.scale, 1.0).clamp(SCALE_RANGE.0, SCALE_RANGE.1),
            orbit,
        }
    }

    pub(crate) fn projection(&self, size: UVec2) -> Projection {
        Projection::new(self.inner(), size)
    }
}
