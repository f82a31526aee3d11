//! Drag and drop, with each device.

use crate::support::*;
use njin_core::Vec2;
use njin_input::{MouseButton, PadButton::*, TouchPhase};

/// Its state is each drop's source and target.
fn bag() -> Player {
    Player::in_menu(|ui, ctx| {
        ui.grid(2, |ui| {
            for (slot, name) in TEN[..4].iter().enumerate() {
                buttons(ui, ctx, &[name]);
                ui.draggable(slot);
                let dropped = ui.drop_target().map(|from| (from, slot));
                ctx.state
                    .get_or_default::<Vec<(usize, usize)>>()
                    .extend(dropped);
            }
        });
        if ui.back() {
            ctx.state.get_or_default::<Log>().0.push("back".into());
        }
    })
}

#[track_caller]
fn assert_drops(player: &mut Player, expected: &[(usize, usize)]) {
    player.step();
    assert_eq!(player.state::<Vec<(usize, usize)>>(), expected);
    assert_eq!(player.log(), [""; 0], "nothing else happens");
}

fn drag(player: &mut Player, from: Vec2, to: Vec2) {
    player.0.move_cursor(from);
    player.hold(MouseButton::Left);
    player.0.move_cursor(to);
    player.step();
    player.0.release(MouseButton::Left);
    player.step();
}

#[test]
fn the_mouse_drops_on_a_target_and_nowhere_else() {
    let mut player = bag();
    let [from, to] = ["0", "3"].map(|it| player.rect(it).center());
    drag(&mut player, from, Vec2::ONE);
    drag(&mut player, from, to);
    assert_drops(&mut player, &[(0, 3)]);
    player.click("1");
    assert_eq!(player.log(), ["1"]);
}

#[test]
fn a_finger_drags() {
    let mut player = bag();
    player.touch(TouchPhase::Started, "1");
    player.touch(TouchPhase::Moved, "2");
    player.touch(TouchPhase::Ended, "2");
    assert_drops(&mut player, &[(1, 2)]);
}

#[test]
fn a_pad_carries_and_back_only_lets_go() {
    let mut player = bag();
    player.pad(&[West, DpadRight, East, West, DpadDown, South]);
    assert_drops(&mut player, &[(1, 3)]);
}
