//! The ready dialogue box.

use crate::{Line, Sequence, SequenceContext, Talk, TalkContext};
use njin_app::{Context, Module};
use njin_core::{Markup, Result, Vec2};
use njin_input::{Key, PadButton};
use njin_locale::Locale;
use njin_render::{Align, Texture};
use njin_schedule::Phase;
use njin_ui::{Anchor, Panel, Ui, Widgets};
use std::collections::BTreeMap;

/// In text sizes.
const WIDTH: f32 = 40.0;
const PORTRAIT: f32 = 5.0;
const LINES: usize = 3;

/// Shows the game's [conversation](TalkContext::talk) in the [theme](njin_ui::Theme) of its menus.
///
/// A line's tag `#speaker:mira` names who says it, and is translated if it is a key. `#portrait:PATH`
/// gives a picture for that line.
///
/// | To | Keys | Pad | Mouse and touch |
/// |---|---|---|---|
/// | Show the whole line, and then the next | Enter, Space | South | The text |
/// | Skip to the next choice, or past a cutscene | Escape | East | Skip |
/// | Read the history | H | North | History |
///
/// ```
/// # use {njin_app::{App, Config}, njin_story::DialogueBox};
/// # let app = App::new(Config::new("game"));
/// let app = app.register(DialogueBox::new().portrait("mira", "art/mira.png").module());
/// ```
#[must_use = "the box does nothing until its `module` is registered"]
pub struct DialogueBox {
    speed: f32,
    obeys_tags: bool,
    portraits: BTreeMap<String, String>,
}

enum Wish {
    Next,
    Choose(usize),
    Skip,
    History,
}

impl Default for DialogueBox {
    fn default() -> Self {
        Self::new()
    }
}

impl DialogueBox {
    /// A box that reveals 45 graphemes a second, and shows lines as plain text.
    pub fn new() -> Self {
        Self {
            speed: 45.0,
            obeys_tags: false,
            portraits: BTreeMap::new(),
        }
    }

    /// Sets how many graphemes appear in a second. With `f32::INFINITY`, a line appears at once.
    pub fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Sets whether tags such as `<b>` in lines and choices are obeyed. Text from the game stays text.
    pub fn markup(self, obeys_tags: bool) -> Self {
        Self { obeys_tags, ..self }
    }

    /// Gives a speaker a picture, for the lines that name none.
    pub fn portrait(mut self, speaker: impl Into<String>, path: impl Into<String>) -> Self {
        self.portraits.insert(speaker.into(), path.into());
        self
    }

    /// A module that shows the box while the scene of the conversation is on top.
    pub fn module(self) -> Module {
        Module::new("njin.story.box", move |systems| {
            let show = move |ctx: &mut Context| self.show(ctx);
            systems.add(Phase::PostRender, show).named("dialogue box");
        })
    }

    fn show(&self, ctx: &mut Context) -> Result {
        let talk = ctx.state.get::<Talk>();
        if !talk
            .scene()
            .is_some_and(|it| it == ctx.scenes.id() || it == Default::default())
        {
            return Ok(());
        }
        let line = talk.line().cloned().unwrap_or_default();
        let text = line.translated(&ctx.locale).shown(self.obeys_tags);
        let length = ctx.draw.markup(&text, Vec2::ZERO).graphemes() as f32;
        let of_speaker = || Some(self.portraits.get(line.tag("speaker")?)?.as_str());
        let portrait = line.tag("portrait").or_else(of_speaker);
        let portrait = portrait.map(|path| ctx.assets.texture(path)).transpose()?;
        let talk = ctx.state.get_mut::<Talk>();
        // `min` also deals with the NaN of an endless speed in a frame of no length.
        talk.revealed = (talk.revealed + self.speed * ctx.time.delta_real()).min(length);
        let is_whole = talk.revealed >= length;
        if talk.shows_history {
            self.history(ctx);
            return Ok(());
        }
        match self.panel(ctx, (&line, &text, portrait), is_whole) {
            Some(Wish::Next) if is_whole => ctx.next_line()?,
            Some(Wish::Next) => ctx.state.get_mut::<Talk>().revealed = length,
            Some(Wish::Choose(index)) => ctx.choose(index)?,
            Some(Wish::Skip)
                if ctx
                    .world
                    .query::<&Sequence>()
                    .iter()
                    .any(|it| it.is_unskippable) => {}
            Some(Wish::Skip) => {
                ctx.skip_sequences();
                ctx.skip_lines()?;
            }
            Some(Wish::History) => ctx.state.get_mut::<Talk>().shows_history = true,
            None => {}
        }
        Ok(())
    }

