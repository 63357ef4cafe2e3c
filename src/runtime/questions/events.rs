//! Events: what has happened in a level since the game last asked.

use std::collections::{BTreeSet, VecDeque};

use glam::Vec2;

use crate::model::atmosphere::curve::DAY_HOURS;
use crate::model::id::Id;
use crate::model::items::item::Item;
use crate::model::items::object::Shape;
use crate::model::map::Map;
use crate::world::atmosphere::moment::Moment;
use crate::world::simulation::actor::ActorInstance;

/// Only this many of the doors and the hours wait to be taken. Older ones are dropped.
const MOST_WAITING: usize = 1024;

/// Something that has happened, from [`Level::take_events`](crate::Level::take_events).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A character's feet have come into an area.
    Entered {
        /// The id of the [`Actor`](crate::Actor).
        actor: u64,
        /// The area.
        area: Area,
    },
    /// A character's feet have gone out of an area, or the character or the area is gone.
    Left {
        /// The id of the [`Actor`](crate::Actor).
        actor: u64,
        /// The area.
        area: Area,
    },
    /// The player has gone through a door.
    Door {
        /// The file of the map that has the door.
        from: String,
        /// The file of the map that it leads to, which may be the same.
        to: String,
    },
    /// The player has walked over the map's edge, into a neighbour.
    Edge {
        /// The file of the map that was left.
        from: String,
        /// The file of the neighbour.
        to: String,
    },
    /// The clock has advanced past this whole hour, from 0 to 23.
    Hour(u32),
}

/// A place that a character can be in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Area {
    /// What the area is.
    pub kind: AreaKind,
    /// The id of the object, the zone or the trigger.
    pub id: u64,
    /// The name of the object or the mood zone, a particle zone's type of particle, or a trigger's light group.
    pub name: String,
}

/// What an [`Area`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum AreaKind {
    /// An object that is a rectangle, an ellipse, a polygon or a sprite.
    Object,
    /// A mood zone.
    MoodZone,
    /// A particle zone.
    ParticleZone,
    /// A light trigger.
    Trigger,
}

#[derive(Default)]
pub(in crate::runtime) struct Events {
    waiting: VecDeque<Event>,
    /// The map, and who was in which of its areas, when the game last asked.
    occupied: (String, BTreeSet<(u64, Area)>),
}

impl Events {
    pub fn push(&mut self, event: Event) {
        if self.waiting.len() == MOST_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back(event);
    }

    /// Adds the hours that have struck between a day and an hour, and a later moment.
    pub fn strike(&mut self, (day, hour): (i64, f32), now: &Moment) {
        let hours = DAY_HOURS as i64;
        let passed =
            now.day.saturating_sub(day).saturating_mul(hours).saturating_add(now.hour as i64 - hour as i64);
        for ago in (0..passed.min(MOST_WAITING as i64)).rev() {
            self.push(Event::Hour((now.hour as i64 - ago).rem_euclid(hours) as u32));
        }
    }

    pub fn take(&mut self, (name, map): (&str, &Map), actors: &[ActorInstance]) -> Vec<Event> {
        let (last_map, before) = std::mem::replace(&mut self.occupied, (name.into(), occupied(map, actors)));
        let (now, is_same_map) = (&self.occupied.1, last_map == name);
        let left = before
            .iter()
            .filter(|own| !(is_same_map && now.contains(own)))
            .cloned()
            .map(|(actor, area)| Event::Left { actor, area });
        let entered = now
            .iter()
            .filter(|own| !(is_same_map && before.contains(own)))
            .cloned()
            .map(|(actor, area)| Event::Entered { actor, area });
        left.chain(self.waiting.drain(..)).chain(entered).collect()
    }
}

fn occupied(map: &Map, actors: &[ActorInstance]) -> BTreeSet<(u64, Area)> {
    // Feet that stand squarely in a cell are on its south edge, and count as inside it.
    let mut feet =
        Vec::from_iter(actors.iter().map(|actor| (actor.feet + Vec2::NEG_Y * 2.0, actor.object.0)));
    feet.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    let mut found = BTreeSet::new();
    let mut add =
        |kind, id: Id, name: &str, bounds: crate::model::space::WorldRect, holds: &dyn Fn(_) -> bool| {
            let level_with = feet[feet.partition_point(|own| own.0.y < bounds.min.y)..]
                .iter()
                .take_while(|own| own.0.y <= bounds.max.y);
            let inside = level_with.filter(|(point, _)| bounds.distance_to(*point) == 0.0 && holds(*point));
            found.extend(inside.map(|(_, actor)| (*actor, Area { kind, id: id.0, name: name.into() })));
        };
    let items = &map.items;
    for object in items.objects.values().filter(|own| {
        !own.is_character() && (own.sprite.is_some() || !matches!(own.shape, Shape::Point | Shape::Polyline))
    }) {
        add(AreaKind::Object, object.id, &object.name, object.bounds(), &|point| object.hit_test(point, 0.0));
    }
    items.moods.values().for_each(|own| {
        add(AreaKind::MoodZone, own.id, &own.name, own.area(), &|point| own.weight_at(point) > 0.0)
    });
    items
        .zones
        .values()
        .filter(|own| own.carrier.is_none())
        .for_each(|own| add(AreaKind::ParticleZone, own.id, own.label(), own.area(), &|_| true));
    items.triggers.values().for_each(|own| {
        add(AreaKind::Trigger, own.id, own.label(), own.extent().unwrap_or_default(), &|_| true)
    });
    found
}
