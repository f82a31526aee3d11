use njin_core::Result;
use std::any::{TypeId, type_name};
use std::marker::PhantomData;

/// What a system, hook or listener may return: `()` or `Result`.
#[diagnostic::on_unimplemented(message = "a system must return `()` or `Result`, not `{Self}`")]
pub trait SystemOutput: sealed::Identify {
    /// The outcome, with `()` as success.
    fn into_result(self) -> Result;
}

mod sealed {
    use std::any::{TypeId, type_name};

    pub trait Identify {
        /// The label and name of a function `F` that returns `Self`.
        fn identify<F: 'static>() -> (TypeId, &'static str) {
            (TypeId::of::<F>(), type_name::<F>())
        }
    }
}

impl sealed::Identify for () {}

impl SystemOutput for () {
    #[inline]
    fn into_result(self) -> Result {
        Ok(())
    }
}

// One error type only, so that a closure's `Ok(())` and `?` need no annotation.
impl sealed::Identify for Result {}

impl SystemOutput for Result {
    #[inline]
    fn into_result(self) -> Result {
        self
    }
}

/// The output of an adapter around the function `F`. It gives the adapter the name and label of `F`.
///
/// ```
/// # use njin_schedule::Wrapped;
/// # struct Game { board: Vec<u8> }
/// fn with_board<F>(mut system: F) -> impl FnMut(&mut Game) -> Wrapped<F>
/// where
///     F: FnMut(&mut Game, &mut Vec<u8>),
/// {
///     move |game| {
///         let mut board = std::mem::take(&mut game.board);
///         system(game, &mut board);
///         game.board = board;
///         Wrapped::new(Ok(()))
///     }
/// }
/// ```
#[must_use = "this holds a `Result`"]
pub struct Wrapped<F>(Result, PhantomData<fn() -> F>);

impl<F> Wrapped<F> {
    /// Wraps the outcome of calling `F`.
    pub fn new(result: Result) -> Self {
        Self(result, PhantomData)
    }
}

impl<F: 'static> sealed::Identify for Wrapped<F> {
    fn identify<Adapter: 'static>() -> (TypeId, &'static str) {
        (TypeId::of::<F>(), type_name::<F>())
    }
}

impl<F: 'static> SystemOutput for Wrapped<F> {
    #[inline]
    fn into_result(self) -> Result {
        self.0
    }
}
