use super::*;
use crate::device::{Card, Device, Pulse};
use kira::backend::Renderer;
use std::sync::{
    Arc, Mutex,
    atomic::{AtomicUsize, Ordering::Relaxed},
};
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::{Layer, layer::Context, prelude::*};

/// The driver of a card that plays when a test pulls from it.
pub(super) struct Driver {
    renderer: Renderer,
    pub pulse: Arc<Pulse>,
}

impl Driver {
    fn fill(&mut self, samples: &mut [f32]) {
        self.renderer.on_start_processing();
        self.renderer.process(samples, 2);
        self.pulse.pulled();
    }
}

pub(super) fn fake_card() -> (Card, Driver) {
    let pulse = Arc::<Pulse>::default();
    let (card, renderer) = Card::new(RATE, pulse.clone());
    (card, Driver { renderer, pulse })
}

/// A game with one card, which never says that it is gone and is never replaced.
pub(super) fn with_sound_card() -> (Audio, Driver) {
    let (device, card) = fake_card();
    let device = Mutex::new(Some(device));
    let open = move || device.lock().unwrap().take().ok_or_else(String::new);
    let output = Box::new(Device::new(open, ms(1000)));
    (Audio::new(Sounds::new(), Some(output)), card)
}

pub(super) fn pull(card: &mut Driver, frames: usize) -> Vec<[f32; 2]> {
    let mut samples = vec![[0.0; 2]; frames];
    card.fill(samples.as_flattened_mut());
    samples
}

/// Gives another thread as long as it needs; the bound only turns a hang into a failure.
#[track_caller]
pub(super) fn wait_until(mut done: impl FnMut() -> bool) {
    for _ in 0..60_000 {
        if done() {
            return;
        }
        std::thread::sleep(ms(1));
    }
    panic!("it never happened");
}

pub(super) fn count_warnings(action: impl FnOnce()) -> usize {
    struct Counter(Arc<AtomicUsize>);
    impl<S: Subscriber> Layer<S> for Counter {
        fn on_event(&self, event: &Event, _: Context<S>) {
            let is_warning = *event.metadata().level() <= Level::WARN;
            self.0.fetch_add(is_warning.into(), Relaxed);
        }
    }
    let count = Arc::new(AtomicUsize::new(0));
    let subscriber = tracing_subscriber::registry().with(Counter(count.clone()));
    tracing::subscriber::with_default(subscriber, action);
    count.load(Relaxed)
}

#[test]
fn without_a_device_there_is_one_warning_and_sounds_still_load_and_finish() {
    let play_a_little = |mut audio: Audio| {
        let quiet = Play::new().volume(0.0);
        let sound = audio.play_with(audio.sounds().add(SoundData::decode(FLAC).unwrap()), quiet);
        let music = audio.play_music_with(music_from(&audio, OGG), quiet);
        audio.start_capture();
        assert!(run(&mut audio, 59).is_empty());
        assert!(audio.is_playing(sound));
        run(&mut audio, 2);
        assert!(!audio.is_playing(sound) && audio.is_playing(music));
        audio.stop_music();
        assert_eq!(audio.voice_count(), 0);
    };
    let warnings = count_warnings(|| {
        let output = Box::new(Device::new(|| Err("no card".into()), ms(1)));
        play_a_little(Audio::new(Sounds::new(), Some(output)));
    });
    assert_eq!(warnings, 1);
    // The same holds for whatever this machine has.
    assert!(count_warnings(|| play_a_little(Audio::device(Sounds::new()))) <= 1);
}

#[test]
fn music_streams_off_the_game_thread_so_a_stalled_frame_does_not_starve_it() {
    let (mut audio, mut card) = with_sound_card();
    let ramp: Vec<_> = (1..=10_000).map(|step| step as f32 / 10_000.0).collect();
    audio.play_music(music_from(&audio, &wav(RATE, 1, &ramp)));
    audio.update(TICK);

    // No more updates. This card outruns real time, so it also hears silence while it waits.
    let mut heard = Vec::new();
    wait_until(|| {
        let samples = pull(&mut card, 512);
        heard.extend(
            samples
                .iter()
                .map(|[left, _]| *left)
                .filter(|left| *left != 0.0),
        );
        heard.len() > 2 * SECOND
    });
    assert!(heard.iter().eq(ramp.iter().cycle().take(heard.len())));
}

#[test]
fn the_sound_cards_clock_decides_nothing_a_game_can_see() {
    let (mut audio, mut card) = with_sound_card();
    let sound = flat_sound(&audio, 0.5, 100);
    let voice = audio.play(sound);
    audio.update(ms(1));
    assert_eq!(pull(&mut card, SECOND).last(), Some(&[0.0; 2]));
    audio.update(ms(1));
    assert!(audio.is_playing(voice), "though the card has finished it");

    let voice = audio.play(sound);
    audio.update(ms(100));
    assert!(!audio.is_playing(voice), "though the card has not begun it");
}

#[test]
fn a_long_frame_cuts_no_sound_short() {
    let (mut audio, mut card) = with_sound_card();
    audio.play(flat_sound(&audio, 0.5, 100));
    audio.update(ms(5000));
    audio.update(TICK);
    assert!(pull(&mut card, 4800) == [[0.5; 2]; 4800]);
}

#[test]
fn an_unplugged_device_leaves_the_game_running_without_queues_filling() {
    let (mut audio, mut card) = with_sound_card();
    let (sound, music) = (flat_sound(&audio, 0.5, 50), flat_music(&audio, 0.1));
    audio.play(sound);
    audio.update(TICK);
    assert_eq!(pull(&mut card, 1), [[0.5; 2]]);

    // The card pulls no more.
    let play_on = |audio: &mut Audio| {
        for frame in 0..1000 {
            audio.play(sound);
            if frame % 100 == 0 {
                audio.play_music(music);
            }
            audio.set_master_volume(frame as f32 / 1000.0);
            audio.update(ms(20));
            assert!(audio.voice_count() <= 3);
        }
    };
    play_on(&mut audio);
    assert_eq!(
        allocation_counter::measure(|| play_on(&mut audio)).count_total,
        0
    );
}

#[test]
fn steady_frames_on_a_device_allocate_nothing() {
    let (mut audio, mut card) = with_sound_card();
    let voice = audio.play_with(flat_sound(&audio, 0.5, 50), Play::new().looping());
    audio.play_music(music_from(&audio, OGG));
    audio.crossfade_music(music_from(&audio, MP3), 5.0);
    audio.update(TICK);
    let mut buffer = [0.0; 1600];
    let allocated = allocation_counter::measure(|| {
        for frame in 0..60 {
            audio.set_master_volume(frame as f32 / 60.0);
            audio.set_position(voice, njin_core::vec2(frame as f32, 0.0));
            audio.update(TICK);
            card.fill(&mut buffer);
        }
    });
    assert_eq!(allocated.count_total, 0);
}

#[test]
fn stopping_music_ends_its_thread_even_if_the_card_is_gone() {
    let (mut audio, _card) = with_sound_card();
    let data = flat_music_data(0.5);
    let bytes = Arc::downgrade(&data.bytes);
    let music = audio.sounds().add_music(data);
    audio.play_music(music);
    audio.update(TICK);
    audio.stop_music();
    audio.sounds().remove_music(music);
    wait_until(|| bytes.strong_count() == 0);
}
