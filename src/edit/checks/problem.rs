//! A problem that a check found.

use serde::Serialize;

use crate::format::diagnostic::Diagnostic;
use crate::format::diagnostic::Severity;
use crate::model::space::CellPos;

/// A diagnostic, with the map cell that it concerns, if any.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Problem {
    #[serde(flatten)]
    pub diagnostic: Diagnostic,
    /// The cell's column and row.
    pub cell: Option<[i32; 2]>,
}

/// Collects the problems of one file.
pub(super) struct Findings {
    pub file: std::path::PathBuf,
    pub problems: Vec<Problem>,
}

impl Findings {
    pub fn add(&mut self, severity: Severity, cell: Option<CellPos>, message: impl std::fmt::Display) {
        let place = cell.map(|cell| format!("cell {}, {}: ", cell.x, cell.y)).unwrap_or_default();
        let diagnostic =
            Diagnostic { severity, ..Diagnostic::error(&self.file, format!("{place}{message}")) };
        self.problems.push(Problem { diagnostic, cell: cell.map(|cell| [cell.x, cell.y]) });
    }
}
