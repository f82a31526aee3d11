//! The ready screens for saving and loading.

use crate::{Panel, Ui, Widgets};
use njin_app::{Context, Module, SnapshotSystems};
use njin_core::{Color, Rect, Result, Transform, vec2};
use njin_data::{DataContext, SaveInfo};
use njin_locale::{Locale, Message};
use njin_render::{Align, Filter, Texture, TextureOptions};
use njin_schedule::Phase;
use std::rc::Rc;

/// A new save's thumbnail is looked for in these frames after it, since a browser needs a few.
const THUMBNAIL_FRAMES: [u32; 3] = [1, 8, 40];

/// A scene that lists the save slots, with their thumbnails, titles and ages.
///
/// ```
/// # use {njin_app::{App, Config}, njin_data::SaveInfo, njin_ui::SaveScreen};
/// # let app = App::new(Config::new("game"));
/// let app = app
///     .register(SaveScreen::saving(|_| SaveInfo::new("The inn")).module("save"))
///     .register(SaveScreen::loading().module("load"));
/// // Then, from any menu: ctx.scenes.push("save");
/// ```
#[must_use = "the screen does nothing until its `module` is registered"]
pub struct SaveScreen {
    /// `None` on a screen that loads.
    info: Option<Box<dyn Fn(&mut Context) -> SaveInfo>>,
    count: usize,
    /// Each one's name and its label.
    extra: Vec<(String, String)>,
}

#[derive(Clone)]
struct Slot {
    name: String,
    /// `Err` if it is damaged.
    info: Result<Option<SaveInfo>, ()>,
    thumbnail: Option<Texture>,
}

/// What the open screen shows. It is in `ctx.state`.
#[derive(Clone, Default)]
struct Shown {
    slots: Vec<Slot>,
    /// The slot that the player is asked about replacing.
    replacing: Option<usize>,
    /// The slot that was last saved in, and the frames since.
    saved: Option<(usize, u32)>,
    /// The key of a message.
    notice: Option<&'static str>,
}

impl SaveScreen {
    /// A screen that saves the bottom scene with what `info` returns. It asks before it replaces a save.
    pub fn saving(info: impl Fn(&mut Context) -> SaveInfo + 'static) -> Self {
        let info: Option<Box<dyn Fn(&mut Context) -> SaveInfo>> = Some(Box::new(info));
        Self {
            info,
            ..Self::loading()
        }
    }

    /// A screen that loads.
    pub fn loading() -> Self {
        Self {
            info: None,
            count: 3,
            extra: Vec::new(),
        }
    }

