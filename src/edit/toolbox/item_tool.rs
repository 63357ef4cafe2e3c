//! A reusable tool that places, moves and resizes any kind of item that is not on a layer.

use glam::BVec2;
use glam::Vec2;

use super::options::OptionsBar;
use super::preview::Preview;
use super::tool::Pointer;
use super::tool::Tool;
use crate::edit::notice::Feedback;
use crate::edit::operations::items;
use crate::edit::session::EditSession;
use crate::edit::session::brushes::Brushes;
use crate::model::id::Id;
use crate::model::items::collection::MapItem;
use crate::model::items::item::Item;
use crate::model::space::WorldPoint;
use crate::model::space::WorldRect;

/// The edges of an item that follow the cursor: west and north, then east and south.
pub type Grip = [BVec2; 2];
/// All four edges follow the cursor, which moves the item.
pub const WHOLE: Grip = [BVec2::TRUE; 2];
const FAR_CORNER: Grip = [BVec2::FALSE, BVec2::TRUE];

/// The rectangle that an item can be grabbed in. An item with no extent is grabbed near its position.
fn grab_area(item: &impl Item, pointer: Pointer) -> WorldRect {
    item.extent().unwrap_or(WorldRect::around(item.position(), pointer.reach))
}

/// The item and grip under the cursor: an edge or a corner of the selected item, or else the smallest item there.
pub fn grip_at<T: MapItem>(session: &EditSession, pointer: Pointer) -> Option<(Id, Grip)> {
    let at = pointer.ground;
    let holds = |area: WorldRect| area.overlaps(WorldRect::around(at, 0.01));
    if let Some(item) = session.last_selected::<T>()
        && let Some(area) = item.extent().filter(|area| holds(area.grown(pointer.reach)))
    {
        // The edge handles shrink on a small item, so that its middle can still be grabbed to move it.
        let reach = (area.size() / 4.0).min(Vec2::splat(pointer.reach));
        let grip = [(at - area.min).cmple(reach), (area.max - at).cmple(reach)];
        if grip[0].any() || grip[1].any() {
            return Some((item.id(), grip));
        }
    }
    let under = T::all(&session.map().items).values().filter(|item| holds(grab_area(*item, pointer)));
    under
        .min_by(|a, b| a.size().element_product().total_cmp(&b.size().element_product()))
        .map(|item| (item.id(), WHOLE))
}

/// The tool for one kind of item. An item with an extent is dragged out; any other is placed with a click.
pub struct ItemTool<T> {
    settings: ItemToolSettings<T>,
    held: Option<Held<T>>,
}

/// The parts of an [`ItemTool`] that differ between kinds of item.
pub struct ItemToolSettings<T> {
    /// The hint while no button is down.
    pub hint: &'static str,
    /// Makes the next item from the brushes. The tool then sets the item's position, size and id.
    pub template: fn(&Brushes) -> T,
    /// Copies an item's settings to the brushes, for a right-click.
    pub pick_up: fn(&T, &mut Brushes),
    pub options: fn(&mut dyn OptionsBar, &mut EditSession),
}

impl<T: Default> ItemToolSettings<T> {
    /// The settings for a tool that places default items and has no options.
    pub fn new(hint: &'static str) -> Self {
        Self { hint, template: |_| T::default(), pick_up: |_, _| {}, options: |_, _| {} }
    }
}

struct Held<T> {
    /// The item as it was when the button went down.
    item: T,
    /// Whether the item has yet to be added to the map.
    is_new: bool,
    grip: Grip,
    pressed_at: WorldPoint,
    has_moved: bool,
}

/// Rounds to a whole pixel, or with Ctrl, to the corner of a cell.
fn snapped(session: &EditSession, point: Vec2, pointer: Pointer) -> Vec2 {
    let step = if pointer.command { session.map().settings.tile_size() } else { Vec2::ONE };
    (point / step).round() * step
}

