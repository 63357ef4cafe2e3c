//! Every kind of edit, chosen by chance.

use fastrand::Rng;

use crate::edit::brushes::{ElevationMode, Form};
use crate::edit::layers::{self, Landing, Switch};
use crate::edit::maps::{self, Resize};
use crate::edit::paint::Paint;
use crate::edit::session::{EditSession, Selection};
use crate::edit::stamp::Stamp;
use crate::edit::terrain_setup::{self, LAYOUTS};
use crate::edit::test_editor::TestEditor;
use crate::edit::toolbox::ToolKind;
use crate::edit::tools::ToolKey;
use crate::edit::tools::select::Pick;
use crate::edit::{atmosphere, bodies, cliffs, lights, objects, selection, tilesets};
use crate::fixture::*;
use crate::model::art::tileset::{Tile, Tileset};
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::names::Named;
use crate::model::id::Id;
use crate::model::items::object::{Object, Shape};
use crate::model::items::object_type::ObjectType;
use crate::model::map::cell::{ElevationRole, Stance};
use crate::model::map::layer::LayerKind;
use crate::model::property::{Property, PropertyKind};
use crate::model::space::CellRect;
use crate::model::transform::Turn;

/// The steps that the undo test must have seen, so that none drops out of it unnoticed.
pub const EDITS: &str = "Paint tiles, Fill, Paint shape, Scatter, Paint terrain, Paint cliff, Erase, Paint stance, Paint Y-sort, Paint elevation, Paint collision, Paint navigation, Paint corners, Paint snow, Make structure, Add light, Add zone, Replace tile, Offset layer, Place, Move selection, Flip selection, Turn selection, Cut, Duplicate, Delete selection, Copy to new layer, Move to new layer, Add object, Move object, Delete object, Order objects, Set property, Add object type, Change type, Add layer, Delete layer, Move layer, Duplicate layer, Merge layer, Group layer, Show or hide layer, Lock or unlock layer, Resize map, Rename map, Duplicate map, Delete Copy, Save prefab, Turn into collision, Add tileset, Remove tileset, Set image and grid, Set tile, Animate tile, Mark body, Mark cliff, Mark terrain, Set up terrain, Delete terrain, Set hour, Add sky key, Add grade key, Duplicate weather, Rename particle, Delete schedule, Use light preset, Keep light preset";

/// A map of four chunks with something on it.
pub fn busy_editor() -> (Fixture, TestEditor) {
    let mut fixture = Fixture::new(40, 40);
    fixture.fill(GROUND, CellRect::new(24, 24, 14, 14), tile(0, 0)).fill(
        THINGS,
        CellRect::new(30, 28, 4, 7),
        tile(2, 2),
    );
    fixture.map_mut().items.objects.extend([1, 2].map(|id| {
        (
            Id(id),
            Object {
                id: Id(id),
                layer: PEOPLE,
                x: 496.0,
                y: 496.0,
                shape: Shape::Rectangle,
                size: [48.0; 2],
                ..Object::default()
            },
        )
    }));
    let mut editor = TestEditor::new(&fixture);
    terrain_setup::from_layout(
        &mut editor.session,
        1,
        CellRect::new(4, 4, 4, 4),
        (LAYOUTS[4].kind, LAYOUTS[4].tiles),
        None,
    );
    cliffs::mark(&mut editor.session, 1, CellRect::new(0, 4, 3, 4));
    fixture.project = editor.session.project().clone();
    let editor = TestEditor::new(&fixture);
    (fixture, editor)
}

fn near_the_corner(random: &mut Rng) -> CellRect {
    CellRect::new(random.i32(26..33), random.i32(26..33), random.u32(2..7), random.u32(2..7))
}

