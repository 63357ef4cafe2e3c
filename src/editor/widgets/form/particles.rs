//! A searchable list of particle types, each with a picture.

use egui::{Color32, ComboBox, Painter, Rect, Response, TextureHandle, Ui, pos2, vec2};

use crate::editor::widgets::theme;
use crate::model::art::image::built_in;
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::names::same_name;
use crate::model::atmosphere::particle::{ParticleType, Sprite};

const ROW: f32 = 28.0;

/// Draws the list's button. Returns the name that was clicked, which for the entry None is empty.
pub fn picker(
    ui: &mut Ui,
    width: f32,
    current: &str,
    atmosphere: &Atmosphere,
    optional: bool,
) -> (Response, Option<String>) {
    let mut chosen = None;
    let list = ComboBox::from_id_salt("particle type")
        .width(width)
        .height(380.0)
        .truncate()
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .selected_text(if current.is_empty() { "None" } else { current });
    let id = ui.scope_id().with("particle search");
    let rows = |ui: &mut Ui| {
        ui.set_min_width(190.0);
        let old: Option<String> = ui.data(|data| data.get_temp(id));
        let mut words = old.clone().unwrap_or_default();
        let field = ui.add(egui::TextEdit::singleline(&mut words).hint_text("Search"));
        theme::name_widget(&field, "Search the particle types");
        if old.is_none() {
            field.request_focus();
        }
        let wanted = words.trim().to_lowercase().replace(' ', "");
        let is_wanted = |kind: &&ParticleType| {
            format!("{} {:?}", kind.name.replace(' ', ""), kind.shape.sprite).to_lowercase().contains(&wanted)
        };
        let mut kinds = Vec::from_iter(atmosphere.particles.iter().filter(is_wanted));
        kinds.sort_by_key(|kind| kind.name.to_lowercase());
        if field.lost_focus() && !wanted.is_empty() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            chosen = kinds.first().map(|kind| kind.name.clone());
        }
        if optional && wanted.is_empty() && theme::list_row(ui, current.is_empty(), "None").clicked() {
            chosen = Some(String::new());
        }
        for kind in kinds {
            let content =
                (egui::Atom::custom(egui::IdSalt::new(&kind.name), vec2(ROW, ROW - 4.0)), kind.name.as_str());
            let row = theme::list_row(ui, same_name(&kind.name, current), content);
            picture(
                ui.painter(),
                Rect::from_center_size(row.rect.left_center() + vec2(ROW / 2.0 + 2.0, 0.0), vec2(24.0, 24.0)),
                kind,
            );
            chosen = row.clicked().then(|| kind.name.clone()).or(chosen.take());
        }
        ui.data_mut(|data| data.insert_temp(id, words));
        if chosen.is_some() {
            ui.close();
        }
    };
    let list = ui.allocate_ui(vec2(width, ui.spacing().interact_size.y), |ui| list.show_ui(ui, rows)).inner;
    if list.inner.is_none() {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    (list.response, chosen)
}

/// Draws one particle in its first colour, on a dark tile.
fn picture(painter: &Painter, rect: Rect, kind: &ParticleType) {
    let tint =
        kind.shape.palette.first().map_or(Color32::WHITE, |swatch| theme::color(swatch.color.to_vec3()));
    painter.rect_filled(rect, 3, Color32::from_rgb(18, 22, 34));
    if let Some(row) = kind.shape.sprite.row() {
        const SIDE: f32 = 12.0;
        let sheet = sheet(painter.ctx());
        let frame = vec2(SIDE, SIDE) / sheet.size_vec2();
        painter.image(sheet.id(), rect, Rect::from_min_size(pos2(0.0, row as f32 * frame.y), frame), tint);
        return;
    }
    let radii = match kind.shape.sprite {
        Sprite::Streak | Sprite::Beam => vec2(2.0, 11.0),
        Sprite::Mist => vec2(11.0, 6.0),
        Sprite::Puff | Sprite::Lantern => vec2(10.0, 10.0),
        _ => vec2(6.0, 6.0),
    };
    for share in [1.0, 0.75, 0.5, 0.3] {
        painter.add(egui::Shape::ellipse_filled(rect.center(), radii * share, tint.gamma_multiply(0.35)));
    }
}

fn sheet(context: &egui::Context) -> TextureHandle {
    let id = egui::Id::unique("particle sheet");
    context.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let pixels = built_in(include_bytes!("../../../../assets/particles.png")).pixels();
        let image = egui::ColorImage::from_rgba_unmultiplied(
            [pixels.width() as usize, pixels.height() as usize],
            &pixels,
        );
        let texture = context.load_texture("particles", image, egui::TextureOptions::NEAREST);
        context.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    })
}
