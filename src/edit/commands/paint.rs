//! Turns a brush and some cells into the operation that paints them.

use crate::edit::cells::autotile::Autotiler;
use crate::edit::cells::autotile::TerrainRef;
use crate::edit::cells::shapes;
use crate::edit::cells::work_grid::PaintMask;
use crate::edit::cells::work_grid::WorkGrid;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::history::transaction::Transaction;
use crate::edit::history::workspace::GestureSource;
use crate::edit::inference::stand_up::review::plateaus;
use crate::edit::notice::Feedback;
use crate::edit::notice::Notice;
use crate::edit::operations::ground::ELEVATION_RANGE;
use crate::edit::operations::maps::rules;
use crate::edit::operations::tiles::Scatter;
use crate::edit::operations::{cliffs, ground, terrains, tiles};
use crate::edit::session::EditSession;
use crate::edit::session::brushes::Brushes;
use crate::edit::session::brushes::ElevationMode;
use crate::edit::session::brushes::Sorting;
use crate::model::art::terrain::TerrainKind;
use crate::model::id::Id;
use crate::model::map::Map;
use crate::model::map::cell::{Cell, ElevationRole};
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
    /// The stamp's bodies and tiles, at random.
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
    Edges,
    Snow,
    /// The values that rules read.
    Value,
}

/// How the cells of one stroke are painted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stroke {
    /// The cell where the stroke began, which is where a pattern starts.
    pub origin: CellPos,
    /// Whether the stroke removes the attribute instead of painting it.
    pub clears: bool,
    /// Whether the eraser acts on every layer.
    pub all_layers: bool,
    /// Whether the stroke's cells are whole tiles, even for a corner terrain, which is painted between tiles.
    pub whole_tiles: bool,
    /// Whether the stroke is repeated, rotated by 180° about the map's centre.
    pub opposite: bool,
    /// The seed for random painting and scattering.
    pub seed: u64,
}

impl Paint {
    /// Whether the brush paints the active layer, rather than the ground that all layers share.
    pub fn is_on_layer(self) -> bool {
        !matches!(
            self,
            Self::Elevation | Self::Collision | Self::Navigation | Self::Corners | Self::Edges | Self::Snow
        )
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

    /// The width of the freehand brush, in cells.
    pub fn size(self, brushes: &Brushes) -> u32 {
        match self {
            Self::Scatter => brushes.scatter_size,
            Self::Cliff => brushes.cliff_size,
            _ => brushes.size,
        }
    }

    pub fn set_size(self, brushes: &mut Brushes, size: u32) {
        match self {
            Self::Scatter => brushes.scatter_size = size,
            Self::Cliff => brushes.cliff_size = size,
            _ => brushes.size = size,
        }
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
            Self::Edges => "Paint edges",
            Self::Snow => "Paint snow",
            Self::Value => "Paint values",
        }
    }

    /// Paints `cells` as part of the current gesture, skipping any outside the map or the selected region.
    pub fn apply(
        self,
        session: &mut EditSession,
        cells: impl IntoIterator<Item = CellPos>,
        stroke: Stroke,
    ) -> Feedback {
        let grid = self.grid(session);
        let mut cells: Vec<CellPos> = cells.into_iter().collect();
        if stroke.whole_tiles && grid.bounds != session.layer_grid().bounds {
            cells = cells.into_iter().flat_map(|cell| CellRect::new(cell.x, cell.y, 2, 2).cells()).collect();
        }
        if stroke.opposite {
            let sum = grid.bounds.last().offset(grid.bounds.x, grid.bounds.y);
            cells = cells.into_iter().flat_map(|cell| [cell, sum.offset(-cell.x, -cell.y)]).collect();
        }
        let outside_warning = keep_paintable(session, grid, &mut cells);
        let erases = stroke.clears && self.uses_stamp();
        if erases { Self::Erase } else { self }.paint_cells(session, &cells, stroke)?;
        Ok(self.warn_if_layer_is_empty(session, &cells).or(outside_warning))
    }

