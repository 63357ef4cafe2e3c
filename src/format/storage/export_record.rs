//! The record that exports keep in their folder. It says which files an export may overwrite, and which map needs each.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::file::{self, FileContents};
use crate::format::diagnostic::FileResult;
use crate::model::export::ExportFormat;

pub const FILE_NAME: &str = ".lamplight-export.json";

#[derive(Default, Serialize, Deserialize)]
pub struct ExportRecord {
    pub project: String,
    /// The files that the project's exports have written here.
    pub files: BTreeSet<String>,
    #[serde(default)]
    pub exports: Vec<Export>,
}

/// The latest export of one map in one format.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Export {
    pub map: String,
    pub format: ExportFormat,
    /// The source of each file that the export needs, by the file's name. Exports share a file if they give it the same
    /// source, which means that either can use what the other writes.
    pub sources: BTreeMap<String, String>,
}

impl ExportRecord {
    /// A project's record in a folder. It is empty if the folder has none, or has another project's.
    pub fn read(folder: &Path, project: &str) -> Self {
        let record = FileContents::read(&folder.join(FILE_NAME)).and_then(|file| file.json::<Self>()).ok();
        record
            .filter(|record| record.project == project)
            .unwrap_or(Self { project: project.into(), ..Self::default() })
    }

    pub fn write(&self, folder: &Path) -> FileResult<()> {
        file::write(&file::inside(folder, FILE_NAME)?, |out| Ok(serde_json::to_writer_pretty(out, self)?))
    }
}
