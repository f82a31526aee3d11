use crate::SystemOutput;
use std::any::{TypeId, type_name};

pub(crate) use sealed::Label;

/// What [`after`](crate::SystemBuilder::after) and [`before`](crate::SystemBuilder::before) accept:
/// a system, the two-argument function inside a [`Wrapped`](crate::Wrapped) system, or a name given
/// by [`named`](crate::SystemBuilder::named).
///
/// A function stands for every system of its type. So one added twice is named twice, and function
/// pointers, which share a type, need names. `Kind` is inferred.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither a system nor the name of one")]
pub trait SystemLabel<C, Kind>: sealed::IntoLabel<C, Kind> {}

impl<C, Kind, T: sealed::IntoLabel<C, Kind>> SystemLabel<C, Kind> for T {}

mod sealed {
    use std::any::TypeId;

    #[derive(Clone, PartialEq, Eq, Hash)]
    pub enum Label {
        Type(TypeId, &'static str),
        Name(String),
    }

    pub trait IntoLabel<C, Kind> {
        fn into_label(self) -> Label;
    }
}

impl Label {
    pub(crate) fn of<F: 'static, R: SystemOutput>() -> Self {
        let (id, name) = R::identify::<F>();
        Self::Type(id, name)
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Type(_, name) => name,
            Self::Name(name) => name,
        }
    }
}

impl<C> sealed::IntoLabel<C, String> for &str {
    fn into_label(self) -> Label {
        Label::Name(self.into())
    }
}

impl<C> sealed::IntoLabel<C, String> for &String {
    fn into_label(self) -> Label {
        Label::Name(self.clone())
    }
}

impl<C> sealed::IntoLabel<C, String> for String {
    fn into_label(self) -> Label {
        Label::Name(self)
    }
}

impl<C, F, R> sealed::IntoLabel<C, fn() -> R> for F
where
    F: FnMut(&mut C) -> R + 'static,
    R: SystemOutput,
{
    fn into_label(self) -> Label {
        Label::of::<F, R>()
    }
}

impl<C, F, State, R> sealed::IntoLabel<C, fn(State) -> R> for F
where
    F: FnMut(&mut C, &mut State) -> R + 'static,
{
    fn into_label(self) -> Label {
        Label::Type(TypeId::of::<F>(), type_name::<F>())
    }
}
