//! Every collider and grid chunk, and the tree that finds them.
//!
//! This tree is updated several times a frame, whereas rapier gets changes only once a tick and in
//! spawn order. So queries are current, and the frame rate does not affect the simulation.

use crate::shape::{Piece, vector};
use crate::shared::Shared;
use crate::{BodyKind, GridCollider};
use njin_core::{IVec2, Vec2};
use njin_ecs::Entity;
use rapier2d::math::{Pose, Vector};
use rapier2d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier2d::parry::partitioning::Bvh;
use rapier2d::prelude::ColliderHandle;
use rustc_hash::FxHashSet;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// A moving part is reinserted in the tree only after it has moved this many pixels.
const TREE_MARGIN: f32 = 4.0;

/// Depends on the frame rate, so it must never decide an order.
pub(crate) type PartId = u32;
/// Spawn order, then the chunk's row and column.
pub(crate) type Rank = (u64, Option<(i32, i32)>);

/// One collider, or one chunk of a grid.
#[derive(Clone)]
pub(crate) struct Part {
    pub(crate) entity: Entity,
    pub(crate) rank: Rank,
    pub(crate) owner: Option<(Entity, BodyKind)>,
    pub(crate) pieces: Arc<[Piece]>,
    pub(crate) surface: GridCollider,
    pub(crate) sensor: bool,
    /// Relative to the owner, or else to the world.
    pub(crate) local: Pose,
    /// In the world. Stale unless `in_tree`.
    pub(crate) pose: Pose,
    pub(crate) bounds: Aabb,
    /// A dynamic part leaves this tree at each step, since rapier's broad phase tracks it anyway.
    pub(crate) in_tree: bool,
    /// Whether it is of a character that the others walk through.
    pub(crate) is_passable: bool,
    /// One for each piece, once rapier has them.
    pub(crate) handles: Vec<ColliderHandle>,
    /// The area around this part in which every chunk has been added to rapier.
    pub(crate) activated_area: Aabb,
}

impl Part {
    /// `None` without pieces.
    pub(crate) fn new(
        entity: Entity,
        order: u64,
        chunk: Option<IVec2>,
        pieces: Vec<Piece>,
        surface: GridCollider,
    ) -> Option<Self> {
        let bounds = pieces.iter().map(|piece| piece.bounds);
        Some(Self {
            bounds: bounds.reduce(|all, next| all.merged(&next))?,
            rank: (order, chunk.map(|chunk| (chunk.y, chunk.x))),
            owner: None,
            sensor: false,
            local: Pose::IDENTITY,
            pose: Pose::IDENTITY,
            in_tree: false,
            is_passable: false,
            handles: Vec::new(),
            activated_area: Aabb::new_invalid(),
            entity,
            pieces: pieces.into(),
            surface,
        })
    }

    pub(crate) fn kind(&self) -> BodyKind {
        self.owner.map_or(BodyKind::Static, |(_, kind)| kind)
    }

    /// Whether it is a static chunk, which rapier gets only when something comes near.
    pub(crate) fn is_ground(&self) -> bool {
        self.rank.1.is_some() && self.owner.is_none()
    }

    pub(crate) fn belongs_to(&self, entity: Entity) -> bool {
        self.entity == entity || self.owner.is_some_and(|(owner, _)| owner == entity)
    }

    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.surface.meets(other.surface)
    }
}

/// A convex piece, where it is now.
#[derive(Clone, Copy)]
pub(crate) struct PlacedPiece<'a> {
    pub(crate) part: &'a Part,
    pub(crate) piece: &'a Piece,
    pub(crate) index: usize,
    /// The piece is at `offset` in this frame.
    pub(crate) frame: Pose,
    pub(crate) offset: Vector,
}

