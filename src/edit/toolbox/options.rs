//! The controls that a tool can put in its options bar. The editor draws them.

use std::ops::RangeInclusive;

use egui_material_icons::MaterialIcon;

use crate::model::atmosphere::Atmosphere;

/// A row of controls, from left to right. Each method adds one, and reports what the designer did to it.
pub trait OptionsBar {
    fn label(&mut self, text: &str);
    fn separator(&mut self);
    fn gap(&mut self);
    /// Returns whether the button was clicked.
    fn button(&mut self, name: &str) -> bool;
    /// A button that is highlighted while `is_on`. Returns whether it was clicked.
    fn toggle(&mut self, is_on: bool, name: &str, help: &str) -> bool;
    fn icon_toggle(&mut self, is_on: bool, icon: MaterialIcon, name: &str) -> bool;
    fn checkbox(&mut self, value: &mut bool, name: &str, help: &str);
    /// Returns the new value, if the designer changed it.
    fn number(&mut self, value: f64, field: &NumberField) -> Option<f64>;
    fn color(&mut self, value: &mut [f32; 3], name: &str);
    /// A drop-down list that is `width` points wide. Returns the index of the entry that was clicked.
    fn list(&mut self, name: &str, width: f32, current: Option<usize>, entries: Vec<String>)
    -> Option<usize>;
    /// A searchable list of an atmosphere's particle types, with their pictures. Returns the one that was clicked.
    fn particle(&mut self, name: &str, current: &str, atmosphere: &Atmosphere) -> Option<String>;

    /// Adds the buttons of a group of editor commands.
    fn commands(&mut self, group: CommandGroup);
    /// Switches to the tool with this name when the frame ends.
    fn choose_tool(&mut self, name: &str);
    /// Shows the Terrain page of the Tileset panel.
    fn show_terrain_setup(&mut self);
}

impl dyn OptionsBar + '_ {
    /// Adds a toggle button for each choice, given as a value, a name and a tooltip.
    pub fn choices<T: Copy + PartialEq>(&mut self, current: &mut T, choices: &[(T, &str, &str)]) {
        for (value, name, help) in choices {
            if self.toggle(current == value, name, help) {
                *current = *value;
            }
        }
    }

    /// A drop-down list of named values. Returns the chosen value if it differs from `current`.
    pub fn pick<T: PartialEq>(
        &mut self,
        name: &str,
        width: f32,
        current: &T,
        entries: impl IntoIterator<Item = (T, String)>,
    ) -> Option<T> {
        let (mut values, names): (Vec<T>, Vec<String>) = entries.into_iter().unzip();
        let index = self.list(name, width, values.iter().position(|value| value == current), names)?;
        Some(values.swap_remove(index)).filter(|value| value != current)
    }
}

/// The settings of a numeric field that can be dragged or typed into.
pub struct NumberField {
    /// The name for screen readers and tests.
    pub name: &'static str,
    pub help: &'static str,
    pub range: RangeInclusive<f64>,
    /// How much the value changes for each point that the cursor is dragged.
    pub speed: f64,
    pub is_whole: bool,
    pub prefix: &'static str,
    pub suffix: &'static str,
    pub is_enabled: bool,
}

impl NumberField {
    /// A field for a whole number, with no prefix or suffix.
    pub fn new(name: &'static str, range: RangeInclusive<f64>, help: &'static str) -> Self {
        Self { name, help, range, speed: 0.25, is_whole: true, prefix: "", suffix: "", is_enabled: true }
    }
}

/// A group of editor commands that appear together in an options bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandGroup {
    /// Flipping and turning.
    Turn,
    /// Random mode, saving the stamp, and marking it as a body.
    Stamp,
    /// Cut, copy, paste, delete, and saving a prefab.
    Clipboard,
    /// The tools that draw each shape of object.
    ObjectShapes,
    /// Importing a 3D model.
    Models,
}
