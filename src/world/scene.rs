//! The inputs of a frame, and the scene: the frame as plain lists, which the renderer draws and tests can read.

use std::sync::Arc;

use glam::{Vec2, Vec4};

use super::atmosphere::cell_data::CellData;
use super::atmosphere::emitter::Emitter;
use super::atmosphere::environment::Environment;
use super::atmosphere::moment::Moment;
use super::atmosphere::sky::quad::SkyQuad;
use super::atmosphere::volumes::VolumeInstance;
use super::atmosphere::weather_params::{FeatureFlags, WeatherParams};
use super::edge::clipmap::Landscape;
use super::geometry::batch::{Batch, Draw};
use super::geometry::ground::grass::GrassPatch;
use super::geometry::quad::Quad;
use super::lighting::daylight::Daylight;
use super::lighting::scene_lights::Lights;
use super::mesh::instance::Meshes;
use super::simulation::actor::ActorInstance;
use super::view::cutaway::Cutaway;
use super::view::depth_queue::DepthQueue;
use super::view::projection::Projection;
use super::view::sample_grid::SampleGrid;
use crate::model::art::image::Image;
use crate::model::atmosphere::lighting::Lighting;
use crate::model::atmosphere::materials::Faces;
use crate::model::atmosphere::post::LookSettings;
use crate::model::atmosphere::{Atmosphere, Look};
use crate::model::map::MapSettings;
use crate::model::map::edge::EdgeKind;
use crate::model::space::WorldPoint;
use crate::model::space::WorldRect;
use crate::world::atmosphere::moods::LiftedRoof;
use crate::world::frame_items::LightQuery;

/// The view, the moment, the characters and the options that a frame is composed from.
#[derive(Clone, Copy)]
pub struct ViewParams<'a> {
    pub projection: Projection,
    pub moment: &'a Moment,
    pub actors: &'a [ActorInstance],
    pub options: &'a Options,
}

impl ViewParams<'_> {
    /// The point at which mood zones are blended: the player's feet, or without a player, the middle of the view.
    pub fn listener(&self) -> WorldPoint {
        let player = || self.actors.iter().find(|actor| actor.is_player).map(|player| player.feet);
        self.options
            .listener
            .or_else(player)
            .unwrap_or_else(|| self.projection.camera.centre.as_vec2().into())
    }

    /// The projection to draw with, and how to resize the result, if it is not the picture's own. A magnified lit view in
    /// draft quality is drawn smaller, with one pixel for each pixel of the art if it is flat. A supersampled view is
    /// drawn larger.
    pub fn resampled(&self, atmosphere: &Atmosphere) -> Option<(Projection, Upscale)> {
        /// Twice this side still fits wgpu's default limit for a texture.
        const LARGEST_SUPERSAMPLED: u32 = 4095;
        let Options { look, quality, debug, post, .. } = self.options;
        let scale = self.projection.scale();
        let is_3d = self.projection.camera.orbit.is_some();
        let side = match quality {
            Quality::Draft => {
                Some(if is_3d { scale.floor().min(2.0) } else { scale }).filter(|side| *side > 1.0)
            }
            Quality::Full => (is_3d
                && *post
                && atmosphere.lit.effects
                && atmosphere.lit.supersample
                && self.projection.size.max_element() <= LARGEST_SUPERSAMPLED)
                .then_some(0.5),
        };
        let side = side.filter(|_| look.unwrap_or(atmosphere.look) == Look::Lit && debug.is_none())?;
        let (resized, corner) = self.projection.coarser(side);
        Some((resized, Upscale { corner, factor: side }))
    }
}

/// How a picture that was drawn at another size is fitted to its target.
#[derive(Clone, Copy, Debug)]
pub struct Upscale {
    /// The target pixel at which the drawn picture starts.
    pub corner: Vec2,
    /// Target pixels for each pixel of the drawn picture.
    pub factor: f32,
}

