//! Tests of njin-ui.

mod claims;
mod focus;
mod layout;
mod pointer;
mod settings;
mod support;
mod text;
