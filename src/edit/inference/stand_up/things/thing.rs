//! A thing that stands, as the tiles that it is painted with.

use super::patch::Patch;
use crate::edit::inference::stand_up::survey::painted_map::TileId;
use crate::model::map::cell::Stance;

/// How a thing's tiles stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// They stand together, with one shape.
    Whole,
    /// They are the face of a room's wall, under `cap` rows that show its top.
    RoomWall { cap: u32 },
    /// Each is the top of a room's wall.
    WallTop,
    /// They are leaves that are cut off at their sides, as in the middle of a dense forest.
    Canopy,
    /// Each takes this stance, as the tiles of a fence do.
    Tiles(Stance),
}

pub struct Thing {
    pub kind: Kind,
    pub patch: Patch,
    /// The tiles of the patch that are painted onto the rest, such as a door or a sign.
    pub riders: Vec<TileId>,
    pub certainty: f32,
    /// For a crown whose trunk is a thing of its own, how many pixels below its lowest one that trunk ends.
    pub drop: i32,
    /// The thing is one kind of wall with no roof, and so may be the face of a cliff.
    pub may_be_cliff: bool,
}

impl Thing {
    pub fn new(kind: Kind, patch: Patch, certainty: f32) -> Self {
        Self {
            kind,
            patch,
            riders: Vec::new(),
            drop: 0,
            certainty,
            may_be_cliff: !matches!(kind, Kind::Whole | Kind::Canopy),
        }
    }
}
