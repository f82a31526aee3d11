//! `cargo njin`: starts an njin game, plays it in a browser, and packs it for players.

mod cargo;
mod changes;
mod files;
mod game;
mod icon;
mod metadata;
mod new;
mod report;
mod ship;
mod text;
mod toolchain;
mod watch;
mod web;

use clap::{Parser, Subcommand};
use std::process::ExitCode;

/// Starts an njin game, plays it in a browser, and packs it for players.
#[derive(Parser)]
#[command(name = "cargo-njin", bin_name = "cargo njin", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Start a game in a new folder
    New(new::Options),
    /// Run the game, and on each change of its code bring the new build back to the same moment
    Watch(watch::Options),
    /// Build for the browser, serve on this computer, and reload the page on each change
    Web(web::Options),
    /// Pack the game for players, as dist/NAME-PLATFORM.zip
    Ship(ship::Options),
}

fn main() -> ExitCode {
    // Cargo passes the subcommand's own name first.
    let arguments = (std::env::args_os().enumerate())
        .filter(|(index, argument)| !(*index == 1 && argument == "njin"))
        .map(|(_, argument)| argument);
    let result = match Arguments::parse_from(arguments).command {
        Command::New(options) => new::run(&options),
        Command::Watch(options) => watch::run(&options),
        Command::Web(options) => web::run(&options),
        Command::Ship(options) => ship::run(&options),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report::error(&error);
            ExitCode::FAILURE
        }
    }
}
