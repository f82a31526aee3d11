use crate::support::*;
use njin_core::vec2;
use njin_input::{InputEvent, Key, TouchPhase};
use njin_ui::{Anchor, Panel};

fn field(text: &str) -> Player {
    let mut player = Player::in_menu(|ui, ctx| {
        if ui.text_field("", ctx.state.get_or_default(), 12).submitted {
            ctx.state.insert(true);
        }
    });
    *player.state() = text.to_owned();
    player.step();
    player
}

#[test]
fn the_caret_and_backspace_go_by_whole_letters() {
    let mut player = field("Vie\u{323}\u{302}t");
    player.tap(Key::Left);
    player.tap(Key::Backspace);
    player.0.type_text("ế");
    player.tap(Key::Home);
    player.tap(Key::Delete);
    assert_eq!(player.state::<String>(), "iết");
    player.tap(Key::Enter);
    assert!(*player.state::<bool>());
}

#[test]
fn a_held_key_repeats_and_strokes_in_one_frame_keep_their_order() {
    let mut player = field("abcd");
    player.hold(Key::Backspace);
    player.0.send(InputEvent::KeyRepeated(Key::Backspace));
    player.0.type_text("xy");
    player.0.send(InputEvent::KeyRepeated(Key::Backspace));
    player.step();
    assert_eq!(player.state::<String>(), "abx");
}

#[test]
fn typing_stops_at_the_limit_and_never_reaches_the_game() {
    let mut player = field("日本語日本語日本語");
    player.0.type_text("w a s d");
    player.hold(Key::Q);
    assert_eq!(player.state::<String>(), "日本語日本語日本語w a");
    let input = &player.0.context().input;
    assert!(input.text().is_empty() && !input.is_down(Key::Q));
}

#[test]
fn composing_text_waits_at_the_caret_until_it_is_committed() {
    let mut player = field("a");
    let before = player.0.context().input.requested_ime().unwrap();
    player.0.compose_text("vieet");
    player.tap(Key::Backspace);
    player.tap(Key::Enter);
    assert!(player.0.context().input.requested_ime().unwrap().x > before.x);
    assert_eq!(player.state::<String>(), "a");
    assert!(!*player.state::<bool>());
    player.0.compose_text("");
    player.0.type_text("việt");
    player.step();
    assert_eq!(player.state::<String>(), "aviệt");
}

#[test]
fn a_click_places_the_caret_and_the_game_may_replace_the_text_under_it() {
    let mut player = field("bc");
    let end = player.0.context().input.requested_ime().unwrap().center();
    player.click_at(end - vec2(15.0, 0.0));
    player.0.type_text("a");
    player.step();
    assert_eq!(player.state::<String>(), "abc");
    *player.state() = "ễ".to_owned();
    player.0.type_text("n");
    player.step();
    assert_eq!(player.state::<String>(), "ễn");
}

#[test]
fn a_huds_field_is_entered_only_on_purpose_and_left_by_a_touch_elsewhere() {
    let mut player = Player::showing(|ctx| {
        Panel::hud(Anchor::Top).show(ctx, |ui, ctx| {
            let sent = ctx.state.get_or_default::<bool>();
            *sent |= ui.enabled(!*sent).button("Send");
            ui.text_field("Say", ctx.state.get_or_default(), 12);
        });
    });
    player.click("Send");
    player.0.steps(2).unwrap();
    assert_eq!(player.focused(), "");
    player.click("Say");
    assert_eq!(player.focused(), "Say");
    player.0.touch(1, TouchPhase::Started, vec2(2.0, 260.0));
    player.step();
    assert_eq!(player.focused(), "");
}

#[test]
fn the_caret_follows_right_to_left_text() {
    let caret = |player: &mut Player| player.0.context().input.requested_ime().unwrap().x;
    let left_end = caret(&mut field(""));
    let mut player = field("אבג");
    assert_eq!(caret(&mut player), left_end);
    player.tap(Key::Right);
    assert!(caret(&mut player) > left_end);
    player.0.type_text("ד");
    player.step();
    assert_eq!(player.state::<String>(), "אבדג");
    assert_eq!(caret(&mut field("ab אבג")), caret(&mut field("ab ")));
}
