//! Puts a [`Scene`] together: which chunks show, and in which passes.

mod characters;
mod climate;
mod gathering;
mod light;

use std::sync::Arc;

use glam::{Vec2, Vec4};

use super::atmosphere::environment::Environment;
use super::atmosphere::particles::Emitters;
use super::atmosphere::sky;
use super::cache::map_cache::{MapCache, Reach};
use super::geometry::batch::Batch;
use super::geometry::chunk_mesh::{Arrangement, Patch};
use super::geometry::quad::Quad;
use super::geometry::sprites;
use super::lighting::Lights;
use super::lighting::daylight::Daylight;
use super::query::map_query::MapQuery;
use super::scene::{DebugView, DepthUse, Draw, LayerLook, Scene, ViewParams};
use super::view::depth_sort::{self, Entry, QueuedTile};
use crate::model::atmosphere::Look;
use crate::model::id::Id;
use crate::model::map::Map;
use crate::model::map::layer::{self, Layer, LayerKind, LayerRole, NestedLayer};
use crate::model::project::Project;
use crate::model::space::{CHUNK_SIDE, ChunkPos, WorldRect};

/// The overview takes over when a cell is under this many output px and this many cells are in view.
const OVERVIEW_FROM: (f32, u64) = (2.5, 300 * 300);
/// How tall things that are no tileset body are taken to be, when working out what can show.
const TALLEST_PX: f32 = 256.0;

/// The frame for a shot of a map.
pub fn compose(cache: &mut MapCache, project: &Project, map: &Map, params: &ViewParams) -> Scene {
    cache.begin_frame(&map.settings);
    let atmosphere = project.atmosphere_of(map);
    let arrangement = Arrangement {
        look: match (params.options.debug, params.options.look.unwrap_or(atmosphere.look)) {
            (None, look) | (Some(DebugView::Height | DebugView::Normal), look @ Look::Classic) => look,
            // Other debug views show the lit look's workings.
            (Some(_), _) => Look::Lit,
        },
        in_3d: params.projection.camera.orbit.is_some(),
    };
    let (options, settings) = (params.options, atmosphere.settings(arrangement.look));
    let mut environment = Environment::at(atmosphere, params.moment, map.settings.indoors);
    environment.sky = options.backdrop.map_or(environment.sky, Into::into);
    let has_climate = arrangement.look == Look::Lit && options.air && options.debug.is_none();
    let scene = Scene {
        projection: params.projection,
        look: arrangement.look,
        settings: settings.clone(),
        effects: options.post && settings.effects && options.debug.is_none() && arrangement.look != Look::Art,
        wipe: options.wipe,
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
        minifies: arrangement.in_3d || params.projection.scale() < 1.0,
        surfaces: [false; 2],
        sprites: Vec::new(),
        draws: Vec::new(),
        lying_depth: if arrangement.is_solid() { DepthUse::Lying } else { DepthUse::None },
        upright_from: usize::MAX,
        lights: Lights::default(),
        has_climate,
        climate: Default::default(),
        field: Default::default(),
        needs: Default::default(),
        lighting: atmosphere.lighting.clone(),
        quality: options.quality,
        daylight: Daylight::at(atmosphere, &environment, params.moment, map.settings.indoors),
        emitters: Vec::new(),
        is_partial: false,
        notes: Vec::new(),
    };
    let reach = cache.reach(project);
    let [lowest, highest] = if arrangement.in_3d { cache.heights(map) } else { [0.0; 2] };
    let heights = [lowest, highest + TALLEST_PX.max(reach.body)];
    let area = params.projection.area(heights);
    let mut composer = Composer {
        cache,
        query: &MapQuery::new(project, map),
        params,
        scene,
        arrangement,
        reach,
        area,
        heights,
    };
    let layers = composer.shown_layers();
    if arrangement.in_3d {
        composer.lying_pass(&layers);
        composer.upright_pass(&layers);
    } else if arrangement.is_as_painted() {
        composer.layers_pass(&layers, |_| true);
        let mut characters =
            if options.objects { composer.characters(&layers, area, None) } else { Vec::new() };
        characters.sort_by(|a, b| a.0.feet.total_cmp(&b.0.feet));
        composer.scene.add_sprites(characters.into_iter().flat_map(|(_, quads)| quads));
    } else {
        composer.layers_pass(&layers, |layer| layer.role != LayerRole::Foreground);
        composer.depth_pass(&layers);
        composer.layers_pass(&layers, |layer| layer.role == LayerRole::Foreground);
    }
    composer.scene.is_partial = composer.cache.allowance.is_short;
    if arrangement.look == Look::Art {
        return composer.scene;
    }
    composer.light(&layers);
    composer.scene.is_partial = composer.cache.allowance.is_short;
    composer.scene.surfaces = composer.cache.registry.surfaces();

    if options.particles {
        composer.scene.emitters = Emitters {
            query: composer.query,
            registry: &mut composer.cache.registry,
            params,
            look: arrangement.look,
            draws_mist: !has_climate,
            environment: &environment,
            notes: &mut composer.scene.notes,
            list: Vec::new(),
        }
        .gather(area);
    }
    if has_climate {
        composer.climate(&layers);
    }
    if options.sky && !map.settings.indoors {
        // With a climate, clouds dim the sun itself.
        let ground = (settings.cloud_shadows && !has_climate).then(|| area.intersection(map.settings.area()));
        composer.scene.sky = sky::quads(atmosphere, &environment, params.moment, &params.projection, ground);
    }
    composer.scene
}

