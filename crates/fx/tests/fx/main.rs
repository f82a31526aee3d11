//! Particles and post effects, in games without a window.
