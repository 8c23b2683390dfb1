//! The real sockets.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, ToSocketAddrs, UdpSocket};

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
        on_one_or_all(address, port, Self::bind)
    }

    /// A socket from which to reach `peer`. For a peer on this machine it is open to nobody else.
    pub fn towards(peer: SocketAddr) -> io::Result<Self> {
        let ip = match peer.ip() {
            ip if ip.is_loopback() => ip,
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let udp = Self::bind((ip, 0).into())?;
        udp.0.set_broadcast(peer.is_ipv4())?;
        Ok(udp)
    }

    /// Hears what is broadcast to a port over IPv4, as any other program here that does the same can.
    pub fn listen_with_others(port: u16) -> io::Result<Self> {
        let address = (Ipv4Addr::UNSPECIFIED, port).into();
        let socket = socket_for(address, Type::DGRAM)?;
        socket.set_reuse_address(true)?;
        #[cfg(target_os = "macos")]
        socket.set_reuse_port(true)?;
        socket.bind(&address.into())?;
        Ok(Self(socket.into()))
    }

    fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = socket_for(address, Type::DGRAM)?;
        socket.set_recv_buffer_size(RECEIVE_BUFFER_BYTES)?;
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

/// A TCP listener that never blocks, on the addresses that [`Udp::listen`] would take.
pub fn listen_for_streams(address: Option<IpAddr>, port: u16) -> io::Result<TcpListener> {
    on_one_or_all(address, port, |address| {
        let socket = socket_for(address, Type::STREAM)?;
        // So that a restart need not wait for old connections. On Windows it would share the port.
        socket.set_reuse_address(cfg!(unix))?;
        socket.bind(&address.into())?;
        socket.listen(128).map(|()| socket.into())
    })
}

/// Looks up a host. It is likelier to be reachable over IPv4, so that comes first.
pub fn resolve(host: impl ToSocketAddrs) -> io::Result<SocketAddr> {
    let best = host.to_socket_addrs()?.min_by_key(SocketAddr::is_ipv6);
    best.ok_or_else(|| io::Error::other("there is no such host"))
}

fn on_one_or_all<T>(
    address: Option<IpAddr>,
    port: u16,
    bind: impl Fn(SocketAddr) -> io::Result<T>,
) -> io::Result<T> {
    match address {
        Some(ip) => bind((ip, port).into()),
        None => bind((Ipv6Addr::UNSPECIFIED, port).into()).or_else(|error| match error.kind() {
            // Whoever has it would get this host's IPv6 callers.
            io::ErrorKind::AddrInUse => Err(error),
            _ => bind((Ipv4Addr::UNSPECIFIED, port).into()),
        }),
    }
}

fn socket_for(address: SocketAddr, kind: Type) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), kind, None)?;
    if address.ip() == Ipv6Addr::UNSPECIFIED {
        socket.set_only_v6(false)?;
    }
    socket.set_nonblocking(true).map(|()| socket)
}

#[test]
fn a_port_that_is_in_use_on_ipv6_is_an_error_and_a_machine_without_ipv6_is_not() {
    let listen =
        |on_ipv6: io::ErrorKind| {
            on_one_or_all(None, 1, |address| {
                if address.is_ipv6() { Err(on_ipv6.into()) } else { Ok(address) }
            })
        };
    assert_eq!(listen(io::ErrorKind::AddrInUse).unwrap_err().kind(), io::ErrorKind::AddrInUse);
    assert!(listen(io::ErrorKind::Unsupported).unwrap().is_ipv4());
}
