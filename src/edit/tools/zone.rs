//! Draws particle zones, and moves and resizes them.

use glam::{BVec2, Vec2};

use super::{Pointer, Preview, Tool};
use crate::edit::session::{EditSession, Selection, random_id};
use crate::edit::swap::Edit;
use crate::model::id::Id;
use crate::model::items::item::next_order;
use crate::model::items::zone::Zone;
use crate::model::space::{WorldPoint, WorldRect};

/// The edges of a zone that follow the cursor: west and north, then east and south. All four move it.
pub type Grip = [BVec2; 2];
pub const WHOLE: Grip = [BVec2::TRUE; 2];

/// What is under the cursor: an edge or a corner of the selected zone, or else the smallest zone there.
pub fn grip_at(session: &EditSession, pointer: Pointer) -> Option<(Id, Grip)> {
    let (zones, at) = (&session.map().items.zones, pointer.ground);
    let holds = |zone: &Zone, reach: f32| zone.area().grown(reach).overlaps(WorldRect::around(at, 0.01));
    if let Some(Selection::Zone(id)) = session.selection
        && let Some(zone) = zones.get(&id).filter(|zone| holds(zone, pointer.reach))
    {
        // A small zone keeps its middle for moving.
        let reach = (zone.area().size() / 4.0).min(Vec2::splat(pointer.reach));
        let grip = [(at - zone.area().min).cmple(reach), (zone.area().max - at).cmple(reach)];
        if grip[0].any() || grip[1].any() {
            return Some((id, grip));
        }
    }
    let under = zones.values().filter(|zone| holds(zone, 0.0));
    under.min_by(|a, b| (a.width * a.height).total_cmp(&(b.width * b.height))).map(|zone| (zone.id, WHOLE))
}

struct Hold {
    label: &'static str,
    /// The zone when it was taken hold of.
    zone: Zone,
    grip: Grip,
    pressed_at: WorldPoint,
    has_moved: bool,
}

/// Draws particle zones, and moves and resizes them.
#[derive(Default)]
pub struct ZoneTool {
    hold: Option<Hold>,
}

/// Whole px; with Ctrl, the corner of a cell.
fn snapped(session: &EditSession, point: Vec2, pointer: Pointer) -> Vec2 {
    let step = if pointer.command { session.map().settings.tile_size() } else { Vec2::ONE };
    (point / step).round() * step
}

fn put(session: &mut EditSession, label: &str, zone: Zone) {
    session.selection = Some(Selection::Zone(zone.id));
    session.apply(label, [Edit::Zone(zone.id, Some(zone.into()))]);
}

pub fn duplicate(session: &mut EditSession, id: Id, step: Vec2) {
    if let Some(zone) = session
        .map()
        .items
        .zones
        .get(&id)
        .cloned()
        .filter(|_| session.has_room_for(1, |map| &map.items.zones))
    {
        let order = next_order(&session.map().items.zones);
        put(
            session,
            "Duplicate zone",
            Zone { id: random_id(), order, x: zone.x + step.x, y: zone.y + step.y, ..zone },
        );
    }
}

impl Tool for ZoneTool {
    fn hint(&self, _: &EditSession) -> &'static str {
        match self.hold {
            None => {
                "Drag to draw a zone, with Shift over another · Drag one to move it, or its edge to size it · Right-click: copy its type"
            }
            Some(_) => "Ctrl: snap to cells · Esc: cancel",
        }
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) {
        let (label, zone, grip) = match grip_at(session, pointer).filter(|_| !pointer.shift) {
            Some((id, _)) if pointer.secondary => {
                return session.brushes.particle = session.map().items.zones[&id].particle.clone();
            }
            Some((id, grip)) => {
                session.selection = Some(Selection::Zone(id));
                (
                    if grip == WHOLE { "Move zone" } else { "Size zone" },
                    session.map().items.zones[&id].clone(),
                    grip,
                )
            }
            None => {
                session.selection = None;
                if pointer.secondary || !session.has_room_for(1, |map| &map.items.zones) {
                    return;
                }
                let Vec2 { x, y } = snapped(session, pointer.ground.to_vec2(), pointer);
                let (order, particle) =
                    (next_order(&session.map().items.zones), session.brushes.particle.clone());
                (
                    "Add zone",
                    Zone {
                        id: random_id(),
                        order,
                        x,
                        y,
                        width: 0.0,
                        height: 0.0,
                        particle,
                        ..Zone::default()
                    },
                    [BVec2::FALSE, BVec2::TRUE],
                )
            }
        };
        self.hold = Some(Hold { label, zone, grip, pressed_at: pointer.ground, has_moved: false });
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) {
        let Some(hold) = &mut self.hold else { return };
        let step = pointer.ground - hold.pressed_at;
        hold.has_moved |= step.length() > pointer.reach / 3.0;
        if !hold.has_moved {
            return;
        }
        let area = hold.zone.area();
        let [first, mut second] =
            [(area.min, hold.grip[0]), (area.max, hold.grip[1])].map(|(corner, follows)| {
                Vec2::select(follows, snapped(session, corner.to_vec2() + step, pointer), corner.to_vec2())
            });
        if hold.grip == WHOLE {
            second = first + area.size();
        }
        let (corner, size) = (first.min(second), (second - first).abs().max(Vec2::ONE));
        put(
            session,
            hold.label,
            Zone { x: corner.x, y: corner.y, width: size.x, height: size.y, ..hold.zone.clone() },
        );
    }

    fn release(&mut self, _: &mut EditSession, _: Pointer) {
        self.hold = None;
    }

    fn preview(&self, session: &EditSession, _: Pointer) -> Option<Preview> {
        let zone = session.map().items.zones.get(&self.hold.as_ref()?.zone.id)?;
        Some(Preview::caption(session.map_grid(), format!("{} × {} px", zone.width, zone.height)))
    }
}
