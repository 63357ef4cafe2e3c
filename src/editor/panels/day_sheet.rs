//! The Day Sheet panel: a grid of pictures of the viewport's view, with hours across and weathers down.
//! Clicking a picture shows that moment in the viewport.

use std::time::{Duration, Instant};

use egui::{Color32, ColorImage, Sense, Stroke, TextureHandle, TextureOptions, Ui, vec2};

use crate::edit::session::EditSession;
use crate::editor::commands::command::Command;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::commands::tab::Tab;
use crate::editor::viewport::view_state::ViewState;
use crate::editor::widgets::graphics::Graphics;
use crate::editor::widgets::live_picture::WHOLE;
use crate::editor::widgets::theme;
use crate::export::sequence::series::Sheet;
use crate::export::sequence::{SequenceExport, Series};
use crate::model::atmosphere::names::NameKind;
use crate::runtime::map_view::MapView;
use crate::world::atmosphere::moment::{clock_face, parse_hour};

/// The time budget for drawing pictures in each frame, which keeps the window responsive.
const DRAWING_TIME: Duration = Duration::from_millis(40);
const SAVED_WIDTH: u32 = 400;
const MOST_HOURS: usize = 24;

/// The sheet's rows and columns, and the pictures drawn so far.
pub struct State {
    hours: String,
    weathers: Vec<String>,
    /// The sheet's pictures. Outdated pictures stay visible until they are redrawn.
    pictures: Vec<TextureHandle>,
    fresh: usize,
    /// The map name, the revision and the sequence for which the first `fresh` pictures were drawn.
    drawn_for: Option<(String, u64, SequenceExport)>,
}

impl Default for State {
    fn default() -> Self {
        let (hours, weathers) = (
            Sheet::USUAL_HOURS.map(clock_face).join(" "),
            ["Clear", "LightRain", "Fog", "Blizzard"].map(Into::into).into(),
        );
        Self { hours, weathers, pictures: Vec::new(), fresh: 0, drawn_for: None }
    }
}

fn sheet(state: &State, session: &EditSession, view: &ViewState) -> Sheet {
    let mut hours: Vec<f32> =
        state.hours.split([' ', ',', ';']).filter_map(parse_hour).take(MOST_HOURS).collect();
    let known = session.atmosphere().names(NameKind::Weather).into_iter().map(String::from);
    let mut weathers: Vec<String> = known.filter(|name| state.weathers.contains(name)).collect();
    hours.extend(hours.is_empty().then_some(view.clock.moment.hour));
    weathers.extend(weathers.is_empty().then(|| view.clock.moment.weather.name.clone()));
    Sheet { hours, weathers }
}

fn sequence_at_width(state: &State, session: &EditSession, view: &ViewState, width: u32) -> SequenceExport {
    let start = crate::world::atmosphere::moment::Moment {
        hour: 0.0,
        seconds: 0.0,
        ..view.clock.moment.in_weather("")
    };
    SequenceExport {
        path: None,
        series: Series::Sheet(sheet(state, session, view)),
        view: view.viewports[0].view(&view.options).at_width(width),
        start,
    }
}

/// The export that Save Day Sheet writes.
pub fn for_saving(state: &State, session: &EditSession, view: &ViewState) -> SequenceExport {
    sequence_at_width(state, session, view, SAVED_WIDTH)
}