/// What to draw, and what to leave out.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// The look to draw in. `None` means the atmosphere's.
    pub look: Option<Look>,
    pub post: bool,
    /// The fraction of the picture, from the left, that shows without the post effects.
    pub wipe: f32,
    pub particles: bool,
    /// Whether the weather emits particles. Without it, only zones do.
    pub weather: bool,
    pub sky: bool,
    /// Whether to draw the lit look's fog, shafts and materials, and the rain and snow on its ground.
    pub air: bool,
    /// Whether characters and sprites show in the art look too.
    pub objects: bool,
    /// Whether 3D models and the gas of volumes show. The light of volumes shines either way.
    pub models: bool,
    /// A colour for where nothing is painted, instead of the sky's.
    pub backdrop: Option<[f32; 3]>,
    /// Whether layers scroll at their own speeds.
    pub parallax: bool,
    /// The names of layers to leave out. A group is left out with everything in it.
    pub hidden_layers: Vec<String>,
    pub quality: Quality,
    /// A layer to single out, and the brightness of the others. At 0 the others are left out.
    pub focus: Option<(crate::model::id::Id, f32)>,
    pub debug: Option<DebugView>,
    /// Whether the finished picture shows its brightness in false colours.
    pub false_color: bool,
    pub solo: Option<Solo>,
    /// The point at which mood zones are blended, instead of the player's feet.
    pub listener: Option<WorldPoint>,
}

/// The only lights that shine.
#[derive(Clone, Debug, PartialEq)]
pub enum Solo {
    /// The lamps of the group that has this name, with the daylight.
    Group(String),
    /// The lamps that are placed at this point, with no daylight and no bounce.
    Lamp(WorldPoint),
    /// The sun or the moon, with no other light.
    Sun,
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
            models: true,
            backdrop: None,
            parallax: true,
            hidden_layers: Vec::new(),
            quality: Quality::Full,
            focus: None,
            debug: None,
            false_color: false,
            solo: None,
            listener: None,
        }
    }
}

/// How much work the lit look does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quality {
    /// Hard shadows and coarser light, with no detail finer than a pixel of the art.
    Draft,
    /// Soft shadows, and light at full resolution.
    Full,
}

/// A picture of one input of the lighting, or of the geometry. [`Self::help`] describes each. The numbers start at 1, because shaders
/// use 0 for no debug view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DebugView {
    Height = 1,
    Normal = 2,
    Light = 3,
    Shadow = 4,
    Bounce = 5,
    Lights = 6,
    LightMap = 7,
    Glow = 8,
    Wireframe = 9,
    Quads = 10,
    MeshLevels = 11,
    Occlusion = 12,
}

impl DebugView {
    pub const ALL: [Self; 12] = [
        Self::Height,
        Self::Normal,
        Self::Light,
        Self::Shadow,
        Self::Bounce,
        Self::Lights,
        Self::LightMap,
        Self::Glow,
        Self::Occlusion,
        Self::Wireframe,
        Self::Quads,
        Self::MeshLevels,
    ];

    /// The view's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Height => "height",
            Self::Normal => "normal",
            Self::Light => "light",
            Self::Shadow => "shadow",
            Self::Bounce => "bounce",
            Self::Lights => "lights",
            Self::LightMap => "light-map",
            Self::Glow => "glow",
            Self::Wireframe => "wireframe",
            Self::Quads => "quads",
            Self::MeshLevels => "mesh-levels",
            Self::Occlusion => "ambient-occlusion",
        }
    }

    /// One line that describes the view, for `--help` and for tooltips.
    pub fn help(self) -> &'static str {
        match self {
            Self::Height => "Each pixel's height in the scene: black at 0, white at 255 px",
            Self::Normal => "The way that each pixel faces: red east, green up, blue south",
            Self::Light => "The light that falls on each pixel",
            Self::Shadow => "The share of the sun's, the moon's and the lamps' light that reaches each pixel",
            Self::Bounce => "The light that walls and the ground pass on",
            Self::Lights => {
                "How many lamps reach each cell: blue for 1, green for 3, red for 7, white for 15 or more"
            }
            Self::LightMap => "The light on each pixel at half strength, as a baked export has it",
            Self::Glow => "What glows",
            Self::Wireframe => "The triangles of tiles, relief and models",
            Self::Quads => "A colour for each quad, each merged face of voxels and each corner of a model",
            Self::MeshLevels => {
                "Each model's level of detail, from green for the finest through yellow to red. Relief is blue"
            }
            Self::Occlusion => "How much of the sky's light reaches each pixel, past what stands near it",
        }
    }

    /// Whether the view shows how things are built, in place of their colours.
    pub fn shows_geometry(self) -> bool {
        matches!(self, Self::Wireframe | Self::Quads | Self::MeshLevels)
    }
}

/// What a layer does to all of its quads.
#[derive(Clone, Copy, Debug, Default)]
pub struct LayerStyle {
    /// The layer's tint and opacity.
    pub color: Vec4,
    pub shift: Vec2,
    /// Of two quads in one plane of the 3D view, the one with the higher rank shows.
    pub rank: f32,
    pub casts_no_shadow: bool,
    /// Whether the layer holds the roofs of indoor zones.
    pub is_roof: bool,
    /// Whether magnified art is filtered.
    pub is_smooth: bool,
    /// Whether the art is never darker than it was painted.
    pub is_self_lit: bool,
}

