//! Asking the designer for a path, and acting on the answer.

use std::path::{Path, PathBuf};

use super::state::EditorState;
use crate::edit::commands::layers;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::inference::character_presets::Preset;
use crate::edit::inference::grade_match;
use crate::edit::operations::lighting::atmospheres::Source;
use crate::edit::operations::lighting::lights;
use crate::edit::operations::maps;
use crate::edit::operations::maps::characters;
use crate::edit::operations::maps::models;
use crate::edit::operations::{atmosphere, tilesets};
use crate::edit::tools::solids::prop;
use crate::editor::commands::path_purpose::CloseAction;
use crate::editor::commands::path_purpose::IMAGES;
use crate::editor::commands::path_purpose::ModelUse;
use crate::editor::commands::path_purpose::PathPurpose;
use crate::editor::dialogs::Dialog;
use crate::editor::dialogs::path_chooser::PathChooser;
use crate::editor::dialogs::tileset_grid::TilesetGridDialog;
use crate::format::storage::file::FileContents;
use crate::format::storage::project_storage::{MAP_SUFFIX, PROJECT_FILE};
use crate::model::art::image::Image;
use crate::model::items::collection::ItemKind;
use crate::model::mesh::asset;
use crate::render::gpu::GpuError;
use crate::world::scene::{Options, ViewParams};

impl EditorState {
    fn path_chooser(&self, purpose: PathPurpose) -> PathChooser {
        let origin = self.session.workspace.loaded().storage.origin();
        let beside_project =
            origin.and_then(|path| Some(std::path::absolute(path.join("")).ok()?.parent()?.to_owned()));
        let folder = beside_project.or_else(std::env::home_dir).unwrap_or_default();
        let request =
            purpose.request(&self.session.project().settings.name, &self.session.map().settings.name);
        PathChooser::new(purpose, folder, request)
    }

    pub(super) fn choose_path(&mut self, context: &egui::Context, purpose: PathPurpose) {
        let mut chooser = self.path_chooser(purpose);
        if !self.preferences.own_dialogs {
            chooser.ask_system(context);
        }
        self.dialog = Some(Dialog::Path(chooser));
    }

    /// Asks for a path again in the built-in dialog, which shows why the previous path was rejected.
    pub(super) fn choose_path_again(&mut self, purpose: PathPurpose, reason: String) {
        let mut chooser = self.path_chooser(purpose);
        chooser.refuse(reason);
        self.dialog = Some(Dialog::Path(chooser));
    }

    /// Closes the path dialog and uses the chosen path. On failure, the dialog stays open and shows the error.
    pub(super) fn answer_path_dialog(&mut self, purpose: &PathPurpose, path: &Path) {
        let dialog = self.dialog.take();
        if let (Err(error), Some(Dialog::Path(mut chooser))) = (self.use_path(purpose, path), dialog) {
            chooser.refuse(error.to_string());
            self.dialog = Some(Dialog::Path(chooser));
        }
    }

    pub fn use_path(&mut self, purpose: &PathPurpose, path: &Path) -> EditResult {
        let session = &mut self.session;
        match purpose {
            PathPurpose::Open | PathPurpose::Import if !path.exists() => {
                return Err(EditError::refused(format!("{}: no such file", path.display())));
            }
            PathPurpose::Open => self.leave(CloseAction::Open(Some(path.into()))),
            PathPurpose::Import if asset::is_model_file(path) => self.import_model(path, ModelUse::Brush)?,
            PathPurpose::Model(user) => self.import_model(path, *user)?,
            PathPurpose::Import => self.import_files(vec![path.into()]),
            PathPurpose::SaveAs(then) => self.save_as(path, then.clone()),
            PathPurpose::Export(target) => self.export_to((**target).clone(), path)?,
            PathPurpose::SequenceExport(sequence) => self.export_sequence((**sequence).clone(), path),
            PathPurpose::Tileset(id) => {
                self.dialog = Some(Dialog::Tileset(TilesetGridDialog::for_file(session, *id, path)?.into()))
            }
            PathPurpose::Relink(name) => session.workspace.relink(name, FileContents::read(path)?)?,
            PathPurpose::ImageLayer => layers::add_image(session, path)?,
            PathPurpose::HeightImage => session
                .edit("Set height image", |transaction| maps::import_height_image(transaction, path))?,
            PathPurpose::WalkSheet => {
                let ids = session.selected(ItemKind::Object).to_vec();
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let guess = |image: &Image| Preset::guess(&image.pixels, &name).layout(&image.pixels);
                session.edit("Set sheet", |transaction| characters::import(transaction, &ids, path, guess))?
            }
            PathPurpose::Pattern(target) => session
                .edit("Set pattern image", |transaction| lights::import_pattern(transaction, target, path))?,
            PathPurpose::Atmosphere => self.panels.atmosphere.offer(Source::read(path)?),
            PathPurpose::Reference => self.match_grade(path)?,
            PathPurpose::Lut => session
                .edit("Import look-up table", |transaction| atmosphere::import_lut(transaction, path))?,
            PathPurpose::Sprite(index) => session.edit("Set particle image", |transaction| {
                atmosphere::import_particle_image(transaction, *index, path)
            })?,
            PathPurpose::Surface(owner, kind) => session.edit("Set image", |transaction| {
                tilesets::import_surface_image(transaction, *owner, *kind, path)
            })?,
        }
        Ok(())
    }

