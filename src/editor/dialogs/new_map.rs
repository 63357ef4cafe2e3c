//! Asks for a new map's name and size.

use egui::Ui;

use super::controls::{DialogStatus, buttons, pair};
use crate::edit::operations::maps;
use crate::edit::session::EditSession;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::widgets::text_field::text_field;
use crate::format::starter;
use crate::model::limits;
use crate::model::map::{Map, MapSettings};

/// The settings of a map that is about to be made.
pub struct NewMap {
    settings: MapSettings,
    is_new: bool,
}

impl NewMap {
    /// Creates the dialog with the tile size and the atmosphere of an existing map.
    pub fn like(map: &Map) -> Self {
        let MapSettings { tile_width, tile_height, ref atmosphere, .. } = map.settings;
        Self {
            settings: MapSettings {
                name: "New map".into(),
                tile_width,
                tile_height,
                atmosphere: atmosphere.clone(),
                ..MapSettings::default()
            },
            is_new: true,
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut EditSession,
        commands: &mut Commands,
    ) -> DialogStatus {
        ui.heading("New map");
        let settings = &mut self.settings;
        egui::Grid::new("new map").num_columns(2).show(ui, |ui| {
            ui.label("Name");
            text_field(ui, &mut settings.name, "Map name", &mut self.is_new);
            ui.end_row();
            let cells = &mut settings.bounds.cells;
            pair(ui, "Map size", [&mut cells.width, &mut cells.height], 1..=limits::MAP_SIDE, "cells");
            pair(
                ui,
                "Tile size",
                [&mut settings.tile_width, &mut settings.tile_height],
                1..=limits::TILE_SIDE,
                "px",
            );
        });
        match buttons(ui, &["Create", "Cancel"]) {
            None => return DialogStatus::Open,
            Some(0) => {
                let map = starter::blank_map(settings.clone());
                if let Some(name) =
                    commands.check(session.edit("New map", |transaction| maps::add(transaction, map)))
                {
                    commands.request(Request::OpenMap(name));
                }
            }
            Some(_) => {}
        }
        DialogStatus::Closed
    }
}
