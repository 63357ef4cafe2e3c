//! Drags the active layer's offset.

use egui_material_icons::icons;
use glam::Vec2;

use crate::edit::error::EditError;
use crate::edit::notice::Feedback;
use crate::edit::operations::layers;
use crate::edit::session::EditSession;
use crate::edit::toolbox::preview::Preview;
use crate::edit::toolbox::tool::Listing;
use crate::edit::toolbox::tool::Pointer;
use crate::edit::toolbox::tool::Tool;
use crate::edit::toolbox::tool::ToolGroup;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::toolbox::tool::ToolSpec;
use crate::model::space::WorldPoint;

pub const TOOLS: &[ToolKind] = &[OFFSET];

pub const OFFSET: ToolKind = &ToolSpec {
    keys: &["M"],
    listing: Listing::Menu,
    ..ToolSpec::new("Offset Layer", icons::ICON_OPEN_WITH, (ToolGroup::Selection, 5), || {
        Box::<OffsetTool>::default()
    })
};

/// Drags the active layer's offset. During a drag, the field has the starting point and the starting offset.
#[derive(Default)]
pub struct OffsetTool(Option<(WorldPoint, Vec2)>);

impl Tool for OffsetTool {
    fn hint(&self, _: &EditSession) -> &'static str {
        "Drag to shift the active layer · Ctrl: by whole cells"
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        self.0 = session
            .active_layer()
            .filter(|active| !active.locked)
            .map(|active| (pointer.ground, active.layer.offset.into()));
        self.0.map(|_| None).ok_or(EditError::refused("The active layer is locked"))
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let Some((anchor, old)) = self.0 else { return Ok(None) };
        let (id, unit) = (session.layer, if pointer.command { session.map_grid().size } else { Vec2::ONE });
        let offset = old + ((pointer.ground - anchor) / unit).round() * unit;
        session.edit_in_gesture("Offset layer", |transaction| {
            layers::update(transaction, id, |layer| layer.offset = offset.into())
        })?;
        Ok(None)
    }

    fn release(&mut self, _: &mut EditSession, _: Pointer) -> Feedback {
        self.abort();
        Ok(None)
    }

    fn abort(&mut self) {
        *self = Self::default();
    }

    fn preview(&self, session: &EditSession, _: Pointer) -> Option<Preview> {
        let [east, south] = session.active_layer()?.layer.offset;
        Some(Preview::caption(session.map_grid(), format!("{east}, {south} px")))
    }
}
