//! Everything that is derived from one map and kept from frame to frame, and its invalidation.
//!
//! An entry records what it read: the cells of the map, and the tiles whose definitions it used. An edit drops only
//! the entries that read something it changed.

use super::gathered_lights::GatheredLights;
use super::sorted_tiles::SortedTiles;
use crate::model::space::CellPos;
use std::sync::Arc;

use foldhash::HashMap;
use glam::Vec2;

use super::art_changes::ArtSnapshot;
use super::dependencies::EditScope;
use super::lamp_bins::LampBins;
use super::overview::Overview;
use super::reach::Reach;
use super::upload_budget::UploadBudget;
use crate::model::atmosphere::Look;
use crate::model::change::{ChangeSet, Document, Part};
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::map::cell::{Cell, TileRef};
use crate::model::map::edge::EdgeKind;
use crate::model::map::grid::Chunk;
use crate::model::map::layer::{Layer, LayerRole};
use crate::model::map::{Map, MapAnimation, MapSettings, RenderOrder};
use crate::model::project::Project;
use crate::model::space::{CellRect, ChunkPos, WorldRect};
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::atmosphere::cell_data::{CellDataChunk, has_water_tiles};
use crate::world::edge::cache::EdgeCache;
use crate::world::geometry::batch::Batch;
use crate::world::geometry::chunk_builder::ChunkMeshBuilder;
use crate::world::geometry::chunk_mesh::{ChunkMesh, MeshVariant, RowMask};
use crate::world::geometry::ground::grass::{self, GrassPatch};
use crate::world::geometry::ground::sides;
use crate::world::lighting::glow_lights;
use crate::world::lighting::light_occluders::LightOccluderCache;
use crate::world::lighting::occluder::Occluder;
use crate::world::lighting::occluder_grid::OccluderGrid;
use crate::world::lighting::terrain::TerrainOccluders;
use crate::world::mesh::props::PropCache;
use crate::world::mesh::registry::ModelRegistry;
use crate::world::query::elevation_range::ElevationRange;
use crate::world::query::map_query::{MapQuery, has_building_bodies};
use crate::world::query::region_membership::RegionMembership;
use crate::world::query::slope::AXIS_REACH;
use crate::world::query::spatial_index::SpatialIndex;

/// With more chunk meshes than this, the oldest of those that the last `RECENT_FRAMES` frames did not use are evicted, until
/// there is room for `EVICTION_STEP` more.
const MESH_BUDGET: usize = 2048;
const RECENT_FRAMES: u64 = 8;
const EVICTION_STEP: usize = 8;

/// While streaming, a frame stops building chunks once it has made this many quads, which is 7 MiB on the GPU.
const QUADS_PER_FRAME: usize = 1 << 16;

/// The map settings that chunk meshes depend on.
#[derive(PartialEq)]
struct Layout {
    cells: CellRect,
    order: RenderOrder,
    indoors: bool,
    edge: EdgeKind,
    layers: Vec<(Id, LayerRole, Vec2)>,
    animations: Vec<MapAnimation>,
}

impl Layout {
    fn new(settings: &MapSettings) -> Self {
        let layers = settings
            .all_layers()
            .into_iter()
            .map(|nested| (nested.layer.id, nested.layer.role, settings.grid_of(nested.layer)));
        Self {
            cells: settings.cells(),
            order: settings.render_order,
            indoors: settings.indoors,
            edge: settings.edge.kind,
            layers: layers.collect(),
            animations: settings.animations.clone(),
        }
    }
}

/// Facts about all the tilesets together. Builders consult them in place of reading individual tiles.
#[derive(Clone, Copy, PartialEq)]
struct TilesetSummary {
    has_buildings: bool,
    has_water: bool,
    has_grass_blades: bool,
    has_glow_lights: bool,
    default_cliff: Option<TileRef>,
}

impl TilesetSummary {
    fn new(project: &Project) -> Self {
        Self {
            has_buildings: has_building_bodies(project),
            has_water: has_water_tiles(project),
            has_grass_blades: grass::is_used(project),
            has_glow_lights: glow_lights::is_used(project),
            default_cliff: sides::default_cliff(project),
        }
    }
}

/// A cached value, with the tiles whose definitions were read to build it.
struct Tracked<T> {
    value: T,
    tiles: Vec<TileRef>,
}

impl<T> Tracked<T> {
    fn build(query: &MapQuery, build: impl FnOnce() -> T) -> Self {
        let (value, tiles) = query.record_reads(&[], build);
        Self { value, tiles }
    }
}

