//! Every command, with its name, icon and keys. Menus, the toolbar and shortcuts all read this table.

use egui::{Event, Key, KeyboardShortcut, Modifiers};
use egui_material_icons::{MaterialIcon, icons};

use super::dock::Tab;
use super::studio::Studio;
use super::viewport::overlay::Overlay;
use crate::edit::paint::Paint;
use crate::edit::toolbox::ToolKind;

/// A command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    NewMap,
    NewProject,
    Open,
    OpenSample,
    Reload,
    Save,
    SaveAs,
    ImportLut,
    SaveSheet,
    Timelapse,
    Quit,
    NextMap,
    Undo,
    Redo,
    Cancel,
    Duplicate,
    Delete,
    CopyPosition,
    Tool(ToolKind),
    FlipStampX,
    FlipStampY,
    TurnStamp,
    TurnStampBack,
    MarkBody,
    PreviousTileset,
    NextTileset,
    AddLayer,
    DeleteLayer,
    RenameLayer,
    RaiseLayer,
    LowerLayer,
    LayerAbove,
    LayerBelow,
    HideLayer,
    HideOtherLayers,
    LockLayer,
    LockOtherLayers,
    ZoomIn,
    ZoomOut,
    ActualSize,
    Fit,
    Grid,
    Orbit,
    Wipe,
    Unlit,
    Draft,
    Overlay(Overlay),
    Play,
    Walk,
    Panel(Tab),
    HidePanels,
    ResetLayout,
    WheelScrolls,
    RightErases,
    OwnDialogs,
}

/// How a command is shown and reached.
pub struct Entry {
    pub action: Action,
    pub name: &'static str,
    pub icon: Option<MaterialIcon>,
    /// Menus show the first.
    pub keys: &'static [(Modifiers, Key)],
}

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

const fn entry(action: Action, name: &'static str, keys: &'static [(Modifiers, Key)]) -> Entry {
    Entry { action, name, icon: None, keys }
}

const fn button(
    action: Action,
    name: &'static str,
    icon: MaterialIcon,
    keys: &'static [(Modifiers, Key)],
) -> Entry {
    Entry { action, name, icon: Some(icon), keys }
}

const fn brush(paint: Paint) -> Action {
    Action::Tool(ToolKind::Area(paint))
}

