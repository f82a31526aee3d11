use crate::snapshot::{History, SnapshotRules};
use crate::{
    Assets, Config, FrameInput, Later, Profiler, SceneId, Scenes, Settings, State, Window,
};
use njin_audio::Audio;
use njin_core::{Result, Rng, Time};
use njin_ecs::Registry;
use njin_input::Input;
use njin_locale::Locale;
use njin_render::{Draw, Graphics};
use njin_schedule::{Events, Host};

/// All that a system can reach. The fields are borrowed separately, so any of them can be used
/// inside a loop over a query.
#[non_exhaustive]
pub struct Context {
    /// Entities and their components.
    pub world: Registry,
    /// Game-wide values, one of each type.
    pub state: State,
    /// The clock.
    pub time: Time,
    /// Keys, mouse, gamepads, touch, text and actions.
    pub input: Input,
    /// This frame's drawings.
    pub draw: Draw,
    /// Plays sounds and music.
    pub audio: Audio,
    /// Loads files, once each.
    pub assets: Assets,
    /// The game's words, in the player's language.
    pub locale: Locale,
    /// Sends events to listeners.
    pub events: Events,
    /// Switches scenes.
    pub scenes: Scenes,
    /// Holds changes until the running system returns.
    pub later: Later,
    /// The window.
    pub window: Window,
    /// What the player has changed, kept between runs.
    pub settings: Settings,
    /// The game's random numbers.
    pub rng: Rng,
    /// Times phases, systems and the game's own scopes.
    pub profiler: Profiler,
    /// The last seconds of the game, to rewind through. It keeps none until it is told to.
    pub history: History,
    pub(crate) snapshot_rules: SnapshotRules,
}

impl Context {
    pub(crate) fn new(
        config: &Config,
        settings: Settings,
        input: &FrameInput,
        graphics: Graphics,
        audio: Audio,
    ) -> Self {
        let world = Registry::new();
        let window = Window::new(config, input);
        let mut draw = Draw::new(&graphics, window.screen);
        draw.set_background(config.background);
        Self {
            later: Later::new(world.reserver()),
            state: State::default(),
            time: Time::new(config.tick_rate),
            input: Input::new(),
            assets: Assets::new(
                config.asset_source(),
                settings.files().clone(),
                graphics,
                audio.sounds().clone(),
            ),
            locale: Locale::new(),
            events: Events::new(),
            scenes: Scenes::new(config.start_scene.as_deref()),
            rng: Rng::new(config.seed.unwrap_or(0)),
            profiler: Profiler::default(),
            history: History::default(),
            snapshot_rules: SnapshotRules::default(),
            world,
            draw,
            audio,
            window,
            settings,
        }
    }

    /// Runs `spawn`, whose entities then belong to `scene` and not to the current one.
    pub fn spawn_in<T>(&mut self, scene: SceneId, spawn: impl FnOnce(&mut Self) -> T) -> T {
        let current = self.world.group();
        self.world.set_group(scene.0);
        let spawned = spawn(self);
        self.world.set_group(current);
        if let Some(hider) = self.scenes.hider_of(scene) {
            self.world.make_dormant(&[scene.0], hider.0);
        }
        spawned
    }

    /// Makes entities and their descendants [`Dormant`](njin_ecs::Dormant) until the current scene exits,
    /// though no hidden scene owns them.
    pub fn put_away(&mut self, entities: impl IntoIterator<Item = njin_ecs::Entity>) {
        self.world
            .make_families_dormant(entities.into_iter().collect(), self.scenes.id().0);
    }

    /// Runs `act` as a system of `scene` would run. If that scene [runs](crate::Below::Running) under the
    /// current one, the entities, scoped state, tweens and particles that `act` makes belong to it.
    pub fn run_in<T>(&mut self, scene: SceneId, act: impl FnOnce(&mut Self) -> T) -> T {
        let (before, is_below) = (self.scenes.acting_below, scene != self.scenes.id());
        self.act_below((is_below && scene != SceneId::NONE).then_some(scene));
        let outcome = act(self);
        self.act_below(before);
        outcome
    }

    fn act_below(&mut self, scene: Option<SceneId>) {
        if std::mem::replace(&mut self.scenes.acting_below, scene) != scene {
            self.update_owner();
        }
    }

    /// Tells all that stamps a scene on new things.
    pub(crate) fn update_owner(&mut self) {
        let owner = self.scenes.acting_below.unwrap_or(self.scenes.id());
        self.scenes.owner().set(owner);
        self.world.set_group(owner.0);
        self.state.scene = owner;
        self.state.above.clear();
        (self.state.above).extend(self.scenes.ids().skip_while(|&id| id != owner).skip(1));
    }

    /// Ends the game once this frame is finished. Inside a query loop, call `ctx.window.quit()`.
    ///
    /// ```
    /// # let mut game = njin_app::App::new(njin_app::Config::new("doc")).headless()?;
    /// # let ctx = game.context();
    /// ctx.quit();
    /// assert!(!game.is_running());
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn quit(&mut self) {
        self.window.quit();
    }
}

impl Host for Context {
    fn events(&mut self) -> &mut Events {
        &mut self.events
    }

    #[inline]
    fn before_system(&mut self, id: u32, name: &str) {
        self.world.set_system(id, name);
    }

    #[inline]
    fn set_covered(&mut self, covered: bool) {
        self.scenes.covered = covered;
    }

    #[inline]
    fn set_running_below(&mut self, scene: Option<&str>) {
        self.act_below(scene.and_then(|name| self.scenes.id_of(name)));
    }

    #[inline]
    fn after_system(&mut self) -> Result {
        if self.later.is_empty() {
            Ok(())
        } else {
            Later::apply(self)
        }
    }
}
