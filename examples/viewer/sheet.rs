//! An Aseprite file or export, played one clip at a time.

use njin::{
    animation::{Animator, SheetAssets},
    prelude::*,
};
use std::path::Path;

/// Returns the size of a frame.
pub(crate) fn spawn(ctx: &mut Context, file: &Path) -> Result<Vec2> {
    let sheet = ctx.assets.sprite_sheet(file)?;
    let sprite = Sprite::new(Texture::WHITE).origin(Vec2::ZERO);
    ctx.world.spawn((sprite, Animator::new(&sheet)));
    Ok(sheet.frame_size())
}

pub(crate) fn controls() -> Module {
    Module::new("sheet", |systems| {
        // Counted here, because two tags can share a name.
        let mut chosen = 0;
        systems
            .add(Phase::Update, move |ctx| keys(ctx, &mut chosen))
            .named("keys");
        systems.add(Phase::PostRender, caption);
    })
}

fn keys(ctx: &mut Context, chosen: &mut isize) -> Result {
    let pressed = |key: Key| ctx.input.just_pressed(key);
    let turn = isize::from(pressed(Key::Right)) - isize::from(pressed(Key::Left));
    for mut animator in ctx.world.query::<&mut Animator>() {
        if turn != 0 {
            let sheet = animator.sheet().clone();
            let names: Vec<_> = [""].into_iter().chain(sheet.clip_names()).collect();
            *chosen = (*chosen + turn).rem_euclid(names.len() as isize);
            animator.play(names[*chosen as usize])?;
        }
        if pressed(Key::Space) && animator.is_finished() {
            animator.restart();
        } else if pressed(Key::Space) {
            let paused = animator.is_paused();
            animator.set_paused(!paused);
        }
    }
    Ok(())
}

fn caption(ctx: &mut Context) {
    for animator in ctx.world.query::<&Animator>() {
        let clip = match animator.clip() {
            "" => "all frames",
            name => name,
        };
        let (frame, count) = (animator.frame() + 1, animator.sheet().frame_count());
        let bar = Rect::new(0.0, 0.0, ctx.window.size().x, 28.0);
        ctx.draw.rect(bar, Color::BLACK.alpha(0.7));
        ctx.draw
            .text(
                format_args!("{clip}   {frame} of {count}   "),
                vec2(8.0, 4.0),
            )
            .span(
                "Left and Right for clips, Space to pause or replay",
                Color::GRAY,
            );
    }
}
