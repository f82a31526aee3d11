use crate::Texture;

/// Which pixels to read back from the GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pixels {
    /// All that the window shows.
    Window,
    /// What the cameras see, with post effects, and without the HUD, menus, fades or bars.
    World,
    /// A render target.
    Target(Texture),
}
