//! Whether each command is enabled, and whether it is on.

use super::state::EditorState;
use crate::edit::commands::selection;
use crate::edit::history::step::Step;
use crate::edit::history::workspace::Direction;
use crate::edit::session::selection::Selection;
use crate::editor::chrome::dock::Dock;
use crate::editor::commands::command::Command;
use crate::editor::commands::queue::CommandState;
use crate::editor::commands::table::{Entry, TABLE};
use crate::editor::persistence::clipboard::ClipboardLink;
use crate::editor::viewport::view_state::OtherLayers;
use crate::format::storage::project_storage::ProjectStorage;
use crate::model::atmosphere::Look;
use crate::model::items::collection::ItemKind;
use crate::model::map::layer::LayerKind;

impl EditorState {
    /// Computes how every command's buttons and menu items look in this frame.
    pub(super) fn update_command_states(&mut self, dock: &Dock) {
        let state = |entry: &Entry| CommandState {
            is_enabled: self.is_enabled(entry.command),
            is_on: self.is_on(entry.command, dock),
            shortcut: entry.shortcuts(&self.preferences).first().copied(),
            step: self.next_step(entry.command).map(|step| step.label.clone()),
        };
        self.commands.set_states(TABLE.iter().map(state).collect());
    }

    fn next_step(&self, command: Command) -> Option<&Step> {
        match command {
            Command::Undo => self.session.workspace.wanted_step(Direction::Undo),
            Command::Redo => self.session.workspace.wanted_step(Direction::Redo),
            _ => None,
        }
    }

    pub(super) fn is_enabled(&self, command: Command) -> bool {
        use Command::*;
        let session = &self.session;
        let has_region = !session.region.is_empty();
        match command {
            Undo if session.workspace.is_in_gesture() => true,
            Undo | Redo => self.next_step(command).is_some(),
            Reload => session.workspace.loaded().storage != ProjectStorage::New,
            SelectAlike => matches!(
                session.selection,
                Some(Selection::TileLights(_) | Selection::Items(ItemKind::Light, _))
            ),
            Delete => has_region || !matches!(session.selection, None | Some(Selection::Tiles(..))),
            Duplicate | Cut | Copy | SavePrefab => {
                has_region || selection::independent_items(session).is_some()
            }
            Versions | SetUpMerging => !session.workspace.needs_folder(),
            Unlink => session.map().settings.source.is_some(),
            SaveAs => self.files.saving.is_none(),
            Paste => session.clipboard.is_some() || ClipboardLink::has_piece(&self.files.user_data),
            CopyToLayer | MoveToLayer => has_region,
            RaiseObjects(_) => !session.selected(ItemKind::Object).is_empty(),
            CloseMap => session.tabs.names().len() > 1,
            ReopenMap => !session.tabs.closed.is_empty(),
            EditTileset | RemoveTileset => {
                self.panels.palette.tileset.is_some_and(|id| session.project().tilesets.contains_key(&id))
            }
            UngroupLayers => {
                session.active_layer().is_some_and(|active| active.layer.kind == LayerKind::Group)
            }
            DuplicateLayer | MergeLayer | GroupLayer | DeleteLayer | RenameLayer | RaiseLayer
            | LowerLayer => session.active_layer().is_some(),
            _ => true,
        }
    }

    fn is_on(&self, command: Command, dock: &Dock) -> bool {
        let Self { view, preferences, .. } = self;
        match command {
            Command::Tool(kind) => self.toolbox.kind() == kind,
            Command::SyncsByHand => preferences.syncs_by_hand,
            Command::Neighbours => view.shows_neighbours,
            Command::Grid => preferences.grid,
            Command::Random => self.session.brushes.random,
            Command::LightTheme => preferences.light,
            Command::DimOthers => view.other_layers == OtherLayers::Dimmed,
            Command::Solo => view.other_layers == OtherLayers::Hidden,
            Command::Orbit => view.active_viewport().is_3d(),
            Command::Overlay(overlay) => view.overlay == Some(overlay),
            Command::Wipe => view.active_viewport().preview.wipe > 0.0,
            Command::FalseColor => view.active_viewport().preview.false_color,
            Command::ProbeLight => view.probe.is_active,
            Command::Unlit => view.active_viewport().preview.look == Some(Look::Art),
            Command::Draft => self.graphics.uses_drafts(preferences),
            Command::Play => view.clock.playing,
            Command::Walk => view.walk.is_some(),
            Command::Panel(tab) => dock.has(tab),
            Command::HidePanels => dock.panels_hidden,
            Command::WheelScrolls => preferences.wheel_scrolls,
            Command::RightErases => preferences.right_erases,
            Command::OwnDialogs => preferences.own_dialogs,
            _ => false,
        }
    }
}