impl LayerStyle {
    pub fn casts_shadows(&self) -> bool {
        /// A layer with less opacity than this casts no shadow.
        const LEAST_OPACITY: f32 = 0.5;
        !self.casts_no_shadow && self.color.w >= LEAST_OPACITY
    }
}

/// What a run of quads does with the depth buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DepthUse {
    /// The quads are drawn over whatever came before.
    None,
    /// The quads test and write depth, and blend at any alpha.
    Lying,
    /// The quads test and write depth, and texels under half alpha are discarded.
    Upright,
    /// The quads are cells of relief, which test depth but leave it as their own plain quad wrote it.
    Relief,
    /// In the flat view, models hide the quads.
    Behind,
    /// In the flat view, a model hides a quad where the model is higher.
    Sorted,
}

/// Everything that the renderer needs to draw one frame, except for the pictures themselves.
#[derive(Clone)]
pub struct Scene {
    pub projection: Projection,
    /// Set if `projection` is not the size of the target.
    pub upscale: Option<Upscale>,
    pub samples: SampleGrid,
    pub look: Look,
    pub settings: LookSettings,
    /// Whether the look's post effects apply. They do so only to the right of the wipe.
    pub effects: bool,
    pub wipe: f32,
    pub false_color: bool,
    pub lut: Option<Arc<Image>>,
    pub debug: Option<DebugView>,
    pub seconds: f64,
    pub environment: Environment,
    pub layers: Vec<LayerStyle>,
    /// Whether any art can show smaller than it was painted.
    pub minifies: bool,
    /// Whether any art has a normal picture, whether any has an emissive picture, and whether any has relief.
    pub surfaces: [bool; 3],
    pub faces: Faces,
    pub meshes: Meshes,
    /// The volumes, back to front, and relative to the origin.
    pub volumes: Vec<VolumeInstance>,
    /// The patches of grass blades, from those with the most blades down.
    pub grass: Vec<GrassPatch>,
    pub tile_size: Vec2,
    /// Whether any art has parts.
    pub has_shapes: bool,
    /// Whether any art takes a highlight.
    pub has_gloss: bool,
    /// The level of each of the sprite registry's glow schedules at this hour.
    pub glow_levels: Vec<f32>,
    pub sprites: Vec<Quad>,
    /// The quads that are added to the shaded picture.
    pub additive: Vec<Quad>,
    /// The points whose light is measured, relative to the origin.
    pub light_query: Option<LightQuery>,
    /// The runs of quads, back to front.
    pub draws: Vec<Draw>,
    /// The flat view's depth queue. Its quads come just before the draw at `overhead_from`.
    pub queue: Option<DepthQueue>,
    /// Batches that a moving camera will soon need. Uploading them now keeps a row of chunks from arriving in one frame.
    pub built_ahead: Vec<Arc<Batch>>,
    /// How the draws before index `upright_from` use depth. What stands starts at that index.
    pub lying_depth: DepthUse,
    pub upright_from: usize,
    /// In the flat view, the draws from this index on cover everything.
    pub overhead_from: usize,
    /// How the map ends in this view, and over how many pixels it fades.
    pub edge: EdgeKind,
    pub edge_fade: f32,
    pub map_area: WorldRect,
    pub landscape: Landscape,
    pub cutaway: Cutaway,
    pub roof: LiftedRoof,
    /// The height of the ground at the centre of the picture.
    pub focus_height: f32,
    pub quality: Quality,
    pub lighting: Lighting,
    pub daylight: Daylight,
    pub lights: Lights,
    /// Whether weather is shaded. If it is not, `weather`, `cell_data` and `features` are empty.
    pub has_weather: bool,
    pub weather: WeatherParams,
    pub cell_data: CellData,
    pub features: FeatureFlags,
    pub emitters: Vec<Emitter>,
    pub sky: Vec<SkyQuad>,
    /// Whether some chunks were left for later frames to build.
    pub is_partial: bool,
    /// Notes for the user about budgets that overflowed.
    pub notes: Vec<String>,
}

impl Scene {
    /// Whether the frame has a G-buffer and light.
    pub fn is_lit(&self) -> bool {
        self.look == Look::Lit || self.debug.is_some()
    }

    pub fn is_3d(&self) -> bool {
        self.projection.camera.orbit.is_some()
    }

