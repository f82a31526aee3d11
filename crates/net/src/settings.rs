//! What a game says about the match that it wants.

use crate::{link::Lag, transport::Route};
use njin_core::{Error, Result};
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::{str::FromStr, sync::Arc, time::Duration};

pub(crate) const MAX_PLAYERS: usize = 4;
pub(crate) const MAX_SPECTATORS: usize = 8;
pub(crate) const MAX_DELAY: usize = 10;

/// How to find the other machines, and what kind of match to play with them. Each machine has one
/// player or one spectator.
///
/// It can be parsed from a player's text: a `ws://` or `wss://` address for WebRTC, or for UDP this
/// machine's address and then the others', with commas between.
///
/// ```
/// # use njin_net::Match;
/// let three: Match = "10.0.0.1:7000, 10.0.0.2:7000, 10.0.0.3:7000".parse()?;
/// let three = three.players(3).version("1.2");
/// # Ok::<(), njin_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Match {
    pub(crate) route: Route,
    pub(crate) players: usize,
    pub(crate) spectators: usize,
    pub(crate) seat: Option<usize>,
    pub(crate) spectates: bool,
    pub(crate) version: String,
    pub(crate) input_delay: usize,
    pub(crate) timeout: Duration,
    pub(crate) lag: Lag,
}

impl Match {
    /// Over UDP. It listens on `own` alone, and talks only to `others`, which are all the other
    /// players and spectators. A browser cannot do this.
    pub fn udp(own: SocketAddr, others: impl IntoIterator<Item = SocketAddr>) -> Self {
        Self::over(Route::Udp(own, others.into_iter().collect(), None))
    }

    /// For testing: one for each of N machines in this process, on free loopback ports.
    pub fn loopback<const N: usize>() -> Result<[Self; N]> {
        let (mut sockets, mut all) = (Vec::new(), Vec::new());
        for index in 0..N {
            sockets.push(Arc::new(UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?));
            all.push(sockets[index].local_addr()?);
        }
        Ok(std::array::from_fn(|index| {
            let mut others = all.clone();
            let own = others.remove(index);
            Self::over(Route::Udp(own, others, Some(sockets[index].clone())))
        }))
    }

    /// Over WebRTC, with whoever joins a room on a matchbox signalling server, such as
    /// `wss://example.com/duel?next=2`. It needs the feature `webrtc`.
    pub fn webrtc(room: impl Into<String>) -> Self {
        Self::over(Route::WebRtc(room.into(), Default::default()))
    }

    fn over(route: Route) -> Self {
        Self {
            route,
            players: 2,
            spectators: 0,
            seat: None,
            spectates: false,
            version: String::new(),
            input_delay: 2,
            timeout: Duration::from_secs(10),
            lag: Lag::default(),
        }
    }

    /// Adds a STUN or TURN server, such as `stun:example.com:3478`, through which WebRTC gets past
    /// routers. There is none at first, so only machines on one network can meet.
    pub fn ice_server(mut self, url: impl Into<String>) -> Self {
        if let Route::WebRtc(_, ice) = &mut self.route {
            ice.urls.push(url.into());
        }
        self
    }

    /// Sets the name and the password for the TURN servers.
    pub fn ice_login(mut self, name: impl Into<String>, password: impl Into<String>) -> Self {
        if let Route::WebRtc(_, ice) = &mut self.route {
            ice.login = Some((name.into(), password.into()));
        }
        self
    }

    /// Sets how many play, from 2 to 4; 2 at first.
    pub fn players(self, players: usize) -> Self {
        Self { players, ..self }
    }

    /// Sets how many spectators the match waits for, up to 8; none at first.
    pub fn spectators(self, spectators: usize) -> Self {
        Self { spectators, ..self }
    }

    /// Makes this machine that player, counted from 1. Otherwise it gets a free number at random.
    pub fn seat(self, player: usize) -> Self {
        let seat = Some(player);
        Self { seat, ..self }
    }

    /// Makes this machine one of the [spectators](Self::spectators).
    pub fn spectate(self) -> Self {
        let spectates = true;
        Self { spectates, ..self }
    }

    /// Names the game's build, so that it refuses to play with any other.
    pub fn version(self, version: impl Into<String>) -> Self {
        let version = version.into();
        Self { version, ..self }
    }

    /// Sets by how many ticks this player's input is late, up to 10; 2 at first. With more, the
    /// others have to guess less.
    pub fn input_delay(self, input_delay: usize) -> Self {
        Self {
            input_delay,
            ..self
        }
    }

    /// Sets how long another machine may be silent before the match ends; 10 seconds at first.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// For testing: delays each packet that this machine sends by `latency`, give or take `jitter`,
    /// and loses a share of them, from 0 to 1.
    pub fn simulate_lag(self, latency: Duration, jitter: Duration, loss: f32) -> Self {
        let lag = Lag {
            latency,
            jitter,
            loss,
        };
        Self { lag, ..self }
    }

    pub(crate) fn check(&self) -> Result {
        let (players, spectators) = (self.players, self.spectators);
        let machines = players.saturating_add(spectators);
        let fault = match (&self.route, self.seat) {
            _ if !(2..=MAX_PLAYERS).contains(&players) => {
                format!("a match has 2 to {MAX_PLAYERS} players, not {players}")
            }
            _ if spectators > MAX_SPECTATORS => {
                format!("a match has at most {MAX_SPECTATORS} spectators, not {spectators}")
            }
            _ if self.input_delay > MAX_DELAY => {
                format!("the input delay is at most {MAX_DELAY} ticks")
            }
            _ if self.spectates && spectators == 0 => {
                "the match has no room for a spectator; call `spectators` on every machine".into()
            }
            (_, Some(_)) if self.spectates => "a spectator has no seat".into(),
            (_, Some(seat)) if !(1..=players).contains(&seat) => {
                format!("there is no seat {seat}: players count from 1 to {players}")
            }
            (Route::Udp(_, others, _), _) if others.len() + 1 != machines => format!(
                "the match is for {machines} machines, but has {} addresses",
                others.len() + 1
            ),
            _ => return Ok(()),
        };
        Err(fault.into())
    }
}

impl FromStr for Match {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if text.starts_with("ws://") || text.starts_with("wss://") {
            return Ok(Self::webrtc(text));
        }
        let parts = text.split(|it: char| it == ',' || it.is_whitespace());
        let addresses = parts.filter(|part| !part.is_empty()).map(|part| {
            let wanted = "an IP address with a port, such as 192.168.0.5:7000";
            (part.parse()).map_err(|_| format!("{part:?} is not {wanted}").into())
        });
        match addresses
            .collect::<Result<Vec<SocketAddr>>>()?
            .split_first()
        {
            Some((&own, others)) if !others.is_empty() => Ok(Self::udp(own, others.to_vec())),
            _ => Err(
                "a match needs this machine's address and then the others', or a ws:// room".into(),
            ),
        }
    }
}
