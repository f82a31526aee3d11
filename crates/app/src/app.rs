use crate::runner::{Driver, Launch, Recording, RunOptions};
use crate::{Config, Context, FrameInput, Headless, Module, RunMode, Settings, platform};
use njin_core::Result;
use njin_files::UserFiles;
use njin_schedule::{Finding, Schedule, SystemOutput};
use std::path::Path;

pub(crate) type InputHook = Box<dyn FnMut(&mut Context, &mut FrameInput) -> Result>;

/// A game that has not started yet.
#[must_use = "a game does nothing until `run` or `headless` is called"]
pub struct App {
    pub(crate) config: Config,
    /// In memory, until the game starts and its folder is chosen.
    pub(crate) settings: Settings,
    pub(crate) schedule: Schedule<Context>,
    pub(crate) input_hooks: Vec<InputHook>,
    pub(crate) mode: RunMode,
    pub(crate) recordings: Vec<Box<dyn Recording>>,
    pub(crate) driver: Option<Box<dyn Driver>>,
    pub(crate) options: RunOptions,
    #[allow(
        dead_code,
        reason = "a browser has no crash log, and keeps the lines in its console"
    )]
    pub(crate) recent_log: fn() -> String,
    before_run: fn(Self) -> Result<(Self, RunOptions)>,
}

impl App {
    /// A game with no modules, not even the built-in ones that `njin::create` registers.
    pub fn new(config: Config) -> Self {
        Self {
            settings: Settings::open(UserFiles::in_memory(), &config),
            config,
            schedule: Schedule::new(),
            input_hooks: Vec::new(),
            mode: RunMode::default(),
            recordings: Vec::new(),
            driver: None,
            options: RunOptions::default(),
            recent_log: String::new,
            before_run: |app| Ok((app, RunOptions::default())),
        }
    }

    /// Calls a module's setup. Within a phase, modules run in the order registered. A second
    /// module of the same name is skipped with a warning.
    ///
    /// ```
    /// # use njin_app::{App, Config, Module};
    /// # use njin_schedule::Phase;
    /// let rules = Module::new("rules", |systems| _ = systems.add(Phase::Update, |_| ()));
    /// let app = App::new(Config::new("game")).register(rules);
    /// assert!(app.check().is_empty());
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn register(mut self, module: Module) -> Self {
        self.schedule.register(module);
        self
    }

    /// Registers modules one by one.
    pub fn register_all(self, modules: impl IntoIterator<Item = Module>) -> Self {
        modules.into_iter().fold(self, Self::register)
    }

    /// Adds a hook that sees, and may change, each frame's input before the frame does.
    pub fn on_frame_input<R: SystemOutput>(
        mut self,
        mut hook: impl FnMut(&mut Context, &mut FrameInput) -> R + 'static,
    ) -> Self {
        let name = std::any::type_name_of_val(&hook);
        self.input_hooks.push(Box::new(move |ctx, input| {
            let outcome = hook(ctx, input).into_result();
            outcome.map_err(|error| error.context(name))
        }));
        self
    }

    /// Adds a recorder or a player, in place of an earlier one of its kind.
    pub fn with_recording(mut self, recording: impl Recording + 'static) -> Self {
        self.recordings
            .retain(|old| old.plays_back() != recording.plays_back());
        self.recordings.push(Box::new(recording));
        self.recordings
            .sort_by_key(|recording| !recording.plays_back());
        self
    }

    /// Sets what decides which frames run. It turns hot reload off, and keeps the window's size from
    /// changing that of the screen.
    pub fn with_driver(mut self, driver: impl Driver + 'static) -> Self {
        self.driver = Some(Box::new(driver));
        self.mode.can_go_online = true;
        self.config.resolution.fixed = Some(self.config.first_size());
        self.config.hot_reload = Some(false);
        self
    }

    /// Sets what [`run`](Self::run) and [`serve`](Self::serve) do first. [`headless`](Self::headless) does
    /// not, so that tests stay the same everywhere.
    pub fn before_run(self, before_run: fn(Self) -> Result<(Self, RunOptions)>) -> Self {
        Self { before_run, ..self }
    }

