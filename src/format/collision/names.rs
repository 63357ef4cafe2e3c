//! What a name or a property says about walking.

use serde_json::Value;

use crate::model::map::ground::Edge;
use crate::model::property::Property;

/// Parts of words that mean collision wherever they stand in a word.
const COLLISION: &[&str] = &[
    "collision",
    "collid",
    "colision",
    "colisão",
    "colisión",
    "kollision",
    "obstacle",
    "blocked",
    "blocking",
    "blocker",
];
/// Beginnings of words that mean collision, and in `PASSABLE` its absence.
const SOLID: &[&str] = &["solid", "impass"];
const PASSABLE: &[&str] = &["walkable", "passable", "traversable", "reachable", "passthrough"];
/// Words that negate any that follow. Run together with the next word, they negate that.
const NEGATIONS: &[&str] = &[
    "no", "non", "not", "un", "anti", "without", "dont", "doesnt", "never", "ignore", "ignores", "disable",
    "sans", "sin", "ohne", "keine",
];
const LATER_NEGATIONS: &[&str] = &["less", "free", "off", "none", "disabled", "false", "ignored"];
/// Things other than walkers that a name may say are blocked.
const NOT_WALKERS: &[&str] =
    &["light", "shadow", "sight", "vision", "camera", "bullet", "projectile", "sound", "particle"];
/// Words that add nothing to a property's name. `ge` is Grid Engine's prefix.
const FILLERS: &[&str] =
    &["is", "has", "can", "b", "ge", "tile", "player", "enabled", "type", "movement", "area", "box"];
const EDGES: [&[&str]; 4] =
    [&["up", "top", "north"], &["right", "east"], &["down", "bottom", "south"], &["left", "west"]];

/// A name's words in lower case. They are parted by anything but letters, or by a capital.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for letter in name.replace("w/o", "without").chars().filter(|letter| !matches!(letter, '\'' | '’')) {
        spaced.extend((letter.is_uppercase() && last.is_lowercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
        last = letter;
    }
    spaced
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// Whether one word says that something blocks, or that it does not.
fn word_blocks(word: &str) -> Option<bool> {
    let stems = [(COLLISION, true), (SOLID, true), (PASSABLE, false)];
    let mut stems =
        stems.into_iter().flat_map(|(stems, blocks)| stems.iter().map(move |stem| (stem, blocks)));
    stems.find_map(|(stem, blocks)| {
        let (before, after) = word.split_once(stem)?;
        let is_negated = NEGATIONS.iter().any(|negation| before.ends_with(negation));
        let is_negated_later = LATER_NEGATIONS.iter().any(|negation| after.ends_with(negation));
        (before.is_empty() || is_negated || COLLISION.contains(stem))
            .then_some(blocks != (is_negated || is_negated_later))
    })
}

/// Whether a name says that something blocks walkers, or that it does not. Most names say neither.
pub fn name_blocks(name: &str) -> Option<bool> {
    let words = words(name);
    if words.iter().any(|word| NOT_WALKERS.contains(&word.trim_end_matches('s'))) {
        return Some(false).filter(|_| words.iter().any(|word| word_blocks(word).is_some()));
    }
    let (place, blocks) =
        words.iter().enumerate().find_map(|(place, word)| Some((place, word_blocks(word)?)))?;
    let has = |words: &[String], wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    Some(blocks != (has(&words[..place], NEGATIONS) || has(&words[place + 1..], LATER_NEGATIONS)))
}

/// Like [`name_blocks`], for a name that has no other meaning: `isSolid` counts, and `solidColor` does not.
pub fn whole_name_blocks(name: &str) -> Option<bool> {
    let mut words = words(name);
    words.retain(|word| !FILLERS.contains(&word.as_str()));
    let is_plain = |word: &String| word_blocks(word).is_some() || NEGATIONS.contains(&word.as_str());
    match words.concat().as_str() {
        "block" | "blocks" | "wall" => Some(true),
        "sensor" | "trigger" | "walk" => Some(false),
        _ => name_blocks(&words.join(" ")).filter(|_| words.iter().all(is_plain)),
    }
}

/// Whether a name is that of walls or barriers. That means collision only for something that is not art.
pub fn is_barrier(name: &str) -> bool {
    matches!(words(name).concat().trim_end_matches('s'), "wall" | "invisiblewall" | "barrier" | "block")
}

/// Whether a property is switched on. Empty text is on, since such a property is there only as a flag.
fn is_on(value: &Value) -> bool {
    match value {
        Value::Bool(is_on) => *is_on,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => {
            !["false", "0", "no", "none", "off"].contains(&text.trim().to_lowercase().as_str())
        }
        _ => false,
    }
}

/// The first property that says whether its owner blocks walkers, with what it says.
pub fn property_blocks<'a>(properties: impl IntoIterator<Item = &'a Property>) -> Option<(&'a str, bool)> {
    properties.into_iter().find_map(|Property { name, value, .. }| {
        let blocks = match words(name).concat().as_str() {
            // These are Box2D's words. A body that is not a sensor need not be solid.
            "bodytype" => value.as_str()?.eq_ignore_ascii_case("static").then_some(true)?,
            // Tuxemon lists the sides from which a tile can be entered.
            "enterfrom" => value.as_str()?.trim().is_empty().then_some(true)?,
            "sensor" | "issensor" | "trigger" | "istrigger" => (*value == true).then_some(false)?,
            _ => whole_name_blocks(name)? == is_on(value),
        };
        Some((name.as_str(), blocks))
    })
}

/// The edges of a tile that properties such as `collideLeft` block, or that Tuxemon's `enter_from` leaves out.
pub fn blocked_edges(properties: &[Property]) -> impl Iterator<Item = Edge> {
    let blocks = |property: &Property, sides: &[&str]| {
        let is_side = |word: &String| sides.contains(&word.as_str());
        let mut name = words(&property.name);
        if name == ["enter", "from"] {
            return property.value.as_str().is_some_and(|open| !words(open).iter().any(is_side));
        }
        name.pop_if(|last| is_side(last)).is_some()
            && whole_name_blocks(&name.join(" ")) == Some(is_on(&property.value))
    };
    let edges = Edge::ALL.into_iter().zip(EDGES);
    edges
        .filter(move |(_, sides)| properties.iter().any(|property| blocks(property, sides)))
        .map(|(edge, _)| edge)
}
