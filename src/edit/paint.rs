//! What the area brushes do to cells.

use super::brushes::{ELEVATION_RANGE, ElevationMode, Sorting};
use super::session::{EditSession, WorkGrid};
use super::terrain::{self, Tiler};
use super::{cliffs, shapes, stamp};
use crate::model::art::terrain::TerrainKind;
use crate::model::id::Id;
use crate::model::map::cell::{Cell, ElevationRole};
use crate::model::map::ground::Ground;
use crate::model::map::layer::LayerKind;
use crate::model::space::{CellPos, CellRect, WorldPoint};
use crate::world::simulation::walk_surface;

/// What an area brush paints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    /// The stamp, as the bucket fills with it.
    Tiles,
    /// The stamp, in a line, a rectangle or an ellipse.
    Shape,
    /// The stamp's things, here and there.
    Scatter,
    Terrain,
    Cliff,
    Erase,
    Stance,
    Sorting,
    Elevation,
    Collision,
    Navigation,
    Corners,
    Snow,
}

/// How the cells of one stroke are painted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stroke {
    /// Where it began, and so where a pattern starts.
    pub origin: CellPos,
    /// Take the attribute away, instead of painting it.
    pub clears: bool,
    /// Erase on every layer.
    pub all_layers: bool,
    /// The cells are tiles, even where a terrain is painted on the points between them.
    pub whole_tiles: bool,
    /// Paint the same again, turned half way round the map's middle.
    pub opposite: bool,
    /// For whatever it leaves to chance.
    pub seed: u64,
}

impl Paint {
    /// Whether it paints the active layer, rather than what all layers share.
    pub fn is_on_layer(self) -> bool {
        !matches!(self, Self::Elevation | Self::Collision | Self::Navigation | Self::Corners | Self::Snow)
    }

    pub fn uses_stamp(self) -> bool {
        matches!(self, Self::Tiles | Self::Shape | Self::Scatter)
    }

    pub fn grid(self, session: &EditSession) -> WorkGrid {
        let grid =
            if self.is_on_layer() && self != Self::Cliff { session.layer_grid() } else { session.map_grid() };
        let set = session
            .brushes
            .terrain
            .filter(|_| self == Self::Terrain)
            .and_then(|terrain| terrain.set(session.project()));
        // A corner set is painted on the points between cells.
        if set.is_some_and(|set| set.kind == TerrainKind::Corner) {
            return WorkGrid {
                offset: grid.offset - grid.size / 2.0,
                bounds: CellRect {
                    width: grid.bounds.width + 1,
                    height: grid.bounds.height + 1,
                    ..grid.bounds
                },
                ..grid
            };
        }
        grid
    }

