//! Every light of a map as a point or a spot, at its full strength.

use std::f32::consts::PI;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::source::{LayerMeshes, SceneSource};
use crate::format::storage::bundle::Bundle;
use crate::model::id::Id;
use crate::model::items::item::{Item, in_order};
use crate::model::items::light::{Light, LightShape};
use crate::model::space::{WorldPoint, WorldRect};
use crate::world::atmosphere::moods;
use crate::world::atmosphere::volumes::VolumeInstance;
use crate::world::lighting::daylight::Daylight;
use crate::world::lighting::lamps::{self, Lamp, LightState};
use crate::world::lighting::occluder::PART;
use crate::world::lighting::occluder_grid::OccluderGrid;
use crate::world::lighting::tile_lights::Replaced;
use crate::world::simulation::actor::ActorInstance;
use crate::world::simulation::carrying;

/// The light at the foot of a lamp of intensity 1, where a white noon is 1. `shaders/lighting/emission.wgsl` has it too.
const BRIGHTNESS: f32 = 1.3;
/// A window is a spot that points this far down, in radians, and has at least this half angle.
const WINDOW_TILT: f32 = 0.7;
const WINDOW_HALF_ANGLE: f32 = 0.95;

/// A lamp that has been placed. Its points and lengths are in metres.
pub struct SceneLamp {
    /// The id of the placed light or the volume that the lamp comes from, if it is that one's only lamp.
    pub id: Option<Id>,
    pub name: String,
    pub light: Light,
    pub position: Vec3,
    /// A point near the lamp that is outside its own housing.
    pub outside_housing: Vec3,
    pub height: f32,
    pub radius: f32,
    /// The colour, gamma-encoded, and what multiplies its linear form.
    pub color: Vec3,
    pub strength: f32,
    /// For a spot, the direction that it shines in and half its angle in radians.
    pub cone: Option<(Vec3, f32)>,
    pub has_halo: bool,
    pub is_indoors: bool,
    pub follows_player: bool,
}

impl SceneLamp {
    /// The rotation that turns the negative z axis the way that the lamp shines.
    pub fn rotation(&self) -> Quat {
        self.cone.map_or(Quat::IDENTITY, |(aim, _)| facing(aim))
    }

    /// The distance from the lamp to the edge of its pool of light on the ground.
    pub fn range(&self) -> f32 {
        self.radius.hypot(self.height)
    }

    /// The factor that makes an engine's falloff light the ground most nearly as this lamp does, and the error that is left.
    /// `falloff` is given the distance from the lamp, and the sine of the lamp's angle above the ground there.
    pub fn fit(&self, falloff: impl Fn(f32, f32) -> f32) -> (f32, f32) {
        const STEPS: u8 = 24;
        // The square roots of brightness are compared, because the eye sees those about evenly.
        let rings = Vec::from_iter((0..STEPS).map(|step| {
            let share = (f32::from(step) + 0.5) / f32::from(STEPS);
            let distance = (share * self.radius).hypot(self.height);
            let wanted = if self.light.shape == LightShape::Fill {
                1.0
            } else {
                BRIGHTNESS * lamps::falloff_at(&self.light.falloff, share)
            };
            (share + 0.25, wanted.sqrt(), falloff(distance, self.height / distance).sqrt())
        }));
        let sum = |term: &dyn Fn(f32, f32) -> f32| {
            rings.iter().map(|(weight, wanted, own)| weight * term(*wanted, *own)).sum::<f32>()
        };
        let root = sum(&|wanted, own| wanted * own) / sum(&|_, own| own * own).max(1e-12);
        (root * root, sum(&|wanted, own| (wanted - root * own).powi(2)))
    }
}

/// The rotation that turns the negative z axis along a direction, without rolling.
pub fn facing(direction: Vec3) -> Quat {
    Quat::from_rotation_y((-direction.x).atan2(-direction.z))
        * Quat::from_rotation_x(direction.y.atan2(direction.xz().length()))
}

/// The lights of a map, each with its own id if it has one, and whether it may have a halo.
fn lights_of(source: &SceneSource, layers: &[LayerMeshes]) -> Vec<(Option<Id>, Light, bool)> {
    let items = &source.query.map.items;
    let replaced = Replaced::by(items.lights.values());
    let meshes = || layers.iter().flat_map(|layer| &layer.meshes);
    let placed = in_order(&items.lights).into_iter().map(|light| (Some(light.id), light.clone(), true));
    let of_volumes = in_order(&items.volumes).into_iter().map(|volume| {
        let light = VolumeInstance::new(volume, 0.0, 1.0, 0.0).light(volume);
        let (name, schedule, group) = (volume.name.clone(), volume.schedule.clone(), volume.group.clone());
        (Some(volume.id), Light { name, schedule, group, flicker: volume.flicker, ..light }, true)
    });
    let of_tiles = meshes().flat_map(|mesh| &mesh.lights).filter(|light| !replaced.has(light));
    let glows = meshes()
        .flat_map(|mesh| &mesh.glows)
        .map(|light| (None, Light { name: "Glow".into(), ..light.clone() }, false));
    placed.chain(of_volumes).chain(of_tiles.map(|light| (None, light.clone(), true))).chain(glows).collect()
}

