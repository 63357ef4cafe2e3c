//! Places fire and spell volumes, and moves them.

use egui_material_icons::icons;

use crate::edit::session::EditSession;
use crate::edit::toolbox::item_tool::{ItemTool, ItemToolSettings};
use crate::edit::toolbox::options::OptionsBar;
use crate::edit::toolbox::tool::{ToolGroup, ToolKind, ToolSpec, Turns};
use crate::model::items::collection::ItemKind;
use crate::model::items::volume::{Volume, VolumeKind};

pub const VOLUME: ToolKind = &ToolSpec {
    turns: Turns::Selection,
    shows: Some(ItemKind::Volume),
    ..ToolSpec::new("Fire and Spell Tool", icons::ICON_LOCAL_FIRE_DEPARTMENT, (ToolGroup::Effects, 5), || {
        Box::new(ItemTool::new(ItemToolSettings {
            template: |brushes| Volume { seed: fastrand::u32(..10_000), ..brushes.volume.clone() },
            pick_up: |volume, brushes| brushes.volume.clone_from(volume),
            options,
            ..ItemToolSettings::new(
                "Click to place a volume, or drag one by its foot · Right-click: copy its settings",
            )
        }))
    })
};

fn options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    let mut kind = session.brushes.volume.kind;
    bar.label("New volumes ");
    bar.choices(
        &mut kind,
        &[
            (VolumeKind::Flame, "Flame", "Tongues of fire, which flicker with their light."),
            (VolumeKind::Smoke, "Smoke", "A column of smoke, which leans with the wind."),
            (VolumeKind::Shield, "Shield", "A shimmering dome."),
            (VolumeKind::Portal, "Portal", "An upright ring that swirls."),
        ],
    );
    if kind != session.brushes.volume.kind {
        session.brushes.volume = Volume::usual(kind);
    }
}
