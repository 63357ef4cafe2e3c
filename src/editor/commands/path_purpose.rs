//! The reasons for asking the designer for a path, and the kind of path that each reason needs.

use std::path::PathBuf;

use crate::edit::operations::tilesets::SurfaceOwner;
use crate::export::sequence::SequenceExport;
use crate::export::sequence::Series;
use crate::format::storage::project_storage;
use crate::model::art::tileset::SurfaceImage;
use crate::model::mesh::asset;

pub const IMAGES: &[&str] = &["png", "jpg", "jpeg", "bmp", "gif", "webp", "tga", "aseprite", "ase"];

/// An action that would close the open project.
#[derive(Clone, Debug, PartialEq)]
pub enum CloseAction {
    Quit,
    NewProject,
    /// Opens the project or map at this path, or the sample if there is no path.
    Open(Option<PathBuf>),
}

/// What an imported 3D model is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelUse {
    /// The Model Tool places it.
    Brush,
    /// The selected props show it.
    Props,
    /// The selected characters show it.
    Characters,
}

/// Why a path is being asked for.
#[derive(Clone, Debug, PartialEq)]
pub enum PathPurpose {
    Open,
    /// Maps and tilesets to add to the open project.
    Import,
    /// A folder for the project, with the action to resume once it is saved.
    SaveAs(Option<CloseAction>),
    Lut,
    /// An image for the particle type at this index.
    Sprite(usize),
    Surface(SurfaceOwner, SurfaceImage),
    SequenceExport(Box<SequenceExport>),
    /// An image for the given tileset, or for a new tileset if `None`.
    Tileset(Option<crate::model::map::cell::TilesetId>),
    /// A replacement for the file of this name, which could not be read.
    Relink(String),
    ImageLayer,
    /// The heights of the landscape round the map.
    HeightImage,
    Export(Box<crate::model::export::ExportTarget>),
    /// A sprite sheet for the selected characters.
    WalkSheet,
    Model(ModelUse),
    /// The picture that these lights shine through.
    Pattern(crate::edit::operations::lighting::lights::LightTarget),
    /// An atmosphere's file, to import all or part of.
    Atmosphere,
    /// A picture to match the grade to.
    Reference,
}

impl PathPurpose {
    /// The title and file filter for the path dialog. A new file or folder is named after `project` or `map`.
    pub fn request(&self, project: &str, map: &str) -> PathRequest {
        const PROJECT: &str = "The project and its images go into";
        let (title, wanted, name) = match self {
            Self::Open => (
                "Open a map or a project",
                PathKind::Existing(
                    &["json", "tmx", "tmj", "xml", "ldtk", "world", "tiled-project"],
                    "A Lamplight, Tiled, LDtk or Rift map, a Tiled world, or a project's folder.",
                ),
                "",
            ),
            Self::Import => (
                "Import into the project",
                PathKind::Existing(
                    &["json", "tmx", "tmj", "xml", "ldtk", "world", "tiled-project", "tsx", "tsj", "txt"],
                    "A map, a Tiled world, tileset or rules.txt, or a folder. They stay linked.",
                ),
                "",
            ),
            Self::SaveAs(_) => ("Choose a folder for the project", PathKind::Folder(PROJECT), project),
            Self::Tileset(_) => {
                ("Choose a tileset's image", PathKind::Existing(IMAGES, "A copy goes into the project."), "")
            }
            Self::Export(_) => (
                "Choose a folder for the export",
                PathKind::Folder("The map and all that it needs go into"),
                "export",
            ),
            Self::Relink(name) => (
                "Find the missing file",
                PathKind::Existing(
                    if name.to_lowercase().ends_with(".json") {
                        &["json"]
                    } else if asset::is_model_file(name) {
                        asset::EXTENSIONS
                    } else {
                        IMAGES
                    },
                    "A copy takes the missing one's place when you save.",
                ),
                "",
            ),
            Self::ImageLayer => {
                ("Choose a layer's image", PathKind::Existing(IMAGES, "A copy goes into the project."), "")
            }
            Self::WalkSheet => (
                "Choose a character's sheet",
                PathKind::Existing(IMAGES, "A grid of frames, or an Aseprite file with tags."),
                "",
            ),
            Self::Model(_) => (
                "Import a 3D model",
                PathKind::Existing(
                    asset::EXTENSIONS,
                    "A glTF, GLB or MagicaVoxel file. A copy goes into the project.",
                ),
                "",
            ),
            Self::Lut => (
                "Import a look-up table",
                PathKind::Existing(&["cube"], "A .cube file. A copy goes into the project."),
                "",
            ),
            Self::Sprite(_) => (
                "Choose a particle's image",
                PathKind::Existing(
                    IMAGES,
                    "One square frame, or several side by side. A copy goes into the project.",
                ),
                "",
            ),
            Self::Surface(_, kind) => (
                match kind {
                    SurfaceImage::Normal => "Choose a normal image",
                    SurfaceImage::Emissive => "Choose an emissive image",
                    SurfaceImage::Height => "Choose a height image",
                },
                PathKind::Existing(
                    IMAGES,
                    "One that is laid out like the art. A copy goes into the project.",
                ),
                "",
            ),
            Self::Pattern(_) => (
                "Choose a light's pattern",
                PathKind::Existing(IMAGES, "White lets the light through. A copy goes into the project."),
                "",
            ),
            Self::Atmosphere => (
                "Import from an atmosphere",
                PathKind::Existing(&["json"], "An .atmosphere.json file of any project."),
                "",
            ),
            Self::Reference => (
                "Match the grade to a picture",
                PathKind::Existing(IMAGES, "A painting, a photograph or a screenshot. It is only read."),
                "",
            ),
            Self::HeightImage => (
                "Choose a height image",
                PathKind::Existing(IMAGES, "Black is low and white is high. A copy goes into the project."),
                "",
            ),
            Self::SequenceExport(sequence) => match sequence.series {
                Series::Still => ("Save the picture", PathKind::New(&["png"]), map),
                Series::Gif(_) if sequence.path.is_some() => ("Save the clip", PathKind::New(&["gif"]), map),
                Series::Sheet(_) => ("Save the day sheet", PathKind::New(&["png"]), map),
                Series::Gif(_) => ("Write the timelapse", PathKind::New(&["gif"]), map),
                Series::Frames(_) => {
                    ("Choose a folder for the frames", PathKind::Folder("The frames go into"), map)
                }
            },
        };
        PathRequest { title, wanted, name: name.into() }
    }
}

/// The kind of path to ask for. Only files with the given extensions are listed, but any path can be typed.
#[derive(Clone, Copy)]
pub enum PathKind {
    /// An existing file with one of these extensions, and a line of advice to show.
    Existing(&'static [&'static str], &'static str),
    New(&'static [&'static str]),
    /// A folder, with the words that are shown before its path.
    Folder(&'static str),
}

/// The settings of a path dialog.
#[derive(Clone)]
pub struct PathRequest {
    pub title: &'static str,
    pub wanted: PathKind,
    /// The text from which the suggested name of a new file or folder is made.
    pub name: String,
}

impl PathRequest {
    pub fn suggestion(&self) -> String {
        let named = |suffix: &str| project_storage::unique_name("", &self.name, suffix, &[]).split_off(1);
        match self.wanted {
            PathKind::Existing(..) => String::new(),
            PathKind::New(extensions) => named(&format!(".{}", extensions[0])),
            PathKind::Folder(_) => named(""),
        }
    }
}
