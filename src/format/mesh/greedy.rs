//! Greedy meshing: merges the faces of a grid of voxels into as few rectangles of one colour as it easily can.

use glam::IVec3;

/// A box of voxels. Each is 0 where it is empty, and otherwise the number of its colour.
pub struct VoxelGrid {
    pub size: IVec3,
    cells: Vec<u8>,
}

/// A rectangle of faces. Its `across` and `up` edges run anticlockwise as seen from outside.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub corner: IVec3,
    pub across: IVec3,
    pub up: IVec3,
    pub color: u8,
}

impl VoxelGrid {
    pub fn new(size: IVec3, voxels: impl Iterator<Item = (IVec3, u8)>) -> Self {
        let mut grid = Self { size, cells: vec![0; size.element_product() as usize] };
        for (at, color) in voxels {
            grid.index(at).into_iter().for_each(|index| grid.cells[index] = color);
        }
        grid
    }

    fn index(&self, at: IVec3) -> Option<usize> {
        at.as_uvec3()
            .cmplt(self.size.as_uvec3())
            .all()
            .then(|| (at.x + self.size.x * (at.y + self.size.y * at.z)) as usize)
    }

    fn get(&self, at: IVec3) -> u8 {
        self.index(at).map_or(0, |index| self.cells[index])
    }

    /// The merged faces that can be seen, unless there are more than `most`. What `is_clear` hides only its own kind.
    pub fn faces(&self, is_clear: impl Fn(u8) -> bool, most: usize) -> Option<Vec<Face>> {
        let mut faces = Vec::new();
        for (axis, side) in (0..3).flat_map(|axis| [(axis, 1), (axis, -1)]) {
            let [outward, u, v] = [0, 1, 2].map(|step| IVec3::AXES[(axis + step) % 3]);
            let [layers, width, height] = [outward, u, v].map(|way| way.dot(self.size));
            for layer in 0..layers {
                let shown = |index: i32| {
                    let at = outward * layer + u * (index % width) + v * (index / width);
                    let own = self.get(at);
                    let next = if own == 0 { 0 } else { self.get(at + outward * side) };
                    if next == 0 || (is_clear(next) && !is_clear(own)) { own } else { 0 }
                };
                for ([x, y, across, up], color) in
                    rectangles((0..width * height).map(shown).collect(), width as usize)
                {
                    let corner = outward * (layer + side.max(0)) + u * x + v * y;
                    let (across, up) = if side > 0 { (u * across, v * up) } else { (v * up, u * across) };
                    faces.push(Face { corner, across, up, color });
                }
                if faces.len() > most {
                    return None;
                }
            }
        }
        Some(faces)
    }
}

/// Covers the cells of a slice that are not 0. Each rectangle is its column, row, width and height.
fn rectangles(mut slice: Vec<u8>, width: usize) -> Vec<([i32; 4], u8)> {
    let mut found = Vec::new();
    for start in 0..slice.len() {
        let color = slice[start];
        if color == 0 {
            continue;
        }
        let (x, y) = (start % width, start / width);
        let across = slice[start..(y + 1) * width].iter().take_while(|own| **own == color).count();
        let rows = slice[y * width..].chunks_mut(width).map(|row| &mut row[x..x + across]);
        let up = rows.take_while(|row| row.iter().all(|own| *own == color)).map(|row| row.fill(0)).count();
        found.push(([x, y, across, up].map(|number| number as i32), color));
    }
    found
}
