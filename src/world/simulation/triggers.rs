//! Switches light groups as characters step onto triggers, and as the player pulls levers.

use std::collections::BTreeSet;

use glam::Vec2;

use super::actor::ActorInstance;
use crate::model::atmosphere::names::same_name;
use crate::model::id::Id;
use crate::model::items::item::Item;
use crate::model::items::trigger::{Trigger, TriggerKind};
use crate::model::map::Map;
use crate::world::atmosphere::moment::Moment;

/// What the triggers saw in the last step.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TriggerState {
    occupied: BTreeSet<Id>,
    was_using: bool,
}

fn holds(trigger: &Trigger, actor: &ActorInstance) -> bool {
    // Feet that stand squarely in a cell are on its south edge, and count as inside it.
    trigger.extent().is_some_and(|area| area.distance_to(actor.feet + Vec2::NEG_Y * 2.0) == 0.0)
}

/// Whether a lever is within the player's reach.
pub fn is_at_lever(map: &Map, player: &ActorInstance) -> bool {
    map.items
        .triggers
        .values()
        .any(|own| own.kind == TriggerKind::Lever && own.is_enabled() && holds(own, player))
}

impl TriggerState {
    /// `is_using` says whether the key that pulls levers is down.
    pub fn update(&mut self, map: &Map, actors: &[&ActorInstance], is_using: bool, moment: &mut Moment) {
        let pulls = !std::mem::replace(&mut self.was_using, is_using) && is_using;
        let triggers = || map.items.triggers.values().filter(|trigger| trigger.is_enabled());
        let is_occupied = |trigger: &&Trigger| {
            actors
                .iter()
                .any(|actor| (actor.is_player || trigger.kind == TriggerKind::Plate) && holds(trigger, actor))
        };
        let now: BTreeSet<Id> = triggers().filter(is_occupied).map(|trigger| trigger.id).collect();
        let before = std::mem::replace(&mut self.occupied, now);
        let is_held = |group: &str| {
            triggers().any(|own| {
                own.kind == TriggerKind::Plate
                    && same_name(&own.group, group)
                    && self.occupied.contains(&own.id)
            })
        };
        for trigger in triggers() {
            let switches = &mut moment.switches;
            let is_on =
                match (trigger.kind, before.contains(&trigger.id), self.occupied.contains(&trigger.id)) {
                    (TriggerKind::Lever, _, true) if pulls => !switches.is_on(&map.settings, &trigger.group),
                    (TriggerKind::Plate | TriggerKind::EntryOn, false, true) => true,
                    (TriggerKind::EntryOff, false, true) => false,
                    (TriggerKind::Plate, true, false) if !is_held(&trigger.group) => false,
                    _ => continue,
                };
            switches.fade(&map.settings, &trigger.group, is_on.into(), (moment.seconds, trigger.fade));
        }
    }
}
