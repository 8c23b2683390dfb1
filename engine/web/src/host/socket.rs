//! One WebSocket, once it is open.

use std::pin::pin;
use std::time::Duration;

use futures_util::future::select;
use futures_util::{SinkExt, StreamExt};
use ph_net::{Address, MAX_DATAGRAM_BYTES};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout_at};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::Role;

use super::Report;
use crate::{MAX_UNSENT_BYTES, limits};

/// A link never goes so long without a word from the host, nor takes so long to accept one.
const SILENCE: Duration = Duration::from_secs(10);
/// A connection is read no faster than this, so that one cannot crowd out the rest.
const READS_AT_ONCE: u32 = 16;
const BETWEEN_READS: Duration = Duration::from_millis(16);

/// Ends when either side does. `trust` is called whenever the host sends on a link.
pub(super) async fn carry(
    stream: impl AsyncRead + AsyncWrite + Unpin,
    address: Address,
    reports: &mpsc::Sender<Report>,
    trust: impl Fn(),
) -> Option<()> {
    let (mut sink, mut source) =
        WebSocketStream::from_raw_socket(stream, Role::Server, Some(limits())).await.split();
    let (sender, mut outgoing) = mpsc::channel(MAX_UNSENT_BYTES / MAX_DATAGRAM_BYTES);
    reports.send(Report::Opened(address, sender)).await.ok()?;

    let read = async {
        loop {
            let next = Instant::now() + BETWEEN_READS;
            for _ in 0..READS_AT_ONCE {
                if let Message::Binary(datagram) = source.next().await?.ok()? {
                    reports.send(Report::Datagram(address, datagram)).await.ok()?;
                }
            }
            sleep_until(next).await;
        }
    };
    let write = async {
        let mut deadline = Instant::now() + SILENCE;
        loop {
            let datagram = timeout_at(deadline, outgoing.recv()).await.ok()??;
            if ph_net::is_of_a_link(&datagram) {
                trust();
                deadline = Instant::now() + SILENCE;
            }
            timeout_at(deadline, sink.send(Message::Binary(datagram))).await.ok()?.ok()?;
        }
    };
    select(pin!(read), pin!(write)).await.factor_first().0
}
