//! The Lights panel: every light of the map, placed or carried by a tile, under the group that it belongs to.

use std::collections::HashSet;

use egui::{RichText, Ui, vec2};
use egui_material_icons::icons;

use crate::edit::commands::lights::{self, LightId};
use crate::edit::commands::search::Words;
use crate::edit::operations::lighting::groups;
use crate::edit::session::EditSession;
use crate::editor::commands::command::Command;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::widgets::text_field::text_field;
use crate::editor::widgets::theme;
use crate::model::atmosphere::names::same_name;
use crate::model::items::item::Placed;
use crate::model::items::light::Light;
use crate::world::scene::Solo;

struct Entry {
    id: LightId,
    name: String,
    light: Light,
}

#[derive(Default)]
pub struct State {
    search: String,
    /// The map's lights, with the map's name and the revision that they were listed at.
    entries: Vec<Entry>,
    listed: Option<(String, u64)>,
    collapsed: HashSet<String>,
    /// The group being renamed, the name typed so far, and whether the field has yet to take the focus.
    renaming: Option<(String, String, bool)>,
}

enum Row {
    /// A group's name, which is empty for the lights that have none, and the indices of its entries.
    Group(String, Vec<usize>),
    Light(usize),
}

impl State {
    fn refresh(&mut self, session: &EditSession) {
        let now = (session.map_name().to_owned(), session.workspace.revision());
        // Listing reads every cell, so it waits for the end of a stroke.
        if self.listed.as_ref() == Some(&now) || (self.listed.is_some() && session.workspace.is_in_gesture())
        {
            return;
        }
        let named = (1..).zip(lights::all(session)).map(|(number, (id, light))| {
            let name = Some(lights::name_of(session, id, &light)).filter(|name| !name.is_empty());
            Entry { id, name: name.unwrap_or_else(|| format!("Light {number}")), light }
        });
        self.entries = named.collect();
        self.entries
            .sort_by_cached_key(|entry| matches!(entry.id, LightId::Tile(_)).then(|| entry.name.clone()));
        self.listed = Some(now);
    }

    fn rows(&self, session: &EditSession) -> Vec<Row> {
        let wanted = Words::new(&self.search);
        let is_wanted = |Entry { name, light, .. }: &Entry| {
            wanted.is_empty()
                || wanted.are_in(&format!(
                    "{name} {} {} {} {:?}",
                    light.group, light.preset, light.schedule, light.shape
                ))
        };
        let groups = session.project().light_groups(session.map());
        let mut rows = Vec::new();
        for group in groups.iter().copied().chain([""]) {
            let members = self
                .entries
                .iter()
                .enumerate()
                .filter(|(_, own)| same_name(&own.light.group, group) && is_wanted(own));
            let members = Vec::from_iter(members.map(|(index, _)| index));
            let is_listed = wanted.is_empty() && session.map().settings.light_group(group).is_some();
            if !groups.is_empty() && (is_listed || !members.is_empty()) {
                rows.push(Row::Group(group.into(), members.clone()));
            }
            let is_open = groups.is_empty() || !wanted.is_empty() || !self.collapsed.contains(group);
            rows.extend(members.into_iter().filter(|_| is_open).map(Row::Light));
        }
        rows
    }

    fn ids(&self, indices: impl IntoIterator<Item = usize>) -> Vec<LightId> {
        indices.into_iter().map(|index| self.entries[index].id).collect()
    }
}

pub fn show(
    ui: &mut Ui,
    state: &mut State,
    session: &mut EditSession,
    solo: &mut Option<Solo>,
    commands: &mut Commands,
) {
    state.refresh(session);
    let rows = state.rows(session);
    solo.take_if(|solo| matches!(solo, Solo::Group(name) if !session.project().light_groups(session.map()).contains(&name.as_str())));
    if rows.is_empty() && state.search.is_empty() {
        return theme::empty(ui, "No lights yet. Press L and click on the map.");
    }
    let shown = state
        .ids(rows.iter().filter_map(|row| if let Row::Light(index) = row { Some(*index) } else { None }));
    ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
    ui.horizontal(|ui| {
        if theme::icon_button(ui, icons::ICON_SELECT_ALL, "Select all lights", None, false).clicked() {
            select_run(session, shown.clone());
        }
        if theme::icon_button(
            ui,
            icons::ICON_CREATE_NEW_FOLDER,
            "Put the selected lights in a new group",
            None,
            false,
        )
        .clicked()
        {
            state.renaming =
                commands.check(lights::group_selected(session)).map(|name| (name.clone(), name, true));
        }
        ui.add_enabled_ui(!lights::selected(session).is_empty(), |ui| {
            commands.buttons(ui, &[Command::Duplicate, Command::Delete])
        });
        let field = egui::TextEdit::singleline(&mut state.search)
            .hint_text(format!("Search {}", state.entries.len()));
        theme::name_widget(&ui.add(field.desired_width(f32::INFINITY)), "Search the lights");
    });
    let selected = lights::selected(session);
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        theme::ROW_HEIGHT,
        rows.len(),
        |ui, range| {
            for row in &rows[range] {
                match row {
                    Row::Group(name, members) => {
                        _ = ui.push_id(name, |ui| {
                            group_row(ui, state, (name, members), session, solo, commands)
                        })
                    }
                    Row::Light(index) => {
                        light_row(ui, &state.entries[*index], (&shown, &selected), session, commands)
                    }
                }
            }
        },
    );
}

