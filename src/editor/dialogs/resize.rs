//! Asks for a map's new size, and how far to shift the map's contents.

use egui::{Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::controls::{DialogStatus, buttons, pair};
use crate::edit::cells::region::Region;
use crate::edit::operations::maps;
use crate::edit::operations::maps::Resize;
use crate::edit::session::EditSession;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::widgets::theme;
use crate::model::items::collection::ItemKind;
use crate::model::limits;
use crate::model::map::Map;
use crate::model::space::CellRect;

const ANCHORS: [&str; 9] =
    ["north-west", "north", "north-east", "west", "centre", "east", "south-west", "south", "south-east"];

/// The resize dialog's current settings.
pub struct ResizeDialog {
    resize: Resize,
    anchor: usize,
    /// The last resize whose losses were counted, and the description of those losses.
    lost: (Resize, String),
}

/// Describes what a resize would crop, such as "3 tiles, 1 light".
fn losses(resize: Resize, map: &Map) -> String {
    let lost = resize.cropped(map).map;
    let mut counts = vec![
        (lost.tiles.values().map(|cells| cells.cells().count()).sum(), "tile"),
        (lost.ground.cells().count(), "marked cell"),
    ];
    counts.extend(ItemKind::independent().map(|kind| (lost.items.count(kind), kind.noun())));
    let parts = counts
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, noun)| format!("{count} {noun}{}", if count > 1 { "s" } else { "" }));
    parts.collect::<Vec<_>>().join(", ")
}

impl ResizeDialog {
    pub fn new(map: &Map) -> Self {
        let resize =
            Resize { size: [map.settings.cells().width, map.settings.cells().height], shift: [0; 2] };
        Self { resize, anchor: 0, lost: (resize, String::new()) }
    }

    /// Draws the size, anchor and shift fields. Returns whether the size or the anchor changed.
    fn fields(&mut self, ui: &mut Ui) -> bool {
        let Resize { size, shift } = &mut self.resize;
        let mut changed = pair(ui, "Size", size.each_mut(), 1..=limits::MAP_SIDE, "cells");
        ui.label("Anchor");
        egui::Grid::new("anchor").min_col_width(0.0).spacing([2.0; 2]).show(ui, |ui| {
            for (index, name) in ANCHORS.into_iter().enumerate() {
                let button = ui.add_sized([22.0; 2], egui::Button::new("").selected(self.anchor == index));
                theme::name_widget(&button, &format!("Anchor {name}"));
                if button.on_hover_text(name).clicked() {
                    (self.anchor, changed) = (index, true);
                }
                if index % 3 == 2 {
                    ui.end_row();
                }
            }
        });
        ui.end_row();
        pair(
            ui,
            "Shift",
            shift.each_mut(),
            -(limits::MAP_SIDE as i32)..=limits::MAP_SIDE as i32,
            "east, south",
        );
        changed
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut EditSession,
        commands: &mut Commands,
    ) -> DialogStatus {
        ui.heading("Resize or shift the map");
        let (map, old) = (session.map(), session.map_grid().bounds);
        ui.horizontal_top(|ui| {
            if egui::Grid::new("resize").num_columns(2).show(ui, |ui| self.fields(ui)).inner {
                let growth = [
                    self.resize.size[0] as i32 - old.width as i32,
                    self.resize.size[1] as i32 - old.height as i32,
                ];
                self.resize.shift =
                    [growth[0] * (self.anchor % 3) as i32 / 2, growth[1] * (self.anchor / 3) as i32 / 2];
            }
            diagram(ui, old, self.resize.kept(map));
        });
        if self.lost.0 != self.resize {
            self.lost = (self.resize, losses(self.resize, map));
        }
        let crops = !self.lost.1.is_empty();
        if crops {
            ui.colored_label(ui.visuals().warn_fg_color, format!("This cuts off {}.", self.lost.1));
        } else {
            ui.weak("Everything on the map moves together, and nothing is lost.");
        }
        match buttons(ui, &[if crops { "Crop" } else { "Resize" }, "Cancel"]) {
            None => return DialogStatus::Open,
            Some(0) => {
                if commands
                    .check(session.edit("Resize map", |transaction| maps::resize(transaction, self.resize)))
                    .is_some()
                {
                    session.region = Region::default();
                    commands.request(Request::FitMap);
                }
            }
            Some(_) => {}
        }
        DialogStatus::Closed
    }
}

/// Draws the map's current bounds as a filled rectangle, under an outline of the new bounds.
fn diagram(ui: &mut Ui, old: CellRect, new: CellRect) {
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 130.0), Sense::hover());
    let in_cells = |cells: CellRect| {
        Rect::from_min_size(
            pos2(cells.x as f32, cells.y as f32),
            vec2(cells.width as f32, cells.height as f32),
        )
    };
    let both = in_cells(old.union(new));
    let placed = egui::emath::RectTransform::from_to(
        both,
        Rect::from_center_size(
            room.center(),
            both.size() * (room.shrink(8.0).size() / both.size()).min_elem(),
        ),
    );
    ui.painter().rect_filled(room, 3, theme::CANVAS_BACKGROUND);
    ui.painter().rect_filled(placed.transform_rect(in_cells(old)), 0, theme::ERROR.gamma_multiply(0.5));
    ui.painter().rect_filled(
        placed.transform_rect(in_cells(old.intersection(new))),
        0,
        egui::Color32::from_gray(110),
    );
    ui.painter().rect_stroke(
        placed.transform_rect(in_cells(new)),
        0,
        Stroke::new(1.5, theme::ACCENT),
        StrokeKind::Middle,
    );
}
