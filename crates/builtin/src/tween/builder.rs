use super::{TweenId, callback::Callback, task::Task};
use njin_app::Context;
use njin_core::Ease;
use njin_ecs::Entity;
use njin_schedule::SystemOutput;

/// The options of a one-off timer that was just started.
pub struct AfterBuilder<'a, const ON_TICKS: bool = false>(pub(super) &'a mut Task);

/// The options of a repeating timer that was just started.
pub struct EveryBuilder<'a, const ON_TICKS: bool = false>(pub(super) &'a mut Task);

/// The options of a tween that was just started.
pub struct TweenBuilder<'a, const ON_TICKS: bool = false>(pub(super) &'a mut Task);

macro_rules! common_options {
    () => {
        /// Belongs to no scene, so it outlives the current one.
        pub fn persistent(self) -> Self {
            self.0.scene = njin_app::SceneId::NONE;
            self
        }

        /// Its name, for [`Tweens::cancel`](super::Tweens::cancel).
        pub fn id(self) -> TweenId {
            self.0.id
        }
    };
}

macro_rules! timer_options {
    () => {
        /// Ends, with no further call, when `entity` dies.
        pub fn owner(self, entity: Entity) -> Self {
            self.0.entity = Some(entity);
            self
        }
    };
}

macro_rules! repeat_options {
    () => {
        /// Waits so long before it begins, once.
        pub fn delay(self, seconds: f32) -> Self {
            self.0.delay = seconds.max(0.0);
            self
        }

        /// Runs N times in all, and at least once.
        pub fn repeat(self, times: u32) -> Self {
            self.0.plays = Some(times.max(1));
            self
        }
    };
}

macro_rules! real_time_option {
    () => {
        /// Runs in real time, whatever the pause, scale and hit-stop. A pushed scene needs this,
        /// since game time stands still under it.
        pub fn real_time(self) -> Self {
            self.0.real_time = true;
            self
        }
    };
}

macro_rules! done_option {
    ($make:ident $(, $bound:ident)?) => {
        /// Calls `callback` when it has run to its end.
        pub fn on_done<R: SystemOutput>(
            self,
            callback: impl FnOnce(&mut Context) -> R + $($bound +)? 'static,
        ) -> Self {
            self.0.on_done = Some(Callback::$make(callback));
            self
        }
    };
}

impl<const ON_TICKS: bool> AfterBuilder<'_, ON_TICKS> {
    timer_options!();
    common_options!();
}

impl<const ON_TICKS: bool> EveryBuilder<'_, ON_TICKS> {
    repeat_options!();
    timer_options!();
    common_options!();
}

impl<const ON_TICKS: bool> TweenBuilder<'_, ON_TICKS> {
    /// Sets the pace; even by default.
    ///
    /// ```
    /// # use njin_builtin::{animation::*, camera::*, tween::*};
    /// # use njin_core::{Color, Ease, Transform, Vec2, vec2};
    /// # use njin_render::{Image, Sprite};
    /// # let app = njin_app::App::new(njin_app::Config::new("doc"));
    /// # let mut game = app.register_all(njin_builtin::modules()).headless()?;
    /// # let ctx = game.context();
    /// # let hero = ctx.world.spawn((Transform::IDENTITY, Sprite::solid(Vec2::ONE, Color::WHITE)));
    /// ctx.state.get_mut::<Tweens>().move_to(hero, vec2(100.0, 0.0), 1.0).ease(Ease::QuadIn);
    /// game.steps(30)?;
    /// assert!(game.context().world.get::<Transform>(hero).unwrap().position.x < 26.0);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn ease(self, ease: Ease) -> Self {
        self.0.ease = ease;
        self
    }

    /// Each run goes there and back, so it takes twice as long and ends exactly where it began.
    pub fn yoyo(self) -> Self {
        self.0.yoyo = true;
        self
    }

    /// Repeats without end.
    pub fn forever(self) -> Self {
        self.0.plays = None;
        self
    }

    repeat_options!();
    common_options!();
}

impl AfterBuilder<'_> {
    real_time_option!();
}

impl EveryBuilder<'_> {
    real_time_option!();
    done_option!(once);
}

impl TweenBuilder<'_> {
    real_time_option!();
    done_option!(once);
}

impl EveryBuilder<'_, true> {
    done_option!(copyable_once, Clone);
}

impl TweenBuilder<'_, true> {
    done_option!(copyable_once, Clone);
}
