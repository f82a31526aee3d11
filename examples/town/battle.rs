//! The card battle. The hero plays a card or eats, and then the fox bites. Each turn is a `Sequence`.

use crate::hero::{FULL_HEALTH, Hero};
use crate::{BATTLE, INK, cards::Card, town::find};
use njin::prelude::*;
use njin::story::Property;

const HAND: usize = 3;
const FOX_HEALTH: i32 = 18;
const BITE: i32 = 2;
/// How many times the fox bites, turn by turn.
const PLAN: [i32; 3] = [1, 1, 2];

#[derive(Clone)]
pub(crate) struct Battle {
    /// The first few are the hand. A card that is played goes to the end.
    pub(crate) cards: Vec<Card>,
    pub(crate) fox_health: i32,
    guard: i32,
    turn: usize,
    /// The card in flight, and its entity.
    played: Option<(Card, Entity)>,
}

pub(crate) fn setup(systems: &mut Systems) {
    systems.snapshot_state::<Battle>();
    systems.on_enter(BATTLE, deal);
    systems.on_event(follow_turn);
    systems
        .add(Phase::PostRender, show_fighters)
        .in_scene(BATTLE);
    systems.add(Phase::PostRender, show_hand).in_scene(BATTLE);
}

fn deal(ctx: &mut Context) {
    let mut cards = ctx.state.get::<Hero>().deck.clone();
    ctx.rng.shuffle(&mut cards);
    ctx.state.insert_scoped(Battle {
        cards,
        fox_health: FOX_HEALTH,
        guard: 0,
        turn: 0,
        played: None,
    });
}

fn show_fighters(ctx: &mut Context) {
    let (hero, battle) = (ctx.state.get::<Hero>(), ctx.state.get::<Battle>());
    let own = ctx.locale.text(if battle.guard > 0 {
        "guarded"
    } else {
        "health"
    });
    let own = own.arg("health", hero.health).arg("guard", battle.guard);
    let foxes = ctx.locale.text("health").arg("health", battle.fox_health);
    let plan = ctx
        .locale
        .text("fox-plans")
        .arg("count", PLAN[battle.turn % PLAN.len()]);
    let name = markup!("<b>{}</b>", hero.name).to_markup();
    let mut line = |text: Markup, x, y, size| {
        ctx.draw
            .markup(text, vec2(x, y))
            .size(size)
            .centered()
            .outline(3.0, INK);
    };
    line(name, 330.0, 130.0, 24.0);
    line(own.to_markup(), 330.0, 176.0, 36.0);
    line(plan.to_markup(), 900.0, 130.0, 24.0);
    line(foxes.to_markup(), 950.0, 176.0, 36.0);
}

fn show_hand(ctx: &mut Context) -> Result {
    if ctx.is_in_sequence() || ctx.scenes.is_fading() {
        return Ok(());
    }
    Panel::menu()
        .anchor(Anchor::Bottom)
        .framed(false)
        .show(ctx, |ui, ctx| {
            ui.row(|ui| {
                for index in 0..HAND {
                    let card = ctx.state.get::<Battle>().cards[index];
                    if card.widget(ui.id(index), ctx)? {
                        play(ctx, index)?;
                    }
                }
                ui.column(|ui| {
                    let hero = ctx.state.get_mut::<Hero>();
                    let eat = ctx.locale.text("eat-cake").arg("count", hero.count("cake"));
                    if ui.enabled(hero.can_eat()).button(eat) {
                        hero.eat()?;
                        fox_turn(ctx)?;
                    }
                    if ui.button(ctx.locale.text("give-up")) {
                        ctx.scenes.fade_pop();
                    }
                    Ok(())
                })
            })
        })
}

fn play(ctx: &mut Context, index: usize) -> Result {
    let cards = &mut ctx.state.get_mut::<Battle>().cards;
    let card = cards.remove(index);
    cards.push(card);
    let entity = card.spawn(ctx, vec2(380.0 + 170.0 * index as f32, 590.0))?;
    ctx.state.get_mut::<Battle>().played = Some((card, entity));
    let (_, goal) = find(
        ctx,
        if card == Card::Parasol {
            "hero fighter"
        } else {
            "fox fighter"
        },
    )?;
    let flight = [
        Property::Position(goal),
        Property::Rotation(std::f32::consts::TAU),
        Property::Scale(Vec2::splat(0.5)),
    ];
    let flight = flight.map(|to| Sequence::new().tween(entity, to, 0.5, Ease::QuadIn));
    ctx.play_sequence(Sequence::new().together(flight).send("card lands"));
    Ok(())
}

fn fox_turn(ctx: &mut Context) -> Result {
    let ((fox, home), (_, hero)) = (find(ctx, "fox fighter")?, find(ctx, "hero fighter")?);
    let mut turn = Sequence::new().wait(0.4);
    for _ in 0..PLAN[ctx.state.get::<Battle>().turn % PLAN.len()] {
        turn = turn
            .tween(
                fox,
                Property::Position(hero + vec2(150.0, 0.0)),
                0.2,
                Ease::QuadIn,
            )
            .send("fox bites")
            .tween(fox, Property::Position(home), 0.3, Ease::QuadOut);
    }
    ctx.play_sequence(turn.send("turn ends"));
    Ok(())
}

fn follow_turn(ctx: &mut Context, event: &SequenceEvent) -> Result {
    if !ctx.state.contains::<Battle>() {
        return Ok(());
    }
    let (hero, battle) = ctx.state.get_pair::<Hero, Battle>();
    match event.name.as_str() {
        "card lands" => land(ctx)?,
        "fox bites" => {
            let blocked = battle.guard.min(BITE);
            battle.guard -= blocked;
            hero.health = (hero.health - (BITE - blocked)).max(0);
            show_wound(ctx, "hero fighter", BITE - blocked)?;
        }
        "turn ends" if hero.health == 0 => {
            hero.health = FULL_HEALTH;
            ctx.scenes.fade_pop();
        }
        "turn ends" => battle.turn += 1,
        _ => {}
    }
    Ok(())
}

fn land(ctx: &mut Context) -> Result {
    let battle = ctx.state.get_mut::<Battle>();
    let (card, entity) = battle.played.take().ok_or("no card is in flight")?;
    ctx.world.despawn(entity);
    if card == Card::Parasol {
        battle.guard += card.power();
    } else {
        battle.fox_health = (battle.fox_health - card.power()).max(0);
        show_wound(ctx, "fox fighter", card.power())?;
    }
    if ctx.state.get::<Battle>().fox_health > 0 {
        return fox_turn(ctx);
    }
    ctx.scenes.fade_pop();
    ctx.state.get_mut::<Hero>().add("flame", 1)
}

fn show_wound(ctx: &mut Context, fighter: &str, damage: i32) -> Result {
    let (_, at) = find(ctx, fighter)?;
    let text = Text::new(-damage)
        .size(64.0)
        .bold(true)
        .outline(4.0, INK)
        .layer(5);
    let number = ctx.world.spawn((Transform::from(at), text));
    let tweens = ctx.state.get_mut::<Tweens>();
    let rise = tweens
        .on_ticks()
        .move_to(number, at - vec2(0.0, 90.0), 0.7)
        .ease(Ease::QuadOut);
    rise.on_done(move |ctx| ctx.later.despawn(number));
    ctx.audio.play(ctx.assets.sound("audio/hit.wav")?);
    Ok(())
}
