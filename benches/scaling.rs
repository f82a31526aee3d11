//! Work that could grow faster than its size, each at one size and at ten times that.
//!
//! cargo bench --bench scaling [-- PART_OF_A_NAME]

use njin::{level::*, prelude::*};
use serde::{Deserialize, Serialize};
use std::time::Instant;

const ROUNDS: usize = 5;

/// Sets up work of a size, and returns the milliseconds that it takes.
type Case = fn(usize) -> Result<f64>;

const CASES: [(&str, usize, Case); 12] = [
    ("First frame of a chain of colliders", 100, collider_chain),
    ("A frame of crowded characters", 100, crowd),
    ("`Tweens::cancel_all` on each entity", 2000, cancel_tweens),
    ("Despawning children, oldest first", 5000, |count| {
        despawn_children(count, false)
    }),
    ("Despawning children, newest first", 5000, |count| {
        despawn_children(count, true)
    }),
    ("`\"@name\"` references in prefabs", 1000, references),
    ("`find_entity` for each name", 1000, find_names),
    ("UI panels in a frame", 200, |count| panels(count, false)),
    ("Titled UI panels in a frame", 200, |count| {
        panels(count, true)
    }),
    ("`Tilemap::remove` on each loose tile", 2000, remove_loose),
    (
        "First frame of a whole tilemap, in cells",
        4096 * 4096 / 10,
        |cells| whole_map(cells, 0),
    ),
    ("A later frame of it", 4096 * 4096 / 10, |cells| {
        whole_map(cells, 3)
    }),
];

fn timed(work: impl FnOnce() -> Result) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64() * 1e3)
}

fn game(config: Config, setup: impl FnOnce(&mut Systems) + 'static) -> Result<Headless> {
    (njin::create(config).register(Module::new("case", setup))).headless()
}

fn empty() -> Result<Headless> {
    game(Config::new("scaling"), |_| ())
}

fn collider_chain(count: usize) -> Result<f64> {
    let mut game = empty()?;
    let world = &mut game.context().world;
    let link = || (Transform::at(10.0, 0.0), Collider::circle(4.0));
    let root = world.spawn(link());
    (1..count).fold(root, |parent, _| world.spawn((link(), ChildOf(parent))));
    timed(|| game.step())
}

/// They chase one point, as enemies chase a hero, and have all reached it.
fn crowd(count: usize) -> Result<f64> {
    let mut game = game(Config::new("scaling"), |systems| {
        systems.before_step(|ctx| {
            for (mut character, at) in ctx.world.query::<(&mut TopDown, &Transform)>() {
                character.steer(-at.position);
            }
        });
    })?;
    let ctx = game.context();
    (ctx.world).spawn((Transform::at(0.0, 60.0), Collider::rect(vec2(400.0, 8.0))));
    (ctx.world).spawn((Transform::IDENTITY, Collider::circle(10.0).sensor()));
    for _ in 0..count {
        let at = Transform::from(ctx.rng.direction() * ctx.rng.range(0.0..30.0));
        ctx.world.spawn((at, TopDown::new(), Collider::circle(6.0)));
    }
    game.steps(30)?;
    Ok(timed(|| game.steps(10))? / 10.0)
}

fn cancel_tweens(count: usize) -> Result<f64> {
    let mut game = empty()?;
    let ctx = game.context();
    let all = (ctx.world).spawn_batch((0..count).map(|_| Transform::IDENTITY));
    let tweens = ctx.state.get_mut::<Tweens>();
    for &entity in &all {
        tweens.move_to(entity, Vec2::ONE, 1.0);
        tweens.after(1.0, |_| ()).owner(entity);
    }
    timed(|| {
        all.iter().for_each(|&entity| tweens.cancel_all(entity));
        Ok(())
    })
}

fn despawn_children(count: usize, newest_first: bool) -> Result<f64> {
    let mut world = Registry::new();
    let parent = world.spawn(());
    let mut children = world.spawn_batch((0..count).map(|_| ChildOf(parent)));
    if newest_first {
        children.reverse();
    }
    timed(|| {
        children.iter().for_each(|&child| _ = world.despawn(child));
        Ok(())
    })
}

#[derive(Component, Serialize, Deserialize)]
struct Chases(Entity);

fn references(count: usize) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    std::fs::create_dir(folder.path().join("prefabs"))?;
    let prefab = "name = 'guard'\nChases = '@hero'";
    std::fs::write(folder.path().join("prefabs/guard.toml"), prefab)?;
    let mut game = game(Config::new("scaling").assets(folder.path()), |systems| {
        systems.register_component::<Chases>("Chases");
    })?;
    let ctx = game.context();
    ctx.world.spawn(Name("hero".into()));
    timed(|| (0..count).try_for_each(|_| ctx.spawn_prefab("guard", ()).map(drop)))
}

