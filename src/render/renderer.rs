//! The passes, and the order that they run in.

use std::collections::HashSet;

use super::atlas::Atlas;
use super::bloom::BloomPass;
use super::buffer::FrameBuffer;
use super::chunks::Chunks;
use super::climate::ClimateTextures;
use super::coat::CoatPass;
use super::corners::Corners;
use super::enlarge::EnlargePass;
use super::frame::{Frame, FrameContext};
use super::gpu::Gpu;
use super::light::LightPass;
use super::particles::ParticlePass;
use super::pools::PoolPass;
use super::positions::PositionPass;
use super::post::PostPass;
use super::quads::QuadPass;
use super::recording::{self, Stretch};
use super::shade::ShadePass;
use super::sky::SkyPass;
use super::statistics::{Memory, Statistics, bytes_of};
use super::table::Table;
use super::targets::Targets;
use crate::model::atmosphere::Look;
use crate::model::map::Map;
use crate::model::project::Project;
use crate::world::atmosphere::climate::Needs;
use crate::world::cache::map_cache::MapCache;
use crate::world::compose::compose;
use crate::world::lighting::caster::Caster;
use crate::world::lighting::lamps::Lamp;
use crate::world::scene::{Quality, Scene, ViewParams};
use crate::world::view::culling::{ROUND, Visible};

/// Targets are kept for this many sizes, so that viewports side by side do not evict each other.
const KEPT_SIZES: usize = 4;

/// A map, and what has been derived from it.
pub struct Subject<'a> {
    pub project: &'a Project,
    pub map: &'a Map,
    pub cache: &'a mut MapCache,
}

