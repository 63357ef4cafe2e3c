//! The project's kinds of object, and their fields.

use egui::Ui;
use egui_material_icons::icons;

use crate::edit::objects;
use crate::edit::session::EditSession;
use crate::edit::toolbox::ToolKind;
use crate::editor::dialogs::{Dialog, Removal};
use crate::editor::form::{self, Changed, properties};
use crate::editor::studio::Studio;
use crate::editor::theme;
use crate::model::items::object_type::ObjectType;

/// Every type's name with its words, after that of no type.
pub fn choices(session: &EditSession) -> Vec<(String, String)> {
    [(String::new(), "No type".into())]
        .into_iter()
        .chain(session.project().object_types().map(|kind| (kind.name.clone(), kind.name.clone())))
        .collect()
}

/// Makes a type that of the next object, and takes the tool for its shape.
pub fn take(studio: &mut Studio, name: String) {
    if let Some(shape) = studio.session.project().object_type(&name).map(|kind| kind.shape)
        && studio.toolbox.kind() != ToolKind::Draw(None)
    {
        let shape = if shape == crate::model::items::object::Shape::Polyline {
            crate::model::items::object::Shape::Polygon
        } else {
            shape
        };
        studio.toolbox.choose(&mut studio.session, ToolKind::Draw(Some(shape)));
    }
    studio.session.brushes.object_type = name;
}

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.set_max_width(ui.available_width() - 4.0);
        for ObjectType { name, color, .. } in
            studio.session.project().object_types().cloned().collect::<Vec<_>>()
        {
            ui.spacing_mut().item_spacing.y = 0.0;
            let row = theme::list_row(
                ui,
                name == studio.session.brushes.object_type,
                (icons::ICON_LOCATION_ON.rich_text().color(theme::color(color.0)), name.as_str()),
            );
            theme::name_widget(&row, &format!("Type {name}"));
            if row.clicked() {
                take(studio, name);
            }
        }
        ui.spacing_mut().item_spacing.y = 4.0;
        let session = &mut studio.session;
        let index = session
            .project()
            .settings
            .object_types
            .iter()
            .position(|kind| kind.name == session.brushes.object_type);
        let has_changed = ui.horizontal(|ui| {
            let adds = theme::icon_button(ui, icons::ICON_ADD, "Add an object type", None, false).clicked();
            let deleted = index.filter(|_| {
                theme::icon_button(ui, icons::ICON_DELETE, "Delete the type", None, false).clicked()
            });
            if adds {
                objects::add_type(session);
            }
            if let Some(index) = deleted {
                match objects::uses(session, &session.brushes.object_type.clone()) {
                    0 => objects::delete_type(session, index),
                    uses => studio.dialog = Some(Dialog::Remove(Removal::ObjectType(index, uses))),
                }
            }
            adds || deleted.is_some()
        });
        match index {
            Some(index) if !has_changed.inner => _ = ui.push_id(index, |ui| definition(ui, studio, index)),
            _ => _ = ui.weak("Click a type, then the map, to place one. Add your own to give it fields."),
        }
    });
}

fn definition(ui: &mut Ui, studio: &mut Studio, index: usize) {
    let (session, forms) = (&mut studio.session, &mut studio.forms);
    let old = session.project().settings.object_types[index].clone();
    let (_, name) = form::labelled(ui, theme::label("Name"), |ui| {
        form::settled_text(ui, "Type's name", &old.name, ui.available_width())
    });
    let named = name.map(|name| Changed {
        value: ObjectType { name, ..old.clone() },
        label: "Rename object type".into(),
    });
    let formed = forms.show_some(ui, &old, None, session.atmosphere(), |key| key != "name");
    let fields = properties::list(ui, session, "field", &old.fields, &[])
        .map(|fields| Changed { value: ObjectType { fields, ..old.clone() }, label: "Set fields".into() });
    if let Some(Changed { value, label }) = named.or(formed).or(fields) {
        objects::change_type(session, &label, index, value);
    }
}
