//! The Rules panel: the rule set that paints the active layer or reads it, and the project's automapping rule maps.
//!
//! `rule` edits one rule, with the help of `pattern`.

mod pattern;
mod rule;

use egui::Ui;
use egui_material_icons::icons;

use crate::edit::operations::layers;
use crate::edit::operations::maps::rules;
use crate::edit::tools::tile_brushes::VALUE;
use crate::editor::commands::command::Command;
use crate::editor::commands::request::{Removal, Request};
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::widgets::form::{self, section};
use crate::editor::widgets::textures::Textures;
use crate::editor::widgets::theme;
use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::map::layer::Layer;
use crate::model::rules::{AutoLayer, Condition, NamedValue, Rule, RuleSet};

#[derive(Default)]
pub struct State {
    /// The index of the rule that is being edited.
    chosen: usize,
    /// What a click in the pattern asks for.
    subject: pattern::Subject,
}

pub fn show(ui: &mut Ui, state: &mut State, panel: &mut FormPanel, textures: &mut Textures) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.set_max_width(ui.available_width() - 4.0);
        match panel.session.rules().map(|(layer, set)| (layer.clone(), set.clone())) {
            Some((layer, set)) => {
                section(ui, "Rule set", "Every map that uses the set follows a change to it.", false, |ui| {
                    settings(ui, panel, &layer, &set)
                });
                list(ui, state, panel, textures, &set);
                ui.separator();
                rule::show(ui, (state.chosen, &mut state.subject), panel, textures, &set);
            }
            None => offer(ui, panel),
        }
        rule_maps(ui, panel);
    });
}

fn offer(ui: &mut Ui, panel: &mut FormPanel) {
    theme::empty(ui, "Rules paint a new layer from the patterns on the active one, while you paint it.");
    let sets = Vec::from_iter(
        panel
            .session
            .project()
            .settings
            .rule_sets
            .iter()
            .map(|set| (Some(set.id), format!("Use {}", set.name))),
    );
    for (set, label) in [(None, "Add Rules to This Layer".to_owned())].into_iter().chain(sets) {
        if ui.button(label).clicked() {
            let source = panel.session.layer;
            panel.edit("Add rules", |transaction| rules::add_layer(transaction, source, set));
        }
    }
}

fn settings(ui: &mut Ui, panel: &mut FormPanel, layer: &Layer, set: &RuleSet) {
    let (_, name) = form::labelled(ui, theme::label("Name"), |ui| {
        form::committed_text(ui, "Rule set's name", &set.name, ui.available_width())
    });
    if let Some(name) = name {
        panel.edit("Rename rule set", |transaction| {
            rules::update_set(transaction, set.id, |own| own.name = name)
        });
    }
    let old = layer.auto.clone().unwrap_or_default();
    let mut seed = old.seed;
    form::labelled(ui, theme::label("Seed"), |ui| {
        theme::name_widget(
            &ui.add(egui::DragValue::new(&mut seed))
                .on_hover_text("Another seed gives other random choices."),
            "Seed",
        )
    });
    if seed != old.seed {
        panel.edit_live("Set seed", |transaction| {
            layers::update(transaction, layer.id, |own| own.auto = Some(AutoLayer { seed, ..old }))
        });
    }
    values(ui, panel, set);
    if ui
        .button("Keep as Plain Tiles")
        .on_hover_text("The layer keeps its tiles, and stops following the rules.")
        .clicked()
    {
        panel
            .edit("Remove rules", |transaction| layers::update(transaction, layer.id, |own| own.auto = None));
    }
}

fn values(ui: &mut Ui, panel: &mut FormPanel, set: &RuleSet) {
    let mut values = set.values.clone();
    values.retain_mut(|own| {
        let row = ui.horizontal(|ui| {
            ui.color_edit_button_rgb(&mut own.color.0);
            let width = ui.available_width() - theme::ICON_BUTTON_WIDTH;
            own.name = form::committed_text(ui, &format!("Value {}", own.value), &own.name, width)
                .unwrap_or(own.name.clone());
            theme::icon_button(ui, icons::ICON_CLOSE, "Remove the value", None, false).clicked()
        });
        !row.inner
    });
    ui.horizontal(|ui| {
        if ui
            .button("Add a Value")
            .on_hover_text("With any values, the rules read those and not the tiles.")
            .clicked()
        {
            let value = values.iter().map(|own| own.value.saturating_add(1)).max().unwrap_or(1);
            let color = Rgb([0.37, 0.61, 0.83].map(|step| 0.3 + 0.7 * (step * value as f32).fract()));
            values.push(NamedValue { value, name: format!("Value {value}"), color, ..NamedValue::default() });
        }
        if !values.is_empty() {
            panel.commands.button(ui, Command::Tool(VALUE));
        }
    });
    if values != set.values {
        panel.edit_live("Change values", |transaction| {
            rules::update_set(transaction, set.id, |own| own.values = values)
        });
    }
}

