//! Composes a map into a scene and hands that to the renderer. Games, the editor and the exporters all draw
//! this way.

use web_time::Instant;

use glam::Vec3;
use image::RgbaImage;

use crate::model::atmosphere::Look;
use crate::model::map::Map;
use crate::model::project::Project;
use crate::render::capture;
use crate::render::gpu::GpuError;
use crate::render::renderer::Renderer;
use crate::world::cache::map_cache::MapCache;
use crate::world::compose::compose_with;
use crate::world::frame_items::FrameItems;
use crate::world::neighbours::joined::JoinedMap;
use crate::world::scene::{DebugView, Options, Scene, ViewParams};

/// A map that is ready to be drawn: its project, its cache, and whatever a game adds to the frame.
pub struct MapView<'a> {
    pub project: &'a Project,
    pub map: &'a Map,
    pub cache: &'a mut MapCache,
    pub items: FrameItems<'a>,
    /// Whether captures are drawn in small pieces, and the cache keeps only what the last piece used.
    pub saves_memory: bool,
}

impl<'a> MapView<'a> {
    pub fn new(project: &'a Project, map: &'a Map, cache: &'a mut MapCache) -> Self {
        Self { project, map, cache, items: FrameItems::default(), saves_memory: false }
    }

    /// A view of a map with its neighbours round it.
    pub fn joined(project: &'a Project, own: &'a Map, joined: &'a mut JoinedMap) -> Self {
        let (map, cache) = joined.with_cache(own);
        Self::new(project, map, cache)
    }

    /// The scene of one frame, at the size that it is drawn at.
    pub fn compose(&mut self, params: &ViewParams) -> Scene {
        let reduced = params.resampled(self.project.atmosphere_of(self.map));
        let projection = reduced.map_or(params.projection, |(projection, _)| projection);
        let scene = compose_with(
            self.cache,
            self.project,
            self.map,
            &ViewParams { projection, ..*params },
            self.items,
        );
        Scene { upscale: reduced.map(|(_, upscale)| upscale), ..scene }
    }

    /// Draws one frame into a texture of the projection's size, and returns the scene that was drawn.
    pub fn draw(&mut self, renderer: &mut Renderer, params: &ViewParams, target: &wgpu::Texture) -> Scene {
        let start = Instant::now();
        let mut scene = self.compose(params);
        let composing = start.elapsed();

        if let Some(note) = renderer.render(&scene, &self.cache.registry, target) {
            scene.add_note(note);
        }
        if self.saves_memory {
            self.cache.keep_only_last_frame();
        }
        renderer.statistics.cpu += composing.as_secs_f64() * 1e3;
        scene
    }

    /// Draws a picture of any size into memory, with straight alpha. Also returns notes on budgets that
    /// overflowed.
    pub fn capture(
        &mut self,
        renderer: &mut Renderer,
        params: &ViewParams,
    ) -> Result<(RgbaImage, Vec<String>), GpuError> {
        let size = params.projection.size;
        capture::check_size(size)?;
        let mut pixels = Vec::with_capacity(4 * size.x as usize * size.y as usize);
        let notes = self.capture_bands(renderer, params, |band| pixels.extend_from_slice(band))?;
        Ok((RgbaImage::from_raw(size.x, size.y, pixels).unwrap_or_default(), notes))
    }

    /// Like [`Self::capture`], but hands the picture to `take` from the top, in bands of whole rows.
    pub fn capture_bands(
        &mut self,
        renderer: &mut Renderer,
        params: &ViewParams,
        take: impl FnMut(&mut Vec<u8>),
    ) -> Result<Vec<String>, GpuError> {
        let look = params.options.look.unwrap_or(self.default_look());
        let overlaps = look == Look::Lit || (params.options.post && look != Look::Art);
        let saves_memory = self.saves_memory;
        let mut notes = Vec::new();
        let draw = |renderer: &mut Renderer, projection, target: &wgpu::Texture| {
            notes.extend(self.draw(renderer, &ViewParams { projection, ..*params }, target).notes);
        };
        capture::capture_bands(renderer, &params.projection, overlaps, saves_memory, draw, take)?;
        notes.sort();
        notes.dedup();
        Ok(notes)
    }

    /// Hands `take` a value for the scene point that each pixel shows, from the top, in bands of whole rows.
    pub fn capture_points<T: Clone>(
        &mut self,
        renderer: &mut Renderer,
        params: &ViewParams,
        convert: impl Fn(Option<Vec3>) -> T,
        take: impl FnMut(&[T]),
    ) -> Result<(), GpuError> {
        // A debug view fills the G-buffer in any look, and at full resolution.
        let options = &Options { debug: Some(DebugView::Height), ..params.options.clone() };
        let draw = |renderer: &mut Renderer, projection, target: &wgpu::Texture| {
            self.draw(renderer, &ViewParams { projection, options, ..*params }, target);
        };
        capture::capture_points(renderer, &params.projection, draw, convert, take)
    }

    fn default_look(&self) -> Look {
        self.project.atmosphere_of(self.map).look
    }
}
