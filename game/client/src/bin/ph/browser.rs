//! In a browser, where the page's own server is joined at once.

use ph_client::{Choices, Next, page, run_game};

pub(crate) fn main() {
    let choices = Choices { address: page::invite().unwrap_or_default(), ..Choices::default() };
    let first = if choices.address.is_empty() { Next::Title } else { Next::Join };
    run_game(choices, first, page::log).unwrap_or_else(|error| page::fail(&format!("{error:#}")));
}
