//! What the GPU knows of each cell in view: the depth of its water, its painted snow and its zone's fog.

use glam::{UVec2, Vec2};

use crate::model::art::tileset::Material;
use crate::model::items::zone::Zone;
use crate::model::map::layer::LayerKind;
use crate::model::space::{CHUNK_SIDE, CellRect, ChunkPos, WorldRect};
use crate::world::geometry::quad::BANKED;
use crate::world::geometry::sprite_registry::{SpriteRegistry, Subject};
use crate::world::query::map_query::MapQuery;

/// The most cells along a side of a field.
pub const FIELD_SIDE: u32 = 1024;
/// A zone's fog fades out over this many px, half of them outside it.
pub const FOG_EDGE: f32 = 40.0;

/// Water: none at 0, shallow at 128, deep at 255. Snow: 128 and its percentage. A zone's fog, from 0 to 255,
/// and the height that it lies at, as 64 and a half of its px. `shaders/climate.wgsl` reads it.
type Texel = [u8; 4];
const BARE: Texel = [0, 128, 0, 64];

/// The water and the snow of a chunk, row by row.
pub struct FieldChunk {
    texels: Vec<Texel>,
    has_water: bool,
    has_snow: bool,
}

impl FieldChunk {
    /// One with neither is none.
    pub fn of(query: &MapQuery, registry: &mut SpriteRegistry, position: ChunkPos) -> Option<Self> {
        let (map, cells) = (query.map, position.cells());
        let mut texels = vec![BARE; cells.area() as usize];
        for (_, chunk) in map.ground.chunks_in(cells) {
            for (texel, ground) in texels.iter_mut().zip(chunk.cells.iter()) {
                texel[1] = BARE[1].saturating_add_signed(ground.snow);
            }
        }
        let is_water = |material: Material| matches!(material, Material::Water | Material::DeepWater);
        let has_any = |layer: &&crate::model::map::layer::NestedLayer| {
            layer.visible && layer.layer.kind == LayerKind::Tiles
        };
        let is_used =
            query.project.tilesets.values().any(|set| set.tiles.iter().any(|tile| is_water(tile.material)));
        for nested in query.layers().iter().filter(has_any).filter(|_| is_used) {
            let (size, grid) = (map.settings.tile_size(), map.settings.grid_of(nested.layer));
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
            let (painted, mut dry) = (map.cells(nested.layer.id).reader(), None);
            for (texel, at) in texels.iter_mut().zip(cells.cells()) {
                let cell =
                    painted.get(if grid == size { at } else { (at.corner(size) + size / 2.0).cell(grid) });
                if cell.tile().is_none() || cell.tile() == dry {
                    continue;
                }
                let own = query.inherited(cell).tile.filter(|own| is_water(own.material));
                dry = cell.tile().filter(|_| own.is_none());
                if let Some((tile, own)) = cell.tile().zip(own) {
                    let picture = registry.art(query, Subject::Tile(tile)).first_picture();
                    texel[0] = texel[0].max(match own.material {
                        _ if registry.pictures[picture as usize].traits & BANKED != 0 => 40,
                        Material::DeepWater => 255,
                        _ => 128,
                    });
                }
            }
        }
        let [has_water, has_snow] = [0, 1].map(|part| texels.iter().any(|texel| texel[part] != BARE[part]));
        (has_water || has_snow).then_some(Self { texels, has_water, has_snow })
    }
}

/// Some cells, row by row.
#[derive(Default)]
pub struct Field {
    pub cells: CellRect,
    /// Empty while nothing has been added.
    pub texels: Vec<Texel>,
    pub has_water: bool,
    pub has_snow: bool,
    pub has_fog: bool,
}

impl Field {
    pub fn over(cells: CellRect) -> Self {
        Self { cells, ..Self::default() }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.cells.width, self.cells.height)
    }

    /// The place in `texels` of a cell.
    fn place(&mut self, x: i32, y: i32) -> usize {
        self.texels.resize(self.cells.area() as usize, BARE);
        (y - self.cells.y) as usize * self.cells.width as usize + (x - self.cells.x) as usize
    }

    pub fn add(&mut self, position: ChunkPos, chunk: &FieldChunk) {
        let (own, shared) = (position.cells(), position.cells().intersection(self.cells));
        for y in (shared.y..).take(shared.height as usize) {
            let (from, to) =
                (((y - own.y) * CHUNK_SIDE + shared.x - own.x) as usize, self.place(shared.x, y));
            self.texels[to..][..shared.width as usize]
                .copy_from_slice(&chunk.texels[from..][..shared.width as usize]);
        }
        self.has_water |= chunk.has_water;
        self.has_snow |= chunk.has_snow;
    }

    /// Fills a zone with fog, which lies on the ground at its middle.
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
            if thickness >= self.texels[place][2] {
                self.texels[place][2..].copy_from_slice(&[thickness, (lies_at / 2 + 64).clamp(0, 255) as u8]);
            }
            self.has_fog = true;
        }
    }
}
