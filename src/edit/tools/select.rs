//! Selects cells, and moves what is in them.

use egui_material_icons::MaterialIcon;
use egui_material_icons::icons;

use crate::edit::cells::region::Combine;
use crate::edit::cells::region::Region;
use crate::edit::cells::shapes;
use crate::edit::cells::shapes::drag_rect;
use crate::edit::commands::selection;
use crate::edit::notice::Feedback;
use crate::edit::operations::clips;
use crate::edit::operations::clips::FloatingClip;
use crate::edit::session::EditSession;
use crate::edit::toolbox::options::CommandGroup;
use crate::edit::toolbox::options::OptionsBar;
use crate::edit::toolbox::preview::Preview;
use crate::edit::toolbox::tool::Pointer;
use crate::edit::toolbox::tool::Tool;
use crate::edit::toolbox::tool::ToolGroup;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::toolbox::tool::ToolSpec;
use crate::edit::toolbox::tool::Turns;
use crate::model::items::collection::ItemKind;
use crate::model::space::{CellPos, CellRect};

pub const TOOLS: &[ToolKind] = &[RECTANGLE_SELECT, WAND, SAME_TILE];

pub const RECTANGLE_SELECT: ToolKind = &ToolSpec {
    keys: &["R"],
    ..select_tool("Rectangle Select", icons::ICON_SELECT, 1, || SelectTool::boxed(SelectMode::Rectangle))
};
pub const WAND: ToolKind = &ToolSpec {
    keys: &["W"],
    ..select_tool("Wand", icons::ICON_AUTO_FIX_HIGH, 2, || SelectTool::boxed(SelectMode::Wand))
};
pub const SAME_TILE: ToolKind = &ToolSpec {
    keys: &["S"],
    ..select_tool("Select Same Tile", icons::ICON_APPS, 3, || SelectTool::boxed(SelectMode::SameTile))
};

const fn select_tool(
    name: &'static str,
    icon: MaterialIcon,
    rank: u8,
    create: fn() -> Box<dyn Tool>,
) -> ToolSpec {
    ToolSpec {
        turns: Turns::Selection,
        shows: Some(ItemKind::Object),
        ..ToolSpec::new(name, icon, (ToolGroup::Selection, rank), create)
    }
}

/// How cells are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SelectMode {
    Rectangle,
    /// The cells that are connected to the clicked cell and have the same tile.
    Wand,
    /// Every cell that has the clicked cell's tile.
    SameTile,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Framing {
        anchor: CellPos,
        how: Combine,
        held: Pointer,
    },
    Moving {
        anchor: CellPos,
        last: CellPos,
        held: Box<FloatingClip>,
        moved: Option<Region>,
    },
}

/// Selects cells, and moves what is in them.
struct SelectTool {
    mode: SelectMode,
    state: State,
}

impl SelectTool {
    fn boxed(mode: SelectMode) -> Box<dyn Tool> {
        Box::new(Self { mode, state: State::Idle })
    }

    /// The dragged rectangle. Modifiers that were held at the press choose how selections combine, so only those
    /// pressed since then make the rectangle square or centred.
    fn frame(anchor: CellPos, cell: CellPos, held: Pointer, pointer: Pointer) -> CellRect {
        drag_rect(anchor, cell, pointer.shift && !held.shift, pointer.command && !held.command)
    }
}

