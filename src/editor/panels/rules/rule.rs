//! The editor for one rule: its pattern, what it paints and places, and its settings.

use egui::{Sense, Ui, vec2};

use super::pattern::{self, Subject};
use crate::edit::operations::maps::{Library, rules};
use crate::edit::session::EditSession;
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::widgets::form::{self, section};
use crate::editor::widgets::textures::Textures;
use crate::editor::widgets::theme;
use crate::model::items::light::Light;
use crate::model::rules::{Rule, RuleSet, RuleTile};
use crate::model::space::CellPos;

const TILE_SIDE: f32 = 24.0;

pub fn show(
    ui: &mut Ui,
    (index, subject): (usize, &mut Subject),
    panel: &mut FormPanel,
    textures: &mut Textures,
    set: &RuleSet,
) {
    let Some(old) = set.rules.get(index) else { return theme::empty(ui, "Add a rule with the + button.") };
    let mut rule = old.clone();
    pattern::show(ui, &mut rule.pattern, subject, (panel.session, set), textures);
    tiles(ui, &mut rule, panel.session, textures);
    things(ui, &mut rule, panel);
    let mut beyond = rule.outside;
    let edges = [(None, "Nothing matches".to_owned()), (Some(0), "Empty".into()), (Some(1), "Filled".into())];
    let edges = edges
        .into_iter()
        .take(2 + usize::from(set.values.is_empty()))
        .chain(set.values.iter().map(|own| (Some(own.value), own.name.clone())));
    form::labelled(ui, theme::label("Past the edge"), |ui| {
        theme::choose(ui, "Past the edge", ui.available_width(), &mut beyond, edges.collect())
    });
    rule.outside = beyond;
    let rule = ui.push_id(old.id, |ui| panel.form(ui, &rule)).inner.map_or(rule, |changed| changed.value);
    if rule != *old {
        panel.edit_live("Change rule", |transaction| {
            rules::update_set(transaction, set.id, |own| own.rules[index] = rule)
        });
    }
}

fn tiles(ui: &mut Ui, rule: &mut Rule, session: &EditSession, textures: &mut Textures) {
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::label("Paints"));
        for art in rule.choices.iter().flatten().filter_map(|own| session.project().cutout(own.tile)).take(24)
        {
            let (room, _) = ui.allocate_exact_size(vec2(TILE_SIDE, TILE_SIDE), Sense::hover());
            textures.fit(ui.painter(), &art, room);
        }
    });
    let (stamp, size) = (&session.brushes.stamp, session.layer_grid().size);
    ui.horizontal_wrapped(|ui| {
        if ui
            .button("Any of the Stamp")
            .on_hover_text("Each match paints one of the stamp's tiles, at random.")
            .clicked()
        {
            rule.choices = stamp.tiles().map(|tile| vec![RuleTile { tile, ..RuleTile::default() }]).collect();
        }
        if ui
            .button("All of It")
            .on_hover_text("Each match paints the whole stamp, standing on its cell.")
            .clicked()
        {
            let area = stamp.area();
            let placed = area.cells().filter_map(|at| {
                let tile = stamp.at(CellPos::default(), at).next()?.0.tile()?;
                let corner = at.offset(-(area.width as i32 / 2), -area.last().y).corner(size);
                Some(RuleTile { tile, offset: corner.to_vec2().as_i16vec2().into(), ..RuleTile::default() })
            });
            rule.choices = vec![placed.collect()];
        }
        if !rule.choices.is_empty() && ui.button("Nothing").clicked() {
            rule.choices.clear();
        }
    });
}

fn things(ui: &mut Ui, rule: &mut Rule, panel: &mut FormPanel) {
    let prefabs = Library::Prefabs
        .entries(panel.session.project())
        .map(|(file, map)| (Some(file.clone()), map.settings.name.clone()));
    let prefabs = [(None, "None".to_owned())].into_iter().chain(prefabs).collect();
    form::labelled(ui, theme::label("Prefab"), |ui| {
        theme::choose(ui, "Prefab to place", ui.available_width(), &mut rule.prefab, prefabs)
    });
    let mut has_light = rule.light.is_some();
    if ui.checkbox(&mut has_light, "Place a light").changed() {
        rule.light = has_light.then(|| Light { x: 0.0, y: 0.0, ..panel.session.brushes.light.clone() });
    }
    if let Some(light) = &mut rule.light {
        section(ui, "Its light", "Its x and y are measured from the middle of the cell.", false, |ui| {
            panel.form(ui, light).into_iter().for_each(|changed| *light = changed.value)
        });
    }
}
