//! The lights that are on, and the casters round each.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::bins::{Grid, Table};
use super::caster::{Caster, DECK, GROUND, LINK, TURNS};
use super::daylight::Daylight;

use crate::model::atmosphere::curve::smooth;
use crate::model::color::to_linear;
use crate::model::items::item::Placed;
use crate::model::items::light::{Light, LightShape};
use crate::model::space::{WorldPoint, WorldRect};
use crate::world::atmosphere::moment::Moment;
use crate::world::query::map_query::MapQuery;
use crate::world::seeded_rng::SeededRng;

/// A lamp that is fixed to a wall hangs this many px clear of it.
const STAND_OFF: f32 = 3.0;
/// An entry of a lamp's list is a caster's number, under this many bits of how far away it starts.
pub const CASTER_BITS: u32 = 22;
/// The most casters in a frame that are still, and the most that can move.
pub const MOST_CASTERS: usize = 1 << 20;

/// How far north of a wall's foot a lamp is looked for, in px.
const DEEPEST_MOUNT: f32 = 64.0;

/// The bits of all that decides a lamp's casters.
pub type Geometry = [u32; 9];

/// `Lamp` in `shaders/common.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Lamp {
    /// The scene point on the ground under it.
    pub ground: Vec3,
    pub radius: f32,
    /// Gamma-encoded.
    pub color: Vec3,
    pub height: f32,
    /// Linear, with its strength worked in.
    light: Vec3,
    /// Its intensity, after its schedule and its flicker.
    pub strength: f32,
    /// The way that it shines, and half of its cone in radians.
    aim: Vec3,
    half_cone: f32,
    /// Half of a window's width and height.
    pane: Vec2,
    /// How far from its middle its light comes from.
    spread: f32,
    shape: u32,
    /// Where the table of its casters starts, and how many sectors that has. With none, it casts no shadow.
    pub table: u32,
    sectors: u32,
    /// How far its flicker is from its mean just now, as a share of its strength.
    flare: f32,
    padding: u32,
}

/// From 0 to 1, and the same for the same place and time.
fn flicker(light: &Light, seconds: f64) -> f32 {
    let seed = u64::from(light.x.to_bits()) << 32 | u64::from(light.y.to_bits());
    let wave = |rate: f64| {
        let at = |step: i64| SeededRng::new(seed, (seconds * rate).floor() as i64 + step).roll(0.0, 1.0);
        at(0) + (at(1) - at(0)) * smooth((seconds * rate).rem_euclid(1.0) as f32)
    };
    0.6 * wave(5.0) + 0.4 * wave(13.0)
}

/// The height of the ground that a light stands on.
pub fn ground_of(light: &Light, query: &MapQuery) -> f32 {
    let cell = light.position().cell(query.map.settings.tile_size());
    if light.under_deck && query.map.ground.get(cell).deck { 0.0 } else { query.elevation(cell) as f32 }
}

/// A number from 0 to 4 that goes once round as a direction does. `shaders/direct.wgsl` has the same.
fn turn_of(way: Vec2) -> f32 {
    let across = way.x / way.abs().element_sum().max(1e-6);
    if way.y < 0.0 { 3.0 + across } else { 1.0 - across }
}

impl Lamp {
    /// A light at a moment when its schedule is at `level`, relative to `origin`, if it is on.
    pub fn of(
        light: &Light,
        query: &MapQuery,
        level: f32,
        moment: &Moment,
        daylight: &Daylight,
        origin: WorldPoint,
    ) -> Option<Self> {
        let depth = light.flicker.clamp(0.0, 1.0);
        let dip = if depth > 0.0 && level > 0.0 { flicker(light, moment.seconds) } else { 0.0 };
        let strength = level * light.intensity * (1.0 - depth * dip);
        let place = light.position() - origin;
        let turned = |degrees: f32, is_used: bool| {
            if is_used { Vec2::from_angle(degrees.to_radians()) } else { Vec2::X }
        };
        let way = turned(light.direction, light.shape != LightShape::Point);
        let (tilt, color) = (turned(light.tilt, light.shape == LightShape::Spot), light.tint());
        (strength > 0.0 && light.radius > 0.0).then(|| Self {
            ground: Vec3::new(place.x, ground_of(light, query), place.y),
            radius: light.radius,
            color,
            height: light.height.max(1.0),
            light: to_linear(color)
                * strength
                * if light.magical { daylight.exposure.recip() } else { daylight.fire },
            strength,
            aim: Vec3::new(way.x * tilt.x, -tilt.y, way.y * tilt.x),
            half_cone: light.cone.clamp(1.0, 170.0).to_radians() / 2.0,
            pane: Vec2::from(light.pane).max(Vec2::ZERO) / 2.0,
            spread: light.softness.max(0.0),
            shape: light.shape as u32,
            table: 0,
            sectors: u32::from(light.shadows),
            flare: depth * (0.5 - dip),
            padding: 0,
        })
    }

