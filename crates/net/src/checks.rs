//! Comparing the machines' checksums, and naming what differs.
//!
//! ggrs can compare checksums too, but not a spectator's, and it keeps nothing to explain them.

use crate::packet::{Message, Sum};
use crate::{Ending, transport::Peer};
use njin_app::Context;
use njin_core::Instant;
use njin_ecs::Entity;
use std::collections::{BTreeMap, HashSet, VecDeque};
use std::{rc::Rc, time::Duration};

/// In frames.
const INTERVAL: u32 = 10;
const KEPT: usize = 32;
/// Hashes in a packet, and packets in an answer.
const CHUNK: usize = 128;
const BURST: usize = 32;
const MAX_PARTS: u32 = 1 << 20;
const PATIENCE: Duration = Duration::from_secs(3);
const REPORT: &str = "desync.txt";
const MAX_LINES: usize = 200;

/// The game as it was after so many frames.
struct Check {
    sum: Sum,
    tick: u64,
    parts: Vec<(Rc<str>, Option<Entity>, u64)>,
}

#[derive(Default)]
pub(crate) struct Checks {
    /// Oldest first. Those past `confirmed` rest on guesses.
    own: VecDeque<Rc<Check>>,
    confirmed: u32,
    /// What has come from the others, and has yet to be compared.
    waiting: BTreeMap<(u32, Peer), u64>,
    agreed: BTreeMap<Peer, u32>,
}

impl Checks {
    pub(crate) fn note(&mut self, frame: u32, ctx: &Context) {
        if !frame.is_multiple_of(INTERVAL) {
            return;
        }
        let (mut parts, mut sum, mut last) = (Vec::new(), 0_u64, Rc::<str>::from(""));
        ctx.checksum_parts(&mut |name, entity, hash| {
            if *last != *name {
                last = name.into();
            }
            parts.push((last.clone(), entity, hash));
            sum = sum.wrapping_add(hash);
        });
        self.own.retain(|check| check.sum.frame < frame);
        self.own.drain(..self.own.len().saturating_sub(KEPT));
        let (sum, tick) = (Sum { frame, sum }, ctx.time.tick());
        self.own.push_back(Rc::new(Check { sum, tick, parts }));
    }

    pub(crate) fn confirm(&mut self, frame: u32) {
        self.confirmed = frame;
    }

    fn find(&self, frame: u32) -> Option<&Rc<Check>> {
        (self.own.iter()).find(|it| it.sum.frame == frame && frame <= self.confirmed)
    }

    pub(crate) fn latest(&self) -> Option<Sum> {
        let mut sums = self.own.iter().map(|check| check.sum);
        sums.rfind(|sum| sum.frame <= self.confirmed)
    }

    pub(crate) fn receive(&mut self, from: Peer, Sum { frame, sum }: Sum) {
        self.waiting.insert((frame, from), sum);
        if self.waiting.len() > 4 * KEPT {
            self.waiting.pop_last();
        }
    }

    /// The last frame on which all of these machines agree with this one.
    pub(crate) fn agreed_with(&self, peers: impl Iterator<Item = Peer>) -> u32 {
        let frames = peers.map(|peer| self.agreed.get(&peer).copied());
        frames.min().flatten().unwrap_or(0)
    }

    /// Compares what can be compared by now.
    pub(crate) fn find_desync(&mut self) -> Option<Desync> {
        while let Some(first) = self.waiting.first_entry()
            && first.key().0 <= self.confirmed
        {
            let ((frame, peer), sum) = first.remove_entry();
            match self.find(frame).cloned() {
                Some(own) if own.sum.sum != sum => {
                    return Some(Desync {
                        agreed: self.agreed_with([peer].into_iter()),
                        since: Instant::now(),
                        theirs: Vec::new(),
                        total: None,
                        own,
                        peer,
                    });
                }
                Some(_) => {
                    let agreed = self.agreed.entry(peer).or_default();
                    *agreed = frame.max(*agreed);
                }
                None => {}
            }
        }
        None
    }

    pub(crate) fn answer(&self, frame: u32, from: u32) -> Vec<Message> {
        let parts = self.find(frame).map_or(&[][..], |check| &check.parts);
        let chunks = parts.get(from as usize..).unwrap_or_default().chunks(CHUNK);
        let message = |(index, chunk): (usize, &[(_, _, u64)])| Message::Parts {
            frame,
            total: parts.len() as u32,
            from: from + (index * CHUNK) as u32,
            hashes: chunk.iter().map(|part| part.2).collect(),
        };
        chunks.take(BURST).enumerate().map(message).collect()
    }
}

/// A difference whose parts are being fetched from the other machine.
pub(crate) struct Desync {
    pub(crate) peer: Peer,
    own: Rc<Check>,
    agreed: u32,
    since: Instant,
    theirs: Vec<u64>,
    total: Option<usize>,
}

impl Desync {
    pub(crate) fn sum(&self) -> Sum {
        self.own.sum
    }

    pub(crate) fn tick(&self) -> u64 {
        self.own.tick
    }

    pub(crate) fn question(&self) -> Message {
        Message::AskParts {
            frame: self.own.sum.frame,
            from: self.theirs.len() as u32,
        }
    }

    pub(crate) fn receive(&mut self, frame: u32, total: u32, from: u32, hashes: Vec<u64>) {
        if frame == self.own.sum.frame && from as usize == self.theirs.len() && total <= MAX_PARTS {
            self.total = Some(total as usize);
            self.theirs.extend(hashes);
        }
    }

    fn is_whole(&self) -> bool {
        self.total.is_some_and(|total| self.theirs.len() >= total)
    }

    pub(crate) fn is_done(&self) -> bool {
        self.is_whole() || self.since.elapsed() > PATIENCE
    }

    /// Writes the report among the user's files.
    pub(crate) fn report(&self, ctx: &Context, player: usize) -> Ending {
        let theirs: HashSet<_> = self.theirs.iter().collect();
        let differing = self.own.parts.iter().filter(|it| !theirs.contains(&it.2));
        let mut lines: Vec<_> = (differing.filter(|_| self.is_whole()))
            .map(|(name, entity, _)| match entity {
                Some(entity) => format!("{name} of entity {entity}"),
                None => name.to_string(),
            })
            .collect();
        if lines.is_empty() {
            lines.push(match self.is_whole() {
                true => format!("a component or a state that only player {player} has"),
                false => format!("a part that player {player} did not send in time"),
            });
        }
        let (tick, frame, agreed) = (self.own.tick, self.own.sum.frame, self.agreed);
        let text = format!(
            "This game differs from that of player {player} at tick {tick}, in frame {frame} of the match.\n\
             They last agreed in frame {agreed}.\n\nDifferences: {}\n{}\n",
            lines.len(),
            lines[..lines.len().min(MAX_LINES)].join("\n"),
        );
        let files = &ctx.assets.user_files;
        let written = (files.write(REPORT, text)).inspect_err(|error| tracing::warn!("{error}"));
        Ending::Desync {
            tick,
            difference: lines.swap_remove(0),
            report: written.ok().map(|()| files.path(REPORT)),
        }
    }
}
