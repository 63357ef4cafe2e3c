//! Which commands each menu has.

use super::command::Command;
use super::table::TABLE;

/// Each menu, with its groups of commands.
pub fn menus() -> Vec<(&'static str, Vec<Vec<Command>>)> {
    use Command::*;
    let all = |wanted: fn(&Command) -> bool| TABLE.iter().map(|entry| entry.command).filter(wanted).collect();
    vec![
        (
            "File",
            vec![
                vec![NewMap, NewProject],
                vec![Open, OpenSample, Reload],
                vec![Import, Sync],
                vec![Save, SaveAs, Versions, SetUpMerging],
                vec![ExportAs, ExportAgain, PreviewInBrowser],
                vec![ImportModel, ImportLut],
                vec![SavePicture, SaveClip, SaveSheet, Timelapse],
                vec![Quit],
            ],
        ),
        (
            "Edit",
            vec![
                vec![Undo, Redo],
                vec![Cut, Copy, Paste, Duplicate, Delete],
                vec![SelectAll, InvertSelection, SelectAlike, Cancel],
                all(|command| matches!(command, Turn(_))),
                all(|command| matches!(command, RaiseObjects(_))),
                vec![SavePrefab, SaveStamp, CopyPosition, Finder],
            ],
        ),
        (
            "Map",
            vec![
                vec![FindMap, NextMap, CloseMap, ReopenMap],
                vec![StandUp, Automap],
                vec![DuplicateMap, RenameMap, ResizeMap, Unlink, DeleteMap],
                vec![AddTileset, EditTileset, RemoveTileset, ReloadImages],
                vec![PreviousTileset, NextTileset],
            ],
        ),
        ("Tools", vec![all(|command| matches!(command, Tool(_))), vec![Random, MarkBody]]),
        (
            "Layer",
            vec![
                all(|command| matches!(command, AddLayer(_))),
                vec![DuplicateLayer, MergeLayer, GroupLayer, UngroupLayers, RenameLayer, DeleteLayer],
                vec![CopyToLayer, MoveToLayer, LayerToCollision],
                vec![RaiseLayer, LowerLayer, LayerAbove, LayerBelow],
                vec![HideLayer, HideOtherLayers, LockLayer, LockOtherLayers, DimOthers, Solo],
            ],
        ),
        (
            "View",
            vec![
                vec![ZoomIn, ZoomOut, ActualSize, Fit, GoTo],
                vec![Orbit, Grid, Neighbours, Draft],
                vec![Unlit, Wipe, FalseColor, ProbeLight],
                all(|command| matches!(command, Overlay(_))),
                vec![Play, Walk],
            ],
        ),
        (
            "Window",
            vec![all(|command| matches!(command, Panel(_))), vec![HidePanels, ResetLayout, RestartGraphics]],
        ),
        (
            "Options",
            vec![
                vec![Shortcuts, WheelScrolls, RightErases, OwnDialogs, SyncsByHand],
                vec![LightTheme],
                all(|command| matches!(command, ScaleInterface(_))),
            ],
        ),
    ]
}
