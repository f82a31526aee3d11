//! Gets a window's next picture, through resizes and losses.

use crate::error::{RenderError, Result};
use njin_core::UVec2;
use std::task::{Context, Poll, Waker};
use std::{fmt::Debug, pin::pin, sync::Arc};
use wgpu::{
    CurrentSurfaceTexture, PresentMode,
    rwh::{HasDisplayHandle, HasWindowHandle},
};

/// Something that can be drawn on, such as a winit window.
pub trait Window: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static {}

impl<T: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static> Window for T {}

/// After this number of failed frames in a row, the surface counts as lost for good.
const MAX_FAILURES: u32 = 120;

pub(crate) struct WindowSurface {
    instance: wgpu::Instance,
    window: Arc<dyn Window>,
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    state: SurfaceState,
}

/// What must be done to a surface before it is asked again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Repair {
    #[default]
    None,
    Configure,
    Recreate,
}

#[derive(Default)]
struct SurfaceState {
    repair: Repair,
    failures: u32,
}

impl SurfaceState {
    /// Returns the picture to draw on, or none if this frame is to be skipped.
    fn handle(&mut self, status: CurrentSurfaceTexture) -> Result<Option<wgpu::SurfaceTexture>> {
        let (picture, repair, failed) = match status {
            CurrentSurfaceTexture::Success(picture) => (Some(picture), Repair::None, false),
            CurrentSurfaceTexture::Suboptimal(picture) => (Some(picture), Repair::Configure, false),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {
                (None, Repair::None, false)
            }
            CurrentSurfaceTexture::Outdated => (None, Repair::Configure, false),
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                (None, Repair::Recreate, true)
            }
        };
        self.repair = repair;
        self.failures = if failed { self.failures + 1 } else { 0 };
        if self.failures > MAX_FAILURES {
            return Err(RenderError::Device("the window's surface is lost".into()));
        }
        Ok(picture)
    }
}

impl WindowSurface {
    pub(super) fn new(
        instance: wgpu::Instance,
        adapter: &wgpu::Adapter,
        window: Arc<dyn Window>,
    ) -> njin_core::Result<Self> {
        use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
        let surface = instance.create_surface(window.clone())?;
        let mut config = surface
            .get_default_config(adapter, 0, 0)
            .ok_or("it cannot draw on the window")?;
        // Not an sRGB format, since colours are blended as they are.
        let formats = surface.get_capabilities(adapter).formats;
        let plain = formats
            .into_iter()
            .find(|format| matches!(format, Bgra8Unorm | Rgba8Unorm));
        config.format = plain.ok_or("the window has no plain 8-bit format")?;
        Ok(Self {
            instance,
            window,
            surface: Some(surface),
            config,
            state: SurfaceState::default(),
        })
    }

    /// The next picture, of `size`, which must not be empty; none if this frame is to be skipped.
    pub(crate) fn acquire(
        &mut self,
        device: &wgpu::Device,
        size: UVec2,
        vsync: bool,
    ) -> Result<Option<wgpu::SurfaceTexture>> {
        // `AutoVsync` prefers `FifoRelaxed`, which tears whenever a frame is late.
        let mode = if vsync {
            PresentMode::Fifo
        } else {
            PresentMode::AutoNoVsync
        };
        let config = &mut self.config;
        if (config.width, config.height, config.present_mode) != (size.x, size.y, mode) {
            (config.width, config.height, config.present_mode) = (size.x, size.y, mode);
            self.state.repair = self.state.repair.max(Repair::Configure);
        }
        if self.state.repair == Repair::Recreate {
            // A window takes one surface at a time, so the old one goes first.
            self.surface = None;
            self.surface = self.instance.create_surface(self.window.clone()).ok();
        }
        let Some(surface) = &self.surface else {
            return self.state.handle(CurrentSurfaceTexture::Lost);
        };
        // A failure to configure is the surface's own, and no reason to give up the device.
        let refused = self.state.repair != Repair::None && {
            let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
            surface.configure(device, config);
            // Only WebGPU answers later, and its surface then reports that it is lost.
            let answer = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()));
            matches!(answer, Poll::Ready(Some(_)))
        };
        self.state.handle(match refused {
            true => CurrentSurfaceTexture::Lost,
            false => surface.get_current_texture(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{CurrentSurfaceTexture::*, *};

    #[test]
    fn a_timeout_or_an_outdated_or_lost_surface_skips_a_frame_and_is_repaired() {
        let mut state = SurfaceState::default();
        let repairs = [Timeout, Outdated, Outdated, Lost, Occluded].map(|status| {
            assert!(state.handle(status).unwrap().is_none());
            state.repair
        });
        assert_eq!(
            repairs,
            [
                Repair::None,
                Repair::Configure,
                Repair::Configure,
                Repair::Recreate,
                Repair::None
            ]
        );
        assert_eq!(state.failures, 0);
    }

    #[test]
    fn a_surface_that_stays_lost_is_an_error() {
        let mut state = SurfaceState::default();
        let first_error = (0..1000).position(|_| state.handle(Lost).is_err());
        assert_eq!(first_error, Some(MAX_FAILURES as usize));
    }
}
