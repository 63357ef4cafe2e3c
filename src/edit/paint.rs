//! What the area brushes do to cells, and the settings of every brush.

use super::desk::{Desk, WorkGrid};
use super::shapes;
use super::stamp::Stamp;
use crate::model::cell::{Cell, ElevationRole, RareCell, Stance};
use crate::model::ground::Ground;
use crate::model::item::Id;
use crate::model::layer::LayerKind;
use crate::model::light::Light;
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};
use crate::world::footing;

/// The lowest and highest elevation that the brushes paint, in px.
pub const ELEVATION_RANGE: (i32, i32) = (-512, 512);

/// The shape that an area brush paints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Freehand,
    Rectangle,
    Flood,
}

/// What the elevation brush does with its height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ElevationMode {
    Set,
    Raise,
    Lower,
}

/// How a tile is sorted with characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sorting {
    /// `None` sorts it whenever it stands.
    pub sorted: Option<bool>,
    pub covers: bool,
}

/// The settings of every brush. `None` paints "inherit from the tile".
#[derive(Clone, Debug)]
pub struct Brushes {
    pub stamp: Stamp,
    pub form: Form,
    pub stance: Option<Stance>,
    pub sorting: Sorting,
    pub elevation_mode: ElevationMode,
    pub height: i32,
    pub role: ElevationRole,
    pub deck: bool,
    pub collision: Option<bool>,
    pub navigation: bool,
    pub corners: u8,
    /// The next light is placed with these settings.
    pub light: Light,
    /// The particle type of the next zone.
    pub particle: String,
    /// The right button erases, as in LDtk and Godot, instead of picking up.
    pub right_erases: bool,
}

impl Brushes {
    /// Brushes that paint something at once.
    pub fn for_project(project: &Project) -> Self {
        let first = project.tilesets.keys().next();
        Self {
            stamp: first
                .map_or_else(Stamp::default, |id| Stamp::of_tiles(*id, CellRect::single(CellPos::default()))),
            form: Form::Freehand,
            stance: Some(Stance::Prop),
            sorting: Sorting { sorted: Some(true), covers: false },
            elevation_mode: ElevationMode::Set,
            height: 16,
            role: ElevationRole::Raised,
            deck: false,
            collision: Some(true),
            navigation: true,
            corners: 0b1111,
            light: Light::default(),
            particle: "Firefly".into(),
            right_erases: false,
        }
    }
}

/// What an area brush paints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    /// The stamp, as a pattern.
    Tiles,
    Erase,
    Stance,
    Sorting,
    Elevation,
    Collision,
    Navigation,
    Corners,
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
}

impl Paint {
    /// Whether it paints the active layer, rather than what all layers share.
    pub fn is_on_layer(self) -> bool {
        matches!(self, Self::Tiles | Self::Erase | Self::Stance | Self::Sorting)
    }

