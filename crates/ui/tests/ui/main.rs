//! Tests of njin-ui.
