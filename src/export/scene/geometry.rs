//! The map's meshes: one for each chunk, and optionally one for each body that is painted more than once.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use foldhash::HashMap;
use glam::{IVec2, Vec3, Vec3Swizzles};

use super::coplanar;
use super::faces::{self, Face, Thing};
use super::mesh::{Mesh, MeshBuilder};
use super::source::{LayerMeshes, SceneSource};
use crate::format::progress::{self, Cancelled};

/// The side of a chunk, in metres.
const CHUNK_SIDE: f32 = 64.0;
/// A thing with fewer faces joins its chunk, because a node of its own would cost more than they do.
const FEWEST_SHARED_FACES: usize = 4;

/// What becomes of a body that is painted more than once.
#[derive(Clone, Copy, PartialEq)]
pub enum Repeats {
    /// Its copies share a mesh, which keeps the file small and lets each copy be picked.
    Shared,
    /// Its copies join their chunks, so that each side of each lamp's shadow takes only a few draw calls.
    Merged,
}

/// A mesh that several things show.
pub struct SharedMesh {
    pub name: String,
    pub mesh: Mesh,
    /// The name and the position of each copy.
    pub copies: Vec<(String, Vec3)>,
}

pub struct Geometry {
    /// The name, the position and the mesh of each chunk.
    pub chunks: Vec<(String, Vec3, Mesh)>,
    pub bodies: Vec<SharedMesh>,
}

/// The point that a thing's mesh is relative to, in pixels: on the ground at the middle of its foot line.
fn origin_of(source: &SceneSource, thing: Thing) -> Vec3 {
    let area = thing.cells.in_world(source.query.map.settings.tile_size());
    Vec3::new(area.centre().x, source.query.elevation(thing.cells.last()) as f32, area.max.y)
}

/// A number that is the same for two things whose meshes are the same.
fn content_hash(faces: &[&Face], origin: Vec3) -> u64 {
    let mut hasher = DefaultHasher::new();
    for Face { quad, stack, is_roof, .. } in faces {
        let pivot =
            (quad.pivot - origin).with_y(if quad.turn == [0.0; 2] { 0.0 } else { quad.pivot.y - origin.y });
        let vectors = [quad.corner - origin, quad.across, quad.down, pivot, quad.repeat.extend(quad.turn[0])];
        (
            vectors.map(|vector| (vector * 32.0 + 0.123).floor().as_ivec3()),
            quad.outline.0,
            stack,
            is_roof,
            quad.flags.room_wall,
            quad.flags.casts_no_shadow,
        )
            .hash(&mut hasher);
    }
    hasher.finish()
}

impl Geometry {
    pub fn new<'a>(
        source: &mut SceneSource<'a>,
        layers: &[LayerMeshes<'a>],
        builder: &mut MeshBuilder,
        repeats: Repeats,
    ) -> Result<Self, Cancelled> {
        let faces = faces::gather(source, layers);
        progress::advance(0)?;
        let faces = coplanar::separate(&source.cache.registry, faces, source.unit);

        let mut bodies = Vec::new();
        let (of_things, others): (Vec<_>, Vec<_>) =
            faces.iter().partition(|face| face.thing.is_some() && repeats == Repeats::Shared);
        let mut loose = others;
        for copies in equal_things(source, of_things) {
            let (thing, faces) = &copies[0];
            if copies.len() == 1 || faces.len() < FEWEST_SHARED_FACES {
                loose.extend(copies.into_iter().flat_map(|(_, faces)| faces));
                continue;
            }
            let name = if thing.name.is_empty() { "Body" } else { thing.name };
            let place = |thing: Thing| {
                (
                    format!("{name} {} {}", thing.cells.x, thing.cells.last().y),
                    origin_of(source, thing) * source.unit,
                )
            };
            bodies.push(SharedMesh {
                name: name.into(),
                mesh: builder.build(source, faces.iter().copied(), origin_of(source, *thing)),
                copies: copies.iter().map(|(thing, _)| place(*thing)).collect(),
            });
        }
        let mut by_chunk = BTreeMap::<[i32; 2], Vec<&Face>>::new();
        for face in loose {
            let middle = face.quad.corners().into_iter().sum::<Vec3>() / 4.0;
            by_chunk
                .entry((middle.xz() * source.unit / CHUNK_SIDE).floor().as_ivec2().into())
                .or_default()
                .push(face);
        }
        let mut chunks = Vec::new();
        for ([x, y], faces) in by_chunk {
            progress::advance(0)?;
            let corner = IVec2::new(x, y).as_vec2().extend(0.0).xzy() * CHUNK_SIDE;
            chunks.push((
                format!("Chunk {x} {y}"),
                corner,
                builder.build(source, faces, corner / source.unit),
            ));
        }
        chunks.retain(|(_, _, mesh)| !mesh.parts.is_empty());
        bodies.retain(|body| !body.mesh.parts.is_empty());
        Ok(Self { chunks, bodies })
    }
}

/// Things with their faces, in groups that look the same.
fn equal_things<'a, 'map>(
    source: &SceneSource,
    faces: Vec<&'a Face<'map>>,
) -> Vec<Vec<(Thing<'map>, Vec<&'a Face<'map>>)>> {
    let mut things = Vec::<(Thing, Vec<&Face>)>::new();
    let mut places = HashMap::default();
    for (thing, face) in faces.into_iter().filter_map(|face| Some((face.thing?, face))) {
        let place = *places.entry(thing).or_insert_with(|| {
            things.push((thing, Vec::new()));
            things.len() - 1
        });
        things[place].1.push(face);
    }
    let mut groups = BTreeMap::<(&str, u64), Vec<_>>::new();
    for (thing, faces) in things {
        groups
            .entry((thing.name, content_hash(&faces, origin_of(source, thing))))
            .or_default()
            .push((thing, faces));
    }
    groups.into_values().collect()
}