impl PlacedPiece<'_> {
    /// A sort key that is the same in every run, unlike the order of the tree's results.
    pub(crate) fn rank(&self) -> (Rank, usize) {
        (self.part.rank, self.index)
    }

    /// Subtracts first, to keep precision far from the world's origin.
    pub(crate) fn pose_from(&self, origin: Vec2) -> Pose {
        let start = self.frame.translation - vector(origin);
        Pose::from_parts(start, self.frame.rotation).prepend_translation(self.offset)
    }

    /// Whether it blocks a contact with this normal. A one-way platform blocks only on its top.
    pub(crate) fn blocks_along(&self, normal: Vector) -> bool {
        !self.piece.one_way || faces_up(&self.frame, normal)
    }
}

/// Whether `normal` is within 60 degrees of the top of something at `frame`.
pub(crate) fn faces_up(frame: &Pose, normal: Vector) -> bool {
    normal.dot(frame.rotation * Vector::NEG_Y) > 0.5
}

#[derive(Clone, Copy)]
pub(crate) enum Among {
    /// Leaves out most of the characters that others walk through.
    Blocking,
    All,
}

#[derive(Clone, Default)]
pub(crate) struct Parts {
    slots: Shared<Vec<Option<Part>>>,
    free: Vec<PartId>,
    /// The second holds the passable parts, so that a crowd does not find itself.
    trees: [Shared<Bvh>; 2],
    /// New or moved since the last step. May repeat, and name parts that have gone.
    pub(crate) stale: Vec<(Rank, PartId)>,
    /// The colliders that the next step removes from rapier.
    pub(crate) retired: Vec<(Rank, usize, ColliderHandle)>,
}