    /// Sets how many slots it has; 3 by default. They are named `slot-1`, `slot-2` and so on.
    pub fn slots(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// Lists one more slot first, such as an autosave. A label that is a message's key is translated.
    pub fn slot(mut self, name: impl Into<String>, label: impl Into<String>) -> Self {
        self.extra.push((name.into(), label.into()));
        self
    }

    /// A module that shows the screen in the scene of this name. Push that scene; Back pops it.
    pub fn module(self, scene: impl Into<String>) -> Module {
        let (scene, screen) = (scene.into(), Rc::new(self));
        Module::new(format!("njin.ui.{scene}"), move |systems| {
            let entering = screen.clone();
            systems.snapshot_state::<Shown>();
            systems.on_enter(scene.clone(), move |ctx: &mut Context| entering.enter(ctx));
            let show = move |ctx: &mut Context| screen.show(ctx);
            let system = systems.add(Phase::PostRender, show).named("save screen");
            system
                .in_scene(scene.clone())
                .run_if(|ctx| !ctx.scenes.is_covered());
            systems.on_exit(scene, free_thumbnails);
        })
    }

    fn enter(&self, ctx: &mut Context) {
        let extra = self.extra.iter().map(|(name, _)| name.clone());
        let names = extra.chain((1..=self.count).map(|number| format!("slot-{number}")));
        let slots = names.map(|name| Slot::read(ctx, name)).collect();
        ctx.state.insert_scoped(Shown {
            slots,
            ..Shown::default()
        });
    }

    fn show(&self, ctx: &mut Context) {
        let mut shown = std::mem::take(ctx.state.get_mut::<Shown>());
        if let Some((index, frames)) = &mut shown.saved {
            *frames = frames.saturating_add(1);
            if THUMBNAIL_FRAMES.contains(frames) {
                shown.slots[*index].read_again(ctx);
            }
        }
        let em = ctx.state.get::<Ui>().text_size(ctx.draw.screen());
        let title = if self.info.is_some() {
            "njin-save"
        } else {
            "njin-load"
        };
        let panel = Panel::menu()
            .dim(true)
            .width((24.0 * em).min(ctx.window.size().x - 2.0 * em));
        let chosen = panel.show(ctx, |ui, ctx| {
            ui.title(ctx.locale.text(title));
            let chosen = ui.list(usize::MAX, |ui| {
                let slots = shown.slots.iter().enumerate();
                slots
                    .filter(|&(index, slot)| self.card(ui, ctx, index, slot, em))
                    .last()
            });
            if let Some(key) = shown.notice {
                ui.label(ctx.locale.text(key))
                    .color(Color::ORANGE)
                    .announce();
            }
            if ui.button(ctx.locale.text("njin-back")) || ui.back() {
                ctx.scenes.pop();
            }
            chosen.map(|(index, slot)| (index, slot.info == Ok(None)))
        });
        match chosen {
            Some((index, is_empty)) if is_empty || self.info.is_none() => {
                self.act(ctx, &mut shown, index)
            }
            Some((index, _)) => shown.replacing = Some(index),
            None => {}
        }
        if let Some(index) = shown.replacing
            && let Some(replaces) = ask_to_replace(ctx)
        {
            shown.replacing = None;
            if replaces {
                self.act(ctx, &mut shown, index);
            }
        }
        *ctx.state.get_mut() = shown;
    }

    fn act(&self, ctx: &mut Context, shown: &mut Shown, index: usize) {
        let slot = &mut shown.slots[index];
        let (outcome, done, failed) = match &self.info {
            None => (ctx.load(&slot.name), None, "njin-load-failed"),
            Some(info) => {
                let info = info(ctx);
                let outcome = ctx.save_with(&slot.name, info);
                slot.read_again(ctx);
                shown.saved = Some((index, 0));
                (outcome, Some("njin-saved"), "njin-save-failed")
            }
        };
        let outcome = outcome.inspect_err(|error| tracing::error!("{error}"));
        shown.notice = outcome.map_or(Some(failed), |()| done);
    }

    /// Returns whether it was chosen.
    fn card(
        &self,
        ui: &mut Widgets,
        ctx: &mut Context,
        index: usize,
        slot: &Slot,
        em: f32,
    ) -> bool {
        let locale = &ctx.locale;
        let label = match self.extra.get(index) {
            Some((_, label)) => locale.text(label).or(label),
            None => locale
                .text("njin-slot")
                .arg("number", index + 1 - self.extra.len()),
        };
        let can_use = self.info.is_some() || slot.info != Ok(None);
        ui.id(&slot.name).enabled(can_use).card(&label, |ui| {
            ui.row(|ui| {
                ui.canvas(vec2(6.4, 3.6) * em, &mut ctx.draw, |draw, area: Rect| {
                    draw.rect(area, Color::BLACK.alpha(0.4));
                    let size = slot
                        .thumbnail
                        .and_then(|it| draw.graphics().texture_size(it));
                    if let Some((texture, size)) = slot.thumbnail.zip(size) {
                        let fit = (area.size() / size.as_vec2()).min_element();
                        draw.sprite(
                            texture,
                            Transform::from(area.center()).scale(vec2(fit, fit)),
                        );
                    }
                });
                ui.space(0.4 * em);
                ui.column(|ui| {
                    ui.label(&label).scale(0.8).align(Align::Left);
                    let title = match &slot.info {
                        Ok(Some(info)) => locale.text(&info.title).or(&info.title),
                        Ok(None) => locale.text("njin-slot-empty"),
                        Err(()) => locale.text("njin-slot-damaged"),
                    };
                    let Ok(Some(info)) = &slot.info else {
                        ui.label(title).align(Align::Left);
                        return;
                    };
                    let details = info.details.iter();
                    ui.label(details.fold(title, |it, (name, value)| with_detail(it, name, value)))
                        .align(Align::Left);
                    if info.saved_at > 0 && ctx.window.unix_time() > 0 {
                        let seconds = ctx.window.unix_time().saturating_sub(info.saved_at);
                        ui.label(age(locale, seconds)).scale(0.8).align(Align::Left);
                    }
                });
            });
        })
    }
}

impl Slot {
    fn read(ctx: &Context, name: String) -> Self {
        let options = TextureOptions::new().filter(Filter::Linear);
        let thumbnail = ctx.save_thumbnail(&name).ok().flatten();
        Self {
            info: ctx
                .save_info(&name)
                .map_err(|error| tracing::warn!("{error}")),
            thumbnail: thumbnail.and_then(|it| ctx.assets.graphics.add_texture(it, options).ok()),
            name,
        }
    }

    fn read_again(&mut self, ctx: &Context) {
        self.thumbnail
            .into_iter()
            .for_each(|old| ctx.assets.graphics.remove_texture(old));
        *self = Self::read(ctx, self.name.clone());
    }
}

/// A save's details are the arguments of its title. One that is a number can choose a plural.
fn with_detail<'a>(title: Message<'a>, name: &'a str, value: &'a str) -> Message<'a> {
    match value.parse::<i32>() {
        Ok(number) if number.to_string() == value => title.arg(name, number),
        _ => title.arg(name, value),
    }
}

fn age(locale: &Locale, seconds: u64) -> Message<'_> {
    match seconds / 60 {
        minutes @ ..60 => locale.text("njin-minutes-ago").arg("count", minutes),
        minutes @ ..1440 => locale.text("njin-hours-ago").arg("count", minutes / 60),
        minutes => locale.text("njin-days-ago").arg("count", minutes / 1440),
    }
}

/// `None` until the player answers.
fn ask_to_replace(ctx: &mut Context) -> Option<bool> {
    Panel::popup().show(ctx, |ui, ctx| {
        ui.title(ctx.locale.text("njin-overwrite-question"));
        let (cancels, replaces) = ui.row(|ui| {
            (
                ui.button(ctx.locale.text("njin-cancel")),
                ui.button(ctx.locale.text("njin-overwrite")),
            )
        });
        (ui.back() || cancels || replaces).then_some(replaces)
    })
}

fn free_thumbnails(ctx: &mut Context) {
    let slots = &ctx.state.get::<Shown>().slots;
    (slots.iter().filter_map(|slot| slot.thumbnail))
        .for_each(|it| ctx.assets.graphics.remove_texture(it));
}