    fn paint_cells(self, session: &mut EditSession, cells: &[CellPos], stroke: Stroke) -> EditResult {
        let grid = self.grid(session);
        let EditSession { workspace, brushes, region, layer, .. } = session;
        let keeps = !stroke.clears;
        workspace.edit_in_gesture(GestureSource::Tool, self.label(), |transaction| match self {
            Self::Tiles | Self::Shape => paint_stamp(transaction, *layer, brushes, cells, stroke),
            Self::Scatter => {
                let mask = PaintMask { grid, region, region_cell_size: transaction.map().settings.tile_size() };
                let scatter = Scatter { stamp: &brushes.stamp, density: brushes.density, seed: stroke.seed, mask };
                tiles::scatter(transaction, *layer, &scatter, cells)
            }
            Self::Terrain => {
                let chosen = brushes.terrain.ok_or_else(terrains::no_tiles_error)?;
                terrains::paint(transaction, *layer, if keeps { chosen } else { TerrainRef { terrain: 0, ..chosen } }, cells)
            }
            Self::Cliff => {
                let cliff = brushes.cliff.ok_or(EditError::refused(
                    "Mark a cliff's art first: select it in the Tileset panel, and choose Cliff under Terrain",
                ))?;
                cliffs::paint(transaction, *layer, cliff, if keeps { brushes.level } else { 0 }, cells)
            }
            Self::Erase => {
                let layers = layers_to_erase(transaction.map(), *layer, stroke.all_layers);
                layers.into_iter().try_for_each(|layer| tiles::erase(transaction, layer, cells))
            }
            Self::Elevation => {
                let height = |cell| if keeps { new_elevation(brushes, transaction.map().ground.get(cell).elevation) } else { 0 };
                let heights: Vec<_> = cells.iter().map(|cell| (*cell, height(*cell))).collect();
                ground::set_elevation(transaction, *layer, &heights, brushes.role, brushes.deck)
            }
            Self::Collision => ground::update(transaction, cells, |ground| ground.collision = brushes.collision.filter(|_| keeps)),
            Self::Navigation => ground::update(transaction, cells, |ground| ground.navigation = keeps && brushes.navigation),
            Self::Corners => ground::update(transaction, cells, |ground| ground.corners = if keeps { brushes.corners } else { 0 }),
            Self::Edges => ground::update(transaction, cells, |ground| ground.edges = if keeps { brushes.edges } else { 0 }),
            Self::Snow => ground::update(transaction, cells, |ground| ground.snow = if keeps { brushes.snow } else { 0 }),
            Self::Value => rules::paint_value(transaction, *layer, cells, keeps.then_some(brushes.value)),
            Self::Stance => tiles::update(transaction, *layer, cells, |cell| cell.with_stance(brushes.stance.filter(|_| keeps))),
            Self::Sorting => tiles::update(transaction, *layer, cells, |cell| {
                cell.with_y_sort_plus(brushes.sorting.sorted.filter(|_| keeps)).with_y_sort_minus(keeps && brushes.sorting.covers)
            }),
        })
    }

    /// A stance or a Y-sort needs a tile. If the active layer has none in `cells`, warns and names
    /// a layer that does.
    fn warn_if_layer_is_empty(self, session: &EditSession, cells: &[CellPos]) -> Option<Notice> {
        let active = session.map().cells(session.layer);
        if !matches!(self, Self::Stance | Self::Sorting)
            || cells.iter().any(|cell| active.get(*cell) != Cell::default())
        {
            return None;
        }
        let first = cells.first()?;
        let mut layers = session.map().settings.all_layers().into_iter();
        let top = layers.rfind(|nested| {
            nested.visible && session.map().cells(nested.layer.id).get(*first).tile().is_some()
        });
        top.map(|nested| {
            Notice::warning(format!(
                "The active layer has no tile there; the top one is on \"{}\". Ctrl+right-click goes to it",
                nested.layer.name
            ))
        })
    }