    /// Whether particles, light pools and the sky are drawn over the shaded art.
    pub fn has_overlays(&self) -> bool {
        self.look != Look::Art && self.debug.is_none()
    }

    /// Reports a budget that overflowed.
    pub fn add_note(&mut self, note: String) {
        tracing::debug!(note, "a frame overflowed a budget");
        self.notes.push(note);
    }

    pub fn is_supersampled(&self) -> bool {
        self.upscale.is_some_and(|upscale| upscale.factor < 1.0)
    }

    /// The greatest radii of the depth of field's blur and of the tilt-shift's, in pixels of the picture.
    pub fn blur_radii(&self) -> Vec2 {
        let focus = &self.settings.focus;
        let percents = Vec2::new(focus.depth_of_field * f32::from(self.is_lit()), focus.tilt_shift)
            .clamp(Vec2::ZERO, Vec2::splat(3.0));
        let applies = self.effects && (self.is_3d() || focus.in_flat_view);
        percents / 100.0 * self.projection.place_in_picture().1.y * f32::from(applies)
    }

    pub fn has_bloom(&self) -> bool {
        self.effects && self.settings.bloom > 0.0
    }

    /// The draws that come before the depth queue, and those that come after it.
    pub fn draws_round_queue(&self) -> [impl Iterator<Item = (DepthUse, &Draw)>; 2] {
        let place = self.overhead_from.min(self.draws.len());
        [0..place, place..self.draws.len()].map(|indices| {
            indices.map(|index| {
                let depth_use = match index {
                    _ if index < self.upright_from => self.lying_depth,
                    _ if self.is_3d() => DepthUse::Upright,
                    _ if index < self.overhead_from => DepthUse::Sorted,
                    _ => DepthUse::None,
                };
                (depth_use, &self.draws[index])
            })
        })
    }

    pub fn depth_use_of_queue(&self) -> DepthUse {
        if self.upright_from <= self.overhead_from { DepthUse::Sorted } else { self.lying_depth }
    }

    /// Every draw, back to front.
    pub fn draws_with_depth(&self) -> impl Iterator<Item = (DepthUse, &Draw)> {
        let [before, after] = self.draws_round_queue();
        let queued = self.queue.iter().flat_map(DepthQueue::sorted);
        before.chain(queued.map(|draw| (self.depth_use_of_queue(), draw))).chain(after)
    }

    /// Every quad, back to front.
    pub fn quads(&self) -> impl Iterator<Item = (DepthUse, &Quad)> {
        self.draws_with_depth().flat_map(|(depth_use, draw)| {
            let (quads, run) = match draw {
                Draw::Batch(batch, run) => (&batch.quads, run),
                Draw::Sprites(run) => (&self.sprites, run),
            };
            quads[run.start as usize..run.end as usize].iter().map(move |quad| (depth_use, quad))
        })
    }

    /// Whether models are drawn into a layer of their own, as they are in the flat view.
    pub fn has_mesh_layer(&self) -> bool {
        !self.is_3d() && !self.meshes.batches.is_empty()
    }

    pub fn shows_geometry(&self) -> bool {
        self.debug.is_some_and(DebugView::shows_geometry)
    }

    /// The pixels that models and volumes are drawn with. In a magnified flat view they are the art's own.
    pub fn art_grid(&self) -> SampleGrid {
        let own = SampleGrid { corner: Vec2::ZERO, side: 1.0, count: self.projection.size };
        if self.shows_geometry() { own } else { SampleGrid::new(&self.projection, false, false) }
    }

    pub(super) fn add_sprites(&mut self, quads: impl IntoIterator<Item = Quad>) {
        let start = self.sprites.len() as u32;
        self.sprites.extend(quads);
        let may_join = ![self.upright_from, self.overhead_from].contains(&self.draws.len());
        match (self.draws.last_mut().filter(|_| may_join), self.sprites.len() as u32) {
            (_, end) if end == start => {}
            (Some(Draw::Sprites(last)), end) => last.end = end,
            (_, end) => self.draws.push(Draw::Sprites(start..end)),
        }
    }
}

/// The area that a picture of the whole map shows: its cells, and room for the offsets of its layers.
pub fn canvas(settings: &MapSettings) -> WorldRect {
    let offsets = settings.all_layers().into_iter().map(|nested| nested.offset);
    let (least, most) =
        offsets.fold((Vec2::ZERO, Vec2::ZERO), |(least, most), offset| (least.min(offset), most.max(offset)));
    let area = settings.area();
    WorldRect { min: area.min + least.floor(), max: area.max + most.ceil() }
}
