//! The tools. Each file declares its tools in `TOOLS`, and has one line in the `tool_modules!` list below.
//!
//! The folder builds on `toolbox`, and may use `session`, `commands` and `operations`.

use std::sync::LazyLock;

use crate::edit::toolbox::tool::ToolKind;

macro_rules! tool_modules {
    ($($module:ident,)*) => {
        $(pub mod $module;)*

        /// Every tool, in the toolbar's order.
        pub static ALL: LazyLock<Vec<ToolKind>> = LazyLock::new(|| {
            let mut all = [$($module::TOOLS),*].concat();
            all.sort_by_key(|tool| tool.place);
            all
        });
    };
}

tool_modules! {
    arrange,
    correct,
    draw,
    ground_brushes,
    light,
    mood,
    offset,
    place,
    ramp,
    replace,
    select,
    solids,
    stamp,
    structure,
    tile_brushes,
    zone,
}
