//! Packets over a transport, with the lag that a test asks for.

use crate::packet::{Packet, Unreadable};
use crate::transport::{Peer, Transport};
use crate::{Ending, Match, NetEvent};
use njin_core::{Instant, Result, Rng};
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lag {
    pub(crate) latency: Duration,
    pub(crate) jitter: Duration,
    pub(crate) loss: f32,
}

/// Says yes at once, and then at most once in each period.
pub(crate) struct Every(Duration, Option<Instant>);

impl Every {
    pub(crate) fn millis(period: u64) -> Self {
        Self(Duration::from_millis(period), None)
    }

    pub(crate) fn is_due(&mut self) -> bool {
        let is_due = self.1.is_none_or(|last| last.elapsed() >= self.0);
        if is_due {
            self.1 = Some(Instant::now());
        }
        is_due
    }
}

pub(crate) struct Link {
    transport: Box<dyn Transport>,
    lag: Lag,
    rng: Rng,
    /// The sum of the frames' lengths, so that a test can run faster than time.
    clock: Duration,
    delayed: Vec<(Duration, Peer, Vec<u8>)>,
    complaints: Every,
    /// For the driver to trigger.
    pub(crate) events: Vec<NetEvent>,
}

impl Link {
    pub(crate) fn open(settings: &Match) -> Result<Self> {
        Ok(Self {
            transport: settings.route.open()?,
            lag: settings.lag,
            rng: Rng::new(1),
            clock: Duration::ZERO,
            delayed: Vec::new(),
            complaints: Every::millis(1000),
            events: Vec::new(),
        })
    }

    /// Moves time on by a frame, and returns what has arrived.
    pub(crate) fn receive(&mut self, frame: Duration) -> Result<Vec<(Peer, Packet)>, Ending> {
        self.clock += frame;
        for (_, to, bytes) in self.delayed.extract_if(.., |it| it.0 <= self.clock) {
            self.transport.send(to, bytes);
        }
        let mut packets = Vec::new();
        for (from, bytes) in self.transport.receive()? {
            match Packet::from_bytes(&bytes) {
                Ok(packet) => packets.push((from, packet)),
                Err(Unreadable::Damaged) => self.complain(from),
                Err(Unreadable::OtherFormat) => {
                    return Err(Ending::Mismatch("its version of njin".into()));
                }
            }
        }
        Ok(packets)
    }

    pub(crate) fn complain(&mut self, about: Peer) {
        if self.complaints.is_due() {
            let address = self.transport.address(about);
            self.events.push(NetEvent::BadPacket(address));
        }
    }

    pub(crate) fn send(&mut self, to: Peer, packet: &Packet) {
        let Lag {
            latency, jitter, ..
        } = self.lag;
        let delay = (latency + jitter.mul_f32(2.0 * self.rng.f32())).saturating_sub(jitter);
        match delay.is_zero() {
            _ if self.rng.chance(self.lag.loss) => {}
            true => self.transport.send(to, packet.to_bytes()),
            false => (self.delayed).push((self.clock + delay, to, packet.to_bytes())),
        }
    }

    /// For the last packets before the link is dropped.
    pub(crate) fn end_lag(&mut self) {
        self.lag = Lag::default();
    }

    pub(crate) fn peers(&self) -> Vec<Peer> {
        self.transport.peers()
    }
}
