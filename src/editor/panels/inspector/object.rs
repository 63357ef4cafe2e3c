//! The form for the selected objects. The form shows the last selected object, and applies each change to all.

use egui::Ui;

use super::{character, door};
use crate::edit::operations::objects;
use crate::edit::tools::draw;
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::panels::project::maps::State as MapList;
use crate::editor::widgets::form::{self, Changed, properties};
use crate::editor::widgets::textures::Textures;
use crate::editor::widgets::theme;
use crate::model::items::collection::ItemKind;
use crate::model::items::object::{DOOR, Object, ObjectText, Shape};
use crate::model::map::layer::LayerKind;

pub fn show(ui: &mut Ui, panel: &mut FormPanel, map_list: &mut MapList, textures: &mut Textures) {
    let Some(old) = panel.session.last_selected::<Object>().cloned() else { return };
    let (mut new, mut label) = (old.clone(), "Set object".to_owned());
    form::labelled(ui, theme::label("Type"), |ui| {
        let mut types = draw::type_choices(panel.session.project());
        types.extend(
            panel
                .session
                .project()
                .object_type(&old.kind)
                .is_none()
                .then(|| (old.kind.clone(), old.kind.clone()))
                .filter(|(name, _)| !name.is_empty()),
        );
        theme::choose(ui, "Object's type", ui.available_width(), &mut new.kind, types)
    });
    let has_box = old.sprite.is_some() || matches!(old.shape, Shape::Rectangle | Shape::Ellipse);
    let is_shown = |key: &str| match key {
        "type" | "shape" => false,
        "size" => has_box,
        "rotation" => old.shape != Shape::Point,
        _ => true,
    };
    let usual = Object { x: old.x, y: old.y, size: old.size, ..Object::default() };
    if let Some(Changed { value, label: own }) =
        panel.forms.show_filtered(ui, &old, Some(&usual), panel.session.atmosphere(), is_shown)
    {
        (new, label) = (value, own);
    }
    let layers = panel
        .session
        .map()
        .settings
        .all_layers()
        .into_iter()
        .filter(|nested| nested.layer.kind == LayerKind::Objects);
    let layers: Vec<_> = layers.map(|nested| (nested.layer.id, nested.layer.name.clone())).collect();
    form::labelled(ui, theme::label("Layer"), |ui| {
        theme::choose(ui, "Object's layer", ui.available_width(), &mut new.layer, layers)
    });
    if let Some(own) = &mut new.text {
        text(ui, panel, own);
    }
    if old.is_character() {
        character::show(ui, panel, textures, &mut new);
    }
    let fields =
        panel.session.project().object_type(&old.kind).map(|kind| kind.fields.clone()).unwrap_or_default();
    if old.kind == DOOR {
        door::show(ui, panel, map_list, &mut new);
    }
    let typed = fields
        .iter()
        .filter(|_| old.kind != DOOR)
        .filter_map(|field| properties::field(ui, panel.session, field, &old.properties))
        .collect::<Vec<_>>()
        .pop();
    if let Some(changed) = properties::list(ui, panel.session, "property", &old.properties, &fields).or(typed)
    {
        (new.properties, label) = (changed, "Set property".into());
    }
    if new != old {
        let ids = panel.session.selected(ItemKind::Object).to_vec();
        panel.edit_live(&label, |transaction| objects::apply_difference(transaction, &ids, &old, &new));
    }
}

fn text(ui: &mut Ui, panel: &mut FormPanel, text: &mut ObjectText) {
    let field = egui::TextEdit::multiline(&mut text.words).desired_rows(2).desired_width(f32::INFINITY);
    theme::name_widget(&ui.add(field), "Words");
    if let Some(Changed { value, .. }) = panel.form(ui, text) {
        *text = value;
    }
}
