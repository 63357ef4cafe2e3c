//! Presets that fit parts to a thing's art, by its outline and its colours.

use std::ops::Range;

use glam::{Vec3, Vec4};
use image::{RgbaImage, imageops};

use crate::model::art::part::{Form, Part, Region};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    House,
    Tower,
    Tree,
    Canopy,
    Table,
    Barrel,
    Crate,
    Fence,
    LampPost,
    Stall,
    Bed,
    RoomWall,
    WallTop,
}

impl Preset {
    /// Each preset, with its name and what it makes.
    pub const ALL: [(Self, &str, &str); 13] = [
        (Self::House, "House", "Walls, a roof, and any chimneys and turrets."),
        (Self::Tower, "Tower", "Round walls, and a cone if the top is pointed."),
        (Self::Tree, "Tree", "A trunk and a crown. It suits a bush too."),
        (
            Self::Canopy,
            "Canopy",
            "A slab of leaves over the ground, for a forest that is painted as one mass.",
        ),
        (Self::Table, "Table", "Legs under a square or round top."),
        (Self::Barrel, "Barrel", "A cylinder with a lid."),
        (Self::Crate, "Crate", "A box with a top. It suits a wardrobe too."),
        (Self::Fence, "Fence", "A thin wall that keeps its gaps."),
        (Self::LampPost, "Lamp Post", "A stack of cylinders that follows the outline."),
        (Self::Stall, "Stall", "A counter, posts and an awning."),
        (Self::Bed, "Bed", "A low box and a headboard."),
        (Self::RoomWall, "Room Wall", "A room's wall, for art that shows its face."),
        (Self::WallTop, "Wall Top", "A room's wall, for art that shows only its top."),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The parts for some art. There are none if the art is blank. `wall_height` is that of a room's walls, in pixels.
    pub fn fit(self, art: &RgbaImage, wall_height: f32) -> Vec<Part> {
        let Some(outline) = Outline::new(art) else { return Vec::new() };
        let whole = outline.region(outline.rows.clone());
        let [.., width, rows] = whole.map(|side| side as f32);
        let with_top =
            |form, top: f32| Part { height: (rows - top.min(0.45 * rows)).round(), ..Part::new(form, whole) };
        let mut parts = match self {
            Self::House => outline.house(),
            Self::Tower => outline.tower(),
            Self::Tree => outline.tree(),
            Self::Canopy => {
                let thickness = (art.height() as f32).min(32.0);
                vec![Part {
                    height: 0.5,
                    depth: rows,
                    footing: thickness,
                    offset: [0.0, (0.8 * thickness).round(), 0.0],
                    ..Part::new(Form::Box, whole)
                }]
            }
            Self::Table => outline.table(),
            Self::Barrel => {
                // A basin is mostly top: its outline is widest at the middle of its rim.
                let rim = 2.0
                    * outline.rows.clone().take_while(|y| outline.width(*y) < outline.widest).count() as f32;
                let basin = Part {
                    height: (rows - rim.min(0.75 * rows)).round(),
                    ..Part::new(Form::Cylinder, whole)
                };
                vec![if width > rows * 0.95 && rim > 0.6 * rows {
                    basin
                } else {
                    with_top(Form::Cylinder, 0.35 * width)
                }]
            }
            Self::Crate => {
                // A wardrobe is shallow however tall it is, and a long, low block is mostly top.
                let most = if width >= 1.5 * rows { (0.45 * rows).max(10.0) } else { 10.0 };
                vec![Part {
                    depth: (0.8 * width.min(rows)).min(2.0 * most).round(),
                    ..with_top(Form::Box, (0.3 * width).min(most))
                }]
            }
            Self::Fence => vec![Part { depth: 2.0, ..Part::new(Form::Wall, whole) }],
            Self::LampPost => outline.bands(),
            Self::Stall => outline.stall(),
            Self::Bed => outline.bed(),
            Self::RoomWall => vec![Part { depth: 8.0, cuts_away: true, ..Part::new(Form::Wall, whole) }],
            Self::WallTop => outline.wall_tops(wall_height),
        };
        parts.retain(|part| part.region[2] > 0 && part.region[3] > 0);
        parts.extend(painted_shadow(art));
        parts
    }
}

/// The dark, see-through pixels of some art, if it has more than a few.
fn painted_shadow(art: &RgbaImage) -> Option<Part> {
    let is_shadow =
        |x: i32, y: i32| matches!(art.get_pixel(x as u32, y as u32).0, [..90, ..90, ..110, 1..224]);
    let pixels = || {
        art.enumerate_pixels()
            .map(|(x, y, _)| glam::IVec2::new(x as i32, y as i32))
            .filter(|at| is_shadow(at.x, at.y))
    };
    let (least, most) = pixels()
        .reduce(glam::IVec2::min)
        .zip(pixels().reduce(glam::IVec2::max))
        .filter(|_| pixels().count() > 8)?;
    let mut shadow = Part::new(Form::Shadow, [0; 4]);
    shadow.set_pixels([least.x, least.y, most.x + 1 - least.x, most.y + 1 - least.y], is_shadow);
    Some(shadow)
}

/// The solid pixels of some art, row by row.
struct Outline<'a> {
    art: &'a RgbaImage,
    /// The rows from the first that has any solid pixel to the last.
    rows: Range<i32>,
    /// For each row of the art, the columns from its first solid pixel to its last, and how many of them are solid.
    spans: Vec<(Range<i32>, i32)>,
    widest: i32,
}

