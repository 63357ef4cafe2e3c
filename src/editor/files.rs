//! Opening, saving, importing and quitting, and what has to be asked on the way.

use std::path::{Path, PathBuf};

use super::dialogs::{Dialog, PathChooser, Request, Wanted};
use super::job::saying;
use super::studio::Studio;
use crate::edit::atmosphere;
use crate::edit::surfaces::SurfaceOwner;
use crate::export::sequence::{SequenceExport, Series};
use crate::format::loaded_project::LoadedProject;
use crate::format::starter;
use crate::format::storage::project_storage::ProjectStorage;
use crate::render::renderer::{Renderer, Subject};
use crate::world::cache::map_cache::MapCache;

const IMAGES: &[&str] = &["png", "jpg", "jpeg", "bmp", "gif", "webp", "aseprite", "ase"];

/// Something that would drop the open project.
#[derive(Clone, Debug, PartialEq)]
pub enum Leaving {
    Quit,
    NewProject,
    /// With no path, the sample.
    Open(Option<PathBuf>),
}

/// Why a path is being asked for.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Open,
    /// With what follows once it is saved.
    SaveAs(Option<Leaving>),
    Lut,
    /// For the particle type at this place in the list.
    Sprite(usize),
    /// A normal image, or else an emissive one.
    Surface(SurfaceOwner, bool),
    SequenceExport(Box<SequenceExport>),
    /// An image for a new tileset, or for this one.
    Tileset(Option<crate::model::map::cell::TilesetId>),
    /// For the file of this name, which could not be read.
    Relink(String),
    ImageLayer,
    Export(Box<crate::model::export::ExportTarget>),
    /// For the selected characters.
    WalkSheet,
}

impl Purpose {
    /// `name` is the project's or the map's, to name what is written after.
    fn request(&self, project: &str, map: &str) -> Request {
        const PROJECT: &str = "The project and its images go into";
        let (title, wanted, name) = match self {
            Self::Open => (
                "Open a map or a project",
                Wanted::Existing(
                    &["json", "tmx", "tmj", "xml", "ldtk"],
                    "A Lamplight, Tiled, LDtk or Rift map, or a project's folder.",
                ),
                "",
            ),
            Self::SaveAs(_) => ("Choose a folder for the project", Wanted::Folder(PROJECT), project),
            Self::Tileset(_) => {
                ("Choose a tileset's image", Wanted::Existing(IMAGES, "A copy goes into the project."), "")
            }
            Self::Export(_) => (
                "Choose a folder for the export",
                Wanted::Folder("The map and all that it needs go into"),
                "export",
            ),
            Self::Relink(name) => (
                "Find the missing file",
                Wanted::Existing(
                    if name.to_lowercase().ends_with(".json") { &["json"] } else { IMAGES },
                    "A copy takes the missing one's place when you save.",
                ),
                "",
            ),
            Self::ImageLayer => {
                ("Choose a layer's image", Wanted::Existing(IMAGES, "A copy goes into the project."), "")
            }
            Self::WalkSheet => (
                "Choose a character's sheet",
                Wanted::Existing(IMAGES, "Three columns by four rows: up, down, left, right."),
                "",
            ),
            Self::Lut => (
                "Import a look-up table",
                Wanted::Existing(&["cube"], "A .cube file. A copy goes into the project."),
                "",
            ),
            Self::Sprite(_) => (
                "Choose a particle's image",
                Wanted::Existing(
                    IMAGES,
                    "One square frame, or several side by side. A copy goes into the project.",
                ),
                "",
            ),
            Self::Surface(_, emissive) => (
                if *emissive { "Choose an emissive image" } else { "Choose a normal image" },
                Wanted::Existing(IMAGES, "One that is laid out like the art. A copy goes into the project."),
                "",
            ),
            Self::SequenceExport(shoot) => match shoot.series {
                Series::Sheet(_) => ("Save the day sheet", Wanted::New(&["png"]), map),
                Series::Gif(_) => ("Write the timelapse", Wanted::New(&["gif"]), map),
                Series::Frames(_) => {
                    ("Choose a folder for the frames", Wanted::Folder("The frames go into"), map)
                }
            },
        };
        Request { title, wanted, name: name.into() }
    }
}

impl Studio {
    /// Goes ahead, after asking about anything that is unsaved.
    pub fn leave(&mut self, context: &egui::Context, leaving: Leaving) {
        if self.saving.is_some() {
            return self.then = Some(leaving);
        }
        self.toolbox.abort(&mut self.session);
        self.session.workspace.finish();
        if self.session.workspace.unsaved().next().is_some() {
            self.dialog = Some(Dialog::Unsaved(leaving));
        } else {
            self.leave_now(context, leaving);
        }
    }

