//! The edit benchmarks. Each time includes the cache update and scene composition, but no GPU work.

use glam::UVec2;

use super::measurement::{Measurement, timed};
use super::town::{GROUND, town};
use crate::edit::cells::stamp::Stamp;
use crate::edit::history::workspace::Direction;
use crate::edit::session::EditSession;
use crate::edit::toolbox::Toolbox;
use crate::edit::toolbox::tool::Pointer;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::tools;
use crate::model::space::{CellRect, WorldPoint};
use crate::world::atmosphere::moment::Moment;
use crate::world::cache::map_cache::MapCache;
use crate::world::compose::compose;
use crate::world::scene::{Options, ViewParams};
use crate::world::view::camera::Camera;
use crate::world::view::projection::Projection;

/// The camera's centre: the middle of the town's first block, whatever the map's size.
const CENTRE: WorldPoint = WorldPoint::new(512.0, 512.0);

struct Editor {
    session: EditSession,
    toolbox: Toolbox,
    cache: MapCache,
}

impl Editor {
    fn new(side: u32, tool: ToolKind) -> anyhow::Result<Self> {
        let (loaded, name) = town(side)?;
        let mut editor = Self {
            session: EditSession::new(loaded, name),
            toolbox: Toolbox::default(),
            cache: MapCache::default(),
        };
        (editor.session.layer, editor.session.brushes.stamp) =
            (GROUND, Stamp::from_tiles(1, CellRect::new(1, 0, 1, 1)));
        editor.toolbox.choose(&mut editor.session, tool);
        editor.derive();
        Ok(editor)
    }

    fn derive(&mut self) {
        let changes = self.session.workspace.take_changes();
        self.cache.apply(self.session.map_name(), &changes);
        let params = ViewParams {
            projection: Projection::new(Camera::at(CENTRE, 2.0), UVec2::new(1280, 720)),
            moment: &Moment::start_of(self.session.map()),
            actors: &[],
            options: &Options::default(),
        };
        std::hint::black_box(compose(&mut self.cache, self.session.project(), self.session.map(), &params));
    }

    /// Times one edit. Fails if the map is unchanged, so that doing nothing cannot pass for speed.
    fn time(
        &mut self,
        edit: impl FnOnce(&mut Toolbox, &mut EditSession),
    ) -> anyhow::Result<std::time::Duration> {
        let before = self.session.workspace.revision();
        let time = timed(|| {
            edit(&mut self.toolbox, &mut self.session);
            self.derive();
        });
        anyhow::ensure!(self.session.workspace.revision() != before, "a benchmark's edit changed nothing");
        Ok(time)
    }
}

fn pointer(east: i32, south: i32) -> Pointer {
    let point = CENTRE + glam::IVec2::new(east, south).as_vec2() * 16.0;
    Pointer { point, ground: point, ..Pointer::default() }
}

pub fn stroke() -> anyhow::Result<Vec<Measurement>> {
    let mut measurements = Vec::new();
    for (what, tool) in [("tiles", tools::stamp::STAMP), ("elevation", tools::ground_brushes::ELEVATION)] {
        const SIDES: [u32; 2] = [64, 4096];
        let mut sizes = [Editor::new(SIDES[0], tool)?, Editor::new(SIDES[1], tool)?]
            .map(|editor| (editor, Vec::new(), Vec::new()));
        // The two maps take turns, because a shared machine's speed drifts.
        for south in -10..10 {
            for (editor, steps, undos) in &mut sizes {
                editor.session.brushes.height = 8;
                editor.toolbox.press(&mut editor.session, pointer(-16, south))?;
                editor.derive();
                for east in -15..=16 {
                    steps.push(
                        editor.time(|toolbox, session| drop(toolbox.drag(session, pointer(east, south))))?,
                    );
                }
                editor.toolbox.release(&mut editor.session, pointer(16, south))?;
                undos.push(editor.time(|toolbox, session| drop(toolbox.step(session, Direction::Undo)))?);
            }
        }
        for (side, (_, steps, undos)) in SIDES.into_iter().zip(sizes) {
            measurements
                .push(Measurement::median(format!("Step of a stroke of {what}, {side}x{side}"), steps));
            measurements
                .push(Measurement::median(format!("Undo of a stroke of {what}, {side}x{side}"), undos));
        }
    }
    Ok(measurements)
}

pub fn fill() -> anyhow::Result<Vec<Measurement>> {
    let (mut editor, mut fills, mut undos) =
        (Editor::new(1024, tools::tile_brushes::BUCKET)?, Vec::new(), Vec::new());
    for _ in 0..7 {
        fills.push(editor.time(|toolbox, session| {
            _ = toolbox.press(session, pointer(0, 0));
            _ = toolbox.release(session, pointer(0, 0));
        })?);
        undos.push(editor.time(|toolbox, session| drop(toolbox.step(session, Direction::Undo)))?);
    }
    Ok(vec![
        Measurement::median("Bucket fill of 1024x1024".into(), fills),
        Measurement::median("Undo of that fill".into(), undos),
    ])
}
