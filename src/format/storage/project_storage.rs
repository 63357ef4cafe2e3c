//! The location of a project's files, and the rules for naming them.

use super::pack::Pack;
use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::file::FileContents;
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::model::mesh::asset::Model;

/// The file that makes a folder a project.
pub const PROJECT_FILE: &str = "lamplight.json";
/// The ending of every map's file name.
pub const MAP_SUFFIX: &str = ".map.json";

/// The endings of the file names of prefabs and saved stamps, both of which are small maps.
pub const PREFAB_SUFFIX: &str = ".prefab.json";
pub const STAMP_SUFFIX: &str = ".stamp.json";
/// The ending of the name of a file that holds a map as it was last imported.
pub const SOURCE_SUFFIX: &str = ".source.json";
/// The ending of the name of a file that holds one of Tiled's automapping rule maps.
pub const RULES_SUFFIX: &str = ".rules.json";
/// The ending of a script's file name.
pub const SCRIPT_SUFFIX: &str = ".rhai";
/// The folder that a deleted map's file is moved to.
pub const TRASH: &str = ".trash";

/// The customary endings of the file names of tilesets and atmospheres.
pub const TILESET_SUFFIX: &str = ".tileset.json";
pub const ATMOSPHERE_SUFFIX: &str = ".atmosphere.json";

static SAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/projects/riverside");
const SAMPLE_ORIGIN: &str = "sample";

/// The location of a project's files.
#[derive(Clone, Debug, PartialEq)]
pub enum ProjectStorage {
    Folder(PathBuf),
    /// The files are in memory, and cannot be written. They are the sample's, a ZIP file's or a game's own.
    Packed(Arc<Pack>),
    /// The project has no folder yet. It was imported from this file of another tool, which is never written.
    Imported(PathBuf),
    /// The project has no folder yet, because it has just been created.
    New,
}

impl ProjectStorage {
    /// The sample project, which is embedded in the program.
    pub fn sample() -> Self {
        let files = SAMPLE.files().chain(SAMPLE.dirs().flat_map(Dir::files));
        Self::packed(
            Path::new(SAMPLE_ORIGIN),
            files.map(|file| (name_of(file.path()), file.contents().into())),
        )
    }

    /// Files by name. Messages show them as if they were in the folder `origin`.
    pub fn packed(origin: &Path, files: impl IntoIterator<Item = (String, Cow<'static, [u8]>)>) -> Self {
        Self::Packed(Pack::new(origin, files, PROJECT_FILE).into())
    }

    pub fn is_sample(&self) -> bool {
        matches!(self, Self::Packed(pack) if pack.origin == Path::new(SAMPLE_ORIGIN))
    }

    /// The folder or the file that opens the project again.
    pub fn origin(&self) -> Option<&Path> {
        match self {
            Self::Folder(path) | Self::Imported(path) => Some(path),
            Self::Packed(pack) if !self.is_sample() => Some(&pack.origin),
            Self::Packed(_) | Self::New => None,
        }
    }

    /// The path of one of the project's files, which is also the path that messages show.
    pub fn path_of(&self, name: &str) -> PathBuf {
        match self {
            Self::Folder(folder) => folder.join(name.replace('\\', "/")),
            Self::Packed(pack) => pack.origin.join(name),
            Self::Imported(source) => source.clone(),
            Self::New => name.into(),
        }
    }

    /// The folder that the project's properties name files from, if the project is on disk.
    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::Folder(folder) => Some(folder),
            Self::Imported(source) => source.parent(),
            Self::Packed(_) | Self::New => None,
        }
    }

    pub fn read(&self, name: &str) -> FileResult<FileContents> {
        let path = self.path_of(name);
        let packed = match self {
            Self::Folder(_) => return FileContents::read(&path),
            Self::Packed(pack) => pack.get(name),
            Self::Imported(_) | Self::New => None,
        };
        match packed {
            Some(bytes) => Ok(FileContents { path, bytes: bytes.clone() }),
            None => Err(Diagnostic::error(&path, "no such file")),
        }
    }

    /// The sorted names of the files that end in any of `suffixes`. Hidden folders and nested projects are
    /// left out.
    pub fn names_ending(&self, suffixes: &[&str]) -> Vec<String> {
        let mut names: Vec<String> = match self {
            Self::Folder(folder) => walkdir::WalkDir::new(folder.join("."))
                .min_depth(1)
                .into_iter()
                .filter_entry(|entry| {
                    !entry.file_name().to_string_lossy().starts_with('.')
                        && !entry.path().join(PROJECT_FILE).exists()
                })
                .filter_map(|entry| Some(name_of(entry.ok()?.path().strip_prefix(folder.join(".")).ok()?)))
                .collect(),
            Self::Packed(pack) => {
                let nested = Vec::from_iter(
                    pack.names()
                        .filter_map(|name| name.strip_suffix(PROJECT_FILE))
                        .filter(|folder| folder.ends_with('/')),
                );
                let is_hidden = |name: &str| name.split('/').any(|part| part.starts_with('.'));
                pack.names()
                    .filter(|name| !is_hidden(name) && !nested.iter().any(|folder| name.starts_with(folder)))
                    .cloned()
                    .collect()
            }
            Self::Imported(_) | Self::New => Vec::new(),
        };
        names.retain(|name| suffixes.iter().any(|suffix| name.to_lowercase().ends_with(suffix)));
        names.sort();
        names
    }
}

