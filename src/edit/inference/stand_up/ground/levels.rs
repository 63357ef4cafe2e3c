//! Gives each cell a height, so that the ground north of each cliff's face is as much higher as the face is tall.
//!
//! The ground above and below each face spreads out until it meets a rim or other ground. Faces and meetings then tie
//! these regions together, the longest first. A band of rock that people can simply walk round raises nothing.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use foldhash::HashSet;

use super::faces::{self, Face};
use super::rims::Rims;
use super::rock;
use super::surface::Surface;
use crate::edit::inference::stand_up::sets::DisjointSets;
use crate::edit::inference::stand_up::survey::painted_map::sides;
use crate::model::map::ground::Edge;
use crate::model::space::{CellPos, CellRect};
use crate::world::simulation::walk_surface::STEP_LIMIT;

const HIGHEST: i32 = 512;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Slope {
    #[default]
    Level,
    Face,
    Stairs,
    /// The cell joins two heights where the art shows no cliff between them.
    Ramp,
}

/// The height and the slope of each cell, row by row. The list is empty if the map has no cliffs.
pub fn solve(surface: &Surface) -> Vec<(i32, Slope)> {
    let Some(palette) = rock::palette(surface) else { return Vec::new() };
    let (faces, rims) = (faces::find(surface, &palette), Rims::new(surface, Some(&palette)));
    let faces = without_walls(faces, &rims, surface.art.map.cells);
    tracing::debug!(faces = ?Vec::from_iter(faces.iter().map(|face| face.cells)), "found the faces of cliffs");
    if faces.is_empty() {
        return Vec::new();
    }
    let mut solver = Solver {
        surface,
        rims,
        regions: vec![None; surface.art.map.cells.area() as usize],
        is_face: Vec::new(),
        ties: BTreeMap::new(),
    };
    solver.spread(&faces);
    let mut levels = solver.heights(&faces);
    solver.fill_trenches(&mut levels);
    solver.mark_faces(&faces, &mut levels);
    solver.add_ramps(&mut levels);
    if levels.iter().all(|(height, _)| *height == 0) { Vec::new() } else { levels }
}

/// Leaves out each short, low face that is clear of all others, and from one of whose ends no rim runs north. Such rock is a
/// garden wall.
fn without_walls(mut faces: Vec<Face>, rims: &Rims, map: CellRect) -> Vec<Face> {
    const LONGEST: u32 = 8;
    let rock: HashSet<CellPos> = faces.iter().flat_map(|face| face.cells.cells()).collect();
    faces.retain(|Face { cells, .. }| {
        let is_closed = |x: i32| {
            let mut north = CellRect::new(x, cells.y - 2, 1, 2).cells();
            north.any(|at| [Edge::West, Edge::East].into_iter().any(|side| rims.parts(at, side)))
        };
        let meets = |at: CellPos| !map.contains(at) || (rock.contains(&at) && !cells.contains(at));
        !(2 * cells.height + 1..=LONGEST).contains(&cells.width)
            || cells.grown(1).cells().any(meets)
            || [cells.x, cells.last().x].into_iter().all(is_closed)
    });
    faces
}

struct Solver<'a> {
    surface: &'a Surface<'a>,
    rims: Rims<'a>,
    /// Each cell's region. Face `n` has region `2n` above it, which it is part of, and region `2n + 1` below it.
    regions: Vec<Option<u32>>,
    is_face: Vec<bool>,
    /// How strongly two regions are tied to one height, in hundredths of a cell's side.
    ties: BTreeMap<(u32, u32), u32>,
}

