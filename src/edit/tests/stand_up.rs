use crate::edit::cells::region::Region;
use crate::edit::inference::shape_presets::Preset;
use crate::edit::inference::stand_up::review::corrections::{Correction, correct};
use crate::edit::inference::stand_up::review::{guesses, plateaus};
use crate::edit::inference::stand_up::{Report, Scope, flat_village, is_flat, stand_up};
use crate::edit::operations::exchange::stand_up::{apply, confirm};
use crate::edit::test_editor::TestEditor;
use crate::fixture::*;
use crate::format::progress;
use crate::model::art::part::Form;
use crate::model::art::tileset::{Body, Material};
use crate::model::items::object::PLAYER_START;
use crate::model::map::cell::Stance;
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, CellRect, WorldPoint};
use crate::world::query::map_query::{MapQuery, Standing};
use crate::world::simulation::walk_surface::{self, WalkSurface};

/// Cells of the village. The two cottages are copies of one another.
const WEST_COTTAGE: CellPos = CellPos::new(11, 26);
const EAST_COTTAGE: CellPos = CellPos::new(63, 25);
const OAK: CellPos = CellPos::new(56, 9);
const TERRACE: CellPos = CellPos::new(28, 12);
const CHURCHYARD_WALL: CellPos = CellPos::new(14, 14);
const ROAD: CellPos = CellPos::new(30, 39);

fn village() -> Fixture {
    Fixture::from_project(flat_village(80, 60).unwrap().0.project)
}

/// The topmost thing that stands in a cell.
fn thing<'a>(query: &MapQuery<'a>, at: CellPos) -> Option<Standing<'a>> {
    query.stack(at).rev().find_map(|(nested, cell)| query.standing(nested.layer, at, cell))
}

fn collision(query: &MapQuery) -> Vec<bool> {
    query.map.settings.cells().cells().map(|at| walk_surface::is_solid(query, at)).collect()
}

impl TestEditor {
    fn stand_up_in(&mut self, scope: Scope) -> Report {
        let outcome = stand_up(self.session.project(), &scope).unwrap();
        self.session.edit("Stand Up", |transaction| apply(transaction, outcome)).unwrap().remove(MAP).unwrap()
    }

    fn stand_up(&mut self) -> Report {
        self.stand_up_in(Scope::Maps(vec![MAP.into()]))
    }

    fn stood_up(fixture: &Fixture) -> Self {
        let mut editor = Self::new(fixture);
        editor.stand_up();
        editor
    }

    /// Clicks a point, which is given in cells.
    fn correct(&mut self, [x, y]: [f32; 2], correction: Correction, all_copies: bool) -> &mut Self {
        let point = WorldPoint::new(16.0 * x, 16.0 * y);
        let (outcome, _) = correct(self.session.project(), MAP, point, correction, all_copies).unwrap();
        self.session.edit("Correct", |transaction| apply(transaction, outcome)).unwrap();
        self
    }

    fn extent(&self, at: CellPos) -> Option<CellRect> {
        thing(&self.session.query(), at).map(|thing| thing.cells)
    }

    fn name(&self, at: CellPos) -> String {
        let thing = thing(&self.session.query(), at).unwrap();
        thing.structure.map_or_else(|| thing.body.unwrap().1.name.clone(), |own| own.name.clone())
    }

    fn art(&self) -> image::RgbaImage {
        Fixture::from_project(self.session.project().clone()).picture()
    }
}

