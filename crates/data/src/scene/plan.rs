//! Reads and checks everything that a file will spawn, without touching the world.

use super::document::Document;
use super::instance::{Instance, Template};
use super::library::Library;
use super::tree::Node;
use crate::name::{self, Name};
use crate::types::{Owner, PutComponent, PutState, Types};
use crate::value::{FindEntity, Layer};
use njin_app::Context;
use njin_core::Result;
use njin_ecs::{ChildOf, Entity, Reserved};

struct Planned {
    entity: Entity,
    /// `None` for an entity that is alive already.
    reserved: Option<Reserved>,
    parent: Option<Entity>,
    name: Option<Name>,
    components: Vec<PutComponent>,
}

/// Everything that a file adds to the world. Carrying it out cannot fail.
#[derive(Default)]
pub(super) struct Plan {
    entities: Vec<Planned>,
    state: Vec<PutState>,
}

impl Plan {
    /// The first entity will be `root`, if that is given.
    pub(super) fn new(
        ctx: &mut Context,
        template: Template,
        root: Option<Entity>,
    ) -> Result<(Self, Instance)> {
        let (types, mut plan) = (Types::of(ctx), Self::default());
        let (ids, library) = Library::with(ctx, |ctx, library| {
            template.load_prefabs(&mut ctx.assets, library)?;
            let (tree, reserver) = (template.tree(library)?, ctx.world.reserver());
            let reserved: Vec<_> = (0..tree.nodes.len())
                .map(|index| (index > 0 || root.is_none()).then(|| reserver.reserve()))
                .collect();
            let ids: Vec<_> = (reserved.iter())
                .filter_map(|id| id.as_ref().map(Reserved::entity).or(root))
                .collect();
            // A scene file cannot refer to entities outside itself.
            let find = |ctx: &mut Context, scope, name: &str| {
                let own = tree.find(scope, name).map(|node| ids[node]);
                own.or_else(|| template.scene().is_none().then(|| name::find(ctx, name))?)
                    .ok_or_else(|| tree.unknown(scope, name))
            };
            for (index, (node, reserved)) in tree.nodes.iter().zip(reserved).enumerate() {
                let components = node.read_components(ctx, &types, &find);
                plan.add(
                    node,
                    index,
                    &ids,
                    reserved,
                    components.collect::<Result<_>>()?,
                );
            }
            if let Some(scene) = template.scene() {
                for name in scene.state.keys() {
                    plan.state
                        .push(read_state(ctx, &types, &find, scene, name)?);
                }
            }
            Ok(ids)
        })?;
        Ok((plan, Instance::new(template, library, ids)))
    }

    /// Adds the node at `index` of a tree whose entities are `ids`.
    pub(super) fn add(
        &mut self,
        node: &Node,
        index: usize,
        ids: &[Entity],
        reserved: Option<Reserved>,
        components: Vec<PutComponent>,
    ) {
        self.entities.push(Planned {
            entity: ids[index],
            reserved,
            parent: node.parent.map(|parent| ids[parent]),
            name: node.name().map(|name| Name(name.into())),
            components,
        });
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
                name::insert(ctx, planned.entity, name);
            }
            for put in planned.components {
                put(ctx, planned.entity);
            }
        }
        for put in self.state {
            put(&mut ctx.state, Owner::SameOrScene);
        }
    }
}

/// Reads an entry that the scene's `[state]` has.
pub(super) fn read_state(
    ctx: &mut Context,
    types: &Types,
    find: FindEntity,
    scene: &Document,
    name: &str,
) -> Result<PutState> {
    let layers = [Layer::new(&scene.state[name], 0)];
    let put = (types.state(name)).and_then(|kind| types.read(ctx, &layers, find, kind.read));
    put.map_err(|error| scene.error(&["state".into()], error.under(name)))
}
