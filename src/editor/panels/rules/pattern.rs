//! A rule's pattern, as a grid of cells to click.

use egui::{Align2, Color32, FontId, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::edit::session::EditSession;
use crate::editor::widgets::textures::Textures;
use crate::editor::widgets::theme;
use crate::model::rules::{Condition, PATTERN_REACH, RuleSet};

/// What a click asks a cell to hold, or not to hold.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Subject {
    #[default]
    Anything,
    /// Any tile of the stamp.
    Stamp,
    Value(i32),
}

const LARGEST_CELL: f32 = 26.0;

/// Draws the pattern, and changes it where it is clicked. The grid grows by a ring when its outer ring is used.
pub fn show(
    ui: &mut Ui,
    pattern: &mut Vec<Condition>,
    subject: &mut Subject,
    (session, set): (&EditSession, &RuleSet),
    textures: &mut Textures,
) {
    let mut subjects = vec![(Subject::Anything, "Anything".to_owned())];
    subjects.extend(set.values.is_empty().then(|| (Subject::Stamp, "The stamp's tiles".into())));
    subjects.extend(set.values.iter().map(|own| (Subject::Value(own.value), own.name.clone())));
    if subjects.iter().all(|(own, _)| own != subject) {
        *subject = Subject::Anything;
    }
    crate::editor::widgets::form::labelled(ui, theme::label("Look for"), |ui| {
        theme::choose(ui, "Look for", ui.available_width(), subject, subjects)
    });

    let used = pattern.iter().flat_map(|own| own.at).map(|step| i32::from(step).abs()).max().unwrap_or(0);
    let reach = (used + 1).min(PATTERN_REACH) as i8;
    let count = f32::from(2 * reach + 1);
    let side = (ui.available_width() / count).min(LARGEST_CELL).floor();
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), side * count), Sense::hover());
    for at in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| [x, y])) {
        let room = Rect::from_center_size(
            area.center() + Vec2::from(at.map(f32::from)) * side,
            Vec2::splat(side - 2.0),
        );
        let response = ui.interact(room, ui.scope_id().with(at), Sense::CLICK);
        theme::name_area(&response, &format!("Pattern cell {}, {}", at[0], at[1]));
        paint(ui, room, pattern.iter().find(|own| own.at == at), (session, set), textures);
        if at == [0; 2] || response.hovered() {
            ui.painter().rect_stroke(room, 2, Stroke::new(1.5, theme::ACCENT), StrokeKind::Inside);
        }
        if response.clicked() || response.secondary_clicked() {
            let mut new = Condition { at, not: response.secondary_clicked(), ..Condition::default() };
            match *subject {
                Subject::Anything => {}
                Subject::Stamp => new.tiles = session.brushes.stamp.tiles().collect(),
                Subject::Value(value) => new.values = vec![value],
            }
            let is_repeat = pattern.contains(&new);
            pattern.retain(|own| own.at != at);
            pattern.extend((!is_repeat).then_some(new));
        }
        response
            .on_hover_text("Click: it must be here. Right-click: it must not. The same again: either way.");
    }
}

fn paint(
    ui: &Ui,
    room: Rect,
    condition: Option<&Condition>,
    (session, set): (&EditSession, &RuleSet),
    textures: &mut Textures,
) {
    let painter = ui.painter();
    let value = condition.and_then(|own| set.values.iter().find(|named| own.values.contains(&named.value)));
    painter.rect_filled(
        room,
        2,
        value.map_or(theme::CANVAS_BACKGROUND, |named| theme::color(named.color.to_vec3())),
    );
    let Some(condition) = condition else { return };
    if let Some(art) = condition.tiles.first().and_then(|tile| session.project().cutout(*tile)) {
        textures.fit(painter, &art, room);
    } else if value.is_none() {
        painter.rect_filled(room, 2, Color32::from_gray(110));
        painter.text(room.center(), Align2::CENTER_CENTER, "?", FontId::proportional(13.0), Color32::WHITE);
    }
    for line in [[room.left_top(), room.right_bottom()], [room.left_bottom(), room.right_top()]]
        .into_iter()
        .filter(|_| condition.not)
    {
        painter.line_segment(line, Stroke::new(2.0, theme::ERROR));
    }
}
