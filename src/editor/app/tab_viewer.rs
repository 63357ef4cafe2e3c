//! Passes each docked panel the parts of the state that the panel needs.

use egui::Ui;
use egui::WidgetText;
use egui_dock::TabViewer;

use super::state::EditorState;
use crate::editor::commands::command::Command;
use crate::editor::commands::tab::Tab;
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::panels::project::world::WorldPanel;
use crate::editor::viewport::context::InputFocus;
use crate::editor::viewport::context::ViewportContext;
use crate::editor::{panels, viewport};

impl TabViewer for EditorState {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> egui::Id {
        egui::Id::unique(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        match tab {
            Tab::Viewport if self.session.tabs.names().len() == 1 => {
                self.session.map_title(self.session.map_name()).into()
            }
            Tab::Problems => {
                panels::problems::title(&mut self.panels.problems, &self.session, &mut self.view.marked_cell)
                    .into()
            }
            _ => Command::Panel(*tab).entry().name.into(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        let focus = InputFocus {
            takes_keys: self.takes_shortcuts(ui.ctx()),
            takes_clicks: self.dialog.is_none() && !self.frame.popup_was_open,
        };
        let Self {
            session, toolbox, view, graphics, panels: states, textures, commands, preferences, ..
        } = self;
        let forms = &mut states.forms;
        match tab {
            Tab::Viewport | Tab::SecondViewport => {
                let context = ViewportContext {
                    session,
                    toolbox,
                    view,
                    graphics,
                    textures,
                    commands,
                    preferences,
                    focus,
                };
                viewport::show(ui, context, usize::from(*tab == Tab::SecondViewport))
            }
            Tab::Maps => panels::project::maps::show(ui, &mut states.maps, session, commands),
            Tab::Layers => panels::layers::show(ui, &mut states.layers, session, commands),
            Tab::Tileset => panels::palette::show(ui, &mut states.palette, session, commands, textures),
            Tab::Inspector => {
                let panel = &mut FormPanel { session, forms, commands };
                panels::inspector::show(
                    ui,
                    panel,
                    &mut view.clock,
                    textures,
                    &mut states.maps,
                    states.palette.tileset,
                )
            }
            Tab::History => panels::history::show(ui, &mut states.history, session),
            Tab::Timeline => panels::timeline::show(ui, &mut states.timeline, session, view, commands),
            Tab::Shape => panels::shape::show(
                ui,
                &mut states.shape,
                &mut FormPanel { session, forms, commands },
                textures,
                graphics,
            ),
            Tab::Problems => {
                panels::problems::show(ui, &mut states.problems, session, &mut view.marked_cell, commands)
            }
            Tab::Atmosphere => {
                let panel = &mut FormPanel { session, forms, commands };
                panels::atmosphere::show(ui, &mut states.atmosphere, panel, &mut view.clock, graphics)
            }
            Tab::Conflicts => panels::conflicts::show(ui, &mut view.conflicts, session, commands),
            Tab::Review => panels::review::show(
                ui,
                &mut states.review,
                session,
                &mut view.reviewed_cells,
                commands,
                textures,
            ),
            Tab::Console => panels::project::console::show(ui, &mut states.console, commands),
            Tab::Rules => panels::rules::show(
                ui,
                &mut states.rules,
                &mut FormPanel { session, forms, commands },
                textures,
            ),
            Tab::Lights => {
                panels::items::lights::show(ui, &mut states.lights, session, &mut view.options.solo, commands)
            }
            Tab::Surfaces => panels::surfaces::show(
                ui,
                &mut states.surfaces,
                &mut FormPanel { session, forms, commands },
                states.palette.tileset,
            ),
            Tab::Objects => panels::items::objects::show(ui, &mut states.objects, session, commands),
            Tab::Search => panels::project::search::show(ui, &mut states.search, session, commands),
            Tab::World => {
                view.sync(session);
                let names = states.maps.names(ui, session);
                let parts = WorldPanel {
                    names,
                    session,
                    thumbnails: &mut view.thumbnails,
                    renderer: &mut graphics.renderer,
                    commands,
                };
                panels::project::world::show(ui, &mut states.world, parts);
            }
            Tab::DaySheet => {
                panels::day_sheet::show(ui, &mut states.day_sheet, session, view, graphics, commands)
            }
            Tab::Scopes => panels::scopes::show(ui, &mut states.scopes, view, graphics),
            Tab::Prefabs => panels::project::prefabs::show(ui, session, commands, textures),
            Tab::ObjectTypes => panels::project::object_types::show(
                ui,
                &mut FormPanel { session, forms, commands },
                toolbox.kind(),
            ),
            Tab::Statistics => panels::statistics::show(ui, &mut states.statistics, view, graphics),
            Tab::Minimap => panels::minimap::show(ui, &mut states.minimap, session, view, graphics),
        }
    }

    fn is_closeable(&self, tab: &Tab) -> bool {
        *tab != Tab::Viewport
    }

    // The dock adds no scroll bars, because each panel scrolls its own content below its fixed controls.
    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }
}
