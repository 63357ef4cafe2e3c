//! A walk-through: the player, the NPCs and a camera that follows. It never changes the map.

use glam::{DVec2, UVec2, Vec2};

use super::actor::{ActorInstance, cell_of, feet_in};
use super::carrying;
use super::doors::{DoorDestination, MapHost, door_at};
use super::npc::Npc;
use super::triggers::TriggerState;
use super::walk_surface::{self, WalkSurface};
use super::walker::Walker;
use crate::model::map::Map;
use crate::model::space::{CellPos, CellRect};
use crate::world::atmosphere::moment::Moment;
use crate::world::neighbours;
use crate::world::query::map_query::MapQuery;
use crate::world::view::camera::Camera;

/// How fast the player runs, as a multiple of their walking speed.
const RUNNING: f32 = 1.75;
/// The longest time that one call moves anyone for.
const LONGEST_SECONDS: f32 = 60.0;
/// How far from a blocked start free ground is searched for, in cells.
const SEARCH_CELLS: u32 = 32;

/// The state of a walk-through: the player and the NPCs.
#[derive(Clone, Debug)]
pub struct Walk {
    pub player: Walker,
    pub(super) npcs: Vec<Npc>,
    /// Whether the player is at a door. They must leave it before any door takes them through.
    pub(super) is_at_door: bool,
    pub(super) triggers: TriggerState,
}

impl Walk {
    /// Starts a walk with the player on top of the cell `at`, or else at the map's start, or else in the map's
    /// middle.
    pub fn begin(query: &MapQuery, at: Option<CellPos>) -> Self {
        let map = query.map;
        let size = query.map.settings.tile_size();
        let (players, npcs): (Vec<ActorInstance>, _) =
            ActorInstance::placed(map).into_iter().partition(|instance| instance.is_player);
        let placed = |instance: ActorInstance| {
            let surface = WalkSurface::lowest_in(query, cell_of(instance.feet, size));
            Walker::new(query.project, instance, surface)
        };
        let player = match (players.into_iter().next(), at) {
            (Some(start), None) => placed(ActorInstance { layer: None, ..start }),
            (start, at) => {
                let cell =
                    free_cell_near(query, at.unwrap_or_else(|| map.settings.area().centre().cell(size)));
                let instance = ActorInstance {
                    object: start.as_ref().map(|start| start.object).unwrap_or_default(),
                    sheet: start.and_then(|start| start.sheet),
                    is_player: true,
                    ..ActorInstance::standing(map, feet_in(cell, size))
                };
                Walker::new(query.project, instance, WalkSurface::on_top_of(query, cell))
            }
        };
        let npcs = (1..).zip(npcs).map(|(seed, instance)| Npc::new(placed(instance), seed));
        Self {
            is_at_door: door_at(map, player.instance.feet).is_some(),
            player,
            npcs: npcs.collect(),
            triggers: TriggerState::default(),
        }
    }

    /// Takes the player through the door that they have just reached, if there is one, and returns whether it did.
    ///
    /// If the destination cannot be loaded the walk stays where it is, and the door does nothing until the player
    /// has left it and come back.
    pub fn use_door<H: MapHost>(&mut self, host: &mut H) -> Result<bool, H::Error> {
        let Some(destination) = self.destination(host.map()) else { return Ok(false) };
        if !destination.map.is_empty() && destination.map != host.map_name() {
            self.leave_for(host, &destination.map)?;
        }
        *self = self.through(&MapQuery::new(host.project(), host.map()), &destination);
        Ok(true)
    }

    /// Changes to another map. The player takes along the lights that they carry, unless that map gives them its own.
    fn leave_for<H: MapHost>(&mut self, host: &mut H, name: &str) -> Result<(), H::Error> {
        let player = &mut self.player.instance;
        let carried = carrying::lights_of_player(host.map(), player);
        host.enter_map(name)?;
        if !carried.is_empty() {
            player.lights = carried.into();
        }
        let start = ActorInstance::placed(host.map()).into_iter().find(|actor| actor.is_player);
        player.object = start.map_or(player.object, |start| start.object);
        if !carrying::lights_of_player(host.map(), player).is_empty() {
            player.lights = Default::default();
        }
        Ok(())
    }

