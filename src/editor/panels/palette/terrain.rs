//! Setting up terrains and cliffs in the tileset.

use egui::{Painter, Rect, Response, Ui, vec2};
use egui_material_icons::icons;

use super::sheet::Sheet;
use super::sheet::outline;
use super::state::State;
use crate::edit::cells::autotile::TerrainRef;
use crate::edit::commands::tilesets;
use crate::edit::inference::terrain_layouts::{self, LAYOUTS};
use crate::edit::operations::{cliffs, terrains};
use crate::edit::session::EditSession;
use crate::edit::session::selection::Selection;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::tools::tile_brushes;
use crate::editor::commands::queue::Commands;
use crate::editor::widgets::theme;
use crate::model::art::terrain::TerrainKind;
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::space::CellRect;

const KINDS: [(TerrainKind, &str); 3] = [
    (TerrainKind::Corner, "corners"),
    (TerrainKind::Edge, "edges"),
    (TerrainKind::Mixed, "corners and edges"),
];

fn brush_terrain(session: &EditSession, id: TilesetId) -> Option<TerrainRef> {
    session.brushes.terrain.filter(|terrain| terrain.tileset == id)
}

/// Draws a button for each of the tileset's terrains and cliffs. Returns the tool that paints the clicked one.
pub fn bar(
    ui: &mut Ui,
    session: &mut EditSession,
    commands: &mut Commands,
    state: &mut State,
    id: TilesetId,
) -> Option<ToolKind> {
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        // Reserve a row, so that the sheet does not move when the first terrain or cliff is added.
        ui.set_min_height(theme::ROW_HEIGHT + 2.0);
        for (at, terrain) in TerrainRef::all(session.project()).filter(|(at, _)| at.tileset == id) {
            let chip = ui.add(
                egui::Button::selectable(
                    session.brushes.terrain == Some(at),
                    (
                        icons::ICON_GRASS.rich_text().color(theme::color(terrain.color.0)),
                        terrain.name.as_str(),
                    ),
                )
                .wrap_mode(egui::TextWrapMode::Extend),
            );
            theme::name_widget(&chip, &format!("Paint {}", terrain.name));
            chosen = chosen.take().or(chip.clicked().then_some(Selection::Terrain(at)));
        }
        for (index, cliff) in session.project().tilesets[&id].cliffs.iter().enumerate() {
            let chip = ui.add(
                egui::Button::selectable(
                    session.selection == Some(Selection::Cliff(id, index)),
                    (icons::ICON_ELEVATION.rich_text(), cliff.name.as_str()),
                )
                .wrap_mode(egui::TextWrapMode::Extend),
            );
            theme::name_widget(&chip, &format!("Paint {}", cliff.name));
            chosen = chosen.take().or(chip.clicked().then_some(Selection::Cliff(id, index)));
        }
    });
    ui.horizontal(|ui| {
        let menu = ui.menu_button(theme::icon(icons::ICON_ADD), |ui| {
            let set = brush_terrain(session, id).map(|terrain| {
                (Some(terrain.set), TerrainKind::Corner, "In the same set, to meet this one".to_owned())
            });
            for (set, kind, words) in set
                .into_iter()
                .chain(KINDS.map(|(kind, words)| (None, kind, format!("In a new set that matches {words}"))))
            {
                if !ui.button(words).clicked() {
                    continue;
                }
                let added =
                    session.edit("Add terrain", |transaction| terrains::add(transaction, id, set, kind));
                if let Some(terrain) = commands.check(added) {
                    state.paints_marks = true;
                    session.brushes.terrain = Some(terrain);
                    chosen = Some(Selection::Terrain(terrain));
                }
            }
        });
        theme::name_widget(
            &menu.response.on_hover_text("Add a terrain, to mark its tiles yourself"),
            "Add a terrain",
        );
        state.paints_marks &= brush_terrain(session, id).is_some();
        ui.add_enabled_ui(brush_terrain(session, id).is_some(), |ui| {
            state.paints_marks ^=
                theme::icon_button(ui, icons::ICON_EDIT, "Paint marks on tiles", None, state.paints_marks)
                    .clicked()
        });
        let advice = if state.paints_marks {
            "Shift: whole tile · Right: clear"
        } else {
            "Drag round a terrain or a cliff"
        };
        ui.add(egui::Label::new(theme::label(advice)).truncate());
    });
    session.selection = chosen.clone().or(session.selection.take());
    match chosen? {
        Selection::Cliff(id, index) => {
            session.brushes.cliff = Some((id, index));
            Some(tile_brushes::CLIFF)
        }
        Selection::Terrain(at) => {
            (session.brushes.terrain, session.brushes.erases_terrain) = (Some(at), false);
            Some(tile_brushes::TERRAIN)
        }
        _ => None,
    }
}

/// The rectangle of one of the nine mark positions in a tile's 3x3 grid.
fn place_in(tile: Rect, place: usize) -> Rect {
    Rect::from_min_size(
        tile.min + tile.size() * vec2((place % 3) as f32, (place / 3) as f32) / 3.0,
        tile.size() / 3.0,
    )
}

