//! The options of the tool in hand.

use egui::{DragValue, Ui};
use egui_material_icons::icons;

use super::action::Action;
use super::studio::Studio;
use super::theme;
use super::toolbar::action_button;
use crate::edit::brushes::{Brushes, ELEVATION_RANGE, ElevationMode, Form};
use crate::edit::paint::Paint;
use crate::edit::terrain::TerrainRef;
use crate::edit::toolbox::ToolKind;
use crate::model::items::light::RADIUS_RANGE;
use crate::model::map::cell::{ElevationRole, Stance};
use crate::model::transform::Turn;

const FORMS: [Form; 5] = [Form::Freehand, Form::Line, Form::Rectangle, Form::Ellipse, Form::Flood];
const TURNS: [Action; 4] = [
    Action::Turn(Turn::FlipX),
    Action::Turn(Turn::FlipY),
    Action::Turn(Turn::Anticlockwise),
    Action::Turn(Turn::Clockwise),
];

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    let kind = studio.toolbox.kind();
    if kind.uses_stamp() && kind != ToolKind::Replace {
        buttons(ui, studio, &TURNS);
    }
    if matches!(kind, ToolKind::Stamp | ToolKind::Area(Paint::Tiles | Paint::Shape)) {
        buttons(ui, studio, &[Action::Random, Action::SaveStamp, Action::MarkBody]);
    }
    let brushes = &mut studio.session.brushes;
    match kind {
        ToolKind::Stamp | ToolKind::Structure | ToolKind::Replace | ToolKind::Offset => {}
        ToolKind::Area(Paint::Tiles) => choices(
            ui,
            &mut brushes.everywhere,
            &[
                (false, "Joined", "Fill the cells that are joined to the one clicked."),
                (true, "Everywhere", "Fill every cell of the layer that has that tile."),
            ],
        ),
        ToolKind::Area(Paint::Shape) => {
            forms(ui, &mut brushes.shape, &FORMS[1..4]);
            ui.checkbox(&mut brushes.hollow, "Rim only");
        }
        ToolKind::Area(Paint::Erase) => size(ui, brushes, Paint::Erase),
        ToolKind::Area(paint) => {
            forms(ui, &mut brushes.form, &FORMS);
            ui.add_enabled_ui(brushes.form == Form::Freehand, |ui| size(ui, brushes, paint));
            ui.separator();
            art(ui, studio, paint);
            brush_options(ui, &mut studio.session.brushes, paint);
        }
        ToolKind::Select(_) | ToolKind::Place => {
            choices(
                ui,
                &mut brushes.active_layer_only,
                &[
                    (
                        false,
                        "Everything",
                        "Every visible, unlocked layer, with the ground, lights, zones and objects.",
                    ),
                    (true, "Active layer", "That layer alone."),
                ],
            );
            ui.separator();
            buttons(ui, studio, &TURNS);
            if kind != ToolKind::Place {
                buttons(
                    ui,
                    studio,
                    &[Action::Cut, Action::Copy, Action::Paste, Action::Delete, Action::SavePrefab],
                );
            }
        }
        ToolKind::Arrange | ToolKind::Draw(_) => {
            let shapes = super::action::TABLE
                .iter()
                .map(|entry| entry.action)
                .filter(|action| matches!(action, Action::Tool(ToolKind::Draw(_))));
            buttons(ui, studio, &shapes.collect::<Vec<_>>());
            ui.weak("New objects ");
            let mut chosen = studio.session.brushes.object_type.clone();
            if theme::choose(
                ui,
                "New object's type",
                130.0,
                &mut chosen,
                super::panels::object_types::choices(&studio.session),
            ) {
                super::panels::object_types::take(studio, chosen);
            }
            ui.add_space(6.0);
            ui.checkbox(&mut studio.session.brushes.snaps, "Snap to cells");
        }
        ToolKind::Ramp => {
            ui.weak("With no high ground ahead, climb to ");
            height(ui, brushes);
            deck(ui, brushes);
        }
        ToolKind::Light => {
            ui.weak("New lights ");
            super::panels::lights::presets(ui, &mut studio.session, false);
            let brushes = &mut studio.session.brushes;
            let color = super::form::color_button(ui, &mut brushes.light.color.0);
            theme::name_widget(&color, "New light's colour");
            let radius = ui.add(
                DragValue::new(&mut brushes.light.radius)
                    .range(RADIUS_RANGE.0..=RADIUS_RANGE.1)
                    .suffix(" px"),
            );
            theme::name_widget(&radius.on_hover_text("How far a new light reaches"), "New light's radius");
        }
        ToolKind::Zone => {
            ui.weak("New zones ");
            let mut chosen = brushes.particle.clone();
            let list = egui::ComboBox::from_id_salt("particle").height(400.0).selected_text(&chosen).show_ui(
                ui,
                |ui| {
                    for name in
                        studio.session.atmosphere().names(crate::model::atmosphere::names::Named::Particle)
                    {
                        ui.selectable_value(&mut chosen, name.into(), name);
                    }
                },
            );
            theme::name_widget(&list.response, "New zone's particles");
            studio.session.brushes.particle = chosen;
        }
    }
}

