//! Every kind of edit, chosen by chance.

use fastrand::Rng;

use crate::edit::cells::stamp::Stamp;
use crate::edit::inference::terrain_layouts::LAYOUTS;
use crate::edit::operations::layers::DropPosition;
use crate::edit::operations::layers::LayerFlag;
use crate::edit::operations::lighting::{lights::LightTarget, presets};
use crate::edit::operations::maps::Resize;
use crate::edit::session::EditSession;
use crate::edit::session::brushes::ElevationMode;
use crate::edit::session::brushes::Form;
use crate::edit::session::selection::Selection;
use crate::edit::test_editor::TestEditor;
use crate::edit::test_editor::{edit_selected, update_selected};
use crate::edit::toolbox::tool::ToolKey;
use crate::edit::{commands, operations, tools};
use crate::fixture::*;
use crate::model::art::tileset::{Tile, Tileset};
use crate::model::atmosphere::names::NameKind;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::object::{Object, Shape};
use crate::model::items::object_type::ObjectType;
use crate::model::map::cell::{ElevationRole, Stance};
use crate::model::map::layer::LayerKind;
use crate::model::property::{Property, PropertyKind};
use crate::model::space::CellRect;
use crate::model::transform::Turn;

/// The steps that the undo test must have seen, so that none drops out of it unnoticed.
pub const EDITS: &str = "Paint tiles, Fill, Paint shape, Scatter, Paint terrain, Paint cliff, Erase, Paint stance, Paint Y-sort, Paint elevation, Paint collision, Paint navigation, Paint corners, Paint edges, Paint snow, Make structure, Add light, Add zone, Replace tile, Offset layer, Place, Add mood zone, Add trigger, Move selection, Flip selection, Turn selection, Cut, Duplicate, Delete selection, Copy to new layer, Move to new layer, Add object, Move object, Delete object, Order objects, Set property, Add object type, Change type, Add layer, Delete layer, Move layer, Duplicate layer, Merge layer, Group layer, Show or hide layer, Lock or unlock layer, Resize map, Rename map, Duplicate map, Delete Copy, Save prefab, Turn into collision, Add tileset, Remove tileset, Set image and grid, Set tile, Animate tile, Mark body, Mark cliff, Mark terrain, Set up terrain, Delete terrain, Set hour, Add sky key, Add grade key, Duplicate weather, Rename particle, Delete schedule, Use light preset, Keep light preset";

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
    commands::tilesets::set_up_terrain(
        &mut editor.session,
        1,
        CellRect::new(4, 4, 4, 4),
        (LAYOUTS[4].kind, LAYOUTS[4].tiles),
        None,
    )
    .ok();
    commands::tilesets::mark_cliff(&mut editor.session, 1, CellRect::new(0, 4, 3, 4)).ok();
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
    let active = session.layer;
    match random.u8(..12) {
        0 => {
            _ = commands::layers::add(
                session,
                random.choice([LayerKind::Tiles, LayerKind::Objects, LayerKind::Group]).unwrap(),
            )
        }
        1 => _ = commands::layers::delete(session),
        2 => {
            _ = session
                .edit("Move layer", |transaction| operations::layers::reorder(transaction, &[active], way))
        }
        3 => {
            _ = commands::layers::toggle_others(
                session,
                if random.bool() { LayerFlag::Locked } else { LayerFlag::Visible },
            )
        }
        4 => _ = commands::layers::duplicate(session),
        5 => _ = commands::layers::merge_down(session),
        6 if random.bool() => {
            _ = session.edit("Group layer", |transaction| operations::layers::group(transaction, &[active]))
        }
        6 => {
            _ = session.edit("Ungroup layers", |transaction| operations::layers::ungroup(transaction, active))
        }
        7 => {
            _ = session.edit("Move layer", |transaction| {
                operations::layers::move_to(
                    transaction,
                    one,
                    other,
                    if random.bool() { DropPosition::Above } else { DropPosition::Below },
                )
            })
        }
        _ => commands::layers::select_next(session, way),
    }
}

fn change_selection(session: &mut EditSession, random: &mut Rng) {
    match random.u8(..4) {
        0 => session.select(ItemKind::Object, session.map().items.objects.keys().copied().take(1).collect()),
        1 => {}
        _ => (session.region, session.selection) = (near_the_corner(random).into(), None),
    }
    match random.u8(..9) {
        0 => _ = commands::selection::cut(session),
        1 => _ = commands::selection::delete(session),
        2 => _ = commands::selection::duplicate(session),
        3 => {
            _ = commands::selection::turn(
                session,
                random.choice([Turn::FlipX, Turn::FlipY, Turn::Clockwise, Turn::Anticlockwise]).unwrap(),
            )
        }
        4 => _ = commands::layers::from_region(session, random.bool()),
        5 => _ = commands::library::save_prefab(session, &random.u8(..3).to_string(), random.bool()),
        6 => edit_selected(session, ItemKind::Object, "Order objects", |transaction, ids| {
            operations::objects::reorder(transaction, ids, random.i32(-2..3))
        }),
        7 => update_selected::<Object>(session, "Set property", |object| {
            object.properties.push(Property::new("to", PropertyKind::Reference))
        }),
        _ => session.brushes.clip = commands::selection::clip(session).ok().map(Into::into),
    }
}