    fn label(self) -> &'static str {
        match self {
            Self::Tiles => "Fill",
            Self::Shape => "Paint shape",
            Self::Scatter => "Scatter",
            Self::Terrain => "Paint terrain",
            Self::Cliff => "Paint cliff",
            Self::Erase => "Erase",
            Self::Stance => "Paint stance",
            Self::Sorting => "Paint Y-sort",
            Self::Elevation => "Paint elevation",
            Self::Collision => "Paint collision",
            Self::Navigation => "Paint navigation",
            Self::Corners => "Paint corners",
            Self::Snow => "Paint snow",
        }
    }

    /// Paints those of some cells that are on the map and in the selection.
    pub fn apply(self, session: &mut EditSession, cells: impl IntoIterator<Item = CellPos>, stroke: Stroke) {
        let (brushes, grid, keeps) = (session.brushes.clone(), self.grid(session), !stroke.clears);
        let mut cells: Vec<CellPos> = cells.into_iter().collect();
        if stroke.whole_tiles && grid.bounds != session.layer_grid().bounds {
            cells = cells.into_iter().flat_map(|cell| CellRect::new(cell.x, cell.y, 2, 2).cells()).collect();
        }
        if stroke.opposite {
            let sum = grid.bounds.last().offset(grid.bounds.x, grid.bounds.y);
            cells = cells.into_iter().flat_map(|cell| [cell, sum.offset(-cell.x, -cell.y)]).collect();
        }
        cells.retain(|cell| session.allows(grid, *cell));
        let cells = cells.as_slice();
        session.warn_if_outside_region(cells.is_empty());
        match self {
            Self::Tiles | Self::Shape if keeps => {
                stamp::paint(session, self.label(), stroke.origin, cells, stroke.seed)
            }
            Self::Scatter if keeps => stamp::scatter(session, self.label(), cells, stroke.seed),
            Self::Terrain => terrain::paint(session, self.label(), cells, stroke.clears),
            Self::Cliff => cliffs::paint(session, self.label(), cells, stroke.clears),
            Self::Tiles | Self::Shape | Self::Scatter | Self::Erase => {
                erase(session, cells, stroke.all_layers)
            }
            Self::Stance => {
                self.on_tiles(session, cells, |cell| cell.with_stance(brushes.stance.filter(|_| keeps)))
            }
            Self::Sorting => self.on_tiles(session, cells, |cell| {
                cell.with_y_sort_plus(brushes.sorting.sorted.filter(|_| keeps))
                    .with_y_sort_minus(keeps && brushes.sorting.covers)
            }),
            Self::Elevation => {
                let heights = cells.iter().map(|cell| {
                    let old = session.map().ground.get(*cell).elevation;
                    let height = match brushes.elevation_mode {
                        _ if stroke.clears => 0,
                        ElevationMode::Set => brushes.height,
                        ElevationMode::Raise => old.saturating_add(brushes.height),
                        ElevationMode::Lower => old.saturating_sub(brushes.height),
                    };
                    (*cell, height.clamp(ELEVATION_RANGE.0, ELEVATION_RANGE.1))
                });
                elevate(session, self.label(), &heights.collect::<Vec<_>>(), brushes.role, brushes.deck);
            }
            Self::Collision => self
                .on_ground(session, cells, |ground| ground.collision = brushes.collision.filter(|_| keeps)),
            Self::Snow => {
                self.on_ground(session, cells, |ground| ground.snow = if keeps { brushes.snow } else { 0 })
            }
            Self::Navigation => {
                self.on_ground(session, cells, |ground| ground.navigation = keeps && brushes.navigation)
            }
            Self::Corners => self
                .on_ground(session, cells, |ground| ground.corners = if keeps { brushes.corners } else { 0 }),
        }
    }

    /// Takes the brush's setting from a cell.
    pub fn pick_up(self, session: &mut EditSession, point: WorldPoint) {
        let position = if self.is_on_layer() { session.layer_grid() } else { session.map_grid() }.cell(point);
        let row_height = session.map().settings.tile_height as i32;
        let faces = session
            .brushes
            .cliff
            .and_then(|(id, index)| session.project().tilesets.get(&id)?.cliffs.get(index))
            .map_or(1, |cliff| cliff.face_rows.max(1).into());
        let (cell, ground) =
            (session.map().cells(session.layer).get(position), session.map().ground.get(position));
        let (stance, solid) =
            (session.query().stance(cell), walk_surface::is_solid(&session.query(), position));
        let brushes = &mut session.brushes;
        match self {
            Self::Tiles | Self::Shape | Self::Scatter | Self::Erase => {}
            Self::Terrain => terrain::pick_up(session, position),
            Self::Cliff => brushes.level = (ground.elevation / (faces * row_height)).max(1),
            Self::Stance => brushes.stance = Some(stance),
            Self::Sorting => {
                brushes.sorting = Sorting { sorted: cell.y_sort_plus(), covers: cell.y_sort_minus() }
            }
            Self::Elevation => {
                (brushes.elevation_mode, brushes.height, brushes.deck) =
                    (ElevationMode::Set, ground.elevation, ground.deck);
                brushes.role = cell.role().unwrap_or(if ground.ramp {
                    ElevationRole::Ramp
                } else {
                    ElevationRole::Raised
                });
            }
            Self::Collision => brushes.collision = Some(solid),
            Self::Navigation => brushes.navigation = ground.navigation,
            Self::Corners => brushes.corners = ground.corners,
            Self::Snow => brushes.snow = ground.snow,
        }
    }

    /// The cells that a flood from `start` reaches.
    ///
    /// The bucket follows one tile, and stance and Y-sort follow a whole painted shape. The rest follow
    /// cells that have the same value and, on the active layer, are alike in being painted or not.
    pub fn flood(self, session: &EditSession, start: CellPos) -> Vec<CellPos> {
        let (query, grid) = (session.query(), self.grid(session));
        let bounds = grid.bounds;
        let (layer, ground) = (session.map().cells(session.layer), &session.map().ground);
        let painted = |at| layer.get(at).tile().is_some();
        match self {
            Self::Tiles if session.brushes.everywhere => {
                bounds.cells().filter(|at| layer.get(*at).tile() == layer.get(start).tile()).collect()
            }
            Self::Tiles | Self::Shape | Self::Erase => {
                let read = layer.reader();
                shapes::flood(start, bounds, |at| {
                    let cell = read.get(at);
                    (cell.tile(), cell.orientation(), session.region.is_empty() || session.allows(grid, at))
                })
            }
            Self::Scatter => shapes::flood(start, bounds, painted),
            Self::Terrain => {
                let tiler =
                    session.brushes.terrain.and_then(|terrain| Tiler::new(session.project(), terrain));
                shapes::flood(start, session.layer_grid().bounds, |at| {
                    tiler.as_ref().map(|tiler| tiler.terrain_at(layer, at))
                })
            }
            Self::Cliff => shapes::flood(start, bounds, |at| ground.get(at).elevation),
            Self::Stance => shapes::flood(start, bounds, |at| (painted(at), query.stance(layer.get(at)))),
            Self::Sorting => shapes::flood(start, bounds, |at| (painted(at), layer.get(at).y_sort_plus())),
            Self::Elevation => shapes::flood(start, bounds, |at| (painted(at), ground.get(at).elevation)),
            Self::Collision | Self::Corners => {
                shapes::flood(start, bounds, |at| (painted(at), walk_surface::is_solid(&query, at)))
            }
            Self::Snow => shapes::flood(start, bounds, |at| (layer.get(at).tile(), ground.get(at).snow)),
            Self::Navigation => shapes::flood(start, bounds, |at| {
                (painted(at), ground.get(at).navigation, walk_surface::is_solid(&query, at))
            }),
        }
    }

    /// Changes those of `cells` that hold anything on the active layer.
    fn on_tiles(self, session: &mut EditSession, cells: &[CellPos], change: impl Fn(Cell) -> Cell) {
        let layer = session.map().cells(session.layer);
        let painted: Vec<CellPos> =
            cells.iter().copied().filter(|cell| layer.get(*cell) != Cell::default()).collect();
        if let (Some(first), []) = (cells.first(), painted.as_slice()) {
            let mut layers = session.map().settings.all_layers().into_iter();
            let holder = layers.rfind(|nested| {
                nested.visible && session.map().cells(nested.layer.id).get(*first).tile().is_some()
            });
            session.refusal = holder.map(|nested| format!("The active layer has no tile there; the top one is on \"{}\". Ctrl+right-click goes to it", nested.layer.name));
        }
        session.change_tiles(self.label(), session.layer, |draft| {
            painted.into_iter().for_each(|position| draft.update(position, |cell| *cell = change(*cell)))
        });
    }

    fn on_ground(self, session: &mut EditSession, cells: &[CellPos], change: impl Fn(&mut Ground)) {
        session
            .change_ground(self.label(), |draft| cells.iter().for_each(|cell| draft.update(*cell, &change)));
    }
}

