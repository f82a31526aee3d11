//! The life of a game and its one frame function, which both runners call.

use crate::{
    App, Assets, Context, FrameInput, Settings,
    app::InputHook,
    scenes::{Director, Lifecycle, first_error},
    words::Words,
};
use njin_audio::Audio;
use njin_core::Result;
use njin_input::InputEvent;
use njin_render::{Graphics, Space};
use njin_schedule::{Phase, Schedule};
use std::collections::VecDeque;

/// The event that is triggered after `PostRender`. What a listener draws is in screen space, and
/// comes after everything that systems drew.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FrameEnded;

/// The event triggered last in each tick, after `FixedUpdate` and the events queued for the tick.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TickEnded;

pub(crate) struct Game {
    pub(crate) ctx: Context,
    pub(crate) schedule: Schedule<Context>,
    input_hooks: Vec<InputHook>,
    /// Events that a test has sent for later ticks, in the order of those.
    pub(crate) tick_input: VecDeque<(u64, InputEvent)>,
    words: Words,
    ended: bool,
}

impl Game {
    /// Runs `Startup` and enters the start scene. After an error the game has been shut down.
    pub(crate) fn start(
        app: App,
        input: &FrameInput,
        graphics: Graphics,
        audio: Audio,
        before_scenes: impl FnOnce(&mut Self) -> Result,
    ) -> Result<Self> {
        let mut ctx = Context::new(&app.config, app.settings, input, graphics, audio);
        ctx.window.mode = app.mode;
        ctx.window.mode.overlay = app.config.overlay;
        app.config.load_window_images(&mut ctx)?;
        let words = Words::load(&mut ctx)?;
        take_in_languages(&mut ctx, input);
        // A test has nobody to mend the file, so it gets the error unless it asks for hot reload.
        ctx.scenes.waits_for_broken_files = app.config.hot_reload.unwrap_or(!app.mode.headless);
        ctx.scenes
            .in_code
            .extend(app.schedule.scene_names().map(String::from));
        app.schedule.tell_listeners(&mut ctx.events);
        ctx.profiler.list_systems(&app.schedule);
        let mut game = Self {
            ctx,
            schedule: app.schedule,
            input_hooks: app.input_hooks,
            tick_input: VecDeque::new(),
            words,
            ended: false,
        };
        Settings::before_startup(&mut game.ctx);
        game.words.show(&mut game.ctx);
        let started = game.run(Phase::Startup);
        Settings::after_startup(&mut game.ctx);
        let started = started.and_then(|()| game.director().announce(Lifecycle::Started));
        let started = started.and_then(|()| before_scenes(&mut game));
        match started.and_then(|()| game.director().switch()) {
            Ok(()) => Ok(game),
            failure => game.end(failure).map(|()| game),
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.ended && !self.ctx.window.quitting
    }

    /// Runs one frame, up to but not including presenting it.
    pub(crate) fn frame(&mut self, input: &mut FrameInput) -> Result {
        // Tracy ends a frame at an event with this field.
        tracing::trace!(target: "njin::frame", { tracy.frame_mark = true }, "frame");
        let _span = tracing::debug_span!("frame").entered();
        // A test may have used the context since the last frame.
        self.schedule.flush(&mut self.ctx)?;
        self.go_through_history()?;
        for hook in &mut self.input_hooks {
            hook(&mut self.ctx, input)?;
            self.schedule.flush(&mut self.ctx)?;
        }
        self.take_in(input);
        Assets::begin_frame(&mut self.ctx);
        self.ctx.assets.take_in_preloads(input.preloads);
        self.words.reload(&mut self.ctx);
        self.words.show(&mut self.ctx);
        self.director().switch()?;

        self.run(Phase::PreUpdate)?;
        while self.ctx.time.next_tick() {
            let outcome = self.tick();
            // Otherwise the frame rate would decide how many more ticks the old scene gets.
            if outcome.is_err() || self.ctx.scenes.will_switch() {
                self.ctx.time.skip_ticks();
            }
            outcome?;
        }
        if let Some(color) = self.ctx.scenes.fade_cover() {
            self.ctx.draw.cover_screen(color);
        }
        self.run(Phase::Update)?;
        self.run(Phase::PostUpdate)?;
        self.schedule.deliver_events(&mut self.ctx)?;

        self.run(Phase::PreRender)?;
        self.run(Phase::Render)?;
        self.ctx.draw.set_space(Space::Screen);
        self.run(Phase::PostRender)?;
        self.ctx.events.trigger(FrameEnded);
        self.schedule.flush(&mut self.ctx)?;
        self.ctx.world.end_frame();
        Settings::end_frame(&mut self.ctx);
        self.add_to_history();
        Ok(())
    }

    /// Exits the scenes and runs `Shutdown`, once. Returns the first error, counting `outcome`.
    pub(crate) fn end(&mut self, outcome: Result) -> Result {
        if std::mem::replace(&mut self.ended, true) {
            return outcome;
        }
        let outcome = first_error(outcome, self.director().exit_all());
        let outcome = first_error(outcome, self.run(Phase::Shutdown));
        Settings::save_now(&mut self.ctx);
        outcome
    }

    fn tick(&mut self) -> Result {
        let now = self.ctx.time.tick();
        while let Some((_, event)) = self.tick_input.pop_front_if(|(tick, _)| *tick <= now) {
            self.ctx.input.send_to_tick(&event);
        }
        self.ctx.input.begin_tick();
        self.ctx.scenes.begin_tick(&self.ctx.time);
        let outcome = self.run(Phase::FixedUpdate).and_then(|()| {
            self.schedule.deliver_tick_events(&mut self.ctx)?;
            self.director().announce(TickEnded)
        });
        self.ctx.scenes.end_tick();
        self.ctx.input.end_tick();
        outcome
    }

    fn take_in(&mut self, input: &FrameInput) {
        let ctx = &mut self.ctx;
        ctx.time.set_suspended(ctx.scenes.will_pause());
        ctx.time.advance(input.length);
        ctx.profiler
            .begin_frame(&mut self.schedule, ctx.time.frame_duration());

        take_in_languages(ctx, input);
        ctx.window.begin_frame(input);
        let screen = ctx.window.screen;
        ctx.draw.set_screen(screen);
        // What `Startup` and the start scene's hooks drew belongs to the first frame.
        if ctx.time.frame() > 1 {
            ctx.draw.begin_frame(ctx.time.elapsed() as f32);
        }

        let (picture, factor) = (screen.picture(), screen.scale_factor());
        ctx.input.set_cursor_mapping(
            picture.min() / factor,
            picture.width / factor / screen.size().x,
        );
        ctx.input.begin_frame(&input.events);
        if ctx.time.frame_is_paused() {
            ctx.input.discard_tick_edges();
        }
    }

    fn run(&mut self, phase: Phase) -> Result {
        let start = self.ctx.profiler.begin_phase();
        let outcome = self.schedule.run_phase(phase, &mut self.ctx);
        self.ctx.profiler.end_phase(phase, start);
        outcome
    }

    pub(crate) fn director(&mut self) -> Director<'_> {
        Director {
            schedule: &mut self.schedule,
            ctx: &mut self.ctx,
        }
    }
}

fn take_in_languages(ctx: &mut Context, input: &FrameInput) {
    if let Some(languages) = &input.languages {
        ctx.locale.set_system_languages(languages);
    }
}
