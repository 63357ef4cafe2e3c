//! A script's functions for maps, layers and prefabs.

use crate::edit::operations::lighting::atmospheres::following_indoors;
use rhai::{Dynamic, Engine, INT, Map as Keys};

use super::host::{Shared, cell_at, dynamic, register};
use crate::edit::operations::layers;
use crate::edit::operations::maps::{self, Library, Resize, prefabs, rules};
use crate::model::id::Id;
use crate::model::map::layer::{Layer, LayerKind};
use crate::model::map::{Map, MapSettings};
use crate::model::space::CellRect;

fn side(cells: INT) -> u32 {
    cells.clamp(0, u32::MAX.into()) as u32
}

pub fn register_all(engine: &mut Engine, shared: &Shared) {
    register_maps(engine, shared);
    register_layers(engine, shared);
    register!(engine, shared, "automap", |host| {
        Ok(host.edit(|transaction| rules::automap(transaction, &Default::default()))? as INT)
    });
    register!(engine, shared, "prefabs", |host| {
        dynamic(&Vec::from_iter(
            Library::Prefabs.entries(host.workspace.project()).map(|(_, map)| &map.settings.name),
        ))
    });
    register!(engine, shared, "place_prefab", |host, title: &str, x: INT, y: INT| {
        let found = Library::Prefabs.find(host.workspace.project(), title);
        let name = found.ok_or_else(|| format!("the project has no prefab \"{title}\""))?.0.clone();
        dynamic(&host.edit(|transaction| prefabs::place(transaction, &name, cell_at(x, y)))?)
    });
}

fn register_maps(engine: &mut Engine, shared: &Shared) {
    register!(engine, shared, "maps", |host| dynamic(&host.workspace.loaded().map_names()));
    register!(engine, shared, "current_map", |host| Ok(host.workspace.active_map().to_owned()));
    register!(engine, shared, "open_map", |host, file: &str| {
        let is_known = host.workspace.project().maps.contains_key(file)
            || host.workspace.loaded().map_names().iter().any(|name| name == file);
        if !is_known {
            return Err(format!("the project has no map \"{file}\". maps() lists its maps").into());
        }
        host.workspace.load_map(file).map_err(|error| error.to_string())?;
        host.workspace.set_active_map(file.into());
        Ok(())
    });
    register!(engine, shared, "add_map", |host, title: &str, width: INT, height: INT| {
        let MapSettings { tile_width, tile_height, atmosphere, .. } = host.map().settings.clone();
        let bounds = CellRect::new(0, 0, side(width), side(height)).into();
        let settings = MapSettings {
            name: title.into(),
            bounds,
            tile_width,
            tile_height,
            atmosphere,
            ..MapSettings::default()
        };
        host.edit(|transaction| maps::add(transaction, Map { settings, ..Map::default() }))
    });
    register!(engine, shared, "bounds", |host| dynamic(&host.map().settings.cells()));
    register!(engine, shared, "tile_width", |host| Ok(INT::from(host.map().settings.tile_width)));
    register!(engine, shared, "tile_height", |host| Ok(INT::from(host.map().settings.tile_height)));
    register!(engine, shared, "resize", |host, width: INT, height: INT, east: INT, south: INT| {
        let shift = cell_at(east, south);
        host.edit(|transaction| {
            maps::resize(transaction, Resize { size: [width, height].map(side), shift: [shift.x, shift.y] })
        })
    });
    register!(engine, shared, "settings", |host| dynamic(&host.map().settings));
    register!(engine, shared, "update_settings", |host, patch: Keys| {
        let new = host.patched(&host.map().settings.clone(), patch)?;
        host.edit(|transaction| {
            following_indoors(transaction, |transaction| maps::update_settings(transaction, |own| *own = new))
        })
    });
}

fn register_layers(engine: &mut Engine, shared: &Shared) {
    register!(engine, shared, "layers", |host| {
        let layers = host.map().settings.all_layers().into_iter();
        dynamic(&Vec::from_iter(layers.map(|nested| Layer { layers: Vec::new(), ..nested.layer.clone() })))
    });
    register!(engine, shared, "active_layer", |host| {
        let layers = host.map().settings.all_layers();
        let lowest =
            layers.iter().find(|nested| nested.layer.kind == LayerKind::Tiles).map(|nested| nested.layer.id);
        dynamic(&host.chosen().map(|chosen| chosen.layer).filter(|id| *id != Id::default()).or(lowest))
    });
    register!(engine, shared, "add_layer", |host, name: &str, kind: &str| {
        let kind = serde_json::from_value(kind.into()).map_err(|error| error.to_string())?;
        let top = host.map().settings.layers.last().map(|layer| layer.id).unwrap_or_default();
        let id = host.edit(|transaction| layers::add(transaction, top, kind))?;
        host.edit(|transaction| layers::update(transaction, id, |layer| layer.name = name.into()))?;
        dynamic(&id)
    });
    register!(engine, shared, "update_layer", |host, layer: Dynamic, patch: Keys| {
        let old = host.layer(&layer)?.clone();
        let new = Layer { kind: old.kind, ..host.patched(&old, patch)? };
        host.edit(|transaction| layers::update(transaction, old.id, |own| *own = new))
    });
    register!(engine, shared, "delete_layer", |host, layer: Dynamic| {
        let id = host.layer(&layer)?.id;
        host.edit(|transaction| layers::delete(transaction, id))
    });
}
