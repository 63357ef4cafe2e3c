//! The parts of a building that top-down art never shows: its sides, its back and its far roof.
//!
//! They are clad in the plainest strip of the building's own facade, so they suit any art.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use image::RgbaImage;

use super::building::{LONGEST_PX, Plan};
use super::pose::Pose;
use super::quad::Quad;
use super::sprite_registry::{Art, SpriteRegistry};
use crate::model::art::image::generated;
use crate::model::project::Project;
use crate::model::space::WorldRect;
use crate::world::lighting::caster::{BUILDING, Caster, GLASS, RIDGED};
use crate::world::query::map_query::Standing;

/// The width of the strip of facade that clads the other walls, in px.
const STRIP: u32 = 8;
/// Colours this far apart, summed over their channels, are a wall's own texture, not something on it.
const TEXTURE: u32 = 170;
/// The share of a row that one colour must take to be a band round the whole building.
const BAND_SHARE: f32 = 0.62;
/// Side walls are darker than the front, as a pixel artist would shade them.
const SIDE_SHADE: f32 = 0.82;
/// The lining that closes gaps in the roof's art lies this far below it, in px.
const LINING_DROP: f32 = 0.4;

/// A building's shape, measured from its art, and the pictures that clad it.
#[derive(Clone, Copy, Debug)]
pub struct Shell {
    pub facade_rows: u16,
    /// Where its walls are, in px from the body's west edge.
    walls: [f32; 2],
    /// The px at the foot of its art that are too bare to be its wall. It stands that much further north.
    gap: f32,
    /// The height of the eave, and of the ridge above that. A flat roof has no rise.
    eave: f32,
    rise: f32,
    depth: f32,
    /// The px of art from the eave to the ridge.
    roof_art: f32,
    wall: Art,
    gable: Art,
    lining: Art,
    /// The wall's mean colour.
    color: [u8; 4],
    is_glass: bool,
}

impl Shell {
    pub fn of(project: &Project, registry: &mut SpriteRegistry, plan: &Plan) -> Option<Self> {
        let art = &plan.picture(project);
        let facade_rows = plan.facade_rows;
        let eave = (plan.cell.y * u32::from(facade_rows)).min(art.height());
        let facade_top = art.height() - eave;
        let is_solid = |x: u32, y: u32| art.get_pixel(x, y)[3] >= 128;
        let is_wide =
            |y: &u32| 2 * (0..art.width()).filter(|x| is_solid(*x, *y)).count() as u32 >= art.width();
        let foot = (facade_top..art.height()).rfind(is_wide).map_or(art.height(), |last| last + 1);
        let rows = if eave > 0 { facade_top..foot } else { 0..facade_top };
        let left = median(rows.clone().filter_map(|y| (0..art.width()).find(|x| is_solid(*x, y))))?;
        let right = median(rows.clone().filter_map(|y| (0..art.width()).rfind(|x| is_solid(*x, y))))? + 1;

        // Top-down art shows a px of depth and a px of height alike, so the art that half the depth does
        // not account for is the roof's rise.
        let ridge = (0..facade_top).find(is_wide).unwrap_or(0);
        let (depth, roof_art) = (plan.depth().min(LONGEST_PX), (facade_top - ridge) as f32);
        let rise = (roof_art - depth / 2.0).clamp(0.0, LONGEST_PX);

        let width = STRIP.min(right.saturating_sub(left)).max(1);
        // A colour that runs along most of a row is a footing or a beam. Other rows are plain wall,
        // and doors and windows are what differs from that.
        let colors =
            |y: u32| (left..right).filter(move |x| is_solid(*x, y)).map(move |x| art.get_pixel(x, y).0);
        let fill = mean(art, left..right, rows.clone());
        let wall_color = commonest(rows.clone().flat_map(colors)).map_or(fill, |(color, _)| color);
        let band = |y| {
            commonest(colors(y))
                .filter(|(_, share)| *share >= BAND_SHARE)
                .map_or(wall_color, |(color, _)| color)
        };
        let plain: Vec<[u8; 4]> = rows.clone().map(band).collect();
        let plain_at = |y: u32| plain[(y - rows.start) as usize];
        let oddness = |x: u32, y: u32| difference(art.get_pixel(x, y).0, plain_at(y));
        let strip = (left..=right.saturating_sub(width).max(left)).min_by_key(|x| {
            rows.clone().flat_map(|y| (*x..x + width).map(move |x| oddness(x, y))).sum::<u32>()
        })?;
        let clad = |x: u32, y: u32| {
            shaded(if oddness(strip + x % width, y) <= TEXTURE {
                art.get_pixel(strip + x % width, y).0
            } else {
                plain_at(y)
            })
        };
        let wall = RgbaImage::from_fn(width, rows.len() as u32, |x, y| clad(x, rows.start + y).into());
        // The gable repeats the middle of the wall, clear of its footing and the eave's shadow.
        let band = (rows.len() as u32 / 2).max(1);
        let (gable_width, gable_height) = (depth.ceil().max(1.0), rise.ceil().max(1.0));
        let gable = RgbaImage::from_fn(gable_width as u32, gable_height as u32, |x, y| {
            let is_under_roof =
                ((x as f32 + 0.5) / gable_width * 2.0 - 1.0).abs() <= (y as f32 + 0.5) / gable_height;
            if is_under_roof { clad(x, rows.start + rows.len() as u32 / 4 + y % band) } else { [0; 4] }.into()
        });
        let lining = RgbaImage::from_pixel(
            1,
            1,
            shaded(if ridge < facade_top { mean(art, 0..art.width(), ridge..facade_top) } else { fill })
                .into(),
        );
        let [wall, gable, lining] = [wall, gable, lining].map(|pixels| registry.add_still(generated(pixels)));
        Some(Self {
            facade_rows,
            walls: [left as f32, right as f32],
            gap: (art.height() - foot) as f32,
            eave: (foot - facade_top) as f32,
            rise,
            depth,
            roof_art,
            wall,
            gable,
            lining,
            color: fill,
            is_glass: plan.is_glass(project),
        })
    }

