//! What each command does.

use super::state::EditorState;
use crate::edit::cells::region::Combine;
use crate::edit::commands::{self, selection};
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::history::workspace::Direction;
use crate::edit::notice::Feedback;
use crate::edit::notice::Notice;
use crate::edit::operations::{self, layers::LayerFlag};
use crate::edit::tools::{place, select};
use crate::editor::chrome::dock::Dock;
use crate::editor::commands::command::Command;
use crate::editor::commands::path_purpose::CloseAction;
use crate::editor::commands::path_purpose::ModelUse;
use crate::editor::commands::path_purpose::PathPurpose;
use crate::editor::commands::request::Removal;
use crate::editor::commands::tab::Tab;
use crate::editor::dialogs::Dialog;
use crate::editor::dialogs::capture;
use crate::editor::dialogs::export::ExportDialog;
use crate::editor::dialogs::finder::Finder;
use crate::editor::dialogs::new_map::NewMap;
use crate::editor::dialogs::prompt::Prompt;
use crate::editor::dialogs::resize::ResizeDialog;
use crate::editor::dialogs::tileset_grid::TilesetGridDialog;
use crate::editor::panels::day_sheet;
use crate::editor::persistence::watcher::Watcher;
use crate::editor::viewport::view_state::OtherLayers;
use crate::editor::viewport::walking;
use crate::editor::widgets::theme;
use crate::format::merge::git;
use crate::model::atmosphere::Look;
use crate::model::items::collection::ItemKind;
use crate::model::map::layer::LayerKind;

/// The lowest and highest values of the `scale_steps` preference.
const SCALE_STEPS: (i8, i8) = (-2, 12);

impl EditorState {
    pub(super) fn run_command(&mut self, context: &egui::Context, dock: &mut Dock, command: Command) {
        if self.toolbox.is_busy() && !command.keeps_gesture() {
            // Undo, Redo and Esc abort the stroke. Any other command is ignored until the stroke has ended.
            if matches!(command, Command::Undo | Command::Redo | Command::Cancel) {
                self.toolbox.abort(&mut self.session);
            }
        } else if self.is_enabled(command) {
            let feedback = self.dispatch(context, dock, command);
            self.commands.report(feedback);
        }
    }