/// Where Tiled has a command, it has Tiled's keys.
pub const TABLE: &[Entry] = &[
    button(Action::NewMap, "New Map…", icons::ICON_ADD, &[(CTRL, Key::N)]),
    entry(Action::NewProject, "New Project", &[(CTRL_SHIFT, Key::N)]),
    entry(Action::Open, "Open…", &[(CTRL, Key::O)]),
    entry(Action::OpenSample, "Open the Sample", &[]),
    entry(Action::Reload, "Reload", &[(CTRL, Key::R)]),
    button(Action::Save, "Save", icons::ICON_SAVE, &[(CTRL, Key::S)]),
    entry(Action::SaveAs, "Save As…", &[(CTRL_SHIFT, Key::S)]),
    button(Action::ImportLut, "Import .cube Table…", icons::ICON_FILE_OPEN, &[]),
    button(Action::SaveSheet, "Save Day Sheet…", icons::ICON_DOWNLOAD, &[]),
    button(Action::Timelapse, "Write Timelapse…", icons::ICON_MOVIE, &[]),
    entry(Action::Quit, "Quit", &[(CTRL, Key::Q)]),
    entry(Action::NextMap, "Next Map", &[(Modifiers::CTRL, Key::Tab)]),
    button(Action::Undo, "Undo", icons::ICON_UNDO, &[(CTRL, Key::Z)]),
    button(Action::Redo, "Redo", icons::ICON_REDO, &[(CTRL_SHIFT, Key::Z), (CTRL, Key::Y)]),
    entry(Action::Cancel, "Cancel or Deselect", &[(PLAIN, Key::Escape), (CTRL_SHIFT, Key::A)]),
    button(Action::Duplicate, "Duplicate", icons::ICON_CONTENT_COPY, &[(CTRL, Key::D)]),
    button(Action::Delete, "Delete", icons::ICON_DELETE, &[(PLAIN, Key::Delete), (PLAIN, Key::Backspace)]),
    entry(Action::CopyPosition, "Copy Position", &[(Modifiers::ALT, Key::C)]),
    button(Action::Tool(ToolKind::Stamp), "Stamp", icons::ICON_BRUSH, &[(PLAIN, Key::B)]),
    button(brush(Paint::Tiles), "Bucket", icons::ICON_FORMAT_COLOR_FILL, &[(PLAIN, Key::F)]),
    button(brush(Paint::Erase), "Eraser", icons::ICON_INK_ERASER, &[(PLAIN, Key::E)]),
    button(brush(Paint::Stance), "Stance Brush", icons::ICON_PARK, &[(PLAIN, Key::A)]),
    button(Action::Tool(ToolKind::Structure), "Structure Tool", icons::ICON_HOUSE, &[(PLAIN, Key::G)]),
    button(brush(Paint::Sorting), "Y-sort Brush", icons::ICON_FLIP_TO_FRONT, &[(PLAIN, Key::Q)]),
    button(brush(Paint::Elevation), "Elevation Brush", icons::ICON_LANDSCAPE, &[(PLAIN, Key::V)]),
    button(Action::Tool(ToolKind::Ramp), "Ramp Tool", icons::ICON_STAIRS, &[(PLAIN, Key::U)]),
    button(brush(Paint::Collision), "Collision Brush", icons::ICON_BLOCK, &[(PLAIN, Key::C)]),
    button(brush(Paint::Corners), "Corner Mask Brush", icons::ICON_ROUNDED_CORNER, &[(PLAIN, Key::J)]),
    button(brush(Paint::Navigation), "Navigation Brush", icons::ICON_FOOTPRINT, &[(PLAIN, Key::K)]),
    button(Action::Tool(ToolKind::Light), "Light Tool", icons::ICON_LIGHTBULB, &[(PLAIN, Key::L)]),
    button(Action::Tool(ToolKind::Zone), "Particle Zone Tool", icons::ICON_AUTO_AWESOME, &[(SHIFT, Key::L)]),
    button(Action::FlipStampX, "Flip Stamp Horizontally", icons::ICON_SWAP_HORIZ, &[(PLAIN, Key::X)]),
    button(Action::FlipStampY, "Flip Stamp Vertically", icons::ICON_SWAP_VERT, &[(PLAIN, Key::Y)]),
    button(Action::TurnStamp, "Turn Stamp Clockwise", icons::ICON_ROTATE_RIGHT, &[(PLAIN, Key::Z)]),
    button(Action::TurnStampBack, "Turn Stamp Anticlockwise", icons::ICON_ROTATE_LEFT, &[(SHIFT, Key::Z)]),
    button(Action::MarkBody, "Mark Stamp as a Body", icons::ICON_DEPLOYED_CODE, &[(CTRL, Key::B)]),
    entry(Action::PreviousTileset, "Previous Tileset", &[(PLAIN, Key::OpenBracket)]),
    entry(Action::NextTileset, "Next Tileset", &[(PLAIN, Key::CloseBracket)]),
    button(Action::AddLayer, "Add Tile Layer", icons::ICON_ADD, &[]),
    button(Action::DeleteLayer, "Delete Layer", icons::ICON_DELETE, &[]),
    entry(Action::RenameLayer, "Rename Layer", &[(PLAIN, Key::F2)]),
    button(Action::RaiseLayer, "Raise Layer", icons::ICON_ARROW_UPWARD, &[(CTRL_SHIFT, Key::ArrowUp)]),
    button(Action::LowerLayer, "Lower Layer", icons::ICON_ARROW_DOWNWARD, &[(CTRL_SHIFT, Key::ArrowDown)]),
    entry(Action::LayerAbove, "Select Layer Above", &[(CTRL, Key::PageUp)]),
    entry(Action::LayerBelow, "Select Layer Below", &[(CTRL, Key::PageDown)]),
    entry(Action::HideLayer, "Show or Hide Layer", &[(CTRL, Key::H)]),
    entry(Action::HideOtherLayers, "Show or Hide Other Layers", &[(CTRL_SHIFT, Key::H)]),
    entry(Action::LockLayer, "Lock or Unlock Layer", &[(CTRL, Key::L)]),
    entry(Action::LockOtherLayers, "Lock or Unlock Other Layers", &[(CTRL_SHIFT, Key::L)]),
    entry(Action::ZoomIn, "Zoom In", &[(CTRL, Key::Plus), (CTRL, Key::Equals), (CTRL_SHIFT, Key::Plus)]),
    entry(Action::ZoomOut, "Zoom Out", &[(CTRL, Key::Minus)]),
    entry(Action::ActualSize, "Actual Size", &[(CTRL, Key::Num0)]),
    button(Action::Fit, "Fit Map", icons::ICON_FIT_SCREEN, &[(CTRL, Key::Slash), (CTRL_SHIFT, Key::Slash)]),
    button(Action::Grid, "Grid", icons::ICON_GRID_ON, &[(CTRL, Key::G)]),
    button(Action::Orbit, "3D", icons::ICON_VIEW_IN_AR, &[(PLAIN, Key::F3)]),
    button(Action::Wipe, "Before and After Effects", icons::ICON_COMPARE, &[(PLAIN, Key::F7)]),
    button(Action::Unlit, "Unlit Art", icons::ICON_LIGHT_OFF, &[(PLAIN, Key::F4)]),
    entry(Action::Draft, "Draft Quality While Moving", &[]),
    entry(Action::Overlay(Overlay::Stance), "Stance Overlay", &[(SHIFT, Key::A)]),
    entry(Action::Overlay(Overlay::Sorting), "Y-sort Overlay", &[(SHIFT, Key::Q)]),
    entry(Action::Overlay(Overlay::Elevation), "Elevation Overlay", &[(SHIFT, Key::V)]),
    entry(Action::Overlay(Overlay::Collision), "Collision Overlay", &[(SHIFT, Key::C)]),
    entry(Action::Overlay(Overlay::Navigation), "Navigation Overlay", &[(SHIFT, Key::K)]),
    button(Action::Play, "Play the Day", icons::ICON_PLAY_ARROW, &[(PLAIN, Key::F6)]),
    button(Action::Walk, "Walk Through", icons::ICON_DIRECTIONS_WALK, &[(PLAIN, Key::F5)]),
    entry(Action::Panel(Tab::Maps), "Maps", &[]),
    entry(Action::Panel(Tab::Layers), "Layers", &[]),
    entry(Action::Panel(Tab::Tileset), "Tileset", &[]),
    entry(Action::Panel(Tab::Inspector), "Inspector", &[]),
    entry(Action::Panel(Tab::History), "History", &[]),
    entry(Action::Panel(Tab::Timeline), "Timeline", &[]),
    entry(Action::Panel(Tab::Problems), "Problems", &[]),
    entry(Action::Panel(Tab::Atmosphere), "Atmosphere", &[]),
    entry(Action::Panel(Tab::Lights), "Lights", &[]),
    entry(Action::Panel(Tab::DaySheet), "Day Sheet", &[]),
    entry(Action::Panel(Tab::Scopes), "Scopes", &[]),
    entry(Action::Panel(Tab::SecondViewport), "Second Viewport", &[(SHIFT, Key::F3)]),
    entry(Action::HidePanels, "Hide Panels", &[(PLAIN, Key::Tab)]),
    entry(Action::ResetLayout, "Reset Layout", &[]),
    entry(Action::WheelScrolls, "Wheel Scrolls, Ctrl+Wheel Zooms", &[]),
    entry(Action::RightErases, "Right Button Erases", &[]),
    entry(Action::OwnDialogs, "Use Built-in File Dialogs", &[]),
];