/// A layer that is drawn, with what it has in view.
struct Shown<'a> {
    layer: &'a Layer,
    /// Its place in the scene's list of layer looks.
    index: u16,
    /// Row by row, in the map's render order.
    patches: Vec<(ChunkPos, Arc<Patch>)>,
    /// Its image, or the overview that stands in for it and the tile layers above.
    quads: Vec<Quad>,
}

struct Composer<'a> {
    cache: &'a mut MapCache,
    query: &'a MapQuery<'a>,
    params: &'a ViewParams<'a>,
    scene: Scene,
    arrangement: Arrangement,
    reach: Reach,
    /// Bounds on the ground of what is in view.
    area: WorldRect,
    /// The heights that anything of the map can be between.
    heights: [f32; 2],
}

impl<'a> Composer<'a> {
    fn shown_layers(&mut self) -> Vec<Shown<'a>> {
        let settings = &self.query.map.settings;
        let all = settings.all_layers();
        self.scene.layers = (1_u16..).zip(&all).map(|(rank, nested)| self.look_of(nested, rank)).collect();
        self.scene.layers.push(LayerLook { color: Vec4::ONE, shift: Vec2::ZERO, rank: 0.0, padding: 0.0 });

        let named =
            all.iter().filter(|nested| self.params.options.hidden_layers.contains(&nested.layer.name));
        let hidden: Vec<Id> = named
            .flat_map(|nested| layer::flatten(std::slice::from_ref(nested.layer)))
            .map(|nested| nested.layer.id)
            .collect();
        let mut hidden = hidden;
        if let Some((focus, brightness)) =
            self.params.options.focus.and_then(|(id, brightness)| Some((settings.layer(id)?, brightness)))
        {
            let own: Vec<Id> = layer::flatten(std::slice::from_ref(focus.layer))
                .iter()
                .map(|nested| nested.layer.id)
                .collect();
            for (look, other) in
                self.scene.layers.iter_mut().zip(&all).filter(|(_, nested)| !own.contains(&nested.layer.id))
            {
                look.color *= glam::Vec3::splat(brightness).extend(1.0);
                hidden.extend((brightness == 0.0).then_some(other.layer.id));
            }
        }
        let visible: Vec<_> = (0..)
            .zip(&all)
            .filter(|(_, nested)| nested.visible && !hidden.contains(&nested.layer.id))
            .collect();

