use super::{
    device::{Driver, count_warnings, fake_card, pull, wait_until},
    *,
};
use crate::device::{Card, Device};
use cpal::ErrorKind;
use std::sync::{
    Arc, Mutex,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

/// Where a test plugs sound cards in.
#[derive(Default)]
struct Socket {
    device: Mutex<Option<Card>>,
    attempts: AtomicUsize,
}

impl Socket {
    fn plug_in(&self) -> Driver {
        let (device, driver) = fake_card();
        *self.device.lock().unwrap() = Some(device);
        driver
    }

    fn audio(self: &Arc<Self>) -> Audio {
        self.audio_retrying_every(ms(1))
    }

    fn audio_retrying_every(self: &Arc<Self>, retry: Duration) -> Audio {
        let socket = self.clone();
        let open = move || {
            socket.attempts.fetch_add(1, Relaxed);
            socket.device.lock().unwrap().take().ok_or_else(String::new)
        };
        Audio::new(Sounds::new(), Some(Box::new(Device::new(open, retry))))
    }

    fn wait_for_attempts(&self, more: usize) {
        let goal = self.attempts.load(Relaxed) + more;
        wait_until(|| self.attempts.load(Relaxed) >= goal);
    }
}

impl Driver {
    fn unplug(&self) {
        self.pulse.failed(ErrorKind::DeviceNotAvailable);
    }

    /// The first sample that it plays, with the game's clock held still.
    fn first_heard(&mut self, audio: &mut Audio) -> f32 {
        let mut heard = 0.0;
        wait_until(|| {
            audio.update(Duration::ZERO);
            heard = pull(self, 1)[0][0];
            heard != 0.0
        });
        heard
    }
}

#[test]
fn music_and_loops_carry_on_from_where_they_have_got_to_when_the_device_comes_back() {
    for is_music in [false, true] {
        let socket = Arc::new(Socket::default());
        let mut card = socket.plug_in();
        let mut audio = socket.audio();
        let play = Play::new().loop_region(0.5..).pitch(2.0);
        let voice = play_as(is_music, &mut audio, &ramp_wav(), play);
        card.first_heard(&mut audio);

        card.unplug();
        let warnings = count_warnings(|| {
            audio.update(ms(100));
            // What ends in the meantime is never heard, and what changes is.
            audio.play(flat_sound(&audio, 0.1, 50));
            audio.set_volume(voice, 0.5);
            socket.wait_for_attempts(5);
            audio.update(ms(1000));
            // 2.2 s of audio have gone by: the intro, three passes, and 0.2 s of a fourth.
            let heard = socket.plug_in().first_heard(&mut audio);
            assert!((heard - 0.7 * 0.5).abs() < 1e-6, "{heard}");
        });
        assert_eq!(warnings, 0, "a short break needs none");
    }
}

#[test]
fn a_device_that_first_appears_after_the_start_is_used() {
    let socket = Arc::new(Socket::default());
    let warnings = count_warnings(|| {
        let mut audio = socket.audio();
        let voice = play_as(false, &mut audio, &ramp_wav(), Play::new().fade_in(0.5));
        socket.wait_for_attempts(5);
        audio.update(ms(250));
        assert_eq!(socket.plug_in().first_heard(&mut audio), 0.25 * 0.5);
        assert!(audio.is_playing(voice));
    });
    assert_eq!(warnings, 1);
}

#[test]
fn a_device_that_stops_pulling_without_a_word_is_replaced_but_not_for_one_long_frame() {
    let socket = Arc::new(Socket::default());
    let mut card = socket.plug_in();
    let mut audio = socket.audio();
    audio.play_with(flat_sound(&audio, 0.5, 50), Play::new().looping());
    let warnings = count_warnings(|| {
        for _ in 0..20 {
            audio.update(ms(60_000));
            assert_eq!(pull(&mut card, 1), [[0.5; 2]]);
        }
    });
    assert_eq!(warnings, 0);
    assert_eq!(count_warnings(|| _ = run(&mut audio, 400)), 1);
    assert_eq!(socket.plug_in().first_heard(&mut audio), 0.5);
}

#[test]
fn a_loose_plug_warns_once_and_a_later_loss_warns_again() {
    let socket = Arc::new(Socket::default());
    let mut card = socket.plug_in();
    let mut audio = socket.audio();
    audio.play_with(flat_sound(&audio, 0.5, 50), Play::new().looping());
    for (lasts, warnings) in [(100, 1), (100, 0), (100, 0), (10_000, 1)] {
        let replug = || {
            audio.update(ms(lasts));
            card.unplug();
            run(&mut audio, 200);
            card = socket.plug_in();
            card.first_heard(&mut audio);
        };
        assert_eq!(count_warnings(replug), warnings);
    }
}

#[test]
fn a_slow_attempt_stalls_no_frame_and_the_search_ends_with_the_game() {
    let socket = Arc::new(Socket::default());
    let mut audio = socket.audio();
    let voice = audio.play(flat_sound(&audio, 0.5, 100));
    // No attempt can finish while this is held.
    let held = socket.device.lock().unwrap();
    wait_until(|| socket.attempts.load(Relaxed) >= 2);
    run(&mut audio, 10);
    assert!(!audio.is_playing(voice));
    let allocated = allocation_counter::measure(|| _ = run(&mut audio, 600));
    assert_eq!(allocated.count_total, 0);
    drop(audio);
    drop(held);
    wait_until(|| Arc::strong_count(&socket) == 1);
}

#[test]
fn a_change_of_output_is_followed_at_once_and_without_a_warning() {
    let socket = Arc::new(Socket::default());
    let mut card = socket.plug_in();
    // Any wait before an attempt would outlast the test.
    let mut audio = socket.audio_retrying_every(Duration::from_secs(86_400));
    audio.play_with(flat_sound(&audio, 0.5, 50), Play::new().looping());
    let warnings = count_warnings(|| {
        for _ in 0..3 {
            assert_eq!(card.first_heard(&mut audio), 0.5);
            audio.update(TICK);
            let next = socket.plug_in();
            card.pulse.failed(ErrorKind::StreamInvalidated);
            card = next;
        }
    });
    assert_eq!(warnings, 0);
}

#[test]
fn a_burst_of_errors_keeps_the_card_but_one_for_every_write_does_not() {
    let socket = Arc::new(Socket::default());
    let mut card = socket.plug_in();
    let mut audio = socket.audio();
    let mut play = |ticks, errors, kind| {
        count_warnings(|| {
            for _ in 0..ticks {
                pull(&mut card, 1);
                (0..errors).for_each(|_| card.pulse.failed(kind));
                audio.update(TICK);
            }
        })
    };
    for _ in 0..5 {
        assert_eq!(play(120, 100, ErrorKind::BackendError), 0);
        assert_eq!(play(400, 2, ErrorKind::Xrun), 0);
    }
    assert_eq!(socket.attempts.load(Relaxed), 1);
    assert_eq!(play(400, 1, ErrorKind::BackendError), 1);
}

#[test]
fn a_stall_that_reopening_cures_gives_no_warning() {
    let socket = Arc::new(Socket::default());
    let _stalled = socket.plug_in();
    let mut audio = socket.audio();
    audio.play_with(flat_sound(&audio, 0.5, 50), Play::new().looping());
    let mut card = socket.plug_in();
    let warnings = count_warnings(|| {
        run(&mut audio, 190);
        card.first_heard(&mut audio);
        for _ in 0..400 {
            audio.update(TICK);
            assert_eq!(pull(&mut card, 1), [[0.5; 2]]);
        }
    });
    assert_eq!(warnings, 0);
}
