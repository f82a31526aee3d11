//! Interleaves a few parts that are each in order, such as the tables of parents and of their children.

use super::{Chunk, sorter::Output};
use crate::instance::{Instance, needs_full_shader};
use crate::material::{Material, Run};
use crate::order::layer_of;
use std::ops::Range;

/// With more, a radix sort is quicker.
const MAX_PARTS: usize = 4;

type Part<'a> = (&'a Chunk, Range<usize>);

/// Whether these parts, none of which is empty, are few, in order by their major words alone, and make
/// one run.
pub(super) fn suits<'a>(mut parts: impl Iterator<Item = Part<'a>> + Clone) -> bool {
    let mut layers = parts.clone().flat_map(|(chunk, part)| {
        [part.start, part.end - 1].map(|row| layer_of(chunk.columns.majors[row]))
    });
    let has_minors = |(chunk, part): Part| {
        chunk.columns.minors[part]
            .iter()
            .fold(0, |all, it| all | it)
            != 0
    };
    parts.clone().nth(MAX_PARTS).is_none()
        && parts.clone().all(|(chunk, _)| chunk.is_simple())
        && layers
            .next()
            .is_some_and(|first| layers.all(|it| it == first))
        && !parts.any(has_minors)
}

pub(super) fn write<'a>(
    parts: impl Iterator<Item = Part<'a>>,
    start: usize,
    out: Output,
    runs: &mut Vec<Run>,
) {
    let mut rests: [(&[u64], &[Instance]); MAX_PARTS] = Default::default();
    let (mut flags, mut layer) = (0, 0);
    for (rest, (chunk, part)) in rests.iter_mut().zip(parts) {
        *rest = (
            &chunk.columns.majors[part.clone()],
            &chunk.columns.instances[part],
        );
        (flags, layer) = (flags | chunk.flags, layer_of(rest.0[0]));
    }
    let full = needs_full_shader(flags);
    runs.push(Run::new(start, out.len(), layer, Material::DEFAULT, full));
    // The part takes the room of the layer, so that ties go to the earlier one.
    let key = |major: u64, part: usize| major << 16 | part as u64;
    let head = |majors: &[u64], part| majors.first().map_or(u64::MAX, |&it| key(it, part));
    let mut heads: [_; MAX_PARTS] = std::array::from_fn(|part| head(rests[part].0, part));
    let mut slots = out.into_iter();
    while let Some(least) = heads.into_iter().min().filter(|&it| it != u64::MAX) {
        let part = least as usize % MAX_PARTS;
        let others = heads.map(|head| if head == least { u64::MAX } else { head });
        let (limit, (majors, instances)) =
            (others.into_iter().fold(u64::MAX, u64::min), rests[part]);
        let rows = majors.iter().zip(instances);
        let rows = rows.take_while(|(major, _)| key(**major, part) < limit);
        let mut taken = 0;
        for ((_, instance), slot) in rows.zip(&mut slots) {
            slot.write(bytemuck::cast(*instance));
            taken += 1;
        }
        rests[part] = (&majors[taken..], &instances[taken..]);
        heads[part] = head(rests[part].0, part);
    }
}
