//! Where a desktop keeps a game's files and the player's.

use crate::{UserFiles, embedded::Index, user::game_folder};
use std::sync::Arc;

/// Nothing is downloaded: the files are on disk.
pub(crate) fn downloaded_files() -> Option<Arc<Index>> {
    None
}

pub(crate) fn user_files(id: &str) -> Option<UserFiles> {
    // The extra level keeps a game called "Fonts" or "Steam" out of another program's folder.
    let games = directories::BaseDirs::new()?.data_dir().join("njin");
    Some(UserFiles::in_folder(game_folder::choose(&games, id)))
}