    /// Goes ahead. If the other project cannot be opened, this one stays.
    pub fn leave_now(&mut self, context: &egui::Context, leaving: Leaving) {
        if leaving == Leaving::Quit {
            self.autosaver.end(None);
            return self.may_close = true;
        }
        self.start_job(context, "Opening".into(), true, move || {
            let (source, map) = match leaving {
                Leaving::Open(path) => LoadedProject::open_map(path.as_deref())?,
                _ => starter::new_project("Untitled")?,
            };
            Ok(Box::new(|studio, _| studio.open_project(source, map)))
        });
    }

    /// Reads one of the project's maps on another thread, and then opens it.
    pub fn load_and_open(&mut self, context: &egui::Context, name: String) {
        let mut copy = self.session.workspace.source().clone();
        self.start_job(context, format!("Opening {name}"), true, move || {
            copy.load_map(&name)?;
            Ok(Box::new(move |studio, _| {
                studio.session.workspace.take_map(copy, &name);
                studio.open_map(&name);
            }))
        });
    }

    /// Asks for a path in the built-in dialog, which says why the last one would not do.
    pub fn choose_path_again(&mut self, context: &egui::Context, purpose: Purpose, why: String) {
        let preferred = std::mem::replace(&mut self.preferences.own_dialogs, true);
        self.choose_path(context, purpose);
        self.preferences.own_dialogs = preferred;
        if let Some(Dialog::Path(chooser)) = &mut self.dialog {
            chooser.refuse(why);
        }
    }

    pub fn choose_path(&mut self, context: &egui::Context, purpose: Purpose) {
        let near = match &self.session.workspace.source().storage {
            ProjectStorage::Folder(path) | ProjectStorage::Imported(path) => {
                std::path::absolute(path.join("")).ok().and_then(|path| Some(path.parent()?.to_owned()))
            }
            ProjectStorage::Sample | ProjectStorage::New => None,
        };
        let folder = near.or_else(std::env::home_dir).unwrap_or_default();
        let request =
            purpose.request(&self.session.project().settings.name, &self.session.map().settings.name);
        self.dialog = Some(Dialog::Path(PathChooser::new(
            context,
            purpose,
            folder,
            request,
            self.preferences.own_dialogs,
        )));
    }

    /// Acts on a chosen path. A folder that cannot be saved into gives the reason, for another try.
    pub fn use_path(
        &mut self,
        context: &egui::Context,
        purpose: &Purpose,
        path: &Path,
    ) -> Result<(), String> {
        match purpose {
            Purpose::Open if !path.exists() => return Err(format!("{}: no such file", path.display())),
            Purpose::Open => self.leave(context, Leaving::Open(Some(path.into()))),
            Purpose::Relink(name) => crate::format::storage::file::FileContents::read(path)
                .and_then(|file| self.session.workspace.relink(name, file))
                .map_err(|error| error.to_string())?,
            Purpose::SaveAs(then) => self.save_as(context, path, then.clone()),
            Purpose::Tileset(id) => {
                self.dialog = Some(Dialog::Tileset(
                    super::dialogs::Cutting::of_file(&self.session, *id, path)
                        .map_err(|error| error.to_string())?
                        .into(),
                ))
            }
            Purpose::Export(target) => self.export_to(context, (**target).clone(), path),
            Purpose::ImageLayer => {
                crate::edit::layers::add_image(&mut self.session, path).map_err(|error| error.to_string())?
            }
            Purpose::WalkSheet => crate::edit::objects::import_sheet(&mut self.session, path)
                .map_err(|error| error.to_string())?,
            Purpose::Lut => {
                atmosphere::import_lut(&mut self.session, path).map_err(|error| error.to_string())?
            }
            Purpose::Sprite(index) => atmosphere::import_sprite(&mut self.session, *index, path)
                .map_err(|error| error.to_string())?,
            Purpose::Surface(owner, emissive) => {
                owner.import(&mut self.session, *emissive, path).map_err(|error| error.to_string())?
            }
            Purpose::SequenceExport(shoot) => {
                let (shoot, path, gpu) = (shoot.clone(), path.to_owned(), self.renderer.gpu.clone());
                let (project, map) = (self.session.project().clone(), self.session.map().clone());
                self.start_job(
                    context,
                    format!("Writing {}", path.file_name().unwrap_or_default().display()),
                    true,
                    move || {
                        let mut subject =
                            Subject { project: &project, map: &map, cache: &mut MapCache::default() };
                        shoot.write(&mut Renderer::new(gpu), &mut subject, &path)?;
                        Ok(saying(format!("Wrote {}", path.display())))
                    },
                );
            }
        }
        Ok(())
    }

    /// A dropped image becomes a tileset, and anything else is opened.
    pub fn take_dropped_file(&mut self, context: &egui::Context) {
        let dropped =
            context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        if let Some(path) = dropped.filter(|_| self.dialog.is_none()) {
            let is_image = path
                .extension()
                .is_some_and(|own| IMAGES.iter().any(|known| own.eq_ignore_ascii_case(known)));
            if let Err(why) =
                self.use_path(context, &if is_image { Purpose::Tileset(None) } else { Purpose::Open }, &path)
            {
                self.dialog = Some(Dialog::failure("It could not be opened", why));
            }
        }
    }
}
