//! Zooms and pans the art in the Shape panel.

use egui::{PointerButton, Rect, Response, Ui, Vec2};

/// The most points that one pixel of the art can cover.
const CLOSEST: f32 = 32.0;
/// The wheel doubles the zoom in this many points of scrolling.
const SCROLL_TO_DOUBLE: f32 = 120.0;

#[derive(Default)]
pub struct CanvasZoom {
    /// The size of the picture that was last shown. Any other starts out fitted to the panel.
    size: Vec2,
    /// How many times the fitted size has been doubled.
    doublings: f32,
    /// The offset of the picture's centre from the panel's, in points.
    pan: Vec2,
}

impl CanvasZoom {
    /// Obeys the wheel and the middle button, and returns where a picture of `size` pixels goes.
    pub fn place(&mut self, ui: &Ui, response: &Response, size: Vec2) -> Rect {
        if self.size != size {
            *self = Self { size, ..Self::default() };
        }
        let room = response.rect.shrink(8.0);
        let fit = (room.size() / size).min_elem().max(0.01);
        let fit = if fit > 2.0 { fit.floor() } else { fit };
        if let Some(pointer) = response.hover_pos() {
            let turned =
                ui.input(|input| input.smooth_scroll_delta.y / SCROLL_TO_DOUBLE + input.zoom_delta().log2());
            let doublings = (self.doublings + turned).min((CLOSEST / fit).log2()).max(0.0);
            // The pixel under the cursor stays there.
            let anchor = pointer - room.center();
            self.pan = anchor + (self.pan - anchor) * (doublings - self.doublings).exp2();
            self.doublings = doublings;
        }
        if response.dragged_by(PointerButton::Middle) {
            self.pan += response.drag_delta();
        }
        let shown = size * fit * self.doublings.exp2();
        let slack = ((shown - room.size()) / 2.0).max(Vec2::ZERO);
        self.pan = self.pan.clamp(-slack, slack);
        Rect::from_center_size((room.center() + self.pan).round(), shown)
    }
}
