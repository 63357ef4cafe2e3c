//! What each command does, and when it can be done.

use super::action::Action;
use super::app::Editor;
use super::dialogs::{Dialog, NewMap};
use super::dock::{Dock, Tab};
use super::files::{Leaving, Purpose};
use super::studio::Studio;
use super::viewport::walking;
use crate::edit::bodies;
use crate::edit::desk::Selection;
use crate::edit::layers::{self, Switch};
use crate::edit::stamp::Stamp;
use crate::format::store::Store;
use crate::model::atmosphere::Look;

impl Action {
    pub fn is_enabled(self, studio: &Studio) -> bool {
        let desk = &studio.desk;
        match self {
            Self::Undo if desk.workspace.is_in_gesture() => true,
            Self::Undo | Self::Redo => {
                desk.workspace.next_step(desk.map_name(), self == Self::Undo).is_some()
            }
            Self::Reload => desk.workspace.source().store != Store::New,
            Self::Delete => !matches!(desk.selection, None | Some(Selection::Tile(_))),
            Self::Duplicate => matches!(desk.selection, Some(Selection::Lights(_) | Selection::Zone(_))),
            Self::DeleteLayer | Self::RenameLayer | Self::RaiseLayer | Self::LowerLayer => {
                desk.active_layer().is_some()
            }
            _ => true,
        }
    }

    /// For a command that is on or off, which it is.
    pub fn is_on(self, studio: &Studio, dock: Option<&Dock>) -> Option<bool> {
        Some(match self {
            Self::Tool(kind) => studio.toolbox.kind() == kind,
            Self::Grid => studio.preferences.grid,
            Self::Orbit => studio.viewports[studio.active_viewport].is_3d(),
            Self::Overlay(overlay) => studio.overlay == Some(overlay),
            Self::Wipe => studio.options.wipe > 0.0,
            Self::Unlit => studio.options.look.is_some(),
            Self::Draft => studio.drafts(),
            Self::Play => studio.clock.playing,
            Self::Walk => studio.walk.is_some(),
            Self::Panel(tab) => dock?.has(tab),
            Self::HidePanels => dock?.panels_hidden,
            Self::WheelScrolls => studio.preferences.wheel_scrolls,
            Self::RightErases => studio.preferences.right_erases,
            Self::OwnDialogs => studio.preferences.own_dialogs,
            _ => return None,
        })
    }

    /// Whether a stroke can go on through it.
    fn keeps_gesture(self) -> bool {
        matches!(
            self,
            Self::ZoomIn
                | Self::ZoomOut
                | Self::ActualSize
                | Self::Fit
                | Self::Grid
                | Self::Unlit
                | Self::Overlay(_)
                | Self::Play
        )
    }
}