fn buttons(ui: &mut Ui, studio: &mut Studio, actions: &[Action]) {
    actions.iter().for_each(|action| action_button(ui, studio, *action));
    ui.separator();
}

fn forms(ui: &mut Ui, current: &mut Form, offered: &[Form]) {
    for form in offered {
        let icon = match form {
            Form::Freehand => icons::ICON_GESTURE,
            Form::Line => icons::ICON_PEN_SIZE_2,
            Form::Rectangle => icons::ICON_CROP_SQUARE,
            Form::Ellipse => icons::ICON_CIRCLE,
            Form::Flood => icons::ICON_WATER_DROP,
        };
        if theme::icon_button(ui, icon, &format!("{form:?}"), None, current == form).clicked() {
            *current = *form;
        }
    }
}

fn size(ui: &mut Ui, brushes: &mut Brushes, paint: Paint) {
    let field = ui.add(DragValue::new(brushes.size_mut(paint)).range(1..=32).speed(0.1).prefix("Size "));
    theme::name_widget(&field.on_hover_text("The cells across the brush."), "Brush size");
}

/// Which of the project's terrains or cliffs a brush paints.
fn art(ui: &mut Ui, studio: &mut Studio, paint: Paint) {
    let (project, brushes) = (studio.session.workspace.project(), &mut studio.session.brushes);
    match paint {
        Paint::Terrain if brushes.terrain.is_some() => {
            _ = theme::choose(
                ui,
                "Terrain in hand",
                140.0,
                &mut brushes.terrain,
                TerrainRef::all(project).map(|(at, terrain)| (Some(at), terrain.name.clone())).collect(),
            )
        }
        Paint::Cliff if brushes.cliff.is_some() => {
            let cliffs = project.tilesets.iter().flat_map(|(id, tileset)| {
                tileset
                    .cliffs
                    .iter()
                    .enumerate()
                    .map(|(index, cliff)| (Some((*id, index)), cliff.name.clone()))
            });
            theme::choose(ui, "Cliff in hand", 140.0, &mut brushes.cliff, cliffs.collect());
        }
        Paint::Terrain | Paint::Cliff if ui.button("Set one up in the tileset…").clicked() => {
            studio.panels.palette.show_terrain();
            studio.wanted_panel = Some(super::dock::Tab::Tileset);
        }
        _ => {}
    }
}

