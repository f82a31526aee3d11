#![doc = include_str!("../README.md")]

mod checks;
mod driver;
mod event;
mod link;
mod lobby;
mod net;
mod packet;
mod playing;
mod rollback;
mod settings;
mod testing;
mod transport;

pub use event::{Ending, NetEvent};
pub use net::{Net, NetStatus};
pub use settings::Match;
pub use testing::play_online;

use njin_app::{App, Context, Module, SnapshotSystems};
use njin_schedule::Phase;

/// Online play, as methods of [`App`].
///
/// A match starts the game afresh from the end of `Startup`, so `Startup` must do the same on every
/// machine. It gets the seed 0, unless the config has a seed, and `ctx.rng` is seeded anew after it.
/// Hot reload is off.
pub trait NetApp: sealed::Sealed {
    /// Joins a match at once. The game runs offline until all the machines have met.
    fn online(self, settings: Match) -> App;

    /// Puts [`Net`] in `ctx.state`, so that the game can join a match when it likes.
    fn with_net(self) -> App;
}

impl NetApp for App {
    fn online(self, settings: Match) -> App {
        install(self, Some(settings))
    }

    fn with_net(self) -> App {
        install(self, None)
    }
}

fn install(app: App, mut first: Option<Match>) -> App {
    let module = Module::new("njin.net", move |systems| {
        systems.snapshot_keep::<Net>();
        let insert = move |ctx: &mut Context| {
            let mut net = Net::new();
            first.take().into_iter().for_each(|it| net.join(it));
            ctx.state.insert(net);
        };
        // Before the game's modules, which were registered earlier.
        (systems.add(Phase::Startup, insert).order(i32::MIN)).named("insert_net");
    });
    app.register(module).with_driver(driver::Online::default())
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for njin_app::App {}
}
