//! The state that the steps of composing a frame share.

use crate::world::view::culling::Frustum;
use glam::{Vec2, Vec3};
use std::sync::Arc;

use crate::model::atmosphere::Look;
use crate::model::map::Map;
use crate::model::map::edge::EdgeKind;
use crate::model::map::layer::Layer;
use crate::model::project::Project;
use crate::model::space::{ChunkPos, WorldRect};
use crate::world::atmosphere::environment::Environment;
use crate::world::atmosphere::moods::MoodBlend;
use crate::world::atmosphere::weather_params::WeatherParams;
use crate::world::cache::map_cache::MapCache;
use crate::world::cache::reach::Reach;
use crate::world::frame_items::FrameItems;
use crate::world::geometry::chunk_mesh::{ChunkMesh, MeshVariant};
use crate::world::geometry::quad::Quad;
use crate::world::lighting::daylight::Daylight;
use crate::world::lighting::scene_lights::Lights;
use crate::world::mesh::posing::Posed;
use crate::world::query::map_query::MapQuery;
use crate::world::scene::{DebugView, DepthUse, Quality, Scene, ViewParams};
use crate::world::view::sample_grid::SampleGrid;

/// The overview replaces the tiles when a cell is smaller than this many output pixels...
const OVERVIEW_CELL_PIXELS: f32 = 2.5;
/// ...and more than this many cells are in view.
const OVERVIEW_CELL_COUNT: u64 = 300 * 300;
/// The height that culling assumes for anything that is not a tileset body, in pixels.
pub const ASSUMED_HEIGHT: f32 = 256.0;

/// A layer that is drawn, with its contents that are in view.
pub struct VisibleLayer<'a> {
    pub layer: &'a Layer,
    /// The layer's index in the scene's list of layer styles.
    pub index: u16,
    /// The layer's chunk meshes, row by row in the map's render order.
    pub meshes: Vec<(ChunkPos, Arc<ChunkMesh>)>,
    /// The layer's image, or the overview that replaces this layer and the tile layers above it.
    pub quads: Vec<Quad>,
}

/// The inputs of one frame, and its scene while that is being filled.
pub struct Composer<'a> {
    pub cache: &'a mut MapCache,
    pub query: &'a MapQuery<'a>,
    pub params: &'a ViewParams<'a>,
    pub items: FrameItems<'a>,
    /// The style of each of the game's sprites that is drawn.
    pub sprite_styles: Vec<u16>,
    /// The quads that the flat view has drawn for each actor, which then become its occluders.
    pub flat_actors: Vec<Option<Vec<Quad>>>,
    pub scene: Scene,
    pub variant: MeshVariant,
    pub reach: Reach,
    pub frustum: Frustum,
    /// Bounds on the ground for everything in view.
    pub area: WorldRect,
    /// The areas for which the frame has gathered lights and occluders, before they were snapped.
    pub light_area: Option<WorldRect>,
    pub occluder_area: Option<WorldRect>,
    /// Whether the frame has gathered the lights or the static occluders again.
    pub has_gathered: bool,
    /// The lowest and the highest that anything in the map can be.
    pub heights: [f32; 2],
    /// The furthest that anything reaches above its ground.
    pub tallest: f32,
    pub posed: Posed,
}

impl<'a> Composer<'a> {
    pub fn new(
        cache: &'a mut MapCache,
        query: &'a MapQuery<'a>,
        params: &'a ViewParams<'a>,
        items: FrameItems<'a>,
    ) -> Self {
        let requested = params.options.look.unwrap_or(query.project.atmosphere_of(query.map).look);
        let look = match (params.options.debug, requested) {
            (None, look) | (Some(DebugView::Height | DebugView::Normal), look @ Look::Classic) => look,
            // The other debug views show inputs of the lit look.
            (Some(_), _) => Look::Lit,
        };
        let variant = MeshVariant { look, in_3d: params.projection.camera.orbit.is_some() };
        let reach = cache.reach(query.project);
        let [lowest, highest] = if variant.in_3d { cache.heights(query.map) } else { [0.0; 2] };
        let heights = [lowest, highest + ASSUMED_HEIGHT.max(reach.body)];
        let area = params.projection.area(heights);
        let scene = empty_scene(query.project, query.map, params, variant);
        Self {
            cache,
            query,
            params,
            items,
            sprite_styles: Vec::new(),
            flat_actors: Vec::new(),
            frustum: Frustum::new(&params.projection),
            has_gathered: false,
            scene,
            variant,
            reach,
            area,
            light_area: None,
            occluder_area: None,
            heights,
            tallest: ASSUMED_HEIGHT.max(reach.body),
            posed: Posed::default(),
        }
    }

    /// Applies the mood zones that the player is in to the grade, the exposure and the roofs.
    pub fn blend_moods(&mut self, moods: &MoodBlend) {
        let scene = &mut self.scene;
        if scene.look != Look::Art {
            moods.apply(&mut scene.environment, &mut scene.settings);
            scene.daylight.exposure *= moods.exposure().exp2();
            scene.roof = moods.lifted_roof(self.query.map.settings.tile_size().max_element());
        }
    }

