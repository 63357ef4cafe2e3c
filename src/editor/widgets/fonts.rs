//! Loads system fonts as fallbacks for characters that the built-in font lacks.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};

/// The fallback font families: for Chinese, Japanese and Korean, and then for other scripts. The first
/// installed family in each list is used.
const FALLBACKS: [&[&str]; 4] = [
    &[
        "Noto Sans CJK JP",
        "Noto Sans CJK SC",
        "Source Han Sans",
        "WenQuanYi Micro Hei",
        "WenQuanYi Zen Hei",
        "Droid Sans Fallback",
        "Microsoft YaHei",
        "PingFang SC",
        "Hiragino Sans GB",
    ],
    &["Yu Gothic", "Hiragino Sans"],
    &["Malgun Gothic", "Apple SD Gothic Neo"],
    &["DejaVu Sans", "Segoe UI", "Arial Unicode MS"],
];

/// Loads the fallback fonts on another thread, so that they do not delay the first frame.
pub fn add_fallbacks(context: &egui::Context) {
    let context = context.clone();
    std::thread::spawn(move || {
        let mut system = fontdb::Database::new();
        system.load_system_fonts();
        for names in FALLBACKS {
            let families: Vec<_> = names.iter().map(|name| fontdb::Family::Name(name)).collect();
            let font =
                system.query(&fontdb::Query { families: &families, ..Default::default() }).and_then(|id| {
                    system.with_face_data(id, |bytes, index| egui::FontData {
                        index,
                        ..egui::FontData::from_owned(bytes.to_vec())
                    })
                });
            let family =
                InsertFontFamily { family: egui::FontFamily::Proportional, priority: FontPriority::Lowest };
            font.into_iter()
                .for_each(|font| context.add_font(FontInsert::new(names[0], font, vec![family.clone()])));
        }
        context.request_repaint();
    });
}
