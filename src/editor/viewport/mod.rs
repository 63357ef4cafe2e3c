//! The live view of the map, flat or in 3D. [`view_state::ViewState`] is the state of both viewports.
//!
//! This folder may use `commands`, `widgets` and `persistence`, but not the panels, the dialogs or `app`.

mod advice;
pub mod clock;
pub mod context;
pub mod gizmos;
mod header;
mod input;
pub mod judging;
pub mod pane;
mod screen;
mod tabs;
pub mod view_state;
pub mod walking;

use egui::Sense;
use egui::Ui;
use egui::emath::GuiRounding;
use glam::UVec2;
use glam::Vec2;

use self::context::ViewportContext;
use self::gizmos::canvas::Canvas;
use self::gizmos::{handles, marks, overlay, wipe};
use crate::edit::tools::correct::CORRECT;
use crate::editor::widgets::form;
use crate::editor::widgets::theme;

/// Draws a viewport: index 0 is the main viewport, and index 1 is the second.
pub fn show(ui: &mut Ui, mut editor: ViewportContext, index: usize) {
    if index == 0 {
        tabs::show(ui, editor.session, editor.commands);
    }
    ui.push_id(index, |ui| header::show(ui, editor.session, editor.view, editor.commands, index));
    let pixels_per_point = ui.pixels_per_point();
    let rect = ui.available_rect_before_wrap().round_to_pixels(pixels_per_point);
    let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
    theme::name_area(&response, ["Map view", "Second map view"][index]);
    let largest = editor.graphics.egui.device.limits().max_texture_dimension_2d;
    let size = (Vec2::new(rect.width(), rect.height()) * pixels_per_point)
        .round()
        .as_uvec2()
        .min(UVec2::splat(largest));
    if size.min_element() == 0 {
        return;
    }
    editor.view.viewports[index].density =
        ui.ctx().native_pixels_per_point().unwrap_or(1.0).round().max(1.0).into();
    editor.view.viewports[index].place(rect, size, editor.session.map_name(), editor.session.map());
    wipe::drag(ui, rect, &mut editor.view.viewports[index].preview.wipe);
    let hover = input::handle(ui, &response, &mut editor, index);

    let ViewportContext { session, toolbox, view, graphics, textures, commands, preferences, .. } = editor;
    view.sync(session);
    let canvas = Canvas::new(ui.painter_at(rect), rect, view.viewports[index].projection());
    view.draw(&canvas, index, session, graphics, toolbox.is_busy());
    let is_editing = view.walk.is_none() && !view.probe.is_active && !form::is_choosing_color(ui.ctx());
    if is_editing {
        marks::grid(&canvas, session, view.joined.map(session.map()), preferences.grid);
        marks::items(&canvas, session, toolbox, view.marked_cell);
        view.reviewed_cells
            .filter(|_| toolbox.kind() == CORRECT)
            .inspect(|cells| marks::reviewed(&canvas, session, *cells));
        handles::show(&canvas, session, toolbox.kind(), hover.map(|hover| hover.pointer));
    }
    if let Some(overlay) = toolbox.kind().overlay.filter(|_| is_editing).or(view.overlay) {
        overlay::show(&canvas, session, &mut view.joined.cache, overlay);
    }
    if is_editing {
        gizmos::conflicts::show(&canvas, session, &view.conflicts, textures);
    }
    let preview = &view.viewports[index].preview;
    wipe::show(&canvas, preview.wipe, preview.comparison.captions(view.clock.moment.hour));
    if preview.false_color {
        wipe::false_color_legend(&canvas);
    }
    view.answer_probe(index, session, graphics);
    view.probe.show(ui, index, rect, session);
    if let Some(hover) = hover.filter(|_| is_editing) {
        marks::preview(&canvas, session, toolbox, textures, hover);
    }
    if index == 0 && is_editing {
        advice::show(ui, rect, &mut view.advice, session, commands, preferences);
    }
}
