//! Makes a map fit another tool's format, and writes it.

pub mod bake;
mod regrid;
mod resolve;
pub mod sequence;
pub mod target;

use self::regrid::Strictness;
use crate::format::storage::bundle::Bundle;
use crate::format::{rift, tiled};
use crate::model::map::Map;
use crate::model::project::Project;

pub fn to_tiled(project: &Project, map: &Map) -> Result<Bundle, String> {
    let (mut bundle, mut map) = (Bundle::default(), map.clone());
    let project = regrid::regrid(project, &mut map, Strictness::Tiled, &mut bundle)?;
    tiled::write(&project, &map, &mut bundle)?;
    bundle.note("Tiled has no light or height. They travel as \"lamplight:\" properties and a hidden layer; the atmosphere stays behind");
    Ok(bundle)
}

pub fn to_rift(project: &Project, map: &Map) -> Result<Bundle, String> {
    let mut bundle = Bundle::default();
    let mut map = resolve::resolved(project, map, &mut bundle);
    let project = regrid::regrid(project, &mut map, Strictness::Rift, &mut bundle)?;
    rift::write(&project, &map, &mut bundle);
    Ok(bundle)
}
