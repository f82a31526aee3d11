//! Named components and state, scene files, prefabs and saves.

mod forms;

pub use forms::name_sheet;
pub use njin_data::{DataContext, DataLater, DataSystems, Loaded, Name, SaveData, Saved, Value};

pub(crate) fn module() -> crate::Module {
    crate::Module::new("njin.data", |systems| {
        njin_data::setup(systems);
        forms::register(systems);
    })
}
