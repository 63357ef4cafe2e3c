//! A building's shape, and the parts that top-down art never shows: its sides, its back and its far roof.
//!
//! Those parts are clad in the plainest strip of the building's own facade, so they suit any art.

use glam::{Vec2, Vec3};
use image::RgbaImage;

use super::building::{BuildingKey, MAX_BUILDING_SIDE};
use super::pose::Pose;
use super::quad::Quad;
use crate::model::project::Project;
use crate::model::space::WorldPoint;
use crate::world::art::cladding::{WallCladding, mean, shaded};
use crate::world::art::handle::Art;
use crate::world::lighting::occluder::{BUILDING, GLASS, Occluder, RIDGED};
use crate::world::query::map_query::Standing;

/// A lining closes gaps in the roof's art. It lies this many pixels below the roof.
const LINING_DROP: f32 = 0.4;

/// The box and the roof of one building in the scene, in pixels.
#[derive(Clone, Copy, Debug)]
pub struct BuildingShape {
    west: f32,
    east: f32,
    south: f32,
    /// From the south wall to the north wall.
    depth: f32,
    /// The height of the ground under the building.
    base: f32,
    /// The height of the eave above the ground.
    eave: f32,
    /// The height of the ridge above the eave. It is 0 for a flat roof.
    rise: f32,
}

/// A building's dimensions, measured from its art, and the pictures that clad it.
#[derive(Clone, Copy, Debug)]
pub struct BuildingMesh {
    pub facade_rows: u16,
    /// The positions of the west and east walls, in pixels from the body's west edge.
    walls: [f32; 2],
    /// The rows at the foot of the art that are too bare to be wall. The building stands that many pixels further
    /// north.
    gap: f32,
    /// The height of the eave. `rise` is the height of the ridge above the eave, and is 0 for a flat roof.
    eave: f32,
    rise: f32,
    depth: f32,
    /// The height of the art from the eave to the ridge, in pixels.
    roof_art: f32,
    wall: Art,
    gable: Art,
    lining: Art,
    /// The wall's mean colour.
    color: [u8; 4],
    is_glass: bool,
}

