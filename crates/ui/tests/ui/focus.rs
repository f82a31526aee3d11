use crate::support::*;
use njin_audio::SoundData;
use njin_core::vec2;
use njin_input::{Key, PadButton, Stick};
use njin_ui::{Panel, Theme, Ui};

#[test]
fn the_first_enabled_button_has_the_focus_and_disabled_ones_are_skipped() {
    let mut player = Player::in_menu(|ui, ctx| buttons(ui, ctx, &["-a", "b", "-c", "d"]));
    assert_eq!(player.focused(), "b");
    player.tap(PadButton::DpadDown);
    player.tap(PadButton::South);
    player.tap(Key::Down);
    player.tap(Key::Enter);
    player.click("-c");
    assert_eq!(player.log(), ["d", "b"]);
}

#[test]
fn the_focus_moves_through_a_grid_by_position_and_tab_by_order() {
    let mut player = Player::in_menu(|ui, ctx| {
        ui.row(|ui| buttons(ui, ctx, &["a", "b", "c"]));
        ui.row(|ui| buttons(ui, ctx, &["d", "e", "f"]));
    });
    let path = [
        (Key::Right, "b"),
        (Key::Down, "e"),
        (Key::Right, "f"),
        (Key::Right, "d"),
        (Key::Up, "a"),
        (Key::Tab, "b"),
    ];
    for (key, expected) in path {
        player.tap(key);
        assert_eq!(player.focused(), expected);
    }
    player.hold(Key::LeftShift);
    player.tap(Key::Tab);
    player.tap(Key::Tab);
    assert_eq!(player.focused(), "f");
}

#[test]
fn a_held_stick_repeats_after_a_delay_and_stops_at_the_end() {
    let mut player = Player::in_menu(|ui, ctx| buttons(ui, ctx, &TEN[..5]));
    player.0.move_stick(2, Stick::Left, vec2(0.0, 1.0));
    player.0.steps(22).unwrap();
    assert_eq!(player.focused(), "1");
    player.0.steps(5).unwrap();
    assert_eq!(player.focused(), "2");
    player.0.steps(60).unwrap();
    assert_eq!(player.focused(), "4");
}

#[test]
fn a_list_follows_the_focus_through_every_row_and_out() {
    let mut player = long_list();
    let height = player.rect("0").height;
    assert_eq!(player.find("3"), None);
    for name in TEN[1..].iter().chain(&["Done", "0"]) {
        player.tap(Key::Down);
        assert_eq!(player.focused(), *name);
        assert_eq!(player.rect(name).height, height);
    }
}

#[test]
fn a_list_of_plain_text_scrolls_with_the_keys() {
    let mut player =
        Player::in_menu(|ui, _| ui.list(2, |ui| TEN.iter().for_each(|line| _ = ui.label(line))));
    player.tap(Key::Down);
    assert!(player.find("0").is_none() && player.find("3").is_some());
}

#[test]
fn buttons_can_remove_their_items_and_the_focus_stays_near() {
    let mut player = Player::in_menu(|ui, ctx| {
        let items = ctx.state.get_or_default::<Vec<&str>>();
        items.retain(|item| !ui.button(item));
    });
    *player.state() = vec!["a", "b", "c"];
    player.step();
    player.tap(Key::Down);
    player.state::<Vec<&str>>().insert(0, "new");
    player.step();
    assert_eq!(player.focused(), "b");
    for expected in ["c", "a", "new", ""] {
        player.tap(Key::Enter);
        assert_eq!(player.focused(), expected);
    }
}

#[test]
fn keys_work_toggles_sliders_and_choices() {
    type Values = (bool, f32, usize);
    let mut player = Player::in_menu(|ui, ctx| {
        let (on, level, index) = ctx.state.get_or_default::<Values>();
        ui.toggle("on", on);
        ui.slider("level", level, 0.0..=40.0);
        ui.choice("index", index, &["x", "y", "z"]);
    });
    for key in [
        Key::Space,
        Key::Down,
        Key::Left,
        Key::Right,
        Key::Down,
        Key::Left,
    ] {
        player.tap(key);
    }
    assert_eq!(*player.state::<Values>(), (true, 2.0, 2));
}

#[test]
fn a_popup_has_the_input_and_gives_the_focus_back() {
    let mut player = Player::showing(|ctx| {
        Panel::menu().show(ctx, |ui, ctx| {
            buttons(ui, ctx, &["a", "b", "c", "d"]);
            *ctx.state.get_or_default::<bool>() |= ui.button("Open");
        });
        if *ctx.state.get::<bool>() {
            Panel::popup().show(ctx, |ui, ctx| {
                buttons(ui, ctx, &["Yes"]);
                ctx.state.insert(!ui.back());
            });
        }
    });
    player.tap(Key::Up);
    player.tap(Key::Enter);
    assert_eq!(player.focused(), "Yes");
    player.click("a");
    player.tap(PadButton::East);
    assert_eq!(player.focused(), "Open");
    assert!(player.log().is_empty());
}

#[test]
fn a_themes_sounds_play_on_moving_and_accepting() {
    let mut player = Player::in_menu(|ui, ctx| buttons(ui, ctx, &["a", "b"]));
    let ctx = player.0.context();
    let beep = ctx
        .audio
        .sounds()
        .add(SoundData::mono(8000, [0.1; 8000]).unwrap());
    let theme = Theme::new().move_sound(beep).accept_sound(beep);
    ctx.state.get_mut::<Ui>().set_theme(theme);
    for (key, voices) in [(Key::Left, 0), (Key::Down, 1), (Key::Enter, 2)] {
        player.tap(key);
        assert_eq!(player.0.context().audio.voice_count(), voices);
    }
}

#[test]
fn the_focus_stays_on_a_row_whose_label_changes() {
    let mut player = Player::in_menu(|ui, ctx| {
        for sold in ctx.state.get_or_default::<[bool; 2]>() {
            *sold |= ui.button(if *sold { "Sold" } else { "Buy" });
        }
    });
    player.tap(Key::Enter);
    player.tap(Key::Enter);
    assert_eq!(*player.state::<[bool; 2]>(), [true, false]);
}

#[test]
fn keys_scroll_to_the_disabled_end_of_a_list_before_leaving_it() {
    let mut player = Player::in_menu(|ui, ctx| {
        ui.list(2, |ui| buttons(ui, ctx, &["a", "-b", "-c", "-d"]));
        buttons(ui, ctx, &["Done"]);
    });
    assert_eq!(player.find("-d"), None);
    (0..2).for_each(|_| player.tap(Key::Down));
    assert!(player.find("-d").is_some());
    assert_eq!(player.focused(), "a");
    player.hold(Key::Down);
    player.0.steps(60).unwrap();
    assert_eq!(player.focused(), "Done");
}
