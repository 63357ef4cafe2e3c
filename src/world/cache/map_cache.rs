//! What is derived from one map and kept from frame to frame. It only ever saves work.

use std::sync::Arc;

use foldhash::HashMap;
use glam::Vec2;

use super::dependencies::Changed;
use super::overview::Overview;
use crate::model::change::{ChangeSet, Document, Part};
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::map::cell::{Cell, TileRef};
use crate::model::map::grid::Chunk;
use crate::model::map::layer::{Layer, LayerRole};
use crate::model::map::{Map, MapAnimation, MapSettings, RenderOrder};
use crate::model::project::Project;
use crate::model::space::{CellRect, ChunkPos, WorldRect};
use crate::world::atmosphere::cell_data::FieldChunk;
use crate::world::geometry::batch::Batch;
use crate::world::geometry::chunk_mesh::{Arrangement, Patch, PatchBuilder, Rows};
use crate::world::geometry::ground_sides;
use crate::world::geometry::sprite_registry::SpriteRegistry;
use crate::world::lighting::cast::Cast;
use crate::world::lighting::caster::Caster;
use crate::world::lighting::shadows::Shadows;
use crate::world::lighting::terrain::Terrain;
use crate::world::query::elevation_range::Heights;
use crate::world::query::map_query::MapQuery;
use crate::world::query::region_membership::Membership;
use crate::world::query::slope::AXIS_REACH;
use crate::world::query::spatial_index::Nearby;

/// Past this many patches, those that the last few frames did not show are dropped.
const PATCH_BUDGET: usize = 2048;
const RECENT_FRAMES: u64 = 8;

/// While streaming, a frame stops bringing in chunks once it has made this many quads: 7 MiB.
const QUADS_A_FRAME: usize = 1 << 16;

/// How many more quads this frame may make.
#[derive(Default)]
pub struct Allowance {
    /// With none, as many as it needs.
    left: Option<usize>,
    /// Something was put off.
    pub is_short: bool,
}

impl Allowance {
    pub fn has_any(&mut self) -> bool {
        self.is_short |= self.left == Some(0);
        self.left != Some(0)
    }

    pub fn spend(&mut self, quads: usize) {
        self.left = self.left.map(|left| left.saturating_sub(quads));
    }
}

/// How far what a cell holds can be from the cell, in px.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    /// Its art, in the flat view.
    pub art: f32,
    /// The light that its tile carries.
    pub light: f32,
    /// The rest of the body that it is part of.
    pub body: f32,
}

impl Reach {
    fn of(project: &Project) -> Self {
        let mut reach = Self::default();
        for (id, tileset) in &project.tilesets {
            let own_pictures = tileset
                .tiles
                .iter()
                .filter_map(|tile| project.cutout(TileRef::new(*id, tile.column, tile.row)));
            let side = own_pictures
                .flat_map(|cutout| cutout.size)
                .fold(tileset.tile_width.max(tileset.tile_height), u32::max) as f32;
            // A tile at an odd angle reaches as far as its diagonal.
            reach.art = reach.art.max(side * std::f32::consts::SQRT_2 + Vec2::from(tileset.offset).length());
            let lights = tileset.tiles.iter().filter_map(|tile| tile.light.as_ref());
            reach.light =
                lights.map(|light| light.radius + light.x.hypot(light.y)).fold(reach.light, f32::max);
            let bodies =
                tileset.bodies.iter().map(|body| f32::from(body.width.max(body.height)) * side + body.depth);
            reach.body = bodies.fold(reach.body, f32::max);
        }
        reach
    }
}

/// The settings that patches depend on.
#[derive(PartialEq)]
struct Layout {
    cells: CellRect,
    order: RenderOrder,
    layers: Vec<(Id, LayerRole, Vec2)>,
    animations: Vec<MapAnimation>,
}

