//! A designer directs the light: selecting lamps, presets, groups, triggers, atmospheres and surfaces.

use glam::Vec2;
use image::RgbaImage;

use super::atmospheres::{self, Source};
use super::lights::{self, LightTarget};
use super::{groups, presets, surfaces};
use crate::edit::commands::lights::{self as commands, LightId};
use crate::edit::inference::normal_map::{self, Relief};
use crate::edit::inference::{glow_mask, grade_match};
use crate::edit::operations::tilesets::SurfaceOwner;
use crate::edit::operations::{atmosphere, maps};
use crate::edit::session::brushes::LightMode;
use crate::edit::test_editor::{TestEditor, update_selected};
use crate::edit::tools::{light::LIGHT, mood::MOOD, zone::TRIGGER};
use crate::fixture::*;
use crate::model::atmosphere::library::Entry;
use crate::model::atmosphere::{Atmosphere, Look};
use crate::model::color::Rgb;
use crate::model::items::light::{Light, LightShape};
use crate::model::items::mood::{Mood, MoodShape};
use crate::model::items::trigger::{Trigger, TriggerKind};
use crate::model::map::cell::Stance;
use crate::model::map::{DEFAULT_ATMOSPHERE, Map};
use crate::model::space::{CellPos, CellRect, WorldPoint};
use crate::world::atmosphere::moment::Moment;
use crate::world::simulation::walk::Walk;

/// A street with three painted lamps, whose light hangs 30 px above the middle of their cells.
fn street() -> TestEditor {
    let mut fixture = Fixture::new(24, 24);
    let light = Light { x: 8.0, y: 8.0, height: 30.0, ..Light::default() };
    fixture.tileset().tiles.update(3, 3, |own| (own.light, own.stance) = (Some(light), Stance::Prop));
    [4, 10, 16].into_iter().for_each(|x| _ = fixture.put(THINGS, x, 8, tile(3, 3)));
    let mut editor = TestEditor::new(&fixture);
    editor.tool(LIGHT);
    editor
}

fn radii(editor: &TestEditor) -> Vec<f32> {
    commands::all(&editor.session).into_iter().map(|(_, light)| light.radius).collect()
}

fn change(editor: &mut TestEditor, target: &LightTarget, change: impl FnMut(&mut Light)) {
    editor.session.edit("Change", |transaction| lights::update(transaction, target, change)).unwrap();
}

fn selected(editor: &TestEditor) -> LightTarget {
    commands::target(&editor.session).unwrap()
}

#[test]
fn a_click_on_a_street_lamp_selects_its_light_for_all_copies_or_for_that_one() {
    let mut editor = street();
    editor.click(10, 7);
    assert!(
        matches!(commands::selected(&editor.session)[..], [LightId::Tile(id)] if id.cell == CellPos::new(10, 8))
    );
    assert!(editor.session.map().items.lights.is_empty());
    let all = selected(&editor);
    change(&mut editor, &all, |light| light.radius = 80.0);
    assert_eq!(radii(&editor), [80.0; 3]);

    commands::detach(&mut editor.session).unwrap();
    update_selected(&mut editor.session, "Size", |light: &mut Light| light.radius = 20.0);
    assert_eq!(radii(&editor.reopened().0), [20.0, 80.0, 80.0]);
    crate::edit::commands::selection::delete(&mut editor.session).unwrap();
    assert_eq!(radii(&editor), [80.0; 3]);
}

#[test]
fn lights_are_placed_in_a_row_framed_and_selected_alike() {
    let mut editor = street();
    (editor.session.brushes.light_mode, editor.session.brushes.light_spacing) = (LightMode::Row, 48.0);
    editor.stroke((2, 20), (12, 20));
    let placed =
        commands::all(&editor.session).into_iter().filter(|(id, _)| matches!(id, LightId::Placed(_)));
    assert_eq!(Vec::from_iter(placed.map(|(_, light)| light.x)), [40.0, 88.0, 136.0, 184.0]);
    assert_eq!(editor.steps(), ["Add row of lights"]);
    editor.session.brushes.light_mode = LightMode::Select;
    for (from, to, framed, alike) in [((1, 15), (6, 22), 2, 4), ((2, 3), (7, 12), 1, 3)] {
        assert_eq!(commands::selected(&editor.stroke(from, to).session).len(), framed);
        assert_eq!(commands::select_alike(&mut editor.session).unwrap(), alike);
    }
}

