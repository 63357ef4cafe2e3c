//! The tabs of the open maps.

use egui::Ui;
use egui_material_icons::icons;

use crate::edit::session::EditSession;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::widgets::theme;

/// Draws the tabs, unless only one map is open.
pub fn show(ui: &mut Ui, session: &mut EditSession, commands: &mut Commands) {
    if session.tabs.names().len() < 2 {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for name in session.tabs.names().map(String::from).collect::<Vec<_>>() {
            let is_open = name == session.map_name();
            let tab = ui.selectable_label(is_open, session.map_title(&name));
            theme::name_widget(&tab, &format!("Tab of {name}"));
            let close = ui.add(egui::Button::new(icons::ICON_CLOSE.rich_text().weak()).frame(false));
            theme::name_widget(&close, &format!("Close {name}"));
            ui.add_space(10.0);
            if close.on_hover_text("Close the tab. Its changes stay in the project.").clicked()
                || tab.middle_clicked()
            {
                session.close_map(&name);
            } else if tab.clicked() && !is_open {
                commands.request(Request::OpenMap(name.to_owned()));
            }
        }
    });
}
