//! The one real socket.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use socket2::{Domain, Socket, Type};

use crate::MAX_DATAGRAM_BYTES;

/// A flood costs at most this many reads between two ticks.
const MAX_READS: usize = 1024;
const RECEIVE_BUFFER_BYTES: usize = 1 << 20;

/// A UDP socket that never blocks.
pub struct Udp(UdpSocket);

impl Udp {
    /// Listens on one address, or else on every interface: IPv4, and IPv6 where the system has it.
    pub fn listen(address: Option<IpAddr>, port: u16) -> io::Result<Self> {
        let bind = |ip: IpAddr| Self::bind((ip, port).into());
        match address {
            Some(ip) => bind(ip),
            None => {
                bind(Ipv6Addr::UNSPECIFIED.into()).or_else(|_| bind(Ipv4Addr::UNSPECIFIED.into()))
            }
        }
    }

    /// A socket from which to reach `peer`. For a peer on this machine it is open to nobody else.
    pub fn towards(peer: SocketAddr) -> io::Result<Self> {
        let ip = match peer.ip() {
            ip if ip.is_loopback() => ip,
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let udp = Self::bind((ip, 0).into())?;
        udp.0.set_broadcast(peer.ip() == Ipv4Addr::BROADCAST)?;
        Ok(udp)
    }

    fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
        if address.ip() == Ipv6Addr::UNSPECIFIED {
            socket.set_only_v6(false)?;
        }
        socket.set_recv_buffer_size(RECEIVE_BUFFER_BYTES)?;
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        Ok(Self(socket.into()))
    }

    /// Where it is bound.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }

    /// Sends a datagram. One that cannot go is lost, as it could have been on the way.
    pub fn send(&self, to: SocketAddr, datagram: &[u8]) {
        self.0.send_to(datagram, to).ok();
    }

    /// Hands over the datagrams that are waiting.
    pub fn receive(&self, mut take: impl FnMut(SocketAddr, &[u8])) {
        // One byte more shows up a datagram that is too large.
        let mut buffer = [0; MAX_DATAGRAM_BYTES + 1];
        for _ in 0..MAX_READS {
            match self.0.recv_from(&mut buffer) {
                Ok((length, from)) => take(from, &buffer[..length]),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => return,
                // Windows reports here that an earlier send bounced.
                Err(_) => {}
            }
        }
    }
}
