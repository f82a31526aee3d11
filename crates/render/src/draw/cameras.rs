//! The frame's cameras, and conversions through them.

use super::Draw;
use crate::{Camera, View};
use njin_core::{Rect, Transform, Vec2};

impl Draw {
    /// The active cameras in drawing order. If none draws on the screen, there is a view in which
    /// world equals screen.
    pub fn views(&self) -> &[View] {
        &self.views
    }

    /// The view that `camera` would have at `at`, without adding it to the frame. Use it to learn how
    /// much a camera shows before you move it. `None` if the camera's target is not a render target.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// let view = draw.view_through(&Camera::default().zoom(2.0), Transform::at(100.0, 0.0)).unwrap();
    /// assert_eq!(view.visible(), Rect::new(92.0, -8.0, 16.0, 16.0));
    /// ```
    pub fn view_through(&self, camera: &Camera, at: Transform) -> Option<View> {
        let surface = match camera.target {
            None => View::of_screen(&self.screen),
            Some(target) => {
                View::of_pixels(self.graphics.lock().textures.target_size(target)?, 1.0)
            }
        };
        Some(surface.through(camera, at))
    }

    /// The point of the world at a point of the screen, through the topmost camera there.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// draw.set_cameras([(Transform::at(100.0, 50.0), Camera::default())]);
    /// let middle = draw.screen().rect().center();
    /// assert_eq!(draw.screen_to_world(middle), vec2(100.0, 50.0));
    /// ```
    pub fn screen_to_world(&self, point: Vec2) -> Vec2 {
        let on_screen = self
            .views
            .iter()
            .filter(|view| view.camera.target.is_none());
        let topmost = on_screen.rev().find(|view| view.viewport().contains(point));
        topmost
            .unwrap_or(main_view(&self.views))
            .screen_to_world(point)
    }

    /// Where the first camera shows a point of the world. For another, see [`views`](Self::views).
    pub fn world_to_screen(&self, point: Vec2) -> Vec2 {
        main_view(&self.views).world_to_screen(point)
    }

    /// The smallest upright rectangle around all of the world that any camera shows.
    pub fn visible(&self) -> Rect {
        self.views
            .iter()
            .map(View::visible)
            .reduce(Rect::union)
            .unwrap_or_default()
    }

    /// For a loop of your own: replaces the cameras. Those of equal order are drawn in the order given.
    pub fn set_cameras(&mut self, cameras: impl IntoIterator<Item = (Transform, Camera)>) {
        let unshaken = |(at, camera)| (at, camera, Transform::IDENTITY);
        self.set_shaken_cameras(cameras.into_iter().map(unshaken));
    }

    /// Like [`set_cameras`](Self::set_cameras), with a shake for each camera. The shake's position
    /// shifts the picture, in screen units, and its rotation turns the picture about its centre.
    /// Conversions between screen and world ignore the shake, so that aiming stays still.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// let shake = Transform::at(3.0, 0.0);
    /// draw.set_shaken_cameras([(Transform::IDENTITY, Camera::default(), shake)]);
    /// assert_eq!(draw.visible().center(), vec2(-3.0, 0.0));
    /// assert_eq!(draw.world_to_screen(Vec2::ZERO), vec2(16.0, 16.0));
    /// ```
    pub fn set_shaken_cameras(
        &mut self,
        cameras: impl IntoIterator<Item = (Transform, Camera, Transform)>,
    ) {
        self.cameras.clear();
        let usable = |(at, camera, _): &(Transform, Camera, Transform)| {
            camera.active && at.position.is_finite() && at.rotation.is_finite()
        };
        self.cameras.extend(cameras.into_iter().filter(usable));
        self.cameras
            .sort_by_key(|(_, camera, _)| (camera.target.is_none(), camera.order));
        self.fit_views();
    }

    pub(super) fn fit_views(&mut self) {
        let mut views = std::mem::take(&mut self.views);
        views.clear();
        let fitted = self
            .cameras
            .iter()
            .filter_map(|(at, camera, shake)| Some(self.view_through(camera, *at)?.shaken(*shake)));
        views.extend(fitted);
        if views.iter().all(|view| view.camera.target.is_some()) {
            views.push(View::of_screen(&self.screen));
        }
        self.views = views;
        self.frame.rendered = false;
    }
}

/// The first view on the screen.
pub(crate) fn main_view(views: &[View]) -> &View {
    let first = views.iter().find(|view| view.camera.target.is_none());
    first.expect("one view always draws on the screen")
}
