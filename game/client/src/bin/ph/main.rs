//! `ph`: the game.

#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod start;

fn main() -> impl std::process::Termination {
    start::main()
}
