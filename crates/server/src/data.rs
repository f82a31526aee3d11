//! Named components and state, scene files, prefabs and saves.

pub use njin_builtin::animation::name_sheet;
pub use njin_data::{
    DataContext, DataLater, DataSystems, Loaded, Name, Prepared, SaveData, SavePart, Saved, Saving,
    Spawner, StatePart, Value, digest, identify, register_part, register_spawner,
    register_state_part,
};
