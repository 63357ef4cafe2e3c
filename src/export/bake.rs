//! A map as pictures, for engines that do not link the renderer.

use glam::{UVec2, Vec3};
use serde_json::{Value, json};

use crate::format::storage::bundle::Bundle;
use crate::format::{cube, progress};
use crate::model::atmosphere::Look;
use crate::model::items::item::in_order;
use crate::model::map::layer::LayerKind;
use crate::render::capture::{capture, capture_points};
use crate::render::renderer::{Renderer, Subject};
use crate::world::atmosphere::environment::Environment;
use crate::world::atmosphere::moment::{Moment, clock_face};
use crate::world::query::map_query::MapQuery;
use crate::world::scene::{self, DebugView, Options, ViewParams};
use crate::world::simulation::walk_surface;
use crate::world::view::camera::Camera;
use crate::world::view::projection::Projection;

/// The height map's value for a height of 0, and its steps in a px.
const HEIGHT_CODE: (f32, f32) = (32768.0, 16.0);

/// The pictures and the file that lists them.
pub fn bake(renderer: &mut Renderer, subject: &mut Subject, hours: &[f32]) -> anyhow::Result<Bundle> {
    let (project, map, mut bundle) = (subject.project, subject.map, Bundle::default());
    let (settings, canvas, start) = (&map.settings, scene::canvas(&map.settings), Moment::start_of(map));
    let size: UVec2 = canvas.size().as_uvec2();
    let projection = Projection::new(Camera::at(canvas.centre(), 1.0), size);
    let plain = Options {
        look: Some(Look::Lit),
        post: false,
        particles: false,
        sky: false,
        air: false,
        parallax: false,
        ..Options::default()
    };
    progress::begin("Measuring heights", || 0);
    let heights = capture_points(
        renderer,
        subject,
        &ViewParams { projection, moment: &start, actors: &[], options: &plain },
    )?;
    let heights = heights
        .iter()
        .map(|point| (HEIGHT_CODE.0 + point.map_or(0.0, |point| point.y) * HEIGHT_CODE.1).round() as u16)
        .collect();
    let (stem, mut png) = (bundle.reserve("", &settings.name, ".baked.json"), Vec::new());
    let folder = stem.trim_end_matches(".baked.json").to_owned();
    image::ImageBuffer::<image::Luma<u16>, Vec<u16>>::from_raw(size.x, size.y, heights)
        .unwrap_or_default()
        .write_with_encoder(image::codecs::png::PngEncoder::new(&mut png))?;
    let height_file = bundle.reserve(&folder, "height", ".png");
    bundle.put(&height_file, png);

    let drawn: Vec<_> = settings
        .all_layers()
        .into_iter()
        .filter(|nested| nested.visible && matches!(nested.layer.kind, LayerKind::Tiles | LayerKind::Image))
        .collect();
    progress::begin("Drawing the layers and the light", || drawn.len() + 2 * hours.len());
    let mut picture = |bundle: &mut Bundle,
                       name: &str,
                       moment: &Moment,
                       options: Options|
     -> anyhow::Result<String> {
        progress::advance(0)?;
        let (pixels, notes) =
            capture(renderer, subject, &ViewParams { projection, moment, actors: &[], options: &options })?;
        notes.into_iter().for_each(|note| bundle.note(note));
        progress::advance(1)?;
        Ok(bundle.add_picture(&folder, name, pixels))
    };
    let (mut layers, mut lights, atmosphere) = (Vec::new(), Vec::new(), project.atmosphere_of(map));
    for nested in drawn {
        let file = picture(
            &mut bundle,
            &format!("layer {}", nested.layer.name),
            &start,
            Options { look: Some(Look::Art), focus: Some((nested.layer.id, 0.0)), ..plain.clone() },
        )?;
        layers.push(json!({"name": nested.layer.name, "image": file, "role": nested.layer.role, "parallax": nested.parallax.to_array(), "properties": nested.layer.properties}));
    }
    for hour in hours {
        let (moment, time) =
            (Moment { hour: hour.rem_euclid(24.0), ..start.clone() }, clock_face(*hour).replace(':', ""));
        let [light, glow] =
            [("light", DebugView::LightMap), ("glow", DebugView::Glow)].map(|(name, view)| {
                picture(
                    &mut bundle,
                    &format!("{name} {time}"),
                    &moment,
                    Options { debug: Some(view), ..plain.clone() },
                )
            });
        let (environment, look, grade) = (
            Environment::at(atmosphere, &moment, settings.indoors),
            atmosphere.settings(Look::Lit),
            bundle.reserve(&folder, &format!("grade {time}"), ".cube"),
        );
        let table =
            look.lut.as_ref().and_then(|name| project.images.get(name)).filter(|image| image.is_lut());
        bundle.put(
            &grade,
            cube::write(|color: Vec3| {
                environment.graded(
                    look,
                    color,
                    table.map(|image| |color| cube::look_up(&image.pixels, color)),
                )
            })
            .into_bytes(),
        );
        lights.push(json!({"hour": hour, "light": light?, "glow": glow?, "grade": grade}));
    }
    let (query, cells) = (MapQuery::new(project, map), settings.cells());
    let rows = |value: &dyn Fn(crate::model::space::CellPos) -> Value| -> Value {
        (0..cells.height as i32)
            .map(|y| (0..cells.width as i32).map(|x| value(cells.first().offset(x, y))).collect::<Value>())
            .collect()
    };
    bundle.put_json(&stem, json!({
"formatVersion": 1, "type": "lamplight-baked", "name": settings.name, "origin": [canvas.min.x, canvas.min.y], "size": size.to_array(), "tileSize": [settings.tile_width, settings.tile_height], "cells": cells,
"layers": layers, "height": {"image": height_file, "zero": HEIGHT_CODE.0, "stepsPerPixel": HEIGHT_CODE.1}, "hours": lights,
"collision": rows(&|at| u8::from(walk_surface::is_solid(&query, at)).into()), "elevation": rows(&|at| query.elevation(at).into()),
"objects": in_order(&map.items.objects), "lights": in_order(&map.items.lights), "zones": in_order(&map.items.zones), "properties": settings.properties,
}));
    bundle.main = stem;
    bundle.note("pictures do not move: animations show their first frame, and characters, sprites, particles, air and bloom are left to the game");
    Ok(bundle)
}
