//! Projects the world to the pixels of one picture, and back.

use glam::{DVec2, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::camera::{Camera, Orbit};
use crate::model::space::{WorldPoint, WorldRect};

/// The near plane of the perspective view, as a fraction of the distance to the focus.
const NEAREST: f32 = 0.05;
/// The orthographic view's depth on each side of the focus: this many picture heights, plus this many pixels.
const ORTHOGRAPHIC_DEPTH: (f32, f32) = (4.0, 8192.0);

/// The perspective view shows the ground for this many picture heights behind the focus.
const FARTHEST: f32 = 8.0;

/// The flat view's origin is a multiple of this many pixels.
const FLAT_ORIGIN_STEP: f64 = 256.0;

/// A line of sight. Its start is relative to the projection's origin.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub start: Vec3,
    pub direction: Vec3,
}

/// A camera's view of a picture, or of one piece of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    pub camera: Camera,
    /// The size that is drawn, in pixels. For a piece, it is the piece's size.
    pub size: UVec2,
    /// The whole world pixel that the camera looks at.
    pub centre: WorldPoint,
    /// A whole world pixel near the centre. The GPU works relative to it, so that nothing jitters far from the
    /// world's origin. In the flat view it moves in long steps, so that a scrolled frame's positions stay valid.
    pub origin: WorldPoint,
    /// The world's origin, in pixels of the flat picture. It is a whole number, so that art pixels align with output
    /// pixels.
    world_origin: DVec2,
    /// The centre of the whole picture, in pixels of this piece.
    middle: Vec2,
    /// The whole picture's size in pixels. `visible_height` is its height in world pixels.
    whole: Vec2,
    visible_height: f32,
}

impl Projection {
    pub fn new(camera: Camera, size: UVec2) -> Self {
        let centre = camera.centre.floor();
        let step = if camera.orbit.is_none() { FLAT_ORIGIN_STEP } else { 1.0 };
        Self {
            camera,
            size,
            centre: centre.as_vec2().into(),
            origin: ((centre / step).round() * step).as_vec2().into(),
            world_origin: (size.as_dvec2() / 2.0 - camera.centre * camera.scale).round(),
            middle: size.as_vec2() / 2.0,
            whole: size.as_vec2(),
            visible_height: (f64::from(size.y) / camera.scale) as f32,
        }
    }

    /// The projection of a rectangle of this picture.
    pub fn piece(&self, corner: UVec2, size: UVec2) -> Self {
        Self {
            size,
            world_origin: self.world_origin - corner.as_dvec2(),
            middle: self.middle - corner.as_vec2(),
            ..*self
        }
    }

    /// This view with one pixel for each square of `side` pixels, and the pixel of this picture at which the coarser
    /// one starts. In the flat view, the squares are aligned with the world.
    pub fn coarser(&self, side: f32) -> (Self, Vec2) {
        let wide = f64::from(side);
        let start = if self.camera.orbit.is_none() {
            self.world_origin
        } else {
            -self.place_in_picture().0.as_dvec2()
        };
        let corner = -(-start).rem_euclid(DVec2::splat(wide));
        let coarse = Self {
            camera: Camera { scale: self.camera.scale / wide, ..self.camera },
            size: (self.size.as_vec2() / side).ceil().as_uvec2() + 1,
            world_origin: (self.world_origin - corner) / wide,
            middle: (self.middle - corner.as_vec2()) / side,
            whole: self.whole / side,
            ..*self
        };
        (coarse, corner.as_vec2())
    }

    pub fn scale(&self) -> f32 {
        self.camera.scale as f32
    }

    /// Where a point of the flat view is in the picture.
    pub fn flat_pixel(&self, point: WorldPoint) -> Vec2 {
        (self.world_origin + point.to_vec2().as_dvec2() * self.camera.scale).as_vec2()
    }

