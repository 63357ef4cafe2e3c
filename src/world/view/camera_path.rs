//! Where a saved camera is at any time, and the hour and the weather that it sets.

use glam::{DVec2, UVec2};

use super::camera::{Camera, Orbit, SCALE_RANGE};
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::curve::DAY_HOURS;
use crate::model::map::camera::{CameraKey, CameraProjection, CameraView, SavedCamera};
use crate::world::atmosphere::moment::Moment;

impl CameraView {
    pub fn from_orbit(orbit: Option<Orbit>) -> Self {
        let Some(Orbit { yaw, pitch, perspective, field_of_view, lens_shift }) = orbit else {
            return Self::default();
        };
        let projection =
            if perspective { CameraProjection::Perspective } else { CameraProjection::Orthographic };
        Self { projection, yaw, pitch, field_of_view, lens_shift: lens_shift.into(), ..Self::default() }
    }

    pub fn orbit(&self) -> Option<Orbit> {
        let orbit = Orbit { perspective: self.projection == CameraProjection::Perspective, ..Orbit::DS };
        (self.projection != CameraProjection::Flat)
            .then(|| orbit.at(self.yaw, self.pitch).with_lens(self.field_of_view, self.lens_shift))
    }
}

impl CameraKey {
    /// Moves the key to where a camera is, for a picture of `size`.
    pub fn set_camera(&mut self, camera: Camera, size: UVec2) {
        [self.x, self.y] = camera.centre.as_vec2().into();
        self.height = (f64::from(size.y) / camera.scale) as f32;
        self.view = CameraView::from_orbit(camera.orbit);
    }
}

impl SavedCamera {
    fn keys_in_order(&self) -> Vec<&CameraKey> {
        let mut keys: Vec<&CameraKey> = self.keys.iter().collect();
        keys.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        keys
    }

    /// The camera at a time, for a picture of `size`. It starts and ends at rest, and turns the shorter way between
    /// keys. Returns `None` if there are no keys.
    pub fn camera_at(&self, seconds: f32, size: UVec2) -> Option<Camera> {
        let keys = self.keys_in_order();
        let last =
            keys[keys.iter().rposition(|key| key.seconds <= seconds).or((!keys.is_empty()).then_some(0))?];
        let curve = |value: fn(&CameraKey) -> f32| {
            spline(&Vec::from_iter(keys.iter().map(|key| [key.seconds, value(key)])), seconds)
        };
        let mut yaw = keys[0].view.yaw;
        let yaws = keys.iter().map(|key| {
            yaw += (key.view.yaw - yaw + 180.0).rem_euclid(360.0) - 180.0;
            [key.seconds, yaw]
        });
        let view = CameraView {
            yaw: spline(&yaws.collect::<Vec<_>>(), seconds),
            pitch: curve(|key| key.view.pitch),
            field_of_view: curve(|key| key.view.field_of_view),
            lens_shift: [curve(|key| key.view.lens_shift[0]), curve(|key| key.view.lens_shift[1])],
            ..last.view.clone()
        };
        let height =
            last.height.max(1.0) * (curve(|key| key.height.max(1.0).ln()) - last.height.max(1.0).ln()).exp();
        Some(Camera {
            centre: DVec2::new(curve(|key| key.x).into(), curve(|key| key.y).into()),
            scale: (f64::from(size.y) / f64::from(height)).clamp(SCALE_RANGE.0, SCALE_RANGE.1),
            orbit: view.orbit(),
        })
    }

    /// `base` with the hour and the weather that the keys set at a time.
    pub fn moment_at(&self, seconds: f32, base: &Moment, atmosphere: &Atmosphere) -> Moment {
        let keys = self.keys_in_order();
        let mut moment = base.clone();
        if let Some((from, to, share)) =
            between(keys.iter().filter_map(|key| Some((key.seconds, key.hour?))), seconds)
        {
            moment.hour = (from + (to - from).rem_euclid(DAY_HOURS) * share).rem_euclid(DAY_HOURS);
        }
        let weathers = keys
            .iter()
            .filter_map(|key| Some((key.seconds, atmosphere.weather(&key.weather)?.name.as_str())));
        between(weathers, seconds).map_or(moment.clone(), |(from, to, share)| {
            moment.between_weathers(atmosphere, [from, to], share)
        })
    }
}

/// The values of the keys before and after a time, and how far the time is from the one to the other.
fn between<T: Copy>(keys: impl Iterator<Item = (f32, T)> + Clone, seconds: f32) -> Option<(T, T, f32)> {
    let before = keys.clone().take_while(|(time, _)| *time <= seconds).last();
    let after = keys.clone().find(|(time, _)| *time > seconds);
    let ((start, from), (end, to)) = before.or(after).zip(after.or(before))?;
    Some((from, to, if end > start { (seconds - start) / (end - start) } else { 0.0 }))
}

/// A smooth curve through times and values, which never overshoots them.
fn spline(points: &[[f32; 2]], time: f32) -> f32 {
    let next = points.partition_point(|point| point[0] <= time);
    if next == 0 || next == points.len() {
        return points[next.saturating_sub(1)][1];
    }
    let secant = |index: usize| {
        (points[index + 1][1] - points[index][1]) / (points[index + 1][0] - points[index][0]).max(1e-6)
    };
    let slope = |index: usize| match (index > 0 && index + 1 < points.len())
        .then(|| (secant(index - 1), secant(index)))
    {
        Some((before, after)) if before * after > 0.0 => 2.0 * before * after / (before + after),
        _ => 0.0,
    };
    let ([start, from], [end, to]) = (points[next - 1], points[next]);
    let (length, share) = (end - start, (time - start) / (end - start));
    let bend = (1.0 - share) * slope(next - 1) - share * slope(next);
    from + (to - from) * share * share * (3.0 - 2.0 * share) + length * share * (1.0 - share) * bend
}
