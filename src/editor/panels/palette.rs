//! The tileset: choosing the stamp, and marking bodies.

use egui::{Color32, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, vec2};
use egui_material_icons::icons;

use super::sheet::Sheet;
use crate::edit::bodies;
use crate::edit::desk::{Desk, Selection};
use crate::edit::stamp::Stamp;
use crate::edit::toolbox::ToolKind;
use crate::editor::studio::Studio;
use crate::editor::theme;
use crate::editor::viewport::overlay::stance_color;
use crate::model::cell::{TileRef, TilesetId};
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};
use crate::model::tileset::Body;

/// Fitting a wide sheet stops at cells this small, and a narrow one at this zoom.
const FITTED: (f32, f32) = (12.0, 3.0);
const ZOOM_STEP: f32 = 1.25;

/// What the palette shows.
#[derive(Default)]
pub struct State {
    pub tileset: Option<TilesetId>,
    marks_bodies: bool,
    /// In steps from the zoom that fits the panel.
    zoom: i32,
    anchor: Option<CellPos>,
    /// Bodies that the designer has yet to accept.
    suggestions: Vec<Body>,
    /// The stamp's first tile when last seen. Capturing another from the map brings that into view.
    followed: Option<TileRef>,
}

impl State {
    fn show_tileset(&mut self, id: TilesetId) {
        if self.tileset.replace(id) != Some(id) {
            self.suggestions.clear();
        }
    }

    pub fn show_bodies(&mut self) {
        self.marks_bodies = true;
    }

    pub fn step_tileset(&mut self, project: &Project, step: isize) {
        let ids: Vec<TilesetId> = project.tilesets.keys().copied().collect();
        if let Some(index) = ids.iter().position(|id| Some(*id) == self.tileset) {
            self.show_tileset(ids[(index as isize + step).rem_euclid(ids.len() as isize) as usize]);
        }
    }
}

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    let (desk, state) = (&mut studio.desk, &mut studio.panels.palette);
    let first = desk.brushes.stamp.tiles().min();
    let reveal = first.filter(|_| std::mem::replace(&mut state.followed, first) != first);
    let wanted = reveal
        .map(|tile| tile.tileset)
        .or(state.tileset)
        .filter(|id| desk.project().tilesets.contains_key(id));
    let Some(id) = wanted.or(desk.project().tilesets.keys().next().copied()) else {
        return theme::empty(ui, "This project has no tileset. File > New Project starts with one.");
    };
    state.show_tileset(id);
    header(ui, desk, state, id);
    let Some(sheet) =
        Sheet::of(desk.project(), id, &desk.project().tilesets[&id]).filter(|sheet| !sheet.cells.is_empty())
    else {
        return theme::empty(ui, "This tileset's image is missing, or smaller than one tile. See Problems.");
    };
    let marks_bodies = state.marks_bodies && sheet.is_image();
    if marks_bodies {
        suggestion_bar(ui, desk, state, id);
    }

    let size = sheet.tile_size * vec2(sheet.cells.width as f32, sheet.cells.height as f32);
    let fitted = ((ui.available_width() - 8.0) / size.x).min(FITTED.1).max(FITTED.0 / sheet.tile_size.x);
    let mut took_stamp = false;
    egui::ScrollArea::both().id_salt(id).auto_shrink(false).show(ui, |ui| {
        let (area, response) =
            ui.allocate_exact_size(size * fitted * ZOOM_STEP.powi(state.zoom), Sense::CLICK | Sense::DRAG);
        theme::name_area(&response, "Tiles of the tileset");
        if response.dragged_by(egui::PointerButton::Middle) {
            ui.scroll_with_delta_animation(response.drag_delta(), egui::style::ScrollAnimation::none());
        }
        let painter = ui.painter();
        painter.rect_filled(area, 0, theme::WELL);
        sheet.paint(painter, area, desk.project(), &mut studio.textures);
        if marks_bodies {
            paint_bodies(painter, desk, state, &sheet, area);
        } else {
            let cells = desk
                .brushes
                .stamp
                .tiles()
                .filter_map(|tile| sheet.cell_of(tile))
                .map(|cell| sheet.rect(area, CellRect::single(cell)));
            let block = desk
                .brushes
                .stamp
                .source()
                .filter(|(tileset, _, is_exact)| *is_exact && *tileset == id && sheet.is_image());
            match block {
                Some((_, block, _)) => outline(painter, sheet.rect(area, block), theme::ACCENT),
                None => cells.for_each(|cell| outline(painter, cell, theme::ACCENT)),
            }
        }
        if let Some(cell) = reveal.and_then(|tile| sheet.cell_of(tile)) {
            ui.scroll_to_rect(sheet.rect(area, CellRect::single(cell)), Some(egui::Align::Center));
        }
        match drag(ui, &response, state, &sheet, area) {
            Some(cells) if marks_bodies => choose_body(desk, state, id, cells),
            Some(cells) => took_stamp = choose_stamp(desk, state, &sheet, cells),
            None => {}
        }
    });
    if took_stamp && !studio.toolbox.kind().uses_stamp() {
        studio.toolbox.choose(&mut studio.desk, ToolKind::Stamp);
    }
}

