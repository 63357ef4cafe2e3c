//! Questions that must be answered before work goes on.

mod browser;
mod cutting;
mod exporting;
mod finder;
mod new_map;
mod path_chooser;
mod prompt;
mod removal;
mod rescue;
mod resizing;
mod shortcuts;
mod timelapse;

use std::time::Duration;

use egui::{Id, Key, Modal, Ui};

pub use self::browser::{Request, Wanted};
pub use self::cutting::Cutting;
pub use self::exporting::Exporting;
pub use self::finder::Finder;
pub use self::new_map::NewMap;
pub use self::path_chooser::PathChooser;
pub use self::prompt::Prompt;
pub use self::removal::Removal;
pub use self::resizing::Resizing;
use super::files::Leaving;
use super::studio::Studio;
use crate::format::progress::Step;

const WIDTH: f32 = 480.0;
/// A job is looked at this often, which leaves it most of the CPU.
const JOB_REPAINT: Duration = Duration::from_millis(100);

/// A dialog.
pub enum Dialog {
    Failure { title: &'static str, message: String },
    Unsaved(Leaving),
    NewMap(NewMap),
    Path(PathChooser),
    Tileset(Box<Cutting>),
    Finder(Finder),
    Export(Exporting),
    Prompt(Prompt),
    Abandoned(Vec<(crate::format::storage::recovery::RecoveryDir, String, std::time::SystemTime)>),
    Versions(Vec<crate::format::storage::user_data::Version>),
    Conflict(crate::model::change::Document, crate::format::storage::file::FileContents),
    Remove(Removal),
    Resize(Resizing),
    Shortcuts(shortcuts::Shortcuts),
    Timelapse(timelapse::Settings),
    Job(super::job::Job),
}

impl Dialog {
    pub fn failure(title: &'static str, cause: impl ToString) -> Self {
        Self::Failure { title, message: cause.to_string() }
    }
}

/// Whether a dialog stays.
#[derive(PartialEq)]
enum Stay {
    Open,
    Closed,
}

pub fn show(context: &egui::Context, studio: &mut Studio) {
    let Some(mut dialog) = studio.dialog.take() else { return };
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(16);
    let modal = Modal::new(Id::unique(std::mem::discriminant(&dialog))).frame(frame).show(context, |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 8.0;
        match &mut dialog {
            Dialog::Failure { title, message } => {
                ui.heading(*title);
                egui::ScrollArea::vertical().max_height(400.0).show(ui, |ui| ui.label(message.as_str()));
                if buttons(ui, &["OK"]).is_some() { Stay::Closed } else { Stay::Open }
            }
            Dialog::Unsaved(leaving) => unsaved(ui, studio, leaving),
            Dialog::NewMap(new_map) => new_map.show(ui, studio),
            Dialog::Tileset(cutting) => cutting.show(ui, studio),
            Dialog::Export(exporting) => exporting.show(ui, studio),
            Dialog::Finder(finder) => finder.show(ui, studio),
            Dialog::Abandoned(recovery_dirs) => rescue::abandoned(ui, studio, recovery_dirs),
            Dialog::Versions(versions) => rescue::versions(ui, studio, versions),
            Dialog::Conflict(document, file) => rescue::conflict(ui, studio, document, file),
            Dialog::Prompt(prompt) => prompt.show(ui, studio),
            Dialog::Remove(removal) => removal.show(ui, studio),
            Dialog::Resize(resizing) => resizing.show(ui, studio),
            Dialog::Shortcuts(shortcuts) => shortcuts.show(ui, studio),
            Dialog::Path(chooser) => chooser.show(ui, studio),
            Dialog::Timelapse(settings) => settings.show(ui, studio),
            Dialog::Job(job) => progress(ui, studio, job),
        }
    });
    // An answer may have opened the next dialog.
    let must_stay = matches!(&dialog, Dialog::Job(job) if !job.can_stop);
    if modal.inner == Stay::Open && (must_stay || !context.input(|input| input.key_pressed(Key::Escape))) {
        studio.dialog.get_or_insert(dialog);
    } else {
        context.request_repaint();
    }
}

