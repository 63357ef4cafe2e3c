//! Checks what lights, triggers and mood zones refer to: presets, groups, carriers and roofs.

use super::problem::Findings;
use crate::format::diagnostic::Severity::Warning;
use crate::model::atmosphere::names::same_name;
use crate::model::id::Id;
use crate::model::items::item::{Item, Placed};
use crate::model::space::WorldPoint;
use crate::world::query::map_query::MapQuery;

pub(super) fn check_map(findings: &mut Findings, query: &MapQuery) {
    let (project, map) = (query.project, query.map);
    let mut warn = |at: WorldPoint, message: String| {
        findings.add(Warning, Some(at.cell(map.settings.tile_size())), message)
    };
    for light in map
        .items
        .lights
        .values()
        .filter(|own| !own.preset.is_empty() && project.light_preset(&own.preset).is_none())
    {
        let name = &light.preset;
        warn(
            light.position(),
            format!(
                "a light follows the preset \"{name}\", which the project does not have. It keeps its values"
            ),
        );
    }
    let of_lights = map.items.lights.values().map(|light| (&light.carrier, light.position(), "light"));
    for (carrier, at, noun) in
        of_lights.chain(map.items.zones.values().map(|zone| (&zone.carrier, zone.centre(), "zone")))
    {
        if carrier
            .as_ref()
            .is_some_and(|own| own.object != Id(0) && !map.items.objects.contains_key(&own.object))
        {
            warn(
                at,
                format!(
                    "a {noun} is carried by an object that the map does not have. It stays at its own place"
                ),
            );
        }
    }
    let groups = if map.items.triggers.is_empty() { Vec::new() } else { project.light_groups(map) };
    for trigger in
        map.items.triggers.values().filter(|own| !groups.iter().any(|name| same_name(name, &own.group)))
    {
        let group = Some(&trigger.group).filter(|name| !name.is_empty());
        let fault = group.map_or("has no light group".into(), |name| {
            format!("switches \"{name}\", which is no light group of the map")
        });
        warn(trigger.centre(), format!("a trigger {fault}. Choose one in the Inspector"));
    }
    for mood in map.items.moods.values() {
        let roof = mood.indoors.as_ref().map(|shelter| &shelter.roof).filter(|name| !name.is_empty());
        if let Some(name) =
            roof.filter(|name| query.layers().iter().all(|nested| nested.layer.name != **name))
        {
            warn(
                mood.centre(),
                format!(
                    "a mood zone's roof is on the layer \"{name}\", which the map does not have. No roof lifts"
                ),
            );
        }
    }
}
