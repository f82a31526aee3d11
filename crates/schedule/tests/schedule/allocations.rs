use crate::support::*;
use allocation_counter::measure;
use njin_schedule::Phase;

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
    assert_ne!(measure(&mut frame).count_total, 0);
    assert_eq!(measure(|| (0..10).for_each(|_| frame())).count_total, 0);
    assert_eq!(schedule.timings().last().unwrap().calls(), 1100);
}