fn header(ui: &mut Ui, desk: &Desk, state: &mut State, id: TilesetId) {
    let tilesets = &desk.project().tilesets;
    let list = egui::ComboBox::from_id_salt("tileset")
        .width(ui.available_width())
        .truncate()
        .selected_text(&tilesets[&id].name)
        .show_ui(ui, |ui| {
            for (other, tileset) in tilesets {
                if ui.selectable_label(*other == id, &tileset.name).clicked() {
                    state.show_tileset(*other);
                }
            }
        });
    theme::name_widget(&list.response, "Tileset shown");
    ui.horizontal(|ui| {
        ui.selectable_value(&mut state.marks_bodies, false, "Tiles")
            .on_hover_text("Drag over tiles to take them as the stamp.");
        ui.selectable_value(&mut state.marks_bodies, true, "Bodies")
            .on_hover_text("Drag round a tree or a house, and it stands up wherever it is painted.");
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            for (icon, name, step) in
                [(icons::ICON_ZOOM_IN, "Larger tiles", 1), (icons::ICON_ZOOM_OUT, "Smaller tiles", -1)]
            {
                if theme::icon_button(ui, icon, name, None, false).clicked() {
                    state.zoom = (state.zoom + step).clamp(-8, 8);
                }
            }
        });
    });
}

fn suggestion_bar(ui: &mut Ui, desk: &mut Desk, state: &mut State, id: TilesetId) {
    ui.horizontal(|ui| {
        if state.suggestions.is_empty() {
            if ui
                .button("Suggest Bodies")
                .on_hover_text("Outline each connected shape of the sheet.")
                .clicked()
            {
                state.suggestions = bodies::suggest(desk.project(), id);
                desk.refusal = state.suggestions.is_empty().then(|| {
                    "No separate shapes are left in this sheet. Drag round a thing to mark it".into()
                });
            }
            ui.add(egui::Label::new(egui::RichText::new("or drag round a thing").weak()).truncate());
            return;
        }
        if ui.button(format!("Accept All {}", state.suggestions.len())).clicked() {
            bodies::add(desk, id, std::mem::take(&mut state.suggestions));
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

fn outline(painter: &Painter, rect: Rect, color: Color32) {
    painter.rect_stroke(rect, 0, Stroke::new(3.0, theme::SHADE), StrokeKind::Middle);
    painter.rect_stroke(rect, 0, Stroke::new(1.5, color), StrokeKind::Middle);
}

fn paint_bodies(painter: &Painter, desk: &Desk, state: &State, sheet: &Sheet, area: Rect) {
    for suggestion in &state.suggestions {
        let rect = sheet.rect(area, suggestion.tiles()).shrink(1.0);
        let corners =
            [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        if painter.clip_rect().intersects(rect) {
            painter.extend(egui::Shape::dashed_line(&corners, Stroke::new(1.0, Color32::WHITE), 3.0, 3.0));
        }
    }
    for (index, body) in desk.project().tilesets[&sheet.id].bodies.iter().enumerate() {
        let is_selected = desk.selection == Some(Selection::Body(sheet.id, index));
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

/// The cells that a click or a drag has just finished on.
fn drag(ui: &Ui, response: &Response, state: &mut State, sheet: &Sheet, area: Rect) -> Option<CellRect> {
    let cell = sheet.cell_at(area, response.interact_pointer_pos().or(response.hover_pos())?);
    if response.secondary_clicked() {
        state.suggestions.retain(|body| !body.tiles().contains(cell));
    }
    if response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down()) {
        state.anchor.get_or_insert_with(|| {
            ui.input(|input| input.pointer.press_origin()).map_or(cell, |origin| sheet.cell_at(area, origin))
        });
    }
    let cells = CellRect::spanning(state.anchor.filter(|_| sheet.is_image()).unwrap_or(cell), cell);
    outline(ui.painter(), sheet.rect(area, cells), Color32::WHITE);
    let has_ended = response.clicked() || response.drag_stopped_by(egui::PointerButton::Primary);
    state.anchor.take_if(|_| has_ended);
    has_ended.then_some(cells)
}

fn choose_stamp(desk: &mut Desk, state: &mut State, sheet: &Sheet, cells: CellRect) -> bool {
    let Some(first) = sheet.tile_at(cells.first()) else { return false };
    desk.brushes.stamp =
        Stamp::of_tiles(sheet.id, CellRect { x: first.column.into(), y: first.row.into(), ..cells });
    desk.selection = (cells.area() == 1).then_some(Selection::Tile(first));
    state.followed = Some(first);
    true
}

/// A click picks a body or accepts a suggestion. Anything else marks a new body.
fn choose_body(desk: &mut Desk, state: &mut State, id: TilesetId, cells: CellRect) {
    let existing =
        desk.project().tilesets[&id].body_at(cells.x as u16, cells.y as u16).map(|(index, _)| index);
    let suggested =
        state.suggestions.iter().find(|body| body.tiles().contains(cells.first())).map(Body::tiles);
    let marked = match (existing, suggested) {
        (Some(index), _) if cells.area() == 1 => return desk.selection = Some(Selection::Body(id, index)),
        (_, Some(suggested)) if cells.area() == 1 => suggested,
        _ => cells,
    };
    state.suggestions.retain(|body| body.tiles().intersection(marked).is_empty());
    bodies::mark(desk, id, marked);
}
