//! Draws new objects.

use egui_material_icons::MaterialIcon;
use egui_material_icons::icons;
use glam::{UVec2, Vec2};

use crate::edit::notice::Feedback;
use crate::edit::operations::objects;
use crate::edit::session::EditSession;
use crate::edit::toolbox::options::CommandGroup;
use crate::edit::toolbox::options::OptionsBar;
use crate::edit::toolbox::preview::Preview;
use crate::edit::toolbox::preview::closed;
use crate::edit::toolbox::tool::Listing;
use crate::edit::toolbox::tool::Pointer;
use crate::edit::toolbox::tool::Target;
use crate::edit::toolbox::tool::Tool;
use crate::edit::toolbox::tool::ToolGroup;
use crate::edit::toolbox::tool::ToolKey;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::toolbox::tool::ToolSpec;
use crate::model::items::collection::ItemKind;
use crate::model::items::object::{NPC, Object, ObjectSprite, ObjectText, PLAYER_START, Shape};
use crate::model::project::Project;
use crate::model::space::WorldPoint;

pub const TOOLS: &[ToolKind] = &[POINT, RECTANGLE, ELLIPSE, POLYGON, SPRITE, TEXT];

pub const POINT: ToolKind = &ToolSpec {
    keys: &["I"],
    listing: Listing::Toolbar,
    ..draw_tool("Point Object", icons::ICON_LOCATION_ON, 2, || DrawTool::boxed(Some(Shape::Point)))
};
pub const RECTANGLE: ToolKind = &ToolSpec {
    keys: &["R"],
    ..draw_tool("Rectangle Object", icons::ICON_RECTANGLE, 3, || DrawTool::boxed(Some(Shape::Rectangle)))
};
pub const ELLIPSE: ToolKind = &ToolSpec {
    keys: &["C"],
    ..draw_tool("Ellipse Object", icons::ICON_CIRCLE, 4, || DrawTool::boxed(Some(Shape::Ellipse)))
};
pub const POLYGON: ToolKind = &ToolSpec {
    keys: &["P"],
    ..draw_tool("Polygon Object", icons::ICON_POLYLINE, 5, || DrawTool::boxed(Some(Shape::Polygon)))
};
pub const SPRITE: ToolKind = &ToolSpec {
    keys: &["T"],
    uses_stamp: true,
    ..draw_tool("Sprite Object", icons::ICON_IMAGE, 6, || DrawTool::boxed(None))
};
pub const TEXT: ToolKind = &draw_tool("Text Object", icons::ICON_TITLE, 7, || {
    Box::new(DrawTool { shape: Some(Shape::Rectangle), points: Vec::new(), has_text: true })
});

/// The spec of a drawing tool, which is listed in the menu only. The options bar of every object tool has a button
/// for each shape, so the toolbar needs just one drawing tool.
const fn draw_tool(
    name: &'static str,
    icon: MaterialIcon,
    rank: u8,
    create: fn() -> Box<dyn Tool>,
) -> ToolSpec {
    ToolSpec {
        listing: Listing::Menu,
        target: Target::ObjectLayer,
        shows: Some(ItemKind::Object),
        ..ToolSpec::new(name, icon, (ToolGroup::Objects, rank), create)
    }
}

/// Draws objects of one shape, or if `shape` is `None`, sprites of the stamp's first tile.
struct DrawTool {
    shape: Option<Shape>,
    /// A box's first corner, or a polygon's corners so far.
    points: Vec<Vec2>,
    has_text: bool,
}

/// Rounds to a whole pixel, or while snapping, to `share` of the way into a cell. Ctrl toggles snapping.
pub fn snapped(session: &EditSession, point: Vec2, share: Vec2, pointer: Pointer) -> Vec2 {
    let size = session.map().settings.tile_size();
    if session.brushes.snaps == pointer.command {
        point.round()
    } else {
        ((point / size - share).round() + share) * size
    }
}