fn change_layers(session: &mut EditSession, random: &mut Rng) {
    let mut any = || {
        random.choice(session.map().settings.all_layers()).map(|nested| nested.layer.id).unwrap_or_default()
    };
    let (one, other, way) = (any(), any(), if random.bool() { 1 } else { -1 });
    match random.u8(..12) {
        0 => layers::add(
            session,
            random.choice([LayerKind::Tiles, LayerKind::Objects, LayerKind::Group]).unwrap(),
        ),
        1 => layers::delete(session),
        2 => layers::reorder(session, way),
        3 => layers::toggle_others(session, if random.bool() { Switch::Locked } else { Switch::Visible }),
        4 => layers::duplicate(session),
        5 => layers::merge_down(session),
        6 => layers::group(session, random.bool()),
        7 => {
            layers::move_to(session, one, other, if random.bool() { Landing::Above } else { Landing::Below })
        }
        _ => layers::select_next(session, way),
    }
}

fn change_selection(session: &mut EditSession, random: &mut Rng) {
    match random.u8(..4) {
        0 => objects::select(session, session.map().items.objects.keys().copied().take(1).collect()),
        1 => {}
        _ => (session.region, session.selection) = (near_the_corner(random).into(), None),
    }
    match random.u8(..9) {
        0 => selection::cut(session),
        1 => session.delete_selection(),
        2 => session.duplicate_selection(),
        3 => selection::turn(
            session,
            random.choice([Turn::FlipX, Turn::FlipY, Turn::Clockwise, Turn::Anticlockwise]).unwrap(),
        ),
        4 => selection::to_new_layer(session, random.bool()),
        5 => maps::save_prefab(session, &random.u8(..3).to_string(), random.bool()),
        6 => objects::reorder(session, random.i32(-2..3)),
        7 => objects::change(session, "Set property", |object| {
            object.properties.push(Property::new("to", PropertyKind::Reference))
        }),
        _ => session.brushes.clip = selection::clip(session).map(Into::into),
    }
}

fn change_project(session: &mut EditSession, random: &mut Rng, tiles: CellRect) {
    let (named, last) =
        (random.choice(Named::ALL).unwrap(), session.project().tilesets.keys().copied().max().unwrap());
    match random.u8(..24) {
        0 => bodies::mark(session, 1, tiles),
        1 => drop(session.change_settings("Set hour", |settings| settings.start.hour = random.f32() * 24.0)),
        2 => atmosphere::add_sky_key(session, random.f32() * 24.0),
        3 => _ = atmosphere::add_grade_key(session, random.f32() * 24.0),
        4 => _ = atmosphere::duplicate(session, named, 0),
        5 => atmosphere::rename(session, named, 0, &random.u32(..).to_string()),
        6 if session.atmosphere().names(named).len() > 2 => atmosphere::delete(session, named, 1),
        7 => {
            lights::select(session, session.map().items.lights.keys().copied().collect());
            lights::use_preset(session, &Atmosphere::standard().light_presets[1])
        }
        8 => lights::keep_as_preset(session, &Default::default()),
        9 => {
            _ = Resize {
                size: [random.u32(34..44), random.u32(34..44)],
                shift: [random.i32(-3..4), random.i32(-3..4)],
            }
            .apply(session)
        }
        10 => maps::rename(session, &random.u8(..).to_string()),
        11 => {
            let mut copy = session.map().clone();
            copy.settings.name = "Copy".into();
            maps::add(session, "Duplicate map", copy);
        }
        12 => session
            .workspace
            .source()
            .map_names()
            .iter()
            .filter(|name| name.contains("Copy"))
            .take(1)
            .for_each(|name| maps::delete(session, name)),
        13 => crate::edit::collision::turn_into_collision(session, THINGS),
        14 => {
            _ = tilesets::cut(
                session,
                (last > 1 && random.bool()).then_some(last),
                Tileset { margin: random.u32(..9), ..Tileset::default() },
                Some(crate::format::pictures::as_png(image::RgbaImage::new(32, 32))),
            )
        }
        15 if last > 1 => tilesets::remove(session, last),
        16 => tilesets::change_alike(
            session,
            "Set tile",
            (1, tiles),
            &Tile::default(),
            &Tile { collision: true, weight: 2.0, ..Tile::default() },
        ),
        17 => tilesets::animate(session, 1, tiles),
        18 => cliffs::mark(session, 1, CellRect::new(random.i32(0..3), 0, 3, 4)),
        19 => terrain_setup::from_layout(
            session,
            1,
            CellRect::new(0, 0, 4, 4),
            (LAYOUTS[5].kind, LAYOUTS[5].tiles),
            None,
        ),
        20 => session
            .brushes
            .terrain
            .into_iter()
            .for_each(|terrain| terrain_setup::mark(session, terrain, tiles.first(), 0)),
        21 => {
            session.selection = session.brushes.terrain.map(Selection::Terrain);
            session.delete_selection()
        }
        22 if !session.project().settings.object_types.is_empty() => objects::change_type(
            session,
            "Change type",
            0,
            ObjectType { name: random.u32(..).to_string(), ..ObjectType::default() },
        ),
        _ => _ = objects::add_type(session),
    }
}

