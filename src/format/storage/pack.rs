//! A project's files in memory, and the ZIP file that packs them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::model::limits;

/// The files of a project that has no folder.
#[derive(Debug, PartialEq)]
pub struct Pack {
    /// What messages show in place of the project's folder.
    pub origin: PathBuf,
    files: BTreeMap<String, Cow<'static, [u8]>>,
}

impl Pack {
    /// The project is the outermost folder among `files` that has a file named `project_file`, because a folder that is
    /// zipped usually keeps its own name.
    pub fn new(
        origin: &Path,
        files: impl IntoIterator<Item = (String, Cow<'static, [u8]>)>,
        project_file: &str,
    ) -> Self {
        let files = BTreeMap::from_iter(files.into_iter().map(|(name, bytes)| (normal_name(&name), bytes)));
        let folders = files.keys().filter_map(|name| name.strip_suffix(project_file));
        let root = folders
            .filter(|folder| folder.is_empty() || folder.ends_with('/'))
            .min_by_key(|folder| folder.len());
        let root = root.unwrap_or_default().to_owned();
        let inside =
            files.into_iter().filter_map(|(name, bytes)| Some((name.strip_prefix(&root)?.to_owned(), bytes)));
        Self { origin: origin.into(), files: inside.collect() }
    }

    pub fn get(&self, name: &str) -> Option<&Cow<'static, [u8]>> {
        self.files.get(&normal_name(name))
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.files.keys()
    }
}

fn normal_name(name: &str) -> String {
    Vec::from_iter(name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."))).join("/")
}

/// Whether bytes start as a ZIP file does.
pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK")
}

/// The files in a ZIP file, by name. Messages call it `path`.
pub fn unzip(path: &Path, bytes: &[u8]) -> FileResult<Vec<(String, Cow<'static, [u8]>)>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))
        .map_err(|error| Diagnostic::error(path, format!("is damaged, or is not a ZIP file: {error}")))?;
    let sizes = (0..archive.len()).filter_map(|index| Some(archive.by_index_raw(index).ok()?.size()));
    if sizes.fold(0, u64::saturating_add) > limits::FILE_BYTES {
        return Err(Diagnostic::error(
            path,
            format!("unpacks to more than the limit of {} GiB", limits::FILE_BYTES >> 30),
        ));
    }
    let names =
        Vec::from_iter(archive.file_names().map(|name| name.map(Cow::into_owned).unwrap_or_default()));
    let unpack = |(index, name): (usize, String)| {
        let mut content = Vec::new();
        let read = archive.by_index(index).map_err(std::io::Error::from).and_then(|entry| {
            // The one byte more makes the reader reach the end, where it compares the checksum.
            let size = entry.size();
            (entry.take(size + 1).read_to_end(&mut content)? as u64 == size)
                .then_some(())
                .ok_or_else(|| std::io::Error::other("its length is not the stated one"))
        });
        match read {
            Ok(()) => Ok((name, content.into())),
            Err(error) => {
                Err(Diagnostic::error(&path.join(normal_name(&name)), format!("cannot be unpacked: {error}")))
            }
        }
    };
    names.into_iter().enumerate().filter(|(_, name)| !name.ends_with(['/', '\\'])).map(unpack).collect()
}

/// A ZIP file that depends only on the names and the contents of the files.
pub fn zip(files: &BTreeMap<String, Vec<u8>>) -> std::io::Result<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, zip::write::SimpleFileOptions::default())?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
