use super::{Candidate, Connection, Window, usable};
use crate::gpu::pipelines::Pipelines;
use std::sync::{Arc, Mutex, PoisonError};
use wgpu::{Backend, Backends, DeviceType};

pub(crate) const CAN_BLOCK: bool = true;

pub(super) const BACKENDS: [(Backends, &str); 4] = [
    (Backends::VULKAN, "Vulkan"),
    (Backends::METAL, "Metal"),
    (Backends::DX12, "Direct3D 12"),
    (Backends::GL, "OpenGL"),
];

pub(super) async fn open(
    choices: &[(Backends, &str)],
    window: Option<&Arc<dyn Window>>,
) -> Option<Connection> {
    // Some drivers crash when several threads start them at once, as parallel tests do.
    static STARTING: Mutex<()> = Mutex::new(());
    let _alone = STARTING.lock().unwrap_or_else(PoisonError::into_inner);

    let found = choices.iter().filter_map(|&(backend, name)| {
        Some((
            name,
            usable(name, pollster::block_on(Candidate::find(backend, window)))?,
        ))
    });
    hardware_first(found, |(_, it)| it.adapter.get_info().device_type)
        .find_map(|(name, candidate)| usable(name, open_working(candidate, window)))
}

/// Direct3D and OpenGL compile shaders with a library of the system's, which may not be up to it, as
/// Wine's is not.
fn open_working(
    candidate: Candidate,
    window: Option<&Arc<dyn Window>>,
) -> njin_core::Result<Connection> {
    let backend = candidate.adapter.get_info().backend;
    let connection = pollster::block_on(candidate.open(window))?;
    if matches!(backend, Backend::Dx12 | Backend::Gl) {
        Pipelines::try_out(&connection.device);
    }
    match connection.fault() {
        Some(fault) => Err(fault.to_owned().into()),
        None => Ok(connection),
    }
}

/// Puts software rasterisers last, and takes from `found` only as far as it must.
fn hardware_first<T>(
    found: impl Iterator<Item = T>,
    kind: impl Fn(&T) -> DeviceType,
) -> impl Iterator<Item = T> {
    let (mut found, mut software) = (found.fuse(), std::collections::VecDeque::new());
    std::iter::from_fn(move || {
        for candidate in &mut found {
            match kind(&candidate) {
                DeviceType::Cpu => software.push_back(candidate),
                _ => return Some(candidate),
            }
        }
        software.pop_front()
    })
}

#[cfg(test)]
mod tests {
    use super::{DeviceType::*, *};

    #[test]
    fn any_gpu_comes_before_a_software_rasteriser() {
        let found = [
            ("vulkan", Cpu),
            ("metal", Cpu),
            ("dx12", IntegratedGpu),
            ("gl", Other),
        ];
        let order = hardware_first(found.into_iter(), |it| it.1).map(|it| it.0);
        assert_eq!(order.collect::<Vec<_>>(), ["dx12", "gl", "vulkan", "metal"]);
    }
}