#[test]
fn the_flat_village_stands_up_as_the_sample_does() {
    let (sample, mut editor) = (Fixture::sample(), TestEditor::new(&village()));
    assert!(is_flat(editor.session.project(), editor.session.map()));
    let report = editor.stand_up();
    let (original, guessed) = (sample.query(), editor.session.query());
    assert!(!is_flat(guessed.project, guessed.map));

    let cells = Vec::from_iter(sample.map().settings.cells().cells());
    let share = |count: usize| count as f32 / cells.len() as f32;
    let same = cells.iter().filter(|at| thing(&original, **at).is_some() == thing(&guessed, **at).is_some());
    let stances = share(same.count());
    let level = cells.iter().filter(|at| (original.elevation(**at) > 16) == (guessed.elevation(**at) > 16));
    let heights = share(level.count());
    assert!(stances > 0.9 && heights > 0.9, "{stances}, {heights}");

    for at in [WEST_COTTAGE, EAST_COTTAGE, OAK] {
        assert_eq!(editor.extent(at).unwrap().last(), thing(&original, at).unwrap().cells.last());
    }
    assert_eq!([editor.name(WEST_COTTAGE), editor.name(OAK)], ["House", "Tree"]);
    assert_eq!(guessed.elevation(TERRACE) - guessed.elevation(ROAD), 32);
    // The churchyard's wall has the colours of the cliffs, and the same ground on both sides.
    assert_eq!(
        guessed.elevation(CHURCHYARD_WALL.offset(0, -1)),
        guessed.elevation(CHURCHYARD_WALL.offset(0, 1))
    );
    assert!(thing(&guessed, CHURCHYARD_WALL).is_some());
    let is_made_of = |at, wanted: &[Material]| {
        guessed
            .stack(at)
            .filter_map(|(_, cell)| guessed.inherited(cell).tile)
            .any(|own| wanted.contains(&own.material))
    };
    assert!(is_made_of(CellPos::new(47, 22), &[Material::Water, Material::DeepWater]));
    assert!(
        is_made_of(OAK, &[Material::Foliage]) && !is_made_of(ROAD, &[Material::Foliage, Material::Water])
    );
    assert!(
        report.lights > 0 && guessed.project.tilesets.values().any(|own| own.surfaces.emissive.is_some())
    );
    assert_eq!(guessed.map.items.objects.values().filter(|own| own.kind == PLAYER_START).count(), 1);
}

#[test]
fn it_is_one_step_that_keeps_the_art_and_the_collision_and_twice_is_once() {
    let mut editor = TestEditor::new(&village());
    let (bytes, art, blocked) = (editor.saved_bytes(), editor.art(), collision(&editor.session.query()));
    editor.stand_up();
    assert!(editor.art() == art);
    assert_eq!(collision(&editor.session.query()), blocked);

    let once = editor.saved_bytes();
    assert_eq!(editor.stand_up().to_string(), "found nothing new to stand up");
    assert!(editor.saved_bytes() == once);
    assert_eq!(editor.steps(), ["Stand Up"]);
    assert!(editor.undo().saved_bytes() == bytes);

    let (mut reopened, _folder) = editor.redo().reopened();
    let saved = reopened.saved_bytes();
    reopened.stand_up();
    assert!(reopened.saved_bytes() == saved);
}

#[test]
fn what_the_designer_set_is_not_overruled() {
    let mut fixture = village();
    let sample = Fixture::sample();
    let ((tileset, _), oak) = thing(&sample.query(), OAK).unwrap().body.unwrap();
    let oak = Body { name: "Mine".into(), parts: Default::default(), stance: Stance::Wall, ..oak.clone() };
    fixture.project.tilesets.get_mut(&tileset).unwrap().bodies.push(oak.clone());
    let cottage = thing(&sample.query(), WEST_COTTAGE).unwrap().cells;
    for at in cottage.cells() {
        let stack = Vec::from_iter(fixture.query().stack(at).map(|(nested, cell)| (nested.layer.id, cell)));
        for (layer, cell) in stack.into_iter().filter(|(_, cell)| cell.tile().is_some()) {
            fixture.put(layer, at.x, at.y, cell.with_stance(Some(Stance::Flat)));
        }
    }
    fixture.ground(CellRect::single(TERRACE), Ground { elevation: 5, ..Ground::default() });

    let editor = TestEditor::stood_up(&fixture);
    assert_eq!(editor.session.project().tilesets[&tileset].bodies[0], oak);
    assert_eq!((editor.extent(WEST_COTTAGE), editor.name(EAST_COTTAGE).as_str()), (None, "House"));
    assert_eq!(editor.session.query().elevation(TERRACE), 5);
}

#[test]
fn a_selection_stands_up_only_its_own_things_and_later_painting_benefits() {
    let mut editor = TestEditor::new(&village());
    editor.stand_up_in(Scope::Selection(MAP.into(), Region::from(CellRect::single(WEST_COTTAGE).grown(2))));
    assert_eq!(editor.name(WEST_COTTAGE), "House");
    // The cottage is a body in the tileset, so its copy stands too.
    assert_eq!((editor.extent(OAK), editor.name(EAST_COTTAGE).as_str()), (None, "House"));
    assert_eq!(editor.session.query().elevation(TERRACE), 0);
    editor.stand_up();
    assert_eq!((editor.name(OAK).as_str(), editor.session.query().elevation(TERRACE)), ("Tree", 32));
}

