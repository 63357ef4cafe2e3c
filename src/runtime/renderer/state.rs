//! The renderer of the public API: what it holds, and what it reports.

use crate::render::gpu::device::Gpu;
use crate::render::overlay::{DepthWriter, OverlayRenderer};
use crate::render::renderer;
use crate::runtime::error::Error;
use crate::world::budgets::Budgets;

/// Draws levels and overlays.
pub struct Renderer {
    pub(super) gpu: Gpu,
    pub(super) budgets: Budgets,
    /// This is made for the first level that is drawn, so that a renderer of overlays starts at once.
    pub(super) levels: Option<renderer::Renderer>,
    pub(super) overlays: OverlayRenderer,
    pub(super) depth: DepthWriter,
    /// The texture that a level is drawn into on its way to a part of a target.
    pub(super) part: Option<wgpu::Texture>,
    pub(super) warnings: Vec<String>,
    pub(super) statistics: Statistics,
}

/// The work that a frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Statistics {
    /// The CPU time that the frame took to build and submit, in milliseconds.
    pub cpu_milliseconds: f64,
    /// The draw calls for the level's quads and for the overlay.
    pub draw_calls: usize,
    /// The level's quads that were sent to be drawn, which include its characters and the game's sprites. A discrete GPU culls
    /// some of them itself.
    pub quads: usize,
    /// The lamps that reached into the view.
    pub lamps: usize,
    /// The particles that were computed.
    pub particles: usize,
    /// The overlay's sprites, rectangles, tiles and letters that were drawn.
    pub overlay_drawn: usize,
    /// Those that were not, because they were outside the picture, past a budget, or of a freed image.
    pub overlay_culled: usize,
    /// The bytes of the overlay's images that were sent to the GPU.
    pub overlay_uploaded: u64,
    /// The bytes of GPU memory that art, geometry and intermediate pictures take.
    pub memory: u64,
}

impl Renderer {
    /// A renderer on a game's own device, which needs wgpu's default limits and no optional feature.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let gpu = Gpu { device: device.clone(), queue: queue.clone() };
        Self {
            overlays: OverlayRenderer::new(&gpu),
            depth: DepthWriter::new(&gpu),
            gpu,
            budgets: Budgets::DEFAULT,
            levels: None,
            part: None,
            warnings: Vec::new(),
            statistics: Statistics::default(),
        }
    }

    /// A renderer on a device of its own, which needs no display.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn headless() -> Result<Self, Error> {
        let gpu = Gpu::headless().map_err(Error::new)?;
        Ok(Self::new(&gpu.device, &gpu.queue))
    }

    /// This renderer with other budgets than [`Budgets::DEFAULT`].
    #[must_use]
    pub fn with_budgets(mut self, budgets: Budgets) -> Self {
        self.set_budgets(budgets);
        self
    }

    /// Changes the budgets, from the next frame on.
    pub fn set_budgets(&mut self, budgets: Budgets) {
        self.levels.take_if(|_| budgets.art_memory != self.budgets.art_memory);
        self.budgets = budgets;
    }

    /// Warnings about anything that the last frame thinned out or omitted because a budget overflowed.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The work that the last frame took.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    pub(crate) fn for_levels(&mut self) -> Result<&mut renderer::Renderer, Error> {
        if self.budgets.art_memory == 0 {
            return Err(Error::refused(
                "the renderer's budgets have no memory for a level's art, so it draws only overlays",
            ));
        }
        let inner = self.levels.get_or_insert_with(|| renderer::Renderer::new(self.gpu.clone()));
        inner.set_art_budget(self.budgets.art_memory);
        Ok(inner)
    }

    /// Starts a frame's report. With `has_level`, it takes over the figures of the level that has just been drawn.
    pub(super) fn begin_report(&mut self, has_level: bool, warnings: Vec<String>) {
        let own = self
            .levels
            .as_ref()
            .filter(|_| has_level)
            .map(|inner| inner.statistics.clone())
            .unwrap_or_default();
        let memory = own.memory.art + own.memory.chunks + own.memory.targets;
        self.statistics = Statistics {
            cpu_milliseconds: own.cpu,
            draw_calls: own.draws,
            quads: own.quads,
            lamps: own.lamps,
            particles: own.particles,
            memory,
            ..Statistics::default()
        };
        self.warnings = warnings;
    }
}
