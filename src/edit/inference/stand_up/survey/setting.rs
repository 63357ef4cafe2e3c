//! Tells an outdoor map from a room, and from a map that is not seen from above.

use super::layer_names::has_word;
use super::painted_map::PaintedMap;
use super::sprites::Sprites;
use crate::edit::inference::stand_up::art::color::{mean, share};
use crate::edit::inference::stand_up::art::sprite::{Sprite, SpriteId};
use crate::model::map::MapSettings;
use crate::model::space::{CellPos, CellRect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Outdoors,
    Indoors,
    SideOn,
    /// Most of the painted tiles have no image.
    NoArt,
    Empty,
}

impl Setting {
    pub fn guess(settings: &MapSettings, map: &PaintedMap, sprites: &Sprites) -> Self {
        const INDOOR_WORDS: &[&str] = &["inside", "indoor", "interior"];
        let is_said = settings
            .properties
            .iter()
            .any(|own| has_word(&own.name, INDOOR_WORDS) && (own.value == true || own.value == "true"));
        let view = View { map, sprites };
        match () {
            () if map.missing > map.tiles.len() => Self::NoArt,
            () if map.tiles.is_empty() => Self::Empty,
            () if settings.indoors || is_said => Self::Indoors,
            () if view.has_sky_for_floor() || view.has_backdrop_for_floor() => Self::SideOn,
            () if view.is_room() => Self::Indoors,
            () => Self::Outdoors,
        }
    }

    /// Why nothing can be stood up, if that is so.
    pub fn obstacle(self) -> Option<&'static str> {
        match self {
            Self::Outdoors | Self::Indoors => None,
            Self::SideOn => Some(
                "it has little floor, like a map drawn from the side. Stand Up is for maps seen from above",
            ),
            Self::NoArt => Some("the images of most of its tiles are missing"),
            Self::Empty => Some("it has no tiles on visible layers"),
        }
    }
}

/// What each cell of a map shows.
struct View<'a> {
    map: &'a PaintedMap,
    sprites: &'a Sprites,
}

impl View<'_> {
    fn shown_ids(&self, at: CellPos) -> impl Iterator<Item = SpriteId> {
        let tiles = self.map.stack(at).map(|tile| self.map.tiles[tile]);
        tiles.filter(|tile| !tile.is_hidden).map(|tile| tile.sprite())
    }

    fn shown(&self, at: CellPos) -> impl Iterator<Item = &Sprite> {
        self.shown_ids(at).map(|id| &self.sprites[id])
    }

    fn is_void(&self, at: CellPos) -> bool {
        self.shown(at).all(|sprite| sprite.is_void() || sprite.cover() < 0.4)
    }

    fn is_land(&self, at: CellPos) -> bool {
        !self.is_void(at) && !self.shown(at).all(Sprite::is_open_water)
    }

    fn is_walked(&self, at: CellPos) -> bool {
        self.is_land(at) && !self.map.is_solid(at)
    }

    fn land(&self) -> impl Iterator<Item = CellPos> {
        self.map.cells.cells().filter(|at| self.is_land(*at))
    }

    fn row(&self, y: i32) -> impl Iterator<Item = CellPos> {
        CellRect { y, height: 1, ..self.map.cells }.cells()
    }

    /// From above, people walk on the tiles. From the side, they walk in the air over them.
    fn has_sky_for_floor(&self) -> bool {
        let (map, is_land) = (self.map, |at| self.is_land(at));
        let open = 1.0 - share(map.cells.cells(), is_land);
        if open < 0.4 {
            return false;
        }
        // Blue all round the land is a sea, and blue only above it is a sky.
        let has_ground_below =
            share(self.row(map.cells.last().y), is_land) >= share(self.row(map.cells.y), is_land) + 0.4;
        let is_floored = if map.has_collision && !has_ground_below {
            share(self.land(), |at| self.is_walked(at)) >= 0.25
        } else {
            share(self.land(), |at| CellRect::single(at).grown(2).cells().all(is_land)) >= 0.2
        };
        let is_in_void = share(map.cells.cells(), |at| self.is_void(at)) >= 0.4;
        (!is_floored && (is_in_void || has_ground_below))
            || (has_ground_below && open >= 0.55 && !map.has_collision)
    }

    /// In a cave that is seen from the side, people move in front of a wall that is darker than any floor.
    fn has_backdrop_for_floor(&self) -> bool {
        let is_dim = Vec::from_iter(self.sprites.all.iter().map(Sprite::is_dim));
        let is_backdrop = |at: CellPos| self.shown_ids(at).any(|id| is_dim[id] && self.sprites[id].is_opaque);
        let free = || self.map.cells.cells().filter(|at| !self.map.is_solid(*at));
        self.map.has_collision
            && share(free(), is_backdrop) >= 0.2
            && share(self.land(), |at| self.is_walked(at) && !is_backdrop(at)) < 0.05
            && share(free(), |at| self.is_void(at)) < 0.9 * share(free(), is_backdrop)
    }

    fn is_room(&self) -> bool {
        let map = self.map;
        let of_land =
            |measure: fn(&Sprite) -> f32| mean(self.land().map(|at| mean(self.shown(at).map(measure))));
        if of_land(|sprite| sprite.measures.share(sprite.measures.leaf)) >= 0.08 {
            return false;
        }
        let border = map
            .cells
            .cells()
            .filter(|at| at.neighbours().into_iter().any(|beside| !map.cells.contains(beside)));
        let top = self.row(map.cells.y).chain(self.row(map.cells.y + 1));
        let is_walled = map.cells.width.max(map.cells.height) <= 32
            && map.has_collision
            && share(top, |at| self.is_walked(at)) < 0.1;
        let is_dry = of_land(|sprite| sprite.is_open_water().into()) < 0.08;
        // A dungeon's floor may be as blue as water, and the rock between its rooms is black.
        let is_rock = |at| map.is_solid(at) && self.shown(at).any(Sprite::is_void);
        share(map.cells.cells(), is_rock) >= 0.08
            || (is_dry && (is_walled || share(border, |at| self.is_void(at)) >= 0.4))
    }
}
