//! The tools. Each is a small state machine, and one gesture is one step.

pub mod area;
pub mod light;
pub mod ramp;
pub mod stamp;
pub mod structure;
pub mod zone;

use super::desk::{Desk, WorkGrid};
use crate::model::space::{CellRect, WorldPoint};

/// The cursor, in terms of the map.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pointer {
    /// Where the art under the cursor was painted.
    pub point: WorldPoint,
    /// The point of the ground under the cursor. In the flat view the two are the same.
    pub ground: WorldPoint,
    /// In 3D, the line of sight through the cursor: a scene point on it, and its direction.
    pub sight: Option<[glam::Vec3; 2]>,
    /// How many world px away a handle can be and still be taken hold of.
    pub reach: f32,
    /// The gesture is the right button's.
    pub secondary: bool,
    pub shift: bool,
    /// Ctrl, or Cmd on macOS.
    pub command: bool,
}

/// What a tool shows of what it is about to do.
#[derive(Clone, Debug)]
pub struct Preview {
    pub grid: WorkGrid,
    pub outlines: Vec<CellRect>,
    /// The outlines hold a ghost of the stamp.
    pub ghost: bool,
    /// A few words by the cursor.
    pub caption: Option<String>,
}

impl Preview {
    pub fn outline(grid: WorkGrid, cells: CellRect) -> Self {
        let caption = (cells.area() > 1).then(|| format!("{} × {}", cells.width, cells.height));
        Self { grid, outlines: vec![cells], ghost: false, caption }
    }
}

/// A tool. To abort, its gesture is cancelled and it is replaced by a new one.
pub trait Tool {
    /// What the designer can do now.
    fn hint(&self, desk: &Desk) -> &'static str;
    fn press(&mut self, desk: &mut Desk, pointer: Pointer);
    fn drag(&mut self, _desk: &mut Desk, _pointer: Pointer) {}
    fn release(&mut self, desk: &mut Desk, pointer: Pointer);
    fn preview(&self, desk: &Desk, pointer: Pointer) -> Option<Preview>;
}
