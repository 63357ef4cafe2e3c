//! The status bar: the tool's hint or the latest notice, the cell under the cursor, and the zoom.

use egui::{Align, Label, Layout, RichText, Ui};

use crate::edit::notice::Notice;
use crate::edit::session::EditSession;
use crate::edit::toolbox::Toolbox;
use crate::editor::viewport::view_state::ViewState;
use crate::editor::widgets::theme;
use crate::model::map::cell::Stance;
use crate::model::space::CellPos;
use crate::world::simulation::triggers;

/// How long a notice stays in the status bar.
const NOTICE_SECONDS: f64 = 6.0;

/// The status bar's current notice, and the time when the notice first appeared.
#[derive(Default)]
pub struct StatusBar {
    notice: Option<Notice>,
    since: Option<f64>,
}

impl StatusBar {
    pub fn set_notice(&mut self, notice: Option<Notice>) {
        *self = Self { notice, since: None };
    }

    /// Removes the notice once it has expired, and schedules a repaint for the time of expiry.
    pub fn expire_notice(&mut self, context: &egui::Context) {
        if self.notice.is_none() {
            return;
        }
        let now = context.input(|input| input.time);
        let is_new = self.since.is_none();
        let left = *self.since.get_or_insert(now) + NOTICE_SECONDS - now;
        context.request_repaint_after_secs(if is_new { 0.0 } else { left.max(0.0) as f32 });
        self.notice.take_if(|_| left <= 0.0);
    }
}

pub fn show(ui: &mut Ui, status: &StatusBar, session: &EditSession, toolbox: &Toolbox, view: &ViewState) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let percent = view.active_viewport().zoom_percent();
            ui.weak(format!("{percent:.*}%", usize::from(percent < 10.0)));
            if !session.region.is_empty() {
                ui.colored_label(
                    ui.visuals().selection.stroke.color,
                    format!("{} selected", session.region.count()),
                );
            }
            if let Some(cell) = view.hovered {
                ui.label(describe(session, cell));
            }
            let text = match &status.notice {
                Some(notice) if !toolbox.is_busy() => {
                    RichText::new(theme::with_system_keys(ui.ctx(), &notice.text)).color(
                        if notice.is_warning {
                            ui.visuals().warn_fg_color
                        } else {
                            ui.visuals().text_color()
                        },
                    )
                }
                _ if view
                    .walk
                    .as_ref()
                    .is_some_and(|own| triggers::is_at_lever(session.map(), &own.walk.player.instance)) =>
                {
                    RichText::new("E: pull the lever").color(theme::ACCENT)
                }
                _ if view.probe.is_active => {
                    RichText::new("Click the picture to list the lights that reach it · Esc: done").weak()
                }
                _ if view.walk.is_some() => {
                    RichText::new("Arrows or WASD: walk · Shift: run · Esc: back to editing").weak()
                }
                _ => RichText::new(theme::with_system_keys(ui.ctx(), toolbox.active().hint(session))).weak(),
            };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
        });
    });
}

fn describe(session: &EditSession, position: CellPos) -> String {
    let (ground, cell) =
        (session.map().ground.get(position), session.map().cells(session.layer).get(position));
    let mut parts = vec![format!("{}, {}", position.x, position.y)];
    parts.extend(cell.tile().map(|tile| format!("tile {}, {}", tile.column, tile.row)));
    let material = session
        .query()
        .inherited(cell)
        .tile
        .map(|tile| tile.material)
        .filter(|material| *material != Default::default());
    parts.extend(material.map(|material| crate::editor::widgets::form::words(&format!("{material:?}"))));
    parts.extend(
        crate::world::simulation::walk_surface::is_solid(&session.query(), position)
            .then(|| "blocked".into()),
    );
    parts.extend((ground.edges != 0).then(|| "blocked edge".into()));
    parts.extend(ground.navigation.then(|| "wander".into()));
    parts.extend((ground.snow != 0).then(|| format!("snow {:+}%", ground.snow)));
    parts.extend(
        Some(session.query().stance(cell))
            .filter(|stance| *stance != Stance::Flat)
            .map(|stance| format!("{stance:?}")),
    );
    if ground.elevation != 0 {
        parts.push(format!(
            "{} px {}{}",
            ground.elevation,
            if ground.deck { "deck" } else { "solid" },
            if ground.ramp { " ramp" } else { "" }
        ));
    }
    parts.join(" · ")
}
