//! What shaders know about each cell in view: the depth of its water, its painted snow and its zone's fog.

use crate::model::space::CellPos;
use glam::{UVec2, Vec2};

use crate::model::art::tileset::Material;
use crate::model::items::zone::Zone;
use crate::model::map::layer::LayerKind;
use crate::model::project::Project;
use crate::model::space::{CHUNK_SIDE, CellRect, ChunkPos, WorldRect};
use crate::world::art::handle::ArtKey;
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::query::map_query::MapQuery;

/// The most cells along one side of a frame's cell data.
pub const CELL_DATA_SIDE: u32 = 1024;
/// The width over which a zone's fog fades out, in pixels. Half of it lies outside the zone.
pub const FOG_EDGE: f32 = 40.0;

/// The four bytes of one cell: water depth, painted snow, a zone's fog from 0 to 255, and the height of that fog.
///
/// A view can hold a million cells, so they are kept as bytes that upload without conversion.
type Texel = [u8; 4];
const WATER: usize = 0;
const SNOW: usize = 1;
const FOG: usize = 2;
const FOG_LEVEL: usize = 3;
/// Values of the water byte. Dry ground is 0.
const SHORE_WATER: u8 = 40;
pub const SHALLOW_WATER: u8 = 128;
pub const DEEP_WATER: u8 = 255;
/// The snow byte is this value plus the painted percentage, which may be negative.
pub const SNOW_ZERO: u8 = 128;
/// The fog level byte is this value plus the height in steps of [`FOG_LEVEL_STEP`] pixels.
pub const FOG_LEVEL_ZERO: u8 = 64;
pub const FOG_LEVEL_STEP: i32 = 2;
pub const BARE: Texel = [0, SNOW_ZERO, 0, FOG_LEVEL_ZERO];

pub fn is_water(material: Material) -> bool {
    matches!(material, Material::Water | Material::DeepWater)
}

/// Whether any tile of the project is water. Without one, no layer needs to be searched for it.
pub fn has_water_tiles(project: &Project) -> bool {
    project.tilesets.values().any(|tileset| tileset.tiles.iter().any(|tile| is_water(tile.material)))
}

/// The water and the snow of a chunk, row by row.
pub struct CellDataChunk {
    texels: Vec<Texel>,
    has_water: bool,
    has_snow: bool,
}

impl CellDataChunk {
    /// Returns `None` if the chunk has neither water nor snow.
    pub fn new(query: &MapQuery, registry: &mut SpriteRegistry, position: ChunkPos) -> Option<Self> {
        let map = query.map;
        let cells = position.cells();
        let mut texels = vec![BARE; cells.area() as usize];
        for (_, chunk) in map.ground.chunks_in(cells) {
            for (texel, ground) in texels.iter_mut().zip(chunk.cells.iter()) {
                texel[SNOW] = SNOW_ZERO.saturating_add_signed(ground.snow);
            }
        }

        let has_any = |layer: &&crate::model::map::layer::NestedLayer| {
            layer.visible && layer.layer.kind == LayerKind::Tiles
        };
        let is_used = has_water_tiles(query.project);
        for nested in query.layers().iter().filter(has_any).filter(|_| is_used) {
            let size = map.settings.tile_size();
            let grid = map.settings.grid_of(nested.layer);
            if grid == size
                && !map.cells(nested.layer.id).chunk(position).is_some_and(|chunk| {
                    chunk
                        .cells
                        .iter()
                        .any(|cell| query.inherited(*cell).tile.is_some_and(|own| is_water(own.material)))
                })
            {
                continue;
            }
            let painted = map.cells(nested.layer.id).reader();
            let mut dry = None;
            for (texel, at) in texels.iter_mut().zip(cells.cells()) {
                let cell =
                    painted.get(if grid == size { at } else { (at.corner(size) + size / 2.0).cell(grid) });
                if cell.tile().is_none() || cell.tile() == dry {
                    continue;
                }
                let own = query.inherited(cell).tile.filter(|own| is_water(own.material));
                dry = cell.tile().filter(|_| own.is_none());
                if let Some((tile, own)) = cell.tile().zip(own) {
                    let picture = registry.art(query, ArtKey::Tile(tile)).first_picture();
                    texel[WATER] = texel[WATER].max(match own.material {
                        _ if registry.pictures[picture as usize].flags.has_shore => SHORE_WATER,
                        Material::DeepWater => DEEP_WATER,
                        _ => SHALLOW_WATER,
                    });
                }
            }
        }
        let [has_water, has_snow] =
            [WATER, SNOW].map(|part| texels.iter().any(|texel| texel[part] != BARE[part]));
        (has_water || has_snow).then_some(Self { texels, has_water, has_snow })
    }
}

