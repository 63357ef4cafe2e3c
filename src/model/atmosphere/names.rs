//! The parts of an atmosphere that maps refer to by name, and how those names are compared.

/// The kinds of atmosphere entry that are referred to by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameKind {
    Schedule,
    Weather,
    Particle,
}

impl NameKind {
    pub const ALL: [Self; 3] = [Self::Schedule, Self::Weather, Self::Particle];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Schedule => "schedule",
            Self::Weather => "weather",
            Self::Particle => "particle",
        }
    }
}

/// Whether two names match, ignoring case, hyphens, underscores and spaces: `heavy-rain` is `HeavyRain`.
pub fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|letter| !"-_ ".contains(*letter)).flat_map(char::to_lowercase)
    }
    a == b || letters(a).eq(letters(b))
}
