//! [`ph_net`]'s datagrams over WebSocket, one to a message.
//!
//! With the `player` feature, a `WebSocket` is a player's end, in a browser or out of one. With the `host`
//! feature, a `WebHost` takes such connections and serves a few fixed files, on a thread of its own. Neither
//! ever blocks its caller, and both may drop a datagram that there is no room for, as UDP would.
#![deny(missing_docs)]
#![cfg(any(feature = "host", feature = "player"))]

#[cfg(all(feature = "host", not(target_family = "wasm")))]
mod host;
#[cfg(feature = "player")]
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod player;

#[cfg(all(feature = "host", not(target_family = "wasm")))]
pub use host::{File, Site, WebHost};
#[cfg(feature = "player")]
pub use player::WebSocket;
// A host alone does without the TLS that our own dependency on it turns on.
#[cfg(all(not(feature = "player"), not(target_family = "wasm")))]
use tokio_tungstenite::tungstenite;

/// The most datagrams that are handed over at a time.
const MAX_READS: usize = 1024;
/// The most that wait to go out on one connection.
const MAX_UNSENT_BYTES: usize = 128 << 10;

#[cfg(not(target_family = "wasm"))]
fn limits() -> tungstenite::protocol::WebSocketConfig {
    let largest = Some(ph_net::MAX_DATAGRAM_BYTES);
    let config = tungstenite::protocol::WebSocketConfig::default()
        .max_message_size(largest)
        .max_frame_size(largest);
    config
        .read_buffer_size(4096)
        .write_buffer_size(16 << 10)
        .max_write_buffer_size(MAX_UNSENT_BYTES)
}
