//! Follows a model's links. They may lead only to data in the link itself, or to files in the model's folder or below it.

use std::collections::BTreeMap;
use std::path::Path;

use base64::Engine;

use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::storage::file::{self, FileContents};
use crate::format::storage::project_storage;
use crate::model::{limits, references};

type Reader<'a> = Box<dyn Fn(&str) -> FileResult<FileContents> + 'a>;

enum Source<'a> {
    Folder(&'a Path),
    Other(Reader<'a>),
}

/// Why a link gave no bytes.
pub enum LinkError {
    /// The link is not allowed, so the whole model is refused.
    Refused(String),
    Unreadable(String),
}

impl From<LinkError> for String {
    fn from(error: LinkError) -> Self {
        let (LinkError::Refused(cause) | LinkError::Unreadable(cause)) = error;
        cause
    }
}

pub struct Links<'a> {
    source: Source<'a>,
    /// Each file that has been asked for, with its bytes if it could be read.
    pub read: BTreeMap<String, Option<Vec<u8>>>,
    /// The bytes that the model has taken so far.
    bytes: u64,
}

impl<'a> Links<'a> {
    /// The links of the model at `path`.
    pub fn beside(path: &'a Path) -> Self {
        Self { source: Source::Folder(path.parent().unwrap_or(path)), read: BTreeMap::new(), bytes: 0 }
    }

    pub fn from_source(source: impl Fn(&str) -> FileResult<FileContents> + 'a) -> Self {
        Self { source: Source::Other(Box::new(source)), read: BTreeMap::new(), bytes: 0 }
    }

    pub fn read_model(&mut self, path: &Path) -> FileResult<FileContents> {
        self.make_room(path).map_err(|cause| Diagnostic::error(path, cause))?;
        FileContents::read(path)
    }

    fn make_room(&mut self, path: &Path) -> Result<(), String> {
        self.bytes += path.metadata().map_or(0, |file| file.len());
        let is_too_large = self.bytes > limits::MODEL_BYTES;
        if is_too_large {
            Err(format!("is over the limit of {} MiB for a model and its links", limits::MODEL_BYTES >> 20))
        } else {
            Ok(())
        }
    }

    /// The bytes that a URI stands for.
    pub fn follow(&mut self, uri: &str) -> Result<Vec<u8>, LinkError> {
        if let Some(data) = uri.strip_prefix("data:") {
            let decoded = data
                .split_once(";base64,")
                .and_then(|(_, text)| base64::prelude::BASE64_STANDARD.decode(text).ok());
            return decoded.ok_or(LinkError::Unreadable("has embedded data that is not valid Base64".into()));
        }
        let name = references::normal_name(&percent_encoding::percent_decode_str(uri).decode_utf8_lossy());
        let outside = || {
            LinkError::Refused(format!(
                "links to \"{uri}\", which is outside its own folder. Put that file beside the model, or export a GLB"
            ))
        };
        if name.contains(':') || !project_storage::is_inside(&name) {
            return Err(outside());
        }
        let file = match &self.source {
            Source::Folder(folder) => {
                let path = file::inside(folder, &name).map_err(|_| outside())?;
                self.make_room(&path).map_err(LinkError::Refused)?;
                FileContents::read(&path)
            }
            Source::Other(read) => read(&name),
        };
        let bytes = file.map(|file| file.bytes.into_owned());
        self.read.insert(name.clone(), bytes.as_ref().ok().cloned());
        bytes.map_err(|error| LinkError::Unreadable(format!("links to {name}: {}", error.message)))
    }
}
