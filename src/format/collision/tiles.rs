//! The collision that a tile's own shapes, properties and class give it.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use glam::{Affine2, UVec2, Vec2};

use super::coverage::{Blocked, Figure, Sink, block_tile_shapes};
use super::names::{blocked_edges, name_blocks, property_blocks, whole_name_blocks};
use crate::model::art::outline::Outline;
use crate::model::art::tileset::Tile;
use crate::model::items::object::Object;
use crate::model::map::Map;
use crate::model::map::cell::TileRef;
use crate::model::map::ground::{Edge, Ground};
use crate::model::map::layer::NestedLayer;
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect, WorldRect};

/// Whether a tile's properties or its class say that all of it blocks, or that none of it does.
pub fn declared(tile: &Tile) -> Option<bool> {
    property_blocks(&tile.properties).map(|(_, blocks)| blocks).or_else(|| whole_name_blocks(&tile.kind))
}

fn is_solid(shape: &Object) -> bool {
    property_blocks(&shape.properties).map(|(_, blocks)| blocks).or_else(|| name_blocks(&shape.kind))
        != Some(false)
}

/// What gives a tile its collision, in words, if it has any.
pub fn source_of(tile: &Tile) -> Option<String> {
    match (declared(tile), property_blocks(&tile.properties)) {
        (Some(true), Some((name, _))) => Some(format!("the property \"{name}\"")),
        (Some(true), None) => Some(format!("the class \"{}\"", tile.kind)),
        _ if blocked_edges(&tile.properties).next().is_some() => Some("properties that name an edge".into()),
        (None, _) if tile.shapes.iter().any(is_solid) => Some("collision shapes".into()),
        _ => None,
    }
}

/// Finds what a tile blocks when its art of `size` pixels is drawn in `outline`, on cells of `cell_size` pixels.
pub fn block_tile(tile: &Tile, size: Vec2, outline: Outline, cell_size: Vec2, bounds: CellRect, sink: Sink) {
    let to_cells = Affine2::from_scale(cell_size.recip()) * outline.transform(size);
    let whole = to_cells * Affine2::from_scale(size);
    let mut figures: Vec<Figure> = match declared(tile) {
        Some(true) => return Figure::parallelogram(whole).block(bounds, sink),
        Some(false) => Vec::new(),
        None => tile
            .shapes
            .iter()
            .filter(|shape| is_solid(shape))
            .map(|shape| Figure::new(shape, to_cells))
            .collect(),
    };
    figures.extend(blocked_edges(&tile.properties).map(|edge| {
        let along = edge.step().perp().as_vec2();
        Figure::parallelogram(
            whole * Affine2::from_cols(along, Vec2::ZERO, 0.5 + (edge.step().as_vec2() - along) / 2.0),
        )
    }));
    block_tile_shapes(&figures, bounds, sink);
}

/// Whether a tile of `size` pixels blocks a cell that it exactly fills.
pub fn fills_cell(tile: &Tile, size: [u32; 2]) -> bool {
    let size = UVec2::from(size).as_vec2();
    let cell = CellRect::new(0, 0, 1, 1);
    let mut is_blocked = false;
    block_tile(tile, size, Outline::from_rect(cell.in_world(size)), size, cell, &mut |blocked| {
        is_blocked |= blocked.1.is_none()
    });
    is_blocked
}

/// Blocks a cell or one of its edges.
pub fn block_ground(ground: &mut Ground, edge: Option<Edge>) {
    match edge {
        Some(edge) => ground.edges |= edge as u8,
        None => ground.collision = Some(true),
    }
}