    fn import_model(&mut self, path: &Path, user: ModelUse) -> EditResult {
        let session = &mut self.session;
        let name = session.workspace.import_model(path)?;
        let [props, objects] = [ItemKind::Prop, ItemKind::Object].map(|kind| session.selected(kind).to_vec());
        match user {
            ModelUse::Brush => {
                prop::choose_model(session, &name)?;
                self.toolbox.choose(session, prop::PROP);
            }
            ModelUse::Props => {
                session.edit("Set model", |transaction| models::set_for_props(transaction, &props, &name))?
            }
            ModelUse::Characters => session.edit("Set model", |transaction| {
                models::set_for_characters(transaction, &objects, Some(&name))
            })?,
        }
        match self.session.project().models[&name].warnings.first() {
            Some(warning) => self.warn(format!("{name} {warning}")),
            None => self.say(format!("Imported {name}")),
        }
        Ok(())
    }

    /// Grades the hour that the active viewport shows like a picture.
    fn match_grade(&mut self, path: &Path) -> EditResult {
        let reference = FileContents::read(path)?.into_image()?;
        let ungraded = self.view.with_frame(self.view.active, &self.session, |view, params| {
            let options = &Options {
                look: None,
                debug: None,
                false_color: false,
                post: false,
                ..params.options.clone()
            };
            let (renderer, params) = (&mut self.graphics.renderer, &ViewParams { options, ..*params });
            let (mut picture, _) = view.capture(renderer, params)?;
            // The empty space round the map is no part of its look.
            let mut alphas = picture.pixels_mut().map(|pixel| &mut pixel[3]);
            let opacity = |point: Option<glam::Vec3>| 255 * u8::from(point.is_some());
            view.capture_points(renderer, params, opacity, |band| {
                band.iter().zip(&mut alphas).for_each(|(own, alpha)| *alpha = *own)
            })?;
            Ok::<_, GpuError>(picture)
        });
        let ungraded = ungraded.map_err(|error| EditError::refused(error.to_string()))?;
        let wanted = grade_match::fit(&ungraded, &reference.pixels);
        let wanted = wanted.ok_or_else(|| {
            EditError::refused(format!(
                "{} is wholly transparent, or nothing is painted in view",
                path.display()
            ))
        })?;
        let moment = &self.view.clock.moment;
        self.session.edit("Match grade", |transaction| atmosphere::match_grade(transaction, moment, &wanted))
    }

    /// Handles files that are dropped on the window. An image becomes a tileset, a 3D model is imported, and a Lamplight project or map is opened.
    /// Other tools' files join the project, or are opened if the project has not been saved.
    pub(super) fn take_dropped_files(&mut self, context: &egui::Context) {
        let dropped: Vec<PathBuf> = context
            .input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        let (models, dropped): (Vec<_>, Vec<_>) = dropped
            .into_iter()
            .filter(|_| self.dialog.is_none())
            .partition(|path| asset::is_model_file(path));
        for path in models {
            if let Err(error) = self.import_model(&path, ModelUse::Brush) {
                self.fail("The model could not be imported", error);
            }
        }
        let Some(path) = dropped.first().cloned() else { return };
        let is_image =
            path.extension().is_some_and(|own| IMAGES.iter().any(|known| own.eq_ignore_ascii_case(known)));
        let is_native = path.join(PROJECT_FILE).exists()
            || path.ends_with(PROJECT_FILE)
            || path.to_string_lossy().ends_with(MAP_SUFFIX);
        let is_tileset = path.extension().is_some_and(|own| own == "tsx" || own == "tsj");
        if !is_image
            && !is_native
            && (dropped.len() > 1 || is_tileset || !self.session.workspace.needs_folder())
        {
            return self.import_files(dropped);
        }
        let purpose = if is_image { PathPurpose::Tileset(None) } else { PathPurpose::Open };
        if let Err(error) = self.use_path(&purpose, &path) {
            self.fail("The file could not be opened", error);
        }
    }
}
