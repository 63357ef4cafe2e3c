//! Tests of reading models. `samples` writes the files, and `specification` poses them as the glTF specification says.

mod faults;
mod reading;
pub mod samples;
mod specification;
