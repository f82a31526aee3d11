//! Tells an `.ink` or `.ink.json` story in the terminal, and reads the number of each choice.

use njin_app::{App, Config};
use njin_core::Result;
use njin_story::{Dialogue, StoryAssets};

fn main() -> Result {
    let path = std::env::args()
        .nth(1)
        .ok_or("usage: transcript STORY [SEED]")?;
    let seed = std::env::args().nth(2).map_or(Ok(0), |seed| seed.parse())?;
    let mut game = App::new(Config::new("transcript").hot_reload(false)).headless()?;
    let story = game.context().assets.story(std::path::absolute(path)?)?;
    let (mut talk, mut answers) = (Dialogue::new(&story, seed)?, std::io::stdin().lines());
    loop {
        while let Some(line) = talk.next_line()? {
            println!("{}", line.text);
            if !line.tags.is_empty() {
                println!("# tags: {}", line.tags.join(", "));
            }
        }
        if talk.is_over() {
            return Ok(());
        }
        println!();
        for (number, choice) in (1..).zip(talk.choices()) {
            println!("{number}: {}", choice.text);
        }
        print!("?> ");
        std::io::Write::flush(&mut std::io::stdout())?;
        let Some(answer) = answers.next() else {
            return Ok(());
        };
        talk.choose(answer?.trim().parse::<usize>()?.wrapping_sub(1))?;
    }
}
