//! What the story may ask of the game, and the cutscenes.

use crate::{BATTLE, ENDING, TOWN, cards::Card, hero::Hero, town::find};
use njin::prelude::*;
use njin::story::{Property, Variable};

pub(crate) const STORY: &str = "story.ink";
/// Where the flame floats, from the feet of whoever has it.
const HELD: Vec2 = vec2(44.0, -50.0);

pub(crate) fn setup(systems: &mut Systems) {
    systems.story_function("give", give);
    systems.story_function("take", |ctx, args| {
        ctx.state.get_mut::<Hero>().add(args[0].text()?, -1)
    });
    systems.story_function("carries", |ctx, args| {
        Ok(ctx.state.get::<Hero>().count(args[0].text()?) > 0)
    });
    systems.story_function("learn", |ctx, args| {
        let card = Card::named(args[0].text()?)?;
        ctx.state.get_mut::<Hero>().deck.push(card);
        Ok(())
    });
    systems.story_function("duel", duel);
    systems.story_function("finale", finale);
    systems.sequence_condition("faded in", |ctx| !ctx.scenes.is_fading());
    systems.on_enter(TOWN, theft);
    systems.add(Phase::PostRender, offer_skip).in_scene(TOWN);
    systems.add(Phase::FixedUpdate, carry_flame).in_scene(TOWN);
    systems.on_event(|ctx: &mut Context, event: &SequenceEvent| {
        if event.name == "the end" {
            ctx.scenes.fade(ENDING);
        }
    });
}

pub(crate) fn dialogue_box() -> DialogueBox {
    let speakers = ["mai", "tam", "binh", "fox"].into_iter();
    speakers.fold(DialogueBox::new().markup(true), |it, name| {
        it.portrait(name, format!("art/{name}_portrait.png"))
    })
}

pub(crate) fn begin(ctx: &mut Context, name: &str) -> Result {
    ctx.reset_stories();
    ctx.dialogue(STORY)?.set_variable("hero", name)?;
    ctx.scenes.fade_with(TOWN, Hero::new(name));
    Ok(())
}

fn give(ctx: &mut Context, args: &[Variable]) -> Result {
    ctx.audio.play(ctx.assets.sound("audio/gift.wav")?);
    ctx.state
        .get_mut::<Hero>()
        .add(args[0].text()?, args[1].int()?)
}

/// A save remembers how far this has got, so a load does not play it again.
fn theft(ctx: &mut Context) -> Result {
    let ((fox, den), (flame, shrine)) = (find(ctx, "fox")?, find(ctx, "flame")?);
    let ((mai, _), (_, hero)) = (find(ctx, "mai")?, find(ctx, "hero")?);
    let (square, road) = (vec2(shrine.x + 30.0, 560.0), vec2(1000.0, den.y));
    let scene = Sequence::new()
        .together([
            Sequence::new().camera_to(square, 1.0),
            Sequence::new().walk(fox, [road, square], 520.0),
        ])
        .together([
            Sequence::new().tween(
                flame,
                Property::Position(square + HELD),
                0.6,
                Ease::QuadInOut,
            ),
            Sequence::new().tween(flame, Property::Scale(Vec2::splat(0.4)), 0.6, Ease::Linear),
        ])
        .together([
            Sequence::new().walk(fox, [road, den], 460.0),
            Sequence::new().walk(flame, [road + HELD, den + HELD], 460.0),
            Sequence::new()
                .wait(0.4)
                .walk(mai, [hero - vec2(90.0, 20.0)], 150.0),
        ])
        .camera_back(0.6)
        .talk(STORY, "theft");
    ctx.play_sequence(scene);
    Ok(())
}

/// The town stands still under the battle, so its sequence goes on when that is over.
fn duel(ctx: &mut Context, _: &[Variable]) -> Result {
    ctx.scenes.fade_push(BATTLE, Below::Hidden);
    ctx.play_sequence(
        Sequence::new()
            .wait_until("faded in")
            .talk(STORY, "after_duel"),
    );
    Ok(())
}

/// The dialogue box has a button of its own.
fn offer_skip(ctx: &mut Context) {
    if ctx.is_in_sequence() && !ctx.is_talking() && !ctx.scenes.is_covered() {
        Panel::hud(Anchor::Bottom).show(ctx, |ui, ctx| {
            let locale = &ctx.locale;
            let clicked = ui.card(locale.text("action-skip"), |ui| {
                _ = ui.markup(locale.text("skip-prompt"))
            });
            if clicked || ctx.input.just_pressed("skip") {
                ctx.skip_sequences();
            }
        });
    }
}

fn carry_flame(ctx: &mut Context) -> Result {
    let ((flame, _), (_, hero)) = (find(ctx, "flame")?, find(ctx, "hero")?);
    if ctx.state.get::<Hero>().count("flame") > 0
        && let Some(mut at) = ctx.world.get_mut::<Transform>(flame)
    {
        at.position = at.position.lerp(hero + HELD, 0.1);
    }
    Ok(())
}

fn finale(ctx: &mut Context, _: &[Variable]) -> Result {
    let ((fox, den), (flame, _)) = (find(ctx, "fox")?, find(ctx, "flame")?);
    let lantern = vec2(800.0, 374.0);
    let scene = Sequence::new()
        .together([
            Sequence::new().camera_to(lantern + vec2(0.0, 220.0), 1.5),
            Sequence::new()
                .tween(flame, Property::Position(lantern), 1.5, Ease::QuadInOut)
                .tween(flame, Property::Scale(Vec2::ONE), 0.6, Ease::BackOut),
            Sequence::new().walk(fox, [vec2(1000.0, den.y), vec2(920.0, 560.0)], 360.0),
        ])
        .talk(STORY, "festival")
        .send("the end")
        .wait_until("faded in");
    ctx.play_sequence(scene);
    Ok(())
}
