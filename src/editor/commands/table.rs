//! Every command's name, icon and default keys. Menus, buttons and shortcuts all read this table.

use std::sync::LazyLock;

use egui::Key;
use egui::KeyboardShortcut;
use egui::Modifiers;
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons;

use super::command::Command;
use super::tab::Tab;
use crate::edit::toolbox::tool::Listing;
use crate::edit::toolbox::tool::Overlay;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::tools;
use crate::model::map::layer::LayerKind;
use crate::model::transform::Turn;

/// A command's name, icon and default shortcuts.
#[derive(Clone)]
pub struct Entry {
    pub command: Command,
    pub name: &'static str,
    pub icon: Option<MaterialIcon>,
    /// The default shortcuts. Menus show the first.
    pub keys: Vec<KeyboardShortcut>,
}

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
/// macOS takes Cmd+H to hide the program, so there the key is Ctrl itself.
const CTRL_ON_EVERY_SYSTEM: Modifiers = if cfg!(target_os = "macos") { Modifiers::CTRL } else { CTRL };
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

fn entry(command: Command, name: &'static str, keys: &[(Modifiers, Key)]) -> Entry {
    let keys = keys.iter().map(|(modifiers, key)| KeyboardShortcut::new(*modifiers, *key)).collect();
    Entry { command, name, icon: None, keys }
}

fn button(command: Command, name: &'static str, icon: MaterialIcon, keys: &[(Modifiers, Key)]) -> Entry {
    Entry { icon: Some(icon), ..entry(command, name, keys) }
}

/// Reads a tool's shortcut, such as `Shift+B`.
pub fn parse_shortcut(text: &str) -> Option<KeyboardShortcut> {
    let mut words = text.rsplit('+');
    let key = Key::from_name(words.next()?)?;
    let modifiers = words.try_fold(PLAIN, |held, word| match word {
        "Shift" => Some(held | SHIFT),
        "Ctrl" => Some(held | CTRL),
        "Alt" => Some(held | Modifiers::ALT),
        _ => None,
    })?;
    Some(KeyboardShortcut::new(modifiers, key))
}

fn tool_entry(tool: &ToolKind) -> Entry {
    let keys = tool.keys.iter().filter_map(|text| parse_shortcut(text)).collect();
    Entry { command: Command::Tool(tool), name: tool.name, icon: Some(tool.icon), keys }
}

/// Every command that the designer can run, with the tools after the editing commands.
pub static TABLE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let mut table = fixed_entries();
    let index = table.iter().position(|entry| matches!(entry.command, Command::Turn(_))).unwrap_or_default();
    table.splice(
        index..index,
        tools::ALL.iter().filter(|tool| tool.listing != Listing::Hidden).map(tool_entry),
    );
    table
});

