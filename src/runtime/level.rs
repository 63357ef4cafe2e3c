//! One map, with its clock and its characters.

use std::path::Path;

use super::camera::Camera;
use super::error::{Cause, Error};
use super::input::Input;
use crate::format::loaded_project::LoadedProject;
use crate::model::atmosphere::curve::DAY_HOURS;
use crate::model::atmosphere::{Atmosphere, Look};
use crate::model::map::Map;
use crate::model::space::WorldPoint;
use crate::render::renderer::Subject;
use crate::world::atmosphere::calendar;
use crate::world::atmosphere::environment::Environment;
use crate::world::atmosphere::moment::Moment;
use crate::world::cache::map_cache::MapCache;
use crate::world::query::map_query::MapQuery;
use crate::world::scene::{self, Options, Quality, ViewParams};
use crate::world::simulation::actor::ActorInstance;
use crate::world::simulation::doors::DoorDestination;
use crate::world::simulation::walk::Walk;
use crate::world::view::camera;
use crate::world::view::projection::Projection;

/// One map, with its clock and its characters. It starts at the map's starting hour and weather.
pub struct Level {
    pub(crate) source: LoadedProject,
    pub(super) map: String,
    pub(super) cache: MapCache,
    pub(crate) moment: Moment,
    pub(crate) options: Options,
    /// It begins when the player is first asked to walk. Until then everyone stands where placed.
    pub(super) walk: Option<Walk>,
    pub(super) additions: super::additions::Additions,
    /// The game's own images.
    pub(super) images: Vec<std::sync::Arc<crate::model::art::image::Image>>,
    pub(super) stamps: super::reload::Stamps,
}

