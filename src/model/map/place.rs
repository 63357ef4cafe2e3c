//! Where a project's maps are in its worlds, and which of them meet.

use glam::IVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::MapSettings;
use crate::model::limits;
use crate::model::unknown::Unknown;

/// A place puts a map into a world, beside other maps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct MapPlace {
    /// The map is saved in this file.
    pub map: String,
    /// The map is in the world that has this name. Only maps of one world can be neighbours.
    pub world: String,
    /// The map's west edge is this far east in the world.
    #[schemars(range(min = -limits::WORLD_COORDINATE, max = limits::WORLD_COORDINATE), extend("x-unit" = "px"))]
    pub x: i32,
    /// The map's north edge is this far south in the world.
    #[schemars(range(min = -limits::WORLD_COORDINATE, max = limits::WORLD_COORDINATE), extend("x-unit" = "px"))]
    pub y: i32,
    /// The map is this wide. The size is repeated here, so that neighbours are found without reading every map.
    #[schemars(extend("x-unit" = "px"))]
    pub width: u32,
    /// The map is this high.
    #[schemars(extend("x-unit" = "px"))]
    pub height: u32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl MapPlace {
    /// The place of a map whose origin is at `origin` in a world.
    pub fn new(map: &str, world: &str, settings: &MapSettings, origin: IVec2) -> Self {
        let mut place = Self { map: map.into(), world: world.into(), ..Self::default() };
        place.move_origin_to(settings, origin);
        place
    }

    /// The north-west corner, kept within the limit.
    pub fn corner(&self) -> IVec2 {
        IVec2::new(self.x, self.y)
            .clamp(IVec2::splat(-limits::WORLD_COORDINATE), IVec2::splat(limits::WORLD_COORDINATE))
    }

    /// The south-east corner.
    pub fn end(&self) -> IVec2 {
        self.corner().saturating_add_unsigned([self.width, self.height].into())
    }

    /// Whether another map of the same world meets this one, at a side or a corner.
    pub fn touches(&self, other: &Self) -> bool {
        other.map != self.map
            && other.world == self.world
            && self.corner().cmple(other.end()).all()
            && other.corner().cmple(self.end()).all()
    }

    /// Where the map's own origin is in the world. An infinite map's corner need not be its origin.
    pub fn origin(&self, settings: &MapSettings) -> IVec2 {
        self.corner().saturating_sub(settings.area().min.to_vec2().as_ivec2())
    }

    /// Moves the place, and gives it the map's size.
    pub fn move_origin_to(&mut self, settings: &MapSettings, origin: IVec2) {
        let area = settings.area();
        (self.x, self.y) = origin.saturating_add(area.min.to_vec2().as_ivec2()).into();
        (self.x, self.y) = self.corner().into();
        (self.width, self.height) = area.size().as_uvec2().into();
    }
}
