//! The brushes that paint the active layer. Each is an [`AreaTool`] with options of its own.

use crate::edit::toolbox::tool::Listing;
use egui_material_icons::icons;

use crate::edit::cells::autotile::TerrainRef;
use crate::edit::commands::paint::Paint;
use crate::edit::session::EditSession;
use crate::edit::session::brushes::Form;
use crate::edit::toolbox::area_tool::AreaTool;
use crate::edit::toolbox::brush_options::{INHERIT_HELP, brush_form, brush_size, forms, tileset_entry};
use crate::edit::toolbox::options::CommandGroup;
use crate::edit::toolbox::options::NumberField;
use crate::edit::toolbox::options::OptionsBar;
use crate::edit::toolbox::tool::Overlay;
use crate::edit::toolbox::tool::Target;
use crate::edit::toolbox::tool::ToolGroup;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::toolbox::tool::ToolSpec;
use crate::model::map::cell::Stance;

pub const TOOLS: &[ToolKind] = &[TERRAIN, BUCKET, SHAPE, SCATTER, ERASER, STANCE, SORTING, CLIFF, VALUE];

pub const TERRAIN: ToolKind = &ToolSpec {
    keys: &["T"],
    target: Target::TileLayer,
    ..ToolSpec::new("Terrain Brush", icons::ICON_GRASS, (ToolGroup::Tiles, 2), || {
        Box::new(AreaTool::new(Paint::Terrain, terrain_options))
    })
};

fn terrain_options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    brush_form(bar, session, Paint::Terrain);
    let terrains =
        TerrainRef::all(session.project()).map(|(terrain, own)| (Some(terrain), own.name.clone())).collect();
    session.brushes.terrain = tileset_entry(bar, "Current terrain", session.brushes.terrain, terrains);
    bar.choices(
        &mut session.brushes.erases_terrain,
        &[
            (false, "Paint", "Paint this terrain."),
            (true, "Clear", "Take its set's terrains away, and fit the tiles round the gap."),
        ],
    );
}

pub const BUCKET: ToolKind = &ToolSpec {
    keys: &["F"],
    target: Target::TileLayer,
    uses_stamp: true,
    ..ToolSpec::new("Bucket", icons::ICON_FORMAT_COLOR_FILL, (ToolGroup::Tiles, 3), || {
        Box::new(AreaTool::new(Paint::Tiles, bucket_options))
    })
};

fn bucket_options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    bar.commands(CommandGroup::Turn);
    bar.commands(CommandGroup::Stamp);
    bar.choices(
        &mut session.brushes.everywhere,
        &[
            (false, "Joined", "Fill the cells that are joined to the one clicked."),
            (true, "Everywhere", "Fill every cell of the layer that has that tile."),
        ],
    );
}

pub const SHAPE: ToolKind = &ToolSpec {
    keys: &["P"],
    target: Target::TileLayer,
    uses_stamp: true,
    ..ToolSpec::new("Shape Tool", icons::ICON_SHAPES, (ToolGroup::Tiles, 4), || {
        Box::new(AreaTool::new(Paint::Shape, shape_options))
    })
};

fn shape_options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    bar.commands(CommandGroup::Turn);
    bar.commands(CommandGroup::Stamp);
    forms(bar, &mut session.brushes.shape, &[Form::Line, Form::Rectangle, Form::Ellipse]);
    bar.checkbox(&mut session.brushes.hollow, "Rim only", "");
}

pub const SCATTER: ToolKind = &ToolSpec {
    keys: &["Shift+B"],
    target: Target::TileLayer,
    uses_stamp: true,
    ..ToolSpec::new("Scatter Brush", icons::ICON_GRAIN, (ToolGroup::Tiles, 5), || {
        Box::new(AreaTool::new(Paint::Scatter, scatter_options))
    })
};

fn scatter_options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    bar.commands(CommandGroup::Turn);
    brush_form(bar, session, Paint::Scatter);
    let field = NumberField {
        speed: 0.004,
        is_whole: false,
        prefix: "Density ",
        ..NumberField::new("Density", 0.01..=1.0, "The share of cells that are tried.")
    };
    if let Some(density) = bar.number(session.brushes.density.into(), &field) {
        session.brushes.density = density as f32;
    }
}

