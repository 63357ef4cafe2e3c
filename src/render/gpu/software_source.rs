//! Rewrites a shader's source for lavapipe, without changing what it computes.
//!
//! The rewrites go line by line. They rely on the shaders' layout, in which a loop's header is one line, and its closing brace has
//! the header's indentation.

const ENTRY_POINT_ATTRIBUTES: [&str; 3] = ["@compute", "@vertex", "@fragment"];

/// Starts each entry point with a call of `load_frame`. `shaders/common/frame.wgsl` says why.
pub fn with_frame_loaded(source: &str) -> String {
    let mut output = String::new();
    let mut is_in_signature = false;
    for line in source.lines() {
        output.extend([line, "\n"]);
        is_in_signature |= ENTRY_POINT_ATTRIBUTES.iter().any(|attribute| line.starts_with(attribute));
        if is_in_signature && line.ends_with('{') {
            output += "    load_frame();\n";
            is_in_signature = false;
        }
    }
    output
}

/// Moves the test of each `for` and `while` loop to the loop's end.
///
/// Lavapipe leaves a loop only at its end. If every thread fails a test at the top, the body still runs once more with all of them
/// masked off, and that doubles the cost of each level of short, nested loops. A `continuing` block would not help, because Mesa
/// moves it to the top.
pub fn with_loops_inverted(source: &str) -> String {
    let mut output = String::new();
    invert_loops(&Vec::from_iter(source.lines()), "", &mut output);
    output
}

/// `turn_end` is what ends a turn of the innermost loop round `lines`. It breaks, so a `continue` must not be inside a `switch`.
fn invert_loops(mut lines: &[&str], turn_end: &str, output: &mut String) {
    while let Some((line, rest)) = lines.split_first() {
        let statement = line.trim_start();
        let closing = format!("{}}}", &line[..line.len() - statement.len()]);
        let found = LoopHeader::parse(statement)
            .and_then(|header| Some((header, rest.iter().position(|line| *line == closing)?)));
        if let Some((LoopHeader { start, test, step }, length)) = found {
            let own_end = format!("{step}; if !({test}) {{ break; }}");
            *output += &format!("{{ {start}; if {test} {{ loop {{ {{\n");
            invert_loops(&rest[..length], &own_end, output);
            *output += &format!("}} {own_end} }} }} }}\n");
            lines = &rest[length + 1..];
        } else {
            output.extend([if statement == "continue;" { turn_end } else { "" }, line, "\n"]);
            lines = rest;
        }
    }
}

struct LoopHeader<'a> {
    start: &'a str,
    test: &'a str,
    step: &'a str,
}

impl<'a> LoopHeader<'a> {
    fn parse(statement: &'a str) -> Option<Self> {
        let header = statement.strip_suffix(" {")?;
        if let Some(test) = header.strip_prefix("while ") {
            return Some(Self { start: "", test, step: "" });
        }
        let (start, rest) = header.strip_prefix("for (")?.strip_suffix(')')?.split_once("; ")?;
        let (test, step) = rest.split_once(';')?;
        Some(Self { start, test, step: step.trim_start() })
    }
}