/// Draws maps. The viewport, the command line and games all draw through this.
pub struct Renderer {
    pub gpu: Gpu,
    /// Whether each frame waits for the GPU, to learn what its passes took.
    pub times_passes: bool,
    /// Of the last frame.
    pub statistics: Statistics,
    /// The most quads that one pass draws.
    pub(super) round: u32,
    uniforms: FrameBuffer,
    lamps: Table<Lamp>,
    lists: Table<u32>,
    casters: Table<Caster>,
    corners: Corners,
    climate: ClimateTextures,
    /// The most recently used comes last.
    targets: Vec<Targets>,
    atlas: Atlas,
    chunks: Chunks,
    quads: QuadPass,
    positions: PositionPass,
    light: LightPass,
    coat: CoatPass,
    shade: ShadePass,
    particles: ParticlePass,
    pools: PoolPass,
    sky: SkyPass,
    bloom: BloomPass,
    post: PostPass,
    enlarge: EnlargePass,
    bilinear: wgpu::Sampler,
    /// The kinds of lit frame so far: what each needed, its quality, and whether it was in 3D.
    kinds: HashSet<(Needs, Quality, bool)>,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        Self {
            times_passes: false,
            statistics: Statistics::default(),
            uniforms: FrameBuffer::new(&gpu, "frame", wgpu::BufferUsages::UNIFORM),
            round: ROUND,
            lamps: Table::new(&gpu, "lamps"),
            lists: Table::new(&gpu, "lists"),
            casters: Table::new(&gpu, "casters"),
            corners: Corners::new(&gpu),
            climate: ClimateTextures::new(&gpu),
            targets: Vec::new(),
            atlas: Atlas::new(&gpu),
            chunks: Chunks::new(&gpu),
            quads: QuadPass::new(&gpu),
            positions: PositionPass::new(),
            light: LightPass::new(&gpu),
            coat: CoatPass::new(),
            shade: ShadePass::new(),
            particles: ParticlePass::new(&gpu),
            pools: PoolPass::default(),
            sky: SkyPass::new(&gpu),
            bloom: BloomPass::new(),
            post: PostPass::new(&gpu),
            enlarge: EnlargePass::new(&gpu),
            bilinear: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            kinds: HashSet::new(),
            gpu,
        }
    }

    /// The scene-position target of the last frame.
    pub fn positions(&self) -> Option<&wgpu::Texture> {
        self.targets.last().map(|targets| targets.positions().texture())
    }

    /// Draws a shot into a texture of the shot's size, and gives back the scene that it drew.
    pub fn draw(&mut self, subject: &mut Subject, params: &ViewParams, target: &wgpu::Texture) -> Scene {
        let start = std::time::Instant::now();
        let small = params.shrunk(subject.project.atmosphere_of(subject.map).look);
        let (asked, params) = (
            params.projection,
            &ViewParams { projection: small.map_or(params.projection, |(small, _)| small), ..*params },
        );
        let mut scene = compose(subject.cache, subject.project, subject.map, params);
        let gpu = &self.gpu;
        let level_of =
            |schedule: &str| subject.project.atmosphere_of(subject.map).level(schedule, params.moment.hour);
        if !self.atlas.prepare(gpu, &subject.cache.registry, scene.seconds, level_of) {
            scene.notes.push("the map's art is past the budget of 1 GiB, and some of it is left out".into());
        }
        self.uniforms.fill(gpu, &[Frame::of(&scene)]);
        self.lamps.fill(gpu, &scene.lights.lamps);
        self.lists.hold(gpu, &scene.lights.lists.0);
        self.casters.hold(gpu, &[(0, scene.lights.casters.clone())]);
        self.climate.prepare(gpu, &scene);
        let visible = Visible::of(&scene, self.round);
        self.chunks.prepare(gpu, &scene, &visible);
        let size = params.projection.size;
        let kept = self.targets.iter().position(|targets| targets.size == size);
        let targets = kept.map_or_else(|| Targets::new(gpu, size), |index| self.targets.remove(index));

        let frame = FrameContext {
            gpu,
            scene: &scene,
            targets: &targets,
            uniforms: &self.uniforms,
            lamps: &self.lamps,
            lists: &self.lists,
            casters: &self.casters,
            corners: &self.corners,
            climate: &self.climate,
            bilinear: &self.bilinear,
        };
        let (atlas, is_shaded) = (&self.atlas, scene.look != Look::Art);
        let (is_lit, is_dressed) = (scene.is_lit(), is_shaded && scene.debug.is_none());
        // The art look's albedo is the finished picture.
        let is_direct = !is_shaded && target.format() == super::targets::ALBEDO;
        let albedo = if is_direct { &target.create_view(&Default::default()) } else { targets.albedo() };
        let drawn = small.map_or(target.clone(), |_| self.enlarge.small(gpu, size, target.format()));
        let stretches: [Stretch; _] = [
            &mut |to| {
                for round in &visible.rounds {
                    to.pass("Albedo", true, |out| {
                        self.chunks.gather(round, out);
                        self.quads.draw(&frame, (atlas, &self.chunks), (round, albedo), out)
                    });
                    to.pass("Positions", is_lit, |out| {
                        self.positions.draw(&frame, (atlas, &self.chunks), round, out)
                    });
                }
            },
            &mut |to| {
                to.pass("Probes", scene.lights.probes.side > 0.0, |out| {
                    self.light.draw_probes(&frame, atlas, out)
                });
                to.pass("Light", is_lit, |out| self.light.draw(&frame, atlas, out));
            },
            &mut |to| {
                to.pass("Air", scene.needs.air(), |out| self.coat.draw_air(&frame, atlas, out));
                to.pass("Coat", scene.needs.coat(), |out| self.coat.draw(&frame, atlas, out));
                to.pass("Shade", is_shaded, |out| self.shade.draw(&frame, out));
            },
            &mut |to| {
                to.pass("Particles", is_dressed, |out| self.particles.draw(&frame, atlas, out));
                to.pass("Pools", is_dressed && !is_lit, |out| self.pools.draw(&frame, out));
                to.pass("Sky", is_dressed, |out| self.sky.draw(&frame, out));
                to.pass("Bloom", scene.has_bloom(), |out| self.bloom.draw(&frame, out));
                to.pass("Post", !is_direct, |out| self.post.draw(&frame, &drawn, out));
                if let Some((_, placing)) = small {
                    to.pass("Enlarge", true, |out| self.enlarge.draw(gpu, placing, target, out));
                }
            },
        ];
        // A new kind of frame has pipelines to compile.
        let is_new = is_lit
            && self.kinds.insert((scene.needs, scene.quality, scene.projection.camera.orbit.is_some()));
        let watch = if is_new && !self.times_passes {
            recording::side_by_side(gpu, stretches)
        } else {
            recording::in_turn(gpu, stretches, self.times_passes)
        };

        self.targets.push(targets);
        self.targets.drain(..self.targets.len().saturating_sub(KEPT_SIZES));
        scene.projection = asked;
        self.statistics = Statistics {
            cpu: (start.elapsed() - watch.waited).as_secs_f64() * 1e3,
            passes: watch.read(gpu),
            draws: visible
                .rounds
                .iter()
                .flat_map(|round| &round.runs)
                .map(|(_, quads)| Corners::calls(quads))
                .sum(),
            quads: visible.order.len(),
            sprites: scene.sprites.len(),
            lamps: scene.lights.lamps.len(),
            casters: scene.lights.casters.len(),
            particles: scene.emitters.iter().map(|emitter| emitter.count() as usize).sum(),
            memory: Memory {
                chunks: self.chunks.bytes(),
                art: bytes_of(self.atlas.view.texture()),
                targets: self.targets.iter().map(Targets::bytes).sum(),
            },
        };
        scene
    }
}
