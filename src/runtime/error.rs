//! The runtime's one error type.

use crate::format::diagnostic::Diagnostic;
use crate::render::gpu::GpuError;

/// Why something could not be opened or drawn. Its text is written for the user.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Cause>);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error(transparent)]
    File(#[from] Diagnostic),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error("there is no weather named \"{name}\". The map's atmosphere has: {known}")]
    Weather { name: String, known: String },
    #[error("there is no light group named \"{name}\". The map has: {known:?}")]
    LightGroup { name: String, known: Vec<String> },
    #[error("there is no camera named \"{name}\". The map has: {known}")]
    Camera { name: String, known: String },
    #[error(
        "no window can be opened: {0}. Run it on a desktop or under `xvfb-run`, or draw to a file with `lamplight render MAP -o OUT.png`"
    )]
    Display(String),
    #[error(
        "an image needs four bytes for each pixel and sides from 1 to 16384, and a level holds 65536 of them"
    )]
    Image,
    #[error("{0}")]
    Refused(String),
}

impl Error {
    pub(crate) fn new(cause: impl Into<Cause>) -> Self {
        Self(Box::new(cause.into()))
    }

    /// Refuses what a game asked for.
    pub(crate) fn refused(message: impl Into<String>) -> Self {
        Self::new(Cause::Refused(message.into()))
    }

    /// Wraps an error of the window system, without the source location that its text starts with.
    pub(crate) fn display(message: impl ToString) -> Self {
        let message = message.to_string();
        let cause = message
            .split_once(".rs:")
            .and_then(|(_, rest)| rest.split_once(": "))
            .map_or(message.as_str(), |(_, cause)| cause);
        Self::new(Cause::Display(cause.trim_end_matches('.').into()))
    }
}
