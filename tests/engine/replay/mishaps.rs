//! What must not cost a recording, or pass for a whole one.

use super::*;

#[test]
fn the_file_being_played_is_not_recorded_to() {
    let recording = Recording::of(sandbox(config()), 5);
    let before = fs::read(recording.path()).unwrap();
    fs::create_dir(recording.0.path().join("aside")).unwrap();
    let game = sandbox(config()).record(recording.0.path().join("aside/../test.replay"));
    let mut game = game.replay(recording.open()).headless().unwrap();
    game.steps(2).unwrap();
    game.finish().unwrap();
    assert_eq!(fs::read(recording.path()).unwrap(), before);
}

#[test]
fn a_recording_that_stopped_early_plays_that_far_and_then_says_so() {
    let recording = Recording::new();
    let mut game = recording.record(sandbox(config()));
    game.steps(3).unwrap();
    (0..=1 << 20).for_each(|_| game.send(InputEvent::CursorLeft));
    game.steps(2).unwrap();
    let told = game.finish().unwrap_err().to_string();
    assert!(told.ends_with("more than 1048576 events"), "{told}");

    for replay in [recording.open(), recording.open().checked(false)] {
        let told = replay.play(sandbox(config())).err().unwrap().to_string();
        assert!(
            told.contains("test.replay stops early, after frame 3"),
            "{told}"
        );
    }
}

#[test]
fn a_value_that_moves_between_two_skippable_fields_diverges() {
    #[derive(Serialize, Deserialize)]
    struct Hands {
        #[serde(skip_serializing_if = "Option::is_none")]
        left: Option<u8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        right: Option<u8>,
    }
    let holding = |left, right| {
        app(config(), move |systems| {
            systems.register_state::<Hands>("Hands");
            systems.add(Phase::Startup, move |ctx: &mut Context| {
                ctx.state.insert(Hands { left, right });
            });
        })
    };
    let recording = Recording::of(holding(Some(5), None), 1);
    recording.play(holding(Some(5), None));
    let (frame, told) = recording.diverge(holding(None, Some(5)));
    assert_eq!(
        (frame, &*told),
        (0, r#"state Hands differs and is now {"right":5}"#)
    );
}