pub fn show(
    ui: &mut Ui,
    state: &mut State,
    session: &EditSession,
    view: &mut ViewState,
    graphics: &mut Graphics,
    commands: &mut Commands,
) {
    const LABELS: f32 = 96.0;
    const GAP: f32 = 3.0;
    controls(ui, state, session, commands);
    let sheet = sheet(state, session, view);
    let width =
        ((ui.available_width() - LABELS - 8.0) / sheet.hours.len() as f32 - GAP).clamp(64.0, 640.0).floor();
    let sequence = sequence_at_width(state, session, view, (width * ui.pixels_per_point()) as u32);
    let (size, moments) = (
        vec2(width, width * sequence.view.size.y as f32 / sequence.view.size.x as f32),
        sheet.moments(&sequence.start),
    );

    let started = Instant::now();
    let now = Some((session.map_name().to_owned(), session.workspace.revision(), sequence.clone()));
    if state.drawn_for != now {
        (state.drawn_for, state.fresh) = (now, 0);
    }
    while let Some(moment) = moments.get(state.fresh).filter(|_| started.elapsed() < DRAWING_TIME) {
        let mut map_view = MapView::joined(session.project(), session.map(), &mut view.joined);
        let picture = match sequence.view.capture(&mut graphics.renderer, &mut map_view, moment) {
            Ok(picture) => ColorImage::from_rgba_unmultiplied(
                [picture.width() as usize, picture.height() as usize],
                &picture,
            ),
            Err(error) => return theme::empty(ui, &error.to_string()),
        };
        state.pictures.splice(
            state.fresh..state.pictures.len().min(state.fresh + 1),
            [ui.ctx().load_texture("moment", picture, TextureOptions::LINEAR)],
        );
        state.fresh += 1;
        ui.ctx().request_repaint();
    }

    let mut chosen = None;
    egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        egui::Grid::new("day sheet").spacing([GAP; 2]).min_col_width(0.0).show(ui, |ui| {
            ui.add_sized([LABELS, 14.0], egui::Label::new(""));
            sheet.hours.iter().for_each(|hour| drop(ui.weak(clock_face(*hour))));
            for (index, moment) in moments.iter().enumerate() {
                if index % sheet.hours.len() == 0 {
                    ui.end_row();
                    ui.add(egui::Label::new(theme::label(&moment.weather.name)).truncate());
                }
                let (rect, cell) = ui.allocate_exact_size(size, Sense::CLICK);
                theme::name_area(&cell, &format!("{} at {}", moment.weather.name, clock_face(moment.hour)));
                ui.painter().rect_filled(rect, 0, theme::CANVAS_BACKGROUND);
                if let Some(picture) = state.pictures.get(index) {
                    ui.painter().image(picture.id(), rect, WHOLE, Color32::WHITE);
                }
                if cell.hovered() {
                    ui.painter().rect_stroke(
                        rect,
                        0,
                        Stroke::new(2.0, theme::ACCENT),
                        egui::StrokeKind::Inside,
                    );
                }
                chosen = chosen.or(cell.clicked().then_some(moment));
            }
        })
    });
    if let Some(moment) = chosen {
        view.clock.moment = moment.clone();
        commands.request(Request::ShowPanel(Tab::Viewport));
    }
}

fn controls(ui: &mut Ui, state: &mut State, session: &EditSession, commands: &mut Commands) {
    ui.horizontal(|ui| {
        commands.buttons(ui, &[Command::SaveSheet, Command::Timelapse]);
        let names = session.atmosphere().names(NameKind::Weather);
        let menu = egui::containers::menu::MenuConfig::new()
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        egui::containers::menu::MenuButton::new("Weathers").config(menu).ui(ui, |ui| {
            let mut has_all = names.iter().all(|name| state.weathers.iter().any(|chosen| chosen == name));
            if ui.checkbox(&mut has_all, "All").changed() {
                state.weathers = names.iter().filter(|_| has_all).map(|name| (*name).into()).collect();
            }
            for name in names {
                let mut is_chosen = state.weathers.iter().any(|chosen| chosen == name);
                if ui.checkbox(&mut is_chosen, name).changed() {
                    state.weathers.retain(|chosen| chosen != name);
                    state.weathers.extend(is_chosen.then(|| name.into()));
                }
            }
        });
        ui.weak("Hours");
        let field = ui.add(egui::TextEdit::singleline(&mut state.hours).desired_width(260.0));
        theme::name_widget(&field.on_hover_text("The columns, as 6 13 18:30."), "Hours of the sheet");
        if let Some(word) =
            state.hours.split([' ', ',', ';']).find(|word| !word.is_empty() && parse_hour(word).is_none())
        {
            ui.colored_label(ui.visuals().warn_fg_color, format!("\"{word}\" is not an hour"));
        }
    });
}
