//! Small projects that tests build for themselves, and pictures of them.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use glam::{UVec2, Vec3};
use image::RgbaImage;

use crate::format::loaded_project::LoadedProject;
pub use crate::format::rift::tests::rift;
use crate::format::storage::project_storage::ProjectStorage;
use crate::model::art::image::Image;
use crate::model::art::tileset::Tileset;
use crate::model::atmosphere::{Atmosphere, Look};
use crate::model::id::Id;
use crate::model::map::cell::{Cell, TileRef};
use crate::model::map::ground::Ground;
use crate::model::map::layer::{Layer, LayerKind, LayerRole};
use crate::model::map::{DEFAULT_ATMOSPHERE, Map};
use crate::model::project::{Project, TilesetEntry};
use crate::model::space::{CellPos, CellRect};
use crate::render::gpu::Gpu;
use crate::render::renderer::Renderer;
use crate::runtime::map_view::MapView;
use crate::world::atmosphere::moment::Moment;
use crate::world::cache::map_cache::MapCache;
use crate::world::query::map_query::MapQuery;
use crate::world::scene::{Options, ViewParams};
use crate::world::simulation::actor::ActorInstance;
use crate::world::view::camera::Camera;
use crate::world::view::projection::Projection;

pub const MAP: &str = "maps/test.map.json";
pub const GROUND: Id = Id(1);
pub const DECK: Id = Id(2);
pub const THINGS: Id = Id(3);
pub const OVERHEAD: Id = Id(4);
pub const PEOPLE: Id = Id(5);

/// A cell of the one tileset, which is 8x8 tiles of 16 px.
pub fn tile(column: u16, row: u16) -> Cell {
    Cell::new(TileRef::new(1, column, row))
}

/// The one colour of a tile. No two tiles have the same.
pub fn color(column: u16, row: u16) -> [u8; 4] {
    [20 + 30 * column as u8, 20 + 30 * row as u8, 100 + 100 * ((column + row) % 2) as u8, 255]
}

pub fn image(pixels: RgbaImage) -> Arc<Image> {
    Arc::new(crate::format::pictures::as_png(pixels))
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: [f32; 3], within: f32) {
    assert!(found.abs_diff_eq(expected.into(), within), "{found} is not {expected:?}");
}

/// A project with one map, and the options that it is drawn with.
pub struct Fixture {
    pub project: Project,
    pub options: Options,
    pub moment: Moment,
    pub actors: Vec<ActorInstance>,
}

impl Fixture {
    pub fn new(width: u32, height: u32) -> Self {
        let mut map = Map::default();
        map.settings.bounds = CellRect::new(0, 0, width, height).into();
        let layer = |id, name: &str, role| Layer { id, name: name.into(), role, ..Layer::default() };
        map.settings.layers = vec![
            layer(GROUND, "Ground", LayerRole::Ground),
            layer(DECK, "Deck", LayerRole::Object),
            layer(THINGS, "Things", LayerRole::Object),
            layer(OVERHEAD, "Overhead", LayerRole::Foreground),
            Layer { kind: LayerKind::Objects, ..layer(PEOPLE, "People", LayerRole::Object) },
        ];
        let mut project = Project::default();
        project.settings.tilesets = vec![TilesetEntry {
            id: 1,
            path: "tilesets/test.tileset.json".into(),
            unknown: Default::default(),
        }];
        project.tilesets.insert(
            1,
            Tileset { name: "Test".into(), image: Some("images/test.png".into()), ..Tileset::default() },
        );
        project.images.insert(
            "images/test.png".into(),
            image(RgbaImage::from_fn(128, 128, |x, y| color(x as u16 / 16, y as u16 / 16).into())),
        );
        project.atmospheres.insert(DEFAULT_ATMOSPHERE.into(), Atmosphere::standard().clone());
        project.maps.insert(MAP.into(), map);
        Self::from_project(project)
    }

    /// A fixture for the project's first map. It draws the art look, with no grade.
    pub fn from_project(mut project: Project) -> Self {
        let (_, map) = project.maps.pop_first().unwrap();
        let moment = Moment::start_of(&map);
        project.maps = [(MAP.into(), map)].into();
        Self {
            project,
            options: Options {
                look: Some(Look::Art),
                post: false,
                sky: false,
                air: false,
                particles: false,
                ..Options::default()
            },
            moment,
            actors: Vec::new(),
        }
    }

    pub fn sample() -> Self {
        Self::from_project(LoadedProject::open_map(None).unwrap().0.project)
    }

    /// Makes a structure of some cells, with the editor's tool.
    pub fn make_structure(&mut self, layer: Id, from: (i32, i32), to: (i32, i32)) {
        let mut editor = crate::edit::test_editor::TestEditor::new(self);
        editor.session.layer = layer;
        editor.tool(crate::edit::tools::structure::STRUCTURE).stroke(from, to);
        self.project = editor.session.project().clone();
    }

    pub fn map(&self) -> &Map {
        &self.project.maps[MAP]
    }

    pub fn map_mut(&mut self) -> &mut Map {
        self.project.maps.get_mut(MAP).unwrap()
    }

    pub fn tileset(&mut self) -> &mut Tileset {
        self.project.tilesets.get_mut(&1).unwrap()
    }

