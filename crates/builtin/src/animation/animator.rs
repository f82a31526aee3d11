pub(super) mod form;
mod saving;

pub(super) use saving::SavedCursor;

use super::{Clip, SpriteSheet, sheet::Frame};
use njin_core::{Result, Vec2, glam::BVec2};
use njin_ecs::{Component, DetectChangesMut, Entity, Mut, bevy_ecs};
use njin_render::{Sprite, Texture};
use njin_schedule::Events;
use std::sync::Arc;

/// The most nanoseconds of a clip that one frame plays, so that no speed can hang the game.
const LONGEST_STEP: f64 = 60e9;

/// Plays the clips of a [`SpriteSheet`] on its entity's `Sprite`, adding one if there is none.
///
/// It sets the sprite's `texture` and `source` just before it is drawn. The other fields are the
/// game's; `origin` and the flips refer to the untrimmed frame.
#[derive(Component, Clone, Debug)]
#[component(summary_tick)]
#[require(Sprite = Sprite::new(Texture::WHITE))]
pub struct Animator {
    sheet: SpriteSheet,
    clip: usize,
    /// The frame that `cursor` is at, counted from the start of the sheet.
    frame: u32,
    /// While `cursor.nanos` is below this, there is nothing to do or report. Zero is always right.
    due: f32,
    /// Whether the clip's own repeat count is overridden.
    once: bool,
    cursor: Cursor,
    speed: f32,
    paused: bool,
    pub(super) clock: Clock,
    /// Whether the frame that its sprite was last given is trimmed.
    pub(super) is_trimmed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Clock {
    Game,
    Real,
    Ticks,
}

/// How far a clip has got.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct Cursor {
    /// Frames since the start of this pass.
    step: usize,
    pass: u32,
    /// Nanoseconds into this frame. Whole numbers add exactly, and a slow speed loses nothing.
    nanos: f64,
    announced: bool,
    finished: bool,
}

impl Animator {
    /// Loops the whole sheet, as the clip whose name is empty.
    pub fn new(sheet: &SpriteSheet) -> Self {
        let mut animator = Self {
            sheet: sheet.newer().unwrap_or_else(|| sheet.clone()),
            clip: 0,
            frame: 0,
            due: 0.0,
            once: false,
            cursor: Cursor::default(),
            speed: 1.0,
            paused: false,
            clock: Clock::Game,
            is_trimmed: false,
        };
        animator.follow_cursor();
        animator
    }

    /// Starts on a clip; see [`play`](Self::play).
    ///
    /// ```
    /// # use njin_builtin::{animation::*, camera::*, tween::*};
    /// # use njin_core::{Color, Ease, Transform, Vec2, vec2};
    /// # use njin_render::{Image, Sprite};
    /// # let folder = std::env::temp_dir().join(format!("njin-sheet-{}", std::process::id()));
    /// # Image::filled(16, 8, Color::RED).save_png(folder.join("hero.png"))?;
    /// # std::fs::write(folder.join("hero.json"), r#"{"frames": [
    /// #     {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 100}, {"frame": {"x": 8, "y": 0, "w": 8, "h": 8}, "duration": 100}],
    /// #     "meta": {"image": "hero.png", "frameTags": [{"name": "idle", "from": 0, "to": 0}, {"name": "run", "from": 1, "to": 1}]}}"#)?;
    /// # let app = njin_app::App::new(njin_app::Config::new("doc").assets(&folder));
    /// # let mut game = app.register_all(njin_builtin::modules()).headless()?;
    /// # let ctx = game.context();
    /// # let sheet = ctx.assets.sprite_sheet("hero.json")?;
    /// let animator = Animator::playing(&sheet, "idle")?;
    /// assert_eq!(animator.clip(), "idle");
    /// # std::fs::remove_dir_all(folder)?;
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn playing(sheet: &SpriteSheet, clip: &str) -> Result<Self> {
        let mut animator = Self::new(sheet);
        animator.play(clip)?;
        Ok(animator)
    }

    /// Ignores the game's pause, time scale and hit-stop, as a menu should.
    #[must_use]
    pub fn real_time(mut self) -> Self {
        self.clock = Clock::Real;
        self
    }

    /// Advances at the start of each tick, and queues its events for the end of that tick. Use it
    /// where the game's rules depend on the animation, so that the frame rate does not.
    #[must_use]
    pub fn on_ticks(mut self) -> Self {
        self.clock = Clock::Ticks;
        self
    }

