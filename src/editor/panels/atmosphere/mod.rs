//! The map's atmosphere, a page for each part of it. Edits show in the viewport as they are made.

mod forecast;
mod grade;
mod library;
mod preview;

use egui::Ui;
use egui_material_icons::icons;

use crate::editor::files::Purpose;
use crate::editor::form::{self, Changed, Formed};
use crate::editor::studio::Studio;
use crate::editor::theme;
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::names::Named;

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

/// What is open and chosen on each page.
#[derive(Default)]
pub struct State {
    page: Page,
    library: library::State,
    grade: grade::State,
    preview: preview::State,
}

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    let name = &studio.session.map().settings.atmosphere;
    if !studio.session.project().atmospheres.contains_key(name) {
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
            let button = ui.selectable_value(&mut studio.panels.atmosphere.page, page, format!("{page:?}"));
            theme::name_widget(&button, &format!("{page:?} page"));
        }
    });
    let page = studio.panels.atmosphere.page;
    // What is being edited stays in sight above what scrolls.
    let chosen = match page {
        Page::Sky | Page::Light | Page::Air | Page::Materials | Page::Grade => None,
        Page::Weather => library::show(ui, studio, Named::Weather),
        Page::Particles => {
            library::show(ui, studio, Named::Particle).inspect(|index| preview::show(ui, studio, *index))
        }
    };
    egui::ScrollArea::vertical().id_salt(page).auto_shrink(false).show(ui, |ui| {
        ui.set_max_width(ui.available_width() - 6.0);
        match (page, chosen) {
            (Page::Sky, _) => sky(ui, studio),
            (Page::Grade, _) => grade::show(ui, studio),
            (Page::Light, _) => light(ui, studio),
            (Page::Air, _) => {
                ui.weak("For the lit look. Each weather adds its own mist, shafts and clouds.");
                part(
                    ui,
                    studio,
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
                    studio,
                    |all| &all.materials,
                    |all, new| all.materials = new,
                    Some(&Atmosphere::standard().materials),
                    |_| true,
                );
            }
            (Page::Weather, _) => weather(ui, studio, chosen),
            (Page::Particles, Some(index)) => particle(ui, studio, index),
            (_, None) => {}
        }
    });
}

/// A form for one part of the atmosphere, with the keys that are `wanted`. It resets to `usual`.
fn part<T: Formed>(
    ui: &mut Ui,
    studio: &mut Studio,
    value: impl Fn(&Atmosphere) -> &T,
    store: impl FnOnce(&mut Atmosphere, T),
    usual: Option<&T>,
    wanted: impl Fn(&str) -> bool,
) {
    let atmosphere = studio.session.atmosphere();
    if let Some(Changed { value, label }) =
        studio.forms.show_some(ui, value(atmosphere), usual, atmosphere, wanted)
    {
        studio.session.change_atmosphere(&label, |atmosphere| store(atmosphere, value));
    }
}

/// Some of the atmosphere's own keys.
fn own(ui: &mut Ui, studio: &mut Studio, keys: &[&str]) {
    part(
        ui,
        studio,
        |all| all,
        |all, new| *all = new,
        Some(Atmosphere::standard()),
        |key| keys.contains(&key),
    );
}

fn sky(ui: &mut Ui, studio: &mut Studio) {
    ui.weak("The sky's colours are the keys under the timeline.");
    own(ui, studio, &["dayLength", "heavens"]);
    part(
        ui,
        studio,
        |all| &all.elements,
        |all, new| all.elements = new,
        Some(&Atmosphere::standard().elements),
        |_| true,
    );
}

fn light(ui: &mut Ui, studio: &mut Studio) {
    form::section(ui, "Schedules", "When lights are on, and when windows glow.", true, |ui| {
        library::show(ui, studio, Named::Schedule).inspect(|index| schedule(ui, studio, *index))
    });
    form::section(ui, "The lit look", "Where its light comes from.", true, |ui| {
        part(
            ui,
            studio,
            |all| &all.lighting,
            |all, new| all.lighting = new,
            Some(&Atmosphere::standard().lighting),
            |_| true,
        )
    });
}

fn schedule(ui: &mut Ui, studio: &mut Studio, index: usize) {
    let usual = Atmosphere::standard().schedule(&studio.session.atmosphere().schedules[index].name);
    part(
        ui,
        studio,
        |all| &all.schedules[index],
        |all, new| all.schedules[index] = new,
        usual,
        |key| key != "name",
    );
}

fn weather(ui: &mut Ui, studio: &mut Studio, chosen: Option<usize>) {
    if let Some(index) = chosen {
        let name = studio.session.atmosphere().weathers[index].name.clone();
        let revision = studio.session.workspace.revision();
        part(
            ui,
            studio,
            |all| &all.weathers[index],
            |all, new| all.weathers[index] = new,
            Atmosphere::standard().weather(&name),
            |key| key != "name",
        );
        if revision != studio.session.workspace.revision() {
            library::look_at_weather(studio, &name);
        }
        ui.separator();
    }
    ui.weak("In every weather");
    own(ui, studio, &["crossFade", "wind", "ambientStreams"]);
    form::section(
        ui,
        "Forecast",
        "The weather of every day. A map follows it if the timeline says so.",
        false,
        |ui| {
            forecast::calendar(ui, studio);
            part(
                ui,
                studio,
                |all| &all.forecast,
                |all, new| all.forecast = new,
                Some(&Atmosphere::standard().forecast),
                |_| true,
            );
        },
    );
}

fn particle(ui: &mut Ui, studio: &mut Studio, index: usize) {
    let kind = &studio.session.atmosphere().particles[index];
    let (usual, image) = (Atmosphere::standard().particle(&kind.name), kind.image.clone());
    if image_row(ui, studio, "Image", image.as_deref(), Purpose::Sprite(index)) {
        studio.session.change_atmosphere("Remove particle image", |all| all.particles[index].image = None);
    }
    part(
        ui,
        studio,
        |all| &all.particles[index],
        |all, new| all.particles[index] = new,
        usual,
        |key| key != "name",
    );
}

/// A row that names an image of the project, and asks for another. It says whether to remove it.
pub fn image_row(ui: &mut Ui, studio: &mut Studio, name: &str, path: Option<&str>, purpose: Purpose) -> bool {
    let (_, removed) = form::labelled(ui, theme::label(name), |ui| {
        let removed = path.is_some()
            && theme::icon_button(
                ui,
                icons::ICON_CLOSE,
                &format!("Remove the {}", name.to_lowercase()),
                None,
                false,
            )
            .clicked();
        let words = path.map_or("Choose a file…", |path| path.rsplit('/').next().unwrap_or(path));
        let button = ui.add_sized([ui.available_width(), 20.0], egui::Button::new(words).truncate());
        theme::name_widget(&button, &format!("Choose the {}", name.to_lowercase()));
        if button.clicked() {
            studio.choose_path(ui.ctx(), purpose);
        }
        removed
    });
    removed
}
