//! One map, with its clock and its characters.

use crate::format::storage::project_storage::ProjectStorage;
use std::collections::BTreeMap;
use std::path::Path;

use super::camera::Camera;
use super::changes::edit::Journal;
use super::error::{Cause, Error};
use super::file_stamps::FileStamps;
use super::input::Input;
use super::map_view::MapView;
use super::questions::events::{Event, Events};
use super::sprites::overlay::Overlay;
use crate::format::diagnostic::Diagnostic;
use crate::format::loaded_project::LoadedProject;
use crate::model::art::image::Cutout;
use crate::model::atmosphere::curve::DAY_HOURS;
use crate::model::atmosphere::{Atmosphere, Look};
use crate::model::items::light::Light;
use crate::model::items::volume::Volume;
use crate::model::map::Map;
use crate::model::map::cell::TileRef;
use crate::model::project::Project;
use crate::world::art::frame_sprite::FrameSprite;
use crate::world::art::picture::Picture;
use crate::world::atmosphere::environment::Environment;
use crate::world::atmosphere::moment::Moment;
use crate::world::budgets::Budgets;
use crate::world::frame_items::FrameItems;
use crate::world::frame_items::FrameProp;
use crate::world::frame_items::{Burst, LightQuery};
use crate::world::neighbours::joined::JoinedMap;
use crate::world::query::map_query::MapQuery;
use crate::world::scene::{self, Options, Quality, ViewParams};
use crate::world::simulation::actor::ActorInstance;
use crate::world::simulation::doors::MapHost;
use crate::world::simulation::walk::Walk;
use crate::world::view::camera;
use crate::world::view::projection::Projection;

/// The ids of what a game places start here, above any that the editor or an import gives.
const FIRST_GAME_ID: u64 = 1 << 52;

/// One map, with its clock and its characters. It starts at the map's starting hour and weather.
pub struct Level {
    pub(crate) loaded: LoadedProject,
    pub(super) map: String,
    pub(super) joined: JoinedMap,
    pub(crate) moment: Moment,
    pub(crate) options: Options,
    /// The state of the moving characters. It is `None` until the game first moves a character, and until then
    /// every character stands where it was placed.
    pub(super) walk: Option<Walk>,
    /// The sprites that the game has added for the next frame.
    pub(super) sprites: Vec<FrameSprite>,
    /// The lights, the models and the volumes that the game has added for the next frame.
    pub(super) lights: Vec<Light>,
    pub(super) props: Vec<FrameProp>,
    pub(super) volumes: Vec<Volume>,
    pub(super) overlay: Overlay,
    pub(super) light_query: LightQuery,
    pub(super) bursts: Vec<Burst>,
    /// What the game has changed in each map.
    pub(super) journals: BTreeMap<String, Journal>,
    /// The last id that was given to something that the game placed.
    pub(super) last_id: u64,
    pub(super) events: Events,
    /// The game's own heights for the landscape.
    pub(super) heights: Option<crate::world::edge::terrain::HeightSource>,
    pub(super) stamps: FileStamps,
}

