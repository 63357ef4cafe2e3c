//! Operations that paint a tileset's normal and emissive images.

use std::path::Path;
use std::sync::Arc;

use image::RgbaImage;

use crate::edit::error::{EditError, EditResult};
use crate::edit::history::edit::Edit;
use crate::edit::history::transaction::Transaction;
use crate::edit::operations::tilesets::{self, SurfaceOwner};
use crate::format::pictures;
use crate::model::art::image::{Cutout, Image};
use crate::model::art::tileset::SurfaceImage;
use crate::model::art::tileset::Surfaces;
use crate::model::change::Document;
use crate::model::project::Project;

impl SurfaceOwner {
    /// The name of the image that the owner's art is cut from, and the owner's own settings.
    fn parts(self, project: &Project) -> Option<(&String, &Surfaces)> {
        let tileset = project.tilesets.get(&self.tileset)?;
        match self.tile {
            Some(at) => tileset
                .tiles
                .get(at.column, at.row)
                .and_then(|tile| Some((tile.image.as_ref()?, &tile.surfaces))),
            None => Some((tileset.image.as_ref()?, &tileset.surfaces)),
        }
    }

    /// The whole image that the owner's art is cut from.
    pub fn art(self, project: &Project) -> Option<Cutout> {
        Some(Cutout::whole(
            project.images.get(self.parts(project)?.0)?,
            project.tilesets.get(&self.tileset)?.color_key,
        ))
    }

    pub fn settings(self, project: &Project) -> Option<&Surfaces> {
        Some(self.parts(project)?.1)
    }

    fn image_name(self, project: &Project, emissive: bool) -> Option<&String> {
        let surfaces = self.parts(project)?.1;
        if emissive { surfaces.emissive.as_ref() } else { surfaces.normal.as_ref() }
    }

    /// The owner's emissive image or its normal image, at the size of its art. It is transparent where there is none.
    pub fn pixels(self, project: &Project, emissive: bool) -> Option<RgbaImage> {
        let [width, height] = self.art(project)?.size;
        let mut pixels = RgbaImage::new(width, height);
        if let Some(old) = self.image_name(project, emissive).and_then(|name| project.images.get(name)) {
            image::imageops::replace(&mut pixels, &old.pixels, 0, 0);
        }
        Some(pixels)
    }
}

/// Replaces the pixels of the owner's emissive image, or of its normal image. An image is made if the owner has none, if
/// it is not a PNG, or if something else shows it too.
pub fn write(
    transaction: &mut Transaction,
    owner: SurfaceOwner,
    emissive: bool,
    pixels: RgbaImage,
) -> EditResult {
    let project = transaction.project();
    let (art, _) = owner.parts(project).ok_or(EditError::NotFound("tileset's image"))?;
    let uses = |name: &String| {
        let in_each = project
            .tilesets
            .values()
            .map(|own| own.clone().image_paths_mut().filter(|path| *path == name).count());
        in_each.sum::<usize>()
    };
    let is_own = |name: &&String| name.to_lowercase().ends_with(".png") && uses(name) == 1;
    let old = owner.image_name(project, emissive).filter(is_own);
    if let Some((name, old)) = old.and_then(|name| Some((name.clone(), project.images.get(name)?))) {
        let image = Image { origin: old.origin.clone(), ..pictures::as_png(pixels) };
        transaction.apply(&Document::Project, [Edit::Image(name, Arc::new(image))]);
        return Ok(());
    }
    let stem = Path::new(art).file_stem().unwrap_or_default().to_string_lossy();
    let wanted = format!("{stem}-{}.png", if emissive { "emissive" } else { "normal" });
    let name = transaction.add_image(Path::new(&wanted), pictures::as_png(pixels));
    let kind = if emissive { SurfaceImage::Emissive } else { SurfaceImage::Normal };
    tilesets::update_surfaces(transaction, owner, |surfaces| *surfaces.image_mut(kind) = Some(name))
}