    pub fn atmosphere(&mut self) -> &mut Atmosphere {
        self.project.atmospheres.values_mut().next().unwrap()
    }

    pub fn layer(&self, id: Id) -> &Layer {
        self.map().settings.layer(id).unwrap().layer
    }

    pub fn query(&self) -> MapQuery<'_> {
        MapQuery::new(&self.project, self.map())
    }

    pub fn loaded(&self) -> LoadedProject {
        LoadedProject::new(self.project.clone(), ProjectStorage::New)
    }

    pub fn put(&mut self, layer: Id, x: i32, y: i32, cell: Cell) -> &mut Self {
        self.fill(layer, CellRect::new(x, y, 1, 1), cell)
    }

    pub fn fill(&mut self, layer: Id, cells: CellRect, cell: Cell) -> &mut Self {
        self.map_mut()
            .tiles
            .entry(layer)
            .or_default()
            .write(|draft| cells.cells().for_each(|at| draft.set(at, cell)));
        self
    }

    pub fn ground(&mut self, cells: CellRect, ground: Ground) -> &mut Self {
        self.map_mut().ground.write(|draft| cells.cells().for_each(|at| draft.set(at, ground)));
        self
    }

    /// Paints a rectangle of the tileset, keeping its tiles in the same arrangement.
    pub fn block(&mut self, layer: Id, at: CellPos, tiles: CellRect) -> &mut Self {
        for loaded in tiles.cells() {
            self.put(
                layer,
                at.x + loaded.x - tiles.x,
                at.y + loaded.y - tiles.y,
                tile(loaded.x as u16, loaded.y as u16),
            );
        }
        self
    }

    /// Replaces the pixels of a tile.
    pub fn repaint(&mut self, column: u32, row: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> &mut Self {
        let sheet = self.project.images.values_mut().next().unwrap();
        let mut pixels = sheet.pixels.clone();
        image::imageops::replace(
            &mut pixels,
            &RgbaImage::from_fn(16, 16, |x, y| texel(x, y).into()),
            (16 * column).into(),
            (16 * row).into(),
        );
        *sheet = image(pixels);
        self
    }

    pub fn params(&self, camera: Camera, size: [u32; 2]) -> ViewParams<'_> {
        ViewParams {
            projection: Projection::new(camera, size.into()),
            moment: &self.moment,
            actors: &self.actors,
            options: &self.options,
        }
    }

    /// The whole map at scale 1.
    pub fn picture(&self) -> RgbaImage {
        let area = self.map().settings.area();
        self.picture_from(Camera::at(area.centre(), 1.0), area.size().as_uvec2().into())
    }

    pub fn picture_from(&self, camera: Camera, size: [u32; 2]) -> RgbaImage {
        draw(&self.project, self.map(), &mut MapCache::default(), &self.params(camera, size))
    }

    /// The scene point that each pixel shows.
    pub fn points_from(&self, camera: Camera, size: [u32; 2]) -> Vec<Option<Vec3>> {
        let (mut cache, mut points) = (MapCache::default(), Vec::new());
        let mut view = MapView::new(&self.project, self.map(), &mut cache);
        view.capture_points(
            &mut renderer(),
            &self.params(camera, size),
            |point| point,
            |row| points.extend(row),
        )
        .unwrap();
        points
    }

    /// The colour that shows at a scene point.
    pub fn color_at(&self, camera: Camera, point: [f32; 3]) -> [u8; 4] {
        const SIZE: [u32; 2] = [320, 240];
        let UVec2 { x, y } = Projection::new(camera, SIZE.into()).pixel(point.into()).unwrap().as_uvec2();
        self.picture_from(camera, SIZE).get_pixel(x, y).0
    }
}

/// The working folder, if this process is a test's child that [`kill_child`] started.
pub fn as_child() -> Option<std::path::PathBuf> {
    std::env::var_os("LAMPLIGHT_TEST_CHILD").map(Into::into)
}

/// Runs the calling test again as a child process, and kills the child `after` it has printed `ready`.
pub fn kill_child(folder: &std::path::Path, after: std::time::Duration) {
    use std::io::BufRead;
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    let mut child = command
        .args([std::thread::current().name().unwrap(), "--exact", "--nocapture"])
        .env("LAMPLIGHT_TEST_CHILD", folder)
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    assert!(
        std::io::BufReader::new(child.stdout.take().unwrap())
            .lines()
            .any(|line| line.unwrap().ends_with("ready"))
    );
    std::thread::sleep(after);
    assert!(child.try_wait().unwrap().is_none());
    child.kill().unwrap();
    child.wait().unwrap();
}

/// The renderer that tests share, on a real device. With no driver the test fails; it is never skipped.
fn renderer() -> std::sync::MutexGuard<'static, Renderer> {
    static RENDERER: LazyLock<Mutex<Renderer>> =
        LazyLock::new(|| Mutex::new(Renderer::new(Gpu::headless().unwrap())));
    RENDERER.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn draw(project: &Project, map: &Map, cache: &mut MapCache, params: &ViewParams) -> RgbaImage {
    MapView::new(project, map, cache).capture(&mut renderer(), params).unwrap().0
}