    /// Switches to a clip. The current one carries on, or stays finished, so this can be called
    /// every frame. An unknown name changes nothing, and the error lists the known ones.
    ///
    /// ```
    /// # use njin_builtin::{animation::*, camera::*, tween::*};
    /// # use njin_core::{Color, Ease, Transform, Vec2, vec2};
    /// # use njin_render::{Image, Sprite};
    /// # let folder = std::env::temp_dir().join(format!("njin-sheet-{}", std::process::id()));
    /// # Image::filled(16, 8, Color::RED).save_png(folder.join("hero.png"))?;
    /// # std::fs::write(folder.join("hero.json"), r#"{"frames": [
    /// #     {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 100}, {"frame": {"x": 8, "y": 0, "w": 8, "h": 8}, "duration": 100}],
    /// #     "meta": {"image": "hero.png", "frameTags": [{"name": "idle", "from": 0, "to": 0}, {"name": "run", "from": 1, "to": 1}]}}"#)?;
    /// # let app = njin_app::App::new(njin_app::Config::new("doc").assets(&folder));
    /// # let mut game = app.register_all(njin_builtin::modules()).headless()?;
    /// # let ctx = game.context();
    /// # let sheet = ctx.assets.sprite_sheet("hero.json")?;
    /// let mut animator = Animator::playing(&sheet, "idle")?;
    /// animator.play("run")?;
    /// assert_eq!(animator.frame(), 1);
    /// # std::fs::remove_dir_all(folder)?;
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn play(&mut self, clip: &str) -> Result {
        self.switch(clip, false)
    }

    /// Like [`play`](Self::play), but finishes after one pass, or there and back for a ping-pong,
    /// whatever the clip's repeat count.
    pub fn play_once(&mut self, clip: &str) -> Result {
        self.switch(clip, true)
    }

    /// Plays the current clip from its start.
    pub fn restart(&mut self) {
        self.cursor = Cursor::default();
        self.follow_cursor();
    }

    /// The name of the current clip.
    pub fn clip(&self) -> &str {
        &self.sheet.0.clips[self.clip].0
    }

    /// The frame being shown, counted from the start of the sheet.
    pub fn frame(&self) -> usize {
        self.frame as usize
    }

    /// Whether the clip has ended. Its last frame then stays.
    pub fn is_finished(&self) -> bool {
        self.cursor.finished
    }

    /// The sheet that it plays.
    pub fn sheet(&self) -> &SpriteSheet {
        &self.sheet
    }

