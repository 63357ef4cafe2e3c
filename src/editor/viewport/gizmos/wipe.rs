//! The draggable line that divides the picture between two states, and the legend of the false colours.

use egui::{Align2, Color32, CursorIcon, Rect, Sense, Ui, pos2, vec2};

use super::canvas::Canvas;
use crate::editor::widgets::theme;

/// Lets the designer drag the line. `share` is its position as a fraction of the width; 0 turns the wipe off.
pub fn drag(ui: &Ui, rect: Rect, share: &mut f32) {
    if *share > 0.0 {
        let grip = Rect::from_center_size(rect.lerp_inside(vec2(*share, 0.5)), vec2(12.0, rect.height()));
        let grip = ui
            .interact(grip, ui.scope_id().with("wipe"), Sense::DRAG)
            .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
        theme::name_area(&grip, "Wipe");
        if let Some(at) = grip.interact_pointer_pos() {
            *share = ((at.x - rect.left()) / rect.width()).clamp(0.01, 0.99);
        }
    }
}

pub fn show(canvas: &Canvas, share: f32, [left, right]: [String; 2]) {
    if share > 0.0 {
        let top = canvas.rect.lerp_inside(vec2(share, 0.0));
        canvas.line([Some(top), Some(pos2(top.x, canvas.rect.bottom()))], 1.5, Color32::WHITE);
        canvas.caption(top + vec2(-6.0, 6.0), Align2::RIGHT_TOP, &left, Color32::WHITE);
        canvas.caption(top + vec2(6.0, 6.0), Align2::LEFT_TOP, &right, Color32::WHITE);
    }
}

/// Says what the false colours mean. `shaders/post/composite.wgsl` has the same ones.
pub fn false_color_legend(canvas: &Canvas) {
    let entries = [
        ("Black", [190, 120, 255]),
        ("Too dark", [110, 160, 255]),
        ("Very bright", [255, 217, 26]),
        ("Clipped", [255, 90, 80]),
    ];
    for (row, (words, [red, green, blue])) in (0_u8..).zip(entries) {
        let at = canvas.rect.left_bottom() + vec2(8.0, -8.0 - 20.0 * f32::from(row));
        canvas.caption(at, Align2::LEFT_BOTTOM, words, Color32::from_rgb(red, green, blue));
    }
}
