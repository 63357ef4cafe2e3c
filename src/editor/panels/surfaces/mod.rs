//! The Surfaces panel, which makes a tileset's emissive and normal images from its art.
//!
//! Like every panel, this folder may not use `app`.

mod preview;

use egui::{Color32, Rect, Sense, Ui, vec2};
use image::RgbaImage;

use self::preview::Preview;
use super::form_panel::FormPanel;
use crate::edit::inference::glow_mask;
use crate::edit::inference::normal_map::{self, Relief};
use crate::edit::operations::lighting::surfaces;
use crate::edit::operations::tilesets::{self, SurfaceOwner};
use crate::edit::session::EditSession;
use crate::edit::session::selection::Selection;
use crate::editor::widgets::form::{self, Changed};
use crate::editor::widgets::theme;
use crate::model::art::image::Cutout;
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::space::CellRect;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Mode {
    #[default]
    PickColors,
    Brush,
    Relief,
}

pub struct State {
    mode: Mode,
    tolerance: u8,
    brush_size: u32,
    /// The colour that marked pixels glow in, if they do not keep their own.
    color: Option<[u8; 3]>,
    relief: Relief,
    /// The image that the panel shows, what it was made from, and whether a stroke has changed it since.
    draft: Option<(RgbaImage, DraftKey, bool)>,
    preview: Preview,
}

/// The art, the workspace's revision, and the relief if the image is a normal image.
type DraftKey = (SurfaceOwner, CellRect, u64, Option<Relief>);

impl Default for State {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            tolerance: 12,
            brush_size: 2,
            color: None,
            relief: Relief::default(),
            draft: None,
            preview: Preview::default(),
        }
    }
}

/// The art that the panel works on.
struct Subject {
    owner: SurfaceOwner,
    tiles: CellRect,
    art: Cutout,
}

impl Subject {
    /// The selected tiles or body, or else the whole sheet.
    fn of(session: &EditSession, id: TilesetId) -> Option<Self> {
        let (project, tileset) = (session.project(), session.project().tilesets.get(&id)?);
        let selected = match session.selection {
            Some(Selection::Tiles(own, tiles)) if own == id => Some(tiles),
            Some(Selection::Body(own, index)) if own == id => Some(tileset.bodies.get(index)?.tiles()),
            _ => None,
        };
        if tileset.image.is_none() {
            let tile = TileRef::new(id, selected?.x as u16, selected?.y as u16);
            return Some(Self {
                owner: SurfaceOwner { tileset: id, tile: Some(tile) },
                tiles: selected?,
                art: project.cutout(tile)?,
            });
        }
        let owner = SurfaceOwner { tileset: id, tile: None };
        let sheet = owner.art(project)?;
        let [columns, rows] = tileset.grid_in(sheet.size);
        let whole = CellRect::new(0, 0, columns, rows);
        let tiles = Some(selected.unwrap_or(whole).intersection(whole)).filter(|tiles| !tiles.is_empty())?;
        let [first, last] =
            [tiles.first(), tiles.last()].map(|at| tileset.corner_of(at.x as u16, at.y as u16));
        let art = sheet.part(
            first,
            [last[0] + tileset.tile_width - first[0], last[1] + tileset.tile_height - first[1]],
        )?;
        Some(Self { owner, tiles, art })
    }

    /// The owner's emissive image, or its normal image with this art's normals generated anew.
    fn draft(&self, session: &EditSession, relief: Option<Relief>) -> Option<RgbaImage> {
        let project = session.project();
        let mut pixels = self.owner.pixels(project, relief.is_none())?;
        match (relief, self.owner.tile) {
            (None, _) => {}
            (Some(relief), None) => normal_map::for_tiles(
                &mut pixels,
                &self.owner.art(project)?,
                &project.tilesets[&self.owner.tileset],
                self.tiles,
                relief,
            ),
            (Some(relief), Some(_)) => {
                let [x, y] = self.art.corner.map(i64::from);
                image::imageops::replace(
                    &mut pixels,
                    &normal_map::generate(&self.art.pixels(), relief, true),
                    x,
                    y,
                )
            }
        }
        Some(pixels)
    }
}

