use super::*;

/// 300 frames of `mash` in the `sandbox`, with seed 9, and a settings file. It must always play.
const VERSION_1: &[u8] = include_bytes!("version-1.replay");

fn holding(bytes: impl AsRef<[u8]>) -> Recording {
    let recording = Recording::new();
    fs::write(recording.path(), bytes).unwrap();
    recording
}

/// Why the file is refused.
fn complaint(bytes: impl AsRef<[u8]>) -> String {
    let recording = holding(bytes);
    let error = Replay::open(recording.path()).unwrap_err().to_string();
    let start = format!("cannot replay {}: ", recording.path().display());
    error.strip_prefix(&start).expect(&error).into()
}

/// A file as the manual describes it.
fn wrapped(body: &[u8]) -> Vec<u8> {
    flagged(0, body)
}

fn flagged(flags: u8, body: &[u8]) -> Vec<u8> {
    simulated(simulation(), flags, body)
}

/// The version that recordings get today.
fn simulation() -> u8 {
    let recording = Recording::new();
    let _game = recording.record(App::new(config()));
    fs::read(recording.path()).unwrap()[19]
}

fn simulated(simulation: u8, flags: u8, body: &[u8]) -> Vec<u8> {
    let body = &[&[simulation], body].concat()[..];
    let length = (body.len() as u32).to_le_bytes();
    let header = [&b"njinplay\x02\0"[..], &[flags], &length].concat();
    let checksum = body.iter().chain(&header).fold(u32::MAX, |crc, &byte| {
        (0..8).fold(crc ^ u32::from(byte), |crc, _| {
            (crc >> 1) ^ (0xedb8_8320 * (crc & 1))
        })
    });
    [&header[..], &(!checksum).to_le_bytes(), body].concat()
}

#[test]
fn a_file_of_version_1_still_plays() {
    let log = Log::default();
    mash(
        &mut watched(sandbox(config().seed(9)), &log).headless().unwrap(),
        300,
    );
    let live = log.take();
    let mut game = holding(VERSION_1).play(watched(sandbox(config()), &log));
    assert_eq!(log.take(), live);
    assert!(game.context().window.is_fullscreen());
}

/// Two frames of the game `probe` with no entity, which is not how that game plays.
pub(super) fn empty_probe(simulations_ahead: i8) -> Recording {
    let body = b"\x05probe\0\0\x40\x30\0\0\x80\x3f\x01\x06\0\x03\x06\0\x03\x06\0";
    let simulation = simulation().strict_add_signed(simulations_ahead);
    holding(simulated(simulation, 0, body))
}

#[test]
fn only_a_recording_of_this_simulation_version_is_checked() {
    let changed = || {
        app(Config::new("probe"), |systems| {
            systems.add(Phase::Update, |ctx: &mut Context| _ = ctx.rng.u64());
        })
    };
    let same = empty_probe(0);
    assert!(same.open().is_checked() && !same.open().checked(false).is_checked());
    assert_eq!(same.diverge(changed()).0, 1);
    for other in [empty_probe(-1), empty_probe(1)] {
        assert!(!other.open().is_checked() && !other.open().checked(true).is_checked());
        assert_eq!(other.play(changed()).context().time.frame(), 2);
    }
}

#[test]
fn a_file_of_version_1_is_unchecked_until_it_is_recorded_anew() {
    let (old, new) = (holding(VERSION_1), Recording::new());
    assert!(!old.open().is_checked());
    let game = old.play(sandbox(config()).record(new.path()));
    game.finish().unwrap();
    assert!(new.open().is_checked());
    let mut game = new.play(sandbox(config()));
    assert_eq!(game.context().time.frame(), 300);
    assert!(game.context().window.is_fullscreen());
}

#[test]
fn a_file_written_from_the_manual_plays() {
    let body = [
        &b"\x04test\x2a"[..],
        b"\0\x80\x01\x20\0\0\0\x40\x01", // a focused window of 128 by 32, at scale 2
        b"\x06\0",                       // the check of Startup
        b"\x01\0\0\x05Space",            // a key goes down
        b"\x04\0\xe8\x07",               // a frame of 1,000 ns
        b"\x06\0",
    ];
    let mut game = holding(wrapped(&body.concat())).play(app(config(), |_| ()));
    let ctx = game.context();
    assert_eq!((ctx.rng.state(), ctx.window.size()), (42, vec2(64.0, 16.0)));
    assert_eq!(ctx.time.frame_duration(), Duration::from_micros(1));
    assert!(ctx.input.just_pressed(Key::Space));
}

/// One recording while it is being written, and once it is packed.
fn both_forms() -> [Vec<u8>; 2] {
    let recording = Recording::new();
    let mut game = recording.record(sandbox(config()));
    mash(&mut game, 20);
    game.steps(60).unwrap();
    let open = fs::read(recording.path()).unwrap();
    game.finish().unwrap();
    let packed = fs::read(recording.path()).unwrap();
    assert_eq!((open[10] & 3, packed[10] & 3), (0, 1));
    [open, packed]
}

