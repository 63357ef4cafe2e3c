//! The rows for a door's destination: a map of the project, and an object or a cell of that map.

use egui::{DragValue, Ui};

use crate::edit::operations::maps::doors::{add_way_back, lacks_way_back};
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::panels::project::maps::State as MapList;
use crate::editor::widgets::{form, theme};
use crate::model::items::object::Object;
use crate::world::simulation::doors::{DoorDestination, cell_target};

pub fn show(ui: &mut Ui, panel: &mut FormPanel, map_list: &mut MapList, door: &mut Object) {
    let session = &mut *panel.session;
    let old = DoorDestination::from_door(door);
    let mut new = old.clone();
    let names = map_list.names(ui, session).iter().map(|name| (name.clone(), session.map_title(name)));
    let names = [(String::new(), "This map".to_owned())].into_iter().chain(names).collect();
    if form::labelled(ui, theme::label("Leads to"), |ui| {
        theme::choose(ui, "Door's map", ui.available_width(), &mut new.map, names)
    })
    .1
    {
        new.target.clear();
    }
    // A map that cannot be read is listed in Problems, and offers no targets here.
    let there = if new.map.is_empty() {
        Some(session.map())
    } else {
        session.workspace.load_map(&new.map).ok().and_then(|()| session.project().maps.get(&new.map))
    };
    let middle = there.map(|map| map.settings.area().centre().cell(map.settings.tile_size()));
    let cell = there.and_then(|map| new.arrival(map)).or(middle).map(cell_target);
    let cell = cell
        .map(|target| (if new.cell().is_some() { new.target.clone() } else { target }, "A cell".to_owned()));
    let named =
        there.into_iter().flat_map(|map| map.items.objects.values()).filter(|other| !other.name.is_empty());
    let named = named.map(|other| (other.name.clone(), other.name.clone()));
    let targets =
        [(String::new(), "The player's start".to_owned())].into_iter().chain(cell).chain(named).collect();
    form::labelled(ui, theme::label("Arrives at"), |ui| {
        theme::choose(ui, "Door's target", ui.available_width(), &mut new.target, targets)
    });
    if let Some((mut cell, map)) = new.cell().zip(there) {
        let (first, last) = (map.settings.cells().first(), map.settings.cells().last());
        form::labelled(ui, theme::label("Cell"), |ui| {
            for (name, value, range) in [
                ("Arrival's column", &mut cell.x, first.x..=last.x),
                ("Arrival's row", &mut cell.y, first.y..=last.y),
            ] {
                theme::name_widget(
                    &ui.add(DragValue::new(value).speed(0.2).range(range).clamp_existing_to_range(false)),
                    name,
                );
            }
        });
        if new.cell() != Some(cell) {
            new.target = cell_target(cell);
        }
    }
    if new != old {
        new.write_to(door);
    } else if lacks_way_back(session.project(), session.map_name(), door)
        && ui
            .button("Make the Way Back")
            .on_hover_text("Adds a door where this one arrives, which leads back here.")
            .clicked()
    {
        panel.edit("Make the way back", |transaction| add_way_back(transaction, door.id));
    }
}
