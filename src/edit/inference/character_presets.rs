//! The usual layouts of character sheets, and which of them an image has.

use image::RgbaImage;

use crate::model::art::character::Facing::{
    self, Any, Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight,
};
use crate::model::art::character::{CharacterSheet, IDLE, WALK};

/// The side of an LPC frame, in pixels.
const LPC_SIDE: u32 = 64;
const LPC_FACINGS: [Facing; 4] = [Up, Left, Down, Right];
const RPG_MAKER_FACINGS: [Facing; 4] = [Down, Left, Right, Up];

/// A usual layout of a character sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Lamplight,
    RpgMaker,
    RpgMakerEight,
    RpgMakerXp,
    LpcWalk,
    LpcWhole,
    OneDirection,
    FourDirections,
    EightDirections,
}

impl Preset {
    pub const ALL: [(Self, &str); 9] = [
        (Self::Lamplight, "Lamplight, 3 × 4"),
        (Self::RpgMaker, "RPG Maker, one character, 3 × 4"),
        (Self::RpgMakerEight, "RPG Maker, the first of eight, 12 × 8"),
        (Self::RpgMakerXp, "RPG Maker XP, 4 × 4"),
        (Self::LpcWalk, "LPC walk cycle, 9 × 4"),
        (Self::LpcWhole, "LPC whole sheet, 13 columns"),
        (Self::OneDirection, "One direction, in one row"),
        (Self::FourDirections, "Four rows: down, left, right, up"),
        (Self::EightDirections, "Eight rows, clockwise from down"),
    ];

    /// The layout for an image. The presets that fit any number of columns count them in the image.
    pub fn layout(self, image: &RgbaImage) -> CharacterSheet {
        let grid = |columns, rows| CharacterSheet { columns, rows, ..CharacterSheet::default() };
        let cycle = |mut sheet: CharacterSheet, row: u32, facings: &[Facing], idle: u32, walk: &[u32]| {
            sheet.add_rows(IDLE, row, facings, &[idle]);
            sheet.add_rows(WALK, row, facings, walk);
            sheet
        };
        let up_to = |count: u32| Vec::from_iter(0..count);
        let by_rows = |facings: &[Facing]| {
            let columns = count_frames(image, 0);
            cycle(grid(columns, facings.len() as u32), 0, facings, 0, &up_to(columns))
        };
        let lpc = |columns, rows, row| {
            let sheet =
                CharacterSheet { foot: [0.0, 2.0], hitbox: [24.0, 16.0], speed: 90.0, ..grid(columns, rows) };
            let mut sheet = cycle(sheet, row, &LPC_FACINGS, 0, &up_to(9)[1..]);
            sheet.animations.iter_mut().for_each(|own| own.seconds = 0.1);
            sheet
        };
        match self {
            Self::Lamplight => CharacterSheet::standard().clone(),
            Self::RpgMaker => cycle(grid(3, 4), 0, &RPG_MAKER_FACINGS, 1, &[0, 1, 2, 1]),
            Self::RpgMakerEight => cycle(grid(12, 8), 0, &RPG_MAKER_FACINGS, 1, &[0, 1, 2, 1]),
            Self::RpgMakerXp => cycle(grid(4, 4), 0, &RPG_MAKER_FACINGS, 0, &[1, 2, 3, 0]),
            Self::LpcWalk => lpc(9, 4, 0),
            Self::LpcWhole => {
                let mut sheet = lpc(13, (image.height() * 13 / image.width()).max(21), 8);
                for (name, row, count) in
                    [("spellcast", 0, 7), ("thrust", 4, 8), ("slash", 12, 6), ("shoot", 16, 13)]
                {
                    sheet.add_rows(name, row, &LPC_FACINGS, &up_to(count));
                }
                sheet.add_rows("hurt", 20, &[Any], &up_to(6));
                sheet
            }
            Self::OneDirection => by_rows(&[Any]),
            Self::FourDirections => by_rows(&RPG_MAKER_FACINGS),
            Self::EightDirections => by_rows(&[Down, DownLeft, Left, UpLeft, Up, UpRight, Right, DownRight]),
        }
    }

    /// The preset that an image most likely has, from its size, its file's name and the gaps between its frames.
    pub fn guess(image: &RgbaImage, file_name: &str) -> Self {
        let (width, height) = image.dimensions();
        match [count_frames(image, 0), count_frames(image, 1)] {
            _ if width == 13 * LPC_SIDE && height % LPC_SIDE == 0 && height >= 21 * LPC_SIDE => {
                Self::LpcWhole
            }
            _ if [width, height] == [9 * LPC_SIDE, 4 * LPC_SIDE] => Self::LpcWalk,
            _ if file_name.trim_start_matches('!').starts_with('$') => Self::RpgMaker,
            [9, 4] => Self::LpcWalk,
            [12, 8] => Self::RpgMakerEight,
            [4, 4] => Self::RpgMakerXp,
            [2 | (5..), 4] => Self::FourDirections,
            [_, 8] => Self::EightDirections,
            [(2..), 1] => Self::OneDirection,
            _ if width % 3 == 0 && height % 4 == 0 => Self::Lamplight,
            _ if width % 4 == 0 && height % 4 == 0 && width > 32 => Self::RpgMakerXp,
            _ => Self::OneDirection,
        }
    }
}

/// The most equal parts along an axis that each hold some art, and between which hardly any art crosses.
fn count_frames(image: &RgbaImage, axis: usize) -> u32 {
    const SMALLEST_FRAME: u32 = 8;
    let size = [image.width(), image.height()];
    let is_solid = |along: u32, across: u32| {
        (if axis == 0 { image[(along, across)] } else { image[(across, along)] }).0[3] >= 128
    };
    let count_line =
        |is_counted: &dyn Fn(u32) -> bool| (0..size[1 - axis]).filter(|across| is_counted(*across)).count();
    let solid: Vec<usize> =
        (0..size[axis]).map(|along| count_line(&|across| is_solid(along, across))).collect();
    let fullest = solid.iter().max().copied().unwrap_or_default();
    let fits = |count: &u32| {
        let side = size[axis] / count;
        let crossing = |line: u32| count_line(&|across| is_solid(line - 1, across) && is_solid(line, across));
        size[axis].is_multiple_of(*count)
            && solid.chunks(side as usize).all(|part| part.iter().sum::<usize>() > 0)
            && (1..*count).all(|line| 8 * crossing(line * side) <= fullest)
    };
    (1..=(size[axis] / SMALLEST_FRAME).min(64)).rfind(fits).unwrap_or(1)
}
