//! The tool in hand, and the gesture that it is in.

use std::sync::Arc;

use super::clip::Clip;
use super::paint::Paint;
use super::session::EditSession;
use super::tools::area::AreaTool;
use super::tools::arrange::ArrangeTool;
use super::tools::draw::DrawTool;
use super::tools::light::LightTool;
use super::tools::place::PlaceTool;
use super::tools::ramp::RampTool;
use super::tools::select::{Pick, SelectTool};
use super::tools::stamp::StampTool;
use super::tools::structure::StructureTool;
use super::tools::zone::ZoneTool;
use super::tools::{Pointer, Preview, Tool, ToolKey};
use crate::model::id::Id;
use crate::model::items::object::Shape;
use crate::model::map::layer::LayerKind;
use crate::model::transform::Turn;

/// A tool that can be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolKind {
    Stamp,
    Area(Paint),
    Ramp,
    Structure,
    Light,
    Zone,
    Select(Pick),
    /// It puts down what was pasted, or a prefab.
    Place,
    /// It selects and moves objects.
    Arrange,
    /// It draws objects of a shape, or with none, sprites.
    Draw(Option<Shape>),
    /// It puts the stamp's tile in the place of another, all over the map.
    Replace,
    /// It drags the active layer's offset.
    Offset,
}

impl ToolKind {
    fn new_tool(self) -> Box<dyn Tool> {
        match self {
            Self::Stamp => Box::<StampTool>::default(),
            Self::Area(paint) => Box::new(AreaTool::new(paint)),
            Self::Ramp => Box::<RampTool>::default(),
            Self::Structure => Box::<StructureTool>::default(),
            Self::Light => Box::<LightTool>::default(),
            Self::Zone => Box::<ZoneTool>::default(),
            Self::Select(pick) => Box::new(SelectTool::new(pick)),
            Self::Place => Box::new(PlaceTool),
            Self::Replace => Box::new(super::tools::replace::ReplaceTool),
            Self::Offset => Box::<super::tools::offset::OffsetTool>::default(),
            Self::Arrange => Box::<ArrangeTool>::default(),
            Self::Draw(shape) => Box::new(DrawTool::new(shape)),
        }
    }

    /// Whether it paints with the stamp.
    pub fn uses_stamp(self) -> bool {
        matches!(self, Self::Stamp | Self::Replace | Self::Draw(None))
            || matches!(self, Self::Area(paint) if paint.uses_stamp())
    }

    fn paints_layer(self) -> bool {
        matches!(self, Self::Stamp | Self::Structure)
            || matches!(self, Self::Area(paint) if paint.is_on_layer())
    }

    pub fn is_for_objects(self) -> bool {
        matches!(self, Self::Arrange | Self::Draw(_))
    }
}

/// The tool in hand.
pub struct Toolbox {
    kind: ToolKind,
    tool: Box<dyn Tool>,
    /// The eraser, while the right button borrows it.
    borrowed: Option<Box<dyn Tool>>,
    /// While a button is down, whether it is the right one.
    gesture: Option<bool>,
    /// The active layer when it was last looked at, and the last one that held tiles.
    layers: [Id; 2],
    /// The form that each brush last had. That of the one in hand comes last.
    forms: Vec<(ToolKind, super::brushes::Form)>,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self::holding(ToolKind::Stamp)
    }
}

impl Toolbox {
    fn holding(kind: ToolKind) -> Self {
        Self {
            kind,
            tool: kind.new_tool(),
            borrowed: None,
            gesture: None,
            layers: Default::default(),
            forms: Vec::new(),
        }
    }

    pub fn kind(&self) -> ToolKind {
        self.kind
    }

    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn choose(&mut self, session: &mut EditSession, kind: ToolKind) {
        self.abort(session);
        (self.kind, self.tool) = (kind, kind.new_tool());
        // After placing objects, a tool for tiles goes back to the layer that was being painted.
        if kind.paints_layer()
            && session.is_on_objects()
            && session.map().settings.layer(self.layers[1]).is_some()
        {
            session.layer = self.layers[1];
        }
    }

    /// Gives a brush that has just been taken the form that it last had.
    pub fn follow_tool(&mut self, session: &mut EditSession) {
        let last = self.forms.pop().map(|(kind, _)| (kind, session.brushes.form));
        self.forms.extend(last);
        let own = self
            .forms
            .iter()
            .position(|(kind, _)| *kind == self.kind)
            .map(|index| self.forms.remove(index).1);
        session.brushes.form = own.unwrap_or(super::brushes::Form::Freehand);
        self.forms.push((self.kind, session.brushes.form));
    }

