//! An editor with no window, which tests drive as a designer would.

use super::error::EditResult;
use super::history::transaction::Transaction;
use super::history::workspace::Direction;
use super::notice::Feedback;
use super::notice::Notice;
use super::session::EditSession;
use super::toolbox::Toolbox;
use super::toolbox::tool::Pointer;
use super::toolbox::tool::ToolKind;
use crate::edit::operations::items;
use crate::fixture::{Fixture, MAP};
use crate::format::native;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::collection::MapItem;
use crate::model::map::cell::Cell;
use crate::model::space::{CellPos, WorldPoint};

/// A session and its tools. Positions are given in cells, and the cursor is at the middle of the cell.
pub struct TestEditor {
    pub session: EditSession,
    pub toolbox: Toolbox,
    /// The pointer, whose buttons and modifier keys stay held until a test changes them.
    pub pointer: Pointer,
    /// The last warning or error from a tool.
    pub refusal: Option<String>,
}

impl TestEditor {
    pub fn new(fixture: &Fixture) -> Self {
        Self {
            session: EditSession::new(fixture.loaded(), MAP.into()),
            toolbox: Toolbox::default(),
            pointer: Pointer { reach: 4.0, ..Pointer::default() },
            refusal: None,
        }
    }

    pub fn with_blank_map(width: u32, height: u32) -> Self {
        Self::new(&Fixture::new(width, height))
    }

    /// A new editor that opens the files which this editor saves.
    pub fn reopened(&mut self) -> (Self, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        self.session.workspace.save_as(folder.path()).unwrap();
        let loaded = crate::format::loaded_project::LoadedProject::open(Some(
            &folder.path().join(self.session.map_name()),
        ))
        .unwrap()
        .0;
        assert_eq!(loaded.diagnostics, []);
        (
            Self {
                session: EditSession::new(loaded, self.session.map_name().into()),
                toolbox: Toolbox::default(),
                pointer: self.pointer,
                refusal: None,
            },
            folder,
        )
    }

    pub fn tool(&mut self, kind: ToolKind) -> &mut Self {
        self.toolbox.choose(&mut self.session, kind);
        self
    }

    fn note(&mut self, feedback: Feedback) -> &mut Self {
        let warning = Notice::from_feedback(feedback).filter(|notice| notice.is_warning);
        self.refusal = warning.map(|notice| notice.text).or(self.refusal.take());
        self
    }

    fn move_to(&mut self, x: i32, y: i32) {
        self.pointer.point = WorldPoint::new(x as f32 * 16.0 + 8.0, y as f32 * 16.0 + 8.0);
        self.pointer.ground = self.pointer.point;
    }

    pub fn press_at(&mut self, x: i32, y: i32) -> &mut Self {
        self.move_to(x, y);
        let feedback = self.toolbox.press(&mut self.session, self.pointer);
        self.note(feedback)
    }

    pub fn drag_to(&mut self, x: i32, y: i32) -> &mut Self {
        self.move_to(x, y);
        let feedback = self.toolbox.drag(&mut self.session, self.pointer);
        self.note(feedback)
    }

    pub fn release(&mut self) -> &mut Self {
        let feedback = self.toolbox.release(&mut self.session, self.pointer);
        self.note(feedback)
    }

    pub fn click(&mut self, x: i32, y: i32) -> &mut Self {
        self.press_at(x, y).release()
    }

    pub fn stroke(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.press_at(from.0, from.1).drag_to(to.0, to.1).release()
    }

    pub fn right_stroke(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.pointer.secondary = true;
        self.stroke(from, to).pointer.secondary = false;
        self
    }

    pub fn undo(&mut self) -> &mut Self {
        self.toolbox.step(&mut self.session, Direction::Undo);
        self
    }

    pub fn redo(&mut self) -> &mut Self {
        self.toolbox.step(&mut self.session, Direction::Redo);
        self
    }

    pub fn cell(&self, layer: Id, x: i32, y: i32) -> Cell {
        self.session.map().cells(layer).get(CellPos::new(x, y))
    }

    pub fn count(&self, layer: Id) -> usize {
        self.session.map().cells(layer).cells().count()
    }

    /// The elevations along a row.
    pub fn elevations(&self, y: i32) -> Vec<i32> {
        (0..self.session.map().settings.cells().width as i32)
            .map(|x| self.session.map().ground.get(CellPos::new(x, y)).elevation)
            .collect()
    }

    /// The labels of the map's steps.
    pub fn steps(&self) -> Vec<&str> {
        self.session.workspace.history(&crate::model::change::Document::Map(MAP.into())).labels
    }

    /// What saving would write, for all documents.
    pub fn saved_bytes(&self) -> String {
        let mut bytes = Vec::new();
        for document in self
            .session
            .workspace
            .loaded()
            .documents()
            .into_iter()
            .chain([crate::model::change::Document::Project])
        {
            native::write_document(self.session.project(), &document, &mut bytes).unwrap();
        }
        String::from_utf8(bytes).unwrap()
    }
}

/// Runs an operation on the selected items of one kind.
pub fn edit_selected(
    session: &mut EditSession,
    kind: ItemKind,
    label: &str,
    operation: impl FnOnce(&mut Transaction, &[Id]) -> EditResult,
) {
    let ids = session.selected(kind).to_vec();
    session.edit(label, |transaction| operation(transaction, &ids)).unwrap();
}

pub fn update_selected<T: MapItem>(session: &mut EditSession, label: &str, change: impl FnMut(&mut T)) {
    edit_selected(session, T::KIND, label, |transaction, ids| items::update(transaction, ids, change));
}
