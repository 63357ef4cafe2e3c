//! Draws particle zones and light triggers, and moves and resizes them.

use egui_material_icons::icons;

use crate::edit::session::EditSession;
use crate::edit::toolbox::item_tool::ItemTool;
use crate::edit::toolbox::item_tool::ItemToolSettings;
use crate::edit::toolbox::options::OptionsBar;
use crate::edit::toolbox::tool::Tool;
use crate::edit::toolbox::tool::ToolGroup;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::toolbox::tool::ToolSpec;
use crate::edit::toolbox::tool::Turns;
use crate::model::items::collection::ItemKind;
use crate::model::items::trigger::{Trigger, TriggerKind};
use crate::model::items::zone::Zone;

pub const TOOLS: &[ToolKind] = &[ZONE, TRIGGER];

pub const ZONE: ToolKind = &ToolSpec {
    keys: &["Shift+L"],
    turns: Turns::Selection,
    shows: Some(ItemKind::Zone),
    ..ToolSpec::new("Particle Zone Tool", icons::ICON_AUTO_AWESOME, (ToolGroup::Effects, 2), create)
};

fn create() -> Box<dyn Tool> {
    const HINT: &str = "Drag to draw a zone, with Shift over another · Drag one to move it, or its edge to size it · Right-click: copy its type";
    Box::new(ItemTool::new(ItemToolSettings {
        template: |brushes| Zone { particle: brushes.particle.clone(), ..Zone::default() },
        pick_up: |zone, brushes| brushes.particle.clone_from(&zone.particle),
        options,
        ..ItemToolSettings::new(HINT)
    }))
}

fn options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    bar.label("New zones ");
    if let Some(particle) =
        bar.particle("New zone's particles", &session.brushes.particle, session.atmosphere())
    {
        session.brushes.particle = particle;
    }
}

pub const TRIGGER: ToolKind = &ToolSpec {
    turns: Turns::Selection,
    shows: Some(ItemKind::Trigger),
    ..ToolSpec::new("Light Trigger Tool", icons::ICON_TOGGLE_ON, (ToolGroup::Effects, 4), || {
        Box::new(ItemTool::new(ItemToolSettings {
            template: |brushes| Trigger { kind: brushes.trigger, ..Trigger::default() },
            pick_up: |trigger, brushes| brushes.trigger = trigger.kind,
            options: trigger_options,
            ..ItemToolSettings::new(
                "Drag over where the player stands, then choose the trigger's light group in the Inspector",
            )
        }))
    })
};

fn trigger_options(bar: &mut dyn OptionsBar, session: &mut EditSession) {
    bar.label("New triggers ");
    bar.choices(
        &mut session.brushes.trigger,
        &[
            (TriggerKind::Lever, "Lever", "E switches the group on or off."),
            (TriggerKind::Plate, "Pressure plate", "The group is on while a character stands here."),
            (TriggerKind::EntryOn, "On when entered", "The group goes on when the player walks in."),
            (TriggerKind::EntryOff, "Off when entered", "The group goes off when the player walks in."),
        ],
    );
}
