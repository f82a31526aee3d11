use super::Draw;
use crate::{Shader, Texture};

#[derive(Clone, Copy)]
pub(crate) struct Post {
    pub(crate) shader: Shader,
    pub(crate) source: Option<Texture>,
    pub(crate) target: Option<Texture>,
    /// Whether a later frame may read the target.
    pub(crate) persistent: bool,
}

/// One full-screen pass, whose options are set by chaining.
pub struct PostPass<'a>(&'a mut Post);

impl PostPass<'_> {
    /// Reads this texture in place of the picture so far.
    pub fn source(self, texture: Texture) -> Self {
        self.0.source = Some(texture);
        self
    }

    /// Writes to this render target, of any size, and leaves the picture as it is. A later pass
    /// can read the result, as a bloom does.
    pub fn target(self, target: Texture) -> Self {
        (self.0.target, self.0.persistent) = (Some(target), true);
        self
    }

    /// Like [`target`](Self::target), for a result that only this frame's later passes read. The
    /// pass is then left out of frames that are not shown, which keeps headless runs fast.
    pub fn scratch_target(self, target: Texture) -> Self {
        (self.0.target, self.0.persistent) = (Some(target), false);
        self
    }
}

impl Draw {
    /// Runs a shader over the whole picture in this frame, after the world is drawn and before
    /// the screen space is. Passes run in the order of the calls, each on the last one's result.
    pub fn post(&mut self, shader: Shader) -> PostPass<'_> {
        self.frame.rendered = false;
        PostPass(self.frame.posts.push_mut(Post {
            shader,
            source: None,
            target: None,
            persistent: false,
        }))
    }
}
