//! Hearts, experience, the goal, and the words on signs.

use crate::upgrades::{Progress, Upgrade};
use crate::world::{Gate, Sign};
use crate::{PLAY, bell::Night, crowd::Crowd, knight, knight::Knight, tuning::tuning};
use njin::prelude::*;

pub(crate) const LIGHT: Color = Color::hex(0xf4f0dc);
pub(crate) const GOLD: Color = Color::hex(0xffd866);
pub(crate) const DIM: Color = Color::hex(0x8f9bbd);
pub(crate) const RED: Color = Color::hex(0xe0485a);
const GEM: Color = Color::hex(0x5fe0e6);
const INK: Color = Color::hex(0x120f24);

/// In the order of `art/hud.png`, less those that go unused.
#[derive(Clone, Copy)]
enum Icon {
    Heart = 0,
    LostHeart = 1,
    Skull = 3,
    Moon = 4,
    Sun = 5,
}

impl Icon {
    fn on(self, sheet: Texture) -> Sprite {
        Sprite::new(sheet).frame(Vec2::splat(12.0), self as u32)
    }
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.add(Phase::Render, mark_guards).in_scene(PLAY);
    systems.add(Phase::PostRender, top_bar).in_scene(PLAY);
    systems.add(Phase::PostRender, goal).in_scene(PLAY);
    systems.add(Phase::PostRender, upgrades).in_scene(PLAY);
    systems
        .add(Phase::PostRender, signs)
        .in_scene(PLAY)
        .run_if(|ctx| !ctx.scenes.is_covered());
}

fn mark_guards(ctx: &mut Context) -> Result {
    let skull = Icon::Skull.on(ctx.assets.texture("art/hud.png")?).layer(30);
    let above = vec2(0.0, math::sin(ctx.time.elapsed() as f32 * 4.0) * 1.5 - 36.0);
    let (gates, places) = ctx.world.queries::<(Query<&Gate>, Query<&Transform>)>();
    for &guard in gates.iter().flat_map(|gate| &gate.guards) {
        if let Ok(at) = places.get(guard) {
            ctx.draw.sprite(skull, (at.position + above).round());
        }
    }
    Ok(())
}

fn top_bar(ctx: &mut Context) -> Result {
    let (sheet, progress) = (
        ctx.assets.texture("art/hud.png")?,
        ctx.state.get::<Progress>(),
    );
    let needed = progress.needed(tuning(&mut ctx.assets)?.growth);
    let filled = (progress.experience as f32 / needed as f32).min(1.0);
    ctx.draw
        .rect(Rect::new(0.0, 0.0, 480.0, 21.0), INK.alpha(0.75));
    ctx.draw.rect(Rect::new(0.0, 0.0, 480.0, 3.0), INK);
    ctx.draw.rect(Rect::new(0.0, 0.0, 480.0 * filled, 3.0), GEM);

    for knight in ctx.world.query::<&Knight>() {
        for heart in 0..knight.max_health {
            let icon = if heart < knight.health {
                Icon::Heart
            } else {
                Icon::LostHeart
            };
            ctx.draw
                .sprite(icon.on(sheet), vec2(12.0 + 12.0 * heart as f32, 12.0));
        }
    }
    ctx.draw
        .text(
            format_args!("Level {}", progress.level()),
            vec2(396.0, 12.0),
        )
        .size(11.0)
        .centered()
        .color(GEM);
    ctx.draw.sprite(Icon::Skull.on(sheet), vec2(434.0, 12.0));
    ctx.draw
        .text(progress.slain, vec2(458.0, 12.0))
        .size(11.0)
        .centered()
        .color(LIGHT);
    Ok(())
}

fn goal(ctx: &mut Context) -> Result {
    let (sheet, middle) = (ctx.assets.texture("art/hud.png")?, vec2(240.0, 12.0));
    if let Some(night) = ctx.state.try_get::<Night>() {
        let passed = (1.0 - night.left / tuning(&mut ctx.assets)?.night.seconds).min(1.0);
        ctx.draw
            .rect(Rect::new(190.0, 10.0, 100.0, 4.0), DIM.alpha(0.4));
        ctx.draw
            .rect(Rect::new(190.0, 10.0, 100.0 * passed, 4.0), GOLD);
        ctx.draw
            .sprite(Icon::Moon.on(sheet), middle - vec2(59.0, 0.0));
        ctx.draw
            .sprite(Icon::Sun.on(sheet), middle + vec2(59.0, 0.0));
        let risen = ctx.state.get::<Crowd>().len();
        ctx.draw
            .text(format_args!("{risen} risen"), vec2(338.0, 12.0))
            .size(11.0)
            .centered()
            .color(RED);
        return Ok(());
    }
    let shut = ctx
        .world
        .query::<&Gate>()
        .iter()
        .filter(|gate| !gate.open)
        .count();
    let goal = match shut {
        0 => "Strike the great bell",
        1 => "Cross the graveyard",
        _ => "Follow the forest road",
    };
    ctx.draw
        .text(goal, middle)
        .size(11.0)
        .centered()
        .color(GOLD);
    Ok(())
}

fn upgrades(ctx: &mut Context) -> Result {
    let icons = ctx.assets.texture("art/icons.png")?;
    Panel::hud(Anchor::BottomLeft).show(ctx, |ui, ctx| {
        let progress = ctx.state.get::<Progress>();
        ui.row(|ui| {
            for upgrade in Upgrade::ALL
                .into_iter()
                .filter(|&upgrade| progress.rank(upgrade) > 0)
            {
                ui.image(upgrade.icon(icons));
                ui.label(progress.rank(upgrade));
            }
        });
    });
    Ok(())
}

fn signs(ctx: &mut Context) -> Result {
    let reader = knight::position(ctx)?;
    if ctx.state.contains::<Night>() {
        return Ok(());
    }
    let signs = ctx.world.query::<(Entity, &Transform, &Sign)>();
    let near = signs
        .iter()
        .find(|(_, at, _)| at.position.distance(reader) < 64.0);
    if let Some((entity, ..)) = near {
        let panel = Panel::hud(Anchor::Bottom)
            .offset(vec2(0.0, -18.0))
            .framed(true);
        panel.show(ctx, |ui, ctx| {
            if let Some(sign) = ctx.world.get::<Sign>(entity) {
                ui.label(&sign.text).scale(0.9);
            }
        });
    }
    Ok(())
}
