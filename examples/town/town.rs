//! The village: its ground, walking about in it, and whom the hero is near.

use crate::hero::Hero;
use crate::{BAG, INK, PAUSE, TOWN, story::STORY};
use njin::prelude::*;
use serde::{Deserialize, Serialize};

const TILE: f32 = 64.0;
const EARSHOT: f32 = 110.0;

/// Someone to talk to.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Villager {}

/// Walks or stands, by whether the player or a cutscene has moved it.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Walker {
    was_at: Option<Vec2>,
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.register_component::<Villager>("Villager");
    systems.register_component::<Walker>("Walker");
    systems.snapshot_component::<Villager>();
    systems.snapshot_component::<Walker>();
    systems.on_enter(TOWN, lay_ground);
    systems.add(Phase::FixedUpdate, steer).in_scene(TOWN);
    systems.add(Phase::FixedUpdate, animate).in_scene(TOWN);
    systems.add(Phase::Update, act).in_scene(TOWN);
    systems.add(Phase::PostRender, hud).in_scene(TOWN);
}

/// The entity of this name, and where it is.
pub(crate) fn find(ctx: &mut Context, name: &str) -> Result<(Entity, Vec2)> {
    let missing = || format!("the scene has no {name}");
    let entity = ctx.find_entity(name).ok_or_else(missing)?;
    let transform = ctx.world.get::<Transform>(entity).ok_or_else(missing)?;
    Ok((entity, transform.position))
}

/// Whether the player is in charge of the hero.
pub(crate) fn is_free(ctx: &mut Context) -> bool {
    !(ctx.is_talking() || ctx.is_in_sequence() || ctx.scenes.is_covered())
}

fn lay_ground(ctx: &mut Context) -> Result {
    let picture = ctx.assets.texture("art/tiles.png")?;
    let tileset = Tileset::new(&ctx.assets, picture, UVec2::splat(TILE as u32))
        .solid([4, 5], Solid::Full)
        .animation(5, [5, 6], 0.7);
    let rows = ctx.assets.read_text("town.txt")?;
    let key = [('.', 0), (',', 1), ('=', 2), ('B', 3), ('#', 4), ('~', 5)];
    let map = Tilemap::new(tileset, Vec2::splat(TILE)).layer(-10);
    ctx.world.spawn(map.text(&rows, &key)?);
    ctx.draw.set_y_sort(0, true);

    let cells = vec2(
        rows.lines().next().unwrap_or("").len() as f32,
        rows.lines().count() as f32,
    );
    let follow = Follow::new(find(ctx, "hero")?.0).offset(vec2(0.0, 50.0));
    ctx.world.spawn((
        Camera::default(),
        follow.bounds(Rect::at(Vec2::ZERO, cells * TILE)),
    ));
    Ok(())
}

fn steer(ctx: &mut Context) {
    let way = if is_free(ctx) {
        ctx.input.axis2("move")
    } else {
        Vec2::ZERO
    };
    for mut legs in ctx.world.query::<&mut TopDown>() {
        legs.steer(way);
    }
}

fn animate(ctx: &mut Context) -> Result {
    let walkers = ctx
        .world
        .query::<(&Transform, &mut Walker, &mut Animator, &mut Sprite)>();
    for (at, mut walker, mut animator, mut sprite) in walkers {
        let step = at.position - walker.was_at.replace(at.position).unwrap_or(at.position);
        animator.play(if step.length() > 0.5 { "walk" } else { "idle" })?;
        if step.x.abs() > 0.5 {
            sprite.flip_x = step.x < 0.0;
        }
    }
    Ok(())
}

/// The name and the place of the villager who would hear the hero.
fn listener(ctx: &mut Context) -> Result<Option<(String, Vec2)>> {
    let (_, hero) = find(ctx, "hero")?;
    let villagers = ctx
        .world
        .query_filtered::<(&Name, &Transform), With<Villager>>();
    let near = villagers
        .iter()
        .find(|(_, at)| at.position.distance(hero) < EARSHOT);
    Ok(near.map(|(name, at)| (name.0.clone(), at.position)))
}

fn act(ctx: &mut Context) -> Result {
    if ctx.scenes.is_covered() || ctx.scenes.is_fading() {
        return Ok(());
    }
    if ctx.input.just_pressed("pause") {
        ctx.scenes.push(PAUSE);
    } else if ctx.input.just_pressed("bag") && is_free(ctx) {
        ctx.scenes.push_over(BAG, Below::Running);
    } else if ctx.input.just_pressed("talk")
        && is_free(ctx)
        && let Some((name, _)) = listener(ctx)?
    {
        ctx.talk(STORY, &name)?;
    }
    Ok(())
}

fn hud(ctx: &mut Context) -> Result {
    if !is_free(ctx) {
        return Ok(());
    }
    if let Some((name, at)) = listener(ctx)? {
        let name = ctx.locale.text(name).to_string();
        let prompt = ctx.locale.text("talk-prompt").arg("name", name);
        let above = ctx.draw.world_to_screen(at - vec2(0.0, 120.0));
        ctx.draw
            .markup(prompt, above)
            .size(22.0)
            .centered()
            .outline(3.0, INK);
    }
    Panel::hud(Anchor::TopLeft)
        .framed(true)
        .show(ctx, |ui, ctx| {
            let (hero, locale) = (ctx.state.get::<Hero>(), &ctx.locale);
            let quest = match (hero.count("lantern"), hero.count("flame")) {
                (0, _) => "quest-lantern",
                (_, 0) => "quest-fox",
                _ => "quest-home",
            };
            ui.markup(locale.text("health").arg("health", hero.health))
                .align(Align::Left);
            ui.label(locale.text(quest)).align(Align::Left);
            ui.markup(locale.text("hints"))
                .scale(0.8)
                .align(Align::Left);
        });
    Ok(())
}