fn find_names(count: usize) -> Result<f64> {
    let mut game = empty()?;
    let ctx = game.context();
    let names: Vec<_> = (0..count).map(|it| format!("door {it}")).collect();
    ctx.world.spawn_batch(names.iter().cloned().map(Name));
    timed(|| (names.iter()).try_for_each(|it| ctx.find_entity(it).map(drop).ok_or("lost".into())))
}

fn panels(count: usize, is_titled: bool) -> Result<f64> {
    let titles: Vec<_> = (0..count).map(|it| format!("unit {it}")).collect();
    let mut game = game(Config::new("scaling"), move |systems| {
        systems.add(Phase::Update, move |ctx| {
            for title in &titles {
                let panel = Panel::hud(Anchor::TopLeft);
                let panel = if is_titled { panel.title(title) } else { panel };
                panel.show(ctx, |ui, _| _ = ui.label("100"));
            }
        });
    })?;
    game.steps(3)?;
    Ok(timed(|| game.steps(10))? / 10.0)
}

/// LDtk's translucent tiles are loose: they lie in no cell.
fn remove_loose(count: usize) -> Result<f64> {
    let cells = || (0..count as i32).map(|index| ivec2(index % 200, index / 200));
    let tile = |cell: IVec2| format!(r#"{{"px":{},"src":[0,0],"f":0,"t":0,"a":0.5}}"#, cell * 8);
    let tiles = cells().map(tile).collect::<Vec<_>>().join(",");
    let folder = tempfile::tempdir()?;
    Image::filled(8, 8, Color::WHITE).save_png(folder.path().join("tile.png"))?;
    let project = include_str!("loose.ldtk").replace("\"TILES\"", &tiles);
    std::fs::write(folder.path().join("loose.ldtk"), project)?;
    let mut game = game(Config::new("scaling").assets(folder.path()), |_| ())?;
    let ctx = game.context();
    ctx.spawn_level("loose.ldtk")?;
    let mut map = ctx.world.query::<&mut Tilemap>().single_inner()?;
    timed(|| {
        cells().for_each(|cell| _ = map.remove(cell));
        Ok(())
    })
}

/// A rendered frame of a square map that is all in view, after so many others.
fn whole_map(cells: usize, frames_before: u32) -> Result<f64> {
    let side = cells.isqrt() as i32 + 1;
    let mut game = game(Config::new("scaling").size(960, 540), |_| ())?;
    game.set_render_every_frame(true);
    game.step()?;
    let ctx = game.context();
    let colours = |x, y| Color::hsv((x ^ y) as f32 / 128.0, 0.6, 0.8);
    let sheet = ctx.assets.add_texture(Image::from_fn(128, 128, colours))?;
    let tileset = Tileset::new(&ctx.assets, sheet, uvec2(16, 16));
    let mut map = Tilemap::new(tileset, vec2(16.0, 16.0));
    for cell in (0..side).flat_map(|y| (0..side).map(move |x| ivec2(x, y))) {
        map.set(cell, (7 * cell.x + 13 * cell.y) as u32 % 64);
    }
    ctx.world.spawn(map);
    let centre = Transform::from(Vec2::splat(side as f32 * 8.0));
    (ctx.world).spawn((centre, Camera::default().zoom(540.0 / (side as f32 * 16.0))));
    game.steps(frames_before)?;
    game.wait_for_gpu(0);
    timed(|| {
        game.step()?;
        game.wait_for_gpu(0);
        Ok(())
    })
}

fn main() -> Result {
    let wanted = std::env::args().skip(1).find(|it| !it.starts_with('-'));
    println!("| Work | Sizes | ms | Growth |\n|---|---|---|---|");
    for (name, size, case) in CASES {
        if !name.contains(wanted.as_deref().unwrap_or("")) {
            continue;
        }
        let median = |size| -> Result<f64> {
            let mut times = (0..ROUNDS)
                .map(|_| case(size))
                .collect::<Result<Vec<_>>>()?;
            Ok(*times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1)
        };
        let (small, large, tenfold) = (median(size)?, median(10 * size)?, 10 * size);
        let growth = large / small;
        println!("| {name} | {size}, {tenfold} | {small:.2}, {large:.2} | {growth:.0}× |");
    }
    Ok(())
}
