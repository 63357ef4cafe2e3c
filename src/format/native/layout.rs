//! Where the line breaks go, so that diffs are small.
//!
//! An object has one key a line. A list of objects has one object a line, with no break inside it.
//! Any other list takes one line.

use std::io::{self, Write};

use serde_json::ser::Formatter;

/// Lays out a document. It leaves the outermost object open, for a map's chunks to follow.
#[derive(Default)]
pub struct Layout {
    open: Vec<Container>,
}

#[derive(Clone, Copy, PartialEq)]
enum Container {
    /// An object that is in no list, and whether it has a key yet.
    Broken {
        filled: bool,
    },
    /// A list that is in no list, and whether it has had an object.
    List {
        broken: bool,
    },
    Inline,
}

impl Layout {
    fn in_list(&self) -> bool {
        matches!(self.open.last(), Some(Container::List { .. } | Container::Inline))
    }

    fn new_line<W: ?Sized + Write>(&self, out: &mut W) -> io::Result<()> {
        write!(out, "\n{:1$}", "", 2 * self.open.len())
    }
}

impl Formatter for Layout {
    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        if let Some(Container::List { broken }) = self.open.last_mut() {
            *broken = true;
            self.new_line(out)?;
        }
        self.open.push(if self.in_list() { Container::Inline } else { Container::Broken { filled: false } });
        out.write_all(b"{")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if !first {
            out.write_all(b",")?;
        }
        if let Some(Container::Broken { filled }) = self.open.last_mut() {
            *filled = true;
            self.new_line(out)?;
        }
        Ok(())
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(if self.in_list() { b":" } else { b": " })
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        let closed = self.open.pop();
        if self.open.is_empty() {
            return Ok(());
        }
        if closed == Some(Container::Broken { filled: true }) {
            self.new_line(out)?;
        }
        out.write_all(b"}")
    }

    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open.push(if self.in_list() { Container::Inline } else { Container::List { broken: false } });
        out.write_all(b"[")
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        if self.open.pop() == Some(Container::List { broken: true }) {
            self.new_line(out)?;
        }
        out.write_all(b"]")
    }
}