fn use_tool(editor: &mut TestEditor, random: &mut Rng, tiles: CellRect) {
    use Paint::*;
    let paints = [
        Tiles, Shape, Scatter, Terrain, Cliff, Erase, Stance, Sorting, Elevation, Collision, Navigation,
        Corners, Snow,
    ]
    .map(ToolKind::Area);
    let shapes = [None, Some(self::Shape::Point), Some(self::Shape::Ellipse), Some(self::Shape::Polygon)]
        .map(ToolKind::Draw);
    let others = [
        ToolKind::Stamp,
        ToolKind::Ramp,
        ToolKind::Structure,
        ToolKind::Light,
        ToolKind::Zone,
        ToolKind::Place,
        ToolKind::Arrange,
        ToolKind::Replace,
        ToolKind::Offset,
        ToolKind::Select(Pick::Rectangle),
        ToolKind::Select(Pick::Wand),
    ];
    let tool = random.choice([&paints[..], &shapes, &others].concat()).unwrap();
    let brushes = &mut editor.session.brushes;
    (brushes.stamp, brushes.random, brushes.everywhere) =
        (Stamp::of_tiles(1, tiles), random.bool(), random.bool());
    brushes.form =
        random.choice([Form::Freehand, Form::Line, Form::Rectangle, Form::Ellipse, Form::Flood]).unwrap();
    brushes.elevation_mode =
        random.choice([ElevationMode::Set, ElevationMode::Raise, ElevationMode::Lower]).unwrap();
    (brushes.stance, brushes.role) =
        (random.choice(self::Stance::ALL), random.choice(ElevationRole::ALL).unwrap());
    (brushes.height, brushes.deck) = (random.i32(0..20), random.bool());
    editor.session.region =
        if random.u8(..3) == 0 { CellRect::new(28, 28, 7, 7).into() } else { Default::default() };
    (editor.pointer.shift, editor.pointer.command, editor.pointer.secondary) =
        (random.u8(..5) == 0, random.u8(..8) == 0, random.u8(..8) == 0);
    editor
        .tool(tool)
        .press_at(random.i32(28..36), random.i32(28..36))
        .drag_to(random.i32(22..44), random.i32(22..44));
    if random.u8(..10) == 0 && editor.toolbox.is_busy() {
        editor.undo();
    }
    editor.release();
    if tool == ToolKind::Draw(Some(self::Shape::Polygon)) {
        editor.click(30, 20);
        editor.toolbox.key(&mut editor.session, ToolKey::Finish);
    }
}

/// One thing that a designer might do, near the corner where the chunks meet.
pub fn do_something(editor: &mut TestEditor, random: &mut Rng) {
    let tiles = CellRect::new(random.i32(0..3), random.i32(0..3), random.u32(1..4), random.u32(1..4));
    match random.u8(..20) {
        0 => _ = if random.bool() { editor.undo() } else { editor.redo() },
        1..3 => change_layers(&mut editor.session, random),
        3..6 => change_selection(&mut editor.session, random),
        6..11 => change_project(&mut editor.session, random, tiles),
        _ => use_tool(editor, random, tiles),
    }
    editor.session.workspace.finish();
    editor.session.drop_what_is_gone();
}
