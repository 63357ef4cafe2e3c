//! Checks for names and ids that refer to nothing. Each is reported once, at its first use.

use std::collections::{BTreeMap, BTreeSet};

use super::problem::Findings;
use crate::format::diagnostic::Severity::{self, Error, Warning};
use crate::model::art::terrain::TerrainMarks;
use crate::model::art::tileset::Tileset;
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::names::{NameKind, same_name};
use crate::model::items::collection::MapItem;
use crate::model::items::collection::for_each_item_type;
use crate::model::items::item::Item;
use crate::model::items::item::Placed;
use crate::model::map::layer::LayerKind;
use crate::model::project::Project;
use crate::model::references::{self, TileUser};
use crate::model::space::{CellPos, WorldPoint};
use crate::world::query::map_query::MapQuery;

pub(super) fn check_atmosphere(findings: &mut Findings, project: &Project, atmosphere: &Atmosphere) {
    for kind in NameKind::ALL {
        let (names, noun) = (atmosphere.names(kind), kind.noun());
        let mentions: BTreeSet<String> =
            atmosphere.clone().references_mut(kind).into_iter().map(std::mem::take).collect();
        for unknown in mentions.iter().filter(|mention| !names.iter().any(|name| same_name(name, mention))) {
            findings.add(Warning, None, format!("it names the {noun} \"{unknown}\", which it does not have"));
        }
        for (index, name) in names.iter().enumerate() {
            if names[..index].iter().any(|earlier| same_name(earlier, name)) {
                findings.add(
                    Warning,
                    None,
                    format!("more than one {noun} is called \"{name}\". Only the first is used"),
                );
            }
        }
    }
    for lut in [&atmosphere.classic.lut, &atmosphere.lit.lut].into_iter().flatten() {
        if project.images.get(lut).is_some_and(|image| !image.is_lut()) {
            findings.add(
                Warning,
                None,
                format!("the look-up table {lut} is not N px wide and N x N high, and is not used"),
            );
        }
    }
}

pub(super) fn check_tileset(findings: &mut Findings, project: &Project, tileset: &Tileset) {
    let has_terrain = |marks: &TerrainMarks| {
        let set = tileset.terrain_sets.iter().find(|set| set.id == marks.set);
        set.is_some_and(|set| marks.marks.iter().all(|mark| usize::from(*mark) <= set.terrains.len()))
    };
    if let Some(tile) = tileset.tiles.iter().find(|tile| !tile.terrains.iter().all(has_terrain)) {
        let message = format!(
            "tile {}, {} is marked with a terrain that has been deleted. Mark it again",
            tile.column, tile.row
        );
        findings.add(Warning, None, message);
    }
    let size = |path: &Option<String>| Some(project.images.get(path.as_ref()?)?.size());
    let tiles = tileset
        .tiles
        .iter()
        .map(|tile| (tile.image.as_ref().map_or(&tileset.image, |_| &tile.image), &tile.surfaces));
    for (art, surfaces) in tiles.chain([(&tileset.image, &tileset.surfaces)]) {
        for path in [&surfaces.normal, &surfaces.emissive] {
            if let Some(([width, height], [own_width, own_height])) =
                size(art).zip(size(path)).filter(|(art, own)| art != own)
            {
                let name = path.as_deref().unwrap_or_default();
                findings.add(Warning, None, format!("{name} is {own_width}x{own_height} px and its art is {width}x{height}, so they may not line up"));
            }
        }
    }
}

pub(super) fn check_map(findings: &mut Findings, query: &MapQuery) {
    let mut said = BTreeSet::new();
    let mut report = |severity: Severity, cell: Option<CellPos>, message: String| {
        if said.insert(message.clone()) {
            findings.add(severity, cell, message);
        }
    };
    check_tiles(&mut report, query);
    check_cells(&mut report, query);
    check_items(&mut report, query);
}

/// Reports the tiles that have no picture, wherever the map shows them.
fn check_tiles(report: &mut impl FnMut(Severity, Option<CellPos>, String), query: &MapQuery) {
    const KEPT: &str = "Its tiles are kept and drawn as placeholders";
    let (project, map) = (query.project, query.map);
    let mut first_uses = BTreeMap::new();
    for (user, cell, tile) in references::tiles(map) {
        first_uses.entry((user, tile)).or_insert(cell);
    }
    let layer_name = |id| map.settings.layer(id).map_or("", |nested| &nested.layer.name);
    for ((user, tile), cell) in
        first_uses.into_iter().filter(|((_, tile), _)| project.cutout(*tile).is_none())
    {
        let user = match user {
            TileUser::Cell(layer) => format!("layer \"{}\"", layer_name(layer)),
            TileUser::Stack(layer) => format!("a stack on layer \"{}\"", layer_name(layer)),
            TileUser::Sprite => "an object's sprite".into(),
            TileUser::Animation(id) => format!("animation {id}"),
        };
        match project.tilesets.get(&tile.tileset) {
            None if project.tileset_path(tile.tileset).is_none() => report(
                Error,
                cell,
                format!("{user} uses tileset {}, which the project does not list. {KEPT}", tile.tileset),
            ),
            Some(tileset) if tileset.image_paths().all(|path| project.images.contains_key(path)) => report(
                Warning,
                cell,
                format!("{user} uses places where tileset \"{}\" has no picture. {KEPT}", tileset.name),
            ),
            // The missing file was reported when the project was opened.
            _ => {}
        }
    }
}

