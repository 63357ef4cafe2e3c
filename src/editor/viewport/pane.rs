//! One viewport's camera and size.

use std::collections::HashMap;

use egui::PointerButton;
use egui::Pos2;
use egui::Rect;
use glam::{UVec2, Vec2};

use super::judging::preview::{Comparison, PreviewSettings};
use super::screen::Screen;
use crate::export::sequence::series::View;
use crate::model::map::Map;
use crate::model::space::{CellPos, WorldPoint};
use crate::world::scene::{self, Options};
use crate::world::view::camera::{Camera, Orbit, SCALE_RANGE};
use crate::world::view::projection::Projection;

/// The zoom stops at scales of 1 and above. Below 1 there are two stops for each halving.
const ZOOM_STOPS: [f64; 13] = [1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0, 64.0];
/// A fitted map takes this share of the viewport.
const FIT_SHARE: f64 = 0.96;

/// The action of a held mouse button in a viewport.
#[derive(Clone, Copy)]
pub enum Drag {
    Pan(PointerButton, Pos2),
    Orbit(PointerButton, Pos2),
    Tool,
}

/// One view of the map.
pub struct Viewport {
    pub camera: Camera,
    /// The viewport's rectangle when it was last drawn, in points. `size` is its size in pixels.
    pub rect: Rect,
    pub(super) size: UVec2,
    /// The device pixels that one pixel of art takes at 100%. It is a whole number, so that art stays crisp.
    pub(super) density: f64,
    /// The camera that `fit` last produced. Until the camera moves, resizing the viewport fits the map again.
    fitted: Option<Camera>,
    /// The name of the map shown. `cameras` holds the last camera of each other map.
    map: Option<String>,
    cameras: HashMap<String, Camera>,
    /// The orbit to restore when the view switches back to 3D.
    last_orbit: Orbit,
    /// The camera to restore when the walk-through ends.
    pub(super) before_walk: Option<Camera>,
    pub(super) drag: Option<Drag>,
    /// Accumulated wheel movement that is less than one zoom step.
    pub(super) wheel: f32,
    pub screen: Screen,
    pub preview: PreviewSettings,
    /// The picture to the left of the wipe.
    pub compared: Screen,
}

impl Viewport {
    pub fn new(in_3d: bool) -> Self {
        Self {
            camera: Camera { orbit: in_3d.then_some(Orbit::DS), ..Camera::at(WorldPoint::default(), 1.0) },
            rect: Rect::NOTHING,
            size: UVec2::ONE,
            density: 1.0,
            fitted: None,
            map: None,
            cameras: HashMap::new(),
            last_orbit: Orbit::DS,
            before_walk: None,
            drag: None,
            wheel: 0.0,
            screen: Screen::default(),
            preview: PreviewSettings::default(),
            compared: Screen::default(),
        }
    }

    pub fn is_3d(&self) -> bool {
        self.camera.orbit.is_some()
    }

    pub fn toggle_3d(&mut self) {
        match self.camera.orbit.take() {
            Some(orbit) => self.last_orbit = orbit,
            None => self.camera.orbit = Some(self.last_orbit),
        }
    }

    pub fn projection(&self) -> Projection {
        Projection::new(self.camera, self.size)
    }

    /// The viewport's view, for rendering a day sheet or a timelapse: full quality, with no wipe.
    pub fn view(&self, options: &Options) -> View {
        View {
            camera: self.camera,
            size: self.size,
            options: Options {
                wipe: 0.0,
                quality: scene::Quality::Full,
                solo: None,
                listener: None,
                false_color: false,
                ..self.preview.applied_to(options)
            },
        }
    }

    pub fn reset(&mut self) {
        self.cameras.clear();
        (self.map, self.before_walk) = (None, None);
        self.invalidate();
    }

    /// Drops the pictures, and a comparison with a map that is no longer shown.
    pub fn invalidate(&mut self) {
        self.screen.invalidate();
        self.compared.invalidate();
        if matches!(self.preview.comparison, Comparison::Remembered(_)) {
            self.preview.comparison = Comparison::NoEffects;
        }
    }

