//! The tabs of the open maps.

use egui::Ui;
use egui_material_icons::icons;

use crate::editor::panels::maps::title;
use crate::editor::studio::Studio;
use crate::editor::theme;

/// A single map needs none.
pub fn show(ui: &mut Ui, studio: &mut Studio) {
    if studio.session.tabs.len() < 2 {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (name, _) in studio.session.tabs.clone() {
            let is_open = name == studio.session.map_name();
            let tab = ui.selectable_label(is_open, title(&studio.session, &name));
            theme::name_widget(&tab, &format!("Tab of {name}"));
            let close = ui.add(egui::Button::new(icons::ICON_CLOSE.rich_text().weak()).frame(false));
            theme::name_widget(&close, &format!("Close {name}"));
            ui.add_space(10.0);
            if close.on_hover_text("Close the tab. Its changes stay in the project.").clicked()
                || tab.middle_clicked()
            {
                studio.session.close_map(&name);
                studio.closed_maps.push(name);
            } else if tab.clicked() && !is_open {
                studio.open_map(&name);
            }
        }
    });
}