impl Parts {
    pub(crate) fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Every id is below this.
    pub(crate) fn id_limit(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn passable_count(&self) -> usize {
        self.trees[1].leaf_count() as usize
    }

    /// The passable parts whose rough bounds `reaches` accepts.
    pub(crate) fn passable(&self, reaches: impl Fn(&Aabb) -> bool) -> impl Iterator<Item = PartId> {
        self.trees[1].leaves(move |node| reaches(&node.aabb()))
    }

    pub(crate) fn all_in_tree(&self) -> bool {
        (self.trees[0].leaf_count() + self.trees[1].leaf_count()) as usize == self.len()
    }

    pub(crate) fn get(&self, id: PartId) -> Option<&Part> {
        self.slots.get(id as usize)?.as_ref()
    }

    /// Call [`place`](Self::place) next.
    pub(crate) fn insert(&mut self, part: Part) -> PartId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as PartId - 1
        });
        self.slots[id as usize] = Some(part);
        id
    }

    pub(crate) fn remove(&mut self, id: PartId) {
        self.leave_tree(id);
        if let Some(part) = self.slots[id as usize].take() {
            let handles = part.handles.iter().enumerate();
            let retired = handles.map(|(index, &handle)| (part.rank, index, handle));
            self.retired.extend(retired);
            self.free.push(id);
        }
    }

    /// Puts a part at `local` within `frame`.
    pub(crate) fn place(&mut self, id: PartId, frame: Pose, local: Pose) {
        let part = &self[id];
        let is_stale = part.local != local || !part.in_tree;
        if !is_stale && part.pose == frame * local {
            return;
        }
        let part = &mut self[id];
        (part.local, part.pose, part.in_tree) = (local, frame * local, true);
        let (rank, bounds) = (part.rank, part.bounds.transform_by(&part.pose));
        let tree = usize::from(part.is_passable);
        self.trees[tree].reinsert_or_update_with_change_detection(bounds, id, TREE_MARGIN);
        if is_stale {
            self.stale.push((rank, id));
        }
        // No step empties the list while the game is paused.
        if self.stale.len() > 64 + 4 * self.len() {
            self.tidy_stale();
        }
    }

    /// Leaves each living stale part once, in spawn order.
    pub(crate) fn tidy_stale(&mut self) {
        let slots = &self.slots;
        let lives = |&(rank, id): &(Rank, PartId)| {
            slots[id as usize].as_ref().is_some_and(|p| p.rank == rank)
        };
        self.stale.retain(lives);
        self.stale.sort_unstable();
        self.stale.dedup();
    }

    pub(crate) fn leave_tree(&mut self, id: PartId) {
        if self[id].in_tree {
            self[id].in_tree = false;
            let tree = usize::from(self[id].is_passable);
            self.trees[tree].remove(id);
        }
    }

    /// Moves these parts, and the passable ones, to the tree that suits their owner. It empties `ids`.
    pub(crate) fn set_passable(&mut self, owners: &FxHashSet<Entity>, ids: &mut Vec<PartId>) {
        ids.extend(self.trees[1].leaves(|_| true));
        let is_passable = |part: &Part| part.owner.is_some_and(|(it, _)| owners.contains(&it));
        for id in ids.drain(..) {
            if self[id].in_tree && self[id].is_passable != is_passable(&self[id]) {
                self.leave_tree(id);
                let part = &mut self[id];
                (part.is_passable, part.in_tree) = (!part.is_passable, true);
                let (tree, bounds) = (part.is_passable, part.bounds.transform_by(&part.pose));
                self.trees[usize::from(tree)].insert(bounds, id);
            }
        }
    }

    /// The parts in the trees whose rough bounds `reaches` accepts.
    pub(crate) fn search(
        &self,
        among: Among,
        reaches: impl Fn(&Aabb) -> bool + Copy,
    ) -> impl Iterator<Item = PartId> {
        let trees = self.trees[..=among as usize].iter();
        trees.flat_map(move |tree| tree.leaves(move |node| reaches(&node.aabb())))
    }

    /// Calls `each` with the pieces whose bounds `reaches` accepts, of the parts that are `wanted`.
    pub(crate) fn pieces<'a>(
        &'a self,
        among: Among,
        reaches: impl Fn(&Aabb) -> bool,
        wanted: impl Fn(&Part) -> bool,
        mut each: impl FnMut(PlacedPiece<'a>),
    ) {
        for part in self.search(among, &reaches).map(|id| &self[id]) {
            if !wanted(part) {
                continue;
            }
            let is_upright = part.pose.rotation == Pose::IDENTITY.rotation;
            for (index, piece) in part.pieces.iter().enumerate() {
                let bounds = if is_upright {
                    piece.bounds.translated(part.pose.translation)
                } else {
                    piece.bounds.transform_by(&part.pose)
                };
                if reaches(&bounds) {
                    each(PlacedPiece {
                        frame: part.pose,
                        offset: piece.offset,
                        part,
                        piece,
                        index,
                    });
                }
            }
        }
    }

    /// The piece that a rapier collider was made from, unless it was removed since the last step.
    pub(crate) fn piece_of<'a>(
        &'a self,
        handle: ColliderHandle,
        collider: &rapier2d::prelude::Collider,
    ) -> Option<PlacedPiece<'a>> {
        let index = (collider.user_data >> 32) as usize;
        let part = self.get(collider.user_data as PartId)?;
        (part.handles.get(index) == Some(&handle)).then(|| PlacedPiece {
            piece: &part.pieces[index],
            frame: *collider.position(),
            offset: Vector::ZERO,
            part,
            index,
        })
    }
}

/// The `user_data` that [`Parts::piece_of`] reads.
pub(crate) fn user_data(id: PartId, index: usize) -> u128 {
    (index as u128) << 32 | u128::from(id)
}

impl Index<PartId> for Parts {
    type Output = Part;

    fn index(&self, id: PartId) -> &Part {
        self.get(id).expect("ids are dropped with their parts")
    }
}

impl IndexMut<PartId> for Parts {
    fn index_mut(&mut self, id: PartId) -> &mut Part {
        let slot = self.slots[id as usize].as_mut();
        slot.expect("ids are dropped with their parts")
    }
}