        let cells = self.area.cells(settings.tile_size()).intersection(settings.cells());
        let is_far = self.is_far();
        let in_overview = |layer: &Layer| is_far && layer.kind == LayerKind::Tiles && layer.grid.is_none();
        let mut overview: Vec<_> = visible
            .iter()
            .filter(|(_, nested)| in_overview(nested.layer))
            .map(|(_, nested)| (nested.layer.id, nested.color))
            .collect();

        let mut shown = Vec::new();
        for (index, NestedLayer { layer, .. }) in visible {
            let area = self.area.moved(-self.scene.layers[usize::from(index)].shift);
            let mut entry = Shown { layer, index, patches: Vec::new(), quads: Vec::new() };
            match (&layer.image, layer.kind) {
                _ if in_overview(layer) && overview.is_empty() => {}
                _ if in_overview(layer) => {
                    let (layers, look) = (std::mem::take(&mut overview), self.plain_look());
                    entry.quads = self.cache.overview.quads(
                        self.query,
                        &mut self.cache.registry,
                        &mut self.cache.allowance,
                        layers,
                        cells,
                        look,
                    );
                }
                (_, LayerKind::Tiles) => entry.patches = self.patches(layer, index, area),
                (Some(image), LayerKind::Image) => {
                    match sprites::image(self.query, &mut self.cache.registry, image, area, index) {
                        Some(quads) => entry.quads = quads,
                        None => self.scene.notes.push(format!(
                            "layer \"{}\" repeats over {} times at this scale, and is left out",
                            layer.name,
                            sprites::REPEAT_BUDGET
                        )),
                    }
                }
                _ => {}
            }
            shown.push(entry);
        }
        shown
    }

    /// Whether the overview stands in for the tiles.
    fn is_far(&self) -> bool {
        let settings = &self.query.map.settings;
        let cells = self.area.cells(settings.tile_size()).intersection(settings.cells());
        settings.tile_size().max_element() * self.params.projection.scale() < OVERVIEW_FROM.0
            && cells.area() > OVERVIEW_FROM.1
    }

    fn look_of(&self, nested: &NestedLayer, rank: u16) -> LayerLook {
        let projection = &self.params.projection;
        let scrolled = if self.params.options.parallax && !self.arrangement.in_3d {
            projection.camera.centre.as_vec2() * (1.0 - nested.parallax)
        } else {
            Vec2::ZERO
        };
        // A whole number of output px, so that every px of art gets the same share of them.
        let shift = ((nested.offset + scrolled) * projection.scale() + 0.5).floor() / projection.scale();
        LayerLook { color: nested.color, shift, rank: rank.into(), padding: 0.0 }
    }

    /// The look of what belongs to no layer.
    fn plain_look(&self) -> u16 {
        self.scene.layers.len() as u16 - 1
    }

    fn patches(&mut self, layer: &Layer, index: u16, area: WorldRect) -> Vec<(ChunkPos, Arc<Patch>)> {
        let settings = &self.query.map.settings;
        let (arrangement, grid) = (self.arrangement, settings.grid_of(layer));
        let reach =
            if arrangement.is_as_painted() { self.reach.art } else { self.reach.art.max(self.reach.body) };
        let shift = self.scene.layers[usize::from(index)].shift;
        let chunks = self.query.map.cells(layer.id).chunks_in(area.grown(reach).cells(grid));
        let chunks: Vec<_> = chunks
            .filter(|(position, _)| {
                self.is_in_frustum(position.cells().in_world(grid).moved(shift).grown(reach))
            })
            .collect();
        let mut patches: Vec<_> = chunks
            .into_iter()
            .filter_map(|(position, chunk)| {
                Some((position, self.cache.patch(self.query, arrangement, (index, layer), position, chunk)?))
            })
            .collect();
        let sign = |reversed: bool| if reversed { -1 } else { 1 };
        let order = settings.render_order;
        patches.sort_by_key(|(position, _)| {
            (position.y * sign(order.starts_south()), position.x * sign(order.starts_east()))
        });
        patches
    }

    fn is_in_frustum(&self, area: WorldRect) -> bool {
        !self.arrangement.in_3d || self.params.projection.sees(area, self.heights)
    }

    /// In 3D, all that lies, layer by layer.
    fn lying_pass(&mut self, layers: &[Shown]) {
        for shown in layers {
            self.scene.add_sprites(shown.quads.iter().copied());
            self.batches(shown, |patch| &patch.plain);
        }
    }

    /// In 3D, all that stands. The depth buffer puts it in order.
    fn upright_pass(&mut self, layers: &[Shown]) {
        self.scene.upright_from = self.scene.draws.len();
        let (map, look) = (self.query.map, self.plain_look());
        let size = map.settings.tile_size();
        if self.arrangement.is_solid() && !self.is_far() {
            for (position, _) in map.ground.chunks_in(self.area.cells(size)) {
                if self.is_in_frustum(position.cells().in_world(size)) {
                    let sides = self.cache.sides(self.query, position, look);
                    self.scene
                        .draws
                        .extend((!sides.quads.is_empty()).then(|| Draw::Batch(sides.clone(), sides.all())));
                }
            }
        }
        layers.iter().for_each(|shown| self.batches(shown, |patch| &patch.upright));
        if self.arrangement.look != Look::Art || self.params.options.objects {
            let characters = self.characters(layers, self.area, self.params.projection.camera.orbit);
            self.scene.add_sprites(characters.into_iter().flat_map(|(_, quads)| quads));
        }
    }

    /// Some layers' unsorted tiles. Structures go nearest to the depth queue: after the background,
    /// and before the foreground.
    fn layers_pass(&mut self, layers: &[Shown], wanted: impl Fn(&Layer) -> bool) {
        let layers: Vec<&Shown> = layers.iter().filter(|shown| wanted(shown.layer)).collect();
        let (foreground, background): (Vec<&Shown>, _) =
            layers.iter().partition(|shown| shown.layer.role == LayerRole::Foreground);
        foreground.iter().for_each(|shown| self.batches(shown, |patch| &patch.upright));
        for shown in layers {
            self.scene.add_sprites(shown.quads.iter().copied());
            self.batches(shown, |patch| &patch.plain);
        }
        background.iter().for_each(|shown| self.batches(shown, |patch| &patch.upright));
    }

    fn batches(&mut self, shown: &Shown, pick: impl Fn(&Patch) -> &Arc<Batch>) {
        for band in shown.patches.chunk_by(|(a, _), (b, _)| a.y == b.y) {
            let batches = || band.iter().map(|(_, patch)| pick(patch));
            let runs: Vec<_> = if batches().any(|batch| batch.overhangs) {
                (0..CHUNK_SIDE as usize)
                    .flat_map(|row| batches().map(move |batch| (batch, batch.row(row))))
                    .collect()
            } else {
                batches().map(|batch| (batch, batch.all())).collect()
            };
            let runs = runs.into_iter().filter(|(_, quads)| !quads.is_empty());
            self.scene.draws.extend(runs.map(|(batch, quads)| Draw::Batch(batch.clone(), quads)));
        }
    }

    fn depth_pass(&mut self, layers: &[Shown]) {
        let map = self.query.map;
        // Each tile, and where its quad is.
        let (mut tiles, mut places) = (Vec::<&QueuedTile>::new(), Vec::new());
        for shown in layers {
            let area =
                self.area.moved(-self.scene.layers[usize::from(shown.index)].shift).grown(self.reach.art);
            let cells = area.cells(map.settings.grid_of(shown.layer));
            for (_, patch) in &shown.patches {
                for (place, tile) in (0..).zip(&patch.queued).filter(|(_, tile)| cells.contains(tile.cell)) {
                    tiles.push(tile);
                    places.push((&patch.sorted, place));
                }
            }
        }
        let (characters, quads): (Vec<_>, Vec<_>) =
            self.characters(layers, self.area, None).into_iter().unzip();

        let order = depth_sort::order(&tiles, &characters, |tile| self.cache.membership.region_of(map, tile));
        for entry in order {
            match entry {
                Entry::Tile(index) => self.scene.add_quad_of(places[index].0, places[index].1),
                Entry::Character(index) => self.scene.add_sprites(quads[index].iter().copied()),
            }
        }
    }
}
