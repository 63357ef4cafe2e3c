//! Exports a map as pictures, for engines that do not link the renderer.

use std::io::Seek;

use glam::Vec3;
use serde_json::{Value, json};

use crate::format::lazy_json::LazyJson;
use crate::format::pictures::{self, PixelFormat};
use crate::format::storage::bundle::Bundle;
use crate::format::{cube, progress};
use crate::model::atmosphere::Look;
use crate::model::items::item::in_order;
use crate::model::map::Map;
use crate::model::map::layer::{LayerKind, NestedLayer};
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};
use crate::render::capture::check_size;
use crate::render::gpu::GpuError;
use crate::render::renderer::Renderer;
use crate::runtime::map_view::MapView;
use crate::world::atmosphere::environment::Environment;
use crate::world::atmosphere::moment::{Moment, clock_face};
use crate::world::query::map_query::MapQuery;
use crate::world::scene::{self, DebugView, Options, ViewParams};
use crate::world::simulation::walk_surface;
use crate::world::view::camera::Camera;
use crate::world::view::projection::Projection;

/// The height map's value for a height of 0.
const HEIGHT_ZERO: f32 = 32768.0;
/// The height map's steps for each pixel of height.
const HEIGHT_STEPS_PER_PIXEL: f32 = 16.0;

/// Bakes a map into pictures, with one light map for each of `hours`, and a JSON file that lists them.
pub fn bake(
    renderer: &mut Renderer,
    map_view: &mut MapView,
    hours: &[f32],
    mut bundle: Bundle,
) -> anyhow::Result<Bundle> {
    let project = map_view.project;
    let map = map_view.map;
    let settings = &map.settings;
    let canvas = scene::canvas(settings);
    let size = canvas.size().as_uvec2();
    check_size(size)?;
    let main = bundle.main_file(&settings.name, ".baked.json");
    let mut baker = Baker {
        renderer,
        map_view,
        projection: Projection::new(Camera::at(canvas.centre(), 1.0), size),
        start: Moment::start_of(map),
        folder: main.trim_end_matches(".baked.json").to_owned(),
        bundle,
    };

    progress::begin("Measuring heights", || 0);
    let height_file = baker.height_map()?;
    let mut drawn = settings.all_layers();
    drawn.retain(|nested| {
        nested.visible
            && !nested.layer.lit_only
            && matches!(nested.layer.kind, LayerKind::Tiles | LayerKind::Image)
    });
    progress::begin("Drawing the layers and the light", || drawn.len() + 2 * hours.len());
    let layers: Vec<Value> = drawn.iter().map(|nested| baker.layer(nested)).collect::<Result<_, _>>()?;
    let lights: Vec<Value> = hours.iter().map(|hour| baker.hour(*hour)).collect::<Result<_, _>>()?;

    let query = MapQuery::new(project, map);
    let cells = settings.cells();
    let manifest = json!({
        "formatVersion": 1,
        "type": "lamplight-baked",
        "name": settings.name,
        "origin": [canvas.min.x, canvas.min.y],
        "size": size.to_array(),
        "tileSize": [settings.tile_width, settings.tile_height],
        "cells": cells,
        "parallaxOrigin": settings.parallax_origin,
        "layers": layers,
        "height": {"image": height_file, "zero": HEIGHT_ZERO, "stepsPerPixel": HEIGHT_STEPS_PER_PIXEL},
        "hours": lights,

        "objects": in_order(&map.items.objects),
        "lights": in_order(&map.items.lights),
        "zones": in_order(&map.items.zones),
        "moods": in_order(&map.items.moods),
        "triggers": in_order(&map.items.triggers),
        "props": in_order(&map.items.props),
        "volumes": in_order(&map.items.volumes),
        "lightGroups": settings.light_groups,
        "objectTypes": project.settings.object_types,
        "properties": settings.properties,
    });
    let mut bundle = baker.bundle;
    let grids = [
        ("collision", rows(cells, |at| u8::from(walk_surface::is_solid(&query, at)))),
        ("edges", rows(cells, |at| map.ground.get(at).edges)),
        ("elevation", rows(cells, |at| query.elevation(at))),
    ];
    bundle.put_json(&main, LazyJson::object(manifest, grids));
    bundle.note("pictures do not move: animations show their first frame, and characters, sprites, particles, air and bloom are left to the game");
    bundle.note(
        "tilesets, cells' tiles and values, navigation, corner masks, painted snow, decks, structures and the atmosphere are left out",
    );
    if !map.items.moods.is_empty() {
        bundle.note("mood zones are baked as light alone. Their fog, grade, weather and particles are left to the game");
    }
    if !map.items.props.is_empty() || !map.items.volumes.is_empty() {
        bundle.note("3D models, their shadows and the gas of volumes are left to the game. The light of volumes is baked");
    }
    if !map.items.triggers.is_empty() {
        bundle.note("light groups are baked as they are when the map starts. Triggers are left to the game");
    }
    for nested in settings
        .all_layers()
        .iter()
        .filter(|nested| !nested.visible && matches!(nested.layer.kind, LayerKind::Tiles | LayerKind::Image))
    {
        bundle.note(format!("layer \"{}\" is hidden, and is left out", nested.layer.name));
    }
    Ok(bundle)
}

