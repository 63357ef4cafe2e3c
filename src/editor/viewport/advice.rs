//! Dismissible hints over the viewport: converting a collision layer, and things to try in the sample.

use egui::Ui;
use egui_material_icons::icons;

use crate::edit::commands::layers;
use crate::edit::inference::collision;
use crate::edit::session::EditSession;
use crate::edit::tools::light;
use crate::editor::commands::command::Command;
use crate::editor::commands::queue::Commands;
use crate::editor::persistence::preferences::Preferences;
use crate::editor::widgets::theme;
use crate::format::storage::project_storage::ProjectStorage;
use crate::model::id::Id;

/// The map that was last searched for collision layers, and the candidates that the designer has yet to answer.
#[derive(Default)]
pub struct State {
    map: String,
    layers: Vec<(Id, String)>,
}

/// Draws a hint at the bottom left of `rect`. Returns whether the designer dismissed the hint.
fn card(ui: &mut Ui, rect: egui::Rect, content: impl FnOnce(&mut Ui)) -> bool {
    let area = egui::Area::new(egui::Id::unique("advice"))
        .order(egui::Order::Middle)
        .fixed_pos(rect.left_bottom() + egui::vec2(8.0, -8.0))
        .pivot(egui::Align2::LEFT_BOTTOM)
        .constrain_to(rect);
    area.show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style())
            .show(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.horizontal_top(|ui| {
                    ui.vertical(content);
                    theme::icon_button(ui, icons::ICON_CLOSE, "Dismiss", None, false).clicked()
                })
                .inner
            })
            .inner
    })
    .inner
}

pub fn show(
    ui: &mut Ui,
    rect: egui::Rect,
    state: &mut State,
    session: &mut EditSession,
    commands: &mut Commands,
    preferences: &mut Preferences,
) {
    if state.map != session.map_name() {
        (state.map, state.layers) = (
            session.map_name().into(),
            collision::candidates(session.map()).iter().map(|layer| (layer.id, layer.name.clone())).collect(),
        );
    }
    if let Some((id, name)) = state.layers.last().cloned() {
        let mut is_wanted = false;
        let is_dismissed = card(ui, rect, |ui| {
            _ = ui.horizontal(|ui| {
                ui.label(format!("The layer \"{name}\" looks like collision."));
                is_wanted = ui.button("Turn it into Collision").clicked();
            })
        });
        if is_wanted {
            commands.report(layers::turn_into_collision(session, id));
        }
        if is_wanted || is_dismissed {
            state.layers.pop();
        }
    } else if session.workspace.loaded().storage == ProjectStorage::Sample && !preferences.knows_the_sample {
        let keys = |command: Command| {
            commands.shortcut_text(ui.ctx(), command).unwrap_or(command.entry().name.into())
        };
        let lines = [
            "Drag along the timeline, and watch the shadows swing.".into(),
            format!("Press {} and click, to hang a lamp.", keys(Command::Tool(light::LIGHT))),
            format!(
                "Press {} for 3D, and {} to walk under the bridge.",
                keys(Command::Orbit),
                keys(Command::Walk)
            ),
        ];
        preferences.knows_the_sample = card(ui, rect, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.strong("Three things to try");
            lines.into_iter().for_each(|line: String| _ = ui.label(line));
        });
    }
}