    /// Switches the light groups of the triggers that anyone has reached or left. `is_using` is the key for levers.
    pub fn work_triggers(&mut self, map: &Map, is_using: bool, moment: &mut Moment) {
        if !map.items.triggers.is_empty() {
            let actors = Vec::from_iter(
                self.npcs.iter().map(|npc| &npc.walker.instance).chain([&self.player.instance]),
            );
            self.triggers.update(map, &actors, is_using, moment);
        }
    }

    /// The destination of the door that the player has just reached.
    fn destination(&mut self, map: &Map) -> Option<DoorDestination> {
        let door = door_at(map, self.player.instance.feet);
        let was_at_door = std::mem::replace(&mut self.is_at_door, door.is_some());
        door.filter(|_| !was_at_door).map(DoorDestination::from_door)
    }

    /// A walk with the same player, in the map that a door leads to.
    fn through(&self, query: &MapQuery, destination: &DoorDestination) -> Self {
        let mut walk = Self::begin(query, destination.arrival(query.map));
        let ActorInstance { sheet, facing, lights, .. } = self.player.instance.clone();
        walk.player = Walker::new(
            query.project,
            ActorInstance { sheet, facing, lights, ..walk.player.instance },
            walk.player.surface,
        );
        walk
    }

    /// Takes the player into the neighbour that they have walked onto, if there is one. Returns what must be added to a
    /// position on the old map to give the same place on the new one.
    pub fn cross_edge<H: MapHost>(&mut self, host: &mut H) -> Result<Option<Vec2>, H::Error> {
        let size = host.map().settings.tile_size();
        let cell = cell_of(self.player.instance.feet, size);
        if host.map().settings.cells().contains(cell) {
            return Ok(None);
        }
        let neighbours = neighbours::of(host.project(), host.map_name());
        let Some(next) = neighbours.iter().find(|other| other.cells().contains(cell)) else {
            return Ok(None);
        };
        let (name, shift) = (next.name.to_owned(), -next.origin.corner(size).to_vec2());
        self.leave_for(host, &name)?;
        self.player.instance.feet = self.player.instance.feet + shift;
        self.npcs = Self::begin(&MapQuery::new(host.project(), host.map()), None).npcs;
        self.is_at_door = door_at(host.map(), self.player.instance.feet).is_some();
        Ok(Some(shift))
    }

    /// Moves everyone for `seconds`. The player moves along `direction`, which is east and south.
    pub fn advance(&mut self, query: &MapQuery, direction: Vec2, running: bool, seconds: f32) {
        if !(direction.is_finite() && seconds > 0.0) {
            return;
        }
        let seconds = seconds.min(LONGEST_SECONDS);
        let speed = self.player.speed * if running { RUNNING } else { 1.0 };
        self.player.advance(query, direction.clamp_length_max(1.0) * speed * seconds, seconds);
        self.npcs.iter_mut().filter(|npc| npc.wanders).for_each(|npc| npc.advance(query, seconds));
    }

    /// All walkers: the NPCs, and then the player.
    pub fn walkers(&self) -> impl Iterator<Item = &Walker> {
        self.npcs.iter().map(|npc| &npc.walker).chain([&self.player])
    }

    pub fn walker_mut(&mut self, object: crate::model::id::Id) -> Option<&mut Walker> {
        self.npcs
            .iter_mut()
            .map(|npc| &mut npc.walker)
            .chain([&mut self.player])
            .find(|walker| walker.instance.object == object)
    }

    pub fn actors(&self) -> Vec<ActorInstance> {
        self.walkers().map(|walker| walker.instance.clone()).collect()
    }

    /// Returns an object's walker, which from now on goes only where it is steered.
    pub fn take_over(&mut self, object: crate::model::id::Id) -> Option<&mut Walker> {
        let Some(npc) = self.npcs.iter_mut().find(|npc| npc.walker.instance.object == object) else {
            return Some(&mut self.player).filter(|player| player.instance.object == object);
        };
        npc.wanders = false;
        Some(&mut npc.walker)
    }

