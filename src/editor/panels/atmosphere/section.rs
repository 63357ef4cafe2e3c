//! A form for one part of the atmosphere.

use egui::Ui;

use crate::edit::operations::atmosphere;
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::widgets::form::Changed;
use crate::editor::widgets::form::FormValue;
use crate::model::atmosphere::Atmosphere;

/// A form for one part of the atmosphere, with the keys that are `wanted`. Its reset buttons restore `usual`.
pub fn part<T: FormValue>(
    ui: &mut Ui,
    panel: &mut FormPanel,
    value: impl Fn(&Atmosphere) -> &T,
    store: impl FnOnce(&mut Atmosphere, T),
    usual: Option<&T>,
    wanted: impl Fn(&str) -> bool,
) {
    let atmosphere = panel.session.atmosphere();
    if let Some(Changed { value, label }) =
        panel.forms.show_filtered(ui, value(atmosphere), usual, atmosphere, wanted)
    {
        panel.edit_live(&label, |transaction| atmosphere::update(transaction, |all| store(all, value)));
    }
}
