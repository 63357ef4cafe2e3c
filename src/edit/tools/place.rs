//! Places a copy of the pasted clip or of a prefab at each click.

use egui_material_icons::icons;

use super::select;
use crate::edit::cells::clip::Clip;
use crate::edit::commands::selection;
use crate::edit::notice::Feedback;
use crate::edit::session::EditSession;
use crate::edit::toolbox::options::OptionsBar;
use crate::edit::toolbox::preview::MOST_GHOSTS;
use crate::edit::toolbox::preview::Preview;
use crate::edit::toolbox::preview::closed;
use crate::edit::toolbox::tool::Listing;
use crate::edit::toolbox::tool::Pointer;
use crate::edit::toolbox::tool::Tool;
use crate::edit::toolbox::tool::ToolGroup;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::toolbox::tool::ToolSpec;
use crate::edit::toolbox::tool::Turns;
use crate::model::space::{CellRect, WorldRect};

pub const TOOLS: &[ToolKind] = &[PLACE];

pub const PLACE: ToolKind = &ToolSpec {
    listing: Listing::Hidden,
    turns: Turns::Clip,
    ..ToolSpec::new("Place", icons::ICON_CONTENT_PASTE, (ToolGroup::Selection, 6), || Box::new(PlaceTool))
};

/// Places the clip in `Brushes::clip`.
#[derive(Default)]
pub struct PlaceTool;

/// The shift, in cells east and south, that centres a clip under the cursor.
fn step(session: &EditSession, clip: &Clip, pointer: Pointer) -> (i32, i32) {
    let (cell, own) = (session.map_grid().cell(pointer.point), clip.map.settings.cells());
    (cell.x - own.x - own.width as i32 / 2, cell.y - own.y - own.height as i32 / 2)
}

impl Tool for PlaceTool {
    fn hint(&self, _: &EditSession) -> &'static str {
        "Click to place it · X, Y: flip · Z: turn · Esc: done"
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let Some(clip) = session.brushes.clip.as_deref().filter(|_| !pointer.secondary) else {
            return Ok(None);
        };
        let (east, south) = step(session, clip, pointer);
        let (_, notice) = selection::paste(
            session,
            &format!("Place {}", clip.description()),
            &clip.clone().shifted(east, south),
        )?;
        Ok(notice)
    }

    fn abort(&mut self) {}

    fn options(&mut self, bar: &mut dyn OptionsBar, session: &mut EditSession) {
        select::scope_options(bar, session);
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview> {
        let (clip, grid) = (session.brushes.clip.as_deref()?, session.map_grid());
        let ((east, south), own) = (step(session, clip, pointer), clip.map.settings.cells());
        let layers = clip.map.settings.layers.iter().filter(|layer| layer.grid.is_none());
        let ghosts = layers
            .flat_map(|layer| clip.map.cells(layer.id).contents())
            .map(|(at, cell, rare)| (at.offset(east, south), cell, rare.and_then(|rare| rare.angle)));
        let shift = glam::IVec2::new(east, south).as_vec2() * grid.size;
        Some(Preview {
            ghosts: ghosts.take(MOST_GHOSTS).collect(),
            paths: clip
                .map
                .items
                .centres()
                .into_iter()
                .take(MOST_GHOSTS)
                .map(|point| closed(WorldRect::around(point + shift, 2.0).corners()))
                .collect(),
            ..Preview::outline(grid, CellRect { x: own.x + east, y: own.y + south, ..own })
        })
    }
}
