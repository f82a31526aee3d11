//! Takes a game from offline, through the lobby, into a match and out again.

use crate::link::{Every, Link};
use crate::lobby::{Build, Lobby};
use crate::net::{Progress, Request};
use crate::{Ending, Match, Net, NetEvent, NetStatus, packet::Packet, playing::Playing};
use njin_app::{DrivenGame, Driver, FrameInput, Launch, Snapshot, StoppedGame};
use njin_audio::AudioSnapshot;
use njin_core::{FrameLength, Instant, Result, Rng};
use std::time::Duration;

/// How long a link stays open after its match, since a goodbye may be lost.
const LINGER: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(crate) struct Online {
    game: String,
    /// The seed for playing offline, unless the config fixes one for all play.
    fresh_seed: Option<u64>,
    /// The game at the end of `Startup`.
    start: Option<Start>,
    connection: Option<Connection>,
    /// A connection whose match has ended, and when.
    closing: Option<(Connection, Instant, Every)>,
}

struct Start {
    snapshot: Snapshot,
    audio: AudioSnapshot,
    build: Build,
}

struct Connection {
    settings: Match,
    link: Link,
    lobby: Lobby,
    playing: Option<Playing>,
}

impl Driver for Online {
    fn launch(&mut self, launch: &mut Launch) {
        self.game.clone_from(&launch.game);
        self.fresh_seed = (!launch.has_fixed_seed).then(|| std::mem::take(&mut launch.seed));
    }

    fn started(&mut self, game: &mut StoppedGame) -> Result {
        let snapshot = (game.snapshot()).map_err(|it| it.context("the game cannot go online"))?;
        self.start = Some(Start {
            snapshot,
            audio: game.context().audio.snapshot(),
            build: Build::of(&self.game, game),
        });
        if let Some(seed) = self.fresh_seed {
            game.context().rng = Rng::new(seed);
        }
        Ok(())
    }

    fn frame(&mut self, game: &mut DrivenGame, input: &mut FrameInput) -> Result {
        let tick = Duration::from_secs_f32(game.context().time.fixed_delta());
        let length = match input.length {
            FrameLength::Real(length) => length,
            FrameLength::Tick => tick,
        };
        self.linger(length);
        if let Some(request) = net(game).request.take() {
            self.close(game, input)?;
            // It would keep its place in a room, and be matched with whoever comes next.
            self.closing.take_if(|(it, ..)| it.playing.is_none());
            if let Request::Join(settings) = request {
                self.join(*settings, game)?;
            }
        }
        let outcome = match self.poll(game, length, tick) {
            Ok(true) => self.play(game, input, length)?,
            outcome => outcome.map(drop),
        };
        if let Some(Connection { link, playing, .. }) = &mut self.connection {
            if let Some(playing) = playing {
                playing.flush(link);
                let now @ Progress {
                    checked, repeated, ..
                } = playing.progress();
                if std::mem::replace(&mut net(game).progress, now).checked != checked {
                    tracing::debug!(
                        "the machines agree on frame {checked}, after {repeated} repeated frames"
                    );
                }
            }
            for event in std::mem::take(&mut link.events) {
                announce(game, event)?;
            }
        }
        if let Err(ending) = outcome {
            self.close(game, input)?;
            end(game, ending)?;
        }
        if is_online(game) {
            return Ok(());
        }
        game.frame(input)
    }

    fn finish(&mut self) {
        let closing = self.closing.take().map(|(connection, ..)| connection);
        if let Some(mut connection) = self.connection.take().or(closing) {
            connection.say_last_goodbye();
        }
    }
}

impl Online {
    fn join(&mut self, settings: Match, game: &mut DrivenGame) -> Result {
        // It may hold the address that is needed now.
        self.finish();
        let (mode, build) = (game.context().window.run_mode(), self.start().build);
        let opened = match mode.recording || mode.replaying {
            true => Err("a match cannot be recorded or replayed".into()),
            false => Connection::open(settings, build),
        };
        match opened {
            Ok(connection) => {
                let net = net(game);
                (net.status, net.ending, net.progress) =
                    (NetStatus::Waiting, None, Progress::default());
                self.connection = Some(connection);
                Ok(())
            }
            Err(error) => end(game, error.into()),
        }
    }

    /// Takes in what has arrived, and returns whether there is a match to run.
    fn poll(
        &mut self,
        game: &mut DrivenGame,
        length: Duration,
        tick: Duration,
    ) -> Result<bool, Ending> {
        let Some(it) = &mut self.connection else {
            return Ok(false);
        };
        let packets = it.link.receive(length)?;
        if let Some(playing) = &mut it.playing {
            return playing.poll(packets, &mut it.link, game.context());
        }
        if let Some(roster) = it.lobby.poll(packets, &mut it.link, &it.settings)? {
            it.playing = Some(Playing::new(roster, it.lobby.own, &it.settings, tick)?);
        }
        Ok(false)
    }

