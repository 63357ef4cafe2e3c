//! Finds the occluders round one lamp, and sorts them into angular sectors.

use glam::{Vec2, Vec3Swizzles};

use super::bins::{BinGrid, BinTable};
use super::lamps::Lamp;
use super::occluder::MESH;
use super::occluder::{DECK, GROUND, LINK, Occluder, Occluders, PART, SHEET, TURNS};
use crate::model::items::light::LightShape;
use crate::model::space::WorldRect;

/// A lamp that is fixed to a wall hangs this many pixels clear of it.
const STAND_OFF: f32 = 3.0;
/// How far north of a wall's foot a lamp can still be mounted on that wall, in pixels.
const MAX_MOUNT_DEPTH: f32 = 64.0;
/// An entry of a lamp's list holds an occluder's index in this many low bits, and the occluder's distance in the
/// rest.
pub const OCCLUDER_INDEX_BITS: u32 = 22;
pub const OCCLUDER_INDEX_MASK: u32 = (1 << OCCLUDER_INDEX_BITS) - 1;
/// The distance in an entry counts steps of the lamp's radius divided by this.
pub const DISTANCE_STEPS: u32 = 1 << (32 - OCCLUDER_INDEX_BITS);
/// The steps to a full turn in which the angles that a walker shades are measured.
const WALKER_ANGLES: u32 = 1 << 16;
/// The most static occluders in a frame, and the most moving ones. Together they fit wgpu's default limit for a buffer.
pub const MAX_OCCLUDERS: [usize; 2] = [1 << 20, 1 << 18];

/// A cheap substitute for a direction's angle, from 0 to 4 for a full turn. `shaders/lighting/direct.wgsl` computes
/// the same.
fn pseudo_angle(direction: Vec2) -> f32 {
    let across = direction.x / direction.abs().element_sum().max(1e-6);
    if direction.y < 0.0 { 3.0 + across } else { 1.0 - across }
}

/// One bit for each 32nd of a turn that a [listed walker](Lamp::list_walker) with these angles shades.
pub fn walker_mask(angles: u32) -> u32 {
    const WIDTH: u32 = WALKER_ANGLES / u32::BITS;
    let first = angles % WALKER_ANGLES;
    let further = (first + angles / WALKER_ANGLES) / WIDTH - first / WIDTH;
    (u32::MAX >> (u32::BITS - 1).saturating_sub(further)).rotate_left(first / WIDTH)
}

impl Lamp {
    /// Whether the lamp is mounted on an occluder: its own post, or its own wall.
    fn is_on(&self, occluder: &Occluder) -> bool {
        let (at, is_within) =
            (self.ground.xz(), |value: f32, low: f32, high: f32| (low..=high).contains(&value));
        if occluder.has(TURNS) {
            let reach = occluder.footprint().size().x / 2.0;
            let north = occluder.mount.x.max(STAND_OFF);
            return (at.x - occluder.pivot.x).abs() <= reach.max(STAND_OFF)
                && is_within(at.y, occluder.low.z - north, occluder.pivot.y + STAND_OFF);
        }
        if occluder.has(PART) {
            let is_inside = occluder.footprint().distance_to(at.into()) < STAND_OFF
                && is_within(self.ground.y + self.height, occluder.low.y, occluder.high.y);
            return is_inside && !occluder.has(SHEET) && !self.is_carried_by(occluder);
        }
        let north = if occluder.has(LINK) { occluder.low.z } else { occluder.high.z - occluder.mount.x };
        !occluder.has(GROUND | DECK | MESH)
            && is_within(
                self.ground.y + self.height,
                occluder.heights()[0] - occluder.mount.y,
                occluder.mount.y + 1.0,
            )
            && is_within(at.x, occluder.low.x, occluder.high.x)
            && at.y > north
            && at.y < occluder.high.z + STAND_OFF
    }

    /// Whether an occluder is the lamp's carrier, or a part of its post or its housing. Those cast no shadow from it.
    fn is_carried_by(&self, occluder: &Occluder) -> bool {
        const WIDEST_POST: f32 = 16.0;
        let footprint = occluder.footprint();
        let is_beside = |point: Vec2| footprint.distance_to(point.into()) <= STAND_OFF;
        if occluder.has(MESH) {
            return self.carrier.is_some_and(|feet| {
                footprint.centre().to_vec2().distance(feet) <= footprint.size().min_element() / 4.0
            });
        }
        let height = self.ground.y + self.height;
        let is_housing =
            self.is_housed && (occluder.low.y - STAND_OFF..=occluder.high.y + STAND_OFF).contains(&height);
        let is_post = footprint.size().max_element() <= WIDEST_POST;
        let is_carrier = |feet: Vec2| {
            if occluder.has(TURNS) {
                occluder.pivot.distance(feet) < 1.0
            } else {
                occluder.has(PART) && is_post && is_beside(feet)
            }
        };
        let is_own = if occluder.has(PART) {
            is_post || is_housing
        } else {
            is_post && is_housing && !occluder.has(GROUND | DECK | TURNS)
        };
        (is_own && is_beside(self.ground.xz())) || self.carrier.is_some_and(is_carrier)
    }

