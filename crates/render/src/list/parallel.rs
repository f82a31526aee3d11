//! Runs jobs on several threads. A job is about one chunk's work.

use std::sync::{Mutex, PoisonError};

/// More threads than this only queue for memory.
const MAX_WORKERS: usize = 8;
/// Waking a thread takes about as long as doing one job.
const JOBS_PER_WORKER: usize = 2;

/// Returns scratch space from `pool` for each thread that is worth waking for `jobs` jobs.
pub(crate) fn workers<Scratch: Default>(pool: &mut Vec<Scratch>, jobs: usize) -> &mut [Scratch] {
    let count = match jobs / JOBS_PER_WORKER {
        0 | 1 => 1,
        wanted => wanted
            .min(MAX_WORKERS)
            .min(rayon_core::current_num_threads()),
    };
    pool.resize_with(count.max(pool.len()), Scratch::default);
    &mut pool[..count]
}

/// Does every job, each with the scratch space of whichever worker is free.
pub(crate) fn run_jobs<Scratch: Send, Job>(
    workers: &mut [Scratch],
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(&mut Scratch, Job) + Sync,
) {
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let run = |scratch: &mut Scratch| std::iter::from_fn(next).for_each(|job| work(scratch, job));
    match workers {
        [] => {}
        [own] => run(own),
        // The caller works too: it is already awake, and its cache is warm.
        [own, others @ ..] => rayon_core::in_place_scope(|scope| {
            others
                .iter_mut()
                .for_each(|scratch| scope.spawn(|_| run(scratch)));
            run(own);
        }),
    }
}
