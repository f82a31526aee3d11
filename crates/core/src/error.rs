use std::fmt;

/// The result of a system, a loader or `main`.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Any error, with a message for people. `?` converts every standard error and string into it.
///
/// `Debug` prints the plain message, so `fn main() -> Result` ends with one readable line.
///
/// ```
/// # use njin_core::{Error, Result};
/// fn lives(text: &str) -> Result<u8> {
///     Ok(text.parse()?)
/// }
/// let error = lives("").unwrap_err().context("lives.txt");
/// assert_eq!(error.to_string(), "lives.txt: cannot parse integer from empty string");
/// ```
pub struct Error(Box<Explained>);

struct Explained {
    prefix: String,
    cause: Cause,
}

impl Error {
    /// An error that is only a message.
    pub fn new(message: impl fmt::Display) -> Self {
        message.to_string().into()
    }

    /// Puts `context` and a colon before the message.
    #[must_use]
    pub fn context(mut self, context: impl fmt::Display) -> Self {
        self.0.prefix.insert_str(0, &format!("{context}: "));
        self
    }

    /// The original error, if it is an `E`.
    pub fn downcast_ref<E: std::error::Error + 'static>(&self) -> Option<&E> {
        self.0.cause.downcast_ref()
    }
}

impl<E: Into<Cause>> From<E> for Error {
    fn from(cause: E) -> Self {
        Self(Box::new(Explained {
            prefix: String::new(),
            cause: cause.into(),
        }))
    }
}

impl From<Error> for Box<dyn std::error::Error> {
    fn from(error: Error) -> Self {
        error.to_string().into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.0.prefix, self.0.cause)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        #[cfg(target_family = "wasm")]
        page::note_error(&self.to_string()).ok();
        fmt::Display::fmt(self, f)
    }
}

/// A browser has no standard error, so the formatting of an error that `main` returns is the only
/// trace of it. The page shows the last one if `main` ends before the game starts.
#[cfg(target_family = "wasm")]
mod page {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(catch, js_namespace = njin, js_name = noteError)]
        pub(super) fn note_error(text: &str) -> Result<(), JsValue>;
    }
}
