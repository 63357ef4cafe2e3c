//! Turns faces into triangles, with one part for each page of the atlas and each way of blending.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

use super::atlas::{Atlas, Region};
use super::faces::Face;
use super::source::SceneSource;
use crate::model::art::tileset::Material;

// What an engine's shader can do with a face.
/// The face turns toward the camera, and toward each light.
pub const TURNS: u32 = 1;
/// The face is lit as a ball, and casts the shadow of one.
pub const IS_ROUND: u32 = 2;
pub const WALL_ALONG_Z: u32 = 4;
pub const WALL_ALONG_X: u32 = 8;
pub const BENDS_AS_GRASS: u32 = 16;
pub const BENDS_AS_TREE: u32 = 32;
/// The face stands, but its art is the top of a wall.
pub const SEEN_FROM_ABOVE: u32 = 64;
pub const IS_ROOF: u32 = 128;
pub const CASTS_NO_SHADOW: u32 = 256;
/// The face is slender enough to be a lamp's post or its housing, and so does not shade a lamp right beside it.
pub const MAY_CARRY_LAMP: u32 = 512;
pub const IS_CHARACTER: u32 = 1024;

/// The widest face that may carry a lamp, in pixels.
const WIDEST_POST: f32 = 16.5;
/// The most copies of a repeating picture along one side of a face. Beyond that, the picture is stretched.
const MOST_REPEATS: f32 = 1024.0;

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    /// The place in the atlas's page, in pixels.
    pub texel: Vec2,
    /// The place on the face, from 0 to 1 across it and down it.
    pub share: Vec2,
    /// The index of the face in its part.
    pub face: u32,
}

/// What the vertices of one face share.
pub struct FaceData {
    pub normal: Vec3,
    pub tangent: Vec4,
    pub pivot: Vec3,
    pub height: f32,
    pub flags: u32,
    pub region: Region,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PartKey {
    pub page: usize,
    pub is_blended: bool,
    /// Whether the faces have no flags and no animation.
    pub is_plain: bool,
    /// Whether the faces have a material of their own because they glow. A path tracer samples every such face as a light.
    pub glows: bool,
}

#[derive(Default)]
pub struct Part {
    pub faces: Vec<FaceData>,
    pub vertices: Vec<Vertex>,
    /// Three for each triangle, which runs anticlockwise as seen from its front.
    pub indices: Vec<u32>,
}

/// Triangles in metres.
#[derive(Default)]
pub struct Mesh {
    pub parts: BTreeMap<PartKey, Part>,
}

/// Whether an engine runs our shaders on a mesh, or shows it as it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Playback {
    Shaded,
    Still,
}

fn flags_of(face: &Face) -> u32 {
    let (quad, art) = (&face.quad, face.quad.flags);
    let turns = quad.turn != [0.0; 2];
    let stands = face.normal().y.abs() < 0.3;
    let is_grass = art.material == Material::Grass;
    let bends = !art.is_clipped && face.stack.len() == 1 && (art.is_loose || (stands && (is_grass || turns)));
    let [least, most] = quad.bounds();
    let flags = [
        (turns, TURNS),
        (art.is_round, IS_ROUND),
        (art.room_wall[0], WALL_ALONG_Z),
        (art.room_wall[1], WALL_ALONG_X),
        (bends && is_grass, BENDS_AS_GRASS),
        (bends && art.material == Material::Foliage, BENDS_AS_TREE),
        (art.is_seen_from_above, SEEN_FROM_ABOVE),
        (face.is_roof, IS_ROOF),
        (art.casts_no_shadow, CASTS_NO_SHADOW),
        (turns || (art.face[0] && (most - least).xz().max_element() <= WIDEST_POST), MAY_CARRY_LAMP),
        (art.is_character, IS_CHARACTER),
    ];
    flags.into_iter().map(|(is_set, flag)| u32::from(is_set) * flag).sum()
}

/// The part of a convex polygon that is within the square from 0 to 1.
fn clipped(mut polygon: Vec<Vec2>) -> Vec<Vec2> {
    for (axis, edge, inward) in [(0, 0.0, 1.0), (0, 1.0, -1.0), (1, 0.0, 1.0), (1, 1.0, -1.0)] {
        let depth = |point: Vec2| (point[axis] - edge) * inward;
        let sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
        polygon = Vec::from_iter(sides.flat_map(|(&from, &to)| {
            let crossing = (depth(from) * depth(to) < 0.0)
                .then(|| from.lerp(to, depth(from) / (depth(from) - depth(to))));
            (depth(from) >= 0.0).then_some(from).into_iter().chain(crossing)
        }));
    }
    polygon
}

/// Builds meshes, and fills an atlas with their art.
pub struct MeshBuilder {
    pub atlas: Atlas,
    playback: Playback,
}