#[test]
fn a_file_cut_at_any_length_is_called_truncated() {
    assert_eq!(complaint(""), "it is empty");
    for bytes in both_forms() {
        for length in 1..bytes.len() {
            let told = complaint(&bytes[..length]);
            assert!(told.starts_with("it is truncated: "), "{length}: {told}");
        }
    }
}

#[test]
fn a_file_with_any_byte_changed_is_refused() {
    for bytes in both_forms() {
        for place in 0..bytes.len() {
            let mut bytes = bytes.clone();
            bytes[place] ^= 0x10;
            let told = complaint(bytes);
            assert!(place < 15 || told.contains("checksum"), "{place}: {told}");
        }
    }
}

#[test]
fn bad_records_under_a_good_checksum_never_panic() {
    let [open, _] = both_forms();
    let rng = &mut Rng::new(1);
    let refused = (0..1000).filter(|_| {
        let mut body = open[20..].to_vec();
        let place = rng.range(0..body.len());
        body[place] = rng.u64() as u8;
        Replay::open(holding(simulated(open[19], 0, &body)).path()).is_err()
    });
    assert!(refused.count() > 0);
    assert_eq!(
        complaint(wrapped(b"\0\0\x63")),
        "it is damaged: after frame 0, there is no record 99"
    );
    assert!(complaint(wrapped(b"\0\0\x03")).ends_with("out of turn"));
}

#[test]
fn foreign_newer_oversized_and_missing_files_are_told_apart() {
    for foreign in [
        &b"\x89PNG\r\n\x1a\n and so on, and on"[..],
        b"x",
        b"format = 1\n",
    ] {
        assert_eq!(complaint(foreign), "it is not an njin replay");
    }
    let mut bytes = VERSION_1.to_vec();
    bytes[14] = 0x7f;
    assert!(complaint(&bytes).contains("over the limit"));
    bytes[8] = 4;
    assert_eq!(
        complaint(bytes),
        "it is from a newer version of njin: format 4, and this game reads up to 3"
    );

    let recording = Recording::new();
    assert!(
        Replay::open(recording.path())
            .unwrap_err()
            .to_string()
            .contains("test.replay")
    );
    assert!(
        Replay::open(recording.0.path())
            .unwrap_err()
            .to_string()
            .ends_with("it is not a file")
    );
}

#[test]
fn a_recording_of_another_game_is_refused_but_a_new_title_is_not() {
    let recording = Recording::of(app(config(), |_| ()), 1);
    let error = recording
        .open()
        .play(app(Config::new("chess"), |_| ()))
        .err()
        .unwrap();
    assert!(
        error
            .to_string()
            .ends_with(r#"it is of another game: "test", and this is "chess""#)
    );
    recording.play(app(Config::new("chess").id("test"), |_| ()));
}

#[test]
fn a_game_that_cannot_be_recorded_does_not_start() {
    let folder = TempDir::new().unwrap();
    let error = app(config(), |_| ())
        .record(folder.path())
        .headless()
        .err()
        .unwrap();
    assert_eq!(
        error.to_string(),
        format!(
            "cannot record to {}: it is not a file",
            folder.path().display()
        )
    );
}

#[test]
fn a_file_in_which_no_game_started_is_refused() {
    assert!(complaint(wrapped(b"\x04test\x2a")).contains("no window record"));
}

#[test]
fn the_debug_keys_work_as_in_the_build_that_recorded_and_stay_so_when_recorded_anew() {
    let body = [
        &b"\x04test\x2a\0\x40\x30\0\0\x80\x3f\x01\x06\0"[..],
        b"\x01\0\0\x02F7",
        &b"\x03\x06\0".repeat(3),
    ];
    for (flags, ticks) in [(0, 3), (4, 1)] {
        let (old, new) = (holding(flagged(flags, &body.concat())), Recording::new());
        let mut game = old.play(app(config(), |_| ()).record(new.path()));
        assert_eq!(game.context().time.tick(), ticks);
        game.finish().unwrap();
        assert_eq!(new.play(app(config(), |_| ())).context().time.tick(), ticks);
    }
}

#[test]
fn with_the_keys_of_a_release_build_f12_works_only_if_the_game_asks_for_it() {
    use njin::debug::{DebugKeys, Overlay};
    let body = b"\x04test\x2a\0\x40\x30\0\0\x80\x3f\x01\x06\0\x01\0\0\x03F12\x03\x06\0";
    for (flags, asks, shown) in [(0, false, false), (0, true, true), (4, false, true)] {
        let mut game = holding(flagged(flags, body)).play(app(config(), move |systems| {
            let ask = |ctx: &mut Context| ctx.state.get_mut::<DebugKeys>().overlay = Some(Key::F12);
            systems.add(Phase::Startup, ask).run_if(move |_| asks);
        }));
        assert_eq!(game.context().state.get::<Overlay>().is_shown(), shown);
    }
}

#[test]
fn the_debug_keys_are_recorded_as_on_only_by_a_debug_build_that_has_them() {
    let on = |app| fs::read(Recording::of(app, 1).path()).unwrap()[10] & 4 != 0;
    assert_eq!(on(njin::create(config())), cfg!(debug_assertions));
    assert!(!on(App::new(config())));
}
