use super::{Candidate, Connection, Window, usable};
use std::sync::Arc;
use wgpu::Backends;

pub(crate) const CAN_BLOCK: bool = false;

pub(super) const BACKENDS: [(Backends, &str); 2] = [
    (Backends::BROWSER_WEBGPU, "WebGPU"),
    (Backends::GL, "WebGL2"),
];

pub(super) async fn open(
    choices: &[(Backends, &str)],
    window: Option<&Arc<dyn Window>>,
) -> Option<Connection> {
    for &(backend, name) in choices {
        let attempt = async { Candidate::find(backend, window).await?.open(window).await };
        if let Some(connection) = usable(name, attempt.await) {
            return Some(connection);
        }
    }
    None
}