    /// Moves the lamp just outside the wall that it is in or on. It goes to the south side, which art shows, unless
    /// the wall runs north and south or the lamp faces another way.
    fn stand_clear_of(&mut self, wall: &Occluder) {
        let east = self.ground.x - (wall.low.x + wall.high.x) / 2.0;
        let direction = match self.shape == LightShape::Point {
            true if wall.has(LINK) && self.ground.z < wall.high.z => {
                Vec2::X * if east < 0.0 { -1.0 } else { 1.0 }
            }
            true => Vec2::Y,
            false => self.aim.xz(),
        };
        if direction.x.abs() > direction.y.abs()
            && (wall.has(LINK) || wall.high.z - wall.low.z > 2.0 * STAND_OFF)
        {
            self.ground.x = if direction.x < 0.0 { wall.low.x - STAND_OFF } else { wall.high.x + STAND_OFF };
        } else {
            self.ground.z = if direction.y < -0.5 {
                self.ground.z.min(wall.low.z - STAND_OFF)
            } else {
                wall.high.z + STAND_OFF
            };
        }
    }

    /// Where [`Self::find_occluders`] may have looked at occluders, or with `of_billboards` at those that turn. The area allows for
    /// the lamp having been moved clear of a wall.
    pub fn searched_area(&self, of_billboards: bool) -> WorldRect {
        let reach = if of_billboards || !self.is_mounted {
            self.radius.max(MAX_MOUNT_DEPTH) + STAND_OFF
        } else {
            self.radius.max(2.0 * MAX_MOUNT_DEPTH) + 2.0 * MAX_MOUNT_DEPTH
        };
        WorldRect::around(self.ground.xz().into(), reach)
    }

    /// Sorts the occluders of `bins` that are within the lamp's radius into sectors round it, nearest first.
    pub fn find_occluders(&mut self, occluders: &Occluders, grid: &BinGrid, bins: &BinTable) -> BinTable {
        let near = self.mount_and_search(occluders, grid, bins);
        let near = near.iter().map(|index| (*index, occluders.get(*index)));
        let at = self.ground.xz();
        let height = self.ground.y + self.height;
        let mut found = Vec::<(f32, u32)>::new();
        let mut spread = self.spread;
        let posts: Vec<Vec2> = near
            .clone()
            .filter(|(_, occluder)| occluder.has(TURNS) && self.is_on(occluder))
            .map(|(_, post)| post.pivot)
            .collect();
        for (index, occluder) in near.filter(|(_, occluder)| {
            !(self.is_carried_by(occluder) || occluder.has(TURNS) && posts.contains(&occluder.pivot))
        }) {
            let distance = if occluder.is_card() {
                occluder.axis().distance(at)
            } else {
                occluder.footprint().distance_to(at.into())
            };
            if distance < self.radius {
                found.push((distance, index));
                // No part of the lamp may be inside a wall, or behind one.
                let [low, high] = occluder.heights();
                let clearance = distance.hypot((low - height).max(height - high).max(0.0));
                spread =
                    if occluder.has(TURNS | MESH) { spread } else { spread.min((clearance - 0.5).max(0.0)) };
            }
        }
        self.spread = spread;
        self.sort_into_sectors(occluders, found)
    }

    /// The angles that a walker shades and their entry, if they can shade the lamp. The first word has the first of those angles,
    /// below the number of further ones. The lamp must have been placed by [`Self::find_occluders`].
    #[inline]
    pub fn list_walker(&self, walker: &Occluder, index: u32) -> Option<[u32; 2]> {
        let away = walker.axis() - self.ground.xz();
        let distance = away.length();
        let reach = walker.turning_radius();
        let may_hold = self.carrier.is_some() || away.x.abs() <= reach + 2.0 * STAND_OFF;
        if distance >= self.radius || (may_hold && (self.is_carried_by(walker) || self.is_on(walker))) {
            return None;
        }
        // The tangent bounds the angle, which in turn bounds the pseudo-angle.
        let tangent = reach / distance
            + self.spread / (distance * distance - self.spread * self.spread).max(0.0).sqrt();
        let [middle, half] = [pseudo_angle(away), (tangent + 1e-3).min(2.0)]
            .map(|turn| (turn / 4.0 * WALKER_ANGLES as f32) as u32);
        let first = middle.wrapping_sub(half) % WALKER_ANGLES;
        Some([first + (2 * half).min(WALKER_ANGLES - 1) * WALKER_ANGLES, self.entry(distance, index)])
    }