    /// Takes a tool that suits the active layer, if that has changed to another kind.
    pub fn follow_layer(&mut self, session: &mut EditSession) {
        let is_new =
            std::mem::replace(&mut self.layers[0], session.layer) != session.layer && !self.is_busy();
        match session.active_layer().map(|active| active.layer.kind) {
            Some(LayerKind::Objects) if is_new && self.kind.paints_layer() => {
                self.choose(session, ToolKind::Arrange)
            }
            Some(LayerKind::Tiles) => {
                self.layers[1] = session.layer;
                if is_new && self.kind.is_for_objects() {
                    self.choose(session, ToolKind::Stamp);
                }
            }
            _ => {}
        }
    }

    /// Flips or turns whatever is in hand: what is being placed, the selection, or else the stamp.
    pub fn turn(&self, session: &mut EditSession, turn: Turn) {
        match self.kind {
            ToolKind::Place => {
                session.brushes.clip =
                    session.brushes.clip.take().map(|clip| Arc::unwrap_or_clone(clip).turned(turn).into())
            }
            ToolKind::Select(_) | ToolKind::Arrange | ToolKind::Light | ToolKind::Zone => {
                super::selection::turn(session, turn)
            }
            _ => session.brushes.stamp = session.brushes.stamp.turned(turn),
        }
    }

    /// Takes something in hand, to put down with the next click.
    pub fn hold(&mut self, session: &mut EditSession, clip: Clip) {
        (session.brushes.clip, session.region, session.selection) =
            (Some(clip.into()), Default::default(), None);
        self.choose(session, ToolKind::Place);
    }

    /// Offers the tool a key, and says whether it took it.
    pub fn key(&mut self, session: &mut EditSession, key: ToolKey) -> bool {
        let is_taken = self.tool.key(session, key);
        session.workspace.finish();
        is_taken
    }

    /// Takes back the gesture, and says whether there was one.
    pub fn abort(&mut self, session: &mut EditSession) -> bool {
        let was_busy = self.is_busy();
        if was_busy {
            session.workspace.cancel();
            (self.tool, self.borrowed, self.gesture) = (self.kind.new_tool(), None, None);
        }
        was_busy
    }

    pub fn press(&mut self, session: &mut EditSession, pointer: Pointer) {
        session.workspace.finish();
        if pointer.secondary && pointer.command {
            return select_top_layer(session, pointer);
        }
        if pointer.secondary && session.brushes.right_erases && self.kind == ToolKind::Stamp {
            self.borrowed = Some(ToolKind::Area(Paint::Erase).new_tool());
        }
        self.gesture = Some(pointer.secondary);
        self.borrowed.as_mut().unwrap_or(&mut self.tool).press(session, pointer);
    }

    pub fn drag(&mut self, session: &mut EditSession, pointer: Pointer) {
        if let Some(secondary) = self.gesture {
            self.borrowed.as_mut().unwrap_or(&mut self.tool).drag(session, Pointer { secondary, ..pointer });
        }
    }

    pub fn release(&mut self, session: &mut EditSession, pointer: Pointer) {
        if self.gesture == Some(pointer.secondary) {
            self.drag(session, pointer);
            self.borrowed.take().as_mut().unwrap_or(&mut self.tool).release(session, pointer);
            self.gesture = None;
            session.workspace.finish();
        }
    }

    /// Undoes or redoes a step, and gives its label. During a gesture it only cancels that.
    pub fn step(&mut self, session: &mut EditSession, undoing: bool) -> Option<String> {
        if self.abort(session) {
            return None;
        }
        let map = session.map_name().to_owned();
        let label = session.workspace.step(&map, undoing)?;
        session.drop_what_is_gone();
        Some(label)
    }

    pub fn hint(&self, session: &EditSession) -> &'static str {
        self.borrowed.as_ref().unwrap_or(&self.tool).hint(session)
    }

    pub fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview> {
        self.borrowed.as_ref().unwrap_or(&self.tool).preview(session, pointer)
    }
}

/// Makes active the topmost visible layer that has a tile at the cursor.
fn select_top_layer(session: &mut EditSession, pointer: Pointer) {
    let map = session.map();
    let top = map.settings.all_layers().into_iter().rfind(|nested| {
        let cell = (pointer.point + -nested.offset).cell(map.settings.grid_of(nested.layer));
        nested.visible && map.cells(nested.layer.id).get(cell).tile().is_some()
    });
    session.layer = top.map_or(session.layer, |nested| nested.layer.id);
}