    /// Its front wall, from the pose that its cells alone would give it.
    pub fn front(&self, facade: &Pose) -> Pose {
        Pose::upright(facade.anchor + Vec2::NEG_Y * self.gap, facade.scene_anchor.y)
    }

    /// The south slope of the roof, or all of a flat one, anchored at the eave.
    pub fn roof(&self, facade: &Pose) -> Pose {
        let facade = &self.front(facade);
        let anchor = facade.anchor + Vec2::NEG_Y * self.eave;
        let run = if self.rise > 0.0 { self.depth / 2.0 } else { self.depth };
        let down = Vec3::new(0.0, -self.rise, run) / self.roof_art.max(1.0);
        Pose { anchor, scene_anchor: facade.scene_point(anchor), down, ..*facade }
    }

    /// The north slope, with the same art as the south one.
    pub fn far_roof(&self, facade: &Pose) -> Option<Pose> {
        let near = self.roof(facade);
        (self.rise > 0.0).then(|| Pose {
            scene_anchor: near.scene_anchor - Vec3::Z * self.depth,
            down: near.down * Vec3::new(1.0, 1.0, -1.0),
            ..near
        })
    }

    /// The x of its west and east walls.
    fn sides(&self, area: WorldRect, mirrored: bool) -> [f32; 2] {
        if mirrored {
            [area.max.x - self.walls[1], area.max.x - self.walls[0]]
        } else {
            self.walls.map(|px| area.min.x + px)
        }
    }

    /// The whole building, as one caster.
    pub fn caster(&self, standing: &Standing, grid: Vec2, mirrored: bool) -> Caster {
        let area = standing.cells.in_world(grid).moved(Vec2::NEG_Y * self.gap);
        let [west, east] = self.sides(area, mirrored);
        // The box is sheared by the roof's slope, so it starts below the ground to reach it everywhere.
        let corners = [
            Vec3::new(west, standing.base - self.rise, area.max.y - self.depth),
            Vec3::new(east, standing.base + self.eave + self.rise, area.max.y),
        ];
        let mut caster = Caster::solid(
            corners,
            BUILDING | (u32::from(self.rise > 0.0) * RIDGED) | (u32::from(self.is_glass) * GLASS),
            glam::U8Vec4::from(self.color).as_vec4().truncate(),
        );
        caster.slope.y = -2.0 * self.rise / self.depth;
        caster
    }

