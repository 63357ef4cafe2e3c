//! Drags out walkable steps from low ground to high.

use egui_material_icons::icons;

use crate::edit::error::EditError;
use crate::edit::notice::Feedback;
use crate::edit::operations::ground;
use crate::edit::session::EditSession;
use crate::edit::toolbox::brush_options;
use crate::edit::toolbox::options::OptionsBar;
use crate::edit::toolbox::preview::Preview;
use crate::edit::toolbox::tool::Overlay;
use crate::edit::toolbox::tool::Pointer;
use crate::edit::toolbox::tool::Tool;
use crate::edit::toolbox::tool::ToolGroup;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::toolbox::tool::ToolSpec;
use crate::model::map::cell::ElevationRole;
use crate::model::space::{CellPos, CellRect};
use crate::world::simulation::walk_surface::STEP_LIMIT;

pub const TOOLS: &[ToolKind] = &[RAMP];

pub const RAMP: ToolKind = &ToolSpec {
    keys: &["U"],
    overlay: Some(Overlay::Elevation),
    ..ToolSpec::new("Ramp Tool", icons::ICON_STAIRS, (ToolGroup::Elevation, 3), || Box::<RampTool>::default())
};

/// Drags out walkable steps from low ground to high.
#[derive(Default)]
pub struct RampTool {
    anchor: Option<CellPos>,
}

/// The steps that a drag makes.
struct RampSteps {
    cells: CellRect,
    heights: Vec<(CellPos, i32)>,
    deck: bool,
    caption: String,
}

/// Computes a ramp's steps from a drag, which covers the ramp and may continue onto the high ground.
///
/// The ramp slopes toward a side that has ground of another height, trying the drag's longer axis first. If no
/// side has any, the ramp climbs to the brush's height.
fn ramp_steps(session: &EditSession, from: CellPos, to: CellPos) -> Result<RampSteps, String> {
    let ground = |cell| session.map().ground.get(cell);
    let (east, south) = (to.x - from.x, to.y - from.y);
    let mut ways = vec![(east.signum(), 0), (0, south.signum()), (1, 0), (-1, 0), (0, 1), (0, -1)];
    if south.abs() > east.abs() {
        ways.swap(0, 1);
    }
    // A ramp never slopes against the direction of the drag.
    ways.retain(|(x, y)| (*x, *y) != (0, 0) && x * east >= 0 && y * south >= 0);

    let ends = |(x, y): (i32, i32)| {
        let length = (east * x + south * y) + 1;
        let before = ground(from.offset(-x, -y));
        let low = if ground(from).ramp { before.elevation } else { ground(from).elevation };
        let back = |steps: i32| to.offset(-x * steps, -y * steps);
        let is_top = |cell| ground(cell).elevation != low && !ground(cell).ramp;
        let on_top = (0..length - 1).take_while(|steps| is_top(back(*steps))).count() as i32;
        let top = Some(back(on_top - 1)).filter(|cell| is_top(*cell));
        ((x, y), length - on_top, back(on_top), low, top.map(ground))
    };
    let ((x, y), length, last, low, top) =
        ways.iter().map(|way| ends(*way)).find(|(.., top)| top.is_some()).unwrap_or_else(|| ends(ways[0]));
    let high = top.map_or(session.brushes.height, |top| top.elevation);
    let deck = top.filter(|top| top.elevation != 0).map_or(session.brushes.deck, |top| top.deck);

    let needed = high.abs_diff(low).div_ceil(STEP_LIMIT).saturating_sub(1);
    if high == low {
        return Err(format!("Both ends are at {low} px. Drag toward higher ground, or set another height"));
    }
    if (length as u32) < needed {
        return Err(format!("Too steep to walk: from {low} to {high} px takes at least {needed} cells"));
    }
    let cells = CellRect::spanning(from, last).intersection(session.map_grid().bounds);
    let height = |cell: CellPos| {
        let step = (cell.x - from.x) * x + (cell.y - from.y) * y + 1;
        (f64::from(low) + (f64::from(high) - f64::from(low)) * f64::from(step) / f64::from(length + 1))
            .round() as i32
    };
    Ok(RampSteps {
        cells,
        heights: cells.cells().map(|cell| (cell, height(cell))).collect(),
        deck,
        caption: format!("{low} to {high} px"),
    })
}

impl Tool for RampTool {
    fn hint(&self, _: &EditSession) -> &'static str {
        match self.anchor {
            None => "Drag over the ramp's cells, from its low end to the high ground",
            Some(_) => "Drag sideways too for a wider ramp · Esc: cancel",
        }
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        self.anchor = (!pointer.secondary).then(|| session.map_grid().cell(pointer.point));
        Ok(None)
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let Some(anchor) = self.anchor.take() else { return Ok(None) };
        let steps = ramp_steps(session, anchor, session.map_grid().cell(pointer.point))
            .map_err(EditError::Refused)?;
        let layer = session.layer;
        session.edit("Make ramp", |transaction| {
            ground::set_elevation(transaction, layer, &steps.heights, ElevationRole::Ramp, steps.deck)
        })?;
        Ok(None)
    }

    fn abort(&mut self) {
        *self = Self::default();
    }

    fn options(&mut self, bar: &mut dyn OptionsBar, session: &mut EditSession) {
        bar.label("With no high ground ahead, climb to ");
        brush_options::height_and_deck(bar, &mut session.brushes);
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview> {
        let grid = session.map_grid();
        let cell = grid.cell(pointer.point);
        let (cells, caption) = match self.anchor.map(|anchor| (anchor, ramp_steps(session, anchor, cell))) {
            Some((_, Ok(steps))) => (steps.cells, Some(steps.caption)),
            Some((anchor, Err(why))) => (CellRect::spanning(anchor, cell), Some(why)),
            None => (CellRect::single(cell), None),
        };
        Some(Preview { caption, ..Preview::outline(grid, cells) })
    }
}
