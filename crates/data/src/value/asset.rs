//! The kinds of asset handle that a value can hold.

use super::Value;
use njin_app::Assets;
use njin_audio::{Music, Sound};
use njin_core::Result;
use njin_render::{Font, Shader, Texture};
use std::path::Path;

macro_rules! kinds {
    ($($kind:ident $load:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum AssetKind {
            $($kind,)*
        }

        impl AssetKind {
            /// From the name of the newtype that serde shows a handle as.
            #[inline]
            pub(crate) fn of_newtype(name: &str) -> Option<Self> {
                match name {
                    $($kind::SERDE_NAME => Some(Self::$kind),)*
                    _ => None,
                }
            }

            pub(crate) fn of_word(word: &str) -> Option<Self> {
                [$(Self::$kind),*].into_iter().find(|kind| kind.word() == word)
            }

            pub(crate) fn word(self) -> &'static str {
                match self {
                    $(Self::$kind => stringify!($load),)*
                }
            }

            pub(crate) fn load(self, assets: &mut Assets, path: &str) -> Result<AssetId> {
                Ok(AssetId(self, match self {
                    $(Self::$kind => assets.$load(path)?.to_bits(),)*
                }))
            }
        }

        impl AssetId {
            pub(crate) fn of(value: &Value) -> Option<Self> {
                match value {
                    $(Value::$kind(handle) => Some(Self(AssetKind::$kind, handle.to_bits())),)*
                    _ => None,
                }
            }

            pub(crate) fn value(self) -> Option<Value> {
                match self.0 {
                    $(AssetKind::$kind => $kind::from_bits(self.1).map(Value::$kind),)*
                }
            }

            fn file(self, assets: &Assets) -> Option<&Path> {
                match self.0 {
                    $(AssetKind::$kind => assets.path_of(&$kind::from_bits(self.1)?),)*
                }
            }
        }
    };
}

kinds! {
    Texture texture,
    Shader shader,
    Font font,
    Sound sound,
    Music music,
}

/// A handle of any kind, by its bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct AssetId(pub(crate) AssetKind, pub(crate) u64);

impl AssetId {
    pub(crate) fn texture(texture: Texture) -> Self {
        Self(AssetKind::Texture, texture.to_bits())
    }

    /// The file that it was loaded from, spelled alike on every system.
    pub(crate) fn path(self, assets: &Assets) -> Option<String> {
        self.file(assets).map(njin_files::path_text)
    }
}