    /// Whether it is fixed to a caster: its own post, or its own wall.
    fn is_on(&self, caster: &Caster) -> bool {
        let (at, is_within) =
            (self.ground.xz(), |value: f32, low: f32, high: f32| (low..=high).contains(&value));
        if caster.has(TURNS) {
            let reach = caster.footprint().size().x / 2.0;
            let north = caster.mount.x.max(STAND_OFF);
            return (at.x - caster.pivot.x).abs() <= reach.max(STAND_OFF)
                && is_within(at.y, caster.low.z - north, caster.pivot.y + STAND_OFF);
        }
        let north = if caster.has(LINK) { caster.low.z } else { caster.high.z - caster.mount.x };
        !caster.has(GROUND | DECK)
            && is_within(
                self.ground.y + self.height,
                caster.heights()[0] - caster.mount.y,
                caster.mount.y + 1.0,
            )
            && is_within(at.x, caster.low.x, caster.high.x)
            && at.y > north
            && at.y < caster.high.z + STAND_OFF
    }

    /// Hangs it just outside the wall that it is in or on: on the south side, which is the one that art
    /// shows, unless the wall runs north and south or the lamp faces another way.
    fn stand_clear_of(&mut self, wall: &Caster) {
        let east = self.ground.x - (wall.low.x + wall.high.x) / 2.0;
        let way = match self.shape == LightShape::Point as u32 {
            true if wall.has(LINK) && self.ground.z < wall.high.z => {
                Vec2::X * if east < 0.0 { -1.0 } else { 1.0 }
            }
            true => Vec2::Y,
            false => self.aim.xz(),
        };
        if way.x.abs() > way.y.abs() && (wall.has(LINK) || wall.high.z - wall.low.z > 2.0 * STAND_OFF) {
            self.ground.x = if way.x < 0.0 { wall.low.x - STAND_OFF } else { wall.high.x + STAND_OFF };
        } else {
            self.ground.z = if way.y < -0.5 {
                self.ground.z.min(wall.low.z - STAND_OFF)
            } else {
                wall.high.z + STAND_OFF
            };
        }
    }

    pub fn casts_shadows(&self) -> bool {
        self.sectors > 0
    }

    pub fn go_without_shadows(&mut self) {
        self.sectors = 0;
    }

    pub fn moved(mut self, step: Vec2) -> Self {
        self.ground += Vec3::new(step.x, 0.0, step.y);
        self
    }

    pub fn geometry(&self) -> Geometry {
        let Self { ground, radius, height, spread, aim, shape, .. } = *self;
        [ground.x, ground.y, ground.z, radius, height, spread, aim.x, aim.z, shape as f32].map(f32::to_bits)
    }

    /// Whether [`Self::find_casters`] may have looked at a caster with some footprint, though it may have moved the
    /// lamp. Only walls move it.
    pub fn has_seen(&self, caster: &Caster, footprint: WorldRect) -> bool {
        let reach = if caster.has(TURNS) {
            self.radius.max(DEEPEST_MOUNT) + STAND_OFF
        } else {
            self.radius.max(2.0 * DEEPEST_MOUNT) + 2.0 * DEEPEST_MOUNT
        };
        WorldRect::around(self.ground.xz().into(), reach).overlaps(footprint)
    }

    /// Takes over what a lamp of the same geometry found, whose table starts at some word.
    pub fn take_shadows(&mut self, placed: &Self, table: u32) {
        (self.ground, self.spread, self.sectors, self.table) =
            (placed.ground, placed.spread, placed.sectors, table);
    }

