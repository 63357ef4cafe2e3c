//! The tool in hand, and the gesture that it is in.

use super::desk::Desk;
use super::paint::Paint;
use super::tools::area::AreaTool;
use super::tools::light::LightTool;
use super::tools::ramp::RampTool;
use super::tools::stamp::StampTool;
use super::tools::structure::StructureTool;
use super::tools::zone::ZoneTool;
use super::tools::{Pointer, Preview, Tool};

/// A tool that can be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolKind {
    Stamp,
    Area(Paint),
    Ramp,
    Structure,
    Light,
    Zone,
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
        }
    }

    /// Whether it paints with the stamp.
    pub fn uses_stamp(self) -> bool {
        matches!(self, Self::Stamp | Self::Area(Paint::Tiles))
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
}

impl Default for Toolbox {
    fn default() -> Self {
        Self::holding(ToolKind::Stamp)
    }
}

impl Toolbox {
    fn holding(kind: ToolKind) -> Self {
        Self { kind, tool: kind.new_tool(), borrowed: None, gesture: None }
    }

    pub fn kind(&self) -> ToolKind {
        self.kind
    }

    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn choose(&mut self, desk: &mut Desk, kind: ToolKind) {
        self.abort(desk);
        *self = Self::holding(kind);
    }

    /// Takes back the gesture, and says whether there was one.
    pub fn abort(&mut self, desk: &mut Desk) -> bool {
        let was_busy = self.is_busy();
        if was_busy {
            desk.workspace.cancel();
            *self = Self::holding(self.kind);
        }
        was_busy
    }

    pub fn press(&mut self, desk: &mut Desk, pointer: Pointer) {
        desk.workspace.finish();
        if pointer.secondary && pointer.command {
            return select_top_layer(desk, pointer);
        }
        if pointer.secondary && desk.brushes.right_erases && self.kind == ToolKind::Stamp {
            self.borrowed = Some(ToolKind::Area(Paint::Erase).new_tool());
        }
        self.gesture = Some(pointer.secondary);
        self.borrowed.as_mut().unwrap_or(&mut self.tool).press(desk, pointer);
    }

    pub fn drag(&mut self, desk: &mut Desk, pointer: Pointer) {
        if let Some(secondary) = self.gesture {
            self.borrowed.as_mut().unwrap_or(&mut self.tool).drag(desk, Pointer { secondary, ..pointer });
        }
    }

    pub fn release(&mut self, desk: &mut Desk, pointer: Pointer) {
        if self.gesture == Some(pointer.secondary) {
            self.drag(desk, pointer);
            self.borrowed.take().as_mut().unwrap_or(&mut self.tool).release(desk, pointer);
            self.gesture = None;
            desk.workspace.finish();
        }
    }

    /// Undoes or redoes a step, and gives its label. During a gesture it only cancels that.
    pub fn step(&mut self, desk: &mut Desk, undoing: bool) -> Option<String> {
        if self.abort(desk) {
            return None;
        }
        let map = desk.map_name().to_owned();
        let label = desk.workspace.step(&map, undoing)?;
        desk.drop_what_is_gone();
        Some(label)
    }

    pub fn hint(&self, desk: &Desk) -> &'static str {
        self.borrowed.as_ref().unwrap_or(&self.tool).hint(desk)
    }

    pub fn preview(&self, desk: &Desk, pointer: Pointer) -> Option<Preview> {
        self.borrowed.as_ref().unwrap_or(&self.tool).preview(desk, pointer)
    }
}

/// Makes active the topmost visible layer that has a tile at the cursor.
fn select_top_layer(desk: &mut Desk, pointer: Pointer) {
    let map = desk.map();
    let top = map.settings.all_layers().into_iter().rfind(|nested| {
        let cell = (pointer.point + -nested.offset).cell(map.settings.grid_of(nested.layer));
        nested.visible && map.cells(nested.layer.id).get(cell).tile().is_some()
    });
    desk.layer = top.map_or(desk.layer, |nested| nested.layer.id);
}
