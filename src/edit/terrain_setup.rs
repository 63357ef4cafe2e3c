//! Saying which tiles of a tileset are which terrain: place by place, or from a sheet's layout.

use glam::Vec4;

use super::session::EditSession;
use super::terrain::TerrainRef;
use crate::model::art::terrain::{Marks, Terrain, TerrainKind, TerrainMarks, TerrainSet};
use crate::model::art::tileset::Tileset;
use crate::model::color::Rgb;
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};

const COLORS: [[f32; 3]; 6] =
    [[1.0, 0.3, 0.3], [0.2, 0.6, 1.0], [1.0, 0.9, 0.2], [0.9, 0.3, 1.0], [0.2, 1.0, 0.8], [1.0, 0.55, 0.1]];

/// A way that sheets commonly lay a terrain out.
pub struct Layout {
    pub name: &'static str,
    pub kind: TerrainKind,
    pub width: u32,
    /// For each tile, a bit for each of its nine places that has the terrain, from the top left.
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

/// Adds a terrain to a set, or to a new set of some kind, and takes it in hand.
pub fn add(session: &mut EditSession, label: &str, id: TilesetId, set: Option<u32>, kind: TerrainKind) {
    let mut added = None;
    session.change_tileset(label, id, |tileset| {
        let sets = &mut tileset.terrain_sets;
        let count: usize = sets.iter().map(|set| set.terrains.len()).sum();
        let index = sets.iter().position(|own| Some(own.id) == set).unwrap_or_else(|| {
            let fresh = (1..).find(|fresh| sets.iter().all(|set| set.id != *fresh)).unwrap_or(0);
            sets.push(TerrainSet { id: fresh, name: format!("Set {fresh}"), kind, ..TerrainSet::default() });
            sets.len() - 1
        });
        if let Ok(terrain) = u8::try_from(sets[index].terrains.len() + 1) {
            sets[index].terrains.push(Terrain {
                name: format!("Terrain {}", count + 1),
                color: Rgb(COLORS[count % COLORS.len()]),
                ..Terrain::default()
            });
            added = Some(TerrainRef { tileset: id, set: sets[index].id, terrain });
        }
    });
    session.brushes.terrain = added.or(session.brushes.terrain);
}

fn change_marks(tileset: &mut Tileset, set: u32, tile: CellPos, change: impl FnOnce(&mut Marks)) {
    tileset.tiles.update(tile.x as u16, tile.y as u16, |tile| {
        let index = tile.terrains.iter().position(|own| own.set == set).unwrap_or_else(|| {
            tile.terrains.push(TerrainMarks { set, ..TerrainMarks::default() });
            tile.terrains.len() - 1
        });
        change(&mut tile.terrains[index].marks);
        tile.terrains.retain(|own| own.marks != Marks::default());
    });
}

/// Deletes a terrain with its marks, and its set if that is then empty.
pub fn delete(session: &mut EditSession, gone: TerrainRef) {
    session.change_tileset("Delete terrain", gone.tileset, |tileset| {
        for tile in tileset
            .tiles
            .iter()
            .map(|tile| CellPos::new(tile.column.into(), tile.row.into()))
            .collect::<Vec<_>>()
        {
            change_marks(tileset, gone.set, tile, |marks| {
                *marks = marks
                    .map(|mark| if mark == gone.terrain { 0 } else { mark - u8::from(mark > gone.terrain) })
            });
        }
        tileset.terrain_sets.retain_mut(|set| {
            if set.id == gone.set && (1..=set.terrains.len()).contains(&gone.terrain.into()) {
                set.terrains.remove(usize::from(gone.terrain) - 1);
            }
            !set.terrains.is_empty()
        });
    });
}

/// Gives one place of a tile a terrain, or with 0, none.
pub fn mark(session: &mut EditSession, terrain: TerrainRef, tile: CellPos, place: usize) {
    let has_middle = terrain.set(session.project()).is_some_and(|set| set.kind.uses(4));
    session.change_tileset("Mark terrain", terrain.tileset, |tileset| {
        change_marks(tileset, terrain.set, tile, |marks| {
            marks[place] = terrain.terrain;
            // A side with no middle would never be chosen.
            marks[4] = if has_middle && place != 4 { marks[4].max(terrain.terrain) } else { marks[4] };
        })
    });
}

/// Makes a new terrain of a rectangle of tiles. With `over`, that is what its borders lead to, and it joins
/// that one's set. `places` has the bits of each tile, as a layout does.
pub fn from_layout(
    session: &mut EditSession,
    id: TilesetId,
    tiles: CellRect,
    (kind, places): (TerrainKind, &[u16]),
    over: Option<TerrainRef>,
) {
    const LABEL: &str = "Set up terrain";
    if over.is_some_and(|over| {
        over.tileset != id || over.set(session.project()).is_none_or(|set| set.kind != kind)
    }) {
        return session.refusal =
            Some("Terrains that meet must both match by corners, by edges, or by both".into());
    }
    add(session, LABEL, id, over.map(|over| over.set), kind);
    let Some(new) = session.brushes.terrain else { return };
    session.change_tileset(LABEL, id, |tileset| {
        for (tile, bits) in tiles.cells().zip(places).filter(|(_, bits)| **bits != 0) {
            let mark = |place: usize| {
                if bits >> place & 1 == 1 { new.terrain } else { over.map_or(0, |over| over.terrain) }
            };
            change_marks(tileset, new.set, tile, |marks| {
                *marks = std::array::from_fn(|place| if kind.uses(place) { mark(place) } else { 0 })
            });
        }
    });
    session.workspace.finish();
}

/// The bits of each tile of a rectangle in any layout, from its art: the places that look like the terrain.
/// That is the opaque one of the two looks that the places fall into, or else the one that its top left lacks.
pub fn read_art(project: &Project, id: TilesetId, tiles: CellRect, kind: TerrainKind) -> Vec<u16> {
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
    // A patch is ringed by what it lies on, so its top left is not the terrain.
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
