use crate::support::*;
use njin_schedule::Phase;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes unchanged to the system allocator.
#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn allocations(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn a_steady_frame_with_events_and_timings_allocates_nothing() {
    let mut schedule = schedule(|systems| {
        let send = systems.add(Phase::Update, |game| {
            for number in 0..100_u32 {
                game.events.enqueue(number);
                game.events.enqueue("unheard");
            }
        });
        send.in_scene("play").run_if(|_| true);
        systems.on_event(|game, &number: &u32| game.events.trigger([number; 8]));
        systems.on_event(|_, _: &[u32; 8]| {});
    });
    schedule.set_timings_enabled(true);
    let mut game = Game::default();
    let mut frame = || {
        schedule.set_scenes(Some("play"), &[]);
        for phase in Phase::ALL {
            schedule.run_phase(phase, &mut game).unwrap();
        }
        schedule.deliver_events(&mut game).unwrap();
    };
    assert_ne!(allocations(&mut frame), 0);
    assert_eq!(allocations(|| (0..10).for_each(|_| frame())), 0);
    assert_eq!(schedule.timings().last().unwrap().calls(), 1100);
}
