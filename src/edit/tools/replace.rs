//! Replaces a tile with the stamp's first tile, across the map or the selected region.

use egui_material_icons::icons;

use crate::edit::commands::library;
use crate::edit::error::EditError;
use crate::edit::notice::Feedback;
use crate::edit::notice::Notice;
use crate::edit::operations::tiles;
use crate::edit::session::EditSession;
use crate::edit::toolbox::preview::Preview;
use crate::edit::toolbox::preview::stamp_ghosts;
use crate::edit::toolbox::tool::Pointer;
use crate::edit::toolbox::tool::Tool;
use crate::edit::toolbox::tool::ToolGroup;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::toolbox::tool::ToolSpec;
use crate::model::space::CellRect;

pub const TOOLS: &[ToolKind] = &[REPLACE];

pub const REPLACE: ToolKind = &ToolSpec {
    keys: &["Shift+F"],
    uses_stamp: true,
    ..ToolSpec::new("Replace Tile", icons::ICON_FIND_REPLACE, (ToolGroup::Selection, 4), || {
        Box::new(ReplaceTool)
    })
};

/// Replaces the tile that is clicked.
pub struct ReplaceTool;

impl Tool for ReplaceTool {
    fn hint(&self, _: &EditSession) -> &'static str {
        "Click a tile to replace it with the stamp's, on every unlocked layer · Right-click: capture"
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let cell = session.layer_grid().cell(pointer.point);
        if pointer.secondary {
            library::capture_stamp(session, CellRect::single(cell), false);
            return Ok(None);
        }
        let new = session
            .brushes
            .stamp
            .tiles()
            .next()
            .ok_or(EditError::refused("Take the new tile as the stamp first"))?;
        let old = session.map().cells(session.layer).get(cell).tile().ok_or(EditError::refused(
            "The active layer has no tile there. Ctrl+right-click goes to the one that has",
        ))?;
        let count = session
            .workspace
            .edit("Replace tile", |transaction| tiles::replace(transaction, old, new, &session.region))?;
        Ok(Some(Notice::info(format!("Replaced {count} tiles"))))
    }

    fn abort(&mut self) {}

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview> {
        let (grid, cell) = (session.layer_grid(), session.layer_grid().cell(pointer.point));
        Some(Preview {
            ghosts: stamp_ghosts(session, cell, [cell], 0),
            ..Preview::outline(grid, CellRect::single(cell))
        })
    }
}
