//! The options that several brushes share.

use egui_material_icons::icons;

use super::options::NumberField;
use super::options::OptionsBar;
use crate::edit::commands::paint::Paint;
use crate::edit::operations::ground::ELEVATION_RANGE;
use crate::edit::session::EditSession;
use crate::edit::session::brushes::Brushes;
use crate::edit::session::brushes::Form;

pub const INHERIT_HELP: &str = "As the tileset says.";

/// Adds a toggle button for each form in `offered`.
pub fn forms(bar: &mut dyn OptionsBar, current: &mut Form, offered: &[Form]) {
    for form in offered {
        let icon = match form {
            Form::Freehand => icons::ICON_GESTURE,
            Form::Line => icons::ICON_PEN_SIZE_2,
            Form::Rectangle => icons::ICON_CROP_SQUARE,
            Form::Ellipse => icons::ICON_CIRCLE,
            Form::Flood => icons::ICON_WATER_DROP,
        };
        if bar.icon_toggle(current == form, icon, &format!("{form:?}")) {
            *current = *form;
        }
    }
}

pub fn brush_size(bar: &mut dyn OptionsBar, brushes: &mut Brushes, paint: Paint, is_enabled: bool) {
    let field = NumberField {
        speed: 0.1,
        prefix: "Size ",
        is_enabled,
        ..NumberField::new("Brush size", 1.0..=32.0, "The cells across the brush.")
    };
    if let Some(size) = bar.number(paint.size(brushes).into(), &field) {
        paint.set_size(brushes, size as u32);
    }
}

/// Adds the form and size controls, which most brushes' options start with.
pub fn brush_form(bar: &mut dyn OptionsBar, session: &mut EditSession, paint: Paint) {
    let brushes = &mut session.brushes;
    forms(bar, &mut brushes.form, &[Form::Freehand, Form::Line, Form::Rectangle, Form::Ellipse, Form::Flood]);
    brush_size(bar, brushes, paint, brushes.form == Form::Freehand);
    bar.separator();
}

/// Adds a list of the project's terrains or cliffs, or if there are none, a button that opens their setup page.
pub fn tileset_entry<T: PartialEq>(
    bar: &mut dyn OptionsBar,
    name: &str,
    current: Option<T>,
    entries: Vec<(Option<T>, String)>,
) -> Option<T> {
    if current.is_some() {
        return bar.pick(name, 140.0, &current, entries).unwrap_or(current);
    }
    if bar.button("Set one up in the tileset…") {
        bar.show_terrain_setup();
    }
    None
}

pub fn height_and_deck(bar: &mut dyn OptionsBar, brushes: &mut Brushes) {
    let range = f64::from(ELEVATION_RANGE.0)..=f64::from(ELEVATION_RANGE.1);
    let field = NumberField {
        suffix: " px",
        ..NumberField::new("Brush height", range, "Height. A walker steps up or down 8 px at most.")
    };
    if let Some(height) = bar.number(brushes.height.into(), &field) {
        brushes.height = height as i32;
    }
    bar.separator();
    bar.choices(
        &mut brushes.deck,
        &[
            (false, "Solid", "A terrace: it stops walkers from the side."),
            (true, "Deck", "A bridge: the ground goes on beneath it."),
        ],
    );
}
