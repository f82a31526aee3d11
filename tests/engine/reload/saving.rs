//! The many ways in which a file comes to change.

use super::{Studio, png};
use crate::support::{BLUE, GREEN, RED};
use njin::{files::write_atomic, prelude::*};
use std::{fs, io::Write};

fn showing_red(name: &str) -> Studio {
    let mut studio = Studio::new();
    studio.write(name, png(8, 8, RED));
    studio.show(name);
    studio.until_corner(RED);
    studio
}

#[test]
fn renaming_over_a_file_shows_up_every_time() -> Result {
    let mut studio = showing_red("a.png");
    for pixel in [GREEN, BLUE] {
        write_atomic(studio.path("a.png"), png(8, 8, pixel))?;
        studio.until_corner(pixel);
    }
    Ok(())
}

#[test]
fn a_deleted_file_keeps_its_picture_until_it_is_made_again() -> Result {
    let mut studio = showing_red("a.png");
    fs::remove_file(studio.path("a.png"))?;
    studio.until_error("cannot find a.png");
    assert_eq!(studio.corner(), RED);
    studio.write("a.png", png(8, 8, GREEN));
    studio.until_corner(GREEN);
    assert!(studio.errors().is_empty());
    Ok(())
}

#[test]
fn half_a_file_changes_nothing_and_the_rest_of_it_shows_up() -> Result {
    let mut studio = showing_red("a.png");
    let bytes = png(8, 8, GREEN);
    let (first, rest) = bytes.split_at(bytes.len() / 2);
    let mut file = fs::File::create(studio.path("a.png"))?;
    file.write_all(first)?;
    studio.until_error("a.png");
    assert_eq!(studio.corner(), RED);
    file.write_all(rest)?;
    drop(file);
    studio.until_corner(GREEN);
    assert!(studio.errors().is_empty());
    Ok(())
}

#[test]
fn a_folder_that_is_replaced_is_still_watched() -> Result {
    let mut studio = showing_red("art/deep/a.png");
    studio.write("../next/art/deep/a.png", png(8, 8, GREEN));
    let [assets, old, next] = ["assets", "old", "next"].map(|name| studio.folder.path().join(name));
    fs::rename(&assets, old)?;
    fs::rename(next, &assets)?;
    studio.until_corner(GREEN);
    studio.write("art/deep/a.png", png(8, 8, BLUE));
    studio.until_corner(BLUE);

    fs::remove_dir_all(assets)?;
    studio.until_error("cannot find");
    for pixel in [RED, GREEN] {
        studio.write("art/deep/a.png", png(8, 8, pixel));
        studio.until_corner(pixel);
    }
    Ok(())
}

#[test]
fn files_outside_the_asset_folder_are_watched() {
    for absolute in [false, true] {
        let mut studio = Studio::new();
        studio.write("../out/a.png", png(8, 8, RED));
        let whole = studio.folder.path().join("out/a.png");
        studio.show(if absolute {
            whole
        } else {
            "../out/a.png".into()
        });
        studio.write("../out/a.png", png(8, 8, GREEN));
        studio.until_corner(GREEN);
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_so_is_pointing_them_elsewhere() -> Result {
    use std::os::unix::fs::symlink;
    let mut studio = Studio::new();
    studio.write("../one/real.png", png(8, 8, RED));
    studio.write("../two/real.png", png(8, 8, BLUE));
    symlink("one", studio.path("../current"))?;
    symlink("../current/real.png", studio.path("a.png"))?;
    studio.show("a.png");
    studio.write("../one/real.png", png(8, 8, GREEN));
    studio.until_corner(GREEN);
    symlink("two", studio.path("../next"))?;
    fs::rename(studio.path("../next"), studio.path("../current"))?;
    studio.until_corner(BLUE);
    studio.write("../two/real.png", png(8, 8, RED));
    studio.until_corner(RED);

    fs::remove_file(studio.path("a.png"))?;
    symlink("a.png", studio.path("a.png"))?;
    studio.until_error("a.png");
    Ok(())
}

#[test]
fn more_games_than_the_system_has_watchers_all_see_their_saves() -> Result {
    let mut studios: Vec<_> = (0..200).map(|_| Studio::new()).collect();
    for studio in &mut studios {
        studio.write("n.json", "1");
        assert_eq!(*studio.ctx().assets.tuning::<u8>("n.json")?, 1);
        studio.write("n.json", "2");
    }
    for studio in &mut studios {
        studio.until(|it| *it.ctx().assets.tuning::<u8>("n.json").unwrap() == 2);
    }
    Ok(())
}

#[test]
fn a_game_that_ends_leaves_another_on_the_same_file_watching() -> Result {
    let (mut first, mut second) = (showing_red("a.png"), Studio::new());
    second.show(first.path("a.png"));
    drop(second);
    first.write("a.png", png(8, 8, GREEN));
    first.until_corner(GREEN);
    Ok(())
}

#[test]
fn watching_starts_with_the_first_file_and_only_if_it_is_on() {
    for on in [false, true] {
        let mut studio = Studio::with(on, |_| ());
        assert!(!studio.ctx().assets.is_watching());
        studio.write("a.png", png(1, 1, RED));
        studio.show("a.png");
        assert_eq!(studio.ctx().assets.is_watching(), on);
    }
}

#[test]
fn a_frame_with_no_change_allocates_nothing() {
    let mut studio = Studio::with(true, |systems| {
        systems.add(Phase::Update, |ctx: &mut Context| {
            ctx.assets.tuning::<u8>("n.json").map(drop)
        });
    });
    studio.write("n.json", "1");
    studio.write("prefabs/p.toml", "Transform = {}");
    studio.ctx().spawn_prefab("p", ()).unwrap();
    studio.write("prefabs/p.toml", "Transform.rotation = 1");
    studio.settle();
    (0..10).for_each(|_| studio.game.step().unwrap());
    let counted =
        allocation_counter::measure(|| (0..100).for_each(|_| studio.game.step().unwrap()));
    assert_eq!(counted.count_total, 0);
}
