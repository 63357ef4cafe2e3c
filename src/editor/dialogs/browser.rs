//! The built-in file and folder browser.

use std::path::{Path, PathBuf};

use egui::Ui;
use egui_material_icons::icons;

use super::controls::buttons;
use crate::editor::commands::path_purpose::PathKind;
use crate::editor::commands::path_purpose::PathRequest;
use crate::editor::widgets::text_field::text_field;
use crate::editor::widgets::theme;
use crate::format::storage::project_storage::PROJECT_FILE;

const LIST_HEIGHT: f32 = 220.0;

/// The designer's answer to a path dialog.
pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
}

/// A folder's listing, and a field for a name or a whole path.
pub struct Browser {
    folder: PathBuf,
    /// The listing as `(is_folder, name)` pairs, with folders first.
    entries: Vec<(bool, String)>,
    typed: String,
    pub request: PathRequest,
    /// The existing file that the designer was last warned about replacing.
    warned_of: Option<PathBuf>,
    needs_focus: bool,
    error: Option<String>,
}

impl Browser {
    pub fn new(folder: PathBuf, request: PathRequest) -> Self {
        let mut browser = Self {
            folder: PathBuf::new(),
            entries: Vec::new(),
            typed: request.suggestion(),
            request,
            warned_of: None,
            needs_focus: true,
            error: None,
        };
        browser.enter(folder);
        browser
    }

    /// Shows why the previous path was rejected, and returns the focus to the path field.
    pub fn refuse(&mut self, why: String) {
        (self.error, self.needs_focus) = (Some(why), true);
    }

    fn enter(&mut self, folder: PathBuf) {
        let listing = std::fs::read_dir(&folder);
        self.error =
            listing.as_ref().err().map(|error| format!("{} cannot be listed: {error}", folder.display()));
        let entries = listing.into_iter().flatten().flatten();
        self.entries = entries
            .map(|entry| (entry.path().is_dir(), entry.file_name().to_string_lossy().into_owned()))
            .collect();
        let extensions = match self.request.wanted {
            PathKind::Existing(extensions, _) | PathKind::New(extensions) => extensions,
            PathKind::Folder(_) => &[],
        };
        let is_wanted = |name: &str| {
            Path::new(name)
                .extension()
                .is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
        };
        self.entries.retain(|(is_folder, name)| !name.starts_with('.') && (*is_folder || is_wanted(name)));
        self.entries.sort_by_key(|(is_folder, name)| (!is_folder, name.to_lowercase()));
        (self.folder, self.needs_focus) = (folder, true);
    }

    fn path(&self) -> PathBuf {
        let typed = self.typed.trim();
        let path = match (typed.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(typed),
        };
        match self.request.wanted {
            PathKind::New(extensions) if path.extension().is_none() && !path.is_dir() => {
                path.with_extension(extensions[0])
            }
            _ => path,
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
        egui::Frame::new().fill(ui.visuals().extreme_bg_color).inner_margin(4).show(ui, |ui| {
            ui.set_height(LIST_HEIGHT);
            ui.spacing_mut().item_spacing.y = 0.0;
            egui::ScrollArea::vertical().auto_shrink(false).show_rows(
                ui,
                theme::ROW_HEIGHT,
                self.entries.len(),
                |ui, rows| {
                    for (is_folder, name) in &self.entries[rows] {
                        let icon = theme::icon(if *is_folder {
                            icons::ICON_FOLDER
                        } else {
                            icons::ICON_DESCRIPTION
                        });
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
        let wanted = self.request.wanted;
        ui.horizontal(|ui| {
            ui.label(if matches!(wanted, PathKind::Folder(_)) { "Folder" } else { "File" });
            text_field(ui, &mut self.typed, "Path", &mut self.needs_focus);
        });
        match (&self.error, wanted) {
            (Some(error), _) => ui.colored_label(ui.visuals().error_fg_color, error),
            (None, PathKind::Folder(words)) => ui.weak(format!("{words} {}", self.path().display())),
            (None, PathKind::New(_)) => ui.weak(format!("It is written to {}", self.path().display())),
            (None, PathKind::Existing(_, advice)) => ui.weak(format!("{advice} You can type a whole path.")),
        };
        let verb = if matches!(wanted, PathKind::Existing(..)) { "Open" } else { "Save Here" };
        let choice = buttons(ui, &[verb, "Cancel"]).or(chosen.then_some(0));
        let path = self.path();
        match wanted {
            _ if choice != Some(0) => {}
            PathKind::Existing(..) if path.is_dir() && !path.join(PROJECT_FILE).exists() => {
                go_to = Some(path.clone())
            }
            PathKind::New(_) if path.is_dir() => go_to = Some(path.clone()),
            PathKind::New(_)
                if path.exists() && self.warned_of.replace(path.clone()).as_ref() != Some(&path) =>
            {
                self.refuse(format!("{} exists. Save again to replace it", path.display()));
                return None;
            }
            _ => {}
        }
        if let Some(folder) = go_to {
            if folder == path || matches!(wanted, PathKind::Existing(..)) {
                self.typed = self.request.suggestion();
            }
            self.enter(folder);
            return None;
        }
        choice.map(|choice| if choice == 0 { Answer::Chosen(path) } else { Answer::Cancelled })
    }
}
