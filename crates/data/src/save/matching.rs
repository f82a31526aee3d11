//! Decides which spawned entity each saved one is. Nothing here touches the world.

use crate::save_data::{ComponentSet, Id, Origin, Scope, Status};
use crate::types::Types;
use njin_core::Vec2;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, VecDeque};

/// The most candidates that an entity is compared with to find the nearest.
const NEAREST_AMONG: usize = 256;

/// Origins, and the kinds that they point to.
pub(super) type Catalog<'a> = (&'a [Origin], &'a [ComponentSet]);

/// For each of the `wanted` origins, the index of the matching `offered` one.
///
/// Siblings with the same id, or else of the same kind, pair off by their position before their
/// order, so that one that is added to a level in the middle does not shift the rest.
pub(super) fn by_origin(types: &Types, wanted: Catalog, offered: Catalog) -> Vec<Option<usize>> {
    let kinds = pair_kinds(types, wanted.1, offered.1);
    let (wanted, offered) = (wanted.0, offered.0);
    let (wanted_families, offered_families) = (families(wanted), families(offered));
    let (mut pairs, mut taken) = (vec![None; wanted.len()], vec![false; offered.len()]);
    let mut parents = vec![(None, None)];
    while let Some((wanted_parent, offered_parent)) = parents.pop() {
        let (Some(unpaired), Some(available)) = (
            wanted_families.get(&wanted_parent),
            offered_families.get(&offered_parent),
        ) else {
            continue;
        };
        for (by_place, by_order) in [(true, true), (true, false), (false, true), (false, false)] {
            let mut waiting = FxHashMap::<_, VecDeque<_>>::default();
            for &index in available.iter().filter(|&&index| !taken[index]) {
                let origin = &offered[index];
                let key = key(origin, Some(origin.kind), by_place, by_order);
                waiting.entry(key).or_default().push_back(index);
            }
            for &index in unpaired {
                let origin = &wanted[index];
                // If neither its position nor its order matches, it is more likely new than moved.
                let is_a_guess = !by_place && !by_order && origin.id == Id::None;
                // The game can spawn a similar entity at any time, but rarely at the same position.
                let needs_place = origin.late && origin.id == Id::None;
                if pairs[index].is_none()
                    && (by_place || !needs_place)
                    && !(is_a_guess && origin.fate != Status::Alive)
                    && let Some(found) = waiting
                        .get_mut(&key(origin, kinds[origin.kind], by_place, by_order))
                        .and_then(VecDeque::pop_front)
                {
                    (pairs[index], taken[found]) = (Some(found), true);
                    parents.push((Some(index), Some(found)));
                }
            }
        }
    }
    pairs
}

type Key<'a> = (&'a Scope, &'a Id, Option<(usize, bool)>, [u32; 2], usize);

fn key(origin: &Origin, kind: Option<usize>, by_place: bool, by_order: bool) -> Key<'_> {
    let scope = match (&origin.scope, &origin.id) {
        // A load spawns a level that outlived its scene into no scene.
        (Scope::Earlier(_), Id::Given(..)) => &Scope::Startup,
        (scope, _) => scope,
    };
    (
        scope,
        &origin.id,
        (kind.filter(|_| origin.id == Id::None)).map(|kind| (kind, origin.late)),
        (origin.at).map(|at| if by_place { at.to_bits() } else { 0 }),
        if by_order { origin.nth } else { 0 },
    )
}

fn families(origins: &[Origin]) -> FxHashMap<Option<usize>, Vec<usize>> {
    let mut families = FxHashMap::<_, Vec<_>>::default();
    for (index, origin) in origins.iter().enumerate() {
        families.entry(origin.parent).or_default().push(index);
    }
    families
}

/// For each wanted component set, the equal offered one, or else the closest one that a release may
/// have changed it into.
fn pair_kinds(
    types: &Types,
    wanted: &[ComponentSet],
    offered: &[ComponentSet],
) -> Vec<Option<usize>> {
    let pair = |kind: &ComponentSet| {
        let new = (0..offered.len()).filter(|&index| !wanted.contains(&offered[index]));
        let alike = new.filter(|&index| are_alike(types, kind, &offered[index]));
        let closest = || alike.min_by_key(|&it| kind.symmetric_difference(&offered[it]).count());
        let same = offered.iter().position(|other| other == kind);
        same.or_else(closest)
    };
    wanted.iter().map(pair).collect()
}