/// Gives an imported project the collision that its tiles declare, and returns a sentence about each source of it.
///
/// A tile that blocks the cell where it is painted gets `collision`, so that new copies block too. Whatever else it
/// blocks, by being large, shifted or thin, is written into the ground.
pub fn apply_tiles(project: &mut Project) -> Vec<String> {
    let tiles = project.tilesets.iter().flat_map(|(id, tileset)| {
        tileset.tiles.iter().map(move |tile| (TileRef::new(*id, tile.column, tile.row), tile))
    });
    let sources: HashMap<TileRef, String> =
        tiles.filter_map(|(at, tile)| Some((at, source_of(tile)?))).collect();
    if sources.is_empty() {
        return Vec::new();
    }
    let mut blocks_own = HashMap::<TileRef, bool>::default();
    let mut uses = BTreeMap::<&str, usize>::new();
    for map in project.maps.values() {
        for_each_use(project, map, &sources, |tile, own, blocked| {
            *blocks_own.entry(tile).or_insert(true) &=
                own.is_some_and(|own| blocked.contains(&Blocked(own, None)));
            *uses.entry(&sources[&tile]).or_default() += usize::from(!blocked.is_empty());
        });
    }
    for name in Vec::from_iter(project.maps.keys().cloned()) {
        let map = &project.maps[&name];
        let mut ground = map.ground.clone();
        ground.write(|draft| {
            for_each_use(project, map, &sources, |tile, own, blocked| {
                let inherited = own.filter(|_| blocks_own[&tile]).map(|own| Blocked(own, None));
                for &Blocked(at, edge) in blocked.iter().filter(|blocked| {
                    Some(**blocked) != inherited && map.settings.cells().contains(blocked.0)
                }) {
                    draft.update(at, |ground| block_ground(ground, edge));
                }
            })
        });
        project.maps.entry(name).and_modify(|map| map.ground = ground);
    }
    for (at, blocks) in blocks_own {
        project
            .tilesets
            .entry(at.tileset)
            .and_modify(|tileset| tileset.tiles.update(at.column, at.row, |tile| tile.collision = blocks));
    }
    uses.retain(|_, count| *count > 0);
    uses.into_iter()
        .map(|(source, count)| match count {
            1 => format!("1 painted tile stops walkers, because it has {source}"),
            _ => format!("{count} painted tiles stop walkers, because they have {source}"),
        })
        .collect()
}

/// Calls `visit` for each painted tile of `wanted`, with the cell that would inherit its `collision`, and all that it
/// blocks.
fn for_each_use(
    project: &Project,
    map: &Map,
    wanted: &HashMap<TileRef, String>,
    mut visit: impl FnMut(TileRef, Option<CellPos>, &[Blocked]),
) {
    let cell_size = map.settings.tile_size();
    let mut placed = Vec::new();
    for NestedLayer { layer, offset, .. } in
        map.settings.all_layers().into_iter().filter(|nested| nested.parallax == Vec2::ONE)
    {
        let grid = map.settings.grid_of(layer);
        // Equal cells block alike, so each is worked out once, as if it were at the origin.
        let mut known = HashMap::<_, Vec<(TileRef, Option<CellPos>, BTreeSet<Blocked>)>>::default();
        for (at, cell, rare) in map.cells(layer.id).contents() {
            if rare.is_none() && !cell.tile().is_some_and(|tile| wanted.contains_key(&tile)) {
                continue;
            }
            let repeats = rare.is_none() && grid == cell_size;
            let (origin, step) = if repeats { (CellPos::default(), at) } else { (at, CellPos::default()) };
            let find = || {
                let pictures = Outline::of_cell(project, grid, (origin, cell, rare)).enumerate();
                let middle = WorldRect::new(origin.corner(grid) + offset, grid).centre().cell(cell_size);
                let pictures = pictures.filter(|(_, (tile, _))| wanted.contains_key(tile));
                let footprints = pictures.map(|(index, (tile, outline))| {
                    let own = (index == 0 && cell.tile().is_some() && grid == cell_size).then_some(middle);
                    (tile, own, footprint(project, tile, outline.moved(offset), cell_size))
                });
                footprints.collect()
            };
            let key = (cell.tile(), repeats.then(|| cell.orientation()));
            if !repeats {
                known.remove(&key);
            }
            for (tile, own, blocked) in known.entry(key).or_insert_with(find) {
                placed.clear();
                placed.extend(
                    blocked.iter().map(|Blocked(at, edge)| Blocked(at.offset(step.x, step.y), *edge)),
                );
                visit(*tile, own.map(|own| own.offset(step.x, step.y)), &placed);
            }
        }
    }
}

/// All that one picture blocks. A shape counts for as far as one cell beyond its picture.
pub fn footprint(project: &Project, tile: TileRef, outline: Outline, cell_size: Vec2) -> BTreeSet<Blocked> {
    const MOST_CELLS: u32 = 1024;
    let mut blocked = BTreeSet::new();
    let Some(tileset) = project.tilesets.get(&tile.tileset) else { return blocked };
    let size =
        UVec2::from(project.cutout(tile).map_or([tileset.tile_width, tileset.tile_height], |art| art.size));
    let near = outline.bounds().cells(cell_size);
    if let Some(settings) =
        tileset.tiles.get(tile.column, tile.row).filter(|_| near.width.max(near.height) <= MOST_CELLS)
    {
        block_tile(settings, size.as_vec2(), outline, cell_size, near.grown(1), &mut |own| {
            _ = blocked.insert(own)
        });
    }
    blocked
}
