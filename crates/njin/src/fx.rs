//! Particles, post effects and screen flash.

pub use njin_fx::module;
