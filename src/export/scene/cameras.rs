//! Where a camera's eye is, and its lens.

use glam::{Quat, UVec2, Vec3};

use super::lamps::facing;
use crate::model::map::camera::SavedCamera;
use crate::world::view::camera::{Camera, Orbit};

/// The flat view has no equal in 3D. At this pitch, an orthographic view shows the ground and what stands at one scale, as it does.
const FLAT_PITCH: f32 = 45.0;

/// A camera in metres.
pub struct SceneCamera {
    pub position: Vec3,
    pub rotation: Quat,
    /// The vertical field of view in degrees, unless the camera is orthographic.
    pub field_of_view: Option<f32>,
    /// The picture's height at the focus.
    pub height: f32,
    /// The distance to the focus.
    pub distance: f32,
}

impl SceneCamera {
    /// A camera that looks at `focus`, where its picture is `height` high. Without an orbit, it stands in for the flat view.
    pub fn new(focus: Vec3, height: f32, orbit: Option<Orbit>) -> Self {
        let height = if orbit.is_some() { height } else { height * FLAT_PITCH.to_radians().sin() };
        let orbit =
            Orbit { lens_shift: glam::Vec2::ZERO, ..orbit.unwrap_or(Orbit::CLASSIC.at(0.0, FLAT_PITCH)) };
        let distance = if orbit.perspective { orbit.eye_distance(height) } else { 2.0 * height + 20.0 };
        let backward = orbit.toward_eye();
        // A camera that looks straight down still has its yaw.
        let rotation = facing(-orbit.at(orbit.yaw, 45.0).toward_eye().with_y(0.0))
            * Quat::from_rotation_x(-orbit.pitch.to_radians());
        Self {
            position: focus + backward * distance,
            rotation,
            field_of_view: orbit.perspective.then_some(orbit.field_of_view),
            height,
            distance,
        }
    }

    /// A saved camera at a time. `unit` is the metres in a pixel.
    pub fn of_saved(saved: &SavedCamera, seconds: f32, unit: f32) -> Option<Self> {
        const PICTURE: UVec2 = UVec2::splat(1024);
        let Camera { centre, scale, orbit } = saved.camera_at(seconds, PICTURE)?;
        Some(Self::new(
            Vec3::new(centre.x as f32, 0.0, centre.y as f32) * unit,
            PICTURE.y as f32 / scale as f32 * unit,
            orbit,
        ))
    }

    /// The near and the far plane.
    pub fn clip_range(&self) -> [f32; 2] {
        [0.1 * self.distance, self.distance + 8.0 * self.height + 50.0]
    }
}
