//! Dismissible hints over the viewport: standing a flat map up, converting a collision layer, and things to try in the sample.

use egui::Ui;
use egui_material_icons::icons;

use crate::edit::commands::layers;
use crate::edit::inference::stand_up;
use crate::edit::session::EditSession;
use crate::edit::tools::light;
use crate::editor::commands::command::Command;
use crate::editor::commands::queue::Commands;
use crate::editor::persistence::preferences::Preferences;
use crate::editor::widgets::theme;
use crate::format::collision::{self, Finding};
use crate::format::storage::project_storage::ProjectStorage;

const MOST_LINES: usize = 4;

/// The map that was last searched for collision layers, and the candidates that the designer has yet to answer.
#[derive(Default)]
pub struct State {
    map: String,
    /// Whether the map was flat, and the designer has yet to answer the offer to stand it up.
    is_flat: bool,
    /// A sentence about each layer.
    layers: Vec<String>,
    /// Sentences about the collision that an import took from tiles.
    taken: Vec<String>,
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

/// The open map's layers that hold collision which the ground does not have yet.
fn pending(session: &EditSession) -> Vec<Finding> {
    let mut findings = collision::find(session.project(), session.map());
    findings.retain(|finding| finding.is_pending(session.map()));
    findings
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
        let describe = |finding: Finding| {
            format!("The layer \"{}\" looks like collision, because {}.", finding.name, finding.reason)
        };
        state.is_flat = session.workspace.loaded().storage != ProjectStorage::New
            && stand_up::is_flat(session.project(), session.map());
        state.taken.clone_from(&session.workspace.loaded().notes);
        (state.map, state.layers) =
            (session.map_name().into(), pending(session).into_iter().map(describe).collect());
    }
    if session.map().settings.stood_up && std::mem::take(&mut state.is_flat) {
        (state.layers, state.taken) = Default::default();
    }
    if state.is_flat || !(state.layers.is_empty() && state.taken.is_empty()) {
        let mut is_wanted = false;
        let is_dismissed = card(ui, rect, |ui| {
            ui.set_max_width((rect.width() - 64.0).max(0.0));
            if state.is_flat {
                ui.add(
                    egui::Label::new(
                        "This map lies flat. Stand Up finds its houses, trees, cliffs, lights and collision.",
                    )
                    .wrap(),
                );
                if ui.add(egui::Button::new("Stand Up").selected(true)).clicked() {
                    commands.request(Command::StandUp);
                }
            }
            state
                .taken
                .iter()
                .take(MOST_LINES)
                .for_each(|line| _ = ui.add(egui::Label::new(format!("{line}.")).wrap()));
            state.layers.iter().take(MOST_LINES).for_each(|line| _ = ui.add(egui::Label::new(line).wrap()));
            if state.layers.len() > MOST_LINES {
                ui.label(format!("{} more layers do too.", state.layers.len() - MOST_LINES));
            }
            is_wanted = !state.layers.is_empty()
                && ui
                    .button(if state.layers.len() == 1 {
                        "Turn it into Collision"
                    } else {
                        "Turn them into Collision"
                    })
                    .clicked();
        });
        if is_wanted {
            let findings = pending(session);
            commands.report(layers::apply_collision(session, &findings));
        }
        state.is_flat &= !is_dismissed;
        if is_wanted || is_dismissed {
            state.layers.clear();
            state.taken.clear();
        }
    } else if session.workspace.loaded().storage.is_sample() && !preferences.knows_the_sample {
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