impl DrawTool {
    fn boxed(shape: Option<Shape>) -> Box<dyn Tool> {
        Box::new(Self { shape, points: Vec::new(), has_text: false })
    }

    /// The object that would be added if the gesture ended at `pointer`.
    fn object(&self, session: &EditSession, pointer: Pointer) -> Option<Object> {
        let (cursor, size) = (pointer.ground.to_vec2(), session.map().settings.tile_size());
        let at = |place: Vec2| Object {
            x: place.x,
            y: place.y,
            shape: self.shape.unwrap_or(Shape::Rectangle),
            ..Object::default()
        };
        let corner = snapped(session, cursor, Vec2::ZERO, pointer);
        Some(match self.shape {
            None => {
                let (tile, (cell, _)) = (
                    session.brushes.stamp.tiles().next()?,
                    session.brushes.stamp.at(Default::default(), Default::default()).next()?,
                );
                let art =
                    session.project().cutout(tile).map_or(size, |cutout| UVec2::from(cutout.size).as_vec2());
                let sprite = ObjectSprite {
                    tile,
                    flip_x: cell.orientation().flip_x,
                    flip_y: cell.orientation().flip_y,
                    ..ObjectSprite::default()
                };
                Object {
                    size: art.into(),
                    sprite: Some(sprite),
                    ..at(snapped(session, cursor + art * Vec2::new(-0.5, 0.5), Vec2::ZERO, pointer))
                }
            }
            Some(Shape::Point) => {
                let to_feet = Vec2::Y * size / 2.0
                    * f32::from([NPC, PLAYER_START].contains(&session.brushes.object_type.as_str()));
                at(snapped(session, cursor, Vec2::splat(0.5), pointer) + to_feet)
            }
            Some(Shape::Rectangle | Shape::Ellipse) => {
                let first = self.points.first().copied().unwrap_or(corner);
                let step = if pointer.shift {
                    (corner - first).signum() * (corner - first).abs().max_element()
                } else {
                    corner - first
                };
                // Where a snapped drag has no width or no height, the shape takes that of the cell under the cursor.
                let is_flat = step.abs().cmplt(Vec2::ONE);
                let cell = pointer.ground.cell(size).corner(size).to_vec2();
                let text = ObjectText {
                    words: "Text".into(),
                    letters: (0.75 * size.y).round(),
                    ..ObjectText::default()
                };
                let usual = if self.has_text { size * Vec2::new(6.0, 1.0) } else { size };
                Object {
                    size: Vec2::select(is_flat, usual, step.abs()).into(),
                    text: self.has_text.then_some(text),
                    ..at(Vec2::select(is_flat, cell, first.min(first + step)))
                }
            }
            Some(Shape::Polygon | Shape::Polyline) => {
                let first = self.points.first().copied().unwrap_or(corner);
                Object {
                    points: self
                        .points
                        .iter()
                        .chain([&corner])
                        .map(|point| (*point - first).into())
                        .collect(),
                    ..at(first)
                }
            }
        })
    }

    fn finish_line(&mut self, session: &mut EditSession, shape: Shape) -> Feedback {
        let points = std::mem::take(&mut self.points);
        let [first, _, ..] = *points else { return Ok(None) };
        let points = points.iter().map(|point| (*point - first).into()).collect();
        add(session, Object { x: first.x, y: first.y, shape, points, ..Object::default() })
    }

    fn draws_lines(&self) -> bool {
        matches!(self.shape, Some(Shape::Polygon | Shape::Polyline))
    }
}

