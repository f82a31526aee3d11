//! Interleaves a few parts that are each in order, such as the tables of parents and of their children.

use super::{Chunk, sorter::Output};
use crate::instance::{Instance, needs_full_shader};
use crate::material::{Material, Run};
use crate::order::layer_of;
use std::ops::Range;

/// With more, a radix sort is quicker.
const MAX_PARTS: usize = 4;

type Part<'a> = (&'a Chunk, Range<usize>);

/// Whether these parts, none of which is empty, are few, in order, and make one run.
pub(super) fn suits<'a>(mut parts: impl Iterator<Item = Part<'a>> + Clone) -> bool {
    let mut layers = parts.clone().flat_map(|(chunk, part)| {
        [part.start, part.end - 1].map(|row| layer_of(chunk.columns.majors[row]))
    });
    parts.clone().all(|(chunk, _)| chunk.is_simple())
        && layers
            .next()
            .is_some_and(|first| layers.all(|it| it == first))
        && parts.nth(MAX_PARTS).is_none()
}

pub(super) fn write<'a>(
    parts: impl Iterator<Item = Part<'a>>,
    start: usize,
    out: Output,
    runs: &mut Vec<Run>,
) {
    let mut rests: [(&[u64], &[u32], &[Instance]); MAX_PARTS] = Default::default();
    let (mut flags, mut layer) = (0, 0);
    for (rest, (chunk, part)) in rests.iter_mut().zip(parts) {
        let all = &chunk.columns;
        *rest = (
            &all.majors[part.clone()],
            &all.minors[part.clone()],
            &all.instances[part],
        );
        (flags, layer) = (flags | chunk.flags, layer_of(rest.0[0]));
    }
    let full = needs_full_shader(flags);
    runs.push(Run::new(start, out.len(), layer, Material::DEFAULT, full));
    // The lowest bits hold the part, so that ties go to the earlier one.
    let head = |part: usize, row: usize| match rests[part].0.get(row).zip(rests[part].1.get(row)) {
        Some((&major, &minor)) => u128::from(major) << 64 | u128::from(minor) << 32 | part as u128,
        None => u128::MAX,
    };
    let mut rows = [0; MAX_PARTS];
    let mut heads: [_; MAX_PARTS] = std::array::from_fn(|part| head(part, 0));
    for slot in out {
        let part = heads.into_iter().fold(u128::MAX, u128::min) as usize % MAX_PARTS;
        slot.write(bytemuck::cast(rests[part].2[rows[part]]));
        rows[part] += 1;
        heads[part] = head(part, rows[part]);
    }
}