pub const ERASER: ToolKind = &ToolSpec {
    keys: &["E"],
    target: Target::TileLayer,
    ..ToolSpec::new("Eraser", icons::ICON_INK_ERASER, (ToolGroup::Tiles, 6), || {
        Box::new(AreaTool::new(Paint::Erase, eraser_options))
    })
};

fn eraser_options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    brush_size(bar, &mut session.brushes, Paint::Erase, true);
}

pub const STANCE: ToolKind = &ToolSpec {
    keys: &["A"],
    target: Target::TileLayer,
    overlay: Some(Overlay::Stance),
    ..ToolSpec::new("Stance Brush", icons::ICON_PARK, (ToolGroup::Depth, 1), || {
        Box::new(AreaTool::new(Paint::Stance, stance_options))
    })
};

fn stance_options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    brush_form(bar, session, Paint::Stance);
    let structure = "Stands on the lowest structure tile below it, as one wall. A tree or a house that is used again is better marked as a body.";
    bar.choices(
        &mut session.brushes.stance,
        &[
            (Some(Stance::Flat), "Flat", "Lies on the ground."),
            (
                Some(Stance::Prop),
                "Prop",
                "One tile that stands and turns toward the camera: a bush, a barrel.",
            ),
            (Some(Stance::Wall), "Wall", "One tile that stands and keeps to the grid: a fence."),
            (Some(Stance::Structure), "Stacked", structure),
            (None, "Inherit", INHERIT_HELP),
        ],
    );
}

pub const SORTING: ToolKind = &ToolSpec {
    keys: &["Q"],
    target: Target::TileLayer,
    overlay: Some(Overlay::Sorting),
    ..ToolSpec::new("Y-sort Brush", icons::ICON_FLIP_TO_FRONT, (ToolGroup::Depth, 3), || {
        Box::new(AreaTool::new(Paint::Sorting, sorting_options))
    })
};

fn sorting_options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    brush_form(bar, session, Paint::Sorting);
    let sorting = &mut session.brushes.sorting;
    bar.choices(
        &mut sorting.sorted,
        &[
            (Some(true), "Sorted", "Sorted with characters, by the lowest sorted tile below it."),
            (Some(false), "Unsorted", "Drawn with its layer, even if it stands."),
            (None, "Inherit", "Sorted whenever it stands."),
        ],
    );
    bar.separator();
    bar.checkbox(
        &mut sorting.covers,
        "Covers",
        "Stays in front of a character until they are 8 px south of it, as a railing should.",
    );
}

pub const CLIFF: ToolKind = &ToolSpec {
    keys: &["Shift+T"],
    target: Target::TileLayer,
    ..ToolSpec::new("Cliff Brush", icons::ICON_ELEVATION, (ToolGroup::Elevation, 1), || {
        Box::new(AreaTool::new(Paint::Cliff, cliff_options))
    })
};

fn cliff_options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    brush_form(bar, session, Paint::Cliff);
    let cliffs = session.project().tilesets.iter().flat_map(|(id, tileset)| {
        tileset.cliffs.iter().enumerate().map(|(index, cliff)| (Some((*id, index)), cliff.name.clone()))
    });
    session.brushes.cliff = tileset_entry(bar, "Current cliff", session.brushes.cliff, cliffs.collect());
    let help = "How many cliff faces high it is. Paint level 2 on top of level 1.";
    let field =
        NumberField { speed: 0.05, prefix: "Level ", ..NumberField::new("Cliff level", 1.0..=8.0, help) };
    if let Some(level) = bar.number(session.brushes.level.into(), &field) {
        session.brushes.level = level as i32;
    }
}

pub const VALUE: ToolKind = &ToolSpec {
    listing: Listing::Menu,
    target: Target::TileLayer,
    overlay: Some(Overlay::Values),
    ..ToolSpec::new("Value Brush", icons::ICON_PIN, (ToolGroup::Tiles, 20), || {
        Box::new(AreaTool::new(Paint::Value, value_options))
    })
};

fn value_options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    brush_form(bar, session, Paint::Value);
    let values = session.rules().map_or(&[][..], |(_, set)| &set.values);
    let named = Vec::from_iter(values.iter().map(|own| (own.value, own.name.clone())));
    if named.is_empty() {
        bar.label("No rules read this layer's values. Name some in the Rules panel.");
    } else if let Some(value) = bar.pick("Value", 140.0, &session.brushes.value, named) {
        session.brushes.value = value;
    }
}
