//! Reads one file within the size limit, parses it as text or JSON, and writes one file atomically.

use std::borrow::Cow;
use std::io::BufRead;
use std::io::BufReader;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

#[cfg(not(target_arch = "wasm32"))]
use atomic_write_file::AtomicWriteFile;
use serde::de::DeserializeOwned;
use serde_json::error::Category;

use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::{numbers, progress};
use crate::model::limits;

/// A file's bytes, with the path that messages show for it.
#[derive(Clone, Debug)]
pub struct FileContents {
    pub path: PathBuf,
    pub bytes: Cow<'static, [u8]>,
}

/// The CRC-32 and the length of a file's content, which tell two versions of the file apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Fingerprint(pub u32, u32);

impl From<&flate2::Crc> for Fingerprint {
    fn from(crc: &flate2::Crc) -> Self {
        Self(crc.sum(), crc.amount())
    }
}

impl Fingerprint {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        Self::from(&crc)
    }
}

impl FileContents {
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::from_bytes(&self.bytes)
    }
    pub fn read(path: &Path) -> FileResult<Self> {
        let failed = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => Diagnostic::error(path, "no such file"),
            _ => Diagnostic::error(path, format!("cannot be read: {error}")),
        };
        let metadata = std::fs::metadata(path).map_err(failed)?;
        if !metadata.is_file() {
            return Err(Diagnostic::error(path, "is not a file"));
        }
        if metadata.len() > limits::FILE_BYTES {
            return Err(Diagnostic::error(
                path,
                format!("is larger than the limit of {} GiB", limits::FILE_BYTES >> 30),
            ));
        }
        Ok(Self { path: path.into(), bytes: std::fs::read(path).map_err(failed)?.into() })
    }

    /// The file's text, decoded as UTF-8 unless a byte-order mark names another encoding.
    pub fn text(&self) -> FileResult<Cow<'_, str>> {
        match encoding_rs::UTF_8.decode(&self.bytes) {
            (text, _, false) => Ok(text),
            (text, encoding, true) => {
                let line = line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
                Err(self
                    .error(format!("is not {} text. If it is a map, save it as UTF-8", encoding.name()))
                    .at_line(line))
            }
        }
    }

    /// Starts the progress step for reading this file. `count` gives the step's number of parts.
    pub fn begin_reading(&self, count: impl FnOnce() -> usize) {
        progress::begin(
            format_args!("Reading {}", self.path.file_name().unwrap_or_default().display()),
            count,
        );
    }

    pub fn json<T: DeserializeOwned>(&self) -> FileResult<T> {
        self.parse(|text| serde_json::from_str(text))
    }

    /// Like [`Self::json`], but slower, and with progress reports that can cancel it. With `ignores_rest`, any text may
    /// follow the first value.
    pub fn json_with_progress<T: DeserializeOwned>(&self, ignores_rest: bool) -> FileResult<T> {
        self.parse(|text| {
            self.begin_reading(|| text.len());
            let mut json =
                serde_json::Deserializer::from_reader(BufReader::new(progress::Reader(text.as_bytes())));
            let value = T::deserialize(&mut json)?;
            if ignores_rest { Ok(value) } else { json.end().map(|()| value) }
        })
    }

    /// Parses the file's JSON with `read`. After a type error, tries again with whole floats rewritten as
    /// integers.
    pub fn parse<T>(&self, mut read: impl FnMut(&str) -> serde_json::Result<T>) -> FileResult<T> {
        let text = self.text()?;
        read(&text)
            .or_else(|error| {
                error
                    .is_data()
                    .then(|| numbers::floats_to_integers(&text))
                    .flatten()
                    .map_or(Err(error), |whole| read(&whole))
            })
            .map_err(|error| self.json_error(&text, &error))
    }

    /// Turns a JSON error in this file into a diagnostic with a line number.
    pub fn json_error(&self, text: &str, error: &serde_json::Error) -> Diagnostic {
        let (line, column) = (error.line(), error.column());
        let full = error.to_string();
        let cause = full.strip_suffix(&format!(" at line {line} column {column}")).unwrap_or(&full);
        let conflicted =
            text.lines().nth(line.saturating_sub(1)).is_some_and(|line| line.starts_with("<<<<<<<"));
        let message = match error.classify() {
            _ if conflicted => format!(
                "has merge conflict markers. To merge it cell by cell, run `lamplight merge --install` and then `git checkout --merge` on {}",
                self.path.file_name().unwrap_or_default().display()
            ),
            _ if cause.starts_with("recursion limit") => format!(
                "is nested too deeply. The limit for groups of layers is {} deep",
                limits::GROUP_DEPTH
            ),
            Category::Eof if text.trim().is_empty() => "is empty".into(),
            Category::Eof => format!("the JSON is cut short ({cause})"),
            Category::Syntax | Category::Io => format!("is not valid JSON: {cause} at column {column}"),
            Category::Data => format!("{cause} (column {column})"),
        };
        self.error(message).at_line(line)
    }

    pub fn error(&self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(&self.path, message)
    }
}