impl BuildingMesh {
    pub fn new(project: &Project, key: &BuildingKey, register: impl FnMut(RgbaImage) -> Art) -> Option<Self> {
        let art = &key.picture(project);
        let facade_rows = key.facade_rows;
        let eave = (key.cell.y * u32::from(facade_rows)).min(art.height());
        let facade_top = art.height() - eave;
        let is_solid = |x: u32, y: u32| art.get_pixel(x, y)[3] >= 128;
        let is_wide =
            |y: &u32| 2 * (0..art.width()).filter(|x| is_solid(*x, *y)).count() as u32 >= art.width();
        let foot = (facade_top..art.height()).rfind(is_wide).map_or(art.height(), |last| last + 1);
        let rows = if eave > 0 { facade_top..foot } else { 0..facade_top };
        let left = median(rows.clone().filter_map(|y| (0..art.width()).find(|x| is_solid(*x, y))))?;
        let right = median(rows.clone().filter_map(|y| (0..art.width()).rfind(|x| is_solid(*x, y))))? + 1;

        // Top-down art shows a pixel of depth and a pixel of height alike. The roof art that half the depth does not
        // account for is therefore the roof's rise.
        let ridge = (0..facade_top).find(is_wide).unwrap_or(0);
        let depth = key.depth().min(MAX_BUILDING_SIDE);
        let roof_art = (facade_top - ridge) as f32;
        let rise = (roof_art - depth / 2.0).clamp(0.0, MAX_BUILDING_SIDE);

        let cladding = WallCladding::new(art, left..right, rows, Vec2::new(depth, rise))?;
        let fill = cladding.mean;
        let lining = RgbaImage::from_pixel(
            1,
            1,
            shaded(if ridge < facade_top { mean(art, 0..art.width(), ridge..facade_top) } else { fill })
                .into(),
        );
        let [wall, gable, lining] = [cladding.wall, cladding.gable, lining].map(register);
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
            is_glass: key.is_glass(project),
        })
    }

    /// The pose of the front wall. `facade` is the pose that the building's cells alone would give it.
    pub fn front(&self, facade: &Pose) -> Pose {
        Pose::upright(facade.anchor + Vec2::NEG_Y * self.gap, facade.scene_anchor.y)
    }

    /// The pose of the roof's south slope, or of all of a flat roof, anchored at the eave.
    pub fn roof(&self, facade: &Pose) -> Pose {
        let facade = &self.front(facade);
        let anchor = facade.anchor + Vec2::NEG_Y * self.eave;
        let run = if self.rise > 0.0 { self.depth / 2.0 } else { self.depth };
        let down = Vec3::new(0.0, -self.rise, run) / self.roof_art.max(1.0);
        Pose { anchor, scene_anchor: facade.scene_point(anchor), down, ..*facade }
    }

    /// The pose of the roof's north slope, which shows the same art as the south slope.
    pub fn far_roof(&self, facade: &Pose) -> Option<Pose> {
        let near = self.roof(facade);
        (self.rise > 0.0).then(|| Pose {
            scene_anchor: near.scene_anchor - Vec3::Z * self.depth,
            down: near.down * Vec3::new(1.0, 1.0, -1.0),
            ..near
        })
    }

    /// The pictures that were generated for the building.
    pub fn art(&self) -> [Art; 3] {
        [self.wall, self.gable, self.lining]
    }

    /// Places the building in the scene. Its occluder and its quads are both made from the result.
    pub fn shape(&self, standing: &Standing, grid: Vec2, mirrored: bool) -> BuildingShape {
        let area = standing.cells.in_world(grid);
        let [west, east] = if mirrored {
            [area.max.x - self.walls[1], area.max.x - self.walls[0]]
        } else {
            self.walls.map(|offset| area.min.x + offset)
        };
        BuildingShape {
            west,
            east,
            south: area.max.y - self.gap,
            depth: self.depth,
            base: standing.base,
            eave: self.eave,
            rise: self.rise,
        }
    }

    /// The whole building as one occluder.
    pub fn occluder(&self, shape: &BuildingShape) -> Occluder {
        let BuildingShape { west, east, south, depth, base, eave, rise } = *shape;
        // The box is sheared by the roof's slope, so it starts below the ground in order to reach it everywhere.
        let corners =
            [Vec3::new(west, base - rise, south - depth), Vec3::new(east, base + eave + rise, south)];
        let flags = BUILDING | (u32::from(rise > 0.0) * RIDGED) | (u32::from(self.is_glass) * GLASS);
        let color = glam::U8Vec4::from(self.color).as_vec4().truncate();
        Occluder { slope: Vec2::new(0.0, -2.0 * rise / depth), ..Occluder::solid(corners, flags, color) }
    }

    /// The walls, the gables and the roof's lining. A click on any of them picks the point `owner` of the flat view.
    pub fn quads(&self, shape: &BuildingShape, owner: WorldPoint, layer: u16) -> Vec<Quad> {
        let across = Vec3::X * (shape.east - shape.west);
        let north = Vec3::NEG_Z * shape.depth;
        let down = Vec3::NEG_Y * shape.eave;
        let [west, east] =
            [shape.west, shape.east].map(|x| Vec3::new(x, shape.base + shape.eave, shape.south));

        let face = |art: Art, corner, across, down| {
            Quad::face(art.first_picture(), [corner, across, down], owner, layer)
        };
        let wall = |corner, along: Vec3| {
            face(self.wall, corner, along, down).repeated(Vec2::new(along.length() / self.wall.size.x, 1.0))
        };

        let mut quads = vec![wall(west, north), wall(east, north), wall(west + north, across)];
        let eave = west - Vec3::Y * LINING_DROP;
        let rise = Vec3::Y * shape.rise;
        if shape.rise > 0.0 {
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
