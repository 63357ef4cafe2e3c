//! Finds the part of a flat, lit picture that changed quads, lamps and occluders can alter, and where its effects can show.
//!
//! Each bound here follows from how far a shader reads. A pass that reads further must be allowed for.

use super::cover;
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

/// Areas of the ground are rounded out to squares of this many pixels of the picture, so that they stay few.
const SQUARE_SIDE: f32 = 8.0;

/// A lamp's glass is at most this many pixels in front of it or behind it.
const GLASS_DEPTH: f32 = 20.0;

/// What differs between two scenes that have the same scale, moment and settings.
#[derive(Default)]
pub struct Changes {
    /// Where the picture has other quads, or other water and snow, in the flat view.
    pub painted: Vec<WorldRect>,
    /// The lamps and the occluders that only one of the two has.
    pub lamps: Vec<Lamp>,
    pub occluders: Vec<Occluder>,
    /// The ground that has bins in only one of the two. `probed` is the ground that has probes in only one.
    pub binned: Vec<WorldRect>,
    pub probed: Vec<WorldRect>,
}

/// The areas to draw again.
pub struct Damage {
    /// Where the flat view's albedo and G-buffer may change.
    pub art: Vec<WorldRect>,
    /// The ground whose probes may change.
    pub probes: Vec<WorldRect>,
    /// Where the light on the flat view's surfaces may change.
    pub light: Vec<WorldRect>,
    /// Bounds on that, on the light in the air, and on whatever takes its colour from near them.
    pub lit: Option<WorldRect>,
    /// Those bounds with their reflections, which lie below them.
    pub shaded: Option<WorldRect>,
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
        let direct = merged(scene, direct.into_iter().chain(changes.binned.iter().copied()));
        let probes = merged(scene, bounced_light(scene, changes, &direct));
        let near_probes = probes.iter().map(|area| area.grown(scene.lights.probes.side + 1.0));
        let ground = merged(scene, near_probes.chain(direct).chain(changes.probed.iter().copied()));
        let glass = changes.lamps.iter().filter(|lamp| lamp.glass_reach > 0.0).map(|lamp| {
            WorldRect::around(scene.projection.origin + lamp.ground.xz(), lamp.glass_reach.max(GLASS_DEPTH))
        });
        let mut art = surfaces_over(scene, glass.collect());
        art.extend(changes.painted.iter().map(|area| area.grown(ART_SLACK)));
        // A character's rim light depends on the pixels beside it, and a sample is taken away from its square's corner.
        let sample = scene.samples.side / scene.projection.scale();
        let mut light = surfaces_over(scene, ground);
        light.extend(art.iter().map(|area| area.grown(sample + 3.0 / scene.projection.scale().min(1.0))));
        let particles = scene
            .emitters
            .iter()
            .filter(|emitter| emitter.in_light || emitter.fall[1] > 0.0 || emitter.parent.is_some());
        let slack =
            particles.map(|emitter| emitter.radius()).fold(0.0, f32::max) + ART_SLACK + blur_reach(scene);
        let lit = light.iter().copied().chain(in_air).reduce(WorldRect::union).map(|area| area.grown(slack));
        Self { art, probes, light, lit, shaded: lit.map(|area| with_reflections(scene, area)) }
    }
}

/// Fewer areas that cover some of the ground, as far as it can affect the view.
fn merged(scene: &Scene, areas: impl IntoIterator<Item = WorldRect>) -> Vec<WorldRect> {
    let (lights, origin) = (&scene.lights, scene.projection.origin);
    let mut bounds = lights.lamp_bins.area(origin);
    if lights.probes.side > 0.0 {
        bounds = bounds.union(lights.probes.area(origin).grown(PROBE_REACH));
    }
    let side = Vec2::splat(SQUARE_SIDE / scene.projection.scale().min(1.0));
    let squares = cover::disjoint(areas.into_iter().map(|area| area.cells(side)), bounds.cells(side));
    squares.into_iter().map(|squares| squares.in_world(side)).collect()
}

/// The ground on which a lamp's rays can start or end. They start just off their surface, and end anywhere on the lamp's source.
fn reach_of(scene: &Scene, lamp: &Lamp) -> WorldRect {
    lamp.lit_ground(scene.projection.origin).grown(lamp.spread + 2.0)
}

/// Where the flat view shows a lamp's beam, if it has one.
fn beam_of(scene: &Scene, lamp: &Lamp) -> Option<WorldRect> {
    let rise = lamp.ground.y + lamp.height + lamp.radius - scene.lights.lowest_ground;
    (lamp.beam > 0.0).then(|| extended(reach_of(scene, lamp), Vec2::NEG_Y * rise))
}

/// Bounds on the beams in the flat view, before they are blurred.
pub fn beams(scene: &Scene) -> Option<WorldRect> {
    scene.lights.lamps.iter().filter_map(|lamp| beam_of(scene, lamp)).reduce(WorldRect::union)
}

/// How far the blurs of the air and of beams reach, in pixels of the art.
pub fn blur_reach(scene: &Scene) -> f32 {
    BLUR_SAMPLES * scene.samples.side / scene.projection.scale()
}

