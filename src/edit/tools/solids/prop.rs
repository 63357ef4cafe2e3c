//! Places 3D models as props, and moves, turns and scales them.

use std::collections::BTreeSet;

use egui_material_icons::icons;

use crate::edit::error::{EditError, EditResult};
use crate::edit::notice::Feedback;
use crate::edit::operations::items;
use crate::edit::operations::maps::models;
use crate::edit::session::EditSession;
use crate::edit::toolbox::light_handles::snapped;
use crate::edit::toolbox::options::{CommandGroup, OptionsBar};
use crate::edit::toolbox::preview::{Preview, closed};
use crate::edit::toolbox::prop_handles::{self, Handle};
use crate::edit::toolbox::tool::{Pointer, Tool, ToolGroup, ToolKind, ToolSpec, Turns};
use crate::model::items::collection::ItemKind;
use crate::model::items::item::Placed;
use crate::model::items::prop::Prop;
use crate::model::mesh::placement::Placement;

pub const PROP: ToolKind = &ToolSpec {
    turns: Turns::Selection,
    shows: Some(ItemKind::Prop),
    ..ToolSpec::new("Model Tool", icons::ICON_DEPLOYED_CODE, (ToolGroup::Effects, 6), || {
        Box::<PropTool>::default()
    })
};

#[derive(Default)]
struct PropTool {
    /// The prop as it was when the button went down, the handle that was grabbed, and the pointer then.
    held: Option<(Prop, Handle, Pointer)>,
    has_moved: bool,
    /// The models in the project's folder. They are listed once, because that reads the disk.
    on_disk: Option<BTreeSet<String>>,
    /// Why the model that was last chosen could not be read.
    failure: Option<String>,
}

/// Makes one of the project's models the next to be placed.
pub fn choose_model(session: &mut EditSession, name: &str) -> EditResult {
    let model = session.edit("Choose model", |transaction| models::fitted_look(transaction, name))?;
    session.brushes.prop = Prop { model, ..Prop::default() };
    Ok(())
}

fn next_prop(session: &EditSession, pointer: Pointer) -> Option<Prop> {
    let mut prop = Some(session.brushes.prop.clone()).filter(|prop| !prop.model.file.is_empty())?;
    prop.set_position(snapped(session, pointer.ground, pointer).into());
    Some(prop)
}

impl Tool for PropTool {
    fn hint(&self, session: &EditSession) -> &'static str {
        match self.held {
            Some(_) => "Ctrl: snap · Esc: cancel",
            None if session.brushes.prop.model.file.is_empty() => {
                "Choose or import a model in the bar above · Drag a prop to move it"
            }
            None => {
                "Click to place the model · Drag it to move, its knob to turn, its ring to scale · Right-click: copy"
            }
        }
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let (id, handle) = match prop_handles::handle_at(session, pointer).filter(|_| !pointer.alt) {
            Some((id, _)) if pointer.secondary => {
                session.brushes.prop = session.map().items.props[&id].clone();
                return Ok(None);
            }
            Some((id, Handle::Body)) if pointer.shift => {
                session.toggle_selected(ItemKind::Prop, id);
                return Ok(None);
            }
            Some(found) => found,
            None if pointer.secondary => {
                session.selection = None;
                return Ok(None);
            }
            None => {
                let prop = next_prop(session, pointer)
                    .ok_or_else(|| EditError::refused("Choose or import a model in the bar above"))?;
                (
                    session.edit_in_gesture("Add prop", |transaction| items::add(transaction, prop))?,
                    Handle::Body,
                )
            }
        };
        if !session.selected(ItemKind::Prop).contains(&id) {
            session.select(ItemKind::Prop, vec![id]);
        }
        self.held = Some((session.map().items.props[&id].clone(), handle, pointer));
        self.has_moved = false;
        Ok(None)
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let Some((held, handle, pressed)) = &self.held else { return Ok(None) };
        self.has_moved |= (pointer.ground - pressed.ground).length() > pointer.reach / 3.0;
        if self.has_moved {
            prop_handles::drag(session, held, *handle, *pressed, pointer)?;
        }
        Ok(None)
    }

    fn release(&mut self, _: &mut EditSession, _: Pointer) -> Feedback {
        self.held = None;
        Ok(None)
    }

    fn abort(&mut self) {
        *self = Self::default();
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview> {
        let grid = session.map_grid();
        match &self.held {
            Some((held, handle, _)) => {
                let now = session.map().items.props.get(&held.id)?;
                let words = if *handle == Handle::Turn {
                    format!("{}°", now.turn)
                } else {
                    format!("{}×", now.model.scale)
                };
                (*handle != Handle::Body).then(|| Preview::caption(grid, words))
            }
            None => {
                let prop = next_prop(session, pointer)
                    .filter(|_| pointer.alt || prop_handles::handle_at(session, pointer).is_none())?;
                let placement = Placement::of_prop(session.project(), session.map(), &prop);
                let base = placement.model.mesh.base.transformed(&placement.matrix());
                Some(Preview { paths: vec![closed(base.footprint().corners())], ..Preview::empty(grid) })
            }
        }
    }

    fn options(&mut self, bar: &mut dyn OptionsBar, session: &mut EditSession) {
        bar.commands(CommandGroup::Models);
        bar.label("New props ");
        let on_disk = self.on_disk.get_or_insert_with(|| session.workspace.loaded().model_names());
        let names = BTreeSet::from_iter(on_disk.iter().chain(session.project().models.keys()));
        let entries = Vec::from_iter(
            names.into_iter().map(|name| (name.clone(), name.trim_start_matches("models/").to_owned())),
        );
        if let Some(name) = bar.pick("New prop's model", 180.0, &session.brushes.prop.model.file, entries) {
            self.failure = choose_model(session, &name).err().map(|error| error.to_string());
        }
        bar.checkbox(
            &mut session.brushes.prop.solid,
            "Blocks walkers",
            "The cells under a new prop's base stop walkers.",
        );
        self.failure.iter().for_each(|failure| bar.label(failure));
    }
}