impl Level {
    /// Opens any map that Lamplight reads, or the first map of a project, which may be packed in a ZIP file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_or_sample(Some(path.as_ref()))
    }

    /// Opens the sample that is built into the library.
    pub fn sample() -> Result<Self, Error> {
        Self::open_or_sample(None)
    }

    /// Opens the first map of the project in a ZIP file, such as a web export's `project.zip`. Messages call the file `name`.
    pub fn from_pack(name: &str, zip: &[u8]) -> Result<Self, Error> {
        LoadedProject::open_zip(name.as_ref(), zip).and_then(Self::in_first_map).map_err(Error::new)
    }

    /// Opens the first map of a project whose files are in memory. Each comes with its path in the project's folder.
    pub fn from_files(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Self, Error> {
        let storage = ProjectStorage::packed(
            Path::new(""),
            files.into_iter().map(|(name, bytes)| (name, bytes.into())),
        );
        LoadedProject::open_storage(storage).and_then(Self::in_first_map).map_err(Error::new)
    }

    fn in_first_map(mut loaded: LoadedProject) -> Result<Self, Diagnostic> {
        let map = loaded.load_named_or_first(None)?;
        Ok(Self::new(loaded, map))
    }

    fn open_or_sample(path: Option<&Path>) -> Result<Self, Error> {
        let (loaded, map) = LoadedProject::open_map(path).map_err(Error::new)?;
        Ok(Self::new(loaded, map))
    }

    /// `map` must be loaded.
    pub(crate) fn new(mut loaded: LoadedProject, map: String) -> Self {
        loaded.load_neighbours(&map);
        let moment = Moment::start_of(&loaded.project.maps[&map]).settled();
        Self {
            stamps: FileStamps::new(loaded.files()),
            sprites: Vec::new(),
            lights: Vec::new(),
            props: Vec::new(),
            volumes: Vec::new(),
            overlay: Overlay::new(),
            light_query: LightQuery::default(),
            bursts: Vec::new(),
            journals: BTreeMap::new(),
            last_id: FIRST_GAME_ID,
            events: Events::default(),
            heights: None,
            joined: JoinedMap::new(&loaded.project, &map),
            loaded,
            map,
            moment,
            options: Options::default(),
            walk: None,
        }
    }

    /// The map's name.
    pub fn name(&self) -> &str {
        &self.map().settings.name
    }

    /// Warnings about anything that was missing or could not be kept when the map was opened.
    pub fn warnings(&self) -> Vec<String> {
        self.loaded.diagnostics.iter().map(ToString::to_string).collect()
    }

    /// The closest camera that shows the whole map in a picture of this width and height.
    pub fn fit(&self, size: [u32; 2]) -> Camera {
        Camera::from_inner(camera::Camera::fitting(scene::canvas(&self.map().settings), size.into(), None))
    }

    /// Moves the clock on by real `seconds`, or back if they are negative. The day passes at the atmosphere's
    /// pace.
    pub fn advance(&mut self, seconds: f64) {
        if (self.moment.seconds + seconds).is_finite() {
            let before = (self.moment.day, self.moment.hour);
            self.moment.advance(seconds, self.atmosphere().day_length);
            self.events.strike(before, &self.moment);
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

    /// The name of the current weather, or of the weather that is fading in.
    pub fn weather(&self) -> &str {
        self.moment
            .weathers(self.atmosphere())
            .last()
            .filter(|_| self.moment.follows_forecast)
            .map_or(&self.moment.weather.name, |(name, _)| name)
    }

    /// The names of the weathers that the map's atmosphere has.
    pub fn weathers(&self) -> Vec<String> {
        self.atmosphere().weathers.iter().map(|weather| weather.name.clone()).collect()
    }

    /// Switches to one of the atmosphere's weathers at once, and stops following the forecast. Names ignore case,
    /// hyphens and spaces.
    pub fn set_weather(&mut self, name: &str) -> Result<(), Error> {
        self.moment = self.moment.in_weather(self.known_weather(name)?);
        Ok(())
    }

    /// Like [`Self::set_weather`], but the weather fades in as the clock advances.
    pub fn fade_to_weather(&mut self, name: &str) -> Result<(), Error> {
        let name = self.known_weather(name)?.to_owned();
        self.moment
            .fade_to_weather(self.loaded.project.atmosphere_of(&self.loaded.project.maps[&self.map]), &name);
        Ok(())
    }

    /// Fades a second weather in on top of the first. With `None`, the second weather fades out.
    pub fn fade_to_overlay(&mut self, name: Option<&str>) -> Result<(), Error> {
        let name = name.map_or(Ok(""), |name| self.known_weather(name))?.to_owned();
        self.moment
            .fade_to_overlay(self.loaded.project.atmosphere_of(&self.loaded.project.maps[&self.map]), &name);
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

    /// The current wind with its gusts, as east and south components. An ordinary breeze has a length of 0.5.
    pub fn wind(&self) -> [f32; 2] {
        let environment = Environment::at(self.atmosphere(), &self.moment, self.map().settings.indoors);
        let (strength, direction) = environment.waves.at(environment.wind, self.moment.seconds);
        (direction * strength).into()
    }

    /// A weather's name as the atmosphere spells it.
    pub(crate) fn known_weather(&self, name: &str) -> Result<&str, Error> {
        self.atmosphere().weather(name).map(|weather| weather.name.as_str()).ok_or_else(|| {
            Error::new(Cause::Weather { name: name.into(), known: self.weathers().join(", ") })
        })
    }

    /// Draws in this look, instead of the atmosphere's.
    pub fn set_look(&mut self, look: Look) {
        self.options.look = Some(look);
    }

    /// Trades the lit look's softness and detail for speed. The default is [`Quality::Full`].
    pub fn set_quality(&mut self, quality: Quality) {
        self.options.quality = quality;
    }

    /// Moves the player and the NPCs for `seconds`. The input's direction is as seen through `camera`.
    ///
    /// Returns the position of the player's feet in world pixels. The player begins at the map's start, or if
    /// it has none, on free ground near the middle. At a door, the level changes to the map that the door
    /// leads to, and over an edge it changes to the neighbour there. The time and the weather carry on. Light triggers switch
    /// their groups as they are reached.
    pub fn walk(&mut self, input: Input, camera: &Camera, seconds: f32) -> [f64; 2] {
        let query = MapQuery::new(&self.loaded.project, &self.loaded.project.maps[&self.map]);
        let mut walk = self.walk.take().unwrap_or_else(|| Walk::begin(&query, None));
        let query = MapQuery::new(&self.loaded.project, self.joined.map(self.map()));
        walk.advance(&query, camera.inner().to_world(input.direction.into()), input.running, seconds);
        walk.work_triggers(&self.loaded.project.maps[&self.map], input.using, &mut self.moment);
        if let Err(error) = self.change_map(&mut walk) {
            let warning = error.with_consequence("The door that leads to it does nothing");
            self.loaded.diagnostics.retain(|earlier| *earlier != warning);
            self.loaded.diagnostics.push(warning);
        }
        self.walk.insert(walk).player.instance.feet.to_vec2().as_dvec2().into()
    }

    /// Takes the player over the edge or through the door that they have reached.
    fn change_map(&mut self, walk: &mut Walk) -> Result<(), Diagnostic> {
        let mut from = self.map.clone();
        if walk.cross_edge(self)?.is_some() {
            self.events.push(Event::Edge {
                from: std::mem::replace(&mut from, self.map.clone()),
                to: self.map.clone(),
            });
        }
        if walk.use_door(self)? {
            self.events.push(Event::Door { from, to: self.map.clone() });
        }
        Ok(())
    }

    /// What has happened since the last call: first the areas that characters have left, then the doors and the hours in
    /// their order, and then the areas that they have entered. Areas are compared from call to call, so call it once a frame.
    ///
    /// ```
    /// let mut level = lamplight::Level::sample()?;
    /// level.set_hour(11.99);
    /// level.advance(1.0);
    /// assert!(level.take_events().contains(&lamplight::Event::Hour(12)));
    /// # Ok::<(), lamplight::Error>(())
    /// ```
    pub fn take_events(&mut self) -> Vec<Event> {
        let map = &self.loaded.project.maps[&self.map];
        let actors = self.walk.as_ref().map_or_else(|| ActorInstance::placed(map), Walk::actors);
        self.events.take((&self.map, map), &actors)
    }

    /// The files of all the project's maps.
    pub fn maps(&self) -> Vec<String> {
        self.loaded.map_names()
    }

    /// Changes to another of the project's [`maps`](Self::maps). The time and the weather carry on, and every
    /// character stands where it was placed.
    pub fn go_to(&mut self, file: &str) -> Result<(), Error> {
        self.enter_map(file).map_err(Error::new)?;
        self.walk = None;
        Ok(())
    }

    /// The map's top left and its size, in world pixels.
    pub fn bounds(&self) -> [[f32; 2]; 2] {
        [self.map().settings.area().min.to_vec2(), self.map().settings.area().size()].map(Into::into)
    }

    /// Where the map's origin is in its world, in pixels. A map that is in no world has its origin at zero.
    ///
    /// When the player walks over an edge, positions start again from the new map's origin. A camera that is moved by the old
    /// origin minus the new one shows the same place as before.
    pub fn origin(&self) -> [f64; 2] {
        let place = self.loaded.project.settings.place_of(&self.map);
        place.map_or([0.0; 2], |place| place.origin(&self.map().settings).as_dvec2().into())
    }

    /// The size of a cell, in pixels.
    pub fn tile_size(&self) -> [u32; 2] {
        [self.map().settings.tile_width, self.map().settings.tile_height]
    }

    /// The map's file, relative to the project's folder. It changes when the player goes through a door.
    pub fn file(&self) -> &str {
        &self.map
    }

    pub(crate) fn map(&self) -> &Map {
        &self.loaded.project.maps[&self.map]
    }

    pub(crate) fn atmosphere(&self) -> &Atmosphere {
        self.loaded.project.atmosphere_of(self.map())
    }

    #[cfg(feature = "editor")]
    pub(crate) fn leave_out_neighbours(&mut self) {
        self.joined = JoinedMap::default();
    }

    #[cfg(feature = "editor")]
    pub(crate) fn map_view(&mut self) -> MapView<'_> {
        MapView::joined(&self.loaded.project, &self.loaded.project.maps[&self.map], &mut self.joined)
    }

    /// Calls `draw` with the inputs of a frame that shows the level's current state.
    pub(crate) fn with_frame<R>(
        &mut self,
        projection: Projection,
        draw: impl FnOnce(&mut MapView, &ViewParams) -> R,
    ) -> R {
        self.with_frame_in(projection, Budgets::DEFAULT, draw)
    }

    pub(super) fn with_frame_in<R>(
        &mut self,
        projection: Projection,
        budgets: Budgets,
        draw: impl FnOnce(&mut MapView, &ViewParams) -> R,
    ) -> R {
        let project = &self.loaded.project;
        let map = &project.maps[&self.map];
        let actors = self.walk.as_ref().map_or_else(|| ActorInstance::placed(map), Walk::actors);
        let params = ViewParams { projection, moment: &self.moment, actors: &actors, options: &self.options };
        let items = FrameItems {
            sprites: &self.sprites,
            lights: &self.lights,
            props: &self.props,
            volumes: &self.volumes,
            images: &self.overlay.images.list,
            bursts: &self.bursts,
            light_query: Some(&self.light_query).filter(|query| !query.points.is_empty()),
            budgets,
            heights: self.heights.as_ref(),
            is_in_play: false,
        };
        draw(&mut MapView { items, ..MapView::joined(project, map, &mut self.joined) }, &params)
    }

    /// The art that each tile of the overlay shows now, by the number of its texture.
    pub(super) fn overlay_art(&mut self) -> foldhash::HashMap<u32, Cutout> {
        let project = &self.loaded.project;
        let art = self.overlay.tiles().filter_map(|(tile, number)| {
            let own = project.tilesets.get(&tile.tileset)?.tiles.get(tile.column, tile.row);
            let frames = own.into_iter().flat_map(|own| &own.animation).map(|frame| {
                (project.cutout(TileRef::new(tile.tileset, frame.column, frame.row)), frame.seconds)
            });
            let animated = Picture { frames: frames.collect(), ..Picture::default() }
                .frame_at(self.moment.seconds)
                .cloned();
            Some((number, animated.or_else(|| project.cutout(tile))?))
        });
        art.collect()
    }

    /// Drops what was added for the frame just drawn.
    pub(crate) fn end_frame(&mut self) {
        self.sprites.clear();
        self.lights.clear();
        self.props.clear();
        self.volumes.clear();
        self.light_query.points.clear();
        self.overlay.end_frame();
    }
}

impl MapHost for Level {
    type Error = Diagnostic;

    fn map_name(&self) -> &str {
        &self.map
    }

    fn map(&self) -> &Map {
        Level::map(self)
    }

    fn project(&self) -> &Project {
        &self.loaded.project
    }

    fn enter_map(&mut self, name: &str) -> Result<(), Diagnostic> {
        self.loaded.load_map(name)?;
        self.loaded.load_neighbours(name);
        self.map = name.into();
        self.bursts.clear();
        self.joined = JoinedMap::new(&self.loaded.project, name);
        self.stamps = FileStamps::new(self.loaded.files());
        Ok(())
    }
}
