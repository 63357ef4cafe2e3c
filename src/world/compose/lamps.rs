//! Turns the lights that reach the view into the frame's lamps: the map's, the game's, and those that tiles carry.

use crate::model::items::mood::Mood;
use crate::model::map::Map;
use crate::world::budgets::Budgets;
use crate::world::cache::gathered_lights::GatheredLights;
use glam::{Vec2, Vec3Swizzles};
use std::sync::Arc;

use super::composer::{Composer, VisibleLayer};
use crate::model::atmosphere::Look;
use crate::model::atmosphere::names::same_name;
use crate::model::items::item::Placed;
use crate::model::items::light::{Light, LightShape};
use crate::model::map::cell::Stance;
use crate::model::space::WorldPoint;
use crate::model::space::WorldRect;
use crate::world::art::handle::ArtKey;
use crate::world::atmosphere::moods;
use crate::world::lighting::lamps::{HAS_PATTERN, Lamp, LightState, NO_HALO};
use crate::world::lighting::tile_lights::Replaced;
use crate::world::scene::Solo;
use crate::world::simulation::carrying;

/// The most lamps whose beams show in clear air in one frame.
const MAX_BEAMS: usize = 32;

/// How far from its own place a placed light can matter.
fn influence(light: &Light) -> Option<f32> {
    let to_replaced = light.replaces.map_or(0.0, |point| light.position().to_vec2().distance(point.into()));
    Some(if light.carrier.is_some() { f32::MAX } else { light.reach() + to_replaced })
}

fn rooms_in(map: &Map, area: WorldRect) -> Vec<&Mood> {
    moods::touching(map, area).into_iter().filter(|mood| mood.indoors.is_some()).collect()
}

