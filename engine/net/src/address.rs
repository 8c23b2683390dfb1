//! Where a peer is, as a host knows it.

use std::net::{IpAddr, SocketAddr};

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
    /// What limits on one machine go by.
    pub fn ip(self) -> IpAddr {
        match self {
            Self::Udp(socket) => socket.ip(),
            Self::Stream { ip, .. } => ip,
        }
        .to_canonical()
    }

    pub(crate) fn carrier(self) -> Carrier {
        if matches!(self, Self::Udp(_)) { Carrier::Udp } else { Carrier::Stream }
    }
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Self {
        Self::Udp(socket)
    }
}
