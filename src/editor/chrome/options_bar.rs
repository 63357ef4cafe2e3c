//! Draws the controls that a tool asks for.

use egui::DragValue;
use egui::Ui;
use egui_material_icons::MaterialIcon;

use crate::edit::toolbox::options::CommandGroup;
use crate::edit::toolbox::options::NumberField;
use crate::edit::toolbox::options::OptionsBar;
use crate::edit::tools::{self, draw};
use crate::editor::commands::command::Command;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::widgets::form;
use crate::editor::widgets::theme;
use crate::model::atmosphere::Atmosphere;
use crate::model::transform::Turn;

/// A tool's options, as a row of egui widgets.
pub struct OptionsRow<'a> {
    pub ui: &'a mut Ui,
    pub commands: &'a mut Commands,
}

impl OptionsBar for OptionsRow<'_> {
    fn label(&mut self, text: &str) {
        self.ui.weak(text);
    }

    fn separator(&mut self) {
        self.ui.separator();
    }

    fn gap(&mut self) {
        self.ui.add_space(6.0);
    }

    fn button(&mut self, name: &str) -> bool {
        self.ui.button(name).clicked()
    }

    fn toggle(&mut self, is_on: bool, name: &str, help: &str) -> bool {
        self.ui.selectable_label(is_on, name).on_hover_text(help).clicked()
    }

    fn icon_toggle(&mut self, is_on: bool, icon: MaterialIcon, name: &str) -> bool {
        theme::icon_button(self.ui, icon, name, None, is_on).clicked()
    }

    fn checkbox(&mut self, value: &mut bool, name: &str, help: &str) {
        let response = self.ui.checkbox(value, name);
        if !help.is_empty() {
            response.on_hover_text(help);
        }
    }

    fn number(&mut self, mut value: f64, field: &NumberField) -> Option<f64> {
        let widget = DragValue::new(&mut value)
            .range(field.range.clone())
            .clamp_existing_to_range(false)
            .speed(field.speed)
            .max_decimals_opt(field.is_whole.then_some(0))
            .prefix(field.prefix)
            .suffix(field.suffix);
        let response = self.ui.add_enabled(field.is_enabled, widget).on_hover_text(field.help);
        theme::name_widget(&response, field.name);
        response.changed().then(|| if field.is_whole { value.round() } else { value })
    }

    fn color(&mut self, value: &mut [f32; 3], name: &str) {
        theme::name_widget(&form::color_button(self.ui, value), name);
    }

    fn list(
        &mut self,
        name: &str,
        width: f32,
        current: Option<usize>,
        entries: Vec<String>,
    ) -> Option<usize> {
        theme::drop_down(self.ui, name, width, current, &entries)
    }

    fn particle(&mut self, name: &str, current: &str, atmosphere: &Atmosphere) -> Option<String> {
        let (response, chosen) = form::particles::picker(self.ui, 100.0, current, atmosphere, false);
        theme::name_widget(&response, name);
        chosen
    }

    fn commands(&mut self, group: CommandGroup) {
        use Command::{Copy, Cut, Delete, MarkBody, Paste, Random, SavePrefab, SaveStamp};
        let commands = match group {
            CommandGroup::Turn => {
                [Turn::FlipX, Turn::FlipY, Turn::Anticlockwise, Turn::Clockwise].map(Command::Turn).into()
            }
            CommandGroup::Stamp => vec![Random, SaveStamp, MarkBody],
            CommandGroup::Clipboard => vec![Cut, Copy, Paste, Delete, SavePrefab],
            CommandGroup::Models => vec![Command::ImportModel],
            CommandGroup::ObjectShapes => draw::TOOLS.iter().map(|tool| Command::Tool(tool)).collect(),
        };
        self.commands.buttons(self.ui, &commands);
        self.ui.separator();
    }

    fn choose_tool(&mut self, name: &str) {
        if let Some(tool) = tools::ALL.iter().find(|tool| tool.name == name) {
            self.commands.request(Command::Tool(tool));
        }
    }

    fn show_terrain_setup(&mut self) {
        self.commands.request(Request::ShowTerrainSetup);
    }
}
