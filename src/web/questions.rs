//! What JavaScript asks of a level: its characters, its objects, its ground and its events.

use serde_json::json;
use wasm_bindgen::prelude::*;

use super::level::WebLevel;
use super::values::{self, read, read_camera, write};

#[wasm_bindgen(js_class = Level)]
impl WebLevel {
    /// What has happened since the last call. Call it once a frame.
    #[wasm_bindgen(js_name = takeEvents, unchecked_return_type = "LevelEvent[]")]
    pub fn take_events(&mut self) -> JsValue {
        write(&Vec::from_iter(self.level.take_events().iter().map(values::event)))
    }

    /// The character whom `walk` steers.
    #[wasm_bindgen(unchecked_return_type = "Actor")]
    pub fn player(&self) -> JsValue {
        write(&values::actor(&self.level.player()))
    }

    /// All the characters, with the player last.
    #[wasm_bindgen(unchecked_return_type = "Actor[]")]
    pub fn actors(&self) -> JsValue {
        write(&Vec::from_iter(self.level.actors().iter().map(values::actor)))
    }

    /// The map's objects, as they were placed.
    #[wasm_bindgen(unchecked_return_type = "MapObject[]")]
    pub fn objects(&self) -> JsValue {
        write(&Vec::from_iter(self.level.objects().iter().map(values::object)))
    }

    /// The objects whose outlines contain a point.
    #[wasm_bindgen(js_name = objectsAt, unchecked_return_type = "MapObject[]")]
    pub fn objects_at(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] point: JsValue,
    ) -> Result<JsValue, JsError> {
        Ok(write(&Vec::from_iter(
            self.level.objects_at(read("The point", point)?).iter().map(values::object),
        )))
    }

    /// The map's custom properties.
    #[wasm_bindgen(unchecked_return_type = "Properties")]
    pub fn properties(&self) -> JsValue {
        write(&values::properties(&self.level.properties()))
    }

    /// The map's top left and its size, in world pixels.
    #[wasm_bindgen(unchecked_return_type = "[Point, Size]")]
    pub fn bounds(&self) -> JsValue {
        write(&self.level.bounds())
    }

    /// The size of a cell.
    #[wasm_bindgen(js_name = tileSize, unchecked_return_type = "Size")]
    pub fn tile_size(&self) -> JsValue {
        write(&self.level.tile_size())
    }

    /// The tile that the layer of this name has at a point.
    #[wasm_bindgen(js_name = tileAt, unchecked_return_type = "Tile | null")]
    pub fn tile_at(
        &self,
        layer: &str,
        #[wasm_bindgen(unchecked_param_type = "Point")] point: JsValue,
    ) -> Result<JsValue, JsError> {
        let cell = self.level.cell_at(read("The point", point)?);
        Ok(write(&self.level.tile(self.level.layer_named(layer)?, cell).as_ref().map(values::tile)))
    }

    /// The height of the ground at a point. It follows a bridge's deck and a ramp's slope.
    #[wasm_bindgen(js_name = heightAt)]
    pub fn height_at(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] point: JsValue,
    ) -> Result<f32, JsError> {
        Ok(self.level.height_at(read("The point", point)?))
    }

    /// Whether a point blocks a character who stands at `height`, which is 0 unless it is given.
    #[wasm_bindgen(js_name = isBlocked)]
    pub fn is_blocked(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] point: JsValue,
        height: Option<f32>,
    ) -> Result<bool, JsError> {
        Ok(self.level.is_blocked(read("The point", point)?, height.unwrap_or(0.0)))
    }

    /// The shortest way for a character to a point, as the positions that its feet pass.
    #[wasm_bindgen(js_name = findPath, unchecked_return_type = "Point[] | null")]
    pub fn find_path(
        &self,
        actor: f64,
        #[wasm_bindgen(unchecked_param_type = "Point")] goal: JsValue,
    ) -> Result<JsValue, JsError> {
        Ok(write(&self.level.find_path(actor as u64, read("The goal", goal)?, false)))
    }

    /// Whether nothing hides one point from another.
    #[wasm_bindgen(js_name = hasLineOfSight)]
    pub fn has_line_of_sight(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ScenePoint")] from: JsValue,
        #[wasm_bindgen(unchecked_param_type = "ScenePoint")] to: JsValue,
    ) -> Result<bool, JsError> {
        Ok(self.level.has_line_of_sight(read("The start", from)?, read("The end", to)?))
    }

    /// What is under a pixel of a picture of this size. The sky gives null.
    #[wasm_bindgen(unchecked_return_type = "Pick | null")]
    pub fn pick(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Camera")] camera: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Size")] size: JsValue,
        #[wasm_bindgen(unchecked_param_type = "[x: number, y: number]")] pixel: JsValue,
    ) -> Result<JsValue, JsError> {
        let pick = self.level.pick(&read_camera(camera)?, read("The size", size)?, read("The pixel", pixel)?);
        Ok(write(&pick.map(|own| json!({ "point": own.point, "ground": own.ground, "object": own.object }))))
    }

    /// Has the next frame measure the light at some points. The answers arrive in `probedLight` a frame or two later.
    #[wasm_bindgen(js_name = probeLight)]
    pub fn probe_light(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "ScenePoint[]")] points: JsValue,
    ) -> Result<(), JsError> {
        self.level.probe_light(&read::<Vec<[f32; 3]>>("The list of points", points)?);
        Ok(())
    }

    /// The linear red, green and blue at the points of the latest `probeLight` that the GPU has finished.
    #[wasm_bindgen(js_name = probedLight, unchecked_return_type = "([number, number, number] | null)[]")]
    pub fn probed_light(&self) -> JsValue {
        write(&self.level.probed_light())
    }
}
