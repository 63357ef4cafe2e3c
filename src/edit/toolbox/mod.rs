//! The [`Tool`](tool::Tool) trait, the parts that tools share, and the [`Toolbox`], which owns the tools and
//! forwards pointer input to them.
//!
//! The folder may use `session`, `commands` and `operations`. Only the `Toolbox` uses `tools`.

pub mod area_tool;
pub mod brush_options;
pub mod item_tool;
pub mod light_handles;
pub mod options;
pub mod outline;
pub mod preview;
pub mod prop_handles;
pub mod tool;

use std::collections::HashMap;
use std::sync::Arc;

use self::options::OptionsBar;
use self::tool::Pointer;
use self::tool::Target;
use self::tool::Tool;
use self::tool::ToolKey;
use self::tool::ToolKind;
use self::tool::Turns;
use super::commands::selection;
use super::tools::{self, arrange, place, stamp, tile_brushes};
use crate::edit::cells::clip::Clip;
use crate::edit::cells::region::Region;
use crate::edit::error::EditResult;
use crate::edit::history::workspace::Direction;
use crate::edit::notice::Feedback;
use crate::edit::session::EditSession;
use crate::edit::session::brushes::Form;
use crate::model::id::Id;
use crate::model::map::layer::LayerKind;
use crate::model::transform::Turn;

/// Owns every tool, and tracks the chosen tool and its current gesture.
pub struct Toolbox {
    /// One of each tool, in the order of [`tools::ALL`].
    tools: Vec<Box<dyn Tool>>,
    kind: ToolKind,
    gesture: Option<Gesture>,
    /// The active layer when [`Self::sync`] last ran.
    last_layer: Id,
    /// The last active layer that held tiles.
    last_tile_layer: Id,
    /// The tool that `Brushes::form` currently belongs to. `forms` has the form that each other tool last had.
    form_owner: ToolKind,
    forms: HashMap<&'static str, Form>,
}

/// A gesture in progress, from the press of a mouse button to its release.
#[derive(Clone, Copy)]
struct Gesture {
    secondary: bool,
    /// The tool that receives the gesture: the chosen tool, or the eraser while the right button erases.
    tool: ToolKind,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tools: tools::ALL.iter().map(|kind| (kind.create)()).collect(),
            kind: stamp::STAMP,
            gesture: None,
            last_layer: Id::default(),
            last_tile_layer: Id::default(),
            form_owner: stamp::STAMP,
            forms: HashMap::new(),
        }
    }
}

impl Toolbox {
    /// The chosen tool.
    pub fn kind(&self) -> ToolKind {
        self.kind
    }

    fn index_of(kind: ToolKind) -> usize {
        tools::ALL.iter().position(|listed| *listed == kind).expect("every tool is in its file's TOOLS")
    }

    fn active_index(&self) -> usize {
        Self::index_of(self.gesture.map_or(self.kind, |gesture| gesture.tool))
    }

    /// The tool that currently receives pointer input.
    pub fn active(&self) -> &dyn Tool {
        &*self.tools[self.active_index()]
    }

    fn active_mut(&mut self) -> &mut dyn Tool {
        let index = self.active_index();
        &mut *self.tools[index]
    }

    /// Whether a mouse button is down in a viewport.
    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn choose(&mut self, session: &mut EditSession, kind: ToolKind) {
        self.abort(session);
        self.active_mut().abort();
        self.kind = kind;
        // Choosing a tile tool while an object layer is active returns to the last active tile layer.
        let has_tile_layer = session.map().settings.layer(self.last_tile_layer).is_some();
        if kind.target == Target::TileLayer && session.is_on_objects() && has_tile_layer {
            session.layer = self.last_tile_layer;
        }
    }

    /// Switches to the Stamp tool, unless the chosen tool paints with the stamp already.
    pub fn choose_for_stamp(&mut self, session: &mut EditSession) {
        if !self.kind.uses_stamp {
            self.choose(session, stamp::STAMP);
        }
    }

    /// Switches to the Place tool with a clip, which the next click pastes.
    pub fn hold(&mut self, session: &mut EditSession, clip: Clip) {
        session.brushes.clip = Some(clip.into());
        session.region = Region::default();
        session.selection = None;
        self.choose(session, place::PLACE);
    }

