//! A level's lamps, its mood zones, and the triggers that switch its light groups.

use glam::{Affine3A, Vec2, Vec3, Vec4};

use super::atmosphere::{schedule_name, weather_name};
use super::folder::{self, MapFolder};
use super::materials::shader_material;
use super::objects;
use crate::export::scene::lamps::SceneLamp;
use crate::export::scene::source::SceneSource;
use crate::format::godot::literal::{Literal, Properties, properties};
use crate::format::godot::resource_file::{ROOT, ResourceFile};
use crate::model::items::item::{Item, in_order};
use crate::model::items::mood::Mood;
use crate::model::lighting::animation::LightAnimation;
use crate::model::space::{WorldPoint, WorldRect};
use crate::world::atmosphere::moods::{self, LocalMood};
use crate::world::simulation::walk::Walk;
use crate::world::simulation::walk_surface::WalkSurface;

/// A lamp fades out this many metres from the camera, and casts no shadow beyond the second distance.
const FADE_DISTANCES: [f32; 2] = [240.0, 110.0];

/// Godot's attenuation exponent that lights the ground most nearly as the lamp does, and the energy for a strength of 1.
fn attenuation(lamp: &SceneLamp) -> (f32, f32) {
    let range = lamp.range();
    let fits = (0..=15_u8).map(|step| {
        let exponent = 0.2 * f32::from(step);
        (
            exponent,
            lamp.fit(|distance, _| {
                (1.0 - (distance / range).powi(4)).max(0.0).powi(2) * distance.powf(-exponent)
            }),
        )
    });
    fits.min_by(|a, b| a.1.1.total_cmp(&b.1.1))
        .map_or((1.0, 1.0), |(exponent, (energy, _))| (exponent, energy))
}

/// The samples of one loop of an animation, as `lamps.gd` plays them.
fn animation_settings(animation: &LightAnimation, unit: f32) -> Properties {
    const KEY_RATE: f32 = 20.0;
    let length = animation.length.max(0.05);
    let steps = if animation.keys.is_empty() { 1.0 } else { (length * KEY_RATE).ceil().clamp(8.0, 256.0) };
    let unspun = LightAnimation { spin: 0.0, ..animation.clone() };
    let keys =
        Vec::from_iter((0..=steps as u32).map(|step| unspun.at((length * step as f32 / steps).into())));
    let moves = keys.iter().map(|key| {
        (Vec3::new(key.offset[0], key.offset[2], key.offset[1]) * unit)
            .extend((key.turn + animation.phase * animation.spin).to_radians())
    });
    let tints = keys.iter().map(|key| key.color.to_vec3().extend(key.intensity.max(0.0)));
    properties![
        "moves" => Literal::call("PackedVector4Array", moves.flat_map(|own| own.to_array())),
        "tints" => Literal::call("PackedColorArray", tints.flat_map(|own| own.to_array())),
        "loop_seconds" => length,
        "spin" => animation.spin.to_radians(),
    ]
}

/// What `lamps.gd` needs to know of a lamp. `start` is where the player starts.
fn settings(source: &SceneSource, lamp: &SceneLamp, energy: f32, start: Vec3) -> Properties {
    let light = &lamp.light;
    let mut settings = properties![
        "color" => Literal::color(lamp.color),
        "energy" => energy,
        "schedule" => if lamp.is_indoors { String::new() } else { schedule_name(source, &light.schedule) }.as_str(),
        "group" => source.query.map.settings.light_group(&light.group).map_or(&light.group, |group| &group.name).to_lowercase().as_str(),
        "fades_by_day" => !(light.magical || light.negative || lamp.is_indoors),
        "flicker" => light.flicker.clamp(0.0, 1.0),
    ];
    if lamp.has_halo {
        let radius = (0.33 * lamp.radius).clamp(14.0 * source.unit, 44.0 * source.unit);
        settings.extend(properties!["halo_radius" => radius, "halo_strength" => lamp.strength]);
    }
    if lamp.follows_player {
        settings.extend(properties!["follows_player" => true, "offset" => lamp.position - start]);
    }
    settings.extend(light.animation.iter().flat_map(|animation| animation_settings(animation, source.unit)));
    settings
}

