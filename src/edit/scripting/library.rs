//! The scripts that come with Lamplight, and those in a project's `scripts` folder.

use crate::format::diagnostic::FileResult;
use crate::format::storage::file::FileContents;
use crate::format::storage::project_storage::{ProjectStorage, SCRIPT_SUFFIX};

const FOLDER: &str = "scripts/";
const BUILT_IN: [(&str, &str); 3] = [
    ("lamps-along-a-path.rhai", include_str!("../../../assets/scripts/lamps-along-a-path.rhai")),
    ("block-the-water.rhai", include_str!("../../../assets/scripts/block-the-water.rhai")),
    ("list-the-doors.rhai", include_str!("../../../assets/scripts/list-the-doors.rhai")),
];

/// The names of the built-in scripts, and then of the project's own.
pub fn names(storage: &ProjectStorage) -> [Vec<String>; 2] {
    let mut own = storage.names_ending(&[SCRIPT_SUFFIX]);
    own.retain(|name| name.starts_with(FOLDER));
    [BUILT_IN.map(|(name, _)| name.into()).into(), own]
}

/// A script's name as a menu shows it.
pub fn title(name: &str) -> String {
    let words = name.trim_start_matches(FOLDER).trim_end_matches(SCRIPT_SUFFIX).replace(['-', '_'], " ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn read(storage: &ProjectStorage, name: &str) -> FileResult<FileContents> {
    match BUILT_IN.iter().find(|(own, _)| *own == name) {
        Some((_, text)) => Ok(FileContents { path: name.into(), bytes: text.as_bytes().into() }),
        None => storage.read(name),
    }
}
