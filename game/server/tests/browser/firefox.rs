//! Headless Firefox, driven over WebDriver BiDi.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::driver::{Button, Device, Driver, Key, Logged};
use crate::remote::Remote;
use crate::{Process, until};

/// BiDi cannot drag from outside the page, so the file is chosen in an input and dropped by script.
const DROP: &str = "({ files }, clientX, clientY) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(files[0]);
  for (const name of ['dragenter', 'dragover', 'drop']) {
    const event = new DragEvent(name, { dataTransfer, clientX, clientY, bubbles: true, cancelable: true });
    document.elementFromPoint(clientX, clientY).dispatchEvent(event);
  }
}";

pub(crate) struct Firefox {
    remote: Remote,
    tab: Value,
    middle: [i32; 2],
    /// Firefox itself comes first, so that it ends before its screen and its speaker.
    _processes: [Process; 3],
    /// All that is not for loopback is sent here, and never answered.
    _dead_proxy: TcpListener,
}

fn preferences(device: Device, proxy_port: u16) -> String {
    const COARSE: u8 = 1;
    const FINE_WITH_HOVER: u8 = 6;
    let (pointer, fingers) =
        if device == Device::Phone { (COARSE, 5) } else { (FINE_WITH_HOVER, 0) };
    let all = json!({
        // Nothing but loopback can be reached.
        "network.proxy.type": 1,
        "network.proxy.socks": "127.0.0.1",
        "network.proxy.socks_port": proxy_port,
        "network.proxy.socks5_remote_dns": true,
        "network.proxy.allow_bypass": false,
        "network.proxy.failover_direct": false,
        "network.dns.disabled": true,
        "network.trr.mode": 5,
        "media.peerconnection.enabled": false,
        // Nor does it try. Remote control turns off more of the same kind by itself.
        "app.normandy.enabled": false,
        "app.update.disabledForTesting": true,
        "browser.region.network.url": "",
        "datareporting.healthreport.uploadEnabled": false,
        "datareporting.policy.dataSubmissionEnabled": false,
        "datareporting.usage.uploadEnabled": false,
        "dom.push.connection.enabled": false,
        "extensions.update.enabled": false,
        "media.gmp-manager.updateEnabled": false,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        // It draws in software, and has a microphone that hums.
        "webgl.force-enabled": true,
        "webgl.enable-webgl2": device != Device::WithoutWebGl2,
        "media.navigator.streams.fake": true,
        "media.navigator.permission.disabled": true,
        "ui.primaryPointerCapabilities": pointer,
        "ui.allPointerCapabilities": pointer,
        "dom.w3c_touch_events.enabled": u8::from(fingers > 0),
        "dom.maxtouchpoints.testing.value": fingers,
    });
    let line = |(name, value)| format!("user_pref({name:?}, {value});\n");
    all.as_object().unwrap().iter().map(line).collect()
}

/// Even when headless, Firefox gets WebGL only from an X server. Gives its `DISPLAY` too.
fn start_screen() -> (Process, String) {
    let mut command = Command::new("Xvfb");
    command.args("-displayfd 1 -nolisten tcp -noreset".split(' '));
    command.stdout(Stdio::piped()).stderr(Stdio::null());
    let mut screen = Process(command.spawn().expect("Xvfb is installed"));
    let number = BufReader::new(screen.0.stdout.take().unwrap()).lines().next();
    (screen, format!(":{}", number.expect("Xvfb starts").unwrap()))
}

/// With nothing to play to, Firefox runs no audio, not even the microphone's.
fn start_speaker(home: &Path, socket: &Path) -> Process {
    let mut command = Command::new("pulseaudio");
    command.args("-n --exit-idle-time=-1 --use-pid-file=no --load=module-null-sink".split(' '));
    command.arg(format!("--load=module-native-protocol-unix socket={}", socket.display()));
    command.env("HOME", home).env("XDG_RUNTIME_DIR", home).stderr(Stdio::null());
    let speaker = Process(command.spawn().expect("PulseAudio is installed"));
    until("PulseAudio listens", || socket.exists().then_some(()));
    speaker
}