struct CachedMesh {
    mesh: Arc<ChunkMesh>,
    /// The tiles whose definitions were read to build the mesh.
    tiles: Vec<TileRef>,
    stale: RowMask,
    /// The number of the frame that last used the mesh.
    last_used: u64,
}

/// Everything but the map that decides which lights and occluders are gathered round the view.
#[derive(PartialEq)]
pub struct GatherKey {
    pub area: WorldRect,
    pub variant: MeshVariant,
    pub is_far: bool,
    pub has_models: bool,
    /// Each tile layer's style index, its shift, and whether it casts shadows.
    pub layers: Vec<(u16, Vec2, bool)>,
    /// The area of a lifted roof, and the style indices of the roofs' layers.
    pub lifted: Option<(WorldRect, Vec<usize>)>,
}

/// The results of the last complete gathering. They are dropped when an edit changes a light or an occluder.
#[derive(Default)]
pub struct GatherCache {
    pub lights: Option<(GatherKey, Arc<GatheredLights>)>,
    pub occluders: Option<GatherKey>,
    /// An area ahead of the camera whose chunks are all built.
    pub prefetched: Option<(MeshVariant, WorldRect)>,
    /// The meshes that edits have touched since. What was gathered holds only if they rebuild with the same contents.
    edited: Vec<(MeshVariant, Id, ChunkPos)>,
    /// Whether meshes have been evicted since, so that an edit to them would go unnoticed.
    has_evicted: bool,
}

/// Everything that is derived from one map.
#[derive(Default)]
pub struct MapCache {
    layout: Option<Layout>,
    /// The art that the cache was built from. It is taken in the first frame.
    art: Option<(ArtSnapshot, TilesetSummary)>,
    /// A tileset was edited since `art` was taken.
    is_art_edited: bool,
    pub registry: SpriteRegistry,
    pub membership: RegionMembership,
    pub sorted_tiles: SortedTiles,
    pub overview: Overview,
    pub edge: Option<EdgeCache>,
    meshes: HashMap<(MeshVariant, Id, ChunkPos), CachedMesh>,
    sides: HashMap<ChunkPos, Tracked<Arc<Batch>>>,
    terrain: HashMap<ChunkPos, Tracked<TerrainOccluders>>,
    cell_data: HashMap<ChunkPos, Tracked<Option<CellDataChunk>>>,
    grass: HashMap<ChunkPos, Tracked<Vec<GrassPatch>>>,
    pub models: ModelRegistry,
    props: Option<Arc<PropCache>>,
    heights: ElevationRange,
    /// The index of the map's own lights. `objects` is the index of its objects that show a tile.
    pub lights: SpatialIndex,
    pub objects: SpatialIndex,
    pub volumes: SpatialIndex,
    pub gathered: GatherCache,
    pub occluder_grid: OccluderGrid,
    pub light_occluders: LightOccluderCache,
    pub lamp_bins: LampBins,
    pub upload_budget: UploadBudget,
    /// Whether the cells that a game's characters have met are solid.
    pub solid_cells: HashMap<CellPos, bool>,
    /// The centre of the last frame's view.
    pub last_focus: Option<Vec2>,
    /// How many of the last frames in a row have gathered the lights or the static occluders again.
    pub gathering_frames: u32,
    reach: Option<Reach>,
    frame: u64,
}

impl MapCache {
    /// Drops what `changes` have made stale. `map` is the name of the map that this cache belongs to.
    pub fn apply(&mut self, map: &str, changes: &ChangeSet) {
        if !changes.is_empty() {
            self.solid_cells.clear();
        }
        for ((document, part), cells) in changes {
            match (document, *part) {
                (_, Part::Reloaded | Part::Image(_)) => self.clear("files were reloaded"),
                (Document::Tileset(_), _) => self.is_art_edited = true,
                (Document::Map(name), part) if name == map => self.invalidate(part, *cells),
                (Document::Map(_) | Document::Atmosphere(_) | Document::Project, _) => {}
            }
        }
    }

