//! Tests of njin-ui.

mod claims;
mod containers;
mod dragging;
mod editing;
mod focus;
mod identity;
mod layout;
mod pointer;
mod settings;
mod support;
mod text;
mod touch;
