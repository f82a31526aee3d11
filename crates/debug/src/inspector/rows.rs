//! Which entities the list shows. It is rebuilt a slice at a time, so a big world stays playable.

use njin_app::Context;
use njin_data::{DataContext, Name};
use njin_ecs::{Allow, ChildOf, Children, Dormant, Entity, Has, Spawned};
use std::collections::BTreeSet;

const ENTITIES_PER_FRAME: usize = 2000;

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) entity: Entity,
    pub(super) depth: usize,
}

#[derive(Default)]
pub(super) struct Rows {
    /// In lower case. With one, the list is flat.
    filter: String,
    expanded: BTreeSet<Entity>,
    /// The last complete list, unless the filter has changed since.
    finished: Option<Vec<Row>>,
    building: Vec<Row>,
    /// The rows that are still to be checked for `building`, the next one last.
    pending: Vec<Row>,
}

impl Rows {
    pub(super) fn shown(&self) -> &[Row] {
        self.finished.as_ref().unwrap_or(&self.building)
    }

    pub(super) fn is_searching(&self) -> bool {
        self.finished.is_none()
    }

    pub(super) fn is_flat(&self) -> bool {
        !self.filter.is_empty()
    }

    pub(super) fn set_filter(&mut self, filter: &str) {
        self.filter = filter.trim().to_lowercase();
        self.finished = None;
        self.pending.clear();
    }

    pub(super) fn is_expanded(&self, entity: Entity) -> bool {
        self.expanded.contains(&entity)
    }

    /// Expands an entity's ancestors.
    pub(super) fn reveal(&mut self, ctx: &Context, entity: Entity) {
        self.expanded.extend(ctx.world.lineage(entity).skip(1));
    }

    /// Rebuilds the list at once: a partial one would lose the scroll position.
    pub(super) fn toggle(&mut self, ctx: &mut Context, entity: Entity) {
        if !self.expanded.remove(&entity) {
            self.expanded.insert(entity);
        }
        self.pending.clear();
        self.scan(ctx, usize::MAX);
    }

    pub(super) fn advance(&mut self, ctx: &mut Context) {
        self.scan(ctx, ENTITIES_PER_FRAME);
    }

    fn scan(&mut self, ctx: &mut Context, budget: usize) {
        if self.pending.is_empty() {
            self.restart(ctx);
        }
        let mut components = ctx.component_names().into_iter();
        let component = components.find(|name| name.to_lowercase() == self.filter);
        for _ in 0..budget {
            let Some(row) = self.pending.pop() else { break };
            if self.is_flat() {
                let has = |name| !matches!(ctx.read_component(row.entity, name), Ok(None));
                if component.as_deref().is_some_and(has)
                    || label(ctx, row.entity).to_lowercase().contains(&self.filter)
                {
                    self.building.push(row);
                }
                continue;
            }
            self.building.push(row);
            if self.is_expanded(row.entity) {
                let children = ctx.world.get::<Children>(row.entity).into_iter().flatten();
                let depth = row.depth + 1;
                self.pending
                    .extend(children.rev().map(|&entity| Row { entity, depth }));
            }
        }
        if self.pending.is_empty() {
            std::mem::swap(self.finished.get_or_insert_default(), &mut self.building);
        }
    }

    fn restart(&mut self, ctx: &mut Context) {
        self.expanded.retain(|&entity| ctx.world.contains(entity));
        let all = ctx
            .world
            .query_filtered::<(Entity, &Spawned, Has<ChildOf>), Allow<Dormant>>();
        let mut by_age: Vec<_> = (all.into_iter())
            .filter(|&(.., is_child)| !is_child || self.is_flat())
            .map(|(entity, spawned, _)| (spawned.order(), entity))
            .collect();
        // Each table is nearly in order already, which this sort makes use of.
        by_age.sort_by_key(|&(order, _)| order);
        let oldest_last = by_age.into_iter().rev();
        self.pending
            .extend(oldest_last.map(|(_, entity)| Row { entity, depth: 0 }));
        self.building.clear();
    }
}

/// An entity's name and id.
pub(super) fn label(ctx: &Context, entity: Entity) -> String {
    match ctx.world.get::<Name>(entity) {
        Some(Name(name)) => format!("{name} ({entity})"),
        None if ctx.world.contains(entity) => format!("Entity {entity}"),
        None => format!("{entity} (despawned)"),
    }
}
