//! The moon's phase as a small picture.

use egui::Color32;
use egui::Stroke;
use egui::vec2;

use super::theme;
use crate::world::atmosphere::calendar;

/// Paints the moon in its phase for `day`.
pub fn moon(painter: &egui::Painter, centre: egui::Pos2, radius: f32, day: i64) {
    const ROWS: u32 = 12;
    let angle = std::f32::consts::TAU * calendar::moon_phase(day) as f32 / 8.0;
    let side = if angle.sin() < -0.1 { -1.0 } else { 1.0 };
    painter.circle(centre, radius, theme::CANVAS_BACKGROUND, Stroke::new(1.0, Color32::from_gray(110)));
    let mut mesh = egui::Mesh::default();
    for row in 0..=ROWS {
        let (across, down) = (std::f32::consts::PI * row as f32 / ROWS as f32).sin_cos();
        [1.0, angle.cos()].into_iter().for_each(|edge| {
            mesh.colored_vertex(centre + vec2(side * edge * across, down) * radius, theme::TEXT)
        });
        mesh.indices.extend([0, 1, 2, 1, 2, 3].map(|step| 2 * row + step).into_iter().filter(|_| row < ROWS));
    }
    painter.add(mesh);
}
