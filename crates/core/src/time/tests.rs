use super::*;
use proptest::{prelude::*, test_runner::RngSeed};

fn ticks_in(time: &mut Time, length: FrameLength) -> u64 {
    time.advance(length);
    std::iter::from_fn(|| time.next_tick().then_some(1)).sum()
}

fn millis(count: u64) -> FrameLength {
    FrameLength::Real(Duration::from_millis(count))
}

#[test]
fn delta_is_the_frame_length_capped_and_scaled() {
    let mut time = Time::default();
    assert_eq!(time.delta(), 0.0);
    time.set_scale(0.5);
    time.advance(millis(2000));
    assert_eq!(
        (time.delta(), time.delta_real(), time.elapsed()),
        (0.125, 2.0, 2.0)
    );
}

#[test]
fn time_does_not_drift() {
    let mut time = Time::default();
    let mut total = Duration::ZERO;
    for _ in 0..216_000 {
        assert_eq!(ticks_in(&mut time, FrameLength::Tick), 1);
        total += time.frame_duration();
    }
    assert_eq!((time.elapsed(), time.alpha()), (3600.0, 0.0));
    assert_eq!(total, Duration::from_secs(3600));
}

#[test]
fn fifty_milliseconds_are_exactly_three_ticks_of_one_tick_each() {
    let mut time = Time::default();
    time.advance(millis(50));
    for _ in 0..3 {
        assert!(time.next_tick());
        assert_eq!(time.delta(), 1.0 / 60.0);
    }
    assert!(!time.next_tick());
    assert_eq!((time.delta(), time.alpha()), (0.05, 0.0));
}

#[test]
fn at_most_eight_ticks_run_and_surplus_whole_ticks_are_dropped() {
    let mut time = Time::default();
    assert_eq!(ticks_in(&mut time, millis(225)), 8);
    assert_eq!(time.alpha(), 0.5);
    assert_eq!(ticks_in(&mut time, millis(3_600_000)), 8);
    assert_eq!(ticks_in(&mut time, FrameLength::Tick), 1);
}

#[test]
fn pause_and_scale_apply_from_the_next_frame() {
    let mut time = Time::default();
    time.advance(millis(50));
    time.set_paused(true);
    time.set_scale(2.0);
    assert_eq!(time.delta(), 0.05);
    assert!(time.next_tick());
    assert_eq!(ticks_in(&mut time, millis(1000)), 0);
    assert_eq!((time.delta(), time.delta_real()), (0.0, 1.0));
    time.set_paused(false);
    assert_eq!(ticks_in(&mut time, millis(50)), 6, "no burst on resume");
}

#[test]
fn hit_stop_freezes_real_seconds_apart_from_pause_and_the_longer_request_wins() {
    let mut time = Time::default();
    time.hit_stop(0.1);
    time.hit_stop(0.05);
    assert_eq!(
        [50, 50, 50].map(|ms| ticks_in(&mut time, millis(ms))),
        [0, 0, 3]
    );
    time.hit_stop(0.05);
    time.set_paused(true);
    assert_eq!(ticks_in(&mut time, millis(100)), 0);
    assert!(time.is_paused());
}

#[test]
fn senseless_scales_stop_time_or_are_capped() {
    let mut time = Time::default();
    for (scale, ticks) in [(f32::NAN, 0), (-1.0, 0), (f32::INFINITY, 8)] {
        time.set_scale(scale);
        assert_eq!(ticks_in(&mut time, millis(50)), ticks);
        assert!(time.delta().is_finite());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn ticks_depend_on_total_time_and_not_on_how_it_is_cut(
        rate in 1_u32..=240,
        frames in prop::collection::vec(0_u64..30_000_000, 0..200),
    ) {
        let mut time = Time::new(rate);
        let (mut ticks, mut nanos) = (0, 0);
        for frame in frames {
            ticks += ticks_in(&mut time, FrameLength::Real(Duration::from_nanos(frame)));
            nanos += frame;
            prop_assert_eq!(ticks, nanos * u64::from(rate) / 1_000_000_000);
            prop_assert!((0.0..1.0).contains(&time.alpha()));
        }
    }
}
