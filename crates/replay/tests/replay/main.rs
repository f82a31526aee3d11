//! Tests of njin-replay.
