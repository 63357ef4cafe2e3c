//! A histogram and a waveform of the viewport's picture.

use egui::{Color32, ColorImage, Sense, Stroke, TextureHandle, TextureOptions, Ui};
use image::RgbaImage;

use crate::editor::viewport::view_state::ViewState;
use crate::editor::widgets::graphics::Graphics;
use crate::editor::widgets::live_picture::WHOLE;
use crate::editor::widgets::theme;
use crate::render::capture::read_back;

/// The number of levels in each scope, and the number of columns and rows sampled from the picture.
const SIDE: usize = 128;

/// The textures of the two scopes, and the viewport index and frame number that they were computed from.
#[derive(Default)]
pub struct State(Option<([TextureHandle; 2], (usize, u64))>);

/// Counts, for each sampled column of a picture and each level, the pixels with that level of red, green and blue.
pub fn waveform(picture: &RgbaImage) -> Vec<[[u32; 3]; SIDE]> {
    let spread = |step: usize, side: u32| (2 * step as u32 + 1) * side / (2 * SIDE as u32);
    let column = |x: usize| {
        let mut levels = [[0; 3]; SIDE];
        for y in 0..SIDE {
            let pixel = picture.get_pixel(spread(x, picture.width()), spread(y, picture.height()));
            (0..3).for_each(|channel| levels[usize::from(pixel[channel]) * SIDE / 256][channel] += 1);
        }
        levels
    };
    (0..SIDE).map(column).collect()
}

fn scopes(picture: &RgbaImage) -> [ColorImage; 2] {
    let columns = waveform(picture);
    let totals: Vec<[u32; 3]> = (0..SIDE)
        .map(|level| [0, 1, 2].map(|channel| columns.iter().map(|column| column[level][channel]).sum()))
        .collect();
    // A square-root scale stops one large area of flat colour from dwarfing the other levels.
    let height = |count: u32| {
        (count as f32 / totals.as_flattened().iter().copied().max().unwrap_or(1) as f32).sqrt() * SIDE as f32
    };
    let heights: Vec<[f32; 3]> = totals.iter().map(|total| total.map(height)).collect();
    let drawn = |light: &dyn Fn(usize, usize, usize) -> f32| {
        let pixels = (0..SIDE * SIDE).map(|index| {
            theme::color(
                [0, 1, 2].map(|channel| 0.085 + light(index % SIDE, SIDE - 1 - index / SIDE, channel)),
            )
        });
        ColorImage::new([SIDE; 2], pixels.collect())
    };
    [
        drawn(&|x, up, channel| 0.7 * f32::from(heights[x][channel] > up as f32)),
        drawn(&|x, up, channel| (columns[x][up][channel] as f32 / 10.0).sqrt()),
    ]
}

pub fn show(ui: &mut Ui, state: &mut State, view: &ViewState, graphics: &Graphics) {
    let (screen, state) = (&view.active_viewport().screen, &mut state.0);
    let now = (view.active, screen.frames);
    if state.as_ref().is_none_or(|(_, of)| *of != now)
        && let Some(Ok(picture)) =
            screen.picture.texture().map(|texture| read_back(&graphics.renderer.gpu, texture))
    {
        *state = Some((
            scopes(&picture).map(|scope| ui.ctx().load_texture("scope", scope, TextureOptions::LINEAR)),
            now,
        ));
    }
    let Some((textures, _)) = state else { return theme::empty(ui, "The scopes read the viewport.") };
    let room = ui.available_rect_before_wrap();
    let (first, second) = if room.width() > room.height() {
        room.split_left_right_at_fraction(0.5)
    } else {
        room.split_top_bottom_at_fraction(0.5)
    };
    for (texture, rect, name, help) in [
        (
            &textures[0],
            first.shrink(2.0),
            "Histogram",
            "How many pixels have each level of red, green and blue, from black on the left.",
        ),
        (
            &textures[1],
            second.shrink(2.0),
            "Waveform",
            "The levels in each column of the picture, from black at the bottom.",
        ),
    ] {
        ui.painter().image(texture.id(), rect, WHOLE, Color32::WHITE);
        for quarter in [0.25, 0.5, 0.75] {
            let ends = [0.0, 1.0].map(|end| {
                rect.lerp_inside(if name == "Waveform" {
                    egui::vec2(end, quarter)
                } else {
                    egui::vec2(quarter, end)
                })
            });
            ui.painter().line_segment(ends, Stroke::new(1.0, Color32::from_white_alpha(24)));
        }
        theme::name_area(
            &ui.allocate_rect(rect, Sense::hover()).on_hover_text(format!("{name}. {help}")),
            name,
        );
    }
}