pub fn add_lamps(
    scene: &mut ResourceFile,
    folder: &mut MapFolder,
    source: &SceneSource,
    lamps: &[SceneLamp],
) {
    let material = shader_material(scene, "halo", properties!["strength" => source.atmosphere().lit.halo]);
    let square =
        properties!["material" => scene.internal("ShaderMaterial", material), "size" => Vec2::splat(2.0)];
    let halos = properties!["resource_local_to_scene" => true, "transform_format" => 1, "use_colors" => true, "mesh" => scene.internal("QuadMesh", square)];
    let halos = scene.internal("MultiMesh", halos);
    let own = properties!["script" => folder::script(scene, "lamps"), "halos" => halos.clone()];
    let parent = scene.node(ROOT, "Lamps", "Node3D", own);
    scene.node(ROOT, "Halos", "MultiMeshInstance3D", properties!["cast_shadow" => 0, "multimesh" => halos]);

    let placed = Vec::from_iter(lamps.iter().filter_map(|lamp| Some((lamp.id?, lamp.name.as_str()))));
    let mut names = folder.node_names("lamps", &placed).into_iter();
    let player = Walk::begin(&source.query, None).player.instance;
    let start = source.point(player.feet, player.height);
    for lamp in lamps {
        let (exponent, energy) = attenuation(lamp);
        let (class, prefix) =
            if lamp.cone.is_some() { ("SpotLight3D", "spot") } else { ("OmniLight3D", "omni") };
        // A lamp that turns inside its housing would be shaded by it.
        let is_housed = lamp.light.animation.as_ref().is_some_and(|animation| animation.spin != 0.0);
        let mut own = properties![
            "transform" => Affine3A::from_rotation_translation(lamp.rotation(), lamp.position),
            "light_color" => Literal::color(lamp.color),
            "light_energy" => energy * lamp.strength,
            "light_negative" => lamp.light.negative,
            "shadow_enabled" => lamp.light.shadows && lamp.light.uses("shadows") && !is_housed,
            "shadow_blur" => (0.5 + lamp.light.softness / 4.0).min(3.0),
            "distance_fade_enabled" => true,
            "distance_fade_begin" => FADE_DISTANCES[0],
            "distance_fade_shadow" => FADE_DISTANCES[1],
            format!("{prefix}_range") => lamp.range(),
            format!("{prefix}_attenuation") => exponent,
        ];
        own.extend(lamp.cone.into_iter().flat_map(|(_, half_angle)| properties!["spot_angle" => half_angle.to_degrees().min(85.0), "spot_angle_attenuation" => 0.3]));
        own.extend(properties!["metadata/lamp" => settings(source, lamp, energy * lamp.strength, start)]);
        let name = lamp.id.and_then(|_| names.next());
        scene.node(&parent, name.as_ref().unwrap_or(&lamp.name), class, own);
    }
}

fn rectangle(area: WorldRect, unit: f32) -> Literal {
    Literal::call("Rect2", (Vec4::from((area.min.to_vec2(), area.size())) * unit).to_array())
}

/// What `moods.gd` needs to know of a zone.
fn mood_settings(source: &SceneSource, mood: &Mood) -> Properties {
    let (size, unit) = (source.query.map.settings.tile_size(), source.unit);
    let ground = WalkSurface::lowest_in(&source.query, mood.area().centre().cell(size)).height() as f32;
    let mut settings = properties![
        "corners" => Literal::flat_points(mood.corners().into_iter().map(|corner| corner * unit)),
        "bounds" => rectangle(mood.area(), unit),
        "feather" => mood.edge_width() * unit,
        "schedule" => if mood.indoors.is_some() { String::new() } else { schedule_name(source, &mood.schedule) }.as_str(),
        "weather" => weather_name(source, &mood.weather),
        "exposure" => mood.exposure,
    ];
    if let Some(local) = LocalMood::new(mood, 1.0, ground, WorldPoint::default()) {
        settings.extend(properties![
            "sky" => local.sky.extend(local.has_light),
            "sun" => local.sun.extend(local.is_indoors.into()),
            "fog" => Vec4::new(local.fog, local.fog_height * unit, local.fog_level * unit, local.has_fog),
            "fog_color" => local.fog_color.extend(0.0),
        ]);
    }
    if let Some(grade) = &mood.grade {
        let [lift, gamma, gain] = [grade.lift, grade.gamma, grade.gain].map(Vec3::from);
        settings.extend(properties!["has_grade" => true, "lift" => lift, "gamma" => gamma, "gain" => gain, "saturation" => grade.saturation]);
    }
    settings.extend(
        mood.indoors.iter().flat_map(
            |_| properties!["roof" => rectangle(mood.area().grown(1.5 * size.max_element()), unit)],
        ),
    );
    settings
}

/// A label, or else the noun of the item's kind.
fn labelled<T: Item>(item: &T) -> (crate::model::id::Id, &str) {
    (item.id(), Some(item.label()).filter(|label| !label.is_empty()).unwrap_or(T::TITLE))
}

pub fn add_moods(scene: &mut ResourceFile, folder: &mut MapFolder, source: &SceneSource) {
    let own = properties!["script" => folder::script(scene, "moods")];
    let parent = scene.node(ROOT, "Moods", "Node3D", own);
    let moods = moods::touching(source.query.map, WorldRect::around(WorldPoint::default(), 1e9));
    let names = folder.node_names("moods", &Vec::from_iter(moods.iter().map(|mood| labelled(*mood))));
    for (mood, name) in moods.into_iter().zip(names) {
        scene.node(&parent, &name, "Marker3D", properties!["position" => source.on_ground(mood.area().centre()), "metadata/mood" => mood_settings(source, mood)]);
    }
}

pub fn add_triggers(scene: &mut ResourceFile, folder: &mut MapFolder, source: &SceneSource) {
    let (map, parent) = (source.query.map, scene.node(ROOT, "Triggers", "Node3D", Vec::new()));
    let triggers =
        Vec::from_iter(in_order(&map.items.triggers).into_iter().filter(|trigger| trigger.is_enabled()));
    let names =
        folder.node_names("triggers", &Vec::from_iter(triggers.iter().map(|trigger| labelled(*trigger))));
    for (trigger, name) in triggers.into_iter().zip(names) {
        let own = properties![
            "position" => source.on_ground(trigger.centre()),
            "script" => folder::script(scene, "trigger"),
            "light_group" => map.settings.light_group(&trigger.group).map_or(&trigger.group, |group| &group.name).as_str(),
            "kind" => trigger.kind as u32,
            "fade" => trigger.fade,
        ];
        let path = scene.node(&parent, &name, "Area3D", own);
        objects::add_box(scene, &path, Vec2::ZERO, trigger.size() * source.unit);
    }
}
