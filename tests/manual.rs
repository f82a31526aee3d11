//! Compiles and runs the samples in the manual.
#![cfg(doctest)]

macro_rules! pages {
    ($($name:ident $path:literal)*) => {$(
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

pages! {
    readme "../README.md"
    drawing "../docs/drawing.md"
    frame "../docs/frame.md"
    testing "../docs/testing.md"
}
