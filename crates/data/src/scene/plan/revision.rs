//! The difference between two versions of what a scene or a prefab spawned.

use super::{Node, Plan, Planned, Tree, read_component};
use crate::name::{self, Name};
use crate::scene::library::Library;
use crate::scene::merge::merge;
use crate::scene::reload::{Instance, Origin};
use crate::types::{Owner, PutComponent, PutState, Types};
use crate::value::{Env, Layer, Mistake, Reader, Table, Value, read_written};
use njin_app::Context;
use njin_core::Result;
use njin_ecs::Entity;
use std::any::TypeId;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// An entity's components as the old and the new files give them.
struct Change {
    entity: Entity,
    old: Vec<PutComponent>,
    new: Vec<PutComponent>,
}

/// All that a new version of a file does to one instance, past the point of failing.
pub(in crate::scene) struct Revision {
    /// The instance's entities from now on.
    ids: Vec<Entity>,
    added: Plan,
    changes: Vec<Change>,
    removed: Vec<Entity>,
    /// By name, as the old and the new file give it.
    state: Vec<(String, Option<PutState>, PutState)>,
}

impl Revision {
    /// Checks the new version, without touching the world.
    pub(in crate::scene) fn plan(
        ctx: &mut Context,
        types: &Types,
        was: &Instance,
        origin: &Origin,
        library: &Library,
    ) -> Result<Self> {
        let (old, new) = (grow(&was.origin, &was.library)?, grow(origin, library)?);
        let earlier = pair(&old, &new, origin);
        let mut plan = Self {
            ids: Vec::new(),
            added: Plan {
                entities: Vec::new(),
                state: Vec::new(),
            },
            changes: Vec::new(),
            removed: Vec::new(),
            state: Vec::new(),
        };
        let kept: BTreeSet<_> = earlier.iter().flatten().collect();
        let gone = was
            .entities
            .iter()
            .enumerate()
            .filter(|(index, _)| !kept.contains(index));
        plan.removed = gone.map(|(_, entity)| *entity).collect();

        // What would go under an entity that the game has despawned is checked, but not spawned.
        let (mut reserved, mut alive) = (Vec::new(), Vec::new());
        for (node, earlier) in new.nodes.iter().zip(&earlier) {
            let is_due = earlier.is_none() && node.parent.is_none_or(|parent| alive[parent]);
            let fresh = is_due.then(|| ctx.world.reserver().reserve());
            let id = (earlier.map(|index| was.entities[index]))
                .or(fresh.as_ref().map(|fresh| fresh.entity()))
                .unwrap_or(Entity::PLACEHOLDER);
            alive.push(is_due || ctx.world.contains(id));
            plan.ids.push(id);
            reserved.push(fresh);
        }

        // An outside entity that the old version named may have gone since, which is no mistake.
        let outsiders = RefCell::new(BTreeSet::new());
        let find_old = |ctx: &mut Context, scope, name: &str| {
            Ok(old.find(scope, name).map_or_else(
                || {
                    outsiders.borrow_mut().insert(name.to_owned());
                    name::find(ctx, name).unwrap_or(Entity::PLACEHOLDER)
                },
                |node| {
                    was.entities
                        .get(node)
                        .copied()
                        .unwrap_or(Entity::PLACEHOLDER)
                },
            ))
        };
        let ids = plan.ids.clone();
        let find_new = |ctx: &mut Context, scope, name: &str| {
            let outside = |ctx| match origin {
                Origin::Prefab(_) | Origin::Entry(_) => name::find(ctx, name).or(outsiders
                    .borrow()
                    .contains(name)
                    .then_some(Entity::PLACEHOLDER)),
                Origin::Scene(_) => None,
            };
            let own = new.find(scope, name).map(|node| ids[node]);
            own.or_else(|| outside(ctx))
                .ok_or_else(|| new.unknown(scope, name))
        };

        for (index, (node, reserved)) in new.nodes.iter().zip(reserved).enumerate() {
            let before = earlier[index].map(|index| &old.nodes[index]);
            let env = &mut Env {
                ctx,
                types,
                find: &find_old,
            };
            // The old version may name a clip or a file that is no longer there.
            let old: Vec<_> = before
                .into_iter()
                .flat_map(|node| read_all(node, env))
                .flatten()
                .collect();
            env.find = &find_new;
            let components = read_all(node, env).into_iter().collect::<Result<_>>()?;
            let entity = ids[index];
            match before {
                Some(before) if alive[index] && !is_alike(before, node) => {
                    plan.changes.push(Change {
                        entity,
                        old,
                        new: components,
                    });
                }
                None if alive[index] => plan.added.entities.push(Planned {
                    entity,
                    reserved,
                    parent: node.parent.map(|parent| ids[parent]),
                    name: node.name().map(|name| Name(name.into())),
                    components,
                }),
                _ => {}
            }
        }

        if let (Origin::Scene(before), Origin::Scene(scene)) = (&was.origin, origin) {
            for (name, value) in &scene.state {
                let env = &mut Env {
                    ctx,
                    types,
                    find: &find_old,
                };
                let old_value = before.state.get(name);
                let old = old_value.and_then(|value| read_state(name, value, env).ok());
                env.find = &find_new;
                let new = read_state(name, value, env).map_err(|mistake| {
                    scene.error(&["state".into()], mistake.under(name.as_str()))
                })?;
                if old_value != Some(value) {
                    plan.state.push((name.clone(), old, new));
                }
            }
        }
        Ok(plan)
    }

