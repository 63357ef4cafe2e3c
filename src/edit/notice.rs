//! Status bar messages from commands and tools.

use super::error::EditResult;

/// The result of a command or a tool. Success may come with a line for the status bar.
pub type Feedback = EditResult<Option<Notice>>;

/// A line for the status bar.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
}

impl Notice {
    pub fn info(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_warning: false }
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_warning: true }
    }

    /// The line to show for a result, if any. An error becomes a warning.
    pub fn from_feedback(feedback: Feedback) -> Option<Self> {
        feedback.unwrap_or_else(|error| Some(Self::warning(error.to_string())))
    }
}
