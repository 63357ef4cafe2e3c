//! The state and the helper methods shared by panels that edit through forms.

use egui::Ui;
use egui_material_icons::icons;

use crate::edit::error::EditResult;
use crate::edit::history::transaction::Transaction;
use crate::edit::session::EditSession;
use crate::editor::commands::path_purpose::PathPurpose;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::widgets::form;
use crate::editor::widgets::form::Changed;
use crate::editor::widgets::form::FormValue;
use crate::editor::widgets::form::Forms;
use crate::editor::widgets::theme;

/// The parts of the editor's state that every form needs.
pub struct FormPanel<'a> {
    pub session: &'a mut EditSession,
    pub forms: &'a mut Forms,
    pub commands: &'a mut Commands,
}

impl FormPanel<'_> {
    /// Runs an operation as one undo step, and reports any error.
    pub fn edit<T>(
        &mut self,
        label: &str,
        operation: impl FnOnce(&mut Transaction) -> EditResult<T>,
    ) -> Option<T> {
        self.commands.check(self.session.edit(label, operation))
    }

    /// Runs an operation for a control that is being dragged or typed into, and reports any error.
    pub fn edit_live<T>(
        &mut self,
        label: &str,
        operation: impl FnOnce(&mut Transaction) -> EditResult<T>,
    ) -> Option<T> {
        self.commands.check(self.session.edit_live(label, operation))
    }

    /// A form for all of a value's parameters.
    pub fn form<T: FormValue>(&mut self, ui: &mut Ui, value: &T) -> Option<Changed<T>> {
        self.forms.show(ui, value, self.session.atmosphere())
    }

    /// A row that names an image of the project, with a button to choose another. Returns whether the
    /// designer asked to remove the image.
    pub fn image_row(&mut self, ui: &mut Ui, name: &str, path: Option<&str>, purpose: PathPurpose) -> bool {
        let noun = name.to_lowercase();
        let (_, removed) = form::labelled(ui, theme::label(name), |ui| {
            let removed = path.is_some()
                && theme::icon_button(ui, icons::ICON_CLOSE, &format!("Remove the {noun}"), None, false)
                    .clicked();
            let text = path.map_or("Choose a file…", |path| path.rsplit('/').next().unwrap_or(path));
            let button = ui.add_sized([ui.available_width(), 20.0], egui::Button::new(text).truncate());
            theme::name_widget(&button, &format!("Choose the {noun}"));
            if button.clicked() {
                self.commands.request(Request::ChoosePath(purpose));
            }
            removed
        });
        removed
    }
}