impl Solver<'_> {
    fn index(&self, at: CellPos) -> Option<usize> {
        self.surface.art.map.index(at)
    }

    fn tie(&mut self, a: u32, b: u32, strength: u32) {
        *self.ties.entry((a.min(b), a.max(b))).or_default() += strength;
    }

    fn spread(&mut self, faces: &[Face]) {
        const RIM_COST: u32 = 60;
        self.is_face = vec![false; self.regions.len()];
        let mut pending = BinaryHeap::new();
        for (region, face) in (0..).step_by(2).zip(faces) {
            for index in face.cells.cells().filter_map(|at| self.surface.art.map.index(at)) {
                (self.regions[index], self.is_face[index]) = (Some(region), true);
            }
            for x in face.cells.x..=face.cells.last().x {
                pending.push(Reverse((0, CellPos::new(x, face.cells.y - 1), region)));
                pending.push(Reverse((0, CellPos::new(x, face.cells.last().y + 1), region + 1)));
            }
        }
        while let Some(Reverse((cost, at, region))) = pending.pop() {
            let Some(index) = self.index(at) else { continue };
            if let Some(other) = self.regions[index] {
                // A ledge between two faces is below one and above the other.
                if cost == 0 {
                    self.tie(region, other, 1000);
                }
                continue;
            }
            self.regions[index] = Some(region);
            for (side, next) in sides(at)
                .filter(|(_, next)| self.index(*next).is_some_and(|next| self.regions[next].is_none()))
            {
                pending.push(Reverse((
                    cost + if self.rims.parts(at, side) { RIM_COST } else { 1 },
                    next,
                    region,
                )));
            }
        }
        let map = self.surface.art.map;
        for (at, (side, next)) in
            map.cells.cells().flat_map(|at| sides(at).skip(1).take(2).map(move |side| (at, side)))
        {
            let region = |at| self.regions[self.index(at).filter(|index| !self.is_face[*index])?];
            if let Some((a, b)) = region(at).zip(region(next)).filter(|(a, b)| a != b) {
                let is_blocked = map.is_closed(at) || map.is_closed(next) || map.is_fenced(at, side);
                let is_shore = self.surface.is_water(at) != self.surface.is_water(next);
                self.tie(
                    a,
                    b,
                    if self.rims.parts(at, side) || is_shore {
                        1
                    } else if is_blocked {
                        40
                    } else {
                        100
                    },
                );
            }
        }
    }

    fn heights(&self, faces: &[Face]) -> Vec<(i32, Slope)> {
        let map = self.surface.art.map;
        let rise = |face: &Face| (face.cells.height * map.cell[1]) as i32;
        let of_faces = (0..)
            .step_by(2)
            .zip(faces)
            .map(|(region, face)| (100 + 200 * face.cells.width, region, region + 1, rise(face)));
        let mut ties =
            Vec::from_iter(self.ties.iter().map(|((a, b), strength)| (*strength, *a, *b, 0)).chain(of_faces));
        ties.sort_by_key(|(strength, ..)| Reverse(*strength));
        let mut sets = DisjointSets::new(2 * faces.len());
        ties.into_iter().for_each(|(_, high, low, rise)| sets.join_at(high as usize, low as usize, rise));
        let mut levels = Vec::from_iter(
            self.regions.iter().map(|region| region.map_or(0, |region| sets.find(region as usize).1)),
        );
        // The lowest land of any size is at height 0. Water and pits below it are raised to it.
        let is_land =
            |at| self.surface.picture(at).is_some_and(|picture| !picture.is_blank && picture.water < 0.5);
        let mut land = Vec::from_iter(
            map.cells.cells().zip(&levels).filter(|(at, _)| is_land(*at)).map(|(_, level)| *level),
        );
        let rank = land.len() / 8;
        let zero = if land.is_empty() { 0 } else { *land.select_nth_unstable(rank).1 };
        levels.drain(..).map(|level| ((level - zero).clamp(0, HIGHEST), Slope::Level)).collect()
    }

    /// Raises each gap of one or two cells between higher ground. Rims that run side by side leave such gaps.
    fn fill_trenches(&self, levels: &mut [(i32, Slope)]) {
        let map = self.surface.art.map;
        for (index, at) in map.cells.cells().enumerate() {
            let height = |east: i32| self.index(at.offset(east, 0)).map_or(0, |index| levels[index].0);
            let banks = height(-1).min(height(1).max(height(2)));
            let is_shut_in = self.rims.parts(at, Edge::West) || self.rims.parts(at, Edge::East);
            if banks > levels[index].0
                && is_shut_in
                && (!map.has_collision || map.is_closed(at))
                && !self.surface.is_water(at)
            {
                levels[index].0 = banks;
            }
        }
    }

    fn mark_faces(&self, faces: &[Face], levels: &mut [(i32, Slope)]) {
        for face in faces {
            for x in face.cells.x..=face.cells.last().x {
                let height = |y| self.index(CellPos::new(x, y)).map(|index| levels[index].0);
                let (high, rows) = (height(face.cells.y).unwrap_or(0), face.cells.height as i32);
                let Some(low) = Some(height(face.cells.y + rows).unwrap_or(0)).filter(|low| *low < high)
                else {
                    continue;
                };
                for (row, index) in
                    (0..rows).filter_map(|row| Some((row, self.index(CellPos::new(x, face.cells.y + row))?)))
                {
                    let on_stairs = high - (high - low) * (row + 1) / (rows + 1);
                    levels[index] = if face.stairs.contains(&x) {
                        (on_stairs, Slope::Stairs)
                    } else {
                        (high, Slope::Face)
                    };
                }
            }
        }
    }

    /// Raises the low side of each place where people could walk, and would now meet a wall that the art does not show.
    fn add_ramps(&self, levels: &mut [(i32, Slope)]) {
        let map = self.surface.art.map;
        let mut pending = VecDeque::from_iter(
            map.cells.cells().filter(|at| self.index(*at).is_some_and(|index| levels[index].0 > 0)),
        );
        while let Some(at) = pending.pop_front() {
            for (side, next) in sides(at) {
                let walked = |at| {
                    self.index(at).filter(|index| {
                        matches!(levels[*index].1, Slope::Level | Slope::Ramp)
                            && !map.is_closed(at)
                            && !self.surface.is_water(at)
                    })
                };
                let Some((own, other)) = walked(at).zip(walked(next)) else { continue };
                let least = levels[own].0 - STEP_LIMIT as i32;
                if levels[other].0 < least && !map.is_fenced(at, side) && !self.rims.parts(at, side) {
                    levels[other] = (least, Slope::Ramp);
                    pending.push_back(next);
                }
            }
        }
    }
}
