//! Where a peer is, as a host knows it.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use crate::Carrier;

/// One peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Address {
    Udp(SocketAddr),
    /// `number` is never used twice.
    Stream {
        ip: IpAddr,
        number: u64,
    },
}

impl Address {
    /// An IPv4 one is given as such, even if it came over IPv6.
    pub fn ip(self) -> IpAddr {
        match self {
            Self::Udp(socket) => socket.ip(),
            Self::Stream { ip, .. } => ip,
        }
        .to_canonical()
    }

    /// See [`household`].
    pub fn household(self) -> IpAddr {
        household(self.ip())
    }

    pub(crate) fn carrier(self) -> Carrier {
        if matches!(self, Self::Udp(_)) { Carrier::Udp } else { Carrier::Stream }
    }
}

/// What limits on one caller go by. One with IPv6 has all the addresses that share its first half.
pub fn household(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}

/// Whether it is on this machine or a private network.
pub fn is_local(ip: IpAddr) -> bool {
    match ip.to_canonical() {
        IpAddr::V4(ip) => ip.is_private() || ip.is_loopback() || ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unique_local() || ip.is_loopback() || ip.is_unicast_link_local(),
    }
}

/// Whether it is in the range that Tailscale uses, as do providers who share one address out.
pub fn is_in_the_shared_range(ip: IpAddr) -> bool {
    matches!(ip.to_canonical(), IpAddr::V4(ip) if matches!(ip.octets(), [100, 64..128, ..]))
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Self {
        Self::Udp(socket)
    }
}