fn brush_options(ui: &mut Ui, brushes: &mut Brushes, paint: Paint) {
    const INHERIT: &str = "As the tileset says.";
    match paint {
        Paint::Tiles | Paint::Shape | Paint::Erase => {}
        Paint::Terrain => choices(
            ui,
            &mut brushes.erases_terrain,
            &[
                (false, "Paint", "Paint this terrain."),
                (true, "Clear", "Take its set's terrains away, and fit the tiles round the gap."),
            ],
        ),
        Paint::Cliff => {
            let field = ui.add(DragValue::new(&mut brushes.level).range(1..=8).speed(0.05).prefix("Level "));
            theme::name_widget(
                &field.on_hover_text("How many cliff faces high it is. Paint level 2 on top of level 1."),
                "Cliff level",
            );
        }
        Paint::Scatter => {
            let field = ui
                .add(DragValue::new(&mut brushes.density).range(0.01..=1.0).speed(0.004).prefix("Density "));
            theme::name_widget(&field.on_hover_text("The share of cells that are tried."), "Density");
        }
        Paint::Stance => choices(
            ui,
            &mut brushes.stance,
            &[
                (Some(Stance::Flat), "Flat", "Lies on the ground."),
                (
                    Some(Stance::Prop),
                    "Prop",
                    "One tile that stands and turns toward the camera: a bush, a barrel.",
                ),
                (Some(Stance::Wall), "Wall", "One tile that stands and keeps to the grid: a fence."),
                (
                    Some(Stance::Structure),
                    "Structure",
                    "Stands on the lowest structure tile below it, as one wall. A tree or a house that is used again is better marked as a body.",
                ),
                (None, "Inherit", INHERIT),
            ],
        ),
        Paint::Sorting => {
            choices(
                ui,
                &mut brushes.sorting.sorted,
                &[
                    (Some(true), "Sorted", "Sorted with characters, by the lowest sorted tile below it."),
                    (Some(false), "Unsorted", "Drawn with its layer, even if it stands."),
                    (None, "Inherit", "Sorted whenever it stands."),
                ],
            );
            ui.separator();
            ui.checkbox(&mut brushes.sorting.covers, "Covers").on_hover_text(
                "Stays in front of a character until they are 8 px south of it, as a railing should.",
            );
        }
        Paint::Elevation => {
            choices(
                ui,
                &mut brushes.elevation_mode,
                &[
                    (ElevationMode::Set, "Set", "Paint this height."),
                    (ElevationMode::Raise, "Raise", "Add this height, once in each stroke."),
                    (ElevationMode::Lower, "Lower", "Take this height away, once in each stroke."),
                ],
            );
            height(ui, brushes);
            deck(ui, brushes);
            ui.separator();
            choices(
                ui,
                &mut brushes.role,
                &[
                    (ElevationRole::Raised, "Raised", "Tiles lie level at the height."),
                    (ElevationRole::Ramp, "Ramp", "Tiles slope between their neighbours."),
                    (
                        ElevationRole::Ground,
                        "Ground",
                        "The active layer's tiles stay at height 0, as a cliff face or the water under a bridge does.",
                    ),
                ],
            );
        }
        Paint::Collision => choices(
            ui,
            &mut brushes.collision,
            &[
                (Some(true), "Blocked", "Stops walkers. On a deck, it stops those on top."),
                (Some(false), "Free", "Lets walkers through, whatever its tiles say."),
                (None, "Inherit", INHERIT),
            ],
        ),
        Paint::Snow => {
            let (mut adds, mut amount) = (brushes.snow >= 0, brushes.snow.saturating_abs());
            choices(
                ui,
                &mut adds,
                &[
                    (true, "Add", "Snow lies here in any weather."),
                    (false, "Clear", "The weather's snow is swept from here."),
                ],
            );
            let field = ui
                .add(DragValue::new(&mut amount).range(1..=100).clamp_existing_to_range(false).suffix(" %"));
            theme::name_widget(&field.on_hover_text("The share of a full cover."), "Brush snow");
            brushes.snow = if adds { amount } else { -amount.max(1) };
        }
        Paint::Navigation => choices(
            ui,
            &mut brushes.navigation,
            &[(true, "Wander", "NPCs may walk here."), (false, "Keep off", "NPCs stay away.")],
        ),
        Paint::Corners => {
            ui.weak("No slipping round ");
            for (bit, name) in [(1, "NW"), (2, "NE"), (4, "SW"), (8, "SE")] {
                if ui
                    .selectable_label(brushes.corners & bit != 0, name)
                    .on_hover_text("A walker who catches this corner stops, instead of slipping past.")
                    .clicked()
                {
                    brushes.corners ^= bit;
                }
            }
        }
    }
}

fn height(ui: &mut Ui, brushes: &mut Brushes) {
    let field = ui.add(
        DragValue::new(&mut brushes.height)
            .range(ELEVATION_RANGE.0..=ELEVATION_RANGE.1)
            .speed(0.25)
            .suffix(" px"),
    );
    theme::name_widget(
        &field.on_hover_text("Height. A walker steps up or down 8 px at most."),
        "Brush height",
    );
}

fn deck(ui: &mut Ui, brushes: &mut Brushes) {
    ui.separator();
    choices(
        ui,
        &mut brushes.deck,
        &[
            (false, "Solid", "A terrace: it stops walkers from the side."),
            (true, "Deck", "A bridge: the ground goes on beneath it."),
        ],
    );
}

fn choices<T: Copy + PartialEq>(ui: &mut Ui, current: &mut T, choices: &[(T, &str, &str)]) {
    for (value, name, help) in choices {
        ui.selectable_value(current, *value, *name).on_hover_text(*help);
    }
}
