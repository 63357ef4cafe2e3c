//! The colour button and its picker: a square and a hue bar, a hex field, swatches and an eyedropper.

use std::sync::Arc;

use egui::{Color32, ColorImage, Id, Mesh, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, vec2};
use egui_material_icons::icons;

use crate::editor::widgets::text_field::committed_text;
use crate::editor::widgets::theme;

const WIDTH: f32 = 208.0;
/// The swatches that every picker starts with. Those that the designer keeps follow them.
const LAMP_COLORS: [([u8; 3], &str); 10] = [
    ([255, 131, 54], "Embers"),
    ([255, 170, 90], "Candle"),
    ([255, 217, 140], "Lantern"),
    ([255, 241, 224], "Halogen"),
    ([255, 255, 255], "White"),
    ([201, 226, 255], "Overcast"),
    ([130, 165, 255], "Moonlight"),
    ([115, 255, 205], "Wisp"),
    ([205, 120, 255], "Magic"),
    ([255, 45, 35], "Alarm"),
];
const MOST_KEPT: usize = 10;

/// The number of the last pass in which a colour was dragged.
#[derive(Clone, Copy)]
struct LastDrag(u64);

/// A running eyedropper: the button that it is for, and the window's picture once that has arrived.
#[derive(Clone)]
struct Eyedropper(Id, Option<Arc<ColorImage>>);

fn slot() -> Id {
    Id::unique("colour picker")
}

/// Whether a colour is being dragged or picked, during which handles would hide the light that it changes.
pub fn is_choosing_color(context: &egui::Context) -> bool {
    let pass = context.cumulative_pass_nr();
    context.data(|data| data.get_temp::<LastDrag>(slot())).is_some_and(|last| last.0 + 1 >= pass)
}

/// The colours that the designer has kept as swatches.
pub fn kept_swatches(context: &egui::Context) -> Vec<[u8; 3]> {
    context.data(|data| data.get_temp(slot())).unwrap_or_default()
}

pub fn keep_swatches(context: &egui::Context, colors: Vec<[u8; 3]>) {
    context.data_mut(|data| _ = data.insert_temp(slot(), colors));
}

fn note_drag(ui: &Ui) {
    let pass = ui.ctx().cumulative_pass_nr();
    ui.data_mut(|data| data.insert_temp(slot(), LastDrag(pass)));
    ui.ctx().request_repaint();
}

/// Draws a colour button. `color` is written only when the designer picks another colour.
pub fn color_button(ui: &mut Ui, color: &mut [f32; 3]) -> Response {
    // A colour that is brighter than white keeps its brightness.
    let peak = color.iter().fold(1.0_f32, |peak, channel| peak.max(*channel));
    let mut bytes = color.map(|channel| (channel / peak * 255.0).round() as u8);
    let response = byte_color_button(ui, &mut bytes);
    if response.changed() {
        // Three decimal places distinguish all 256 byte values, and keep files tidy.
        *color = bytes.map(|byte| (f32::from(byte) * peak / 0.255).round() / 1000.0);
    }
    response
}

/// Like [`color_button`], for a colour of three bytes.
pub fn byte_color_button(ui: &mut Ui, bytes: &mut [u8; 3]) -> Response {
    let old = *bytes;
    let (rect, mut response) = ui.allocate_exact_size(ui.spacing().interact_size, Sense::click());
    ui.painter().rect(
        rect.shrink(1.0),
        2,
        opaque(old),
        ui.style().interact(&response).bg_stroke,
        StrokeKind::Outside,
    );
    let id = response.id;
    egui::Popup::menu(&response)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| picker(ui, id, bytes));
    eyedropper(ui, id, bytes);
    if *bytes != old {
        response.mark_changed();
    }
    response
}

