//! Drags the active layer's offset.

use glam::Vec2;

use super::{Pointer, Preview, Tool};
use crate::edit::session::EditSession;
use crate::model::space::WorldPoint;

/// While it drags: where it began, and the layer's offset then.
#[derive(Default)]
pub struct OffsetTool(Option<(WorldPoint, Vec2)>);

impl Tool for OffsetTool {
    fn hint(&self, _: &EditSession) -> &'static str {
        "Drag to shift the active layer · Ctrl: by whole cells"
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) {
        self.0 = session
            .active_layer()
            .filter(|active| !active.locked)
            .map(|active| (pointer.ground, active.layer.offset.into()));
        session.refusal = self.0.is_none().then(|| "The active layer is locked".into());
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) {
        let Some((anchor, old)) = self.0 else { return };
        let (id, unit) = (session.layer, if pointer.command { session.map_grid().size } else { Vec2::ONE });
        let offset = old + ((pointer.ground - anchor) / unit).round() * unit;
        session.change_settings("Offset layer", |settings| {
            settings.layer_mut(id).into_iter().for_each(|layer| layer.offset = offset.into())
        });
    }

    fn release(&mut self, _: &mut EditSession, _: Pointer) {
        self.0 = None;
    }

    fn preview(&self, session: &EditSession, _: Pointer) -> Option<Preview> {
        let [east, south] = session.active_layer()?.layer.offset;
        Some(Preview::caption(session.map_grid(), format!("{east}, {south} px")))
    }
}
