//! Marking bodies in the tileset.

use egui::{Color32, Painter, Rect, Stroke, Ui};

use super::sheet::Sheet;
use super::sheet::outline;
use super::state::State;
use crate::edit::commands::tilesets;
use crate::edit::inference::bodies;
use crate::edit::notice::Notice;
use crate::edit::session::EditSession;
use crate::edit::session::selection::Selection;
use crate::editor::commands::queue::Commands;
use crate::editor::viewport::gizmos::overlay::stance_color;
use crate::editor::widgets::theme;
use crate::model::art::tileset::Body;
use crate::model::map::cell::TilesetId;
use crate::model::space::CellRect;

pub fn suggestion_bar(
    ui: &mut Ui,
    session: &mut EditSession,
    commands: &mut Commands,
    state: &mut State,
    id: TilesetId,
) {
    ui.horizontal(|ui| {
        if state.suggestions.is_empty() {
            if ui
                .button("Suggest Bodies")
                .on_hover_text("Outline each connected shape of the sheet.")
                .clicked()
            {
                state.suggestions = bodies::suggest(session.project(), id);
                if state.suggestions.is_empty() {
                    commands.notify(Notice::warning(
                        "No separate shapes are left in this sheet. Drag round a thing to mark it",
                    ));
                }
            }
            ui.add(egui::Label::new(egui::RichText::new("or drag round a thing").weak()).truncate());
            return;
        }
        if ui.button(format!("Accept All {}", state.suggestions.len())).clicked() {
            commands.check(tilesets::add_bodies(session, id, std::mem::take(&mut state.suggestions)));
        }
        if ui.button("Dismiss").clicked() {
            state.suggestions.clear();
        }
        ui.add(
            egui::Label::new(egui::RichText::new("Click accepts one; right-click drops it").weak())
                .truncate(),
        );
    });
}

pub fn paint_bodies(painter: &Painter, session: &EditSession, state: &State, sheet: &Sheet, area: Rect) {
    for suggestion in &state.suggestions {
        let rect = sheet.rect(area, suggestion.tiles()).shrink(1.0);
        let corners =
            [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        if painter.clip_rect().intersects(rect) {
            painter.extend(egui::Shape::dashed_line(&corners, Stroke::new(1.0, Color32::WHITE), 3.0, 3.0));
        }
    }
    for (index, body) in session.project().tilesets[&sheet.id].bodies.iter().enumerate() {
        let is_selected = session.selection == Some(Selection::Body(sheet.id, index));
        let (rect, color) = (
            sheet.rect(area, body.tiles()).shrink(1.0),
            if is_selected { theme::ACCENT } else { stance_color(body.stance) },
        );
        let roof =
            sheet.rect(area, CellRect { height: body.roof_rows.min(body.height).into(), ..body.tiles() });
        painter.rect_filled(roof, 0, color.gamma_multiply(0.3));
        outline(painter, rect, color);
        painter.hline(rect.x_range(), rect.bottom(), Stroke::new(3.5, color));
    }
}

/// Handles a click or a drag on the Bodies page. A click on a body selects the body, and a click on a
/// suggestion accepts the suggestion. Anything else marks a new body.
pub fn choose_body(
    session: &mut EditSession,
    commands: &mut Commands,
    state: &mut State,
    id: TilesetId,
    cells: CellRect,
) {
    let existing =
        session.project().tilesets[&id].body_at(cells.x as u16, cells.y as u16).map(|(index, _)| index);
    let suggested =
        state.suggestions.iter().find(|body| body.tiles().contains(cells.first())).map(Body::tiles);
    let marked = match (existing, suggested) {
        (Some(index), _) if cells.area() == 1 => return session.selection = Some(Selection::Body(id, index)),
        (_, Some(suggested)) if cells.area() == 1 => suggested,
        _ => cells,
    };
    state.suggestions.retain(|body| body.tiles().intersection(marked).is_empty());
    commands.check(tilesets::mark_body(session, id, marked));
}
