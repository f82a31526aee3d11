#![doc = include_str!("../README.md")]

/// The kit's systems.
pub fn module() -> njin_app::Module {
    njin_app::Module::new("njin.ui", |_| ())
}
