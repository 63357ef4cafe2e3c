//! Output and error reporting that the commands share.

use std::io::Write;

use crate::format::diagnostic::Diagnostic;

/// A failure whose messages have already been printed.
#[derive(Debug, thiserror::Error)]
#[error("see the messages above")]
pub struct Reported;

/// Prints the warnings of a command that went ahead despite them.
pub fn warn(diagnostics: &[Diagnostic]) {
    diagnostics.iter().for_each(|diagnostic| eprintln!("warning: {diagnostic}"));
}

/// Prints a result. Unlike `println!`, it does not panic if the pipe has been closed.
pub fn print(line: impl std::fmt::Display) {
    writeln!(std::io::stdout(), "{line}").ok();
}

/// Arguments that are each valid, but do not go together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadUsage(pub &'static str);
