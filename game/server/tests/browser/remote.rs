//! Calls and events as JSON over a WebSocket, which is how both browsers are driven.

use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::WebSocket;

use crate::PATIENCE;

pub(crate) struct Remote {
    socket: WebSocket<TcpStream>,
    calls: u64,
    /// Chromium wants to be told which tab each call is for.
    pub session: Option<Value>,
    /// Those that came while an answer was awaited.
    pub events: Vec<Value>,
}

impl Remote {
    pub(crate) fn connect(port: u16, path: &str) -> Self {
        let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let socket = tungstenite::client(format!("ws://127.0.0.1:{port}{path}"), stream).unwrap().0;
        Self { socket, calls: 0, session: None, events: Vec::new() }
    }

    #[track_caller]
    pub(crate) fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": params});
        self.session.iter().for_each(|session| call["sessionId"] = session.clone());
        self.socket.send(call.to_string().into()).unwrap();
        loop {
            let mut message = self.read(method);
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    /// Makes a call, and waits for an event that follows from it.
    #[track_caller]
    pub(crate) fn call_and_await(&mut self, method: &str, params: Value, event: &str) {
        let earlier = self.events.len();
        self.call(method, params);
        while !self.events[earlier..].iter().any(|message| message["method"] == event) {
            let message = self.read(event);
            self.events.push(message);
        }
    }

    /// Makes the call that ends the browser. It never panics, since a failed test calls it too.
    pub(crate) fn close(&mut self, method: &str) {
        self.socket.send(json!({"id": 0, "method": method, "params": {}}).to_string().into()).ok();
        while self.socket.read().is_ok() {}
    }

    #[track_caller]
    fn read(&mut self, awaited: &str) -> Value {
        match self.socket.read() {
            Ok(message) => serde_json::from_slice(&message.into_data()).unwrap(),
            Err(error) => panic!("gave up waiting for {awaited}: {error}"),
        }
    }
}
