/// Writes a chained setter for each field. `field: Type => value` stores `value` instead of the argument.
#[doc(hidden)]
#[macro_export]
macro_rules! setters {
    (@value $field:ident) => { $field };
    (@value $field:ident $value:expr) => { $value };
    ($($field:ident: $type:ty $(=> $value:expr)?),* $(,)?) => {$(
        #[doc = concat!("Sets the field `", stringify!($field), "`.")]
        #[must_use]
        #[inline]
        pub const fn $field(mut self, $field: $type) -> Self {
            self.$field = $crate::setters!(@value $field $($value)?);
            self
        }
    )*};
}
