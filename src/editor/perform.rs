//! What each command does, and when it can be done.

use super::action::Action;
use super::app::Editor;
use super::dialogs::{Cutting, Dialog, Finder, NewMap, Prompt, Removal, Resizing};
use super::dock::{Dock, Tab};
use super::files::{Leaving, Purpose};
use super::studio::Studio;
use super::viewport::walking;
use crate::edit::layers::{self, Switch};
use crate::edit::region::Combine;
use crate::edit::session::Selection;
use crate::edit::toolbox::ToolKind;
use crate::edit::tools::select::Pick;
use crate::edit::{bodies, objects, selection, tilesets};
use crate::format::storage::project_storage::ProjectStorage;
use crate::model::atmosphere::Look;
use crate::model::map::layer::LayerKind;

/// How bright the other layers are while they are dimmed.
const DIMMED: f32 = 0.35;

impl Action {
    pub fn is_enabled(self, studio: &Studio) -> bool {
        let session = &studio.session;
        match self {
            Self::Undo if session.workspace.is_in_gesture() => true,
            Self::Undo | Self::Redo => {
                session.workspace.next_step(session.map_name(), self == Self::Undo).is_some()
            }
            Self::Reload => session.workspace.source().storage != ProjectStorage::New,
            Self::Delete => {
                !session.region.is_empty() || !matches!(session.selection, None | Some(Selection::Tiles(..)))
            }
            Self::Duplicate | Self::Cut | Self::Copy | Self::SavePrefab => {
                !session.region.is_empty()
                    || matches!(
                        session.selection,
                        Some(Selection::Lights(_) | Selection::Zone(_) | Selection::Objects(_))
                    )
            }
            Self::Versions => !session.workspace.needs_folder(),
            Self::SaveAs => studio.saving.is_none(),
            Self::Paste => session.clipboard.is_some(),
            Self::CopyToLayer | Self::MoveToLayer => !session.region.is_empty(),
            Self::RaiseObjects(_) => !objects::selected(session).is_empty(),
            Self::CloseMap => session.tabs.len() > 1,
            Self::ReopenMap => !studio.closed_maps.is_empty(),
            Self::EditTileset | Self::RemoveTileset => {
                studio.panels.palette.tileset.is_some_and(|id| session.project().tilesets.contains_key(&id))
            }
            Self::UngroupLayers => {
                session.active_layer().is_some_and(|active| active.layer.kind == LayerKind::Group)
            }
            Self::DuplicateLayer
            | Self::MergeLayer
            | Self::GroupLayer
            | Self::DeleteLayer
            | Self::RenameLayer
            | Self::RaiseLayer
            | Self::LowerLayer => session.active_layer().is_some(),
            _ => true,
        }
    }

