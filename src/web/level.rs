//! A level in JavaScript: its maps, its moment, its cameras and its player.

use serde_json::json;
use wasm_bindgen::prelude::*;

use super::values::{read, read_camera, read_input, write, write_camera};
use crate::runtime::level::Level;
use crate::runtime::sprites::images::Image;
use crate::runtime::walk_through::WalkThrough;
use crate::world::atmosphere::moment::Moment;
use crate::world::scene::Quality;
use crate::world::simulation::walk;

/// One map of a project, with its clock and its characters. Call `free` when it is no longer needed.
#[wasm_bindgen(js_name = Level)]
pub struct WebLevel {
    pub(super) level: Level,
    /// The images that JavaScript knows by their places in this list.
    pub(super) images: Vec<Option<Image>>,
    walk_through: WalkThrough,
}

#[wasm_bindgen(js_class = Level)]
impl WebLevel {
    /// Opens the first map of the project in a ZIP file. Errors call the file `name`.
    #[wasm_bindgen(js_name = fromPack)]
    pub fn from_pack(name: &str, zip: &[u8]) -> Result<WebLevel, JsError> {
        Ok(Self {
            level: Level::from_pack(name, zip)?,
            images: Vec::new(),
            walk_through: WalkThrough::default(),
        })
    }

    /// The map's name.
    #[wasm_bindgen(getter)]
    pub fn name(&self) -> String {
        self.level.name().into()
    }

    /// The map's file in the project. It changes when the player goes through a door.
    #[wasm_bindgen(getter)]
    pub fn file(&self) -> String {
        self.level.file().into()
    }

    /// The files of all the project's maps.
    pub fn maps(&self) -> Vec<String> {
        self.level.maps()
    }

    /// Changes to another map. The time and the weather carry on.
    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, file: &str) -> Result<(), JsError> {
        self.walk_through = WalkThrough::default();
        Ok(self.level.go_to(file)?)
    }

    /// A message for each file of the project that is missing or damaged.
    pub fn warnings(&self) -> Vec<String> {
        self.level.warnings()
    }

    /// Moves the clock on by real seconds. The day passes at the atmosphere's pace.
    pub fn advance(&mut self, seconds: f64) {
        self.level.advance(seconds);
    }

    /// Sets the clock and the weather back to those that the map starts with.
    #[wasm_bindgen(js_name = resetMoment)]
    pub fn reset_moment(&mut self) {
        self.level.moment = Moment::start_of(self.level.map()).settled();
    }

    /// The time of day, from 0 up to 24.
    #[wasm_bindgen(getter)]
    pub fn hour(&self) -> f32 {
        self.level.hour()
    }

    #[wasm_bindgen(setter)]
    pub fn set_hour(&mut self, hour: f32) {
        self.level.set_hour(hour);
    }

    /// The day's number, which sets the moon's phase and the forecast.
    #[wasm_bindgen(getter)]
    pub fn day(&self) -> f64 {
        self.level.day() as f64
    }

    #[wasm_bindgen(setter)]
    pub fn set_day(&mut self, day: f64) {
        self.level.set_day(day as i64);
    }

    /// The name of the weather. Setting it changes the weather at once.
    #[wasm_bindgen(getter)]
    pub fn weather(&self) -> String {
        self.level.weather().into()
    }

    #[wasm_bindgen(setter)]
    pub fn set_weather(&mut self, name: String) -> Result<(), JsError> {
        Ok(self.level.set_weather(&name)?)
    }

    /// The names of the weathers that the map's atmosphere has.
    pub fn weathers(&self) -> Vec<String> {
        self.level.weathers()
    }

    /// Fades a weather in as the clock advances.
    #[wasm_bindgen(js_name = fadeToWeather)]
    pub fn fade_to_weather(&mut self, name: &str) -> Result<(), JsError> {
        Ok(self.level.fade_to_weather(name)?)
    }

    /// Sets how strong the weather is, from 0 to 1.
    #[wasm_bindgen(js_name = setWeatherIntensity)]
    pub fn set_weather_intensity(&mut self, intensity: f32) {
        self.level.set_weather_intensity(intensity);
    }

    /// Lets the atmosphere's forecast decide the weather.
    #[wasm_bindgen(js_name = followForecast)]
    pub fn follow_forecast(&mut self) {
        self.level.follow_forecast();
    }

    /// Trades softness and detail for speed.
    #[wasm_bindgen(js_name = setDraft)]
    pub fn set_draft(&mut self, draft: bool) {
        self.level.set_quality(if draft { Quality::Draft } else { Quality::Full });
    }

    /// The closest camera that shows the whole map in a picture of this size.
    #[wasm_bindgen(unchecked_return_type = "Camera")]
    pub fn fit(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Size")] size: JsValue,
    ) -> Result<JsValue, JsError> {
        Ok(write_camera(self.level.fit(read("The size", size)?)))
    }

    /// The cameras that the map has saved, with the lengths of their paths. A still camera's is 0.
    #[wasm_bindgen(unchecked_return_type = "{ name: string, seconds: number }[]")]
    pub fn cameras(&self) -> JsValue {
        let cameras = self.level.cameras().into_iter();
        write(&Vec::from_iter(cameras.map(|(name, seconds)| json!({ "name": name, "seconds": seconds }))))
    }

    /// A saved camera, some seconds along its path. The level takes any hour and weather that the path sets.
    #[wasm_bindgen(js_name = playCamera, unchecked_return_type = "Camera")]
    pub fn play_camera(
        &mut self,
        name: &str,
        seconds: f32,
        #[wasm_bindgen(unchecked_param_type = "Size")] size: JsValue,
    ) -> Result<JsValue, JsError> {
        Ok(write_camera(self.level.play_camera(name, seconds, read("The size", size)?)?))
    }

    /// Moves the player and the other characters for some seconds, and returns the camera after it has followed the player.
    /// At the start and after a door, the camera jumps and takes the map's own angle. `zoom` multiplies the map's own scale,
    /// which suits the shorter side of the picture.
    #[wasm_bindgen(unchecked_return_type = "Camera")]
    pub fn walk(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Input")] input: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Camera")] camera: JsValue,
        seconds: f32,
        #[wasm_bindgen(unchecked_param_type = "Size")] size: JsValue,
        zoom: Option<f64>,
    ) -> Result<JsValue, JsError> {
        let (mut camera, size) = (read_camera(camera)?, read::<[u32; 2]>("The size", size)?);
        let (feet, seconds) =
            self.walk_through.step(&mut self.level, &mut camera, read_input(input)?, seconds);
        let scale = walk::usual_scale(self.level.map(), glam::UVec2::splat(size[0].min(size[1])));
        self.level.follow_at_scale(&mut camera, feet, seconds, (size, scale * zoom.unwrap_or(1.0)));
        Ok(write_camera(camera))
    }
}