impl Firefox {
    pub(crate) fn start(device: Device, profile: &Path) -> Self {
        let dead_proxy = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy_port = dead_proxy.local_addr().unwrap().port();
        fs::write(profile.join("user.js"), preferences(device, proxy_port)).unwrap();
        let ((screen, display), socket) = (start_screen(), profile.join("pulse.socket"));
        let speaker = start_speaker(profile, &socket);
        let mut command = Command::new("firefox-esr");
        command.env("DISPLAY", display).env("PULSE_SERVER", socket);
        command.args("--headless --no-remote --remote-debugging-port 0 --profile".split(' '));
        // It writes caches and downloads to its home, whatever its profile.
        command.arg(profile).env("HOME", profile).env("MOZ_CRASHREPORTER_DISABLE", "1");
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let process = Process(command.spawn().expect("Firefox is installed"));
        let mut remote = until("Firefox starts", || {
            let written = fs::read(profile.join("WebDriverBiDiServer.json")).ok()?;
            let port = serde_json::from_slice::<Value>(&written).ok()?["ws_port"].as_u64()?;
            Some(Remote::connect(port as u16, "/session"))
        });
        let wishes = json!({"alwaysMatch": {"unhandledPromptBehavior": {"alert": "ignore"}}});
        remote.call("session.new", json!({"capabilities": wishes}));
        let events = ["log.entryAdded", "browsingContext.userPromptOpened"];
        remote.call("session.subscribe", json!({"events": events}));
        let tab = remote.call("browsingContext.create", json!({"type": "tab"}))["context"].take();
        let mut firefox = Self {
            remote,
            tab,
            middle: device.middle(),
            _processes: [process, screen, speaker],
            _dead_proxy: dead_proxy,
        };
        let [width, height] = device.size();
        let viewport = json!({"viewport": {"width": width, "height": height}});
        firefox.call_in_tab("browsingContext.setViewport", viewport);
        firefox
    }

    #[track_caller]
    fn call_in_tab(&mut self, method: &str, mut params: Value) -> Value {
        params["context"] = self.tab.clone();
        self.remote.call(method, params)
    }

    fn script(&self, expression: &str) -> Value {
        json!({"expression": expression, "target": {"context": self.tab}, "awaitPromise": true})
    }

    fn point(&mut self, pointer: &str, actions: Value) {
        let source = json!({"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}, "actions": actions});
        self.call_in_tab("input.performActions", json!({"actions": [source]}));
    }
}

impl Driver for Firefox {
    fn go_to(&mut self, url: &str) {
        self.call_in_tab("browsingContext.navigate", json!({"url": url, "wait": "complete"}));
    }

    fn reload(&mut self) {
        self.call_in_tab("browsingContext.reload", json!({"wait": "complete"}));
    }

    fn evaluate(&mut self, expression: &str) -> Result<Value, Value> {
        let mut answer = self.remote.call("script.evaluate", self.script(expression));
        match answer["exceptionDetails"].take() {
            Value::Null => Ok(answer["result"]["value"].take()),
            thrown => Err(thrown),
        }
    }

    fn take_log(&mut self) -> Vec<Logged> {
        let logged = |event: Value| {
            let text = event["params"]["text"].as_str()?.to_owned();
            let is_an_error = event["params"]["level"] == "error";
            Some(if is_an_error { Logged::Error(text) } else { Logged::Line(text) })
        };
        self.remote.events.drain(..).filter_map(logged).collect()
    }

    fn hold_key(&mut self, key: Key, is_down: bool) {
        let (Key::Character(value) | Key::Named { stand_in: value, .. }) = key;
        let action = json!({"type": if is_down { "keyDown" } else { "keyUp" }, "value": value});
        let source = json!({"type": "key", "id": "keyboard", "actions": [action]});
        self.call_in_tab("input.performActions", json!({"actions": [source]}));
    }

    fn move_mouse(&mut self, [x, y]: [i32; 2]) {
        self.point("mouse", json!([{"type": "pointerMove", "x": x, "y": y}]));
    }

    /// Firefox measures each such move from the middle of the page, and skips one to where it is.
    fn move_locked_mouse(&mut self, [right, down]: [i32; 2]) {
        self.move_mouse(self.middle);
        self.move_mouse([self.middle[0] + right, self.middle[1] + down]);
    }

    fn hold_button(&mut self, button: Button, is_down: bool) {
        let what = if is_down { "pointerDown" } else { "pointerUp" };
        self.point("mouse", json!([{"type": what, "button": button as u8}]));
    }

    fn tap(&mut self, [x, y]: [i32; 2]) {
        let actions = json!([
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]);
        self.point("touch", actions);
    }

    fn drop_file(&mut self, path: &Path, [x, y]: [i32; 2]) {
        let make =
            "globalThis.dropped = Object.assign(document.createElement('input'), { type: 'file' })";
        let input = self.remote.call("script.evaluate", self.script(make));
        let element = json!({"sharedId": input["result"]["sharedId"]});
        self.call_in_tab("input.setFiles", json!({"element": element, "files": [path]}));
        self.evaluate(&format!("({DROP})(dropped, {x}, {y})")).unwrap();
    }

    /// Firefox freezes no tabs, but nothing in a page runs while it shows an alert.
    fn freeze(&mut self) {
        let alert = self.script("void setTimeout(alert)");
        self.remote.call_and_await("script.evaluate", alert, "browsingContext.userPromptOpened");
    }

    fn thaw(&mut self) {
        self.call_in_tab("browsingContext.handleUserPrompt", json!({}));
    }

    fn screenshot(&mut self) -> Value {
        self.call_in_tab("browsingContext.captureScreenshot", json!({}))["data"].take()
    }
}

impl Drop for Firefox {
    /// So that its helpers end too.
    fn drop(&mut self) {
        self.remote.close("browser.close");
    }
}
