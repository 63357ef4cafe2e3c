//! The benchmark of a project with many maps.

use std::time::{Duration, Instant};

use glam::IVec2;

use super::measurement::Measurement;
use super::town::town;
use crate::edit::session::EditSession;
use crate::format::loaded_project::LoadedProject;
use crate::model::id::Id;
use crate::model::items::object::{DOOR, Object};
use crate::model::map::place::MapPlace;
use crate::render::gpu::Gpu;
use crate::render::renderer::Renderer;
use crate::world::neighbours::joined::JoinedMap;
use crate::world::simulation::doors::DoorDestination;

/// The columns and rows of maps, and the side of each map in cells.
const MAPS: IVec2 = IVec2::new(20, 15);
const SIDE: u32 = 64;

/// The editor's function that times its World panel. It returns the time to draw the thumbnails, and that of each frame.
pub type TimeWorldView = fn(EditSession, &mut Renderer) -> (Duration, Vec<Duration>);

pub fn world(gpu: &Gpu, time_world_view: TimeWorldView) -> anyhow::Result<Vec<Measurement>> {
    let folder = tempfile::tempdir()?;
    project()?.save_as(&folder.path().join("world"))?;

    let start = Instant::now();
    let (mut loaded, map) = LoadedProject::open_map(Some(&folder.path().join("world")))?;
    loaded.load_neighbours(&map);
    std::hint::black_box(JoinedMap::new(&loaded.project, &map));
    let opening = start.elapsed();
    let start = Instant::now();
    loaded.clone().load_all();
    let reading = start.elapsed();

    let (filling, mut pan) = time_world_view(EditSession::new(loaded, map), &mut Renderer::new(gpu.clone()));
    pan.sort();
    let times = [
        ("Opening a project of 300 maps", opening),
        ("Reading all of its maps", reading),
        ("Drawing its 300 thumbnails", filling),
        ("Panning its world view, median frame", pan[pan.len() / 2]),
        ("Panning its world view, worst frame", pan[pan.len() - 1]),
    ];
    Ok(times
        .map(|(name, time)| Measurement {
            name: name.into(),
            milliseconds: time.as_secs_f64() * 1e3,
            frame: None,
        })
        .into())
}

/// A grid of towns, each with a door to the next.
fn project() -> anyhow::Result<LoadedProject> {
    let (mut loaded, first) = town(SIDE)?;
    let project = &mut loaded.project;
    let town = project.maps.remove(&first).unwrap_or_default();
    let name = |number: i32| format!("maps/town-{:03}.map.json", number % MAPS.element_product());
    for number in 0..MAPS.element_product() {
        let mut door = Object { id: Id(1 << 20), kind: DOOR.into(), ..Object::default() };
        DoorDestination { map: name(number + 1), target: "8, 8".into() }.write_to(&mut door);
        let mut map = town.clone();
        map.items.objects.insert(door.id, door);
        let origin = IVec2::new(number % MAPS.x, number / MAPS.x) * town.settings.area().size().as_ivec2();
        project.settings.places.push(MapPlace::new(&name(number), "World", &map.settings, origin));
        project.maps.insert(name(number), map);
    }
    Ok(loaded)
}
