//! The brushes that paint the ground that all layers share. Each is an [`AreaTool`] with options of its own.

use egui_material_icons::icons;

use crate::edit::commands::paint::Paint;
use crate::edit::session::EditSession;
use crate::edit::session::brushes::ElevationMode;
use crate::edit::toolbox::area_tool::AreaTool;
use crate::edit::toolbox::brush_options::{INHERIT_HELP, brush_form, height_and_deck};
use crate::edit::toolbox::options::NumberField;
use crate::edit::toolbox::options::OptionsBar;
use crate::edit::toolbox::tool::Overlay;
use crate::edit::toolbox::tool::ToolGroup;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::toolbox::tool::ToolSpec;
use crate::model::map::cell::ElevationRole;
use crate::model::map::ground::Edge;

pub const TOOLS: &[ToolKind] = &[ELEVATION, COLLISION, CORNERS, EDGES, NAVIGATION, SNOW];

pub const ELEVATION: ToolKind = &ToolSpec {
    keys: &["V"],
    overlay: Some(Overlay::Elevation),
    ..ToolSpec::new("Elevation Brush", icons::ICON_LANDSCAPE, (ToolGroup::Elevation, 2), || {
        Box::new(AreaTool::new(Paint::Elevation, elevation_options))
    })
};

fn elevation_options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    brush_form(bar, session, Paint::Elevation);
    bar.choices(
        &mut session.brushes.elevation_mode,
        &[
            (ElevationMode::Set, "Set", "Paint this height."),
            (ElevationMode::Raise, "Add", "Add this height, once in each stroke."),
            (ElevationMode::Lower, "Subtract", "Take this height away, once in each stroke."),
        ],
    );
    height_and_deck(bar, &mut session.brushes);
    bar.separator();
    let ground =
        "The active layer's tiles stay at height 0, as a cliff face or the water under a bridge does.";
    bar.choices(
        &mut session.brushes.role,
        &[
            (ElevationRole::Raised, "On Top", "Tiles lie level at the height."),
            (ElevationRole::Ramp, "Ramp", "Tiles slope between their neighbours."),
            (ElevationRole::Ground, "Below", ground),
        ],
    );
}

pub const COLLISION: ToolKind = &ToolSpec {
    keys: &["C"],
    overlay: Some(Overlay::Collision),
    ..ToolSpec::new("Collision Brush", icons::ICON_BLOCK, (ToolGroup::Walking, 1), || {
        Box::new(AreaTool::new(Paint::Collision, collision_options))
    })
};

fn collision_options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    brush_form(bar, session, Paint::Collision);
    bar.choices(
        &mut session.brushes.collision,
        &[
            (Some(true), "Blocked", "Stops walkers. On a deck, it stops those on top."),
            (Some(false), "Free", "Lets walkers through, whatever its tiles say."),
            (None, "Inherit", INHERIT_HELP),
        ],
    );
}

pub const CORNERS: ToolKind = &ToolSpec {
    keys: &["J"],
    overlay: Some(Overlay::Collision),
    ..ToolSpec::new("Corner Mask Brush", icons::ICON_ROUNDED_CORNER, (ToolGroup::Walking, 2), || {
        Box::new(AreaTool::new(Paint::Corners, corners_options))
    })
};

fn corners_options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    brush_form(bar, session, Paint::Corners);
    bar.label("No slipping round ");
    let help = "A walker who catches this corner stops, instead of slipping past.";
    for (bit, name) in [(1, "NW"), (2, "NE"), (4, "SW"), (8, "SE")] {
        if bar.toggle(session.brushes.corners & bit != 0, name, help) {
            session.brushes.corners ^= bit;
        }
    }
}

pub const EDGES: ToolKind = &ToolSpec {
    overlay: Some(Overlay::Collision),
    ..ToolSpec::new("Edge Brush", icons::ICON_BORDER_BOTTOM, (ToolGroup::Walking, 3), || {
        Box::new(AreaTool::new(Paint::Edges, edges_options))
    })
};

fn edges_options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    brush_form(bar, session, Paint::Edges);
    bar.label("No crossing ");
    let help = "A walker cannot cross this edge of the cell, and can stand on either side of it.";
    for (edge, name) in Edge::ALL.into_iter().zip(["North", "East", "South", "West"]) {
        if bar.toggle(session.brushes.edges & edge as u8 != 0, name, help) {
            session.brushes.edges ^= edge as u8;
        }
    }
}

pub const NAVIGATION: ToolKind = &ToolSpec {
    keys: &["K"],
    overlay: Some(Overlay::Navigation),
    ..ToolSpec::new("Navigation Brush", icons::ICON_FOOTPRINT, (ToolGroup::Walking, 4), || {
        Box::new(AreaTool::new(Paint::Navigation, navigation_options))
    })
};

fn navigation_options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    brush_form(bar, session, Paint::Navigation);
    bar.choices(
        &mut session.brushes.navigation,
        &[(true, "Wander", "NPCs may walk here."), (false, "Keep off", "NPCs stay away.")],
    );
}

pub const SNOW: ToolKind = &ToolSpec {
    keys: &["N"],
    overlay: Some(Overlay::Snow),
    ..ToolSpec::new("Snow Brush", icons::ICON_AC_UNIT, (ToolGroup::Walking, 5), || {
        Box::new(AreaTool::new(Paint::Snow, snow_options))
    })
};

fn snow_options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    brush_form(bar, session, Paint::Snow);
    let snow = &mut session.brushes.snow;
    let mut adds = *snow >= 0;
    bar.choices(
        &mut adds,
        &[
            (true, "Add", "Snow lies here in any weather."),
            (false, "Clear", "The weather's snow is swept from here."),
        ],
    );
    let field = NumberField {
        suffix: " %",
        ..NumberField::new("Brush snow", 1.0..=100.0, "The share of a full cover.")
    };
    let amount =
        bar.number(snow.saturating_abs().into(), &field).map_or(snow.saturating_abs(), |amount| amount as i8);
    *snow = if adds { amount } else { -amount.max(1) };
}