    /// The walls, the gables and the roof's lining. A click on any of them picks the foot cell.
    pub fn quads(&self, standing: &Standing, grid: Vec2, mirrored: bool, layer: u16) -> Vec<Quad> {
        let area = standing.cells.in_world(grid);
        let [west, east] = self.sides(area, mirrored);
        let (top, south) = (standing.base + self.eave, area.max.y - self.gap);
        let (across, north, down) =
            (Vec3::X * (east - west), Vec3::NEG_Z * self.depth, Vec3::NEG_Y * self.eave);
        let [west, east] = [west, east].map(|x| Vec3::new(x, top, south));
        let owner = standing.foot_cell().corner(grid) + grid / 2.0;
        let face = |art: Art, corner, across, down| {
            Quad::face(art.first_picture(), [corner, across, down], owner, layer)
        };
        let wall = |corner, along: Vec3| {
            face(self.wall, corner, along, down).repeated(Vec2::new(along.length() / self.wall.size.x, 1.0))
        };

        let mut quads = vec![wall(west, north), wall(east, north), wall(west + north, across)];
        let (eave, rise) = (west - Vec3::Y * LINING_DROP, Vec3::Y * self.rise);
        if self.rise > 0.0 {
            quads.extend([west, east].map(|corner| face(self.gable, corner + rise, north, -rise)));
            quads.extend([
                face(self.lining, eave, across, north / 2.0 + rise),
                face(self.lining, eave + north, across, rise - north / 2.0),
            ]);
        } else {
            quads.push(face(self.lining, eave, across, north));
        }
        quads
    }
}

fn median(values: impl Iterator<Item = u32>) -> Option<u32> {
    let mut values: Vec<u32> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied()
}

/// The colour that most others are near to, and the share of them that are.
fn commonest(colors: impl Iterator<Item = [u8; 4]>) -> Option<([u8; 4], f32)> {
    /// Art that is not pixel art has thousands of colours, so only the most used are candidates.
    const CANDIDATES: usize = 32;
    let mut counts = BTreeMap::<[u8; 4], u32>::new();
    colors.for_each(|color| *counts.entry(color).or_default() += 1);
    let mut by_use: Vec<_> = counts.iter().collect();
    by_use.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    let near = |color: &[u8; 4]| {
        counts
            .iter()
            .filter(|(other, _)| difference(**other, *color) <= TEXTURE / 2)
            .map(|(_, count)| count)
            .sum::<u32>()
    };
    let (color, _) =
        by_use.into_iter().take(CANDIDATES).max_by_key(|(color, count)| (near(color), **count))?;
    Some((*color, near(color) as f32 / counts.values().sum::<u32>() as f32))
}

fn difference(a: [u8; 4], b: [u8; 4]) -> u32 {
    (0..4).map(|channel| u32::from(a[channel].abs_diff(b[channel]))).sum()
}

/// The opaque mean of the solid px in some columns and rows.
pub fn mean(art: &RgbaImage, columns: std::ops::Range<u32>, rows: std::ops::Range<u32>) -> [u8; 4] {
    let solid = rows
        .flat_map(|y| columns.clone().map(move |x| art.get_pixel(x, y).0))
        .filter(|pixel| pixel[3] >= 128);
    let (sum, count) = solid.fold((Vec3::ZERO, 0.0_f32), |(sum, count), [red, green, blue, _]| {
        (sum + Vec3::from([red, green, blue].map(f32::from)), count + 1.0)
    });
    (sum / count.max(1.0)).extend(255.0).to_array().map(|channel| channel as u8)
}

/// A colour as it looks on a side, opaque.
pub fn shaded([red, green, blue, _]: [u8; 4]) -> [u8; 4] {
    let shade = |channel: u8| (f32::from(channel) * SIDE_SHADE) as u8;
    [shade(red), shade(green), shade(blue), 255]
}
