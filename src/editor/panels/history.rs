//! The History panel: one document's undo steps. Clicking a step undoes or redoes to just after that step.

use egui::{RichText, Ui};

use crate::edit::history::workspace::Direction;
use crate::edit::session::EditSession;
use crate::editor::widgets::theme;
use crate::model::change::Document;

/// The document shown, and the workspace's revision when it was chosen.
#[derive(Default)]
pub struct State(Option<(Document, u64)>);

pub fn show(ui: &mut Ui, state: &mut State, session: &mut EditSession) {
    let (workspace, map) = (&session.workspace, session.map_name());
    let is_in_view = |document: &Document| !matches!(document, Document::Map(other) if other != map);
    let kept = state
        .0
        .take()
        .filter(|(document, revision)| *revision == workspace.revision() && is_in_view(document));
    let latest = || {
        workspace
            .next_step(Direction::Undo)
            .or(workspace.next_step(Direction::Redo))
            .map(|step| step.document.clone())
    };
    let Some(mut document) = kept.clone().map(|(document, _)| document).or_else(latest) else {
        return theme::empty(ui, "Each change will be listed here. Click one to go back to it.");
    };
    let documents: Vec<&Document> =
        workspace.edited_documents().filter(|document| is_in_view(document)).collect();
    let mut is_chosen = kept.is_some();
    if documents.len() > 1 {
        let name = |document: &Document| workspace.loaded().name_of(document).to_owned();
        let list = egui::ComboBox::from_id_salt("document")
            .width(ui.available_width())
            .truncate()
            .selected_text(name(&document))
            .show_ui(ui, |ui| {
                documents.into_iter().for_each(|other| {
                    is_chosen |= ui.selectable_value(&mut document, other.clone(), name(other)).clicked()
                });
            });
        theme::name_widget(&list.response, "Document");
    }

    let history = workspace.history(&document);
    let mut clicked = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show_rows(
        ui,
        theme::ROW_HEIGHT,
        history.labels.len() + 1,
        |ui, rows| {
            for done in rows {
                let label = done.checked_sub(1).map_or("As opened", |step| history.labels[step]);
                let text = RichText::new(format!(
                    "{label}{}",
                    if done > 0 && history.saved == Some(done) { " (saved)" } else { "" }
                ));
                if theme::list_row(
                    ui,
                    done == history.done,
                    if done > history.done { text.weak().italics() } else { text },
                )
                .clicked()
                {
                    clicked = Some(done);
                }
            }
        },
    );
    if let Some(done) = clicked {
        session.workspace.go_to(&document, done);
        session.prune();
    }
    state.0 = (is_chosen || clicked.is_some()).then(|| (document, session.workspace.revision()));
}
