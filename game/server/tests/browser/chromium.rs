//! Headless Chromium, driven over its DevTools protocol.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::driver::{Button, Device, Driver, Key, Logged};
use crate::remote::Remote;
use crate::{Process, until};

/// It draws in software, and has a microphone that beeps.
const FLAGS: &str = "--headless --no-sandbox --no-first-run --disable-background-networking --disable-component-update --disable-sync --disable-quic --no-proxy-server --remote-debugging-port=0 --window-size=960,680 --use-angle=swiftshader --enable-unsafe-swiftshader --use-fake-device-for-media-stream --use-fake-ui-for-media-stream";
/// A headless browser finds no mouse by itself.
const HAS_A_MOUSE: &str = "--blink-settings=primaryPointerType=4,availablePointerTypes=4,primaryHoverType=2,availableHoverTypes=2";
const ONLY_LOOPBACK: &str = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";

pub(crate) struct Chromium {
    remote: Remote,
    mouse: [i32; 2],
    /// A bit for each that is down.
    buttons: u8,
    _process: Process,
}

impl Chromium {
    pub(crate) fn start(device: Device, profile: &Path) -> Self {
        let mut command = Command::new("chromium");
        command.args(FLAGS.split(' ')).arg(ONLY_LOOPBACK);
        command.arg(format!("--user-data-dir={}", profile.display())).stderr(Stdio::null());
        if device != Device::Phone {
            command.arg(HAS_A_MOUSE);
        }
        if device == Device::WithoutWebGl2 {
            command.args(["--disable-webgl2", "--disable-3d-apis"]);
        }
        let process = Process(command.spawn().expect("Chromium is installed"));
        let mut remote = until("Chromium starts", || {
            let written = fs::read_to_string(profile.join("DevToolsActivePort")).ok()?;
            let (port, path) = written.split_once('\n')?;
            Some(Remote::connect(port.parse().unwrap(), path))
        });
        let tab = remote.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": tab["targetId"], "flatten": true});
        remote.session = Some(remote.call("Target.attachToTarget", attach)["sessionId"].take());
        for method in ["Runtime.enable", "Log.enable", "Page.enable", "Page.bringToFront"] {
            remote.call(method, json!({}));
        }
        let ([width, height], is_a_phone) = (device.size(), device == Device::Phone);
        remote.call(
            "Emulation.setDeviceMetricsOverride",
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_a_phone}),
        );
        if is_a_phone {
            let touch = json!({"enabled": true, "maxTouchPoints": 5});
            remote.call("Emulation.setTouchEmulationEnabled", touch);
        }
        Self { remote, mouse: [0, 0], buttons: 0, _process: process }
    }

    fn mouse_event(&mut self, what: &str, button: &str) {
        let [x, y] = self.mouse;
        self.remote.call(
            "Input.dispatchMouseEvent",
            json!({"type": what, "x": x, "y": y, "button": button, "buttons": self.buttons, "clickCount": 1}),
        );
    }
}

impl Driver for Chromium {
    fn go_to(&mut self, url: &str) {
        self.remote.call_and_await("Page.navigate", json!({"url": url}), "Page.loadEventFired");
    }

    fn reload(&mut self) {
        self.remote.call_and_await("Page.reload", json!({}), "Page.loadEventFired");
    }

    fn evaluate(&mut self, expression: &str) -> Result<Value, Value> {
        let call = json!({"expression": expression, "awaitPromise": true});
        let mut answer = self.remote.call("Runtime.evaluate", call);
        match answer["exceptionDetails"].take() {
            Value::Null => Ok(answer["result"]["value"].take()),
            thrown => Err(thrown),
        }
    }

    fn take_log(&mut self) -> Vec<Logged> {
        let logged = |event: Value| {
            let details = &event["params"];
            match event["method"].as_str()? {
                "Runtime.consoleAPICalled" if details["type"] != "error" => {
                    Some(Logged::Line(details["args"][0]["value"].as_str()?.into()))
                }
                "Runtime.consoleAPICalled" | "Runtime.exceptionThrown" => {
                    Some(Logged::Error(details.to_string()))
                }
                "Log.entryAdded" if details["entry"]["level"] == "error" => {
                    Some(Logged::Error(details.to_string()))
                }
                _ => None,
            }
        };
        self.remote.events.drain(..).filter_map(logged).collect()
    }

    fn hold_key(&mut self, key: Key, is_down: bool) {
        let mut event = match key {
            Key::Named { name, number, .. } => {
                json!({"key": name, "code": name, "windowsVirtualKeyCode": number})
            }
            Key::Character(character) => {
                let (code, number) = match character.to_ascii_uppercase() {
                    letter @ 'A'..='Z' => (format!("Key{letter}"), letter as u8),
                    digit @ '0'..='9' => (format!("Digit{digit}"), digit as u8),
                    ' ' => ("Space".into(), b' '),
                    _ => (String::new(), 0),
                };
                json!({"key": character, "text": character, "code": code, "windowsVirtualKeyCode": number})
            }
        };
        event["type"] = if is_down { "keyDown" } else { "keyUp" }.into();
        self.remote.call("Input.dispatchKeyEvent", event);
    }

    fn move_mouse(&mut self, to: [i32; 2]) {
        self.mouse = to;
        self.mouse_event("mouseMoved", "none");
    }

    fn move_locked_mouse(&mut self, [right, down]: [i32; 2]) {
        self.move_mouse([self.mouse[0] + right, self.mouse[1] + down]);
    }

    fn hold_button(&mut self, button: Button, is_down: bool) {
        let (name, bit) = match button {
            Button::Left => ("left", 1),
            Button::Right => ("right", 2),
        };
        self.buttons = if is_down { self.buttons | bit } else { self.buttons & !bit };
        self.mouse_event(if is_down { "mousePressed" } else { "mouseReleased" }, name);
    }

    fn tap(&mut self, [x, y]: [i32; 2]) {
        for (what, points) in [("touchStart", json!([{"x": x, "y": y}])), ("touchEnd", json!([]))] {
            let event = json!({"type": what, "touchPoints": points});
            self.remote.call("Input.dispatchTouchEvent", event);
        }
    }

    fn drop_file(&mut self, path: &Path, [x, y]: [i32; 2]) {
        let data = json!({"items": [], "files": [path], "dragOperationsMask": 1});
        for what in ["dragEnter", "dragOver", "drop"] {
            let event = json!({"type": what, "x": x, "y": y, "data": data});
            self.remote.call("Input.dispatchDragEvent", event);
        }
    }

    fn freeze(&mut self) {
        self.remote.call("Page.setWebLifecycleState", json!({"state": "frozen"}));
    }

    fn thaw(&mut self) {
        self.remote.call("Page.setWebLifecycleState", json!({"state": "active"}));
        // Freezing hid the tab, and this shows it again.
        self.remote.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
    }

    fn screenshot(&mut self) -> Value {
        self.remote.call("Page.captureScreenshot", json!({}))["data"].take()
    }
}

impl Drop for Chromium {
    /// So that its helpers end too.
    fn drop(&mut self) {
        self.remote.close("Browser.close");
    }
}