fn list(ui: &mut Ui, state: &mut State, panel: &mut FormPanel, textures: &mut Textures, set: &RuleSet) {
    state.chosen = state.chosen.min(set.rules.len().saturating_sub(1));
    ui.horizontal(|ui| buttons(ui, state, panel, set));
    let rows = egui::ScrollArea::vertical().id_salt("rules").max_height(4.5 * theme::ROW_HEIGHT);
    rows.show_rows(ui, theme::ROW_HEIGHT, set.rules.len(), |ui, shown| {
        for (index, rule) in set.rules.iter().enumerate().take(shown.end).skip(shown.start) {
            let text = egui::RichText::new(format!("{} {}", index + 1, rule.name));
            let row = theme::list_row(
                ui,
                index == state.chosen,
                if rule.off { text.strikethrough() } else { text },
            );
            let tiles =
                rule.choices.iter().flatten().filter_map(|own| panel.session.project().cutout(own.tile));
            for (place, art) in (1_u8..).zip(tiles.take(3)) {
                let centre =
                    row.rect.right_center() - egui::vec2(theme::ROW_HEIGHT * (f32::from(place) - 0.4), 0.0);
                textures.fit(
                    ui.painter(),
                    &art,
                    egui::Rect::from_center_size(centre, egui::Vec2::splat(theme::ROW_HEIGHT - 4.0)),
                );
            }
            state.chosen = if row.clicked() { index } else { state.chosen };
        }
    });
}

fn buttons(ui: &mut Ui, state: &mut State, panel: &mut FormPanel, set: &RuleSet) {
    ui.spacing_mut().item_spacing.x = 1.0;
    let (index, id): (usize, Id) = (state.chosen, set.id);
    let mut clicked = |icon, name| theme::icon_button(ui, icon, name, None, false).clicked();
    if clicked(icons::ICON_ADD, "Add a Rule") {
        let rule = Rule { pattern: vec![Condition::default()], ..Rule::default() };
        panel.edit("Add rule", |transaction| rules::insert_rule(transaction, id, index, rule));
    }
    let Some(rule) = set.rules.get(index) else { return };
    if clicked(icons::ICON_CONTENT_COPY, "Duplicate the Rule") {
        panel.edit("Duplicate rule", |transaction| rules::insert_rule(transaction, id, index, rule.clone()));
    }
    for (icon, name, other) in [
        (icons::ICON_ARROW_UPWARD, "Try It Earlier", index.wrapping_sub(1)),
        (icons::ICON_ARROW_DOWNWARD, "Try It Later", index + 1),
    ] {
        if clicked(icon, name) && other < set.rules.len() {
            panel.edit("Move rule", |transaction| {
                rules::update_set(transaction, id, |own| own.rules.swap(index, other))
            });
            state.chosen = other;
        }
    }
    if clicked(icons::ICON_DELETE, "Delete the Rule") {
        panel.edit("Delete rule", |transaction| {
            rules::update_set(transaction, id, |own| drop(own.rules.remove(index)))
        });
    }
}

fn rule_maps(ui: &mut Ui, panel: &mut FormPanel) {
    let listed =
        Vec::from_iter(panel.session.project().settings.automapping.iter().map(|own| own.file.clone()));
    if listed.is_empty() {
        return;
    }
    section(ui, "Automapping", "Tiled's rule maps. They run when you ask, in this order.", true, |ui| {
        if ui.button("Run Automapping").clicked() {
            panel.commands.request(Command::Automap);
        }
        for name in listed {
            let row = theme::list_row(ui, false, panel.session.map_title(&name))
                .on_hover_text("Click to edit it. Right-click for more.");
            row.context_menu(|ui| {
                if ui.button("Delete…").clicked() {
                    panel
                        .commands
                        .request(Request::ConfirmRemoval(Removal::for_map(panel.session, name.clone())));
                }
            });
            if row.clicked() {
                panel.commands.request(Request::OpenMap(name));
            }
        }
    });
}
