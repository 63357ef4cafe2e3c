//! A character as a frame shows it.

use std::sync::Arc;

use glam::Vec2;

use crate::model::art::character::{CharacterSheet, Frame, IDLE, WALK};
use crate::model::defaults::is_default;
use crate::model::id::Id;
use crate::model::items::item::ordered;
use crate::model::items::light::Light;
use crate::model::items::object::{Object, PLAYER_START};
use crate::model::map::Map;
use crate::model::mesh::look::ModelLook;
use crate::model::mesh::rig::{Pose, Rig};
use crate::model::space::{CellPos, WorldPoint};

/// A model takes this long to blend from one clip to another.
const BLEND_SECONDS: f32 = 0.2;

/// A character as a frame shows it.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ActorInstance {
    /// The object layer that the character is from, if any. The character is hidden with that layer.
    pub layer: Option<Id>,
    /// The id of the character's object, or 0 if it has none.
    pub object: Id,
    /// The path of the character sheet. `None` means the built-in walker.
    pub sheet: Option<String>,
    /// The 3D model that is drawn instead of the sheet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<Arc<ModelLook>>,
    /// How far a model has blended from its standing clip to its walking one, from 0 to 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stride: f32,
    /// How far a model has yet to turn to where the character faces, in radians.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn_left: f32,
    /// The bottom centre of the sprite.
    pub feet: WorldPoint,
    /// The height that the character is drawn at, in pixels.
    pub height: f32,
    /// Whether the character is on top of its cell's elevation, rather than on the ground beneath.
    pub elevated: bool,
    pub facing: Vec2,
    /// The pixels that the character has walked since it last stood still.
    pub walked: f32,
    /// The animation that the character plays while it stands. An empty name means the usual one.
    pub animation: String,
    /// The time at which that animation began, in seconds.
    pub animation_start: f64,
    pub is_player: bool,
    pub casts_no_shadow: bool,
    /// The lights that the player has brought from another map.
    pub lights: Arc<[Light]>,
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
            model: None,
            stride: 0.0,
            turn_left: 0.0,
            feet,
            height: if elevated { ground.elevation as f32 } else { 0.0 },
            elevated,
            facing: Vec2::Y,
            walked: 0.0,
            animation: String::new(),
            animation_start: 0.0,
            is_player: false,
            casts_no_shadow: false,
            lights: Arc::default(),
        }
    }

    /// An object's character where the designer placed it, if the object is one.
    pub fn from_object(map: &Map, object: &Object) -> Option<Self> {
        (object.is_character() && !object.hidden).then(|| Self {
            layer: Some(object.layer),
            object: object.id,
            sheet: object.actor.as_ref().and_then(|actor| actor.sheet.clone()),
            model: object.actor.as_ref().and_then(|actor| Some(actor.model.clone()?.into())),
            animation: object.actor.as_ref().map(|actor| actor.animation.clone()).unwrap_or_default(),
            is_player: object.kind == PLAYER_START,
            casts_no_shadow: object.casts_no_shadow,
            ..Self::standing(map, WorldPoint::new(object.x, object.y))
        })
    }

    /// Every character of a map, where the designer placed them.
    pub fn placed(map: &Map) -> Vec<Self> {
        let characters = ordered(map.items.objects.values().filter(|object| object.is_character()));
        characters.into_iter().filter_map(|object| Self::from_object(map, object)).collect()
    }

    /// Eases a model toward its clip and its direction. The character faced along `faced` some `seconds` ago.
    pub fn ease_model(&mut self, faced: Vec2, seconds: f32) {
        /// The turn in a second, in radians.
        const TURN_RATE: f32 = 14.0;
        if self.model.is_some() {
            let left = Vec2::from_angle(self.turn_left + faced.angle_to(self.facing)).to_angle();
            self.turn_left = (left.abs() - TURN_RATE * seconds).max(0.0).copysign(left) + 0.0;
            self.stride = (self.stride
                + seconds / BLEND_SECONDS * if self.walked > 0.0 { 1.0 } else { -1.0 })
            .clamp(0.0, 1.0);
        }
    }

    /// The turn of a model about the upward axis, in radians. At 0 it faces south.
    pub fn yaw(&self) -> f32 {
        self.facing.x.atan2(self.facing.y) + self.turn_left
    }

    /// The pose of a model, when the clock has run for `seconds`.
    pub fn pose(&self, look: &ModelLook, rig: &Rig, seconds: f64) -> Pose {
        let mut pose = Pose::default();
        let played = seconds - self.animation_start;
        let share = if self.animation_start == 0.0 { 1.0 } else { played as f32 / BLEND_SECONDS };
        pose.blend(rig, &look.clip, look.clip_time(seconds), 1.0);
        pose.blend(
            rig,
            &self.animation,
            played * f64::from(look.speed),
            share * f32::from(!self.animation.is_empty()),
        );
        pose.blend(rig, &look.second_clip, look.clip_time(seconds), self.stride);
        pose
    }

    /// The frame that a camera which is turned by `yaw` degrees sees, when the clock has run for `seconds`.
    pub fn frame(&self, sheet: &CharacterSheet, yaw: f32, seconds: f64) -> Frame {
        let facing = Vec2::from_angle(yaw.to_radians()).rotate(self.facing);
        // Strides keep pace with the ground, whatever the character's speed.
        let walking = (self.walked > 0.0).then(|| (WALK, f64::from(self.walked / sheet.speed.max(1.0))));
        let first = sheet.animations.first().map(|own| (own.name.as_str(), 0.0));
        let mut wanted = walking
            .into_iter()
            .chain([(&*self.animation, seconds - self.animation_start), (IDLE, seconds), (WALK, 0.0)])
            .chain(first);
        wanted.find_map(|(name, seconds)| sheet.frame(name, facing, seconds)).unwrap_or_default()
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