impl Composer<'_> {
    /// Adds the lamps that are on and reach into `lit`. Returns how many of the first ones are likely to be the same in the next frame.
    pub(super) fn add_lamps(&mut self, layers: &[VisibleLayer], lit: WorldRect) -> usize {
        let (map, params) = (self.query.map, self.params);
        let atmosphere = self.query.project.atmosphere_of(map);
        let near = lit.grown(self.reach.light);
        let rooms = rooms_in(map, near);
        let gathered = self.gather_lights(layers, near);
        self.add_still_lamps(&gathered, lit);
        let still = self.scene.lights.lamps.len();
        let added =
            self.items.lights.iter().rev().chain(params.actors.iter().flat_map(|actor| actor.lights.iter()));
        let mut levels = foldhash::HashMap::default();
        for (light, flags) in
            gathered.others.iter().map(|(light, flags)| (light, *flags)).chain(added.map(|light| (light, 0)))
        {
            let held = light.carrier.as_ref().and_then(|carrier| carrying::find(carrier, map, params.actors));
            let home = held.map_or(light.position(), |held| held.position);
            if lit.distance_to(home) < light.reach() {
                let is_indoors = rooms.iter().any(|room| room.weight_at(home) > 0.0);
                let by_hour = || atmosphere.level(&light.schedule, params.moment.hour);
                let scheduled = if is_indoors {
                    self.openness_over(home)
                } else {
                    *levels.entry(light.schedule.as_str()).or_insert_with(by_hour)
                };
                let state = LightState::new(
                    light,
                    self.query,
                    held,
                    scheduled * self.switch_of(&light.group, light.position()),
                    params.moment.seconds,
                );
                self.add_lamp(light, &LightState { is_indoors, ..state }, flags);
            }
        }
        self.keep_lamps_in_budget();
        self.list_beams();
        let lights = &mut self.scene.lights;
        lights.has_extras = lights.lamps.iter().any(Lamp::has_extras);
        lights.has_lamp_glass =
            self.variant.look == Look::Lit && lights.lamps.iter().any(|lamp| lamp.glass_reach > 0.0);
        still.min(lights.lamps.len())
    }

    /// The lights that are placed on the map or carried by its tiles, and may reach into `area`.
    fn gather_lights(&mut self, layers: &[VisibleLayer], area: WorldRect) -> Arc<GatheredLights> {
        let (key, map) = (self.gather_key(layers, area), self.query.map);
        self.light_area = Some(area);
        if let Some((_, lights)) = self.cache.gathered.lights.as_ref().filter(|(last, _)| *last == key) {
            return lights.clone();
        }
        let meshes = self.meshes_near(layers, key.area);
        let placed = self.cache.lights.around(&map.items.lights, key.area, influence);
        let replaced = Replaced::by(placed.iter().copied());
        let of_tiles = meshes.iter().flat_map(|(_, mesh)| &mesh.lights).filter(|light| !replaced.has(light));
        let glows = meshes.iter().flat_map(|(_, mesh)| &mesh.glows).map(|light| (light, NO_HALO));
        let (rooms, mut lights) = (rooms_in(map, key.area), GatheredLights::default());
        // The area was grown by the longest reach of a tile's light, and most reach far less.
        let lit = key.area.grown(-self.reach.light);
        let reaches = |(light, _): &(&Light, u32)| {
            light.carrier.is_some() || lit.distance_to(light.position()) < light.reach()
        };
        self.has_gathered = true;
        for (light, flags) in
            placed.into_iter().chain(of_tiles).map(|light| (light, 0)).chain(glows).filter(reaches)
        {
            lights.add(
                self.query,
                light,
                flags,
                rooms.iter().any(|room| room.weight_at(light.position()) > 0.0),
            );
        }
        let lights = Arc::new(lights);
        self.cache.gathered.lights = (!self.cache.upload_budget.was_exceeded).then(|| (key, lights.clone()));
        lights
    }

    fn add_still_lamps(&mut self, gathered: &GatheredLights, lit: WorldRect) {
        let (atmosphere, moment) = (self.query.project.atmosphere_of(self.query.map), self.params.moment);
        let levels =
            Vec::from_iter(gathered.schedules.iter().map(|name| atmosphere.level(name, moment.hour)));
        self.scene.lights.lamps.reserve(gathered.still.len() + gathered.others.len());
        for light in gathered.still.iter().filter(|light| lit.distance_to(light.position) < light.reach) {
            let level = levels[light.schedule] * self.switch_of(&light.group, light.position);
            let lamp = light.lamp.shining(
                level,
                moment.seconds,
                &self.scene.daylight,
                self.params.projection.origin,
            );
            self.scene.lights.lamps.extend(lamp.map(|lamp| Lamp { flags: lamp.flags | light.flags, ..lamp }));
        }
    }

    /// How much of a room's lamp shows. A roof that is a whole building shuts the lamp in until it lifts.
    fn openness_over(&self, point: WorldPoint) -> f32 {
        let mut roofs = self.query.layers().iter().zip(&self.scene.layers).filter(|(_, style)| style.is_roof);
        let is_shut_in = roofs.any(|(nested, _)| {
            let at = point.cell(self.query.map.settings.grid_of(nested.layer));
            let cell = self.query.map.cells(nested.layer.id).get(at);
            cell.tile()
                .and_then(|_| self.query.standing(nested.layer, at, cell))
                .is_some_and(|standing| standing.stance == Stance::Structure)
        });
        if is_shut_in {
            self.scene.roof.amount * f32::from(self.scene.roof.area.distance_to(point) == 0.0)
        } else {
            1.0
        }
    }

    /// What its group and any solo multiply a light at `position` by.
    pub(super) fn switch_of(&self, group: &str, position: WorldPoint) -> f32 {
        let (settings, moment) = (&self.query.map.settings, self.params.moment);
        let dimmer = || settings.light_group(group).map_or(1.0, |group| group.dimmer.max(0.0));
        match &self.params.options.solo {
            // A soloed group shows even while it is switched off.
            Some(Solo::Group(name)) => f32::from(same_name(name, group)) * dimmer(),
            Some(Solo::Lamp(point)) if *point != position => 0.0,
            Some(Solo::Sun) => 0.0,
            _ if group.is_empty() => 1.0,
            _ => moment.switches.level(settings, group, moment.seconds) * dimmer(),
        }
    }

    fn add_lamp(&mut self, light: &Light, state: &LightState, flags: u32) {
        let is_shown = self.variant.look == Look::Lit || !(light.negative || light.shape == LightShape::Fill);
        let lamp = Lamp::new(
            light,
            state,
            self.params.moment.seconds,
            &self.scene.daylight,
            self.params.projection.origin,
        );
        let Some(mut lamp) = lamp.filter(|_| is_shown) else { return };
        lamp.flags |= flags;
        if let Some(pattern) = &light.pattern {
            let image = pattern.image.clone().map(|path| ArtKey::Image { path, color_key: None });
            lamp.pattern = self
                .cache
                .registry
                .art(self.query, image.unwrap_or(ArtKey::Pattern(pattern.kind)))
                .first_picture();
            lamp.pattern_size = pattern.size.max(1.0);
            lamp.pattern_strength = pattern.strength.clamp(0.0, 1.0);
            lamp.flags |= HAS_PATTERN;
        }
        let lights = &mut self.scene.lights;
        match light.shape {
            LightShape::Line | LightShape::Area => {
                lights.lamps.extend(lamp.spread_over(light.half_span(), &light.falloff))
            }
            LightShape::Fill => {
                let corners = light.corners();
                lamp.radius = corners.iter().map(|corner| corner.length()).fold(1.0, f32::max);
                lamp.spread = light.feather.max(0.01);
                (lamp.table, lamp.corners) = lights.add_outline(corners.into_iter());
                lights.lamps.push(lamp);
            }
            _ => lights.lamps.push(lamp),
        }
    }

    fn keep_lamps_in_budget(&mut self) {
        let (lamps, most) =
            (&mut self.scene.lights.lamps, self.items.budgets.lamps.min(Budgets::DEFAULT.lamps) as usize);
        if lamps.len() > most {
            let centre = self.params.projection.relative_centre().xz();
            lamps.sort_by_key(|lamp| lamp.ground.xz().distance_squared(centre).to_bits());
            lamps.truncate(most);
            self.scene.add_note(format!("only {most} of the lamps in view shine"));
        }
    }

    /// Lists the lamps whose beams show, nearest to the middle of the view first.
    fn list_beams(&mut self) {
        let lamps = (0_u32..)
            .zip(&self.scene.lights.lamps)
            .filter(|(_, lamp)| lamp.beam > 0.0 && lamp.strength > 0.0);
        let mut beams: Vec<(u32, Vec2)> = lamps.map(|(index, lamp)| (index, lamp.ground.xz())).collect();
        if beams.len() > MAX_BEAMS {
            let centre = self.params.projection.relative_centre().xz();
            beams.sort_by_key(|(_, place)| place.distance_squared(centre).to_bits());
            beams.truncate(MAX_BEAMS);
            self.scene.add_note(format!("only {MAX_BEAMS} of the lamps in view show their beams"));
        }
        let lights = &mut self.scene.lights;
        let start = lights.extra_words.len() as u32;
        lights.extra_words.extend(beams.iter().map(|(index, _)| index));
        lights.beams = [start, lights.extra_words.len() as u32];
    }
}
