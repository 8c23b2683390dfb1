//! A player's end, outside a browser.

use std::error::Error;
use std::io::ErrorKind;
use std::net::TcpStream;
use std::thread::JoinHandle;
use std::time::Duration;

use tungstenite::client::IntoClientRequest;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Message, client_tls_with_config};

use crate::{MAX_READS, limits};

const PATIENCE: Duration = Duration::from_secs(5);

type Socket = tungstenite::WebSocket<MaybeTlsStream<TcpStream>>;

/// One connection to a `ws://` or `wss://` address.
pub struct WebSocket {
    opening: Option<JoinHandle<Result<Socket, String>>>,
    /// The error says why it could not be opened, or has closed.
    socket: Option<Result<Socket, String>>,
}

impl WebSocket {
    /// Starts to connect. What is sent before it has is lost.
    pub fn open(url: &str) -> Self {
        let url = url.to_owned();
        Self {
            opening: Some(std::thread::spawn(move || {
                connect(&url).map_err(|error| error.to_string())
            })),
            socket: None,
        }
    }

    /// Why it could not be opened, or has closed.
    pub fn failure(&self) -> Option<String> {
        self.socket.as_ref()?.as_ref().err().cloned()
    }

    /// Sends a datagram, if it can.
    pub fn send(&mut self, datagram: &[u8]) {
        if let Some(Ok(socket)) = &mut self.socket {
            // If it has closed, the next read says so.
            socket.send(Message::binary(datagram.to_vec())).ok();
        }
    }

    /// Hands over the datagrams that are waiting.
    pub fn receive(&mut self, mut take: impl FnMut(&[u8])) {
        if let Some(opened) = self.opening.take_if(|thread| thread.is_finished()) {
            self.socket =
                Some(opened.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        for _ in 0..MAX_READS {
            let Some(Ok(socket)) = &mut self.socket else { return };
            match socket.read() {
                Ok(Message::Binary(datagram)) => take(&datagram),
                Ok(_) => {}
                Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                    return;
                }
                Err(error) => self.socket = Some(Err(error.to_string())),
            }
        }
    }
}

fn connect(url: &str) -> Result<Socket, Box<dyn Error>> {
    let request = url.into_client_request()?;
    let host = request.uri().host().unwrap_or_default().trim_matches(['[', ']']);
    let port = request.uri().port_u16().unwrap_or(if url.starts_with("wss:") { 443 } else { 80 });
    let stream = TcpStream::connect_timeout(&ph_net::resolve((host, port))?, PATIENCE)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    let (socket, _) = client_tls_with_config(request, stream, Some(limits()), None)
        .map_err(|error| error.to_string())?;
    // On Windows a socket's clone need not share its mode, so this is set on the one that is read.
    let stream = match socket.get_ref() {
        MaybeTlsStream::Plain(stream) => stream,
        #[cfg(target_os = "linux")]
        MaybeTlsStream::Rustls(encrypted) => encrypted.get_ref(),
        #[cfg(any(windows, target_os = "macos"))]
        MaybeTlsStream::NativeTls(encrypted) => encrypted.get_ref(),
        _ => return Err("this build has an unknown kind of TLS".into()),
    };
    stream.set_nonblocking(true)?;
    Ok(socket)
}
