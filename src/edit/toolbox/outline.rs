//! An outline that the designer is drawing, corner by corner or by hand.

use glam::Vec2;

use super::preview::{Preview, closed};
use super::tool::{Pointer, ToolKey};
use crate::edit::session::EditSession;
use crate::model::lighting::polygon;
use crate::model::space::WorldPoint;

pub const HINT: &str =
    "Drag round an area, or click each corner · Enter, or a click on the first corner: finish · Esc: cancel";

#[derive(Default)]
pub struct OutlineDraft {
    corners: Vec<Vec2>,
    /// Whether the cursor has moved with the button down.
    is_freehand: bool,
    is_closed: bool,
}

impl OutlineDraft {
    pub fn is_empty(&self) -> bool {
        self.corners.is_empty()
    }

    pub fn press(&mut self, pointer: Pointer) {
        let point = pointer.ground.to_vec2().round();
        self.is_closed = self.corners.len() > 2 && self.corners[0].distance(point) <= pointer.reach;
        self.corners.extend((!self.is_closed).then_some(point));
    }

    pub fn drag(&mut self, pointer: Pointer) {
        let point = pointer.ground.to_vec2().round();
        if !self.is_closed && self.corners.last().is_some_and(|last| last.distance(point) > pointer.reach) {
            self.is_freehand = true;
            self.corners.push(point);
        }
    }

    /// The finished outline, if this release ends it.
    pub fn release(&mut self) -> Option<Vec<Vec2>> {
        (self.is_closed || std::mem::take(&mut self.is_freehand)).then(|| self.finish())?
    }

    /// The finished outline, if the key ends it.
    pub fn key(&mut self, key: ToolKey) -> Option<Vec<Vec2>> {
        match key {
            ToolKey::Finish => return self.finish(),
            ToolKey::Back => _ = self.corners.pop(),
            ToolKey::Cancel => *self = Self::default(),
        }
        None
    }

    fn finish(&mut self) -> Option<Vec<Vec2>> {
        (self.corners.len() > 2).then(|| polygon::simplified(std::mem::take(self).corners, 1.5))
    }

    pub fn preview(&self, session: &EditSession, pointer: Pointer) -> Preview {
        let path = Vec::from_iter(self.corners.iter().copied().map(WorldPoint::from).chain([pointer.ground]));
        Preview { paths: vec![closed(path)], ..Preview::empty(session.map_grid()) }
    }
}