/// Closing it drops the job, which stops it.
fn progress(ui: &mut Ui, studio: &mut Studio, job: &mut super::job::Job) -> Stay {
    ui.heading(job.title.as_str());
    let outcome = job.outcome(Duration::ZERO);
    let Step { what, done, count } = &job.step;
    ui.add(egui::Label::new(egui::RichText::new(what).weak()).truncate());
    // A step of unknown length has an empty bar, so that Cancel stays where it is.
    let bar = egui::ProgressBar::new(*done as f32 / (*count).max(1) as f32).corner_radius(3);
    ui.add(if *count > 0 { bar.show_percentage() } else { bar.text("Working…") });
    ui.ctx().request_repaint_after(JOB_REPAINT);
    let is_cancelled = job.can_stop && ui.button("Cancel").clicked();
    match outcome {
        None if !is_cancelled => return Stay::Open,
        None => {}
        Some(Ok(sequel)) => sequel(studio, ui.ctx()),
        Some(Err(error)) => studio.dialog = Some(Dialog::failure("It could not be done", error)),
    }
    Stay::Closed
}

fn unsaved(ui: &mut Ui, studio: &mut Studio, leaving: &Leaving) -> Stay {
    ui.heading("Save your changes?");
    let workspace = &studio.session.workspace;
    for document in workspace.unsaved() {
        ui.label(workspace.source().name_of(document));
    }
    match buttons(ui, &["Save Changes", "Discard Changes", "Cancel"]) {
        None => return Stay::Open,
        Some(0) => studio.save(ui.ctx(), Some(leaving.clone())),
        Some(1) => studio.leave_now(ui.ctx(), leaving.clone()),
        Some(_) => {}
    }
    Stay::Closed
}

/// A row of buttons, and which was chosen. Enter chooses the first, unless Tab has moved to another.
fn buttons(ui: &mut Ui, names: &[&str]) -> Option<usize> {
    ui.add_space(4.0);
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = egui::vec2(12.0, 4.0);
        let buttons: Vec<_> = names
            .iter()
            .enumerate()
            .map(|(index, name)| ui.add(egui::Button::new(*name).selected(index == 0)))
            .collect();
        buttons.iter().position(egui::Response::clicked)
    });
    row.inner.or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(0))
}

/// A row of a grid with two numbers. It says whether either changed.
fn pair<T: egui::emath::Numeric>(
    ui: &mut Ui,
    name: &str,
    [across, down]: [&mut T; 2],
    range: std::ops::RangeInclusive<T>,
    unit: &str,
) -> bool {
    ui.label(name);
    let row = ui.horizontal(|ui| {
        let changed = [(across, "across"), (down, "down")].map(|(number, way)| {
            let field = ui.add(egui::DragValue::new(number).range(range.clone()).speed(0.2));
            super::theme::name_widget(&field, &format!("{name} {way}"));
            field.changed()
        });
        ui.weak(unit);
        changed != [false; 2]
    });
    ui.end_row();
    row.inner
}

/// A field for one line, which starts with the keyboard's focus and all its text selected.
pub fn text_field(ui: &mut Ui, text: &mut String, name: &str, is_new: &mut bool) -> egui::Response {
    let mut field = egui::TextEdit::singleline(text).desired_width(f32::INFINITY).show(ui);
    // A new dialog spends its first pass unseen, to be measured.
    if !ui.is_sizing_pass() && std::mem::take(is_new) {
        let ends = [0, text.chars().count()].map(egui::text::CCursor::new);
        field.state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
        field.state.store(ui.ctx(), field.response.id);
        field.response.request_focus();
    }
    super::theme::name_widget(&field.response, name);
    field.response.response
}