impl Tool for SelectTool {
    fn hint(&self, _: &EditSession) -> &'static str {
        match self.state {
            State::Idle => {
                "Shift: add · Ctrl: subtract · Both: intersect · Drag a selection to move it · X, Y: flip · Z: turn"
            }
            State::Framing { .. } => "Shift: square · Ctrl: from the centre · Esc: cancel",
            State::Moving { .. } => "Esc: cancel",
        }
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let (grid, anchor) = (session.map_grid(), session.map_grid().cell(pointer.point));
        let how = match (pointer.shift, pointer.command) {
            (false, false) => Combine::Replace,
            (true, false) => Combine::Add,
            (false, true) => Combine::Subtract,
            (true, true) => Combine::Intersect,
        };
        session.selection = None;
        if pointer.secondary {
            session.region = Region::default();
        } else if how == Combine::Replace && session.region.contains(anchor) {
            self.state = State::Moving {
                anchor,
                last: anchor,
                held: selection::lift_region(session).into(),
                moved: None,
            };
        } else if self.mode == SelectMode::Rectangle {
            self.state = State::Framing { anchor, how, held: pointer };
        } else {
            let (layer, own) = (session.map().cells(session.layer), session.layer_grid());
            let tile =
                |at: CellPos| layer.get(own.cell(at.corner(grid.size) + grid.size / 2.0 + own.offset)).tile();
            let cells = match self.mode {
                SelectMode::Wand => shapes::flood(anchor, grid.bounds, tile).into_iter().collect(),
                _ => grid.bounds.cells().filter(|at| tile(*at) == tile(anchor)).collect(),
            };
            session.region.combine(how, cells);
        }
        Ok(None)
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let State::Moving { anchor, last, held, moved } = &mut self.state else { return Ok(None) };
        let (cell, bounds, own) =
            (session.map_grid().cell(pointer.point), session.map_grid().bounds, held.clip.region.bounds());
        // The move stops at the map's edge, so that no content is lost.
        let east = (cell.x - anchor.x).min(bounds.last().x - own.last().x).max(bounds.x - own.x);
        let south = (cell.y - anchor.y).min(bounds.last().y - own.last().y).max(bounds.y - own.y);
        if std::mem::replace(last, anchor.offset(east, south)) != *last {
            session.workspace.cancel_gesture();
            *moved = None;
            let floating = held.clone().transformed(|clip| clip.shifted(east, south));
            session.edit_in_gesture("Move selection", |transaction| {
                clips::commit_floating(transaction, &floating)
            })?;
            *moved = Some(floating.clip.region.clone());
            session.floating = Some((floating, session.workspace.revision()));
        }
        Ok(None)
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let (cell, bounds) = (session.map_grid().cell(pointer.point), session.map_grid().bounds);
        match std::mem::take(&mut self.state) {
            State::Framing { anchor, how: Combine::Replace, .. }
                if anchor == cell && !session.region.is_empty() =>
            {
                session.region = Region::default()
            }
            State::Framing { anchor, how, held } => session
                .region
                .combine(how, Self::frame(anchor, cell, held, pointer).intersection(bounds).into()),
            State::Moving { moved: Some(moved), .. } => session.region = moved,
            State::Moving { .. } | State::Idle => {}
        }
        Ok(None)
    }

    fn abort(&mut self) {
        self.state = State::Idle;
    }

    fn is_moving_region(&self) -> bool {
        matches!(self.state, State::Moving { moved: Some(_), .. })
    }

    fn options(&mut self, bar: &mut dyn OptionsBar, session: &mut EditSession) {
        scope_options(bar, session);
        bar.commands(CommandGroup::Clipboard);
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview> {
        let (grid, cell) = (session.map_grid(), session.map_grid().cell(pointer.point));
        Some(match &self.state {
            State::Idle => Preview::outline(grid, CellRect::single(cell)),
            State::Framing { anchor, held, .. } => {
                Preview::outline(grid, Self::frame(*anchor, cell, *held, pointer))
            }
            State::Moving { anchor, last, held, moved } => Preview {
                outlines: vec![moved.as_ref().unwrap_or(&held.clip.region).bounds()],
                ..Preview::caption(grid, format!("{:+}, {:+}", last.x - anchor.x, last.y - anchor.y))
            },
        })
    }
}

/// The choice of which layers a selection or a paste covers, and the buttons that flip and turn it.
pub(super) fn scope_options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    bar.choices(
        &mut session.brushes.active_layer_only,
        &[
            (
                false,
                "Everything",
                "Every visible, unlocked layer, with the heights, collision, lights, zones and objects.",
            ),
            (true, "Active layer", "That layer alone."),
        ],
    );
    bar.separator();
    bar.commands(CommandGroup::Turn);
}
