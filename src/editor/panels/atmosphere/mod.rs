//! The Atmosphere panel, with a page for each part of the map's atmosphere. Edits show live in the viewport.
//!
//! Like every panel, this folder may not use `app`.

mod assets;
mod forecast;
mod grade;
mod library;
mod preview;
mod section;

use egui::Ui;

use self::section::part;
use crate::edit::operations::atmosphere;
use crate::edit::operations::lighting::atmospheres::Source;
use crate::editor::commands::path_purpose::PathPurpose;
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::viewport::clock::Clock;
use crate::editor::widgets::form;
use crate::editor::widgets::graphics::Graphics;
use crate::editor::widgets::theme;
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::names::NameKind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Page {
    #[default]
    Sky,
    Light,
    Air,
    Materials,
    Weather,
    Particles,
    Grade,
}

/// The open page, and each page's own state.
#[derive(Default)]
pub struct State {
    assets: assets::State,
    page: Page,
    library: library::State,
    grade: grade::State,
    preview: preview::State,
}

impl State {
    /// Asks the designer what to import from an atmosphere.
    pub fn offer(&mut self, source: Source) {
        self.assets.source = Some(source);
    }
}

pub fn show(
    ui: &mut Ui,
    state: &mut State,
    panel: &mut FormPanel,
    clock: &mut Clock,
    graphics: &mut Graphics,
) {
    assets::show(ui, &mut state.assets, panel);
    let name = &panel.session.map().settings.atmosphere;
    if !panel.session.project().atmospheres.contains_key(name) {
        return theme::empty(
            ui,
            &format!("{name} could not be read, so the default stands in. See Problems."),
        );
    }
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 5.0);
        for page in
            [Page::Sky, Page::Light, Page::Air, Page::Materials, Page::Weather, Page::Particles, Page::Grade]
        {
            let button = ui.selectable_value(&mut state.page, page, format!("{page:?}"));
            theme::name_widget(&button, &format!("{page:?} page"));
        }
    });
    let State { page, library, grade, preview, .. } = state;
    let page = *page;
    // The entry chooser and the particle preview stay visible above the scroll area.
    let chosen = match page {
        Page::Sky | Page::Light | Page::Air | Page::Materials | Page::Grade => None,
        Page::Weather => library::show(ui, library, panel, clock, NameKind::Weather),
        Page::Particles => library::show(ui, library, panel, clock, NameKind::Particle)
            .inspect(|index| preview::show(ui, preview, panel.session, graphics, *index)),
    };
    egui::ScrollArea::vertical().id_salt(page).auto_shrink(false).show(ui, |ui| {
        ui.set_max_width(ui.available_width() - 6.0);
        match (page, chosen) {
            (Page::Sky, _) => sky(ui, panel),
            (Page::Grade, _) => {
                top_level(ui, panel, &["look"]);
                grade::show(ui, grade, panel, clock)
            }
            (Page::Light, _) => light(ui, library, panel, clock),
            (Page::Air, _) => {
                ui.weak("For the lit look. Each weather adds its own fog, shafts and clouds.");
                part(
                    ui,
                    panel,
                    |all| &all.air,
                    |all, new| all.air = new,
                    Some(&Atmosphere::standard().air),
                    |_| true,
                );
            }
            (Page::Materials, _) => {
                ui.weak("For the lit look. A tile gets its material in the tileset.");
                part(
                    ui,
                    panel,
                    |all| &all.materials,
                    |all, new| all.materials = new,
                    Some(&Atmosphere::standard().materials),
                    |_| true,
                );
            }
            (Page::Weather, _) => weather(ui, panel, clock, chosen),
            (Page::Particles, Some(index)) => particle(ui, panel, index),
            (_, None) => {}
        }
    });
}

/// A form for some of the atmosphere's top-level keys.
fn top_level(ui: &mut Ui, panel: &mut FormPanel, keys: &[&str]) {
    part(
        ui,
        panel,
        |all| all,
        |all, new| *all = new,
        Some(Atmosphere::standard()),
        |key| keys.contains(&key),
    );
}

fn sky(ui: &mut Ui, panel: &mut FormPanel) {
    ui.weak("The sky's colours are the keys under the timeline.");
    top_level(ui, panel, &["dayLength", "heavens"]);
    part(
        ui,
        panel,
        |all| &all.elements,
        |all, new| all.elements = new,
        Some(&Atmosphere::standard().elements),
        |_| true,
    );
}

fn light(ui: &mut Ui, library: &mut library::State, panel: &mut FormPanel, clock: &mut Clock) {
    form::section(ui, "Schedules", "When lights are on, and when windows glow.", true, |ui| {
        library::show(ui, library, panel, clock, NameKind::Schedule)
            .inspect(|index| schedule(ui, panel, *index))
    });
    form::section(ui, "The lit look", "Where its light comes from.", true, |ui| {
        part(
            ui,
            panel,
            |all| &all.lighting,
            |all, new| all.lighting = new,
            Some(&Atmosphere::standard().lighting),
            |_| true,
        )
    });
}

fn schedule(ui: &mut Ui, panel: &mut FormPanel, index: usize) {
    let usual = Atmosphere::standard().schedule(&panel.session.atmosphere().schedules[index].name);
    part(
        ui,
        panel,
        |all| &all.schedules[index],
        |all, new| all.schedules[index] = new,
        usual,
        |key| key != "name",
    );
}

fn weather(ui: &mut Ui, panel: &mut FormPanel, clock: &mut Clock, chosen: Option<usize>) {
    if let Some(index) = chosen {
        let name = panel.session.atmosphere().weathers[index].name.clone();
        let revision = panel.session.workspace.revision();
        part(
            ui,
            panel,
            |all| &all.weathers[index],
            |all, new| all.weathers[index] = new,
            Atmosphere::standard().weather(&name),
            |key| key != "name",
        );
        if revision != panel.session.workspace.revision() {
            library::preview_weather(clock, &name);
        }
        ui.separator();
    }
    ui.weak("In every weather");
    top_level(ui, panel, &["crossFade", "wind", "ambientStreams"]);
    form::section(
        ui,
        "Forecast",
        "The weather of every day. A map follows it if the timeline says so.",
        false,
        |ui| {
            forecast::calendar(ui, panel, clock);
            part(
                ui,
                panel,
                |all| &all.forecast,
                |all, new| all.forecast = new,
                Some(&Atmosphere::standard().forecast),
                |_| true,
            );
        },
    );
}

fn particle(ui: &mut Ui, panel: &mut FormPanel, index: usize) {
    let kind = &panel.session.atmosphere().particles[index];
    let (usual, image) = (Atmosphere::standard().particle(&kind.name), kind.image.clone());
    if panel.image_row(ui, "Image", image.as_deref(), PathPurpose::Sprite(index)) {
        panel.edit("Remove particle image", |transaction| {
            atmosphere::update(transaction, |all| all.particles[index].image = None)
        });
    }
    part(
        ui,
        panel,
        |all| &all.particles[index],
        |all, new| all.particles[index] = new,
        usual,
        |key| key != "name",
    );
}
