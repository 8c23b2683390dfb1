//! Headless Chromium, driven over its DevTools protocol.

use std::fs;
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

use base64::Engine;
use serde_json::{Value, json};
use tungstenite::WebSocket;
use tungstenite::stream::MaybeTlsStream;

use crate::{Process, until};

/// It draws in software, has a microphone that beeps, and can reach nothing but this machine.
const FLAGS: &str = "--headless --no-sandbox --no-first-run --disable-background-networking --disable-component-update --disable-sync --disable-quic --remote-debugging-port=0 --window-size=960,680 --use-angle=swiftshader --enable-unsafe-swiftshader --use-fake-device-for-media-stream --use-fake-ui-for-media-stream";

pub(crate) struct Chromium {
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    session: Option<Value>,
    calls: u64,
    /// What the page has logged, and all that it or the browser has called an error.
    pub console: Vec<String>,
    pub errors: Vec<Value>,
    _process: Process,
    _profile: tempfile::TempDir,
}

impl Chromium {
    pub(crate) fn open(url: &str, more_flags: &[&str]) -> Self {
        let (profile, mut command) = (tempfile::tempdir().unwrap(), Command::new("chromium"));
        command
            .args(FLAGS.split(' '))
            .args(more_flags)
            .arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        command.arg(format!("--user-data-dir={}", profile.path().display())).stderr(Stdio::null());
        let process = Process(command.spawn().expect("Chromium is installed"));
        let address = until("Chromium starts", || {
            let written = fs::read_to_string(profile.path().join("DevToolsActivePort")).ok()?;
            written.split_once('\n').map(|(port, path)| format!("ws://127.0.0.1:{port}{path}"))
        });
        let socket = tungstenite::connect(address).unwrap().0;
        let mut chromium = Self {
            socket,
            session: None,
            calls: 0,
            console: Vec::new(),
            errors: Vec::new(),
            _process: process,
            _profile: profile,
        };
        let target =
            chromium.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        chromium.session = Some(chromium.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}))["sessionId"].take());
        for method in ["Runtime.enable", "Log.enable", "Page.bringToFront"] {
            chromium.call(method, json!({}));
        }
        chromium.call("Page.navigate", json!({"url": url}));
        chromium
    }

    pub(crate) fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": params});
        self.session.iter().for_each(|session| call["sessionId"] = session.clone());
        self.socket.send(call.to_string().into()).unwrap();
        loop {
            let mut message: Value =
                serde_json::from_slice(&self.socket.read().unwrap().into_data()).unwrap();
            let details = message["params"].take();
            match message["method"].as_str() {
                None => {
                    assert!(message["error"].is_null(), "{method}: {message}");
                    return message["result"].take();
                }
                Some("Runtime.consoleAPICalled") if details["type"] != "error" => {
                    self.console.extend(details["args"][0]["value"].as_str().map(str::to_owned))
                }
                Some("Runtime.consoleAPICalled" | "Runtime.exceptionThrown") => {
                    self.errors.push(details)
                }
                Some("Log.entryAdded") if details["entry"]["level"] == "error" => {
                    self.errors.push(details)
                }
                Some(_) => {}
            }
        }
    }

    pub(crate) fn evaluate(&mut self, expression: &str) -> Value {
        self.call("Runtime.evaluate", json!({"expression": expression, "awaitPromise": true}))["result"]["value"].take()
    }

    /// Until the loading bar has gone, and the game has drawn.
    pub(crate) fn wait_for_the_game(&mut self) {
        until("the game starts", || {
            (self.evaluate("document.querySelector('#cover')?.hidden") == true
                || !self.errors.is_empty())
            .then_some(())
        });
        self.wait_for_frames();
        assert_eq!(self.errors, [""; 0]);
    }

    pub(crate) fn wait_for_frames(&mut self) {
        self.evaluate("(async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame); })()");
    }

    pub(crate) fn wait_for_the_line(&mut self, start: &str) -> String {
        until(start, || {
            (self.evaluate("0"), self.console.iter().find(|line| line.starts_with(start)).cloned())
                .1
        })
    }

    /// `key` is a letter, or `Enter`.
    pub(crate) fn hold(&mut self, key: &str, is_down: bool) {
        let code = if key.len() == 1 { format!("Key{}", key.to_uppercase()) } else { key.into() };
        let number = if key == "Enter" { 13 } else { key.to_uppercase().as_bytes()[0] };
        self.call("Input.dispatchKeyEvent",
            json!({"type": if is_down { "keyDown" } else { "keyUp" }, "key": key, "code": code, "windowsVirtualKeyCode": number}),
        );
    }

    pub(crate) fn press(&mut self, key: &str) {
        for is_down in [true, false] {
            self.hold(key, is_down);
        }
        self.wait_for_frames();
    }

    pub(crate) fn mouse(&mut self, what: &str, [x, y]: [u32; 2]) {
        let button = if what == "mouseMoved" { "none" } else { "left" };
        self.call(
            "Input.dispatchMouseEvent",
            json!({"type": what, "x": x, "y": y, "button": button, "clickCount": 1}),
        );
    }

    pub(crate) fn click(&mut self, at: [u32; 2]) {
        for what in ["mouseMoved", "mousePressed", "mouseReleased"] {
            self.mouse(what, at);
        }
        self.wait_for_frames();
    }

    pub(crate) fn drop_file(&mut self, path: &Path) {
        let files = [path.canonicalize().unwrap()];
        let data = json!({"items": [], "files": files, "dragOperationsMask": 1});
        for what in ["dragEnter", "dragOver", "drop"] {
            self.call(
                "Input.dispatchDragEvent",
                json!({"type": what, "x": 700, "y": 300, "data": data}),
            );
        }
    }

    /// Into cargo's `target/tmp`, for a person to look at.
    pub(crate) fn screenshot(&mut self, name: &str) {
        let encoded = self.call("Page.captureScreenshot", json!({}))["data"].take();
        let picture =
            base64::engine::general_purpose::STANDARD.decode(encoded.as_str().unwrap()).unwrap();
        fs::write(format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR")), picture).unwrap();
    }
}

impl Drop for Chromium {
    /// So that its helpers end too.
    fn drop(&mut self) {
        self.socket.send(json!({"id": 0, "method": "Browser.close"}).to_string().into()).ok();
        while self.socket.read().is_ok() {}
    }
}