impl<T: MapItem> ItemTool<T> {
    pub fn new(settings: ItemToolSettings<T>) -> Self {
        Self { settings, held: None }
    }
}

impl<T: MapItem> Held<T> {
    /// The item with its grabbed edges moved by `step`.
    fn dragged(&self, session: &EditSession, step: Vec2, pointer: Pointer) -> T {
        let corners = [self.item.position().to_vec2(), self.item.position().to_vec2() + self.item.size()];
        let [first, second] = [0, 1].map(|side| {
            Vec2::select(self.grip[side], snapped(session, corners[side] + step, pointer), corners[side])
        });
        let mut item = self.item.clone();
        if self.grip == WHOLE {
            item.set_position(first.into());
        } else {
            item.set_position(first.min(second).into());
            item.set_size((second - first).abs().max(Vec2::ONE));
        }
        item
    }

    /// Writes the item into the map, and selects it.
    fn write(&mut self, session: &mut EditSession, item: T) -> Feedback {
        let verb = if self.is_new {
            "Add"
        } else if self.grip == WHOLE {
            "Move"
        } else {
            "Size"
        };
        let label = format!("{verb} {}", T::NOUN);
        if self.is_new {
            let id = session.edit_in_gesture(&label, |transaction| items::add(transaction, item))?;
            self.item.set_identity(id, T::all(&session.map().items)[&id].order());
            self.is_new = false;
        } else {
            session.edit_in_gesture(&label, |transaction| {
                items::update(transaction, &[item.id()], |old: &mut T| old.clone_from(&item))
            })?;
        }
        session.select(T::KIND, vec![self.item.id()]);
        Ok(None)
    }
}

impl<T: MapItem> Tool for ItemTool<T> {
    fn hint(&self, _: &EditSession) -> &'static str {
        if self.held.is_some() { "Ctrl: snap to cells · Esc: cancel" } else { self.settings.hint }
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let hold =
            |item, is_new, grip| Held { item, is_new, grip, pressed_at: pointer.ground, has_moved: false };
        if let Some((id, grip)) = grip_at::<T>(session, pointer).filter(|_| !pointer.shift) {
            let item = T::all(&session.map().items)[&id].clone();
            if pointer.secondary {
                (self.settings.pick_up)(&item, &mut session.brushes);
            } else {
                session.select(T::KIND, vec![id]);
                self.held = Some(hold(item, false, grip));
            }
            return Ok(None);
        }
        session.selection = None;
        if pointer.secondary {
            return Ok(None);
        }
        items::check_room(session.map(), T::KIND, 1)?;
        let mut item = (self.settings.template)(&session.brushes);
        item.set_position(snapped(session, pointer.ground.to_vec2(), pointer).into());
        item.set_size(Vec2::ZERO);
        if item.extent().is_some() {
            self.held = Some(hold(item, true, FAR_CORNER));
            return Ok(None);
        }
        self.held.insert(hold(item.clone(), true, WHOLE)).write(session, item)
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) -> Feedback {
        let Some(held) = &mut self.held else { return Ok(None) };
        let step = pointer.ground - held.pressed_at;
        held.has_moved |= step.length() > pointer.reach / 3.0;
        if !held.has_moved {
            return Ok(None);
        }
        let item = held.dragged(session, step, pointer);
        held.write(session, item)
    }

    fn release(&mut self, _: &mut EditSession, _: Pointer) -> Feedback {
        self.abort();
        Ok(None)
    }

    fn abort(&mut self) {
        self.held = None;
    }

    fn preview(&self, session: &EditSession, _: Pointer) -> Option<Preview> {
        let held = self.held.as_ref().filter(|held| !held.is_new && held.item.extent().is_some())?;
        let size = T::all(&session.map().items).get(&held.item.id())?.size();
        Some(Preview::caption(session.map_grid(), format!("{} × {} px", size.x, size.y)))
    }

    fn options(&mut self, bar: &mut dyn OptionsBar, session: &mut EditSession) {
        (self.settings.options)(bar, session);
    }
}
