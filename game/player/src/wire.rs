//! What carries one player's datagrams.

use ph_net::Carrier;
use ph_protocol::{Invite, InviteError};
use ph_web::WebSocket;

pub(crate) enum Wire {
    #[cfg(not(target_family = "wasm"))]
    Udp(ph_net::Udp, std::net::SocketAddr),
    Web(Box<WebSocket>),
}

impl Wire {
    pub(crate) fn open(invite: &Invite) -> Result<(Self, Carrier), InviteError> {
        #[cfg(not(target_family = "wasm"))]
        if !invite.is_a_web_address() {
            let host = invite.resolve()?;
            return Ok((Self::Udp(ph_net::Udp::towards(host)?, host), Carrier::Udp));
        }
        Ok((Self::Web(WebSocket::open(&invite.address).into()), Carrier::Stream))
    }

    pub(crate) fn send(&mut self, datagram: &[u8]) {
        match self {
            #[cfg(not(target_family = "wasm"))]
            Self::Udp(socket, host) => socket.send(*host, datagram),
            Self::Web(socket) => socket.send(datagram),
        }
    }

    /// Hands over what has come. The error says why nothing more will.
    pub(crate) fn receive(&mut self, mut take: impl FnMut(&[u8])) -> Result<(), String> {
        match self {
            #[cfg(not(target_family = "wasm"))]
            Self::Udp(socket, host) => {
                socket.receive(|from, datagram| {
                    if (from.ip(), from.port()) == (host.ip(), host.port()) {
                        take(datagram);
                    }
                });
                Ok(())
            }
            Self::Web(socket) => {
                socket.receive(&mut take);
                socket.failure().map_or(Ok(()), Err)
            }
        }
    }
}