#[test]
fn changing_a_preset_changes_all_its_lamps_except_an_overridden_value() {
    let mut editor = street();
    for (x, y) in [(2, 20), (10, 8), (12, 20)] {
        let target = selected(editor.click(x, y));
        editor.session.edit("Link", |transaction| presets::link(transaction, &target, "Lantern")).unwrap();
    }
    update_selected(&mut editor.session, "Size", |light: &mut Light| light.radius = 90.0);
    let mut other = Map::default();
    other.items.lights = editor.session.map().items.lights.clone();
    let other = editor.session.edit("Add map", |transaction| maps::add(transaction, other)).unwrap();
    let (mut editor, _folder) = editor.reopened();
    let (before, preset) = (editor.session.project().clone(), LightTarget::Preset("Lantern".into()));
    // The preset passes through the overriding value, as it does when it is dragged.
    for radius in [90.0, 120.0] {
        change(&mut editor, &preset, |light| (light.radius, light.color) = (radius, Rgb([0.0, 1.0, 0.0])));
    }
    assert_eq!(radii(&editor), [120.0, 90.0, 120.0, 120.0, 120.0]);
    assert!(commands::all(&editor.session).iter().all(|(_, light)| light.color == Rgb([0.0, 1.0, 0.0])));
    assert!(editor.session.project().maps[&other].items.lights.values().any(|light| light.radius == 120.0));
    editor.undo().undo();
    assert!(
        *editor.session.map() == before.maps[MAP] && editor.session.project().tilesets == before.tilesets
    );

    let target = selected(editor.tool(LIGHT).click(12, 20));
    editor.session.edit("Apply", |transaction| presets::apply_overrides(transaction, &target)).unwrap();
    assert_eq!(radii(&editor), [90.0; 5]);
    editor.session.edit("Rename", |transaction| presets::rename(transaction, "Lantern", "Street")).unwrap();
    assert!(
        commands::all(&editor.session)
            .iter()
            .all(|(_, light)| light.preset == "Street" && light.overrides.is_empty())
    );
}

#[test]
fn a_picked_colour_turns_the_temperature_off() {
    let torch = Light { temperature: 2200.0, ..Light::default() };
    assert_eq!(
        Light { color: Rgb([0.0, 0.0, 1.0]), ..torch.clone() }.with_picked_color(&torch).tint(),
        glam::Vec3::Z
    );
    assert_eq!(Light { radius: 9.0, ..torch.clone() }.with_picked_color(&torch).tint(), torch.tint());
}

#[test]
fn fills_and_mood_zones_are_drawn_by_hand_or_corner_by_corner() {
    let mut editor = TestEditor::with_blank_map(24, 24);
    (editor.session.brushes.light_mode, editor.session.brushes.mood_shape) =
        (LightMode::Fill, MoodShape::Polygon);
    editor.tool(LIGHT).press_at(2, 2).drag_to(5, 2).drag_to(8, 2).drag_to(8, 8).drag_to(2, 8).release();
    let fill = editor.session.last_selected::<Light>().unwrap();
    assert_eq!((fill.shape, fill.points.len(), fill.x), (LightShape::Fill, 4, 88.0));
    editor.tool(MOOD).click(12, 12).click(20, 12).click(12, 20).click(12, 12).stroke((20, 12), (22, 14));
    let corners = editor.session.last_selected::<Mood>().unwrap().corners().into_iter().map(Vec2::round);
    assert_eq!(Vec::from_iter(corners), [(200.0, 200.0), (360.0, 232.0), (200.0, 328.0)].map(Vec2::from));
}

#[test]
fn a_lever_a_plate_and_an_entrance_switch_their_group_with_no_code() {
    // For each kind: whether the group is on after the player steps in, presses E, holds it, and steps out.
    for (kind, expected) in [
        (TriggerKind::Lever, [false, true, true, true]),
        (TriggerKind::Plate, [true, true, true, false]),
        (TriggerKind::EntryOn, [true; 4]),
    ] {
        let mut editor = street();
        editor.session.brushes.trigger = kind;
        editor
            .session
            .edit("Group", |transaction| groups::update(transaction, "Hall", |own| own.on = false))
            .unwrap();
        update_selected(
            &mut editor.tool(TRIGGER).stroke((2, 12), (6, 16)).session,
            "Link",
            |own: &mut Trigger| own.group = "hall".into(),
        );
        editor.session.edit("Rename", |transaction| groups::rename(transaction, "Hall", "Crypt")).unwrap();
        let map = editor.session.map();
        let (mut walk, mut moment) = (Walk::begin(&editor.session.query(), None), Moment::start_of(map));
        let states = [(70.0, false), (70.0, true), (70.0, true), (300.0, false)].map(|(x, is_using)| {
            walk.player.instance.feet = WorldPoint::new(x, 230.0);
            walk.work_triggers(map, is_using, &mut moment);
            moment.seconds += 1.0;
            moment.switches.level(&map.settings, "Crypt", moment.seconds) == 1.0
        });
        assert_eq!(states, expected, "{kind:?}");
    }
}

