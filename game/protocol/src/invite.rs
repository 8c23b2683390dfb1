//! The line that a host gives to friends.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use ph_net::Fingerprint;

pub const DEFAULT_PORT: u16 = 24242;
/// Every server on a machine hears searches here, whichever port it plays on.
pub const SEARCH_PORT: u16 = 24241;

/// `HOST[:PORT][/KEY]` for UDP, or `ws://…[#KEY]` for a WebSocket. A page's address stands for its WebSocket.
/// With the key, nobody in between can pose as the host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// For UDP, always with its port.
    pub address: String,
    pub key: Option<Fingerprint>,
}

#[derive(Debug, thiserror::Error)]
pub enum InviteError {
    #[error("Give an address such as 192.168.1.20 or example.org:24242, or a whole invite.")]
    Address,
    #[error("The key at its end should be 32 letters and digits. Copy the whole invite again.")]
    Key,
    #[error("The address {0} cannot be found. Check its spelling, and your connection.")]
    Unknown(String),
    #[error("No socket can be opened: {0}.")]
    Socket(#[from] std::io::Error),
}

impl Invite {
    pub fn is_a_web_address(&self) -> bool {
        self.address.contains("://")
    }

    /// A server has none of its own, so there is a proxy in front of it.
    pub fn has_tls(&self) -> bool {
        self.address.starts_with("wss://")
    }

    /// With no scheme, port or path. For an IPv6 address it means nothing.
    pub fn host_name(&self) -> &str {
        let rest = self.address.split_once("://").map_or(&*self.address, |(_, rest)| rest);
        rest.split([':', '/']).next().unwrap_or(rest)
    }

    /// The same host, by WebSocket.
    pub fn over_the_web(&self) -> Self {
        let address = if self.is_a_web_address() {
            self.address.clone()
        } else {
            format!("ws://{}/", self.address)
        };
        Self { address, key: self.key }
    }

    /// What to open in a browser.
    pub fn page(&self) -> String {
        self.over_the_web().to_string().replacen("ws", "http", 1)
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn resolve(&self) -> Result<SocketAddr, InviteError> {
        ph_net::resolve(&self.address)
            .map_err(|_| InviteError::Unknown(ph_content::plain(&self.address)))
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
        let text = text.trim().trim_start_matches("ph join").trim().trim_matches(['"', '\'']);
        let (place, key) =
            text.split_once(if text.contains("://") { '#' } else { '/' }).unwrap_or((text, ""));
        let key =
            (!key.is_empty()).then(|| key.parse()).transpose().map_err(|_| InviteError::Key)?;
        if place.is_empty()
            || place.contains(|letter: char| letter.is_whitespace() || letter.is_control())
        {
            return Err(InviteError::Address);
        }
        if let Some((scheme, rest)) = place.split_once("://") {
            let (scheme, (host, path)) = (
                scheme.to_lowercase().replace("http", "ws"),
                rest.split_once('/').unwrap_or((rest, "")),
            );
            let is_sound = ["ws", "wss"].contains(&scheme.as_str()) && !host.is_empty();
            return is_sound
                .then(|| Self {
                    address: format!("{scheme}://{}/{path}", host.to_lowercase()),
                    key,
                })
                .ok_or(InviteError::Address);
        }
        let host = &place.to_lowercase();
        let address = match (host.trim_matches(['[', ']']).parse::<IpAddr>(), host.rsplit_once(':'))
        {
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
        self.key.iter().try_for_each(|key| {
            write!(f, "{}{key}", if self.is_a_web_address() { '#' } else { '/' })
        })
    }
}
