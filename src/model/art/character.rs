//! The layout of a character sheet: its grid, its animations, and how the character stands and walks.

use std::sync::LazyLock;

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::defaults::is_default;
use crate::model::unknown::Unknown;

/// The names of the animations that a character plays while it stands, and while it walks.
pub const IDLE: &str = "idle";
pub const WALK: &str = "walk";
/// The most columns, and the most rows, of a sheet.
pub const MOST_LINES: u32 = 1024;

/// A character sheet is an image with a grid of frames. Every character that uses the image has these settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct CharacterSheet {
    /// The frames are in this image.
    #[schemars(extend("x-editor" = "hidden"))]
    pub image: String,
    /// The image has this many columns of frames.
    #[schemars(range(min = 1, max = MOST_LINES))]
    pub columns: u32,
    /// The image has this many rows of frames.
    #[schemars(range(min = 1, max = MOST_LINES))]
    pub rows: u32,
    /// The character's feet are this far right of a frame's middle, and this far above its bottom.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(inner(range(min = -256, max = 256)), extend("x-unit" = "px"))]
    pub foot: [f32; 2],
    /// A box of this width and depth, north of the feet, bumps into things.
    #[schemars(inner(range(min = 1, max = 256)), extend("x-unit" = "px"))]
    pub hitbox: [f32; 2],
    /// The player walks this many pixels in a second. Other characters stroll at half that speed.
    #[schemars(range(min = 1, max = 1000), extend("x-unit" = "px/s"))]
    pub speed: f32,
    /// The character has these animations. `idle` and `walk` play by themselves.
    #[schemars(extend("x-editor" = "hidden"))]
    pub animations: Vec<CharacterAnimation>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for CharacterSheet {
    fn default() -> Self {
        Self {
            image: String::new(),
            columns: 3,
            rows: 4,
            foot: [0.0; 2],
            hitbox: [16.0; 2],
            speed: 50.0,
            animations: Vec::new(),
            unknown: Unknown::default(),
        }
    }
}

/// A character animation is a run of frames for one direction. Its other directions have the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct CharacterAnimation {
    /// Characters refer to the animation by this name.
    pub name: String,
    /// The character faces this way in the frames. A direction that has no frames takes the nearest, mirrored if need be.
    pub facing: Facing,
    /// The animation shows these frames in turn. Frames are numbered from 0, row by row.
    pub frames: Vec<u32>,
    /// Each frame lasts this many seconds.
    #[schemars(range(min = 0.01, max = 60))]
    pub seconds: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for CharacterAnimation {
    fn default() -> Self {
        Self {
            name: String::new(),
            facing: Facing::Any,
            frames: vec![0],
            seconds: 0.15,
            unknown: Unknown::default(),
        }
    }
}

/// The facing is the direction, on the screen, that a character looks in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Facing {
    /// The frames serve for every direction.
    Any,
    /// The character faces away from the viewer.
    Up,
    /// The character faces the viewer.
    Down,
    /// The character faces left.
    Left,
    /// The character faces right.
    Right,
    /// The character faces away and to the left.
    UpLeft,
    /// The character faces away and to the right.
    UpRight,
    /// The character faces the viewer and to the left.
    DownLeft,
    /// The character faces the viewer and to the right.
    DownRight,
}

impl Facing {
    #[cfg(feature = "editor")]
    pub const ALL: [Self; 9] = [
        Self::Any,
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::UpLeft,
        Self::UpRight,
        Self::DownLeft,
        Self::DownRight,
    ];

    /// The direction as a unit vector to the right and down, or zero for [`Self::Any`].
    pub fn direction(self) -> Vec2 {
        let step = match self {
            Self::Any => [0.0, 0.0],
            Self::Up => [0.0, -1.0],
            Self::Down => [0.0, 1.0],
            Self::Left => [-1.0, 0.0],
            Self::Right => [1.0, 0.0],
            Self::UpLeft => [-1.0, -1.0],
            Self::UpRight => [1.0, -1.0],
            Self::DownLeft => [-1.0, 1.0],
            Self::DownRight => [1.0, 1.0],
        };
        Vec2::from(step).normalize_or_zero()
    }
}

/// One frame of a sheet, as it is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    pub number: u32,
    pub is_mirrored: bool,
}

impl CharacterSheet {
    /// The layout of a sheet that the project says nothing about: three columns (standing, two strides) by four rows.
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<CharacterSheet> = LazyLock::new(|| {
            let mut sheet = CharacterSheet::default();
            let facings = [Facing::Up, Facing::Down, Facing::Left, Facing::Right];
            sheet.add_rows(IDLE, 0, &facings, &[0]);
            sheet.add_rows(WALK, 0, &facings, &[1, 0, 2, 0]);
            sheet
        });
        &STANDARD
    }

    /// Adds an animation that has a row for each direction from `first_row` down, and plays these columns.
    pub fn add_rows(&mut self, name: &str, first_row: u32, facings: &[Facing], columns: &[u32]) {
        for (row, &facing) in (first_row..).zip(facings) {
            let frames = columns.iter().map(|column| row * self.columns + column).collect();
            self.animations.push(CharacterAnimation {
                name: name.into(),
                facing,
                frames,
                ..CharacterAnimation::default()
            });
        }
    }

    /// The columns and rows, within their limits.
    pub fn grid(&self) -> [u32; 2] {
        [self.columns, self.rows].map(|count| count.clamp(1, MOST_LINES))
    }

    /// The animation of a name that best suits a facing, and whether it has to be mirrored.
    pub fn animation(&self, name: &str, facing: Vec2) -> Option<(&CharacterAnimation, bool)> {
        /// A diagonal between two directions goes to the one that is nearer to up or down, whatever the rounding.
        const UPRIGHT_BONUS: f32 = 1e-4;
        const MIRROR_COST: f32 = 1e-2;
        let named = self.animations.iter().filter(|own| own.name == name && !own.frames.is_empty());
        let mut best = (f32::NEG_INFINITY, None);
        for own in named {
            let direction = own.facing.direction();
            for (is_mirrored, east) in [(false, direction.x), (true, -direction.x)] {
                let fit = direction.with_x(east).dot(facing) + UPRIGHT_BONUS * direction.y.abs()
                    - MIRROR_COST * f32::from(is_mirrored);
                if fit >= best.0 || best.1.is_none() {
                    best = (fit, Some((own, is_mirrored)));
                }
            }
        }
        best.1
    }

    /// The frame that an animation shows after some seconds, if the sheet has that animation.
    pub fn frame(&self, name: &str, facing: Vec2, seconds: f64) -> Option<Frame> {
        let (own, is_mirrored) = self.animation(name, facing)?;
        let index = (seconds / f64::from(own.seconds.max(0.01))).rem_euclid(own.frames.len() as f64) as usize;
        Some(Frame { number: own.frames[index % own.frames.len()], is_mirrored })
    }
}