impl MeshBuilder {
    pub fn new(playback: Playback) -> Self {
        Self {
            atlas: Atlas::new(if playback == Playback::Shaded { super::sprite::MOST_FRAMES } else { 1 }),
            playback,
        }
    }

    /// The mesh of some faces, relative to a point in pixels.
    pub fn build<'a>(
        &mut self,
        source: &SceneSource,
        faces: impl IntoIterator<Item = &'a Face<'a>>,
        origin: Vec3,
    ) -> Mesh {
        /// A mesh with fewer faces is not worth a second draw call to keep its plain vertices small.
        const MANY_FACES: usize = 1024;
        let faces = Vec::from_iter(faces);
        let mut mesh = Mesh::default();
        for face in &faces {
            let region = self.atlas.region(&source.cache.registry, &face.stack);
            let flags = flags_of(face);
            let may_blend = face.normal().y >= 0.3 && !face.quad.flags.face[0]
                || face.quad.is(Material::Glass)
                || face.stack[0].color[3] < u8::MAX;
            let is_plain = self.playback == Playback::Still
                || (flags == 0 && region.frames == 1 && faces.len() >= MANY_FACES);
            let part = mesh
                .parts
                .entry(PartKey {
                    page: region.page,
                    is_blended: region.is_translucent && may_blend,
                    is_plain,
                    glows: region.glows && self.playback == Playback::Still,
                })
                .or_default();
            part.add(face, (region, flags), origin, source.unit);
            if self.playback == Playback::Still
                && flags & TURNS != 0
                && flags & (IS_ROUND | BENDS_AS_GRASS | BENDS_AS_TREE) != 0
            {
                part.add(&crossing(face), (region, flags), origin, source.unit);
            }
        }
        mesh.parts.retain(|_, part| !part.indices.is_empty());
        mesh
    }
}

/// A plant's card at right angles to itself, so that it shows from the side where it cannot turn.
fn crossing<'a>(face: &Face<'a>) -> Face<'a> {
    use glam::Affine3A;
    let pivot = Affine3A::from_translation(face.quad.pivot);
    Face {
        quad: face
            .quad
            .transformed(&(pivot * Affine3A::from_rotation_y(std::f32::consts::FRAC_PI_2) * pivot.inverse())),
        ..face.clone()
    }
}

impl Part {
    fn add(&mut self, face: &Face, (region, flags): (Region, u32), origin: Vec3, unit: f32) {
        let (quad, normal) = (&face.quad, face.normal());
        let right = quad.across.normalize_or(normal.any_orthonormal_vector());
        let tangent = right.extend(if normal.cross(right).dot(quad.down) > 0.0 { -1.0 } else { 1.0 });
        let number = self.faces.len() as u32;
        self.faces.push(FaceData {
            normal,
            tangent,
            pivot: (quad.pivot - origin) * unit,
            height: quad.down.length() * unit,
            flags,
            region,
        });

        // An atlas cannot repeat a picture, so each copy of it gets a polygon of its own.
        let (ring, repeat) = (quad.ring(), quad.repeat.clamp(Vec2::splat(1e-3), Vec2::splat(MOST_REPEATS)));
        let copies = (repeat - 1e-3).ceil().max(Vec2::ONE).as_uvec2();
        for copy in (0..copies.y).flat_map(|y| (0..copies.x).map(move |x| Vec2::new(x as f32, y as f32))) {
            let polygon = Vec::from(ring.map(|share| share * repeat - copy));
            let polygon = if copies == glam::UVec2::ONE { polygon } else { clipped(polygon) };
            let first = self.vertices.len() as u32;
            self.vertices.extend(polygon.iter().map(|place| {
                let share = (place + copy) / repeat;
                let position = (quad.corner - origin + quad.across * share.x + quad.down * share.y) * unit;
                Vertex {
                    position,
                    texel: region.corner.as_vec2() + place * region.size.as_vec2(),
                    share,
                    face: number,
                }
            }));
            for third in first + 2..self.vertices.len() as u32 {
                let [a, b, c] = [first, third - 1, third].map(|index| self.vertices[index as usize].position);
                match (b - a).cross(c - a).dot(normal) {
                    ..-1e-10 => self.indices.extend([first, third, third - 1]),
                    1e-10.. => self.indices.extend([first, third - 1, third]),
                    _ => {}
                }
            }
        }
    }

    pub fn face_of(&self, vertex: &Vertex) -> &FaceData {
        &self.faces[vertex.face as usize]
    }

    /// The least and the greatest corner of a box that holds the part, however its faces turn.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.vertices.iter().fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[least, most], vertex| {
            let face = self.face_of(vertex);
            let (middle, reach) = if face.flags & TURNS == 0 {
                (vertex.position, 0.0)
            } else {
                (face.pivot, face.pivot.distance(vertex.position))
            };
            [least.min(middle - reach), most.max(middle + reach)]
        })
    }
}