fn change_project(session: &mut EditSession, random: &mut Rng, tiles: CellRect) {
    let (named, last) =
        (random.choice(NameKind::ALL).unwrap(), session.project().tilesets.keys().copied().max().unwrap());
    match random.u8(..24) {
        0 => _ = commands::tilesets::mark_body(session, 1, tiles),
        1 => drop(session.edit("Set hour", |transaction| {
            operations::maps::update_settings(transaction, |settings| {
                settings.start.hour = random.f32() * 24.0
            })
        })),
        2 => {
            _ = session.edit("Add sky key", |transaction| {
                operations::atmosphere::add_sky_key(transaction, random.f32() * 24.0)
            })
        }
        3 => {
            _ = session.edit("Add grade key", |transaction| {
                operations::atmosphere::add_grade_key(transaction, random.f32() * 24.0)
            })
        }
        4 => {
            _ = session.edit(&format!("Duplicate {}", named.noun()), |transaction| {
                operations::atmosphere::duplicate(transaction, named, 0)
            })
        }
        5 => {
            _ = session.edit(&format!("Rename {}", named.noun()), |transaction| {
                operations::atmosphere::rename(transaction, named, 0, &random.u32(..).to_string())
            })
        }
        6 if session.atmosphere().names(named).len() > 2 => {
            _ = session.edit(&format!("Delete {}", named.noun()), |transaction| {
                operations::atmosphere::delete(transaction, named, 1)
            })
        }
        7 => {
            session.select(ItemKind::Light, session.map().items.lights.keys().copied().collect());
            edit_selected(session, ItemKind::Light, "Use light preset", |transaction, ids| {
                presets::link(transaction, &LightTarget::Placed(ids.to_vec()), "Torch")
            })
        }
        8 => {
            let target = LightTarget::Placed(session.map().items.lights.keys().copied().collect());
            _ = session.edit("Keep light preset", |transaction| presets::create(transaction, &target))
        }
        9 => {
            let resize = Resize {
                size: [random.u32(34..44), random.u32(34..44)],
                shift: [random.i32(-3..4), random.i32(-3..4)],
            };
            _ = session.edit("Resize map", |transaction| operations::maps::resize(transaction, resize));
        }
        10 => {
            _ = session.edit("Rename map", |transaction| {
                operations::maps::rename(transaction, &random.u8(..).to_string())
            })
        }
        11 => {
            session
                .edit("Duplicate map", |transaction| operations::maps::duplicate(transaction, "Copy"))
                .ok();
        }
        12 => session
            .workspace
            .loaded()
            .map_names()
            .iter()
            .filter(|name| name.contains("Copy"))
            .take(1)
            .for_each(|name| {
                _ = session.edit("Delete Copy", |transaction| operations::maps::delete(transaction, name))
            }),
        13 => _ = commands::layers::turn_into_collision(session, THINGS),
        14 => {
            let replaces = last > 1 && random.bool();
            let tileset = Tileset { margin: random.u32(..9), ..Tileset::default() };
            let image = Some(crate::format::pictures::as_png(image::RgbaImage::new(32, 32)));
            if replaces {
                _ = session.edit("Set image and grid", |transaction| {
                    operations::tilesets::replace(transaction, last, tileset, image)
                });
            } else {
                _ = commands::tilesets::add(session, tileset, image);
            }
        }
        15 if last > 1 => {
            _ = session.edit("Remove tileset", |transaction| operations::tilesets::remove(transaction, last))
        }
        16 => {
            _ = session.edit("Set tile", |transaction| {
                operations::tilesets::update_tiles_alike(
                    transaction,
                    (1, tiles),
                    &Tile::default(),
                    &Tile { collision: true, weight: 2.0, ..Tile::default() },
                )
            })
        }
        17 => {
            _ = session
                .edit("Animate tile", |transaction| operations::tilesets::animate(transaction, 1, tiles))
        }
        18 => _ = commands::tilesets::mark_cliff(session, 1, CellRect::new(random.i32(0..3), 0, 3, 4)),
        19 => {
            _ = commands::tilesets::set_up_terrain(
                session,
                1,
                CellRect::new(0, 0, 4, 4),
                (LAYOUTS[5].kind, LAYOUTS[5].tiles),
                None,
            )
        }
        20 => session.brushes.terrain.into_iter().for_each(|terrain| {
            _ = session.edit("Mark terrain", |transaction| {
                operations::terrains::mark(transaction, terrain, tiles.first(), 0)
            })
        }),
        21 => {
            session.selection = session.brushes.terrain.map(Selection::Terrain);
            _ = commands::selection::delete(session);
        }
        22 if !session.project().settings.object_types.is_empty() => {
            _ = session.edit("Change type", |transaction| {
                operations::objects::replace_type(
                    transaction,
                    0,
                    ObjectType { name: random.u32(..).to_string(), ..ObjectType::default() },
                )
            })
        }
        _ => _ = session.edit("Add object type", operations::objects::add_type),
    }
}

fn use_tool(editor: &mut TestEditor, random: &mut Rng, tiles: CellRect) {
    let tool = *random.choice(tools::ALL.iter()).unwrap();
    let brushes = &mut editor.session.brushes;
    (brushes.stamp, brushes.random, brushes.everywhere) =
        (Stamp::from_tiles(1, tiles), random.bool(), random.bool());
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
    if tool == tools::draw::POLYGON {
        editor.click(30, 20);
        _ = editor.toolbox.key(&mut editor.session, ToolKey::Finish);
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
    editor.session.workspace.end_gesture();
    editor.session.prune();
}