pub fn gather(source: &SceneSource, layers: &[LayerMeshes], bundle: &mut Bundle) -> Vec<SceneLamp> {
    let map = source.query.map;
    let actors = ActorInstance::placed(map);
    let mut grid = OccluderGrid::default();
    let occluders = layers.iter().flat_map(|layer| {
        layer.meshes.iter().flat_map(|mesh| &mesh.occluders).map(|own| own.moved(layer.nested.offset))
    });
    grid.set_fixed(occluders.collect());
    let mut search = grid.for_search();
    let occluders = search.occluders;
    let (bins, table) = search.table();
    let night = Daylight { fire: 1.0, exposure: 1.0, ..Daylight::default() };

    let mut found = Vec::new();
    for (id, light, has_halo) in lights_of(source, layers) {
        let held = light.carrier.as_ref().and_then(|carrier| carrying::find(carrier, map, &actors));
        let steady = Light { flicker: 0.0, animation: None, ..light.clone() };
        let state = LightState::new(&steady, &source.query, held, 1.0, 0.0);
        let Some(whole) =
            Lamp::new(&steady, &state, 0.0, &night, WorldPoint::default()).filter(|lamp| lamp.strength > 0.0)
        else {
            continue;
        };
        note_losses(&light, bundle);
        let parts = match light.shape {
            LightShape::Line | LightShape::Area => whole.spread_over(light.half_span(), &light.falloff),
            LightShape::Fill => {
                let corners = light.corners();
                let middle = corners.iter().sum::<Vec2>() / corners.len() as f32;
                let radius = corners.iter().map(|corner| corner.distance(middle)).fold(1.0, f32::max);
                vec![Lamp { radius, height: radius / 2.0, ..whole.moved(middle) }]
            }
            _ => vec![whole],
        };
        let id = id.filter(|_| parts.len() == 1);
        let rooms = moods::touching(map, WorldRect::around(state.position, 0.5));
        for mut lamp in parts {
            let near = if lamp.casts_shadows() {
                lamp.mount_and_search(occluders, &bins, table)
            } else {
                Vec::new()
            };
            let point = lamp.ground + Vec3::Y * lamp.height;
            let housings = near.iter().map(|index| occluders.get(*index)).filter(|own| {
                own.has(PART) && point.cmpge(own.low - 1.0).all() && point.cmple(own.high + 1.0).all()
            });
            let label = Some(light.label()).filter(|label| !label.is_empty()).unwrap_or("Lamp");
            found.push(SceneLamp {
                id,
                name: if id.is_some() {
                    label.into()
                } else {
                    format!("{label} {:.0} {:.0}", point.x, point.z)
                },
                position: point * source.unit,
                outside_housing: point.with_z(housings.map(|own| own.high.z + 2.0).fold(point.z, f32::max))
                    * source.unit,
                height: lamp.height * source.unit,
                radius: lamp.radius * source.unit,
                color: lamp.color,
                strength: lamp.strength,
                cone: match lamp.shape {
                    LightShape::Spot => Some((lamp.aim, lamp.half_cone)),
                    LightShape::Window => Some((
                        lamp.aim.with_y(-WINDOW_TILT.tan()),
                        lamp.half_cone.clamp(WINDOW_HALF_ANGLE, PI / 2.0),
                    )),
                    _ => None,
                },
                has_halo: has_halo && lamp.shape == LightShape::Point && lamp.flags & lamps::NO_HALO == 0,
                is_indoors: rooms
                    .iter()
                    .any(|room| room.indoors.is_some() && room.weight_at(state.position) > 0.0),
                follows_player: held.is_some_and(|held| {
                    actors.iter().any(|actor| actor.is_player && actor.feet == held.feet)
                }),
                light: light.clone(),
            });
        }
    }
    found
}

fn note_losses(light: &Light, bundle: &mut Bundle) {
    let losses = [
        (true, "each lamp's falloff is the nearest that the engine has, and light does not bounce"),
        (light.shape == LightShape::Window, "window lights become wide spots"),
        (
            matches!(light.shape, LightShape::Line | LightShape::Area),
            "line and area lights become rows of point lights",
        ),
        (light.shape == LightShape::Fill, "fill lights become round point lights"),
        (light.pattern.is_some(), "lights lose their patterns"),
        (light.beam > 0.0, "visible beams are left out"),
        (light.channels.excluded() != 0, "lights touch everything, whatever their channels"),
    ];
    losses.into_iter().filter(|(is_lost, _)| *is_lost).for_each(|(_, note)| bundle.note(note));
}
