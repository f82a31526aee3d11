//! Finds an adapter and opens a device on it.

use super::surface::{Window, WindowSurface};
use crate::{
    Backend,
    error::{RenderError, Result},
};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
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

    pub(crate) fn open(backend: Backend, window: Option<&Arc<dyn Window>>) -> Result<Self> {
        // Some drivers crash when several threads start them at once, as parallel tests do.
        static STARTING: Mutex<()> = Mutex::new(());
        let _alone = STARTING.lock().unwrap_or_else(PoisonError::into_inner);

        let allowed = match backend {
            Backend::Auto => Backends::from_env().unwrap_or(Backends::all()),
            Backend::Native => Backends::PRIMARY,
            Backend::Gl => Backends::GL,
        } & wgpu::Instance::enabled_backend_features();
        let choices = [
            (Backends::VULKAN, "Vulkan"),
            (Backends::METAL, "Metal"),
            (Backends::DX12, "Direct3D 12"),
            (Backends::GL, "OpenGL"),
        ];
        let mut tried = Vec::new();
        for (backend, name) in choices
            .into_iter()
            .filter(|(backend, _)| allowed.contains(*backend))
        {
            match Self::open_on(backend, window) {
                Ok(connection) => return Ok(connection),
                Err(cause) => tracing::debug!("{name} is not usable: {cause}"),
            }
            tried.push(name);
        }
        let none = "nothing, as WGPU_BACKEND names no backend of this platform";
        Err(RenderError::NoAdapter {
            tried: if tried.is_empty() {
                none.into()
            } else {
                tried.join(", ")
            },
        })
    }

    fn open_on(backends: Backends, window: Option<&Arc<dyn Window>>) -> njin_core::Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            flags: wgpu::InstanceFlags::empty().with_env(),
            display: window.map(|window| Box::new(window.clone()) as _),
            ..wgpu::InstanceDescriptor::new_without_display_handle_from_env()
        });
        let surface = window
            .map(|window| instance.create_surface(window.clone()))
            .transpose()?;
        let adapter =
            pollster::block_on(
                instance.request_adapter(&wgpu::RequestAdapterOptions {
                    power_preference: wgpu::PowerPreference::from_env()
                        .unwrap_or(wgpu::PowerPreference::HighPerformance),
                    compatible_surface: surface.as_ref(),
                    ..Default::default()
                }),
            )?;
        // The same modest limits everywhere, so that what runs on one backend runs on all.
        let required_limits =
            wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
                required_limits,
                memory_hints: wgpu::MemoryHints::MemoryUsage,
                ..Default::default()
            }))?;

        let mut connection = Self::borrowed(device, queue);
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
        if let Some((surface, window)) = surface.zip(window) {
            connection.surface = Some(WindowSurface::new(
                instance,
                &adapter,
                surface,
                window.clone(),
            )?);
        }
        Ok(connection)
    }

    pub(crate) fn fault(&self) -> Option<&str> {
        self.fault.get().map(String::as_str)
    }
}
