//! The bag: a grid of items to arrange, and the deck. The village goes on behind it.

use crate::hero::{CAKE_HEALS, Hero};
use crate::{BAG, GOLD, INK};
use njin::prelude::*;

const SLOT: f32 = 116.0;

#[derive(Clone)]
struct OpenTab(usize);

pub(crate) fn setup(systems: &mut Systems) {
    systems.snapshot_state::<OpenTab>();
    systems.on_enter(BAG, |ctx| ctx.state.insert_scoped(OpenTab(0)));
    systems.add(Phase::PostRender, show).in_scene(BAG);
}

fn show(ctx: &mut Context) -> Result {
    Panel::menu().show(ctx, |ui, ctx| {
        let labels = ["tab-items", "tab-cards"].map(|key| ctx.locale.text(key));
        let OpenTab(open) = ctx.state.get_mut();
        ui.tabs(open, &labels);
        match *open {
            0 => items(ui, ctx)?,
            _ => deck(ui, ctx)?,
        }
        if ui.button(ctx.locale.text("njin-back")) || ui.back() || ctx.input.just_pressed("bag") {
            ctx.scenes.pop();
        }
        Ok(())
    })
}

fn items(ui: &mut Widgets, ctx: &mut Context) -> Result {
    let slots = ctx.state.get::<Hero>().bag.len();
    ui.grid(4, |ui| {
        (0..slots).try_for_each(|index| slot(ui, ctx, index))
    })?;
    ui.label(ctx.locale.text("bag-help"))
        .scale(0.7)
        .width(4.0 * SLOT);
    Ok(())
}

fn slot(ui: &mut Widgets, ctx: &mut Context, index: usize) -> Result {
    let (hero, locale) = (ctx.state.get_mut::<Hero>(), &ctx.locale);
    let stack = hero.bag[index].clone();
    let key = stack
        .as_ref()
        .map_or("empty-slot".into(), |it| format!("item-{}", it.item));
    let picture = stack
        .as_ref()
        .map(|it| ctx.assets.texture(format!("art/{}.png", it.item)));
    let picture = picture.transpose()?;
    let name = locale.text(&key);
    let response = ui
        .id(index)
        .custom(&name, Vec2::splat(SLOT), &mut ctx.draw, |draw, it| {
            draw.rect(it.rect, Color::BLACK.alpha(0.35)).radius(10.0);
            if it.focused {
                draw.rect(it.rect, GOLD).radius(10.0).outline(3.0);
            }
            if let Some((picture, stack)) = picture.zip(stack.as_ref()) {
                draw.sprite(picture, it.rect.center());
                if stack.count > 1 {
                    let count = draw
                        .text(stack.count, it.rect.max() - 8.0)
                        .origin(Vec2::ONE);
                    count.size(26.0).bold().outline(3.0, INK);
                }
            }
        });
    if index == 0 {
        ui.focus_at_first();
    }
    if let Some(stack) = stack {
        let about = locale.text(format!("{key}.about")).arg("power", CAKE_HEALS);
        ui.tooltip(format_args!("{name}\n{about}"));
        ui.draggable(index);
        if response.activated && stack.item == "cake" && hero.can_eat() {
            hero.eat()?;
        }
    }
    if let Some(from) = ui.drop_target() {
        hero.bag.swap(from, index);
    }
    Ok(())
}

fn deck(ui: &mut Widgets, ctx: &mut Context) -> Result {
    let deck = ctx.state.get::<Hero>().deck.clone();
    ui.grid(3, |ui| {
        for (index, card) in deck.into_iter().enumerate() {
            card.widget(ui.id(index), ctx)?;
        }
        Ok(())
    })
}
