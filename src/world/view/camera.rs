//! The camera: where a picture is taken from.

use glam::{DVec2, UVec2, Vec2, Vec3};

use crate::model::space::{WorldPoint, WorldRect};

/// The least and the most output pixels for each world pixels.
pub const SCALE_RANGE: (f64, f64) = (1.0 / 16384.0, 256.0);
/// The lowest and the highest pitch, in degrees.
pub const PITCH_RANGE: (f32, f32) = (10.0, 90.0);

/// The narrowest and the widest vertical field of view, in degrees.
pub const FIELD_OF_VIEW_RANGE: (f32, f32) = (5.0, 75.0);

/// How the 3D view looks at its focus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// The yaw in degrees. At 0 the camera looks north, and a greater yaw moves the eye east.
    pub yaw: f32,
    /// The pitch, in degrees up from the horizon.
    pub pitch: f32,
    pub perspective: bool,
    /// The vertical field of view, in degrees.
    pub field_of_view: f32,
    /// How far the eye is moved right and up without turning, in heights of the picture. The focus stays at the centre.
    pub lens_shift: Vec2,
}

impl Orbit {
    /// Straight down, without perspective.
    pub const CLASSIC: Self = Self { yaw: 0.0, pitch: 90.0, perspective: false, ..Self::DS };
    /// The angle of the Nintendo DS games.
    pub const DS: Self =
        Self { yaw: 0.0, pitch: 51.34, perspective: true, field_of_view: 15.0, lens_shift: Vec2::ZERO };
    /// The angle at which free orbiting starts, looking from a corner.
    pub const FREE: Self = Self { yaw: 35.0, pitch: 38.0, ..Self::DS };

    /// This orbit at other angles, which are brought into range.
    pub fn at(self, yaw: f32, pitch: f32) -> Self {
        let yaw = if yaw > -180.0 && yaw <= 180.0 { yaw } else { 180.0 - (180.0 - yaw).rem_euclid(360.0) };
        Self { yaw, pitch: pitch.clamp(PITCH_RANGE.0, PITCH_RANGE.1), ..self }
    }

    /// This orbit with another lens, whose numbers are brought into range.
    pub fn with_lens(self, field_of_view: f32, shift: [f32; 2]) -> Self {
        let lens_shift =
            Vec2::from(shift).map(|share| if share.is_finite() { share.clamp(-1.0, 1.0) } else { 0.0 });
        Self {
            field_of_view: field_of_view.max(FIELD_OF_VIEW_RANGE.0).min(FIELD_OF_VIEW_RANGE.1),
            lens_shift,
            ..self
        }
    }

    /// The distance from the eye at which the field of view spans `height`, in the same unit.
    pub fn eye_distance(self, height: f32) -> f32 {
        height / 2.0 / (self.field_of_view / 2.0).to_radians().tan()
    }

    /// The step toward the eye that comes one pixel nearer to it, as the picture's plane measures that.
    pub fn toward_eye(self) -> Vec3 {
        let (right, up) = self.billboard_axes([1.0; 2]);
        let lean = self.lens_shift / self.eye_distance(1.0);
        right.cross(up) + right * lean.x + up * lean.y
    }

    /// This orbit after a drag by `share` of the picture's width and height.
    pub fn dragged(self, share: Vec2) -> Self {
        const DEGREES_ACROSS: f32 = 100.0;
        self.at(self.yaw - share.x * DEGREES_ACROSS, self.pitch + share.y * DEGREES_ACROSS)
    }

    /// The right and up vectors of a billboard that follows these fractions of the yaw and the pitch.
    pub fn billboard_axes(self, [yaw_share, pitch_share]: [f32; 2]) -> (Vec3, Vec3) {
        let yaw = Vec2::from_angle((self.yaw * yaw_share).to_radians());
        let lean = Vec2::from_angle((self.pitch * pitch_share).to_radians());
        (Vec3::new(yaw.x, 0.0, -yaw.y), Vec3::new(-yaw.y * lean.y, lean.x, -yaw.x * lean.y))
    }
}

/// The camera: where a picture is taken from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The world position at the picture's centre, in pixels. It is 64-bit so that far corners pan smoothly.
    pub centre: DVec2,
    /// Output pixels for each world pixels, at the centre.
    pub scale: f64,
    /// The angle of the 3D view. With `None`, the camera shows the flat view.
    pub orbit: Option<Orbit>,
}

impl Camera {
    pub fn at(centre: WorldPoint, scale: f64) -> Self {
        Self {
            centre: centre.to_vec2().as_dvec2(),
            scale: scale.clamp(SCALE_RANGE.0, SCALE_RANGE.1),
            orbit: None,
        }
    }

    /// The closest camera that shows all of `area` in a picture of `size` pixels.
    pub fn fitting(area: WorldRect, size: UVec2, orbit: Option<Orbit>) -> Self {
        let size = size.as_vec2();
        let Some(seen) = orbit else {
            return Self::at(area.centre(), (size.as_dvec2() / area.size().as_dvec2()).min_element());
        };
        // With perspective, a corner that is nearer than the centre takes more room.
        let (right, up) = seen.billboard_axes([1.0; 2]);
        let eye_px = if seen.perspective { seen.eye_distance(size.y) } else { f32::INFINITY };
        let scales = area.corners().map(|corner| {
            let step = corner - area.centre();
            let step = Vec3::new(step.x, 0.0, step.y);
            let across = Vec2::new(step.dot(right), step.dot(up)).abs();
            (2.0 * across / size + step.dot(right.cross(up)) / eye_px).max_element().recip()
        });
        Self {
            orbit,
            ..Self::at(
                area.centre(),
                scales.into_iter().filter(|scale| *scale > 0.0).fold(f32::INFINITY, f32::min).into(),
            )
        }
    }

    /// Converts a step right and down the picture into a step east and south.
    pub fn to_world(self, step: Vec2) -> Vec2 {
        self.orbit.map_or(step, |orbit| Vec2::from_angle(-orbit.yaw.to_radians()).rotate(step))
    }

    /// Slides the picture by some output pixels, as if it were dragged.
    pub fn drag(&mut self, pixels: Vec2) {
        let foreshortening = self.orbit.map_or(1.0, |orbit| orbit.pitch.to_radians().sin());
        self.centre -= self.to_world(pixels / Vec2::new(1.0, foreshortening)).as_dvec2() / self.scale;
    }
}
