//! Checks for numbers outside the range that their parameter declares.

use schemars::JsonSchema;
use serde::Serialize;

use super::problem::Findings;
use crate::format::diagnostic::Severity;
use crate::model::art::tileset::Tileset;
use crate::model::atmosphere::Atmosphere;
use crate::model::items::collection::MapItem;
use crate::model::items::collection::for_each_item_type;
use crate::model::map::Map;
use crate::model::parameter::{out_of_range, parameters_of};
use crate::model::space::CellPos;

/// Checks the ranges in values of one type. `describe` gives a value's name and cell for the message.
fn check<'a, T>(
    findings: &mut Findings,
    things: impl IntoIterator<Item = &'a T>,
    describe: impl Fn(&T) -> (String, Option<CellPos>),
) where
    T: JsonSchema + Serialize + Default + 'static,
{
    let mut parameters = None;
    for thing in things {
        let value = serde_json::to_value(thing).unwrap_or_default();
        for message in out_of_range(parameters.get_or_insert_with(parameters_of::<T>), &value) {
            let (name, cell) = describe(thing);
            findings.add(Severity::Warning, cell, format!("{name}: {message}"));
        }
    }
}

fn check_items<T: MapItem>(findings: &mut Findings, map: &Map) {
    check(findings, T::all(&map.items).values(), |item| {
        (format!("{} {}", T::NOUN, item.id()), Some(item.position().cell(map.settings.tile_size())))
    });
}

pub(super) fn check_map(findings: &mut Findings, map: &Map) {
    check(findings, [&map.settings], |_| ("the map".into(), None));
    check(findings, map.settings.all_layers().iter().map(|nested| nested.layer), |layer| {
        (format!("layer \"{}\"", layer.name), None)
    });
    check(findings, [&map.settings.edge], |_| ("the world's edge".into(), None));
    check(findings, [&map.settings.follow_camera], |_| ("the game's camera".into(), None));
    for camera in &map.settings.cameras {
        check(findings, &camera.keys, |key| {
            (format!("the key of camera \"{}\" at {} s", camera.name, key.seconds), None)
        });
    }
    for_each_item_type!(T => check_items::<T>(findings, map));
}

pub(super) fn check_tileset(findings: &mut Findings, tileset: &Tileset) {
    check(findings, &tileset.bodies, |body| {
        (format!("the body at column {}, row {}", body.column, body.row), None)
    });
    check(findings, tileset.lights(), |_| ("a tile's light".into(), None));
}

pub(super) fn check_atmosphere(findings: &mut Findings, atmosphere: &Atmosphere) {
    check(findings, [atmosphere], |_| ("the atmosphere".into(), None));
    check(findings, &atmosphere.sky, |key| (format!("the sky key at hour {}", key.hour), None));
    check(findings, &atmosphere.grades, |grade| (format!("the grade at hour {}", grade.hour), None));
    check(findings, &atmosphere.particles, |particle| (format!("particle \"{}\"", particle.name), None));
    check(findings, &atmosphere.weathers, |weather| (format!("weather \"{}\"", weather.name), None));
    check(findings, atmosphere.weathers.iter().map(|weather| &weather.grade), |_| {
        ("a weather's grade".into(), None)
    });
    check(findings, &atmosphere.light_presets, |light| {
        (format!("the light preset \"{}\"", light.name), None)
    });
}
