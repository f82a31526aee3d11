use njin_core::Error;
use serde::{de, ser};
use std::fmt::{self, Display, Write};

/// One step from a value down to a part of it.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.into())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// A path as people write it: `entity[2].Sprite.tint`.
pub(crate) fn key_of(path: &[Step]) -> String {
    let mut key = String::new();
    for step in path {
        _ = match step {
            Step::Key(name) if key.is_empty() => write!(key, "{name}"),
            Step::Key(name) => write!(key, ".{name}"),
            Step::Index(index) => write!(key, "[{index}]"),
        };
    }
    key
}

/// Says that a name is unknown, and which are known.
pub(crate) fn unknown(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = impl Display>,
) -> String {
    const SHOWN: usize = 200;
    let mut known: Vec<_> = known
        .into_iter()
        .take(SHOWN + 1)
        .map(|name| format!("`{name}`"))
        .collect();
    if let Some(surplus) = known.get_mut(SHOWN) {
        *surplus = "and more".into();
    }
    if known.is_empty() {
        return format!("unknown {what} `{name}`; there are none");
    }
    format!(
        "unknown {what} `{name}`; the valid ones are {}",
        known.join(", ")
    )
}

/// An error in reading or writing a value, with the path to the part that failed.
#[derive(Debug)]
pub(crate) struct ValueError {
    pub(crate) path: Vec<Step>,
    pub(crate) message: String,
    /// The fields were valid, but converting them to the type failed, as when they name a missing file.
    pub(crate) is_conversion_error: bool,
}

impl ValueError {
    pub(crate) fn new(message: impl Display) -> Self {
        Self {
            path: Vec::new(),
            message: message.to_string(),
            is_conversion_error: false,
        }
    }

    pub(crate) fn under(mut self, step: impl Into<Step>) -> Self {
        self.path.insert(0, step.into());
        self
    }
}

impl From<Error> for ValueError {
    fn from(error: Error) -> Self {
        Self::new(error)
    }
}

impl Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "{}: ", key_of(&self.path))?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for ValueError {}

impl ser::Error for ValueError {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }
}

impl de::Error for ValueError {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }
}
