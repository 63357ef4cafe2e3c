//! The rows for a character, and the layout of its sheet with a preview.

use std::collections::BTreeSet;

use egui::{Color32, DragValue, Rect, Sense, Stroke, StrokeKind, Ui, vec2};
use egui_material_icons::icons;
use glam::Vec2;

use crate::edit::inference::character_presets::Preset;
use crate::edit::operations::maps::characters;
use crate::editor::commands::path_purpose::PathPurpose;
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::widgets::form::{self, Changed, words};
use crate::editor::widgets::textures::Textures;
use crate::editor::widgets::theme;
use crate::model::art::character::{CharacterAnimation, CharacterSheet, Facing, IDLE, WALK};
use crate::model::art::image::Cutout;
use crate::model::items::object::Actor;
use crate::model::items::object::Object;

pub fn show(ui: &mut Ui, panel: &mut FormPanel, textures: &mut Textures, object: &mut Object) {
    let old = object.actor.clone().unwrap_or_default();
    let mut actor = old.clone();
    actor.model = super::models::character(ui, panel, old.model.as_ref()).or(actor.model);
    if old.model.is_none() {
        sheet_rows(ui, panel, &mut actor);
    }
    let field = egui::TextEdit::multiline(&mut actor.dialogue).hint_text("What they say").desired_rows(2);
    theme::name_widget(&ui.add(field.desired_width(f32::INFINITY)), "Dialogue");
    if let Some(image) = old.sheet.as_ref().filter(|_| old.model.is_none()) {
        let help = "The frames of this image, for every character that uses it.";
        let layout = panel.session.project().character_sheet(Some(image)).clone();
        form::section(ui, "Sheet", help, true, |ui| sheet(ui, panel, textures, image, &layout));
    }
    if actor != old {
        object.actor = Some(actor);
    }
}

/// The rows that choose a character's sheet, and its animation at rest.
fn sheet_rows(ui: &mut Ui, panel: &mut FormPanel, actor: &mut Actor) {
    let old = actor.clone();
    let project = panel.session.project();
    let in_use = project
        .maps
        .values()
        .flat_map(|map| map.items.objects.values())
        .filter_map(|own| own.actor.as_ref()?.sheet.as_ref());
    let names: BTreeSet<&String> =
        in_use.chain(project.settings.characters.iter().map(|sheet| &sheet.image)).collect();
    let sheets =
        names.into_iter().map(|name| (Some(name.clone()), name.trim_start_matches("images/").to_owned()));
    let sheets = [(None, "Built-in walker".to_owned())].into_iter().chain(sheets).collect();
    form::labelled(ui, theme::label("Sprite"), |ui| {
        theme::choose(ui, "Character's sprite", ui.available_width(), &mut actor.sheet, sheets)
    });
    if panel.image_row(ui, "Sprite file", old.sheet.as_deref(), PathPurpose::WalkSheet) {
        actor.sheet = None;
    }
    let layout = panel.session.project().character_sheet(old.sheet.as_deref()).clone();
    let others =
        animation_names(&layout).into_iter().filter(|name| name != IDLE).map(|name| (name.clone(), name));
    let choices = [(String::new(), IDLE.to_owned())].into_iter().chain(others).collect();
    form::labelled(ui, theme::label("At rest"), |ui| {
        theme::choose(ui, "Animation at rest", ui.available_width(), &mut actor.animation, choices)
    });
}

fn animation_names(layout: &CharacterSheet) -> BTreeSet<String> {
    layout.animations.iter().map(|own| own.name.clone()).collect()
}

fn sheet(ui: &mut Ui, panel: &mut FormPanel, textures: &mut Textures, name: &str, old: &CharacterSheet) {
    let Some(image) = panel.session.project().images.get(name).cloned() else {
        return theme::empty(ui, "The image is missing.");
    };
    let names = animation_names(old);
    let memory = ui.scope_id().with("animation");
    let mut shown = ui.data(|data| data.get_temp::<String>(memory)).unwrap_or(WALK.into());
    if !names.contains(&shown) {
        shown = names.first().cloned().unwrap_or(IDLE.into());
    }
    preview(ui, textures, &Cutout::whole(&image, None), old, &shown);
    let (_, preset) = form::labelled(ui, theme::label("Preset"), |ui| {
        theme::drop_down(
            ui,
            "Sheet's preset",
            ui.available_width(),
            None,
            &Preset::ALL.map(|(_, name)| name.to_owned()),
        )
    });
    let mut new = preset.map_or_else(|| old.clone(), |index| Preset::ALL[index].0.layout(&image.pixels));
    if let Some(Changed { value, .. }) = panel.form(ui, old) {
        new = value;
    }
    ui.horizontal(|ui| {
        let unused = (1..).map(|number| format!("animation {number}")).find(|name| !names.contains(name));
        let choices = names
            .iter()
            .map(|name| (name.clone(), name.clone()))
            .chain(unused.map(|name| (name, "A new animation".into())));
        if theme::choose(ui, "Animation to edit", ui.available_width() / 2.0, &mut shown, choices.collect())
            && !names.contains(&shown)
        {
            new.animations.push(CharacterAnimation { name: shown.clone(), ..CharacterAnimation::default() });
        }
        let renamed = form::committed_text(ui, "Animation's name", &shown, ui.available_width());
        if let Some(renamed) = renamed.filter(|own| !own.trim().is_empty()) {
            panel.edit("Rename animation", |transaction| {
                characters::rename_animation(transaction, name, &shown, &renamed)
            });
            shown = renamed;
        }
    });
    directions(ui, &mut new.animations, &shown);
    ui.data_mut(|data| data.insert_temp(memory, shown));
    if new != *old {
        panel.edit_live("Set character sheet", |transaction| characters::set_layout(transaction, name, new));
    }
}

