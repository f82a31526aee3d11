//! A match whose machines have met: their messages, the pace of frames, and how it ends.

use crate::checks::{Checks, Desync};
use crate::link::{Every, Link};
use crate::lobby::{Hello, Roster};
use crate::packet::{Farewell, Message, Packet, Sum};
use crate::{Ending, Match, NetEvent, net::Progress, rollback::Rollback, transport::Peer};
use njin_app::{Context, DrivenGame, FrameInput};
use njin_core::{FrameLength, Instant, Result};
use njin_input::{InputEvent, SharedInput};
use std::{collections::BTreeMap, time::Duration};

/// As offline, a slower machine slows the game down.
const MAX_FRAMES_AT_ONCE: f32 = 8.0;
/// Halfway between two frames, where a display's jitter does not skip or double one.
const MIDWAY: f32 = 0.5;
const INTERRUPTION: Duration = Duration::from_millis(500);

pub(crate) struct Playing {
    pub(crate) roster: Roster,
    hello: Hello,
    pub(crate) rollback: Rollback,
    checks: Checks,
    desync: Option<Desync>,
    farewell: Option<Farewell>,
    /// When each partner was last heard.
    heard: BTreeMap<Peer, Instant>,
    is_ready: bool,
    /// The spectators that are not ready yet. One that started a second late could never catch up.
    awaited: Vec<Peer>,
    heartbeats: Every,
    last_sum: Option<Sum>,
    timeout: Duration,
    tick: Duration,
    /// In frames.
    due: f32,
    /// This machine's events, and then its input, while they wait for a new frame.
    pub(crate) events: Vec<InputEvent>,
    sample: Option<SharedInput>,
    last_frame: Instant,
    is_interrupted: bool,
}

impl Playing {
    pub(crate) fn new(
        roster: Roster,
        hello: Hello,
        settings: &Match,
        tick: Duration,
    ) -> Result<Self> {
        let (partners, now) = (roster.partners(), Instant::now());
        Ok(Self {
            rollback: Rollback::new(&roster, settings, tick)?,
            checks: Checks::default(),
            desync: None,
            farewell: None,
            heard: partners.iter().map(|&peer| (peer, now)).collect(),
            is_ready: false,
            awaited: (partners.into_iter())
                .filter(|&it| roster.player(Some(it)).is_none())
                .collect(),
            heartbeats: Every::millis(100),
            last_sum: None,
            timeout: settings.timeout,
            due: MIDWAY,
            events: Vec::new(),
            sample: None,
            last_frame: now,
            is_interrupted: false,
            roster,
            hello,
            tick,
        })
    }

    /// Takes in the packets, and returns whether the match can run.
    pub(crate) fn poll(
        &mut self,
        packets: Vec<(Peer, Packet)>,
        link: &mut Link,
        ctx: &Context,
    ) -> Result<bool, Ending> {
        for (from, packet) in packets {
            match packet {
                Packet::Hello(hello, true) if self.roster.numbers.contains(&hello.number) => {
                    self.hello.answer(from, link);
                }
                // It looks for the next match, and an answer would describe this one.
                Packet::Hello(..) if self.roster.peers().any(|it| it == from) => {}
                Packet::Hello(_, true) => link.send(from, &Packet::Full),
                Packet::Match(id, message) if id == self.roster.id => {
                    self.receive(from, message, link);
                }
                _ => {}
            }
        }
        self.is_ready = self.rollback.poll();
        let is_ready = self.is_ready && self.awaited.is_empty();
        self.desync = self.desync.take().or_else(|| self.checks.find_desync());
        if let Some(desync) = &self.desync {
            if !desync.is_done() {
                return Ok(is_ready);
            }
            let ending = desync.report(ctx, self.roster.player(Some(desync.peer)).unwrap_or(1));
            self.farewell = Some(Farewell::Desync(desync.sum(), desync.tick()));
            return Err(ending);
        }
        self.notice_absence(link);
        match self.farewell {
            Some(Farewell::Left(player)) => Err(Ending::Left(player.into())),
            Some(Farewell::Silent(player)) => Err(Ending::Silent(player.into())),
            Some(Farewell::Desync(_, tick)) => Err(Ending::Desync {
                tick,
                difference: "something that two other machines have compared".into(),
                report: None,
            }),
            None if self.last_frame.elapsed() > self.timeout.saturating_mul(2) => {
                Err(Ending::Failed("the others' input does not arrive".into()))
            }
            None => Ok(is_ready),
        }
    }

    fn receive(&mut self, from: Peer, message: Message, link: &mut Link) {
        let Some(heard) = self.heard.get_mut(&from) else {
            return;
        };
        *heard = Instant::now();
        let is_player = self.roster.player(Some(from)).is_some();
        match message {
            Message::Rollback(bytes) => {
                if !self.rollback.receive(from, &bytes, is_player) {
                    link.complain(from);
                }
            }
            Message::AskParts { frame, from: first } => self.answer(from, frame, first, link),
            Message::Bye(_) if !is_player => self.drop_spectator(from),
            Message::Bye(farewell) => {
                if let Farewell::Desync(sum, _) = farewell {
                    self.checks.receive(from, sum);
                }
                self.farewell.get_or_insert(farewell);
            }
            Message::Alive(Some(sum), _) if is_player => self.checks.receive(from, sum),
            Message::Alive(_, is_ready) => self.awaited.retain(|&it| it != from || !is_ready),
            Message::Parts {
                frame,
                total,
                from: first,
                hashes,
            } => {
                if let Some(desync) = self.desync.as_mut().filter(|it| it.peer == from) {
                    desync.receive(frame, total, first, hashes);
                }
            }
        }
    }

