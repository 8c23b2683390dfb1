//! The network for a game with one authoritative host.
//!
//! A [`Dialer`] and a [`Listener`] shake hands and become two ends of a [`Link`], which is encrypted
//! and carries reliable messages beside a stream of the latest state. On that go inputs one way
//! ([`InputSender`], [`InputQueue`]) and delta snapshots the other ([`SnapshotSender`],
//! [`SnapshotReceiver`]), and [`Clocks`] keeps a player in step with the host.
//!
//! Time is an argument, and datagrams are values. Only [`Udp`] and [`listen_for_streams`] touch a
//! socket, so all the rest runs as well on a virtual clock over a [`Weather`]. Nothing here knows any game.
#![deny(missing_docs)]

#[cfg(not(target_family = "wasm"))]
mod address;
mod asides;
mod clocks;
mod datagram;
mod dialer;
mod framing;
mod inputs;
#[cfg(not(target_family = "wasm"))]
mod interfaces;
mod key;
mod link;
#[cfg(not(target_family = "wasm"))]
mod listener;
mod reliable;
mod row;
mod snapshots;
mod table;
#[cfg(not(target_family = "wasm"))]
mod udp;
mod weather;
mod window;

#[cfg(not(target_family = "wasm"))]
pub use address::{Address, household, is_in_the_shared_range, is_local};
pub use asides::MAX_ASIDE_BYTES;
pub use clocks::Clocks;
pub use datagram::{MAX_DATAGRAM_BYTES, is_of_a_link, read_advert, search_datagram};
pub use dialer::{DialError, Dialer};
pub use framing::Carrier;
pub use inputs::{InputQueue, InputSender};
#[cfg(not(target_family = "wasm"))]
pub use interfaces::{Interface, interfaces};
pub use key::{Fingerprint, Keypair};
pub use link::{Link, MAX_STATE_BYTES, Traffic};
#[cfg(not(target_family = "wasm"))]
pub use listener::{Listener, PeerEvent};
pub use row::Row;
pub use snapshots::{SnapshotReceiver, SnapshotSender};
pub use table::Table;
#[cfg(not(target_family = "wasm"))]
pub use udp::{Udp, listen_for_streams, resolve};
pub use weather::{Conditions, Weather};
