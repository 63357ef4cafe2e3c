//! What JavaScript adds to a level or changes in it: images, sprites, lights, light groups and characters' places.

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::level::WebLevel;
use super::values::{self, read, write};
use crate::runtime::sprites::additions::Light;
use crate::runtime::sprites::images::Image;
use crate::runtime::sprites::sprite::Sprite;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PlainSprite {
    image: usize,
    position: [f32; 2],
    height: Option<f32>,
    pivot: Option<[f32; 2]>,
    size: Option<[f32; 2]>,
    source: Option<[u32; 4]>,
    rotation: Option<f32>,
    flip: Option<bool>,
    color: Option<[f32; 4]>,
    lying: Option<bool>,
    additive: Option<bool>,
    self_lit: Option<bool>,
    casts_shadow: Option<bool>,
}

#[derive(Deserialize)]
struct PlainLight {
    position: [f32; 2],
    radius: f32,
    height: Option<f32>,
    color: Option<[f32; 3]>,
    intensity: Option<f32>,
    shadows: Option<bool>,
}

impl WebLevel {
    fn number_of(&mut self, image: Image) -> usize {
        self.images.iter().position(|known| *known == Some(image)).unwrap_or_else(|| {
            self.images.push(Some(image));
            self.images.len() - 1
        })
    }

    fn image(&self, number: usize) -> Result<Image, JsError> {
        self.images
            .get(number)
            .copied()
            .flatten()
            .ok_or_else(|| JsError::new(&format!("the level has no image {number}")))
    }
}

#[wasm_bindgen(js_class = Level)]
impl WebLevel {
    /// Adds a picture for sprites, and returns its number. It lasts until it is freed.
    #[wasm_bindgen(js_name = addImage)]
    pub fn add_image(&mut self, pixels: &web_sys::ImageData) -> Result<usize, JsError> {
        let image = self.level.add_image([pixels.width(), pixels.height()], pixels.data().0)?;
        Ok(self.number_of(image))
    }

    /// Frees a picture that `addImage` added.
    #[wasm_bindgen(js_name = freeImage)]
    pub fn free_image(&mut self, image: usize) -> Result<(), JsError> {
        let own = self.image(image)?;
        self.level.images().free(own)?;
        self.images[image] = None;
        Ok(())
    }

    /// The number of a picture that shows a tile of a tileset, and animates as the tile does.
    #[wasm_bindgen(js_name = tileImage)]
    pub fn tile_image(&mut self, tileset: &str, column: u16, row: u16) -> Option<usize> {
        self.level.tile_image(tileset, [column, row]).map(|image| self.number_of(image))
    }

    /// Shows a sprite in the next frame.
    #[wasm_bindgen(js_name = addSprite)]
    pub fn add_sprite(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Sprite")] sprite: JsValue,
    ) -> Result<(), JsError> {
        let own: PlainSprite = read("The sprite", sprite)?;
        let usual = Sprite::new(self.image(own.image)?, own.position);
        self.level.add_sprite(Sprite {
            height: own.height.unwrap_or(usual.height),
            pivot: own.pivot.unwrap_or(usual.pivot),
            size: own.size,
            source: own.source,
            rotation: own.rotation.unwrap_or(usual.rotation),
            flip: own.flip.unwrap_or(usual.flip),
            color: own.color.unwrap_or(usual.color),
            lying: own.lying.unwrap_or(usual.lying),
            additive: own.additive.unwrap_or(usual.additive),
            self_lit: own.self_lit.unwrap_or(usual.self_lit),
            casts_shadow: own.casts_shadow.unwrap_or(usual.casts_shadow),
            ..usual
        });
        Ok(())
    }

    /// Adds a light to the next frame.
    #[wasm_bindgen(js_name = addLight)]
    pub fn add_light(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Light")] light: JsValue,
    ) -> Result<(), JsError> {
        let own: PlainLight = read("The light", light)?;
        let usual = Light::new(own.position, own.radius);
        self.level.add_light(Light {
            height: own.height.unwrap_or(usual.height),
            color: own.color.unwrap_or(usual.color),
            intensity: own.intensity.unwrap_or(usual.intensity),
            shadows: own.shadows.unwrap_or(usual.shadows),
            ..usual
        });
        Ok(())
    }

    /// The names of the map's light groups.
    #[wasm_bindgen(js_name = lightGroups)]
    pub fn light_groups(&self) -> Vec<String> {
        self.level.light_groups()
    }

    /// The level of a group's switch now: 0 for off and 1 for on.
    #[wasm_bindgen(js_name = lightGroup)]
    pub fn light_group(&self, name: &str) -> Result<f32, JsError> {
        Ok(self.level.light_group(name)?)
    }

    /// Switches a group on or off at once.
    #[wasm_bindgen(js_name = switchLightGroup)]
    pub fn switch_light_group(&mut self, name: &str, on: bool) -> Result<(), JsError> {
        Ok(self.level.switch_light_group(name, on)?)
    }

    /// Fades a group's switch to a level from 0 to 16, as the clock advances.
    #[wasm_bindgen(js_name = fadeLightGroup)]
    pub fn fade_light_group(&mut self, name: &str, level: f32, seconds: f32) -> Result<(), JsError> {
        Ok(self.level.fade_light_group(name, level, seconds)?)
    }

    /// Puts a character's feet at a point, on the topmost surface there.
    #[wasm_bindgen(js_name = placeActor, unchecked_return_type = "Actor | null")]
    pub fn place_actor(
        &mut self,
        id: f64,
        #[wasm_bindgen(unchecked_param_type = "Point")] position: JsValue,
    ) -> Result<JsValue, JsError> {
        Ok(write(
            &self.level.place_actor(id as u64, read("The position", position)?).as_ref().map(values::actor),
        ))
    }

    /// Walks a character by some pixels east and south over some seconds, as far as obstacles allow.
    #[wasm_bindgen(js_name = moveActor, unchecked_return_type = "Actor | null")]
    pub fn move_actor(
        &mut self,
        id: f64,
        #[wasm_bindgen(unchecked_param_type = "Point")] step: JsValue,
        seconds: f32,
    ) -> Result<JsValue, JsError> {
        Ok(write(
            &self.level.move_actor(id as u64, read("The step", step)?, seconds).as_ref().map(values::actor),
        ))
    }
}