/// Whether one entity could have had both sets of components. The game's own count for most, since
/// a hero and an enemy may well share all of the engine's.
fn are_alike(types: &Types, a: &ComponentSet, b: &ComponentSet) -> bool {
    let is_own = |name: &&String| !types.components.get(*name).is_some_and(|it| it.is_built_in);
    let [own_a, own_b] = [a, b].map(|kind| kind.iter().filter(is_own).count());
    let shared = a.intersection(b).filter(is_own).count();
    if a.contains("Saved") != b.contains("Saved") {
        a.symmetric_difference(b).count() == 1
    } else if own_a + own_b == 0 {
        a.is_subset(b) || b.is_subset(a)
    } else {
        shared > 0 && (shared == own_a.min(own_b) || 2 * shared >= own_a + own_b - shared)
    }
}

/// What an entity is matched by when its origin gives no match.
pub(super) struct Signature {
    pub(super) name: Option<String>,
    pub(super) kind: ComponentSet,
    pub(super) at: Vec2,
}

/// The pairs of indices into `wanted` and `offered` that share a name which is unique on both sides.
pub(super) fn by_name(wanted: &[&Signature], offered: &[&Signature]) -> Vec<(usize, usize)> {
    let [wanted, offered] = [wanted, offered].map(|all| {
        let named = (0..).zip(all);
        crate::name::unique_among(named.filter_map(|(index, it)| Some((index, it.name.clone()?))))
    });
    let pairs = wanted.iter();
    (pairs.filter_map(|(name, &index)| Some((index, *offered.get(name)?)))).collect()
}

/// The pairs of indices into `wanted` and `offered` that have the same components, or else similar
/// ones. Entities at the same position are paired first, and then the nearest.
pub(super) fn by_kind(
    types: &Types,
    wanted: &[&Signature],
    offered: &[&Signature],
) -> Vec<(usize, usize)> {
    let (mut unpaired, mut available) = (by_kinds(wanted), by_kinds(offered));
    let mut pairs = Vec::new();
    for is_exact in [true, false] {
        for (kind, unpaired) in &mut unpaired {
            for (other, available) in &mut available {
                if kind == other || !is_exact && are_alike(types, kind, other) {
                    let sides = [(wanted, &mut *unpaired), (offered, &mut *available)];
                    pair_by_position(sides, &mut pairs);
                }
            }
        }
    }
    pairs
}

fn by_kinds<'a>(all: &[&'a Signature]) -> BTreeMap<&'a ComponentSet, VecDeque<usize>> {
    let mut groups = BTreeMap::<_, VecDeque<_>>::new();
    for (index, signature) in all.iter().enumerate() {
        groups.entry(&signature.kind).or_default().push_back(index);
    }
    groups
}

/// Moves the places that it pairs from the two queues to `pairs`.
fn pair_by_position(
    [(wanted, unpaired), (offered, available)]: [(&[&Signature], &mut VecDeque<usize>); 2],
    pairs: &mut Vec<(usize, usize)>,
) {
    let bits = |signature: &Signature| signature.at.to_array().map(f32::to_bits);
    let mut waiting = FxHashMap::<_, VecDeque<_>>::default();
    for index in available.drain(..) {
        let here = waiting.entry(bits(offered[index]));
        here.or_default().push_back(index);
    }
    unpaired.retain(|&index| {
        let here = waiting.get_mut(&bits(wanted[index]));
        let found = here.and_then(VecDeque::pop_front);
        pairs.extend(found.map(|found| (index, found)));
        found.is_none()
    });
    available.extend(waiting.into_values().flatten());
    available.make_contiguous().sort_unstable();
    unpaired.retain(|&index| {
        let distance = |place: usize| offered[available[place]].at.distance(wanted[index].at);
        let nearest = (0..available.len().min(NEAREST_AMONG))
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let found = nearest.and_then(|place| available.remove(place));
        pairs.extend(found.map(|found| (index, found)));
        found.is_none()
    });
}
