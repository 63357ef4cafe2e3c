//! What each command does, and when it can be done.

use super::action::Action;
use super::app::Editor;
use super::dialogs::{Cutting, Dialog, Finder, NewMap, Prompt, Removal, Resizing};
use super::dock::{Dock, Tab};
use super::files::{Leaving, Purpose};
use super::studio::Studio;
use super::viewport::walking;
use crate::edit::desk::Selection;
use crate::edit::layers::{self, Switch};
use crate::edit::region::Combine;
use crate::edit::toolbox::ToolKind;
use crate::edit::tools::select::Pick;
use crate::edit::{bodies, objects, selection, tilesets};
use crate::format::store::Store;
use crate::model::atmosphere::Look;
use crate::model::layer::LayerKind;

/// How bright the other layers are while they are dimmed.
const DIMMED: f32 = 0.35;

impl Action {
    pub fn is_enabled(self, studio: &Studio) -> bool {
        let desk = &studio.desk;
        match self {
            Self::Undo if desk.workspace.is_in_gesture() => true,
            Self::Undo | Self::Redo => {
                desk.workspace.next_step(desk.map_name(), self == Self::Undo).is_some()
            }
            Self::Reload => desk.workspace.source().store != Store::New,
            Self::Delete => {
                !desk.region.is_empty() || !matches!(desk.selection, None | Some(Selection::Tiles(..)))
            }
            Self::Duplicate | Self::Cut | Self::Copy | Self::SavePrefab => {
                !desk.region.is_empty()
                    || matches!(
                        desk.selection,
                        Some(Selection::Lights(_) | Selection::Zone(_) | Selection::Objects(_))
                    )
            }
            Self::Versions => !desk.workspace.needs_folder(),
            Self::SaveAs => studio.saving.is_none(),
            Self::Paste => desk.clipboard.is_some(),
            Self::CopyToLayer | Self::MoveToLayer => !desk.region.is_empty(),
            Self::RaiseObjects(_) => !objects::selected(desk).is_empty(),
            Self::CloseMap => desk.tabs.len() > 1,
            Self::ReopenMap => !studio.closed_maps.is_empty(),
            Self::EditTileset | Self::RemoveTileset => {
                studio.panels.palette.tileset.is_some_and(|id| desk.project().tilesets.contains_key(&id))
            }
            Self::UngroupLayers => {
                desk.active_layer().is_some_and(|active| active.layer.kind == LayerKind::Group)
            }
            Self::DuplicateLayer
            | Self::MergeLayer
            | Self::GroupLayer
            | Self::DeleteLayer
            | Self::RenameLayer
            | Self::RaiseLayer
            | Self::LowerLayer => desk.active_layer().is_some(),
            _ => true,
        }
    }

