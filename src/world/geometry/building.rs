//! Identifies the things that the lit 3D view draws as boxes: tileset bodies, and the map's structures.

use glam::UVec2;
use image::{RgbaImage, imageops};

use crate::model::art::tileset::Material;
use crate::model::id::Id;
use crate::model::map::cell::{Stance, TileRef};
use crate::model::map::layer::Layer;
use crate::model::project::Project;
use crate::model::space::CellPos;
use crate::world::query::map_query::{BodyKey, MapQuery, Standing};

/// The longest side of a building, in pixels. Anything larger stays a billboard.
pub const MAX_BUILDING_SIDE: f32 = 1024.0;

/// Something that is drawn as a box rather than as a billboard.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Building {
    Body(BodyKey),
    Structure(Id),
}

impl Building {
    pub fn from_standing(standing: &Standing) -> Option<Self> {
        let body = standing.body.filter(|(_, body)| body.stance != Stance::Prop && body.depth > 0.0);
        body.map(|(key, _)| Self::Body(key))
            .or(standing.structure.map(|structure| Self::Structure(structure.id)))
            .filter(|_| standing.parts().is_none())
    }
}

/// Everything that a building's mesh is built from. Buildings with equal keys share a mesh.
#[derive(PartialEq, Eq, Hash)]
pub struct BuildingKey {
    /// The building's columns and rows. `cell` is the size of each cell in pixels.
    cells: UVec2,
    pub cell: UVec2,
    pub facade_rows: u16,
    depth_bits: u32,
    /// Each tile with its position and whether it is mirrored, bottom layer first.
    tiles: Vec<(CellPos, TileRef, bool)>,
}

impl BuildingKey {
    pub fn new(query: &MapQuery, layer: &Layer, standing: &Standing) -> Option<Self> {
        let cells = UVec2::new(standing.cells.width, standing.cells.height);
        let cell = query.map.settings.grid_of(layer).as_uvec2();
        if (cells.as_vec2() * cell.as_vec2()).max_element() > MAX_BUILDING_SIDE {
            return None;
        }
        let (depth, roof_rows, tiles) = match (standing.body, standing.structure) {
            (Some(((tileset, _), body)), _) => {
                let tile = |at: CellPos| {
                    Some((
                        at.offset(-i32::from(body.column), -i32::from(body.row)),
                        TileRef::new(tileset, at.x.try_into().ok()?, at.y.try_into().ok()?),
                        false,
                    ))
                };
                (body.depth, body.roof_rows, body.tiles().cells().filter_map(tile).collect())
            }
            (None, structure) => {
                let tile = |(layer, at): (Id, CellPos)| {
                    let cell = query.map.cells(layer).get(at);
                    Some((
                        at.offset(-standing.cells.x, -standing.cells.y),
                        cell.tile()?,
                        cell.orientation().flip_x,
                    ))
                };
                (
                    structure?.depth,
                    structure?.roof_rows,
                    query.tiles_of(layer, standing).filter_map(tile).collect(),
                )
            }
        };
        Some(Self {
            cells,
            cell,
            facade_rows: (cells.y as u16).saturating_sub(roof_rows),
            depth_bits: depth.to_bits(),
            tiles,
        })
    }

    /// Whether most of the building's tiles are glass, as a greenhouse's are.
    pub fn is_glass(&self, project: &Project) -> bool {
        let own = self
            .tiles
            .iter()
            .filter_map(|(_, tile, _)| project.tilesets.get(&tile.tileset)?.tiles.get(tile.column, tile.row));
        2 * own.filter(|tile| tile.material == Material::Glass).count() > self.tiles.len()
    }

    pub fn tiles(&self) -> impl Iterator<Item = TileRef> {
        self.tiles.iter().map(|(_, tile, _)| *tile)
    }

    pub fn depth(&self) -> f32 {
        f32::from_bits(self.depth_bits)
    }

    /// The building's tiles, drawn into one picture.
    pub fn picture(&self, project: &Project) -> RgbaImage {
        let mut picture = RgbaImage::new(self.cells.x * self.cell.x, self.cells.y * self.cell.y);
        for (at, tile, mirrored) in &self.tiles {
            let Some(cutout) = project.cutout(*tile) else { continue };
            let [width, height] = cutout.size;
            let art = RgbaImage::from_fn(width, height, |x, y| {
                cutout.texel(if *mirrored { width - 1 - x } else { x }, y).into()
            });
            imageops::overlay(
                &mut picture,
                &art,
                i64::from(at.x) * i64::from(self.cell.x),
                i64::from(at.y + 1) * i64::from(self.cell.y) - i64::from(height),
            );
        }
        picture
    }
}
