use glam::DVec2;
use image::AnimationDecoder;

use super::designer::Designer;
use crate::editor::commands::command::Command;
use crate::fixture::*;
use crate::model::space::CellRect;

#[test]
fn a_path_is_keyed_and_scrubbed_in_the_timeline_and_saved_as_a_picture_and_a_clip() {
    let mut designer =
        Designer::with(Fixture::new(20, 14).fill(GROUND, CellRect::new(0, 0, 20, 14), tile(3, 5)));
    let centre = |designer: &Designer| designer.state().view.viewports[0].camera.centre;
    let start = centre(&designer);
    designer.click("Cameras").click("Save This View as a Camera").click("Path time").enter("0.2");
    designer.window.state_mut().state.view.viewports[0].camera.centre += DVec2::X * 100.0;
    designer.click("Set Key").click("Path time").enter("0.1");
    assert_eq!(centre(&designer), start + DVec2::X * 50.0);
    assert_eq!(designer.steps(), ["Add camera", "Set camera key"]);

    let [picture, clip] = ["a.png", "a.gif"].map(|name| designer.folder.path().join(name));
    designer
        .command(Command::SaveClip)
        .click("Write a GIF…")
        .enter(clip.to_str().unwrap())
        .wait_for(|designer| designer.sees("Wrote"));
    let frames = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(std::fs::read(clip).unwrap()))
        .unwrap()
        .into_frames()
        .collect_frames()
        .unwrap();
    assert!(frames.len() == 5 && frames[0].buffer() != frames[4].buffer());
    designer
        .command(Command::SavePicture)
        .click("Choose a File…")
        .enter(picture.to_str().unwrap())
        .wait_for(|_| picture.exists());
    assert_eq!(image::image_dimensions(picture).unwrap(), (1920, 1080));
}
