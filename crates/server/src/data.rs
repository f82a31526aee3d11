//! Named components and state, scene files, prefabs and saves.

pub use njin_builtin::animation::name_sheet;
pub use njin_data::{
    Applied, DataContext, DataLater, DataSystems, Loaded, Name, Packed, Prepared, SaveData,
    SaveInfo, SavePart, Saved, Saving, Spawner, StatePart, Value, digest, identify, is_weak_name,
    merge, register_part, register_spawner, register_state_part, register_weak_name,
};
