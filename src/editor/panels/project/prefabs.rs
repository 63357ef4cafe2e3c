//! The Prefabs panel: thumbnails of the project's prefabs and saved stamps. A click picks one to place.

use egui::{Align2, Color32, FontId, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::edit::cells::instances;
use crate::edit::commands::library;
use crate::edit::operations::maps::Library;
use crate::edit::session::EditSession;
use crate::editor::commands::command::Command;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Removal;
use crate::editor::commands::request::Request;
use crate::editor::widgets::textures::{Textures, tile_art};
use crate::editor::widgets::theme;
use crate::format::storage::project_storage::STAMP_SUFFIX;
use crate::model::map::Map;
use crate::model::project::Project;
use crate::model::space::WorldPoint;

const LEAST_SIDE: f32 = 80.0;
const NAME_HEIGHT: f32 = 16.0;
/// A thumbnail shows no more tiles than this.
const MOST_TILES: usize = 4096;

pub fn show(ui: &mut Ui, session: &mut EditSession, commands: &mut Commands, textures: &mut Textures) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (title, library, command, advice) in [
            (
                "Prefabs",
                Library::Prefabs,
                Command::SavePrefab,
                "Select a house, and save it with its lights and smoke.",
            ),
            (
                "Stamps",
                Library::Stamps,
                Command::SaveStamp,
                "Save the current stamp. With Ctrl or Cmd, the keys 1 to 9 store a stamp. Alone, they recall it.",
            ),
        ] {
            ui.horizontal(|ui| {
                ui.strong(title);
                commands.button(ui, command);
            });
            let names: Vec<String> =
                library.entries(session.project()).map(|(name, _)| name.clone()).collect();
            if names.is_empty() {
                ui.weak(advice);
            }
            let room = ui.available_width() - 4.0;
            let columns = (room / LEAST_SIDE).floor().max(1.0);
            for row in names.chunks(columns as usize) {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    row.iter().for_each(|name| {
                        card(ui, session, commands, textures, name, (room + 4.0) / columns - 4.0)
                    });
                });
            }
        }
    });
}

fn card(
    ui: &mut Ui,
    session: &mut EditSession,
    commands: &mut Commands,
    textures: &mut Textures,
    name: &str,
    side: f32,
) {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side + NAME_HEIGHT), Sense::CLICK);
    let Some(map) = session.project().maps.get(name) else { return };
    let (title, painter) = (map.settings.name.clone(), ui.painter_at(rect));
    theme::name_area(&response, &format!("Take {title}"));
    painter.rect_filled(rect, 3, theme::CANVAS_BACKGROUND);
    if ui.is_rect_visible(rect) {
        thumbnail(
            &painter,
            rect.with_max_y(rect.top() + side).shrink(4.0),
            (session.project(), map),
            textures,
        );
    }
    painter.text(
        rect.center_bottom() - vec2(0.0, 2.0),
        Align2::CENTER_BOTTOM,
        &title,
        FontId::proportional(11.0),
        theme::TEXT,
    );
    if response.hovered() {
        painter.rect_stroke(rect, 3, Stroke::new(1.5, theme::ACCENT), StrokeKind::Inside);
    }
    let is_stamp = name.to_lowercase().ends_with(STAMP_SUFFIX);
    if response.clicked() && is_stamp {
        library::recall_stamp(session, &title);
        commands.request(Request::PaintWithStamp);
    } else if response.clicked() {
        let clip = instances::linked_clip(map, name);
        commands.request(Request::Hold(clip.into()));
    }
    response.on_hover_text(format!("{title}\nRight-click to edit or delete it")).context_menu(|ui| {
        if ui.button("Edit or Rename in a Tab").clicked() {
            commands.request(Request::OpenMap(name.to_owned()));
        }
        if ui.button("Delete…").clicked() {
            commands.request(Request::ConfirmRemoval(Removal::for_map(session, name.into())));
        }
    });
}

/// Paints a prefab's tiles, with a dot for each item.
fn thumbnail(painter: &egui::Painter, room: Rect, (project, map): (&Project, &Map), textures: &mut Textures) {
    let area = map.settings.area();
    let zoom = (room.size() / vec2(area.size().x, area.size().y)).min_elem().min(3.0);
    let on_screen =
        |point: WorldPoint| room.center() + vec2(point.x - area.centre().x, point.y - area.centre().y) * zoom;
    let layers = map.settings.all_layers();
    let cells = layers.iter().flat_map(|nested| {
        map.cells(nested.layer.id).contents().map(|(at, cell, rare)| {
            (map.settings.grid_of(nested.layer), (at, cell, rare.and_then(|rare| rare.angle)))
        })
    });
    for (cutout, corners) in cells.take(MOST_TILES).filter_map(|(size, cell)| tile_art(project, size, cell)) {
        textures.paint(painter, &cutout, corners.map(on_screen), Color32::WHITE);
    }
    for point in map.items.centres().into_iter().take(MOST_TILES) {
        painter.circle(on_screen(point), 2.0, theme::ACCENT, Stroke::new(1.0, theme::OVERLAY_BACKING));
    }
}
