//! Assigns layer roles, which other tools do not have.

use crate::format::collision;
use crate::model::id::Id;
use crate::model::map::Map;
use crate::model::map::layer::{self, Layer, LayerKind, LayerRole};
use crate::model::project::Project;

const OVERHEAD: [&str; 4] = ["above", "over", "foreground", "top"];

/// The bottom tile layer becomes ground. From the top down, layers become foreground for as long as their names suggest
/// it. Object layers and collision markers take no part in that. The draw order does not change.
pub fn assign_roles(project: &Project, map: &mut Map) {
    let layers = map.settings.all_layers();
    let visible: Vec<&Layer> =
        layers.iter().filter(|nested| nested.visible).map(|nested| nested.layer).collect();
    let is_overhead =
        |layer: &&Layer| OVERHEAD.iter().any(|word| layer.name.to_lowercase().starts_with(word));
    let findings = if visible.iter().any(is_overhead) { collision::find(project, map) } else { Vec::new() };
    let is_marker =
        |layer: &Layer| findings.iter().any(|finding| finding.layer == layer.id && finding.shows_markers);
    let mut art = visible.clone();
    art.retain(|layer| matches!(layer.kind, LayerKind::Tiles | LayerKind::Image) && !is_marker(layer));
    let lowest_overhead =
        art.iter().skip(1).rev().copied().take_while(is_overhead).last().map(|layer| layer.id);
    let above = visible.iter().skip_while(|layer| Some(layer.id) != lowest_overhead);
    let overhead: Vec<Id> =
        above.filter(|layer| layer.kind != LayerKind::Group).map(|layer| layer.id).collect();
    let ground = art.iter().find(|layer| layer.kind == LayerKind::Tiles).map(|layer| layer.id);
    layer::for_each_mut(&mut map.settings.layers, &mut |layer| {
        if overhead.contains(&layer.id) {
            layer.role = LayerRole::Foreground;
        } else if ground == Some(layer.id) {
            layer.role = LayerRole::Ground;
        }
    });
}
