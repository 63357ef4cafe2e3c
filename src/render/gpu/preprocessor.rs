//! Turns a file of `shaders/` and its imports into one WGSL source.
//!
//! | Line | Effect |
//! |---|---|
//! | `#import common/frame` | Includes `shaders/common/frame.wgsl`, once however often it is imported |
//! | `#import generated/Lamp` | Includes a module that is generated from [`layouts`] |
//! | `#define NAME` | Defines a flag for the rest of the source. `SOFTWARE` is defined on a software driver |
//! | `#if A B`, `#else`, `#endif` | Keeps the first part if all the flags are defined. These do not nest |
//! | `@bind var name: Type;` | Declares a resource, which gets the next binding number and is bound by its name |
//!
//! For a software driver, the result is then [rewritten](software_source).

use std::collections::HashSet;

use include_dir::{Dir, include_dir};

use super::{layouts, software_source};

/// The contents of `shaders/`.
pub static SHADER_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/shaders");

/// A mistake in a shader's directives.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PreprocessError {
    #[error("there is no shader module named \"{0}\"")]
    UnknownModule(String),
    #[error("{module}: \"{line}\" is not a directive that can stand here")]
    BadDirective { module: String, line: String },
}

/// The WGSL source of `module`, a path under `shaders/` without its extension.
pub fn preprocess(module: &str, is_software: bool) -> Result<String, PreprocessError> {
    let mut state = Preprocessor::default();
    state.flags.extend(is_software.then(|| "SOFTWARE".to_owned()));
    state.import(module)?;
    if is_software && state.imported.contains("common/frame") {
        state.output = software_source::with_frame_loaded(&state.output);
    }
    Ok(if is_software { software_source::with_loops_inverted(&state.output) } else { state.output })
}

#[derive(Default)]
struct Preprocessor {
    output: String,
    imported: HashSet<String>,
    flags: HashSet<String>,
    next_binding: u32,
}

impl Preprocessor {
    fn import(&mut self, module: &str) -> Result<(), PreprocessError> {
        if !self.imported.insert(module.into()) {
            return Ok(());
        }
        let source = match module.strip_prefix("generated/") {
            Some(name) => layouts::generated_module(name),
            None => SHADER_FILES
                .get_file(format!("{module}.wgsl"))
                .and_then(|file| Some(file.contents_utf8()?.into())),
        };
        self.append(module, &source.ok_or_else(|| PreprocessError::UnknownModule(module.into()))?)
    }

    fn append(&mut self, module: &str, source: &str) -> Result<(), PreprocessError> {
        let bad_directive =
            |line: &str| PreprocessError::BadDirective { module: module.into(), line: line.into() };
        // Inside an `#if`, this says whether lines are being kept.
        let mut condition = None;
        for line in source.lines() {
            let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
            match (first, condition) {
                ("#if", None) => {
                    condition = Some(rest.split_whitespace().all(|flag| self.flags.contains(flag)))
                }
                ("#else", Some(is_kept)) => condition = Some(!is_kept),
                ("#endif", Some(_)) => condition = None,
                (_, Some(false)) => {}
                ("#import", _) => self.import(rest.trim())?,
                ("#define", _) => _ = self.flags.insert(rest.trim().into()),
                ("@bind", _) => {
                    self.output += &format!("@group(0) @binding({}) {rest}\n", self.next_binding);
                    self.next_binding += 1;
                }
                _ if first.starts_with('#') => return Err(bad_directive(line)),
                _ => self.output.extend([line, "\n"]),
            }
        }
        condition.map_or(Ok(()), |_| Err(bad_directive("#if without #endif")))
    }
}
