//! The project that a model's file opens as: the model alone, on plain ground.

use std::path::Path;

use super::diagnostic::FileResult;
use super::storage::project_storage::{self, MAP_SUFFIX, TILESET_SUFFIX};
use super::{mesh, pictures};
use crate::model::art::tileset::Tileset;
use crate::model::atmosphere::Atmosphere;
use crate::model::id::Id;
use crate::model::items::prop::Prop;
use crate::model::map::cell::{Cell, TileRef};
use crate::model::map::layer::Layer;
use crate::model::map::{DEFAULT_ATMOSPHERE, Map, MapSettings};
use crate::model::mesh::look::{ModelLook, SCALE_RANGE};
use crate::model::project::{Project, TilesetEntry};
use crate::model::space::CellRect;

const TILE_SIDE: u32 = 32;
/// The side of the ground, and the longest side of the model, in cells.
const GROUND_CELLS: u32 = 16;
const MODEL_CELLS: f32 = 6.0;
/// The model is turned this many degrees, so that two of its sides show.
const TURN: f32 = 325.0;

/// The project, and the name of its one map.
pub fn project(path: &Path) -> FileResult<(Project, String)> {
    let model = mesh::read_file(path)?;
    let title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let file = project_storage::unique_model_name(path, &model, &[]);
    let mut project = Project::default();
    add_ground_tileset(&mut project);
    let (ground, cells) = (Id(1), CellRect::new(0, 0, GROUND_CELLS, GROUND_CELLS));
    let settings = MapSettings {
        name: title.clone(),
        tile_width: TILE_SIDE,
        tile_height: TILE_SIDE,
        bounds: cells.into(),
        layers: vec![Layer { id: ground, name: "Ground".into(), ..Layer::default() }],
        ..MapSettings::default()
    };
    let mut map = Map { settings, ..Map::default() };
    map.tiles
        .entry(ground)
        .or_default()
        .write(|draft| cells.cells().for_each(|cell| draft.set(cell, Cell::new(TileRef::new(1, 0, 0)))));
    let (scale, bounds) =
        ((MODEL_CELLS / model.mesh.longest_side()).clamp(SCALE_RANGE.0, SCALE_RANGE.1), model.mesh.bounds);
    let look = ModelLook {
        scale,
        pivot: bounds.centre().with_y(bounds.min.y).into(),
        ..ModelLook::fitted(&file, &model.mesh)
    };
    let middle = map.settings.area().centre();
    map.items.props.insert(
        Id(1),
        Prop {
            id: Id(1),
            x: middle.x,
            y: middle.y + 2.0 * TILE_SIDE as f32,
            turn: TURN,
            model: look,
            ..Prop::default()
        },
    );
    let name = project_storage::unique_name("maps", &title, MAP_SUFFIX, &[]);
    project.settings.name = title;
    project.atmospheres.insert(
        DEFAULT_ATMOSPHERE.into(),
        Atmosphere { ambient_streams: Vec::new(), ..Atmosphere::standard().clone() },
    );
    project.maps.insert(name.clone(), map);
    project.models.insert(file, model.into());
    Ok((project, name))
}

fn add_ground_tileset(project: &mut Project) {
    const IMAGE: &str = "images/ground.png";
    let pixels = image::RgbaImage::from_fn(TILE_SIDE, TILE_SIDE, |x, y| {
        if x.min(y) == 0 { [138, 146, 140, 255] } else { [148, 156, 148, 255] }.into()
    });
    let tileset = Tileset {
        name: "Ground".into(),
        image: Some(IMAGE.into()),
        tile_width: TILE_SIDE,
        tile_height: TILE_SIDE,
        ..Tileset::default()
    };
    project.images.insert(IMAGE.into(), pictures::as_png(pixels).into());
    project.tilesets.insert(1, tileset);
    project.settings.tilesets.push(TilesetEntry {
        id: 1,
        path: format!("tilesets/ground{TILESET_SUFFIX}"),
        unknown: Default::default(),
    });
}