    /// The point of the flat view that is at a pixel of the picture.
    pub fn flat_point(&self, pixel: Vec2) -> WorldPoint {
        ((pixel.as_dvec2() - self.world_origin) / self.camera.scale).as_vec2().into()
    }

    /// What the flat view shows of the world.
    pub fn flat_area(&self) -> WorldRect {
        WorldRect { min: self.flat_point(Vec2::ZERO), max: self.flat_point(self.size.as_vec2()) }
    }

    /// This piece's top left in the whole picture, and the whole picture's size.
    pub fn place_in_picture(&self) -> (Vec2, Vec2) {
        (self.whole / 2.0 - self.middle, self.whole)
    }

    /// What the flat view shows in the whole picture, of which this may be a piece.
    pub fn whole_flat_area(&self) -> WorldRect {
        WorldRect::new(self.flat_point(self.middle - self.whole / 2.0), self.whole / self.scale())
    }

    /// A scene point relative to the origin, as the GPU has it.
    pub fn relative(&self, point: Vec3) -> Vec3 {
        point - Vec3::new(self.origin.x, 0.0, self.origin.y)
    }

    /// The centre as a relative scene point, at height 0.
    pub fn relative_centre(&self) -> Vec3 {
        self.relative(Vec3::new(self.centre.x, 0.0, self.centre.y))
    }

    /// The matrix from relative scene points to clip space for the flat view, where height moves nothing.
    pub fn flat_matrix(&self) -> Mat4 {
        let per_px = self.clip_per_pixel() * self.scale();
        let origin = self.to_clip(self.flat_pixel(self.origin));
        Mat4::from_cols(Vec4::X * per_px.x, Vec4::ZERO, Vec4::Y * per_px.y, origin.extend(0.5).extend(1.0))
    }

    /// The matrix from relative scene points to clip space. Depth is reversed, so 1 is nearest.
    pub fn matrix(&self) -> Mat4 {
        let Some(orbit) = self.camera.orbit else { return self.flat_matrix() };
        let (right, up) = orbit.billboard_axes([1.0; 2]);
        let along = |axis: Vec3| axis.extend(-axis.dot(self.focus()));
        let toward_eye = along(right.cross(up));
        let (depth, w) = if orbit.perspective {
            (Vec4::W * NEAREST, Vec4::W - toward_eye / self.distance())
        } else {
            (Vec4::W / 2.0 + toward_eye / (2.0 * self.orthographic_reach()), Vec4::W)
        };
        let middle = self.to_clip(self.middle);
        let per_px = self.clip_per_pixel() * self.scale();
        let sheared = |axis: Vec3| along(axis) - toward_eye * orbit.toward_eye().dot(axis);
        Mat4::from_cols(
            w * middle.x + sheared(right) * per_px.x,
            w * middle.y - sheared(up) * per_px.y,
            depth,
            w,
        )
        .transpose()
    }

    /// Like [`Self::matrix`], but in the flat view height moves a point up the picture, and the south is nearer.
    pub fn depth_matrix(&self) -> Mat4 {
        /// The flat view's depth runs from 0 to 1 over this many pixels.
        const FLAT_DEPTH: f32 = 65_536.0;
        let mut matrix = self.matrix();
        if self.camera.orbit.is_none() {
            matrix.y_axis = -matrix.z_axis + Vec4::Z * (0.01 / FLAT_DEPTH);
            matrix.z_axis.z = FLAT_DEPTH.recip();
        }
        matrix
    }

    /// Where a scene point is in the picture, unless it is behind the eye.
    #[cfg(test)]
    pub fn pixel(&self, point: Vec3) -> Option<Vec2> {
        Self::pixel_through(&self.matrix(), self.size, self.relative(point))
    }

    /// Where a relative scene point is in a picture of `size`, given the projection's matrix. Returns `None` behind
    /// the eye.
    pub fn pixel_through(matrix: &Mat4, size: UVec2, point: Vec3) -> Option<Vec2> {
        let clip = *matrix * point.extend(1.0);
        (clip.w > NEAREST).then(|| (Vec2::new(clip.x, -clip.y) / clip.w + 1.0) * size.as_vec2() / 2.0)
    }

