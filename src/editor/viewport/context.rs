//! The parts of the editor's state that a viewport needs.

use super::view_state::ViewState;
use crate::edit::session::EditSession;
use crate::edit::toolbox::Toolbox;
use crate::editor::commands::queue::Commands;
use crate::editor::persistence::preferences::Preferences;
use crate::editor::widgets::graphics::Graphics;
use crate::editor::widgets::textures::Textures;

/// The parts of the editor's state that a viewport needs.
pub struct ViewportContext<'a> {
    pub session: &'a mut EditSession,
    pub toolbox: &'a mut Toolbox,
    pub view: &'a mut ViewState,
    pub graphics: &'a mut Graphics,
    pub textures: &'a mut Textures,
    pub commands: &'a mut Commands,
    pub preferences: &'a mut Preferences,
    pub focus: InputFocus,
}

/// Whether input is meant for the viewport, rather than for a dialog, a menu or a text field.
#[derive(Clone, Copy)]
pub struct InputFocus {
    pub takes_keys: bool,
    pub takes_clicks: bool,
}