    pub fn grid(self, desk: &Desk) -> WorkGrid {
        if self.is_on_layer() { desk.layer_grid() } else { desk.map_grid() }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Tiles => "Fill",
            Self::Erase => "Erase",
            Self::Stance => "Paint stance",
            Self::Sorting => "Paint Y-sort",
            Self::Elevation => "Paint elevation",
            Self::Collision => "Paint collision",
            Self::Navigation => "Paint navigation",
            Self::Corners => "Paint corners",
        }
    }

    pub fn apply(self, desk: &mut Desk, cells: &[CellPos], stroke: Stroke) {
        let brushes = desk.brushes.clone();
        let keeps = !stroke.clears;
        match self {
            Self::Tiles if keeps => desk.change_tiles(self.label(), desk.layer, |draft| {
                brushes.stamp.paint(draft, stroke.origin, cells.iter().copied())
            }),
            Self::Tiles | Self::Erase => erase(desk, cells, stroke.all_layers),
            Self::Stance => {
                self.on_tiles(desk, cells, |cell| cell.with_stance(brushes.stance.filter(|_| keeps)))
            }
            Self::Sorting => self.on_tiles(desk, cells, |cell| {
                cell.with_y_sort_plus(brushes.sorting.sorted.filter(|_| keeps))
                    .with_y_sort_minus(keeps && brushes.sorting.covers)
            }),
            Self::Elevation => {
                let heights = cells.iter().map(|cell| {
                    let old = desk.map().ground.get(*cell).elevation;
                    let height = match brushes.elevation_mode {
                        _ if stroke.clears => 0,
                        ElevationMode::Set => brushes.height,
                        ElevationMode::Raise => old.saturating_add(brushes.height),
                        ElevationMode::Lower => old.saturating_sub(brushes.height),
                    };
                    (*cell, height.clamp(ELEVATION_RANGE.0, ELEVATION_RANGE.1))
                });
                elevate(desk, self.label(), &heights.collect::<Vec<_>>(), brushes.role, brushes.deck);
            }
            Self::Collision => {
                self.on_ground(desk, cells, |ground| ground.collision = brushes.collision.filter(|_| keeps))
            }
            Self::Navigation => {
                self.on_ground(desk, cells, |ground| ground.navigation = keeps && brushes.navigation)
            }
            Self::Corners => {
                self.on_ground(desk, cells, |ground| ground.corners = if keeps { brushes.corners } else { 0 })
            }
        }
    }

    /// Takes the brush's setting from a cell.
    pub fn pick_up(self, desk: &mut Desk, position: CellPos) {
        let (cell, ground) = (desk.map().cells(desk.layer).get(position), desk.map().ground.get(position));
        let (stance, solid) = (desk.survey().stance(cell), footing::is_solid(&desk.survey(), position));
        let brushes = &mut desk.brushes;
        match self {
            Self::Tiles | Self::Erase => {}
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
        }
    }

    /// The cells that a flood from `start` reaches.
    ///
    /// The bucket follows one tile, and stance and Y-sort follow a whole painted shape. The rest follow
    /// cells that have the same value and, on the active layer, are alike in being painted or not.
    pub fn flood(self, desk: &Desk, start: CellPos) -> Vec<CellPos> {
        let (survey, bounds) = (desk.survey(), self.grid(desk).bounds);
        let (layer, ground) = (desk.map().cells(desk.layer), &desk.map().ground);
        let painted = |at| layer.get(at).tile().is_some();
        match self {
            Self::Tiles | Self::Erase => {
                shapes::flood(start, bounds, |at| (layer.get(at).tile(), layer.get(at).orientation()))
            }
            Self::Stance => shapes::flood(start, bounds, |at| (painted(at), survey.stance(layer.get(at)))),
            Self::Sorting => shapes::flood(start, bounds, |at| (painted(at), layer.get(at).y_sort_plus())),
            Self::Elevation => shapes::flood(start, bounds, |at| (painted(at), ground.get(at).elevation)),
            Self::Collision | Self::Corners => {
                shapes::flood(start, bounds, |at| (painted(at), footing::is_solid(&survey, at)))
            }
            Self::Navigation => shapes::flood(start, bounds, |at| {
                (painted(at), ground.get(at).navigation, footing::is_solid(&survey, at))
            }),
        }
    }

    /// Changes those of `cells` that hold anything on the active layer.
    fn on_tiles(self, desk: &mut Desk, cells: &[CellPos], change: impl Fn(Cell) -> Cell) {
        let layer = desk.map().cells(desk.layer);
        let painted: Vec<CellPos> =
            cells.iter().copied().filter(|cell| layer.get(*cell) != Cell::default()).collect();
        if let (Some(first), []) = (cells.first(), painted.as_slice()) {
            let mut layers = desk.map().settings.all_layers().into_iter();
            let holder = layers.rfind(|nested| {
                nested.visible && desk.map().cells(nested.layer.id).get(*first).tile().is_some()
            });
            desk.refusal = holder.map(|nested| format!("The active layer has no tile there; the top one is on \"{}\". Ctrl+right-click goes to it", nested.layer.name));
        }
        desk.change_tiles(self.label(), desk.layer, |draft| {
            painted.into_iter().for_each(|position| draft.update(position, |cell| *cell = change(*cell)))
        });
    }

    fn on_ground(self, desk: &mut Desk, cells: &[CellPos], change: impl Fn(&mut Ground)) {
        desk.change_ground(self.label(), |draft| cells.iter().for_each(|cell| draft.update(*cell, &change)));
    }
}

fn erase(desk: &mut Desk, cells: &[CellPos], all_layers: bool) {
    let grid = desk.active_layer().and_then(|active| active.layer.grid);
    let layers = desk.map().settings.all_layers().into_iter();
    let open = layers.filter(|nested| {
        nested.layer.kind == LayerKind::Tiles && nested.visible && !nested.locked && nested.layer.grid == grid
    });
    let layers: Vec<Id> =
        open.map(|nested| nested.layer.id).filter(|id| all_layers || *id == desk.layer).collect();
    for layer in layers {
        desk.change_tiles(Paint::Erase.label(), layer, |draft| {
            for cell in cells.iter().copied() {
                draft.set(cell, Cell::default());
                draft.set_rare(cell, RareCell::default());
            }
        });
    }
}

/// Gives cells new heights. Every layer inherits `role` from the ground, except that `Ground` keeps
/// just the active layer's tiles down.
pub fn elevate(desk: &mut Desk, label: &str, heights: &[(CellPos, i32)], role: ElevationRole, deck: bool) {
    desk.change_ground(label, |draft| {
        for &(cell, elevation) in heights {
            let (deck, ramp) = (deck && elevation != 0, role == ElevationRole::Ramp && elevation != 0);
            draft.update(cell, |ground| *ground = Ground { elevation, deck, ramp, ..*ground });
        }
    });
    if desk.active_layer().is_some_and(|active| {
        active.layer.kind == LayerKind::Tiles && active.layer.grid.is_none() && !active.locked
    }) {
        desk.change_tiles(label, desk.layer, |draft| {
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