    fn dispatch(&mut self, context: &egui::Context, dock: &mut Dock, command: Command) -> Feedback {
        let Self { session, view, preferences, .. } = self;
        let layer = session.layer;
        match command {
            // Files
            Command::NewProject => self.leave(CloseAction::NewProject),
            Command::Open => self.choose_path(context, PathPurpose::Open),
            Command::OpenSample => self.leave(CloseAction::Open(None)),
            Command::Import => self.choose_path(context, PathPurpose::Import),
            Command::Sync => self.sync_project(),
            Command::Unlink => session.edit("Unlink map", operations::maps::unlink)?,
            Command::SyncsByHand => preferences.syncs_by_hand ^= true,
            Command::Reload => self.reload_project(),
            Command::Save => self.save(context, None),
            Command::SaveAs => self.choose_path(context, PathPurpose::SaveAs(None)),
            Command::Versions => {
                let versions = self.files.user_data.versions(&session.workspace.loaded().storage.path_of(""));
                self.dialog = Some(Dialog::Versions(versions));
            }
            Command::SetUpMerging => {
                git::install(&session.workspace.loaded().storage.path_of(""))?;
                self.say("Git now merges this project cell by cell. Commit .gitattributes, and do this once in every clone");
            }
            Command::ExportAgain if !session.project().settings.exports.is_empty() => {
                let targets = session.project().settings.exports.clone();
                self.export(targets, false)
            }
            Command::ExportAs | Command::ExportAgain => {
                self.dialog = Some(Dialog::Export(ExportDialog::new(session.map_name())))
            }
            Command::PreviewInBrowser => self.start_preview(),
            Command::ImportModel => self.choose_path(context, PathPurpose::Model(ModelUse::Brush)),
            Command::ImportLut => self.choose_path(context, PathPurpose::Lut),
            Command::SaveSheet => {
                let sheet = day_sheet::for_saving(&self.panels.day_sheet, session, view);
                self.choose_path(context, PathPurpose::SequenceExport(sheet.into()))
            }
            Command::SavePicture => self.dialog = Some(Dialog::Capture(capture::Settings::new(None).into())),
            Command::SaveClip => {
                let mut cameras =
                    self.panels.timeline.camera(session).into_iter().chain(&session.map().settings.cameras);
                let path = cameras.find(|camera| camera.duration() > 0.0).ok_or_else(|| {
                    EditError::refused(
                        "A clip follows a camera path. Make one with two or more keys in the Timeline panel",
                    )
                })?;
                self.dialog = Some(Dialog::Capture(capture::Settings::new(Some(path.clone())).into()));
            }
            Command::Timelapse => self.dialog = Some(Dialog::Timelapse(Default::default())),
            Command::ReloadImages => {
                self.files.watcher = Watcher::default();
                self.say("Checking every file for changes");
            }
            Command::Quit => self.leave(CloseAction::Quit),

            // Maps and tilesets
            Command::NewMap => self.dialog = Some(Dialog::NewMap(Box::new(NewMap::like(session.map())))),
            Command::FindMap => self.dialog = Some(Dialog::Finder(Finder::for_maps(session))),
            Command::NextMap => self.open_next_map(),
            Command::CloseMap => session.close_map(&String::from(session.map_name())),
            Command::ReopenMap => session.tabs.closed.pop().into_iter().for_each(|name| self.open_map(&name)),
            Command::DuplicateMap
            | Command::RenameMap
            | Command::SavePrefab
            | Command::SaveStamp
            | Command::GoTo => self.dialog = Some(Dialog::Prompt(Prompt::new(command, session))),
            Command::StandUp => self.stand_up(),
            Command::Automap => {
                let region = session.region.clone();
                let count = session.edit("Automapping", |transaction| {
                    operations::maps::rules::automap(transaction, &region)
                })?;
                self.say(format!(
                    "Automapping applied {count} {}",
                    if count == 1 { "match" } else { "matches" }
                ));
            }
            Command::ResizeMap => self.dialog = Some(Dialog::Resize(ResizeDialog::new(session.map()))),
            Command::DeleteMap => {
                let name = session.map_name().into();
                self.dialog = Some(Dialog::Remove(Removal::for_map(session, name)))
            }
            Command::AddTileset => self.choose_path(context, PathPurpose::Tileset(None)),
            Command::EditTileset => self.edit_tileset(context)?,
            Command::RemoveTileset => {
                session.workspace.load_all();
                let removal = |id| Removal::Tileset {
                    id,
                    uses: operations::tilesets::count_uses(session.project(), id),
                };
                self.dialog = self.panels.palette.tileset.map(removal).map(Dialog::Remove);
            }
            Command::PreviousTileset => self.panels.palette.step_tileset(session.project(), -1),
            Command::NextTileset => self.panels.palette.step_tileset(session.project(), 1),
            Command::MarkBody => {
                self.panels.palette.show_bodies();
                commands::tilesets::mark_stamp_as_body(session)?
            }

            // Editing
            Command::Undo => return Ok(self.step_history(Direction::Undo)),
            Command::Redo => return Ok(self.step_history(Direction::Redo)),
            Command::Cut | Command::Copy => {
                // The window receives Ctrl+V only while the system clipboard holds text, so put some there.
                context.copy_text("A piece of a Lamplight map".into());
                if command == Command::Cut {
                    selection::cut(session)?
                } else {
                    selection::copy(session)?
                }
                self.files.clipboard.publish(&self.files.user_data, session);
            }
            Command::Paste => {
                self.files.clipboard.fetch(&self.files.user_data, session)?;
                session.clipboard.clone().into_iter().for_each(|clip| self.toolbox.hold(session, clip))
            }
            Command::Duplicate => return selection::duplicate(session),
            Command::Delete => selection::delete(session)?,
            Command::SelectAll if self.toolbox.kind().is_for_objects() => {
                let ids =
                    selection::selectable_objects(session).iter().map(|(object, _)| object.id).collect();
                session.select(ItemKind::Object, ids)
            }
            Command::SelectAll | Command::InvertSelection => {
                let whole_map = session.map_grid().bounds.into();
                let old = std::mem::replace(&mut session.region, whole_map);
                session.selection = None;
                if command == Command::InvertSelection {
                    session.region.combine(Combine::Subtract, old);
                }
            }
            Command::SelectAlike => {
                let count = commands::lights::select_alike(session)?;
                self.say(if count == 1 {
                    "No other light is alike".into()
                } else {
                    format!("{count} lights are selected")
                });
            }
            Command::Cancel if view.probe.is_active => view.probe.toggle(),
            Command::Cancel if view.walk.is_some() => self.toggle_walk(),
            Command::Cancel if self.toolbox.kind() == place::PLACE => {
                self.toolbox.choose(session, select::RECTANGLE_SELECT)
            }
            Command::Cancel => (session.selection, session.region) = Default::default(),
            Command::RaiseObjects(places) => {
                let ids = session.selected(ItemKind::Object).to_vec();
                session.edit("Order objects", |transaction| {
                    operations::objects::reorder(transaction, &ids, places)
                })?
            }
            Command::CopyPosition => {
                let Some(cell) = view.hovered else { return Ok(None) };
                context.copy_text(format!("{}, {}", cell.x, cell.y));
                self.say(format!("Copied {}, {}", cell.x, cell.y));
            }
            Command::Tool(kind) => self.toolbox.choose(session, kind),
            Command::Turn(turn) => self.toolbox.turn(session, turn)?,
            Command::Random => session.brushes.random ^= true,
            Command::Finder => {
                self.dialog = Some(Dialog::Finder(Finder::for_commands(context, &self.commands)))
            }

            // Layers
            Command::AddLayer(LayerKind::Image) => self.choose_path(context, PathPurpose::ImageLayer),
            Command::AddLayer(kind) => commands::layers::add(session, kind)?,
            Command::DuplicateLayer => commands::layers::duplicate(session)?,
            Command::MergeLayer => return commands::layers::merge_down(session),
            Command::GroupLayer => commands::layers::group(session)?,
            Command::UngroupLayers => session
                .edit("Ungroup layers", |transaction| operations::layers::ungroup(transaction, layer))?,
            Command::RenameLayer => {
                self.panels.layers.rename(session);
                dock.bring_forward(Tab::Layers);
            }
            Command::DeleteLayer => commands::layers::delete(session)?,
            Command::CopyToLayer | Command::MoveToLayer => {
                commands::layers::from_region(session, command == Command::MoveToLayer)?
            }
            Command::LayerToCollision => return commands::layers::turn_into_collision(session, layer),
            Command::RaiseLayer => commands::layers::reorder(session, 1)?,
            Command::LowerLayer => commands::layers::reorder(session, -1)?,
            Command::LayerAbove => commands::layers::select_next(session, 1),
            Command::LayerBelow => commands::layers::select_next(session, -1),
            Command::HideLayer => commands::layers::toggle(session, layer, LayerFlag::Visible)?,
            Command::HideOtherLayers => commands::layers::toggle_others(session, LayerFlag::Visible)?,
            Command::LockLayer => commands::layers::toggle(session, layer, LayerFlag::Locked)?,
            Command::LockOtherLayers => commands::layers::toggle_others(session, LayerFlag::Locked)?,

            // The view
            Command::DimOthers => view.other_layers.toggle(OtherLayers::Dimmed),
            Command::Solo => view.other_layers.toggle(OtherLayers::Hidden),
            Command::ZoomIn => view.active_viewport_mut().zoom(1, None),
            Command::ZoomOut => view.active_viewport_mut().zoom(-1, None),
            Command::ActualSize => view.active_viewport_mut().show_actual_size(),
            Command::Fit => view.active_viewport_mut().fit(session.map()),
            Command::Orbit => view.active_viewport_mut().toggle_3d(),
            Command::Unlit => {
                let preview = &mut view.active_viewport_mut().preview;
                (preview.look, preview.debug) =
                    (Some(Look::Art).filter(|_| preview.look != Some(Look::Art)), None)
            }
            Command::Wipe => {
                let wipe = &mut view.active_viewport_mut().preview.wipe;
                *wipe = if *wipe > 0.0 { 0.0 } else { 0.5 }
            }
            Command::FalseColor => view.active_viewport_mut().preview.false_color ^= true,
            Command::ProbeLight => view.probe.toggle(),
            Command::Overlay(overlay) => {
                view.overlay = Some(overlay).filter(|_| view.overlay != Some(overlay))
            }
            Command::Play => view.clock.playing ^= true,
            Command::Walk => self.toggle_walk(),

            // The window and the preferences
            Command::Panel(tab) => dock.toggle(tab),
            Command::HidePanels => dock.panels_hidden ^= true,
            Command::ResetLayout => *dock = Dock::default(),
            Command::RestartGraphics => {
                self.graphics.egui.device.destroy();
                self.graphics.egui.device.poll(wgpu::PollType::wait_indefinitely()).ok();
            }
            Command::Shortcuts => self.dialog = Some(Dialog::Shortcuts(Default::default())),
            Command::Neighbours => view.shows_neighbours ^= true,
            Command::Grid => preferences.grid ^= true,
            Command::Draft => preferences.draft = Some(!self.graphics.uses_drafts(preferences)),
            Command::LightTheme => preferences.light ^= true,
            Command::ScaleInterface(0) => preferences.scale_steps = 0,
            Command::ScaleInterface(step) => {
                let most = theme::most_scale_steps(context).min(SCALE_STEPS.1);
                let wanted = preferences.scale_steps.min(most).saturating_add(step);
                preferences.scale_steps = wanted.clamp(SCALE_STEPS.0, most);
                if wanted > most {
                    self.say("A larger interface would not fit in this window");
                }
            }
            Command::WheelScrolls => preferences.wheel_scrolls ^= true,
            Command::RightErases => preferences.right_erases ^= true,
            Command::OwnDialogs => preferences.own_dialogs ^= true,
        }
        Ok(None)
    }

