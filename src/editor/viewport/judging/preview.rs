//! How one viewport draws the map. None of this is saved, and none of it changes the game.

use crate::edit::session::EditSession;
use crate::model::atmosphere::{Atmosphere, Look};
use crate::model::project::Project;
use crate::world::atmosphere::moment::clock_face;
use crate::world::neighbours::joined::JoinedMap;
use crate::world::scene::{DebugView, Options};

#[derive(Default)]
pub struct PreviewSettings {
    /// The look to draw in, instead of the game's.
    pub look: Option<Look>,
    pub debug: Option<DebugView>,
    pub false_color: bool,
    /// The fraction of the picture, from the left, that shows the comparison. At 0 the wipe is off.
    pub wipe: f32,
    pub comparison: Comparison,
}

/// What shows to the left of the wipe.
#[derive(Default)]
pub enum Comparison {
    /// The same picture without its grade and its effects.
    #[default]
    NoEffects,
    Hour(f32),
    /// The map under another atmosphere, with that atmosphere's name.
    Atmosphere(String, Box<Atmosphere>),
    /// The map with the grade of another atmosphere, with that atmosphere's name.
    Grade(String, Box<Atmosphere>),
    Remembered(Box<Remembered>),
}

/// A map as it was, with the cache that it is drawn from.
pub struct Remembered {
    pub project: Project,
    pub map: String,
    pub revision: u64,
    pub joined: JoinedMap,
}

impl Remembered {
    pub fn new(session: &EditSession) -> Box<Self> {
        let (project, map) = (session.project().clone(), session.map_name().to_owned());
        Box::new(Self {
            joined: JoinedMap::new(&project, &map),
            project,
            map,
            revision: session.workspace.revision(),
        })
    }
}

impl Comparison {
    /// The atmosphere that stands in for the map's `own`, if one does.
    pub fn atmosphere(&self, own: &Atmosphere) -> Option<Atmosphere> {
        match self {
            Self::Atmosphere(_, other) => Some((**other).clone()),
            Self::Grade(_, other) => {
                let mut regraded = own.clone();
                regraded.take_grade((**other).clone());
                Some(regraded)
            }
            _ => None,
        }
    }

    /// The captions to the left and to the right of the wipe.
    pub fn captions(&self, hour: f32) -> [String; 2] {
        match self {
            Self::NoEffects => ["No effects".into(), "Graded".into()],
            Self::Hour(other) => [clock_face(*other), clock_face(hour)],
            Self::Atmosphere(name, _) => [name.clone(), "This atmosphere".into()],
            Self::Grade(name, _) => [format!("Grade of {name}"), "This grade".into()],
            Self::Remembered(_) => ["Before".into(), "After".into()],
        }
    }
}

impl PreviewSettings {
    /// The options that all viewports share, with this one's own settings.
    pub fn applied_to(&self, shared: &Options) -> Options {
        let wipe = if matches!(self.comparison, Comparison::NoEffects) { self.wipe } else { 0.0 };
        Options { look: self.look, debug: self.debug, false_color: self.false_color, wipe, ..shared.clone() }
    }
}
