use crate::support::*;
use njin_app::{Config, Context};
use njin_audio::Bus;
use njin_input::{Button, Key, PadButton};
use njin_schedule::Phase;
use njin_ui::SettingsScreen;

fn open(config: Config, screen: SettingsScreen) -> Player {
    let app = app_with(config.start_scene("title"), |systems| {
        systems.add(Phase::Startup, |ctx: &mut Context| {
            ctx.input
                .add_action("high_jump")
                .bind(Key::Space)
                .bind(PadButton::South);
        });
        systems.on_enter("title", |ctx: &mut Context| ctx.scenes.push("settings"));
    });
    Player::of(app.register(screen.module("settings")))
}

fn choices(player: &mut Player) -> (f32, bool, Vec<Button>) {
    let ctx = player.0.context();
    let bindings = ctx.input.bindings(1, "high_jump").collect();
    (
        ctx.audio.bus_volume(Bus::Music),
        ctx.window.is_fullscreen(),
        bindings,
    )
}

#[test]
fn changes_last_to_the_next_run_until_they_are_reset() {
    let folder = tempfile::tempdir().unwrap();
    let start = || {
        open(
            Config::new("ui").user_folder(folder.path()),
            SettingsScreen::new(),
        )
    };
    let mut player = start();
    let defaults = choices(&mut player);
    player.tap(Key::Down);
    (0..10).for_each(|_| player.tap(Key::Left));
    player.click("Fullscreen");
    player.click("High jump");
    player.tap(Key::Enter);
    player.tap(PadButton::South);
    player.tap(PadButton::East);
    assert_eq!(player.focused(), "High jump");
    player.0.finish().unwrap();

    let mut player = start();
    let changed = (0.5, true, vec![Key::Enter.into(), PadButton::East.into()]);
    assert_eq!(choices(&mut player), changed);
    player.click("Reset");
    player.click("Cancel");
    player.step();
    assert_eq!(choices(&mut player), changed);
    player.click("Reset");
    player.click("Reset");
    player.0.finish().unwrap();
    assert_eq!(choices(&mut start()), defaults);
}

#[test]
fn waiting_for_a_button_ends_on_escape_or_after_five_seconds_and_back_pops() {
    let mut player = open(
        Config::new("ui"),
        SettingsScreen::new().action("high_jump", "Leap"),
    );
    let defaults = choices(&mut player);
    player.click("Leap");
    player.tap(Key::Escape);
    player.click("Leap");
    player.0.steps(290).unwrap();
    assert!(player.find("Press a key or a button").is_some());
    player.0.steps(12).unwrap();
    player.tap(PadButton::East);
    assert_eq!(choices(&mut player), defaults);
    assert_eq!(player.0.context().scenes.current(), Some("title"));
}

#[test]
fn a_game_adds_rows_and_translates_and_nothing_is_allocated() {
    let screen = SettingsScreen::new()
        .rows(|ui, ctx| buttons(ui, ctx, &["Own"]))
        .translate(|ctx, text| match ctx.state.try_get::<String>() {
            Some(loaded) if text == "Music" => loaded,
            _ => text,
        });
    let mut player = open(Config::new("ui"), screen);
    assert!(player.find("Music").is_some());
    *player.state() = "Nhạc".to_owned();
    player.click("Own");
    assert_eq!(player.log(), ["Own"]);
    assert!(player.find("Nhạc").is_some());
    player.0.steps(5).unwrap();
    assert_eq!(
        allocation_counter::measure(|| player.0.steps(20).unwrap()).count_total,
        0
    );
}

#[test]
fn the_screen_tells_a_setting_that_was_not_read_from_settings_that_are_not_saved() {
    let folder = tempfile::tempdir().unwrap();
    let user = folder.path().join("user");
    std::fs::create_dir(&user).unwrap();
    std::fs::write(user.join("settings.toml"), "fullscreen = 'yes'").unwrap();
    let config = Config::new("test").user_folder(&user);
    let mut player = open(config, SettingsScreen::new());
    player.0.steps(3).unwrap();
    assert!(player.find("Some settings could not be read").is_some());

    std::fs::remove_dir_all(&user).unwrap();
    std::fs::write(&user, "a file in the folder's place").unwrap();
    player.0.context().audio.set_master_volume(0.5);
    player.0.steps(40).unwrap();
    assert!(player.find("Settings are not being saved").is_some());
}
