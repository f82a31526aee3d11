//! What `Startup` sets is the game's default.

use super::*;

fn play(player: &Player, change: impl FnOnce(&mut Headless)) {
    let mut game = start(player.config(), |systems| {
        systems.add(Phase::Startup, |ctx: &mut Context| -> Result {
            ctx.input.add_action("jump").bind(Key::Space);
            ctx.input.set_bindings(1, "jump", [Key::Z]);
            ctx.settings.register::<Comfort>()?;
            let comfort = ctx.settings.get_mut::<Comfort>();
            (comfort.shake, comfort.language) = (0.5, "vi".into());
            assert_eq!(ctx.settings.get::<Comfort>().language, "vi");
            Ok(())
        });
    });
    change(&mut game);
    game.finish().unwrap();
}

fn check(game: &mut Headless, jump: Key, shake: f32) {
    let ctx = game.context();
    assert_eq!(jump_keys(ctx), [jump.into()]);
    let comfort = ctx.settings.get::<Comfort>();
    assert_eq!((comfort.shake, &*comfort.language), (shake, "vi"));
}

#[test]
fn what_startup_sets_is_in_force_and_not_saved() {
    let player = Player::new();
    play(&player, |game| check(game, Key::Z, 0.5));
    assert_eq!(player.text(), None);
}

#[test]
fn the_players_choices_win_over_startup_even_those_that_match_the_declared_defaults() {
    for (jump, shake) in [(Key::J, 0.25), (Key::Space, 1.0)] {
        let player = Player::new();
        play(&player, |game| {
            game.context().input.set_bindings(1, "jump", [jump]);
            game.context().settings.get_mut::<Comfort>().shake = shake;
        });
        let saved = player.text().unwrap();
        assert!(!saved.contains("language"), "{saved}");
        play(&player, |game| check(game, jump, shake));
        assert_eq!(player.text().unwrap(), saved);
    }
}

#[test]
fn reset_returns_to_what_startup_set_even_if_the_player_had_chosen_the_same() {
    let same = FORMAT_1.replace("\"J\"", "\"Z\"").replace("0.3", "0.5");
    for text in [FORMAT_1, &same] {
        let player = Player::with(text);
        play(&player, |game| {
            game.context().settings.reset();
            game.step().unwrap();
            check(game, Key::Z, 0.5);
        });
        assert_eq!(player.text().unwrap(), "format = 1\n");
    }
}

#[test]
fn migrated_choices_win_over_startup() {
    let player = Player::with("format = 1\n[game.comfort]\nversion = 1\nvalues.percent = 25\n");
    play(&player, |game| check(game, Key::Z, 0.25));
}

#[test]
fn a_default_that_startup_sets_to_the_players_own_value_counts() {
    let player = Player::with(FORMAT_1);
    let mut game = start(player.config(), |systems| {
        systems.add(Phase::Startup, |ctx: &mut Context| {
            ctx.window.set_fullscreen(true);
            ctx.audio.set_master_volume(0.8);
            ctx.audio.set_bus_volume(Bus::Music, 0.25);
        });
    });
    game.context().settings.reset();
    game.step().unwrap();
    let ctx = game.context();
    assert!(ctx.window.is_fullscreen());
    assert_eq!(ctx.audio.master_volume(), 0.8);
    assert_eq!(ctx.audio.bus_volume(Bus::Music), 0.25);
}
