//! Copies the project's images into an export, each once.

use std::collections::BTreeMap;
use std::path::Path;

use crate::format::pictures;
use crate::format::storage::bundle::Bundle;
use crate::format::storage::project_storage;
use crate::model::art::image::Cutout;
use crate::model::project::Project;

/// Copies images into a bundle.
pub struct ImageCopier<'a> {
    project: &'a Project,
    pub bundle: &'a mut Bundle,
    /// The name of each copy, by its source.
    names: BTreeMap<String, String>,
}

impl<'a> ImageCopier<'a> {
    pub fn new(project: &'a Project, bundle: &'a mut Bundle) -> Self {
        Self { project, bundle, names: BTreeMap::new() }
    }

    pub fn size_of(&self, name: &str) -> Option<[u32; 2]> {
        self.project.images.get(name).map(|image| image.size())
    }

    /// Copies an image, and returns the copy's name. The copy is a PNG, which Tiled reads on every system.
    pub fn copy(&mut self, name: &str) -> String {
        self.copy_changed(name, None, None)
    }

    /// Like [`Self::copy`], but cuts or widens the image to `size`. It also clears the colour key, which few engines read.
    pub fn copy_changed(&mut self, name: &str, color_key: Option<[u8; 3]>, size: Option<[u32; 2]>) -> String {
        let Some(image) = self.project.images.get(name).cloned() else {
            let copy = project_storage::unique_image_name(Path::new(name), &[]);
            self.bundle.note(format!("{name} is missing. Put it at {copy} in the export"));
            return copy;
        };
        let size = size.unwrap_or(image.size());
        let source =
            format!("{name} {size:?}{}", color_key.map(|key| format!(" {key:?}")).unwrap_or_default());
        let add = || {
            let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
            let copy = self.bundle.reserve_shared("images", &stem, ".png", source.clone());
            if image.file.starts_with(b"\x89PNG") && size == image.size() && color_key.is_none() {
                self.bundle.put_with(&copy, move |out| out.write_all(&image.file));
            } else {
                self.bundle.put_with(&copy, move |out| {
                    let pixels = pictures::with_size(&Cutout::whole(&image, color_key).pixels(), size);
                    out.write_all(&pictures::as_png(pixels).file)
                });
            }
            copy
        };
        self.names.entry(source.clone()).or_insert_with(add).clone()
    }
}
