//! The [`Tool`] trait, and the [`ToolSpec`] that registers a tool with the editor.

use egui_material_icons::MaterialIcon;

use super::options::OptionsBar;
use super::preview::Preview;
use crate::edit::notice::Feedback;
use crate::edit::session::EditSession;
use crate::model::items::collection::ItemKind;
use crate::model::space::WorldPoint;

/// The cursor's position on the map, with the state of the buttons and modifier keys.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pointer {
    /// The point of the flat map where the art under the cursor was painted.
    pub point: WorldPoint,
    /// The point of the ground under the cursor. In the flat view it equals `point`.
    pub ground: WorldPoint,
    /// In 3D, the ray through the cursor: a scene point on the ray, and the ray's direction.
    pub sight: Option<[glam::Vec3; 2]>,
    /// How many world pixels away a handle can be and still be grabbed.
    pub reach: f32,
    /// Whether the gesture uses the right button.
    pub secondary: bool,
    pub shift: bool,
    /// Ctrl, or Cmd on macOS.
    pub command: bool,
    pub alt: bool,
}

/// A key that a tool can handle during an action of several clicks, such as drawing a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolKey {
    Finish,
    Back,
    Cancel,
}

/// A small state machine that turns the pointer into operations.
///
/// Everything that a tool runs through `edit_in_gesture` between a press and its release is one undo step.
pub trait Tool {
    /// The status bar line that says what the designer can do in the tool's current state.
    fn hint(&self, session: &EditSession) -> &'static str;

    fn press(&mut self, _session: &mut EditSession, _pointer: Pointer) -> Feedback {
        Ok(None)
    }

    fn drag(&mut self, _session: &mut EditSession, _pointer: Pointer) -> Feedback {
        Ok(None)
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback;

    /// Resets the tool's state after the toolbox has rolled back the gesture. Also called when the designer
    /// chooses another tool.
    fn abort(&mut self);

    /// Handles a key, or returns `None` to leave the key to the editor's commands.
    fn key(&mut self, _session: &mut EditSession, _key: ToolKey) -> Option<Feedback> {
        None
    }

    /// The viewport's preview of what the tool is about to do.
    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview>;

    /// Whether the outline of the selected cells is out of date, because the tool is moving them.
    fn is_moving_region(&self) -> bool {
        false
    }

    /// Lays out the tool's options in the bar under the menus.
    fn options(&mut self, _bar: &mut dyn OptionsBar, _session: &mut EditSession) {}
}

/// Identifies a tool by its static [`ToolSpec`].
pub type ToolKind = &'static ToolSpec;

/// A tool's declaration, from which the editor builds its menu entry, toolbar button and shortcuts.
pub struct ToolSpec {
    /// The name in menus. A designer's own shortcuts are saved under it, so it must never change.
    pub name: &'static str,
    pub icon: MaterialIcon,
    /// The default shortcuts, such as `"Shift+B"`.
    pub keys: &'static [&'static str],
    /// The tool's group in the toolbar, and its rank there from the left.
    pub place: (ToolGroup, u8),
    pub listing: Listing,
    pub target: Target,
    /// Whether the tool paints with the stamp. If so, choosing a stamp does not switch to the Stamp tool.
    pub uses_stamp: bool,
    pub turns: Turns,
    /// The overlay that the viewport shows while the tool is chosen.
    pub overlay: Option<Overlay>,
    /// The kind of item whose handles all show while the tool is chosen.
    pub shows: Option<ItemKind>,
    pub create: fn() -> Box<dyn Tool>,
}

impl ToolSpec {
    /// A tool with a button in the toolbar, no shortcut, and no need of any particular layer.
    pub const fn new(
        name: &'static str,
        icon: MaterialIcon,
        place: (ToolGroup, u8),
        create: fn() -> Box<dyn Tool>,
    ) -> Self {
        Self {
            name,
            icon,
            keys: &[],
            place,
            listing: Listing::Toolbar,
            target: Target::Map,
            uses_stamp: false,
            turns: Turns::Stamp,
            overlay: None,
            shows: None,
            create,
        }
    }

    pub fn is_for_objects(&self) -> bool {
        self.target == Target::ObjectLayer
    }
}

impl PartialEq for ToolSpec {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for ToolSpec {}

impl std::fmt::Debug for ToolSpec {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}

/// A group of the toolbar's buttons, from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ToolGroup {
    Tiles,
    Selection,
    Depth,
    Elevation,
    Walking,
    Effects,
    Objects,
}

/// The places where the designer can choose a tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    /// The toolbar and the Tools menu.
    Toolbar,
    /// The Tools menu alone.
    Menu,
    /// Not listed. Another command chooses the tool.
    Hidden,
}

/// What a tool edits. Changing the active layer to the other kind switches the tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Map,
    TileLayer,
    ObjectLayer,
}

/// What the flip and turn commands act on while a tool is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turns {
    Stamp,
    Selection,
    /// The clip that is waiting to be placed.
    Clip,
}

/// A viewport overlay that shows one kind of cell data over the art.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Stance,
    /// Like `Stance`, with every layer shown alike.
    Standing,
    Sorting,
    Elevation,
    Collision,
    Navigation,
    Snow,
    /// The values of the active layer's cells.
    Values,
}