#[test]
fn a_map_that_cannot_be_stood_up_is_unharmed_and_says_why() {
    let mut platformer = Fixture::new(40, 20);
    platformer.fill(GROUND, CellRect::new(0, 18, 40, 2), tile(1, 1));
    platformer.fill(GROUND, CellRect::new(8, 12, 6, 1), tile(2, 1)).put(THINGS, 10, 11, tile(3, 3));
    let mut with_collision = Fixture::from_project(platformer.project.clone());
    with_collision.ground(CellRect::new(0, 18, 40, 1), Ground { collision: Some(true), ..Ground::default() });
    let mut without_images = village();
    without_images.project.images.clear();
    let mut huge = Fixture::new(4096, 4096);
    huge.put(GROUND, 0, 0, tile(1, 1));
    for (fixture, reason) in [
        (platformer, "drawn from the side"),
        (with_collision, "drawn from the side"),
        (Fixture::new(8, 8), "no tiles"),
        (without_images, "images of most of its tiles are missing"),
        (huge, "Select a part of it"),
    ] {
        let mut editor = TestEditor::new(&fixture);
        let (before, report) = (editor.saved_bytes(), editor.stand_up().to_string());
        assert!(report.contains(reason), "{report}");
        assert!(editor.saved_bytes() == before && editor.steps().is_empty(), "{reason}");
    }
}

#[test]
fn cancelling_stops_it() {
    let fixture = village();
    let work = || stand_up(&fixture.project, &Scope::Maps(vec![MAP.into()])).is_ok();
    assert!(!progress::with_observer(|step| step.what != "Finding things", work).unwrap_or(false));
}

#[test]
fn a_marker_layer_is_hidden() {
    let mut fixture = Fixture::new(12, 12);
    fixture.fill(GROUND, CellRect::new(0, 0, 12, 12), tile(1, 1)).repaint(2, 2, |_, _| [255, 0, 255, 255]);
    let art = fixture.picture();
    fixture.put(THINGS, 4, 4, tile(2, 2)).map_mut().settings.layer_mut(THINGS).unwrap().name =
        "Triggers".into();
    let mut editor = TestEditor::new(&fixture);
    assert!(editor.art() != art);
    assert_eq!(editor.stand_up().hidden_markers, 1);
    assert!(editor.art() == art);
}

#[test]
fn corrections_change_one_copy_or_all_and_a_later_run_keeps_them() {
    let mut editor = TestEditor::stood_up(&village());
    let (art, blocked) = (editor.art(), collision(&editor.session.query()));
    let (click, whole) = ([11.5, 26.5], editor.extent(WEST_COTTAGE).unwrap());

    editor.correct(click, Correction::LayFlat, false);
    assert!(editor.extent(WEST_COTTAGE).is_none() && editor.extent(EAST_COTTAGE).is_some());
    editor.undo().correct(click, Correction::LayFlat, true);
    assert_eq!(editor.extent(EAST_COTTAGE), None);
    editor.stand_up();
    assert_eq!([editor.extent(WEST_COTTAGE), editor.extent(EAST_COTTAGE)], [None, None]);
    editor.correct(click, Correction::Stand, true);
    assert_eq!(editor.extent(WEST_COTTAGE).unwrap().last(), whole.last());
    assert_eq!(editor.name(EAST_COTTAGE), "House");

    editor.correct(click, Correction::Reshape(Preset::Tower), false);
    assert_eq!([editor.name(WEST_COTTAGE), editor.name(EAST_COTTAGE)], ["Tower", "House"]);
    editor.undo().correct([11.1, 26.5], Correction::Split, true);
    assert_eq!(editor.extent(WEST_COTTAGE).unwrap().x, 11);
    assert_eq!(editor.extent(WEST_COTTAGE.offset(-1, 0)).unwrap().last().x, 10);
    assert_eq!(editor.extent(EAST_COTTAGE).unwrap().x, 63);
    editor.correct([11.1, 26.5], Correction::Join, true);
    assert_eq!(editor.extent(WEST_COTTAGE).unwrap().width, whole.width);

    editor.correct([11.5, 28.0], Correction::MoveFoot, true);
    let query = editor.session.query();
    let parts = &thing(&query, WEST_COTTAGE).unwrap().parts().unwrap().list;
    assert!(parts.iter().any(|part| part.form == Form::Decal));
    assert!(editor.art() == art);
    assert_eq!(collision(&query), blocked);
}

