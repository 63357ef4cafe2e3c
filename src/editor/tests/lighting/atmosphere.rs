use egui::{Key, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use image::AnimationDecoder;

use crate::editor::commands::command::Command;
use crate::editor::commands::tab::Tab;
use crate::editor::tests::designer::{CTRL, Designer};
use crate::fixture::*;
use crate::model::atmosphere::Atmosphere;
use crate::model::change::Document;
use crate::model::map::DEFAULT_ATMOSPHERE;
use crate::model::space::CellRect;

fn designer() -> Designer {
    Designer::with(Fixture::new(20, 14).fill(GROUND, CellRect::new(0, 0, 20, 14), tile(3, 5)))
}

impl Designer {
    pub fn middle_of(&self, label: &str) -> egui::Pos2 {
        self.window.get_by_label(label).rect().center()
    }

    fn drag_by(&mut self, label: &str, x: f32, y: f32) -> &mut Self {
        self.drag(self.middle_of(label), self.middle_of(label) + vec2(x, y))
    }

    fn atmosphere(&self) -> &Atmosphere {
        self.state().session.atmosphere()
    }

    fn atmosphere_steps(&self) -> Vec<&str> {
        self.state().session.workspace.history(&Document::Atmosphere(DEFAULT_ATMOSPHERE.into())).labels
    }

    pub fn command(&mut self, command: Command) -> &mut Self {
        self.window.state_mut().state.commands.request(command);
        self.settle()
    }

    /// What the runtime shows of the saved project, through the viewport's camera.
    fn played(&self) -> Vec<u8> {
        let camera = self.state().view.viewports[0].camera;
        let mut level = crate::Level::open(self.folder.path().join("project")).unwrap();
        let camera = crate::Camera::new(camera.centre.into(), camera.scale);
        crate::Renderer::headless()
            .unwrap()
            .capture(&mut level, &camera, self.frame(0).dimensions().into())
            .unwrap()
            .rgba
    }
}

#[test]
fn a_sky_key_a_weather_and_a_grade_each_change_what_the_runtime_shows() {
    let mut designer = designer();
    designer.click("Hour").enter("21:00").click("Weather").click("LightRain").key(CTRL, Key::S);
    let edits: [fn(&mut Designer) -> &mut Designer; 3] = [
        |designer| designer.drag_by("Sky key at 22:00", -20.0, 0.0),
        |designer| {
            designer.show(Tab::Atmosphere).click("Weather page").drag_by("Particle size value", 60.0, 0.0)
        },
        |designer| designer.click("Grade page").drag_by("Gain wheel", 25.0, 0.0),
    ];
    let mut last = designer.played();
    for edit in edits {
        designer.window.state_mut().state.view.clock.rewind();
        edit(&mut designer).key(CTRL, Key::S).window.state_mut().state.view.clock.rewind();
        let played = designer.settle().played();
        assert!(played != last && played == *designer.frame(0).as_raw());
        last = played;
    }
    assert_eq!(designer.atmosphere_steps(), ["Move sky key", "Set particle size", "Set gain"]);
    let key = designer.atmosphere().grades.iter().find(|key| key.hour == 21.0).unwrap();
    assert!(
        key.gain[0] > 1.1
            && key.gain[2] < 0.95
            && designer.atmosphere().weather("LightRain").unwrap().size > 2.0
    );
    (0..3).for_each(|_| _ = designer.key(CTRL, Key::Z));
    assert!(designer.atmosphere() == Atmosphere::standard());
}

#[test]
fn a_value_resets_to_its_presets_and_a_copy_can_be_renamed_while_in_use() {
    let mut designer = designer();
    designer
        .click("Weather")
        .click("HeavyRain")
        .show(Tab::Atmosphere)
        .click("Weather page")
        .click("Mist particles value")
        .enter("0.1");
    designer.hover(designer.middle_of("Mist particles value")).click("Reset mist particles");
    assert!(designer.atmosphere_steps().len() == 2 && designer.atmosphere() == Atmosphere::standard());
    designer
        .click("Duplicate the weather")
        .click("Hour")
        .enter("9")
        .click("Rename the weather")
        .enter("Monsoon");
    assert_eq!(
        (designer.map().settings.start.weather.as_str(), designer.atmosphere().weathers[3].wind),
        ("Monsoon", 0.8)
    );
}

#[test]
fn keys_of_the_sky_and_of_a_schedule_are_added_dragged_and_deleted() {
    let mut designer = designer();
    designer.click("Add a sky key at this hour");
    assert!(designer.sees("Sky key at 12:00") && designer.sees("Ambient"));
    assert!(designer.press(Key::Delete).atmosphere() == Atmosphere::standard());
    designer.show(Tab::Atmosphere).click("Light page").click("Which schedule").click("DuskToDawn").drag_by(
        "Brightness key at 20:00",
        0.0,
        25.0,
    );
    assert_eq!(designer.atmosphere().schedule("DuskToDawn").unwrap().level.at(20.0), 0.5);
    let key = designer.middle_of("Brightness key at 20:00");
    designer.button(key, PointerButton::Secondary, true).button(key, PointerButton::Secondary, false);
    assert!(!designer.sees("Brightness key at 20:00"));
}

#[test]
fn the_lights_list_edits_many_at_once() {
    let mut designer = designer();
    designer
        .press(Key::L)
        .drag_cells((2, 2), (2, 2))
        .drag_cells((12, 9), (12, 9))
        .show(Tab::Lights)
        .click("Select all lights");
    designer.click("Light preset").click("Crystal").click("Radius value").enter("33").key(CTRL, Key::D);
    assert_eq!(
        designer
            .map()
            .items
            .lights
            .values()
            .filter(|light| light.preset == "Crystal" && light.radius == 33.0)
            .count(),
        4
    );
}

#[test]
fn the_calendar_and_the_day_sheet_go_to_a_moment() {
    let mut designer = designer();
    designer.show(Tab::DaySheet).click("Fog at 18:30");
    let shown = &designer.state().view.clock.moment;
    assert!(
        shown.hour == 18.5
            && shown.weather.name == "Fog"
            && designer.steps().is_empty()
            && designer.sees("Map view")
    );
    designer.show(Tab::Atmosphere).click("Weather page").window.get_by_label("Forecast").click_accesskit();
    designer
        .settle()
        .settle()
        .window
        .get_by_label("Day 3: HeavyRain, then Aurora at night")
        .click_accesskit();
    let start = &designer.settle().map().settings.start;
    assert!(start.day == 3 && start.forecast);
}

#[test]
fn a_timelapse_is_written_in_the_background_and_a_cancelled_one_leaves_nothing() {
    let mut designer = designer();
    let [short, long] = ["short.gif", "long.gif"].map(|name| designer.folder.path().join(name));
    designer.command(Command::Timelapse).click("Write a GIF…").enter(long.to_str().unwrap());
    assert!(designer.sees("Writing long.gif"));
    designer
        .click("Cancel")
        .command(Command::Timelapse)
        .click("Frames value")
        .window
        .event(egui::Event::Text("3".into()));
    designer
        .settle()
        .click("Write a GIF…")
        .enter(short.to_str().unwrap())
        .wait_for(|designer| designer.sees("Wrote"));
    let film =
        image::codecs::gif::GifDecoder::new(std::io::Cursor::new(std::fs::read(short).unwrap())).unwrap();
    let frames = film.into_frames().collect_frames().unwrap();
    assert!(
        frames.len() == 3 && frames[0].buffer().width() == 640 && frames[0].buffer() != frames[1].buffer()
    );
    assert!(!long.exists());
}

#[test]
fn the_wipe_is_dragged_and_the_scopes_count_levels() {
    let mut designer = designer();
    designer.show(Tab::Scopes).press(Key::F7).drag_by("Wipe", 100.0, 0.0);
    assert!(
        designer.state().view.viewports[0].preview.wipe > 0.6
            && designer.steps().is_empty()
            && designer.sees("Waveform")
    );
    let columns = crate::editor::panels::scopes::waveform(&image::RgbaImage::from_fn(256, 9, |x, _| {
        [x as u8, 0, 255, 255].into()
    }));
    assert_eq!((columns[40][40], columns[40][0], columns[40][127]), ([128, 0, 0], [0, 128, 0], [0, 0, 128]));
}

#[test]
fn resting_on_a_curve_shows_its_advice() {
    let mut designer = designer();
    let curve =
        designer.show(Tab::Atmosphere).click("Light page").window.get_by_label("Brightness keys").rect();
    designer.hover(curve.center()).window.run_steps(40);
    assert!(designer.sees("Drag a key"));
}