    /// Fills in what depends on all the art that the other steps registered.
    pub fn finish(self) -> Scene {
        let mut scene = self.scene;
        let summary = self.cache.registry.update_summary();
        let registry = &self.cache.registry;
        let atmosphere = self.query.project.atmosphere_of(self.query.map);
        scene.glow_levels =
            registry.schedules.iter().map(|name| atmosphere.level(name, self.params.moment.hour)).collect();
        if scene.look != Look::Art {
            scene.surfaces = summary.surfaces;
            scene.surfaces[1] |= scene.layers.iter().any(|style| style.is_self_lit);
            scene.has_shapes = registry.has_shapes();
            scene.has_gloss |= summary.has_gloss;
        }
        scene.is_partial = self.cache.upload_budget.was_exceeded;
        scene
    }

    /// Whether the view is so far away that the overview replaces the tiles.
    pub fn is_far(&self) -> bool {
        let settings = &self.query.map.settings;
        let cells = self.area.cells(settings.tile_size()).intersection(settings.cells());
        settings.tile_size().max_element() * self.params.projection.scale() < OVERVIEW_CELL_PIXELS
            && cells.area() > OVERVIEW_CELL_COUNT
    }

    /// The index of the style for quads that belong to no layer.
    pub fn plain_style(&self) -> u16 {
        self.query.layers().len() as u16
    }

    pub fn is_in_frustum(&self, area: WorldRect) -> bool {
        let [low, high] = [(area.min, self.heights[0]), (area.max, self.heights[1])]
            .map(|(at, height)| Vec3::new(at.x, height, at.y));
        !self.variant.in_3d || self.frustum.may_show_box([low.midpoint(high), (high - low) / 2.0], Vec2::ZERO)
    }
}

/// A scene with the frame's settings and its daylight, and nothing to draw yet.
fn empty_scene(project: &Project, map: &Map, params: &ViewParams, variant: MeshVariant) -> Scene {
    let options = params.options;
    let atmosphere = project.atmosphere_of(map);
    let settings = atmosphere.settings(variant.look);
    let mut environment = Environment::at(atmosphere, params.moment, map.settings.indoors);
    if variant.look == Look::Lit {
        environment.lift -= environment.veil;
    }
    environment.sky = options.backdrop.map_or(environment.sky, Into::into);
    let has_weather = variant.look == Look::Lit && options.air && options.debug.is_none();
    Scene {
        projection: params.projection,
        upscale: None,
        samples: SampleGrid::new(
            &params.projection,
            options.quality == Quality::Draft,
            options.debug.is_some(),
        ),
        look: variant.look,
        settings: settings.clone(),
        effects: options.post && settings.effects && options.debug.is_none() && variant.look != Look::Art,
        wipe: options.wipe,
        false_color: options.false_color,
        lut: settings
            .lut
            .as_ref()
            .and_then(|path| project.images.get(path))
            .filter(|image| image.is_lut())
            .cloned(),
        sky: Vec::new(),
        debug: params.options.debug,
        seconds: params.moment.seconds,
        environment,
        layers: Vec::new(),
        minifies: variant.in_3d || params.projection.scale() < 1.0,
        surfaces: [false; 3],
        meshes: Default::default(),
        volumes: Vec::new(),
        grass: Vec::new(),
        tile_size: map.settings.tile_size(),
        faces: if variant.look == Look::Lit {
            atmosphere.materials.faces.clone()
        } else {
            Default::default()
        },
        has_shapes: false,
        has_gloss: false,
        glow_levels: Vec::new(),
        sprites: Vec::new(),
        additive: Vec::new(),
        light_query: None,
        draws: Vec::new(),
        queue: None,
        built_ahead: Vec::new(),
        lying_depth: if variant.is_solid() { DepthUse::Lying } else { DepthUse::None },
        upright_from: usize::MAX,
        overhead_from: usize::MAX,
        lights: Lights::default(),
        has_weather,
        weather: WeatherParams { season: Vec3::ONE, ..WeatherParams::default() },
        cell_data: Default::default(),
        features: Default::default(),
        lighting: atmosphere.lighting.clone(),
        edge: if variant.is_solid() { map.settings.edge.kind } else { EdgeKind::Cut },
        edge_fade: map.settings.edge.fade.max(1.0),
        map_area: map.settings.area(),
        landscape: Default::default(),
        cutaway: Default::default(),
        roof: Default::default(),
        focus_height: MapQuery::new(project, map)
            .elevation(params.projection.centre.cell(map.settings.tile_size())) as f32,
        quality: options.quality,
        daylight: Daylight::at(atmosphere, &environment, params.moment, map.settings.indoors),
        emitters: Vec::new(),
        is_partial: false,
        notes: Vec::new(),
    }
}