fn erase(session: &mut EditSession, cells: &[CellPos], all_layers: bool) {
    let grid = session.active_layer().and_then(|active| active.layer.grid);
    let layers = session.map().settings.all_layers().into_iter();
    let open = layers.filter(|nested| {
        nested.layer.kind == LayerKind::Tiles && nested.visible && !nested.locked && nested.layer.grid == grid
    });
    let layers: Vec<Id> =
        open.map(|nested| nested.layer.id).filter(|id| all_layers || *id == session.layer).collect();
    for layer in layers {
        session.change_tiles(Paint::Erase.label(), layer, |draft| {
            for cell in cells.iter().copied() {
                draft.copy(cell, Cell::default(), None);
            }
        });
    }
}

/// Gives cells new heights. Every layer inherits `role` from the ground, except that `Ground` keeps
/// just the active layer's tiles down.
pub fn elevate(
    session: &mut EditSession,
    label: &str,
    heights: &[(CellPos, i32)],
    role: ElevationRole,
    deck: bool,
) {
    session.change_ground(label, |draft| {
        for &(cell, elevation) in heights {
            let (deck, ramp) = (deck && elevation != 0, role == ElevationRole::Ramp && elevation != 0);
            draft.update(cell, |ground| *ground = Ground { elevation, deck, ramp, ..*ground });
        }
    });
    if session.active_layer().is_some_and(|active| {
        active.layer.kind == LayerKind::Tiles && active.layer.grid.is_none() && !active.locked
    }) {
        session.change_tiles(label, session.layer, |draft| {
            for &(position, elevation) in heights {
                let cell = draft.get(position);
                let own = Some(role)
                    .filter(|role| *role == ElevationRole::Ground && elevation != 0 && cell.tile().is_some());
                if cell.role() != own {
                    draft.set(position, cell.with_role(own));
                }
            }
        });
    }
}