fn opaque([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

fn bytes_of(color: Color32) -> [u8; 3] {
    [color.r(), color.g(), color.b()]
}

fn from_hsv([hue, saturation, value]: [f32; 3]) -> Color32 {
    let pure = [0.0, 2.0, 1.0]
        .map(|third: f32| ((6.0 * (hue + third / 3.0).fract() - 3.0).abs() - 1.0).clamp(0.0, 1.0));
    opaque(pure.map(|channel| (255.0 * value * (1.0 - saturation * (1.0 - channel))).round() as u8))
}

fn to_hsv(bytes: [u8; 3]) -> [f32; 3] {
    egui::ecolor::hsv_from_rgb(bytes.map(|byte| f32::from(byte) / 255.0)).into()
}

fn picker(ui: &mut Ui, id: Id, bytes: &mut [u8; 3]) {
    ui.set_width(WIDTH);
    // Grey has no hue, so the picker remembers where its markers are.
    let remembered =
        ui.data(|data| data.get_temp::<[f32; 3]>(id)).filter(|hsv| bytes_of(from_hsv(*hsv)) == *bytes);
    let mut hsv = remembered.unwrap_or_else(|| to_hsv(*bytes));
    let [hue, saturation, value] = hsv;
    let square = field(ui, "Saturation and brightness", 130.0, [saturation, 1.0 - value], |x, y| {
        from_hsv([hue, x, 1.0 - y])
    });
    let bar = field(ui, "Hue", 14.0, [hue, 0.5], |x, _| from_hsv([x, 1.0, 1.0]));
    if square.is_some() || bar.is_some() {
        hsv = [
            bar.map_or(hue, |at| at.x),
            square.map_or(saturation, |at| at.x),
            square.map_or(value, |at| 1.0 - at.y),
        ];
        *bytes = bytes_of(from_hsv(hsv));
        note_drag(ui);
    }
    ui.data_mut(|data| data.insert_temp(id, hsv));
    let mut kept = kept_swatches(ui.ctx());
    ui.horizontal(|ui| {
        let typed =
            committed_text(ui, "Hex colour", &hex(*bytes), WIDTH - 2.0 * theme::ICON_BUTTON_WIDTH - 8.0);
        if let Some(color) = typed
            .and_then(|text| Color32::from_hex(&format!("#{}", text.trim().trim_start_matches('#'))).ok())
        {
            *bytes = bytes_of(color.to_opaque());
        }
        if theme::icon_button(ui, icons::ICON_COLORIZE, "Pick a colour from the window", None, false)
            .clicked()
        {
            ui.data_mut(|data| data.insert_temp(slot(), Eyedropper(id, None)));
            let context = ui.ctx().clone();
            ui.ctx().request_screenshot(move |picture| {
                context.data_mut(|data| _ = data.insert_temp(slot(), Eyedropper(id, Some(picture))))
            });
            ui.close();
        }
        if theme::icon_button(ui, icons::ICON_ADD, "Keep this colour as a swatch", None, false).clicked()
            && !kept.contains(bytes)
        {
            kept.push(*bytes);
            kept.drain(..kept.len().saturating_sub(MOST_KEPT));
            keep_swatches(ui.ctx(), kept.clone());
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        let lamps = LAMP_COLORS.into_iter().map(|(color, name)| (color, name.to_owned()));
        for (color, name) in lamps.chain(kept.iter().map(|color| (*color, hex(*color)))) {
            let (rect, swatch) = ui.allocate_exact_size(vec2(18.0, 18.0), Sense::click());
            ui.painter().rect_filled(rect, 3, opaque(color));
            theme::name_area(&swatch, &format!("{name} swatch"));
            if swatch.on_hover_text(name).clicked() {
                *bytes = color;
            }
        }
    });
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Draws a gradient with a marker. Returns where it is pressed, as fractions of its size.
fn field(
    ui: &mut Ui,
    name: &str,
    height: f32,
    marker: [f32; 2],
    color_at: impl Fn(f32, f32) -> Color32,
) -> Option<Pos2> {
    const STEPS: u32 = 12;
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::CLICK | Sense::DRAG);
    theme::name_area(&response, name);
    let mut mesh = Mesh::default();
    for index in 0..(STEPS + 1).pow(2) {
        let (column, row) = (index % (STEPS + 1), index / (STEPS + 1));
        let share = vec2(column as f32, row as f32) / STEPS as f32;
        mesh.colored_vertex(rect.lerp_inside(share), color_at(share.x, share.y));
        if column < STEPS && row < STEPS {
            mesh.indices.extend([0, 1, STEPS + 1, 1, STEPS + 1, STEPS + 2].map(|step| index + step));
        }
    }
    ui.painter().add(mesh);
    for stroke in [Stroke::new(3.0, Color32::BLACK), Stroke::new(1.5, Color32::WHITE)] {
        ui.painter().circle_stroke(rect.lerp_inside(egui::Vec2::from(marker)), 5.0, stroke);
    }
    response.interact_pointer_pos().map(|at| ((rect.clamp(at) - rect.min) / rect.size()).to_pos2())
}

/// While this button's eyedropper runs, covers the window and takes the colour that is clicked. Esc cancels.
fn eyedropper(ui: &Ui, id: Id, bytes: &mut [u8; 3]) {
    let Some(Eyedropper(_, picture)) =
        ui.data(|data| data.get_temp::<Eyedropper>(slot())).filter(|own| own.0 == id)
    else {
        return;
    };
    let window = ui.ctx().viewport_rect();
    let area = egui::Area::new(slot()).order(egui::Order::Tooltip).fixed_pos(window.min).constrain(false);
    let is_done = area.show(ui.ctx(), |ui| {
        let cover = ui.allocate_rect(window, Sense::click()).on_hover_cursor(egui::CursorIcon::Crosshair);
        let under = cover.hover_pos().zip(picture.as_ref()).and_then(|(at, picture)| {
            let pixel = at * ui.pixels_per_point();
            Some((at, *picture.pixels.get(pixel.y as usize * picture.width() + pixel.x as usize)?))
        });
        if let Some((at, color)) = under {
            let chip = Rect::from_min_size(at + vec2(14.0, 14.0), vec2(32.0, 32.0));
            ui.painter().rect(chip, 4, color, Stroke::new(2.0, Color32::WHITE), StrokeKind::Outside);
            *bytes = if cover.clicked() { bytes_of(color) } else { *bytes };
        }
        cover.clicked() || cover.secondary_clicked() || ui.input(|input| input.key_pressed(egui::Key::Escape))
    });
    note_drag(ui);
    if is_done.inner {
        ui.data_mut(|data| data.remove::<Eyedropper>(slot()));
    }
}
