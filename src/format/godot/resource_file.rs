//! A `.tscn` or `.tres` file that is being built.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::literal::{Literal, Properties};

/// The path of a scene's root node.
pub const ROOT: &str = ".";

/// What a node is made from.
pub enum NodeSource<'a> {
    Class(&'a str),
    /// A reference to another scene.
    Instance(Literal),
}

impl<'a> From<&'a str> for NodeSource<'a> {
    fn from(class: &'a str) -> Self {
        Self::Class(class)
    }
}

/// A scene or a resource in Godot's text format.
#[derive(Default)]
pub struct ResourceFile {
    /// The class and the number of each file that this one refers to, by its path.
    externals: BTreeMap<String, (&'static str, usize)>,
    internals: String,
    internal_count: usize,
    nodes: String,
    /// The path of each node so far.
    paths: BTreeSet<String>,
}

/// A name without the characters that a node's name cannot have.
pub fn node_name(text: &str) -> String {
    let name = text.trim().replace(|letter: char| ".:@/\"%".contains(letter) || letter.is_control(), "_");
    if name.is_empty() { "Unnamed".into() } else { name }
}

/// A name that `is_taken` does not reject: the node name of `text`, with a number if it needs one.
pub fn free_name(text: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let plain = node_name(text);
    std::iter::once(plain.clone())
        .chain((2..).map(|copy| format!("{plain} {copy}")))
        .find(|name| !is_taken(name))
        .unwrap_or(plain)
}

fn write_section(text: &mut String, header: &str, properties: Properties) {
    _ = writeln!(text, "\n[{header}]");
    properties.iter().for_each(|(name, value)| _ = writeln!(text, "{name} = {value}"));
}

impl ResourceFile {
    /// A scene whose other nodes are added before its root, which [`Self::set_root`] then adds.
    pub fn with_root_to_come() -> Self {
        Self { paths: [ROOT.into()].into(), ..Self::default() }
    }

    pub fn set_root(&mut self, name: &str, class: &str, groups: &[&str], properties: Properties) {
        let mut root = Self::default();
        root.node_in_groups(ROOT, name, class, groups, properties);
        self.nodes.insert_str(0, &root.nodes);
    }

    /// A reference to another file. The path is relative to this file, so that the two can move together.
    pub fn external(&mut self, class: &'static str, path: &str) -> Literal {
        let next = self.externals.len() + 1;
        let (_, number) = self.externals.entry(path.into()).or_insert((class, next));
        Literal::call("ExtResource", [number.to_string().as_str()])
    }

    /// Adds a resource to the file, and returns a reference to it.
    pub fn internal(&mut self, class: &str, properties: Properties) -> Literal {
        self.internal_count += 1;
        let id = format!("{class}_{}", self.internal_count);
        write_section(&mut self.internals, &format!("sub_resource type=\"{class}\" id=\"{id}\""), properties);
        Literal::call("SubResource", [id.as_str()])
    }

    /// Adds a node, and returns its path. The first node is the root, whatever its `parent`.
    pub fn node<'a>(
        &mut self,
        parent: &str,
        name: &str,
        source: impl Into<NodeSource<'a>>,
        properties: Properties,
    ) -> String {
        self.node_in_groups(parent, name, source, &[], properties)
    }

    pub fn node_in_groups<'a>(
        &mut self,
        parent: &str,
        name: &str,
        source: impl Into<NodeSource<'a>>,
        groups: &[&str],
        properties: Properties,
    ) -> String {
        let path_of = |name: &str| if parent == ROOT { name.into() } else { format!("{parent}/{name}") };
        let name = free_name(name, |name| self.paths.contains(&path_of(name)));
        let is_root = self.paths.is_empty();
        let mut header = format!("node name={}", Literal::from(name.as_str()));
        let source = source.into();
        if let NodeSource::Class(class) = source {
            header += &format!(" type=\"{class}\"");
        }
        if !is_root {
            header += &format!(" parent={}", Literal::from(parent));
        }
        if !groups.is_empty() {
            header += &format!(" groups={}", Literal::array(groups.iter().copied()));
        }
        if let NodeSource::Instance(scene) = source {
            header += &format!(" instance={scene}");
        }
        write_section(&mut self.nodes, &header, properties);
        let path = if is_root { ROOT.into() } else { path_of(&name) };
        self.paths.insert(path.clone());
        path
    }

    /// The text of a scene.
    pub fn into_scene(self) -> Vec<u8> {
        self.into_text("gd_scene")
    }

    /// The text of a resource that has a class and properties.
    pub fn into_resource(mut self, class: &str, properties: Properties) -> Vec<u8> {
        write_section(&mut self.nodes, "resource", properties);
        self.into_text(&format!("gd_resource type=\"{class}\""))
    }

    fn into_text(self, kind: &str) -> Vec<u8> {
        // Format 4, from Godot 4.3 on, has bytes in base 64.
        let mut text = format!("[{kind} format=4]\n\n");
        for (path, (class, number)) in &self.externals {
            _ = writeln!(
                text,
                "[ext_resource type=\"{class}\" path={} id=\"{number}\"]",
                Literal::from(path.as_str())
            );
        }
        [text, self.internals, self.nodes].concat().into_bytes()
    }
}
