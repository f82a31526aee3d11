//! Brings what a scene, a prefab or a level's object spawned up to date with a new version of its file.

use super::instance::Instance;
use super::plan::{Plan, read_state};
use super::tree::{Node, Tree};
use crate::name;
use crate::types::{Owner, PutComponent, PutState, Types};
use crate::value::{Reader, Table, Value, ValueError, merge_values};
use njin_app::{Context, SceneId};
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
    /// The types to leave as they are.
    skipped: Vec<TypeId>,
}

/// Everything that a new version of a file does to one instance. Carrying it out cannot fail.
#[derive(Default)]
pub(super) struct Revision {
    scene: SceneId,
    added: Plan,
    changes: Vec<Change>,
    removed: Vec<Entity>,
    /// By name, as the old and the new file give it.
    state: Vec<(String, Option<PutState>, PutState)>,
}

impl Revision {
    /// Checks the new version without touching the world, and fills in `now.entities`.
    pub(super) fn new(ctx: &mut Context, was: &Instance, now: &mut Instance) -> Result<Self> {
        let (types, is_scene) = (Types::of(ctx), now.template.scene().is_some());
        let (old, new) = (was.tree()?, now.tree()?);
        let earlier = pair(&old, &new, is_scene);
        let kept: BTreeSet<_> = earlier.iter().flatten().collect();
        let gone = (0..was.entities.len()).filter(|index| !kept.contains(index));
        let mut revision = Self {
            scene: was.scene,
            removed: gone.map(|index| was.entities[index]).collect(),
            ..Self::default()
        };

        // A new child of an entity that the game has despawned is checked, but not spawned.
        let (mut ids, mut reserved, mut alive) = (Vec::new(), Vec::new(), Vec::new());
        for (node, earlier) in new.nodes.iter().zip(&earlier) {
            let spawns = earlier.is_none() && node.parent.is_none_or(|parent| alive[parent]);
            let fresh = spawns.then(|| ctx.world.reserver().reserve());
            let id = (earlier.map(|index| was.entities[index]))
                .or(fresh.as_ref().map(|fresh| fresh.entity()))
                .unwrap_or(Entity::PLACEHOLDER);
            alive.push(spawns || ctx.world.contains(id));
            ids.push(id);
            reserved.push(fresh);
        }

        // The old version may name an outside entity that has since been despawned. That is no error.
        let outside = RefCell::new(BTreeSet::new());
        let find_old = |ctx: &mut Context, scope, name: &str| {
            if let Some(node) = old.find(scope, name) {
                return Ok(was.entities[node]);
            }
            outside.borrow_mut().insert(name.to_owned());
            Ok(name::find(ctx, name).unwrap_or(Entity::PLACEHOLDER))
        };
        let find_new = |ctx: &mut Context, scope, name: &str| {
            let dead = outside.borrow().get(name).map(|_| Entity::PLACEHOLDER);
            let own = new.find(scope, name).map(|node| ids[node]);
            own.or_else(|| name::find(ctx, name).or(dead).filter(|_| !is_scene))
                .ok_or_else(|| new.unknown(scope, name))
        };

        for (index, (node, reserved)) in new.nodes.iter().zip(reserved).enumerate() {
            let before = earlier[index].map(|index| &old.nodes[index]);
            // Errors are skipped here: the old version may name a clip or a file that is gone.
            let old = before.map(|it| {
                it.read_components(ctx, &types, &find_old)
                    .flatten()
                    .collect()
            });
            let new = node.read_components(ctx, &types, &find_new);
            let new = new.collect::<Result<_>>()?;
            match before.zip(old) {
                _ if !alive[index] => {}
                Some((before, _)) if has_same_components(before, node) => {}
                Some((_, old)) => revision.changes.push(Change {
                    entity: ids[index],
                    old,
                    new,
                    skipped: Vec::from(if index == 0 {
                        &was.given_in_code[..]
                    } else {
                        &[]
                    }),
                }),
                None => revision.added.add(node, index, &ids, reserved, new),
            }
        }

        if let Some((before, scene)) = was.template.scene().zip(now.template.scene()) {
            for (name, value) in &scene.state {
                let old_value = before.state.get(name);
                let old =
                    old_value.and_then(|_| read_state(ctx, &types, &find_old, before, name).ok());
                let new = read_state(ctx, &types, &find_new, scene, name)?;
                if old_value != Some(value) {
                    revision.state.push((name.clone(), old, new));
                }
            }
        }
        now.entities = ids;
        Ok(revision)
    }

