//! Finds where grass blades grow in a chunk: on tiles that have blades, wherever no tile above covers them.

use foldhash::HashMap;
use glam::{Mat2, Vec2, Vec3};

use crate::model::art::outline::Outline;
use crate::model::art::tileset::{Material, Tile};
use crate::model::map::cell::{Cell, Stance};
use crate::model::map::layer::LayerKind;
use crate::model::project::Project;
use crate::model::space::{CellPos, ChunkPos, WorldPoint};
use crate::world::art::handle::ArtKey;
use crate::world::art::picture::PictureId;
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::geometry::pose::Pose;
use crate::world::query::map_query::MapQuery;

/// A patch's mask has this many squares along each side.
pub const MASK_SIDE: u32 = 8;

/// The blades of one cell.
#[derive(Clone, Copy, Debug)]
pub struct GrassPatch {
    /// The scene point of the cell's north-west corner. `rise` is how much higher its east side is, and its south side.
    pub corner: Vec3,
    pub rise: Vec2,
    /// The picture that colours the blades, and the matrix from a place in the cell to one in the picture, both from the middle.
    pub picture: PictureId,
    pub to_picture: Mat2,
    /// One bit for each square where blades grow, row by row.
    pub mask: u64,
    pub height: f32,
    /// How many blades a frame tries to plant. The last few are smaller, so that none ever pops up.
    pub blades: f32,
}

fn has_blades(tile: &Tile) -> bool {
    tile.blades > 0.0 && tile.material == Material::Grass
}

pub fn is_used(project: &Project) -> bool {
    project.tilesets.values().any(|tileset| tileset.tiles.iter().any(has_blades))
}

pub fn patches(query: &MapQuery, registry: &mut SpriteRegistry, position: ChunkPos) -> Vec<GrassPatch> {
    let mut masks = HashMap::default();
    let cells = position.cells().intersection(query.map.settings.cells()).cells();
    cells.filter_map(|at| patch(query, registry, &mut masks, at)).collect()
}

fn patch(
    query: &MapQuery,
    registry: &mut SpriteRegistry,
    masks: &mut HashMap<Cell, [u64; 2]>,
    at: CellPos,
) -> Option<GrassPatch> {
    let mut covered = 0;
    let layers = query.stack(at).rev().filter(|(nested, _)| {
        nested.visible && nested.layer.kind == LayerKind::Tiles && nested.layer.grid.is_none()
    });
    for (nested, cell) in layers.filter(|(_, cell)| query.stance(*cell) == Stance::Flat) {
        let Some(tile) = cell.tile() else { continue };
        let [whole, touched] = *masks.entry(cell).or_insert_with(|| masks_of(query.project, cell));
        if let Some(own) = query.inherited(cell).tile.filter(|own| has_blades(own) && whole & !covered != 0) {
            let size = query.map.settings.tile_size();
            let pose = Pose::surface_of(query, at, Some((nested.layer, cell))).0;
            let outline = Outline::oriented(WorldPoint::default(), Vec2::ONE, cell.orientation(), None);
            return Some(GrassPatch {
                corner: pose.scene_point(at.corner(size)),
                rise: Vec2::new(pose.right.y, pose.down.y) * size,
                picture: registry.art(query, ArtKey::Tile(tile)).first_picture(),
                to_picture: Mat2::from_cols(outline.across, outline.down).inverse(),
                mask: whole & !covered,
                height: own.blades.min(32.0),
                blades: 0.0,
            });
        }
        covered |= touched;
    }
    None
}

/// The squares of a cell that its art fills, and those that it reaches into at all.
fn masks_of(project: &Project, cell: Cell) -> [u64; 2] {
    let Some(art) = cell.tile().and_then(|tile| project.cutout(tile)) else { return [0, u64::MAX] };
    let art = art.oriented(cell.orientation());
    let span = |square: u32, side: u32| square * side / MASK_SIDE..((square + 1) * side).div_ceil(MASK_SIDE);
    (0..MASK_SIDE * MASK_SIDE).fold([0; 2], |[whole, touched], bit| {
        let pixels = span(bit / MASK_SIDE, art.height())
            .flat_map(|y| span(bit % MASK_SIDE, art.width()).map(move |x| (x, y)));
        let mut solid = pixels.map(|(x, y)| art.get_pixel(x, y)[3] >= 128);
        [
            whole | u64::from(solid.clone().all(|own| own)) << bit,
            touched | u64::from(solid.any(|own| own)) << bit,
        ]
    })
}
