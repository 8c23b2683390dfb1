//! The line that a host gives to friends.

use std::fmt;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;

use ph_content::plain;
use ph_net::Fingerprint;

pub const DEFAULT_PORT: u16 = 24242;

/// `HOST[:PORT][/KEY]`. With the key, nobody in between can pose as the host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// Always with its port.
    pub address: String,
    pub key: Option<Fingerprint>,
}

#[derive(Debug, thiserror::Error)]
pub enum InviteError {
    #[error("Give an address such as 192.168.1.20 or example.org:24242, or a whole invite.")]
    Address,
    #[error("The key after the / should be 32 letters and digits. Copy the whole invite again.")]
    Key,
    #[error("The address {0} cannot be found. Check its spelling, and your connection.")]
    Unknown(String),
}

impl Invite {
    pub fn resolve(&self) -> Result<SocketAddr, InviteError> {
        // A host is likelier to be reachable over IPv4.
        let found =
            self.address.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
        found.ok_or_else(|| InviteError::Unknown(plain(&self.address)))
    }
}

impl FromStr for Invite {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Self, InviteError> {
        Self::with_port(text, DEFAULT_PORT)
    }
}

impl Invite {
    /// `port` is for an address that has none of its own.
    pub fn with_port(text: &str, port: u16) -> Result<Self, InviteError> {
        // People paste the whole command that they were sent.
        let text = text
            .trim()
            .trim_start_matches("ph join")
            .trim()
            .trim_matches(['"', '\''])
            .to_lowercase();
        let (host, key) = text.split_once('/').unwrap_or((&text, ""));
        let key =
            (!key.is_empty()).then(|| key.parse()).transpose().map_err(|_| InviteError::Key)?;
        let address = match (host.trim_matches(['[', ']']).parse::<IpAddr>(), host.rsplit_once(':'))
        {
            _ if host.is_empty()
                || host.contains(|letter: char| letter.is_whitespace() || letter.is_control()) =>
            {
                return Err(InviteError::Address);
            }
            (Ok(ip), _) => SocketAddr::new(ip, port).to_string(),
            (_, None) => format!("{host}:{port}"),
            (_, Some((_, port))) => {
                port.parse::<u16>().map(|_| host.into()).map_err(|_| InviteError::Address)?
            }
        };
        Ok(Self { address, key })
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.address)?;
        self.key.iter().try_for_each(|key| write!(f, "/{key}"))
    }
}