    fn panel(
        &self,
        ctx: &mut Context,
        (line, text, portrait): (&Line, &Markup, Option<Texture>),
        is_whole: bool,
    ) -> Option<Wish> {
        let (em, width) = sizes(ctx);
        let talk = ctx.state.get::<Talk>();
        let offers = is_whole && !talk.choices().is_empty();
        // With each new id the focus starts afresh, on the first choice or on the text.
        let panel = Panel::menu()
            .id(("njin dialogue", talk.serial, offers))
            .anchor(Anchor::Bottom);
        panel.width(width).max_width(width).show(ctx, |ui, ctx| {
            let (talk, locale, mut wish) = (ctx.state.get::<Talk>(), &ctx.locale, None);
            if offers {
                ui.list(usize::MAX, |ui| {
                    for (index, choice) in talk.choices().iter().enumerate() {
                        wish = self
                            .choice(ui, locale, index, choice)
                            .then_some(Wish::Choose(index))
                            .or(wish.take());
                    }
                });
            }
            let accent = ctx.state.get::<Ui>().theme().accent_color();
            let goes_on = ui.card(locale.text("njin-next"), |ui| {
                ui.row(|ui| {
                    if let Some(portrait) = portrait {
                        let size = ctx
                            .assets
                            .graphics
                            .texture_size(portrait)
                            .unwrap_or_default()
                            .as_vec2();
                        ui.image(portrait).scale(PORTRAIT * em / size.max_element());
                        ui.space(0.4 * em);
                    }
                    ui.column(|ui| {
                        let speaker = line.tag("speaker").unwrap_or("");
                        ui.label(locale.text(speaker).or(speaker))
                            .color(accent)
                            .align(Align::Left);
                        let label = ui.markup(text).align(Align::Left).lines(LINES);
                        label.reveal(talk.revealed as usize).announce();
                    });
                });
            });
            let (opens, skips) = ui.wrap(|ui| {
                (
                    ui.button(locale.text("njin-history")),
                    ui.button(locale.text("njin-skip")),
                )
            });
            let wishes = [
                (goes_on, Wish::Next),
                (ui.back() || skips, Wish::Skip),
                (asks_for_history(ctx) || opens, Wish::History),
            ];
            wish.or(wishes
                .into_iter()
                .find_map(|(is_wished, wish)| is_wished.then_some(wish)))
        })
    }

    fn choice(&self, ui: &mut Widgets, locale: &Locale, index: usize, choice: &Line) -> bool {
        let choice = choice.translated(locale);
        let text = choice.shown(self.obeys_tags);
        match text.0.contains('<') && self.obeys_tags {
            true => ui.id(index).card(&choice, |ui| _ = ui.markup(&text)),
            false => ui.id(index).button(&choice),
        }
    }

    fn history(&self, ctx: &mut Context) {
        let (em, width) = sizes(ctx);
        let stays = Panel::popup()
            .width(width)
            .max_width(width)
            .show(ctx, |ui, ctx| {
                let (talk, locale) = (ctx.state.get::<Talk>(), &ctx.locale);
                let accent = ctx.state.get::<Ui>().theme().accent_color();
                ui.title(locale.text("njin-history"));
                ui.scroll(20.0 * em, |ui| {
                    for (line, is_choice) in talk.history() {
                        if let Some(speaker) = line.tag("speaker") {
                            ui.label(locale.text(speaker).or(speaker))
                                .color(accent)
                                .scale(0.8)
                                .align(Align::Left);
                        }
                        let side = if is_choice { Align::Right } else { Align::Left };
                        ui.markup(line.translated(locale).shown(self.obeys_tags))
                            .align(side);
                    }
                    if ui.has_just_appeared() {
                        ui.scroll_to_end();
                    }
                });
                let closes = ui.button(locale.text("njin-back")) | ui.back();
                !(closes || (asks_for_history(ctx) && !ui.has_just_appeared()))
            });
        ctx.state.get_mut::<Talk>().shows_history = stays;
    }
}

/// The size of text, and the width of the box.
fn sizes(ctx: &Context) -> (f32, f32) {
    let em = ctx.state.get::<Ui>().text_size(ctx.draw.screen());
    (em, (WIDTH * em).min(ctx.window.size().x - 1.2 * em))
}

fn asks_for_history(ctx: &Context) -> bool {
    let input = ctx.input.unmasked();
    input.just_pressed(Key::H) || input.just_pressed(PadButton::North)
}
