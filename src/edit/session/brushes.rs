//! The settings of every brush.

use std::sync::Arc;

use crate::edit::cells::autotile::TerrainRef;
use crate::edit::cells::clip::Clip;
use crate::edit::cells::stamp::Stamp;
use crate::edit::operations::cliffs::CliffRef;
use crate::model::items::light::Light;
use crate::model::items::mood::MoodShape;
use crate::model::items::prop::Prop;
use crate::model::items::trigger::TriggerKind;
use crate::model::items::volume::Volume;
use crate::model::map::cell::{ElevationRole, Stance};
use crate::model::map::ground::Edge;
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};

/// The shape that an area brush paints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Freehand,
    Line,
    Rectangle,
    Ellipse,
    Flood,
}

/// What the elevation brush does with its height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ElevationMode {
    Set,
    Raise,
    Lower,
}

/// What a drag with the Light Tool does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightMode {
    Place,
    Select,
    Row,
    Fill,
}

/// How a tile is sorted with characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sorting {
    /// Whether the tile is Y-sorted. With `None`, the tile is sorted whenever it stands.
    pub sorted: Option<bool>,
    /// Whether the tile stays in front of a character until they are well south of it, as a railing should.
    pub covers: bool,
}

/// The settings of every brush. A `stance` or a `collision` of `None` paints "inherit from the tile".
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
    pub snow: i8,
    /// The value that the Value Brush paints.
    pub value: i32,
    pub corners: u8,
    pub edges: u8,
    /// The settings for the next light that is placed.
    pub light: Light,
    pub light_mode: LightMode,
    /// The distance between the lights of a row, in pixels.
    pub light_spacing: f32,
    pub mood_shape: MoodShape,
    pub trigger: TriggerKind,
    /// The settings for the next prop, and for the next volume.
    pub prop: Prop,
    pub volume: Volume,
    /// The particle type of the next zone.
    pub particle: String,
    /// Whether the right button erases, as in LDtk and Godot, instead of picking from the map.
    pub right_erases: bool,
    /// Whether each cell gets a random tile of the stamp, chosen by weight.
    pub random: bool,
    /// Whether the bucket fills every cell that has the same tile, connected or not.
    pub everywhere: bool,
    /// The shape tool's form.
    pub shape: Form,
    /// Whether the shape tool paints only the outline.
    pub hollow: bool,
    /// The width of a freehand brush, in cells. The scatter brush and the cliff brush have their own.
    pub size: u32,
    pub scatter_size: u32,
    pub cliff_size: u32,
    /// The fraction of cells at which the scatter brush attempts a placement.
    pub density: f32,
    pub terrain: Option<TerrainRef>,
    pub erases_terrain: bool,
    pub cliff: Option<CliffRef>,
    /// How many cliff faces high the cliff brush paints.
    pub level: i32,
    /// Whether commands on the selection skip the other layers, the ground and the items on no layer.
    pub active_layer_only: bool,
    /// The clip that the Place tool pastes.
    pub clip: Option<Arc<Clip>>,
    /// The type of the next object.
    pub object_type: String,
    /// Whether objects snap to the grid.
    pub snaps: bool,
}

impl Brushes {
    /// The default brushes. The stamp is the project's first tile, so that painting works without any setup.
    pub fn for_project(project: &Project) -> Self {
        let first = project.tilesets.keys().next();
        Self {
            stamp: first.map_or_else(Stamp::default, |id| {
                Stamp::from_tiles(*id, CellRect::single(CellPos::default()))
            }),
            form: Form::Freehand,
            stance: Some(Stance::Prop),
            sorting: Sorting { sorted: Some(true), covers: false },
            elevation_mode: ElevationMode::Set,
            height: 16,
            role: ElevationRole::Raised,
            deck: false,
            collision: Some(true),
            navigation: true,
            snow: 100,
            value: 1,
            corners: 0b1111,
            edges: Edge::South as u8,
            light: Light::default(),
            light_mode: LightMode::Place,
            light_spacing: 64.0,
            mood_shape: MoodShape::Rectangle,
            trigger: TriggerKind::Lever,
            prop: Prop::default(),
            volume: Volume::default(),
            particle: "Firefly".into(),
            right_erases: false,
            random: false,
            everywhere: false,
            shape: Form::Rectangle,
            hollow: false,
            size: 1,
            scatter_size: 5,
            cliff_size: 3,
            density: 0.15,
            terrain: None,
            erases_terrain: false,
            cliff: None,
            level: 1,
            active_layer_only: false,
            clip: None,
            object_type: String::new(),
            snaps: true,
        }
    }

    /// Falls back to the project's first terrain or first cliff, if the chosen one does not exist.
    pub fn prune(&mut self, project: &Project) {
        let terrains = || TerrainRef::all(project).map(|(terrain, _)| terrain);
        self.terrain = terrains().find(|terrain| Some(*terrain) == self.terrain).or(terrains().next());
        let cliffs = || {
            project
                .tilesets
                .iter()
                .flat_map(|(id, tileset)| (0..tileset.cliffs.len()).map(|index| (*id, index)))
        };
        self.cliff = cliffs().find(|cliff| Some(*cliff) == self.cliff).or(cliffs().next());
    }
}