    /// Sets where `crash.log` gets the lines that led up to a crash. `njin::create` has set this;
    /// a program with a `tracing` subscriber of its own supplies them here.
    pub fn with_recent_log(self, recent_log: fn() -> String) -> Self {
        Self { recent_log, ..self }
    }

    /// The mistakes found so far: doubled modules, ignored constraints and cycles.
    pub fn check(&self) -> Vec<Finding> {
        self.schedule.findings().to_vec()
    }

    /// The resolved order of the systems, as a Mermaid flowchart.
    pub fn mermaid(&self) -> String {
        self.schedule.mermaid()
    }

    /// Opens the window and plays until the game quits or fails. It works once in a process, and
    /// on macOS only on the main thread. In a build with no window, it [serves](Self::serve).
    ///
    /// A signal or logging off ends the game as quitting does. An error or a panic leaves
    /// `crash.log` in the user folder.
    ///
    /// In a browser it returns at once, the game plays afterwards, and the page shows any error.
    pub fn run(self) -> Result {
        self.run_with(platform::run)
    }

    /// Plays in real time, a tick to a frame, until the game quits or fails. It has no window, sound
    /// card or GPU. Unlike [`headless`](Self::headless), it has a fresh seed and the usual user folder.
    pub fn serve(self) -> Result {
        self.run_with(platform::serve)
    }

    fn run_with(self, runner: fn(Self) -> Result) -> Result {
        let (mut app, options) = (self.before_run)(self)?;
        app.options = options;
        if app.options.headless {
            return platform::run_headless(app);
        }
        app.launch(platform::fresh_seed(), platform::user_files)?;
        runner(app)
    }

    /// Runs `Startup` and enters the start scene, with no window, sound card or GPU. The caller
    /// steps the frames. Saves and settings stay in memory unless [`Config::user_folder`] is set.
    ///
    /// ```
    /// # use njin_app::{App, Config, Module};
    /// # use njin_schedule::Phase;
    /// let mut game = App::new(Config::new("game")).headless()?;
    /// assert!(game.context().window.is_headless());
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn headless(mut self) -> Result<Headless> {
        self.mode.headless = true;
        self.launch(0, |_, folder| {
            folder.map_or_else(UserFiles::in_memory, UserFiles::in_folder)
        })?;
        Headless::start(self)
    }

    /// Chooses the seed and the user files, and reads the settings.
    fn launch(
        &mut self,
        usual_seed: u64,
        user_files: fn(&str, Option<&Path>) -> UserFiles,
    ) -> Result {
        let config = &mut self.config;
        let game = config.id.as_ref().unwrap_or(&config.title).clone();
        let plays_back = self
            .recordings
            .iter()
            .any(|recording| recording.plays_back());
        let mut launch = Launch {
            seed: config.seed.unwrap_or(usual_seed),
            has_fixed_seed: config.seed.is_some(),
            files: match config.user_folder.as_deref() {
                // Choosing the usual folder may create it, and playback writes nothing.
                None if plays_back => UserFiles::in_memory(),
                folder => user_files(&game, folder),
            },
            game,
            played: None,
            debug_keys: None,
            allows_hot_reload: false,
        };
        for recording in &mut self.recordings {
            recording.launch(&mut launch)?;
        }
        if let Some(driver) = &mut self.driver {
            driver.launch(&mut launch);
        }
        self.mode.replaying = plays_back;
        self.mode.recording = self.recordings.iter().any(|it| !it.plays_back());
        self.mode.debug_keys = launch.debug_keys;
        if !self.recordings.is_empty() && !launch.allows_hot_reload {
            config.hot_reload = Some(false);
        }
        config.seed = Some(launch.seed);
        self.settings = Settings::open(launch.files, config);
        // So that the window opens as the player left it, rather than changing a frame later.
        self.config.fullscreen = self.settings.starts_fullscreen();
        Ok(())
    }
}