impl Layout {
    fn of(settings: &MapSettings) -> Self {
        let layers = settings
            .all_layers()
            .into_iter()
            .map(|nested| (nested.layer.id, nested.layer.role, settings.grid_of(nested.layer)));
        Self {
            cells: settings.cells(),
            order: settings.render_order,
            layers: layers.collect(),
            animations: settings.animations.clone(),
        }
    }
}

struct Kept {
    patch: Arc<Patch>,
    stale: Rows,
    /// The frame that last used it.
    used: u64,
}

/// All that decides what is gathered round the view, besides the map.
#[derive(PartialEq)]
pub struct Gathering {
    pub area: WorldRect,
    pub arrangement: Arrangement,
    pub is_far: bool,
    /// Each tile layer's look, its shift, and whether it is solid enough to cast.
    pub layers: Vec<(u16, Vec2, bool)>,
}

/// What was last gathered whole, unless the map has changed since.
#[derive(Default)]
pub struct Gathered {
    pub carriers: Option<(Gathering, Vec<Arc<Patch>>)>,
    pub casters: Option<Gathering>,
}

/// What is derived from one map.
#[derive(Default)]
pub struct MapCache {
    layout: Option<Layout>,
    pub registry: SpriteRegistry,
    pub membership: Membership,
    pub overview: Overview,
    patches: HashMap<(Arrangement, Id, ChunkPos), Kept>,
    sides: HashMap<ChunkPos, Arc<Batch>>,
    terrain: HashMap<ChunkPos, Terrain>,
    fields: HashMap<ChunkPos, Option<FieldChunk>>,
    heights: Heights,
    /// The map's own lights, and its objects that show a tile.
    pub lights: Nearby,
    pub objects: Nearby,
    pub gathered: Gathered,
    pub cast: Cast,
    pub shadows: Shadows,
    pub allowance: Allowance,
    reach: Option<Reach>,
    frame: u64,
}

impl MapCache {
    /// Drops what edits have made stale. `map` is the name of this stage's map.
    pub fn apply(&mut self, map: &str, changes: &ChangeSet) {
        for ((document, part), cells) in changes {
            match (document, *part) {
                (Document::Tileset(_), _) => *self = Self::default(),
                (Document::Map(name), part) if name == map => self.forget(part, *cells),
                (Document::Map(_) | Document::Atmosphere(_) | Document::Project, _) => {}
            }
        }
    }

