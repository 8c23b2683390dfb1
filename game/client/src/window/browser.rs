//! The page that the game runs in. `page/page.js` is the other side of this.

use ph_record::Recording;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::canvas::Gpu;
use crate::theme;

#[wasm_bindgen(js_namespace = page)]
extern "C" {
    fn canvas() -> web_sys::HtmlCanvasElement;
    /// Takes the loading bar away.
    #[wasm_bindgen(js_name = showGame)]
    fn show_game();
    /// Puts a sentence in the game's place.
    pub fn fail(sentence: &str);
    /// The address of the game on the server that the page came from, if it came from one.
    pub fn invite() -> Option<String>;
    /// Not until the page has had a click or a key.
    #[wasm_bindgen(js_name = hasBeenTouched)]
    pub(crate) fn may_make_sound() -> bool;
    #[wasm_bindgen(js_name = fillTheScreen)]
    fn set_full_screen(fills: bool);
    /// Gives whether the page has the pointer, which it may take a click to get.
    #[wasm_bindgen(js_name = holdPointer)]
    pub(crate) fn hold_pointer(holds: bool) -> bool;
    /// Right and down, since the last call.
    #[wasm_bindgen(js_name = takeMotion)]
    pub(crate) fn take_motion() -> Vec<f32>;
    #[wasm_bindgen(js_name = chooseFile)]
    pub(crate) fn choose_file(extension: &str);
    #[wasm_bindgen(js_name = takeFile, catch)]
    fn take_chosen_file() -> Result<Option<Vec<u8>>, wasm_bindgen::JsValue>;
    #[wasm_bindgen(js_name = fillsTheScreen)]
    fn has_the_screen() -> bool;
    /// Whether this browser deletes what a site has stored when it is not visited for a week.
    #[wasm_bindgen(js_name = mayForget)]
    pub(crate) fn may_forget() -> bool;
    pub(crate) fn download(name: &str, bytes: &[u8]);
}

#[wasm_bindgen(js_namespace = console)]
extern "C" {
    pub fn log(line: &str);
}

pub(crate) fn fill_the_screen(_: &eframe::egui::Context, fills: bool) {
    set_full_screen(fills);
}

/// A browser refuses the screen until there is a click, and takes it back at Esc.
pub(crate) fn has_lost_the_screen() -> bool {
    !has_the_screen()
}

/// One that has been chosen, or dropped on the page.
pub(crate) fn take_file() -> Option<anyhow::Result<Vec<u8>>> {
    let why =
        |thrown: wasm_bindgen::JsValue| anyhow::anyhow!(thrown.as_string().unwrap_or_default());
    take_chosen_file().map_err(why).transpose()
}

/// One that has been given to the page since the last call.
pub(crate) fn take_recording(_: &eframe::egui::Context) -> Option<anyhow::Result<Recording>> {
    Some(take_file()?.and_then(|bytes| Ok(Recording::open(std::io::Cursor::new(bytes))?)))
}

/// Starts the app that `make` gives, and returns at once.
pub(crate) fn run<A: eframe::App + 'static>(
    _: &str,
    make: impl FnOnce(Gpu) -> A + 'static,
) -> Result<(), std::convert::Infallible> {
    let create: eframe::AppCreator = Box::new(|context| {
        theme::apply(&context.egui_ctx);
        Ok(Box::new(make(context.wgpu_render_state.clone().ok_or("there is no WebGL2")?)))
    });
    wasm_bindgen_futures::spawn_local(async {
        match eframe::WebRunner::new()
            .start(canvas(), eframe::WebOptions { dithering: false, ..Default::default() }, create)
            .await
        {
            Ok(()) => show_game(),
            Err(error) => fail(&format!(
                "The game could not start in this browser: {}",
                error.as_string().unwrap_or_default()
            )),
        }
    });
    Ok(())
}

/// A page cannot close itself, and offers no way to ask for that.
pub(crate) fn close(_: &eframe::egui::Context) {}
