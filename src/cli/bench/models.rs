//! The benchmark of 3D models: the same view of a town without them, and with a crowd of them.

use glam::Vec2;

use super::frames::{Frames, SCREEN};
use super::measurement::Measurement;
use super::town::town;
use crate::format::loaded_project::LoadedProject;
use crate::model::id::Id;
use crate::model::items::object::{Actor, Object};
use crate::model::items::prop::Prop;
use crate::model::map::Map;
use crate::model::map::layer::{Layer, LayerKind};
use crate::model::mesh::look::ModelLook;
use crate::model::space::WorldPoint;
use crate::world::scene::Options;
use crate::world::view::camera::{Camera, Orbit};
use crate::world::view::projection::Projection;

const ACTORS: u64 = 200;
const PROPS: u64 = 5000;
/// The props are windmills that are shrunk to be about as tall as a character.
const PROP_SCALE: f32 = 0.2;
const PEOPLE: Id = Id(100);

pub fn models(frames: &Frames) -> anyhow::Result<Vec<Measurement>> {
    let (mut town, sample) = (town(512)?, LoadedProject::open_map(None)?.0.project);
    town.0.project.models = sample.models;
    let mut empty = town.0.project.maps[&town.1].clone();
    town.0.project.atmospheres.values_mut().for_each(|atmosphere| atmosphere.lit.supersample = false);
    let mut measurements = Vec::new();
    // At dusk the sun casts long shadows, and the town's lamps are on as well.
    let views = [
        ("flat, 15:00", None, 15.0),
        ("3D, 15:00", Some(Orbit::DS), 15.0),
        ("flat, 19:00", None, 19.0),
        ("3D, 19:00", Some(Orbit::DS), 19.0),
    ];
    for (name, orbit, hour) in views {
        empty.settings.start.hour = hour;
        let view =
            Projection::new(Camera { orbit, ..Camera::at(WorldPoint::new(4000.0, 4000.0), 1.0) }, SCREEN);
        for (title, map) in [
            ("No models", empty.clone()),
            ("200 skinned actors and 5,000 props", crowded(empty.clone(), &view)),
        ] {
            town.0.project.maps.insert(town.1.clone(), map);
            measurements.push(frames.run(&format!("{title}, {name}"), &town, view, &Options::default())?);
        }
    }
    Ok(measurements)
}

/// Scatters the models over the view. No two actors are in the same pose.
fn crowded(mut map: Map, view: &Projection) -> Map {
    let mut random = fastrand::Rng::with_seed(3);
    let mut places = std::iter::repeat_with(|| (Vec2::new(random.f32(), random.f32()), random.f32()))
        .filter_map(|(share, chance)| Some((view.on_plane(share * view.size.as_vec2(), 0.0)?, chance)));
    for (id, (WorldPoint { x, y }, chance)) in (1..=PROPS).map(Id).zip(&mut places) {
        let model =
            ModelLook { file: "models/windmill.glb".into(), scale: PROP_SCALE, ..ModelLook::default() };
        map.items.props.insert(id, Prop { id, x, y, turn: 360.0 * chance, model, ..Prop::default() });
    }
    map.settings.layers.push(Layer { id: PEOPLE, kind: LayerKind::Objects, ..Layer::default() });
    let first = map.items.objects.len() as u64 + 1;
    for (id, (WorldPoint { x, y }, head_start)) in (first..first + ACTORS).map(Id).zip(places) {
        let model = ModelLook {
            file: "models/cat.glb".into(),
            clip: "walk".into(),
            head_start,
            ..ModelLook::default()
        };
        let actor = Some(Actor { model: Some(model), ..Actor::default() });
        map.items.objects.insert(id, Object { id, layer: PEOPLE, x, y, actor, ..Object::default() });
    }
    map
}
