//! Finds the enemies near a point without looking at all of them.

use crate::{PLAY, enemies::Enemy};
use njin::{ecs::Spawned, prelude::*};

/// How far apart enemies keep.
pub(crate) const SPACING: f32 = 9.0;
const CELL: f32 = 2.0 * SPACING;
/// The grid wraps around after N cells, so it serves a world of any size.
const SIDE: i32 = 64;

/// Where every enemy was at the start of the tick, by the cell of a coarse grid. Each cell lists its
/// enemies oldest first, an order that a load keeps.
#[derive(Clone)]
pub(crate) struct Crowd {
    cells: Vec<Vec<(u64, Entity, Vec2)>>,
    pub(crate) size: usize,
}

impl Crowd {
    fn index(x: i32, y: i32) -> usize {
        ((y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))) as usize
    }

    fn cell(coordinate: f32) -> i32 {
        (coordinate / CELL).floor() as i32
    }

    /// Calls `visit` with each enemy within `radius` of `center`, and its offset from there.
    pub(crate) fn around(&self, center: Vec2, radius: f32, mut visit: impl FnMut(Entity, Vec2)) {
        for y in Self::cell(center.y - radius)..Self::cell(center.y + radius) + 1 {
            for x in Self::cell(center.x - radius)..Self::cell(center.x + radius) + 1 {
                for &(_, enemy, position) in &self.cells[Self::index(x, y)] {
                    let (x, y) = (position.x - center.x, position.y - center.y);
                    if x * x + y * y < radius * radius {
                        visit(enemy, vec2(x, y));
                    }
                }
            }
        }
    }

    /// The offset of the nearest enemy within `radius`.
    pub(crate) fn nearest(&self, center: Vec2, radius: f32) -> Option<Vec2> {
        let mut nearest = None::<Vec2>;
        self.around(center, radius, |_, offset| {
            if nearest.is_none_or(|best| offset.length_squared() < best.length_squared()) {
                nearest = Some(offset);
            }
        });
        nearest
    }
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.snapshot_state::<Crowd>();
    systems.on_enter(PLAY, |ctx: &mut Context| {
        let cells = vec![Vec::new(); (SIDE * SIDE) as usize];
        ctx.state.insert_scoped(Crowd { cells, size: 0 });
    });
    systems.add(Phase::FixedUpdate, gather).in_scene(PLAY);
}

fn gather(ctx: &mut Context) {
    let crowd = ctx.state.get_mut::<Crowd>();
    crowd.cells.iter_mut().for_each(Vec::clear);
    crowd.size = 0;
    for (age, enemy, at) in ctx
        .world
        .query_filtered::<(&Spawned, Entity, &Transform), With<Enemy>>()
    {
        let index = Crowd::index(Crowd::cell(at.position.x), Crowd::cell(at.position.y));
        let cell = &mut crowd.cells[index];
        let place = cell.partition_point(|(other, ..)| *other < age.order());
        cell.insert(place, (age.order(), enemy, at.position));
        crowd.size += 1;
    }
}
