//! Draws mood zones as boxes, ellipses or outlines, and moves, resizes and reshapes them.

use egui_material_icons::icons;
use glam::Vec2;

use crate::edit::notice::Feedback;
use crate::edit::operations::items;
use crate::edit::session::EditSession;
use crate::edit::toolbox::item_tool::{ItemTool, ItemToolSettings, grip_at};
use crate::edit::toolbox::options::OptionsBar;
use crate::edit::toolbox::outline::{self, OutlineDraft};
use crate::edit::toolbox::preview::Preview;
use crate::edit::toolbox::tool::{Pointer, Tool, ToolGroup, ToolKey, ToolKind, ToolSpec, Turns};
use crate::model::items::collection::ItemKind;
use crate::model::items::mood::{Mood, MoodShape};

pub const TOOLS: &[ToolKind] = &[MOOD];

pub const MOOD: ToolKind = &ToolSpec {
    turns: Turns::Selection,
    shows: Some(ItemKind::Mood),
    ..ToolSpec::new("Mood Zone Tool", icons::ICON_FILTER_DRAMA, (ToolGroup::Effects, 3), || {
        const HINT: &str =
            "Drag to draw a mood zone, with Shift over another · Drag one to move it, or its edge to size it";
        let boxes = ItemTool::new(ItemToolSettings {
            template: |brushes| Mood { shape: brushes.mood_shape, ..new_mood() },
            ..ItemToolSettings::new(HINT)
        });
        Box::new(MoodTool { boxes, outline: OutlineDraft::default(), corner: None })
    })
};

/// A new zone tints the light, so that it shows at once.
fn new_mood() -> Mood {
    Mood { light: Some(Default::default()), ..Mood::default() }
}

struct MoodTool {
    boxes: ItemTool<Mood>,
    outline: OutlineDraft,
    /// The corner of the selected outline that is being dragged.
    corner: Option<usize>,
}

fn add_outline(session: &mut EditSession, corners: Option<Vec<Vec2>>) -> Feedback {
    let Some(corners) = corners else { return Ok(None) };
    let mut mood = new_mood();
    mood.set_corners(&corners);
    let id = session.edit_in_gesture("Add mood zone", |transaction| items::add(transaction, mood))?;
    session.select(ItemKind::Mood, vec![id]);
    Ok(None)
}

impl Tool for MoodTool {
    fn hint(&self, session: &EditSession) -> &'static str {
        if session.brushes.mood_shape == MoodShape::Polygon {
            outline::HINT
        } else {
            self.boxes.hint(session)
        }
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let selected = session
            .last_selected::<Mood>()
            .filter(|mood| mood.shape == MoodShape::Polygon && self.outline.is_empty());
        let is_near = |corner: &Vec2| corner.distance(pointer.ground.to_vec2()) <= pointer.reach;
        self.corner = selected.and_then(|mood| mood.corners().iter().position(is_near));
        let is_free =
            !self.outline.is_empty() || pointer.shift || grip_at::<Mood>(session, pointer).is_none();
        match self.corner {
            Some(_) => {}
            None if session.brushes.mood_shape == MoodShape::Polygon && is_free && !pointer.secondary => {
                self.outline.press(pointer)
            }
            None => return self.boxes.press(session, pointer),
        }
        Ok(None)
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        self.outline.drag(pointer);
        let Some((index, mood)) = self.corner.zip(session.last_selected::<Mood>()) else {
            return self.boxes.drag(session, pointer);
        };
        let (id, mut corners) = (mood.id, mood.corners());
        corners[index] = pointer.ground.to_vec2();
        corners.iter_mut().for_each(|corner| *corner = corner.round());
        session.edit_in_gesture("Reshape mood zone", |transaction| {
            items::update(transaction, &[id], |mood: &mut Mood| mood.set_corners(&corners))
        })?;
        Ok(None)
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        self.corner = None;
        self.boxes.release(session, pointer)?;
        add_outline(session, self.outline.release())
    }

    fn abort(&mut self) {
        self.boxes.abort();
        (self.outline, self.corner) = Default::default();
    }

    fn key(&mut self, session: &mut EditSession, key: ToolKey) -> Option<Feedback> {
        (!self.outline.is_empty()).then(|| add_outline(session, self.outline.key(key)))
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview> {
        if self.outline.is_empty() {
            self.boxes.preview(session, pointer)
        } else {
            Some(self.outline.preview(session, pointer))
        }
    }

    fn options(&mut self, bar: &mut dyn OptionsBar, session: &mut EditSession) {
        bar.label("New zones ");
        bar.choices(
            &mut session.brushes.mood_shape,
            &[
                (MoodShape::Rectangle, "Rectangle", "A drag draws a box."),
                (MoodShape::Ellipse, "Ellipse", "A drag draws the ellipse in a box."),
                (MoodShape::Polygon, "Outline", "A drag paints round an area, and clicks add corners."),
            ],
        );
    }
}
