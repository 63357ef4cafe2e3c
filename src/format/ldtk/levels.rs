//! Imports an LDtk project, with one map for each level.

use glam::{I64Vec2, IVec2};
use serde_json::json;

use super::art::TilesetImport;
use super::document::{Level, Project, World};
use super::{entities, layers};
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::import::{Import, assign_roles, keep_sprite_order};
use crate::format::progress;
use crate::format::storage::file::{FileContents, beside};
use crate::model::map::place::MapPlace;
use crate::model::map::{Map, MapSettings};
use crate::model::space::CellRect;
use crate::model::unknown::Unknown;

/// Imports an LDtk project file, with all its levels.
pub fn import(file: &FileContents) -> FileResult<Import> {
    let Project { default_grid_size, defs, levels, worlds, world_layout } = file.json_with_progress(false)?;
    let mut import = Import::new(&file.path);
    let mut art = TilesetImport::import(&mut import, &file.path, &defs)?;
    import.project.settings.object_types = entities::object_types(&defs);
    let unnamed = World { identifier: String::new(), world_layout, levels };
    let levels: Vec<_> = [unnamed].into_iter().chain(worlds).flat_map(laid_out).collect();
    for (world, corner, mut level) in progress::each("Importing levels", levels) {
        if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
            match import.read(&beside(&file.path, path)).and_then(|file| file.json_with_progress(false)) {
                Ok(whole) => level = whole,
                Err(error) => import.report(
                    error.with_consequence(format!("The level \"{}\" is imported empty", level.identifier)),
                ),
            }
        }
        let failed = |cause: String| file.error(format!("level \"{}\": {cause}", level.identifier));
        let mut map = Map { settings: settings(&level, default_grid_size, &world), ..Map::default() };
        map.settings.check_limits().map_err(failed)?;
        map.settings.properties = entities::properties(&defs, &level.field_instances, &level.iid);
        map.settings.layers.extend(art.background(&mut import, &level));
        for layer in level.layer_instances.iter().flatten().rev() {
            layers::add(&mut import, &mut art, &defs, (&level, layer), &mut map).map_err(failed)?;
        }
        if map.settings.layers.iter().any(|layer| layer.parallax != [1.0; 2]) {
            map.settings.parallax_origin = [level.px_wid, level.px_hei].map(|px| px as f32 / 2.0);
        }
        assign_roles(&import.project, &mut map);
        keep_sprite_order(&import.project, &mut map, |_| 0.0);
        let title = if world.is_empty() { import.project.settings.name.clone() } else { world };
        let title =
            if level.world_depth == 0 { title } else { format!("{title}, depth {}", level.world_depth) };
        let place = MapPlace::new("", &title, &map.settings, corner);
        let name = import.add_map(map)?;
        // Before LDtk 1.0, a level had only its name.
        let id = if level.iid.is_empty() { level.identifier } else { level.iid };
        import.provenance.get_or_insert_default().levels.insert(name.clone(), id);
        import.project.settings.places.push(MapPlace { map: name, ..place });
    }
    import.apply_tile_collision();
    if import.project.maps.is_empty() {
        return Err(file.error("is an LDtk project with no levels"));
    }
    import.report(Diagnostic::warning(
        &file.path,
        "levels' background colours are kept under the key \"ldtk\", and not shown",
    ));
    Ok(import)
}

/// Each level with its world's name and its corner. In a linear layout, LDtk saves no corners.
fn laid_out(
    World { identifier, world_layout, levels }: World,
) -> impl Iterator<Item = (String, IVec2, Level)> {
    let along = match world_layout.as_deref() {
        Some("LinearHorizontal") => I64Vec2::X,
        Some("LinearVertical") => I64Vec2::Y,
        _ => I64Vec2::ZERO,
    };
    levels.into_iter().scan(I64Vec2::ZERO, move |next, level| {
        let corner = if along == I64Vec2::ZERO { I64Vec2::new(level.world_x, level.world_y) } else { *next };
        *next += along * I64Vec2::new(level.px_wid.into(), level.px_hei.into());
        Some((identifier.clone(), corner.as_dvec2().as_ivec2(), level))
    })
}

/// A level's map settings. The cell size is the project's default grid, or the largest grid if no tile layer uses
/// the default.
fn settings(level: &Level, default_grid: u32, world: &str) -> MapSettings {
    let grids = level
        .layer_instances
        .iter()
        .flatten()
        .filter(|layer| layer.kind != "Entities")
        .map(|layer| layer.grid);
    let side = grids.max_by_key(|grid| (*grid == default_grid, *grid)).unwrap_or(default_grid);
    let cells = |px: u32| px.div_ceil(side.max(1));
    let mut kept = json!({
        "backgroundColor": level.color,
        "iid": level.iid,
        "world": (!world.is_empty()).then_some(world),
        "worldDepth": level.world_depth,
        "worldX": level.world_x,
        "worldY": level.world_y,
    });
    kept.sort_all_objects();
    MapSettings {
        name: level.identifier.clone(),
        bounds: CellRect::new(0, 0, cells(level.px_wid), cells(level.px_hei)).into(),
        tile_width: side,
        tile_height: side,
        unknown: Unknown([("ldtk".into(), kept)].into()),
        ..MapSettings::default()
    }
}