#[test]
fn no_run_of_corrections_moves_the_art_or_breaks_the_project() {
    let mut editor = TestEditor::stood_up(&Fixture::from_project(flat_village(36, 32).unwrap().0.project));
    let (art, blocked, mut made) = (editor.art(), collision(&editor.session.query()), 0);
    let plain =
        [Correction::Stand, Correction::LayFlat, Correction::Split, Correction::Join, Correction::MoveFoot];
    let reshapes = Preset::ALL.map(|(preset, ..)| Correction::Reshape(preset));
    for (step, correction) in (0..90).zip(plain.repeat(3).into_iter().chain(reshapes).cycle()) {
        // These strides visit all parts of the map, and a little outside it.
        let point = WorldPoint::new((step * 233 % 590 - 5) as f32, (step * 149 % 523 - 5) as f32);
        if let Ok((outcome, _)) = correct(editor.session.project(), MAP, point, correction, step % 3 == 0) {
            editor.session.edit("Correct", |transaction| apply(transaction, outcome)).unwrap();
            made += 1;
        }
    }
    assert!(made > 25, "{made}");
    assert!(editor.art() == art);
    assert_eq!(collision(&editor.session.query()), blocked);
    editor.reopened();
}

#[test]
fn on_a_map_without_collision_a_thing_blocks_only_while_it_stands() {
    let mut fixture = village();
    fixture.map_mut().ground = Default::default();
    let mut editor = TestEditor::stood_up(&fixture);
    let is_blocked =
        |editor: &TestEditor| walk_surface::is_solid(&editor.session.query(), CellPos::new(63, 27));
    assert!(is_blocked(&editor));
    for all_copies in [false, true] {
        assert!(!is_blocked(editor.correct([63.5, 25.5], Correction::LayFlat, all_copies)), "{all_copies}");
        assert!(is_blocked(editor.correct([63.5, 25.5], Correction::Stand, all_copies)), "{all_copies}");
    }
}

#[test]
fn a_click_on_plain_ground_is_refused_in_words() {
    let editor = TestEditor::stood_up(&village());
    let point = WorldPoint::new(16.0 * 2.5, 16.0 * 33.0);
    let error = correct(editor.session.project(), MAP, point, Correction::LayFlat, true).err().unwrap();
    assert!(error.to_string().starts_with("Nothing stands there"), "{error}");
}

#[test]
fn a_plateau_is_raised_as_far_as_its_cliffs() {
    let mut editor = TestEditor::stood_up(&village());
    let cells = plateaus::cells_around(editor.session.project(), editor.session.map(), TERRACE).unwrap();
    assert!(cells.contains(&CellPos::new(10, 6)) && !cells.contains(&ROAD));
    for (rises, height) in [(true, 64), (false, 32), (false, 0)] {
        let outcome = plateaus::shift(editor.session.project(), MAP, TERRACE, rises).unwrap();
        editor.session.edit("Shift", |transaction| apply(transaction, outcome)).unwrap();
        let query = editor.session.query();
        assert_eq!([query.elevation(TERRACE), query.elevation(ROAD)], [height, 0]);
    }
}

#[test]
fn its_stairs_can_be_climbed() {
    let editor = TestEditor::stood_up(&village());
    let query = editor.session.query();
    let start = WalkSurface::on_top_of(&query, CellPos::new(19, 22));
    let top = (13..=22).rev().try_fold(start, |surface, y| {
        walk_surface::step(&query, CellPos::new(19, y), CellPos::new(19, y - 1), surface)
    });
    assert_eq!((start.height(), top.map(WalkSurface::height)), (0, Some(32)));
}

#[test]
fn the_review_lists_the_least_certain_first_until_each_is_confirmed() {
    let mut editor = TestEditor::stood_up(&village());
    let listed = guesses::list(&editor.session.query());
    assert!(listed.len() > 10 && listed.is_sorted_by(|a, b| a.certainty <= b.certainty));
    editor.session.edit("Confirm", |transaction| confirm(transaction, &listed[0].holders)).unwrap();
    let left = guesses::list(&editor.session.query());
    assert_eq!((left.len(), left[0].cells), (listed.len() - 1, listed[1].cells));
}

#[test]
fn a_new_map_is_not_offered_to_be_stood_up() {
    use crate::edit::inference::stand_up::is_flat;
    let (loaded, name) = crate::format::starter::new_project("New").unwrap();
    assert!(!is_flat(&loaded.project, &loaded.project.maps[&name]));
    let mut fixture = Fixture::new(4, 4);
    fixture.put(GROUND, 0, 0, tile(0, 0)).put(GROUND, 1, 0, tile(1, 0));
    assert!(is_flat(&fixture.project, fixture.map()));
}
