//! What mood zones do to a frame. Light and fog apply where each zone is, and the rest by how far into it the player is.

use crate::model::id::Id;
use crate::model::map::layer::{self, Layer, LayerRole};
use glam::{FloatExt, Vec2, Vec3};

use super::environment::Environment;
use super::moment::Moment;
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::curve::smooth;
use crate::model::atmosphere::post::{Focus, LookSettings};
use crate::model::color::to_linear;
use crate::model::items::item::ordered;
use crate::model::items::mood::Mood;
use crate::model::items::zone::Zone;
use crate::model::lighting::polygon;
use crate::model::map::Map;
use crate::model::space::{WorldPoint, WorldRect};

/// The most mood zones that change the light and the fog of one frame.
pub const MAX_IN_VIEW: usize = 64;
/// A roof has lifted fully when the player is this many pixels inside its room.
const ROOF_LIFT_DISTANCE: f32 = 10.0;

/// The zones that touch an area, from the lowest priority up.
pub fn touching(map: &Map, area: WorldRect) -> Vec<&Mood> {
    let mut moods = ordered(map.items.moods.values().filter(|mood| mood.area().overlaps(area)));
    moods.sort_by_key(|mood| mood.priority);
    moods
}

/// Whether a zone changes the light or the fog inside it.
pub fn is_local(mood: &Mood) -> bool {
    mood.light.is_some() || mood.fog.is_some() || mood.indoors.is_some()
}

/// The layers that hold the roofs of indoor zones.
pub fn roof_layers(map: &Map) -> Vec<Id> {
    let rooms = map.items.moods.values().filter_map(|mood| Some(mood.indoors.as_ref()?.roof.as_str()));
    let names = std::collections::BTreeSet::from_iter(rooms);
    let is_roof = |layer: &&Layer| {
        names.iter().any(|name| {
            if name.is_empty() { layer.role == LayerRole::Foreground } else { layer.name == *name }
        })
    };
    let roofs = map.settings.all_layers().into_iter().map(|nested| nested.layer).filter(is_roof);
    roofs.flat_map(|own| layer::flatten(std::slice::from_ref(own))).map(|own| own.layer.id).collect()
}

/// The zones that hold a point, from the lowest priority up, each with its strength there.
pub struct MoodBlend<'a> {
    point: WorldPoint,
    weights: Vec<(&'a Mood, f32)>,
}

/// The roof over the player, as it fades away.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LiftedRoof {
    /// The roof is what the roof's layers have painted in this area.
    pub area: WorldRect,
    /// How far the roof has gone, from 0 to 1.
    pub amount: f32,
}

impl<'a> MoodBlend<'a> {
    pub fn at(map: &'a Map, point: WorldPoint, atmosphere: &Atmosphere, hour: f32) -> Self {
        let weights = touching(map, WorldRect::around(point, 0.5))
            .into_iter()
            .map(|mood| (mood, mood.weight_at(point) * mood.level_at(atmosphere, hour)));
        Self { point, weights: weights.filter(|(_, weight)| *weight > 0.0).collect() }
    }

    /// The moment in the zones' weathers, if any of them has one.
    pub fn moment(&self, atmosphere: &Atmosphere, moment: &Moment) -> Option<Moment> {
        let weathers = self.weights.iter().filter(|(mood, _)| !mood.weather.is_empty());
        weathers.fold(None, |mixed, (mood, weight)| {
            Some(mixed.as_ref().unwrap_or(moment).mixed_with(atmosphere, &mood.weather, *weight))
        })
    }

    /// The stops that are added to the exposure.
    pub fn exposure(&self) -> f32 {
        let setting = self.weights.iter().filter(|(mood, _)| mood.exposure != 0.0);
        setting.fold(0.0, |stops, (mood, weight)| stops.lerp(mood.exposure, *weight))
    }

    /// Blends in the zones' grades and their depth of field.
    pub fn apply(&self, environment: &mut Environment, settings: &mut LookSettings) {
        let mut parts = [Vec3::ZERO, Vec3::ONE, Vec3::ONE, Vec3::ONE];
        for (mood, weight) in &self.weights {
            if let Some(grade) = &mood.grade {
                let own = [grade.lift, grade.gamma, grade.gain, [grade.saturation; 3]];
                parts = std::array::from_fn(|index| parts[index].lerp(own[index].into(), *weight));
            }
            if let Some(focus) = &mood.focus {
                settings.focus = blended(&settings.focus, focus, *weight);
            }
        }
        environment.lift += parts[0];
        environment.gamma *= parts[1];
        environment.gain *= parts[2];
        settings.saturation *= parts[3].x;
        settings.exposure += self.exposure();
    }