    /// Goes on to a neighbouring map with the same picture. `shift` turns positions on the old map into those on the new.
    pub(super) fn carry_into(&mut self, map: &str, shift: glam::DVec2) {
        if let Some(old) = self.map.replace(map.into()) {
            self.cameras.insert(old, self.before_walk.take().unwrap_or(self.camera));
        }
        self.camera.centre += shift;
        self.fitted = None;
    }

    pub fn fit(&mut self, map: &Map) {
        self.camera = Camera::fitting(scene::canvas(&map.settings), self.size, self.camera.orbit);
        let scale = self.camera.scale * FIT_SHARE;
        // An integer scale draws every pixel of the art at the same size, which is worth a wider margin.
        let whole = self.camera.scale.floor();
        self.camera.scale =
            if whole > 0.8 * self.camera.scale && !self.is_3d() { whole } else { scale.max(SCALE_RANGE.0) };
        self.fitted = Some(self.camera);
    }

    /// Centres the view on a cell, and zooms in if the cell would be too small to see.
    pub fn look_at(&mut self, map: &Map, cell: CellPos) {
        const CELL_PX: f64 = 32.0;
        let size = map.settings.tile_size();
        self.camera.centre = (cell.corner(size) + size / 2.0).to_vec2().as_dvec2();
        self.camera.scale = self.camera.scale.max((CELL_PX * self.density / f64::from(size.y)).ceil());
    }

    /// The zoom as the designer sees it, which does not depend on the screen's density.
    pub fn zoom_percent(&self) -> f64 {
        self.camera.scale / self.density * 100.0
    }

    pub fn show_actual_size(&mut self) {
        self.camera.scale = self.density;
    }

    /// Zooms in or out by steps, about the pixel `about` or else about the centre.
    pub fn zoom(&mut self, steps: i32, about: Option<Vec2>) {
        let fractions = (1..=28).map(|halvings| {
            if halvings % 2 == 0 { 0.5_f64.powi(halvings / 2) } else { 0.75 * 0.5_f64.powi(halvings / 2) }
        });
        let stops = fractions.rev().chain(ZOOM_STOPS).map(|stop| stop * self.density);
        let (scale, count) = (self.camera.scale, steps.unsigned_abs() as usize);
        let next = if steps > 0 {
            stops.filter(|stop| *stop > scale * 1.01).take(count).last()
        } else {
            stops.rev().filter(|stop| *stop < scale / 1.01).take(count).last()
        };
        self.scale_to(next.unwrap_or(scale), about);
    }

    pub(super) fn scale_to(&mut self, scale: f64, about: Option<Vec2>) {
        let under = |viewport: &Self| viewport.projection().on_plane(about?, 0.0);
        let before = under(self);
        self.camera.scale = scale.clamp(SCALE_RANGE.0, SCALE_RANGE.1);
        if let Some((before, after)) = before.zip(under(self)) {
            self.camera.centre += (before - after).as_dvec2();
        }
    }

    /// Sets the viewport's rectangle and size. If the map has changed, switches to that map's camera.
    pub(super) fn place(&mut self, rect: Rect, size: UVec2, name: &str, map: &Map) {
        let was_fitted = self.fitted == Some(self.camera) && size != self.size;
        (self.rect, self.size) = (rect, size);
        if self.map.as_deref() != Some(name) {
            let walking = self.before_walk.map(|_| self.camera);
            let camera = self.before_walk.take().unwrap_or(self.camera);
            self.cameras.extend(self.map.replace(name.into()).map(|old| (old, camera)));
            let start = map.settings.start.view.map(|[x, y, scale]| Camera {
                orbit: camera.orbit,
                ..Camera::at(WorldPoint::new(x, y), f64::from(scale) * self.density)
            });
            match self.cameras.get(name).copied().or(start) {
                Some(camera) => self.camera = camera,
                None => self.fit(map),
            }
            // A walker who has come through a door keeps the zoom and the angle.
            if let Some(walking) = walking {
                self.before_walk = Some(std::mem::replace(&mut self.camera, walking));
            }
        } else if was_fitted {
            self.fit(map);
        }
    }
}
