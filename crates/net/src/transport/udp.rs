use super::{Peer, Transport};
use njin_core::{Error, Result};
use std::io::ErrorKind;
use std::net::{SocketAddr, UdpSocket};

/// The most packets that one frame reads, so that a flood cannot hold it.
const MAX_READS: usize = 1024;

pub(super) struct Udp {
    socket: UdpSocket,
    others: Vec<SocketAddr>,
    buffer: Vec<u8>,
}

impl Udp {
    pub(super) fn open(
        own: SocketAddr,
        others: &[SocketAddr],
        open: Option<&UdpSocket>,
    ) -> Result<Self> {
        for (index, other) in others.iter().enumerate() {
            if *other == own || others[..index].contains(other) {
                return Err(format!("the address {other} is given twice").into());
            } else if other.is_ipv4() != own.is_ipv4() {
                return Err(format!("{own} and {other} are not both IPv4 or both IPv6").into());
            } else if other.ip().is_unspecified() || other.port() == 0 {
                return Err(format!("{other} is not the address of one machine").into());
            }
        }
        let socket = open
            .map_or_else(|| UdpSocket::bind(own), UdpSocket::try_clone)
            .map_err(|error| Error::from(error).context(format_args!("cannot listen on {own}")))?;
        socket.set_nonblocking(true)?;
        Ok(Self {
            socket,
            others: others.to_vec(),
            buffer: vec![0; u16::MAX.into()],
        })
    }
}

impl Transport for Udp {
    fn receive(&mut self) -> Result<Vec<(Peer, Vec<u8>)>> {
        let mut packets = Vec::new();
        for _ in 0..MAX_READS {
            match self.socket.recv_from(&mut self.buffer) {
                Ok((length, from)) => {
                    let peer = self.others.iter().position(|other| *other == from);
                    packets.extend(peer.map(|peer| (peer, self.buffer[..length].to_vec())));
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Windows reports here that an earlier packet found nobody listening.
                Err(_) => {}
            }
        }
        Ok(packets)
    }

    fn send(&mut self, to: Peer, bytes: Vec<u8>) {
        // A packet that cannot be sent is one more that is lost.
        _ = self.socket.send_to(&bytes, self.others[to]);
    }

    fn peers(&self) -> Vec<Peer> {
        (0..self.others.len()).collect()
    }

    fn address(&self, peer: Peer) -> String {
        self.others[peer].to_string()
    }
}
