//! The renderer of a headless game, which is opened when it is first needed.

use njin_core::Result;
use njin_render::{Backend, Draw, Renderer};

pub(super) struct Offscreen {
    backend: Backend,
    pub(super) renderer: Option<Renderer>,
    /// Whether render targets are drawn on in frames that are not rendered.
    pub(super) keeps_targets: bool,
    /// Why they could not be, after which no screenshot can be right.
    pub(super) target_failure: Option<String>,
}

impl Offscreen {
    pub(super) fn new(backend: Backend, keeps_targets: bool) -> Self {
        Self {
            backend,
            renderer: None,
            keeps_targets,
            target_failure: None,
        }
    }

    pub(super) fn open(&mut self, draw: &Draw) -> Result<&mut Renderer> {
        Ok(match &mut self.renderer {
            Some(renderer) => renderer,
            none => none.insert(Renderer::offscreen(draw.graphics(), self.backend)?),
        })
    }

    /// A game's state does not depend on its pixels, so it goes on without a GPU.
    pub(super) fn draw_on_targets(&mut self, draw: &mut Draw) {
        let wanted = self.keeps_targets && self.target_failure.is_none();
        if wanted && draw.has_pending_target_draws() {
            let drawn = self.open(draw).and_then(|it| Ok(it.skip(draw)?));
            self.target_failure = drawn.err().map(|error| error.to_string());
        }
    }
}
