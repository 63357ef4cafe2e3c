//! Where a character can go: stepping up, down and under, and what is in the way.

use super::slope::{self, Axis};
use super::survey::Survey;
use crate::model::cell::{Cell, ElevationRole, Stance};
use crate::model::layer::{Layer, LayerKind};
use crate::model::space::CellPos;
use crate::model::tileset::Material;

/// The most that a character steps up or down, in px.
pub const STEP_LIMIT: u32 = 8;
/// A prop's tile stops walkers if this share of it is solid: a trunk does, the air beside it does not.
const TRUNK_SHARE: f32 = 0.15;

/// What a character is standing on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Footing {
    /// Height 0, which goes on under every deck.
    Ground,
    /// The top of its cell, at this height.
    Elevated(i32),
}

impl Footing {
    pub fn height(self) -> i32 {
        match self {
            Self::Ground => 0,
            Self::Elevated(height) => height,
        }
    }

    /// The highest place to stand in a cell.
    pub fn on_top_of(survey: &Survey, cell: CellPos) -> Self {
        match survey.elevation(cell) {
            0 => Self::Ground,
            height => Self::Elevated(height),
        }
    }

    /// The lowest place to stand in a cell.
    pub fn lowest_in(survey: &Survey, cell: CellPos) -> Self {
        if survey.map.ground.get(cell).deck { Self::Ground } else { Self::on_top_of(survey, cell) }
    }
}

fn is_deck(survey: &Survey, cell: CellPos) -> bool {
    survey.elevation(cell) != 0 && survey.map.ground.get(cell).deck
}

/// What a character stands on after it moves to another cell, unless the move is refused. Nobody falls.
pub fn step(survey: &Survey, from: CellPos, to: CellPos, footing: Footing) -> Option<Footing> {
    let (height, target) = (footing.height(), survey.elevation(to));
    let within_step = |level: i32| level.abs_diff(height) <= STEP_LIMIT;
    let along_axis_of = |cell| match slope::axis(survey, cell) {
        Some(Axis::X) => from.y == to.y,
        Some(Axis::Y) => from.x == to.x,
        None => false,
    };
    let top = Footing::on_top_of(survey, to);
    match (footing, is_deck(survey, to)) {
        (Footing::Ground, true) => {
            let climbs = survey.elevation(from) == 0 && within_step(target) && along_axis_of(to);
            Some(if climbs { top } else { Footing::Ground })
        }
        (Footing::Elevated(_), true) if within_step(target) => Some(top),
        (Footing::Elevated(_), true) => (!is_deck(survey, from) && within_step(0)).then_some(Footing::Ground),
        (Footing::Elevated(_), false) if target == 0 && is_deck(survey, from) => {
            (within_step(0) && along_axis_of(from)).then_some(top)
        }
        (_, false) => within_step(target).then_some(top),
    }
}

/// Whether a cell stops a character who stands in `from`.
pub fn blocks(survey: &Survey, from: CellPos, footing: Footing, cell: CellPos) -> bool {
    if !survey.map.settings.cells().contains(cell) {
        return true;
    }
    let ground = survey.map.ground.get(cell);
    let on_deck = footing != Footing::Ground && is_deck(survey, from);
    let out_of_reach = ground.elevation.abs_diff(footing.height()) > STEP_LIMIT;
    if is_deck(survey, cell) {
        // The cell's own collision is on the deck. Its tiles stop whoever is at their level.
        return match ground.collision {
            Some(solid) if footing == Footing::Elevated(ground.elevation) || !solid => solid,
            _ => tiles_block(survey, cell, |role| {
                (role == ElevationRole::Ground) == (footing == Footing::Ground)
            }),
        };
    }
    if on_deck && ground.elevation == 0 {
        // It is below the deck, but for the last step down.
        return false;
    }
    out_of_reach || is_solid(survey, cell)
}

/// Whether a cell has collision, of its own or from any of its tiles.
pub fn is_solid(survey: &Survey, cell: CellPos) -> bool {
    survey.map.ground.get(cell).collision.unwrap_or_else(|| tiles_block(survey, cell, |_| true))
}

fn tiles_block(survey: &Survey, position: CellPos, at_level: impl Fn(ElevationRole) -> bool) -> bool {
    let settings = &survey.map.settings;
    let middle = position.corner(settings.tile_size()) + settings.tile_size() / 2.0;
    survey.layers().iter().filter(|nested| nested.layer.kind == LayerKind::Tiles).any(|nested| {
        let layer = nested.layer;
        let position = middle.cell(settings.grid_of(layer));
        let cell = survey.map.cells(layer.id).get(position);
        // The upper panes of a tall window are over ground that can be walked on.
        let is_at_foot =
            || survey.standing(layer, position, cell).is_none_or(|own| own.rows_above_foot(position) == 0);
        let solid = survey
            .inherited(cell)
            .tile
            .is_some_and(|tile| tile.collision || (tile.material == Material::Glass && is_at_foot()))
            || is_footprint(survey, layer, position, cell);
        solid && at_level(survey.role_of(layer, cell, position))
    })
}

/// Whether a tile is over the ground that its solid body, or its structure, stands on.
fn is_footprint(survey: &Survey, layer: &Layer, position: CellPos, cell: Cell) -> bool {
    let Some(standing) = cell.tile().and_then(|_| survey.standing(layer, position, cell)) else {
        return false;
    };
    let Some(depth) = standing
        .body
        .filter(|(_, body)| body.solid)
        .map(|(_, body)| body.depth)
        .or(standing.structure.map(|structure| structure.depth))
    else {
        return false;
    };
    let behind_foot = standing.rows_above_foot(position) as f32 * survey.map.settings.grid_of(layer).y;
    let solid_share = || {
        cell.tile().and_then(|tile| survey.project.cutout(tile)).map_or(1.0, |cutout| cutout.solid_share())
    };
    behind_foot < depth.max(1.0) && (standing.stance != Stance::Prop || solid_share() >= TRUNK_SHARE)
}