impl Editor {
    pub fn perform(&mut self, context: &egui::Context, action: Action) {
        let studio = &mut self.studio;
        if !action.keeps_gesture() && studio.toolbox.is_busy() {
            // Undo and Esc take a stroke back. Anything else waits until it has ended.
            if matches!(action, Action::Undo | Action::Redo | Action::Cancel) {
                studio.toolbox.abort(&mut studio.desk);
            }
            return;
        }
        if !action.is_enabled(studio) {
            return;
        }
        let (desk, viewport) = (&mut studio.desk, &mut studio.viewports[studio.active_viewport]);
        let mut change_stamp = |change: fn(&Stamp) -> Stamp| desk.brushes.stamp = change(&desk.brushes.stamp);
        match action {
            Action::NewMap => studio.dialog = Some(Dialog::NewMap(NewMap::like(desk.map()))),
            Action::NewProject => studio.leave(Leaving::NewProject),
            Action::Open => studio.choose_path(context, Purpose::Open),
            Action::OpenSample => studio.leave(Leaving::Open(None)),
            Action::Reload => {
                let store = &desk.workspace.source().store;
                // A map that was never saved has no file to come back from, but its project has.
                let map = Some(store.locate(desk.map_name())).filter(|map| map.exists());
                let path = (*store != Store::Sample).then(|| map.unwrap_or_else(|| store.locate("")));
                studio.leave(Leaving::Open(path));
            }
            Action::Save => studio.save(context, None),
            Action::SaveAs => studio.choose_path(context, Purpose::SaveAs(None)),
            Action::ImportLut => studio.choose_path(context, Purpose::Lut),
            Action::SaveSheet => {
                studio.choose_path(context, Purpose::Shoot(super::panels::day_sheet::shoot(studio).into()))
            }
            Action::Timelapse => studio.dialog = Some(Dialog::Timelapse(Default::default())),
            Action::Quit => studio.leave(Leaving::Quit),
            Action::NextMap => {
                let maps = desk.workspace.source().map_names();
                if let Some(next) = maps.iter().find(|name| name.as_str() > desk.map_name()).or(maps.first())
                {
                    studio.open_map(next);
                }
            }
            Action::Undo | Action::Redo => {
                if let Some(label) = studio.toolbox.step(desk, action == Action::Undo) {
                    studio.say(format!(
                        "{}: {label}",
                        if action == Action::Undo { "Undone" } else { "Redone" }
                    ));
                }
            }
            Action::Cancel if studio.walk.is_some() => walking::toggle(studio),
            Action::Cancel => desk.selection = None,
            Action::Duplicate => desk.duplicate_selection(),
            Action::Delete => desk.delete_selection(),
            Action::CopyPosition => {
                if let Some(cell) = studio.hovered {
                    context.copy_text(format!("{}, {}", cell.x, cell.y));
                    studio.say(format!("Copied {}, {}", cell.x, cell.y));
                }
            }
            Action::Tool(kind) => studio.toolbox.choose(desk, kind),
            Action::FlipStampX => change_stamp(Stamp::mirrored_x),
            Action::FlipStampY => change_stamp(Stamp::mirrored_y),
            Action::TurnStamp => change_stamp(Stamp::turned),
            Action::TurnStampBack => change_stamp(|stamp| stamp.turned().turned().turned()),
            Action::MarkBody => {
                bodies::mark_stamp(desk);
                studio.panels.palette.show_bodies();
            }
            Action::PreviousTileset => studio.panels.palette.step_tileset(desk.project(), -1),
            Action::NextTileset => studio.panels.palette.step_tileset(desk.project(), 1),
            Action::AddLayer => layers::add(desk),
            Action::DeleteLayer => layers::delete(desk),
            Action::RenameLayer => {
                studio.panels.layers.rename(desk);
                self.dock.bring_forward(Tab::Layers);
            }
            Action::RaiseLayer => layers::reorder(desk, 1),
            Action::LowerLayer => layers::reorder(desk, -1),
            Action::LayerAbove => layers::select_next(desk, 1),
            Action::LayerBelow => layers::select_next(desk, -1),
            Action::HideLayer => layers::toggle(desk, desk.layer, Switch::Visible),
            Action::HideOtherLayers => layers::toggle_others(desk, Switch::Visible),
            Action::LockLayer => layers::toggle(desk, desk.layer, Switch::Locked),
            Action::LockOtherLayers => layers::toggle_others(desk, Switch::Locked),
            Action::ZoomIn => viewport.zoom(1, None),
            Action::ZoomOut => viewport.zoom(-1, None),
            Action::ActualSize => viewport.camera.scale = 1.0,
            Action::Fit => viewport.fit(desk.map()),
            Action::Grid => studio.preferences.grid ^= true,
            Action::Orbit => viewport.toggle_3d(),
            Action::Unlit => {
                (studio.options.look, studio.options.debug) = (studio.options.look.xor(Some(Look::Art)), None)
            }
            Action::Draft => studio.preferences.draft = Some(!studio.drafts()),
            Action::Wipe => studio.options.wipe = if studio.options.wipe > 0.0 { 0.0 } else { 0.5 },
            Action::Overlay(overlay) => {
                studio.overlay = Some(overlay).filter(|_| studio.overlay != Some(overlay))
            }
            Action::Play => studio.clock.playing ^= true,
            Action::Walk => walking::toggle(studio),
            Action::Panel(tab) => self.dock.toggle(tab),
            Action::HidePanels => self.dock.panels_hidden ^= true,
            Action::ResetLayout => self.dock = Dock::default(),
            Action::WheelScrolls => studio.preferences.wheel_scrolls ^= true,
            Action::RightErases => studio.preferences.right_erases ^= true,
            Action::OwnDialogs => studio.preferences.own_dialogs ^= true,
        }
    }
}
