//! Warns of lamps that the classic look dims or hides. The look matches Rift, but may surprise a designer.

use super::problem::Findings;
use crate::format::diagnostic::Severity::Warning;
use crate::model::atmosphere::Look;
use crate::model::atmosphere::names::same_name;
use crate::model::items::item::Placed;
use crate::model::items::light::Light;
use crate::world::query::map_query::MapQuery;

/// At or below this night level, the classic look draws no pools of lamp light.
const NO_NIGHT: f32 = 0.01;

pub(super) fn check_map(findings: &mut Findings, query: &MapQuery) {
    let (map, atmosphere) = (query.map, query.project.atmosphere_of(query.map));
    if atmosphere.look != Look::Classic {
        return;
    }
    let cell = |light: &Light| Some(light.position().cell(map.settings.tile_size()));
    let mut painted = map.tiles.values().flat_map(|cells| cells.cells()).filter_map(|(_, cell)| cell.tile());
    let has_lamps = !map.items.lights.is_empty()
        || painted.any(|tile| {
            let tileset = query.project.tilesets.get(&tile.tileset);
            tileset
                .and_then(|tileset| tileset.tiles.get(tile.column, tile.row))
                .is_some_and(|tile| tile.light.is_some())
        });
    let start = &map.settings.start;
    let can_come = |name: &str| match start.forecast {
        true => atmosphere.forecast.fronts.iter().any(|front| same_name(&front.weather, name)),
        false => same_name(&start.weather, name),
    };
    let weathers = atmosphere
        .weathers
        .iter()
        .filter(|weather| weather.own_night && !map.settings.indoors && can_come(&weather.name));
    let (starless, starry): (Vec<_>, Vec<_>) = weathers.partition(|weather| weather.night <= NO_NIGHT);
    if has_lamps && !starless.is_empty() {
        let names: Vec<&str> = starless.iter().map(|weather| weather.name.as_str()).collect();
        let message = format!(
            "in the classic look, lamps go out under {}, even at midnight, because they show only as far as the \
             stars do. Turn off the weather's own night, or use the lit look",
            names.join(", ")
        );
        findings.add(Warning, map.items.lights.values().next().and_then(cell), message);
    }
    for weather in starry.iter().filter(|weather| has_lamps && weather.night < 1.0) {
        let message = format!(
            "in the classic look, lamps are at {:.0}% under {}, as its stars are",
            weather.night * 100.0,
            weather.name
        );
        findings.add(Warning, None, message);
    }
    let is_on_at_noon = |light: &&Light| {
        atmosphere.schedule(&light.schedule).is_some_and(|schedule| schedule.level.at(12.0) > 0.0)
    };
    if let Some(light) = map
        .items
        .lights
        .values()
        .find(is_on_at_noon)
        .filter(|_| atmosphere.heavens.night.at(12.0) <= NO_NIGHT)
    {
        let message = format!(
            "in the classic look, a lamp on the schedule {} is dark by day, since lamps show only as far as the stars do",
            light.schedule
        );
        findings.add(Warning, cell(light), message);
    }
}