    /// Sorts the casters in its reach into sectors round it, nearest first.
    pub fn find_casters(&mut self, casters: &[Caster], grid: &Grid, bins: &Table) -> Table {
        let within =
            |lamp: &Self, reach: f32| grid.items_in(bins, WorldRect::around(lamp.ground.xz().into(), reach));
        let mut near = within(self, self.radius.max(DEEPEST_MOUNT));
        let walls = near
            .iter()
            .map(|index| &casters[*index as usize])
            .filter(|caster| !caster.has(TURNS) && self.is_on(caster));
        // At a corner, the wall that faces south has it. Within a run, the link does.
        let is_in_run = |wall: &Caster| {
            wall.has(LINK)
                && within(self, 2.0 * DEEPEST_MOUNT).into_iter().map(|index| &casters[index as usize]).any(
                    |next| {
                        next.has(LINK)
                            && next.low.z < wall.high.z
                            && next.high.z > wall.high.z
                            && next.low.x < wall.high.x
                            && next.high.x > wall.low.x
                    },
                )
        };
        if let Some(wall) = walls.max_by_key(|wall| (is_in_run(wall), !wall.has(LINK))) {
            self.stand_clear_of(wall);
            near = within(self, self.radius.max(DEEPEST_MOUNT));
        }
        let near = near.iter().map(|index| (*index, &casters[*index as usize]));
        let (at, height) = (self.ground.xz(), self.ground.y + self.height);
        let (mut found, mut spread) = (Vec::<(f32, u32)>::new(), self.spread);
        let posts: Vec<Vec2> = near
            .clone()
            .filter(|(_, caster)| caster.has(TURNS) && self.is_on(caster))
            .map(|(_, post)| post.pivot)
            .collect();
        for (index, caster) in
            near.filter(|(_, caster)| !(caster.has(TURNS) && posts.contains(&caster.pivot)))
        {
            let distance = if caster.has(TURNS) {
                caster.axis().distance(at)
            } else {
                caster.footprint().distance_to(at.into())
            };
            if distance < self.radius {
                found.push((distance, index));
                // No part of the lamp may be inside a wall, or behind one.
                let [low, high] = caster.heights();
                let clearance = distance.hypot((low - height).max(height - high).max(0.0));
                spread = if caster.has(TURNS) { spread } else { spread.min((clearance - 0.5).max(0.0)) };
            }
        }
        self.spread = spread;
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.sectors = if found.is_empty() {
            0
        } else {
            ((self.radius / 2.0) as u32).next_power_of_two().clamp(16, 1024)
        };
        let mut spans = Vec::with_capacity(2 * found.len());
        for (distance, index) in found {
            let entry =
                ((distance / self.radius * (1 << (32 - CASTER_BITS)) as f32) as u32) << CASTER_BITS | index;
            let (first, count) = self.sectors_of(&casters[index as usize], distance);
            // Those past the last sector go on from the first.
            let first = first as u32 & (self.sectors - 1);
            let end = first + count as u32;
            spans.extend([
                (entry, first..end.min(self.sectors)),
                (entry, 0..end.saturating_sub(self.sectors)),
            ]);
        }
        Table::of(self.sectors, &spans)
    }

    /// The first sector that a caster can shade, and how many it can.
    fn sectors_of(&self, caster: &Caster, distance: f32) -> (i32, i32) {
        let (at, all) = (self.ground.xz(), self.sectors as i32);
        if distance <= self.spread + 0.01 {
            return (0, all);
        }
        let corners = caster.seen_from(at - caster.axis());
        let middle = turn_of((corners[0] + corners[2]) / 2.0 - at);
        let turns = corners.map(|corner| (turn_of(corner - at) - middle + 2.0).rem_euclid(4.0) - 2.0);
        let blur = 1e-3 + (self.spread / distance).asin();
        let [first, last] =
            [turns.into_iter().fold(0.0, f32::min) - blur, turns.into_iter().fold(0.0, f32::max) + blur]
                .map(|turn| ((middle + turn) / 4.0 * all as f32).floor() as i32);
        (first, (last - first + 1).min(all))
    }
}
