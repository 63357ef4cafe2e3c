//! The project's maps.

use egui::Ui;
use egui_material_icons::icons;

use crate::edit::session::EditSession;
use crate::editor::commands::command::Command;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::widgets::theme;
use crate::format::storage::project_storage::ProjectStorage;

/// How long a listing of the project's folder stays cached.
const LISTING_SECONDS: f64 = 2.0;

/// The cached listing: the time and the workspace revision at which it was made, and the map names.
#[derive(Default)]
pub struct State(Option<(f64, u64, Vec<String>)>);

impl State {
    /// The names of the project's maps. The cached list is refreshed after `LISTING_SECONDS`, or after an edit.
    pub fn names(&mut self, ui: &Ui, session: &EditSession) -> &[String] {
        let (now, revision) = (ui.input(|input| input.time), session.workspace.revision());
        self.0.take_if(|(since, listed, _)| {
            now - *since > LISTING_SECONDS || (*listed != revision && !session.workspace.is_in_gesture())
        });
        &self.0.get_or_insert_with(|| (now, revision, session.workspace.loaded().map_names())).2
    }
}

pub fn show(ui: &mut Ui, state: &mut State, session: &EditSession, commands: &mut Commands) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        commands.buttons(
            ui,
            &[
                Command::NewMap,
                Command::DuplicateMap,
                Command::RenameMap,
                Command::ResizeMap,
                Command::DeleteMap,
                Command::Import,
                Command::Sync,
            ],
        );
    });
    ui.horizontal(|ui| {
        let place = match &session.workspace.loaded().storage {
            ProjectStorage::Folder(folder) => folder.display().to_string(),
            sample if sample.is_sample() => "The sample; saving makes a copy".into(),
            ProjectStorage::Packed(pack) => format!("{}; saving makes a copy", pack.origin.display()),
            ProjectStorage::Imported(_) | ProjectStorage::New => "Not yet saved as a project".into(),
        };
        ui.add(egui::Label::new(egui::RichText::new(place).weak()).truncate());
    });
    let names = state.names(ui, session);
    let mut chosen = None;
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for name in names.iter() {
            let row = theme::list_row(
                ui,
                name == session.map_name(),
                (theme::icon(icons::ICON_MAP), session.map_title(name)),
            );
            theme::name_widget(&row, name);
            if row.clicked() && name != session.map_name() {
                chosen = Some(name.clone());
            }
        }
    });
    if let Some(name) = chosen {
        commands.request(Request::OpenMap(name.to_owned()));
    }
}