    /// Brings in, replaces or takes out the NPC of an object that has changed.
    pub fn follow_object(&mut self, query: &MapQuery, id: crate::model::id::Id) {
        self.npcs.retain(|npc| npc.walker.instance.object != id);
        let instance =
            query.map.items.objects.get(&id).and_then(|object| ActorInstance::from_object(query.map, object));
        self.npcs.extend(instance.filter(|own| !own.is_player).map(|instance| {
            let surface =
                WalkSurface::lowest_in(query, cell_of(instance.feet, query.map.settings.tile_size()));
            Npc::new(Walker::new(query.project, instance, surface), id.0)
        }));
    }

    /// Raises or lowers whoever stands in a cell whose ground has changed.
    pub fn follow_ground(&mut self, query: &MapQuery, cell: CellPos) {
        for walker in self.npcs.iter_mut().map(|npc| &mut npc.walker).chain([&mut self.player]) {
            if walker.cell(query) == cell
                && ![WalkSurface::lowest_in(query, cell), WalkSurface::on_top_of(query, cell)]
                    .contains(&walker.surface)
            {
                *walker =
                    Walker::new(query.project, walker.instance.clone(), WalkSurface::on_top_of(query, cell));
            }
        }
    }

    /// Continues the walk in a changed map. The player moves only if they can no longer stand where they were.
    pub fn resumed(self, query: &MapQuery) -> Self {
        let cell = self.player.cell(query);
        let surface = self.player.surface;
        let can_stay = !walk_surface::blocks(query, cell, surface, cell)
            && [WalkSurface::lowest_in(query, cell), WalkSurface::on_top_of(query, cell)].contains(&surface);
        let fresh = Self::begin(query, Some(cell));
        let player = Walker::new(query.project, self.player.instance, surface);
        if can_stay { Self { npcs: fresh.npcs, player, ..self } } else { fresh }
    }
}

fn free_cell_near(query: &MapQuery, wanted: CellPos) -> CellPos {
    let bounds = query.map.settings.cells();
    let wanted =
        CellPos::new(wanted.x.clamp(bounds.x, bounds.last().x), wanted.y.clamp(bounds.y, bounds.last().y));
    let mut near: Vec<CellPos> = CellRect::single(wanted).grown(SEARCH_CELLS).cells().collect();
    near.sort_by_key(|cell| (cell.x - wanted.x).pow(2) + (cell.y - wanted.y).pow(2));
    near.into_iter()
        .find(|cell| !walk_surface::blocks(query, *cell, WalkSurface::on_top_of(query, *cell), *cell))
        .unwrap_or(wanted)
}

/// A whole-number scale that shows about as many rows as a top-down game does.
pub fn usual_scale(map: &Map, size: UVec2) -> f64 {
    (f64::from(size.y)
        / f64::from(map.settings.follow_camera.rows.max(2.0))
        / f64::from(map.settings.tile_height))
    .round()
    .max(1.0)
}

/// Eases a camera toward the player's feet for some seconds, keeping the map's edges out of view.
pub fn track_player(camera: &mut Camera, map: &Map, size: UVec2, feet: DVec2, seconds: f32) {
    let follow = &map.settings.follow_camera;
    let area = map.settings.area();
    let slack = (area.size().as_dvec2() - size.as_dvec2() / camera.scale).max(DVec2::ZERO) / 2.0;
    let middle = area.centre().to_vec2().as_dvec2();
    let free = Vec2::from(follow.dead_zone).max(Vec2::ZERO).as_dvec2() * f64::from(seconds.is_finite());
    let wanted = camera.centre.clamp(feet - free, feet + free);
    let goal = if camera.orbit.is_some() || !follow.stays_inside {
        wanted
    } else {
        wanted.clamp(middle - slack, middle + slack)
    };
    camera.centre = goal.lerp(camera.centre, (-seconds / follow.lag.max(1e-6)).exp().into());
}