impl Action {
    pub fn entry(self) -> &'static Entry {
        static UNLISTED: Entry = entry(Action::Cancel, "Viewport", &[]);
        TABLE.iter().find(|entry| entry.action == self).unwrap_or(&UNLISTED)
    }

    /// Its first keys, as this system writes them.
    pub fn shortcut(self, context: &egui::Context) -> Option<String> {
        self.entry()
            .keys
            .first()
            .map(|(modifiers, key)| context.format_shortcut(&KeyboardShortcut::new(*modifiers, *key)))
    }

    /// The command for a key that has gone down. Only those that step repeat while it is held.
    pub fn of_event(event: &Event) -> Option<Self> {
        let Event::Key { key, modifiers, pressed: true, repeat, .. } = event else { return None };
        let is_bound = |(wanted, bound): &(Modifiers, Key)| bound == key && modifiers.matches_exact(*wanted);
        let action = TABLE.iter().find(|entry| entry.keys.iter().any(is_bound))?.action;
        let steps = matches!(
            action,
            Self::Undo | Self::Redo | Self::ZoomIn | Self::ZoomOut | Self::LayerAbove | Self::LayerBelow
        );
        (!repeat || steps).then_some(action)
    }

    /// The commands whose keys went down during this frame.
    pub fn pressed(context: &egui::Context, studio: &Studio) -> Vec<Self> {
        let mut actions: Vec<Self> =
            context.input(|input| input.events.iter().filter_map(Self::of_event).collect());
        let takes_all = studio.takes_shortcuts(context);
        actions.retain(|action| match action {
            // Saving works while a value is being typed, too.
            Self::Save | Self::SaveAs | Self::Quit => studio.dialog.is_none(),
            Self::Cancel => takes_all && !studio.popup_was_open,
            // Letters steer the walker.
            Self::Tool(_) | Self::Overlay(_) | Self::Delete => takes_all && studio.walk.is_none(),
            _ => takes_all,
        });
        actions
    }
}
