//! Exports: fits a map to another tool's format, and bakes or records its pictures.
//!
//! `for_tiled` prepares a map for Tiled. `resolve` writes inherited values into cells, and `regrid` redraws art that does not fit
//! the grid. `scene` turns a map into triangles and lamps, for `gltf` and `godot`. A writer in `format` then makes the files.
//! `web` makes a page that plays it. `bake` and `sequence` draw pictures, and `target` runs an export in any format. The folder may use `model`, `format`, `world`,
//! `render` and `runtime`.

pub mod bake;
mod for_tiled;
mod gltf;
mod godot;
mod regrid;
mod resolve;
mod scene;
pub mod sequence;
pub mod target;
pub mod web;

use std::path::Path;

use self::regrid::GridRules;
use crate::format::rift;
use crate::format::storage::bundle::Bundle;
use crate::model::map::Map;
use crate::model::project::Project;

/// Adds the files of a Rift export of a map to a bundle that is meant for `folder`.
fn fill_for_rift(project: &Project, map: &Map, mut bundle: Bundle, folder: &Path) -> Result<Bundle, String> {
    let mut map = resolve::resolve_for_rift(project, map, &mut bundle);
    // Rift has no lit look.
    crate::model::map::layer::for_each_mut(&mut map.settings.layers, &mut |layer| {
        layer.visible &= !layer.lit_only
    });
    let project = regrid::regrid(project, &mut map, GridRules::Rift, &mut bundle)?;
    rift::write(&project, &map, &mut bundle, folder);
    Ok(bundle)
}

#[cfg(test)]
pub fn to_tiled(project: &Project, map: &Map) -> Result<Bundle, String> {
    let mut bundle = Bundle::default();
    for_tiled::fill(project, map, Default::default(), None, &mut bundle).map(|()| bundle)
}

#[cfg(test)]
pub fn to_rift(project: &Project, map: &Map) -> Result<Bundle, String> {
    fill_for_rift(project, map, Bundle::default(), Path::new(""))
}
