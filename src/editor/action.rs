//! Every command, with its name, icon and keys. Menus, the toolbar and shortcuts all read this table.

use egui::{Key, Modifiers};
use egui_material_icons::{MaterialIcon, icons};

use super::dock::Tab;
use super::viewport::overlay::Overlay;
use crate::edit::motion::Turn;
use crate::edit::paint::Paint;
use crate::edit::toolbox::ToolKind;
use crate::edit::tools::select::Pick;
use crate::model::layer::LayerKind;
use crate::model::object::Shape;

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
    ExportAs,
    ExportAgain,
    LayerToCollision,
    FindMap,
    CloseMap,
    ReopenMap,
    DuplicateMap,
    RenameMap,
    ResizeMap,
    DeleteMap,
    AddTileset,
    EditTileset,
    RemoveTileset,
    ReloadImages,
    FindCommand,
    Shortcuts,
    Cut,
    Copy,
    Paste,
    SelectAll,
    InvertSelection,
    SavePrefab,
    SaveStamp,
    Random,
    /// By so many places.
    RaiseObjects(i32),
    DuplicateLayer,
    MergeLayer,
    GroupLayer,
    UngroupLayers,
    CopyToLayer,
    MoveToLayer,
    DimOthers,
    Solo,
    GoTo,
    LightTheme,
    /// By a step, or with 0, back to the usual.
    ScaleInterface(i8),
    Undo,
    Redo,
    Cancel,
    Duplicate,
    Delete,
    CopyPosition,
    Tool(ToolKind),
    Turn(Turn),
    MarkBody,
    PreviousTileset,
    NextTileset,
    AddLayer(LayerKind),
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
    entry(Action::ExportAs, "Export…", &[(CTRL_SHIFT, Key::E)]),
    entry(Action::ExportAgain, "Export Again", &[(CTRL, Key::E)]),
    entry(Action::LayerToCollision, "Turn Layer into Collision", &[]),
    entry(Action::FindMap, "Find Map…", &[(CTRL, Key::P)]),
    entry(Action::CloseMap, "Close Map", &[(CTRL, Key::W)]),
    entry(Action::ReopenMap, "Reopen Closed Map", &[(CTRL_SHIFT, Key::T)]),
    button(Action::DuplicateMap, "Duplicate Map…", icons::ICON_CONTENT_COPY, &[]),
    button(Action::RenameMap, "Rename Map…", icons::ICON_EDIT, &[]),
    button(Action::ResizeMap, "Resize or Shift Map…", icons::ICON_ASPECT_RATIO, &[]),
    button(Action::DeleteMap, "Delete Map…", icons::ICON_DELETE, &[]),
    button(Action::AddTileset, "Add Tileset…", icons::ICON_ADD, &[]),
    button(Action::EditTileset, "Tileset's Image and Grid…", icons::ICON_TUNE, &[]),
    entry(Action::RemoveTileset, "Remove Tileset…", &[]),
    entry(Action::ReloadImages, "Reload Images", &[(CTRL, Key::T)]),
    button(Action::FindCommand, "Find Command…", icons::ICON_SEARCH, &[(CTRL_SHIFT, Key::P)]),
    entry(Action::Shortcuts, "Shortcuts…", &[]),
    button(Action::Cut, "Cut", icons::ICON_CONTENT_CUT, &[(CTRL, Key::X)]),
    button(Action::Copy, "Copy", icons::ICON_CONTENT_COPY, &[(CTRL, Key::C)]),
    button(Action::Paste, "Paste", icons::ICON_CONTENT_PASTE, &[(CTRL, Key::V)]),
    entry(Action::SelectAll, "Select All", &[(CTRL, Key::A)]),
    entry(Action::InvertSelection, "Invert Selection", &[(CTRL, Key::I)]),
    button(Action::SavePrefab, "Save Selection as Prefab…", icons::ICON_ADD_HOME, &[]),
    button(Action::SaveStamp, "Save Stamp…", icons::ICON_BOOKMARK_ADD, &[]),
    button(Action::Random, "Random Tiles", icons::ICON_CASINO, &[(PLAIN, Key::D)]),
    entry(Action::RaiseObjects(1), "Raise Objects", &[(PLAIN, Key::PageUp)]),
    entry(Action::RaiseObjects(-1), "Lower Objects", &[(PLAIN, Key::PageDown)]),
    entry(Action::RaiseObjects(i32::MAX), "Raise Objects to the Top", &[(PLAIN, Key::Home)]),
    entry(Action::RaiseObjects(i32::MIN), "Lower Objects to the Bottom", &[(PLAIN, Key::End)]),
    button(Action::DuplicateLayer, "Duplicate Layer", icons::ICON_CONTENT_COPY, &[(CTRL_SHIFT, Key::D)]),
    button(Action::MergeLayer, "Merge Layer Down", icons::ICON_VERTICAL_ALIGN_BOTTOM, &[]),
    entry(Action::GroupLayer, "Group Layer", &[]),
    entry(Action::UngroupLayers, "Ungroup Layers", &[]),
    entry(Action::CopyToLayer, "Copy Selection to New Layer", &[(CTRL, Key::J)]),
    entry(Action::MoveToLayer, "Move Selection to New Layer", &[(CTRL_SHIFT, Key::J)]),
    button(Action::DimOthers, "Dim Other Layers", icons::ICON_CONTRAST, &[(PLAIN, Key::H)]),
    button(Action::Solo, "Solo Layer", icons::ICON_FILTER_1, &[(SHIFT, Key::H)]),
    entry(Action::GoTo, "Go to Cell…", &[(CTRL_SHIFT, Key::G)]),
    entry(Action::LightTheme, "Light Theme", &[]),
    entry(Action::ScaleInterface(1), "Larger Interface", &[]),
    entry(Action::ScaleInterface(-1), "Smaller Interface", &[]),
    entry(Action::ScaleInterface(0), "Usual Interface Size", &[]),
    button(Action::Undo, "Undo", icons::ICON_UNDO, &[(CTRL, Key::Z)]),
    button(Action::Redo, "Redo", icons::ICON_REDO, &[(CTRL_SHIFT, Key::Z), (CTRL, Key::Y)]),
    entry(Action::Cancel, "Cancel or Deselect", &[(PLAIN, Key::Escape), (CTRL_SHIFT, Key::A)]),
    button(Action::Duplicate, "Duplicate", icons::ICON_CONTENT_COPY, &[(CTRL, Key::D)]),
    button(Action::Delete, "Delete", icons::ICON_DELETE, &[(PLAIN, Key::Delete), (PLAIN, Key::Backspace)]),
    entry(Action::CopyPosition, "Copy Position", &[(Modifiers::ALT, Key::C)]),
    button(Action::Tool(ToolKind::Stamp), "Stamp", icons::ICON_BRUSH, &[(PLAIN, Key::B)]),
    button(brush(Paint::Terrain), "Terrain Brush", icons::ICON_GRASS, &[(PLAIN, Key::T)]),
    button(brush(Paint::Tiles), "Bucket", icons::ICON_FORMAT_COLOR_FILL, &[(PLAIN, Key::F)]),
    button(brush(Paint::Shape), "Shape Tool", icons::ICON_SHAPES, &[(PLAIN, Key::P)]),
    button(brush(Paint::Scatter), "Scatter Brush", icons::ICON_GRAIN, &[(SHIFT, Key::B)]),
    button(brush(Paint::Erase), "Eraser", icons::ICON_INK_ERASER, &[(PLAIN, Key::E)]),
    button(
        Action::Tool(ToolKind::Select(Pick::Rectangle)),
        "Rectangle Select",
        icons::ICON_SELECT,
        &[(PLAIN, Key::R)],
    ),
    button(Action::Tool(ToolKind::Select(Pick::Wand)), "Wand", icons::ICON_AUTO_FIX_HIGH, &[(PLAIN, Key::W)]),
    button(
        Action::Tool(ToolKind::Select(Pick::SameTile)),
        "Select Same Tile",
        icons::ICON_APPS,
        &[(PLAIN, Key::S)],
    ),
    button(Action::Tool(ToolKind::Replace), "Replace Tile", icons::ICON_FIND_REPLACE, &[(SHIFT, Key::F)]),
    entry(Action::Tool(ToolKind::Offset), "Offset Layer", &[(PLAIN, Key::M)]),
    button(brush(Paint::Stance), "Stance Brush", icons::ICON_PARK, &[(PLAIN, Key::A)]),
    button(Action::Tool(ToolKind::Structure), "Structure Tool", icons::ICON_HOUSE, &[(PLAIN, Key::G)]),
    button(brush(Paint::Sorting), "Y-sort Brush", icons::ICON_FLIP_TO_FRONT, &[(PLAIN, Key::Q)]),
    button(brush(Paint::Cliff), "Cliff Brush", icons::ICON_ELEVATION, &[(SHIFT, Key::T)]),
    button(brush(Paint::Elevation), "Elevation Brush", icons::ICON_LANDSCAPE, &[(PLAIN, Key::V)]),
    button(Action::Tool(ToolKind::Ramp), "Ramp Tool", icons::ICON_STAIRS, &[(PLAIN, Key::U)]),
    button(brush(Paint::Collision), "Collision Brush", icons::ICON_BLOCK, &[(PLAIN, Key::C)]),
    button(brush(Paint::Corners), "Corner Mask Brush", icons::ICON_ROUNDED_CORNER, &[(PLAIN, Key::J)]),
    button(brush(Paint::Navigation), "Navigation Brush", icons::ICON_FOOTPRINT, &[(PLAIN, Key::K)]),
    button(Action::Tool(ToolKind::Light), "Light Tool", icons::ICON_LIGHTBULB, &[(PLAIN, Key::L)]),
    button(Action::Tool(ToolKind::Zone), "Particle Zone Tool", icons::ICON_AUTO_AWESOME, &[(SHIFT, Key::L)]),
    button(
        Action::Tool(ToolKind::Arrange),
        "Select Objects",
        icons::ICON_ARROW_SELECTOR_TOOL,
        &[(PLAIN, Key::O), (PLAIN, Key::S)],
    ),
    button(
        Action::Tool(ToolKind::Draw(Some(Shape::Point))),
        "Point Object",
        icons::ICON_LOCATION_ON,
        &[(PLAIN, Key::I)],
    ),
    button(
        Action::Tool(ToolKind::Draw(Some(Shape::Rectangle))),
        "Rectangle Object",
        icons::ICON_RECTANGLE,
        &[(PLAIN, Key::R)],
    ),
    button(
        Action::Tool(ToolKind::Draw(Some(Shape::Ellipse))),
        "Ellipse Object",
        icons::ICON_CIRCLE,
        &[(PLAIN, Key::C)],
    ),
    button(
        Action::Tool(ToolKind::Draw(Some(Shape::Polygon))),
        "Polygon Object",
        icons::ICON_POLYLINE,
        &[(PLAIN, Key::P)],
    ),
    button(Action::Tool(ToolKind::Draw(None)), "Sprite Object", icons::ICON_IMAGE, &[(PLAIN, Key::T)]),
    button(Action::Turn(Turn::FlipX), "Flip Horizontally", icons::ICON_SWAP_HORIZ, &[(PLAIN, Key::X)]),
    button(Action::Turn(Turn::FlipY), "Flip Vertically", icons::ICON_SWAP_VERT, &[(PLAIN, Key::Y)]),
    button(
        Action::Turn(Turn::Anticlockwise),
        "Turn Anticlockwise",
        icons::ICON_ROTATE_LEFT,
        &[(SHIFT, Key::Z)],
    ),
    button(Action::Turn(Turn::Clockwise), "Turn Clockwise", icons::ICON_ROTATE_RIGHT, &[(PLAIN, Key::Z)]),
    button(Action::MarkBody, "Mark Stamp as a Body", icons::ICON_DEPLOYED_CODE, &[(CTRL, Key::B)]),
    entry(Action::PreviousTileset, "Previous Tileset", &[(PLAIN, Key::OpenBracket)]),
    entry(Action::NextTileset, "Next Tileset", &[(PLAIN, Key::CloseBracket)]),
    entry(Action::AddLayer(LayerKind::Tiles), "Add Tile Layer", &[]),
    entry(Action::AddLayer(LayerKind::Objects), "Add Object Layer", &[]),
    entry(Action::AddLayer(LayerKind::Image), "Add Image Layer…", &[]),
    entry(Action::AddLayer(LayerKind::Group), "Add Group", &[]),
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
    entry(Action::Panel(Tab::Prefabs), "Prefabs", &[]),
    entry(Action::Panel(Tab::ObjectTypes), "Object Types", &[]),
    entry(Action::Panel(Tab::Minimap), "Minimap", &[]),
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

    /// Its keys go before those of other commands while an object layer is active.
    pub fn is_for_objects(self) -> bool {
        matches!(self, Self::Tool(kind) if kind.is_for_objects())
    }
}
