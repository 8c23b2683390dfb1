//! A player's end, in a browser.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::js_sys::Uint8Array;
use web_sys::{BinaryType, MessageEvent};

use crate::{MAX_READS, MAX_UNSENT_BYTES};

/// One connection to a `ws://` or `wss://` address.
pub struct WebSocket {
    /// `None` if the browser would not even try.
    socket: Option<web_sys::WebSocket>,
    waiting: Rc<RefCell<VecDeque<Vec<u8>>>>,
    _listener: Closure<dyn Fn(MessageEvent)>,
}

impl WebSocket {
    /// Starts to connect. What is sent before it has is lost.
    pub fn open(url: &str) -> Self {
        let (socket, waiting) =
            (web_sys::WebSocket::new(url).ok(), Rc::<RefCell<VecDeque<_>>>::default());
        let inbox = waiting.clone();
        let _listener = Closure::<dyn Fn(MessageEvent)>::new(move |message: MessageEvent| {
            let mut inbox = inbox.borrow_mut();
            if inbox.len() == MAX_READS {
                inbox.pop_front();
            }
            inbox.extend(
                message.data().is_object().then(|| Uint8Array::new(&message.data()).to_vec()),
            );
        });
        if let Some(socket) = &socket {
            socket.set_binary_type(BinaryType::Arraybuffer);
            socket.set_onmessage(Some(_listener.as_ref().unchecked_ref()));
        }
        Self { socket, waiting, _listener }
    }

    /// Why it could not be opened, or has closed. A browser does not tell a page much.
    pub fn failure(&self) -> Option<String> {
        let is_closed = self
            .socket
            .as_ref()
            .is_none_or(|socket| socket.ready_state() == web_sys::WebSocket::CLOSED);
        is_closed.then(|| "it was refused or closed".into())
    }

    /// Sends a datagram, if it can.
    pub fn send(&mut self, datagram: &[u8]) {
        let has_room = |socket: &&web_sys::WebSocket| {
            socket.ready_state() == web_sys::WebSocket::OPEN
                && (socket.buffered_amount() as usize) < MAX_UNSENT_BYTES
        };
        self.socket
            .iter()
            .filter(has_room)
            .for_each(|socket| _ = socket.send_with_u8_array(datagram));
    }

    /// Hands over the datagrams that are waiting.
    pub fn receive(&mut self, mut take: impl FnMut(&[u8])) {
        self.waiting.take().iter().for_each(|datagram| take(datagram));
    }
}

impl Drop for WebSocket {
    fn drop(&mut self) {
        if let Some(socket) = &self.socket {
            socket.set_onmessage(None);
            socket.close().ok();
        }
    }
}