    /// The roof of the room that holds the point. `cell` is how far its eaves may overhang.
    pub fn lifted_roof(&self, cell: f32) -> LiftedRoof {
        let room = self.weights.iter().rev().find_map(|(mood, _)| Some((mood, mood.indoors.as_ref()?)));
        room.map_or_else(LiftedRoof::default, |(mood, shelter)| {
            let area = mood.area().grown(cell);
            LiftedRoof {
                area: WorldRect { min: area.min + Vec2::NEG_Y * shelter.roof_height.max(0.0), ..area },
                amount: smooth(
                    polygon::depth_inside(&mood.corners(), self.point.to_vec2()) / ROOF_LIFT_DISTANCE,
                ),
            }
        })
    }
}

fn blended(from: &Focus, to: &Focus, share: f32) -> Focus {
    let mixed = |value: fn(&Focus) -> f32| value(from).lerp(value(to), share);
    // A blur that starts from nothing takes the zone's switches at once, so that it does not jump halfway.
    let is_sharp = from.depth_of_field == 0.0 && from.tilt_shift == 0.0;
    Focus {
        depth_of_field: mixed(|focus| focus.depth_of_field),
        distance: mixed(|focus| focus.distance),
        range: mixed(|focus| focus.range),
        tilt_shift: mixed(|focus| focus.tilt_shift),
        band: mixed(|focus| focus.band),
        highlights: mixed(|focus| focus.highlights),
        ..if is_sharp || share > 0.5 { to } else { from }.clone()
    }
}

/// The light and the fog of one zone, as shaders read them. Points are relative to the projection's origin.
#[derive(Clone, Copy, Debug, Default)]
pub struct LocalMood {
    pub low: Vec2,
    pub high: Vec2,
    /// The zone's first word among the frame's outlines. `corners` counts its corners.
    pub outline: u32,
    pub corners: u32,
    pub feather: f32,
    pub is_indoors: bool,
    /// What the sky's light is multiplied by, and in `sun` the light of the sun and the moon, as far as the zone `has_light`.
    pub sky: Vec3,
    pub sun: Vec3,
    pub has_light: f32,
    pub has_fog: f32,
    pub fog: f32,
    pub fog_color: Vec3,
    pub fog_height: f32,
    /// The height of the ground that the fog lies on.
    pub fog_level: f32,
}

impl LocalMood {
    /// The zone at a `level` of its schedule, with no outline yet, unless it changes neither the light nor the fog.
    pub fn new(mood: &Mood, level: f32, ground: f32, origin: WorldPoint) -> Option<Self> {
        let is_indoors = mood.indoors.is_some();
        let (tint, sun) = mood.light.as_ref().map_or((Vec3::ONE, 1.0), |light| {
            (to_linear(light.tint.to_vec3()) * light.brightness.max(0.0), light.sun.max(0.0))
        });
        let fog = mood.fog.clone().unwrap_or_default();
        (level > 0.0 && is_local(mood)).then(|| Self {
            low: mood.area().min - origin,
            high: mood.area().max - origin,
            outline: 0,
            corners: 0,
            feather: mood.edge_width(),
            is_indoors,
            sky: tint * mood.indoors.as_ref().map_or(1.0, |shelter| shelter.daylight.max(0.0)),
            sun: tint * sun * f32::from(!is_indoors),
            has_light: level * f32::from(mood.light.is_some() || is_indoors),
            has_fog: level * f32::from(mood.fog.is_some() || is_indoors),
            fog: fog.density.max(0.0) * f32::from(mood.fog.is_some()),
            fog_color: to_linear(fog.color.to_vec3()),
            fog_height: fog.height.max(1.0),
            fog_level: ground,
        })
    }
}

/// The particle zones that fill the part of a mood zone that is near `area`. They are squares, so that the particles are
/// as dense in a large zone as in a small one.
pub fn particle_zones(mood: &Mood, area: WorldRect) -> impl Iterator<Item = Zone> {
    const SIDE: f32 = 64.0;
    const MOST_A_SIDE: f32 = 32.0;
    let counts = (mood.area().size() / SIDE).ceil().clamp(Vec2::ONE, Vec2::splat(MOST_A_SIDE));
    let size = mood.area().size() / counts;
    let (columns, corners) = (counts.x as u64, mood.corners());
    (0..columns * counts.y as u64).filter_map(move |index| {
        let corner = mood.area().min + size * Vec2::new((index % columns) as f32, (index / columns) as f32);
        let square = WorldRect::new(corner, size);
        let is_wanted =
            square.overlaps(area) && polygon::depth_inside(&corners, square.centre().to_vec2()) > 0.0;
        is_wanted.then(|| Zone {
            id: Id(mood.id.0.wrapping_add(index.wrapping_mul(7919))),
            x: corner.x,
            y: corner.y,
            width: size.x,
            height: size.y,
            particle: mood.particle.clone(),
            ..Zone::default()
        })
    })
}
