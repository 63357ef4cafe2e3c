use super::prefabs::{LAMP, with_lamp};
use crate::edit::cells::rules::painting;
use crate::edit::operations::maps::rules;
use crate::edit::operations::{layers, tiles};
use crate::edit::test_editor::TestEditor;
use crate::fixture::*;
use crate::format::loaded_project::LoadedProject;
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::map::Map;
use crate::model::map::cell::TileRef;
use crate::model::project::Project;
use crate::model::rules::{Condition, Rule, RuleTile};
use crate::model::space::{CellPos, CellRect};

const ROAD: TileRef = TileRef::new(1, 3, 3);

fn beside_road(at: [i8; 2], not: bool) -> Condition {
    Condition { at, not, tiles: vec![ROAD], ..Condition::default() }
}

/// An editor whose Ground layer is read by one rule, and the layer that the rule paints.
fn with_rule(rule: Rule) -> (TestEditor, Id) {
    let mut editor = with_lamp();
    let layer =
        editor.session.edit("Rules", |transaction| rules::add_layer(transaction, GROUND, None)).unwrap();
    let set = editor.session.project().settings.rule_sets[0].id;
    editor.session.edit("Rule", |transaction| rules::insert_rule(transaction, set, 0, rule)).unwrap();
    (editor, layer)
}

fn pave(editor: &mut TestEditor, cells: CellRect) {
    let cells = Vec::from_iter(cells.cells());
    editor.session.edit("Paint", |transaction| tiles::fill(transaction, GROUND, ROAD, &cells)).unwrap();
}

fn paints(column: u16) -> Vec<Vec<RuleTile>> {
    vec![vec![RuleTile { tile: TileRef::new(1, column, 0), ..RuleTile::default() }]]
}

/// A map after all of its rules have been run from nothing.
fn repainted(project: &Project, map: &Map) -> Map {
    painting::updated(project, map, (&Map::default(), &[])).unwrap_or_else(|| map.clone())
}

#[test]
fn a_rule_paints_mirrored_under_the_brush_and_takes_its_tiles_back() {
    let pattern = vec![beside_road([0, 0], true), beside_road([1, 0], false)];
    let (mut editor, layer) =
        with_rule(Rule { pattern, flip_x: true, choices: paints(5), ..Rule::default() });
    pave(&mut editor, CellRect::new(31, 4, 2, 1));
    let painted = |editor: &TestEditor| {
        Vec::from_iter(
            editor.session.map().cells(layer).cells().map(|(at, cell)| (at.x, cell.orientation().flip_x)),
        )
    };
    assert_eq!(painted(&editor), [(30, false), (33, true)]);
    pave(&mut editor, CellRect::new(30, 4, 1, 1));
    assert_eq!(painted(&editor), [(29, false), (33, true)]);
    assert_eq!(painted(editor.undo()), [(30, false), (33, true)]);
}

#[test]
fn chance_does_not_depend_on_the_order_of_strokes_but_on_the_seed() {
    let rule = Rule {
        pattern: vec![beside_road([0, 0], false)],
        chance: 0.25,
        choices: paints(5),
        ..Rule::default()
    };
    let (mut editor, layer) = with_rule(rule);
    (0..40).rev().for_each(|y| pave(&mut editor, CellRect::new(0, y, 40, 1)));
    let before = editor.session.map().clone();
    assert!((330..470).contains(&editor.count(layer)), "{} of 1600", editor.count(layer));
    assert!(repainted(editor.session.project(), &before) == before);
    let reseed =
        |layer: &mut crate::model::map::layer::Layer| layer.auto.iter_mut().for_each(|auto| auto.seed += 1);
    editor.session.edit("Seed", |transaction| layers::update(transaction, layer, reseed)).unwrap();
    assert!(editor.session.map().cells(layer) != before.cells(layer));
}

#[test]
fn a_rule_places_and_removes_a_prefab_and_a_light() {
    let pattern = vec![beside_road([0, 1], false)];
    let rule = Rule {
        pattern,
        every: [4, 1],
        prefab: Some(LAMP.into()),
        light: Some(Light::default()),
        ..Rule::default()
    };
    let (mut editor, _) = with_rule(rule);
    let counts = |editor: &TestEditor| {
        [
            editor.session.map().items.instances.len(),
            editor.session.map().items.lights.len(),
            editor.count(THINGS),
        ]
    };
    pave(&mut editor, CellRect::new(0, 10, 12, 1));
    assert_eq!(counts(&editor), [3, 6, 3]);
    editor
        .session
        .edit("Erase", |transaction| tiles::erase(transaction, GROUND, &[CellPos::new(4, 10)]))
        .unwrap();
    assert_eq!(counts(&editor), [2, 4, 2]);
}

#[test]
fn the_samples_fields_are_what_its_rule_paints() {
    let (mut loaded, _) = LoadedProject::open(None).unwrap();
    loaded.load_all();
    let mut map = loaded.project.maps["maps/the-east-road.map.json"].clone();
    let crops = map.settings.all_layers().iter().find(|nested| nested.layer.auto.is_some()).unwrap().layer.id;
    let saved = map.tiles.remove(&crops).unwrap();
    assert!(*repainted(&loaded.project, &map).cells(crops) == saved);
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn ldtks_rules_paint_the_tiles_that_ldtk_saved() {
    let corpus = std::env::var_os("LAMPLIGHT_CORPUS").expect("set LAMPLIGHT_CORPUS to the corpus's folder");
    let paths = std::fs::read_dir(std::path::Path::new(&corpus).join("ldtk"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let (mut compared, mut faults) = (0, Vec::new());
    for path in paths.filter(|path| path.extension().is_some_and(|own| own == "ldtk")) {
        let project = LoadedProject::open(Some(&path)).unwrap().0.project;
        // Patches come from another noise than LDtk's, so those rules and the cells that they painted are left out.
        let mut without_patches = project.clone();
        without_patches
            .settings
            .rule_sets
            .iter_mut()
            .for_each(|set| set.rules.retain(|rule| rule.patches == 0.0));
        for (name, map) in &project.maps {
            let new = repainted(&without_patches, map);
            for layer in map.settings.all_layers().into_iter().map(|nested| nested.layer) {
                let Some(auto) = &layer.auto else { continue };
                let set = project.settings.rule_sets.iter().find(|set| set.id == auto.rule_set).unwrap();
                let in_patches = set
                    .rules
                    .iter()
                    .filter(|rule| rule.patches > 0.0)
                    .flat_map(|rule| rule.choices.iter().flatten());
                let in_patches = Vec::from_iter(in_patches.map(|own| own.tile));
                let [saved, painted] = [map, &new].map(|map| map.cells(layer.id));
                let is_patch = |at: CellPos| {
                    let stack = saved.rare(at).into_iter().flat_map(|rare| &rare.stack).map(|own| own.tile);
                    stack.chain(saved.get(at).tile()).any(|tile| in_patches.contains(&tile))
                };
                for at in map.settings.cells_of(layer).cells().filter(|at| !is_patch(*at)) {
                    compared += usize::from(saved.get(at).tile().is_some());
                    if (saved.get(at), saved.rare(at)) != (painted.get(at), painted.rare(at)) {
                        faults.push(format!("{name}, {}, {at:?}", layer.name));
                    }
                }
            }
        }
    }
    println!("{compared} painted cells");
    assert!(compared > 3000 && faults.is_empty(), "{} of {compared}: {faults:#?}", faults.len());
}