/// Selects the lights that are of the first one's kind.
fn select_run(session: &mut EditSession, mut ids: Vec<LightId>) {
    if let Some(kind) = ids.first().map(std::mem::discriminant) {
        ids.retain(|id| std::mem::discriminant(id) == kind);
    }
    lights::select(session, &ids);
}

fn light_row(
    ui: &mut Ui,
    entry: &Entry,
    (shown, selected): (&[LightId], &[LightId]),
    session: &mut EditSession,
    commands: &mut Commands,
) {
    let Entry { id, name, light } = entry;
    let cell = light.position().cell(session.map().settings.tile_size());
    let icon = if matches!(id, LightId::Tile(_)) { icons::ICON_GRID_VIEW } else { icons::ICON_LIGHTBULB };
    let note = RichText::new(format!("{}, {}", cell.x, cell.y)).weak().small();
    let row = theme::list_row(
        ui,
        selected.contains(id),
        (icon.rich_text().color(theme::color(light.tint())), name.as_str(), note),
    );
    theme::name_widget(&row, name);
    let held = ui.input(|input| input.modifiers);
    let place = |id: &LightId| shown.iter().position(|own| own == id);
    match selected.first().and_then(place).zip(place(id)).filter(|_| held.shift) {
        _ if !row.clicked() => {}
        _ if held.command => lights::toggle(session, *id),
        Some((first, last)) if first <= last => select_run(session, shown[first..=last].into()),
        Some((first, last)) => select_run(session, shown[last..=first].iter().rev().copied().collect()),
        None => lights::select(session, &[*id]),
    }
    if row.double_clicked() && held.is_none() {
        commands.request(Request::LookAt(cell));
    }
    row.on_hover_text(theme::with_system_keys(
        ui.ctx(),
        "Ctrl+click: select more · Shift+click: a run · Double-click: go to it",
    ));
}

fn group_row(
    ui: &mut Ui,
    state: &mut State,
    (name, members): (&str, &[usize]),
    session: &mut EditSession,
    solo: &mut Option<Solo>,
    commands: &mut Commands,
) {
    if let Some((_, typed, is_new)) = state.renaming.as_mut().filter(|(old, ..)| old == name) {
        if text_field(ui, typed, "Name of the group", is_new).lost_focus() {
            if !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
                commands.check(session.edit("Rename light group", |transaction| {
                    groups::rename(transaction, name, typed.trim())
                }));
            }
            state.renaming = None;
        }
        return;
    }
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    let heading = ui.allocate_ui_with_layout(vec2(ui.available_width(), theme::ROW_HEIGHT), layout, |ui| {
        ui.spacing_mut().button_padding = vec2(1.0, 0.0);
        if !name.is_empty() {
            group_controls(ui, name, session, solo, commands);
        }
        let arrow =
            if state.collapsed.contains(name) { icons::ICON_CHEVRON_RIGHT } else { icons::ICON_EXPAND_MORE };
        let title = if name.is_empty() { "In no group" } else { name };
        let content = (
            arrow.rich_text(),
            RichText::new(title).strong(),
            RichText::new(members.len().to_string()).weak().small(),
        );
        let heading = ui
            .with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                theme::list_row(ui, false, content)
            })
            .inner;
        theme::name_widget(&heading, &format!("{title} group"));
        heading.on_hover_text(format!("{title}\nRight-click: select, rename or delete"))
    });
    if heading.inner.clicked() && !state.collapsed.remove(name) {
        state.collapsed.insert(name.into());
    }
    heading.inner.context_menu(|ui| {
        if ui.button("Select its Lights").clicked() {
            select_run(session, state.ids(members.iter().copied()));
        }
        if !name.is_empty() && ui.button("Rename").clicked() {
            state.renaming = Some((name.into(), name.into(), true));
        }
        if !name.is_empty() && ui.button("Delete the Group").on_hover_text("Its lights stay.").clicked() {
            commands
                .check(session.edit("Delete light group", |transaction| groups::delete(transaction, name)));
        }
    });
}

/// Draws a group's mute button, its solo button and its dimmer, from the right.
fn group_controls(
    ui: &mut Ui,
    name: &str,
    session: &mut EditSession,
    solo: &mut Option<Solo>,
    commands: &mut Commands,
) {
    let group = session.map().settings.light_group(name).cloned().unwrap_or_default();
    let mut toggle = |is_on: bool, letter: &str, label: String, help: &str| {
        let button = ui.add(egui::Button::selectable(is_on, letter).min_size(vec2(17.0, 18.0)));
        theme::name_widget(&button, &label);
        button.on_hover_text(help).clicked()
    };
    if toggle(
        !group.on,
        "M",
        format!("Mute {name}"),
        "Mute: the group is off until a trigger or the game switches it on.",
    ) {
        commands.check(
            session.edit("Mute light group", |transaction| {
                groups::update(transaction, name, |own| own.on ^= true)
            }),
        );
    }
    let own = Some(Solo::Group(name.into()));
    if toggle(
        *solo == own,
        "S",
        format!("Solo {name}"),
        "Solo: the viewports show only this group's lamps. It is not saved.",
    ) {
        *solo = own.filter(|own| Some(own) != solo.as_ref());
    }
    let mut percent = (100.0 * group.dimmer).round();
    let dimmer = ui.add(egui::DragValue::new(&mut percent).range(0.0..=400.0).max_decimals(0).suffix("%"));
    theme::name_widget(&dimmer, &format!("Dimmer of {name}"));
    if dimmer.on_hover_text("The group's dimmer").changed() {
        commands.check(session.edit_live("Dim light group", |transaction| {
            groups::update(transaction, name, |own| own.dimmer = percent / 100.0)
        }));
    }
}
