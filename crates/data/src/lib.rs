#![doc = include_str!("../README.md")]

mod context;
pub mod digest;
mod name;
mod parts;
mod save;
mod save_data;
mod scene;
mod systems;
mod types;
mod value;

pub use context::{DataContext, DataLater};
pub use name::Name;
pub use parts::{SavePart, Saving, Spawner, StatePart};
pub use save::{Loaded, Saved, checkpoint, identify, info::SaveInfo};
pub use save_data::SaveData;
pub use scene::prepared::{Applied, Prepared};
pub use systems::{DataSystems, register_part, register_spawner, register_state_part};
pub use systems::{is_weak_name, register_weak_name};
pub use value::{Packed, Value, merge};

use njin_app::{Context, SnapshotSystems, Systems};
use njin_core::Transform;
use njin_ecs::Persistent;
use njin_schedule::Phase;
use sealed::Sealed;

/// Adds what scene files and saves need to a module, and registers `Transform`,
/// `Persistent`, [`Name`] and [`Saved`]. `njin::create` has done this.
pub fn setup(systems: &mut Systems) {
    systems.register_component::<Transform>("Transform");
    systems.register_component::<Name>("Name");
    systems.register_component::<Saved>("Saved");
    systems.register_component_as("Persistent", |_, _, _| Ok(()), |(), _| Ok(Persistent));
    systems.snapshot_component::<Name>();
    systems.snapshot_component::<Saved>();
    systems.snapshot_keep::<std::rc::Rc<types::Types>>();
    systems.snapshot_keep::<name::NameIndex>();
    systems.add_checksum(digest::checksum);
    systems.add(Phase::Startup, add_scene_files);
    save::setup(systems);
    scene::reload::setup(systems);
}

fn add_scene_files(ctx: &mut Context) {
    ctx.scenes.add_source(scene::SceneFiles);
}

/// Lets the extension traits gain methods without breaking anyone.
mod sealed {
    pub trait Sealed {}
    impl Sealed for njin_app::Context {}
    impl Sealed for njin_app::Later {}
    impl Sealed for njin_app::Systems {}
}