    fn play(
        &mut self,
        game: &mut DrivenGame,
        input: &mut FrameInput,
        length: Duration,
    ) -> Result<Result<(), Ending>> {
        let (Some(it), Some(start)) = (&mut self.connection, &self.start) else {
            return Ok(Ok(()));
        };
        let playing = it.playing.as_mut().expect("`poll` has found a match");
        if !is_online(game) {
            let seed = self.fresh_seed.map(|_| playing.roster.id);
            begin(game, start, seed, playing.roster.player(None))?;
        }
        // The game's frames see neither of these, since they differ between machines.
        let window = &mut game.context().window;
        if let Some(fullscreen) = input.fullscreen_changed {
            window.set_fullscreen(fullscreen);
        }
        if input.close_requested {
            window.quit();
            // A rollback would now take frames back without running them again.
            return Ok(Ok(()));
        }
        playing.run(game, input, length, &mut it.link)
    }

    /// Goes offline.
    fn close(&mut self, game: &mut DrivenGame, input: &mut FrameInput) -> Result {
        let Some(mut connection) = self.connection.take() else {
            return Ok(());
        };
        let mut failures = Vec::new();
        if let Some(playing) = &mut connection.playing {
            // A release among them would otherwise leave its key down.
            input.events.splice(..0, playing.events.drain(..));
            failures = playing.rollback.end(game.context());
        }
        game.context().input.stop_sharing();
        game.set_online(false);
        let net = net(game);
        (net.status, net.local_player) = (NetStatus::Offline, None);
        self.closing = Some((connection, Instant::now(), Every::millis(100)));
        self.linger(Duration::ZERO);
        failures.into_iter().try_for_each(|it| announce(game, it))
    }

    fn linger(&mut self, length: Duration) {
        self.closing.take_if(|(_, at, _)| at.elapsed() > LINGER);
        let Some((it, _, goodbyes)) = &mut self.closing else {
            return;
        };
        let packets = it.link.receive(length).unwrap_or_default();
        match &it.playing {
            Some(playing) => {
                playing.answer_late(&packets, &mut it.link);
                if goodbyes.is_due() {
                    playing.say_goodbye(&mut it.link);
                }
            }
            // So that the other side of a mismatch learns of it too.
            None => {
                for (from, packet) in packets {
                    if matches!(packet, Packet::Hello(hello, true) if it.lobby.compare(&hello).is_err())
                    {
                        it.lobby.own.answer(from, &mut it.link);
                    }
                }
            }
        }
    }

    fn start(&self) -> &Start {
        self.start.as_ref().expect("frames follow `started`")
    }
}

impl Connection {
    fn open(settings: Match, build: Build) -> Result<Self> {
        settings.check()?;
        Ok(Self {
            link: Link::open(&settings)?,
            lobby: Lobby::new(build, &settings)?,
            playing: None,
            settings,
        })
    }

    fn say_last_goodbye(&mut self) {
        self.link.end_lag();
        for playing in self.playing.iter().cycle().take(3) {
            playing.say_goodbye(&mut self.link);
        }
    }
}

/// Starts the game afresh, as every other machine does.
fn begin(game: &mut DrivenGame, start: &Start, seed: Option<u64>, player: Option<usize>) -> Result {
    game.exit_scenes()?;
    game.context().input.start_sharing(player);
    game.restore(&start.snapshot)?;
    game.set_online(true);
    let ctx = game.context();
    ctx.audio.restart_from(&start.audio);
    ctx.time.set_frozen(false);
    ctx.time.show_latest_tick();
    if let Some(seed) = seed {
        ctx.rng = Rng::new(seed);
    }
    let net = net(game);
    (net.status, net.local_player) = (NetStatus::Playing, player);
    announce(game, NetEvent::Started)
}

fn end(game: &mut DrivenGame, ending: Ending) -> Result {
    net(game).ending = Some(ending.clone());
    announce(game, NetEvent::Ended(ending))
}

fn announce(game: &mut DrivenGame, event: NetEvent) -> Result {
    match &event {
        NetEvent::Started => match net(game).local_player {
            Some(player) => tracing::info!("the match begins, with player {player} here"),
            None => tracing::info!("the match begins, with a spectator here"),
        },
        NetEvent::BadPacket(from) => tracing::warn!("a packet from {from} is damaged"),
        NetEvent::Ended(ending @ Ending::Left(_)) => tracing::info!("{ending}"),
        NetEvent::Ended(
            ending @ Ending::Desync {
                report: Some(path), ..
            },
        ) => {
            tracing::error!("{ending}; see {}", path.display());
        }
        NetEvent::Ended(ending) => tracing::warn!("{ending}"),
        NetEvent::Interrupted | NetEvent::Resumed | NetEvent::WriteFailed(_) => {}
    }
    game.announce(event)
}

fn is_online(game: &mut DrivenGame) -> bool {
    game.context().window.run_mode().online
}

fn net<'a>(game: &'a mut DrivenGame) -> &'a mut Net {
    game.context().state.get_mut()
}