#[test]
fn a_duplicated_atmosphere_is_graded_alone_and_its_file_can_be_renamed() {
    let (mut editor, folder) = street().reopened();
    editor
        .session
        .edit("Name", |transaction| maps::update_settings(transaction, |own| own.name = "Cave".into()))
        .unwrap();
    editor.session.edit("Duplicate", atmospheres::duplicate).unwrap();
    editor
        .session
        .edit("Grade", |transaction| atmosphere::update(transaction, |own| own.lit.saturation = 0.0))
        .unwrap();
    let files = |editor: &mut TestEditor| {
        editor.session.workspace.save().unwrap();
        let mut names = Vec::from_iter(
            folder.path().join("atmospheres").read_dir().unwrap().map(|entry| entry.unwrap().file_name()),
        );
        names.sort();
        Vec::from_iter(names.iter().map(|name| atmospheres::title(name.to_str().unwrap()).to_owned()))
    };
    assert_eq!(files(&mut editor), ["Cave", "default"]);
    editor.session.edit("Rename", |transaction| atmospheres::rename(transaction, "../Deep Mine")).unwrap();
    assert_eq!(files(&mut editor), ["Deep Mine", "default"]);
    assert_eq!(files(editor.undo()), ["Cave", "default"]);
    assert_eq!(editor.session.atmosphere().lit.saturation, 0.0);
    editor
        .session
        .edit("Choose", |transaction| atmospheres::choose(transaction, DEFAULT_ATMOSPHERE))
        .unwrap();
    assert_eq!(editor.session.atmosphere(), Atmosphere::standard());
}

#[test]
fn a_grade_or_one_weather_is_imported_with_the_images_and_the_particles_that_it_needs() {
    let mut other = Fixture::new(4, 4);
    other.project.images.insert("images/z-ash.png".into(), image(RgbaImage::new(4, 4)));
    let theirs = other.atmosphere();
    (theirs.lit.saturation, theirs.day_length) = (0.25, 7.0);
    (theirs.particles[0].name, theirs.particles[0].image) =
        ("Cinder".into(), Some("images/z-ash.png".into()));
    (theirs.weathers[1].name, theirs.weathers[1].streams[0].particle) = ("Eruption".into(), "Cinder".into());
    let (_, folder) = TestEditor::new(&other).reopened();
    let source = Source::read(&folder.path().join(DEFAULT_ATMOSPHERE)).unwrap();
    let mut editor = street();
    editor
        .session
        .edit("Weather", |transaction| atmospheres::take_weather(transaction, &source, "Eruption"))
        .unwrap();
    let (own, project) = (editor.session.atmosphere(), editor.session.project());
    assert!(own.weather("Eruption").is_some() && own.lit.saturation == 1.0);
    assert_eq!(project.images[own.particle("Cinder").unwrap().image.as_ref().unwrap()].size(), [4, 4]);
    editor.session.edit("Grade", |transaction| atmospheres::take_grade(transaction, &source)).unwrap();
    assert_eq!(
        (editor.session.atmosphere().lit.saturation, editor.session.atmosphere().day_length),
        (0.25, 240.0)
    );
    assert!(Source::read(&folder.path().join(MAP)).unwrap_err().to_string().contains("is no atmosphere"));
}

#[test]
fn a_map_that_is_marked_indoors_starts_dim_with_its_lamps_on() {
    let mut editor = street();
    for indoors in [true, false] {
        let mark = editor.session.edit("Mark", |transaction| {
            atmospheres::following_indoors(transaction, |transaction| {
                maps::update_settings(transaction, |own| own.indoors = indoors)
            })
        });
        mark.unwrap();
        let own = editor.session.atmosphere();
        assert_eq!((own.has_daylight(), own.level("DuskToDawn", 12.0)), (!indoors, f32::from(indoors)));
        assert_eq!(&editor.session.project().atmospheres[DEFAULT_ATMOSPHERE], Atmosphere::standard());
    }
}

#[test]
fn the_shipped_atmospheres_and_presets_have_no_problems_and_no_stray_keys() {
    assert!(Entry::all().len() >= 8);
    let schema = crate::model::parameter::parameters_of::<Light>();
    for preset in crate::model::lighting::preset::built_in() {
        assert!(
            preset.unknown.is_empty()
                && crate::model::parameter::out_of_range(&schema, &serde_json::json!(preset)).is_empty()
        );
    }
    for entry in Entry::all() {
        let mut editor = street();
        editor
            .session
            .edit("Add", |transaction| {
                atmospheres::add(transaction, &Source::new(&entry.name, entry.atmosphere()))
            })
            .unwrap();
        let problems = crate::edit::checks::check(editor.session.workspace.loaded(), [MAP]);
        assert!(
            problems.iter().all(|own| !own.diagnostic.to_string().contains("atmosphere")),
            "{}",
            entry.name
        );
        let shown = format!("{:?}", editor.session.atmosphere());
        assert_eq!(shown.matches("Unknown({})").count(), shown.matches("Unknown(").count(), "{}", entry.name);
    }
}

