use crate::{Config, Context, FrameInput, Headless, Module, Settings, runner};
use njin_core::Result;
use njin_files::UserFiles;
use njin_schedule::{Finding, Schedule, SystemOutput};

pub(crate) type InputHook = Box<dyn FnMut(&mut Context, &mut FrameInput) -> Result>;

/// A game that has not started yet.
#[must_use = "a game does nothing until `run` or `headless` is called"]
pub struct App {
    pub(crate) config: Config,
    /// In memory, until the game starts and its folder is chosen.
    pub(crate) settings: Settings,
    pub(crate) schedule: Schedule<Context>,
    pub(crate) input_hooks: Vec<InputHook>,
}

impl App {
    /// A game with no modules, not even the built-in ones that `njin::create` registers.
    pub fn new(config: Config) -> Self {
        Self {
            settings: Settings::open(UserFiles::in_memory(), &config),
            config,
            schedule: Schedule::new(),
            input_hooks: Vec::new(),
        }
    }

    /// Calls a module's setup. Within a phase, modules run in the order registered. A second
    /// module of the same name is skipped with a warning.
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

    /// The mistakes found so far: doubled modules, ignored constraints and cycles.
    pub fn check(&self) -> Vec<Finding> {
        self.schedule.findings().to_vec()
    }

    /// The resolved order of the systems, as a Mermaid flowchart.
    pub fn mermaid(&self) -> String {
        self.schedule.mermaid()
    }

    /// Opens the window and plays until the game quits or fails. It works once in a process, and
    /// on macOS only on the main thread.
    pub fn run(mut self) -> Result {
        self.open_user_files(|config| {
            let files = UserFiles::for_game(config.id.as_ref().unwrap_or(&config.title));
            files.unwrap_or_else(|| {
                tracing::warn!("this user has no home folder, so saves and settings will not last");
                UserFiles::in_memory()
            })
        });
        runner::run_in_window(self)
    }

    /// Runs `Startup` and enters the start scene, with no window, sound card or GPU. The caller
    /// steps the frames. Saves and settings stay in memory unless [`Config::user_folder`] is set.
    pub fn headless(mut self) -> Result<Headless> {
        self.open_user_files(|_| UserFiles::in_memory());
        Headless::start(self)
    }

    fn open_user_files(&mut self, usual: impl FnOnce(&Config) -> UserFiles) {
        let files = match &self.config.user_folder {
            Some(folder) => UserFiles::in_folder(folder),
            None => usual(&self.config),
        };
        self.settings = Settings::open(files, &self.config);
        // So that the window opens as the player left it, rather than changing a frame later.
        self.config.fullscreen = self.settings.starts_fullscreen();
    }
}
