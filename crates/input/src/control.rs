use crate::{Button, Key, MouseButton, PadButton};

/// What [`Input`](crate::Input) can be asked about: a [`Key`], a [`MouseButton`], a [`PadButton`], a
/// [`Button`], or an action by its name.
///
/// The trait is sealed, so that kinds of control can be added without breaking anyone.
pub trait Control: Lookup {}

/// The sealed half of [`Control`].
pub trait Lookup {
    fn target(&self) -> Target<'_>;
}

pub enum Target<'a> {
    Button(Button),
    Action(&'a str),
}

macro_rules! buttons {
    ($($kind:ty),*) => {$(
        impl Control for $kind {}
        impl Lookup for $kind {
            fn target(&self) -> Target<'_> {
                Target::Button(Button::from(*self))
            }
        }
    )*};
}
buttons!(Button, Key, MouseButton, PadButton);

impl Control for &str {}
impl Lookup for &str {
    fn target(&self) -> Target<'_> {
        Target::Action(self)
    }
}

impl Control for &String {}
impl Lookup for &String {
    fn target(&self) -> Target<'_> {
        Target::Action(self)
    }
}