    /// Draws a frame that may leave some chunks for later ones, so that a window never stalls on them.
    pub fn streaming<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.allowance.left = Some(QUADS_A_FRAME);
        let drawn = draw(self);
        self.allowance = Allowance::default();
        drawn
    }

    fn forget(&mut self, part: Part, changed: CellRect) {
        if !matches!(
            part,
            Part::Item(ItemKind::Light, _) | Part::Item(ItemKind::Zone, _) | Part::Item(ItemKind::Object, _)
        ) {
            self.gathered = Gathered::default();
        }
        let (layer, chunk) = match part {
            // Settings are compared with the layout at the next frame, since most change no patch.
            Part::Settings => return self.fields.clear(),
            Part::Whole => return *self = Self::default(),
            Part::Tiles(layer, chunk) => {
                self.membership.forget_tiles();
                self.registry.forget_structures();
                self.overview.forget(chunk);
                (Some(layer), chunk)
            }
            Part::Ground(chunk) => {
                self.membership.forget_ground(chunk);
                self.heights.forget(chunk);
                (None, chunk)
            }
            // Its depth decides whether tiles that are painted onto it stand with it, in any patch.
            Part::Item(ItemKind::Structure, _) => {
                self.registry.forget_structures();
                return self.patches.clear();
            }
            Part::Item(ItemKind::Light, id) => return self.lights.forget(id),
            Part::Item(ItemKind::Object, id) => return self.objects.forget(id),
            Part::Item(ItemKind::Zone, _) => return,
        };
        let is_read = |cells: CellRect| !cells.intersection(changed).is_empty();
        for ((_, own, _), kept) in &mut self.patches {
            let what = layer.map_or(Changed::Ground, |layer| {
                if layer == *own { Changed::OwnLayer } else { Changed::OtherLayer }
            });
            kept.stale |= kept.patch.stale_rows(what, changed);
        }
        if self
            .layout
            .as_ref()
            .is_some_and(|layout| layout.layers.windows(2).any(|pair| pair[0].2 != pair[1].2))
        {
            // A chunk of a layer with its own grid is elsewhere than the map's chunk of that number.
            self.fields.clear();
        }
        self.fields.remove(&chunk);
        let is_fresh = |position: &ChunkPos| {
            !is_read(position.cells().grown(if layer.is_some() { 2 } else { AXIS_REACH as u32 + 2 }))
        };
        self.sides.retain(|position, _| is_fresh(position));
        self.terrain.retain(|position, terrain| {
            is_fresh(position) || !terrain.is_stale(*position, layer.is_some(), changed)
        });
    }

    pub fn begin_frame(&mut self, settings: &MapSettings) {
        let layout = Layout::of(settings);
        if self.layout.as_ref() != Some(&layout) {
            self.layout = Some(layout);
            self.gathered = Gathered::default();
            self.patches.clear();
            self.sides.clear();
            self.terrain.clear();
            self.fields.clear();
            self.registry.forget_animations();
            self.registry.forget_structures();
            self.overview.forget_all();
        }
        self.frame += 1;
        if self.patches.len() > PATCH_BUDGET {
            self.patches.retain(|_, kept| kept.used + RECENT_FRAMES >= self.frame);
        }
    }

    pub fn reach(&mut self, project: &Project) -> Reach {
        *self.reach.get_or_insert_with(|| Reach::of(project))
    }

    /// The lowest and the highest ground in the map.
    pub fn heights(&mut self, map: &Map) -> [f32; 2] {
        self.heights.of(&map.ground)
    }

    /// The side faces of a chunk of ground, in the layer look `look`.
    pub fn sides(&mut self, query: &MapQuery, position: ChunkPos, look: u16) -> Arc<Batch> {
        self.sides
            .entry(position)
            .or_insert_with(|| Batch::of(ground_sides::quads(query, &mut self.registry, position, look)))
            .clone()
    }

    /// The casters of a chunk of ground.
    pub fn terrain(&mut self, query: &MapQuery, position: ChunkPos) -> &[Caster] {
        &self
            .terrain
            .entry(position)
            .or_insert_with(|| Terrain::of(query, &mut self.registry, position))
            .casters
    }

    /// The water and the snow of a chunk, if it has any.
    pub fn field(&mut self, query: &MapQuery, position: ChunkPos) -> Option<&FieldChunk> {
        self.fields
            .entry(position)
            .or_insert_with(|| FieldChunk::of(query, &mut self.registry, position))
            .as_ref()
    }

    /// While streaming, one that is not made yet may be put off.
    pub fn patch(
        &mut self,
        query: &MapQuery,
        arrangement: Arrangement,
        (layer_index, layer): (u16, &Layer),
        position: ChunkPos,
        chunk: &Chunk<Cell>,
    ) -> Option<Arc<Patch>> {
        let key = (arrangement, layer.id, position);
        let old = match self.patches.get_mut(&key) {
            Some(kept) if kept.stale == 0 => {
                kept.used = self.frame;
                return Some(kept.patch.clone());
            }
            _ if !self.allowance.has_any() => return None,
            old => old.map(|kept| (&*kept.patch, kept.stale)),
        };
        let mut builder =
            PatchBuilder { query, registry: &mut self.registry, layer, layer_index, arrangement };
        let patch = Arc::new(builder.build(position, chunk, old));
        self.allowance.spend(patch.plain.quads.len() + patch.upright.quads.len() + patch.queued.len());
        self.patches.insert(key, Kept { patch: patch.clone(), stale: 0, used: self.frame });
        Some(patch)
    }
}
