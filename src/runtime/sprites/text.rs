//! Text on the overlay, and its fonts.

/// A font for [`Text`]. The default is a built-in pixel font, which has the letters of ASCII and shows a box for any
/// other. [`Overlay::add_font`](crate::Overlay::add_font) adds others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Font(pub(super) u64);

/// Some lines of text, for [`Overlay::add_text`](crate::Overlay::add_text). Letters run from left to right, and are not
/// joined as Arabic and the Indic scripts need. Text in a font of another overlay is ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Text<'a> {
    /// The words. A line break starts a new line.
    pub words: &'a str,
    /// Where the pivot is.
    pub position: [f32; 2],
    /// The point that the text is placed by, as fractions of its size from its top left. Its x also aligns the lines.
    pub pivot: [f32; 2],
    /// The height of a line. The built-in font is sharpest at a multiple of 10.
    pub size: f32,
    /// The letters' colour, as a [`Sprite`](crate::Sprite)'s.
    pub color: [f32; 4],
    /// The layer that the text is drawn on.
    pub layer: i32,
    /// The font.
    pub font: Font,
}

impl<'a> Text<'a> {
    /// White text in the built-in font, 10 units high, with its top left at `position`.
    pub fn new(words: &'a str, position: [f32; 2]) -> Self {
        Self {
            words,
            position,
            pivot: [0.0; 2],
            size: 10.0,
            color: [1.0; 4],
            layer: 0,
            font: Font::default(),
        }
    }
}
