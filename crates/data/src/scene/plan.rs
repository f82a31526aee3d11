//! Expands prefabs, resolves names and reads every component, without touching the world.

mod revision;

pub(super) use revision::Revision;

use super::document::{Document, Entry};
use super::library::Library;
use crate::name::{self, Name};
use crate::types::{Owner, PutComponent, PutState, Types};
use crate::value::{Env, Layer, Mistake, Reader, unknown};
use njin_app::Context;
use njin_core::Result;
use njin_ecs::{ChildOf, Entity, Reserved};
use std::collections::{BTreeMap, BTreeSet};

/// An entry that has a say in an entity.
#[derive(Clone, Copy)]
struct Source<'a> {
    file: &'a Document,
    entry: &'a Entry,
    scope: usize,
}

struct Node<'a> {
    /// The innermost prefab first, and the last override last.
    sources: Vec<Source<'a>>,
    parent: Option<usize>,
}

impl<'a> Node<'a> {
    fn name(&self) -> Option<&'a str> {
        let mut last_first = self.sources.iter().rev();
        last_first.find_map(|source| source.entry.name.as_deref())
    }

    fn component_names(&self) -> BTreeSet<&'a String> {
        let each = self.sources.iter().map(|source| &source.entry.components);
        each.flat_map(BTreeMap::keys).collect()
    }
}

/// The names of a scene file, or of one use of a prefab.
#[derive(Default)]
struct Scope<'a> {
    nodes: BTreeMap<&'a str, usize>,
    outer: Option<usize>,
}

/// The entities to be, parents before their children.
struct Tree<'a> {
    library: &'a Library,
    nodes: Vec<Node<'a>>,
    scopes: Vec<Scope<'a>>,
}

impl<'a> Tree<'a> {
    fn grow(library: &'a Library, file: &'a Document, roots: &'a [Entry]) -> Result<Self> {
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

    /// A source, after the prefabs that it builds on.
    fn with_prefabs(&mut self, mut source: Source<'a>) -> Vec<Source<'a>> {
        let mut sources = vec![source];
        while let Some(name) = &source.entry.prefab {
            let file = self.library.get(name);
            self.scopes.push(Scope {
                nodes: BTreeMap::new(),
                outer: Some(source.scope),
            });
            source = Source {
                file,
                entry: &file.root,
                scope: self.scopes.len() - 1,
            };
            sources.push(source);
        }
        sources.reverse();
        sources
    }

    /// A child that is named like one of the prefab's overrides it.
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
                let mistake =
                    Mistake::new(format!("another entity in this file is named `{name}`"));
                return Err(file.error(&entry.at, mistake.under("name")));
            }
        }
        Ok(())
    }

    fn visible(&self, scope: usize) -> impl Iterator<Item = &Scope<'a>> {
        std::iter::successors(Some(&self.scopes[scope]), |scope| {
            Some(&self.scopes[scope.outer?])
        })
    }

    fn find(&self, scope: usize, name: &str) -> Option<usize> {
        self.visible(scope)
            .find_map(|scope| scope.nodes.get(name).copied())
    }

    fn unknown(&self, scope: usize, name: &str) -> Mistake {
        let known: BTreeSet<_> = self
            .visible(scope)
            .flat_map(|scope| scope.nodes.keys())
            .collect();
        Mistake::new(unknown("entity", name, known))
    }
}

struct Planned {
    entity: Entity,
    /// Missing for an entity that is alive already.
    reserved: Option<Reserved>,
    parent: Option<Entity>,
    name: Option<Name>,
    components: Vec<PutComponent>,
}

/// All that a file adds to the world, past the point of failing.
pub(super) struct Plan {
    entities: Vec<Planned>,
    state: Vec<PutState>,
}

