//! The Statistics panel: the timings, the counts and the GPU memory of the viewport's last frame.

use egui::Ui;

use crate::editor::viewport::view_state::ViewState;
use crate::editor::widgets::graphics::Graphics;
use crate::editor::widgets::theme;

/// Whether the panel was visible in the last frame. Frames are timed only while the panel is visible,
/// because timing makes each frame wait for the GPU.
#[derive(Default)]
pub struct State {
    pub is_shown: bool,
}

pub fn show(ui: &mut Ui, state: &mut State, view: &ViewState, graphics: &Graphics) {
    if !view.times_frames {
        ui.ctx().request_repaint();
    }
    state.is_shown = true;
    let cost = &view.active_viewport().screen.statistics;
    let time = |milliseconds: f64| format!("{milliseconds:.2} ms");
    let size = |bytes: u64| format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20));
    let on_gpu = time(cost.passes.iter().map(|(_, own)| own).sum::<f64>().max(0.0));
    let mut times = vec![("CPU", time(cost.cpu)), ("GPU", on_gpu)];
    times.extend(cost.passes.iter().map(|(pass, own)| (*pass, time(*own))));
    let counts = [
        ("Draws", cost.draws),
        ("Quads", cost.quads),
        ("Sprites", cost.sprites),
        ("Models", cost.models),
        ("Their triangles", cost.triangles),
        ("Lamps", cost.lamps),
        ("Occluders", cost.casters),
        ("Particles", cost.particles),
    ];
    let memory = [("Chunks", cost.memory.chunks), ("Art", cost.memory.art), ("Targets", cost.memory.targets)];
    let groups = [
        ("Time", times),
        ("In the frame", counts.map(|(name, count)| (name, count.to_string())).into()),
        ("GPU memory", memory.map(|(name, bytes)| (name, size(bytes))).into()),
    ];
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.weak(format!("{} · {:?} quality", graphics.egui.adapter.get_info().name, view.options.quality));
        egui::Grid::new("statistics").num_columns(2).min_row_height(0.0).show(ui, |ui| {
            for (title, rows) in groups {
                ui.strong(title);
                ui.end_row();
                for (name, value) in rows {
                    ui.label(theme::label(name));
                    ui.monospace(format!("{value:>11}"));
                    ui.end_row();
                }
            }
        });
    });
}
