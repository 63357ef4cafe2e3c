//! The benchmarks' map: ten layers of the starter art, with bodies, terraces, lamps and objects.

use crate::format::diagnostic::FileResult;
use crate::format::loaded_project::LoadedProject;
use crate::format::starter;
use crate::model::art::tileset::{Material, Tile, Tileset};
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::items::object::{Object, ObjectSprite};
use crate::model::map::Map;
use crate::model::map::cell::{Cell, Stance, TileRef};
use crate::model::map::grid::{Grid, GridCell};
use crate::model::map::ground::Ground;
use crate::model::map::layer::{Layer, LayerRole};
use crate::model::project::Project;
use crate::model::space::{CHUNK_SIDE, CellPos, CellRect, ChunkPos};

/// The town repeats after this many cells.
const BLOCK: u32 = 64;
/// Each square of this many cells has one large body, and small ones along its south side.
const PLOT: i32 = 8;
/// Each square of this many cells has a light and an object of its own.
const SQUARE: u32 = 16;
const LAYERS: u64 = 10;
pub const GROUND: Id = Id(1);
pub const BODIES: Id = Id(LAYERS);
const LAMPS: Id = Id(LAYERS - 1);

/// A project with a full map of `side` by `side` cells, and that map's name. `side` is a multiple of 64.
pub fn town(side: u32) -> FileResult<(LoadedProject, String)> {
    let (mut loaded, name) = starter::new_project("Benchmark")?;
    loaded.project.tilesets.values_mut().for_each(make_ordinary);
    let mut map = block(&loaded.project, &loaded.project.maps[&name]);
    map.settings.bounds = CellRect::new(0, 0, side, side).into();
    map.tiles.values_mut().for_each(|cells| repeat(cells, side));
    repeat(&mut map.ground, side);
    add_items(&mut map, side, scattered_tiles(&loaded.project)[0]);
    loaded.project.maps.insert(name.clone(), map);
    Ok((loaded, name))
}

/// Takes the beams, the light from glowing pixels, the highlights, the relief and the grass blades off the starter art,
/// because few towns have them.
fn make_ordinary(tileset: &mut Tileset) {
    tileset.surfaces.spill = 0.0;
    for (column, row) in Vec::from_iter(tileset.tiles.iter().map(|tile| (tile.column, tile.row))) {
        tileset.tiles.update(column, row, |tile| {
            (tile.surfaces.spill, tile.surfaces.relief, tile.blades) = (0.0, 0.0, 0.0);
            tile.light.iter_mut().for_each(|light| light.beam = 0.0);
            if matches!(tile.material, Material::Metal | Material::Polished) {
                tile.material = Material::Plain;
            }
        });
    }
    tileset.bodies.iter_mut().filter_map(|body| body.light.as_mut()).for_each(|light| light.beam = 0.0);
}

/// Places a light and a tile object in every square.
fn add_items(map: &mut Map, side: u32, tile: TileRef) {
    for (number, square) in (1..).zip(CellRect::new(0, 0, side / SQUARE, side / SQUARE).cells()) {
        let id = Id(number);
        let at = square.corner(map.settings.tile_size() * SQUARE as f32);
        map.items.lights.insert(id, Light { id, x: at.x + 40.0, y: at.y + 120.0, ..Light::default() });
        let sprite = Some(ObjectSprite { tile, ..ObjectSprite::default() });
        map.items
            .objects
            .insert(id, Object { id, x: at.x + 70.0, y: at.y + 122.0, sprite, ..Object::default() });
    }
}

fn repeat<T: GridCell>(grid: &mut Grid<T>, side: u32) {
    let chunks = side as i32 / CHUNK_SIDE;
    let period = BLOCK as i32 / CHUNK_SIDE;
    for (x, y) in (0..chunks).flat_map(|y| (0..chunks).map(move |x| (x, y))) {
        grid.replace_chunk(ChunkPos::new(x, y), grid.chunk(ChunkPos::new(x % period, y % period)).cloned());
    }
}

