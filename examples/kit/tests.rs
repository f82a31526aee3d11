use super::*;
use std::{fs, thread::sleep};
use tempfile::TempDir;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn write_species(folder: &TempDir, color: &str) -> Result {
    let text = format!("blades = 3\nheight = 40\ncolor = '{color}'");
    Ok(fs::write(folder.path().join("reeds.toml"), text)?)
}

fn meadow() -> Result<(Headless, TempDir)> {
    let folder = TempDir::new()?;
    write_species(&folder, "#ff0000")?;
    let mut game = game(Config::new("kit").assets(folder.path()).hot_reload(true)).headless()?;
    game.step()?;
    Ok((game, folder))
}

fn shows(game: &mut Headless, color: [u8; 4]) -> Result<bool> {
    Ok(game.screenshot()?.pixels().contains(&color))
}

#[test]
fn the_grass_is_drawn_unless_hidden() -> Result {
    let (mut game, _folder) = meadow()?;
    assert!(shows(&mut game, RED)?);
    let ctx = game.context();
    for tuft in ctx.world.query_filtered::<Entity, With<Tuft>>() {
        ctx.later.insert(tuft, Hidden);
    }
    game.step()?;
    assert!(!shows(&mut game, RED)?);
    Ok(())
}

#[test]
fn saving_the_species_changes_the_grass() -> Result {
    let (mut game, folder) = meadow()?;
    write_species(&folder, "#0000ff")?;
    for _ in 0..200 {
        game.step()?;
        if shows(&mut game, BLUE)? {
            return Ok(());
        }
        sleep(Duration::from_millis(50));
    }
    Err("the grass never turned blue".into())
}

#[test]
fn a_load_brings_back_the_wind_and_the_tufts() -> Result {
    let (mut game, _folder) = meadow()?;
    game.press(Key::Left);
    game.steps(50)?;
    game.release(Key::Left);
    game.context().save("a")?;
    game.step()?;
    let saved = game.screenshot()?;
    game.steps(20)?;
    assert!(game.screenshot()? != saved);
    game.context().load("a")?;
    game.step()?;
    assert!(game.screenshot()? == saved);
    Ok(())
}
