//! The settings of every brush.

use std::sync::Arc;

use super::clip::Clip;
use super::paint::Paint;
use super::stamp::Stamp;
use super::terrain::TerrainRef;
use crate::model::items::light::Light;
use crate::model::map::cell::{ElevationRole, Stance, TilesetId};
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};

/// The lowest and highest elevation that the brushes paint, in px.
pub const ELEVATION_RANGE: (i32, i32) = (-512, 512);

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
    pub snow: i8,
    pub corners: u8,
    /// The next light is placed with these settings.
    pub light: Light,
    /// The particle type of the next zone.
    pub particle: String,
    /// The right button erases, as in LDtk and Godot, instead of picking up.
    pub right_erases: bool,
    /// Each cell gets one of the stamp's tiles, by their weights.
    pub random: bool,
    /// The bucket fills every cell that has the same tile, joined or not.
    pub everywhere: bool,
    /// The shape tool's form, and whether it paints only the rim.
    pub shape: Form,
    pub hollow: bool,
    /// The cells across a freehand brush: of most, of the scatter brush, and of the cliff brush.
    pub sizes: [u32; 3],
    /// The share of cells that the scatter brush tries.
    pub density: f32,
    pub terrain: Option<TerrainRef>,
    pub erases_terrain: bool,
    /// A tileset and a place in its list, and how many of its faces high the plateau is.
    pub cliff: Option<(TilesetId, usize)>,
    pub level: i32,
    /// Commands on the selection leave other layers, the ground and items alone.
    pub active_layer_only: bool,
    /// What the place tool puts down.
    pub clip: Option<Arc<Clip>>,
    /// The type of the next object, and whether objects keep to the grid.
    pub object_type: String,
    pub snaps: bool,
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
            snow: 100,
            corners: 0b1111,
            light: Light::default(),
            particle: "Firefly".into(),
            right_erases: false,
            random: false,
            everywhere: false,
            shape: Form::Rectangle,
            hollow: false,
            sizes: [1, 5, 3],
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

    fn size_index(paint: Paint) -> usize {
        [Paint::Scatter, Paint::Cliff].iter().position(|own| *own == paint).map_or(0, |index| index + 1)
    }

    pub fn size_of(&self, paint: Paint) -> u32 {
        self.sizes[Self::size_index(paint)]
    }

    pub fn size_mut(&mut self, paint: Paint) -> &mut u32 {
        &mut self.sizes[Self::size_index(paint)]
    }

    /// Takes the first terrain and the first cliff that there are, if those in hand are gone.
    pub fn drop_what_is_gone(&mut self, project: &Project) {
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
