use crate::{Config, Context, FrameInput, Headless, Module, runner};
use njin_core::Result;
use njin_schedule::{Finding, Schedule, SystemOutput};

pub(crate) type InputHook = Box<dyn FnMut(&mut Context, &mut FrameInput) -> Result>;

/// A game that has not started yet.
#[must_use = "a game does nothing until `run` or `headless` is called"]
pub struct App {
    pub(crate) config: Config,
    pub(crate) schedule: Schedule<Context>,
    pub(crate) input_hooks: Vec<InputHook>,
}

impl App {
    /// A game with no modules, not even the built-in ones that `njin::create` registers.
    pub fn new(config: Config) -> Self {
        Self {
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
    pub fn run(self) -> Result {
        runner::run_in_window(self)
    }

    /// Runs `Startup` and enters the start scene, with no window, sound card or GPU. The caller
    /// steps the frames.
    pub fn headless(self) -> Result<Headless> {
        Headless::start(self)
    }
}
