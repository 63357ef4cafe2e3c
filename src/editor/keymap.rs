//! Which keys mean which command, with the designer's own changes.

use egui::{Event, Key, KeyboardShortcut, Modifiers};

use super::action::{Action, TABLE};
use super::preferences::Preferences;
use super::studio::Studio;
use crate::edit::maps;
use crate::edit::toolbox::ToolKind;
use crate::edit::tools::ToolKey;

const DIGITS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

impl Action {
    pub fn keys(self, preferences: &Preferences) -> Vec<KeyboardShortcut> {
        let usual = || {
            self.entry().keys.iter().map(|(modifiers, key)| KeyboardShortcut::new(*modifiers, *key)).collect()
        };
        preferences.keys.get(self.entry().name).cloned().unwrap_or_else(usual)
    }

    /// Its first keys, as this system writes them.
    pub fn shortcut(self, context: &egui::Context, preferences: &Preferences) -> Option<String> {
        self.keys(preferences).first().map(|keys| {
            context.format_shortcut(keys).replace("OpenBracket", "[").replace("CloseBracket", "]")
        })
    }

    /// Makes some keys its only ones, and gives the command that has lost them.
    pub fn bind(self, preferences: &mut Preferences, new: KeyboardShortcut) -> Option<Self> {
        let is_same = |old: &KeyboardShortcut| {
            old.logical_key == new.logical_key && new.modifiers.matches_exact(old.modifiers)
        };
        let rivals = TABLE
            .iter()
            .map(|entry| entry.action)
            .filter(|other| *other != self && other.is_for_objects() == self.is_for_objects());
        let loser = rivals.into_iter().find(|other| other.keys(preferences).iter().any(is_same));
        if let Some(loser) = loser {
            preferences.keys.insert(
                loser.entry().name.into(),
                loser.keys(preferences).into_iter().filter(|old| !is_same(old)).collect(),
            );
        }
        preferences.keys.insert(self.entry().name.into(), vec![new]);
        loser
    }
}

/// The keys that an event is the going down of. The window keeps those of the clipboard to itself.
pub fn keys_of(event: &Event) -> Option<KeyboardShortcut> {
    let (modifiers, key) = match event {
        Event::Key { key, modifiers, pressed: true, .. } => (*modifiers, *key),
        Event::Cut => (Modifiers::COMMAND, Key::X),
        Event::Copy => (Modifiers::COMMAND, Key::C),
        Event::Paste(_) => (Modifiers::COMMAND, Key::V),
        _ => return None,
    };
    Some(KeyboardShortcut::new(modifiers, key))
}

/// The command for a key that has gone down. Only those that step repeat while it is held.
pub fn action_of(event: &Event, studio: &Studio) -> Option<Action> {
    let down = keys_of(event)?;
    let is_bound = |keys: &KeyboardShortcut| {
        keys.logical_key == down.logical_key && down.modifiers.matches_exact(keys.modifiers)
    };
    let on_objects = studio.session.is_on_objects() || studio.toolbox.kind().is_for_objects();
    let bound = TABLE
        .iter()
        .map(|entry| entry.action)
        .filter(|action| action.keys(&studio.preferences).iter().any(is_bound));
    let action = bound.min_by_key(|action| action.is_for_objects() != on_objects)?;
    let steps = matches!(
        action,
        Action::Undo
            | Action::Redo
            | Action::ZoomIn
            | Action::ZoomOut
            | Action::LayerAbove
            | Action::LayerBelow
    );
    (steps || !matches!(event, Event::Key { repeat: true, .. })).then_some(action)
}

/// Offers a key to the tool in hand, and says whether it took it.
fn is_for_tool(keys: KeyboardShortcut, studio: &mut Studio) -> bool {
    let key = match keys.logical_key {
        Key::Enter => ToolKey::Finish,
        Key::Backspace => ToolKey::Back,
        Key::Escape => ToolKey::Cancel,
        _ => return false,
    };
    !studio.toolbox.is_busy() && studio.toolbox.key(&mut studio.session, key)
}

/// A digit takes a numbered stamp in hand, and with Ctrl, stores it.
fn use_digit(keys: KeyboardShortcut, studio: &mut Studio) {
    let Some(index) =
        DIGITS.iter().position(|digit| *digit == keys.logical_key).filter(|_| !studio.toolbox.is_busy())
    else {
        return;
    };
    let (number, title) = (index + 1, format!("Stamp {}", index + 1));
    if keys.modifiers.command {
        maps::save_stamp(&mut studio.session, &title);
        studio.say(format!("Stored. Press {number} to take it again"));
    } else if !maps::recall_stamp(&mut studio.session, &title) {
        studio.warn(format!("No stamp is stored there. Ctrl+{number} stores the one in hand"));
    } else if !studio.toolbox.kind().uses_stamp() {
        studio.toolbox.choose(&mut studio.session, ToolKind::Stamp);
    }
}

/// The commands whose keys went down during this frame.
pub fn pressed(context: &egui::Context, studio: &mut Studio) -> Vec<Action> {
    let (takes_all, mut actions) = (studio.takes_shortcuts(context), Vec::new());
    let edits = takes_all && studio.walk.is_none();
    for event in context.input(|input| input.events.clone()) {
        let Some(keys) = keys_of(&event).filter(|keys| !(edits && is_for_tool(*keys, studio))) else {
            continue;
        };
        match action_of(&event, studio) {
            Some(action) => actions.push(action),
            None if edits => use_digit(keys, studio),
            None => {}
        }
    }
    actions.retain(|action| match action {
        // Saving works while a value is being typed, too.
        Action::Save | Action::SaveAs | Action::Quit => studio.dialog.is_none(),
        Action::Cancel => takes_all && !studio.popup_was_open,
        // Letters steer the walker.
        Action::Tool(_) | Action::Overlay(_) | Action::Delete | Action::Random | Action::Turn(_) => edits,
        _ => takes_all,
    });
    actions
}
