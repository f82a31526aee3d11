//! Keeps from ggrs the messages that would make it panic or allocate without bound.
//!
//! ggrs trusts frame numbers and its run-length coding, and hides the fields of its messages. The
//! types here have the same layout.

use super::MAX_GUESSES;
use crate::{packet::decode, settings::MAX_DELAY};
use njin_input::SharedInput;
use serde::{Deserialize, Serialize};

/// How far another player's input can be ahead. ggrs's queue has room for 128 frames in all.
const MAX_LEAD: u32 = 2 * (MAX_GUESSES + MAX_DELAY) as u32;
/// A player drops a spectator that has not acknowledged 128 frames.
const MAX_SPECTATOR_LEAD: u32 = 256;
/// In milliseconds. ggrs multiplies a round trip by the tick rate, in 32 bits.
const MAX_ROUND_TRIP: u128 = 600_000;

#[derive(Serialize, Deserialize)]
enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        /// Whether each player has left, and their last frame.
        players: Vec<(bool, i32)>,
        leaves: bool,
        start: i32,
        acknowledged: i32,
        runs: Vec<u8>,
    },
    InputAck(i32),
    Ping(i16, u128),
    Pong(u128),
    Checksum(u128, i32),
    KeepAlive,
}

pub(super) struct Screen {
    /// The bytes of one frame's input, with its length.
    frame_size: u64,
    max_lead: u32,
    last_ping: Option<u128>,
}

impl Screen {
    pub(super) fn new(spectates: bool, players: usize) -> Self {
        let one = bincode::serialized_size(&SharedInput::default()).expect("it is plain data");
        Self {
            frame_size: 2 + one * if spectates { players as u64 } else { 1 },
            max_lead: if spectates {
                MAX_SPECTATOR_LEAD
            } else {
                MAX_LEAD
            },
            last_ping: None,
        }
    }

    pub(super) fn note_sent(&mut self, bytes: &[u8]) {
        if let Some((_, Body::Ping(_, time))) = decode::<(u16, _)>(bytes) {
            self.last_ping = Some(time);
        }
    }

    /// `frame` is the first that this machine has not run.
    pub(super) fn passes(&self, bytes: &[u8], frame: u32, from_player: bool) -> bool {
        let Some((_, body)) = decode::<(u16, Body)>(bytes) else {
            return false;
        };
        match body {
            Body::Input {
                players,
                leaves,
                start,
                runs,
                ..
            } => {
                let last = u64::from(frame + self.max_lead);
                let fits = |(length, start): (u64, u64)| {
                    let frames = length / self.frame_size;
                    frames <= self.max_lead.max(128).into() && start + frames <= last
                };
                let is_whole = !leaves && players.iter().all(|(has_left, _)| !has_left);
                from_player
                    && is_whole
                    && decoded_length(&runs)
                        .zip(start.try_into().ok())
                        .is_some_and(fits)
            }
            Body::Pong(time) => self
                .last_ping
                .is_some_and(|ping| time.abs_diff(ping) < MAX_ROUND_TRIP),
            Body::Checksum(..) => false,
            _ => true,
        }
    }
}

/// Each run starts with a varint. An odd one is a repeat of its other bits but one, and an even one
/// is followed by half as many bytes.
fn decoded_length(mut runs: &[u8]) -> Option<u64> {
    let mut total = 0;
    while !runs.is_empty() {
        let size = 1 + runs.iter().take(3).position(|byte| byte & 0x80 == 0)?;
        let digits = runs[..size].iter().rev();
        let head = digits.fold(0, |head, byte| head << 7 | usize::from(byte & 0x7f));
        let (length, stored) = match head & 1 {
            1 => (head >> 2, 0),
            _ => (head >> 1, head >> 1),
        };
        runs = runs.get(size + stored..)?;
        total += length as u64;
    }
    Some(total)
}

#[cfg(test)]
mod tests {
    use super::super::Rollback;
    use super::*;
    use crate::{Match, lobby::Roster, packet::encode};
    use njin_core::Rng;
    use std::time::Duration;

    fn machine(players: [Option<usize>; 2]) -> Rollback {
        let roster = Roster {
            id: 0,
            players: players.into(),
            spectators: Vec::new(),
            numbers: Vec::new(),
        };
        Rollback::new(&roster, &Match::webrtc(""), Duration::from_millis(16)).unwrap()
    }

    #[test]
    fn only_the_answer_to_a_recent_ping_passes() {
        let mut screen = Screen::new(false, 2);
        let passes =
            |screen: &Screen, time| screen.passes(&encode(&(0_u16, Body::Pong(time))), 0, true);
        assert!(!passes(&screen, 5));
        screen.note_sent(&encode(&(0_u16, Body::Ping(0, 1 << 40))));
        assert!(passes(&screen, 1 << 40) && !passes(&screen, 5));
    }

    #[test]
    fn real_messages_pass_and_no_changed_one_makes_ggrs_panic() {
        let (mut rng, mut refused) = (Rng::new(7), 0);
        for _ in 0..400 {
            let mut pair = [machine([None, Some(0)]), machine([Some(0), None])];
            for step in 0..24 {
                let [sender, receiver] = pair.get_disjoint_mut([step % 2, 1 - step % 2]).unwrap();
                if sender.poll() {
                    for request in sender.advance(SharedInput::default()).unwrap().0 {
                        if let ggrs::GgrsRequest::SaveGameState { cell, frame } = request {
                            cell.save(frame, None, None);
                        }
                    }
                }
                for (_, mut bytes) in sender.take_sent() {
                    if step < 16 {
                        assert!(receiver.receive(0, &bytes, true));
                        continue;
                    }
                    let (magic, mut body): (u16, Body) = decode(&bytes).unwrap();
                    if let Body::Input { start, .. } = &mut body {
                        *start = *rng.pick(&[*start, *start, -1, 500, i32::MAX]).unwrap();
                        bytes = encode(&(magic, body));
                    }
                    let place = rng.range(0..bytes.len());
                    bytes[place] = rng.u64() as u8;
                    refused += u32::from(!receiver.receive(0, &bytes, true));
                }
            }
        }
        assert!(refused > 400, "{refused}");
    }
}