impl<'a> Outline<'a> {
    fn new(art: &'a RgbaImage) -> Option<Self> {
        let mut outline = Self { art, rows: 0..0, spans: Vec::new(), widest: 0 };
        for y in 0..art.height() as i32 {
            let solid: Vec<i32> = (0..art.width() as i32).filter(|x| outline.is_solid(*x, y)).collect();
            outline.spans.push((
                solid.first().zip(solid.last()).map_or(0..0, |(first, last)| *first..last + 1),
                solid.len() as i32,
            ));
        }
        let is_painted = |(_, count): &(_, i32)| *count > 0;
        outline.rows = outline.spans.iter().position(is_painted)? as i32
            ..outline.spans.iter().rposition(is_painted)? as i32 + 1;
        outline.widest = outline.rows.clone().map(|y| outline.width(y)).max()?;
        Some(outline)
    }

    fn is_solid(&self, x: i32, y: i32) -> bool {
        self.art.get_pixel_checked(x as u32, y as u32).is_some_and(|pixel| pixel[3] >= 224)
    }

    fn width(&self, y: i32) -> i32 {
        self.spans[y as usize].0.len() as i32
    }

    /// The fraction of the art's greatest width that is solid in a row.
    fn fill(&self, y: i32) -> f32 {
        self.spans[y as usize].1 as f32 / self.widest as f32
    }

