//! The box that lists the lights at a clicked pixel.

use egui::{Color32, Pos2, RichText, Stroke, Ui, vec2};

use super::light_report::Finding;
use crate::edit::commands::lights;
use crate::edit::session::EditSession;
use crate::editor::widgets::theme;
use crate::model::color::luma;

#[derive(Default)]
pub struct LightProbe {
    /// Whether a click in a viewport asks about its lights, instead of going to the tool.
    pub is_active: bool,
    /// The viewport and the point that have been clicked, until the report has been made.
    pub clicked: Option<(usize, Pos2)>,
    /// The viewport, the point, and the findings there. A point of the sky has none.
    pub report: Option<(usize, Pos2, Vec<Finding>)>,
}

impl LightProbe {
    pub fn toggle(&mut self) {
        *self = Self { is_active: !self.is_active, ..Self::default() };
    }

    /// Draws the report, if it is for this viewport. A click on a light's name selects it.
    pub fn show(&self, ui: &Ui, index: usize, room: egui::Rect, session: &mut EditSession) {
        let Some((_, at, findings)) = self.report.as_ref().filter(|(own, ..)| *own == index) else { return };
        for stroke in [Stroke::new(3.0, theme::OVERLAY_BACKING), Stroke::new(1.5, Color32::WHITE)] {
            ui.painter_at(room).circle_stroke(*at, 5.0, stroke);
        }
        let total: f32 = findings.iter().map(|finding| luma(finding.light)).sum();
        let (pivot, step) = if at.x > room.center().x {
            (egui::Align2::RIGHT_TOP, -14.0)
        } else {
            (egui::Align2::LEFT_TOP, 14.0)
        };
        let area = egui::Area::new(egui::Id::unique("light report"))
            .pivot(pivot)
            .fixed_pos(*at + vec2(step, 0.0))
            .constrain_to(room);
        area.show(ui.ctx(), |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.strong(if findings.is_empty() {
                    "Nothing is painted here."
                } else {
                    "Light at this pixel"
                });
                egui::Grid::new("findings").min_col_width(10.0).spacing([8.0, 2.0]).show(ui, |ui| {
                    findings.iter().for_each(|finding| row(ui, finding, total, session));
                });
            })
        });
    }
}

fn row(ui: &mut Ui, finding: &Finding, total: f32, session: &mut EditSession) {
    let (rect, _) = ui.allocate_exact_size(vec2(10.0, 10.0), egui::Sense::hover());
    let hue = (finding.light / finding.light.max_element().max(1e-6)).powf(1.0 / 2.2);
    ui.painter().circle(rect.center(), 4.5, theme::color(hue), ui.visuals().widgets.noninteractive.bg_stroke);
    match finding.id {
        Some(id) => {
            if ui.link(&finding.name).clicked() {
                lights::select(session, &[id]);
            }
        }
        None => _ = ui.label(&finding.name),
    }
    ui.label(format!("{:.0}%", 100.0 * luma(finding.light) / total.max(1e-6)));
    ui.label(RichText::new(finding.reason.as_deref().unwrap_or_default()).weak());
    ui.end_row();
}