/// Paints the terrain marks over the sheet. Marks outside the current terrain's set are fainter.
pub fn paint(painter: &Painter, session: &EditSession, sheet: &Sheet, area: Rect) {
    let tileset = &session.project().tilesets[&sheet.id];
    for tile in tileset.tiles.iter() {
        let Some(rect) = sheet
            .cell_of(TileRef::new(sheet.id, tile.column, tile.row))
            .map(|cell| sheet.rect(area, CellRect::single(cell)))
        else {
            continue;
        };
        for (own, set) in tile
            .terrains
            .iter()
            .filter_map(|own| Some((own, tileset.terrain_sets.iter().find(|set| set.id == own.set)?)))
        {
            let strength = if brush_terrain(session, sheet.id).is_some_and(|terrain| terrain.set == set.id) {
                0.75
            } else {
                0.45
            };
            for place in (0..9).filter(|place| set.kind.uses(*place)) {
                if let Some(terrain) =
                    own.marks[place].checked_sub(1).and_then(|index| set.terrains.get(usize::from(index)))
                {
                    painter.rect_filled(
                        place_in(rect, place),
                        0,
                        theme::color(terrain.color.0).gamma_multiply(strength),
                    );
                }
            }
        }
    }
    tileset.cliffs.iter().for_each(|cliff| outline(painter, sheet.rect(area, cliff.tiles()), theme::TEXT));
}

/// Paints or clears the terrain marks that the cursor passes over while a button is down.
pub fn mark(
    ui: &Ui,
    response: &Response,
    session: &mut EditSession,
    commands: &mut Commands,
    sheet: &Sheet,
    area: Rect,
) {
    let Some((terrain, kind)) = brush_terrain(session, sheet.id)
        .and_then(|terrain| Some((terrain, terrain.set(session.project())?.kind)))
    else {
        return;
    };
    let Some(cursor) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let (whole, paints, clears, moved) = ui.input(|input| {
        (
            input.modifiers.shift,
            input.pointer.primary_down() || input.pointer.primary_released(),
            input.pointer.secondary_down() || input.pointer.secondary_released(),
            input.pointer.delta(),
        )
    });
    let steps = if response.dragged() { (moved.length() / 2.0).ceil() as u16 } else { 0 };
    for step in 0..=steps {
        let point = cursor - moved * f32::from(step) / f32::from(steps.max(1));
        let (cell, used) = (sheet.cell_at(area, point), (0..9).filter(|place| kind.uses(*place)));
        let rect = sheet.rect(area, CellRect::single(cell));
        let nearest = used.clone().min_by(|a, b| {
            place_in(rect, *a)
                .center()
                .distance(point)
                .total_cmp(&place_in(rect, *b).center().distance(point))
        });
        for place in used.filter(|place| whole || Some(*place) == nearest) {
            if step == 0 {
                outline(ui.painter(), place_in(rect, place), egui::Color32::WHITE);
            }
            if let Some(tile) = sheet
                .tile_at(cell)
                .filter(|_| (paints || clears) && response.interact_pointer_pos().is_some())
            {
                let tile = crate::model::space::CellPos::new(tile.column.into(), tile.row.into());
                let painted = TerrainRef { terrain: terrain.terrain * u8::from(!clears), ..terrain };
                commands.check(session.edit_live("Mark terrain", |transaction| {
                    terrains::mark(transaction, painted, tile, place)
                }));
            }
        }
    }
}

/// Shows a popup with the ways to turn the selected tiles into a terrain or a cliff. Returns the tool
/// that paints the new terrain or cliff, if one was made.
pub fn offer(
    response: &Response,
    session: &mut EditSession,
    commands: &mut Commands,
    state: &mut State,
    (id, tiles): (TilesetId, CellRect),
    rect: Rect,
) -> Option<ToolKind> {
    let (mut is_open, mut made) = (true, None);
    let popup = egui::Popup::from_response(response)
        .anchor(rect)
        .open_bool(&mut is_open)
        .layout(egui::Layout::top_down_justified(egui::Align::Min));
    // The click that ends a short drag must not close the popup.
    let closing = if response.clicked() {
        egui::PopupCloseBehavior::IgnoreClicks
    } else {
        egui::PopupCloseBehavior::CloseOnClickOutside
    };
    popup.close_behavior(closing).show(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.strong(format!("Set up these {} × {} tiles", tiles.width, tiles.height));
        let under = brush_terrain(session, id);
        if let Some((_, terrain)) = TerrainRef::all(session.project()).find(|(at, _)| Some(*at) == under) {
            ui.checkbox(&mut state.has_border, format!("Its borders show {}", terrain.name)).on_hover_text(
                "For a transition that is drawn on the same layer. Leave it off if the borders are clear.",
            );
        }
        let mut chosen = LAYOUTS
            .iter()
            .filter(|layout| layout.fits(tiles) && ui.button(layout.name).clicked())
            .map(|layout| (layout.kind, layout.tiles.to_vec()))
            .last();
        for (kind, words) in KINDS {
            if ui.button(format!("Any layout: read {words} from the art")).clicked() {
                chosen = Some((kind, terrain_layouts::infer_masks(session.project(), id, tiles, kind)));
            }
        }
        if let Some((kind, places)) = chosen {
            let set_up = tilesets::set_up_terrain(
                session,
                id,
                tiles,
                (kind, &places),
                under.filter(|_| state.has_border),
            );
            commands.check(set_up);
            made = Some(tile_brushes::TERRAIN);
        }
        if ui
            .add_enabled(cliffs::fits(tiles), egui::Button::new("Cliff: a 3x3 top over its face"))
            .on_disabled_hover_text(cliffs::LAYOUT)
            .clicked()
        {
            made = commands.check(tilesets::mark_cliff(session, id, tiles)).map(|()| tile_brushes::CLIFF);
        }
    });
    state.offered.take_if(|_| !is_open || made.is_some());
    made
}