/// The commands that are not tools. A command that Tiled also has uses Tiled's shortcut.
fn fixed_entries() -> Vec<Entry> {
    vec![
        button(Command::NewMap, "New Map…", icons::ICON_ADD, &[(CTRL, Key::N)]),
        entry(Command::NewProject, "New Project", &[(CTRL_SHIFT, Key::N)]),
        entry(Command::Open, "Open…", &[(CTRL, Key::O)]),
        entry(Command::OpenSample, "Open the Sample", &[]),
        button(Command::Import, "Import into Project…", icons::ICON_INPUT, &[(CTRL_SHIFT, Key::O)]),
        button(Command::Sync, "Sync with Sources", icons::ICON_SYNC, &[(CTRL_SHIFT, Key::R)]),
        entry(Command::Unlink, "Unlink Map from Its Source", &[]),
        entry(Command::SyncsByHand, "Sync Only When Asked", &[]),
        entry(Command::Reload, "Reload", &[(CTRL, Key::R)]),
        button(Command::Save, "Save", icons::ICON_SAVE, &[(CTRL, Key::S)]),
        entry(Command::SaveAs, "Save As…", &[(CTRL_SHIFT, Key::S)]),
        button(Command::ImportModel, "Import 3D Model…", icons::ICON_FILE_OPEN, &[]),
        button(Command::ImportLut, "Import .cube Table…", icons::ICON_FILE_OPEN, &[]),
        button(Command::SaveSheet, "Save Day Sheet…", icons::ICON_DOWNLOAD, &[]),
        button(Command::Timelapse, "Write Timelapse…", icons::ICON_MOVIE, &[]),
        button(Command::SavePicture, "Save Picture…", icons::ICON_PHOTO_CAMERA, &[]),
        button(Command::SaveClip, "Save Clip…", icons::ICON_VIDEOCAM, &[]),
        entry(Command::Quit, "Quit", &[(CTRL, Key::Q)]),
        entry(Command::NextMap, "Next Map", &[(Modifiers::CTRL, Key::Tab)]),
        entry(Command::Versions, "Restore Earlier Version…", &[]),
        entry(Command::SetUpMerging, "Set Up Git Merging", &[]),
        entry(Command::RestartGraphics, "Restart Graphics", &[]),
        entry(Command::ExportAs, "Export…", &[(CTRL_SHIFT, Key::E)]),
        entry(Command::ExportAgain, "Export Again", &[(CTRL, Key::E)]),
        entry(Command::PreviewInBrowser, "Preview in Browser", &[]),
        entry(Command::LayerToCollision, "Turn Layer into Collision", &[]),
        entry(Command::FindMap, "Find Map…", &[(CTRL, Key::P)]),
        entry(Command::CloseMap, "Close Map", &[(CTRL, Key::W)]),
        entry(Command::ReopenMap, "Reopen Closed Map", &[(CTRL_SHIFT, Key::T)]),
        button(Command::DuplicateMap, "Duplicate Map…", icons::ICON_CONTENT_COPY, &[]),
        button(Command::RenameMap, "Rename Map…", icons::ICON_EDIT, &[]),
        entry(Command::Automap, "Run Automapping", &[(CTRL, Key::M)]),
        entry(Command::StandUp, "Stand Up", &[(CTRL, Key::U)]),
        button(Command::ResizeMap, "Resize or Shift Map…", icons::ICON_ASPECT_RATIO, &[]),
        button(Command::DeleteMap, "Delete Map…", icons::ICON_DELETE, &[]),
        button(Command::AddTileset, "Add Tileset…", icons::ICON_ADD, &[]),
        button(Command::EditTileset, "Tileset's Image and Grid…", icons::ICON_TUNE, &[]),
        entry(Command::RemoveTileset, "Remove Tileset…", &[]),
        entry(Command::ReloadImages, "Reload Changed Files", &[(CTRL, Key::T)]),
        button(Command::Finder, "Find Command…", icons::ICON_SEARCH, &[(CTRL_SHIFT, Key::P)]),
        entry(Command::Shortcuts, "Shortcuts…", &[]),
        button(Command::Cut, "Cut", icons::ICON_CONTENT_CUT, &[(CTRL, Key::X)]),
        button(Command::Copy, "Copy", icons::ICON_CONTENT_COPY, &[(CTRL, Key::C)]),
        button(Command::Paste, "Paste", icons::ICON_CONTENT_PASTE, &[(CTRL, Key::V)]),
        entry(Command::SelectAll, "Select All", &[(CTRL, Key::A)]),
        entry(Command::InvertSelection, "Invert Selection", &[(CTRL, Key::I)]),
        button(Command::SelectAlike, "Select Alike Lights", icons::ICON_JOIN_INNER, &[]),
        button(Command::SavePrefab, "Save Selection as Prefab…", icons::ICON_ADD_HOME, &[]),
        button(Command::SaveStamp, "Save Stamp…", icons::ICON_BOOKMARK_ADD, &[]),
        button(Command::Random, "Random Tiles", icons::ICON_CASINO, &[(PLAIN, Key::D)]),
        entry(Command::RaiseObjects(1), "Bring Objects Forward", &[(PLAIN, Key::PageUp)]),
        entry(Command::RaiseObjects(-1), "Send Objects Backward", &[(PLAIN, Key::PageDown)]),
        entry(Command::RaiseObjects(i32::MAX), "Bring Objects to the Front", &[(PLAIN, Key::Home)]),
        entry(Command::RaiseObjects(i32::MIN), "Send Objects to the Back", &[(PLAIN, Key::End)]),
        button(Command::DuplicateLayer, "Duplicate Layer", icons::ICON_CONTENT_COPY, &[(CTRL_SHIFT, Key::D)]),
        button(Command::MergeLayer, "Merge Layer Down", icons::ICON_VERTICAL_ALIGN_BOTTOM, &[]),
        entry(Command::GroupLayer, "Group Layer", &[]),
        entry(Command::UngroupLayers, "Ungroup Layers", &[]),
        entry(Command::CopyToLayer, "Copy Selection to New Layer", &[(CTRL, Key::J)]),
        entry(Command::MoveToLayer, "Move Selection to New Layer", &[(CTRL_SHIFT, Key::J)]),
        button(Command::DimOthers, "Dim Other Layers", icons::ICON_CONTRAST, &[(PLAIN, Key::H)]),
        button(Command::Solo, "Solo Layer", icons::ICON_FILTER_1, &[(SHIFT, Key::H)]),
        entry(Command::GoTo, "Go to Cell…", &[(CTRL_SHIFT, Key::G)]),
        entry(Command::LightTheme, "Light Theme", &[]),
        entry(Command::ScaleInterface(1), "Larger Interface", &[]),
        entry(Command::ScaleInterface(-1), "Smaller Interface", &[]),
        entry(Command::ScaleInterface(0), "Usual Interface Size", &[]),
        button(Command::Undo, "Undo", icons::ICON_UNDO, &[(CTRL, Key::Z)]),
        button(Command::Redo, "Redo", icons::ICON_REDO, &[(CTRL_SHIFT, Key::Z), (CTRL, Key::Y)]),
        entry(Command::Cancel, "Cancel or Deselect", &[(PLAIN, Key::Escape), (CTRL_SHIFT, Key::A)]),
        button(Command::Duplicate, "Duplicate", icons::ICON_CONTENT_COPY, &[(CTRL, Key::D)]),
        button(
            Command::Delete,
            "Delete",
            icons::ICON_DELETE,
            &[(PLAIN, Key::Delete), (PLAIN, Key::Backspace)],
        ),
        entry(Command::CopyPosition, "Copy Position", &[(Modifiers::ALT, Key::C)]),
        button(Command::Turn(Turn::FlipX), "Flip Horizontally", icons::ICON_SWAP_HORIZ, &[(PLAIN, Key::X)]),
        button(Command::Turn(Turn::FlipY), "Flip Vertically", icons::ICON_SWAP_VERT, &[(PLAIN, Key::Y)]),
        button(
            Command::Turn(Turn::Anticlockwise),
            "Turn Anticlockwise",
            icons::ICON_ROTATE_LEFT,
            &[(SHIFT, Key::Z)],
        ),
        button(
            Command::Turn(Turn::Clockwise),
            "Turn Clockwise",
            icons::ICON_ROTATE_RIGHT,
            &[(PLAIN, Key::Z)],
        ),
        button(Command::MarkBody, "Mark Stamp as a Body", icons::ICON_DEPLOYED_CODE, &[(CTRL, Key::B)]),
        entry(Command::PreviousTileset, "Previous Tileset", &[(PLAIN, Key::OpenBracket)]),
        entry(Command::NextTileset, "Next Tileset", &[(PLAIN, Key::CloseBracket)]),
        entry(Command::AddLayer(LayerKind::Tiles), "Add Tile Layer", &[]),
        entry(Command::AddLayer(LayerKind::Objects), "Add Object Layer", &[]),
        entry(Command::AddLayer(LayerKind::Image), "Add Image Layer…", &[]),
        entry(Command::AddLayer(LayerKind::Group), "Add Group", &[]),
        button(Command::DeleteLayer, "Delete Layer", icons::ICON_DELETE, &[]),
        entry(Command::RenameLayer, "Rename Layer", &[(PLAIN, Key::F2)]),
        button(Command::RaiseLayer, "Move Layer Up", icons::ICON_ARROW_UPWARD, &[(CTRL_SHIFT, Key::ArrowUp)]),
        button(
            Command::LowerLayer,
            "Move Layer Down",
            icons::ICON_ARROW_DOWNWARD,
            &[(CTRL_SHIFT, Key::ArrowDown)],
        ),
        entry(Command::LayerAbove, "Select Layer Above", &[(CTRL, Key::PageUp)]),
        entry(Command::LayerBelow, "Select Layer Below", &[(CTRL, Key::PageDown)]),
        entry(Command::HideLayer, "Show or Hide Layer", &[(CTRL_ON_EVERY_SYSTEM, Key::H)]),
        entry(Command::HideOtherLayers, "Show or Hide Other Layers", &[(CTRL_SHIFT, Key::H)]),
        entry(Command::LockLayer, "Lock or Unlock Layer", &[(CTRL, Key::L)]),
        entry(Command::LockOtherLayers, "Lock or Unlock Other Layers", &[(CTRL_SHIFT, Key::L)]),
        entry(Command::ZoomIn, "Zoom In", &[(CTRL, Key::Plus), (CTRL, Key::Equals), (CTRL_SHIFT, Key::Plus)]),
        entry(Command::ZoomOut, "Zoom Out", &[(CTRL, Key::Minus)]),
        entry(Command::ActualSize, "Actual Size", &[(CTRL, Key::Num0)]),
        button(
            Command::Fit,
            "Fit Map",
            icons::ICON_FIT_SCREEN,
            &[(CTRL, Key::Slash), (CTRL_SHIFT, Key::Slash)],
        ),
        entry(Command::Neighbours, "Neighbouring Maps", &[]),
        button(Command::Grid, "Grid", icons::ICON_GRID_ON, &[(CTRL, Key::G)]),
        button(Command::Orbit, "3D", icons::ICON_VIEW_IN_AR, &[(PLAIN, Key::F3)]),
        button(Command::Wipe, "Compare with a Wipe", icons::ICON_COMPARE, &[(PLAIN, Key::F7)]),
        button(Command::Unlit, "Unlit Art", icons::ICON_LIGHT_OFF, &[(PLAIN, Key::F4)]),
        button(Command::FalseColor, "False Colour", icons::ICON_GRADIENT, &[(PLAIN, Key::F8)]),
        button(Command::ProbeLight, "Which Lights Reach Here?", icons::ICON_COLORIZE, &[(PLAIN, Key::F9)]),
        entry(Command::Draft, "Draft Quality While Moving", &[]),
        entry(Command::Overlay(Overlay::Stance), "Stance Overlay", &[(SHIFT, Key::A)]),
        entry(Command::Overlay(Overlay::Sorting), "Y-sort Overlay", &[(SHIFT, Key::Q)]),
        entry(Command::Overlay(Overlay::Elevation), "Elevation Overlay", &[(SHIFT, Key::V)]),
        entry(Command::Overlay(Overlay::Collision), "Collision Overlay", &[(SHIFT, Key::C)]),
        entry(Command::Overlay(Overlay::Navigation), "Navigation Overlay", &[(SHIFT, Key::K)]),
        entry(Command::Overlay(Overlay::Values), "Values Overlay", &[]),
        entry(Command::Overlay(Overlay::Snow), "Snow Overlay", &[(SHIFT, Key::N)]),
        button(Command::Play, "Play the Day", icons::ICON_PLAY_ARROW, &[(PLAIN, Key::F6)]),
        button(Command::Walk, "Walk Through", icons::ICON_DIRECTIONS_WALK, &[(PLAIN, Key::F5)]),
        entry(Command::Panel(Tab::Maps), "Maps", &[]),
        entry(Command::Panel(Tab::World), "World", &[]),
        entry(Command::Panel(Tab::Search), "Search", &[]),
        entry(Command::Panel(Tab::Objects), "Objects", &[]),
        entry(Command::Panel(Tab::Layers), "Layers", &[]),
        entry(Command::Panel(Tab::Tileset), "Tileset", &[]),
        entry(Command::Panel(Tab::Shape), "Shape", &[]),
        entry(Command::Panel(Tab::Surfaces), "Surfaces", &[]),
        entry(Command::Panel(Tab::Prefabs), "Prefabs", &[]),
        entry(Command::Panel(Tab::ObjectTypes), "Object Types", &[]),
        entry(Command::Panel(Tab::Minimap), "Minimap", &[]),
        entry(Command::Panel(Tab::Inspector), "Inspector", &[]),
        entry(Command::Panel(Tab::History), "History", &[]),
        entry(Command::Panel(Tab::Timeline), "Timeline", &[]),
        entry(Command::Panel(Tab::Problems), "Problems", &[]),
        entry(Command::Panel(Tab::Review), "Review", &[]),
        entry(Command::Panel(Tab::Conflicts), "Conflicts", &[]),
        entry(Command::Panel(Tab::Atmosphere), "Atmosphere", &[]),
        entry(Command::Panel(Tab::Lights), "Lights", &[]),
        entry(Command::Panel(Tab::DaySheet), "Day Sheet", &[]),
        entry(Command::Panel(Tab::Scopes), "Scopes", &[]),
        entry(Command::Panel(Tab::Rules), "Rules", &[]),
        entry(Command::Panel(Tab::Console), "Console", &[]),
        entry(Command::Panel(Tab::Statistics), "Statistics", &[]),
        entry(Command::Panel(Tab::SecondViewport), "Second Viewport", &[(SHIFT, Key::F3)]),
        entry(Command::HidePanels, "Hide Panels", &[(PLAIN, Key::Tab)]),
        entry(Command::ResetLayout, "Reset Layout", &[]),
        entry(Command::WheelScrolls, "Wheel Scrolls, Ctrl+Wheel Zooms", &[]),
        entry(Command::RightErases, "Right Button Erases", &[]),
        entry(Command::OwnDialogs, "Use Built-in File Dialogs", &[]),
    ]
}

impl Command {
    /// The command's index in [`TABLE`]. The main viewport's tab and a hidden tool have none.
    pub fn index(self) -> Option<usize> {
        TABLE.iter().position(|entry| entry.command == self)
    }

    pub fn entry(self) -> &'static Entry {
        static UNLISTED: Entry =
            Entry { command: Command::Cancel, name: "Viewport", icon: None, keys: Vec::new() };
        self.index().map_or(&UNLISTED, |index| &TABLE[index])
    }
}
