//! Makes the walls of a room that show only their tops as high as those that show a face, and clads them alike.

use std::collections::BTreeMap;

use super::map_writer::MapWriter;
use crate::edit::inference::shape_presets::Preset;
use crate::edit::inference::stand_up::shapes::fitting::Shape;
use crate::edit::inference::stand_up::things::thing::{Kind, Thing};
use crate::model::art::part::Side;
use crate::model::limits;
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::space::CellPos;

impl MapWriter<'_> {
    /// Finds the height of a room's walls, and their commonest column of tiles.
    pub(super) fn measure_room(&mut self, things: &[Thing]) {
        let art = self.art;
        let mut columns = BTreeMap::<(Vec<TileRef>, u32), usize>::new();
        for wall in things {
            let Kind::RoomWall { cap } = wall.kind else { continue };
            let bounds = wall.patch.measures.bounds;
            let first_row = wall.patch.cells.y + cap as i32;
            let height = (bounds.last().y + 1 - bounds.y.max(first_row * art.map.cell[1] as i32)) as u32;
            let mut own = BTreeMap::<i32, BTreeMap<i32, TileRef>>::new();
            for &tile in wall.patch.tiles.iter().rev().filter(|tile| art.at(**tile).y >= first_row) {
                own.entry(art.at(tile).x).or_default().insert(art.at(tile).y, art.sprite(tile).tile);
            }
            for column in own.into_values() {
                *columns.entry((column.into_values().collect(), height)).or_default() += 1;
            }
        }
        if let Some(((column, height), _)) = columns.into_iter().max_by_key(|(_, count)| *count) {
            (self.wall_face, self.surroundings.wall_height) = (column, height as f32);
        } else if !self.map.settings.stood_up {
            // Walls that show no face are low ones.
            self.surroundings.wall_height = 1.5 * art.unit();
        }
    }

    /// Points the sides of a wall's top at the room's face. `corner` is the top's first tile. A face can only show a
    /// rectangle of its own sheet, so a face whose tiles are apart there lends only its middle tile.
    pub(super) fn clad_wall_top(&self, shape: &mut Shape, tileset: TilesetId, corner: CellPos) {
        let face = self.wall_face.as_slice();
        let is_whole = face.array_windows().all(|[upper, lower]| {
            upper.tileset == lower.tileset && upper.place().offset(0, 1) == lower.place()
        });
        let face = if is_whole { face } else { &face[face.len() / 2..][..1] };
        let Some(first) =
            face.first().filter(|tile| tile.tileset == tileset && shape.preset == Preset::WallTop)
        else {
            return;
        };
        let [width, height] = self.art.map.cell.map(|side| side as i32);
        let (x, y) = (first.place().x - corner.x, first.place().y - corner.y);
        let region = [x * width, y * height, width, face.len() as i32 * height];
        if region.iter().all(|side| side.unsigned_abs() <= limits::SHAPE_SIDE) {
            for part in shape.parts.list.iter_mut().filter(|part| part.cuts_away) {
                part.faces =
                    [Side::Front, Side::Back, Side::West, Side::East].map(|side| (side, region)).into();
            }
        }
    }
}
