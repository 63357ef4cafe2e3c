//! Where the World panel shows each map and each door, in pixels of the world.

use std::collections::HashMap;

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::model::items::item::Item;
use crate::model::items::object::DOOR;
use crate::model::project::Project;
use crate::model::space::WorldPoint;
use crate::world::simulation::doors::DoorDestination;

/// Each map that is in no world is fitted into a slot of this size, below the world.
const SLOT: Vec2 = vec2(480.0, 360.0);
const SLOT_GAP: f32 = 96.0;

/// One map in the panel.
pub struct Card {
    pub name: String,
    pub rect: Rect,
    /// Whether the map is in the world, and not in a slot.
    pub is_placed: bool,
}

/// The maps of one world, and then those that are in none.
pub fn cards(project: &Project, names: &[String], world: &str) -> Vec<Card> {
    let places: HashMap<&str, _> =
        project.settings.places.iter().map(|place| (place.map.as_str(), place)).collect();
    let placed =
        names.iter().filter_map(|name| places.get(name.as_str()).filter(|place| place.world == world));
    let at = |corner: glam::IVec2| pos2(corner.x as f32, corner.y as f32);
    let mut cards: Vec<Card> = placed
        .map(|place| Card {
            name: place.map.clone(),
            rect: Rect::from_min_max(at(place.corner()), at(place.end())),
            is_placed: true,
        })
        .collect();
    let loose: Vec<&String> = names.iter().filter(|name| !places.contains_key(name.as_str())).collect();
    let first = bounds(&cards).map_or(Pos2::ZERO, |all| all.left_bottom() + vec2(0.0, 2.0 * SLOT_GAP));
    let columns = (loose.len() as f32).sqrt().ceil().max(4.0) as usize;
    cards.extend(loose.into_iter().enumerate().map(|(index, name)| {
        let corner =
            first + vec2((index % columns) as f32, (index / columns) as f32) * (SLOT + Vec2::splat(SLOT_GAP));
        let size =
            project.maps.get(name).map_or(SLOT, |map| <[f32; 2]>::from(map.settings.area().size()).into());
        Card {
            name: name.clone(),
            rect: Rect::from_min_size(corner, size * (SLOT / size).min_elem().min(1.0)),
            is_placed: false,
        }
    }));
    cards
}

pub fn bounds(cards: &[Card]) -> Option<Rect> {
    cards.iter().map(|card| card.rect).reduce(Rect::union)
}

/// The two ends of each door of the loaded maps, each with the index of its card.
pub fn links(project: &Project, cards: &[Card]) -> Vec<[(usize, Pos2); 2]> {
    let indices: HashMap<&str, usize> =
        cards.iter().enumerate().map(|(index, card)| (card.name.as_str(), index)).collect();
    let end = |index: usize, point: Option<WorldPoint>| {
        let on_map = project.maps.get(&cards[index].name).zip(point);
        let share = on_map.map(|(map, point)| (point - map.settings.area().min) / map.settings.area().size());
        (index, cards[index].rect.lerp_inside(share.map_or([0.5; 2], Into::into)))
    };
    let mut links = Vec::new();
    for (index, map) in
        cards.iter().enumerate().filter_map(|(index, card)| Some((index, project.maps.get(&card.name)?)))
    {
        for door in map.items.objects.values().filter(|object| object.kind == DOOR) {
            let destination = DoorDestination::from_door(door);
            let Some(&other) = indices.get(destination.map.as_str()) else { continue };
            let arrival = project.maps.get(&destination.map).and_then(|there| {
                let size = there.settings.tile_size();
                Some(destination.arrival(there)?.corner(size) + size / 2.0)
            });
            links.push([end(index, Some(door.centre())), end(other, arrival)]);
        }
    }
    links
}

/// Where a dragged map lands: against a side of another map that is within `reach`, or else on a whole number of cells from
/// the nearest map.
pub fn snapped(dragged: Rect, others: &[Rect], cell: Vec2, reach: f32) -> Pos2 {
    let nearest = others
        .iter()
        .min_by(|a, b| a.distance_to_pos(dragged.center()).total_cmp(&b.distance_to_pos(dragged.center())));
    let origin = nearest.map_or(Pos2::ZERO, |other| other.min);
    let mut corner = origin + ((dragged.min - origin) / cell).round() * cell;
    for axis in 0..2 {
        let sides = others
            .iter()
            .filter(|other| other.expand(reach).intersects(dragged))
            .flat_map(|other| [other.min[axis], other.max[axis]]);
        let steps = sides.flat_map(|side| [side - dragged.min[axis], side - dragged.max[axis]]);
        if let Some(step) =
            steps.filter(|step| step.abs() <= reach).min_by(|a, b| a.abs().total_cmp(&b.abs()))
        {
            corner[axis] = dragged.min[axis] + step;
        }
    }
    corner.round()
}
