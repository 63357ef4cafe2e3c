//! The built-in way to choose a file or a folder.

use std::path::{Path, PathBuf};

use egui::Ui;
use egui_material_icons::icons;

use super::{buttons, text_field};
use crate::editor::theme;
use crate::format::store::{self, PROJECT_FILE};

/// The endings of the files that are listed. Any other can still be typed.
pub const MAP_EXTENSIONS: &[&str] = &["json", "tmx", "tmj", "xml"];
const LIST_HEIGHT: f32 = 220.0;

/// What the designer decided.
pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
}

/// A folder's listing, and a field for a name or a whole path.
pub struct Browser {
    folder: PathBuf,
    /// Folders first, each with whether it is one.
    entries: Vec<(bool, String)>,
    typed: String,
    saving: bool,
    needs_focus: bool,
    trouble: Option<String>,
}

impl Browser {
    /// Given a name to suggest, it chooses a folder to save into. Otherwise it chooses what to open.
    pub fn new(folder: PathBuf, save_as: Option<&str>) -> Self {
        let typed = save_as.map(|name| store::fresh_name("", name, "", &[]).split_off(1)).unwrap_or_default();
        let mut browser = Self {
            folder: PathBuf::new(),
            entries: Vec::new(),
            typed,
            saving: save_as.is_some(),
            needs_focus: true,
            trouble: None,
        };
        browser.enter(folder);
        browser
    }

    /// Says why the last answer would not do.
    pub fn refuse(&mut self, why: String) {
        (self.trouble, self.needs_focus) = (Some(why), true);
    }

    fn enter(&mut self, folder: PathBuf) {
        let listing = std::fs::read_dir(&folder);
        self.trouble =
            listing.as_ref().err().map(|error| format!("{} cannot be listed: {error}", folder.display()));
        let entries = listing.into_iter().flatten().flatten();
        self.entries = entries
            .map(|entry| (entry.path().is_dir(), entry.file_name().to_string_lossy().into_owned()))
            .collect();
        let is_map = |name: &str| {
            Path::new(name)
                .extension()
                .is_some_and(|own| MAP_EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
        };
        self.entries.retain(|(is_folder, name)| {
            !name.starts_with('.') && (*is_folder || (!self.saving && is_map(name)))
        });
        self.entries.sort_by_key(|(is_folder, name)| (!is_folder, name.to_lowercase()));
        (self.folder, self.needs_focus) = (folder, true);
    }

    fn path(&self) -> PathBuf {
        let typed = self.typed.trim();
        match (typed.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(typed),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        let mut go_to = None;
        ui.horizontal(|ui| {
            if theme::icon_button(ui, icons::ICON_ARROW_UPWARD, "Parent folder", None, false).clicked() {
                go_to = self.folder.parent().map(Path::to_owned);
            }
            ui.add(egui::Label::new(self.folder.to_string_lossy()).truncate());
        });
        let mut chosen = false;
        egui::Frame::new().fill(theme::WELL).inner_margin(4).show(ui, |ui| {
            ui.set_height(LIST_HEIGHT);
            ui.spacing_mut().item_spacing.y = 0.0;
            egui::ScrollArea::vertical().auto_shrink(false).show_rows(
                ui,
                theme::ROW_HEIGHT,
                self.entries.len(),
                |ui, rows| {
                    for (is_folder, name) in &self.entries[rows] {
                        let icon = theme::icon(if *is_folder { icons::ICON_FOLDER } else { icons::ICON_MAP });
                        let row = theme::list_row(ui, *name == self.typed, (icon, name.as_str()));
                        if row.clicked() && *is_folder {
                            go_to = Some(self.folder.join(name));
                        } else if row.clicked() {
                            chosen = row.double_clicked() && *name == self.typed;
                            self.typed.clone_from(name);
                        }
                    }
                },
            );
        });
        ui.horizontal(|ui| {
            ui.label(if self.saving { "Folder" } else { "File" });
            text_field(ui, &mut self.typed, "Path", &mut self.needs_focus);
        });
        match &self.trouble {
            Some(trouble) => ui.colored_label(theme::ERROR, trouble),
            None if self.saving => {
                ui.weak(format!("The project and its images go into {}", self.path().display()))
            }
            None => {
                ui.weak("A Lamplight, Tiled or Rift map, or a project's folder. You can type a whole path.")
            }
        };
        let choice =
            buttons(ui, &[if self.saving { "Save Here" } else { "Open" }, "Cancel"]).or(chosen.then_some(0));
        let path = self.path();
        if choice == Some(0) && !self.saving && path.is_dir() && !path.join(PROJECT_FILE).exists() {
            go_to = Some(path.clone());
        }
        if let Some(folder) = go_to {
            self.enter(folder);
            if !self.saving {
                self.typed.clear();
            }
            return None;
        }
        choice.map(|choice| if choice == 0 { Answer::Chosen(path) } else { Answer::Cancelled })
    }
}
