//! [`ph_net`]'s datagrams over WebSocket, one to a message.
//!
//! A [`WebSocket`] is a player's end, in a browser or out of one. With the `host` feature, a `WebHost` takes
//! such connections and serves a few fixed files, on a thread of its own. Neither ever blocks its caller,
//! and both may drop a datagram that there is no room for, as UDP would.
#![deny(missing_docs)]

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(all(feature = "host", not(target_family = "wasm")))]
mod host;
#[cfg(not(target_family = "wasm"))]
mod native;

#[cfg(target_family = "wasm")]
pub use browser::WebSocket;
#[cfg(all(feature = "host", not(target_family = "wasm")))]
pub use host::{File, WebHost};
#[cfg(not(target_family = "wasm"))]
pub use native::WebSocket;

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
