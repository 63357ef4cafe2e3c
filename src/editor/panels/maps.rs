//! The project's maps.

use egui::Ui;
use egui_material_icons::icons;

use crate::edit::session::EditSession;
use crate::editor::action::Action;
use crate::editor::studio::Studio;
use crate::editor::{theme, toolbar};
use crate::format::storage::project_storage::{MAP_SUFFIX, ProjectStorage};
use crate::model::change::Document;

/// How long a listing of the project's folder is trusted.
const LISTING_SECONDS: f64 = 2.0;

/// The last listing, and when it was made.
#[derive(Default)]
pub struct State(Option<(f64, u64, Vec<String>)>);

impl State {
    /// The project's maps. Its folder is listed again only now and then, or after an edit.
    pub fn names(&mut self, ui: &Ui, session: &EditSession) -> &[String] {
        let (now, revision) = (ui.input(|input| input.time), session.workspace.revision());
        self.0.take_if(|(since, listed, _)| {
            now - *since > LISTING_SECONDS || (*listed != revision && !session.workspace.is_in_gesture())
        });
        &self.0.get_or_insert_with(|| (now, revision, session.workspace.source().map_names())).2
    }
}

/// A map's file name, with a mark if it is unsaved.
pub fn title(session: &EditSession, name: &str) -> String {
    let is_unsaved = session
        .workspace
        .unsaved()
        .any(|document| matches!(document, Document::Map(unsaved) if unsaved == name));
    format!(
        "{}{}",
        name.split_once('/')
            .filter(|(folder, _)| ["maps", "prefabs", "stamps"].contains(folder))
            .map_or(name, |(_, rest)| rest)
            .trim_end_matches(MAP_SUFFIX)
            .trim_end_matches(".json"),
        if is_unsaved { " *" } else { "" }
    )
}

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        [Action::NewMap, Action::DuplicateMap, Action::RenameMap, Action::ResizeMap, Action::DeleteMap]
            .into_iter()
            .for_each(|action| toolbar::action_button(ui, studio, action));
    });
    ui.horizontal(|ui| {
        let place = match &studio.session.workspace.source().storage {
            ProjectStorage::Folder(folder) => folder.display().to_string(),
            ProjectStorage::Sample => "The sample; saving makes a copy".into(),
            ProjectStorage::Imported(_) | ProjectStorage::New => "Not yet saved as a project".into(),
        };
        ui.add(egui::Label::new(egui::RichText::new(place).weak()).truncate());
    });
    let (session, names) = (&studio.session, studio.panels.maps.names(ui, &studio.session));
    let mut chosen = None;
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for name in names.iter() {
            let row = theme::list_row(
                ui,
                name == session.map_name(),
                (theme::icon(icons::ICON_MAP), title(session, name)),
            );
            theme::name_widget(&row, name);
            if row.clicked() && name != session.map_name() {
                chosen = Some(name.clone());
            }
        }
    });
    if let Some(name) = chosen {
        studio.open_map(&name);
    }
}
