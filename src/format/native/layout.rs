//! The JSON formatter of native files, which places line breaks so that diffs are small.
//!
//! An object has one key on each line. A list of objects has one object on each line, with no break inside
//! the object. Any other list takes one line.

use std::io::{self, Write};

use serde_json::ser::Formatter;

/// Formats a document, but leaves the outermost object open so that a map's rows and items can follow.
#[derive(Default)]
pub struct Layout {
    open: Vec<Container>,
}

#[derive(Clone, Copy, PartialEq)]
enum Container {
    /// An object that is not inside a list.
    Object {
        has_keys: bool,
    },
    /// A list that is not inside another list. The list becomes multiline at its first object.
    List {
        is_multiline: bool,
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
        if let Some(Container::List { is_multiline }) = self.open.last_mut() {
            *is_multiline = true;
            self.new_line(out)?;
        }
        self.open.push(if self.in_list() {
            Container::Inline
        } else {
            Container::Object { has_keys: false }
        });
        out.write_all(b"{")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if !first {
            out.write_all(b",")?;
        }
        if let Some(Container::Object { has_keys }) = self.open.last_mut() {
            *has_keys = true;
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
        if closed == Some(Container::Object { has_keys: true }) {
            self.new_line(out)?;
        }
        out.write_all(b"}")
    }

    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open.push(if self.in_list() {
            Container::Inline
        } else {
            Container::List { is_multiline: false }
        });
        out.write_all(b"[")
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        if self.open.pop() == Some(Container::List { is_multiline: true }) {
            self.new_line(out)?;
        }
        out.write_all(b"]")
    }
}
