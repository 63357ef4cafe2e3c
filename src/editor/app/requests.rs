//! Carries out what panels, dialogs and viewports have asked for.

use super::state::EditorState;
use crate::edit::commands::search::Find;
use crate::editor::chrome::dock::Dock;
use crate::editor::commands::request::JobOutput;
use crate::editor::commands::request::Request;
use crate::editor::commands::tab::Tab;
use crate::editor::dialogs::Dialog;

impl EditorState {
    pub(super) fn handle_requests(&mut self, context: &egui::Context, dock: &mut Dock) {
        loop {
            let requests = self.commands.take_requests();
            if requests.is_empty() {
                return;
            }
            requests.into_iter().for_each(|request| self.handle(context, dock, request));
            context.request_repaint();
        }
    }

    fn handle(&mut self, context: &egui::Context, dock: &mut Dock, request: Request) {
        match request {
            Request::Command(command) => self.run_command(context, dock, command),
            Request::Notice(notice) => self.status.set_notice(notice),
            Request::Failure { title, message } => self.fail(title, message),
            Request::OpenMap(name) => self.open_map(&name),
            Request::ShowFind(find) => self.show_find(find),
            Request::ShowPanel(tab) => dock.bring_forward(tab),
            Request::ShowTileset(id) => {
                self.panels.palette.show_tileset(id);
                dock.bring_forward(Tab::Tileset);
            }
            Request::ShowBodies => self.panels.palette.show_bodies(),
            Request::ShowTerrainSetup => {
                self.panels.palette.show_terrain();
                dock.bring_forward(Tab::Tileset);
            }
            Request::LookAt(cell) => {
                self.view.viewports.iter_mut().for_each(|viewport| viewport.look_at(self.session.map(), cell))
            }
            Request::FitMap => {
                self.view.viewports.iter_mut().for_each(|viewport| viewport.fit(self.session.map()))
            }
            Request::Hold(clip) => self.toolbox.hold(&mut self.session, *clip),
            Request::PaintWithStamp => self.toolbox.choose_for_stamp(&mut self.session),
            Request::RunScript(script) => self.run_script(script),
            Request::ConfirmRemoval(removal) => self.dialog = Some(Dialog::Remove(removal)),
            Request::ChoosePath(purpose) => self.choose_path(context, purpose),
            Request::UsePath(purpose, path) => self.answer_path_dialog(&purpose, &path),
            Request::Leave(close_action) => self.leave(close_action),
            Request::SaveAndLeave(close_action) => self.save(context, Some(close_action)),
            Request::DiscardAndLeave(close_action) => self.leave_without_saving(close_action),
            Request::Recover(recovery_dir) => self.recover(recovery_dir),
            Request::ChooseVersion(changed, side) => self.choose_version(context, changed, side),
            Request::JobFinished(output) => self.finish_job(*output),
        }
    }

    fn show_find(&mut self, Find { map, cell, layer, item, .. }: Find) {
        self.open_map(&map);
        if self.session.map_name() != map {
            return;
        }
        self.session.layer = layer.unwrap_or(self.session.layer);
        item.into_iter().for_each(|(kind, id)| self.session.select(kind, vec![id]));
        self.session.prune();
        self.view.marked_cell = cell.filter(|_| item.is_none());
        self.commands.request(Request::ShowPanel(Tab::Viewport));
        cell.into_iter().for_each(|cell| self.view.go_to(&self.session, cell));
    }

    fn finish_job(&mut self, output: JobOutput) {
        match output {
            JobOutput::Project(loaded, map) => self.open_project(loaded, map),
            JobOutput::FirstProject { loaded, map, resumes } => {
                self.open_project(loaded, map);
                self.offer_recovery(resumes);
            }
            JobOutput::Map(copy, name) => {
                self.session.workspace.adopt_map(copy, &name);
                self.open_map(&name);
            }
            JobOutput::StoodUp(outcome, revision) => self.finish_standing_up(outcome, revision),
            JobOutput::Imported(imports, mode) => self.finish_import(imports, mode),
            JobOutput::ScriptEnded { outcome, title, revision } => {
                self.finish_script(outcome, &title, revision)
            }
            JobOutput::SavedAs(saved, then) => self.finish_save_as(saved, then),
            JobOutput::Preview(site, link) => self.show_preview(site, &link),
            JobOutput::Report(report) if report.contains('\n') => {
                self.fail("Exported, with some things left out", report)
            }
            JobOutput::Report(report) => self.say(report),
        }
    }
}
