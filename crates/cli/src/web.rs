//! `cargo njin web`, and the parts of a web build that `ship` uses too.

pub(crate) mod bindings;
mod server;
pub(crate) mod site;

use crate::cargo::{Build, BuildFailed};
use crate::changes::{self, Stamp, Watch};
use crate::game::{Game, Selection};
use crate::report;
use crate::toolchain::{Toolchain, WASM};
use anyhow::Result;
use server::Server;
use site::Site;
use std::path::PathBuf;
use std::process::Command;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The port on 127.0.0.1, or 0 for any. A browser keeps each port's saves apart
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// Build with the release profile
    #[arg(short, long)]
    release: bool,
    /// Open the page in the browser
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    selection: Selection,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    Toolchain::load()?.require_target(WASM)?;
    let game = options.selection.game(WASM)?;
    let server = Server::start(options.port, site::placeholder(&game.target.name))?;
    let mut session = Session {
        watch: Watch::new(&game),
        bound: None,
        options,
        game,
    };
    server.show(session.build());
    report::status("Serving", format_args!("{} (Ctrl+C stops)", server.url()));
    if options.open {
        open_in_browser(&server.url());
    }
    loop {
        session.watch.wait(&session.game);
        report::status("Rebuilding", &session.game.target.name);
        server.show(session.rebuild());
    }
}

struct Session<'a> {
    options: &'a Options,
    game: Game,
    watch: Watch,
    /// The last program and its bindings, since a changed asset needs no new ones.
    bound: Option<((PathBuf, Stamp), site::Files)>,
}

impl Session<'_> {
    fn rebuild(&mut self) -> Result<Site, String> {
        // Cargo.toml may be what changed.
        self.game = self.options.selection.game(WASM).map_err(for_the_page)?;
        self.build()
    }

    fn build(&mut self) -> Result<Site, String> {
        self.try_build().map_err(for_the_page)
    }

    fn try_build(&mut self) -> Result<Site> {
        let build = Build {
            game: &self.game,
            triple: WASM,
            features: self.options.selection.features(),
        };
        let profile = if self.options.release {
            "release"
        } else {
            "dev"
        };
        bindings::check_version(&build.crates()?)?;
        let built = build.run(build.prepare(profile))?;
        self.watch.add_sources(&built.sources);

        let version = (built.program.clone(), changes::stamp(&built.program));
        let program = match self.bound.take() {
            Some((bound, program)) if bound == version => program,
            _ => bindings::generate(&built.program, bindings::Names::Keep)?,
        };
        self.bound = Some((version, program.clone()));
        let contents = self.game.contents()?;
        self.game.warn_about(&contents.files, &built.sources);
        let site = site::assemble(program, &contents, true)?;
        report::status("Built", &contents.title);
        Ok(site)
    }
}

/// Reports an error in the terminal, and returns what the page should show.
fn for_the_page(error: anyhow::Error) -> String {
    report::error(&error);
    match error.downcast_ref::<BuildFailed>() {
        Some(BuildFailed { errors }) if !errors.is_empty() => errors.clone(),
        _ => format!("{error:#}"),
    }
}

fn open_in_browser(url: &str) {
    let opener = match std::env::consts::OS {
        "windows" => "explorer",
        "macos" => "open",
        _ => "xdg-open",
    };
    match Command::new(opener).arg(url).spawn() {
        // It may live as long as the browser does.
        Ok(mut child) => drop(std::thread::spawn(move || child.wait())),
        Err(error) => report::warning(format_args!("cannot run {opener}: {error}")),
    }
}
