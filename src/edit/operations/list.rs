//! Replacing an entry of a list by an index that may be out of date.

use crate::edit::error::EditError;
use crate::edit::error::EditResult;

/// Replaces the entry at an index, or with `None`, removes it. `noun` names the entry in the error.
pub(super) fn replace_at<T>(
    list: &mut Vec<T>,
    index: usize,
    new: Option<T>,
    noun: &'static str,
) -> EditResult {
    if index >= list.len() {
        return Err(EditError::NotFound(noun));
    }
    list.splice(index..=index, new);
    Ok(())
}