/// Where the flat view may show the shadows of models. Returns `None` if there are no models, or too many to be worth following.
pub fn shadows_of_models(scene: &Scene) -> Option<Vec<WorldRect>> {
    const MOST: usize = 64;
    let all = scene.lights.occluders.fixed.iter().chain(scene.lights.occluders.moving.iter());
    let models = all.take_while(|_| scene.lights.has_meshes).filter(|own| own.has(MESH));
    let occluders = Vec::from_iter(models.take(MOST + 1).copied());
    (1..=MOST).contains(&occluders.len()).then(|| {
        let (ground, _) = direct_light(scene, &Changes { occluders, ..Changes::default() });
        surfaces_over(scene, merged(scene, ground))
    })
}

/// The areas of the ground whose direct light may change, and those of the flat view where the light in the air may.
fn direct_light(scene: &Scene, changes: &Changes) -> (Vec<WorldRect>, Vec<WorldRect>) {
    let (mut ground, mut air) = (Vec::new(), Vec::new());
    let (origin, lowest) = (scene.projection.origin, scene.lights.lowest_ground);
    for lamp in &changes.lamps {
        let foot = origin + lamp.ground.xz();
        // A spot's glow in the air and its flicker reach the ground outside its cone.
        ground.push(WorldRect::around(foot, lamp.radius.max(HALO_REACH)));
        air.extend(
            beam_of(scene, lamp)
                .into_iter()
                .chain([WorldRect::around(foot + Vec2::NEG_Y * lamp.height, HALO_REACH)]),
        );
    }
    let reaches = Vec::from_iter(scene.lights.lamps.iter().map(|lamp| (lamp, reach_of(scene, lamp))));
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
        for (lamp, reach) in reaches.iter().filter(|(_, reach)| reach.overlaps(footprint)) {
            // The shadow lies on the far side of the occluder from the lamp, on each axis along which the two are apart.
            let (foot, near) = (origin + lamp.ground.xz(), footprint.grown(lamp.spread + 1.0));
            let min = Vec2::select(
                foot.to_vec2().cmplt(near.min.to_vec2()),
                near.min.to_vec2(),
                reach.min.to_vec2(),
            );
            let max = Vec2::select(
                foot.to_vec2().cmpgt(near.max.to_vec2()),
                near.max.to_vec2(),
                reach.max.to_vec2(),
            );
            ground.push(WorldRect { min: min.into(), max: max.into() });
            air.extend(beam_of(scene, lamp));
        }
    }
    (ground, air)
}

/// The ground whose probes see a changed occluder or a wall whose light has changed, or stand in such light themselves.
fn bounced_light(scene: &Scene, changes: &Changes, direct: &[WorldRect]) -> Vec<WorldRect> {
    if scene.lights.probes.side == 0.0 {
        return Vec::new();
    }
    let occluders = &scene.lights.occluders;
    let walls =
        occluders.fixed.iter().chain(occluders.moving.iter()).filter(|own| !own.has(TURNS | DECK | MESH));
    let lit_walls = walls.map(|wall| wall.footprint().grown(1.0)).flat_map(|wall| {
        direct.iter().filter(move |lit| wall.overlaps(**lit)).map(move |lit| wall.intersection(*lit))
    });
    let seen = lit_walls.chain(changes.occluders.iter().map(|own| ground_of(own.bounds())));
    seen.map(|area| area.grown(PROBE_REACH)).chain(direct.iter().copied()).collect()
}

/// Where the flat view shows whatever lies on some areas of the ground, or stands on them.
fn surfaces_over(scene: &Scene, mut ground: Vec<WorldRect>) -> Vec<WorldRect> {
    if ground.is_empty() {
        return ground;
    }
    let standing =
        scene.quads().filter(|(_, quad)| quad.down.y != 0.0 || quad.corner.z != quad.flat_corner.y);
    let mut shown = Vec::new();
    for (_, quad) in standing {
        let (art, shift) = (flat_area_of(quad, scene), scene.layers[usize::from(quad.layer)].shift);
        // A shape's pixels lie anywhere between the top of its art and its foot.
        let depths = [quad.corner.z, quad.corner.z + quad.down.z, quad.pivot.z].map(|z| z + shift.y);
        let mut under = art;
        under.min.y = depths.into_iter().fold(art.min.y, f32::min);
        under.max.y = depths.into_iter().fold(art.max.y, f32::max);
        shown.extend(ground.iter().filter(|area| under.overlaps(**area)).map(|area| WorldRect {
            min: WorldPoint::new(area.min.x.max(art.min.x), art.min.y),
            max: WorldPoint::new(area.max.x.min(art.max.x), art.max.y),
        }));
    }
    for batch in &scene.meshes.batches {
        let bounds = &batch.model.mesh.bounds;
        for own in &batch.instances {
            let radius = bounds.min.abs().max(bounds.max.abs()).length() * own.scale;
            let (under, lift) =
                (WorldRect::around(own.position.xz().into(), radius), own.position.y - own.ground);
            let parts =
                ground.iter().filter(|area| under.overlaps(**area)).map(|area| under.intersection(*area));
            let heights = [lift + radius, lift + bounds.min.y * own.scale];
            shown.extend(parts.flat_map(|part| heights.map(|height| extended(part, Vec2::NEG_Y * height))));
        }
    }
    ground.extend(shown);
    // Plants slide sideways, and show the light of the place that they came from.
    ground
        .into_iter()
        .map(|area| extended(extended(area, Vec2::X * ART_SLACK), Vec2::NEG_X * ART_SLACK).grown(1.0))
        .collect()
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
