//! Finds the part of a flat, lit picture that changed quads, lamps and occluders can alter.
//!
//! Each bound here follows from how far a shader reads. A pass that reads further must be allowed for.

use crate::world::atmosphere::cell_data;
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::model::space::{WorldPoint, WorldRect};
use crate::world::geometry::quad::Quad;
use crate::world::lighting::lamps::Lamp;
use crate::world::lighting::occluder::{DECK, MESH, Occluder, TURNS};
use crate::world::lighting::scene_lights::PROBE_REACH;
use crate::world::scene::Scene;

/// The largest radius of a lamp's halo, in pixels. Flames flare with a lamp that is nearer than this, too.
const HALO_REACH: f32 = 44.0;
/// How far above a pixel of water the things that it mirrors can be, in pixels.
pub const MIRROR_REACH: f32 = 170.0;
/// The blurs of the air and of beams reach this many samples.
const BLUR_SAMPLES: f32 = 5.0;
/// Plants, ripples, rims and the haze over flames reach less than this many pixels of the art.
const ART_SLACK: f32 = 6.0;

/// What differs between two scenes that have the same view, moment and settings.
#[derive(Default)]
pub struct Changes {
    /// Where the picture has other quads, or other water and snow, in the flat view.
    pub painted: Option<WorldRect>,
    /// The lamps and the occluders that only one of the two has.
    pub lamps: Vec<Lamp>,
    pub occluders: Vec<Occluder>,
}

/// The areas to draw again. `None` is an empty area.
pub struct Damage {
    /// The ground whose probes may change.
    pub probes: Option<WorldRect>,
    /// Where the flat view's art or light may change.
    pub lit: Option<WorldRect>,
    /// That area with its reflections, which lie below it.
    pub shaded: Option<WorldRect>,
}

fn union(areas: impl IntoIterator<Item = WorldRect>) -> Option<WorldRect> {
    areas.into_iter().reduce(WorldRect::union)
}

fn extended(area: WorldRect, step: Vec2) -> WorldRect {
    area.union(area.moved(step))
}

fn ground_of([low, high]: [Vec3; 2]) -> WorldRect {
    WorldRect { min: low.xz().into(), max: high.xz().into() }
}

/// What a quad covers in the flat view, with its layer's shift.
pub fn flat_area_of(quad: &Quad, scene: &Scene) -> WorldRect {
    let [x, y, across, down] = quad.extent(false).to_array();
    let half = Vec2::new(across, down);
    WorldRect::new(WorldPoint::new(x, y) + -half, 2.0 * half)
        .moved(scene.layers[usize::from(quad.layer)].shift)
}

impl Damage {
    pub fn new(scene: &Scene, changes: &Changes) -> Self {
        let (direct, in_air) = direct_light(scene, changes);
        let probes = bounced_light(scene, changes, &direct);
        let ground =
            union(direct.into_iter().chain(probes.map(|area| area.grown(scene.lights.probes.side + 1.0))));
        let surfaces = ground.map(|ground| surfaces_over(scene, ground));
        let particles = scene
            .emitters
            .iter()
            .filter(|emitter| emitter.in_light || emitter.fall[1] > 0.0 || emitter.parent.is_some());
        let slack = particles.map(|emitter| emitter.radius()).fold(0.0, f32::max)
            + ART_SLACK
            + BLUR_SAMPLES * scene.samples.side / scene.projection.scale();
        let lit =
            union(surfaces.into_iter().chain(in_air).chain(changes.painted)).map(|area| area.grown(slack));
        Self { probes, lit, shaded: lit.map(|area| with_reflections(scene, area)) }
    }
}

