//! Guesses a tileset's bodies from its art.

use std::collections::HashSet;

use crate::model::art::image::Cutout;
use crate::model::art::tileset::Body;
use crate::model::map::cell::{Stance, TileRef, TilesetId};
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};

/// The longest side of a suggested body, in tiles. A longer shape is taken to be several sprites that touch.
const LONGEST_SUGGESTION: u32 = 12;
/// Two tiles belong to one shape if at least this many opaque pixels meet across their shared edge.
const JOINING_PX: usize = 2;
const MAX_DEPTH: f32 = 512.0;

/// The highest sum of red, green and blue at which a pixel counts as part of a dark outline.
const OUTLINE_BRIGHTNESS: u32 = 200;

fn cutout(project: &Project, tileset: TilesetId, at: CellPos) -> Option<Cutout> {
    project.cutout(TileRef::new(tileset, at.x.try_into().ok()?, at.y.try_into().ok()?))
}

fn opaque_fraction(project: &Project, tileset: TilesetId, tiles: CellRect) -> f32 {
    tiles
        .cells()
        .filter_map(|at| cutout(project, tileset, at))
        .map(|tile| tile.opaque_fraction())
        .sum::<f32>()
        / tiles.area() as f32
}

/// The usual number of roof rows and depth in pixels, for a building that is `rows` tiles high.
pub fn usual_roof(rows: u32, row_height: f32) -> (u16, f32) {
    const FACADE_ROWS: u32 = 2;
    const MOST_ROOF_ROWS: u32 = 4;
    let roof_rows = rows.saturating_sub(FACADE_ROWS).min(MOST_ROOF_ROWS);
    (roof_rows as u16, (roof_rows.max(FACADE_ROWS) as f32 * row_height).min(MAX_DEPTH))
}

/// Guesses the body for a rectangle of tiles: a building if the art is large and wide at its foot, or else a prop.
pub fn guess(project: &Project, tileset: TilesetId, tiles: CellRect) -> Body {
    const BUILDING_SIDE: u32 = 3;
    const BUILDING_FOOT_SHARE: f32 = 0.62;

    let tile_height = project.tilesets.get(&tileset).map_or(16, |tileset| tileset.tile_height) as f32;
    let foot = CellRect { y: tiles.last().y, height: 1, ..tiles };
    let is_building = tiles.width.min(tiles.height) >= BUILDING_SIDE
        && opaque_fraction(project, tileset, foot) >= BUILDING_FOOT_SHARE;
    let (roof_rows, depth) =
        if is_building { usual_roof(tiles.height, tile_height) } else { (0, tile_height.min(MAX_DEPTH)) };
    Body {
        column: tiles.x as u16,
        row: tiles.y as u16,
        width: tiles.width as u16,
        height: tiles.height as u16,
        stance: if is_building { Stance::Structure } else { Stance::Prop },
        depth,
        roof_rows,
        ..Body::default()
    }
}

/// Suggests a body for each connected opaque shape of a sheet that has no body yet. Ground tiles are left out.
pub fn suggest(project: &Project, id: TilesetId) -> Vec<Body> {
    let Some(tileset) = project.tilesets.get(&id) else { return Vec::new() };
    let sheet = tileset.image.as_ref().and_then(|path| project.images.get(path));
    let [columns, rows] = sheet.map_or([0; 2], |image| tileset.grid_in(image.size()));
    let (mut seen, mut shapes) = (HashSet::new(), Vec::<CellRect>::new());
    for start in CellRect::new(0, 0, columns, rows).cells() {
        let (mut shape, mut pending) = (CellRect::default(), vec![start]);
        while let Some(at) = pending.pop() {
            if let Some(tile) = cutout(project, id, at).filter(|_| seen.insert(at)) {
                shape = shape.union(CellRect::single(at));
                let joined = |beside: &CellPos| {
                    cutout(project, id, *beside)
                        .is_some_and(|other| joins(&tile, &other, beside.x - at.x, beside.y - at.y))
                };
                pending.extend(at.neighbours().into_iter().filter(joined));
            }
        }
        if !shape.is_empty()
            && shape.width.max(shape.height) <= LONGEST_SUGGESTION
            && is_standing_object(project, id, shape)
        {
            shapes.push(shape);
        }
    }
    // Where the shapes' rectangles overlap, the larger shape wins.
    shapes.sort_by_key(|shape| std::cmp::Reverse(shape.area()));
    let mut taken: Vec<CellRect> = tileset.bodies.iter().map(Body::tiles).collect();
    shapes.retain(|shape| {
        let is_free = taken.iter().all(|other| other.intersection(*shape).is_empty());
        taken.extend(is_free.then_some(*shape));
        is_free
    });
    shapes.into_iter().map(|shape| guess(project, id, shape)).collect()
}

/// Whether a shape looks like a standing object, rather than scattered detail or ground.
///
/// Scattered detail is mostly transparent. Ground is fully opaque, as a house may be, but has no
/// dark outline down its west side.
fn is_standing_object(project: &Project, tileset: TilesetId, shape: CellRect) -> bool {
    const SHARES: (f32, f32) = (0.2, 0.985);
    let mut west_side = CellRect { width: 1, ..shape }.cells().filter_map(|at| cutout(project, tileset, at));
    let share = opaque_fraction(project, tileset, shape);
    share >= SHARES.0
        && (share < SHARES.1
            || (shape.height > 1
                && west_side.all(|tile| (0..tile.size[1]).all(|y| is_outline(tile.texel(0, y))))))
}

fn is_outline([red, green, blue, _]: [u8; 4]) -> bool {
    u32::from(red) + u32::from(green) + u32::from(blue) <= OUTLINE_BRIGHTNESS
}

/// Whether a shape continues from `tile` into its neighbour `other`, at the offset (`east`, `south`).
///
/// Separate sprites in a tightly packed sheet touch too, but only outline against outline.
fn joins(tile: &Cutout, other: &Cutout, east: i32, south: i32) -> bool {
    let (first, second) = if east + south > 0 { (tile, other) } else { (other, tile) };
    let [length, across] = if east != 0 { [tile.size[1], tile.size[0]] } else { tile.size };
    let texel = |tile: &Cutout, along: u32, depth: u32| {
        if east != 0 { tile.texel(depth, along) } else { tile.texel(along, depth) }
    };

    let meeting = (0..length)
        .map(|along| [texel(first, along, across - 1), texel(second, along, 0)])
        .filter(|pair| pair.iter().all(|texel| texel[3] >= 128));
    let (outlines, interior): (Vec<_>, Vec<_>) =
        meeting.partition(|pair| pair.iter().all(|texel| is_outline(*texel)));
    interior.len() >= JOINING_PX && 4 * interior.len() >= outlines.len()
}
