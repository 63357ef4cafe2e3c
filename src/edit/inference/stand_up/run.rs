//! The steps of Stand Up, in order.

use super::survey::floors;
use super::survey::painted_map::PaintedMap;
use super::survey::setting::Setting;
use super::survey::sprites::Sprites;
use super::things::patch::MapArt;
use super::things::patches::Patches;
use super::things::{assembly, evidence};
use super::writing::map_writer::MapWriter;
use super::writing::outcome::{Outcome, Report};
use super::writing::play;
use crate::edit::cells::region::Region;
use crate::format::progress::{self, Cancelled};
use crate::format::storage::project_storage::is_in_library;
use crate::model::limits;
use crate::model::map::Map;
use crate::model::map::cell::Stance;
use crate::model::project::Project;
use crate::model::space::CellRect;
use crate::world::query::map_query::MapQuery;

/// How many cells round a selection are read, so that the things at its edge are seen whole.
const MARGIN: u32 = 32;
/// Other maps are read for evidence until this many cells have been read.
const EVIDENCE_CELLS: u64 = 1 << 20;

/// The maps to stand up, by name.
#[derive(Clone)]
pub enum Scope {
    Maps(Vec<String>),
    /// Some cells of one map.
    Selection(String, Region),
}

/// Whether Stand Up is worth offering: the map has tiles, nothing on it stands, and it has not been stood up.
pub fn is_flat(project: &Project, map: &Map) -> bool {
    /// A map of any size is judged by this many tiles of each layer.
    const SAMPLE: usize = 20_000;
    let query = MapQuery::new(project, map);
    let cells = || map.tiles.values().flat_map(|cells| cells.cells().take(SAMPLE)).map(|(_, cell)| cell);
    // A new map, which is one tile all over, has nothing to stand up.
    let first = cells().next();
    !map.settings.stood_up
        && cells().any(|cell| Some(cell) != first)
        && cells().all(|cell| query.stance(cell) == Stance::Flat)
}

/// One map that is read, and whether it is also written.
struct Source<'a> {
    name: &'a str,
    cells: CellRect,
    is_target: bool,
}

/// Stands up a copy of the project. All its loaded maps are evidence.
pub fn stand_up(project: &Project, scope: &Scope) -> Result<Outcome, Cancelled> {
    let mut outcome = Outcome::new(project.clone());
    let selection = if let Scope::Selection(_, region) = scope { Some(region) } else { None };
    let mut sprites = Sprites::default();
    let (mut sources, mut painted, mut prepared) = (Vec::new(), Vec::new(), Vec::new());
    for source in self::sources(project, scope) {
        let refuse = |reason: &str| (source.name.to_owned(), Report::refused(reason));
        if source.cells.area() > limits::STAND_UP_CELLS {
            let reason = format!(
                "it has over {} cells. Select a part of it, and stand that up",
                limits::STAND_UP_CELLS
            );
            outcome.reports.extend([refuse(&reason)]);
            continue;
        }
        progress::begin("Reading the tiles", || source.cells.height as usize);
        let map = play::with_own_collision(project, &project.maps[source.name]);
        let tiles = PaintedMap::new(project, &map, source.cells, &mut sprites)?;
        painted.push(tiles);
        prepared.push(map);
        sources.push(source);
    }
    floors::mark(&painted, &mut sprites);
    let mut read = Vec::new();
    for ((source, tiles), map) in sources.iter().zip(&painted).zip(prepared) {
        let setting = Setting::guess(&map.settings, tiles, &sprites);
        if let Some(reason) = setting.obstacle() {
            outcome
                .reports
                .extend(source.is_target.then(|| (source.name.to_owned(), Report::refused(reason))));
            continue;
        }
        progress::begin("Finding things", || source.cells.height as usize);
        let art = MapArt { map: tiles, sprites: &sprites };
        read.push((source, map, art, Patches::new(art)?, setting == Setting::Indoors));
    }
    let scores =
        evidence::scores(&Vec::from_iter(read.iter().map(|(_, _, art, patches, _)| (*art, patches))));
    for ((source, map, art, patches, is_indoors), scores) in
        read.into_iter().zip(scores).filter(|((source, ..), _)| source.is_target)
    {
        progress::begin("Putting things together", || 0);
        let things = assembly::things(art, &patches, &scores, is_indoors);
        MapWriter::new(&mut outcome, source.name, map, art, selection, is_indoors)
            .write(things, &patches, &scores)?;
    }
    Ok(outcome)
}

fn sources<'a>(project: &'a Project, scope: &'a Scope) -> Vec<Source<'a>> {
    let bounds = |name: &str| project.maps.get(name).map(|map| map.settings.cells());
    let targets: Vec<(&String, CellRect)> = match scope {
        Scope::Maps(names) => names.iter().filter_map(|name| Some((name, bounds(name)?))).collect(),
        Scope::Selection(name, region) => {
            Vec::from_iter(bounds(name).map(|all| (name, all.intersection(region.bounds().grown(MARGIN)))))
        }
    };
    let mut read: u64 = targets.iter().map(|(_, cells)| cells.area()).sum();
    let others = project
        .maps
        .iter()
        .filter(|(name, _)| !is_in_library(name) && targets.iter().all(|(target, _)| target != name));
    let others = others
        .map(|(name, map)| Source { name, cells: map.settings.cells(), is_target: false })
        .filter(|other| {
            let fits = read + other.cells.area() <= EVIDENCE_CELLS;
            read += other.cells.area() * u64::from(fits);
            fits
        });
    targets
        .iter()
        .map(|(name, cells)| Source { name, cells: *cells, is_target: true })
        .chain(others)
        .collect()
}
