//! The lists, meshes and post passes of one frame.

use super::{Draw, Space, light_map::LightMaps, post::Post};
use crate::{Texture, instance::MeshVertex, list::List};
use njin_core::Color;

#[derive(Default)]
pub(crate) struct Meshes {
    pub(crate) vertices: Vec<MeshVertex>,
    pub(crate) indices: Vec<u32>,
}

pub(crate) struct TargetList {
    pub(crate) target: Texture,
    pub(crate) clear: Option<Color>,
    pub(crate) list: List,
}

/// What the renderer takes from a [`Draw`].
#[derive(Default)]
pub(crate) struct Frame {
    pub(crate) world: List,
    pub(crate) screen: List,
    pub(crate) window: List,
    pub(crate) targets: Vec<TargetList>,
    pub(crate) posts: Vec<Post>,
    pub(crate) meshes: Meshes,
    pub(crate) light_maps: LightMaps,
    pub(crate) culled_calls: usize,
    /// Targets keep their pixels, so a second rendering must not draw on them again.
    pub(crate) targets_drawn: bool,
    /// Whether it has been rendered with its present cameras and post passes.
    pub(crate) rendered: bool,
    /// Set while only its render targets are being drawn.
    pub(crate) targets_only: bool,
    /// Set while it is drawn without screen and window space.
    pub(crate) world_only: bool,
    spare_lists: Vec<List>,
}

impl Frame {
    pub(super) fn clear(&mut self) {
        self.world.clear();
        self.screen.clear();
        self.window.clear();
        self.clear_targets();
        self.posts.clear();
        self.light_maps.clear();
        self.meshes.vertices.clear();
        self.meshes.indices.clear();
        self.culled_calls = 0;
    }

    fn clear_targets(&mut self) {
        self.spare_lists
            .extend(self.targets.drain(..).rev().map(|target| target.list));
        (self.targets_drawn, self.rendered) = (false, false);
    }

    /// The world's, the screen's, the window's, then each target's.
    pub(crate) fn lists(&mut self) -> impl Iterator<Item = &mut List> {
        let targets = self.targets.iter_mut().map(|target| &mut target.list);
        [&mut self.world, &mut self.screen, &mut self.window]
            .into_iter()
            .chain(targets)
    }

    pub(crate) fn list(&mut self, space: Space) -> &mut List {
        match space {
            Space::World => &mut self.world,
            Space::Screen => &mut self.screen,
            Space::Window => &mut self.window,
            Space::Target(target) => &mut self.target_list(target).list,
        }
    }

    pub(super) fn target_list(&mut self, target: Texture) -> &mut TargetList {
        if self.targets_drawn {
            self.clear_targets();
        }
        if let Some(index) = self.targets.iter().position(|known| known.target == target) {
            return &mut self.targets[index];
        }
        let mut list = self.spare_lists.pop().unwrap_or_default();
        list.clear();
        self.targets.push_mut(TargetList {
            target,
            clear: None,
            list,
        })
    }
}

impl Draw {
    /// Whether a call, a camera or a post pass has yet to draw on a render target.
    ///
    /// A loop that does not show a frame needs to pass it to [`Renderer::skip`](crate::Renderer::skip)
    /// only if this is true, so it can put off making a renderer. Always false without the `gpu` feature.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// let canvas = graphics.add_target(8, 8, TextureOptions::new())?;
    /// assert!(!draw.has_pending_target_draws());
    /// draw.clear_target(canvas, Color::RED);
    /// assert!(draw.has_pending_target_draws());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn has_pending_target_draws(&self) -> bool {
        if cfg!(not(feature = "gpu")) {
            return false;
        }
        let mut spaces = self.commands.iter().map(|command| command.style.space);
        spaces.any(|space| matches!(space, Space::Target(_)))
            || (!self.frame.targets_drawn && !self.frame.targets.is_empty())
            || (!self.frame.rendered && (self.target_views() > 0 || self.has_persistent_posts()))
    }

    /// Whether a camera or a post pass may read what another left on a target in the last frame.
    /// Such a frame looks different when it is rendered a second time.
    pub(crate) fn feeds_back(&self) -> bool {
        self.target_views() > 1 || self.has_persistent_posts()
    }

    /// Whether nothing has been added since it was rendered.
    pub(crate) fn is_rendered(&self) -> bool {
        self.frame.rendered && self.commands.is_empty()
    }

    fn target_views(&self) -> usize {
        let views = self.views.iter();
        views.filter(|view| view.camera.target.is_some()).count()
    }

    fn has_persistent_posts(&self) -> bool {
        self.frame.posts.iter().any(|post| post.persistent)
    }
}
