//! Where the character or object is that carries a light or a particle zone.

use glam::Vec2;

use super::actor::ActorInstance;
use crate::model::id::Id;
use crate::model::items::item::{Item, Placed};
use crate::model::items::light::Light;
use crate::model::lighting::carrier::Carrier;
use crate::model::map::Map;
use crate::model::space::WorldPoint;

/// A carrier in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Held {
    pub feet: WorldPoint,
    /// The point of the ground under what is carried.
    pub position: WorldPoint,
    /// The height that the carrier stands at, if it is a character.
    pub ground: Option<f32>,
    /// How far the carrier has turned clockwise from facing south, in degrees.
    pub turn: f32,
}

fn is_carrier(carrier: &Carrier, actor: &ActorInstance) -> bool {
    if carrier.object == Id(0) { actor.is_player } else { actor.object == carrier.object }
}

/// Finds a carrier. What has lost its carrier stays at its own place.
pub fn find(carrier: &Carrier, map: &Map, actors: &[ActorInstance]) -> Option<Held> {
    if let Some(actor) = actors.iter().find(|actor| is_carrier(carrier, actor)) {
        return Some(Held {
            feet: actor.feet,
            position: actor.feet + carrier.offset(actor.facing),
            ground: Some(actor.height),
            turn: Vec2::Y.angle_to(actor.facing.normalize_or(Vec2::Y)).to_degrees(),
        });
    }
    let object = map.items.objects.get(&carrier.object)?;
    let feet = if object.sprite.is_some() {
        object.position() + object.centre_offset() * Vec2::X
    } else {
        object.centre()
    };
    Some(Held { feet, position: feet + carrier.offset(Vec2::Y), ground: None, turn: 0.0 })
}

/// The lights of a map that the player carries, made ready to go along to another map.
pub fn lights_of_player(map: &Map, player: &ActorInstance) -> Vec<Light> {
    let carried = map.items.lights.values().filter_map(|light| {
        let carrier = light.carrier.as_ref().filter(|carrier| is_carrier(carrier, player))?;
        Some(Light { carrier: Some(Carrier { object: Id(0), ..carrier.clone() }), ..light.clone() })
    });
    carried.collect()
}