/// Draws the panel. `tileset` is the tileset that the Tileset panel shows.
pub fn show(ui: &mut Ui, state: &mut State, panel: &mut FormPanel, tileset: Option<TilesetId>) {
    let Some(subject) = tileset.and_then(|id| Subject::of(panel.session, id)) else {
        return theme::empty(ui, "Select some tiles in the Tileset panel.");
    };
    let applies = ui.horizontal_wrapped(|ui| controls(ui, state)).inner;
    let relief = (state.mode == Mode::Relief).then_some(state.relief);
    if relief.is_none() {
        ui.scope(|ui| {
            ui.set_max_width(300.0);
            glow_settings(ui, panel, subject.owner);
        });
    }
    let key = (subject.owner, subject.tiles, panel.session.workspace.revision(), relief);
    if state.draft.as_ref().is_none_or(|(_, own, _)| *own != key) {
        state.draft = subject.draft(panel.session, relief).map(|pixels| (pixels, key, false));
        state.preview.invalidate();
    }
    let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    theme::name_area(&response, "Surface canvas");
    let rect = fitted(room, subject.art.size);
    let scale = rect.width() / subject.art.size[0] as f32;
    let cursor = response.hover_pos().or(response.interact_pointer_pos()).map(|at| (at - rect.min) / scale);
    let Some((pixels, _, is_changed)) = &mut state.draft else { return };
    let pixel = cursor
        .filter(|at| rect.shrink(0.01).contains(rect.min + *at * scale))
        .map(|at| [at.x as u32, at.y as u32]);
    let glows = !(response.secondary_clicked() || response.dragged_by(egui::PointerButton::Secondary));
    let is_clicked = response.clicked() || response.secondary_clicked();
    match (state.mode, pixel) {
        (Mode::PickColors, Some(at)) if is_clicked => {
            glow_mask::pick(pixels, &subject.art, at, state.tolerance, state.color, glows)
        }
        (Mode::Brush, Some(at)) if is_clicked || response.dragged() => {
            let from = egui::Vec2::from(at.map(|side| side as f32));
            let moved = response.drag_delta() / scale;
            for step in 0..=moved.length().ceil() as u32 {
                let place = from - moved.normalized() * (step as f32).min(moved.length());
                glow_mask::brush(
                    pixels,
                    &subject.art,
                    [place.x.round() as u32, place.y.round() as u32],
                    state.brush_size,
                    state.color,
                    glows,
                );
            }
        }
        _ => {}
    }
    if relief.is_none()
        && pixel.is_some()
        && (is_clicked || (state.mode == Mode::Brush && response.dragged()))
    {
        *is_changed = true;
        state.preview.invalidate();
    }
    ui.painter().rect_filled(room, 0, theme::CANVAS_BACKGROUND);
    let lamp = relief.map(|_| cursor.unwrap_or_default());
    state.preview.paint(&ui.painter_at(room), rect, &subject.art, pixels, lamp);
    if let Some(at) = pixel.filter(|_| relief.is_none()) {
        let size = if state.mode == Mode::Brush { state.brush_size } else { 1 };
        let corner = rect.min + egui::Vec2::from(at.map(|side| side as f32 - (size / 2) as f32)) * scale;
        let outline = Rect::from_min_size(corner, vec2(scale, scale) * size as f32);
        ui.painter().rect_stroke(outline, 0, (1.0, Color32::WHITE), egui::StrokeKind::Outside);
    }
    if applies || (!response.dragged() && std::mem::take(is_changed)) {
        let label = if applies { "Generate normals" } else { "Paint glow" };
        panel
            .edit(label, |transaction| surfaces::write(transaction, subject.owner, !applies, pixels.clone()));
    }
}

/// The largest rectangle for some art in `room`. Magnified art keeps whole pixels.
fn fitted(room: Rect, size: [u32; 2]) -> Rect {
    let size = egui::Vec2::from(size.map(|side| side as f32));
    let scale = (room.shrink(6.0).size() / size).min_elem().max(0.01);
    Rect::from_center_size(room.center().round(), size * if scale > 1.0 { scale.floor() } else { scale })
}

/// Returns whether the designer asked to keep the generated normals.
fn controls(ui: &mut Ui, state: &mut State) -> bool {
    for (mode, name, help) in [
        (
            Mode::PickColors,
            "Glow by Colour",
            "A click makes every pixel of that colour glow, in the art that is shown.",
        ),
        (Mode::Brush, "Glow by Brush", "A drag makes the pixels under it glow."),
        (Mode::Relief, "Normals", "Generates a normal image from the art's silhouette and shading."),
    ] {
        ui.selectable_value(&mut state.mode, mode, name).on_hover_text(help);
    }
    ui.separator();
    let mut number = |field: egui::DragValue, name: &str, help: &str| {
        ui.weak(name);
        theme::name_widget(&ui.add(field).on_hover_text(help), name);
    };
    match state.mode {
        Mode::PickColors => number(
            egui::DragValue::new(&mut state.tolerance),
            "Tolerance",
            "How far a colour may differ, from 0 to 255",
        ),
        Mode::Brush => number(
            egui::DragValue::new(&mut state.brush_size).range(1..=32).speed(0.1).suffix(" px"),
            "Size",
            "The brush's width",
        ),
        Mode::Relief => {
            let pixels = |value| {
                egui::DragValue::new(value).range(0.0..=32.0).speed(0.1).max_decimals(1).suffix(" px")
            };
            number(
                pixels(&mut state.relief.bevel),
                "Bevel",
                "The art is rounded off this far inside its silhouette.",
            );
            number(pixels(&mut state.relief.shading), "Shading", "White stands this far in front of black.");
            let applies = ui.button("Keep these Normals").clicked();
            ui.weak("The cursor is the lamp.");
            return applies;
        }
    }
    let mut is_recolored = state.color.is_some();
    ui.checkbox(&mut is_recolored, "Recolour")
        .on_hover_text("Glow in another colour, as a dark window does at night.");
    state.color = is_recolored.then(|| state.color.unwrap_or([255, 205, 110]));
    if let Some(color) = &mut state.color {
        theme::name_widget(&form::byte_color_button(ui, color), "Glow colour");
    }
    ui.weak("The right button erases.");
    false
}

/// The form that says when the glow shows, and how much light it casts.
fn glow_settings(ui: &mut Ui, panel: &mut FormPanel, owner: SurfaceOwner) {
    let Some(old) = owner.settings(panel.session.project()).cloned() else { return };
    if let Some(Changed { value, label }) = ui
        .add_enabled_ui(old.emissive.is_some(), |ui| {
            panel.forms.show_filtered(ui, &old, None, panel.session.atmosphere(), |key| key != "relief")
        })
        .inner
    {
        panel.edit_live(&label, |transaction| {
            tilesets::update_surfaces(transaction, owner, |surfaces| *surfaces = value)
        });
    }
}
