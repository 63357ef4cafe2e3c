//! Draws a scene: culls it, uploads it, and runs the passes.

use crate::render::rasteriser::Rasteriser;
use crate::render::redraw::{LastFrame, Redraw, Scroll};
use crate::world::view::culling::Frustum;

use std::collections::HashSet;
use web_time::Instant;

use super::frame_context::FrameContext;
use super::gpu::Gpu;
use super::gpu::bind_group_cache::BindGroupCache;
use super::gpu::device::texture_bytes;
use super::gpu::layouts::records::MAX_INDEXED_QUADS;
use super::gpu::pass_timer::PassTimer;
use super::gpu::quad_indices::QuadIndices;
use super::pass::Pass;
use super::resources::scene_resources::SceneResources;
use super::resources::targets::TargetPool;
use super::statistics::{Memory, Statistics};
use super::{passes, recording};
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::atmosphere::weather_params::FeatureFlags;
use crate::world::scene::{Quality, Scene};
use crate::world::view::draw_list::{DrawList, VisibleQuads};

/// Draws scenes. The viewport, the command line and games all draw through this type.
pub struct Renderer {
    pub gpu: Gpu,
    /// Whether each frame waits for the GPU, to measure its passes.
    pub times_passes: bool,
    /// What the last frame cost.
    pub statistics: Statistics,
    /// The most quads in one draw list.
    pub(crate) max_quads: u32,
    pub(crate) rasteriser: Rasteriser,
    /// Only a software driver keeps the last frame. A GPU draws a whole one sooner than the CPU compares two.
    pub(crate) last_frame: Option<LastFrame>,
    resources: SceneResources,
    targets: TargetPool,
    bind_groups: BindGroupCache,
    passes: Vec<Box<dyn Pass>>,
    /// The kinds of lit frame drawn so far: their features, their quality, and whether they were in 3D.
    seen_kinds: HashSet<(FeatureFlags, Quality, bool)>,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        let passes = passes::all(&gpu);
        Self {
            times_passes: false,
            statistics: Statistics::default(),
            max_quads: MAX_INDEXED_QUADS,
            rasteriser: Rasteriser::for_device(&gpu),
            last_frame: (gpu.device.adapter_info().device_type == wgpu::DeviceType::Cpu)
                .then(LastFrame::default),
            resources: SceneResources::new(&gpu),
            targets: TargetPool::new(passes.iter().flat_map(|pass| pass.targets()).copied().collect()),
            bind_groups: BindGroupCache::default(),
            passes,
            seen_kinds: HashSet::new(),
            gpu,
        }
    }

    /// Draws `scene` into `target`. `registry` holds the pictures that the scene's quads refer to.
    ///
    /// Returns a note for the user if a budget on the GPU overflowed.
    pub fn render(
        &mut self,
        scene: &Scene,
        registry: &SpriteRegistry,
        target: &wgpu::Texture,
    ) -> Option<String> {
        let start = Instant::now();
        let last_frame = self.last_frame.as_mut().filter(|_| self.rasteriser == Rasteriser::Hardware);
        // The statistics are those of a whole frame.
        let redraw =
            last_frame.map(|last| last.replace(scene, registry.revision, &self.targets, self.times_passes));
        let redraw = redraw.unwrap_or_else(|| Redraw::whole(scene));
        let (visible, rasteriser) = self.cull(scene, &redraw);
        self.targets.select(scene.projection.size);
        self.scroll(&redraw.scrolls);
        let art_fits = self.resources.upload(&self.gpu, scene, registry, &visible, &redraw.corners);
        let timer = self.run_passes(scene, (&visible, rasteriser, &redraw), target);
        self.bind_groups.drop_unused();
        self.statistics =
            Statistics { drawn_share: redraw.share_of(scene), ..self.measure(scene, &visible, timer, start) };
        (!art_fits).then(|| {
            format!(
                "the map's art is past the budget of {} MiB, and some of it is left out",
                self.resources.atlas.budget
            )
        })
    }

    /// Limits the memory of the atlas, in MiB.
    pub fn set_art_budget(&mut self, budget: u32) {
        self.resources.atlas.budget = budget;
    }

    /// Makes the next frame trace every shadow.
    #[cfg(test)]
    pub fn clear_light_cache(&mut self) {
        self.resources.light_cache = super::resources::light_cache::LightCache::new(&self.gpu);
    }

    /// An intermediate target as the last frame left it.
    pub fn target(&self, name: &str) -> Option<&wgpu::Texture> {
        self.targets.get(&self.gpu, name).map(wgpu::TextureView::texture)
    }

    /// Moves what the targets keep. It is submitted by itself, because a pass may write to a target through the queue.
    fn scroll(&mut self, scrolls: &[Scroll]) {
        if !scrolls.is_empty() {
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            for scroll in scrolls {
                self.targets.scroll(&self.gpu, &mut encoder, scroll.target, scroll.size, scroll.shift);
            }
            self.gpu.queue.submit([encoder.finish()]);
        }
    }

    /// The quads to draw, and the rasteriser that can draw them.
    fn cull(&self, scene: &Scene, redraw: &Redraw) -> (VisibleQuads, Rasteriser) {
        let sight = if redraw.is_partial {
            let pieces = redraw.art.iter().map(|own| scene.projection.piece(own.corner, own.size));
            Frustum::Pieces(pieces.map(|piece| Frustum::new(&piece)).collect())
        } else {
            Frustum::new(&scene.projection)
        };
        let may_be_tiled = self.rasteriser == Rasteriser::Tiled && scene.is_lit() && !scene.shows_geometry();
        let unculled = may_be_tiled.then(|| VisibleQuads::unculled(scene, &sight));
        match unculled.filter(|visible| passes::fits_tiles(&visible.draw_lists[0], self.max_quads)) {
            Some(visible) => (visible, Rasteriser::Tiled),
            None => (VisibleQuads::culled(scene, &sight, self.max_quads), Rasteriser::Hardware),
        }
    }

    fn run_passes(
        &mut self,
        scene: &Scene,
        (visible, rasteriser, redraw): (&VisibleQuads, Rasteriser, &Redraw),
        target: &wgpu::Texture,
    ) -> PassTimer {
        let size = scene.projection.size;
        let low_resolution =
            scene.upscale.map(|_| self.targets.low_resolution(&self.gpu, size, target.format()));
        let frame = FrameContext {
            gpu: &self.gpu,
            scene,
            resources: &self.resources,
            targets: &self.targets,
            bind_groups: &self.bind_groups,
            draw_list: &visible.draw_lists[0],
            output: low_resolution.as_ref().unwrap_or(target),
            final_output: target,
            redraw,
            is_tiled: rasteriser == Rasteriser::Tiled,
        };
        let will_compile =
            scene.is_lit() && self.seen_kinds.insert((scene.features, scene.quality, scene.is_3d()));
        // A browser has no threads, and compiles in the background by itself.
        if will_compile && !self.times_passes && cfg!(not(target_arch = "wasm32")) {
            recording::record_in_parallel(&mut self.passes, &frame, &visible.draw_lists)
        } else {
            recording::record_in_order(&mut self.passes, &frame, &visible.draw_lists, self.times_passes)
        }
    }

    fn measure(&self, scene: &Scene, visible: &VisibleQuads, timer: PassTimer, start: Instant) -> Statistics {
        let runs = visible.draw_lists.iter().flat_map(|list| &list.runs);
        Statistics {
            cpu: (start.elapsed() - timer.waited).as_secs_f64() * 1e3,
            passes: timer.read(&self.gpu),
            drawn_share: 1.0,
            draws: runs.map(|(_, quads)| QuadIndices::calls(quads)).sum::<usize>()
                + usize::from(!visible.draw_lists[0].ranges.is_empty())
                + scene.meshes.batches.len(),
            quads: visible.draw_lists.iter().map(DrawList::quad_count).sum(),
            sprites: scene.sprites.len(),
            models: scene.meshes.batches.iter().map(|batch| batch.instances.len()).sum(),
            triangles: scene.meshes.batches.iter().map(|batch| batch.triangles()).sum(),
            lamps: scene.lights.lamps.len(),
            casters: scene.lights.occluders.len(),
            particles: scene.emitters.iter().map(|emitter| emitter.count() as usize).sum(),
            memory: Memory {
                chunks: self.resources.quads.bytes() + self.resources.meshes.bytes(),
                art: texture_bytes(self.resources.atlas.view.texture()),
                targets: self.targets.bytes() + self.resources.light_cache.bytes(),
            },
        }
    }
}
