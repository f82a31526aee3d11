//! A text field's selection, clipboard and on-screen keyboard.

use crate::support::*;
use njin_input::{Key, PadButton::*};

fn field(text: &str) -> Player {
    let mut player = Player::in_menu(|ui, ctx| {
        if ui
            .text_field("Name", ctx.state.get_or_default(), 8)
            .submitted
        {
            ctx.state.get_or_default::<Log>().0.push("submitted".into());
        }
    });
    player.step();
    player.0.type_text(text);
    player.step();
    player
}

fn chord(player: &mut Player, held: Key, keys: &[Key]) {
    player.hold(held);
    keys.iter().for_each(|&key| player.tap(key));
    player.0.release(held);
    player.step();
}

#[test]
fn a_selection_is_whole_graphemes_and_typing_replaces_it() {
    let mut player = field("Vie\u{323}\u{302}t");
    chord(&mut player, Key::LeftShift, &[Key::Left, Key::Left]);
    chord(&mut player, Key::LeftControl, &[Key::C]);
    assert_eq!(player.0.clipboard(), Some("e\u{323}\u{302}t"));
    player.0.type_text("m");
    player.step();
    assert_eq!(player.state::<String>(), "Vim");
}

#[test]
fn cutting_all_empties_the_field_and_a_long_paste_is_cut_short() {
    let mut player = field("Anna");
    chord(&mut player, Key::LeftControl, &[Key::A, Key::X]);
    assert_eq!(player.0.clipboard(), Some("Anna"));
    assert_eq!(player.state::<String>(), "");
    player.0.type_text(&"a\nb".repeat(10_000));
    player.step();
    assert_eq!(player.state::<String>(), "abababab");
}

#[test]
fn a_pad_types_on_the_screen() {
    let mut player = field("");
    player.pad(&[South, DpadDown, South, North, DpadRight, South, South, West]);
    assert_eq!(player.state::<String>(), "q w");
    assert_eq!(player.log(), [""; 0]);
    player.pad(&[Start]);
    assert_eq!(player.log(), ["submitted"]);
    assert!(player.find("Done").is_none());
}
