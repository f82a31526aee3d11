//! A scripted player taps Space in frames of uneven length. Each tap makes exactly one jump, whether its
//! frame runs no tick or several.

use njin_input::{Input, InputEvent, Key};

const TICK_MS: u32 = 16;

fn main() {
    let tap = [InputEvent::down(Key::Space), InputEvent::up(Key::Space)];
    let frames: [(u32, &[InputEvent]); 5] = [(4, &tap), (4, &[]), (10, &[]), (51, &tap), (16, &[])];

    let mut input = Input::new();
    let mut unspent_ms = 0;
    for (length_ms, events) in frames {
        input.begin_frame(events);
        let pressed: Vec<_> = input.just_pressed_buttons().collect();
        println!("frame of {length_ms} ms, pressed {pressed:?}");

        unspent_ms += length_ms;
        while unspent_ms >= TICK_MS {
            unspent_ms -= TICK_MS;
            input.begin_tick();
            let jumps = input.just_pressed(Key::Space);
            println!("  tick{}", if jumps { ": jump" } else { "" });
            input.end_tick();
        }
    }
}
