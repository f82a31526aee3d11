use super::{IceServers, Peer, Transport};
use matchbox_socket::{PeerId, RtcIceServerConfig, WebRtcSocket};
use njin_core::Result;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

pub(super) struct WebRtc {
    socket: WebRtcSocket,
    known: Vec<PeerId>,
    /// Gets the reason when matchbox's task ends.
    ended: Receiver<String>,
}

impl WebRtc {
    pub(super) fn open(room: &str, ice: &IceServers) -> Result<Self> {
        let (username, credential) = ice.login.clone().unzip();
        // Always given, since matchbox would otherwise contact Google's servers.
        let ice = RtcIceServerConfig {
            urls: ice.urls.clone(),
            username,
            credential,
        };
        let builder = WebRtcSocket::builder(room).ice_server(ice);
        let (socket, task) = (builder.reconnect_attempts(Some(1)).add_unreliable_channel()).build();
        let ((tell, ended), room) = (channel(), room.to_owned());
        let task = async move {
            _ = tell.send(match task.await {
                Ok(()) => format!("the server of {room} has closed the connection"),
                Err(matchbox_socket::Error::ConnectionFailed(cause)) => {
                    format!("cannot reach {room}: {cause}")
                }
                Err(cause) => format!("{room}: {cause}"),
            });
        };
        cfg_select! {
            target_family = "wasm" => wasm_bindgen_futures::spawn_local(task),
            _ => _ = std::thread::Builder::new().name("njin webrtc".into()).spawn(|| pollster::block_on(task))?,
        }
        Ok(Self {
            socket,
            known: Vec::new(),
            ended,
        })
    }

    fn number(&self, id: PeerId) -> Option<Peer> {
        self.known.iter().position(|&known| known == id)
    }
}

impl Transport for WebRtc {
    fn receive(&mut self) -> Result<Vec<(Peer, Vec<u8>)>> {
        match self.ended.try_recv() {
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return Err("WebRTC has stopped".into()),
            Ok(cause) => return Err(cause.into()),
        }
        for (id, _) in self.socket.try_update_peers().unwrap_or_default() {
            if self.number(id).is_none() {
                self.known.push(id);
            }
        }
        let packets = self.socket.channel_mut(0).receive().into_iter();
        Ok((packets.filter_map(|(id, bytes)| Some((self.number(id)?, bytes.into())))).collect())
    }

    fn send(&mut self, to: Peer, bytes: Vec<u8>) {
        if self.peers().contains(&to) {
            // If the task has ended, `receive` says why.
            _ = (self.socket.channel_mut(0)).try_send(bytes.into(), self.known[to]);
        }
    }

    fn peers(&self) -> Vec<Peer> {
        let connected = self.socket.connected_peers();
        connected.filter_map(|id| self.number(id)).collect()
    }

    fn address(&self, peer: Peer) -> String {
        self.known[peer].to_string()
    }
}
