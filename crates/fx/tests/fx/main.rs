//! Tests of njin-fx.
