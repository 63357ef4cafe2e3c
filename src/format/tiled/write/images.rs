//! Copies the project's images into an export, each once.

use std::collections::BTreeMap;
use std::path::Path;

use crate::format::storage::bundle::Bundle;
use crate::format::storage::project_storage;
use crate::model::project::Project;

/// Copies images into a bundle, and remembers the name of each copy by the image's name in the project.
pub struct ImageCopier<'a> {
    project: &'a Project,
    pub bundle: &'a mut Bundle,
    names: BTreeMap<String, String>,
}

impl<'a> ImageCopier<'a> {
    pub fn new(project: &'a Project, bundle: &'a mut Bundle) -> Self {
        Self { project, bundle, names: BTreeMap::new() }
    }

    /// Copies an image, and returns the copy's name. The copy is a PNG, which Tiled reads on every system.
    pub fn copy(&mut self, name: &str) -> String {
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        self.names
            .entry(name.into())
            .or_insert_with(|| match self.project.images.get(name) {
                Some(image) if image.file.starts_with(b"\x89PNG") => {
                    let copy = self.bundle.reserve_shared(
                        "images",
                        &stem,
                        ".png",
                        format!("{name} {:?}", image.size()),
                    );
                    self.bundle.put(&copy, image.file.clone());
                    copy
                }
                Some(image) => self.bundle.add_shared_picture("images", &stem, name, image.pixels.clone()),
                None => {
                    self.bundle.note(format!("{name} is missing, and so is missing from the export too"));
                    project_storage::unique_image_name(Path::new(name), &[])
                }
            })
            .clone()
    }
}
