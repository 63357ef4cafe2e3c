use egui::{Key, vec2};

use super::designer::{CTRL, Designer};
use crate::edit::session::selection::Selection;
use crate::editor::commands::tab::Tab;
use crate::fixture::*;
use crate::model::art::part::{Form, Part, Side};
use crate::model::items::collection::ItemKind;
use crate::model::space::CellRect;
use crate::tests::shapes::{house, stand};

fn shaping(fixture: &Fixture, selection: Selection) -> Designer {
    let mut designer = Designer::with(fixture);
    designer.window.state_mut().state.session.selection = Some(selection);
    designer.settle().click("Edit its Shape").settle();
    designer
}

impl Designer {
    fn parts(&self) -> &[Part] {
        &self.state().session.project().tilesets[&1].bodies[0].parts.list
    }

    /// Drags over the Shape panel's art, which is 48 px a side and shows at four times that.
    fn drag_art(&mut self, from: [f32; 2], to: [f32; 2]) -> &mut Self {
        let [from, to] =
            [from, to].map(|[x, y]| self.middle_of("Shape art") + 4.0 * vec2(x - 24.0, y - 24.0));
        self.drag(from, to)
    }
}

#[test]
fn a_house_takes_one_click_and_handles_do_the_rest() {
    let mut fixture = Fixture::new(24, 24);
    stand(&mut fixture, &house(), Vec::new());
    let mut designer = shaping(&fixture, Selection::Body(1, 0));
    designer.click("House");
    assert_eq!(
        Vec::from_iter(designer.parts().iter().map(|part| part.form)),
        [Form::Box, Form::GableRoof, Form::Box]
    );

    designer.drag_art([2.0, 40.0], [6.0, 40.0]);
    assert_eq!(designer.parts()[0].region, [6, 28, 40, 20]);
    designer.drag_art([16.5, 32.5], [25.5, 43.5]);
    assert_eq!(designer.parts()[3].region, [16, 32, 10, 12]);
    designer.click("Paint").drag_art([27.5, 36.5], [29.5, 36.5]);
    assert!(designer.parts()[3].selects(29, 36) && !designer.parts()[3].selects(29, 42));
    designer.click("Pick art for the East face").drag_art([10.0, 10.0], [20.0, 20.0]);
    assert!(designer.parts()[3].faces.contains_key(&Side::East));
    designer.click("Delete part").key(CTRL, Key::Z).key(CTRL, Key::Z);
    assert!(designer.parts().len() == 4 && designer.parts()[3].faces.is_empty());
}

#[test]
fn the_art_zooms_about_the_cursor() {
    let mut fixture = Fixture::new(24, 24);
    stand(&mut fixture, &house(), Vec::new());
    let mut designer = shaping(&fixture, Selection::Body(1, 0));
    designer.hover(designer.middle_of("Shape art")).window.event(egui::Event::Zoom(2.0));
    designer.settle().drag_art([17.0, 17.0], [31.0, 31.0]);
    assert_eq!(designer.parts()[0].region, [20, 20, 8, 8]);
}

#[test]
fn a_structure_on_the_map_is_shaped_as_a_body_is() {
    let mut fixture = Fixture::new(12, 12);
    fixture.fill(THINGS, CellRect::new(3, 3, 3, 3), tile(2, 2)).make_structure(THINGS, (3, 3), (5, 5));
    let id = *fixture.map().items.structures.keys().next().unwrap();
    let mut designer = shaping(&fixture, Selection::Items(ItemKind::Structure, vec![id]));
    designer.click("Barrel").show(Tab::Viewport);
    assert_eq!(designer.map().items.structures[&id].parts.list[0].form, Form::Cylinder);
    assert_eq!(designer.steps(), ["Apply shape preset"]);
}
