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
                    // A host with several addresses may answer from another. The handshake proves who it is.
                    if from.port() == host.port() {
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

#[cfg(target_os = "linux")]
#[test]
fn a_reply_from_another_of_the_hosts_addresses_is_taken() {
    use std::net::UdpSocket;

    let host = UdpSocket::bind("127.0.0.1:0").unwrap();
    let other = UdpSocket::bind(("127.0.0.2", host.local_addr().unwrap().port())).unwrap();
    let (mut wire, _) =
        Wire::open(&host.local_addr().unwrap().to_string().parse().unwrap()).unwrap();
    wire.send(b"hello");
    let player = host.recv_from(&mut [0; 8]).unwrap().1;
    UdpSocket::bind("127.0.0.1:0").unwrap().send_to(b"stranger", player).unwrap();
    other.send_to(b"host", player).unwrap();
    let mut taken = Vec::new();
    wire.receive(|datagram| taken.push(datagram.to_vec())).unwrap();
    assert_eq!(taken, [b"host"]);
}
