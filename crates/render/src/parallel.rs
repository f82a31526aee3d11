//! Shares jobs among threads without allocating.

use std::sync::{Mutex, PoisonError};

/// More threads than this only queue for memory.
const MAX_WORKERS: usize = 8;

/// The scratch space, from `pool`, of as many threads as are worth waking for so many jobs.
pub(crate) fn workers<Scratch: Default>(pool: &mut Vec<Scratch>, jobs: usize) -> &mut [Scratch] {
    let count = match jobs {
        0 | 1 => 1,
        _ => jobs.min(MAX_WORKERS).min(rayon_core::current_num_threads()),
    };
    pool.resize_with(count.max(pool.len()), Scratch::default);
    &mut pool[..count]
}

/// Does every job, each with the scratch space of whichever worker is free.
pub(crate) fn share<Scratch: Send, Job>(
    workers: &mut [Scratch],
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(&mut Scratch, Job) + Sync,
) {
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    fork(workers, &|scratch| {
        std::iter::from_fn(next).for_each(|job| work(scratch, job))
    });
}

fn fork<Scratch: Send>(workers: &mut [Scratch], run: &(dyn Fn(&mut Scratch) + Sync)) {
    if workers.len() > 1 {
        let (left, right) = workers.split_at_mut(workers.len() / 2);
        rayon_core::join(|| fork(left, run), || fork(right, run));
    } else {
        workers.iter_mut().for_each(run);
    }
}
