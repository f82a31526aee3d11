//! Finds an adapter and opens a device on it.

#[cfg_attr(target_family = "wasm", path = "connection/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "connection/desktop.rs")]
mod platform;

pub(crate) use platform::CAN_BLOCK;

use super::surface::{Window, WindowSurface};
use crate::{
    Backend,
    error::{RenderError, Result},
};
use njin_core::Instant;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use wgpu::Backends;

pub(crate) struct Connection {
    pub(crate) surface: Option<WindowSurface>,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// Why the device can no longer be trusted.
    fault: Arc<OnceLock<String>>,
}

impl Connection {
    pub(crate) fn borrowed(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self {
            surface: None,
            device,
            queue,
            fault: Arc::default(),
        }
    }

    pub(crate) async fn open(backend: Backend, window: Option<&Arc<dyn Window>>) -> Result<Self> {
        let allowed = match backend {
            Backend::Auto => Backends::from_env().unwrap_or(Backends::all()),
            Backend::Native => Backends::PRIMARY,
            Backend::Gl => Backends::GL,
        } & wgpu::Instance::enabled_backend_features();
        let mut choices = platform::BACKENDS.to_vec();
        choices.retain(|(backend, _)| allowed.contains(*backend));
        platform::open(&choices, window).await.ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(_, name)| *name).collect();
            let none = "nothing, as WGPU_BACKEND names no backend of this platform";
            let tried = if names.is_empty() {
                none.into()
            } else {
                names.join(", ")
            };
            RenderError::NoAdapter { tried }
        })
    }

    pub(crate) fn fault(&self) -> Option<&str> {
        self.fault.get().map(String::as_str)
    }

    pub(crate) fn submit(&self, commands: impl IntoIterator<Item = wgpu::CommandBuffer>) {
        // WebGPU gives no index even for a submission that works.
        if self.queue.submit(commands).is_none() && CAN_BLOCK {
            self.fault.get_or_init(|| "the device was lost".into());
        }
    }

    /// Runs the callbacks of finished work, and notices a lost device. `Device::poll` would panic
    /// at a loss, where a submission reports it.
    pub(crate) fn poll(&self) {
        self.submit([]);
    }

    /// Blocks until a callback has made `done` true, or the device is lost. A browser cannot block,
    /// and holds back frames by itself.
    pub(crate) fn wait_until(&self, done: impl Fn() -> bool) {
        let start = Instant::now();
        while CAN_BLOCK && !done() && self.fault().is_none() {
            self.poll();
            if !done() {
                // Short beside the wait so far, so that it adds little to it.
                std::thread::sleep((start.elapsed() / 16).min(Duration::from_millis(1)));
            }
        }
    }
}

/// An adapter that may be opened.
struct Candidate {
    instance: wgpu::Instance,
    adapter: wgpu::Adapter,
}

impl Candidate {
    async fn find(backends: Backends, window: Option<&Arc<dyn Window>>) -> njin_core::Result<Self> {
        let descriptor = wgpu::InstanceDescriptor {
            backends,
            flags: wgpu::InstanceFlags::empty().with_env(),
            display: window.map(|window| Box::new(window.clone()) as _),
            ..wgpu::InstanceDescriptor::new_without_display_handle_from_env()
        };
        let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
        // A canvas that has had a WebGPU surface can never fall back to WebGL.
        let window = window.filter(|_| backends != Backends::BROWSER_WEBGPU);
        let surface = window
            .map(|window| instance.create_surface(window.clone()))
            .transpose()?;
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface.as_ref(),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await?;
        Ok(Self { instance, adapter })
    }

    async fn open(self, window: Option<&Arc<dyn Window>>) -> njin_core::Result<Connection> {
        // The same modest limits everywhere, so that what runs on one backend runs on all.
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_webgl2_defaults()
                .using_resolution(self.adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = self.adapter.request_device(&descriptor).await?;

        let mut connection = Connection::borrowed(device, queue);
        let (on_loss, on_error) = (connection.fault.clone(), connection.fault.clone());
        connection
            .device
            .set_device_lost_callback(move |_, message| {
                on_loss.get_or_init(|| format!("the device was lost {message}").trim_end().into());
            });
        connection
            .device
            .on_uncaptured_error(Arc::new(move |error| {
                on_error.get_or_init(|| error.to_string());
            }));
        let surface =
            window.map(|window| WindowSurface::new(self.instance, &self.adapter, window.clone()));
        connection.surface = surface.transpose()?;
        Ok(connection)
    }
}

fn usable<T>(name: &str, attempt: njin_core::Result<T>) -> Option<T> {
    attempt
        .inspect_err(|cause| tracing::debug!("{name} is not usable: {cause}"))
        .ok()
}
