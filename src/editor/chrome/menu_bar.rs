//! The menu bar.

use std::path::PathBuf;

use egui::Ui;
use egui_material_icons::icons;

use crate::edit::scripting::library;
use crate::editor::commands::command::Command;
use crate::editor::commands::menus::menus;
use crate::editor::commands::path_purpose::CloseAction;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::commands::tab::Tab;
use crate::format::storage::project_storage::ProjectStorage;

pub fn show(ui: &mut Ui, commands: &mut Commands, recent_projects: &[PathBuf], storage: &ProjectStorage) {
    for (title, groups) in menus() {
        ui.menu_button(title, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let room = ui.ctx().content_rect().height() - 48.0;
            ui.set_max_height(room);
            egui::ScrollArea::vertical().max_height(room).show(ui, |ui| {
                // The tools alone fill a small window, so the scripts come before them.
                if title == "Tools" {
                    scripts(ui, commands, storage);
                    ui.separator();
                }
                for (index, group) in groups.into_iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for command in group {
                        commands.menu_item(ui, command);
                        if command == Command::Open {
                            recent(ui, commands, recent_projects);
                        }
                    }
                }
            });
        });
    }
}

/// A menu inside another, whose title lines up with the commands round it.
fn submenu(ui: &mut Ui, title: &str, content: impl FnOnce(&mut Ui)) {
    let menu =
        ui.menu_button((icons::ICON_CHECK.rich_text().color(egui::Color32::TRANSPARENT), title), content);
    crate::editor::widgets::theme::name_widget(&menu.response, title);
}

fn recent(ui: &mut Ui, commands: &mut Commands, projects: &[PathBuf]) {
    submenu(ui, "Open Recent", |ui| {
        if projects.is_empty() {
            ui.weak("Projects that you open or save are listed here");
        }
        for path in projects {
            if ui.button(path.display().to_string()).clicked() {
                commands.request(Request::Leave(CloseAction::Open(Some(path.clone()))));
            }
        }
    });
}

fn scripts(ui: &mut Ui, commands: &mut Commands, storage: &ProjectStorage) {
    submenu(ui, "Scripts", |ui| {
        for names in library::names(storage) {
            if names.is_empty() {
                ui.weak("Put .rhai files in the project's scripts folder");
            }
            for name in names.iter().filter(|name| ui.button(library::title(name)).clicked()) {
                commands.request(library::read(storage, name).map_or_else(
                    |error| Request::Failure {
                        title: "The script could not be read",
                        message: error.to_string(),
                    },
                    Request::RunScript,
                ));
            }
            ui.separator();
        }
        commands.menu_item(ui, Command::Panel(Tab::Console));
    });
}
