//! Outlines the conflicts that a merge left, and previews either side of one.

use egui::{Align2, Color32, Mesh, Stroke, vec2};

use super::canvas::Canvas;
use crate::edit::cells::work_grid::WorkGrid;
use crate::edit::session::EditSession;
use crate::editor::widgets::textures::{self, Textures};
use crate::editor::widgets::theme;
use crate::format::merge::cells;
use crate::format::merge::conflict::{self, Conflict};
use crate::model::change::Document;
use crate::model::map::cell::Cell;
use crate::model::space::{CellRect, WorldPoint};

/// The most cells that the preview of one conflict shows.
const MOST_PREVIEWED: usize = 20_000;

/// One conflict of a document. `index` is its place among that document's conflicts.
pub struct Listed {
    pub document: Document,
    pub index: usize,
    pub conflict: Conflict,
}

/// The conflicts of all the loaded documents.
#[derive(Default)]
pub struct Conflicts {
    pub all: Vec<Listed>,
    /// The place in `all` of the conflict that the designer is looking at.
    pub chosen: usize,
    /// Whether the map shows their side of the chosen conflict.
    pub shows_theirs: bool,
    /// The workspace's revision and its number of maps when the list was made.
    listed: Option<(u64, usize)>,
}

impl Conflicts {
    /// Lists the conflicts again if the project has changed. Returns whether there are some, where there were none.
    pub fn sync(&mut self, session: &EditSession) -> bool {
        let workspace = &session.workspace;
        let now = Some((workspace.revision(), session.project().maps.len()));
        if workspace.is_in_gesture() || std::mem::replace(&mut self.listed, now) == now {
            return false;
        }
        let had_none = std::mem::take(&mut self.all).is_empty();
        for document in workspace.loaded().documents().into_iter().rev().chain([Document::Project]) {
            let conflicts = conflict::list(session.project(), &document).into_iter().enumerate();
            self.all.extend(conflicts.map(|(index, conflict)| Listed {
                document: document.clone(),
                index,
                conflict,
            }));
        }
        self.chosen = self.chosen.min(self.all.len().saturating_sub(1));
        had_none && !self.all.is_empty()
    }
}

pub fn show(canvas: &Canvas, session: &EditSession, conflicts: &Conflicts, textures: &mut Textures) {
    let (map, query) = (session.map(), session.query());
    let is_here =
        |listed: &Listed| matches!(&listed.document, Document::Map(name) if name == session.map_name());
    for (place, Listed { conflict, .. }) in
        conflicts.all.iter().enumerate().filter(|(_, listed)| is_here(listed))
    {
        let Some(area) = conflict.area(map) else { continue };
        let pose = canvas.surface(&query, area.centre().cell(map.settings.tile_size()));
        let is_chosen = place == conflicts.chosen;
        if is_chosen {
            preview_cells(canvas, session, conflict, conflicts.shows_theirs, textures);
        }
        canvas.outline(&pose, area, if is_chosen { 3.0 } else { 1.5 }, theme::ERROR);
        if let Some(corner) = canvas.at(&pose, area.min).filter(|corner| canvas.rect.contains(*corner)) {
            let side = if !is_chosen {
                ""
            } else if conflicts.shows_theirs {
                ": theirs"
            } else {
                ": ours"
            };
            canvas.caption(
                corner - vec2(0.0, 4.0),
                Align2::LEFT_BOTTOM,
                &format!("Conflict {}{side}", place + 1),
                theme::ERROR,
            );
        }
        if let Some(end) =
            their_position(conflict).filter(|_| is_chosen).and_then(|point| canvas.at(&pose, point))
        {
            canvas.line([canvas.at(&pose, area.centre()), Some(end)], 1.5, theme::ERROR);
            canvas.dot(end, 5.0, theme::ERROR, Stroke::new(1.5, theme::OVERLAY_BACKING));
            canvas.caption(end + vec2(8.0, 8.0), Align2::LEFT_TOP, "Their position", theme::ERROR);
        }
    }
}

/// The place that their side moved an item to.
fn their_position(conflict: &Conflict) -> Option<WorldPoint> {
    let Conflict::Values { theirs, path, .. } = conflict else { return None };
    let [x, y] = ["x", "y"].map(|key| theirs.get(key)?.as_f64().filter(|_| path.len() == 2));
    Some(WorldPoint::new(x? as f32, y? as f32))
}

/// Draws one side's tiles over the picture, where other layers may hide them. An empty cell is dark.
fn preview_cells(
    canvas: &Canvas,
    session: &EditSession,
    conflict: &Conflict,
    shows_theirs: bool,
    textures: &mut Textures,
) {
    let Conflict::Cells { layer: Some(layer), theirs } = conflict else { return };
    let (query, grid) = (session.query(), WorkGrid::for_layer(&session.map().settings, *layer));
    let near = canvas.cells_in_view(grid.size, grid.bounds);
    let shown = || cells::theirs::<Cell>(theirs).filter(|(at, ..)| near.contains(*at)).take(MOST_PREVIEWED);
    let mut cover = Mesh::default();
    for (at, ..) in shown() {
        let area = CellRect::single(at).in_world(grid.size).moved(grid.offset);
        canvas.fill(&mut cover, &canvas.surface(&query, at), area, theme::CANVAS_BACKGROUND);
    }
    canvas.painter.add(cover);
    let ours = session.map().cells(*layer);
    for (at, cell, rare) in shown() {
        let (cell, angle) = if shows_theirs {
            (cell, rare.angle)
        } else {
            (ours.get(at), ours.rare(at).and_then(|rare| rare.angle))
        };
        if let Some((cutout, outline)) = textures::tile_art(session.project(), grid.size, (at, cell, angle))
            && let Some(corners) =
                canvas.corners(&canvas.surface(&query, at), outline.map(|corner| corner + grid.offset))
        {
            textures.paint(&canvas.painter, &cutout, corners, Color32::WHITE);
        }
    }
}
