//! Works out the terrain marks of a sheet's tiles, from a common layout or from the art.

use glam::Vec4;

use crate::model::art::terrain::TerrainKind;
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};

/// A common arrangement of a terrain's tiles in a sheet.
pub struct Layout {
    pub name: &'static str,
    pub kind: TerrainKind,
    pub width: u32,
    /// For each tile, a mask of which of its 3x3 places have the terrain. Bit 0 is the top left,
    /// and bits run in rows.
    pub tiles: &'static [u16],
}

pub const LAYOUTS: &[Layout] = &[
    Layout {
        name: "3x3 patch",
        kind: TerrainKind::Corner,
        width: 3,
        tiles: &[256, 320, 64, 260, 325, 65, 4, 5, 1],
    },
    Layout {
        name: "3x3 patch, inner corners beside it",
        kind: TerrainKind::Corner,
        width: 5,
        tiles: &[256, 320, 64, 69, 261, 260, 325, 65, 321, 324, 4, 5, 1, 0, 0],
    },
    Layout {
        name: "3x3 patch, inner corners under it",
        kind: TerrainKind::Corner,
        width: 3,
        tiles: &[256, 320, 64, 260, 325, 65, 4, 5, 1, 69, 261, 0, 321, 324, 0],
    },
    Layout {
        name: "3x3 patch, inner corners over it",
        kind: TerrainKind::Corner,
        width: 3,
        tiles: &[0, 69, 261, 0, 321, 324, 256, 320, 64, 260, 325, 65, 4, 5, 1],
    },
    Layout {
        name: "16 corners",
        kind: TerrainKind::Corner,
        width: 4,
        tiles: &[64, 260, 321, 320, 257, 324, 325, 69, 4, 5, 261, 65, 0, 256, 68, 1],
    },
    Layout {
        name: "16 edges",
        kind: TerrainKind::Edge,
        width: 4,
        tiles: &[144, 176, 184, 152, 146, 178, 186, 154, 18, 50, 58, 26, 16, 48, 56, 24],
    },
    Layout {
        name: "47 tiles, as Godot's template",
        kind: TerrainKind::Mixed,
        width: 12,
        tiles: &[
            144, 176, 184, 152, 187, 440, 248, 190, 432, 506, 504, 216, 146, 178, 186, 154, 434, 510, 507,
            218, 438, 254, 0, 251, 18, 50, 58, 26, 182, 447, 255, 155, 446, 511, 443, 219, 16, 48, 56, 24,
            250, 62, 59, 442, 54, 63, 191, 27,
        ],
    },
    Layout {
        name: "47 tiles, as the 7x7 blob",
        kind: TerrainKind::Mixed,
        width: 7,
        tiles: &[
            16, 48, 440, 504, 248, 152, 16, 144, 176, 190, 447, 219, 178, 24, 434, 250, 186, 62, 443, 506,
            216, 438, 507, 218, 432, 510, 255, 155, 182, 63, 187, 446, 511, 251, 154, 50, 184, 442, 254, 191,
            27, 146, 16, 18, 54, 59, 58, 56, 26,
        ],
    },
];

impl Layout {
    pub fn fits(&self, tiles: CellRect) -> bool {
        tiles.width == self.width && tiles.area() == self.tiles.len() as u64
    }
}

/// Guesses each tile's mask, as in [`Layout::tiles`], from the art of a rectangle of tiles in any layout.
///
/// The colours at the tiles' places are split into two clusters. The terrain is the more opaque cluster, or if
/// both are about as opaque, the cluster that the first tile's top left is not in.
pub fn infer_masks(project: &Project, id: TilesetId, tiles: CellRect, kind: TerrainKind) -> Vec<u16> {
    let look = |tile: CellPos| -> Option<[Vec4; 9]> {
        let art =
            project.cutout(TileRef::new(id, tile.x as u16, tile.y as u16)).filter(|art| !art.is_blank())?;
        let patch = art.size.map(|side| side.div_ceil(8));
        Some(std::array::from_fn(|place| {
            let [x, y] = [(0, place % 3), (1, place / 3)]
                .map(|(axis, step)| (art.size[axis] - patch[axis]) * step as u32 / 2);
            let texels = (0..patch[0] * patch[1]).map(|index| {
                Vec4::from(art.texel(x + index % patch[0], y + index / patch[0]).map(f32::from))
            });
            texels.map(|texel| texel * texel.w / 255.0).sum::<Vec4>() / (patch[0] * patch[1]) as f32
        }))
    };
    let looks: Vec<Option<[Vec4; 9]>> = tiles.cells().map(look).collect();
    let samples: Vec<Vec4> = looks
        .iter()
        .flatten()
        .flat_map(|look| (0..9).filter(|place| kind.uses(*place)).map(|place| look[place]))
        .collect();
    let farthest = |from: Vec4| {
        samples.iter().copied().max_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(from)
    };
    let mut means = [farthest(Vec4::ZERO), farthest(farthest(Vec4::ZERO))];
    let side =
        |means: [Vec4; 2], sample: Vec4| usize::from(sample.distance(means[1]) < sample.distance(means[0]));
    for _ in 0..8 {
        means = [0, 1].map(|own| {
            let (sum, count) = samples
                .iter()
                .filter(|sample| side(means, **sample) == own)
                .fold((Vec4::ZERO, 0.0_f32), |(sum, count), sample| (sum + *sample, count + 1.0));
            if count > 0.0 { sum / count } else { means[own] }
        });
    }
    // A patch of terrain is surrounded by its background, so the top left place is not the terrain.
    let outer = looks.iter().flatten().next().map_or(1, |first| side(means, first[0]));
    let terrain =
        if (means[0].w - means[1].w).abs() > 64.0 { usize::from(means[1].w > means[0].w) } else { 1 - outer };
    let bits = |look: &[Vec4; 9]| {
        (0..9)
            .filter(|place| kind.uses(*place) && side(means, look[*place]) == terrain)
            .map(|place| 1 << place)
            .sum()
    };
    looks.iter().map(|look| look.as_ref().map_or(0, bits)).collect()
}
