//! `cargo njin watch`. The game keeps its own place, in the folder that `NJIN_LIVE` names.

use crate::cargo::{Build, NO_TARGET};
use crate::changes::{self, Stamp, Watch};
use crate::game::{Game, Selection};
use crate::{report, toolchain::Toolchain};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Build with the release profile
    #[arg(short, long)]
    release: bool,
    #[command(flatten)]
    selection: Selection,
    /// Arguments for the game
    #[arg(last = true)]
    arguments: Vec<std::ffi::OsString>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let game = options.selection.game(Toolchain::load()?.host()?)?;
    let folder = game.metadata.target_directory.join("njin-watch");
    let folder = folder.join(&game.target.name);
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let lock = File::create(folder.join("lock"))?;
    ensure!(lock.try_lock().is_ok(), "this game is watched already");

    let mut session = Session {
        watch: Watch::new(&game),
        program: None,
        running: None,
        is_closed: false,
        options,
        folder,
        game,
    };
    let enter = lines_typed();
    session.forget()?;
    session.rebuild()?;
    report::status("Watching", "the code (Enter starts over, Ctrl+C stops)");
    while !(session.is_closed || session.has_quit()?) {
        std::thread::sleep(INTERVAL);
        if enter.try_iter().count() > 0 {
            session.forget()?;
            session.start()?;
        } else if session.watch.has_changed(&session.game) {
            session.rebuild()?;
        }
    }
    Ok(())
}

fn lines_typed() -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut lines = std::io::stdin().lines().map_while(Result::ok);
        lines.try_for_each(|line| sender.send(line))
    });
    receiver
}

/// Killed on drop, so that `Shutdown` does not run: the game is not ending.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // These fail only if it is gone already.
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Session<'a> {
    options: &'a Options,
    game: Game,
    folder: PathBuf,
    watch: Watch,
    /// The last build that worked.
    program: Option<(PathBuf, Stamp)>,
    running: Option<Running>,
    is_closed: bool,
}

impl Session<'_> {
    fn place(&self) -> PathBuf {
        self.folder.join("place")
    }

    /// Stops the game, so that the next start is from the beginning.
    fn forget(&mut self) -> Result<()> {
        self.running = None;
        if self.place().exists() {
            fs::remove_dir_all(self.place())?;
        }
        Ok(())
    }

    fn rebuild(&mut self) -> Result<()> {
        let build = Build {
            game: &self.game,
            triple: NO_TARGET,
            features: self.options.selection.features(),
        };
        let release = self.options.release;
        let built = match build.run(build.prepare(if release { "release" } else { "dev" })) {
            Ok(built) => built,
            Err(error) => {
                report::error(&error);
                return Ok(());
            }
        };
        self.watch.add_sources(&built.sources);
        let program = Some((built.program.clone(), changes::stamp(&built.program)));
        // A running game reloads a changed asset itself.
        if self.running.is_some() && program == self.program {
            return Ok(());
        }
        if self.running.is_some() && !self.place().exists() {
            report::warning("the game starts over, since it lacks njin's feature `debug`");
        }
        self.program = program;
        // The game may have been closed during the build.
        self.is_closed = self.has_quit()?;
        if self.is_closed { Ok(()) } else { self.start() }
    }

    fn start(&mut self) -> Result<()> {
        self.running = None;
        let Some((program, _)) = &self.program else {
            return Ok(());
        };
        let mut command = Command::new(self.runnable(program)?);
        command.args(&self.options.arguments).stdin(Stdio::null());
        // As `cargo run` does. The game finds its assets by it.
        command.env("CARGO_MANIFEST_DIR", self.game.package.root());
        report::status("Running", &self.game.target.name);
        let child = command.env("NJIN_LIVE", self.place()).spawn();
        let child = child.with_context(|| format!("cannot run {}", program.display()))?;
        self.running = Some(Running(child));
        Ok(())
    }

    /// Windows would not let Cargo replace a program that is running.
    fn runnable(&self, program: &Path) -> Result<PathBuf> {
        if !cfg!(windows) {
            return Ok(program.into());
        }
        let copy = self.folder.join(program.file_name().unwrap_or_default());
        fs::copy(program, &copy)?;
        Ok(copy)
    }

    /// A game that has failed is waited for: the next build may mend it.
    fn has_quit(&mut self) -> Result<bool> {
        let ended = self.running.as_mut().map(|game| game.0.try_wait());
        let Some(status) = ended.transpose()?.flatten() else {
            return Ok(false);
        };
        self.running = None;
        // The game leaves this file if its checkpoint no longer fits, and it must start without.
        if fs::remove_file(self.place().join("again")).is_ok() {
            return self.start().map(|()| false);
        }
        if !status.success() {
            report::warning(
                "the game has failed. Save a fix to go on, or press Enter to start over",
            );
        }
        Ok(status.success())
    }
}
