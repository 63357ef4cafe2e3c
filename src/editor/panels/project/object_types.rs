//! The Object Types panel: the project's object types with their fields, and its enums.

use egui::Ui;
use egui_material_icons::icons;

use crate::edit::operations::maps::enums;
use crate::edit::operations::objects;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::tools::draw;
use crate::editor::commands::command::Command;
use crate::editor::commands::request::Removal;
use crate::editor::commands::request::Request;
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::widgets::form::{self, Changed, properties};
use crate::editor::widgets::theme;
use crate::model::items::object_type::ObjectType;
use crate::model::property::SharedEnum;

/// Sets the type of the next object to place, and switches to the tool for that type's shape.
fn take(panel: &mut FormPanel, tool: ToolKind, name: String) {
    if let Some(for_shape) =
        draw::tool_for_type(panel.session.project(), &name).filter(|_| tool != draw::SPRITE)
    {
        panel.commands.request(Command::Tool(for_shape));
    }
    panel.session.brushes.object_type = name;
}

pub fn show(ui: &mut Ui, panel: &mut FormPanel, tool: ToolKind) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.set_max_width(ui.available_width() - 4.0);
        for ObjectType { name, color, .. } in
            panel.session.project().object_types().cloned().collect::<Vec<_>>()
        {
            ui.spacing_mut().item_spacing.y = 0.0;
            let row = theme::list_row(
                ui,
                name == panel.session.brushes.object_type,
                (icons::ICON_LOCATION_ON.rich_text().color(theme::color(color.0)), name.as_str()),
            );
            theme::name_widget(&row, &format!("Type {name}"));
            if row.clicked() {
                take(panel, tool, name);
            }
        }
        ui.spacing_mut().item_spacing.y = 4.0;
        let FormPanel { session, commands, .. } = panel;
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
            if adds && let Some(name) = commands.check(session.edit("Add object type", objects::add_type)) {
                session.brushes.object_type = name;
            }
            if let Some(index) = deleted {
                session.workspace.load_all();
                match objects::count_type_uses(session.project(), &session.brushes.object_type) {
                    0 => {
                        _ = commands.check(session.edit("Delete object type", |transaction| {
                            objects::delete_type(transaction, index)
                        }))
                    }
                    uses => commands.request(Request::ConfirmRemoval(Removal::ObjectType { index, uses })),
                }
            }
            adds || deleted.is_some()
        });
        match index {
            Some(index) if !has_changed.inner => _ = ui.push_id(index, |ui| definition(ui, panel, index)),
            _ => _ = ui.weak("Click a type, then the map, to place one. Add your own to give it fields."),
        }
        form::section(ui, "Enums", "Lists of options that properties share.", true, |ui| {
            shared_enums(ui, panel)
        });
    });
}

fn definition(ui: &mut Ui, panel: &mut FormPanel, index: usize) {
    let (session, forms) = (&mut *panel.session, &mut *panel.forms);
    let old = session.project().settings.object_types[index].clone();
    let (_, name) = form::labelled(ui, theme::label("Name"), |ui| {
        form::committed_text(ui, "Type's name", &old.name, ui.available_width())
    });
    let named = name.map(|name| Changed {
        value: ObjectType { name, ..old.clone() },
        label: "Rename object type".into(),
    });
    let settings = forms.show_filtered(ui, &old, None, session.atmosphere(), |key| key != "name");
    let fields = properties::list(ui, session, "field", &old.fields, &[])
        .map(|fields| Changed { value: ObjectType { fields, ..old.clone() }, label: "Set fields".into() });
    if let Some(Changed { value, label }) = named.or(settings).or(fields) {
        let name = value.name.clone();
        if panel.edit_live(&label, |transaction| objects::replace_type(transaction, index, value)).is_some() {
            panel.session.brushes.object_type = name;
        }
    }
}

fn shared_enums(ui: &mut Ui, panel: &mut FormPanel) {
    for (index, old) in panel.session.project().settings.enums.clone().into_iter().enumerate() {
        let changed = ui.push_id(index, |ui| {
            let row = ui.horizontal(|ui| {
                let width = ui.available_width() - theme::ICON_BUTTON_WIDTH;
                let name = form::committed_text(ui, &format!("Name of enum {}", index + 1), &old.name, width);
                let deletes =
                    theme::icon_button(ui, icons::ICON_DELETE, &format!("Delete {}", old.name), None, false)
                        .clicked();
                name.map(|name| Some(SharedEnum { name, ..old.clone() })).or(deletes.then_some(None))
            });
            properties::option_list(ui, &old.options)
                .map(|options| Some(SharedEnum { options, ..old.clone() }))
                .or(row.inner)
        });
        if let Some(new) = changed.inner {
            panel.edit("Set enum", |transaction| enums::replace(transaction, index, new));
        }
    }
    if theme::icon_button(ui, icons::ICON_ADD, "Add an enum", None, false).clicked() {
        panel.edit("Add enum", enums::add);
    }
}
