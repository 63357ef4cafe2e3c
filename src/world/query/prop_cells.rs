//! Finds the cells that solid props stand on.

use std::cell::RefCell;

use foldhash::HashMap;
use glam::{Vec2, Vec3Swizzles};

use crate::model::items::item::Placed;
use crate::model::map::Map;
use crate::model::mesh::look::SCALE_RANGE;
use crate::model::mesh::placement::Placement;
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect, ChunkPos};

/// A prop blocks a cell whose middle part it covers. That part leaves out this fraction of the cell on each side.
const CELL_MARGIN: f32 = 0.3;
/// Walkers pass under a prop whose bottom is more than this many pixels above the ground.
const HEADROOM: f32 = 24.0;

/// The heights of the ground that a prop stands on, and of its top.
pub type Span = [f32; 2];

/// The blocked cells of each chunk that has been asked about.
#[derive(Default)]
pub struct PropCells(RefCell<HashMap<ChunkPos, HashMap<CellPos, Span>>>);

impl PropCells {
    /// The span of the tallest solid prop on a cell.
    pub fn at(&self, project: &Project, map: &Map, cell: CellPos) -> Option<Span> {
        if map.items.props.is_empty() {
            return None;
        }
        self.0
            .borrow_mut()
            .entry(cell.chunk())
            .or_insert_with(|| blocked_in(project, map, cell.chunk().cells()))
            .get(&cell)
            .copied()
    }
}

fn blocked_in(project: &Project, map: &Map, cells: CellRect) -> HashMap<CellPos, Span> {
    let size = map.settings.tile_size();
    let area = cells.in_world(size);
    let radii = project
        .models
        .values()
        .map(|model| model.mesh.bounds.min.abs().max(model.mesh.bounds.max.abs()).length());
    let radius = radii.fold(0.0, f32::max);
    let mut blocked = HashMap::<CellPos, Span>::default();
    for prop in map.items.props.values().filter(|prop| prop.solid) {
        let metres =
            (radius + glam::Vec3::from(prop.model.pivot).length()) * prop.model.scale.max(SCALE_RANGE.0);
        if area.distance_to(prop.position()) > metres.max(2.0) * size.x {
            continue;
        }
        let placement = Placement::of_prop(project, map, prop);
        let (mesh, matrix, bounds) = (&placement.model.mesh, placement.matrix(), placement.bounds());
        if bounds.min.y > placement.ground + HEADROOM || bounds.max.y <= placement.ground {
            continue;
        }
        // A prop that leans far stands on something other than its base.
        let base = if (placement.rotation * glam::Vec3::Y).y > 0.8 { mesh.base } else { mesh.bounds };
        let corners = base.corners().map(|corner| matrix.transform_point3(corner).xz());
        let sides = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|axis| axis.xz().perp());
        let footprint = base.transformed(&matrix).footprint();
        let covers = |cell: &CellPos| {
            let (middle, half) = (cell.corner(size).to_vec2() + size / 2.0, size * (0.5 - CELL_MARGIN));
            sides.into_iter().chain(Vec2::AXES).all(|axis| {
                let along = corners.map(|corner| (corner - middle).dot(axis));
                let reach = half.dot(axis.abs());
                along.iter().any(|own| *own <= reach) && along.iter().any(|own| *own >= -reach)
            })
        };
        let own = footprint.centre().cell(size);
        for cell in footprint
            .intersection(area)
            .cells(size)
            .intersection(cells)
            .cells()
            .filter(covers)
            .chain(cells.contains(own).then_some(own))
        {
            let span = blocked.entry(cell).or_insert([placement.ground, bounds.max.y]);
            span[1] = span[1].max(bounds.max.y);
        }
    }
    blocked
}
