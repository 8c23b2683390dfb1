//! The `Microphone` of the client's `page.js`.

use wasm_bindgen::prelude::wasm_bindgen;

use super::Taken;

#[wasm_bindgen]
extern "C" {
    type Microphone;
    #[wasm_bindgen(constructor, js_namespace = page)]
    fn new() -> Microphone;
    #[wasm_bindgen(method)]
    fn take(this: &Microphone) -> Vec<f32>;
    #[wasm_bindgen(method)]
    fn close(this: &Microphone);
    #[wasm_bindgen(method, getter)]
    fn rate(this: &Microphone) -> u32;
    #[wasm_bindgen(method, getter)]
    fn problem(this: &Microphone) -> Option<String>;
}

pub(super) struct Device(Microphone);

impl Device {
    pub(super) fn open() -> Self {
        Self(Microphone::new())
    }

    pub(super) fn take(&mut self) -> Taken {
        self.0.problem().map_or_else(|| Ok((self.0.take(), self.0.rate())), Err)
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.0.close();
    }
}