/// A row for each direction of one animation, and the duration of its frames.
fn directions(ui: &mut Ui, animations: &mut Vec<CharacterAnimation>, name: &str) {
    let mut index = 0;
    animations.retain_mut(|own| {
        index += 1;
        own.name != name || ui.push_id(index, |ui| ui.horizontal(|ui| direction(ui, own)).inner).inner
    });
    let Some(last) = animations.iter().rfind(|own| own.name == name).cloned() else { return };
    let mut seconds = last.seconds;
    let row = ui.horizontal(|ui| {
        let adds = theme::icon_button(ui, icons::ICON_ADD, "Add a direction", None, false).clicked();
        let field = ui.add(DragValue::new(&mut seconds).speed(0.005).range(0.01..=60.0).suffix(" s a frame"));
        theme::name_widget(&field, "Seconds a frame");
        (adds, field.changed())
    });
    let is_new = |facing: &Facing| !animations.iter().any(|own| own.name == name && own.facing == *facing);
    let added = Facing::ALL.into_iter().skip(1).find(is_new).filter(|_| row.inner.0);
    animations.extend(added.map(|facing| CharacterAnimation { facing, ..last }));
    animations.iter_mut().filter(|own| row.inner.1 && own.name == name).for_each(|own| own.seconds = seconds);
}

/// The row of one direction. Returns whether the direction is kept.
fn direction(ui: &mut Ui, animation: &mut CharacterAnimation) -> bool {
    let label = |facing: Facing| words(&format!("{facing:?}"));
    theme::choose(
        ui,
        "Direction",
        72.0,
        &mut animation.facing,
        Facing::ALL.map(|own| (own, label(own))).into(),
    );
    let text = Vec::from_iter(animation.frames.iter().map(u32::to_string)).join(" ");
    let name = format!("Frames facing {}", label(animation.facing).to_lowercase());
    if let Some(text) =
        form::committed_text(ui, &name, &text, ui.available_width() - theme::ICON_BUTTON_WIDTH)
    {
        animation.frames = text.split([' ', ',']).filter_map(|number| number.parse().ok()).collect();
    }
    !theme::icon_button(ui, icons::ICON_CLOSE, "Remove the direction", None, false).clicked()
}

/// Plays an animation facing the cursor, with the feet and the hitbox, beside the sheet and its grid. It plays only while the
/// cursor is in the inspector, so that an idle window does not repaint.
fn preview(ui: &mut Ui, textures: &mut Textures, image: &Cutout, layout: &CharacterSheet, animation: &str) {
    const SIDE: f32 = 96.0;
    let (room, response) = ui.allocate_exact_size(vec2(ui.available_width(), SIDE), Sense::hover());
    theme::name_area(&response, "Character preview");
    let painter = ui.painter_at(room);
    painter.rect_filled(room, 0, theme::CANVAS_BACKGROUND);
    let (stage, beside) = room.split_left_right_at_x(room.left() + SIDE.min(room.width() / 2.0));
    let cursor = ui.input(|input| input.pointer.hover_pos()).filter(|at| ui.clip_rect().contains(*at));
    let facing =
        cursor.map_or(Vec2::Y, |at| Vec2::from(<[f32; 2]>::from(at - stage.center())).normalize_or(Vec2::Y));
    let frame = layout
        .frame(animation, facing, cursor.map_or(0.0, |_| ui.input(|input| input.time)))
        .unwrap_or_default();
    cursor.into_iter().for_each(|_| ui.ctx().request_repaint_after_secs(0.05));

    let art = image.clone().frame(layout.grid(), frame.number);
    let size = vec2(art.size[0] as f32, art.size[1] as f32);
    let zoom = ((stage.size() - vec2(8.0, 8.0)) / size).min_elem();
    let rect = Rect::from_center_size(stage.center(), size * zoom);
    let mut corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
    let side = if frame.is_mirrored { -1.0 } else { 1.0 };
    corners.iter_mut().for_each(|corner| corner.x = rect.center().x + side * (corner.x - rect.center().x));
    textures.paint(&painter, &art, corners, Color32::WHITE);
    let feet = rect.center_bottom() + vec2(side * layout.foot[0], -layout.foot[1]) * zoom;
    let hitbox = egui::Align2::CENTER_BOTTOM.anchor_size(feet, egui::Vec2::from(layout.hitbox) * zoom);
    painter.rect_stroke(hitbox, 0, Stroke::new(1.0, theme::ERROR), StrokeKind::Inside);
    painter.circle_filled(feet, 2.5, theme::ACCENT);

    let whole = textures.fit(&painter, image, beside.shrink(2.0));
    let [columns, rows] = layout.grid();
    let cell = whole.size() / vec2(columns as f32, rows as f32);
    let line = Stroke::new(1.0, Color32::from_white_alpha(30));
    (0..=columns).for_each(|x| _ = painter.vline(whole.left() + cell.x * x as f32, whole.y_range(), line));
    (0..=rows).for_each(|y| _ = painter.hline(whole.x_range(), whole.top() + cell.y * y as f32, line));
    let corner =
        whole.min + cell * vec2((frame.number % columns) as f32, (frame.number / columns % rows) as f32);
    painter.rect_stroke(
        Rect::from_min_size(corner, cell),
        0,
        Stroke::new(1.0, theme::ACCENT),
        StrokeKind::Outside,
    );
    if let Some(at) = cursor.filter(|at| whole.contains(*at)).map(|at| (at - whole.min) / cell) {
        response.on_hover_text_at_pointer(format!("Frame {}", at.y as u32 * columns + at.x as u32));
    }
}