    /// For a command that is on or off, which it is.
    pub fn is_on(self, studio: &Studio, dock: Option<&Dock>) -> Option<bool> {
        Some(match self {
            Self::Tool(kind) => studio.toolbox.kind() == kind,
            Self::Grid => studio.preferences.grid,
            Self::Random => studio.desk.brushes.random,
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
                studio.toolbox.abort(&mut studio.desk);
            }
            return;
        }
        if !action.is_enabled(studio) {
            return;
        }
        let (desk, viewport) = (&mut studio.desk, &mut studio.viewports[studio.active_viewport]);

        match action {
            Action::NewMap => studio.dialog = Some(Dialog::NewMap(NewMap::like(desk.map()))),
            Action::NewProject => studio.leave(context, Leaving::NewProject),
            Action::Open => studio.choose_path(context, Purpose::Open),
            Action::OpenSample => studio.leave(context, Leaving::Open(None)),
            Action::Reload => {
                let store = &desk.workspace.source().store;
                // A map that was never saved has no file to come back from, but its project has.
                let map = Some(store.locate(desk.map_name())).filter(|map| map.exists());
                let path = (*store != Store::Sample).then(|| map.unwrap_or_else(|| store.locate("")));
                studio.leave(context, Leaving::Open(path));
            }
            Action::Save => studio.save(context, None),
            Action::SaveAs => studio.choose_path(context, Purpose::SaveAs(None)),
            Action::ImportLut => studio.choose_path(context, Purpose::Lut),
            Action::SaveSheet => {
                studio.choose_path(context, Purpose::Shoot(super::panels::day_sheet::shoot(studio).into()))
            }
            Action::Timelapse => studio.dialog = Some(Dialog::Timelapse(Default::default())),
            Action::Quit => studio.leave(context, Leaving::Quit),
            Action::NextMap => {
                let open: Vec<String> = desk.tabs.iter().map(|(name, _)| name.clone()).collect();
                let maps = if open.len() > 1 { open } else { desk.workspace.source().map_names() };
                if let Some(next) =
                    maps.iter().skip_while(|name| *name != desk.map_name()).nth(1).or(maps.first())
                {
                    studio.open_map(next);
                }
            }
            Action::ExportAgain if !desk.project().settings.exports.is_empty() => {
                let targets = desk.project().settings.exports.clone();
                studio.export(context, targets, false)
            }
            Action::ExportAs | Action::ExportAgain => {
                studio.dialog = Some(Dialog::Export(super::dialogs::Exporting::of(desk.map_name())))
            }
            Action::LayerToCollision => crate::edit::collision::turn_into_collision(desk, desk.layer),
            Action::Versions => {
                studio.dialog =
                    Some(Dialog::Versions(studio.vault.versions(&desk.workspace.source().store.locate(""))))
            }
            Action::RestartGraphics => {
                studio.gpu.device.destroy();
                studio.gpu.device.poll(wgpu::PollType::wait_indefinitely()).ok();
            }
            Action::FindMap => studio.dialog = Some(Dialog::Finder(Finder::of_maps(desk))),
            Action::FindCommand => studio.dialog = Some(Dialog::Finder(Finder::of_commands(context, studio))),
            Action::Shortcuts => studio.dialog = Some(Dialog::Shortcuts(Default::default())),
            Action::CloseMap => {
                let name = desk.map_name().to_owned();
                desk.close_map(&name);
                studio.closed_maps.push(name);
            }
            Action::ReopenMap => studio.closed_maps.pop().into_iter().for_each(|name| studio.open_map(&name)),
            Action::DuplicateMap
            | Action::RenameMap
            | Action::SavePrefab
            | Action::SaveStamp
            | Action::GoTo => studio.dialog = Some(Dialog::Prompt(Prompt::new(action, desk))),
            Action::ResizeMap => studio.dialog = Some(Dialog::Resize(Resizing::of(desk.map()))),
            Action::DeleteMap => studio.dialog = Some(Dialog::Remove(Removal::Map(desk.map_name().into()))),
            Action::AddTileset => studio.choose_path(context, Purpose::Tileset(None)),
            Action::EditTileset => {
                match studio.panels.palette.tileset.and_then(|id| Cutting::of_tileset(desk, id)) {
                    Some(cutting) => studio.dialog = Some(Dialog::Tileset(cutting.into())),
                    None if studio
                        .panels
                        .palette
                        .tileset
                        .is_some_and(|id| desk.project().tilesets[&id].image.is_none()) =>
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
                    .map(|id| Dialog::Remove(Removal::Tileset(id, tilesets::uses(desk, id))))
            }
            Action::ReloadImages => {
                studio.watcher = Default::default();
                studio.say("Looking at every file again");
            }
            Action::Cut | Action::Copy => {
                if action == Action::Cut {
                    selection::cut(desk)
                } else {
                    selection::copy(desk)
                }
                // The window hears of Ctrl+V only while the system's clipboard has text.
                context.copy_text("A piece of a Lamplight map".into());
            }
            Action::Paste => {
                desk.clipboard.clone().into_iter().for_each(|clip| studio.toolbox.hold(desk, clip))
            }
            Action::SelectAll if studio.toolbox.kind().is_for_objects() => objects::select(
                desk,
                objects::within_reach(desk).iter().map(|(object, _)| object.id).collect(),
            ),
            Action::SelectAll | Action::InvertSelection => {
                let old = std::mem::take(&mut desk.region);
                (desk.region, desk.selection) = (desk.map_grid().bounds.into(), None);
                if action == Action::InvertSelection {
                    desk.region.combine(Combine::Subtract, old);
                }
            }
            Action::Random => desk.brushes.random ^= true,
            Action::RaiseObjects(places) => objects::reorder(desk, places),
            Action::DuplicateLayer => layers::duplicate(desk),
            Action::MergeLayer => layers::merge_down(desk),
            Action::GroupLayer | Action::UngroupLayers => layers::group(desk, action == Action::GroupLayer),
            Action::CopyToLayer | Action::MoveToLayer => {
                selection::to_new_layer(desk, action == Action::MoveToLayer)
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
                if let Some(label) = studio.toolbox.step(desk, action == Action::Undo) {
                    studio.say(format!(
                        "{}: {label}",
                        if action == Action::Undo { "Undone" } else { "Redone" }
                    ));
                }
            }
            Action::Cancel if studio.walk.is_some() => walking::toggle(studio),
            Action::Cancel if studio.toolbox.kind() == ToolKind::Place => {
                studio.toolbox.choose(desk, ToolKind::Select(Pick::Rectangle))
            }
            Action::Cancel => (desk.selection, desk.region) = Default::default(),
            Action::Duplicate => desk.duplicate_selection(),
            Action::Delete => desk.delete_selection(),
            Action::CopyPosition => {
                if let Some(cell) = studio.hovered {
                    context.copy_text(format!("{}, {}", cell.x, cell.y));
                    studio.say(format!("Copied {}, {}", cell.x, cell.y));
                }
            }
            Action::Tool(kind) => studio.toolbox.choose(desk, kind),
            Action::Turn(turn) => studio.toolbox.turn(desk, turn),
            Action::MarkBody => {
                bodies::mark_stamp(desk);
                studio.panels.palette.show_bodies();
            }
            Action::PreviousTileset => studio.panels.palette.step_tileset(desk.project(), -1),
            Action::NextTileset => studio.panels.palette.step_tileset(desk.project(), 1),
            Action::AddLayer(LayerKind::Image) => studio.choose_path(context, Purpose::ImageLayer),
            Action::AddLayer(kind) => layers::add(desk, kind),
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