    fn step_history(&mut self, direction: Direction) -> Option<Notice> {
        let workspace = &mut self.session.workspace;
        workspace.end_gesture();
        if let Some((wanted, blocker)) = workspace.wanted_step(direction).zip(workspace.blocker(direction)) {
            let verb = if direction == Direction::Undo { "undo" } else { "redo" };
            let file = workspace.loaded().name_of(&blocker.document);
            return Some(Notice::warning(if wanted.gesture == blocker.gesture {
                format!("Cannot {verb} \"{}\": a file that it changed has been changed since", wanted.label)
            } else {
                format!("\"{}\" changed {file} too. First {verb} \"{}\" there", wanted.label, blocker.label)
            }));
        }
        let label = self.toolbox.step(&mut self.session, direction)?;
        Some(Notice::info(format!(
            "{}: {label}",
            if direction == Direction::Undo { "Undone" } else { "Redone" }
        )))
    }

    /// Switches to the next map tab or, if only one tab is open, to the project's next map.
    fn open_next_map(&mut self) {
        let tabs: Vec<String> = self.session.tabs.names().map(String::from).collect();
        let maps = if tabs.len() > 1 { tabs } else { self.session.workspace.loaded().map_names() };
        if let Some(next) =
            maps.iter().skip_while(|name| *name != self.session.map_name()).nth(1).or(maps.first())
        {
            self.open_map(next);
        }
    }

    /// Opens the grid settings of the tileset that the Tileset panel shows, or asks for its missing image.
    fn edit_tileset(&mut self, context: &egui::Context) -> EditResult {
        let id = self.panels.palette.tileset.ok_or(EditError::NotFound("tileset"))?;
        match TilesetGridDialog::for_tileset(&self.session, id) {
            Some(dialog) => self.dialog = Some(Dialog::Tileset(dialog.into())),
            None if self.session.project().tilesets[&id].image.is_none() => {
                return Err(EditError::refused("A collection of images has no grid"));
            }
            None => self.choose_path(context, PathPurpose::Tileset(Some(id))),
        }
        Ok(())
    }

    fn toggle_walk(&mut self) {
        if self.view.walk.is_none() {
            self.status.set_notice(None);
            walking::begin(&mut self.view, &self.session);
        } else if let Some(map) = walking::end(&mut self.view).filter(|map| map != self.session.map_name()) {
            self.open_map(&map);
        }
    }
}
