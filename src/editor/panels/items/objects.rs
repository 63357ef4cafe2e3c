//! The Objects panel: a list of the map's objects.

use egui::Ui;
use egui_material_icons::icons;

use super::list;
use crate::edit::session::EditSession;
use crate::editor::commands::queue::Commands;
use crate::editor::widgets::theme;
use crate::model::items::object::{DOOR, Object, Shape};

pub fn show(ui: &mut Ui, state: &mut list::State, session: &mut EditSession, commands: &mut Commands) {
    if session.map().items.objects.is_empty() {
        return theme::empty(ui, "No objects yet. Press I and click on the map.");
    }
    list::show(ui, state, session, commands, |object: &Object| {
        let icon = match object.shape {
            _ if object.is_character() => icons::ICON_PERSON,
            _ if object.kind == DOOR => icons::ICON_DOOR_FRONT,
            _ if object.sprite.is_some() => icons::ICON_IMAGE,
            _ if object.text.is_some() => icons::ICON_TITLE,
            Shape::Point => icons::ICON_LOCATION_ON,
            Shape::Rectangle => icons::ICON_RECTANGLE,
            Shape::Ellipse => icons::ICON_CIRCLE,
            Shape::Polygon | Shape::Polyline => icons::ICON_POLYLINE,
        };
        let words = object.text.as_ref().and_then(|text| text.words.lines().next());
        let kind = Some(object.kind.as_str()).filter(|_| !object.name.is_empty());
        (icon.rich_text().weak(), words.or(kind).unwrap_or_default().into())
    });
}