    /// How many times faster than usual it plays.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Sets the speed, for this clip and later ones. Below 0, and NaN, count as 0.
    pub fn set_speed(&mut self, speed: f32) {
        self.speed = if speed > 0.0 {
            speed.min(f32::MAX)
        } else {
            0.0
        };
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Holds the current frame, or carries on from it. Switching clips does not end a pause.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// `sprite` as it is drawn, with an origin that allows for trimming.
    #[inline(always)]
    pub(crate) fn trimmed(&self, mut sprite: Sprite) -> Sprite {
        if self.is_trimmed {
            let frame = self.shown();
            let (kept, flips) = (
                frame.source.size(),
                BVec2::new(sprite.flip_x, sprite.flip_y),
            );
            let offset = Vec2::select(flips, frame.size - kept - frame.offset, frame.offset);
            sprite.origin = (sprite.origin * frame.size - offset) / kept;
        }
        sprite
    }

    /// Stops on the clip's last frame, without any event.
    fn finish(&mut self) {
        self.cursor = Cursor {
            step: self.current().frames.len() - 1,
            pass: self.passes().saturating_sub(1),
            nanos: 0.0,
            announced: true,
            finished: true,
        };
        self.follow_cursor();
    }

    fn follow_cursor(&mut self) {
        (self.frame, self.due) = (self.current().frames[self.position()] as u32, 0.0);
    }

    /// Moves to the sheet's newest version, keeping its place in the clip of the same name. If that
    /// clip is gone, it plays the whole sheet. Returns whether there was a newer one.
    #[inline]
    pub(super) fn follow_reload(&mut self) -> bool {
        (self.sheet.newer().map(|sheet| self.move_to(sheet))).is_some()
    }

    #[cold]
    fn move_to(&mut self, sheet: SpriteSheet) {
        let clip = sheet.0.position_of(self.clip());
        (self.sheet, self.clip) = (sheet, clip.unwrap_or(0));
        match clip {
            Some(_) => self.fit_cursor(),
            None => self.restart(),
        }
    }

    /// Brings the cursor inside a clip that may have become shorter.
    fn fit_cursor(&mut self) {
        let (last, passes) = (self.current().frames.len() - 1, self.passes());
        self.cursor.step = self.cursor.step.min(last);
        self.cursor.nanos = self.cursor.nanos.min(LONGEST_STEP);
        if passes > 0 {
            self.cursor.pass = self.cursor.pass.min(passes - 1);
        }
        match self.cursor.finished {
            true => self.finish(),
            false => self.follow_cursor(),
        }
    }

    fn switch(&mut self, name: &str, once: bool) -> Result {
        if self.clip() != name || self.once != once {
            self.clip = self.sheet.find_clip(name)?;
            self.once = once;
            self.restart();
        }
        Ok(())
    }

    fn current(&self) -> &Clip {
        &self.sheet.0.clips[self.clip].1
    }

    fn position(&self) -> usize {
        let (clip, Cursor { step, pass, .. }) = (self.current(), self.cursor);
        let returning = clip.direction.bounces() && pass % 2 == 1;
        if clip.direction.starts_backwards() == returning {
            step
        } else {
            clip.frames.len() - 1 - step
        }
    }

    #[inline]
    pub(super) fn shown(&self) -> &Frame {
        &self.sheet.0.frames[self.frame()]
    }

    /// Moves on by `nanos` of its clock, and reports every frame on the way if it is given somewhere to.
    /// It counts as changed only if its frame may have.
    #[inline]
    pub(super) fn advance(mut this: Mut<Self>, nanos: f64, report: Option<(Entity, &mut Events)>) {
        if this.bypass_change_detection().follow_reload() {
            this.set_changed();
        }
        if this.paused || this.cursor.finished {
            return;
        }
        let step = (nanos * f64::from(this.speed)).min(LONGEST_STEP);
        this.bypass_change_detection().cursor.nanos += step;
        if this.cursor.nanos >= f64::from(this.due) {
            this.catch_up(report);
        }
    }

    fn catch_up(&mut self, mut report: Option<(Entity, &mut Events)>) {
        loop {
            if !std::mem::replace(&mut self.cursor.announced, true)
                && let Some((entity, events)) = &mut report
            {
                self.queue(
                    events,
                    FrameEntered {
                        entity: *entity,
                        frame: self.frame(),
                        position: self.position(),
                        clip: self.shared_name(),
                    },
                );
            }
            let own = self.current().nanos(self.position());
            let length = own.unwrap_or_else(|| self.shown().duration.as_nanos() as u64 as f64);
            if self.cursor.nanos < length {
                self.due = (length as f32).next_down();
                return;
            }
            self.cursor.nanos -= length;
            self.step();
            if self.cursor.finished {
                if let Some((entity, events)) = report {
                    let clip = self.shared_name();
                    self.queue(events, ClipFinished { entity, clip });
                }
                return;
            }
        }
    }

    fn queue(&self, events: &mut Events, event: impl std::any::Any) {
        match self.clock {
            Clock::Ticks => events.enqueue_on_tick(event),
            Clock::Game | Clock::Real => events.enqueue(event),
        }
    }

    /// 0 is for ever.
    fn passes(&self) -> u32 {
        let clip = self.current();
        match self.once {
            true => 1 + u32::from(clip.direction.bounces() && clip.frames.len() > 1),
            false => clip.passes,
        }
    }

    fn step(&mut self) {
        let clip = self.current();
        let length = clip.frames.len();
        // The frame at a turn belongs to both passes, and is shown once.
        let shared = usize::from(clip.direction.bounces() && length > 1);
        let passes = self.passes();
        let cursor = &mut self.cursor;
        cursor.announced = false;
        if cursor.step + 1 < length {
            cursor.step += 1;
        } else if passes.checked_sub(1) == Some(cursor.pass) {
            cursor.finished = true;
        } else {
            (cursor.step, cursor.pass) = (shared, cursor.pass.wrapping_add(1));
        }
        self.follow_cursor();
    }

    fn shared_name(&self) -> Arc<str> {
        self.sheet.0.clips[self.clip].0.clone()
    }
}

/// The event queued for each frame that an [`Animator`] reaches: a clip's first, and those passed
/// too quickly to be drawn, as well.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FrameEntered {
    /// The animator's entity.
    pub entity: Entity,
    /// The frame, counted from the start of the sheet.
    pub frame: usize,
    /// Its place among the clip's frames, from 0, whatever the direction.
    pub position: usize,
    clip: Arc<str>,
}

impl FrameEntered {
    /// The name of the clip.
    pub fn clip(&self) -> &str {
        &self.clip
    }
}

/// The event queued when the last frame of a clip has had its time. An endless clip sends none,
/// nor does one that is replaced.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClipFinished {
    /// The animator's entity.
    pub entity: Entity,
    clip: Arc<str>,
}

impl ClipFinished {
    /// The name of the clip.
    pub fn clip(&self) -> &str {
        &self.clip
    }
}
