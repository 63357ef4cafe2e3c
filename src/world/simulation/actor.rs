//! A character as a frame shows it.

use glam::Vec2;

use crate::model::id::Id;
use crate::model::items::item::ordered;
use crate::model::items::object::{Object, PLAYER_START};
use crate::model::map::Map;
use crate::model::space::{CellPos, WorldPoint};

/// A character as a frame shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct ActorInstance {
    /// The object layer that the character is from, if any. The character is hidden with that layer.
    pub layer: Option<Id>,
    /// The id of the character's object, or 0 if it has none.
    pub object: Id,
    /// The path of the character sheet. `None` means the built-in walker.
    pub sheet: Option<String>,
    /// The bottom centre of the sprite.
    pub feet: WorldPoint,
    /// The height that the character is drawn at, in pixels.
    pub height: f32,
    /// Whether the character is on top of its cell's elevation, rather than on the ground beneath.
    pub elevated: bool,
    pub facing: Vec2,
    /// The column of the character sheet: 0 for standing, and 1 and 2 for the strides.
    pub stride: u32,
    pub is_player: bool,
}

impl ActorInstance {
    /// A character who stands still, facing south. At a deck, the character is on the ground beneath.
    pub fn standing(map: &Map, feet: WorldPoint) -> Self {
        let ground = map.ground.get(cell_of(feet, map.settings.tile_size()));
        let elevated = ground.elevation != 0 && !ground.deck;
        Self {
            layer: None,
            object: Id(0),
            sheet: None,
            feet,
            height: if elevated { ground.elevation as f32 } else { 0.0 },
            elevated,
            facing: Vec2::Y,
            stride: 0,
            is_player: false,
        }
    }

    /// An object's character where the designer placed it, if the object is one.
    pub fn from_object(map: &Map, object: &Object) -> Option<Self> {
        (object.is_character() && !object.hidden).then(|| Self {
            layer: Some(object.layer),
            object: object.id,
            sheet: object.actor.as_ref().and_then(|actor| actor.sheet.clone()),
            is_player: object.kind == PLAYER_START,
            ..Self::standing(map, WorldPoint::new(object.x, object.y))
        })
    }

    /// Every character of a map, where the designer placed them.
    pub fn placed(map: &Map) -> Vec<Self> {
        let characters = ordered(map.items.objects.values().filter(|object| object.is_character()));
        characters.into_iter().filter_map(|object| Self::from_object(map, object)).collect()
    }

    /// The row of the character sheet that faces a camera which is turned by `yaw` degrees.
    pub fn sheet_row(&self, yaw: f32) -> u32 {
        let [up, down, left, right] = [0, 1, 2, 3];
        // A diagonal is a tie, which goes to up or down. This margin keeps rounding from breaking the tie.
        const TIE: f32 = 1e-4;
        match Vec2::from_angle(yaw.to_radians()).rotate(self.facing) {
            seen if seen.x.abs() > seen.y.abs() + TIE => {
                if seen.x < 0.0 {
                    left
                } else {
                    right
                }
            }
            seen => {
                if seen.y < 0.0 {
                    up
                } else {
                    down
                }
            }
        }
    }
}

/// The cell of a character whose feet are at a point.
pub fn cell_of(feet: WorldPoint, tile_size: Vec2) -> CellPos {
    (feet + Vec2::NEG_Y * tile_size.y / 2.0).cell(tile_size)
}

/// The feet of a character that stands squarely in a cell.
pub fn feet_in(cell: CellPos, tile_size: Vec2) -> WorldPoint {
    cell.corner(tile_size) + tile_size * Vec2::new(0.5, 1.0)
}