    /// Changes the world, and returns the instance's entities.
    pub(in crate::scene) fn carry_out(
        self,
        ctx: &mut Context,
        types: &Types,
        was: &Instance,
    ) -> Vec<Entity> {
        ctx.spawn_in(was.scene, |ctx| self.added.carry_out(ctx));
        for change in self.changes {
            let is_root = self.ids.first() == Some(&change.entity);
            change.carry_out(ctx, types, if is_root { &was.given_in_code } else { &[] });
        }
        for entity in self.removed {
            ctx.world.despawn(entity);
        }
        // A scene on top may have state of its own under the same name.
        if was.scene == ctx.scenes.id() {
            for (name, old, new) in self.state {
                revise_state(ctx, types, &name, old, new);
            }
        }
        self.ids
    }
}

impl Change {
    fn carry_out(self, ctx: &mut Context, types: &Types, given_in_code: &[TypeId]) {
        let (old, new) = (values(ctx, types, self.old), values(ctx, types, self.new));
        for (name, kind) in &types.components {
            let (old, new) = (old.get(name), new.get(name));
            if old == new || given_in_code.contains(&kind.id) {
                continue;
            }
            let value = match ((kind.get)(ctx, self.entity, types.plain()), old, new) {
                (Some(Ok(live)), Some(old), Some(new)) => merge(live, old, new),
                // The game has removed it.
                (None, Some(_), _) => continue,
                (.., Some(new)) => new.clone(),
                (.., None) => {
                    (kind.remove)(ctx, self.entity);
                    continue;
                }
            };
            if let Some(put) = read_back(ctx, types, name, &value, &*kind.read) {
                put(ctx, self.entity);
            }
        }
    }
}

/// What components come to, with their defaults and those that they require. A file does not
/// tell that, so they go on an entity for a moment.
fn values(ctx: &mut Context, types: &Types, components: Vec<PutComponent>) -> Table {
    let model = ctx.world.spawn(());
    components.into_iter().for_each(|put| put(ctx, model));
    let kinds = types.components.iter();
    let values = kinds
        .filter_map(|(name, kind)| {
            Some((name.clone(), (kind.get)(ctx, model, types.plain())?.ok()?))
        })
        .collect();
    ctx.world.despawn(model);
    values
}

fn revise_state(
    ctx: &mut Context,
    types: &Types,
    name: &str,
    old: Option<PutState>,
    new: PutState,
) {
    let Ok(kind) = types.state(name) else { return };
    let live = (kind.get)(ctx, types.plain()).and_then(Result::ok);
    let mut value_of = |put: PutState| {
        put(&mut ctx.state, Owner::SameOrScene);
        (kind.get)(ctx, types.plain())?.ok()
    };
    let (old, new) = (old.and_then(&mut value_of), value_of(new));
    if let (Some(live), Some(old), Some(new)) = (live, old, new)
        && let Some(put) = read_back(ctx, types, name, &merge(live, &old, &new), kind.read)
    {
        put(&mut ctx.state, Owner::SameOrScene);
    }
}

