//! What a test does must reach a page alike in both browsers, or the other tests prove nothing.

use serde_json::json;

use crate::browser::{Brand, Browser};
use crate::driver::{Button, Device};

const PAGE: &str = "data:text/html,<meta name=viewport content=width=device-width><input autofocus><script>heard = []</script>";

/// Keeps what `what` makes of each such event in `heard`.
fn listen(browser: &mut Browser, events: &str, what: &str) {
    browser.evaluate(&format!(
        "'{events}'.split(' ').forEach((name) => addEventListener(name, (event) => heard.push({what})))"
    ));
}

in_both_browsers!(keys_and_buttons_reach_the_page_and_a_reload_forgets_them);
fn keys_and_buttons_reach_the_page_and_a_reload_forgets_them(brand: Brand) {
    let mut browser = Browser::open(brand, PAGE);
    assert_eq!(browser.evaluate("[innerWidth, innerHeight]"), json!(Device::Desktop.size()));
    browser.click([20, 15]);
    browser.type_text("Ann 7!x");
    listen(&mut browser, "keydown", "event.code");
    browser.press("Backspace");
    browser.press("w");
    browser.press("Enter");
    assert_eq!(browser.evaluate("document.querySelector('input').value"), "Ann 7!w");
    assert_eq!(browser.evaluate("heard.splice(0)"), json!(["Backspace", "KeyW", "Enter"]));

    browser.evaluate("void (oncontextmenu = () => false)");
    listen(&mut browser, "mousedown mouseup", "[event.button, event.buttons]");
    browser.move_mouse([300, 300]);
    for is_down in [true, false] {
        browser.hold_button(Button::Left, is_down);
        browser.hold_button(Button::Right, is_down);
    }
    browser.wait_for_frames();
    assert_eq!(browser.evaluate("heard"), json!([[0, 1], [2, 3], [0, 2], [2, 0]]));
    browser.reload();
    assert_eq!(browser.evaluate("heard"), json!([]));
}

in_both_browsers!(what_a_page_throws_or_logs_as_an_error_is_told_from_its_other_lines);
fn what_a_page_throws_or_logs_as_an_error_is_told_from_its_other_lines(brand: Brand) {
    let page = "data:text/html,<script>console.log('fine'); console.error('bad'); worse()</script>";
    let mut browser = Browser::open(brand, page);
    let errors = crate::until("both are told", || browser.errors().first_chunk::<2>().cloned());
    assert!(errors[0].contains("bad") && errors[1].contains("worse"), "{errors:?}");
    assert_eq!(browser.console(), ["fine"]);
}

in_both_browsers!(a_phone_is_narrow_and_has_a_finger_where_a_desktop_has_a_mouse);
fn a_phone_is_narrow_and_has_a_finger_where_a_desktop_has_a_mouse(brand: Brand) {
    let traits = "[innerWidth, matchMedia('(any-pointer: fine)').matches, matchMedia('(pointer: coarse)').matches, navigator.maxTouchPoints > 0]";
    assert_eq!(Browser::open(brand, PAGE).evaluate(traits), json!([960, true, false, false]));
    let mut browser = Browser::open_on(brand, Device::Phone, PAGE);
    assert_eq!(browser.evaluate(traits), json!([390, false, true, true]));
    listen(&mut browser, "pointerdown", "event.pointerType");
    browser.tap([200, 300]);
    assert_eq!(browser.evaluate("heard"), json!(["touch"]));
}