/// Whether a file name is that of a map that nobody plays: a prefab, a saved stamp, a rule map, or a map as it was last imported.
pub fn is_in_library(name: &str) -> bool {
    [PREFAB_SUFFIX, STAMP_SUFFIX, RULES_SUFFIX, SOURCE_SUFFIX]
        .iter()
        .any(|suffix| name.to_lowercase().ends_with(suffix))
}

/// Whether a file name is that of a map as it was last imported. Such a file is loaded only to sync or to copy it.
#[cfg(feature = "editor")]
pub fn is_imported_copy(name: &str) -> bool {
    name.to_lowercase().ends_with(SOURCE_SUFFIX)
}

/// A relative path with forward slashes, as project files write it.
pub fn name_of(path: &Path) -> String {
    let parts: Vec<_> = path.components().map(|part| part.as_os_str().to_string_lossy()).collect();
    parts.join("/")
}

/// Whether a name from a project file stays inside the project's folder.
pub fn is_inside(name: &str) -> bool {
    let path = PathBuf::from(name.replace('\\', "/"));
    path.file_name().is_some()
        && path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// A name for a new file, based on `text`, that is valid on every system and is not in `taken`.
pub fn unique_name(folder: &str, text: &str, suffix: &str, taken: &[&str]) -> String {
    // Some file systems ignore case.
    unique_name_by(folder, text, suffix, |name| {
        taken.iter().any(|other| other.to_lowercase() == name.to_lowercase())
    })
}

/// Like [`unique_name`], with a function that says whether a name is taken.
pub fn unique_name_by(folder: &str, text: &str, suffix: &str, is_taken: impl Fn(&str) -> bool) -> String {
    const LONGEST_STEM: usize = 48;
    let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "-" };
    let short: String = text.chars().take(LONGEST_STEM).collect();
    let clean = sanitize_filename::sanitize_with_options(short, options);
    let stem = Some(clean.trim_matches(['.', ' ', '-'])).filter(|stem| !stem.is_empty()).unwrap_or("unnamed");
    let mut name = format!("{folder}/{stem}{suffix}");
    for copy in 2.. {
        if !is_taken(&name) {
            break;
        }
        name = format!("{folder}/{stem}-{copy}{suffix}");
    }
    name
}

/// A name under `images/` for a copy of an image file.
pub fn unique_image_name(source: &Path, taken: &[&str]) -> String {
    let stem = source.file_stem().unwrap_or_default().to_string_lossy();
    let extension = source.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let extension: String = extension.chars().filter(char::is_ascii_alphanumeric).collect();
    // Aseprite files are stored as PNGs, which any loader can read.
    let extension = if extension.starts_with("ase") { "png".into() } else { extension };
    let suffix = if extension.is_empty() { extension } else { format!(".{extension}") };
    unique_name("images", &stem, &suffix, taken)
}

/// A name under `models/` for a copy of a model's file. A model that links to other files gets a folder of its own.
pub fn unique_model_name(source: &Path, model: &Model, taken: &[&str]) -> String {
    let stem = source.file_stem().unwrap_or_default().to_string_lossy();
    let extension = source.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let suffix = format!(".{}", String::from_iter(extension.chars().filter(char::is_ascii_alphanumeric)));
    if model.links.is_empty() {
        return unique_name("models", &stem, &suffix, taken);
    }
    let is_taken = |folder: &str| {
        taken
            .iter()
            .any(|name| format!("{name}/").to_lowercase().starts_with(&format!("{folder}/").to_lowercase()))
    };
    unique_name(&unique_name_by("models", &stem, "", is_taken), &stem, &suffix, &[])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_makes_a_name_inside_its_folder() {
        for text in ["../../etc/passwd", "a\\b:c", "", "..", "CON", "水 の", &"é".repeat(500)] {
            let name = unique_name("maps", text, MAP_SUFFIX, &[]);
            assert!(is_inside(&name) && name.matches('/').count() == 1 && name.len() < 255, "{name}");
        }
    }

    #[test]
    fn names_that_differ_only_in_case_are_kept_apart() {
        assert_eq!(unique_name("maps", "Town", ".x", &["maps/town.x"]), "maps/Town-2.x");
    }
}
