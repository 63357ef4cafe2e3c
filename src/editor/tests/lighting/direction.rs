//! A lighting artist at the window: groups, colours, atmospheres, surfaces, and the tools that judge a picture.

use egui::{Key, vec2};
use egui_kittest::kittest::Queryable;

use crate::editor::commands::command::Command;
use crate::editor::commands::tab::Tab;
use crate::editor::tests::designer::{CTRL, Designer};
use crate::fixture::*;
use crate::model::atmosphere::{Atmosphere, Look};
use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::map::cell::Stance;
use crate::model::space::CellRect;

/// A yard at midnight. A wall stands between two lamps, each of which is in a group of its own name.
fn yard() -> Designer {
    let mut fixture = Fixture::new(20, 14);
    fixture.fill(GROUND, CellRect::new(0, 0, 20, 14), tile(3, 5)).map_mut().settings.start.hour = 0.0;
    fixture.fill(THINGS, CellRect::new(4, 6, 12, 1), tile(3, 3).with_stance(Some(Stance::Prop)));
    for (id, name, y) in [(1, "North", 80.0), (2, "South", 176.0)] {
        let (name, group) = (name.into(), name.into());
        let light = Light {
            id: Id(id),
            name,
            group,
            x: 168.0,
            y,
            height: 6.0,
            radius: 110.0,
            temperature: 1900.0,
            ..Light::default()
        };
        fixture.map_mut().items.lights.insert(Id(id), light);
    }
    Designer::with(&fixture)
}

impl Designer {
    fn level_at(&self, x: i32, y: i32) -> u8 {
        let at = self.cell(x, y) - self.state().view.viewports[0].rect.min;
        self.frame(0).get_pixel(at.x as u32, at.y as u32)[0]
    }
}

#[test]
fn a_group_is_muted_in_the_map_and_soloed_only_in_the_viewport() {
    let mut designer = yard();
    let levels = |designer: &Designer| [designer.level_at(10, 3), designer.level_at(10, 12)];
    let [north, south] = levels(designer.show(Tab::Lights));
    let soloed = levels(designer.click("Solo South"));
    assert!(
        soloed[0] < north / 2 && soloed[1].abs_diff(south) < 3 && designer.steps().is_empty(),
        "{soloed:?}"
    );
    let muted = levels(designer.click("Solo South").click("Mute South"));
    assert!(muted[0].abs_diff(north) < 3 && muted[1] < south / 2, "{muted:?}");
    assert!(!designer.map().settings.light_group("South").unwrap().on);
}

#[test]
fn the_eyedropper_lists_the_lamp_that_reaches_a_pixel_and_what_blocks_the_other() {
    let mut designer = yard();
    designer.press(Key::F9).drag_cells((10, 8), (10, 8));
    let findings = &designer.state().view.probe.report.as_ref().unwrap().2;
    let reason = |name: &str| findings.iter().find(|own| own.name == name).unwrap().reason.clone();
    assert_eq!((findings[0].name.as_str(), reason("South")), ("South", None));
    assert!(reason("North").unwrap().starts_with("blocked by a tile of"), "{:?}", reason("North"));
    assert!(designer.sees("Light at this pixel") && designer.steps().is_empty());
}

#[test]
fn a_viewports_look_and_false_colour_leave_the_atmosphere_alone() {
    let mut designer = yard();
    let lit = designer.frame(0);
    assert!(designer.click("Look").click("Classic").frame(0) != lit);
    assert!(designer.state().session.atmosphere() == Atmosphere::standard());
    assert!(designer.click("Use in Game").state().session.atmosphere().look == Look::Classic);
    let plain = designer.frame(0);
    assert!(designer.command(Command::FalseColor).frame(0) != plain);
}

#[test]
fn the_wipe_shows_another_hour_or_another_grade_on_its_left() {
    let mut designer = yard();
    let compared = |designer: &Designer| {
        let texture = designer.state().view.viewports[0].compared.picture.texture().unwrap();
        crate::render::capture::read_back(&designer.state().graphics.renderer.gpu, texture).unwrap()
    };
    let total = |picture: &image::RgbaImage| picture.pixels().map(|pixel| u64::from(pixel[1])).sum::<u64>();
    designer.press(Key::F7).click("Compare with").click("Another hour");
    let night = designer.frame(0);
    assert!(total(&compared(&designer)) > total(&night));
    designer.click("Compare with").window.get_by_label_contains("Another grade").click();
    designer.settle().click("Neon Night");
    assert!(compared(&designer) != night && designer.frame(0) == night && designer.steps().is_empty());
}

#[test]
fn a_colour_that_is_typed_in_hex_overrules_the_temperature_and_can_be_kept_as_a_swatch() {
    let mut designer = yard();
    designer.show(Tab::Lights).click("North").click("Colour value").click("Hex colour");
    designer.key(CTRL, Key::A).enter("00ff00").click("Keep this colour as a swatch");
    let light = &designer.map().items.lights[&Id(1)];
    assert_eq!((light.color, light.temperature), (Rgb([0.0, 1.0, 0.0]), 0.0));
    let mut storage = crate::editor::tests::designer::MemoryStorage::default();
    eframe::App::save(designer.window.state_mut(), &mut storage);
    assert!(designer.sees("#00ff00 swatch") && storage.0["swatches"].contains("255"));
}

#[test]
fn an_atmosphere_of_the_library_lights_this_map_alone() {
    let mut designer = yard();
    designer.show(Tab::Atmosphere).click("Which atmosphere").click("Haunted Marsh");
    assert!(designer.map().settings.atmosphere.contains("Haunted") && designer.sees("Only this map uses it"));
    assert!(designer.state().session.atmosphere() != Atmosphere::standard());
}

#[test]
fn a_click_on_a_colour_of_the_sheet_makes_it_glow() {
    let mut designer = yard();
    let dark = designer.level_at(0, 0);
    designer.drag_tiles((3, 5), (3, 5)).command(Command::Panel(Tab::Surfaces));
    let at = designer.middle_of("Surface canvas") + vec2(2.0, 2.0);
    designer.drag(at, at).show(Tab::Viewport);
    assert!(designer.level_at(0, 0) > dark + 20, "{dark} {}", designer.level_at(0, 0));
}