#[test]
fn matching_a_picture_finds_the_grade_that_made_it() {
    let graded = |atmosphere: Option<&Atmosphere>, post: bool| {
        let mut fixture = Fixture::new(8, 8);
        fixture.block(GROUND, CellPos::default(), CellRect::new(0, 0, 8, 8)).moment.hour = 19.5;
        atmosphere.inspect(|own| fixture.atmosphere().clone_from(own));
        (fixture.options.look, fixture.options.post) = (Some(Look::Lit), post);
        (fixture.picture(), fixture)
    };
    let mut teal = Atmosphere::standard().clone();
    teal.grades.iter_mut().for_each(|key| {
        (key.lift, key.gamma, key.gain) = ([0.0, 0.05, 0.1], [0.8, 1.0, 1.2], [1.2, 1.0, 0.8])
    });
    let (reference, (ungraded, fixture)) = (graded(Some(&teal), true).0, graded(None, false));
    let wanted = grade_match::fit(&ungraded, &reference).unwrap();
    let mut editor = TestEditor::new(&fixture);
    editor
        .session
        .edit("Match", |transaction| atmosphere::match_grade(transaction, &fixture.moment, &wanted))
        .unwrap();
    let error = |picture: &RgbaImage| {
        picture.iter().zip(reference.iter()).map(|(a, b)| f32::from(a.abs_diff(*b))).sum::<f32>()
            / picture.len() as f32
    };
    let (before, after) =
        (error(&graded(None, true).0), error(&graded(Some(editor.session.atmosphere()), true).0));
    assert!(before > 8.0 && after < 2.0, "{before} {after}");
    assert!(grade_match::fit(&ungraded, &RgbaImage::new(4, 4)).is_none());
}

#[test]
fn windows_are_made_to_glow_by_their_colour_or_a_brush_and_undo_takes_that_back() {
    let (mut editor, _folder) = street().reopened();
    let owner = SurfaceOwner { tileset: 1, tile: None };
    let glowing = |editor: &TestEditor| {
        owner.pixels(editor.session.project(), true).unwrap().pixels().filter(|own| own[3] > 0).count()
    };
    for is_brush in [false, true] {
        let project = editor.session.project();
        let (mut pixels, art) = (owner.pixels(project, true).unwrap(), owner.art(project).unwrap());
        match is_brush {
            false => glow_mask::pick(&mut pixels, &art, [20, 20], 10, None, true),
            true => glow_mask::brush(&mut pixels, &art, [0, 127], 5, Some([255, 0, 0]), true),
        }
        editor.session.edit("Glow", |transaction| surfaces::write(transaction, owner, true, pixels)).unwrap();
        editor.session.workspace.save().unwrap();
    }
    assert_eq!((glowing(&editor), editor.session.project().images.len()), (256 + 9, 2));
    assert_eq!(glowing(editor.undo()), 256);
    assert_eq!(glowing(&editor.redo().reopened().0), 256 + 9);
}

#[test]
fn generated_normals_round_off_a_silhouette_and_leave_plain_ground_level() {
    let disc = RgbaImage::from_fn(33, 33, |x, y| {
        [99, 99, 99, 255 * u8::from((x as f32 - 16.0).hypot(y as f32 - 16.0) < 14.0)].into()
    });
    let normals = normal_map::generate(&disc, Relief::default(), true);
    let at = |x, y| normals.get_pixel(x, y).0;
    assert!(at(3, 16)[0] < 50 && at(29, 16)[0] > 205 && at(16, 3)[1] > 205 && at(16, 29)[1] < 50);
    assert_eq!([at(16, 16), at(0, 0)], [[128, 128, 255, 255], [0; 4]]);
    let stripe = RgbaImage::from_fn(16, 16, |x, _| if x == 8 { [255; 4] } else { [0, 0, 0, 255] }.into());
    let normals = normal_map::generate(&stripe, Relief::default(), false);
    let across = [0, 7, 9, 15].map(|x| normals.get_pixel(x, 0)[0]);
    assert!(across[0] == 128 && across[1] < 40 && across[2] > 215 && across[3] == 128, "{across:?}");
}