    /// Gives the lamp sectors, and pairs each that some listed walkers shade with their entries, in order.
    pub fn sectors_of_walkers(&mut self, walkers: &[[u32; 2]]) -> Vec<(u32, u32)> {
        self.sectors = self.sector_count();
        let (sectors, width) = (self.sectors, WALKER_ANGLES / self.sectors);
        let mut found = Vec::from_iter(walkers.iter().flat_map(|&[angles, entry]| {
            let first = angles % WALKER_ANGLES;
            let shaded = first / width..=(first + angles / WALKER_ANGLES) / width;
            shaded.take(sectors as usize).map(move |sector| (sector % sectors, entry))
        }));
        found.sort_unstable();
        found
    }

    fn sector_count(&self) -> u32 {
        ((self.radius / 2.0) as u32).next_power_of_two().clamp(16, 1024)
    }

    fn entry(&self, distance: f32, index: u32) -> u32 {
        ((distance / self.radius * DISTANCE_STEPS as f32) as u32) << OCCLUDER_INDEX_BITS | index
    }

    /// Moves the lamp clear of the wall that it is mounted on, if any. Returns the indices of the occluders near it.
    pub fn mount_and_search(&mut self, occluders: &Occluders, grid: &BinGrid, bins: &BinTable) -> Vec<u32> {
        let within =
            |lamp: &Self, reach: f32| grid.items_in(bins, WorldRect::around(lamp.ground.xz().into(), reach));
        let mut near = within(self, self.radius.max(MAX_MOUNT_DEPTH));
        let walls = near
            .iter()
            .map(|index| occluders.get(*index))
            .filter(|occluder| !occluder.has(TURNS) && self.is_on(occluder) && !self.is_carried_by(occluder));
        let is_mounted = walls.clone().next().is_some();
        // A carried lamp that reaches into a wall goes back to its carrier, and never through to the far side.
        if let Some(feet) = self.carrier {
            self.is_mounted = is_mounted;
            if is_mounted {
                (self.ground.x, self.ground.z) = feet.into();
            }
            return near;
        }
        // At a corner, the lamp is mounted on the wall that faces south. Within a run of links, it is mounted on the
        // link.
        let is_in_run = |wall: &Occluder| {
            wall.has(LINK)
                && within(self, 2.0 * MAX_MOUNT_DEPTH).into_iter().map(|index| occluders.get(index)).any(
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
            self.is_mounted = true;
            self.stand_clear_of(wall);
            near = within(self, self.radius.max(MAX_MOUNT_DEPTH));
        }
        near
    }

    /// Chooses the number of sectors, and lists the occluders that can shade each. `found` holds distances and indices.
    fn sort_into_sectors(&mut self, occluders: &Occluders, mut found: Vec<(f32, u32)>) -> BinTable {
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.sectors = if found.is_empty() { 0 } else { self.sector_count() };
        let mut spans = Vec::with_capacity(2 * found.len());
        for (distance, index) in found {
            let entry = self.entry(distance, index);
            let (first, count) = self.sectors_of(occluders.get(index), distance);
            // A span that passes the last sector wraps round to the first.
            let first = first as u32 & (self.sectors - 1);
            let end = first + count as u32;
            spans.extend([
                (entry, first..end.min(self.sectors)),
                (entry, 0..end.saturating_sub(self.sectors)),
            ]);
        }
        BinTable::new(self.sectors, &spans)
    }

    /// The first sector that an occluder can shade, and the number of sectors.
    fn sectors_of(&self, occluder: &Occluder, distance: f32) -> (i32, i32) {
        let at = self.ground.xz();
        let all = self.sectors as i32;
        if distance <= self.spread + 0.01 {
            return (0, all);
        }
        let corners = occluder.seen_from(at - occluder.axis());
        let middle = pseudo_angle((corners[0] + corners[2]) / 2.0 - at);
        let turns = corners.map(|corner| (pseudo_angle(corner - at) - middle + 2.0).rem_euclid(4.0) - 2.0);
        let blur = 1e-3 + (self.spread / distance).asin();
        let [first, last] =
            [turns.into_iter().fold(0.0, f32::min) - blur, turns.into_iter().fold(0.0, f32::max) + blur]
                .map(|turn| ((middle + turn) / 4.0 * all as f32).floor() as i32);
        (first, (last - first + 1).min(all))
    }
}
