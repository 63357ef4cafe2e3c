//! One frame as a plain list, which the renderer replays and tests can read.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};

use super::atmosphere::cell_data::Field;
use super::atmosphere::climate::{Climate, Needs};
use super::atmosphere::emitter::Emitter;
use super::atmosphere::environment::Environment;
use super::atmosphere::moment::Moment;
use super::atmosphere::sky::SkyQuad;
use super::geometry::batch::Batch;
use super::geometry::quad::Quad;
use super::lighting::Lights;
use super::lighting::daylight::Daylight;
use super::simulation::actor::ActorInstance;
use super::view::projection::Projection;
use crate::model::art::image::Image;
use crate::model::atmosphere::Look;
use crate::model::atmosphere::lighting::Lighting;
use crate::model::atmosphere::post::LookSettings;
use crate::model::map::MapSettings;
use crate::model::space::WorldRect;

/// Everything but the project and the map that a frame depends on.
#[derive(Clone, Copy)]
pub struct ViewParams<'a> {
    pub projection: Projection,
    pub moment: &'a Moment,
    pub actors: &'a [ActorInstance],
    pub options: &'a Options,
}

impl ViewParams<'_> {
    /// In draft quality a magnified lit view is drawn small: the flat view with a px for each of the art's. This is
    /// that picture, the px where it starts, and how many px each of its own takes.
    pub fn shrunk(&self, usual_look: Look) -> Option<(Projection, (Vec2, f32))> {
        let (Options { look, quality, debug, .. }, scale) = (self.options, self.projection.scale());
        let side = if self.projection.camera.orbit.is_some() { scale.floor().min(2.0) } else { scale };
        (*quality == Quality::Draft
            && look.unwrap_or(usual_look) == Look::Lit
            && debug.is_none()
            && side > 1.0)
            .then(|| self.projection.coarser(side))
            .map(|(small, corner)| (small, (corner, side)))
    }
}

/// What to draw, and what to leave out.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// Left out, the atmosphere's.
    pub look: Option<Look>,
    pub post: bool,
    /// The share of the picture, from the left, that shows without the effects.
    pub wipe: f32,
    pub particles: bool,
    /// Without it, only zones emit particles.
    pub weather: bool,
    pub sky: bool,
    /// The lit look's fog, shafts and materials, and the rain and snow on its ground.
    pub air: bool,
    /// Characters and sprites show in the art look too.
    pub objects: bool,
    /// A colour for where nothing is painted, instead of the sky's.
    pub backdrop: Option<[f32; 3]>,
    /// Whether layers scroll at their own speeds.
    pub parallax: bool,
    /// Layers with these names are left out, groups with all that is in them.
    pub hidden_layers: Vec<String>,
    pub quality: Quality,
    /// A layer to single out, and how bright the others are. At 0 they are left out.
    pub focus: Option<(crate::model::id::Id, f32)>,
    pub debug: Option<DebugView>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            look: None,
            post: true,
            wipe: 0.0,
            particles: true,
            weather: true,
            sky: true,
            air: true,
            objects: false,
            backdrop: None,
            parallax: true,
            hidden_layers: Vec::new(),
            quality: Quality::Full,
            focus: None,
            debug: None,
        }
    }
}

/// How much work the lit look does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "editor", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Quality {
    /// Hard shadows and coarser light, and nothing finer than a px of the art
    Draft,
    /// Everything
    Full,
}

/// A picture of one input of the lighting. `shaders/common.wgsl` knows these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "editor", derive(clap::ValueEnum))]
pub enum DebugView {
    /// Each px's height in the scene: black at 0, white at 255 px
    Height = 1,
    /// The way that each px faces: red east, green up, blue south
    Normal = 2,
    /// The light that falls on each px
    Light = 3,
    /// The share of the sun's, the moon's and the lamps' light that reaches each px
    Shadow = 4,
    /// The light that walls and the ground pass on
    Bounce = 5,
    /// How many lamps reach each cell: blue for 1, green for 3, red for 7, white for 15 or more
    Lights = 6,
    /// The light on each px at half strength, as a baked export has it
    LightMap = 7,
    /// What glows
    Glow = 8,
}

