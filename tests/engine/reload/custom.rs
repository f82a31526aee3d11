//! Tuning values, and kinds of asset that the engine never heard of.

use super::Studio;
use njin::app::{Asset, Assets, Loader, Reloaded, Tuning};
use njin::prelude::*;
use serde::Deserialize;

#[derive(Deserialize)]
struct Feel {
    speed: f32,
}

#[test]
fn tuning_values_follow_their_file_and_outlast_a_mistake() {
    let texts = [
        ("feel.toml", ["speed = 1", "\nspeed = 'x'", "speed = 2.5"]),
        (
            "feel.json",
            [r#"{"speed":1}"#, "\n{\"speed\":\"x\"}", r#"{"speed":2.5}"#],
        ),
    ];
    for (name, [first, broken, mended]) in texts {
        let speed = |studio: &mut Studio| studio.ctx().assets.tuning::<Feel>(name).unwrap().speed;
        let mut studio = Studio::new();
        studio.write(name, first);
        assert_eq!(speed(&mut studio), 1.0);
        studio.write(name, broken);
        studio.until_error(&format!("{name}:2: speed: "));
        assert_eq!(speed(&mut studio), 1.0);
        studio.write(name, mended);
        studio.until(|studio| speed(studio) == 2.5);
        assert!(studio.errors().is_empty());
    }
}

#[test]
fn tuning_values_are_read_through_a_shared_context_and_inside_a_draw_call() -> Result {
    fn speeds(ctx: &Context) -> Result<[&Feel; 3]> {
        let read = |name| ctx.assets.tuning(name);
        Ok([read("a.toml")?, read("b.toml")?, read("./a.toml")?])
    }
    let mut studio = Studio::new();
    studio.write("a.toml", "speed = 1");
    studio.write("b.toml", "speed = 2");
    studio.write("title.json", r#""Rocks""#);
    let ctx = studio.ctx();
    let [a, b, again] = speeds(ctx)?;
    assert_eq!((a.speed, b.speed), (1.0, 2.0));
    assert!(std::ptr::eq(a, again));
    ctx.draw.text(
        ctx.assets.tuning::<String>("title.json")?,
        Vec2::splat(ctx.assets.tuning::<Feel>("a.toml")?.speed),
    );
    studio.write("b.toml", "speed = 3");
    studio.until(|it| speeds(it.ctx()).unwrap()[1].speed == 3.0);
    Ok(())
}

#[test]
fn tuning_values_that_were_just_read_can_be_loaded_by_handle_or_unloaded() -> Result {
    let mut studio = Studio::with(false, |_| ());
    studio.write("n.json", "1");
    assert_eq!(*studio.ctx().assets.tuning::<u8>("n.json")?, 1);
    studio.write("n.json", "2");
    studio.ctx().assets.unload("n.json");
    assert_eq!(*studio.ctx().assets.tuning::<u8>("n.json")?, 2);
    studio.write("n.json", "3");
    let handle = studio.ctx().assets.load::<Tuning<u8>>("n.json")?;
    assert_eq!(**studio.ctx().assets.get(handle), 2);
    Ok(())
}

#[test]
fn an_asset_follows_the_tuning_files_that_it_reads() -> Result {
    let mut studio = sums();
    studio.write("x.json", "1");
    studio.write("y.json", "20");
    studio.write("a.sum", "x.json");
    studio.ctx().assets.tuning::<u32>("y.json")?;
    let sum = studio.ctx().assets.load::<Sum>("a.sum")?;
    studio.write("x.json", "2");
    studio.until(|it| it.ctx().assets.get(sum).0 == 2);

    // With no frame in between, one pass sees both saves.
    studio.write("a.sum", "y.json");
    studio.write("y.json", "30");
    std::thread::sleep(Duration::from_millis(300));
    studio.until(|it| it.ctx().assets.get(sum).0 == 30);

    studio.write("a.sum", "z.json");
    studio.until_error("cannot find z.json");
    studio.write("z.json", "400");
    studio.until(|it| it.ctx().assets.get(sum).0 == 400);
    Ok(())
}

/// Adds up its words: numbers, `.txt` and `.json` files that hold one, and other sums. It owns a texture.
struct Sum(u32, Texture);

impl Asset for Sum {
    fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
        let mut total = 0;
        for word in String::from_utf8(bytes)?.split_whitespace() {
            total += if word.ends_with(".sum") {
                let other = loader.assets.load::<Self>(word)?;
                loader.assets.get(other).0
            } else if word.ends_with(".txt") {
                String::from_utf8(loader.read(word)?)?.parse()?
            } else if word.ends_with(".json") {
                *loader.assets.tuning::<u32>(word)?
            } else {
                word.parse()?
            };
        }
        Ok(Self(
            total,
            loader.assets.add_texture(Image::filled(1, 1, Color::RED))?,
        ))
    }

    fn unload(self, assets: &mut Assets) {
        assets.graphics.remove_texture(self.1);
    }
}

#[derive(Default)]
struct Heard(Vec<u32>);

fn sums() -> Studio {
    let studio = Studio::with(true, |systems| {
        systems.on_event(|ctx: &mut Context, event: &Reloaded<Sum>| {
            let total = ctx.assets.get(event.handle).0;
            ctx.state.get_or_default::<Heard>().0.push(total);
        });
    });
    studio.write("a.sum", "100 b.sum c.sum");
    studio.write("b.sum", "10 c.sum");
    studio.write("c.sum", "n.txt");
    studio.write("n.txt", "1");
    studio
}

#[test]
fn an_asset_reloads_once_after_all_that_it_is_made_from_and_leaks_nothing() -> Result {
    let mut studio = sums();
    let top = studio.ctx().assets.load::<Sum>("a.sum")?;
    for round in 1..=10 {
        let n = round + 1;
        njin::files::write_atomic(studio.path("n.txt"), n.to_string())?;
        studio.until(|it| it.ctx().assets.version(top) == round);
        let heard = studio.ctx().state.remove::<Heard>().unwrap();
        assert_eq!(heard.0, [n, 10 + n, 110 + 2 * n]);
    }
    assert_eq!(studio.ctx().assets.graphics.usage().textures, 3);
    Ok(())
}

#[test]
fn a_broken_part_is_blamed_alone_and_a_loop_is_refused() -> Result {
    let mut studio = sums();
    let top = studio.ctx().assets.load::<Sum>("a.sum")?;
    studio.write("c.sum", "a.sum");
    studio.until_error("needs itself");
    assert_eq!(
        (
            studio.ctx().assets.get(top).0,
            studio.ctx().assets.version(top)
        ),
        (112, 0)
    );
    studio.write("c.sum", "later.sum");
    studio.until_error("cannot find later.sum");
    studio.write("later.sum", "5");
    studio.until(|it| it.ctx().assets.get(top).0 == 120);
    assert!(studio.errors().is_empty());
    Ok(())
}

#[test]
fn an_unloaded_asset_loses_its_error_and_is_not_brought_back() -> Result {
    let mut studio = sums();
    let sum = studio.ctx().assets.load::<Sum>("c.sum")?;
    studio.write("c.sum", "x");
    studio.until_error("c.sum");
    studio.ctx().assets.unload("c.sum");
    studio.write("c.sum", "3");
    studio.settle();
    assert!(studio.errors().is_empty() && studio.ctx().assets.try_get(sum).is_none());
    assert_eq!(studio.ctx().assets.graphics.usage().textures, 0);
    Ok(())
}
