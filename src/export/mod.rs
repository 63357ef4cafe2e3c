//! Exports: fits a map to another tool's format, and bakes or records its pictures.
//!
//! `resolve` writes inherited values into cells, and `regrid` redraws art that does not fit the grid. A writer in
//! `format` then turns the result into files. `bake` and `sequence` draw pictures, and `target` runs an export in
//! any format. The folder may use `model`, `format`, `world`, `render` and `runtime`.

pub mod bake;
mod regrid;
mod resolve;
pub mod sequence;
pub mod target;

use self::regrid::GridRules;
use crate::format::storage::bundle::Bundle;
use crate::format::{rift, tiled};
use crate::model::map::Map;
use crate::model::project::Project;

/// The files of a Tiled export of a map, in memory.
pub fn to_tiled(project: &Project, map: &Map) -> Result<Bundle, String> {
    let mut bundle = Bundle::default();
    let mut map = map.clone();
    let project = regrid::regrid(project, &mut map, GridRules::Tiled, &mut bundle)?;
    tiled::write(&project, &map, &mut bundle)?;
    bundle.note("Tiled has no light or height. They travel as \"lamplight:\" properties and a hidden layer; the atmosphere stays behind");
    Ok(bundle)
}

/// The files of a Rift export of a map, in memory.
pub fn to_rift(project: &Project, map: &Map) -> Result<Bundle, String> {
    let mut bundle = Bundle::default();
    let mut map = resolve::resolve_for_rift(project, map, &mut bundle);
    let project = regrid::regrid(project, &mut map, GridRules::Rift, &mut bundle)?;
    rift::write(&project, &map, &mut bundle);
    Ok(bundle)
}