/// A type may refuse a mix of fields, though it took each version whole.
fn read_back<T>(
    ctx: &mut Context,
    types: &Types,
    name: &str,
    value: &Value,
    read: impl FnOnce(Reader) -> Result<T, Mistake>,
) -> Option<T> {
    read_written(ctx, types, [value], read)
        .map_err(|mistake| {
            tracing::warn!(
                "cannot mix the saved fields with the live ones: {}",
                mistake.under(name)
            )
        })
        .ok()
}

fn read_state(name: &str, value: &Value, env: &mut Env) -> Result<PutState, Mistake> {
    (env.types.state(name)?.read)(Reader::new(&[Layer { value, scope: 0 }], env))
}

fn read_all(node: &Node, env: &mut Env) -> Vec<Result<PutComponent>> {
    let names = node.component_names().into_iter();
    names.map(|name| read_component(node, name, env)).collect()
}

fn grow<'a>(origin: &'a Origin, library: &'a Library) -> Result<Tree<'a>> {
    match origin {
        Origin::Scene(scene) => Tree::grow(library, scene, &scene.root.children),
        Origin::Entry(entry) => Tree::grow(library, entry, std::slice::from_ref(&entry.root)),
        Origin::Prefab(name) => {
            let prefab = library.get(name);
            Tree::grow(library, prefab, std::slice::from_ref(&prefab.root))
        }
    }
}

impl Instance {
    /// One with no entities, on which a new version can be checked, and whether it is sound itself.
    /// A prefab may not be: it can leave fields for its users to give.
    pub(in crate::scene) fn imagined(
        ctx: &mut Context,
        types: &Types,
        origin: Origin,
        library: Library,
    ) -> Result<(Self, bool)> {
        let tree = grow(&origin, &library)?;
        let env = &mut Env {
            ctx,
            types,
            find: &|_, _, _| Ok(Entity::PLACEHOLDER),
        };
        let is_sound = tree
            .nodes
            .iter()
            .all(|node| read_all(node, env).iter().all(Result::is_ok));
        let entities = vec![Entity::PLACEHOLDER; tree.nodes.len()];
        Ok((Self::new(origin, library, entities), is_sound))
    }
}

fn is_alike(a: &Node, b: &Node) -> bool {
    let [a, b] = [a, b].map(|node| node.sources.iter().map(|source| &source.entry.components));
    a.eq(b)
}

/// For each new node, the old one that it is. Among siblings of one name, or of none, those that
/// are written alike pair off first, so that adding one in the middle does not shift the rest.
fn pair(old: &Tree, new: &Tree, origin: &Origin) -> Vec<Option<usize>> {
    let mut earlier = vec![None; new.nodes.len()];
    let (before, after) = (families(old), families(new));
    let mut parents = vec![(None, None)];
    if let Origin::Prefab(_) | Origin::Entry(_) = origin {
        earlier[0] = Some(0);
        parents[0] = (Some(0), Some(0));
    }
    while let Some((old_parent, new_parent)) = parents.pop() {
        let (Some(before), Some(after)) = (before.get(&old_parent), after.get(&new_parent)) else {
            continue;
        };
        let mut unpaired: BTreeSet<_> = before.iter().copied().collect();
        for likeness in [as_written, by_kind] {
            let mut waiting = BTreeMap::<_, VecDeque<_>>::new();
            for &index in &unpaired {
                waiting
                    .entry(likeness(&old.nodes[index]))
                    .or_default()
                    .push_back(index);
            }
            for &index in after {
                if earlier[index].is_none()
                    && let Some(found) = waiting
                        .get_mut(&likeness(&new.nodes[index]))
                        .and_then(VecDeque::pop_front)
                {
                    unpaired.remove(&found);
                    earlier[index] = Some(found);
                    parents.push((Some(found), Some(index)));
                }
            }
        }
    }
    earlier
}

fn families(tree: &Tree) -> BTreeMap<Option<usize>, Vec<usize>> {
    let mut families = BTreeMap::<_, Vec<_>>::new();
    for (index, node) in tree.nodes.iter().enumerate() {
        families.entry(node.parent).or_default().push(index);
    }
    families
}

fn by_kind(node: &Node) -> String {
    let prefab = node.sources.last().map(|source| &source.entry.prefab);
    match node.name() {
        Some(name) => format!("{name:?}"),
        None => format!("{prefab:?}"),
    }
}

fn as_written(node: &Node) -> String {
    let components = node.sources.last().map(|source| &source.entry.components);
    format!("{} {components:?}", by_kind(node))
}