fn block(project: &Project, meadow: &Map) -> Map {
    let mut random = fastrand::Rng::with_seed(1);
    let cells = CellRect::new(0, 0, BLOCK, BLOCK);
    let mut map = Map { settings: meadow.settings.clone(), ..Map::default() };
    let role = |id| if id <= 4 { LayerRole::Ground } else { LayerRole::Object };
    map.settings.layers = (1..=LAYERS)
        .map(|id| Layer { id: Id(id), name: format!("Layer {id}"), role: role(id), ..Layer::default() })
        .collect();

    let grass = meadow.cells(GROUND).get(CellPos::default());
    map.tiles.entry(GROUND).or_default().write(|draft| cells.cells().for_each(|at| draft.set(at, grass)));
    let scattered_tiles = scattered_tiles(project);
    for id in GROUND.0 + 1..LAMPS.0 {
        let share = 0.2 * 0.6_f32.powi(id as i32 - 2);
        map.tiles.entry(Id(id)).or_default().write(|draft| {
            for at in cells.cells() {
                let tile = random.choice(&scattered_tiles).filter(|_| random.f32() < share);
                tile.into_iter()
                    .for_each(|tile| draft.set(at, Cell::new(*tile).with_stance(Some(Stance::Flat))));
            }
        });
    }

    let is_lit = |(id, tiles): &(u16, CellRect)| {
        tiles.cells().any(|at| {
            project.tilesets[id].tiles.get(at.x as u16, at.y as u16).is_some_and(|tile| tile.light.is_some())
        })
    };
    let bodies =
        project.tilesets.iter().flat_map(|(id, set)| set.bodies.iter().map(|body| (*id, body.tiles())));
    let (small, large): (Vec<_>, Vec<_>) = bodies
        .filter(|(_, tiles)| (tiles.width.max(tiles.height) as i32) < PLOT)
        .partition(|(_, tiles)| tiles.width == 1);
    let (lamps, small): (Vec<_>, Vec<_>) = small.into_iter().partition(is_lit);
    for plot in cells.cells().filter(|at| at.x % PLOT == 0 && at.y % PLOT == 0) {
        if random.f32() < 0.2 {
            let terrace = CellRect::new(plot.x, plot.y, PLOT as u32, PLOT as u32);
            map.ground.write(|draft| {
                terrace.cells().for_each(|at| draft.set(at, Ground { elevation: 16, ..Ground::default() }))
            });
        }
        let places = [
            (BODIES, &large, 0, PLOT - 2),
            (LAMPS, &small, random.i32(0..PLOT - 1), PLOT - 1),
            (LAMPS, &lamps, PLOT - 1, PLOT - 1),
        ];
        for (layer, choices, east, foot) in places {
            let Some((tileset, tiles)) = random.choice(choices) else { continue };
            map.tiles.entry(layer).or_default().write(|draft| {
                for tile in tiles.cells() {
                    let at = plot.offset(east + tile.x - tiles.x, foot + tile.y - tiles.last().y);
                    draft.set(at, Cell::new(TileRef::new(*tileset, tile.x as u16, tile.y as u16)));
                }
            });
        }
    }
    map
}

/// The tiles that are scattered over the ground: flowers and tufts of grass.
fn scattered_tiles(project: &Project) -> Vec<TileRef> {
    let tiles = project.tilesets.iter().flat_map(|(id, set)| {
        let is_alone = |tile: &&Tile| {
            set.body_at(tile.column, tile.row).is_none_or(|(_, body)| body.tiles().area() == 1)
        };
        let plants = set.tiles.iter().filter(is_alone).filter(|tile| tile.material == Material::Grass);
        plants.map(|tile| TileRef::new(*id, tile.column, tile.row)).collect::<Vec<_>>()
    });
    tiles.filter(|tile| project.cutout(*tile).is_some_and(|art| art.opaque_fraction() < 0.6)).collect()
}
