//! A model's file, with the mesh that was read from it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::geometry::Mesh;

/// The extensions of the model files that Lamplight reads.
pub const EXTENSIONS: &[&str] = &["glb", "gltf", "vox"];

pub fn is_model_file(path: impl AsRef<Path>) -> bool {
    path.as_ref()
        .extension()
        .is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// A model's file, with the mesh that was read from it.
#[derive(Clone)]
pub struct Model {
    pub mesh: Mesh,
    /// The file's bytes as they were read, so that a copy of the project has the same bytes.
    pub file: Vec<u8>,
    /// The bytes of each file that the model links to, by its path from the model's folder. A missing image has none.
    pub links: BTreeMap<String, Option<Vec<u8>>>,
    /// The path that the file was read from.
    pub origin: PathBuf,
    /// Sentences about what the file has and the mesh leaves out.
    pub warnings: Vec<String>,
}

impl std::fmt::Debug for Model {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Model({})", self.origin.display())
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        (&self.file, &self.links) == (&other.file, &other.links)
    }
}

/// The project's name for a file that the model `name` links to.
pub fn linked_name(name: &str, link: &str) -> String {
    name.rsplit_once(['/', '\\']).map_or(link.into(), |(folder, _)| format!("{folder}/{link}"))
}

impl Model {
    /// The name and the bytes of each of the model's files, in a project that has the model as `name`.
    pub fn files(&self, name: &str) -> impl Iterator<Item = (String, Option<&[u8]>)> {
        let links = self.links.iter().map(move |(link, bytes)| (linked_name(name, link), bytes.as_deref()));
        std::iter::once((name.to_owned(), Some(self.file.as_slice()))).chain(links)
    }

    /// The paths that the [files](Self::files) were read from, in the same order.
    pub fn origins(&self) -> impl Iterator<Item = PathBuf> {
        std::iter::once(self.origin.clone())
            .chain(self.links.keys().map(|link| self.origin.with_file_name(link)))
    }
}
