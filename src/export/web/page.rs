//! The page of a web export, whose sources are in `web/page`.

use serde::Serialize;

/// The page's modules. Each imports only the package's and those before it, and the last one plays.
pub const MODULES: [(&str, &str); 3] = [
    ("view.js", include_str!("../../../web/page/view.js")),
    ("bar.js", include_str!("../../../web/page/bar.js")),
    ("page.js", include_str!("../../../web/page/page.js")),
];

/// What the page's script is told. `web/page/view.js` has the same type.
#[derive(Serialize)]
pub struct Settings {
    pub pack: &'static str,
    pub map: String,
    pub maps: Vec<MapEntry>,
    pub stills: Vec<Still>,
    pub modules: Vec<String>,
    pub controls: bool,
}

#[derive(Serialize)]
pub struct MapEntry {
    pub file: String,
    pub name: String,
}

#[derive(Serialize)]
pub struct Still {
    pub file: String,
    pub caption: String,
}

pub fn html(title: &str, settings: &Settings) -> serde_json::Result<String> {
    // Only a `<` can end a script element or start a comment in it, and JSON has one only inside a string.
    let settings = serde_json::to_string(settings)?.replace('<', "\\u003c");
    let title = quick_xml::escape::escape(title);
    // The template is cut up first, so that braces in a name are never taken for a placeholder.
    let pieces = include_str!("../../../web/page/index.html").split("{{").flat_map(|piece| piece.split("}}"));
    let filled = pieces.map(|piece| match piece {
        "title" => &*title,
        "settings" => settings.as_str(),
        "style" => include_str!("../../../web/page/style.css"),
        "start" => include_str!("../../../web/page/start.js"),
        text => text,
    });
    Ok(filled.collect())
}
