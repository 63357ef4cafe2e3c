//! The cameras that a level's map has saved.

use glam::DVec2;

use super::camera::Camera;
use super::error::{Cause, Error};
use super::level::Level;
use crate::model::map::camera::SavedCamera;
use crate::world::simulation::walk;

impl Level {
    /// The name of each camera that the map has saved, with the length of its path in seconds. A still camera's is 0.
    pub fn cameras(&self) -> Vec<(String, f32)> {
        self.map().settings.cameras.iter().map(|camera| (camera.name.clone(), camera.duration())).collect()
    }

    /// A saved camera, some seconds along its path, for a picture of this width and height. The level takes any hour and
    /// weather that the path sets.
    pub fn play_camera(&mut self, name: &str, seconds: f32, size: [u32; 2]) -> Result<Camera, Error> {
        let saved = self.saved_camera(name)?.clone();
        let seconds = seconds.max(0.0);
        self.moment = saved.moment_at(seconds, &self.moment, self.atmosphere());
        Ok(saved.camera_at(seconds, size.into()).map_or_else(|| self.fit(size), Camera::from_inner))
    }

    /// Moves a camera after the player's `feet` for some seconds, as the map's settings say. With infinite `seconds`, the
    /// camera jumps there and takes the map's own angle, as it should at the start and after a door.
    pub fn follow(&self, camera: &mut Camera, feet: [f64; 2], seconds: f32, size: [u32; 2]) {
        self.follow_at_scale(camera, feet, seconds, (size, walk::usual_scale(self.map(), size.into())));
    }

    pub(crate) fn follow_at_scale(
        &self,
        camera: &mut Camera,
        feet: [f64; 2],
        seconds: f32,
        (size, scale): ([u32; 2], f64),
    ) {
        let mut inner = Camera { scale, ..*camera }.inner();
        if seconds.is_infinite() {
            inner.orbit = self.map().settings.follow_camera.view.orbit();
        }

        let feet = Some(DVec2::from(feet)).filter(|feet| feet.is_finite()).unwrap_or(inner.centre);
        walk::track_player(&mut inner, self.joined.map(self.map()), size.into(), feet, seconds.max(0.0));
        *camera = Camera::from_inner(inner);
    }

    pub(crate) fn saved_camera(&self, name: &str) -> Result<&SavedCamera, Error> {
        let cameras = &self.map().settings.cameras;
        cameras
            .iter()
            .find(|camera| camera.name == name)
            .or_else(|| cameras.iter().find(|camera| camera.name.eq_ignore_ascii_case(name)))
            .ok_or_else(|| {
                let known: Vec<String> =
                    cameras.iter().map(|camera| format!("\"{}\"", camera.name)).collect();
                Error::new(Cause::Camera {
                    name: name.into(),
                    known: if known.is_empty() { "none".into() } else { known.join(", ") },
                })
            })
    }
}
