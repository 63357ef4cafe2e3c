//! Checks that the parts of bodies and structures can be built.

use super::problem::Findings;
use crate::format::diagnostic::Severity;
use crate::model::items::item::Placed;
use crate::model::map::cell::TilesetId;
use crate::model::project::Project;
use crate::world::query::map_query::MapQuery;

const CONSEQUENCE: &str = "It is drawn as a card until that is mended in the Shape panel or the file";

pub(super) fn check_tileset(findings: &mut Findings, project: &Project, id: TilesetId) {
    for body in &project.tilesets[&id].bodies {
        if let Some(fault) = body.parts.fault(project.body_size(id, body)) {
            let message = format!(
                "the body \"{}\" at column {}, row {}: {fault}. {CONSEQUENCE}",
                body.name, body.column, body.row
            );
            findings.add(Severity::Warning, None, message);
        }
    }
}

pub(super) fn check_map(findings: &mut Findings, query: &MapQuery) {
    for structure in query.map.items.structures.values().filter(|structure| !structure.parts.is_empty()) {
        let Some((layer, standing)) = query.structure_standing(structure) else { continue };
        let size = standing.cells.in_world(query.map.settings.grid_of(layer)).size();
        if let Some(fault) = structure.parts.fault(size.as_uvec2().into()) {
            findings.add(
                Severity::Warning,
                Some(standing.foot_cell()),
                format!("structure {}: {fault}. {CONSEQUENCE}", structure.id()),
            );
        }
    }
}
