//! The ways for bytes to reach another machine. None is reliable, ordered or ever blocks.

mod udp;
#[cfg(feature = "webrtc")]
mod webrtc;

use njin_core::Result;
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;

/// A transport's number for another machine. It is never used for a second one.
pub(crate) type Peer = usize;

pub(crate) trait Transport {
    /// What has arrived since the last call. An error is final.
    fn receive(&mut self) -> Result<Vec<(Peer, Vec<u8>)>>;
    fn send(&mut self, to: Peer, bytes: Vec<u8>);
    /// The machines that may be there.
    fn peers(&self) -> Vec<Peer>;
    fn address(&self, peer: Peer) -> String;
}

#[derive(Clone, Debug)]
pub(crate) enum Route {
    /// With the socket, if it is open already.
    Udp(SocketAddr, Vec<SocketAddr>, Option<Arc<UdpSocket>>),
    WebRtc(String, IceServers),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct IceServers {
    pub(crate) urls: Vec<String>,
    pub(crate) login: Option<(String, String)>,
}

impl Route {
    /// Whether no more machines can come than the match has room for.
    pub(crate) fn is_closed(&self) -> bool {
        matches!(self, Self::Udp(..))
    }

    pub(crate) fn open(&self) -> Result<Box<dyn Transport>> {
        Ok(match self {
            Self::Udp(own, others, open) => {
                Box::new(udp::Udp::open(*own, others, open.as_deref())?)
            }
            #[cfg(feature = "webrtc")]
            Self::WebRtc(room, ice) => Box::new(webrtc::WebRtc::open(room, ice)?),
            #[cfg(not(feature = "webrtc"))]
            Self::WebRtc(room, _) => {
                return Err(format!("{room} needs njin's feature `webrtc`").into());
            }
        })
    }
}
