//! Uneven frames, even physics: a ball drawn in the terminal.

use njin_core::{FrameLength, Rng, Time};
use std::time::Duration;

fn main() {
    let mut time = Time::new(60);
    let mut rng = Rng::new(1);
    let (mut height, mut speed) = (60.0_f32, 0.0_f32);
    while time.elapsed() < 2.0 {
        time.advance(FrameLength::Real(Duration::from_millis(rng.range(30..90))));
        while time.next_tick() {
            speed -= 400.0 * time.delta();
            height += speed * time.delta();
            if height < 0.0 {
                (height, speed) = (0.0, -0.8 * speed);
            }
        }
        println!("{:4.2} s |{}o", time.elapsed(), " ".repeat(height as usize));
    }
}