impl Tool for DrawTool {
    fn hint(&self, _: &EditSession) -> &'static str {
        match self.shape {
            None => "Click to place the stamp's tile as a sprite · Ctrl: toggle snapping",
            Some(Shape::Point) => "Click to place it · Ctrl: toggle snapping · S: select and move",
            Some(Shape::Rectangle | Shape::Ellipse) => {
                "Drag it out · Shift: square · Ctrl: toggle snapping · S: select and move"
            }
            Some(_) => {
                "Click each corner · The first one or Enter: close it · Right-click: leave it open · Backspace: drop one"
            }
        }
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let corner = snapped(session, pointer.ground.to_vec2(), Vec2::ZERO, pointer);
        let closes = self.points.len() > 2 && self.points[0].distance(corner) <= pointer.reach;
        match self.draws_lines() {
            true if pointer.secondary => return self.finish_line(session, Shape::Polyline),
            true if closes => return self.finish_line(session, Shape::Polygon),
            true => self.points.extend((self.points.last() != Some(&corner)).then_some(corner)),
            false => self.points = vec![corner],
        }
        Ok(None)
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        if self.draws_lines() {
            return Ok(None);
        }
        let object = self.object(session, pointer).filter(|_| !pointer.secondary);
        self.points.clear();
        object.map_or(Ok(None), |object| add(session, object))
    }

    fn abort(&mut self) {
        self.points.clear();
    }

    fn key(&mut self, session: &mut EditSession, key: ToolKey) -> Option<Feedback> {
        if !self.draws_lines() || self.points.is_empty() {
            return None;
        }
        match key {
            ToolKey::Finish => {
                let shape = self.shape.filter(|_| self.points.len() > 2).unwrap_or(Shape::Polyline);
                return Some(self.finish_line(session, shape));
            }
            ToolKey::Back => drop(self.points.pop()),
            ToolKey::Cancel => self.points.clear(),
        }
        Some(Ok(None))
    }

    fn options(&mut self, bar: &mut dyn OptionsBar, session: &mut EditSession) {
        if self.shape.is_none() {
            bar.commands(CommandGroup::Turn);
        }
        object_options(bar, session, self.shape.is_none());
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview> {
        let object = Object { kind: session.brushes.object_type.clone(), ..self.object(session, pointer)? };
        let path: Vec<WorldPoint> =
            if self.draws_lines() { object.outline() } else { closed(object.outline()) };
        Some(Preview { paths: vec![path], ..Preview::empty(session.map_grid()) })
    }
}

/// Adds an object of the brushes' type, selects it, and makes its layer active.
fn add(session: &mut EditSession, object: Object) -> Feedback {
    let object = Object { kind: session.brushes.object_type.clone(), ..object };
    let layer = session.layer;
    let id = session.edit("Add object", |transaction| objects::add(transaction, layer, object))?;
    session.layer = session.map().items.objects[&id].layer;
    session.select(ItemKind::Object, vec![id]);
    Ok(None)
}

/// Each object type's name with its label, starting with the entry for no type.
pub fn type_choices(project: &Project) -> Vec<(String, String)> {
    let types = project.object_types().map(|kind| (kind.name.clone(), kind.name.clone()));
    [(String::new(), "No type".into())].into_iter().chain(types).collect()
}

/// The tool that draws the shape of an object type.
pub fn tool_for_type(project: &Project, name: &str) -> Option<ToolKind> {
    Some(match project.object_type(name)?.shape {
        Shape::Point => POINT,
        Shape::Rectangle => RECTANGLE,
        Shape::Ellipse => ELLIPSE,
        Shape::Polygon | Shape::Polyline => POLYGON,
    })
}

/// The options of every object tool. Choosing a type also switches to the tool for its shape, except while
/// drawing sprites, which can be of any type.
pub(super) fn object_options(bar: &mut dyn OptionsBar, session: &mut EditSession, draws_sprites: bool) {
    bar.commands(CommandGroup::ObjectShapes);
    bar.label("New objects ");
    if let Some(name) =
        bar.pick("New object's type", 130.0, &session.brushes.object_type, type_choices(session.project()))
    {
        if let Some(tool) = tool_for_type(session.project(), &name).filter(|_| !draws_sprites) {
            bar.choose_tool(tool.name);
        }
        session.brushes.object_type = name;
    }
    bar.gap();
    bar.checkbox(&mut session.brushes.snaps, "Snap to cells", "");
}
