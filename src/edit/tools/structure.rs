//! Makes a structure from a selection of cells, and picks and reshapes one.

use egui_material_icons::icons;

use crate::edit::notice::Feedback;
use crate::edit::operations::structures;
use crate::edit::session::EditSession;
use crate::edit::session::selection::Selection;
use crate::edit::toolbox::preview::Preview;
use crate::edit::toolbox::tool::Pointer;
use crate::edit::toolbox::tool::Target;
use crate::edit::toolbox::tool::Tool;
use crate::edit::toolbox::tool::ToolGroup;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::toolbox::tool::ToolSpec;
use crate::model::items::collection::ItemKind;
use crate::model::space::{CellPos, CellRect};

pub const TOOLS: &[ToolKind] = &[STRUCTURE];

pub const STRUCTURE: ToolKind = &ToolSpec {
    keys: &["G"],
    target: Target::TileLayer,
    shows: Some(ItemKind::Structure),
    ..ToolSpec::new("Structure Tool", icons::ICON_HOUSE, (ToolGroup::Depth, 2), || {
        Box::<StructureTool>::default()
    })
};

/// Makes a structure from a selection of cells, and picks and reshapes one.
#[derive(Default)]
pub struct StructureTool {
    anchor: Option<CellPos>,
}

/// Selects the topmost structure with a tile at the cursor, and its layer.
fn select(session: &mut EditSession, pointer: Pointer) {
    let map = session.map();
    let found = map.settings.all_layers().into_iter().rev().find_map(|nested| {
        let cell = (pointer.point + -nested.offset).cell(map.settings.grid_of(nested.layer));
        Some((nested.layer.id, map.cells(nested.layer.id).rare(cell)?.structure?))
    });
    session.selection = found.map(|(_, structure)| Selection::Items(ItemKind::Structure, vec![structure]));
    session.layer = found.map_or(session.layer, |(layer, _)| layer);
}

impl Tool for StructureTool {
    fn hint(&self, session: &EditSession) -> &'static str {
        match (self.anchor, &session.selection) {
            (None, Some(Selection::Items(ItemKind::Structure, _))) => {
                "Shift+drag: add cells · Ctrl+drag: take cells out · Del: delete · Drag: make another"
            }
            (None, _) => "Drag over tiles to stand them up as one structure · Click one to select it",
            (Some(_), _) => "Its lowest row is its foot · Esc: cancel",
        }
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        self.anchor = (!pointer.secondary).then(|| session.layer_grid().cell(pointer.point));
        Ok(None)
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let Some(anchor) = self.anchor.take() else { return Ok(None) };
        let cells = CellRect::spanning(anchor, session.layer_grid().cell(pointer.point));
        let layer = session.layer;
        match session.selected(ItemKind::Structure) {
            &[id] if pointer.shift || pointer.command => {
                session.check_paintable()?;
                session.edit("Reshape structure", |transaction| {
                    structures::set_members(transaction, layer, id, cells, pointer.shift)
                })?;
            }
            _ if cells.area() == 1 => select(session, pointer),
            _ => {
                session.check_paintable()?;
                let id = session
                    .edit("Make structure", |transaction| structures::create(transaction, layer, cells))?;
                session.select(ItemKind::Structure, vec![id]);
            }
        }
        Ok(None)
    }

    fn abort(&mut self) {
        *self = Self::default();
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview> {
        let grid = session.layer_grid();
        let cell = grid.cell(pointer.point);
        Some(Preview::outline(grid, CellRect::spanning(self.anchor.unwrap_or(cell), cell)))
    }
}
