//! A bitmap that takes the lines and dots for which a frame has no room as shapes.
//!
//! Every shape costs vertices, and a map can have more handles than a GPU buffer holds. The bitmap has one pixel for
//! each point of the viewport, however much is drawn into it.

use egui::{Color32, ColorImage, Painter, Pos2, Rect, TextureOptions};

use crate::editor::widgets::live_picture::WHOLE;

pub struct Raster {
    rect: Rect,
    image: ColorImage,
}

impl Raster {
    pub fn new(rect: Rect) -> Self {
        let size = [rect.width(), rect.height()].map(|side| side.ceil().max(1.0) as usize);
        Self { rect, image: ColorImage::filled(size, Color32::TRANSPARENT) }
    }

    fn plot(&mut self, at: Pos2, color: Color32) {
        let (x, y) = ((at.x - self.rect.min.x) as usize, (at.y - self.rect.min.y) as usize);
        if self.rect.contains(at) && x < self.image.width() && y < self.image.height() {
            self.image[(x, y)] = color;
        }
    }

    /// Fills a square that reaches `radius` points from `centre`.
    pub fn dot(&mut self, centre: Pos2, radius: i8, color: Color32) {
        for y in -radius..=radius {
            (-radius..=radius).for_each(|x| self.plot(centre + egui::vec2(x.into(), y.into()), color));
        }
    }

    pub fn segment(&mut self, [from, to]: [Pos2; 2], color: Color32) {
        // Only the part inside the viewport is walked, since the ends can be millions of points away.
        let (mut first, mut last) = (0.0_f32, 1.0_f32);
        for axis in (0..2).filter(|axis| from[*axis] != to[*axis]) {
            let [a, b] = [self.rect.min, self.rect.max]
                .map(|edge| (edge[axis] - from[axis]) / (to[axis] - from[axis]));
            (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
        }
        if first <= last {
            let [from, to] = [first, last].map(|share| from.lerp(to, share));
            let steps = (to - from).abs().max_elem().ceil().clamp(1.0, self.rect.size().max_elem().max(1.0));
            (0..=steps as u32).for_each(|step| self.plot(from.lerp(to, step as f32 / steps), color));
        }
    }

    pub fn paint(self, painter: &Painter) {
        let rect = Rect::from_min_size(self.rect.min, self.image.source_size);
        // egui frees a dropped texture only after the frame has been painted.
        let texture = painter.ctx().load_texture("overflow of handles", self.image, TextureOptions::NEAREST);
        painter.image(texture.id(), rect, WHOLE, Color32::WHITE);
    }
}
