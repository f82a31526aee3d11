//! Runs jobs on several threads. A job is about [`ROWS_PER_JOB`] rows of light work.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

/// Few enough to stay in a core's second-level cache.
pub const ROWS_PER_JOB: usize = 8192;
/// More threads than this only queue for memory.
const MAX_WORKERS: usize = 8;
/// Waking a thread takes about as long as doing one job.
const JOBS_PER_WORKER: usize = 2;

fn worth_waking(jobs: usize) -> usize {
    match jobs / JOBS_PER_WORKER {
        0 | 1 => 1,
        wanted => wanted
            .min(MAX_WORKERS)
            .min(rayon_core::current_num_threads()),
    }
}

/// Returns scratch space from `pool` for each thread that is worth waking for `jobs` jobs.
pub fn workers<Scratch: Default>(pool: &mut Vec<Scratch>, jobs: usize) -> &mut [Scratch] {
    let count = worth_waking(jobs);
    pool.resize_with(count.max(pool.len()), Scratch::default);
    &mut pool[..count]
}

/// Does jobs that need no scratch space, and that have so many rows in all.
pub fn run<Job>(rows: usize, jobs: impl Iterator<Item = Job> + Send, work: impl Fn(Job) + Sync) {
    let workers = &mut [(); MAX_WORKERS][..worth_waking(rows / ROWS_PER_JOB)];
    run_with(workers, jobs, |(), job| work(job));
}

/// Does every job, each with the scratch space of whichever worker is free.
pub fn run_with<Scratch: Send, Job>(
    workers: &mut [Scratch],
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(&mut Scratch, Job) + Sync,
) {
    let (count, queue) = (workers.len(), Mutex::new((workers.iter_mut(), jobs)));
    let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    on_threads(count, &|| {
        let Some(scratch) = queue().0.next() else {
            return;
        };
        std::iter::from_fn(|| queue().1.next()).for_each(|job| work(scratch, job));
    });
}

fn on_threads(count: usize, run: &(dyn Fn() + Sync)) {
    struct Busy<'a>(&'a AtomicUsize);

    impl Drop for Busy<'_> {
        fn drop(&mut self) {
            self.0.fetch_sub(1, Ordering::Relaxed);
        }
    }

    if count < 2 {
        return run();
    }
    let busy = AtomicUsize::new(0);
    rayon_core::in_place_scope(|scope| {
        for _ in 1..count {
            scope.spawn(|_| {
                busy.fetch_add(1, Ordering::Relaxed);
                let _busy = Busy(&busy);
                run();
            });
        }
        // The caller works too: it is already awake, and its cache is warm.
        run();
        // The others have at most a job left, which takes less time than to sleep and be woken.
        while busy.load(Ordering::Relaxed) > 0 {
            std::thread::yield_now();
        }
    });
}
