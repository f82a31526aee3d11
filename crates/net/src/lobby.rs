//! Meeting the other machines, and agreeing who is which player.

use crate::link::{Every, Link};
use crate::{Ending, Match, packet::Packet, transport::Peer};
use njin_app::StoppedGame;
use njin_core::{Instant, Result, Rng};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, time::Duration};

/// A machine that has said nothing for so long has stopped waiting.
const STALE: Duration = Duration::from_secs(2);

/// What must be the same on all machines.
const ASPECTS: [&str; 8] = [
    "its version of njin",
    "its id or title",
    "its version",
    "the number of players or spectators",
    "its tick rate",
    "its actions",
    "its systems",
    "its state after Startup",
];

/// A hash for each of the `ASPECTS`. The programs themselves differ between platforms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Build([u32; ASPECTS.len()]);

impl Build {
    /// Of a game at the end of `Startup`.
    pub(crate) fn of(id: &str, game: &mut StoppedGame) -> Self {
        // The engine's own depend on its features, so a shipped build has fewer.
        let own = (game.systems()).filter(|it| !it.module().starts_with("njin."));
        let systems = hash(own.map(|it| it.name()).collect::<Vec<_>>());
        let ctx = game.context();
        let actions = hash(ctx.input.actions().collect::<Vec<_>>());
        let (njin, rate) = (
            hash(env!("CARGO_PKG_VERSION")),
            hash(ctx.time.fixed_delta()),
        );
        Self([
            njin,
            hash(id),
            0,
            0,
            rate,
            actions,
            systems,
            hash(ctx.checksum()),
        ])
    }

    fn for_match(mut self, settings: &Match) -> Self {
        self.0[2] = hash(&settings.version);
        self.0[3] = hash((settings.players, settings.spectators));
        self
    }
}

fn hash(value: impl Serialize) -> u32 {
    crc32fast::hash(&crate::packet::encode(&value))
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Hello {
    build: Build,
    /// Random. It orders the machines, and all of them together make the seed.
    pub(crate) number: u64,
    seat: Option<u8>,
    spectates: bool,
}

impl Hello {
    pub(crate) fn answer(self, to: Peer, link: &mut Link) {
        link.send(to, &Packet::Hello(self, false));
    }
}

/// Who takes part in a match. `None` is this machine.
pub(crate) struct Roster {
    /// Also the seed.
    pub(crate) id: u64,
    pub(crate) players: Vec<Option<Peer>>,
    pub(crate) spectators: Vec<Option<Peer>>,
    /// That of each machine's `Hello`.
    pub(crate) numbers: Vec<u64>,
}

impl Roster {
    /// The number of a machine's player, from 1.
    pub(crate) fn player(&self, machine: Option<Peer>) -> Option<usize> {
        Some(self.players.iter().position(|&it| it == machine)? + 1)
    }

    pub(crate) fn peers(&self) -> impl Iterator<Item = Peer> {
        (self.players.iter().chain(&self.spectators)).filter_map(|&it| it)
    }

    /// The machines that this one exchanges input with. Spectators get theirs from player 1.
    pub(crate) fn partners(&self) -> Vec<Peer> {
        match self.player(None) {
            Some(1) => self.peers().collect(),
            Some(_) => self.players.iter().flatten().copied().collect(),
            None => self.players[0].into_iter().collect(),
        }
    }
}

pub(crate) struct Lobby {
    pub(crate) own: Hello,
    heard: BTreeMap<Peer, (Hello, Instant)>,
    peers: Vec<Peer>,
    greetings: Every,
}

impl Lobby {
    pub(crate) fn new(build: Build, settings: &Match) -> Result<Self> {
        let mut random = [0; 8];
        getrandom::getrandom(&mut random).map_err(|error| format!("no random numbers: {error}"))?;
        Ok(Self {
            own: Hello {
                build: build.for_match(settings),
                number: u64::from_le_bytes(random),
                seat: settings.seat.map(|seat| seat as u8),
                spectates: settings.spectates,
            },
            heard: BTreeMap::new(),
            peers: Vec::new(),
            greetings: Every::millis(100),
        })
    }

    /// Returns the roster once there are enough machines.
    pub(crate) fn poll(
        &mut self,
        packets: Vec<(Peer, Packet)>,
        link: &mut Link,
        settings: &Match,
    ) -> Result<Option<Roster>, Ending> {
        // A room that has been filled once takes nobody in its place.
        let before = std::mem::replace(&mut self.peers, link.peers());
        if before.iter().any(|peer| !self.peers.contains(peer)) {
            return Err(Ending::Failed("another machine has left the room".into()));
        }
        if self.greetings.is_due() {
            for &peer in &self.peers {
                link.send(peer, &Packet::Hello(self.own, true));
            }
        }
        for (from, packet) in packets {
            match packet {
                Packet::Hello(hello, wants_answer) => {
                    if wants_answer {
                        self.own.answer(from, link);
                    }
                    self.compare(&hello)?;
                    self.heard.insert(from, (hello, Instant::now()));
                }
                Packet::Full => return Err(Ending::Failed("it has begun already".into())),
                Packet::Match(..) => {}
            }
        }
        self.heard.retain(|_, (_, at)| at.elapsed() < STALE);
        self.roster(settings)
    }

    pub(crate) fn compare(&self, other: &Hello) -> Result<(), Ending> {
        let mut pairs = self.own.build.0.iter().zip(other.build.0);
        match pairs.position(|(&own, other)| own != other) {
            Some(aspect) => Err(Ending::Mismatch(ASPECTS[aspect].into())),
            None => Ok(()),
        }
    }

    /// Every machine works out the same one.
    fn roster(&self, settings: &Match) -> Result<Option<Roster>, Ending> {
        let others = self.heard.iter().map(|(&peer, it)| (Some(peer), it.0));
        let mut all: Vec<_> = others.chain([(None, self.own)]).collect();
        all.sort_by_key(|(_, hello)| hello.number);
        let (mut spectators, mut players): (Vec<_>, Vec<_>) =
            all.iter().partition(|(_, hello)| hello.spectates);
        if players.len() < settings.players || spectators.len() < settings.spectators {
            return match all.len() >= settings.players + settings.spectators {
                true if settings.route.is_closed() => {
                    Err(Ending::Mismatch("who plays and who spectates".into()))
                }
                _ => Ok(None),
            };
        }
        players.truncate(settings.players);
        spectators.truncate(settings.spectators);
        let members = || players.iter().chain(&spectators);
        if members().all(|(machine, _)| machine.is_some()) {
            return Ok(None);
        }
        let mut seats = vec![None; settings.players];
        let mut by_wish = players.clone();
        by_wish.sort_by_key(|(_, hello)| hello.seat.is_none());
        for (machine, hello) in by_wish {
            let seat = match hello.seat {
                Some(seat) => seats.get_mut(usize::from(seat).wrapping_sub(1)),
                None => seats.iter_mut().find(|seat| seat.is_none()),
            };
            let taken = || Ending::Failed("two machines ask for the same seat".into());
            *seat.filter(|seat| seat.is_none()).ok_or_else(taken)? = Some(machine);
        }
        Ok(Some(Roster {
            id: members().fold(0, |id, (_, hello)| Rng::new(id ^ hello.number).u64()),
            numbers: members().map(|(_, hello)| hello.number).collect(),
            players: seats.into_iter().flatten().collect(),
            spectators: spectators.iter().map(|&(machine, _)| machine).collect(),
        }))
    }
}