    /// Updates the toolbox from the session: switches to a tool that suits a newly active layer, and restores the
    /// form that a newly chosen brush last had.
    pub fn sync(&mut self, session: &mut EditSession) {
        let is_new_layer =
            std::mem::replace(&mut self.last_layer, session.layer) != session.layer && !self.is_busy();
        match session.active_layer().map(|active| active.layer.kind) {
            Some(LayerKind::Objects) if is_new_layer && self.kind.target == Target::TileLayer => {
                self.choose(session, arrange::ARRANGE)
            }
            Some(LayerKind::Tiles) => {
                self.last_tile_layer = session.layer;
                if is_new_layer && self.kind.is_for_objects() {
                    self.choose(session, stamp::STAMP);
                }
            }
            _ => {}
        }
        self.forms.insert(std::mem::replace(&mut self.form_owner, self.kind).name, session.brushes.form);
        session.brushes.form = self.forms.get(self.kind.name).copied().unwrap_or(Form::Freehand);
    }

    /// Flips or turns whatever the chosen tool works with: the stamp, the selection or the clip.
    pub fn turn(&self, session: &mut EditSession, turn: Turn) -> EditResult {
        let brushes = &mut session.brushes;
        match self.kind.turns {
            Turns::Stamp => brushes.stamp = brushes.stamp.turned(turn),
            Turns::Clip => {
                brushes.clip = brushes.clip.take().map(|clip| Arc::unwrap_or_clone(clip).turned(turn).into())
            }
            Turns::Selection => return selection::turn(session, turn),
        }
        Ok(())
    }

    /// Passes a key to the active tool. Returns `None` if the tool does not handle the key.
    pub fn key(&mut self, session: &mut EditSession, key: ToolKey) -> Option<Feedback> {
        let feedback = self.active_mut().key(session, key);
        session.workspace.end_gesture();
        feedback
    }

    /// Rolls back the gesture, and returns whether there was one.
    pub fn abort(&mut self, session: &mut EditSession) -> bool {
        let was_busy = self.is_busy();
        if was_busy {
            session.workspace.cancel_gesture();
            self.active_mut().abort();
            self.gesture = None;
        }
        was_busy
    }

    pub fn press(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        session.workspace.end_gesture();
        if pointer.secondary && pointer.command {
            activate_top_layer(session, pointer);
            return Ok(None);
        }
        let borrows_eraser = pointer.secondary && session.brushes.right_erases && self.kind == stamp::STAMP;
        let tool = if borrows_eraser { tile_brushes::ERASER } else { self.kind };
        self.gesture = Some(Gesture { secondary: pointer.secondary, tool });
        self.active_mut().press(session, pointer)
    }

    pub fn drag(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let Some(Gesture { secondary, .. }) = self.gesture else { return Ok(None) };
        self.active_mut().drag(session, Pointer { secondary, ..pointer })
    }

    /// Ends the gesture, which becomes one undo step.
    pub fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        if self.gesture.is_none_or(|gesture| gesture.secondary != pointer.secondary) {
            return Ok(None);
        }
        let dragged = self.drag(session, pointer);
        let released = self.active_mut().release(session, pointer);
        self.gesture = None;
        session.workspace.end_gesture();
        Ok(released?.or(dragged?))
    }

    /// Undoes or redoes a step, and returns its label. During a gesture, only rolls back that gesture.
    pub fn step(&mut self, session: &mut EditSession, direction: Direction) -> Option<String> {
        if self.abort(session) {
            return None;
        }
        session.workspace.end_gesture();
        let returning = session.workspace.returning_map(direction).map(String::from);
        let label = session.workspace.step(direction)?;
        returning.into_iter().for_each(|name| _ = session.open_map(&name));
        session.prune();
        Some(label)
    }

    /// Lays out the chosen tool's options.
    pub fn options(&mut self, bar: &mut dyn OptionsBar, session: &mut EditSession) {
        self.tools[Self::index_of(self.kind)].options(bar, session);
    }
}

/// Makes active the topmost visible layer that has a tile at the cursor.
fn activate_top_layer(session: &mut EditSession, pointer: Pointer) {
    let map = session.map();
    let top = map.settings.all_layers().into_iter().rfind(|nested| {
        let cell = (pointer.point + -nested.offset).cell(map.settings.grid_of(nested.layer));
        nested.visible && map.cells(nested.layer.id).get(cell).tile().is_some()
    });
    session.layer = top.map_or(session.layer, |nested| nested.layer.id);
}
