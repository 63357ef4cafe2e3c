//! Asks how an image is cut into tiles, and previews the grid over the image.

use std::path::Path;
use std::sync::Arc;

use egui::{Color32, DragValue, Rect, Sense, Stroke, Ui, vec2};

use super::controls::{DialogStatus, buttons, pair};
use crate::edit::commands::tilesets;
use crate::edit::operations;
use crate::edit::session::EditSession;
use crate::editor::commands::path_purpose::PathPurpose;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::widgets::text_field::text_field;
use crate::editor::widgets::textures::Textures;
use crate::editor::widgets::theme;
use crate::format::diagnostic::FileResult;
use crate::format::storage::file::FileContents;
use crate::model::art::image::{Cutout, Image};
use crate::model::art::tileset::Tileset;
use crate::model::limits;
use crate::model::map::cell::TilesetId;

const PREVIEW_HEIGHT: f32 = 280.0;

/// The dialog that adds a tileset, or changes the image and grid of an existing tileset.
pub struct TilesetGridDialog {
    id: Option<TilesetId>,
    tileset: Tileset,
    image: Arc<Image>,
    /// Whether the image has yet to be imported into the project.
    is_outside: bool,
    is_new: bool,
}

impl TilesetGridDialog {
    pub fn for_file(session: &EditSession, id: Option<TilesetId>, path: &Path) -> FileResult<Self> {
        let image = FileContents::read(&std::path::absolute(path).unwrap_or(path.into()))?.into_image()?;
        let settings = &session.map().settings;
        let fresh = || Tileset {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            tile_width: settings.tile_width,
            tile_height: settings.tile_height,
            ..Tileset::default()
        };
        let tileset = id.and_then(|id| session.project().tilesets.get(&id)).cloned().unwrap_or_else(fresh);
        Ok(Self { id, tileset, image: image.into(), is_outside: true, is_new: true })
    }

    /// The dialog for one of the project's tilesets, or `None` if the tileset has no image.
    pub fn for_tileset(session: &EditSession, id: TilesetId) -> Option<Self> {
        let tileset = session.project().tilesets.get(&id)?.clone();
        Some(Self {
            id: Some(id),
            image: session.project().images.get(tileset.image.as_ref()?)?.clone(),
            tileset,
            is_outside: false,
            is_new: true,
        })
    }

    fn fields(&mut self, ui: &mut Ui) {
        let tileset = &mut self.tileset;
        ui.label("Name");
        text_field(ui, &mut tileset.name, "Tileset name", &mut self.is_new);
        ui.end_row();
        pair(
            ui,
            "Tile size",
            [&mut tileset.tile_width, &mut tileset.tile_height],
            1..=limits::TILE_SIDE,
            "px",
        );
        ui.label("Gaps");
        ui.horizontal(|ui| {
            for (name, px) in [("Margin", &mut tileset.margin), ("Spacing", &mut tileset.spacing)] {
                theme::name_widget(
                    &ui.add(
                        DragValue::new(px).range(0..=256).speed(0.1).prefix(format!("{name} ")).suffix(" px"),
                    ),
                    name,
                );
            }
            let (mut has_key, [red, green, blue, _]) =
                (tileset.color_key.is_some(), self.image.pixels.get_pixel(0, 0).0);
            ui.checkbox(&mut has_key, "Clear colour")
                .on_hover_text("For an image with no transparency. It starts as the top left px.");
            tileset.color_key = has_key.then(|| tileset.color_key.unwrap_or([red, green, blue]));
            tileset.color_key.iter_mut().for_each(|key| _ = ui.color_edit_button_srgb(key));
        });
        ui.end_row();
    }

    fn preview(&self, ui: &mut Ui, textures: &mut Textures) {
        let ([width, height], [columns, rows]) = (self.image.size(), self.tileset.grid_in(self.image.size()));
        let tile = vec2(self.tileset.tile_width as f32, self.tileset.tile_height as f32);
        let zoom =
            ((ui.available_width() - 8.0) / width as f32).min(4.0).max(12.0 / tile.min_elem().max(8.0));
        egui::ScrollArea::both()
            .auto_shrink(false)
            .min_scrolled_height(PREVIEW_HEIGHT)
            .max_height(PREVIEW_HEIGHT)
            .show(ui, |ui| {
                let (area, _) =
                    ui.allocate_exact_size(vec2(width as f32, height as f32) * zoom, Sense::hover());
                ui.painter().rect_filled(area, 0, theme::CANVAS_BACKGROUND);
                textures.fit(ui.painter(), &Cutout::whole(&self.image, self.tileset.color_key), area);
                let cell = |index: u32| {
                    let [x, y] = self.tileset.corner_of(index as u16, index as u16);
                    Rect::from_min_size(area.min + vec2(x as f32, y as f32) * zoom, tile * zoom)
                };
                let stroke = Stroke::new(1.0, Color32::from_rgba_unmultiplied(255, 80, 220, 170));
                (0..columns)
                    .flat_map(|column| [cell(column).left(), cell(column).right()])
                    .for_each(|x| _ = ui.painter().vline(x, area.y_range(), stroke));
                (0..rows)
                    .flat_map(|row| [cell(row).top(), cell(row).bottom()])
                    .for_each(|y| _ = ui.painter().hline(area.x_range(), y, stroke));
            });
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut EditSession,
        commands: &mut Commands,
        textures: &mut Textures,
    ) -> DialogStatus {
        ui.heading(if self.id.is_some() { "Image and grid" } else { "Add a tileset" });
        egui::Grid::new("cutting").num_columns(2).show(ui, |ui| self.fields(ui));
        self.preview(ui, textures);
        let (size, [columns, rows]) = (self.image.size(), self.tileset.grid_in(self.image.size()));
        let past = self.tileset.corner_of(columns as u16, rows as u16);
        let spare =
            [0, 1].map(|axis| size[axis].saturating_sub(past[axis].saturating_add(self.tileset.margin)));
        match spare {
            _ if columns * rows == 0 => {
                ui.colored_label(ui.visuals().error_fg_color, "The image is smaller than one tile.")
            }
            [0, 0] => ui.weak(format!("{columns} × {rows} tiles")),
            [across, down] => ui.colored_label(
                ui.visuals().warn_fg_color,
                format!("{columns} × {rows} tiles, with {across} px left over across and {down} down"),
            ),
        };
        match buttons(ui, &[if self.id.is_some() { "Apply" } else { "Add" }, "Another Image…", "Cancel"]) {
            Some(0) if columns * rows > 0 => {
                let image = self.is_outside.then(|| Image::clone(&self.image));
                let tileset = self.tileset.clone();
                let id = match self.id {
                    Some(id) => session
                        .edit("Set image and grid", |transaction| {
                            operations::tilesets::replace(transaction, id, tileset, image)
                        })
                        .map(|()| id),
                    None => tilesets::add(session, tileset, image),
                };
                if let Some(id) = commands.check(id) {
                    commands.request(Request::ShowTileset(id));
                }
            }
            None | Some(0) => return DialogStatus::Open,
            Some(1) => commands.request(Request::ChoosePath(PathPurpose::Tileset(self.id))),
            Some(_) => {}
        }
        DialogStatus::Closed
    }
}