impl Level {
    /// Opens any map that Lamplight reads, or the first map of a project.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_or_sample(Some(path.as_ref()))
    }

    /// Opens the sample that is built into the library.
    pub fn sample() -> Result<Self, Error> {
        Self::open_or_sample(None)
    }

    pub(crate) fn open_or_sample(path: Option<&Path>) -> Result<Self, Error> {
        let (source, map) = LoadedProject::open_map(path).map_err(Error::new)?;
        let moment = Moment::start_of(&source.project.maps[&map]).settled();
        Ok(Self {
            stamps: super::reload::stamps(source.files()),
            additions: Default::default(),
            images: Vec::new(),
            source,
            map,
            cache: MapCache::default(),
            moment,
            options: Options::default(),
            walk: None,
        })
    }

    /// The map's name.
    pub fn name(&self) -> &str {
        &self.map().settings.name
    }

    /// What was missing or could not be kept when the map was opened.
    pub fn warnings(&self) -> Vec<String> {
        self.source.diagnostics.iter().map(ToString::to_string).collect()
    }

    /// The closest camera that shows the whole map in a picture of this width and height.
    pub fn fit(&self, size: [u32; 2]) -> Camera {
        Camera::of(camera::Camera::fitting(scene::canvas(&self.map().settings), size.into(), None))
    }

    /// Moves the clock on by some real seconds, or back. The day passes at the atmosphere's pace.
    pub fn advance(&mut self, seconds: f64) {
        if seconds.is_finite() {
            self.moment.advance(seconds, self.atmosphere().day_length);
        }
    }

    /// The time of day, from 0 up to 24.
    pub fn hour(&self) -> f32 {
        self.moment.hour
    }

    /// Sets the time of day. It wraps at 24.
    pub fn set_hour(&mut self, hour: f32) {
        if hour.is_finite() {
            self.moment.hour = hour.rem_euclid(DAY_HOURS);
        }
    }

    /// The day's number, which sets the moon's phase and the forecast.
    pub fn day(&self) -> i64 {
        self.moment.day
    }

    /// Sets the day's number.
    pub fn set_day(&mut self, day: i64) {
        self.moment.day = day;
    }

    /// The name of the weather that holds, or is taking over.
    pub fn weather(&self) -> &str {
        calendar::weathers(self.atmosphere(), &self.moment)
            .last()
            .filter(|_| self.moment.follows_forecast)
            .map_or(&self.moment.weather.name, |(name, _)| name)
    }

    /// Sets one of the atmosphere's weathers at once, and leaves the forecast. Names ignore case,
    /// hyphens and spaces.
    pub fn set_weather(&mut self, name: &str) -> Result<(), Error> {
        self.moment = self.moment.in_weather(self.known_weather(name)?);
        Ok(())
    }

    /// The same, but it takes over gradually as the clock advances.
    pub fn fade_to_weather(&mut self, name: &str) -> Result<(), Error> {
        let name = self.known_weather(name)?.to_owned();
        self.moment
            .fade_to_weather(self.source.project.atmosphere_of(&self.source.project.maps[&self.map]), &name);
        Ok(())
    }

    /// Fades a second weather in on top of the first, or with none, out.
    pub fn fade_to_overlay(&mut self, name: Option<&str>) -> Result<(), Error> {
        let name = name.map_or(Ok(""), |name| self.known_weather(name))?.to_owned();
        self.moment
            .fade_to_overlay(self.source.project.atmosphere_of(&self.source.project.maps[&self.map]), &name);
        Ok(())
    }

    /// Lets the atmosphere's forecast decide the weather.
    pub fn follow_forecast(&mut self) {
        self.moment.follows_forecast = true;
    }

    /// Sets how strong the weather is, from 0 to 1.
    pub fn set_weather_intensity(&mut self, intensity: f32) {
        if intensity.is_finite() {
            self.moment.intensity = intensity.clamp(0.0, 1.0);
        }
    }

    /// The wind now, gusts included, east and south. A usual breeze has a length of 0.5.
    pub fn wind(&self) -> [f32; 2] {
        let environment = Environment::at(self.atmosphere(), &self.moment, self.map().settings.indoors);
        let (strength, direction) = environment.waves.at(environment.wind, self.moment.seconds);
        (direction * strength).into()
    }

    /// A weather's name as the atmosphere spells it.
    pub(crate) fn known_weather(&self, name: &str) -> Result<&str, Error> {
        let weathers = &self.atmosphere().weathers;
        self.atmosphere().weather(name).map(|weather| weather.name.as_str()).ok_or_else(|| {
            let known: Vec<&str> = weathers.iter().map(|weather| weather.name.as_str()).collect();
            Error::new(Cause::Weather { name: name.into(), known: known.join(", ") })
        })
    }

    /// Draws in this look, instead of the atmosphere's.
    pub fn set_look(&mut self, look: Look) {
        self.options.look = Some(look);
    }

    /// Trades the lit look's softness and detail for speed. It starts as [`Quality::Full`].
    pub fn set_quality(&mut self, quality: Quality) {
        self.options.quality = quality;
    }

    /// Moves the player, as seen through `camera`, and the NPCs for some seconds.
    ///
    /// It gives the player's feet in world px. The player begins at the map's start, or without one on
    /// free ground near the middle. At a door, the level becomes the map that it leads to, at the same moment.
    pub fn walk(&mut self, input: Input, camera: &Camera, seconds: f32) -> [f64; 2] {
        let query = MapQuery::new(&self.source.project, &self.source.project.maps[&self.map]);
        let walk = self.walk.get_or_insert_with(|| Walk::begin(&query, None));
        walk.advance(&query, camera.inner().to_world(input.direction.into()), input.running, seconds);
        let feet = walk.player.instance.feet;
        let destination = walk.destination(query.map);
        destination
            .and_then(|destination| self.go_through(&destination))
            .unwrap_or(feet)
            .to_vec2()
            .as_dvec2()
            .into()
    }

    /// It gives the player's feet on the other side. A door that leads nowhere is a warning.
    fn go_through(&mut self, destination: &DoorDestination) -> Option<WorldPoint> {
        let name = if destination.map.is_empty() { self.map.clone() } else { destination.map.clone() };
        if let Err(error) = self.source.load_map(&name) {
            let warning = error.with_consequence("The door that leads to it does nothing");
            self.source.diagnostics.retain(|earlier| *earlier != warning);
            self.source.diagnostics.push(warning);
            return None;
        }
        let walk = self
            .walk
            .as_ref()?
            .through(&MapQuery::new(&self.source.project, &self.source.project.maps[&name]), destination);
        (self.map, self.cache, self.stamps) =
            (name, MapCache::default(), super::reload::stamps(self.source.files()));
        Some(self.walk.insert(walk).player.instance.feet)
    }

    /// The files of all the project's maps.
    pub fn maps(&self) -> Vec<String> {
        self.source.map_names()
    }

    /// Becomes another of the project's [`maps`](Self::maps), at the same moment. Everyone stands where placed.
    pub fn go_to(&mut self, file: &str) -> Result<(), Error> {
        self.source.load_map(file).map_err(Error::new)?;
        (self.map, self.cache, self.walk, self.stamps) =
            (file.into(), MapCache::default(), None, super::reload::stamps(self.source.files()));
        Ok(())
    }

    /// The map's top left and its size, in world px.
    pub fn bounds(&self) -> [[f32; 2]; 2] {
        [self.map().settings.area().min.to_vec2(), self.map().settings.area().size()].map(Into::into)
    }

    /// The size of a cell, in px.
    pub fn tile_size(&self) -> [u32; 2] {
        [self.map().settings.tile_width, self.map().settings.tile_height]
    }

    /// The map's file, from its project's folder. It changes when the player goes through a door.
    pub fn file(&self) -> &str {
        &self.map
    }

    pub(crate) fn map(&self) -> &Map {
        &self.source.project.maps[&self.map]
    }

    pub(crate) fn atmosphere(&self) -> &Atmosphere {
        self.source.project.atmosphere_of(self.map())
    }

    #[cfg(feature = "editor")]
    pub(crate) fn subject(&mut self) -> Subject<'_> {
        Subject {
            project: &self.source.project,
            map: &self.source.project.maps[&self.map],
            cache: &mut self.cache,
        }
    }

    /// Hands the level, as it is now, to a function that draws.
    pub(crate) fn shoot<R>(
        &mut self,
        projection: Projection,
        draw: impl FnOnce(&mut Subject, &ViewParams) -> R,
    ) -> R {
        self.source.project.maps.get_mut(&self.map).into_iter().for_each(|map| self.additions.put_into(map));
        let (project, map) = (&self.source.project, &self.source.project.maps[&self.map]);
        let actors = self.walk.as_ref().map_or_else(|| ActorInstance::placed(map), Walk::actors);
        let params = ViewParams { projection, moment: &self.moment, actors: &actors, options: &self.options };
        self.additions.tell(&mut self.cache);
        let drawn = draw(&mut Subject { project, map, cache: &mut self.cache }, &params);
        self.additions.tell(&mut self.cache);
        self.source.project.maps.get_mut(&self.map).into_iter().for_each(|map| self.additions.take_from(map));
        drawn
    }
}
