//! Everything that a menu, a button or a shortcut can ask for.

use super::tab::Tab;
use crate::edit::toolbox::tool::Overlay;
use crate::edit::toolbox::tool::ToolKind;
use crate::model::map::layer::LayerKind;
use crate::model::transform::Turn;

/// Something that a menu, a button or a shortcut can ask for. `table` gives each its name and keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    NewMap,
    NewProject,
    Open,
    OpenSample,
    Import,
    Sync,
    Unlink,
    SyncsByHand,
    Reload,
    Save,
    SaveAs,
    ImportLut,
    ImportModel,
    SaveSheet,
    Timelapse,
    SavePicture,
    SaveClip,
    Quit,
    NextMap,
    Versions,
    SetUpMerging,
    RestartGraphics,
    ExportAs,
    ExportAgain,
    PreviewInBrowser,
    LayerToCollision,
    FindMap,
    CloseMap,
    ReopenMap,
    DuplicateMap,
    RenameMap,
    ResizeMap,
    StandUp,
    Automap,
    DeleteMap,
    AddTileset,
    EditTileset,
    RemoveTileset,
    ReloadImages,
    Finder,
    Shortcuts,
    Cut,
    Copy,
    Paste,
    SelectAll,
    InvertSelection,
    SavePrefab,
    SaveStamp,
    Random,
    /// Moves the selected objects up the drawing order by this many places.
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
    /// Scales the interface by this many steps. 0 resets the scale.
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
    Neighbours,
    Orbit,
    Wipe,
    Unlit,
    FalseColor,
    ProbeLight,
    SelectAlike,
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

impl Command {
    /// Whether the command's shortcut wins over others while an object layer is active.
    pub fn is_for_objects(self) -> bool {
        matches!(self, Self::Tool(kind) if kind.is_for_objects())
    }

    /// Whether the command can run in the middle of a stroke.
    pub fn keeps_gesture(self) -> bool {
        use Command::*;
        matches!(self, ZoomIn | ZoomOut | ActualSize | Fit | Grid | Unlit | Overlay(_) | Play)
    }
}
