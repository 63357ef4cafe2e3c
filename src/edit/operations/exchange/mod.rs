//! Operations that bring work from elsewhere into a project: an import or a sync, a choice between the sides of a merge,
//! and what Stand Up made of a copy.

pub mod conflicts;
pub mod import;
pub mod shared_art;
pub mod stand_up;
pub mod sync;
