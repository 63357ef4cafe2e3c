//! Adds the tiles of bodies and structures that have parts to a chunk's mesh.

use super::chunk_builder::{ChunkMeshBuilder, HIGHEST_ROOM_WALL};
use super::painted_shape::{PaintedShape, place_in};
use super::quad::Quad;
use crate::model::art::part::Part;
use crate::model::art::tileset::Material;
use crate::model::atmosphere::Look;
use crate::model::map::cell::{Cell, RareCell, TileRef};
use crate::model::space::{CellPos, CellRect};
use crate::world::art::shapes::ShapeKey;
use crate::world::lighting::occluder::Occluder;
use crate::world::query::map_query::Standing;

impl ChunkMeshBuilder<'_, '_> {
    /// The shape that a standing tile is drawn as, in the lit look.
    pub fn shape_of(&mut self, standing: &Standing) -> Option<PaintedShape> {
        if self.variant.look != Look::Lit || standing.parts().is_none() {
            return None;
        }
        let key = (
            standing.cells,
            standing.body.map(|(key, _)| key),
            standing.structure.map(|structure| structure.id),
        );
        self.shapes
            .entry(key)
            .or_insert_with(|| PaintedShape::new(self.query, self.registry, self.layer, standing))
            .clone()
    }

    /// Each piece of a room's wall in a cell, with the first of its parts that is cut away.
    fn room_walls_at(&self, at: CellPos) -> impl Iterator<Item = (Standing<'_>, &Part)> {
        let own_grid = self.query.stack(at).filter(|(nested, _)| nested.layer.grid == self.layer.grid);
        own_grid.filter_map(move |(nested, cell)| {
            let standing = self.query.standing(nested.layer, at, cell)?;
            Some((standing, standing.parts()?.list.iter().find(|part| part.cuts_away)?))
        })
    }

    /// Whether a square piece of a room's wall runs north to south, and west to east, as the walls beside it say.
    fn wall_directions(&self, cells: CellRect) -> [bool; 2] {
        let goes_on = [(0, 1), (1, 0)].map(|(x, y)| {
            let ends = [cells.first().offset(-x, -y), cells.last().offset(x, y)];
            ends.into_iter().any(|at| self.room_walls_at(at).next().is_some())
        });
        if goes_on == [false; 2] { [true; 2] } else { goes_on }
    }

    /// Whether a piece of a side wall is painted beside the face of a back wall, and the side wall ends where that face
    /// does. Such art shows the top of the side wall further south, and would stick out behind the room.
    fn is_behind_room(&self, cells: CellRect) -> bool {
        let has_top = |at| self.room_walls_at(at).any(|(wall, _)| wall.cells.height == 1);
        let row = self.query.map.settings.grid_of(self.layer).y;
        let is_past = |(face, part): (Standing, &Part)| {
            face.rows_above_foot(cells.first()) as f32 * row >= part.depth.max(1.0)
                && face.cells.height <= HIGHEST_ROOM_WALL
                && !has_top(CellPos::new(cells.x, face.cells.y - 1))
        };
        let beside = [cells.first().offset(-1, 0), cells.last().offset(1, 0)];
        cells.height == 1
            && has_top(cells.first())
            && beside.into_iter().any(|at| self.room_walls_at(at).any(is_past))
    }

    /// Adds the quads of one tile of a shape, or of a tile that is painted onto it. The first tile adds the occluders,
    /// and in 3D all the faces. Returns whether the art may stick out of the cell.
    pub fn add_shaped(
        &mut self,
        shape: &PaintedShape,
        (at, tile, cell, rare): (CellPos, TileRef, Cell, Option<&RareCell>),
        quads: &mut Vec<Quad>,
        occluders: &mut Vec<Occluder>,
    ) -> bool {
        let instance = &shape.instance;
        let place = place_in(shape.cells, instance.is_mirrored, at);
        if shape.first == (self.layer.id, at) && !self.is_behind_room(shape.cells) {
            occluders.extend(instance.occluders());
            quads.extend(instance.quads(self.layer_index).take_while(|_| self.variant.in_3d).map(
                |mut quad| {
                    if quad.flags.room_wall == [true; 2] {
                        quad.flags.room_wall = self.wall_directions(shape.cells);
                    }
                    quad
                },
            ));
        }
        if self.query.inherited(cell).tile.is_some_and(|tile| tile.material == Material::Glass) {
            let mut glass = Vec::new();
            self.quads(at, tile, cell, rare, &instance.overlay_pose(place), &mut glass);
            occluders.extend(self.panes(&glass));
        }
        if self.variant.in_3d {
            let is_own = match &shape.key {
                ShapeKey::Body(key, _) => self.query.inherited(cell).body.is_some_and(|(own, _)| own == *key),
                ShapeKey::Structure(_) => self.query.deep_structure(self.layer.id, at).is_some(),
            };
            let overlay = if is_own { cell.with_tile(None) } else { cell };
            let start = quads.len();
            let sticks_out = self.quads(at, tile, overlay, rare, &instance.overlay_pose(place), quads);
            // What hangs on a room's wall is cut away with it.
            let mut faces = instance.quads(self.layer_index).take_while(|_| !is_own);
            if let Some(wall) = faces.find(|quad| quad.flags.room_wall != [false; 2]) {
                quads[start..]
                    .iter_mut()
                    .for_each(|quad| (quad.flags.room_wall, quad.pivot) = (wall.flags.room_wall, wall.pivot));
            }
            return sticks_out;
        }
        let start = quads.len();
        let sticks_out = self.quads(at, tile, cell, rare, &instance.flat_pose(), quads);
        if let Some((art, own)) = self.registry.unshadowed(&shape.key, place, tile).zip(quads.get_mut(start))
        {
            own.picture = art.first_picture();
        }
        quads[start..].iter_mut().for_each(|quad| instance.map_surface(quad));
        sticks_out
    }
}
