//! What gilrs does not tell about gamepads, on each platform.

pub(super) use imp::{has_standard_layout, offers_pads};

#[cfg(not(target_family = "wasm"))]
mod imp {
    pub(crate) fn offers_pads() -> bool {
        true
    }

    /// Whether a south button shows that the system takes the device for a gamepad.
    pub(crate) fn has_standard_layout(pad: &gilrs::Gamepad) -> bool {
        // Linux gives that button to gamepads alone. Elsewhere gilrs takes any device's first
        // button for it, but gives no UUID to what Windows calls a gamepad.
        cfg!(target_os = "linux") || (cfg!(windows) && pad.uuid() == [0; 16])
    }
}

#[cfg(target_family = "wasm")]
mod imp {
    use web_sys::{Gamepad, GamepadMappingType, js_sys::Array, wasm_bindgen::JsCast};

    fn listed() -> Option<Array> {
        web_sys::window()?.navigator().get_gamepads().ok()
    }

    /// False where the Gamepad API is absent or forbidden, as it may be in an iframe. gilrs would
    /// log an error, and catch an exception in every frame.
    pub(crate) fn offers_pads() -> bool {
        listed().is_some()
    }

    /// gilrs gives every device the buttons of a standard pad, whatever the browser says.
    pub(crate) fn has_standard_layout(pad: &gilrs::Gamepad) -> bool {
        let listed = listed().into_iter().flatten();
        (listed.filter(|entry| entry.is_object()))
            .map(JsCast::unchecked_into::<Gamepad>)
            .any(|entry| {
                entry.mapping() == GamepadMappingType::Standard && entry.id() == pad.os_name()
            })
    }
}
