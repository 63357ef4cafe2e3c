//! Draws particle zones, and moves and resizes them.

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
use crate::model::atmosphere::names::NameKind;
use crate::model::items::collection::ItemKind;
use crate::model::items::zone::Zone;

pub const TOOLS: &[ToolKind] = &[ZONE];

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
    let names = session
        .atmosphere()
        .names(NameKind::Particle)
        .into_iter()
        .map(|name| (name.to_owned(), name.to_owned()));
    if let Some(particle) = bar.pick("New zone's particles", 100.0, &session.brushes.particle, names) {
        session.brushes.particle = particle;
    }
}