    /// The rectangle round the solid pixels of some rows.
    fn region(&self, rows: Range<i32>) -> Region {
        let spans = rows.clone().map(|y| self.spans[y as usize].0.clone()).filter(|span| !span.is_empty());
        let span = spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0);
        [span.start, rows.start, span.len() as i32, rows.len() as i32]
    }

    /// Like [`Self::region`], as wide as most of the rows are.
    fn usual_region(&self, rows: Range<i32>) -> Region {
        let mut spans: Vec<Range<i32>> = rows.clone().map(|y| self.spans[y as usize].0.clone()).collect();
        spans.sort_by_key(ExactSizeIterator::len);
        spans
            .get(spans.len() / 2)
            .map_or([0; 4], |span| [span.start, rows.start, span.len() as i32, rows.len() as i32])
    }

    /// The mean colour of the solid pixels in a rectangle.
    fn color(&self, columns: Range<i32>, rows: Range<i32>) -> Vec3 {
        let pixels =
            rows.flat_map(|y| columns.clone().map(move |x| (x, y))).filter(|(x, y)| self.is_solid(*x, *y));
        let sum: Vec4 = pixels
            .map(|(x, y)| glam::U8Vec4::from(self.art.get_pixel(x as u32, y as u32).0).as_vec4().with_w(1.0))
            .sum();
        sum.truncate() / sum.w.max(1.0)
    }

    /// The first row of wall under a roof that starts at `ridge`: where the colours of some columns change most,
    /// and the outline steps in.
    fn eave(&self, ridge: i32, columns: &[Range<i32>]) -> i32 {
        // The two slopes of a roof that runs east and west may differ in colour more than the roof and the wall do.
        let (most_contrast, detail_weight) = if columns.len() == 1 { (70.0, 1.2) } else { (f32::MAX, 0.0) };
        let end = self.rows.end;
        let color = |y: i32| {
            columns.iter().map(|columns| self.color(columns.clone(), y..y + 1)).sum::<Vec3>()
                / columns.len() as f32
        };
        // A roof is much the same all along, and a wall has doors and windows.
        let detail = |y: i32| {
            let (usual, [left, _, width, _]) = (color(y), self.region(y..y + 1));
            let blocks = (left + 2..left + width - 4)
                .step_by(3)
                .filter(|x| columns.iter().any(|columns| columns.contains(x)));
            let differences = Vec::from_iter(blocks.map(|x| self.color(x..x + 3, y..y + 1).distance(usual)));
            differences.iter().sum::<f32>() / differences.len().max(1) as f32
        };
        let colors: Vec<Vec4> = (0..end).map(|y| color(y).extend(1.5 * detail(y))).collect();
        let mean = |rows: Range<i32>| {
            colors[rows.start as usize..rows.end as usize].iter().sum::<Vec4>() / rows.len().max(1) as f32
        };
        let score = |y: &i32| {
            let steps_in = (self.width((y - 2).max(0)) - self.width((y + 1).min(end - 1))).clamp(0, 4)
                + (self.width(y - 1) - self.width(*y)).clamp(0, 4);
            let near = mean((y - 10).max(ridge)..*y).distance(mean(*y..(y + 10).min(end)));
            let far = mean(ridge..*y).distance(mean(*y..end));
            let contrast = 0.6 * near.min(most_contrast) + 0.8 * far.min(most_contrast);
            let gain = detail_weight * (mean(*y..end).w - mean(ridge..*y).w);
            let off_centre = ((y - ridge) as f32 / (end - ridge) as f32 - 0.5).abs();
            (contrast + gain + 12.0 * steps_in as f32 - 60.0 * off_centre) as i32
        };
        let height = end - ridge;
        (ridge + (height / 6).max(2)..end - height / 5).max_by_key(score).unwrap_or(ridge + height / 2)
    }

    /// The parts of each chimney and each turret that rises above a roof.
    fn stacks(&self, eave: i32) -> Vec<Vec<Part>> {
        let columns = 0..self.art.width() as i32;
        let tops: Vec<(i32, i32)> = columns
            .map(|x| (x, self.rows.clone().find(|y| self.is_solid(x, *y)).unwrap_or(self.rows.end)))
            .collect();
        let runs = tops
            .chunk_by(|a, b| a.1.abs_diff(b.1) <= 2)
            .filter(|run| (4..=(self.widest as usize * 2 / 5).max(4)).contains(&run.len()));
        let stack = |run: &[(i32, i32)]| {
            let columns = run[0].0..run[run.len() - 1].0 + 1;
            let (top, shoulder) =
                run.iter().map(|(_, top)| *top).min().zip(run.iter().map(|(_, top)| *top).max())?;
            let beside = [columns.start - 1, columns.end]
                .map(|x| tops.get(x as usize).map_or(self.rows.end, |(_, top)| *top));
            let ridge = Some(beside[0].min(beside[1])).filter(|ridge| *ridge > top + 2)?;
            let width = columns.len() as i32;
            // A turret has a pointed roof, and walls that stand clear of the ridge.
            let is_turret = shoulder > top + 3
                && width >= 16
                && 3 * (ridge - shoulder) >= width
                && 2 * (ridge - top) < self.rows.len() as i32;
            let eave = if is_turret {
                self.eave(ridge, std::slice::from_ref(&(0..self.art.width() as i32)))
            } else {
                eave
            };
            // A ridge beam's end stands out from the very middle.
            let [left, _, whole, _] = self.region(self.rows.clone());
            let is_central = (columns.start + columns.end - 2 * left - whole).abs() <= 2;
            if !is_turret
                && (ridge >= eave || shoulder > top + 3 || is_central || width > (self.widest / 3).max(4))
            {
                return None;
            }
            // The stack goes on down until its columns have the roof's colour.
            let own = self.color(columns.clone(), if is_turret { ridge - 2 } else { top }..ridge + 3);
            let roof = self.color(0..self.art.width() as i32, ridge + 2..eave);
            let is_roof = |y: &i32| {
                (*y..y + 3).all(|y| {
                    self.color(columns.clone(), y..y + 1).distance(roof)
                        < self.color(columns.clone(), y..y + 1).distance(own)
                })
            };
            let rows = (ridge + 2..eave - 2).find(is_roof).unwrap_or(ridge + (eave - ridge) / 3) - top;
            let region = [columns.start, top, width, rows];
            let chimney = Part {
                height: (rows - width / 3).max(1) as f32,
                depth: (width - 2) as f32,
                ..Part::new(Form::Box, region)
            };
            if is_turret { self.turret(region) } else { Some(vec![chimney]) }
        };
        runs.filter_map(stack).collect()
    }

    /// Square walls and a pointed roof, in a region of the art.
    fn turret(&self, [left, top, width, rows]: Region) -> Option<Vec<Part>> {
        let art = imageops::crop_imm(self.art, left as u32, top as u32, width as u32, rows as u32).to_image();
        let eave = Outline::new(&art)?.eave(0, std::slice::from_ref(&(0..width)));
        Some(vec![
            Part { depth: width as f32, ..Part::new(Form::Box, [left, top + eave, width, rows - eave]) },
            Part { taper: width as f32 / 2.0, ..Part::new(Form::HipRoof, [left, top, width, eave]) },
        ])
    }

    /// The row under the lowest pixels of most columns. Steps and a doormat may reach further down.
    fn foot(&self) -> i32 {
        let mut ends = Vec::from_iter(
            (0..self.art.width() as i32).filter_map(|x| self.rows.clone().rfind(|y| self.is_solid(x, *y))),
        );
        ends.sort_unstable();
        ends.get(ends.len() * 3 / 5).map_or(self.rows.end, |y| y + 1)
    }

    fn house(&self) -> Vec<Part> {
        let (start, foot) = (self.rows.start, self.foot().max(self.rows.start + 1));
        let above = Self { rows: start..foot, spans: self.spans.clone(), ..*self };
        let doorstep = Part::new(Form::Decal, self.region(foot..self.rows.end));
        above.building().into_iter().chain([doorstep]).collect()
    }

    fn building(&self) -> Vec<Part> {
        let all = 0..self.art.width() as i32;
        let chimneys = self.stacks(self.eave(self.rows.start, std::slice::from_ref(&all)));
        let stacks: i32 = chimneys.iter().map(|parts| parts[0].region[2]).sum();
        let ridge =
            self.rows.clone().find(|y| self.spans[*y as usize].1 > stacks + 1).unwrap_or(self.rows.start);
        let [left, _, width, height] = self.region(ridge..self.rows.end);
        // A pointed outline is a gable that faces the viewer, whose eaves show only at the sides.
        let rise = (ridge..self.rows.end).take_while(|y| 10 * self.width(*y) < 9 * width).count() as i32;
        // A chimney that stands clear of the ridge is no part of it.
        let (span, solid) = &self.spans[(ridge + 2).min(self.rows.end - 1) as usize];
        let ridge_width = if *solid < span.len() as i32 { solid - stacks } else { *solid };
        let is_pointed = 5 * ridge_width < 2 * width && 8 * rise >= width && 3 * rise < 2 * height;
        let sides = [left..left + width / 5, left + width - width / 5..left + width];
        let eave = if is_pointed { self.eave(ridge + rise, &sides) } else { self.eave(ridge, &[all]) };
        let walls = self.usual_region(eave..self.rows.end);
        let roof @ [_, _, width, rows] = self.region(ridge..eave);
        // A hipped roof has the same colour from its point down to its eave, and the walls have another.
        let middle = left + 3 * width / 8..left + 5 * width / 8;
        let [top, triangle] =
            [ridge..ridge + rows / 4, eave - rows / 4..eave].map(|rows| self.color(middle.clone(), rows));
        let contrast = top.distance(self.color(walls[0]..walls[0] + walls[2], eave..self.rows.end));
        let is_gabled = is_pointed && (contrast < 60.0 || triangle.distance(top) > 0.3 * contrast);
        let eaves = ((width - walls[2]) / 2).clamp(1, 4) as f32;
        let usual_depth = (1.3 * rows as f32).min(walls[2] as f32).max(0.45 * walls[2].min(height) as f32);
        let (depth, roof) = match (width - ridge_width) / 2 {
            _ if is_gabled => {
                let rise = (rise * 10 / 9).min(rows - 1).max(1);
                (
                    ((rows - rise) as f32).max(0.7 * walls[2] as f32),
                    Part { eaves: 1.0, height: rise as f32, ..Part::new(Form::FrontGable, roof) },
                )
            }
            _ if 4 * rows < height && ridge_width + 6 >= width => {
                (usual_depth, Part::new(Form::FlatRoof, roof))
            }
            inset @ 4.. => {
                (usual_depth, Part { eaves, taper: inset as f32, ..Part::new(Form::HipRoof, roof) })
            }
            _ => (usual_depth, Part { eaves, ..Part::new(Form::GableRoof, roof) }),
        };
        [Part { depth: depth.round().max(4.0), ..Part::new(Form::Box, walls) }, roof]
            .into_iter()
            .chain(chimneys.concat())
            .collect()
    }

    fn tower(&self) -> Vec<Part> {
        let is_pointed = 3 * self.width((self.rows.start + 2).min(self.rows.end - 1)) < self.widest;
        let eave = if is_pointed {
            self.eave(self.rows.start, std::slice::from_ref(&(0..self.art.width() as i32)))
        } else {
            self.rows.start
        };
        let walls = self.region(eave..self.rows.end);
        let top_width = self.usual_region(eave..eave + (walls[3] / 3).max(1))[2];
        let height = if is_pointed { 0.0 } else { (walls[3] - top_width / 3).max(1) as f32 };
        let taper = ((walls[2] - top_width) / 2) as f32;
        vec![
            Part { height, taper, ..Part::new(Form::Cylinder, walls) },
            Part::new(Form::ConeRoof, self.region(self.rows.start..eave)),
        ]
    }

    fn tree(&self) -> Vec<Part> {
        let crown_end = self.rows.clone().rfind(|y| self.fill(*y) > 0.55).map_or(self.rows.end, |y| y + 1);
        let trunk = Some(crown_end..self.rows.end)
            .filter(|rows| rows.len() > 3)
            .unwrap_or(self.rows.end..self.rows.end);
        vec![
            Part::new(Form::Card, self.region(trunk.clone())),
            Part::new(Form::Crown, self.region(self.rows.start..trunk.start)),
        ]
    }

    fn table(&self) -> Vec<Part> {
        const THICKNESS: i32 = 3;
        let start = self.rows.clone().find(|y| self.fill(*y) > 0.3).unwrap_or(self.rows.start);
        let has_gap = |y: &i32| self.spans[*y as usize].1 < self.width(*y) - 2 || self.fill(*y) < 0.3;
        let legs_start = self
            .rows
            .clone()
            .rev()
            .take_while(has_gap)
            .last()
            .unwrap_or(self.rows.end - self.rows.len() as i32 / 4)
            .max(start);
        let (legs, top) = (self.region(legs_start..self.rows.end), self.region(start..legs_start));
        let is_round = 4 * self.width(start) < 3 * top[2];
        let depth =
            if is_round { top[2] as f32 } else { (1.25 * (top[3] - THICKNESS) as f32).round().max(4.0) };
        let inset = (top[2] - legs[2]) as f32 / 2.0;
        let slab = Part {
            height: THICKNESS as f32,
            depth,
            offset: [0.0, 0.0, if is_round { 0.0 } else { -inset.min(1.0) }],
            ..Part::new(if is_round { Form::Cylinder } else { Form::Box }, top)
        };
        let legs = Part {
            depth: if is_round { legs[2] as f32 * 0.8 } else { depth - 2.0 }.round().max(2.0),
            ..Part::new(Form::Box, legs)
        };
        vec![legs, slab, Part::new(Form::Card, self.region(self.rows.start..start))]
    }

    /// One cylinder for each band of rows that are about as wide as each other, from the bottom up.
    fn bands(&self) -> Vec<Part> {
        let mut parts = Vec::new();
        let mut end = self.rows.end;
        while end > self.rows.start && parts.len() < 16 {
            let is_alike = |y: &i32| self.width(*y).abs_diff(self.width(end - 1)) <= 2 || end - y <= 2;
            let start = (self.rows.start..end).rev().take_while(is_alike).last().unwrap_or(end - 1);
            parts.push(Part::new(Form::Cylinder, self.usual_region(start..end)));
            end = start;
        }
        parts
    }

    fn stall(&self) -> Vec<Part> {
        let is_open = |y: &i32| self.fill(*y) < 0.75;
        let [first, last] = [self.rows.start, self.rows.end - 1];
        let third = self.rows.len() as i32 / 3;
        let open_start = (first + third / 2..last).find(is_open).unwrap_or(first + third);
        let open_end =
            (open_start..last - third / 2).rfind(is_open).map_or(last - third, |y| y + 1).max(open_start);
        let counter = self.usual_region(open_end..last + 1);
        let depth = (0.45 * counter[2] as f32).round().max(4.0);
        let below = counter[3] as f32;
        let posts = [counter[0], open_start, counter[2], open_end - open_start];
        vec![
            Part { depth, footing: below, offset: [0.0, 0.0, -below], ..Part::new(Form::Box, posts) },
            Part { height: (0.6 * below).round(), depth, ..Part::new(Form::Box, counter) },
            Part { eaves: 2.0, ..Part::new(Form::Slope, self.region(first..open_start)) },
        ]
    }

    fn bed(&self) -> Vec<Part> {
        let rows = self.rows.len() as i32;
        let head = self.rows.start + rows / 5;
        vec![
            Part {
                height: (rows / 5).max(1) as f32,
                ..Part::new(Form::Box, self.usual_region(head..self.rows.end))
            },
            Part { depth: 2.0, ..Part::new(Form::Wall, self.region(self.rows.start..head)) },
        ]
    }

    /// One tall box for each run of rows that have the same solid columns.
    fn wall_tops(&self, height: f32) -> Vec<Part> {
        let runs_in = |y: i32| {
            let columns: Vec<i32> = (0..self.art.width() as i32).filter(|x| self.is_solid(*x, y)).collect();
            columns.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0], run.len() as i32)).collect::<Vec<_>>()
        };
        let rows: Vec<(i32, Vec<(i32, i32)>)> = self.rows.clone().map(|y| (y, runs_in(y))).collect();
        let regions = rows.chunk_by(|a, b| a.1 == b.1).flat_map(|band| {
            band[0].1.iter().map(|(left, width)| [*left, band[0].0, *width, band.len() as i32])
        });
        let wall = |region: Region| Part {
            height: 0.5,
            depth: region[3] as f32,
            footing: (height - 0.5).max(0.0),
            cuts_away: true,
            ..Part::new(Form::Box, region)
        };
        regions.take(16).map(wall).collect()
    }
}