    /// Runs `draw` with an upload budget. Its frame may leave some chunks for later frames, so that a window never
    /// stalls.
    pub fn streaming<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.upload_budget = UploadBudget::limited_to(QUADS_PER_FRAME);
        let drawn = draw(self);
        self.upload_budget = UploadBudget::default();
        drawn
    }

    fn clear(&mut self, reason: &str) {
        tracing::debug!(reason, meshes = self.meshes.len(), "dropped the whole map cache");
        *self = Self { upload_budget: std::mem::take(&mut self.upload_budget), ..Self::default() };
    }

    fn invalidate(&mut self, part: Part, changed: CellRect) {
        match part {
            Part::Existence | Part::Reloaded | Part::Image(_) => self.clear("the map was replaced"),
            // Most settings change no mesh, so the next frame compares those that do.
            Part::Settings => {
                self.gathered = GatherCache::default();
                self.props = None;
                self.grass.clear();
                self.cell_data.clear();
            }
            Part::Tiles(layer, chunk) => {
                self.membership.invalidate_tiles();
                self.registry.invalidate_structures();
                self.overview.invalidate(chunk);
                self.invalidate_cells(Some(layer), chunk, changed);
            }
            Part::Ground(chunk) => {
                self.membership.invalidate_ground(chunk);
                self.heights.invalidate(chunk);
                self.props = None;
                self.invalidate_cells(None, chunk, changed);
            }
            // A structure's depth decides whether tiles that are painted onto it stand with it, in any chunk.
            Part::Item(ItemKind::Structure, _) => {
                self.gathered = GatherCache::default();
                self.registry.invalidate_structures();
                self.meshes.clear();
            }
            Part::Item(ItemKind::Light, id) => {
                self.lights.invalidate(id);
                self.gathered.lights = None;
            }
            Part::Item(ItemKind::Mood, _) => self.gathered.lights = None,
            Part::Item(ItemKind::Object, id) => self.objects.invalidate(id),
            Part::Item(ItemKind::Volume, id) => self.volumes.invalidate(id),
            Part::Item(ItemKind::Prop, _) => {
                self.props = None;
                self.gathered.occluders = None;
            }
            // Nothing is cached about other kinds of item.
            Part::Item(..) => {}
        }
    }

    /// Drops what read the `changed` cells of a layer, or of the ground if `layer` is `None`.
    fn invalidate_cells(&mut self, layer: Option<Id>, chunk: ChunkPos, changed: CellRect) {
        // An edit anywhere can join or split the regions that the tiles are grouped by.
        self.sorted_tiles.invalidate_regions();
        self.edge.iter_mut().for_each(|edge| edge.invalidate(changed));
        let terrain_count = self.terrain.len();
        let is_read = |cells: CellRect| !cells.intersection(changed).is_empty();
        for (key @ (_, own, _), cached) in &mut self.meshes {
            let scope = layer.map_or(EditScope::Ground, |layer| {
                if layer == *own { EditScope::OwnLayer } else { EditScope::OtherLayer }
            });
            let rows = cached.mesh.stale_rows(scope, changed);
            if rows != 0 && cached.stale == 0 {
                self.gathered.edited.push(*key);
            }
            cached.stale |= rows;
        }
        if self
            .layout
            .as_ref()
            .is_some_and(|layout| layout.layers.windows(2).any(|pair| pair[0].2 != pair[1].2))
        {
            // On a layer with its own grid, a chunk does not cover the same area as the map's chunk at that
            // position.
            self.cell_data.clear();
        }
        self.cell_data.remove(&chunk);
        self.grass.retain(|position, _| !is_read(position.cells().grown(AXIS_REACH as u32 + 2)));
        let is_fresh = |position: &ChunkPos| {
            !is_read(position.cells().grown(if layer.is_some() { 2 } else { AXIS_REACH as u32 + 2 }))
        };
        self.sides.retain(|position, _| !is_read(position.cells().grown(sides::REACH)));
        self.terrain.retain(|position, terrain| {
            is_fresh(position) || !terrain.value.is_stale(*position, layer.is_some(), changed)
        });
        let variants = [self.gathered.occluders.as_ref(), self.gathered.lights.as_ref().map(|(key, _)| key)];
        let has_mesh = |layer| {
            variants.iter().flatten().all(|key| self.meshes.contains_key(&(key.variant, layer, chunk)))
        };
        if !layer.is_some_and(has_mesh)
            || self.gathered.has_evicted
            || self.terrain.len() != terrain_count
            || self.edge.as_ref().is_some_and(|edge| edge.is_stale)
        {
            self.gathered = GatherCache::default();
        }
    }

    /// Rebuilds the meshes that edits have touched, and drops what was gathered if their lights or occluders changed.
    pub fn check_gathered(&mut self, query: &MapQuery, variant: MeshVariant) {
        for (own, id, position) in std::mem::take(&mut self.gathered.edited) {
            let layer = (0..).zip(query.layers()).find(|(_, nested)| nested.layer.id == id);
            let chunk = query.map.cells(id).chunk(position);
            let rebuilt = layer.zip(chunk).filter(|_| own == variant).and_then(|((index, nested), chunk)| {
                self.chunk_mesh(query, variant, (index, nested.layer), position, chunk)
            });
            if rebuilt.is_none() {
                self.gathered = GatherCache::default();
                return;
            }
        }
    }

    /// Drops what was built from tiles or images that differ from the snapshot.
    fn sync_art(&mut self, project: &Project, map: &Map) {
        let Some((snapshot, summary)) = &mut self.art else {
            return self.clear("a tileset changed before the first frame");
        };
        let changes = snapshot.update(project);
        if changes.is_empty() {
            return;
        }
        let new = TilesetSummary::new(project);
        let old = std::mem::replace(summary, new);
        let entries_before = self.entry_count();
        let is_fresh = |tiles: &[TileRef]| !changes.has_any_tile(tiles);
        self.meshes.retain(|_, cached| old.has_buildings == new.has_buildings && is_fresh(&cached.tiles));
        self.sides.retain(|_, cached| old.default_cliff == new.default_cliff && is_fresh(&cached.tiles));
        self.terrain.retain(|_, cached| old.default_cliff == new.default_cliff && is_fresh(&cached.tiles));
        self.cell_data.retain(|_, cached| old.has_water == new.has_water && is_fresh(&cached.tiles));
        self.grass.retain(|_, cached| is_fresh(&cached.tiles));
        let dropped = entries_before - self.entry_count();
        tracing::debug!(
            dropped,
            cached = self.entry_count(),
            "invalidated the map cache after a tileset edit"
        );

        self.registry.invalidate(&changes, &map.settings);
        self.overview.invalidate_tiles(&changes);
        for object in map.items.objects.values() {
            if object.sprite.as_ref().is_some_and(|sprite| changes.has_tile(sprite.tile)) {
                self.objects.invalidate(object.id);
            }
        }
        // The gathered lists outlive meshes that were evicted, so any change of art makes them suspect. Gathering
        // again rebuilds no mesh, and keeps the bins if it finds the same occluders.
        self.gathered = GatherCache::default();
        self.reach = None;
        self.edge.iter_mut().for_each(|edge| edge.is_stale = true);
    }

    fn entry_count(&self) -> usize {
        self.meshes.len() + self.sides.len() + self.terrain.len() + self.cell_data.len()
    }

    /// Catches up with edits that can only be judged against the project, and evicts old meshes.
    pub fn begin_frame(&mut self, project: &Project, map: &Map) {
        if std::mem::take(&mut self.is_art_edited) {
            self.sync_art(project, map);
        }
        if self.registry.is_mostly_retired() {
            self.clear("most pictures were invalidated");
        }
        if self.models.drop_unused(&mut self.registry) {
            self.props = None;
            self.gathered.occluders = None;
        }
        self.art.get_or_insert_with(|| (ArtSnapshot::new(project), TilesetSummary::new(project)));
        let layout = Layout::new(&map.settings);
        if self.layout.as_ref() != Some(&layout) {
            tracing::debug!(dropped = self.entry_count(), "the map's layers or size changed");
            self.layout = Some(layout);
            self.gathered = GatherCache::default();
            self.meshes.clear();
            self.sides.clear();
            self.terrain.clear();
            self.cell_data.clear();
            self.grass.clear();
            self.registry.invalidate_animations();
            self.registry.invalidate_structures();
            self.overview.invalidate_all();
            self.edge.iter_mut().for_each(|edge| edge.is_stale = true);
        }
        self.frame += 1;
        if self.meshes.len() > MESH_BUDGET {
            // Freeing many meshes at once would stall a frame, so the oldest go a few at a time.
            let mut unused = Vec::from_iter(
                self.meshes
                    .iter()
                    .filter(|(_, cached)| cached.last_used + RECENT_FRAMES < self.frame)
                    .map(|(key, cached)| (cached.last_used, *key)),
            );
            let count = (self.meshes.len() - MESH_BUDGET + EVICTION_STEP).min(unused.len());
            if count < unused.len() {
                unused.select_nth_unstable_by_key(count, |(last_used, _)| *last_used);
            }
            unused[..count].iter().for_each(|(_, key)| _ = self.meshes.remove(key));
            self.gathered.has_evicted = true;
        }
    }

    /// Drops what the last frame did not draw, for a caller that visits each part of a map once.
    pub fn keep_only_last_frame(&mut self) {
        self.meshes.retain(|_, cached| cached.last_used == self.frame);
        self.gathered.has_evicted = true;
        self.terrain.clear();
        self.cell_data.clear();
    }

    pub fn reach(&mut self, project: &Project) -> Reach {
        *self.reach.get_or_insert_with(|| Reach::new(project))
    }

    /// The lowest and the highest ground in the map.
    pub fn heights(&mut self, map: &Map) -> [f32; 2] {
        self.heights.range(&map.ground)
    }

    /// The side faces of a chunk of ground. Their quads get the layer style `style`.
    pub fn sides(&mut self, query: &MapQuery, position: ChunkPos, style: u16) -> Arc<Batch> {
        let build = || Batch::new(sides::quads(query, &mut self.registry, position, style));
        self.sides.entry(position).or_insert_with(|| Tracked::build(query, build)).value.clone()
    }

    /// The occluders of a chunk of ground.
    pub fn terrain(&mut self, query: &MapQuery, position: ChunkPos) -> &[Occluder] {
        let build = || TerrainOccluders::new(query, &mut self.registry, position);
        &self.terrain.entry(position).or_insert_with(|| Tracked::build(query, build)).value.occluders
    }

    /// The water and the snow of a chunk, if it has any.
    pub fn cell_data(&mut self, query: &MapQuery, position: ChunkPos) -> Option<&CellDataChunk> {
        let build = || CellDataChunk::new(query, &mut self.registry, position);
        self.cell_data.entry(position).or_insert_with(|| Tracked::build(query, build)).value.as_ref()
    }

    pub fn has_grass_blades(&self) -> bool {
        self.art.as_ref().is_some_and(|(_, summary)| summary.has_grass_blades)
    }

    pub fn grass(&mut self, query: &MapQuery, position: ChunkPos) -> &[GrassPatch] {
        let build = || grass::patches(query, &mut self.registry, position);
        &self.grass.entry(position).or_insert_with(|| Tracked::build(query, build)).value
    }

    pub fn props(&mut self, query: &MapQuery) -> Arc<PropCache> {
        self.props
            .get_or_insert_with(|| PropCache::new(query, &mut self.models, &mut self.registry).into())
            .clone()
    }

    /// Whether a chunk of a layer has a mesh, which then counts as used.
    pub fn keep_mesh(&mut self, variant: MeshVariant, layer: Id, position: ChunkPos) -> bool {
        self.meshes.get_mut(&(variant, layer, position)).map(|cached| cached.last_used = self.frame).is_some()
    }

    pub fn has_terrain(&self, position: ChunkPos) -> bool {
        self.terrain.contains_key(&position)
    }

    pub fn has_sides(&self, position: ChunkPos) -> bool {
        self.sides.contains_key(&position)
    }

    /// The mesh of one chunk of a layer. Returns `None` if it needs building and the upload budget is spent.
    pub fn chunk_mesh(
        &mut self,
        query: &MapQuery,
        variant: MeshVariant,
        (layer_index, layer): (u16, &Layer),
        position: ChunkPos,
        chunk: &Chunk<Cell>,
    ) -> Option<Arc<ChunkMesh>> {
        let key = (variant, layer.id, position);
        let old = match self.meshes.get_mut(&key) {
            Some(cached) if cached.stale == 0 => {
                cached.last_used = self.frame;
                return Some(cached.mesh.clone());
            }
            _ if !self.upload_budget.has_any() => return None,
            old => old.map(|cached| &*cached),
        };
        let mut builder = ChunkMeshBuilder {
            query,
            registry: &mut self.registry,
            layer,
            layer_index,
            variant,
            shapes: Default::default(),
            glows: (variant.look == Look::Lit
                && self.art.as_ref().is_some_and(|(_, summary)| summary.has_glow_lights))
            .then(Default::default),
        };
        // Rows that are copied from the old mesh still depend on the tiles that they read.
        let earlier = old.map_or(&[][..], |old| &old.tiles);
        let (mesh, tiles) = query.record_reads(earlier, || {
            Arc::new(builder.build(position, chunk, old.map(|old| (&*old.mesh, old.stale))))
        });
        if old.is_some_and(|old| !old.mesh.has_same_lighting(&mesh)) {
            self.gathered = GatherCache::default();
        }
        self.upload_budget.spend(mesh.quad_count());
        self.meshes.insert(key, CachedMesh { mesh: mesh.clone(), tiles, stale: 0, last_used: self.frame });
        Some(mesh)
    }
}