    pub(super) fn carry_out(self, ctx: &mut Context) {
        let types = Types::of(ctx);
        ctx.spawn_in(self.scene, |ctx| self.added.carry_out(ctx));
        for change in self.changes {
            change.carry_out(ctx, &types);
        }
        for entity in self.removed {
            ctx.world.despawn(entity);
        }
        // A scene on top may have state of its own under the same name.
        if self.scene == ctx.scenes.id() {
            for (name, old, new) in self.state {
                revise_state(ctx, &types, &name, old, new);
            }
        }
    }
}

impl Change {
    fn carry_out(self, ctx: &mut Context, types: &Types) {
        let (old, new) = (values(ctx, types, self.old), values(ctx, types, self.new));
        for (name, kind) in &types.components {
            let (old, new) = (old.get(name), new.get(name));
            if old == new || self.skipped.contains(&kind.id) {
                continue;
            }
            let value = match ((kind.get)(ctx, self.entity, types.plain()), old, new) {
                (Some(Ok(live)), Some(old), Some(new)) => merge_values(live, old, new),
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

/// The values of `components` with their defaults filled in, and of the components that they require.
/// Only the ECS knows those, so this puts them on a temporary entity.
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
        && let Some(put) = read_back(ctx, types, name, &merge_values(live, &old, &new), kind.read)
    {
        put(&mut ctx.state, Owner::SameOrScene);
    }
}

/// Reads a merged value. A type may reject the mix of fields, though it accepted each version.
fn read_back<T>(
    ctx: &mut Context,
    types: &Types,
    name: &str,
    value: &Value,
    read: impl FnOnce(Reader) -> Result<T, ValueError>,
) -> Option<T> {
    let warn = |error: ValueError| {
        let error = error.under(name);
        tracing::warn!("cannot mix the saved fields with the live ones: {error}")
    };
    types.read_written(ctx, &[value], read).map_err(warn).ok()
}

fn has_same_components(a: &Node, b: &Node) -> bool {
    let [a, b] = [a, b].map(|node| node.sources.iter().map(|source| &source.entry.components));
    a.eq(b)
}

/// The index of the old node for each new one. Siblings with identical entries are paired first, so
/// that adding one in the middle does not shift the rest.
fn pair(old: &Tree, new: &Tree, is_scene: bool) -> Vec<Option<usize>> {
    let mut earlier = vec![None; new.nodes.len()];
    let (before, after) = (children_by_parent(old), children_by_parent(new));
    let mut parents = vec![(None, None)];
    if !is_scene {
        earlier[0] = Some(0);
        parents[0] = (Some(0), Some(0));
    }
    while let Some((old_parent, new_parent)) = parents.pop() {
        let (Some(before), Some(after)) = (before.get(&old_parent), after.get(&new_parent)) else {
            continue;
        };
        let mut unpaired: BTreeSet<_> = before.iter().copied().collect();
        for key in [exact_key, identity_key] {
            let mut waiting = BTreeMap::<_, VecDeque<_>>::new();
            for &index in &unpaired {
                waiting
                    .entry(key(&old.nodes[index]))
                    .or_default()
                    .push_back(index);
            }
            for &index in after {
                if earlier[index].is_none()
                    && let Some(found) = waiting
                        .get_mut(&key(&new.nodes[index]))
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

fn children_by_parent(tree: &Tree) -> BTreeMap<Option<usize>, Vec<usize>> {
    let mut children_by_parent = BTreeMap::<_, Vec<_>>::new();
    for (index, node) in tree.nodes.iter().enumerate() {
        children_by_parent
            .entry(node.parent)
            .or_default()
            .push(index);
    }
    children_by_parent
}

fn identity_key(node: &Node) -> String {
    let prefab = node.sources.last().map(|source| &source.entry.prefab);
    match node.name() {
        Some(name) => format!("{name:?}"),
        None => format!("{prefab:?}"),
    }
}

fn exact_key(node: &Node) -> String {
    let components = node.sources.last().map(|source| &source.entry.components);
    format!("{} {components:?}", identity_key(node))
}