    /// How far the eye is from the focus.
    pub fn distance(&self) -> f32 {
        self.camera.orbit.unwrap_or(Orbit::DS).eye_distance(self.visible_height)
    }

    /// The picture's height at the focus, in world pixels.
    pub fn visible_height(&self) -> f32 {
        self.visible_height
    }

    /// How far behind the focus the view ends, in world pixels.
    pub fn farthest(&self) -> f32 {
        FARTHEST * self.visible_height
    }

    /// The line of sight through a pixel. In the flat view it runs straight down.
    pub fn ray(&self, pixel: Vec2) -> Ray {
        let orbit = self.camera.orbit.unwrap_or(Orbit::CLASSIC);
        let (right, up) = orbit.billboard_axes([1.0; 2]);
        let away = (pixel - self.middle) / self.scale();
        let toward_eye = orbit.toward_eye();
        let on_sheet = self.focus() + right * away.x - up * away.y;
        let start = if orbit.perspective {
            self.focus() + toward_eye * self.distance()
        } else {
            on_sheet + toward_eye * self.orthographic_reach()
        };
        Ray {
            start,
            direction: if orbit.perspective {
                (on_sheet - start).normalize()
            } else {
                -toward_eye.normalize()
            },
        }
    }

    /// Where the line of sight through a pixel meets a level plane, if it does so ahead.
    pub fn on_plane(&self, pixel: Vec2, height: f32) -> Option<WorldPoint> {
        if self.camera.orbit.is_none() {
            return Some(self.flat_point(pixel));
        }
        let Ray { start, direction } = self.ray(pixel);
        let length = (height - start.y) / direction.y;
        (length.is_finite() && length >= 0.0).then(|| self.origin + (start + direction * length).xz())
    }

    /// Bounds on the ground for everything that can show between two heights.
    pub fn area(&self, heights: [f32; 2]) -> WorldRect {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| corner * self.size.as_vec2());
        let is_perspective = self.camera.orbit.is_some_and(|orbit| orbit.perspective);
        let ahead = self.ray(self.middle).direction;
        let points = corners.into_iter().flat_map(|pixel| {
            let Ray { start, direction } = self.ray(pixel);
            // A line of sight that passes over the horizon, or near it, ends where the view does.
            let longest = (self.distance() + self.farthest()) / direction.dot(ahead);
            heights.map(|height| {
                let length = if direction.y < 0.0 {
                    ((height - start.y) / direction.y).clamp(0.0, longest)
                } else {
                    longest
                };
                let met = self.on_plane(pixel, height).filter(|_| !is_perspective);
                met.unwrap_or(self.origin + (start + direction * length).xz()).to_vec2()
            })
        });
        let (min, max) = points
            .fold((Vec2::INFINITY, Vec2::NEG_INFINITY), |(min, max), point| (min.min(point), max.max(point)));
        WorldRect { min: min.into(), max: max.into() }
    }

    /// The relative scene point at the picture's centre.
    fn focus(&self) -> Vec3 {
        let focus = ((self.middle.as_dvec2() - self.world_origin) / self.camera.scale
            - self.origin.to_vec2().as_dvec2())
        .as_vec2();
        Vec3::new(focus.x, 0.0, focus.y)
    }

    fn orthographic_reach(&self) -> f32 {
        ORTHOGRAPHIC_DEPTH.0 * self.visible_height + ORTHOGRAPHIC_DEPTH.1
    }

    fn clip_per_pixel(&self) -> Vec2 {
        Vec2::new(2.0, -2.0) / self.size.as_vec2()
    }

    fn to_clip(self, pixel: Vec2) -> Vec2 {
        pixel * self.clip_per_pixel() + Vec2::new(-1.0, 1.0)
    }
}
