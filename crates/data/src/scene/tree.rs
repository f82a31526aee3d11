//! Expands the prefabs in a file into a tree of entities, and resolves names in it.

use super::document::{Document, Entry};
use super::library::Library;
use crate::types::{PutComponent, Types};
use crate::value::{FindEntity, Layer, ValueError, unknown};
use njin_app::Context;
use njin_core::Result;
use std::collections::{BTreeMap, BTreeSet};

/// One of the entries that give an entity its components.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) file: &'a Document,
    pub(super) entry: &'a Entry,
    pub(super) scope: usize,
}

pub(super) struct Node<'a> {
    /// The innermost prefab first, and the last override last.
    pub(super) sources: Vec<Source<'a>>,
    pub(super) parent: Option<usize>,
}

impl<'a> Node<'a> {
    pub(super) fn name(&self) -> Option<&'a str> {
        let mut last_first = self.sources.iter().rev();
        last_first.find_map(|source| source.entry.name.as_deref())
    }

    fn component_names(&self) -> BTreeSet<&'a String> {
        let each = self.sources.iter().map(|source| &source.entry.components);
        each.flat_map(BTreeMap::keys).collect()
    }

    /// Reads each of its components from all the sources that give it.
    pub(super) fn read_components(
        &self,
        ctx: &mut Context,
        types: &Types,
        find: FindEntity,
    ) -> impl Iterator<Item = Result<PutComponent>> {
        self.component_names().into_iter().map(move |name| {
            let given = self.sources.iter().filter_map(|source| {
                let value = source.entry.components.get(name)?;
                Some((source, Layer::new(value, source.scope)))
            });
            let (sources, layers): (Vec<&Source>, Vec<_>) = given.unzip();
            let kind = types.component(name);
            let put = kind.and_then(|kind| types.read(ctx, &layers, find, &*kind.read));
            put.map_err(|error| {
                // The error names the last file that gives the key.
                let last = (0..layers.len()).max_by_key(|&it| layers[it].value.reach(&error.path));
                let Source { file, entry, .. } = sources[last.unwrap_or(0)];
                file.error(&entry.at, error.under(name.as_str()))
            })
        })
    }
}

/// The names of a scene file, or of one use of a prefab.
#[derive(Default)]
struct Scope<'a> {
    nodes: BTreeMap<&'a str, usize>,
    outer: Option<usize>,
}

/// The entities to spawn, parents before their children.
pub(super) struct Tree<'a> {
    library: &'a Library,
    pub(super) nodes: Vec<Node<'a>>,
    scopes: Vec<Scope<'a>>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(
        library: &'a Library,
        file: &'a Document,
        roots: &'a [Entry],
    ) -> Result<Self> {
        let mut tree = Self {
            library,
            nodes: Vec::new(),
            scopes: vec![Scope::default()],
        };
        for entry in roots {
            let sources = tree.with_prefabs(Source {
                file,
                entry,
                scope: 0,
            });
            let mut pending = vec![Node {
                sources,
                parent: None,
            }];
            while let Some(node) = pending.pop() {
                let parent = Some(tree.nodes.len());
                tree.declare_names(&node)?;
                let children = tree.children(&node).into_iter().rev();
                pending.extend(children.map(|sources| Node { sources, parent }));
                tree.nodes.push(node);
            }
        }
        Ok(tree)
    }

    /// The prefabs that `source` builds on, innermost first, and then `source`.
    fn with_prefabs(&mut self, mut source: Source<'a>) -> Vec<Source<'a>> {
        let mut sources = vec![source];
        while let Some(name) = &source.entry.prefab {
            let file = self.library.get(name);
            let (entry, scope) = (&file.root, self.scopes.len());
            self.scopes.push(Scope {
                nodes: BTreeMap::new(),
                outer: Some(source.scope),
            });
            source = Source { file, entry, scope };
            sources.push(source);
        }
        sources.reverse();
        sources
    }

    /// The sources of each child. A child with the name of one of the prefab's children overrides it.
    fn children(&mut self, node: &Node<'a>) -> Vec<Vec<Source<'a>>> {
        let mut children: Vec<Vec<Source>> = Vec::new();
        let mut inherited = BTreeMap::<&str, usize>::new();
        for &source in &node.sources {
            let mut added = Vec::new();
            for entry in &source.entry.children {
                let sources = self.with_prefabs(Source { entry, ..source });
                let name = entry.name.as_deref();
                let index = name
                    .and_then(|name| inherited.remove(name))
                    .unwrap_or_else(|| {
                        children.push(Vec::new());
                        children.len() - 1
                    });
                children[index].extend(sources);
                added.extend(name.map(|name| (name, index)));
            }
            inherited.extend(added);
        }
        children
    }

    fn declare_names(&mut self, node: &Node<'a>) -> Result {
        let index = self.nodes.len();
        for (position, &Source { file, entry, scope }) in node.sources.iter().enumerate() {
            let Some(name) = &entry.name else { continue };
            // Overriding a child does not claim its name, or two uses of a prefab would clash.
            let earlier = &node.sources[..position];
            let overrides = !entry.at.is_empty()
                && earlier
                    .iter()
                    .any(|other| !other.entry.at.is_empty() && other.entry.name == entry.name);
            if !overrides && self.scopes[scope].nodes.insert(name, index).is_some() {
                let error =
                    ValueError::new(format!("another entity in this file is named `{name}`"));
                return Err(file.error(&entry.at, error.under("name")));
            }
        }
        Ok(())
    }

    fn visible(&self, scope: usize) -> impl Iterator<Item = &Scope<'a>> {
        std::iter::successors(Some(&self.scopes[scope]), |scope| {
            Some(&self.scopes[scope.outer?])
        })
    }

    pub(super) fn find(&self, scope: usize, name: &str) -> Option<usize> {
        self.visible(scope)
            .find_map(|scope| scope.nodes.get(name).copied())
    }

    pub(super) fn unknown(&self, scope: usize, name: &str) -> ValueError {
        let known: BTreeSet<_> = self
            .visible(scope)
            .flat_map(|scope| scope.nodes.keys())
            .collect();
        ValueError::new(unknown("entity", name, known))
    }
}