impl Plan {
    pub(super) fn of_scene(
        ctx: &mut Context,
        types: &Types,
        library: &Library,
        scene: &Document,
    ) -> Result<Self> {
        let tree = Tree::grow(library, scene, &scene.root.children)?;
        let (mut plan, ids) = Self::reserve(ctx, &tree, None);
        let find = |_: &mut Context, scope, name: &str| {
            tree.find(scope, name)
                .map(|node| ids[node])
                .ok_or_else(|| tree.unknown(scope, name))
        };
        let env = &mut Env {
            ctx,
            types,
            find: &find,
        };
        plan.read_components(&tree, env)?;
        for (name, value) in &scene.state {
            let put = types
                .state(name)
                .and_then(|kind| (kind.read)(Reader::new(&[Layer { value, scope: 0 }], env)));
            plan.state.push(
                put.map_err(|mistake| {
                    scene.error(&["state".into()], mistake.under(name.as_str()))
                })?,
            );
        }
        Ok(plan)
    }

    pub(super) fn of_root(
        ctx: &mut Context,
        types: &Types,
        library: &Library,
        prefab: &Document,
        root: Option<Entity>,
    ) -> Result<(Self, Entity)> {
        let tree = Tree::grow(library, prefab, std::slice::from_ref(&prefab.root))?;
        let (mut plan, ids) = Self::reserve(ctx, &tree, root);
        let find = |ctx: &mut Context, scope, name: &str| {
            let own = tree.find(scope, name).map(|node| ids[node]);
            own.or_else(|| name::find(ctx, name))
                .ok_or_else(|| tree.unknown(scope, name))
        };
        plan.read_components(
            &tree,
            &mut Env {
                ctx,
                types,
                find: &find,
            },
        )?;
        Ok((plan, ids[0]))
    }

    pub(super) fn len(&self) -> usize {
        self.entities.len()
    }

    pub(super) fn ids(&self) -> Vec<Entity> {
        self.entities.iter().map(|planned| planned.entity).collect()
    }

    pub(super) fn carry_out(self, ctx: &mut Context) {
        for planned in self.entities {
            if let Some(reserved) = planned.reserved {
                ctx.world.spawn_reserved(reserved, ());
            }
            if let Some(parent) = planned.parent {
                ctx.world.insert(planned.entity, ChildOf(parent));
            }
            if let Some(name) = planned.name {
                ctx.world.insert(planned.entity, name);
            }
            for put in planned.components {
                put(ctx, planned.entity);
            }
        }
        for put in self.state {
            put(&mut ctx.state, Owner::SameOrScene);
        }
    }

    fn reserve(ctx: &Context, tree: &Tree, mut root: Option<Entity>) -> (Self, Vec<Entity>) {
        let reserver = ctx.world.reserver();
        let mut entities: Vec<Planned> = Vec::new();
        for node in &tree.nodes {
            let (entity, reserved) = root.take().map(|root| (root, None)).unwrap_or_else(|| {
                let reserved = reserver.reserve();
                (reserved.entity(), Some(reserved))
            });
            entities.push(Planned {
                entity,
                reserved,
                parent: node.parent.map(|parent| entities[parent].entity),
                name: node.name().map(|name| Name(name.into())),
                components: Vec::new(),
            });
        }
        let ids = entities.iter().map(|planned| planned.entity).collect();
        (
            Self {
                entities,
                state: Vec::new(),
            },
            ids,
        )
    }

    fn read_components(&mut self, tree: &Tree, env: &mut Env) -> Result {
        for (node, planned) in tree.nodes.iter().zip(&mut self.entities) {
            for name in node.component_names() {
                planned.components.push(read_component(node, name, env)?);
            }
        }
        Ok(())
    }
}

fn read_component(node: &Node, name: &str, env: &mut Env) -> Result<PutComponent> {
    let (sources, layers): (Vec<&Source>, Vec<_>) = node
        .sources
        .iter()
        .filter_map(|source| {
            Some((
                source,
                Layer {
                    value: source.entry.components.get(name)?,
                    scope: source.scope,
                },
            ))
        })
        .unzip();
    let put = env
        .types
        .component(name)
        .and_then(|kind| (kind.read)(Reader::new(&layers, env)));
    put.map_err(|mistake| {
        // The file to blame is the last one to give the key.
        let blamed =
            (0..layers.len()).max_by_key(|&layer| layers[layer].value.reach(&mistake.path));
        let Source { file, entry, .. } = sources[blamed.unwrap_or(0)];
        file.error(&entry.at, mistake.under(name))
    })
}
