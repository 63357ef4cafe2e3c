//! Starts exports as background jobs.

use crate::export::web::Site;
use crate::export::web::server::PreviewServer;
use std::path::Path;

use super::state::EditorState;
use crate::edit::error::EditResult;
use crate::edit::operations::maps;
use crate::editor::commands::request::JobOutput;
use crate::export::sequence::SequenceExport;
use crate::export::target;
use crate::format::storage::project_storage;
use crate::format::storage::project_storage::ProjectStorage;
use crate::model::export::ExportTarget;
use crate::render::renderer::Renderer;
use crate::runtime::map_view::MapView;
use crate::world::cache::map_cache::MapCache;

impl EditorState {
    /// Exports into a folder, and remembers the export in the project.
    pub(super) fn export_to(&mut self, mut target: ExportTarget, folder: &Path) -> EditResult {
        target.folder = portable_folder(&self.session.workspace.loaded().storage, folder);
        let is_same = |old: &ExportTarget| {
            (old.map == target.map || target.all_maps)
                && (old.format, &old.folder) == (target.format, &target.folder)
        };
        self.session.edit("Remember export", |transaction| {
            maps::update_project(transaction, |project| {
                project.exports.retain(|old| !is_same(old));
                project.exports.push(target.clone());
            })
        })?;
        self.export(vec![target], true);
        Ok(())
    }

    /// Runs exports as one background job. With `reports_losses`, the job's report also lists what each
    /// format could not store.
    pub(super) fn export(&mut self, targets: Vec<ExportTarget>, reports_losses: bool) {
        // A map that cannot be read fails its own export below.
        targets.iter().for_each(|target| _ = self.session.workspace.load_map(&target.map));
        let mut loaded = self.session.workspace.loaded().clone();
        let gpu = self.graphics.renderer.gpu.clone();
        self.start_job("Exporting".into(), true, move || {
            if targets.iter().any(|target| target.all_maps) {
                loaded.load_all();
            }
            let mut lines = Vec::new();
            for export in &targets {
                let folder = target::folder_of(&loaded, export);
                let (paths, notes) = target::write(&loaded, export, (&folder, false), Some(gpu.clone()))?;
                lines.push(match paths.as_slice() {
                    [path] => format!("Exported {}", path.display()),
                    _ => format!("Exported {} maps into {}", paths.len(), folder.display()),
                });
                lines.extend(notes.into_iter().filter(|_| reports_losses).map(|note| format!("• {note}")));
            }
            Ok(JobOutput::Report(lines.join(if reports_losses { "\n" } else { " · " })))
        });
    }

    /// Makes a web export of the project as it is now, in memory.
    pub(super) fn start_preview(&mut self) {
        let target =
            ExportTarget { map: self.session.map_name().into(), all_maps: true, ..ExportTarget::default() };
        let loaded = self.session.workspace.loaded().clone();
        let gpu = self.graphics.renderer.gpu.clone();
        let weather = percent_encoding::utf8_percent_encode(
            &self.view.clock.moment.weather.name,
            percent_encoding::NON_ALPHANUMERIC,
        );
        let link = format!("#hour={:.2}&weather={weather}", self.view.clock.moment.hour);
        self.start_job("Preparing the preview".into(), true, move || {
            Ok(JobOutput::Preview(Site::new(&loaded, &target, Some(gpu))?, link))
        });
    }

    pub(super) fn show_preview(&mut self, site: Site, link: &str) {
        let server = match self.files.preview.take().map_or_else(PreviewServer::start, Ok) {
            Ok(server) => self.files.preview.insert(server),
            Err(error) => return self.fail("The preview cannot be served", error.to_string()),
        };
        server.serve(site.files);
        let url = server.url();
        match webbrowser::open(&format!("{url}{link}")) {
            Ok(()) => self.say(
                [format!("The preview is at {url}")]
                    .into_iter()
                    .chain(site.notes)
                    .collect::<Vec<_>>()
                    .join(" · "),
            ),
            Err(_) => {
                self.fail("No browser could be started", format!("Open this address in one: {url}{link}"))
            }
        }
    }

    /// Writes a day sheet or a timelapse.
    pub(super) fn export_sequence(&mut self, sequence: SequenceExport, path: &Path) {
        let path = path.to_owned();
        let gpu = self.graphics.renderer.gpu.clone();
        let project = self.session.project().clone();
        let map = self.session.map().clone();
        self.start_job(
            format!("Writing {}", path.file_name().unwrap_or_default().display()),
            true,
            move || {
                let mut cache = MapCache::default();
                let mut map_view = MapView::new(&project, &map, &mut cache);
                sequence.run(&mut Renderer::new(gpu), &mut map_view, &path)?;
                Ok(JobOutput::Report(format!("Wrote {}", path.display())))
            },
        );
    }
}

/// The path to store for an export folder. A folder inside or beside the project gets a relative path,
/// so that the path stays valid when the project moves.
fn portable_folder(storage: &ProjectStorage, folder: &Path) -> String {
    let absolute = |path: &Path| std::path::absolute(path).unwrap_or(path.into());
    let folder = absolute(folder);
    let ProjectStorage::Folder(project) = storage else { return folder.display().to_string() };
    let project = absolute(&project.join("."));
    let mut bases = project.ancestors().zip(["", "../"]);
    let relative = bases.find_map(|(base, up)| {
        Some(format!("{up}{}", project_storage::name_of(folder.strip_prefix(base).ok()?)))
    });
    relative.unwrap_or_else(|| folder.display().to_string())
}