    /// For a command that is on or off, which it is.
    pub fn is_on(self, studio: &Studio, dock: Option<&Dock>) -> Option<bool> {
        Some(match self {
            Self::Tool(kind) => studio.toolbox.kind() == kind,
            Self::Grid => studio.preferences.grid,
            Self::Random => studio.session.brushes.random,
            Self::LightTheme => studio.preferences.light,
            Self::DimOthers => studio.others == Some(DIMMED),
            Self::Solo => studio.others == Some(0.0),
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
                studio.toolbox.abort(&mut studio.session);
            }
            return;
        }
        if !action.is_enabled(studio) {
            return;
        }
        let (session, viewport) = (&mut studio.session, &mut studio.viewports[studio.active_viewport]);

        match action {
            Action::NewMap => studio.dialog = Some(Dialog::NewMap(NewMap::like(session.map()))),
            Action::NewProject => studio.leave(context, Leaving::NewProject),
            Action::Open => studio.choose_path(context, Purpose::Open),
            Action::OpenSample => studio.leave(context, Leaving::Open(None)),
            Action::Reload => {
                let store = &session.workspace.source().storage;
                // A map that was never saved has no file to come back from, but its project has.
                let map = Some(store.locate(session.map_name())).filter(|map| map.exists());
                let path =
                    (*store != ProjectStorage::Sample).then(|| map.unwrap_or_else(|| store.locate("")));
                studio.leave(context, Leaving::Open(path));
            }
            Action::Save => studio.save(context, None),
            Action::SaveAs => studio.choose_path(context, Purpose::SaveAs(None)),
            Action::ImportLut => studio.choose_path(context, Purpose::Lut),
            Action::SaveSheet => studio.choose_path(
                context,
                Purpose::SequenceExport(super::panels::day_sheet::shoot(studio).into()),
            ),
            Action::Timelapse => studio.dialog = Some(Dialog::Timelapse(Default::default())),
            Action::Quit => studio.leave(context, Leaving::Quit),
            Action::NextMap => {
                let open: Vec<String> = session.tabs.iter().map(|(name, _)| name.clone()).collect();
                let maps = if open.len() > 1 { open } else { session.workspace.source().map_names() };
                if let Some(next) =
                    maps.iter().skip_while(|name| *name != session.map_name()).nth(1).or(maps.first())
                {
                    studio.open_map(next);
                }
            }
            Action::ExportAgain if !session.project().settings.exports.is_empty() => {
                let targets = session.project().settings.exports.clone();
                studio.export(context, targets, false)
            }
            Action::ExportAs | Action::ExportAgain => {
                studio.dialog = Some(Dialog::Export(super::dialogs::Exporting::of(session.map_name())))
            }
            Action::LayerToCollision => crate::edit::collision::turn_into_collision(session, session.layer),
            Action::Versions => {
                studio.dialog = Some(Dialog::Versions(
                    studio.user_data.versions(&session.workspace.source().storage.locate("")),
                ))
            }
            Action::RestartGraphics => {
                studio.gpu.device.destroy();
                studio.gpu.device.poll(wgpu::PollType::wait_indefinitely()).ok();
            }
            Action::FindMap => studio.dialog = Some(Dialog::Finder(Finder::of_maps(session))),
            Action::FindCommand => studio.dialog = Some(Dialog::Finder(Finder::of_commands(context, studio))),
            Action::Shortcuts => studio.dialog = Some(Dialog::Shortcuts(Default::default())),
            Action::CloseMap => {
                let name = session.map_name().to_owned();
                session.close_map(&name);
                studio.closed_maps.push(name);
            }
            Action::ReopenMap => studio.closed_maps.pop().into_iter().for_each(|name| studio.open_map(&name)),
            Action::DuplicateMap
            | Action::RenameMap
            | Action::SavePrefab
            | Action::SaveStamp
            | Action::GoTo => studio.dialog = Some(Dialog::Prompt(Prompt::new(action, session))),
            Action::ResizeMap => studio.dialog = Some(Dialog::Resize(Resizing::of(session.map()))),
            Action::DeleteMap => {
                studio.dialog = Some(Dialog::Remove(Removal::Map(session.map_name().into())))
            }
            Action::AddTileset => studio.choose_path(context, Purpose::Tileset(None)),
            Action::EditTileset => {
                match studio.panels.palette.tileset.and_then(|id| Cutting::of_tileset(session, id)) {
                    Some(cutting) => studio.dialog = Some(Dialog::Tileset(cutting.into())),
                    None if studio
                        .panels
                        .palette
                        .tileset
                        .is_some_and(|id| session.project().tilesets[&id].image.is_none()) =>
                    {
                        studio.warn("A collection of images has no grid")
                    }
                    None => studio.choose_path(context, Purpose::Tileset(studio.panels.palette.tileset)),
                }
            }
            Action::RemoveTileset => {
                studio.dialog = studio
                    .panels
                    .palette
                    .tileset
                    .map(|id| Dialog::Remove(Removal::Tileset(id, tilesets::uses(session, id))))
            }
            Action::ReloadImages => {
                studio.watcher = Default::default();
                studio.say("Looking at every file again");
            }
            Action::Cut | Action::Copy => {
                if action == Action::Cut {
                    selection::cut(session)
                } else {
                    selection::copy(session)
                }
                // The window hears of Ctrl+V only while the system's clipboard has text.
                context.copy_text("A piece of a Lamplight map".into());
            }
            Action::Paste => {
                session.clipboard.clone().into_iter().for_each(|clip| studio.toolbox.hold(session, clip))
            }
            Action::SelectAll if studio.toolbox.kind().is_for_objects() => objects::select(
                session,
                objects::within_reach(session).iter().map(|(object, _)| object.id).collect(),
            ),
            Action::SelectAll | Action::InvertSelection => {
                let old = std::mem::take(&mut session.region);
                (session.region, session.selection) = (session.map_grid().bounds.into(), None);
                if action == Action::InvertSelection {
                    session.region.combine(Combine::Subtract, old);
                }
            }
            Action::Random => session.brushes.random ^= true,
            Action::RaiseObjects(places) => objects::reorder(session, places),
            Action::DuplicateLayer => layers::duplicate(session),
            Action::MergeLayer => layers::merge_down(session),
            Action::GroupLayer | Action::UngroupLayers => {
                layers::group(session, action == Action::GroupLayer)
            }
            Action::CopyToLayer | Action::MoveToLayer => {
                selection::to_new_layer(session, action == Action::MoveToLayer)
            }
            Action::DimOthers | Action::Solo => {
                studio.others = Some(if action == Action::Solo { 0.0 } else { DIMMED })
                    .filter(|level| studio.others != Some(*level))
            }
            Action::LightTheme => studio.preferences.light ^= true,
            Action::ScaleInterface(step) => {
                studio.preferences.scale_steps =
                    (step.abs() * studio.preferences.scale_steps.saturating_add(step)).clamp(-2, 12)
            }
            Action::Undo | Action::Redo => {
                if let Some(label) = studio.toolbox.step(session, action == Action::Undo) {
                    studio.say(format!(
                        "{}: {label}",
                        if action == Action::Undo { "Undone" } else { "Redone" }
                    ));
                }
            }
            Action::Cancel if studio.walk.is_some() => walking::toggle(studio),
            Action::Cancel if studio.toolbox.kind() == ToolKind::Place => {
                studio.toolbox.choose(session, ToolKind::Select(Pick::Rectangle))
            }
            Action::Cancel => (session.selection, session.region) = Default::default(),
            Action::Duplicate => session.duplicate_selection(),
            Action::Delete => session.delete_selection(),
            Action::CopyPosition => {
                if let Some(cell) = studio.hovered {
                    context.copy_text(format!("{}, {}", cell.x, cell.y));
                    studio.say(format!("Copied {}, {}", cell.x, cell.y));
                }
            }
            Action::Tool(kind) => studio.toolbox.choose(session, kind),
            Action::Turn(turn) => studio.toolbox.turn(session, turn),
            Action::MarkBody => {
                bodies::mark_stamp(session);
                studio.panels.palette.show_bodies();
            }
            Action::PreviousTileset => studio.panels.palette.step_tileset(session.project(), -1),
            Action::NextTileset => studio.panels.palette.step_tileset(session.project(), 1),
            Action::AddLayer(LayerKind::Image) => studio.choose_path(context, Purpose::ImageLayer),
            Action::AddLayer(kind) => layers::add(session, kind),
            Action::DeleteLayer => layers::delete(session),
            Action::RenameLayer => {
                studio.panels.layers.rename(session);
                self.dock.bring_forward(Tab::Layers);
            }
            Action::RaiseLayer => layers::reorder(session, 1),
            Action::LowerLayer => layers::reorder(session, -1),
            Action::LayerAbove => layers::select_next(session, 1),
            Action::LayerBelow => layers::select_next(session, -1),
            Action::HideLayer => layers::toggle(session, session.layer, Switch::Visible),
            Action::HideOtherLayers => layers::toggle_others(session, Switch::Visible),
            Action::LockLayer => layers::toggle(session, session.layer, Switch::Locked),
            Action::LockOtherLayers => layers::toggle_others(session, Switch::Locked),
            Action::ZoomIn => viewport.zoom(1, None),
            Action::ZoomOut => viewport.zoom(-1, None),
            Action::ActualSize => viewport.camera.scale = 1.0,
            Action::Fit => viewport.fit(session.map()),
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