/// The areas of the ground whose direct light may change, and those of the flat view where the light in the air may.
fn direct_light(scene: &Scene, changes: &Changes) -> (Vec<WorldRect>, Vec<WorldRect>) {
    let (mut ground, mut air) = (Vec::new(), Vec::new());
    let (origin, lowest) = (scene.projection.origin, scene.lights.lowest_ground);
    let disc_of = |lamp: &Lamp| WorldRect::around(origin + lamp.ground.xz(), lamp.radius);
    let beam_of = |lamp: &Lamp| {
        (lamp.beam > 0.0).then(|| {
            extended(disc_of(lamp), Vec2::NEG_Y * (lamp.ground.y + lamp.height + lamp.radius - lowest))
        })
    };
    for lamp in &changes.lamps {
        let foot = origin + lamp.ground.xz();
        ground.push(WorldRect::around(foot, lamp.radius.max(HALO_REACH).max(lamp.glass_reach)));
        air.extend(
            beam_of(lamp)
                .into_iter()
                .chain([WorldRect::around(foot + Vec2::NEG_Y * lamp.height, HALO_REACH)]),
        );
    }
    for bounds in changes.occluders.iter().map(Occluder::bounds) {
        let (footprint, height, daylight) =
            (ground_of(bounds), (bounds[1].y - lowest).max(0.0), &scene.daylight);
        ground.push(footprint);
        if daylight.direct != Vec3::ZERO {
            let step = daylight.shadow_step();
            let shadow = extended(footprint, step * height)
                .grown(1.0 + height * daylight.spread * (1.0 + step.length_squared()));
            ground.push(shadow);
            air.push(extended(shadow, Vec2::NEG_Y * height));
        }
        for lamp in scene.lights.lamps.iter().filter(|lamp| disc_of(lamp).overlaps(footprint)) {
            // The shadow lies on the far side of the occluder from the lamp, on each axis along which the two are apart.
            let (foot, near, disc) =
                (origin + lamp.ground.xz(), footprint.grown(lamp.spread + 1.0), disc_of(lamp));
            let min = Vec2::select(
                foot.to_vec2().cmplt(near.min.to_vec2()),
                near.min.to_vec2(),
                disc.min.to_vec2(),
            );
            let max = Vec2::select(
                foot.to_vec2().cmpgt(near.max.to_vec2()),
                near.max.to_vec2(),
                disc.max.to_vec2(),
            );
            ground.push(WorldRect { min: min.into(), max: max.into() });
            air.extend(beam_of(lamp));
        }
    }
    (ground, air)
}

/// The ground whose probes see a changed occluder or a wall whose light has changed, or stand in such light themselves.
fn bounced_light(scene: &Scene, changes: &Changes, direct: &[WorldRect]) -> Option<WorldRect> {
    let lit = union(direct.iter().copied()).filter(|_| scene.lights.probes.side > 0.0)?;
    let occluders = &scene.lights.occluders;
    let walls =
        occluders.fixed.iter().chain(occluders.moving.iter()).filter(|own| !own.has(TURNS | DECK | MESH));
    let lit_walls = walls
        .map(|wall| wall.footprint().grown(1.0))
        .filter(|wall| wall.overlaps(lit))
        .map(|wall| wall.intersection(lit));
    let seen = lit_walls.chain(changes.occluders.iter().map(|own| ground_of(own.bounds())));
    union(seen.map(|area| area.grown(PROBE_REACH)).chain([lit]))
}

/// Where the flat view shows whatever lies on some ground, or stands on it.
fn surfaces_over(scene: &Scene, ground: WorldRect) -> WorldRect {
    let standing = scene
        .quads()
        .filter(|(_, quad)| quad.down.y != 0.0 || quad.corner.z != quad.flat_corner.y)
        .filter_map(|(_, quad)| {
            let (art, shift) = (flat_area_of(quad, scene), scene.layers[usize::from(quad.layer)].shift);
            // A shape's pixels lie anywhere between the top of its art and its foot.
            let depths = [quad.corner.z, quad.corner.z + quad.down.z, quad.pivot.z].map(|z| z + shift.y);
            let [north, south] =
                [depths.into_iter().fold(art.min.y, f32::min), depths.into_iter().fold(art.max.y, f32::max)];
            WorldRect { min: WorldPoint::new(art.min.x, north), max: WorldPoint::new(art.max.x, south) }
                .overlaps(ground)
                .then_some(art)
        });
    let models = scene.meshes.batches.iter().flat_map(|batch| {
        let bounds = &batch.model.mesh.bounds;
        let radius = bounds.min.abs().max(bounds.max.abs()).length();
        batch.instances.iter().filter_map(move |own| {
            let near = WorldRect::around(own.position.xz().into(), radius * own.scale);
            near.overlaps(ground).then(|| {
                extended(near, Vec2::NEG_Y * (own.position.y - own.ground)).grown(radius * own.scale)
            })
        })
    });
    let all = standing.chain(models).fold(ground, WorldRect::union);
    WorldRect { min: WorldPoint::new(ground.min.x, all.min.y), max: WorldPoint::new(ground.max.x, all.max.y) }
}

/// An area of the flat view, extended down over the water and the puddles that can mirror it.
fn with_reflections(scene: &Scene, area: WorldRect) -> WorldRect {
    let below = extended(area, Vec2::Y * MIRROR_REACH);
    if scene.weather.wet > 0.0 {
        return below;
    }
    let mirrors = scene
        .quads()
        .filter(|(_, quad)| cell_data::is_water(quad.flags.material))
        .map(|(_, quad)| flat_area_of(quad, scene));
    mirrors
        .filter(|water| water.overlaps(below))
        .map(|water| water.intersection(below))
        .fold(area, WorldRect::union)
}