fn check_cells(report: &mut impl FnMut(Severity, Option<CellPos>, String), query: &MapQuery) {
    let map = query.map;
    for (id, cells) in &map.tiles {
        let Some(layer) =
            map.settings.layer(*id).map(|nested| nested.layer).filter(|layer| layer.kind == LayerKind::Tiles)
        else {
            report(
                Error,
                None,
                format!(
                    "cells are stored for layer {id}, which is no tile layer. They are kept, and not drawn"
                ),
            );
            continue;
        };
        let (name, bounds) = (&layer.name, map.settings.cells_of(layer));
        let outside =
            cells.cells().find(|(at, cell)| cell.tile().is_some() && !bounds.contains(*at)).map(|(at, _)| at);
        if outside.is_some() {
            report(
                Warning,
                outside,
                format!("layer \"{name}\" has tiles outside the map's bounds. They are kept, and not drawn"),
            );
        }
        for (position, rare) in cells.rare_cells() {
            if let Some(id) = rare.structure.filter(|id| !map.items.structures.contains_key(id)) {
                report(
                    Warning,
                    Some(position),
                    format!("layer \"{name}\" names structure {id}, which the map does not have"),
                );
            }
            if let Some(id) = rare
                .animation
                .filter(|id| map.settings.animations.iter().all(|animation| animation.id != *id))
            {
                report(
                    Warning,
                    Some(position),
                    format!(
                        "layer \"{name}\" names animation {id}, which the map does not have. The tile stays still"
                    ),
                );
            }
        }
    }
}

fn check_items(report: &mut impl FnMut(Severity, Option<CellPos>, String), query: &MapQuery) {
    let (map, atmosphere) = (query.map, query.project.atmosphere_of(query.map));
    let at = |point: WorldPoint| Some(point.cell(map.settings.tile_size()));
    let start = &map.settings.start;
    let of_cameras =
        query.map.settings.cameras.iter().flat_map(|camera| &camera.keys).map(|key| &key.weather);
    for name in
        [&start.weather].into_iter().chain(of_cameras.chain([&start.overlay]).filter(|name| !name.is_empty()))
    {
        if atmosphere.weather(name).is_none() {
            report(
                Warning,
                None,
                format!("the map starts in the weather \"{name}\", which its atmosphere does not have"),
            );
        }
    }
    for_each_item_type!(T => {
        for item in T::all(&map.items).values() {
            unknown_names(item, atmosphere).for_each(|message| report(Warning, at(item.position()), message));
        }
    });
    for light in query.project.tilesets.values().flat_map(|tileset| tileset.lights()) {
        unknown_names(light, atmosphere).for_each(|message| report(Warning, None, message));
    }
    let glows = query
        .project
        .tilesets
        .values()
        .flat_map(|tileset| tileset.tiles.iter().map(|tile| &tile.surfaces).chain([&tileset.surfaces]));
    for name in glows
        .map(|surfaces| &surfaces.schedule)
        .filter(|name| !name.is_empty() && atmosphere.schedule(name).is_none())
    {
        report(
            Warning,
            None,
            format!(
                "art glows on the schedule \"{name}\", which the atmosphere does not have. It always glows"
            ),
        );
    }
    for object in map.items.objects.values() {
        if !query
            .layers()
            .iter()
            .any(|nested| nested.layer.id == object.layer && nested.layer.kind == LayerKind::Objects)
        {
            report(
                Error,
                at(object.position()),
                format!("an object is on layer {}, which is no object layer", object.layer),
            );
        }
        for property in &object.properties {
            let name = &property.name;
            for id in property
                .references()
                .into_iter()
                .filter(|id| *id != 0 && !map.items.objects.contains_key(&crate::model::id::Id(*id)))
            {
                report(
                    Warning,
                    at(object.position()),
                    format!(
                        "property \"{name}\" of object {} names object {id}, which the map does not have",
                        object.id
                    ),
                );
            }
        }
    }
}

/// A message for each name that an item uses and the atmosphere lacks.
fn unknown_names<T: Item>(item: &T, atmosphere: &Atmosphere) -> impl Iterator<Item = String> {
    let mut item = item.clone();
    NameKind::ALL.into_iter().filter_map(move |kind| {
        let name = item.atmosphere_name_mut(kind)?;
        let (is_known, verb, consequence) = match kind {
            NameKind::Schedule => {
                (atmosphere.schedule(name).is_some(), "has the schedule", "It is always on")
            }
            NameKind::Particle => (atmosphere.particle(name).is_some(), "emits", "It emits nothing"),
            NameKind::Weather => (atmosphere.weather(name).is_some(), "names the weather", "That is ignored"),
        };
        (!is_known).then(|| {
            format!("a {} {verb} \"{name}\", which the atmosphere does not have. {consequence}", T::NOUN)
        })
    })
}
