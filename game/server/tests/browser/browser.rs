//! One tab of either browser, with a new profile, as a test uses it.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use base64::Engine;
use serde_json::Value;
use tempfile::TempDir;

use crate::chromium::Chromium;
use crate::driver::{Button, Device, Driver, Key, Logged};
use crate::firefox::Firefox;
use crate::until;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Brand {
    Chromium,
    Firefox,
}

pub(crate) struct Browser {
    brand: Brand,
    device: Device,
    driver: Box<dyn Driver>,
    console: Vec<String>,
    errors: Vec<String>,
    _profile: TempDir,
}

impl Browser {
    pub(crate) fn open(brand: Brand, url: &str) -> Self {
        Self::open_on(brand, Device::Desktop, url)
    }

    pub(crate) fn open_on(brand: Brand, device: Device, url: &str) -> Self {
        let profile = tempfile::tempdir().unwrap();
        let mut driver: Box<dyn Driver> = match brand {
            Brand::Chromium => Box::new(Chromium::start(device, profile.path())),
            Brand::Firefox => Box::new(Firefox::start(device, profile.path())),
        };
        driver.go_to(url);
        Self { brand, device, driver, console: Vec::new(), errors: Vec::new(), _profile: profile }
    }

    /// The address must differ from the open page's before its `#`, or nothing is loaded.
    pub(crate) fn go_to(&mut self, url: &str) {
        self.driver.go_to(url);
    }

    pub(crate) fn reload(&mut self) {
        self.driver.reload();
    }

    /// Gives one expression's value as JSON, and awaits it if it is a promise. It must not throw.
    #[track_caller]
    pub(crate) fn evaluate(&mut self, expression: &str) -> Value {
        let as_json = format!("Promise.resolve({expression}).then((it) => JSON.stringify(it))");
        match self.driver.evaluate(&as_json) {
            Ok(json) => json.as_str().map_or(Value::Null, |json| json.parse().unwrap()),
            Err(thrown) => panic!("{expression} threw {thrown}"),
        }
    }

    /// Every line that has been logged so far, but for errors.
    pub(crate) fn console(&mut self) -> &[String] {
        self.read_the_log();
        &self.console
    }

    /// What has been thrown or logged as an error so far. Chromium adds requests that failed.
    pub(crate) fn errors(&mut self) -> &[String] {
        self.read_the_log();
        &self.errors
    }

    fn read_the_log(&mut self) {
        // Events are read only while an answer is awaited.
        self.evaluate("0");
        for logged in self.driver.take_log() {
            match logged {
                Logged::Line(line) => self.console.push(line),
                Logged::Error(error) => self.errors.push(error),
            }
        }
    }

    /// Until the expression is true.
    #[track_caller]
    pub(crate) fn wait_for(&mut self, expression: &str) {
        until(expression, || (self.evaluate(expression) == true).then_some(()));
    }

    /// Until the loading bar has gone, and the game has drawn.
    #[track_caller]
    pub(crate) fn wait_for_the_game(&mut self) {
        let earlier = self.errors().len();
        until("the game starts", || {
            let has_started = self.evaluate("document.querySelector('#cover').hidden") == true;
            (has_started || self.errors().len() > earlier).then_some(())
        });
        self.wait_for_frames();
        assert_eq!(self.errors()[earlier..], [""; 0]);
    }

    pub(crate) fn wait_for_frames(&mut self) {
        self.evaluate("(async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame); })()");
    }

    #[track_caller]
    pub(crate) fn wait_for_the_line(&mut self, start: &str) -> String {
        until(start, || self.console().iter().find(|line| line.starts_with(start)).cloned())
    }

    /// How many lines that start so have been logged.
    pub(crate) fn count_lines(&mut self, start: &str) -> usize {
        self.console().iter().filter(|line| line.starts_with(start)).count()
    }

    /// From now until the page is loaded again, they go to [`Self::next_download`] and not to the disk.
    pub(crate) fn catch_downloads(&mut self) {
        self.evaluate(
            "void (globalThis.caught = [], page.download = (_, bytes) => caught.push([...bytes]))",
        );
    }

    #[track_caller]
    pub(crate) fn next_download(&mut self) -> Vec<u8> {
        self.wait_for("caught.length > 0");
        serde_json::from_value(self.evaluate("caught.shift()")).unwrap()
    }

    /// `key` is the character that it types, or a name such as `Enter`.
    #[track_caller]
    pub(crate) fn hold(&mut self, key: &str, is_down: bool) {
        self.driver.hold_key(Key::called(key), is_down);
    }

    #[track_caller]
    pub(crate) fn press(&mut self, key: &str) {
        self.hold(key, true);
        self.hold(key, false);
        self.wait_for_frames();
    }

    pub(crate) fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.driver.hold_key(Key::Character(character), true);
            self.driver.hold_key(Key::Character(character), false);
        }
        self.wait_for_frames();
    }

    pub(crate) fn move_mouse(&mut self, to: [i32; 2]) {
        self.driver.move_mouse(to);
        self.wait_for_frames();
    }

    /// While the page has locked the pointer: by so many pixels to the right and down, at most 250.
    pub(crate) fn move_locked_mouse(&mut self, by: [i32; 2]) {
        self.driver.move_locked_mouse(by);
        self.wait_for_frames();
    }

    pub(crate) fn hold_button(&mut self, button: Button, is_down: bool) {
        self.driver.hold_button(button, is_down);
    }

    pub(crate) fn click(&mut self, at: [i32; 2]) {
        // A page that has just opened takes a few frames to find its place.
        self.move_mouse(at);
        self.hold_button(Button::Left, true);
        self.hold_button(Button::Left, false);
        self.wait_for_frames();
    }

    pub(crate) fn tap(&mut self, at: [i32; 2]) {
        self.driver.tap(at);
        self.wait_for_frames();
    }

    /// On the middle of the page.
    pub(crate) fn drop_file(&mut self, path: &Path) {
        self.driver.drop_file(&path.canonicalize().unwrap(), self.device.middle());
    }

    /// Stops the page's scripts for as long as `meanwhile` takes.
    pub(crate) fn freeze_during(&mut self, meanwhile: impl FnOnce()) {
        self.driver.freeze();
        meanwhile();
        self.driver.thaw();
    }

    /// Into cargo's `target/tmp`, after the browser's name, for a person to look at.
    pub(crate) fn screenshot(&mut self, name: &str) {
        let encoded = self.driver.screenshot();
        let picture = base64::engine::general_purpose::STANDARD.decode(encoded.as_str().unwrap());
        let file = format!("{:?}-{name}.png", self.brand).to_lowercase();
        fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join(file), picture.unwrap()).unwrap();
    }
}

impl Drop for Browser {
    /// A test that fails leaves a picture of the page, and prints its log.
    fn drop(&mut self) {
        if std::thread::panicking() {
            // The browser may be what has failed, and a second panic must not leave here.
            _ = catch_unwind(AssertUnwindSafe(|| {
                self.screenshot("failed");
                self.read_the_log();
            }));
            eprintln!("console: {:#?}\nerrors: {:#?}", self.console, self.errors);
        }
    }
}
