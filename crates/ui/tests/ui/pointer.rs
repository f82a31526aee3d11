use crate::support::*;
use njin_core::vec2;
use njin_input::{InputEvent, MouseButton, TouchPhase};

#[test]
fn a_click_counts_only_if_released_on_the_button_it_began_on() {
    let mut player = Player::in_menu(|ui, ctx| buttons(ui, ctx, &["a", "b"]));
    let (a, b) = (player.rect("a").center(), player.rect("b").center());
    player.0.move_cursor(b);
    player.step();
    assert_eq!(player.focused(), "b");
    player.hold(MouseButton::Left);
    player.0.move_cursor(a);
    player.0.release(MouseButton::Left);
    player.step();
    player.hold(MouseButton::Left);
    player.0.set_focused(false);
    player.step();
    assert!(player.log().is_empty());
    player.0.set_focused(true);
    player.click("a");
    assert_eq!(player.log(), ["a"]);
}

#[test]
fn a_slider_follows_a_drag_past_its_ends_but_not_a_click_on_its_label() {
    let mut player =
        Player::in_menu(|ui, ctx| _ = ui.slider("Level", ctx.state.get_or_default(), 2.0..=8.0));
    let rect = player.rect("Level");
    player.click_at(rect.min() + 4.0);
    assert_eq!(*player.state::<f32>(), 0.0);
    player.0.move_cursor(rect.max() - vec2(30.0, 8.0));
    player.hold(MouseButton::Left);
    for (x, expected) in [(479.0, 8.0), (0.0, 2.0)] {
        player.0.move_cursor(vec2(x, 0.0));
        player.step();
        assert_eq!(*player.state::<f32>(), expected);
    }
}

#[test]
fn the_wheel_scrolls_a_list_by_rows_and_hidden_rows_take_no_clicks() {
    let mut player = long_list();
    let top = player.rect("0");
    player.click("Done");
    player.0.move_cursor(top.center());
    player.0.send(InputEvent::Wheel(vec2(0.0, -2.0)));
    player.step();
    assert_eq!(player.rect("2"), top);
    assert_eq!(player.0.context().input.wheel().y, 0.0);
    player.click_at(top.center() - vec2(0.0, top.height));
    assert_eq!(player.log(), ["Done"]);
}

#[test]
fn a_tap_activates_and_a_drag_scrolls_instead() {
    let mut player = long_list();
    let (top, low) = (player.rect("0"), player.rect("2"));
    player.0.touch(7, TouchPhase::Started, low.center());
    player.step();
    assert_eq!(player.0.context().input.touches().count(), 0);
    player.0.touch(7, TouchPhase::Ended, top.center());
    player.step();
    assert_eq!(player.rect("2"), top);
    player.0.touch(8, TouchPhase::Started, low.center());
    player.0.touch(8, TouchPhase::Ended, low.center());
    player.step();
    assert_eq!(player.log(), ["4"]);
}
