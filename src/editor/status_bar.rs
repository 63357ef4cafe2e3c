//! The tool's hint or the latest notice, and the cell under the cursor.

use egui::{Align, Label, Layout, RichText, Ui};

use super::studio::Studio;
use crate::edit::session::EditSession;
use crate::model::map::cell::Stance;
use crate::model::space::CellPos;

pub fn show(ui: &mut Ui, studio: &Studio) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let percent = studio.viewports[studio.active_viewport].camera.scale * 100.0;
            ui.weak(format!("{percent:.*}%", usize::from(percent < 10.0)));
            if !studio.session.region.is_empty() {
                ui.colored_label(
                    ui.visuals().selection.stroke.color,
                    format!("{} selected", studio.session.region.count()),
                );
            }
            if let Some(cell) = studio.hovered {
                ui.label(describe(&studio.session, cell));
            }
            let text = match &studio.notice {
                Some(notice) if !studio.toolbox.is_busy() => {
                    RichText::new(&notice.text).color(if notice.is_warning {
                        ui.visuals().warn_fg_color
                    } else {
                        ui.visuals().text_color()
                    })
                }
                _ if studio.walk.is_some() => {
                    RichText::new("Arrows or WASD: walk · Shift: run · Esc: back to editing").weak()
                }
                _ => RichText::new(studio.toolbox.hint(&studio.session)).weak(),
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
    parts.extend(material.map(|material| super::form::words(&format!("{material:?}"))));
    parts.extend(
        crate::world::simulation::walk_surface::is_solid(&session.query(), position)
            .then(|| "blocked".into()),
    );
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
