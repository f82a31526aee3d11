//! The log that a game leaves when it panics or fails, and telling the player where that is.

#[cfg_attr(windows, path = "crash/win32_box.rs")]
#[cfg_attr(not(windows), path = "crash/program_box.rs")]
mod message_box;

use njin_core::{Error, Result};
use std::io::{IsTerminal, Write, stderr};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::{backtrace::Backtrace, cell::Cell, env, path::PathBuf, thread};

const FILE_NAME: &str = "crash.log";

/// The games that are running, oldest first.
static RUNNING: Mutex<Vec<Arc<CrashReporter>>> = Mutex::new(Vec::new());

thread_local! {
    /// Kept until it is known whether something catches the panic.
    static LAST_PANIC: Cell<Option<Crash>> = const { Cell::new(None) };
}

struct Crash {
    message: String,
    backtrace: Option<Backtrace>,
}

impl Crash {
    fn of_error(error: &Error) -> Self {
        Self {
            message: error.to_string(),
            backtrace: None,
        }
    }
}

pub(in crate::platform) struct CrashReporter {
    title: String,
    /// The user folder, if the game has one on disk.
    folder: Option<PathBuf>,
    recent_log: fn() -> String,
    /// Whether a person is at the screen.
    has_player: bool,
    /// What to tell the player, once the log is written. Only the first crash is logged.
    notice: OnceLock<String>,
}

impl CrashReporter {
    pub(in crate::platform) fn new(app: &crate::App) -> Arc<Self> {
        Arc::new(Self {
            title: app.config.title.clone(),
            folder: app.settings.files().folder().map(PathBuf::from),
            recent_log: app.recent_log,
            has_player: !app.mode.headless && !app.mode.replaying && app.options.frames.is_none(),
            notice: OnceLock::new(),
        })
    }

    /// Runs a game, and reports the error or the panic that ends it.
    pub(in crate::platform) fn watch(self: &Arc<Self>, play: impl FnOnce() -> Result) -> Result {
        install_hook();
        running().push(self.clone());
        let outcome = panic::catch_unwind(AssertUnwindSafe(play));
        running().retain(|other| !Arc::ptr_eq(other, self));
        match outcome {
            Ok(outcome) => outcome.inspect_err(|error| self.report(&Crash::of_error(error))),
            Err(payload) => {
                // The hook has not seen it if the game replaced the hook, or resumed another
                // thread's panic.
                let text = payload.downcast_ref::<String>().map(String::as_str);
                let text = text.or(payload.downcast_ref().copied());
                self.report(&LAST_PANIC.take().unwrap_or_else(|| Crash {
                    message: format!("panicked: {}", text.unwrap_or("no message")),
                    backtrace: None,
                }));
                panic::resume_unwind(payload)
            }
        }
    }

    /// Writes the log now, for a process that may end before [`watch`](Self::watch) returns.
    #[cfg(feature = "window")]
    pub(in crate::platform) fn log_error(&self, error: &Error) {
        self.log(&Crash::of_error(error));
    }

    fn report(&self, crash: &Crash) {
        let notice = self.log(crash);
        // Cargo sets the variable for `cargo run` and for tests, release builds included.
        let is_shipped = !cfg!(debug_assertions) && env::var_os("CARGO_MANIFEST_DIR").is_none();
        if is_shipped && self.has_player && !stderr().is_terminal() && !super::stop::is_requested()
        {
            let summary: String = crash.message.chars().take(400).collect();
            message_box::show(&self.title, &format!("{notice}\n\n{summary}"));
        }
    }

    fn log(&self, crash: &Crash) -> &str {
        self.notice.get_or_init(|| {
            let stopped = format!("{} has stopped because of an error.", self.title);
            let Some(path) = self.folder.as_ref().map(|folder| folder.join(FILE_NAME)) else {
                return stopped;
            };
            let notice = match njin_files::write_atomic(&path, self.text_of(crash)) {
                Ok(()) => format!("{stopped} Its log is {}", path.display()),
                Err(error) => format!("{stopped} It left no log: {error}"),
            };
            // Unlike `eprintln!`, this does not panic if nobody reads it.
            _ = writeln!(stderr(), "{notice}");
            notice
        })
    }

    fn text_of(&self, crash: &Crash) -> String {
        let (version, os, arch) = (
            env!("CARGO_PKG_VERSION"),
            env::consts::OS,
            env::consts::ARCH,
        );
        let (title, message) = (&self.title, &crash.message);
        let mut text = format!("{title}, njin {version}, {os} {arch}\n\n{message}\n");
        if let Some(backtrace) = &crash.backtrace {
            text += &format!("\nBacktrace:\n{backtrace:#}\n");
        }
        text + "\nRecent log:\n" + &(self.recent_log)()
    }
}

fn running() -> MutexGuard<'static, Vec<Arc<CrashReporter>>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn install_hook() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            earlier(panic);
            on_panic(panic);
        }));
    });
}

fn on_panic(panic: &PanicHookInfo) {
    let Some(reporter) = running().last().cloned() else {
        return;
    };
    // These calls fail only while the thread is ending.
    let earlier = LAST_PANIC.try_with(Cell::take).ok().flatten();
    let mut crash = Crash {
        message: format!(
            "thread '{}' {panic}",
            thread::current().name().unwrap_or("<unnamed>")
        ),
        backtrace: Some(Backtrace::force_capture()),
    };
    // The standard library raises "panic in a destructor…" or "panic in a function that cannot
    // unwind" just before it aborts. The cause is then the panic before.
    let stops_unwinding = (panic.payload_as_str()).is_some_and(|it| it.starts_with("panic in a "));
    if cfg!(panic = "abort") || stops_unwinding {
        reporter.report(&earlier.unwrap_or(crash));
        return;
    }
    // A panic in a destructor follows the panic that ran it.
    if let Some(earlier) = earlier {
        const JOINT: &str = "\n\nThe panic before it, which may have been caught:\n";
        crash.message.extend(
            [JOINT]
                .into_iter()
                .chain(earlier.message.split(JOINT).next()),
        );
    }
    _ = LAST_PANIC.try_with(|last| last.set(Some(crash)));
}
