//! The browser client, as it was in `browser/` when the server was built.

use std::borrow::Cow;

use ph_web::File;

const BUILT: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/browser.rs"));
pub(crate) const HAS_THE_CLIENT: bool = !BUILT.is_empty();
pub(crate) const HOW_TO_GET_IT: &str = "This server was built without the browser client. To get it, \
    run `cargo xtask web` in the game's source, and build the server again.";

pub(crate) fn all() -> Vec<File> {
    let file = |path: String, kind, bytes: Cow<'static, [u8]>| File {
        path,
        kind,
        version: blake3::hash(&bytes).to_string(),
        bytes,
    };
    if !HAS_THE_CLIENT {
        return vec![file(
            "/".into(),
            "text/plain; charset=utf-8",
            HOW_TO_GET_IT.as_bytes().into(),
        )];
    }
    let built = BUILT.iter().map(|&(name, bytes)| match name.rsplit('.').next() {
        // That is how the page knows that there is a game to join where it came from.
        Some("html") => file(
            "/".into(),
            "text/html; charset=utf-8",
            String::from_utf8_lossy(bytes)
                .replace("<body>", "<body data-has-a-game>")
                .into_bytes()
                .into(),
        ),
        Some("js") => file(format!("/{name}"), "text/javascript", bytes.into()),
        _ => file(format!("/{name}"), "application/octet-stream", bytes.into()),
    });
    built.collect()
}