/// The data of a rectangle of cells, row by row.
#[derive(Clone, Default)]
pub struct CellData {
    pub cells: CellRect,
    /// The cells' bytes. This stays empty until something is added.
    pub texels: Vec<Texel>,
    pub has_water: bool,
    pub has_snow: bool,
    pub has_fog: bool,
}

impl CellData {
    pub fn over(cells: CellRect) -> Self {
        Self { cells, ..Self::default() }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.cells.width, self.cells.height)
    }

    /// Bounds on the cells that both have, and whose data differs.
    pub fn difference(&self, other: &Self) -> CellRect {
        let texel =
            |data: &Self, at: CellPos| data.texels.get(data.index_of(at.x, at.y)).copied().unwrap_or(BARE);
        let changed =
            self.cells.intersection(other.cells).cells().filter(|at| texel(self, *at) != texel(other, *at));
        changed.map(CellRect::single).fold(CellRect::default(), CellRect::union)
    }

    fn index_of(&self, x: i32, y: i32) -> usize {
        (y - self.cells.y) as usize * self.cells.width as usize + (x - self.cells.x) as usize
    }

    /// The index of a cell in `texels`, which this fills on first use.
    fn place(&mut self, x: i32, y: i32) -> usize {
        self.texels.resize(self.cells.area() as usize, BARE);
        self.index_of(x, y)
    }

    pub fn add(&mut self, position: ChunkPos, chunk: &CellDataChunk) {
        let own = position.cells();
        let shared = position.cells().intersection(self.cells);
        for y in (shared.y..).take(shared.height as usize) {
            let (from, to) =
                (((y - own.y) * CHUNK_SIDE + shared.x - own.x) as usize, self.place(shared.x, y));
            self.texels[to..][..shared.width as usize]
                .copy_from_slice(&chunk.texels[from..][..shared.width as usize]);
        }
        self.has_water |= chunk.has_water;
        self.has_snow |= chunk.has_snow;
    }

    /// Fills a zone with fog. The fog lies at the height of the ground at the zone's centre.
    pub fn add_fog(&mut self, query: &MapQuery, zone: &Zone) {
        let (size, area): (Vec2, WorldRect) = (query.map.settings.tile_size(), zone.area());
        let lies_at =
            crate::world::simulation::walk_surface::WalkSurface::lowest_in(query, area.centre().cell(size))
                .height();
        let edge = FOG_EDGE.min(2.0 * area.size().min_element().max(size.max_element()));
        for at in area.grown(edge / 2.0).cells(size).grown(1).intersection(self.cells).cells() {
            let middle = at.corner(size) + size / 2.0;
            let inside = (middle - area.min).min(area.max - middle) / edge + 0.5;
            let thickness = (255.0 * inside.saturate().element_product()) as u8;
            let place = self.place(at.x, at.y);
            if thickness >= self.texels[place][FOG] {
                self.texels[place][FOG] = thickness;
                self.texels[place][FOG_LEVEL] =
                    (lies_at / FOG_LEVEL_STEP + i32::from(FOG_LEVEL_ZERO)).clamp(0, 255) as u8;
            }
            self.has_fog = true;
        }
    }
}
