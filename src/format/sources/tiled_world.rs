//! Lists the maps of a Tiled world, and where each is.

use std::path::{Path, PathBuf};

use glam::{DVec2, IVec2};
use serde::Deserialize;

use crate::format::diagnostic::FileResult;
use crate::format::storage::file::{FileContents, beside};

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<Member>,
    patterns: Vec<Pattern>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Member {
    file_name: String,
    x: f64,
    y: f64,
}

/// Places each file of the world's folder whose name matches, by the two numbers in that name.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    offset_x: f64,
    offset_y: f64,
}

/// Each map's file, with the place of its origin in pixels.
pub fn members(file: &FileContents) -> FileResult<Vec<(PathBuf, IVec2)>> {
    let World { maps, patterns } = file.json()?;
    let listed =
        maps.into_iter().map(|map| (beside(&file.path, &map.file_name), DVec2::new(map.x, map.y).as_ivec2()));
    let mut members = Vec::from_iter(listed);
    let entries =
        std::fs::read_dir(Path::new(".").join(beside(&file.path, ""))).into_iter().flatten().flatten();
    let mut names = Vec::from_iter(entries.filter_map(|entry| entry.file_name().into_string().ok()));
    names.sort();
    for pattern in patterns {
        let failed = |cause: &str| file.error(format!("the pattern \"{}\" {cause}", pattern.regexp));
        let regex = regex::Regex::new(&pattern.regexp).map_err(|_| failed("is not a regular expression"))?;
        if regex.captures_len() != 3 {
            return Err(failed("must capture two numbers, which are a map's x and y"));
        }
        let multiplier = DVec2::new(pattern.multiplier_x.unwrap_or(1.0), pattern.multiplier_y.unwrap_or(1.0));
        for (name, found) in names.iter().filter_map(|name| Some((name, regex.captures(name)?))) {
            let [x, y] = [1, 2]
                .map(|group| found.get(group).and_then(|text| text.as_str().parse().ok()).unwrap_or(0.0));
            let origin = DVec2::new(x, y) * multiplier + DVec2::new(pattern.offset_x, pattern.offset_y);
            members.push((beside(&file.path, name), origin.as_ivec2()));
        }
    }
    Ok(members)
}