/// What a layer does to its quads, as the GPU reads it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct LayerLook {
    /// Tint and opacity.
    pub color: Vec4,
    pub shift: Vec2,
    /// Of two quads in one plane of the 3D view, the one with the higher rank shows.
    pub rank: f32,
    pub padding: f32,
}

/// A run of quads.
#[derive(Clone, Debug)]
pub enum Draw {
    /// From a batch, which lasts from frame to frame.
    Batch(Arc<Batch>, Range<u32>),
    /// From the scene's own sprites.
    Sprites(Range<u32>),
}

/// What a run of quads does with the depth buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DepthUse {
    /// It is drawn over what came before.
    None,
    /// It hides and is hidden, and blends at any alpha.
    Lying,
    /// It hides and is hidden, and is cut at half alpha.
    Upright,
}

/// One frame.
pub struct Scene {
    pub projection: Projection,
    pub look: Look,
    pub settings: LookSettings,
    /// Whether the look's effects apply, right of the wipe.
    pub effects: bool,
    pub wipe: f32,
    pub lut: Option<Arc<Image>>,
    pub debug: Option<DebugView>,
    pub seconds: f64,
    pub environment: Environment,
    pub layers: Vec<LayerLook>,
    /// Whether any art can show smaller than it was painted.
    pub minifies: bool,
    /// Whether any art has a normal picture, and an emissive one.
    pub surfaces: [bool; 2],
    pub sprites: Vec<Quad>,
    /// Back to front.
    pub draws: Vec<Draw>,
    /// What those do with depth, up to the place in `draws` where the 3D view's upright art starts.
    pub lying_depth: DepthUse,
    pub upright_from: usize,
    pub quality: Quality,
    pub lighting: Lighting,
    pub daylight: Daylight,
    pub lights: Lights,
    /// Without one, the next three are empty.
    pub has_climate: bool,
    pub climate: Climate,
    pub field: Field,
    pub needs: Needs,
    pub emitters: Vec<Emitter>,
    pub sky: Vec<SkyQuad>,
    /// Some chunks are left for the next frames to bring in.
    pub is_partial: bool,
    /// Budgets that overflowed.
    pub notes: Vec<String>,
}

impl Scene {
    /// Whether its px have scene positions and light.
    pub fn is_lit(&self) -> bool {
        self.look == Look::Lit || self.debug.is_some()
    }

    pub fn has_bloom(&self) -> bool {
        self.effects && self.settings.bloom > 0.0
    }
    pub fn draws_with_depth(&self) -> impl Iterator<Item = (DepthUse, &Draw)> {
        self.draws.iter().enumerate().map(|(index, draw)| {
            (if index < self.upright_from { self.lying_depth } else { DepthUse::Upright }, draw)
        })
    }
    pub(super) fn add_quad_of(&mut self, batch: &Arc<Batch>, place: u32) {
        match self.draws.last_mut() {
            Some(Draw::Batch(last, run)) if Arc::ptr_eq(last, batch) && run.end == place => run.end += 1,
            _ => self.draws.push(Draw::Batch(batch.clone(), place..place + 1)),
        }
    }

    pub(super) fn add_sprites(&mut self, quads: impl IntoIterator<Item = Quad>) {
        let start = self.sprites.len() as u32;
        self.sprites.extend(quads);
        let may_join = self.draws.len() != self.upright_from;
        match (self.draws.last_mut().filter(|_| may_join), self.sprites.len() as u32) {
            (_, end) if end == start => {}
            (Some(Draw::Sprites(last)), end) => last.end = end,
            (_, end) => self.draws.push(Draw::Sprites(start..end)),
        }
    }
}

/// What a picture of the whole map shows: its cells, and room for the offsets of its layers.
pub fn canvas(settings: &MapSettings) -> WorldRect {
    let offsets = settings.all_layers().into_iter().map(|nested| nested.offset);
    let (least, most) =
        offsets.fold((Vec2::ZERO, Vec2::ZERO), |(least, most), offset| (least.min(offset), most.max(offset)));
    let area = settings.area();
    WorldRect { min: area.min + least.floor(), max: area.max + most.ceil() }
}
