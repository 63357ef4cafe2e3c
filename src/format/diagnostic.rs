//! Errors and warnings about files. Each says where the problem is, what it is, and what to do.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;

/// The result of reading or writing a file.
pub type FileResult<T> = Result<T, Diagnostic>;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Something is missing or broken. An error makes a check fail.
    Error,
    /// Something may not be what the designer meant.
    Warning,
}

/// A message about a file.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
pub struct Diagnostic {
    pub severity: Severity,
    pub file: PathBuf,
    pub line: Option<usize>,
    pub message: String,
}

impl Diagnostic {
    pub fn error(file: &Path, message: impl fmt::Display) -> Self {
        Self { severity: Severity::Error, file: file.into(), line: None, message: message.to_string() }
    }

    pub fn warning(file: &Path, message: impl fmt::Display) -> Self {
        Self { severity: Severity::Warning, ..Self::error(file, message) }
    }

    pub fn at_line(self, line: usize) -> Self {
        Self { line: (line > 0).then_some(line), ..self }
    }

    /// Appends a sentence that says what happened as a result of the problem.
    pub fn with_consequence(self, consequence: impl fmt::Display) -> Self {
        Self { message: format!("{}. {consequence}", self.message), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.file.display())?;
        if let Some(line) = self.line {
            write!(formatter, ":{line}")?;
        }
        write!(formatter, ": {}", self.message)
    }
}
