//! What the machines send each other, and its bytes.

use crate::lobby::Hello;
use bincode::Options;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// A packet starts with the CRC-32 of the rest and then this, in every version.
const FORMAT: u8 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Packet {
    /// With whether the sender waits for an answer.
    Hello(Hello, bool),
    /// The answer to a machine that the match has no room for.
    Full,
    /// With the id of the match, so that an earlier match's packets are ignored.
    Match(u64, Message),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Message {
    /// A message of ggrs.
    Rollback(Vec<u8>),
    /// Sent all the time, with the newest checksum that no rollback can change, and whether the
    /// sender is ready to run frames.
    Alive(Option<Sum>, bool),
    AskParts {
        frame: u32,
        from: u32,
    },
    /// Some of the `total` hashes that a frame's checksum is the sum of.
    Parts {
        frame: u32,
        total: u32,
        from: u32,
        hashes: Vec<u64>,
    },
    Bye(Farewell),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sum {
    pub(crate) frame: u32,
    pub(crate) sum: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Farewell {
    Left(u8),
    Silent(u8),
    /// With the tick.
    Desync(Sum, u64),
}

#[derive(Debug, PartialEq)]
pub(crate) enum Unreadable {
    Damaged,
    OtherFormat,
}

impl Packet {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let rest = [&[FORMAT], &encode(self)[..]].concat();
        [&crc32fast::hash(&rest).to_le_bytes(), &rest[..]].concat()
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, Unreadable> {
        let (sum, rest) = bytes.split_first_chunk().ok_or(Unreadable::Damaged)?;
        match rest.split_first() {
            _ if u32::from_le_bytes(*sum) != crc32fast::hash(rest) => Err(Unreadable::Damaged),
            Some((&FORMAT, body)) => decode(body).ok_or(Unreadable::Damaged),
            Some(_) => Err(Unreadable::OtherFormat),
            None => Err(Unreadable::Damaged),
        }
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    (bincode::options().serialize(value)).expect("messages are plain data")
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    bincode::options().deserialize(bytes).ok()
}
