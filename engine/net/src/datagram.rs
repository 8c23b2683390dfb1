//! The outermost layer: all that is not encrypted.

use serde::{Deserialize, Serialize};

/// No datagram is larger, so none is split on the way.
pub const MAX_DATAGRAM_BYTES: usize = 1200;
/// What a stranger sends is padded to this, and no reply to one is larger, so that a host cannot be
/// used to flood somebody else.
pub(crate) const STRANGER_BYTES: usize = 256;

pub(crate) type Cookie = [u8; 16];

/// The first three must stay as they are, so that any two versions can tell each other so.
#[derive(Serialize, Deserialize)]
pub(crate) enum Datagram<'a> {
    Hello {
        version: u32,
    },
    /// Shows, when it is sent back, that the sender can be reached at its address.
    Cookie(Cookie),
    WrongVersion(u32),
    /// The three messages of the Noise handshake.
    Open(Cookie, &'a [u8]),
    Accept(&'a [u8]),
    Finish(&'a [u8]),
    /// The rest of the datagram is the encrypted packet.
    Sealed {
        nonce: u32,
    },
    Search,
    Advert(&'a [u8]),
}

impl<'a> Datagram<'a> {
    /// The datagram, and the bytes that follow it.
    pub(crate) fn parse(bytes: &'a [u8]) -> Option<(Self, &'a [u8])> {
        postcard::take_from_bytes(bytes).ok().filter(|_| bytes.len() <= MAX_DATAGRAM_BYTES)
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        let mut bytes = encode(self);
        if matches!(self, Self::Hello { .. } | Self::Open(..) | Self::Search) {
            bytes.resize(STRANGER_BYTES, 0);
        }
        bytes
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, Vec::with_capacity(128)).expect("what is sent must suit postcard")
}

/// Whether it belongs to a link, and not to a handshake or a search.
pub fn is_of_a_link(datagram: &[u8]) -> bool {
    matches!(Datagram::parse(datagram), Some((Datagram::Sealed { .. }, _)))
}

/// Asks whichever hosts hear it for their adverts.
pub fn search_datagram() -> Vec<u8> {
    Datagram::Search.encode()
}

/// The advert in a reply to a [`search_datagram`]. Anybody could have sent it.
pub fn read_advert(datagram: &[u8]) -> Option<&[u8]> {
    if let (Datagram::Advert(advert), _) = Datagram::parse(datagram)? { Some(advert) } else { None }
}
