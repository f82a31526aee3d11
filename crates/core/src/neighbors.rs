use glam::{IVec2, Vec2};

/// The grid has this many cells each way, and then wraps around, so it serves a world of any size.
const SIDE: i32 = 64;

/// Finds the things near a point without looking at all of them. Fill it anew in each tick.
///
/// Things that share a cell are visited in the order in which they were added. To get the same
/// results after a load, add entities oldest first.
///
/// ```
/// # use njin_core::{Neighbors, vec2};
/// let mut bats = Neighbors::new(32.0);
/// bats.fill([("near", vec2(10.0, 0.0)), ("far", vec2(500.0, 0.0))]);
/// assert_eq!(bats.nearest(vec2(0.0, 0.0), 50.0), Some(("near", vec2(10.0, 0.0))));
/// assert_eq!(bats.within(vec2(0.0, 0.0), 1000.0).count(), 2);
/// ```
#[derive(Clone, Debug)]
pub struct Neighbors<T> {
    cell_size: f32,
    /// Cell by cell.
    items: Vec<(T, Vec2)>,
    /// Where each cell's items start, and then where the last one's end.
    starts: Vec<u32>,
    added: Vec<(T, Vec2)>,
}

impl<T: Copy> Neighbors<T> {
    /// An empty one. It is quickest with cells about twice as wide as the usual radius of a search.
    pub fn new(cell_size: f32) -> Self {
        Self {
            cell_size: if cell_size > 0.0 { cell_size } else { 1.0 },
            items: Vec::new(),
            starts: vec![0; (SIDE * SIDE) as usize + 1],
            added: Vec::new(),
        }
    }

    /// Replaces all its things with these, each at its position.
    pub fn fill(&mut self, things: impl IntoIterator<Item = (T, Vec2)>) {
        self.added.clear();
        self.added.extend(things);
        self.items.clone_from(&self.added);
        self.starts.fill(0);
        let size = self.cell_size;
        let cell_of = |position: Vec2| index((position / size).floor().as_ivec2());
        self.added
            .iter()
            .for_each(|it| self.starts[cell_of(it.1)] += 1);
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }
        for &item in self.added.iter().rev() {
            let start = &mut self.starts[cell_of(item.1)];
            *start -= 1;
            self.items[*start as usize] = item;
        }
    }

    /// How many things it holds.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Each thing that is less than `radius` from `center`, with its offset from there.
    pub fn within(&self, center: Vec2, radius: f32) -> impl Iterator<Item = (T, Vec2)> {
        let cell_of = |position: Vec2| (position / self.cell_size).floor().as_ivec2();
        let first = cell_of(center - radius);
        // A wide search would come round to the same cells again.
        let last = cell_of(center + radius).min(first.saturating_add(IVec2::splat(SIDE - 1)));
        let row = move |y| (first.x..=last.x).map(move |x| index(IVec2::new(x, y)));
        let cells = (first.y..=last.y).flat_map(row);
        let near = cells
            .flat_map(|at| &self.items[self.starts[at] as usize..self.starts[at + 1] as usize]);
        let offsets = near.map(move |&(thing, position)| (thing, position - center));
        offsets.filter(move |(_, offset)| offset.length_squared() < radius * radius.max(0.0))
    }

    /// The nearest thing that is less than `radius` from `center`, with its offset from there.
    pub fn nearest(&self, center: Vec2, radius: f32) -> Option<(T, Vec2)> {
        let near = self.within(center, radius);
        near.min_by(|a, b| a.1.length_squared().total_cmp(&b.1.length_squared()))
    }
}

fn index(cell: IVec2) -> usize {
    ((cell.y & (SIDE - 1)) * SIDE + (cell.x & (SIDE - 1))) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn it_finds_what_a_search_of_everything_finds_and_each_thing_once() {
        let mut rng = Rng::new(3);
        let mut point = || Vec2::new(rng.range(-2000.0..2000.0), rng.range(-2000.0..2000.0));
        let mut things: Vec<_> = (0..2000).map(|number| (number, point())).collect();
        things.push((2000, Vec2::NAN));
        let mut neighbors = Neighbors::new(16.0);
        neighbors.fill(things.iter().copied());
        for radius in [-5.0, 0.0, 40.0, 300.0, 5000.0, f32::INFINITY, f32::NAN] {
            let center = point();
            let mut found: Vec<_> = neighbors.within(center, radius).map(|it| it.0).collect();
            found.sort_unstable();
            let near = things.iter().filter(|it| it.1.distance(center) < radius);
            assert!(near.map(|it| it.0).eq(found), "{radius}");
        }
    }
}
