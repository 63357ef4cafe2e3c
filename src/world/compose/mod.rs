//! Builds the [`Scene`] of one frame from a map, its cache and the view.
//!
//! `compose_with` lists the steps, and each other file adds one step to the `Composer`. This folder may use all
//! the rest of `world`, and nothing there uses it.

mod characters;
mod composer;
mod draw_order;
mod edge;
mod game_sprites;
mod gathering;
mod grass;
mod lamps;
mod layers;
mod light;
mod models;
mod prefetch;
mod volumes;
mod weather;

use self::composer::Composer;
use crate::model::atmosphere::Look;
use crate::model::map::Map;
use crate::model::project::Project;
use crate::world::atmosphere::moods::MoodBlend;
use crate::world::cache::map_cache::MapCache;
use crate::world::frame_items::FrameItems;
use crate::world::query::map_query::MapQuery;
use crate::world::scene::{Scene, ViewParams};

/// Builds the scene for one view of a map.
pub fn compose(cache: &mut MapCache, project: &Project, map: &Map, params: &ViewParams) -> Scene {
    compose_with(cache, project, map, params, FrameItems::default())
}

/// Builds the scene for one view of a map, with the sprites and lights that a game adds to it.
pub fn compose_with(
    cache: &mut MapCache,
    project: &Project,
    map: &Map,
    params: &ViewParams,
    items: FrameItems,
) -> Scene {
    cache.begin_frame(project, map);
    let query = MapQuery::new(project, map);
    let moods = MoodBlend::at(map, params.listener(), project.atmosphere_of(map), params.moment.hour);
    let moment = moods.moment(project.atmosphere_of(map), params.moment);
    let params = &ViewParams { moment: moment.as_ref().unwrap_or(params.moment), ..*params };
    let mut composer = Composer::new(cache, &query, params, items);
    composer.blend_moods(&moods);

    let layers = composer.visible_layers();
    composer.style_game_sprites();
    composer.add_models(&layers);
    composer.add_draws(&layers);
    composer.add_additive_sprites();
    if composer.scene.look != Look::Art {
        composer.add_lights(&layers);
        composer.add_particles();
        composer.add_weather(&layers);
        composer.add_grass();
        composer.add_sky();
    } else {
        composer.add_light_query(composer.area);
    }
    composer.finish_models();
    composer.prefetch_chunks(&layers);
    composer.finish()
}
