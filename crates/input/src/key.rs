use serde::{Deserialize, Serialize};

/// A key by its position, named after what a US keyboard prints there.
///
/// `Key::W` is the key above `Key::S` on every layout, so WASD works on AZERTY too. For what the
/// player typed, see [`Input::text`](crate::Input::text).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "most keys are fully described by their name")]
pub enum Key {
    // Letters
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H,
    I,
    J,
    K,
    L,
    M,
    N,
    O,
    P,
    Q,
    R,
    S,
    T,
    U,
    V,
    W,
    X,
    Y,
    Z,

    // The number row
    Digit0,
    Digit1,
    Digit2,
    Digit3,
    Digit4,
    Digit5,
    Digit6,
    Digit7,
    Digit8,
    Digit9,

    // Punctuation
    /// Left of `Digit1`.
    Backquote,
    Minus,
    Equal,
    LeftBracket,
    RightBracket,
    Backslash,
    Semicolon,
    Quote,
    Comma,
    Period,
    Slash,

    // Editing
    Space,
    Enter,
    Escape,
    Tab,
    Backspace,
    Insert,
    Delete,

    // Navigation
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,

    // Modifiers
    LeftShift,
    RightShift,
    LeftControl,
    RightControl,
    LeftAlt,
    /// AltGr on many layouts.
    RightAlt,
    /// The left Windows or Command key.
    LeftSuper,
    /// The right Windows or Command key.
    RightSuper,

    // Locks and system keys
    CapsLock,
    NumLock,
    ScrollLock,
    PrintScreen,
    Pause,
    ContextMenu,

    // Function keys
    F1,
    F2,
    F3,
    F4,
    F5,
    F6,
    F7,
    F8,
    F9,
    F10,
    F11,
    F12,
    F13,
    F14,
    F15,
    F16,
    F17,
    F18,
    F19,
    F20,
    F21,
    F22,
    F23,
    F24,

    // The number pad
    Numpad0,
    Numpad1,
    Numpad2,
    Numpad3,
    Numpad4,
    Numpad5,
    Numpad6,
    Numpad7,
    Numpad8,
    Numpad9,
    NumpadAdd,
    NumpadSubtract,
    NumpadMultiply,
    NumpadDivide,
    NumpadDecimal,
    NumpadComma,
    NumpadEqual,
    NumpadEnter,

    // Keys that a US keyboard lacks
    /// Between `LeftShift` and `Z` on ISO keyboards.
    IntlBackslash,
    /// Between `Slash` and `RightShift` on Japanese and Brazilian keyboards.
    IntlRo,
    /// Between `Equal` and `Backspace` on Japanese keyboards.
    IntlYen,
    /// Henkan on Japanese keyboards.
    Convert,
    /// Muhenkan on Japanese keyboards.
    NonConvert,
    KanaMode,
    /// Han/Yeong on Korean keyboards.
    Lang1,
    /// Hanja on Korean keyboards.
    Lang2,
}