    fn answer(&self, to: Peer, frame: u32, first: u32, link: &mut Link) {
        for message in self.checks.answer(frame, first) {
            self.send(to, message, link);
        }
    }

    fn notice_absence(&mut self, link: &Link) {
        let there = link.peers();
        let is_gone = |peer, at: &Instant| !there.contains(peer) || at.elapsed() > self.timeout;
        let Some((&peer, _)) = self.heard.iter().find(|(peer, at)| is_gone(*peer, at)) else {
            return;
        };
        match self.roster.player(Some(peer)) {
            Some(player) => _ = self.farewell.get_or_insert(Farewell::Silent(player as u8)),
            None => self.drop_spectator(peer),
        }
    }

    fn drop_spectator(&mut self, peer: Peer) {
        self.heard.remove(&peer);
        self.awaited.retain(|&it| it != peer);
        self.rollback.drop_spectator(peer);
    }

    /// Runs the frames that are due after one of the runner's, of this length.
    pub(crate) fn run(
        &mut self,
        game: &mut DrivenGame,
        input: &mut FrameInput,
        length: Duration,
        link: &mut Link,
    ) -> Result<Result<(), Ending>> {
        self.events.append(&mut input.events);
        if self.desync.is_some() {
            return Ok(Ok(()));
        }
        let mut window = FrameInput::new(input.size);
        (window.scale_factor, window.length) = (input.scale_factor, FrameLength::Tick);
        let frames = length.div_duration_f32(self.tick) * self.rollback.speed();
        self.due = (self.due + frames).min(MAX_FRAMES_AT_ONCE + MIDWAY);
        while self.due >= 1.0 {
            // While ggrs waits it ignores further input, so a sample is held until it has been used.
            let sample = *self.sample.get_or_insert_with(|| {
                game.context()
                    .input
                    .sample(&std::mem::take(&mut self.events))
            });
            let requests = match self.rollback.advance(sample) {
                Ok(requests) => requests,
                Err(ending) => return Ok(Err(ending)),
            };
            // The others need not wait for this machine's frames to run.
            self.flush(link);
            match self
                .rollback
                .run(requests, game, &window, &mut self.checks, &mut link.events)?
            {
                Ok(true) => {
                    (self.due, self.sample, self.last_frame) =
                        (self.due - 1.0, None, Instant::now())
                }
                Ok(false) => self.due = MIDWAY,
                Err(ending) => return Ok(Err(ending)),
            }
        }
        let is_interrupted = self.last_frame.elapsed() > INTERRUPTION;
        match std::mem::replace(&mut self.is_interrupted, is_interrupted) {
            false if is_interrupted => link.events.push(NetEvent::Interrupted),
            true if !is_interrupted => link.events.push(NetEvent::Resumed),
            _ => {}
        }
        Ok(Ok(()))
    }

    /// Sends what there is to send.
    pub(crate) fn flush(&mut self, link: &mut Link) {
        for (to, bytes) in self.rollback.take_sent() {
            self.send(to, Message::Rollback(bytes), link);
        }
        let sum = (self.desync.as_ref().map(Desync::sum)).or(self.checks.latest());
        if self.heartbeats.is_due() | (std::mem::replace(&mut self.last_sum, sum) != sum) {
            for &peer in self.heard.keys() {
                self.send(peer, Message::Alive(sum, self.is_ready), link);
            }
            if let Some(desync) = &self.desync {
                self.send(desync.peer, desync.question(), link);
            }
        }
    }

    /// Tells the others that the match is over.
    pub(crate) fn say_goodbye(&self, link: &mut Link) {
        let own = Farewell::Left(self.roster.player(None).unwrap_or(0) as u8);
        for &peer in self.heard.keys() {
            self.send(peer, Message::Bye(self.farewell.unwrap_or(own)), link);
        }
    }

    /// After the end, another machine may still be writing its report.
    pub(crate) fn answer_late(&self, packets: &[(Peer, Packet)], link: &mut Link) {
        for (peer, packet) in packets {
            if let Packet::Match(id, Message::AskParts { frame, from }) = *packet
                && id == self.roster.id
            {
                self.answer(*peer, frame, from, link);
            }
        }
    }

    pub(crate) fn progress(&self) -> Progress {
        let players = self.heard.keys().copied();
        let players = players.filter(|&peer| self.roster.player(Some(peer)).is_some());
        Progress {
            ping: self.rollback.ping(),
            repeated: self.rollback.repeated,
            checked: self.checks.agreed_with(players).into(),
        }
    }

    fn send(&self, to: Peer, message: Message, link: &mut Link) {
        link.send(to, &Packet::Match(self.roster.id, message));
    }
}