/// Draws the pictures of a baked export into a bundle.
struct Baker<'a, 'map> {
    renderer: &'a mut Renderer,
    map_view: &'a mut MapView<'map>,
    /// The whole map at scale 1.
    projection: Projection,
    start: Moment,
    /// The bundle's folder for pictures.
    folder: String,
    bundle: Bundle,
}

impl Baker<'_, '_> {
    /// Adds a 16-bit picture of each pixel's height, and returns its file name.
    fn height_map(&mut self) -> anyhow::Result<String> {
        let params = ViewParams {
            projection: self.projection,
            moment: &self.start.clone(),
            actors: &[],
            options: &plain_options(),
        };
        let convert = |point: Option<Vec3>| {
            let height = point.map_or(0.0, |point| point.y);
            ((HEIGHT_ZERO + height * HEIGHT_STEPS_PER_PIXEL).round() as u16).to_be_bytes()
        };
        self.add_png("height", pictures::GREY_16, |map_view, renderer, take| {
            map_view
                .capture_points(renderer, &params, convert, |band| take(band.as_flattened()))
                .map(|()| Vec::new())
        })
    }

    /// Adds one layer's unlit art, and returns its entry in the manifest.
    fn layer(&mut self, nested: &NestedLayer) -> anyhow::Result<Value> {
        let layer = nested.layer;
        let options = Options { look: Some(Look::Art), focus: Some((layer.id, 0.0)), ..plain_options() };
        let file = self.picture(&format!("layer {}", layer.name), &self.start.clone(), &options)?;
        Ok(json!({
            "name": layer.name,
            "image": file,
            "role": layer.role,
            "parallax": nested.parallax.to_array(),
            "properties": layer.properties,
        }))
    }

    /// Adds the light, the glow and the colour grade of one hour, and returns their entry in the manifest.
    fn hour(&mut self, hour: f32) -> anyhow::Result<Value> {
        let moment = Moment { hour: hour.rem_euclid(24.0), ..self.start.clone() };
        let time = clock_face(hour).replace(':', "");
        let debug = |view| Options { debug: Some(view), ..plain_options() };
        let light = self.picture(&format!("light {time}"), &moment, &debug(DebugView::LightMap))?;
        let glow = self.picture(&format!("glow {time}"), &moment, &debug(DebugView::Glow))?;
        let grade = self.bundle.reserve(&self.folder, &format!("grade {time}"), ".cube");
        self.bundle.put(&grade, grade_cube(self.map_view.project, self.map_view.map, &moment).into_bytes());
        Ok(json!({"hour": hour, "light": light, "glow": glow, "grade": grade}))
    }

    fn picture(&mut self, name: &str, moment: &Moment, options: &Options) -> anyhow::Result<String> {
        progress::advance(0)?;
        let params = ViewParams { projection: self.projection, moment, actors: &[], options };
        let file = self.add_png(name, pictures::RGBA, |map_view, renderer, take| {
            map_view.capture_bands(renderer, &params, |band| take(band))
        })?;
        progress::advance(1)?;
        Ok(file)
    }

    /// Adds the picture that `draw` hands over in bands, and returns its file name. `draw` returns its notes. The
    /// picture is compressed into a temporary file as it comes, because a large map's pictures take gigabytes.
    fn add_png(
        &mut self,
        name: &str,
        format: PixelFormat,
        draw: impl FnOnce(&mut MapView, &mut Renderer, &mut dyn FnMut(&[u8])) -> Result<Vec<String>, GpuError>,
    ) -> anyhow::Result<String> {
        let mut temporary = tempfile::tempfile()?;
        pictures::encode_png(self.projection.size.into(), format, &mut temporary, |out| {
            let mut written = Ok(());
            let notes = draw(self.map_view, self.renderer, &mut |band| {
                if written.is_ok() {
                    written = out.write_all(band);
                }
            });
            notes.map_err(std::io::Error::other)?.into_iter().for_each(|note| self.bundle.note(note));
            written
        })?;
        let file = self.bundle.reserve(&self.folder, name, ".png");
        self.bundle.put_with(&file, move |out| {
            (&temporary).rewind().and_then(|()| std::io::copy(&mut &temporary, out)).map(drop)
        });
        Ok(file)
    }
}

/// The lit look, without anything that moves or depends on the camera.
pub(super) fn plain_options() -> Options {
    Options {
        look: Some(Look::Lit),
        post: false,
        particles: false,
        sky: false,
        air: false,
        parallax: false,
        models: false,
        ..Options::default()
    }
}

/// The lit look's colour grade at one moment, as the text of a `.cube` file.
fn grade_cube(project: &Project, map: &Map, moment: &Moment) -> String {
    let atmosphere = project.atmosphere_of(map);
    let environment = Environment::at(atmosphere, moment, map.settings.indoors);
    let look = atmosphere.settings(Look::Lit);
    let lut = look.lut.as_ref().and_then(|name| project.images.get(name)).filter(|image| image.is_lut());
    cube::write(|color: Vec3| {
        environment.graded(look, color, lut.map(|image| |color| cube::look_up(&image.pixels, color)))
    })
}

/// One JSON array for each row of `cells`.
fn rows<T: Copy + Into<Value> + 'static>(cells: CellRect, value: impl Fn(CellPos) -> T) -> LazyJson {
    let values: Vec<T> = cells.cells().map(value).collect();
    LazyJson::LazyList(Box::new(move |sink| {
        _ = values.chunks(cells.width.max(1) as usize).map(|row| row.iter().copied().collect()).all(sink);
    }))
}
