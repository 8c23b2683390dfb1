//! Who is at the other end.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use snow::params::DHChoice;
use snow::resolvers::{CryptoResolver, DefaultResolver};

const NOISE: &str = "Noise_XX_25519_ChaChaPoly_BLAKE2s";

/// A long-lived identity, of a player or of a host.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Halves")]
pub struct Keypair(Halves);

#[derive(Clone, Serialize, Deserialize)]
struct Halves {
    #[serde(with = "hex")]
    private: [u8; 32],
    #[serde(with = "hex")]
    public: [u8; 32],
}

/// The hash of a public key: short enough to paste, and too long to forge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fingerprint(#[serde(with = "hex")] [u8; 16]);

fn builder<'a>() -> snow::Builder<'a> {
    snow::Builder::new(NOISE.parse().expect("this is a Noise protocol"))
}

impl Keypair {
    /// A new identity.
    ///
    /// # Panics
    /// If the operating system gives no random numbers.
    pub fn generate() -> Self {
        let pair = builder().generate_keypair().expect("the system gives random numbers");
        let [private, public] =
            [pair.private, pair.public].map(|key| key.try_into().expect("a key has 32 bytes"));
        Self(Halves { private, public })
    }

    /// What others know this identity by.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.0.public)
    }

    /// A secret for another purpose, which does not give the key away.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn derive(&self, purpose: &str) -> [u8; 32] {
        blake3::derive_key(purpose, &self.0.private)
    }

    pub(crate) fn handshake(&self, is_dialling: bool) -> snow::HandshakeState {
        let builder = builder().local_private_key(&self.0.private);
        let state = builder.and_then(if is_dialling {
            snow::Builder::build_initiator
        } else {
            snow::Builder::build_responder
        });
        state.expect("any 32 bytes are a key")
    }
}

/// Any 32 bytes are a private key, so one that had been changed would silently be somebody else.
impl TryFrom<Halves> for Keypair {
    type Error = &'static str;

    fn try_from(halves: Halves) -> Result<Self, Self::Error> {
        let mut curve = DefaultResolver.resolve_dh(&DHChoice::Curve25519).expect("it is built in");
        curve.set(&halves.private);
        let do_match = curve.pubkey() == halves.public;
        do_match.then_some(Self(halves)).ok_or("the key is damaged: its two halves do not match")
    }
}

impl Fingerprint {
    /// No key has it.
    pub const NOBODY: Self = Self([0; 16]);

    pub(crate) fn of(public: &[u8]) -> Self {
        let hash = blake3::hash(public);
        Self(std::array::from_fn(|i| hash.as_bytes()[i]))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl FromStr for Fingerprint {
    type Err = hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(text).map(Self)
    }
}
