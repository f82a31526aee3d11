//! A Tiled map, or an LDtk project shown one level at a time.

use crate::{has_extension, picture};
use njin::level::{Level, LevelContext, LevelObject, LevelOptions, ObjectShape, SpawnedLevel};
use njin::prelude::*;
use serde::{Deserialize, de::IgnoredAny};
use std::path::{Path, PathBuf};

const OUTLINE: Color = Color::hex(0xffd166);

struct Shown {
    file: PathBuf,
    root: Entity,
    index: usize,
}

/// A `.json` file may be a sheet too.
pub(crate) fn is_level(ctx: &mut Context, file: &Path) -> Result<bool> {
    #[derive(Deserialize)]
    struct Marks {
        frames: Option<IgnoredAny>,
    }
    if has_extension(file, &["json"]) {
        return Ok(ctx.assets.tuning::<Marks>(file)?.frames.is_none());
    }
    Ok(has_extension(file, &["tmx", "tmj", "xml", "ldtk"]))
}

/// An `export` has only what the editor's own would.
pub(crate) fn open(ctx: &mut Context, file: &Path, export: bool) -> Result {
    let options = match export {
        true => LevelOptions::new()
            .picture_only(true)
            .tiles_only(has_extension(file, &["ldtk"])),
        false => LevelOptions::new().paint_background(true),
    };
    show(ctx, file.into(), 0, options)
}

fn show(ctx: &mut Context, file: PathBuf, index: usize, options: LevelOptions) -> Result {
    let root = ctx.spawn_level_with(&file, options.level_index(index))?;
    let bounds = ctx.world.get(root).map(SpawnedLevel::bounds);
    ctx.state
        .insert(picture::Extent(bounds.unwrap_or_default()));
    ctx.state.insert(Shown { file, root, index });
    Ok(())
}

pub(crate) fn controls() -> Module {
    Module::new("level", |systems| {
        let is_open = |ctx: &Context| ctx.state.try_get::<Shown>().is_some();
        systems.add(Phase::Update, switch).run_if(is_open);
        systems.add(Phase::Render, outlines).run_if(is_open);
        systems.add(Phase::PostRender, caption).run_if(is_open);
    })
}

fn count(ctx: &mut Context) -> Result<usize> {
    let file = ctx.assets.load::<Level>(&ctx.state.get::<Shown>().file)?;
    Ok(ctx.assets.get(file).levels().len())
}

fn switch(ctx: &mut Context) -> Result {
    let pressed = |key: Key| isize::from(ctx.input.just_pressed(key));
    let turn = pressed(Key::Right) - pressed(Key::Left);
    if turn != 0 {
        let (count, shown) = (count(ctx)?, ctx.state.get::<Shown>());
        let (file, index) = (
            shown.file.clone(),
            (shown.index as isize + turn).rem_euclid(count as isize),
        );
        ctx.world.despawn(shown.root);
        show(
            ctx,
            file,
            index as usize,
            LevelOptions::new().paint_background(true),
        )?;
        picture::fit(ctx);
    }
    Ok(())
}

fn outlines(ctx: &mut Context) {
    let pixel = 1.0 / ctx.draw.views()[0].camera().zoom;
    for (object, at) in ctx
        .world
        .query_filtered::<(&LevelObject, &Transform), Without<Sprite>>()
    {
        let mut path = object.path(at);
        if !matches!(object.shape(), ObjectShape::Polyline(_)) {
            path.extend(path.first().copied());
        }
        for side in path.windows(2) {
            ctx.draw
                .line(side[0], side[1], OUTLINE)
                .width(pixel)
                .layer(i16::MAX);
        }
        ctx.draw
            .circle(at.position, 3.0 * pixel, OUTLINE)
            .layer(i16::MAX);
    }
}

fn caption(ctx: &mut Context) -> Result {
    let (count, shown) = (count(ctx)?, ctx.state.get::<Shown>());
    if let Some(level) = ctx
        .world
        .get::<SpawnedLevel>(shown.root)
        .filter(|_| count > 1)
    {
        let (name, number) = (&level.levels()[0].name, shown.index + 1);
        let bar = Rect::new(0.0, 0.0, ctx.window.size().x, 28.0);
        ctx.draw.rect(bar, Color::BLACK.alpha(0.7));
        ctx.draw
            .text(
                format_args!("{name}   {number} of {count}   "),
                vec2(8.0, 4.0),
            )
            .span("Left and Right for levels", Color::GRAY);
    }
    Ok(())
}