/// The path of a file in a folder. Fails if a symbolic link would lead out of the folder.
pub fn inside(folder: &Path, name: &str) -> FileResult<PathBuf> {
    let path = folder.join(name);
    let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    let nearest =
        path.ancestors().take_while(|inner| *inner != folder).find(|inner| inner.symlink_metadata().is_ok());
    match nearest.map(real).zip(real(folder)) {
        Some((resolved, folder))
            if !resolved.as_ref().is_some_and(|resolved| resolved.starts_with(&folder)) =>
        {
            Err(Diagnostic::error(&path, "leads out of the chosen folder through a link, and is not written"))
        }
        _ => Ok(path),
    }
}

/// The number of the line that holds a byte of some text. Lines count from 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1
}

/// Resolves a path that `file` refers to, relative to its folder. Tools on Windows write backslashes, which
/// are accepted.
pub fn beside(file: &Path, name: &str) -> PathBuf {
    file.parent().unwrap_or(file).join(name.replace('\\', "/"))
}

/// The relative path that leads from the folder `to` to the file that `name` leads to from the folder `from`. Returns
/// `None` if `name` is not a relative path to something that exists. `to` need not exist yet.
pub fn rebased(name: &str, from: &Path, to: &Path) -> Option<String> {
    let name = Some(PathBuf::from(name.replace('\\', "/")))
        .filter(|name| name.is_relative() && name.components().next().is_some())?;
    let target = dunce::canonicalize(from.join(name)).ok()?;
    Some(path_from(to, &target))
}

/// A path that need not exist, made absolute, with the links in the part of it that exists resolved.
pub fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into());
    let real = |known: &Path| Some(dunce::canonicalize(known).ok()?.join(path.strip_prefix(known).ok()?));
    path.ancestors().find_map(real).map_or(path.clone(), |real| real.components().collect())
}

/// The path that leads from a folder to a file, with forward slashes. Neither need exist.
pub fn path_from(folder: &Path, file: &Path) -> String {
    let (base, target) = (resolved(folder), resolved(file));
    // There is no relative path between two drives.
    let shares_root = target.components().next() == base.components().next();
    let path = pathdiff::diff_paths(&target, base).filter(|_| shares_root).unwrap_or(target);
    Some(path.to_string_lossy().replace('\\', "/")).filter(|path| !path.is_empty()).unwrap_or(".".into())
}

/// A writer that fails at the first byte that differs from what a reader gives.
struct ComparingWriter<R>(R);

impl<R: BufRead> Write for ComparingWriter<R> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let expected = self.0.fill_buf()?;
        let count = expected.len().min(bytes.len());
        if expected[..count] != bytes[..count] {
            return Err(io::ErrorKind::InvalidData.into());
        }
        self.0.consume(count);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whether a file already holds what `content` writes. Neither is held in memory.
pub fn holds(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> bool {
    let Some(Ok(file)) = path.is_file().then(|| std::fs::File::open(path)) else { return false };
    let mut comparer = BufWriter::new(ComparingWriter(BufReader::new(file)));
    content(&mut comparer).and_then(|()| comparer.flush()).is_ok()
        && comparer.get_mut().0.fill_buf().is_ok_and(<[u8]>::is_empty)
}

/// Writes a temporary file, syncs it and renames it, so that a failure leaves the old file whole.
#[cfg(not(target_arch = "wasm32"))]
pub fn write(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> FileResult<()> {
    const BUFFER_BYTES: usize = 1 << 18;
    let attempt = || {
        // Renaming over a link, a device or a pipe would replace it, instead of writing through it.
        let path = &path.canonicalize().unwrap_or_else(|_| path.into());
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("something that is not a file has that name"));
        }
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)?;
        }
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, AtomicWriteFile::open(path)?);
        content(&mut out)?;
        out.into_inner()?.commit()
    };
    attempt().map_err(|error: io::Error| Diagnostic::error(path, format!("cannot be written: {error}")))
}

/// A browser has no files to write.
#[cfg(target_arch = "wasm32")]
pub fn write(path: &Path, _: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> FileResult<()> {
    Err(Diagnostic::error(path, "cannot be written in a browser"))
}
