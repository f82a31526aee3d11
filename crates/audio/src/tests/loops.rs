use super::*;
use njin_core::math;

/// The frame of the file that is due, `frame` frames after the start.
fn looped(frame: usize, start: usize, end: usize) -> usize {
    if frame < end {
        frame
    } else {
        start + (frame - end) % (end - start)
    }
}

#[test]
fn a_loop_region_follows_its_intro_and_repeats_sample_for_sample_in_any_format() {
    for (format, bytes, _) in fixtures() {
        let decoded = SoundData::decode(&bytes).unwrap().frames;
        for (start, end) in [(0, 1001), (30_007, 41_000), (40_001, SECOND), (777, 778)] {
            let region = start as f64 / 48_000.0..end as f64 / 48_000.0;
            // A late start is what a device that comes back makes.
            for (is_music, late) in [(false, 0), (true, 0), (false, 3700), (true, 3700)] {
                let mut audio = Audio::offline(Sounds::new());
                let play = Play::new().loop_region(region.clone());
                let voice = play_as(is_music, &mut audio, &bytes, play);
                audio.update(ms(late));
                audio.start_capture();
                let error = worst_error(&run_ms(&mut audio, 1400), |frame| {
                    decoded[looped(frame + 48 * late as usize, start, end)]
                });
                assert!(
                    error < 1e-5,
                    "{format} {region:?} {is_music} {late}: {error}"
                );
                assert!(audio.is_playing(voice));
            }
        }
    }
}

#[test]
fn a_region_too_long_to_keep_is_streamed_again_with_no_gap() {
    let level = |frame| frame as f32 / 400_000.0;
    let bytes = wav(RATE, 1, &(0..7 * SECOND).map(level).collect::<Vec<_>>());
    let mut audio = capturing();
    play_as(true, &mut audio, &bytes, Play::new().loop_region(0.5..6.5));
    let expected = |frame| [level(looped(frame, 24_000, 312_000)); 2];
    assert_eq!(worst_error(&run_ms(&mut audio, 13_000), expected), 0.0);
}

#[test]
fn a_join_is_smooth_at_any_pitch() {
    let (_, bytes, _) = &fixtures()[0];
    for is_music in [false, true] {
        let mut audio = capturing();
        let play = Play::new().loop_region(0.013..0.033).pitch(0.75);
        play_as(is_music, &mut audio, bytes, play);
        let expected = |frame: usize| {
            let time = 0.75 * (frame + 4) as f64 / 48_000.0;
            [300.0, 500.0].map(|hertz| (0.5 * math::sin(TAU * hertz * time)) as f32)
        };
        assert!(worst_error(&run_ms(&mut audio, 200)[4..], expected) < 1e-4);
    }
}

#[test]
fn a_region_stops_at_the_end_of_the_audio_and_an_empty_one_warns_and_repeats_the_whole() {
    let cases = [
        (0.5, 9.0, 24_000, 0),
        (0.5, 0.2, 0, 1),
        (3.0, 4.0, 0, 1),
        (f64::NAN, f64::NAN, 0, 1),
    ];
    for (from, to, start, warnings) in cases {
        let mut audio = capturing();
        let play = Play::new().loop_region(from..to);
        let start_it = || _ = play_as(true, &mut audio, &ramp_wav(), play);
        assert_eq!(device::count_warnings(start_it), warnings);
        let expected = |frame| ramp(looped(frame, start, SECOND));
        assert_eq!(worst_error(&run_ms(&mut audio, 1100), expected), 0.0);
    }
}
