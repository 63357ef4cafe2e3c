//! The draggable line that divides the picture into before and after the effects.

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

pub fn show(canvas: &Canvas, share: f32) {
    if share > 0.0 {
        let top = canvas.rect.lerp_inside(vec2(share, 0.0));
        canvas.line([Some(top), Some(pos2(top.x, canvas.rect.bottom()))], 1.5, Color32::WHITE);
        canvas.caption(top + vec2(-6.0, 6.0), Align2::RIGHT_TOP, "Before", Color32::WHITE);
        canvas.caption(top + vec2(6.0, 6.0), Align2::LEFT_TOP, "After", Color32::WHITE);
    }
}