    /// Copies the brush's setting from the cell at `point`, as an eyedropper does.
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
        let terrain = terrain_of(session, cell);
        let value = session.map().cells(session.layer).rare(position).and_then(|rare| rare.value);
        let brushes = &mut session.brushes;
        match self {
            Self::Tiles | Self::Shape | Self::Scatter | Self::Erase => {}
            Self::Terrain => brushes.terrain = terrain.or(brushes.terrain),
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
            Self::Edges => brushes.edges = ground.edges,
            Self::Snow => brushes.snow = ground.snow,
            Self::Value => brushes.value = value.unwrap_or(brushes.value),
        }
    }

    /// The cells that a flood fill from `start` reaches.
    ///
    /// The bucket spreads over one tile, and stance and Y-sort spread over a whole painted shape.
    /// Most other brushes spread over cells that have the same value, and that are all painted or
    /// all empty on the active layer.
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
                let mask = session.paint_mask(grid);
                shapes::flood(start, bounds, |at| {
                    let cell = read.get(at);
                    (cell.tile(), cell.orientation(), session.region.is_empty() || mask.contains(at))
                })
            }
            Self::Scatter => shapes::flood(start, bounds, painted),
            Self::Terrain => {
                let tiler =
                    session.brushes.terrain.and_then(|terrain| Autotiler::new(session.project(), terrain));
                shapes::flood(start, session.layer_grid().bounds, |at| {
                    tiler.as_ref().map(|tiler| tiler.terrain_at(layer, at))
                })
            }
            Self::Cliff => shapes::flood(start, bounds, |at| ground.get(at).elevation),
            Self::Stance => shapes::flood(start, bounds, |at| (painted(at), query.stance(layer.get(at)))),
            Self::Sorting => shapes::flood(start, bounds, |at| (painted(at), layer.get(at).y_sort_plus())),
            Self::Elevation => match plateaus::cells_around(session.project(), session.map(), start) {
                Some(plateau) if !painted(start) => plateau.into_iter().collect(),
                plateau => shapes::flood(start, bounds, |at| {
                    (
                        painted(at),
                        ground.get(at).elevation,
                        plateau.as_ref().is_none_or(|own| own.contains(&at)),
                    )
                }),
            },
            Self::Collision | Self::Corners | Self::Edges => {
                shapes::flood(start, bounds, |at| (painted(at), walk_surface::is_solid(&query, at)))
            }
            Self::Value => shapes::flood(start, bounds, |at| layer.rare(at).and_then(|rare| rare.value)),
            Self::Snow => shapes::flood(start, bounds, |at| (layer.get(at).tile(), ground.get(at).snow)),
            Self::Navigation => shapes::flood(start, bounds, |at| {
                (painted(at), ground.get(at).navigation, walk_surface::is_solid(&query, at))
            }),
        }
    }
}

/// Removes the cells that may not be painted. Returns a warning if a stroke starts outside the selected region.
pub fn keep_paintable(session: &EditSession, grid: WorkGrid, cells: &mut Vec<CellPos>) -> Option<Notice> {
    let mask = session.paint_mask(grid);
    cells.retain(|cell| mask.contains(*cell));
    let starts_outside = cells.is_empty() && !session.region.is_empty() && !session.workspace.is_in_gesture();
    starts_outside.then(|| Notice::warning("Tools paint only inside the selection. Esc drops it"))
}

/// Paints the brushes' stamp: as a pattern from the stroke's origin, or in random mode, tile by tile.
pub fn paint_stamp(
    transaction: &mut Transaction,
    layer: Id,
    brushes: &Brushes,
    cells: &[CellPos],
    stroke: Stroke,
) -> EditResult {
    if brushes.random && !brushes.stamp.is_blank() {
        tiles::paint_random(transaction, layer, &brushes.stamp, cells, stroke.seed)
    } else {
        tiles::paint_stamp(transaction, layer, &brushes.stamp, stroke.origin, cells)
    }
}

/// The active layer, or with `all`, every visible, unlocked tile layer on its grid.
fn layers_to_erase(map: &Map, active: Id, all: bool) -> Vec<Id> {
    let grid = map.settings.layer(active).and_then(|active| active.layer.grid);
    let layers = map.settings.all_layers().into_iter();
    let open = layers.filter(|nested| {
        nested.layer.kind == LayerKind::Tiles && nested.visible && !nested.locked && nested.layer.grid == grid
    });
    open.map(|nested| nested.layer.id).filter(|id| all || *id == active).collect()
}

fn new_elevation(brushes: &Brushes, old: i32) -> i32 {
    let height = match brushes.elevation_mode {
        ElevationMode::Set => brushes.height,
        ElevationMode::Raise => old.saturating_add(brushes.height),
        ElevationMode::Lower => old.saturating_sub(brushes.height),
    };
    height.clamp(ELEVATION_RANGE.0, ELEVATION_RANGE.1)
}

/// The topmost terrain that a cell's tile is marked with.
fn terrain_of(session: &EditSession, cell: Cell) -> Option<TerrainRef> {
    let marks = session.query().inherited(cell).tile?.terrains.first()?;
    Some(TerrainRef {
        tileset: cell.tile()?.tileset,
        set: marks.set,
        terrain: marks.marks.into_iter().max()?,
    })
}
