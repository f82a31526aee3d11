use serde::{Deserialize, Serialize};

/// Declares `Key` and its conversion from winit, from a list of `Key = KeyCode` pairs.
macro_rules! keys {
    ($($(#[$doc:meta])* $key:ident = $code:ident,)*) => {
        /// A key by its position, named after what a US keyboard prints there.
        ///
        /// `Key::W` is the key above `Key::S` on every layout, so WASD works on AZERTY too. For what the
        /// player typed, see [`Input::text`](crate::Input::text).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "most keys are fully described by their name")]
        pub enum Key {
            $($(#[$doc])* $key,)*
        }

        impl Key {
            pub(crate) const ALL: &[Self] = &[$(Self::$key,)*];
        }

        #[cfg(feature = "winit")]
        impl Key {
            /// `None` for keys that are left out, such as media keys.
            pub(crate) fn from_winit(key: winit::keyboard::PhysicalKey) -> Option<Self> {
                use winit::keyboard::{KeyCode, PhysicalKey};
                match key {
                    $(PhysicalKey::Code(KeyCode::$code) => Some(Self::$key),)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    // Letters
    A = KeyA,
    B = KeyB,
    C = KeyC,
    D = KeyD,
    E = KeyE,
    F = KeyF,
    G = KeyG,
    H = KeyH,
    I = KeyI,
    J = KeyJ,
    K = KeyK,
    L = KeyL,
    M = KeyM,
    N = KeyN,
    O = KeyO,
    P = KeyP,
    Q = KeyQ,
    R = KeyR,
    S = KeyS,
    T = KeyT,
    U = KeyU,
    V = KeyV,
    W = KeyW,
    X = KeyX,
    Y = KeyY,
    Z = KeyZ,

    // The number row
    Digit0 = Digit0,
    Digit1 = Digit1,
    Digit2 = Digit2,
    Digit3 = Digit3,
    Digit4 = Digit4,
    Digit5 = Digit5,
    Digit6 = Digit6,
    Digit7 = Digit7,
    Digit8 = Digit8,
    Digit9 = Digit9,

    // Punctuation
    /// Left of `Digit1`.
    Backquote = Backquote,
    Minus = Minus,
    Equal = Equal,
    LeftBracket = BracketLeft,
    RightBracket = BracketRight,
    Backslash = Backslash,
    Semicolon = Semicolon,
    Quote = Quote,
    Comma = Comma,
    Period = Period,
    Slash = Slash,

    // Editing
    Space = Space,
    Enter = Enter,
    Escape = Escape,
    Tab = Tab,
    Backspace = Backspace,
    Insert = Insert,
    Delete = Delete,

    // Navigation
    Up = ArrowUp,
    Down = ArrowDown,
    Left = ArrowLeft,
    Right = ArrowRight,
    Home = Home,
    End = End,
    PageUp = PageUp,
    PageDown = PageDown,

    // Modifiers
    LeftShift = ShiftLeft,
    RightShift = ShiftRight,
    LeftControl = ControlLeft,
    RightControl = ControlRight,
    LeftAlt = AltLeft,
    /// AltGr on many layouts.
    RightAlt = AltRight,
    /// The left Windows or Command key.
    LeftSuper = SuperLeft,
    /// The right Windows or Command key.
    RightSuper = SuperRight,

    // Locks and system keys
    CapsLock = CapsLock,
    NumLock = NumLock,
    ScrollLock = ScrollLock,
    PrintScreen = PrintScreen,
    Pause = Pause,
    ContextMenu = ContextMenu,

    // Function keys
    F1 = F1,
    F2 = F2,
    F3 = F3,
    F4 = F4,
    F5 = F5,
    F6 = F6,
    F7 = F7,
    F8 = F8,
    F9 = F9,
    F10 = F10,
    F11 = F11,
    F12 = F12,
    F13 = F13,
    F14 = F14,
    F15 = F15,
    F16 = F16,
    F17 = F17,
    F18 = F18,
    F19 = F19,
    F20 = F20,
    F21 = F21,
    F22 = F22,
    F23 = F23,
    F24 = F24,

    // The number pad
    Numpad0 = Numpad0,
    Numpad1 = Numpad1,
    Numpad2 = Numpad2,
    Numpad3 = Numpad3,
    Numpad4 = Numpad4,
    Numpad5 = Numpad5,
    Numpad6 = Numpad6,
    Numpad7 = Numpad7,
    Numpad8 = Numpad8,
    Numpad9 = Numpad9,
    NumpadAdd = NumpadAdd,
    NumpadSubtract = NumpadSubtract,
    NumpadMultiply = NumpadMultiply,
    NumpadDivide = NumpadDivide,
    NumpadDecimal = NumpadDecimal,
    NumpadComma = NumpadComma,
    NumpadEqual = NumpadEqual,
    NumpadEnter = NumpadEnter,

    // Keys that a US keyboard lacks
    /// Between `LeftShift` and `Z` on ISO keyboards.
    IntlBackslash = IntlBackslash,
    /// Between `Slash` and `RightShift` on Japanese and Brazilian keyboards.
    IntlRo = IntlRo,
    /// Between `Equal` and `Backspace` on Japanese keyboards.
    IntlYen = IntlYen,
    /// Henkan on Japanese keyboards.
    Convert = Convert,
    /// Muhenkan on Japanese keyboards.
    NonConvert = NonConvert,
    KanaMode = KanaMode,
    /// Han/Yeong on Korean keyboards.
    Lang1 = Lang1,
    /// Hanja on Korean keyboards.
    Lang2 = Lang2,
}
